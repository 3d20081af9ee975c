//! The user's own vectors for the documents, such as a language model's.

use std::collections::HashMap;

use textkin_cluster::graph::{Direction, directions};
use textkin_corpus::{VectorSheet, split_extension};

use crate::roster::InputRow;
use crate::words::{counted, number};
use crate::{Arrange, Entry, Fingerprint, Inputs, Refusal, Segment};

pub type VectorsByText = HashMap<Fingerprint, Direction>;

#[derive(Clone, Debug, Default)]
pub struct GivenVectors {
    pub dimensions: usize,
    /// By the text before its clean-up, so that they follow it through any renaming. Identical
    /// texts share the first one's. A file that was saved without texts has none.
    pub of_text: VectorsByText,
}

/// Why vectors that were given cannot serve.
#[derive(Clone, Debug, PartialEq)]
pub enum VectorsUnfit {
    Divided,
    /// The names of those without one.
    Lacking(Vec<String>),
}

impl Inputs {
    /// Gives each document its vector, by name if the sheet has names and otherwise row by row.
    pub fn set_vectors(&mut self, sheet: &VectorSheet) -> Result<(), Refusal> {
        let refuse = |cause: String| Refusal(format!("{}: {cause}", sheet.name));
        if self.is_empty() {
            // That is the greater trouble, and is told in its turn.
            return Ok(());
        }
        if !self.has_texts() {
            return Err(refuse(
                "Vectors go with texts, and none are at hand. Add the texts.".into(),
            ));
        }
        let matched = match &sheet.names {
            Some(names) => self.by_name(names),
            None => self.by_row(sheet.len()),
        };
        let mut matched = matched.map_err(refuse)?;
        matched.arrange_by_key(|(entry, _)| entry.row);
        let (mut texts, mut rows) = (HashMap::new(), Vec::new());
        for (entry, at) in matched {
            if !sheet.row(at).iter().all(|value| value.is_finite()) {
                return Err(refuse(format!(
                    "Vector {} of {}, for {}, has a value that is missing, NaN or infinite. Work it out again.",
                    number(at + 1),
                    number(sheet.len()),
                    entry.name
                )));
            }
            texts.entry(entry.text_id).or_insert_with(|| {
                rows.push(sheet.row(at));
                rows.len() - 1
            });
        }
        let directions = directions(&rows);
        let of_text = texts.into_iter().map(|(id, at)| (id, directions[at].clone())).collect();
        self.vectors = Some(GivenVectors { dimensions: sheet.dimensions, of_text }.into());
        Ok(())
    }

    fn by_row(&self, count: usize) -> Result<Vec<(&Entry, usize)>, String> {
        let rows = self.rows();
        if rows.len() != count {
            let empty = match rows.len() - self.documents.len() {
                0 => String::new(),
                empty => format!(", counting {} without a text", number(empty)),
            };
            let noun = if self.documents[0].row.is_some() { "row" } else { "document" };
            return Err(format!(
                "It has {}, and the input has {}{empty}. Give one for each {noun}, in their order.",
                counted(count, "vector"),
                counted(rows.len(), noun)
            ));
        }
        let filled = rows.into_iter().zip(0..).filter_map(|(row, at)| match row {
            InputRow::Document(entry) => Some((entry, at)),
            InputRow::Absent { .. } => None,
        });
        Ok(filled.collect())
    }

    /// A name may lack its folder or its extension.
    fn by_name(&self, names: &[String]) -> Result<Vec<(&Entry, usize)>, String> {
        let mut places = HashMap::new();
        for (at, name) in names.iter().enumerate() {
            if places.insert(name.replace('\\', "/"), at).is_some() {
                return Err(format!("It has two vectors for “{name}”. Give each name once."));
            }
        }
        let (mut matched, mut owners) = (Vec::new(), HashMap::new());
        for Entry { name, .. } in &self.documents {
            let last = name.rsplit('/').next().unwrap_or(name);
            let spellings = [name, split_extension(name).0, last, split_extension(last).0];
            let found = spellings.iter().find_map(|it| places.get(*it).copied());
            let at = found.filter(|&at| owners.insert(at, name).is_none()).ok_or_else(|| {
                format!(
                    "Its first column is read as names, and {name} has no vector of its own there. Add one, \
                     or remove that column to match the vectors by their order."
                )
            })?;
            matched.push(at);
        }
        Ok(self.documents.iter().zip(matched).collect())
    }
}

impl GivenVectors {
    /// By the texts as they are compared.
    pub fn of(
        &self,
        documents: &[Entry],
        texts: &[Segment],
    ) -> Result<VectorsByText, VectorsUnfit> {
        if texts.iter().any(|text| text.name != text.document) {
            return Err(VectorsUnfit::Divided);
        }
        let given: HashMap<_, _> = documents.iter().map(|it| (&it.name, it.text_id)).collect();
        let (mut found, mut lacking) = (HashMap::new(), Vec::new());
        for text in texts {
            match given.get(&text.document).and_then(|id| self.of_text.get(id)) {
                Some(vector) => drop(found.entry(text.text_id).or_insert_with(|| vector.clone())),
                None => lacking.push(text.name.clone()),
            }
        }
        if lacking.is_empty() { Ok(found) } else { Err(VectorsUnfit::Lacking(lacking)) }
    }
}
