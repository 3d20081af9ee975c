//! What the user already knows about the documents.

mod dates;
mod matching;
mod order;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use matching::{Assignment, LabelSheet};
pub use order::{is_number_or_date, order_by};

use crate::names::{file_name, fold, single_spaced, split_extension};

/// The values that mean "not known", unless the user says otherwise.
pub const UNKNOWN_VALUES: [&str; 3] = ["unknown", "disputed", "?"];

/// One label, with a value or none for each document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabelColumn {
    pub name: String,
    pub values: Vec<Option<String>>,
}

const FOLDER: &str = "folder";
const PREFIX: &str = "prefix";

impl LabelColumn {
    /// Whether a column of that name is read off the documents' own names.
    pub fn is_from_names(name: &str) -> bool {
        [FOLDER, PREFIX].contains(&name)
    }

    /// Values that differ only in letter case or width, spaces or a final full stop all take their
    /// commonest spelling, and blank ones, `NA`, `N/A` and `#N/A` become `None`.
    pub fn new<S: AsRef<str>>(
        name: impl Into<String>,
        values: impl IntoIterator<Item = Option<S>>,
    ) -> Self {
        let tidy = |value: S| single_spaced(value.as_ref());
        let is_given = |value: &String| !matches!(&**value, "" | "NA" | "N/A" | "n/a" | "#N/A");
        let values: Vec<_> =
            values.into_iter().map(|value| value.map(tidy).filter(is_given)).collect();
        let key = |value: &str| {
            let plain = fold(&value.nfkc().collect::<String>()).replace(' ', "");
            plain.strip_suffix('.').unwrap_or(&plain).to_owned()
        };
        let mut uses: HashMap<&str, usize> = HashMap::new();
        let mut spellings: HashMap<String, (usize, &str)> = HashMap::new();
        for value in values.iter().flatten() {
            let count = uses.entry(value).or_default();
            *count += 1;
            let best = spellings.entry(key(value)).or_default();
            *best = (*best).max((*count, value));
        }
        let respell = |value: &String| spellings[&key(value)].1.to_owned();
        Self {
            name: name.into(),
            values: values.iter().map(|value| value.as_ref().map(respell)).collect(),
        }
    }

    /// Whether it tells some documents apart and puts some together, or asks which one a
    /// document is like.
    fn is_informative(&self) -> bool {
        let given = self.values.iter().flatten();
        let different = given.clone().collect::<HashSet<_>>().len();
        let has_unknown =
            given.clone().any(|value| UNKNOWN_VALUES.contains(&&*value.to_lowercase()));
        different >= 2 && (different < given.count() || has_unknown)
    }
}

/// The label `folder`: each document's folder, below those that all share.
/// `None` if the folders do not group the documents.
pub fn labels_from_folders(names: &[&str]) -> Option<LabelColumn> {
    let mut folders: Vec<&str> =
        names.iter().map(|name| name.rsplit_once('/').map_or("", |(folder, _)| folder)).collect();
    while let Some((top, _)) = folders.first()?.split_once('/')
        && let Some(below) =
            folders.iter().map(|f| f.strip_prefix(top)?.strip_prefix('/')).collect()
    {
        folders = below;
    }
    Some(LabelColumn::new(FOLDER, folders.into_iter().map(Some)))
        .filter(LabelColumn::is_informative)
}

/// The label `prefix`: each file name up to its first `_`. `None` if fewer than half of the names
/// have one, or if the prefixes do not group the documents.
pub fn labels_from_prefixes(names: &[&str]) -> Option<LabelColumn> {
    let prefixes =
        names.iter().map(|name| Some(split_extension(file_name(name)).0.split_once('_')?.0));
    let column = LabelColumn::new(PREFIX, prefixes);
    (column.values.iter().flatten().count() * 2 >= names.len() && column.is_informative())
        .then_some(column)
}
