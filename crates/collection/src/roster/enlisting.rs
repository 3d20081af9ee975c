//! From the inputs to a roster.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::Points;
use textkin_corpus::{NumericTable, Piece, ReadyMatrix, Skipped};
use textkin_jobs::Scheduler;

use super::{Noun, Roster, Subject, lines};
use crate::labels::GatherLabels;
use crate::segments::wholes;
use crate::words::{counted, quoted_list};
use crate::{DocId, Entry, Fingerprint, Inputs, Refusal, Segment, Segments, check_limits};

/// Why the inputs make no roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unfit {
    /// With how many there are.
    TooFewDocuments(usize),
    TooMuchExcluded,
    Refused(Refusal),
}

impl From<Refusal> for Unfit {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// `Ok(None)` while the labels are being gathered.
type Enlisted = Result<Option<Roster>, Unfit>;

pub struct Enlisting<'a> {
    pub scheduler: &'a mut Scheduler,
    pub inputs: &'a Inputs,
    /// The names of documents, segments or rows.
    pub excluded: &'a [String],
    /// The label values that mean "not known".
    pub unknown: &'a [String],
}

impl Inputs {
    /// Every name that the user may know something by: the documents', those of `segments`, and the
    /// rows' of a table or a matrix.
    pub fn identities<'a>(&'a self, segments: &'a [Segment]) -> Vec<(&'a str, DocId)> {
        let documents = self.documents.iter().map(|entry| (&*entry.name, entry.id));
        let ids: HashMap<&str, DocId> = documents.clone().collect();
        let divided = segments.iter().filter(|text| text.name != text.document);
        let divided =
            divided.filter_map(|text| Some((&*text.name, id_of(text, *ids.get(&*text.document)?))));
        let rows = self.table.iter().flat_map(|table| &table.row_names);
        let rows = rows.chain(self.matrix.iter().flat_map(|matrix| &matrix.names));
        documents.chain(divided).chain(rows.map(|name| (&**name, DocId::of(name)))).collect()
    }
}

fn id_of(text: &Segment, document: DocId) -> DocId {
    document.of_segment(text.name.strip_prefix(&text.document).unwrap_or(&text.name))
}

impl Enlisting<'_> {
    fn labelling(&self, names: Vec<String>, origins: Vec<usize>) -> GatherLabels {
        let unknown = self.unknown.iter().map(|value| value.to_lowercase()).collect();
        GatherLabels {
            names,
            origins,
            sheets: self.inputs.named_sheets(),
            unknown,
            ..Default::default()
        }
    }

    /// Of the rows that `labelling` names, with nothing excluded.
    fn roster(
        &mut self,
        key: Fingerprint,
        subject: Subject,
        labelling: GatherLabels,
    ) -> Option<Roster> {
        let origins = labelling.origins.clone();
        let names = Vec::from_iter(origins.iter().map(|&at| labelling.names[at].clone()));
        let lines = lines::of_table(&labelling.names, &origins);
        let labels = self.scheduler.ask(labelling)?;
        let ids = Vec::from_iter(names.iter().map(DocId::of));
        Some(Roster {
            key,
            kind: if matches!(subject, Subject::Table { .. }) { Noun::Row } else { Noun::Item },
            subject,
            places: ids.iter().copied().zip(0..).collect(),
            ids,
            names,
            origins,
            as_given: Vec::new(),
            rows: Vec::new(),
            lines,
            labels,
            skipped: self.inputs.named_skipped(),
            excluded: Vec::new(),
            unplaced: Vec::new(),
            replaced: self.inputs.replaced.clone(),
        })
    }

    /// `is_measured` is false for a text of which nothing but the name is at hand.
    pub fn texts(
        &mut self,
        segments: &Segments,
        is_measured: impl Fn(Fingerprint) -> bool,
    ) -> Enlisted {
        if segments.texts.len() < 2 {
            return Err(Unfit::TooFewDocuments(segments.texts.len()));
        }
        check_limits(segments.texts.len(), 0)?;
        let unwanted: HashSet<&String> = self.excluded.iter().collect();
        let (excluded, texts): (Vec<_>, Vec<_>) = (segments.texts.iter().cloned())
            .partition(|text| unwanted.contains(&text.name) || unwanted.contains(&text.document));
        let (texts, unplaced): (Vec<_>, Vec<_>) =
            texts.into_iter().partition(|text| is_measured(text.text_id));
        if texts.len() < 2 {
            return Err(Unfit::TooMuchExcluded);
        }

        let documents = &self.inputs.documents;
        let place_of: HashMap<&String, usize> =
            documents.iter().map(|it| &it.name).zip(0..).collect();
        let origins = Vec::from_iter(texts.iter().map(|text| place_of[&text.document]));
        let entries: Vec<&Entry> = origins.iter().map(|&at| &documents[at]).collect();
        let mut labelling =
            self.labelling(documents.iter().map(|it| it.name.clone()).collect(), origins);
        labelling.own = documents.iter().map(|entry| entry.labels.clone()).collect();
        labelling.speakers = unless_all_absent(texts.iter().map(|text| text.speaker.clone()));

        let key = Fingerprint::of(&Vec::from_iter(texts.iter().map(|text| text.text_id)));
        let ids = Vec::from_iter(texts.iter().zip(&entries).map(|(text, it)| id_of(text, it.id)));
        let (names, origins) =
            (texts.iter().map(|it| it.name.clone()).collect(), wholes(texts.iter()));
        let kind = if texts.iter().any(Segment::is_part) { Noun::Part } else { Noun::Document };
        let is_whole = |text: &Segment| text.name == text.document;
        let as_given = (texts.iter().zip(&entries))
            .map(|(text, entry)| if is_whole(text) { entry.text_id } else { text.text_id })
            .collect();
        let lines = lines::of_texts(self.inputs, &texts);
        let (traits, has_texts) = (segments.traits.clone(), self.inputs.has_texts());
        let roster = self.roster(key, Subject::Texts { texts, traits, has_texts }, labelling);
        Ok(roster.map(|roster| Roster {
            kind,
            lines,
            places: ids.iter().copied().zip(0..).collect(),
            ids,
            names,
            origins,
            as_given,
            rows: unless_all_absent(entries.iter().map(|entry| entry.row)),
            skipped: [&roster.skipped[..], &segments.skipped].concat(),
            excluded: excluded.into_iter().map(|text| text.name).collect(),
            unplaced,
            ..roster
        }))
    }

    /// The rows that play a part, and the names of the others.
    fn without_excluded(&self, names: &[String]) -> Result<(Vec<usize>, Vec<String>), Unfit> {
        let unwanted: HashSet<&String> = self.excluded.iter().collect();
        let (excluded, kept): (Vec<usize>, Vec<usize>) =
            (0..names.len()).partition(|&at| unwanted.contains(&names[at]));
        if kept.len() < 2 && !excluded.is_empty() {
            return Err(Unfit::TooMuchExcluded);
        }
        Ok((kept, excluded.into_iter().map(|at| names[at].clone()).collect()))
    }

    /// Without `chosen` columns, it takes all that look like measurements.
    pub fn table(&mut self, table: &NumericTable, chosen: Option<&[String]>) -> Enlisted {
        let columns = columns_of(table, chosen)?;
        let (mut origins, mut values, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        let (kept, excluded) = self.without_excluded(&table.row_names)?;
        for (row, cells) in kept.into_iter().map(|row| (row, &table.cells[row])) {
            if let Some(&column) = columns.iter().find(|&&column| cells[column].is_none()) {
                let column = &table.columns[column];
                let reason = format!(
                    "It has no number for “{column}”. Fill that in, or leave the column out."
                );
                gaps.push(Skipped::new(&table.row_names[row], reason).being(Piece::Row));
            } else {
                origins.push(row);
                values.extend(columns.iter().filter_map(|&column| cells[column]));
            }
        }
        if origins.len() < 2 {
            return Err(Refusal(format!(
                "{} has {} with a number in every chosen column, and at least two are needed. Leave out the columns with gaps.",
                table.name,
                counted(origins.len(), "row")
            )).into());
        }
        let values =
            Points::new(columns.len(), values).map_err(|error| Refusal(error.to_string()))?;
        let own = |row: usize| {
            let labels = table.labels.iter();
            labels
                .filter_map(|label| Some((label.name.clone(), label.values[row].clone()?)))
                .collect()
        };
        let mut labelling = self.labelling(table.row_names.clone(), origins);
        labelling.own = (0..table.cells.len()).map(own).collect();
        let key = Fingerprint::of(&values);
        let subject = Subject::Table {
            name: table.name.clone(),
            columns: columns.iter().map(|&column| table.columns[column].clone()).collect(),
            has_unequal_scales: values.has_unequal_scales(),
            values: Arc::new(values),
            notes: table.notes.clone(),
        };
        Ok(self.roster(key, subject, labelling).map(|mut roster| {
            roster.skipped.extend(gaps);
            Roster { excluded, ..roster }
        }))
    }

    pub fn matrix(&mut self, matrix: &Arc<ReadyMatrix>) -> Enlisted {
        let (origins, excluded) = self.without_excluded(&matrix.names)?;
        let key = Fingerprint::of(&(&matrix.lower, &origins));
        let given = Some((matrix.clone(), origins.clone()));
        let subject =
            Subject::Matrix { name: matrix.name.clone(), notes: matrix.notes.clone(), given };
        let roster = self.roster(key, subject, self.labelling(matrix.names.clone(), origins));
        Ok(roster.map(|roster| Roster { excluded, ..roster }))
    }
}

fn unless_all_absent<T>(values: impl Iterator<Item = Option<T>>) -> Vec<Option<T>> {
    let values = Vec::from_iter(values);
    if values.iter().any(Option::is_some) { values } else { Vec::new() }
}

fn columns_of(table: &NumericTable, chosen: Option<&[String]>) -> Result<Vec<usize>, Refusal> {
    let place_of = |name: &String| {
        let found = table.columns.iter().position(|it| it.to_lowercase() == name.to_lowercase());
        found.ok_or_else(|| {
            let (table, columns) = (&table.name, quoted_list(&table.columns, "and"));
            Refusal(format!("{table} has no column of numbers called “{name}”. It has {columns}."))
        })
    };
    let columns: Vec<usize> = match chosen {
        Some(names) => names.iter().map(place_of).collect::<Result<_, _>>()?,
        None => table.default_columns.clone(),
    };
    if columns.is_empty() {
        return Err(Refusal(format!(
            "No column of {} is chosen. Choose at least one.",
            table.name
        )));
    }
    Ok(columns)
}
