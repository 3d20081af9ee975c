//! Finds the document that each row of a sheet of labels is about.

use std::{cmp::Reverse, collections::HashMap};

use serde::{Deserialize, Serialize};

use super::LabelColumn;
use crate::names::{fold, split_extension};

/// A sheet in which one column names documents and the others label them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabelSheet {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// A sheet's labels in the order of the documents, and what did not fit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub columns: Vec<LabelColumn>,
    /// Names in the sheet that fit no document.
    pub rows_without_document: Vec<String>,
    /// Documents that got no labels from the sheet.
    pub documents_without_row: Vec<String>,
    /// Names that fit several documents, or that have several rows which disagree. They are not used.
    pub ambiguous: Vec<String>,
}

impl LabelSheet {
    /// Matches rows to documents by name, through the column that fits the most documents.
    /// Letter case, the folder and the extension may differ as long as only one document fits.
    pub fn assign(&self, names: &[&str]) -> Assignment {
        let index = Index::new(&self.name, names);
        let key = self.key_column(&index);
        let others = || (0..self.columns.len()).filter(|&column| column != key);
        let has_header = self.has_header(&index, key);
        let rows = (!has_header).then_some(&self.columns).into_iter().chain(&self.rows);

        let (mut rows_without_document, mut ambiguous) = (Vec::new(), Vec::new());
        let mut claims: Vec<Vec<(usize, &Vec<String>)>> = vec![Vec::new(); names.len()];
        for row in rows {
            let name = cell(row, key);
            match index.find(name) {
                Some((looseness, &[document])) => claims[document].push((looseness, row)),
                Some(_) => ambiguous.push(name.to_owned()),
                None if name.is_empty() => {}
                None => rows_without_document.push(name.to_owned()),
            }
        }

        let mut chosen = vec![None; names.len()];
        for (document, claims) in claims.iter().enumerate() {
            let Some(&(closest, row)) = claims.iter().min_by_key(|claim| claim.0) else { continue };
            let agrees =
                |other: &[String]| others().all(|at| fold(cell(other, at)) == fold(cell(row, at)));
            if claims.iter().all(|&(looseness, other)| looseness > closest || agrees(other)) {
                chosen[document] = Some(row);
            } else {
                ambiguous.push(cell(row, key).to_owned());
            }
            let outdone = claims.iter().filter(|claim| claim.0 > closest);
            rows_without_document.extend(outdone.map(|claim| cell(claim.1, key).to_owned()));
        }

        let columns = others().enumerate().map(|(place, column)| {
            let name = if has_header {
                self.columns[column].clone()
            } else {
                format!("label {}", place + 1)
            };
            LabelColumn::new(name, chosen.iter().map(|row| row.map(|row| cell(row, column))))
        });
        let unlabelled = names.iter().zip(&chosen).filter(|(_, row)| row.is_none());
        Assignment {
            columns: columns.collect(),
            rows_without_document,
            documents_without_row: unlabelled.map(|(&name, _)| name.to_owned()).collect(),
            ambiguous,
        }
    }

    fn key_column(&self, index: &Index) -> usize {
        let fit = |&column: &usize| {
            let found = || self.rows.iter().filter_map(|row| index.find(cell(row, column)));
            let mut documents: Vec<usize> = found().map(|(_, documents)| documents[0]).collect();
            documents.sort_unstable();
            documents.dedup();
            let doubt: usize =
                found().map(|(looseness, all)| looseness + 100 * usize::from(all.len() > 1)).sum();
            (Reverse(documents.len()), doubt)
        };
        (0..self.columns.len()).min_by_key(fit).unwrap_or(0)
    }

    /// A first row that names a document which no other row names is not a header.
    fn has_header(&self, index: &Index, key: usize) -> bool {
        let documents = |row| index.find(cell(row, key)).map(|(_, documents)| documents);
        let named = documents(&self.columns);
        named.is_none() || self.rows.iter().any(|row| documents(row) == named)
    }
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// The ways in which a row may name a document, from the strictest to the loosest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelling {
    Exact,
    Path,
    PathStem,
    Tail,
    TailStem,
    /// Spreadsheets turn `007` into `7`.
    Number,
}

struct Index {
    /// The sheet's own folder, with its final `/`.
    folder: String,
    documents: HashMap<(Spelling, String), Vec<usize>>,
}

impl Index {
    fn new(sheet: &str, names: &[&str]) -> Self {
        let mut documents: HashMap<_, Vec<usize>> = HashMap::new();
        for (at, name) in names.iter().enumerate() {
            let mut add = |spelling, key: &str| {
                documents.entry((spelling, key.to_owned())).or_default().push(at)
            };
            let path = fold(name);
            add(Spelling::Exact, name);
            add(Spelling::Path, &path);
            add(Spelling::PathStem, split_extension(&path).0);
            for tail in tails(&path) {
                add(Spelling::Tail, tail);
                add(Spelling::TailStem, split_extension(tail).0);
            }
            let stem = split_extension(tails(&path).last().unwrap_or(&path)).0;
            if let Ok(number) = stem.parse::<u64>() {
                add(Spelling::Number, &number.to_string());
            }
        }
        Self { folder: sheet[..sheet.rfind('/').map_or(0, |at| at + 1)].to_owned(), documents }
    }

    /// The documents that fit a name most strictly, after a rank of how loose that fit is.
    fn find(&self, name: &str) -> Option<(usize, &[usize])> {
        use Spelling::{Exact, Number, Path, PathStem, Tail, TailStem};
        if name.is_empty() || name.len() > 1024 {
            return None;
        }
        let path = fold(&name.replace('\\', "/"));
        let path = path.trim_start_matches("./");
        let beside_sheet = format!("{}{name}", self.folder);
        let folded_beside_sheet = fold(&self.folder) + path;
        let stem = split_extension(path).0;
        let number =
            path.trim_end_matches(".0").parse::<u64>().map_or(String::new(), |n| n.to_string());
        let direct = [
            (Exact, &*beside_sheet),
            (Exact, name),
            (Path, &folded_beside_sheet),
            (PathStem, &folded_beside_sheet),
            (Path, path),
            (PathStem, path),
            (Tail, path),
            (TailStem, path),
            (PathStem, stem),
            (TailStem, stem),
            (Number, &number),
        ];
        // The row may give more of the path than the document's name has.
        let shortened =
            tails(path).flat_map(|tail| [(Path, tail), (PathStem, split_extension(tail).0)]);
        direct.into_iter().chain(shortened).enumerate().find_map(|(rank, (spelling, key))| {
            Some((rank, self.documents.get(&(spelling, key.to_owned()))?.as_slice()))
        })
    }
}

/// `b/c` and `c` for `a/b/c`.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[at + 1..])
}
