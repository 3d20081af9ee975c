//! What a file or a link that is passed on may hold, and how to say so.
//!
//! It goes by where a thing came from. A sheet of labels, what was typed and any column that the
//! user chose are labels. The rest of a sheet of texts, and a message's headers, are text unless
//! they are plain categories, numbers or dates.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use textkin_collection::words::{listed, quoted_list};
use textkin_collection::{Entry, FiledSheet, Inputs, Segments, Traits};
use textkin_corpus::{
    Format, Hints, Layout, Piece, count_words, is_number_or_date, split_extension,
};
use textkin_studies::questions::claims::column_of_known;
use textkin_studies::questions::labels::column_in_question;
use textkin_studies::{SeriesOrder, Settings};

use crate::Session;
use crate::renaming::Renames;

/// A longer number may be a telephone's or an account's. A date can have eight digits.
const MOST_DIGITS: usize = 8;
/// What a message quotes is taken for a heading up to this length.
const MOST_WORDS_QUOTED: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    /// Names, labels, settings, and numbers worked out from the texts.
    #[default]
    Sizes,
    /// Those and the documents' texts, with the rest of their rows and headers.
    Texts,
    /// The labels of absent documents too. Only for the user's own browser.
    Everything,
}

/// A session's inputs as they are passed on.
pub(super) struct Shareable {
    pub inputs: Inputs,
    pub settings: Settings,
    pub segments: Option<Segments>,
    /// The columns that are left out, and those whose rare values are.
    withheld: Vec<String>,
    thinned: Vec<String>,
    has_withheld_names: bool,
}

/// The sheets' rows for the documents that are present.
fn matched_sheets(session: &Session) -> Vec<FiledSheet> {
    let inputs = &session.inputs;
    let present: HashSet<&str> = inputs.identities(&[]).into_iter().map(|it| it.0).collect();
    let matched = session.gathered.labels.iter().flat_map(|labels| &labels.matched_sheets);
    let sheets = inputs.sheets.iter().zip(matched).map(|(filed, matched)| {
        let mut sheet = matched.clone();
        sheet.name.clone_from(&filed.sheet.name);
        sheet.rows.retain(|row| present.contains(&*row[0]));
        FiledSheet { folder: filed.folder.clone(), sheet }
    });
    sheets.filter(|filed| !filed.sheet.rows.is_empty()).collect()
}

/// In lower case. Marking some of a column's values as not known is a way of choosing it.
fn chosen_columns(session: &Session) -> Vec<String> {
    let settings = &session.settings;
    let order =
        if let Some(SeriesOrder::Column(name)) = &settings.series { Some(name) } else { None };
    let marked =
        session.gathered.roster.as_ref().and_then(|it| column_in_question(&it.0, settings));
    let known = session.gathered.roster.as_ref().and_then(|it| column_of_known(&it.0, settings));
    let named = [&settings.label, &settings.group_by, &settings.owner, &settings.claimed]
        .into_iter()
        .flatten();
    named
        .chain(order)
        .chain(marked.into_iter().chain(known).map(|column| &column.name))
        .map(|name| name.to_lowercase())
        .collect()
}

fn is_plain_figure(value: &str) -> bool {
    is_number_or_date(value)
        && value.split(|it: char| !it.is_ascii_digit()).all(|run| run.len() <= MOST_DIGITS)
}

/// `None` unless most values recur, as a category's do. One that does not may be somebody's own
/// words, so it is replaced; the answer says whether any was.
fn thin_out(values: Vec<&mut String>) -> Option<bool> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    values.iter().for_each(|value| *uses.entry(value.to_lowercase()).or_default() += 1);
    let rare = uses.values().filter(|&&count| count == 1).count();
    if 2 * rare >= values.len() || uses.keys().any(|value| value.contains('@')) {
        return None;
    }
    let rare_values = values.into_iter().filter(|value| uses[&value.to_lowercase()] == 1);
    rare_values.zip(1..).for_each(|(value, number)| *value = format!("other {number}"));
    Some(rare > 0)
}

/// A message may quote a cell.
fn without_long_quotations(message: &str) -> String {
    let shorten = |piece: &str| match piece.rsplit_once('”') {
        Some((quoted, after))
            if count_words(quoted) > MOST_WORDS_QUOTED || quoted.ends_with('…') =>
        {
            format!("…”{after}")
        }
        _ => piece.to_owned(),
    };
    message.split('“').map(shorten).collect::<Vec<_>>().join("“")
}

impl Shareable {
    pub fn of(session: &Session, contents: Contents) -> Self {
        let mut shareable = Self {
            inputs: session.inputs.clone(),
            settings: session.settings.clone(),
            segments: session.gathered.segments.as_deref().cloned(),
            withheld: Vec::new(),
            thinned: Vec::new(),
            has_withheld_names: false,
        };
        if contents != Contents::Everything {
            shareable.inputs.sheets = matched_sheets(session);
            for file in shareable.inputs.files.iter_mut().filter(|it| !it.typed_rows.is_empty()) {
                Arc::make_mut(file).typed_rows.clear();
            }
        }
        if contents == Contents::Sizes {
            shareable.withhold_columns(&chosen_columns(session));
            shareable.withhold_names(&session.inputs.documents);
            shareable.withhold_quotations();
        }
        shareable
    }

    fn withhold_columns(&mut self, chosen: &[String]) {
        let Inputs { documents, table, .. } = &mut self.inputs;
        // Each column that came with the texts, and whether it is a message's header.
        let mut columns: BTreeMap<String, (Vec<&mut String>, bool)> = BTreeMap::new();
        for Entry { labels, given_labels, format, .. } in documents.iter_mut() {
            for (name, value) in labels.iter_mut().filter(|label| given_labels.contains(&label.0)) {
                let column = columns.entry(name.clone()).or_default();
                column.0.push(value);
                column.1 |= *format == Format::Mail;
            }
        }
        let mut table = table.as_mut().map(Arc::make_mut);
        for label in table.iter_mut().flat_map(|table| &mut table.labels) {
            columns
                .entry(label.name.clone())
                .or_default()
                .0
                .extend(label.values.iter_mut().flatten());
        }
        for (name, (values, is_header)) in columns {
            if chosen.contains(&name.to_lowercase())
                || values.iter().all(|value| is_plain_figure(value))
            {
                continue;
            }
            match thin_out(values).filter(|_| !is_header) {
                None => self.withheld.push(name),
                Some(true) => self.thinned.push(name),
                Some(false) => {}
            }
        }
        for Entry { labels, given_labels, .. } in documents {
            labels
                .retain(|(name, _)| !(given_labels.contains(name) && self.withheld.contains(name)));
            given_labels.retain(|name| !self.withheld.contains(name));
        }
        table
            .into_iter()
            .for_each(|table| table.labels.retain(|label| !self.withheld.contains(&label.name)));
    }

    /// Documents that are named by words from their file go by their rows instead.
    fn withhold_names(&mut self, before: &[Entry]) {
        let Self { inputs, settings, segments, .. } = self;
        let mut folders = HashSet::new();
        for entry in inputs.documents.iter_mut().filter(|entry| entry.is_named_by_content) {
            let (Some(file), Some(row)) = (&entry.file, entry.row) else { continue };
            let folder = format!("{}/", split_extension(file).0);
            let above = entry.name.rfind(&entry.place.name).map_or("", |at| &entry.name[..at]);
            entry.place.name = format!("{folder}row {row}");
            (entry.name, entry.is_named_by_content) =
                (format!("{above}{}", entry.place.name), false);
            folders.insert(folder);
        }
        if folders.is_empty() {
            return;
        }
        self.has_withheld_names = true;
        let renames = Renames::between(before, &inputs.documents);
        renames.apply_to(settings);
        let mut names = Vec::from_iter(
            inputs.sheets.iter_mut().flat_map(|it| &mut it.sheet.rows).map(|row| &mut row[0]),
        );
        if let Some(Segments { texts, skipped, traits, .. }) = segments {
            names.extend(texts.iter_mut().flat_map(|text| [&mut text.name, &mut text.document]));
            names.extend(
                skipped
                    .iter_mut()
                    .map(|skipped| &mut skipped.name)
                    .chain(Traits::names_mut(traits)),
            );
        }
        names.into_iter().for_each(|name| renames.apply(name));
        for left in inputs.skipped.iter_mut().filter(|left| left.skipped.piece == Piece::Row) {
            if let Some(folder) =
                folders.iter().filter(|it| left.skipped.name.starts_with(*it)).max()
            {
                left.skipped.name = format!("{folder}a row");
            }
        }
    }

    fn withhold_quotations(&mut self) {
        for file in &mut self.inputs.files {
            let Some(layout) = &mut Arc::make_mut(file).choices.layout else { continue };
            // What was taken for a row of headings may be somebody's answers.
            *layout = Layout {
                taken: Hints {
                    role: layout.taken.role,
                    join: layout.taken.join.take(),
                    ..Hints::default()
                },
                summary: without_long_quotations(&layout.summary),
                rows: layout.rows,
                ..Layout::default()
            };
        }
        let Inputs { skipped, table, .. } = &mut self.inputs;
        let messages =
            skipped.iter_mut().flat_map(|left| [&mut left.skipped.name, &mut left.skipped.reason]);
        for message in
            messages.chain(table.iter_mut().flat_map(|table| &mut Arc::make_mut(table).notes))
        {
            *message = without_long_quotations(message);
        }
    }
}

/// What a saved file or a link gives away, and what it does not. Each entry is a phrase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Disclosure {
    pub holds: Vec<String>,
    pub leaves_out: Vec<String>,
}

impl fmt::Display for Disclosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let but = if self.leaves_out.is_empty() { "" } else { ", but none of " };
        write!(f, "It holds {}{but}{}.", listed(&self.holds, "and"), self.leaves_out.join(", nor "))
    }
}

impl Session {
    pub fn disclosure(&self, contents: Contents) -> Disclosure {
        let Shareable { inputs, withheld, thinned, has_withheld_names, .. } =
            Shareable::of(self, contents);
        let is_of_texts = !inputs.documents.is_empty();
        let has_texts = contents != Contents::Sizes && inputs.has_texts();
        let own = inputs.documents.iter().flat_map(|entry| &entry.labels).map(|label| &label.0);
        let in_sheets = inputs.sheets.iter().flat_map(|filed| &filed.sheet.columns[1..]);
        let in_table = inputs.table.iter().flat_map(|table| &table.labels).map(|label| &label.name);
        let mut schemes = inputs.outer.iter().map(|outer| &outer.scheme).chain(&inputs.shelved);
        let has_scheme = self.scheme().is_users() || schemes.any(|it| it.is_users());
        let mut seen = HashSet::new();
        let labels = quoted_list(
            own.chain(in_sheets).chain(in_table).filter(|name| seen.insert(*name)),
            "and",
        );
        let [withheld, thinned] = [withheld, thinned].map(|columns| quoted_list(columns, "and"));
        let those = |phrases: &[(bool, &str)]| {
            phrases.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect()
        };
        Disclosure {
            holds: those(&[
                (has_texts, "the texts in full"),
                (has_texts && inputs.vectors.is_some(), "their vectors"),
                (is_of_texts, "the documents’ names"),
                (!is_of_texts, "all the numbers and names in your file"),
                (!labels.is_empty(), &format!("the labels {labels}")),
                (has_scheme, "your clusters with their names and notes"),
                (!self.settings.ignored_words.is_empty(), "the words that you ignore"),
                (true, "the settings"),
                (is_of_texts, "numbers worked out from the texts"),
            ]),
            leaves_out: those(&[
                (is_of_texts && !has_texts, "the text"),
                (!has_texts && inputs.vectors.is_some(), "the vectors"),
                (has_withheld_names, "the titles that name the documents"),
                (!withheld.is_empty(), &format!("the wording under {withheld}")),
                (!thinned.is_empty(), &format!("the values of {thinned} that occur only once")),
            ]),
        }
    }
}
