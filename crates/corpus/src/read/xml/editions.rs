//! The body of a TEI edition, or of any other XML, without its header.

use std::mem::take;

use quick_xml::events::BytesStart;

use super::{Fault, Node, attribute, try_walk};
use crate::item::Outcome;
use crate::limits::MAX_NESTING;
use crate::read::context::{Context, Extract};
use crate::text::{end_line, push_collapsed};
use crate::transcript::{Turn, write_aside};
use crate::{Format, Item};

/// Headers, and what an editor says about the page.
#[rustfmt::skip]
const LEFT_OUT: [&str; 25] = [
    "teiHeader", "header", "Header", "HEADER", "metadata", "meta", "info", "facsimile", "standOff",
    "binary", "script", "style", "fw", "figDesc", "del", "surplus", "index", "interpGrp", "spanGrp",
    "timeline", "vocal", "kinesic", "incident", "gap", "rt",
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It has a line of its own, and all within it runs on.
    Paragraph,
    Inline,
    /// Inline where words stand beside it, and otherwise a line of its own.
    Other,
    Note,
    Speech,
    Speaker,
    /// A stage direction, or a heading in a play.
    Aside,
    /// Of its children only one is read.
    Choice,
    Passed,
}

fn kind_of(name: &str) -> Kind {
    match name {
        "p" | "P" | "l" | "ab" | "head" | "item" | "cell" | "para" | "title" | "trailer"
        | "salute" | "signed" | "dateline" | "castItem" | "v" | "line" | "sentence" => {
            Kind::Paragraph
        }
        "hi" | "emph" | "em" | "i" | "b" | "w" | "c" | "pc" | "add" | "supplied" | "unclear"
        | "corr" | "reg" | "expan" | "ex" | "sic" | "orig" | "abbr" | "lem" | "rdg" | "seg"
        | "g" | "subst" | "pb" | "lb" | "cb" | "milestone" | "anchor" | "pause" | "ref"
        | "foreign" => Kind::Inline,
        "note" | "footnote" | "endnote" | "fn" | "notes" => Kind::Note,
        "sp" | "u" | "SPEECH" => Kind::Speech,
        "speaker" | "SPEAKER" => Kind::Speaker,
        "stage" | "STAGEDIR" => Kind::Aside,
        "choice" | "app" => Kind::Choice,
        _ => Kind::Other,
    }
}

struct Open {
    kind: Kind,
    /// Whether its children stand among words.
    has_words: bool,
    /// Where its text starts.
    start: usize,
}

#[derive(Default)]
struct Speech {
    speaker: String,
    /// The speaker's key, for lack of a name.
    who: String,
    asides: String,
}

#[derive(Default)]
struct Edition {
    texts: Vec<Extract>,
    text: String,
    notes: String,
    open: Vec<Open>,
    /// The text of the `body` elements, if there are any.
    bodies: Option<Extract>,
    speech: Option<Speech>,
    is_play: bool,
    /// Whether a word that a line end has divided goes on.
    joins_word: bool,
    after_word: bool,
}

pub(in crate::read) fn read(context: &mut Context, xml: &str) -> Outcome<Vec<Item>> {
    let is_play =
        ["<sp>", "<sp ", "<SPEECH>", "<u who", "<u xml:id"].iter().any(|tag| xml.contains(tag));
    let mut edition = Edition { is_play, ..Edition::default() };
    let walked = try_walk(xml, &LEFT_OUT, |node| match node {
        Node::Open(name, tag) => edition.open(name, tag),
        Node::Close(name) => edition.close(name),
        Node::Text(text) => edition.push(text),
    });
    walked.map_err(|fault| match fault {
        Fault::TooDeep => {
            format!("Its elements lie more than {MAX_NESTING} deep. Save its text as a plain file.")
        }
        Fault::Malformed(at) => format!(
            "Its XML is not well-formed at line {}. Correct it there, or save its text as a plain file.",
            xml.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
        ),
    })?;
    if edition.texts.is_empty() {
        edition.end_text();
    }
    if edition.texts.len() == 1 {
        return Ok(context.only_document(edition.texts.remove(0), Format::Xml));
    }
    let part = |(place, extract)| {
        context.part(context.name_of_part(&format!("text {place}")), place, extract, Format::Xml)
    };
    Ok((1..).zip(edition.texts).map(part).collect())
}

impl Edition {
    fn open(&mut self, name: &str, tag: &BytesStart) {
        let parent = self.open.last().map(|parent| (parent.kind, parent.has_words, parent.start));
        let among_words = parent.is_some_and(|(_, has_words, _)| has_words);
        let mut kind = match (kind_of(name), name) {
            (Kind::Speech, _) if self.speech.is_some() || among_words => Kind::Inline,
            (Kind::Speaker, _) if self.speech.is_none() => Kind::Other,
            (Kind::Aside, _) if !self.is_play => Kind::Other,
            (_, "title") if among_words => Kind::Inline,
            (_, "head" | "TITLE" | "trailer") if self.is_play => Kind::Aside,
            (kind, _) => kind,
        };
        match parent {
            Some((Kind::Passed, ..)) => kind = Kind::Passed,
            // The editor's reading is preferred to the source's, and otherwise the first.
            Some((Kind::Choice, _, start)) if matches!(name, "corr" | "reg" | "expan" | "lem") => {
                self.text.truncate(start);
            }
            Some((Kind::Choice, _, start)) if self.text.len() > start => kind = Kind::Passed,
            _ => {}
        }
        match (name, kind) {
            ("lb" | "pb" | "cb" | "br", _) => self.break_line(name, tag),
            ("w", _) if self.after_word => self.push(" "),
            (_, Kind::Paragraph | Kind::Speech) => end_line(&mut self.text),
            (_, Kind::Other) if !among_words => end_line(&mut self.text),
            _ => {}
        }
        if kind == Kind::Speech {
            let who = attribute(tag, "who").unwrap_or_default().replace('#', "");
            self.speech = Some(Speech { who, ..Speech::default() });
        }
        if name == "body" && self.bodies.is_none() {
            self.notes.clear();
        }
        let has_words = among_words || kind != Kind::Other;
        self.open.push(Open { kind, has_words, start: self.text.len() });
    }

    fn break_line(&mut self, name: &str, tag: &BytesStart) {
        let floor = self.open.last().map_or(0, |parent| parent.start).min(self.text.len());
        if attribute(tag, "break").as_deref() == Some("no") {
            let whole = self.text[floor..].trim_end().trim_end_matches(['-', '¬', '‐']);
            self.text.truncate(floor + whole.len());
            self.joins_word = true;
        } else if matches!(name, "lb" | "br") {
            end_line(&mut self.text);
        }
    }

    fn push(&mut self, text: &str) {
        let is_blank = text.trim_ascii().is_empty();
        match self.open.last_mut() {
            Some(Open { kind: Kind::Passed | Kind::Choice, .. }) | None => return,
            Some(parent) => parent.has_words |= !is_blank,
        }
        push_collapsed(
            &mut self.text,
            if self.joins_word { text.trim_ascii_start() } else { text },
        );
        (self.joins_word, self.after_word) = (self.joins_word && is_blank, false);
    }

    fn close(&mut self, name: &str) {
        let Some(Open { kind, start, .. }) = self.open.pop() else { return };
        let start = self.text.floor_char_boundary(start);
        self.after_word = matches!(name, "w" | "pc");
        match kind {
            Kind::Paragraph => end_line(&mut self.text),
            Kind::Note => self.notes.extend([self.text.split_off(start).trim(), "\n"]),
            Kind::Speaker => {
                let name = self.text.split_off(start);
                if let Some(speech) = &mut self.speech {
                    name.trim().trim_end_matches(['.', ':']).clone_into(&mut speech.speaker);
                }
            }
            Kind::Aside => {
                let aside = self.text.split_off(start);
                match &mut self.speech {
                    Some(speech) => write_aside(&aside, &mut speech.asides),
                    None => {
                        end_line(&mut self.text);
                        write_aside(&aside, &mut self.text);
                    }
                }
            }
            Kind::Speech => {
                let Speech { speaker, who, asides } = self.speech.take().unwrap_or_default();
                let words = self.text.split_off(start);
                Turn::new(if speaker.is_empty() { &who } else { &speaker }, &words)
                    .write(&mut self.text);
                self.text.push_str(&asides);
            }
            Kind::Other if name == "body" => {
                let bodies = self.bodies.get_or_insert_default();
                end_line(&mut bodies.body);
                bodies.body.push_str(&self.text.split_off(start));
            }
            Kind::Other if matches!(name, "TEI" | "TEI.2") => self.end_text(),
            _ => {}
        }
    }

    fn end_text(&mut self) {
        let (all, notes) = (take(&mut self.text), take(&mut self.notes));
        let body = self.bodies.take().map_or(all, |bodies| bodies.body);
        self.texts.push(Extract { body, notes });
        self.open.iter_mut().for_each(|open| open.start = 0);
    }
}
