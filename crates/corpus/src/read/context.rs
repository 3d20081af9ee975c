//! One file while it is read: what the user said of it, and what has been chosen.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::encoding::{self, Charset};
use crate::item::Outcome;
use crate::names::{file_name, split_extension};
use crate::omissions::Omitted;
use crate::{Choices, Contents, Format, Hints, Item, Layout, Piece, Skipped, text};

/// A document's text, and apart from it that of its footnotes.
#[derive(Default)]
pub(crate) struct Extract {
    pub body: String,
    pub notes: String,
}

impl From<String> for Extract {
    fn from(body: String) -> Self {
        Self { body, notes: String::new() }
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
        let Extract { mut body, notes } = extract;
        let has_footnotes = !notes.trim().is_empty();
        self.choices.has_footnotes |= has_footnotes;
        if has_footnotes && self.hints.footnotes {
            text::end_line(&mut body);
            body.push_str(&notes);
        } else {
            self.choices.omissions.add_words(Omitted::Footnotes, &notes);
        }
        match text::document(name.clone(), &body, format) {
            Ok(document) => Item::Document(document),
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
