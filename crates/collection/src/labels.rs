//! Gathers the labels from every source into columns.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::once;

use serde::{Deserialize, Serialize};
use textkin_corpus::{
    LabelColumn, LabelSheet, labels_from_folders, labels_from_prefixes, natural_cmp, order_by,
};

use textkin_jobs::{Work, Worker};

use crate::Arrange;
use crate::words::{counted, some_of};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GatherLabels {
    pub names: Vec<String>,
    /// Each name's own labels, which override the others.
    pub own: Vec<Vec<(String, String)>>,
    /// Where two disagree, the earlier holds.
    pub sheets: Vec<LabelSheet>,
    /// For each text that is compared, its place in `names`.
    pub origins: Vec<usize>,
    /// For each of those, whose words each is. Empty unless speakers are compared.
    pub speakers: Vec<Option<String>>,
    /// Values that give a text no place in an order, in lower case.
    pub unknown: Vec<String>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    /// With a value or none for each text that is compared.
    pub columns: Vec<LabelColumn>,
    /// For each column, the texts in its order as dates or numbers, or why it gives no order.
    pub orders: Vec<Result<Vec<usize>, String>>,
    /// The places of the columns that put documents into classes, no two alike.
    classifying: Vec<usize>,
    /// What did not fit.
    pub notes: Vec<String>,
    /// Where sheets contradict each other.
    pub conflicts: Vec<String>,
    /// What each sheet gives: a first column of the documents' own names, and their labels.
    pub matched_sheets: Vec<LabelSheet>,
}

/// Columns that are found by their names, in any letter case.
struct Columns {
    all: Vec<LabelColumn>,
    places: HashMap<String, usize>,
    rows: usize,
}

impl Columns {
    /// Added if there is none.
    fn named(&mut self, name: &str) -> &mut LabelColumn {
        let place = *self.places.entry(name.to_lowercase()).or_insert_with(|| {
            self.all.push(LabelColumn { name: name.to_owned(), values: vec![None; self.rows] });
            self.all.len() - 1
        });
        &mut self.all[place]
    }
}

/// The columns that put documents into classes, unlike a date or a title. Where two say the same,
/// only the first counts.
fn classifying(columns: &[LabelColumn]) -> Vec<usize> {
    let mut seen = HashSet::new();
    let is_new_classing = |&place: &usize| {
        let (values, mut numbers) = (&columns[place].values, HashMap::new());
        let number = |value| {
            let next = numbers.len();
            *numbers.entry(value).or_insert(next)
        };
        let classing: Vec<usize> = values.iter().map(number).collect();
        let different = numbers.len() - usize::from(values.contains(&None));
        different >= 2
            && different * 4 <= values.iter().flatten().count() * 3
            && seen.insert(classing)
    };
    (0..columns.len()).filter(is_new_classing).collect()
}

impl GatherLabels {
    /// Gives the columns, for each name, and adds to `labels` all else that the sheets yield.
    fn read_sheets(&self, names: &[&str], labels: &mut Labels) -> Columns {
        let (mut assigned, notes) = (Vec::new(), &mut labels.notes);
        let mut unlisted: Vec<&str> =
            if self.sheets.is_empty() { Vec::new() } else { names.to_vec() };
        for sheet in &self.sheets {
            let assignment = sheet.assign(names);
            let mut note = |found: &[String], noun, what: &str| {
                if !found.is_empty() {
                    let examples = some_of(found);
                    notes.push(format!(
                        "{} has {} {what}: {examples}.",
                        sheet.name,
                        counted(found.len(), noun)
                    ));
                }
            };
            note(&assignment.rows_without_document, "row", "with no document");
            note(
                &assignment.ambiguous,
                "name",
                "left unused, as fitting several documents or several rows",
            );
            let missed: HashSet<&str> =
                assignment.documents_without_row.iter().map(String::as_str).collect();
            unlisted.retain(|name| missed.contains(name));
            labels.matched_sheets.push(matched_sheet(&sheet.name, names, &assignment.columns));
            assigned.push((sheet.name.as_str(), assignment.columns));
        }
        if !unlisted.is_empty() {
            let count = counted(unlisted.len(), "document");
            notes.push(format!(
                "The labels have no row for {count}: {}. Agreement uses the rest.",
                some_of(unlisted)
            ));
        }
        merge(&assigned, names, &mut labels.conflicts)
    }
}

fn matched_sheet(name: &str, names: &[&str], columns: &[LabelColumn]) -> LabelSheet {
    let has_labels = |&document: &usize| columns.iter().any(|it| it.values[document].is_some());
    let row = |document: usize| {
        let values = columns.iter().map(|it| it.values[document].clone().unwrap_or_default());
        once(names[document].to_owned()).chain(values).collect()
    };
    LabelSheet {
        name: name.to_owned(),
        columns: once("file".to_owned()).chain(columns.iter().map(|it| it.name.clone())).collect(),
        rows: (0..names.len()).filter(has_labels).map(row).collect(),
    }
}

/// Joins the columns of like name from several sheets.
fn merge(
    sheets: &[(&str, Vec<LabelColumn>)],
    names: &[&str],
    conflicts: &mut Vec<String>,
) -> Columns {
    let mut columns = Columns { all: Vec::new(), places: HashMap::new(), rows: names.len() };
    // The columns' order must not depend on which sheet came first.
    let mut by_name: Vec<_> = sheets.iter().collect();
    by_name.arrange_by(|a, b| natural_cmp(a.0, b.0));
    for column in by_name.into_iter().flat_map(|(_, columns)| columns) {
        columns.named(&column.name);
    }
    for (place, (sheet, given)) in sheets.iter().enumerate() {
        for given in given {
            let column = columns.named(&given.name);
            let mut disputed = Vec::new();
            for (document, value) in given.values.iter().enumerate() {
                match (&column.values[document], value) {
                    (None, _) => column.values[document].clone_from(value),
                    (Some(held), Some(value)) if held.to_lowercase() != value.to_lowercase() => {
                        disputed.push(document);
                    }
                    _ => {}
                }
            }
            let Some(&first) = disputed.first() else { continue };
            let labels_it = |other: &LabelColumn| {
                other.name.to_lowercase() == given.name.to_lowercase()
                    && other.values[first].is_some()
            };
            let winner = sheets[..place].iter().find(|(_, columns)| columns.iter().any(labels_it));
            let winner = winner.map_or(*sheet, |(name, _)| name);
            conflicts.push(format!(
                "{winner} and {sheet} disagree on “{}” for {}. {winner} is used; remove the sheet that is wrong.",
                column.name,
                some_of(disputed.iter().map(|&document| names[document]))
            ));
        }
    }
    columns
}

impl Work for GatherLabels {
    type Output = Labels;

    fn run(&self, _: &mut Worker) -> Labels {
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        let mut labels = Labels::default();
        let mut columns = self.read_sheets(&names, &mut labels);
        for (name, _) in
            self.own.iter().flatten().filter(|(name, _)| !LabelColumn::is_from_names(name))
        {
            // Ahead of the columns made from names, which are only guesses.
            columns.named(name);
        }
        let from_names = [labels_from_folders(&names), labels_from_prefixes(&names)];
        for from_names in from_names.into_iter().flatten() {
            if !columns.places.contains_key(&from_names.name) {
                columns.named(&from_names.name).values = from_names.values;
            }
        }
        for (document, own) in self.own.iter().enumerate() {
            for (name, value) in own {
                columns.named(name).values[document] = Some(value.clone());
            }
        }
        let mut columns = columns.all;
        if self.origins.windows(2).any(|pair| pair[0] == pair[1]) {
            columns.push(LabelColumn::new("part of", names.iter().map(Some)));
        }
        let for_texts = |LabelColumn { name, values }| {
            LabelColumn::new(name, self.origins.iter().map(|&origin| values[origin].as_ref()))
        };
        let speakers = LabelColumn::new("speaker", self.speakers.iter().map(Option::as_ref));
        columns.retain(|column| {
            self.speakers.is_empty() || !column.name.eq_ignore_ascii_case(&speakers.name)
        });
        let mut columns = Vec::from_iter(once(speakers).chain(columns.into_iter().map(for_texts)));
        columns.retain(|column| column.values.iter().any(Option::is_some));
        let order = |column: &LabelColumn| {
            let known = |value: &Option<String>| {
                value.clone().filter(|it| !self.unknown.contains(&it.to_lowercase()))
            };
            order_by(&Vec::from_iter(column.values.iter().map(known)))
        };
        Labels {
            orders: columns.iter().map(order).collect(),
            classifying: classifying(&columns),
            columns,
            ..labels
        }
    }
}

/// Whether `value` is one of the `unknown` ones, in any letter case.
pub fn means_unknown(unknown: &[String], value: &str) -> bool {
    unknown.iter().any(|unknown| unknown.to_lowercase() == value.to_lowercase())
}

impl Labels {
    /// The place of the column of that name, in any letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name.to_lowercase() == name.to_lowercase())
    }

    /// The first column of dates or years, as against counts and scores.
    pub fn dates(&self) -> Option<&LabelColumn> {
        let is_date = |value: &str| match value.parse::<u32>() {
            Ok(year) => (1000..=2200).contains(&year),
            // Two separators or a month's name tell a date from a decimal.
            Err(_) => value.contains(['-', '/', ' ']) || value.matches('.').count() == 2,
        };
        let found = self.columns.iter().zip(&self.orders).find(|(column, order)| {
            order.as_ref().is_ok_and(|order| {
                order.iter().all(|&at| column.values[at].as_deref().is_some_and(is_date))
            })
        });
        found.map(|(column, _)| column)
    }

    /// A column's known values in natural order, and each document's place among them.
    pub fn classes(column: &LabelColumn, unknown: &[String]) -> (Vec<String>, Vec<Option<usize>>) {
        // It runs in every plan, so each value is looked up once and only the different ones are sorted.
        let mut numbers: BTreeMap<&String, usize> = BTreeMap::new();
        let number = |value| {
            let next = numbers.len();
            *numbers.entry(value).or_insert(next)
        };
        let numbered = Vec::from_iter(column.values.iter().flatten().map(number));
        let mut places = vec![None; numbers.len()];
        let mut classes =
            Vec::from_iter(numbers.into_iter().filter(|it| !means_unknown(unknown, it.0)));
        classes.arrange_by(|a, b| natural_cmp(a.0, b.0));
        classes.iter().zip(0..).for_each(|(class, place)| places[class.1] = Some(place));
        let mut numbered = numbered.into_iter();
        let class_of =
            column.values.iter().map(|it| places[it.as_ref().and_then(|_| numbered.next())?]);
        (classes.iter().map(|class| class.0.clone()).collect(), class_of.collect())
    }

    /// Each of those classes with the places of its members.
    pub fn members(column: &LabelColumn, unknown: &[String]) -> Vec<(String, Vec<usize>)> {
        let (classes, class_of) = Self::classes(column, unknown);
        let mut members = Vec::from_iter(classes.into_iter().map(|class| (class, Vec::new())));
        for (place, class) in class_of.into_iter().enumerate() {
            class.into_iter().for_each(|class| members[class].1.push(place));
        }
        members
    }

    pub fn classifying(&self) -> Vec<&LabelColumn> {
        self.classifying.iter().map(|&place| &self.columns[place]).collect()
    }
}
