//! Texts that come as the rows of a program's own table, and results to lay beside them.

use std::collections::HashSet;

use textkin_collection::Line;
use textkin_corpus::read_row;

use crate::results::InputRow;
use crate::{Collection, Error, Report};

/// A text with its name and labels. It may be empty.
#[derive(Clone, Debug)]
#[must_use]
pub struct Row {
    name: String,
    text: String,
    labels: Vec<(String, String)>,
}

impl Row {
    /// Without labels.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), labels: Vec::new() }
    }

    /// Each is a column's name and this row's value there.
    pub fn with_labels(self, labels: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { labels: Vec::from_iter(labels), ..self }
    }
}

impl Collection {
    /// As if they were a sheet's, so [`Report::rows`] follows their order, even after saving.
    ///
    /// # Errors
    ///
    /// If two have one name, or they are past the limits.
    pub fn of_rows(rows: impl IntoIterator<Item = Row>) -> Result<Self, Error> {
        let (mut names, mut items) = (HashSet::new(), Vec::new());
        for (Row { name, text, labels }, number) in rows.into_iter().zip(0..) {
            if !names.insert(name.clone()) {
                return Err(Error::new(format!(
                    "Two texts are called “{name}”. Give each its own name."
                )));
            }
            items.push(read_row(name, number, &text, labels));
        }
        let mut collection = Self::new();
        collection.delivery.intake.add_rows(items)?;
        Ok(collection)
    }
}

impl Report {
    /// Each whole file that takes part, and then every row of each sheet in its order, even an
    /// empty or excluded one. One that is in parts has the cluster that most of them have.
    pub fn rows(&self) -> Vec<InputRow> {
        let name = |place: usize| {
            self.0.texts().get(place).map_or(&self.0.names[place], |it| &it.document)
        };
        let are_one = |a: &Line, b: &Line| matches!((a, b), (&Line::Place(a), &Line::Place(b)) if name(a) == name(b));
        let row = |lines: &[Line]| {
            let places = lines.iter().filter_map(|line| match line {
                Line::Place(place) => Some(*place),
                Line::Absent { .. } => None,
            });
            let documents = Vec::from_iter(places);
            let cluster = self.labels().and_then(|labels| {
                let mut clusters = Vec::from_iter(documents.iter().map(|&place| labels[place]));
                clusters.sort_unstable();
                Some(clusters.chunk_by(usize::eq).rev().max_by_key(|same| same.len())?[0])
            });
            let name = match &lines[0] {
                Line::Place(place) => name(*place),
                Line::Absent { name, .. } => name,
            };
            InputRow { name: name.clone(), cluster, documents }
        };
        self.0.lines.chunk_by(are_one).map(row).collect()
    }
}
