//! The files that could be read in more than one way, and which way fits the others.

use std::collections::HashSet;
use std::sync::Arc;

use textkin_corpus::{Choices, Hints, Item, LabelSheet, Layout, Source, split_extension};

use super::{Entry, Place, TypedRow};
use crate::Fingerprint;

/// A file about whose reading the user may have a say.
#[derive(Clone, Debug)]
pub struct ReadFile {
    pub place: Place,
    pub hints: Arc<Hints>,
    pub choices: Choices,
    /// The fingerprint of its bytes, by which it is known however it is read.
    pub bytes: Option<Fingerprint>,
    pub typed_rows: Vec<TypedRow>,
    /// To read it again. Only the page keeps it.
    pub source: Option<Arc<Source>>,
}

/// All that came of one file.
#[derive(Clone, Debug)]
pub(super) struct Arrival {
    pub file: ReadFile,
    pub items: Vec<Item>,
    pub alternative: Option<(Item, Layout)>,
}

impl Arrival {
    /// The name of the one document that the file is, if it is.
    fn only_document(&self) -> Option<&str> {
        match &self.items[..] {
            [Item::Document(document)] if document.row.is_none() => Some(&document.name),
            _ => None,
        }
    }
}

/// What a file is called, whatever its folder, extension and letter case.
fn stem(name: &str) -> String {
    split_extension(name.rsplit(['/', '\\']).next().unwrap_or(name)).0.to_lowercase()
}

fn names_many(sheet: &LabelSheet, stems: &HashSet<String>) -> bool {
    let names_one = |row: &&Vec<String>| row.iter().any(|cell| stems.contains(&stem(cell)));
    let count = sheet.rows.iter().filter(names_one).count();
    count > 1 && count * 2 >= sheet.rows.len().min(stems.len())
}

/// A sheet of remarks that names the documents is their labels. A text file of numbers is a table
/// if it `may_be_numbers`, having come alone.
pub(super) fn take_alternatives(arrivals: &mut [Arrival], present: &[Entry], may_be_numbers: bool) {
    if arrivals.iter().all(|arrival| arrival.alternative.is_none()) {
        return;
    }
    let whole_files = present.iter().filter(|entry| entry.file.is_none()).map(|entry| &*entry.name);
    let stems: HashSet<String> =
        whole_files.chain(arrivals.iter().filter_map(Arrival::only_document)).map(stem).collect();
    for arrival in arrivals {
        let fits = |(item, _): &mut (Item, Layout)| match item {
            Item::Labels(sheet) => names_many(sheet, &stems),
            _ => may_be_numbers && stems.len() == 1,
        };
        if let Some((item, layout)) = arrival.alternative.take_if(fits) {
            (arrival.items, arrival.file.choices.layout) = (vec![item], Some(layout));
        }
    }
}

/// Makes one document of a LaTeX file and the files that it takes in.
pub(super) fn join_parts(arrivals: &mut [Arrival]) {
    let files =
        arrivals.iter_mut().map(|Arrival { file, items, .. }| textkin_corpus::ReadTogether {
            origin: file.place.folder.as_deref().unwrap_or_default(),
            name: &file.place.name,
            choices: &mut file.choices,
            items,
        });
    textkin_corpus::follow_inclusions(&mut Vec::from_iter(files));
}
