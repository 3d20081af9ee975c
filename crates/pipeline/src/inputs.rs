//! What the user has loaded, in an order and under names that do not depend on how it arrived.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::{
    Document, Format, Item, LabelSheet, NumericTable, ReadyMatrix, Skipped, natural_cmp,
};

use crate::tasks::Collection;
use crate::words::{bytes, number};
use crate::{Arrange, Fingerprint, MAX_DOCUMENTS, MAX_TOTAL_BYTES, Problem};

/// Where a file lies: the folder that the user chose, if any, and its path below that.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub folder: Option<String>,
    pub name: String,
}

impl Place {
    /// The folder for what is read from this file. An archive on its own counts as a folder.
    pub fn folder_of_contents(&self) -> Option<String> {
        let archive =
            || self.name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("zip"));
        self.folder.clone().or_else(|| archive().map(|(stem, _)| stem.to_owned()))
    }
}

/// Something read from a file.
#[derive(Clone, Debug)]
pub struct Found {
    pub folder: Option<String>,
    pub item: Item,
}

/// A loaded document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Unique among the documents.
    pub name: String,
    pub place: Place,
    pub id: Fingerprint,
    pub bytes: usize,
    pub format: Format,
    pub encoding: Option<String>,
    /// From the text's row in a sheet, or typed. They override the other labels.
    pub labels: Vec<(String, String)>,
    /// Absent when the analysis was saved without texts.
    #[serde(skip)]
    pub text: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FiledSheet {
    pub folder: Option<String>,
    pub sheet: LabelSheet,
}

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// In natural order of their names.
    pub documents: Vec<Entry>,
    pub sheets: Vec<FiledSheet>,
    pub table: Option<Arc<NumericTable>>,
    pub matrix: Option<Arc<ReadyMatrix>>,
    pub skipped: Vec<Skipped>,
    /// What was compared in a saved analysis. It stands in while any document lacks its text.
    pub(crate) restored: Option<Arc<Collection>>,
}

const NEEDS_TEXTS: &str = "This analysis was saved without its texts, so nothing new can be compared with \
    them. Add the original files too, then this one again.";
const ONE_KIND: &str = "An analysis is of texts, of one table or of one distance matrix, and this one \
    already has its data. Start a new analysis to use this file.";

/// Refuses a collection past the limits.
pub fn check_limits(documents: usize, text_bytes: usize) -> Result<(), Problem> {
    if documents > MAX_DOCUMENTS {
        let limit = number(MAX_DOCUMENTS);
        return Err(Problem::new(format!(
            "That is more than the limit of {limit} documents. Add fewer files."
        )));
    }
    if text_bytes > MAX_TOTAL_BYTES {
        let limit = MAX_TOTAL_BYTES >> 20;
        return Err(Problem::new(format!(
            "That makes at least {} of text, and the limit is {limit} MB. Add fewer or shorter files.",
            bytes(text_bytes)
        )));
    }
    Ok(())
}

impl Inputs {
    pub fn is_empty(&self) -> bool {
        self.documents.is_empty() && self.table.is_none() && self.matrix.is_none()
    }

    pub fn has_texts(&self) -> bool {
        !self.documents.is_empty() && self.documents.iter().all(|entry| entry.text.is_some())
    }

    pub fn text_bytes(&self) -> usize {
        self.documents.iter().map(|entry| entry.bytes).sum()
    }

    /// Adds all of `found`, or nothing if that would pass a limit.
    pub fn add(&mut self, found: Vec<Found>) -> Result<(), Problem> {
        let (mut documents, mut others) = (Vec::new(), Vec::new());
        for Found { folder, item } in found {
            match item {
                Item::Document(document) => documents.push(entry_for(folder, document)),
                item => others.push(Found { folder, item }),
            }
        }
        self.add_documents(documents)?;
        others.arrange_by(|a, b| {
            natural_cmp(name_of(&a.item), name_of(&b.item)).then(a.folder.cmp(&b.folder))
        });
        others.into_iter().for_each(|found| self.add_other(found));
        self.skipped.arrange_by(|a, b| natural_cmp(&a.name, &b.name).then(a.reason.cmp(&b.reason)));
        self.skipped.dedup();
        Ok(())
    }

    fn add_documents(&mut self, mut new: Vec<Entry>) -> Result<(), Problem> {
        let arrived: HashSet<String> = new.iter().map(|entry| entry.place.name.clone()).collect();
        let mut documents = self.documents.clone();
        if self.restored.is_some() {
            return_texts(&mut documents, &mut new);
        }
        let is_waiting = documents.iter().any(|entry| entry.text.is_none());
        let refusal = match self.table.is_some() || self.matrix.is_some() {
            true => Some(ONE_KIND),
            false => is_waiting.then_some(NEEDS_TEXTS),
        };
        let mut refused = Vec::new();
        match refusal {
            Some(reason) => {
                refused.extend(new.into_iter().map(|entry| Skipped::new(entry.name, reason)))
            }
            None => documents.extend(new),
        }
        if !is_waiting {
            arrange(&mut documents);
        }
        check_limits(documents.len(), documents.iter().map(|entry| entry.bytes).sum())?;
        self.documents = documents;
        self.restored.take_if(|_| !is_waiting);
        self.skipped.retain(|skipped| !arrived.contains(&skipped.name));
        self.skipped.extend(refused);
        Ok(())
    }

    fn add_other(&mut self, Found { folder, item }: Found) {
        let name = name_of(&item).to_owned();
        let is_again = self.table.as_ref().is_some_and(|table| table.name == name)
            || self.matrix.as_ref().is_some_and(|matrix| matrix.name == name);
        if !matches!(item, Item::Skipped(_)) {
            self.skipped.retain(|skipped| skipped.name != name);
        }
        match item {
            Item::Labels(sheet) => self.add_sheet(folder, sheet),
            Item::Table(table) if self.is_empty() || is_again => {
                (self.table, self.matrix) = (Some(Arc::new(table)), None)
            }
            Item::Matrix(matrix) if self.is_empty() || is_again => {
                (self.table, self.matrix) = (None, Some(Arc::new(matrix)))
            }
            // Numbers beside texts, such as years, describe those texts.
            Item::Table(table) if self.table.is_none() => self.add_sheet(folder, table.to_labels()),
            Item::Table(_) | Item::Matrix(_) => self.skipped.push(Skipped::new(name, ONE_KIND)),
            Item::Skipped(skipped) => self.skipped.push(skipped),
            Item::Document(_) | Item::Entry(_) => {}
        }
    }

    /// A sheet that is added again replaces its earlier version.
    fn add_sheet(&mut self, folder: Option<String>, sheet: LabelSheet) {
        let is_same_place = |filed: &FiledSheet| {
            filed.folder.is_none() || folder.is_none() || filed.folder == folder
        };
        self.sheets.retain(|filed| !(filed.sheet.name == sheet.name && is_same_place(filed)));
        self.sheets.push(FiledSheet { folder, sheet });
        self.sheets.arrange_by(|a, b| {
            natural_cmp(&a.sheet.name, &b.sheet.name).then(a.folder.cmp(&b.folder))
        });
    }

    /// The sheets, named as the documents beside them are.
    pub(crate) fn named_sheets(&self) -> Vec<LabelSheet> {
        let shows_folders = has_several_folders(&self.documents);
        let named = |FiledSheet { folder, sheet }: &FiledSheet| match folder {
            Some(folder) if shows_folders => {
                LabelSheet { name: format!("{folder}/{}", sheet.name), ..sheet.clone() }
            }
            _ => sheet.clone(),
        };
        self.sheets.iter().map(named).collect()
    }

    /// Removes the document, label sheet or skipped file of that name.
    pub fn remove(&mut self, name: &str) {
        self.documents.retain(|entry| entry.name != name);
        self.sheets.retain(|filed| filed.sheet.name != name);
        self.skipped.retain(|skipped| skipped.name != name);
        self.restored.take_if(|_| self.documents.iter().all(|entry| entry.text.is_some()));
        match &mut self.restored {
            Some(restored) => Arc::make_mut(restored).texts.retain(|text| text.document != name),
            None => arrange(&mut self.documents),
        }
    }

    /// An empty value takes the label away.
    pub fn set_label(&mut self, name: &str, column: &str, value: &str) {
        if let Some(entry) = self.documents.iter_mut().find(|entry| entry.name == name) {
            entry.labels.retain(|(existing, _)| existing != column);
            entry.labels.push((column.to_owned(), value.trim().to_owned()));
        }
    }
}

fn name_of(item: &Item) -> &str {
    match item {
        Item::Document(document) => &document.name,
        Item::Labels(sheet) => &sheet.name,
        Item::Table(table) => &table.name,
        Item::Matrix(matrix) => &matrix.name,
        Item::Entry(source) => &source.name,
        Item::Skipped(skipped) => &skipped.name,
    }
}

fn entry_for(folder: Option<String>, document: Document) -> Entry {
    Entry {
        name: document.name.clone(),
        place: Place { folder, name: document.name },
        id: Fingerprint::of_text(&document.text),
        bytes: document.text.len(),
        format: document.format,
        encoding: document.encoding,
        labels: document.labels,
        text: Some(document.text),
    }
}

/// Gives documents that were saved without texts their texts back, whatever the files are called now.
fn return_texts(documents: &mut [Entry], new: &mut Vec<Entry>) {
    let texts: HashMap<_, _> = new.iter().map(|entry| (entry.id, entry.text.clone())).collect();
    for entry in documents.iter_mut().filter(|entry| entry.text.is_none()) {
        entry.text = texts.get(&entry.id).cloned().flatten();
    }
    let known: HashSet<_> = documents.iter().map(|entry| entry.id).collect();
    new.retain(|entry| !known.contains(&entry.id));
}

fn has_several_folders(documents: &[Entry]) -> bool {
    let mut folders = documents.iter().filter_map(|entry| entry.place.folder.as_ref());
    folders.next().is_some_and(|first| folders.any(|folder| folder != first))
}

/// Drops files that came twice, names the rest and sorts them.
fn arrange(documents: &mut Vec<Entry>) {
    let file_name =
        |entry: &Entry| entry.place.name.rsplit('/').next().unwrap_or_default().to_owned();
    let in_folders: HashSet<_> = documents
        .iter()
        .filter(|entry| entry.place.folder.is_some())
        .map(|entry| (file_name(entry), entry.id))
        .collect();
    let mut seen = HashSet::new();
    documents.retain(|entry| {
        let came_with_its_folder = entry.place.folder.is_none()
            && in_folders.contains(&(entry.place.name.clone(), entry.id));
        !came_with_its_folder && seen.insert((entry.place.clone(), entry.id))
    });

    let shows_folders = has_several_folders(documents);
    for entry in documents.iter_mut() {
        entry.name = match &entry.place.folder {
            Some(folder) if shows_folders => format!("{folder}/{}", entry.place.name),
            _ => entry.place.name.clone(),
        };
    }
    documents.arrange_by(|a, b| natural_cmp(&a.name, &b.name).then(a.id.cmp(&b.id)));
    let mut taken = HashSet::new();
    for entry in documents {
        let plain = entry.name.clone();
        for copy in 2.. {
            if taken.insert(entry.name.clone()) {
                break;
            }
            entry.name = format!("{plain} ({copy})");
        }
    }
}
