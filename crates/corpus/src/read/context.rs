//! One file while it is read: what the user said of it, and what has been chosen.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::encoding::{self, Charset};
use crate::item::Outcome;
use crate::limits::MAX_SHEET_ROWS;
use crate::names::{file_name, make_unique, single_spaced, split_extension};
use crate::omissions::Omitted;
use crate::{
    Choices, Contents, Document, Format, Hints, Item, Layout, Omissions, Piece, Skipped, text,
};

/// A document's text, and apart from it that of its footnotes.
#[derive(Default)]
pub(crate) struct Extract {
    pub body: String,
    pub notes: String,
    pub omissions: Omissions,
    /// What the file calls it, should it be one of several.
    pub id: String,
    pub labels: Vec<(String, String)>,
}

impl From<String> for Extract {
    fn from(body: String) -> Self {
        Self { body, ..Self::default() }
    }
}

impl Extract {
    pub fn append(&mut self, other: &Self) {
        self.body.push_str(&other.body);
        text::end_line(&mut self.body);
        self.notes.push_str(&other.notes);
        self.omissions.merge(&other.omissions);
    }

    /// Of several values under one name, the first holds.
    pub fn label(&mut self, name: &str, value: &str) {
        let value = single_spaced(&text::composed(value));
        if !value.is_empty() && self.labels.iter().all(|label| label.0 != name) {
            self.labels.push((name.to_owned(), value));
        }
    }
}

pub(crate) struct Context<'a> {
    pub name: &'a str,
    pub hints: &'a Hints,
    pub choices: Choices,
    pub alternative: Option<(Item, Layout)>,
    encoding: Option<Charset>,
}

impl<'a> Context<'a> {
    pub fn new(name: &'a str, hints: &'a Hints) -> Self {
        Self { name, hints, choices: Choices::default(), alternative: None, encoding: None }
    }

    pub fn extension(&self) -> String {
        split_extension(self.name).1.to_ascii_lowercase()
    }

    /// The name of one of several documents in the file, as if that were their folder.
    pub fn name_of_part(&self, part: &str) -> String {
        format!("{}/{part}", split_extension(self.name).0)
    }

    /// With whether it was stated for this very file.
    pub fn stated_encoding(&self) -> Outcome<Option<(Charset, bool)>> {
        let is_this = |file: &str| file == self.name || file_name(file) == file_name(self.name);
        let stated =
            self.hints.encodings.iter().filter(|(file, _)| file.is_empty() || is_this(file));
        let found = stated.max_by_key(|(file, _)| (*file == self.name, !file.is_empty()));
        found.map(|(file, name)| Ok((Charset::named(name)?, !file.is_empty()))).transpose()
    }

    pub fn decode<'b>(
        &mut self,
        bytes: &'b [u8],
        declared: Option<&'static Encoding>,
    ) -> Outcome<Cow<'b, str>> {
        // UTF-16 without its mark can pass for UTF-8.
        let is_wide = |charset| matches!(charset, Charset::Web(it) if it != UTF_8 && it.output_encoding() == UTF_8);
        let evident = encoding::evident(bytes, declared);
        let stated = self.stated_encoding()?.filter(|&(charset, is_for_this)| {
            is_for_this || evident.is_none() || (is_wide(charset) && bytes.contains(&0))
        });
        let known = stated.map(|(charset, _)| charset).or(evident);
        let charset = known.unwrap_or_else(|| encoding::guess(bytes));
        let text = charset.decode(bytes);
        self.encoding = Some(charset);
        let is_text = encoding::check_is_text(&text);
        if stated.is_some() || (evident.is_none() && is_text.is_ok()) {
            self.choices.encoding = Some(charset.name());
            self.choices.is_encoding_guessed = known.is_none();
        }
        is_text.map(|()| text)
    }

    pub fn document(&mut self, name: String, extract: Extract, format: Format) -> Item {
        let Extract { mut body, notes, omissions, labels, id: _ } = extract;
        self.choices.omissions.merge(&omissions);
        let has_footnotes = !notes.trim().is_empty();
        self.choices.has_footnotes |= has_footnotes;
        if has_footnotes && self.hints.footnotes {
            text::end_line(&mut body);
            body.push_str(&notes);
        } else {
            self.choices.omissions.add_words(Omitted::Footnotes, &notes);
        }
        match text::document(name.clone(), &body, format) {
            Ok(document) => Item::Document(Document { labels, ..document }),
            Err(reason) if name == self.name => Item::Skipped(Skipped::new(name, reason)),
            Err(reason) => Item::Skipped(Skipped::new(name, reason).being(Piece::Document)),
        }
    }

    /// One of several documents in the file, counted from 1.
    pub fn part(&mut self, name: String, place: usize, extract: Extract, format: Format) -> Item {
        let mut item = self.document(name, extract, format);
        if let Item::Document(document) = &mut item {
            document.row = Some(place as u64);
        }
        item
    }

    /// For a file of one or more documents. One without an id is called by the `noun` and its position.
    pub fn parts(
        &mut self,
        mut parts: Vec<Extract>,
        noun: &str,
        format: Format,
    ) -> Outcome<Vec<Item>> {
        check_count(parts.len(), noun)?;
        if parts.len() < 2 {
            return Ok(self.only_document(parts.pop().unwrap_or_default(), format));
        }
        let name = |(place, part): (usize, &Extract)| match &*single_spaced(&part.id) {
            "" => self.name_of_part(&format!("{noun} {place}")),
            id => self.name_of_part(&text::composed(id).replace('/', "_")),
        };
        let mut names: Vec<String> = (1..).zip(&parts).map(name).collect();
        make_unique(&mut names);
        let named = (1..).zip(names).zip(parts);
        Ok(named.map(|((place, name), part)| self.part(name, place, part, format)).collect())
    }

    /// For a file that is one document.
    pub fn only_document(&mut self, extract: impl Into<Extract>, format: Format) -> Vec<Item> {
        vec![self.document(self.name.to_owned(), extract.into(), format)]
    }

    pub fn finish(self, items: Outcome<Vec<Item>>) -> Contents {
        let mut items =
            items.unwrap_or_else(|reason| vec![Item::Skipped(Skipped::new(self.name, reason))]);
        for item in &mut items {
            if let (Item::Document(document), Some(charset)) = (item, self.encoding) {
                document.encoding = Some(charset.name());
            }
        }
        Contents { items, choices: self.choices, alternative: self.alternative }
    }
}

pub(super) fn check_count(count: usize, noun: &str) -> Outcome<()> {
    if count <= MAX_SHEET_ROWS {
        return Ok(());
    }
    Err(format!("It has more than {MAX_SHEET_ROWS} {noun}s. Keep only those that you need."))
}
