//! What the user has loaded.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_corpus::{
    Choices, Document, Format, Item, LabelColumn, LabelSheet, NumericTable, Piece, ReadyMatrix,
    Skipped, natural_cmp, split_extension,
};

use super::naming::{are_several, arrange, has_several_folders};
use super::rows::carry_over;
use super::versions::take_up_known_files;
use super::{Arrival, Place, ReadFile};
use crate::words::some_of;
use crate::{
    Arrange, DocId, Fingerprint, GivenVectors, Outer, Refusal, Scheme, Segments, check_limits,
};

/// A loaded document.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: DocId,
    /// Unique among the documents. It may change as others come and go.
    pub name: String,
    pub place: Place,
    pub text_id: Fingerprint,
    pub bytes: usize,
    pub format: Format,
    pub encoding: Option<String>,
    /// The name of the file that it came from, if that holds several documents.
    pub file: Option<String>,
    /// Where it starts in a sheet.
    pub row: Option<u64>,
    /// Whether its name is words from within its file, such as a title, that the user did not choose.
    pub is_named_by_content: bool,
    /// Whether it came with a saved analysis, so that its folder may have moved since.
    pub was_saved: bool,
    /// The names of those of `labels` that came with the file, and go with it.
    pub given_labels: Vec<String>,
    /// From the text's row in a sheet, or typed. They override the other labels.
    pub labels: Vec<(String, String)>,
    /// Absent when the analysis was saved without texts.
    pub text: Option<Arc<str>>,
}

impl Entry {
    /// Whether it is one of several documents in that file.
    pub fn is_from(&self, file: &Place) -> bool {
        self.file.as_ref() == Some(&file.name) && self.place.folder == file.folder
    }

    /// Of the file that it is, or came from.
    pub fn file_place(&self) -> Place {
        Place {
            folder: self.place.folder.clone(),
            name: self.file.as_ref().unwrap_or(&self.place.name).clone(),
        }
    }
}

/// Something read from a file, and the folder that it counts as lying in.
struct Found {
    folder: Option<String>,
    item: Item,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FiledSheet {
    pub folder: Option<String>,
    pub sheet: LabelSheet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub folder: Option<String>,
    pub skipped: Skipped,
}

/// A file that comes on its own may be a new version of its namesake in any folder.
fn may_be_one_folder(a: &Option<String>, b: &Option<String>) -> bool {
    a.is_none() || b.is_none() || a == b
}

impl FiledSheet {
    fn is_version_of(&self, other: &Self) -> bool {
        self.sheet.name == other.sheet.name && may_be_one_folder(&self.folder, &other.folder)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// In natural order of their names.
    pub documents: Vec<Entry>,
    /// Where two disagree the earlier holds, so those added last come first.
    pub sheets: Vec<FiledSheet>,
    pub table: Option<Arc<NumericTable>>,
    pub matrix: Option<Arc<ReadyMatrix>>,
    pub vectors: Option<Arc<GivenVectors>>,
    pub skipped: Vec<LeftOut>,
    /// Those that could be read in another way.
    pub files: Vec<Arc<ReadFile>>,
    pub scheme: Arc<Scheme>,
    /// The user's schemes for other documents than those that are analysed now.
    pub shelved: Vec<Arc<Scheme>>,
    /// The selections that are analysed alone, each within the one before.
    pub outer: Vec<Outer>,
    /// The files of the last delivery that were numbered, having the name of an unrelated one.
    pub set_apart: Vec<String>,
    /// The documents of which the last delivery brought a new version.
    pub replaced: Vec<String>,
    /// What was compared in a saved analysis. It stands in while any document lacks its text.
    pub restored: Option<Arc<Segments>>,
}

const NEEDS_TEXTS: &str = "This analysis was saved without its texts, so nothing new can be compared with \
    them. Add the original files too, then this one again.";
const ONE_KIND: &str = "An analysis is of texts, of one table or of one distance matrix, and this one \
    already has its data. Start a new analysis to use this file.";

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

    /// Adds all that has arrived. After a problem, the inputs are of no use.
    pub(super) fn add(&mut self, arrivals: Vec<Arrival>) -> Result<(), Refusal> {
        let (mut documents, mut others) = (Vec::new(), Vec::new());
        let had_files = !self.is_empty() || !self.sheets.is_empty() || !self.skipped.is_empty();
        let with_rows =
            self.documents.iter().filter(|entry| entry.file.is_some()).map(Entry::file_place);
        let with_typed =
            self.files.iter().filter(|it| !it.typed_rows.is_empty()).map(|it| it.place.clone());
        let (with_rows, mut asked_anew): (HashSet<Place>, _) =
            (with_rows.chain(with_typed).collect(), 0);
        for Arrival { mut file, items, .. } in arrivals {
            let entry = |item: &Item| match item {
                Item::Document(document) => Some(entry_for(&file, document.clone())),
                _ => None,
            };
            let mut new = Vec::from_iter(items.iter().filter_map(entry));
            let is_unread =
                matches!(&items[..], [Item::Skipped(only)] if only.piece == Piece::File);
            if with_rows.contains(&file.place) && !is_unread && self.restored.is_none() {
                asked_anew += self.take_over_rows(&mut file, &mut new);
            }
            if had_files {
                self.forget_earlier_reading(&file.place, &items);
            }
            documents.append(&mut new);
            let rest = items.into_iter().filter(|item| !matches!(item, Item::Document(_)));
            others.extend(rest.map(|item| Found { folder: file.place.folder.clone(), item }));
            if file.choices != Choices::default() {
                self.files.push(Arc::new(file));
            }
        }
        self.files.arrange_by(|a, b| {
            natural_cmp(&a.place.name, &b.place.name).then(a.place.folder.cmp(&b.place.folder))
        });
        self.add_documents(documents)?;
        self.forget_moved_readings();
        if 2 * asked_anew > self.documents.len() {
            self.switch_scheme();
        }
        others.arrange_by(|a, b| {
            natural_cmp(name_of(&a.item), name_of(&b.item)).then(a.folder.cmp(&b.folder))
        });
        let earlier_sheets = std::mem::take(&mut self.sheets);
        others.into_iter().for_each(|found| self.add_other(found));
        for earlier in earlier_sheets {
            if !self.sheets.iter().any(|sheet| sheet.is_version_of(&earlier)) {
                self.sheets.push(earlier);
            }
        }
        self.skipped.arrange_by(
            |LeftOut { folder, skipped: a }, LeftOut { folder: other, skipped: b }| {
                natural_cmp(&a.name, &b.name).then(folder.cmp(other)).then(a.reason.cmp(&b.reason))
            },
        );
        self.skipped.dedup();
        Ok(())
    }

    /// Documents that have followed their folder leave the record of its old place behind.
    fn forget_moved_readings(&mut self) {
        let places: HashSet<Place> = self.documents.iter().map(Entry::file_place).collect();
        let in_use = self.files.iter().filter(|file| places.contains(&file.place));
        let in_use: HashSet<_> = in_use.filter_map(|file| file.bytes).collect();
        self.files.retain(|it| {
            places.contains(&it.place) || it.bytes.is_none_or(|it| !in_use.contains(&it))
        });
    }

    /// Takes out the file's earlier rows, for `new` to follow them. Returns how many of those
    /// answer another question.
    fn take_over_rows(&mut self, file: &mut ReadFile, new: &mut [Entry]) -> usize {
        let is_its_row = |entry: &mut Entry| entry.is_from(&file.place);
        let mut old = Vec::from_iter(self.documents.extract_if(.., is_its_row));
        old.arrange_by_key(|entry| entry.row);
        let earlier = self.files.iter().find(|it| it.place == file.place).cloned();
        carry_over(earlier.as_deref(), &old, file, new);
        if !old.iter().map(|it| it.text_id).eq(new.iter().map(|it| it.text_id)) {
            self.replaced.push(file.place.name.clone());
        }
        if earlier.is_some_and(|earlier| file.asks_another_question(&earlier)) {
            new.len()
        } else {
            0
        }
    }

    /// Removes what came of the file when it was last read, and does not come of it now.
    fn forget_earlier_reading(&mut self, file: &Place, now: &[Item]) {
        let is_here = |folder: &Option<String>| *folder == file.folder || file.folder.is_none();
        let was_listed = self
            .files
            .extract_if(.., |it| it.place.name == file.name && is_here(&it.place.folder))
            .count()
            > 0;
        let is_one_document = matches!(now, [Item::Document(only)] if only.name == file.name);
        let is_unreadable = matches!(now, [Item::Skipped(only)] if only.name == file.name);
        if (is_one_document && !was_listed) || is_unreadable || self.restored.is_some() {
            return;
        }
        let documents = now.iter().filter(|item| matches!(item, Item::Document(_)));
        let names: HashSet<&str> = documents.map(name_of).collect();
        let parts = [format!("{}/", split_extension(&file.name).0), format!("{} (", file.name)];
        let is_from_it = |entry: &Entry| match (&entry.file, entry.format) {
            (Some(name), _) => *name == file.name,
            // Format 1 does not say which sheet a row came from.
            (None, Format::Csv | Format::Spreadsheet)
                if entry.place.name.starts_with(&parts[0]) =>
            {
                true
            }
            (None, _) => entry.place.name == file.name,
        };
        let is_gone = |entry: &mut Entry| {
            is_from_it(entry) && is_here(&entry.place.folder) && !names.contains(&*entry.place.name)
        };
        let is_other = |item: Item| !now.contains(&item);
        let mut has_changed = self.documents.extract_if(.., is_gone).count() > 0;
        let is_its_sheet =
            |filed: &mut FiledSheet| filed.sheet.name == file.name && is_here(&filed.folder);
        has_changed |= self
            .sheets
            .extract_if(.., is_its_sheet)
            .filter(|filed| is_other(Item::Labels(filed.sheet.clone())))
            .count()
            > 0;
        has_changed |= self
            .table
            .take_if(|it| it.name == file.name)
            .is_some_and(|it| is_other(Item::Table((*it).clone())));
        has_changed |= self
            .matrix
            .take_if(|it| it.name == file.name)
            .is_some_and(|it| is_other(Item::Matrix((*it).clone())));
        self.replaced.extend(has_changed.then(|| file.name.clone()));
        self.skipped.retain(|LeftOut { folder, skipped }| {
            !(skipped.piece != Piece::File
                && is_here(folder)
                && parts.iter().any(|start| skipped.name.starts_with(start)))
        });
    }

    fn forget_skipped(&mut self, folder: &Option<String>, name: &str) {
        self.skipped
            .retain(|left| left.skipped.name != name || !may_be_one_folder(&left.folder, folder));
    }

    fn add_documents(&mut self, mut new: Vec<Entry>) -> Result<(), Refusal> {
        let arrived: HashMap<String, Option<String>> = new
            .iter()
            .map(|entry| (entry.place.name.clone(), entry.place.folder.clone()))
            .collect();
        let mut documents = self.documents.clone();
        let replaced = take_up_known_files(&mut documents, &mut new);
        let lacking: Vec<&str> = (documents.iter())
            .filter(|entry| entry.text.is_none())
            .map(|entry| entry.name.as_str())
            .collect();
        let lacks_texts = !lacking.is_empty();
        if lacks_texts && !replaced.is_empty() {
            return Err(Refusal::new(format!(
                "There is a new version of {}, but this analysis was saved without its texts, and \
                 those of {} are still missing. Add all of the files, or analyse them afresh.",
                some_of(replaced),
                some_of(lacking)
            )));
        }
        let mut refused = Vec::new();
        let refuse = |reason| {
            move |entry: Entry| LeftOut {
                folder: entry.place.folder,
                skipped: Skipped::new(entry.name, reason),
            }
        };
        if self.table.is_some() || self.matrix.is_some() {
            refused.extend(new.into_iter().map(refuse(ONE_KIND)));
        } else if lacks_texts {
            refused.extend(new.into_iter().map(refuse(NEEDS_TEXTS)));
        } else {
            documents.extend(new);
            arrange(&mut documents);
        }
        check_limits(documents.len(), documents.iter().map(|entry| entry.bytes).sum())?;
        self.documents = documents;
        // A sheet stands for its rows.
        let files: HashMap<&String, &String> = self
            .documents
            .iter()
            .filter_map(|entry| Some((&entry.name, entry.file.as_ref()?)))
            .collect();
        self.replaced
            .extend(replaced.iter().map(|name| files.get(name).copied().unwrap_or(name).clone()));
        let mut seen = HashSet::new();
        self.replaced.retain(|name| seen.insert(name.clone()));
        if !lacks_texts {
            self.restored = None;
        }
        self.skipped.retain(|left| {
            arrived
                .get(&left.skipped.name)
                .is_none_or(|folder| !may_be_one_folder(folder, &left.folder))
        });
        self.skipped.extend(refused);
        Ok(())
    }

    fn add_other(&mut self, Found { folder, item }: Found) {
        let name = name_of(&item).to_owned();
        let is_again = self.table.as_ref().is_some_and(|table| table.name == name)
            || self.matrix.as_ref().is_some_and(|matrix| matrix.name == name);
        if !matches!(item, Item::Skipped(_)) {
            self.forget_skipped(&folder, &name);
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
            Item::Table(_) | Item::Matrix(_) => {
                self.skipped.push(LeftOut { folder, skipped: Skipped::new(name, ONE_KIND) })
            }
            Item::Skipped(skipped) => self.skipped.push(LeftOut { folder, skipped }),
            Item::Document(_) | Item::Entry(_) => {}
        }
    }

    fn add_sheet(&mut self, folder: Option<String>, sheet: LabelSheet) {
        let new = FiledSheet { folder, sheet };
        self.sheets.retain(|filed| !new.is_version_of(filed));
        self.sheets.push(new);
    }

    /// The sheets, named as the documents beside them are.
    pub fn named_sheets(&self) -> Vec<LabelSheet> {
        let shows_folders = has_several_folders(&self.documents);
        let named = |FiledSheet { folder, sheet }: &FiledSheet| match folder {
            Some(folder) if shows_folders => {
                LabelSheet { name: format!("{folder}/{}", sheet.name), ..sheet.clone() }
            }
            _ => sheet.clone(),
        };
        self.sheets.iter().map(named).collect()
    }

    /// With their folders, if there are several.
    pub fn named_skipped(&self) -> Vec<Skipped> {
        let of_documents = self.documents.iter().map(|entry| &entry.place.folder);
        let shows_folders = !self.skipped.is_empty()
            && are_several(self.skipped.iter().map(|left| &left.folder).chain(of_documents));
        let named = |LeftOut { folder, skipped }: &LeftOut| match folder {
            Some(folder) if shows_folders => {
                Skipped { name: format!("{folder}/{}", skipped.name), ..skipped.clone() }
            }
            _ => skipped.clone(),
        };
        self.skipped.iter().map(named).collect()
    }

    /// Removes the document, label sheet or skipped file of that name.
    pub fn remove(&mut self, name: &str) {
        let gone = Vec::from_iter(
            self.documents.extract_if(.., |it| it.name == name).map(|it| it.file_place()),
        );
        self.sheets.retain(|filed| filed.sheet.name != name);
        self.forget_skipped(&None, name);
        self.replaced.retain(|replaced| replaced != name);
        // The record of a file goes with the last thing that came of it.
        let left: HashSet<Place> = self.documents.iter().map(Entry::file_place).collect();
        self.files.retain(|file| {
            left.contains(&file.place) || (file.place.name != name && !gone.contains(&file.place))
        });
        if self.documents.iter().all(|entry| entry.text.is_some()) {
            self.restored = None;
        }
        match &mut self.restored {
            Some(restored) => Arc::make_mut(restored).texts.retain(|text| text.document != name),
            None => arrange(&mut self.documents),
        }
    }

    /// Of documents, or of a table's rows. An empty value takes the label away.
    pub fn set_label(&mut self, names: &[String], column: &str, value: &str) {
        let names: HashSet<&String> = names.iter().collect();
        if let Some(NumericTable { labels, row_names, .. }) = self.table.as_mut().map(Arc::make_mut)
        {
            let place = labels.iter().position(|label| label.name == column).unwrap_or_else(|| {
                labels.push(LabelColumn {
                    name: column.to_owned(),
                    values: vec![None; row_names.len()],
                });
                labels.len() - 1
            });
            let cells = labels[place]
                .values
                .iter_mut()
                .zip(&*row_names)
                .filter(|(_, name)| names.contains(name));
            cells.for_each(|(cell, _)| {
                *cell = Some(value.trim().to_owned()).filter(|value| !value.is_empty())
            });
        }
        for entry in self.documents.iter_mut().filter(|entry| names.contains(&entry.name)) {
            entry.type_label(column, value.trim());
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

fn entry_for(ReadFile { place: file, hints, .. }: &ReadFile, document: Document) -> Entry {
    let text_id = Fingerprint::of_text(&document.text);
    Entry {
        id: DocId::of(&(&document.name, text_id)),
        is_named_by_content: document.is_named_by_content && hints.name_column.is_none(),
        was_saved: false,
        name: document.name.clone(),
        file: (document.name != file.name && document.format.can_hold_several())
            .then(|| file.name.clone()),
        row: document.row,
        given_labels: document.labels.iter().map(|(column, _)| column.clone()).collect(),
        place: Place { folder: file.folder.clone(), name: document.name },
        text_id,
        bytes: document.text.len(),
        format: document.format,
        encoding: document.encoding,
        labels: document.labels,
        text: Some(document.text),
    }
}
