//! The text of a TEI edition, a JATS article or any other XML, without its header.

use std::mem::take;

use quick_xml::events::BytesStart;

use super::elements::{Dialect, Kind, Scheme};
use super::{Node, attribute, walk_file};
use crate::item::Outcome;
use crate::omissions::Omitted;
use crate::read::context::{Context, Extract};
use crate::text::{end_line, push_collapsed};
use crate::transcript::{Turn, write_aside};
use crate::{Format, Item};

/// They hold no words.
const PASSED: [&str; 4] = ["binary", "binaryObject", "style", "stylesheet"];

struct Open {
    name: String,
    kind: Kind,
    /// Whether its children stand among words.
    has_words: bool,
    /// Whether it lies in something that is left out with its notes.
    is_left_out: bool,
    /// Where its text starts.
    start: usize,
    follows_word: bool,
    /// Whether the next word is written together with this one.
    joins_next: bool,
    /// For a choice, the best child so far, and whether that is the editor's own reading.
    chosen: Option<(String, bool)>,
}

#[derive(Default)]
struct Speech {
    speaker: String,
    /// The speaker's key, for lack of a name.
    who: String,
    asides: String,
}

struct Edition {
    dialect: Dialect,
    texts: Vec<Extract>,
    current: Extract,
    lead: String,
    open: Vec<Open>,
    speech: Option<Speech>,
    /// The speaker of the utterances in the open `annotationBlock`.
    block_speaker: Option<String>,
    /// Whether a word that a line end has divided goes on.
    joins_word: bool,
    after_word: bool,
}

pub(super) fn read(context: &mut Context, xml: &str, root: &str) -> Outcome<Vec<Item>> {
    let mut edition = Edition {
        dialect: Dialect::of(xml, root),
        texts: Vec::new(),
        current: Extract::default(),
        lead: String::new(),
        open: Vec::new(),
        speech: None,
        block_speaker: None,
        joins_word: false,
        after_word: false,
    };
    walk_file(xml, &PASSED, |node| match node {
        Node::Open(name, tag) => edition.open(name, tag),
        Node::Close(_) => edition.close(),
        Node::Text(text) => edition.push(text),
        Node::UnknownEntity => edition.current.omissions.add(Omitted::UnknownEntities, 1),
        Node::Passed(..) => {}
    })?;
    if edition.texts.is_empty() || !edition.current.body.trim().is_empty() {
        edition.end_text();
    }
    context.choices.omissions.merge(&edition.current.omissions);
    let format = if edition.dialect.scheme == Scheme::Jats { Format::Jats } else { Format::Xml };
    context.parts(edition.texts, "text", format)
}

impl Edition {
    fn kind(&self, name: &str, tag: &BytesStart) -> Kind {
        let Some(parent) = self.open.last() else { return Kind::Other };
        let has_no_speaker = self.speech.as_ref().is_some_and(|speech| speech.speaker.is_empty());
        match (self.dialect.kind(name, tag, &parent.name, self.open.len() == 1), name) {
            (Kind::Lead | Kind::Label(_), _) if !parent.is_left_out => Kind::Other,
            (Kind::Note | Kind::Speech | Kind::Aside | Kind::LeftOut(_), _)
                if parent.is_left_out =>
            {
                Kind::Other
            }
            (Kind::Speech, _) if self.speech.is_some() || parent.has_words => Kind::Inline,
            (Kind::Speaker, _) if !has_no_speaker => Kind::Other,
            (Kind::Aside, _) if !self.dialect.is_play => Kind::Other,
            (_, "s") if !parent.has_words => Kind::Paragraph,
            (_, "title")
                if parent.has_words && parent.name != "caption" && parent.name != "sec" =>
            {
                Kind::Inline
            }
            (Kind::Paragraph | Kind::Other, "head" | "TITLE" | "trailer")
                if self.dialect.is_play =>
            {
                Kind::Aside
            }
            (kind, _) => kind,
        }
    }

    fn open(&mut self, name: &str, tag: &BytesStart) {
        let kind = self.kind(name, tag);
        let parent = self.open.last();
        let among_words = parent.is_some_and(|parent| parent.has_words);
        // Endnotes stand in the back matter.
        let is_left_out = parent.is_some_and(|parent| parent.is_left_out)
            || (matches!(kind, Kind::LeftOut(_)) && name != "back");
        let is_in_word = parent.is_some_and(|parent| parent.name == "w");
        let join = matches!(name, "w" | "pc").then(|| attribute(tag, "join")).flatten();
        let joins = |side: &str| join.as_ref().is_some_and(|join| join == side || join == "both");
        match (name, kind) {
            ("lb" | "pb" | "cb" | "br" | "break", _) => self.break_line(name, tag),
            ("pause" | "space", _) => self.push(" "),
            _ if joins("left") => self.trim_end(&[' ']),
            (_, Kind::Word) if self.after_word => self.push(" "),
            ("w", _) if !is_in_word && self.is_after_letter() => self.push(" "),
            ("num" | "date" | "name", _) if self.after_word && among_words => self.push(" "),
            // Each reading of a choice needs the space that the first does.
            (_, Kind::Choice) if self.after_word && !is_in_word => self.push(" "),
            (_, Kind::Paragraph | Kind::Speech | Kind::Inset) => end_line(&mut self.current.body),
            (_, Kind::Other) if !among_words => end_line(&mut self.current.body),
            _ => {}
        }
        if name == "annotationBlock" {
            self.block_speaker = attribute(tag, "who");
        } else if kind == Kind::Speech {
            let who = attribute(tag, "who").or(self.block_speaker.clone()).unwrap_or_default();
            self.speech = Some(Speech { who: who.replace('#', ""), ..Speech::default() });
        }
        let has_words = match kind {
            Kind::Inset => false,
            Kind::Other | Kind::LeftOut(_) => among_words,
            _ => true,
        };
        self.open.push(Open {
            name: name.to_owned(),
            kind,
            has_words,
            is_left_out,
            start: self.current.body.len(),
            follows_word: self.after_word,
            joins_next: joins("right"),
            chosen: None,
        });
    }

    fn is_after_letter(&self) -> bool {
        !self.dialect.spells_out_spaces && self.current.body.ends_with(char::is_alphanumeric)
    }

    /// Never reaches into the text before the open element.
    fn trim_end(&mut self, marks: &[char]) {
        let text = &mut self.current.body;
        let floor = text.floor_char_boundary(self.open.last().map_or(0, |parent| parent.start));
        text.truncate(floor + text[floor..].trim_end_matches(marks).len());
    }

    fn break_line(&mut self, name: &str, tag: &BytesStart) {
        if attribute(tag, "break").as_deref() == Some("no") {
            self.trim_end(&[' ', '\n']);
            self.trim_end(&['-', '¬', '‐']);
            self.joins_word = true;
        } else if !matches!(name, "pb" | "cb") {
            end_line(&mut self.current.body);
        }
    }

    fn push(&mut self, text: &str) {
        let is_blank = text.trim_ascii().is_empty();
        match self.open.last_mut() {
            Some(Open { kind: Kind::Choice, .. }) if is_blank => return,
            Some(parent) => parent.has_words |= !is_blank,
            None => return,
        }
        let text = if self.joins_word { text.trim_ascii_start() } else { text };
        push_collapsed(&mut self.current.body, text);
        (self.joins_word, self.after_word) = (self.joins_word && is_blank, false);
    }

    fn close(&mut self) {
        let Some(Open { name, kind, start, follows_word, joins_next, chosen, .. }) =
            self.open.pop()
        else {
            return;
        };
        let Extract { body, notes, omissions, .. } = &mut self.current;
        let start = body.floor_char_boundary(start);
        let mut is_editors = matches!(&*name, "corr" | "reg" | "expan" | "lem" | "add");
        match kind {
            Kind::Paragraph | Kind::Inset => end_line(body),
            Kind::Note => notes.extend([body.split_off(start).trim(), "\n"]),
            Kind::Lead => self.lead.extend([body.split_off(start).trim(), "\n"]),
            Kind::Label(label) => {
                let value = body.split_off(start);
                self.current.label(label, &value);
            }
            Kind::LeftOut(what @ (Omitted::Formulas | Omitted::Citations)) => {
                body.truncate(start);
                omissions.add(what, 1);
            }
            Kind::LeftOut(what) => omissions.add_words(what, &body.split_off(start)),
            Kind::Choice => {
                let (reading, is_own) = chosen.unwrap_or_default();
                body.push_str(&reading);
                is_editors = is_own;
            }
            Kind::Speaker | Kind::Aside | Kind::Speech => self.close_in_play(kind, start),
            _ => {}
        }
        let is_in_word = self.open.last().is_some_and(|parent| parent.name == "w");
        if (kind == Kind::Word || name == "pc") && !is_in_word {
            let opens = self.current.body.ends_with(['(', '[', '“', '‘', '„', '«', '¿', '¡', '-']);
            self.joins_word |= joins_next;
            self.after_word = !(joins_next || opens || self.dialect.spells_out_spaces);
        }
        if matches!(kind, Kind::Note | Kind::LeftOut(_)) {
            self.after_word = follows_word;
        } else {
            self.offer(start, is_editors, name == "add");
        }
        match (&*name, self.dialect.scheme) {
            ("annotationBlock", _) => self.block_speaker = None,
            ("TEI" | "TEI.2", _) | ("article", Scheme::Jats) => self.end_text(),
            _ => {}
        }
    }

    /// In a choice the editor's reading is preferred to a source's, and otherwise the first.
    fn offer(&mut self, start: usize, is_editors: bool, adds_on: bool) {
        let Some(Open { kind: Kind::Choice, chosen, .. }) = self.open.last_mut() else { return };
        let Extract { body, omissions, .. } = &mut self.current;
        let reading = body.split_off(body.floor_char_boundary(start));
        let other = match chosen {
            Some((before, true)) if adds_on => return before.push_str(&reading),
            Some((_, is_own)) if *is_own || !is_editors => Some(reading),
            _ => chosen.replace((reading, is_editors)).map(|other| other.0),
        };
        omissions.add_words(Omitted::Variants, &other.unwrap_or_default());
    }

    fn close_in_play(&mut self, kind: Kind, start: usize) {
        let text = &mut self.current.body;
        let words = text.split_off(start);
        match (kind, &mut self.speech) {
            (Kind::Speaker, Some(speech)) => {
                words.trim().trim_end_matches(['.', ':']).clone_into(&mut speech.speaker);
            }
            (Kind::Aside, Some(speech)) => write_aside(&words, &mut speech.asides),
            (Kind::Speech, speech) => {
                let Speech { speaker, who, asides } = speech.take().unwrap_or_default();
                Turn::new(if speaker.is_empty() { &who } else { &speaker }, &words).write(text);
                text.push_str(&asides);
            }
            _ => {
                end_line(text);
                write_aside(&words, text);
            }
        }
    }

    fn end_text(&mut self) {
        let mut text = take(&mut self.current);
        text.body.insert_str(0, &take(&mut self.lead));
        // A file of nothing but notes has no footnotes.
        if text.body.trim().is_empty() {
            text.body = take(&mut text.notes);
        }
        self.texts.push(text);
        self.open.iter_mut().for_each(|open| open.start = 0);
    }
}
