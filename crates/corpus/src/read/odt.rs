//! The body of an OpenDocument text, one paragraph a line, with tracked changes accepted.

use std::collections::HashMap;
use std::mem::swap;

use quick_xml::events::BytesStart;

use super::context::Extract;
use super::package::Package;
use super::tables::Tables;
use super::xml::{Node, attribute, walk, words_in};
use crate::item::Outcome;
use crate::limits::MAX_TEXT_BYTES;
use crate::omissions::{Omissions, Omitted};
use crate::text::{end_line, push_collapsed};

/// Deleted text, comments, footnotes' marks, ruby readings, list numbers, and pictures with their descriptions.
const LEFT_OUT: [&str; 8] = [
    "tracked-changes",
    "annotation",
    "note-citation",
    "ruby-text",
    "number",
    "image",
    "desc",
    "object",
];
/// The most spaces that one element can stand for, so that a small file stays a small text.
const MOST_SPACES: usize = 100;
const MOST_ANCESTORS: usize = 20;

pub(super) fn read(package: &mut Package) -> Outcome<Extract> {
    let mut body = Body::default();
    if package.has("styles.xml") {
        walk(&package.part("styles.xml")?, &["master-styles"], |node| match node {
            Node::Passed(_, pages) => body.omissions.add_words(Omitted::Margins, &words_in(pages)),
            _ => body.styles.visit(&node),
        })?;
    }
    walk(&package.part("content.xml")?, &LEFT_OUT, |node| body.visit(node))?;
    let Body { text, notes, hidden_words, mut omissions, .. } = body;
    omissions.add_words(Omitted::Hidden, &hidden_words);
    Ok(Extract { body: text, notes, omissions, ..Extract::default() })
}

#[derive(Default)]
struct Styles {
    /// Each style's parent, and whether it says that text is hidden.
    by_name: HashMap<String, (Option<String>, Option<bool>)>,
    current: String,
}

impl Styles {
    fn visit(&mut self, node: &Node) {
        match node {
            Node::Open("style", tag) => {
                self.current = attribute(tag, "name").unwrap_or_default();
                self.by_name
                    .insert(self.current.clone(), (attribute(tag, "parent-style-name"), None));
            }
            Node::Open("text-properties", tag) => {
                if let Some(style) = self.by_name.get_mut(&self.current) {
                    style.1 = attribute(tag, "display").map(|display| display == "none");
                }
            }
            Node::Close("style") => self.current.clear(),
            _ => {}
        }
    }

    fn hides(&self, tag: &BytesStart) -> bool {
        let first = attribute(tag, "style-name").and_then(|name| self.by_name.get(&name));
        let line = std::iter::successors(first, |style| self.by_name.get(style.0.as_ref()?));
        line.take(MOST_ANCESTORS).find_map(|style| style.1).unwrap_or(false)
    }
}

#[derive(Default)]
struct Body {
    text: String,
    notes: String,
    hidden_words: String,
    omissions: Omissions,
    styles: Styles,
    tables: Tables,
    /// Text counts inside a paragraph, but not loose inside a picture's frame.
    takes_text: Vec<bool>,
    /// How many of the open elements are hidden, or within one that is.
    hidden: usize,
    /// Where the paragraph starts, and whether a field in it hides all of it.
    paragraph: (usize, bool),
    notes_open: usize,
}

impl Body {
    fn is_hidden(&self, name: &str, tag: &BytesStart) -> bool {
        let says = |name: &str, value: &str| attribute(tag, name).is_some_and(|it| it == value);
        match name {
            "p" | "h" | "span" => self.styles.hides(tag),
            "hidden-text" => !says("is-hidden", "false"),
            "section" => says("display", "none") || says("is-hidden", "true"),
            _ => false,
        }
    }

    fn visit(&mut self, node: Node) {
        self.styles.visit(&node);
        match node {
            Node::Open(name, tag) if self.hidden > 0 || self.is_hidden(name, tag) => {
                self.hidden += 1
            }
            Node::Close(_) if self.hidden > 0 => {
                self.hidden -= 1;
                end_line(&mut self.hidden_words);
            }
            Node::Text(text) if self.hidden > 0 => self.hidden_words.push_str(text),
            _ if self.hidden > 0 => {}
            Node::Passed(name, inside) => {
                let kind = match name {
                    "tracked-changes" => Omitted::Deleted,
                    "annotation" => Omitted::Comments,
                    "ruby-text" | "desc" => Omitted::Annotations,
                    _ => return,
                };
                self.omissions.add_words(kind, &words_in(inside));
            }
            Node::Open("note", _) | Node::Close("note") => {
                self.switch_notes(matches!(node, Node::Open(..)))
            }
            Node::Open("p" | "h", _) => {
                end_line(&mut self.text);
                self.takes_text.push(true);
                self.paragraph = (self.text.len(), false);
            }
            Node::Open("hidden-paragraph", tag) => {
                self.paragraph.1 = attribute(tag, "is-hidden").is_some_and(|it| it == "true");
            }
            Node::Close("p" | "h") => {
                self.takes_text.pop();
                match std::mem::take(&mut self.paragraph) {
                    (start, true) if self.text.is_char_boundary(start) => {
                        self.hidden_words += &(self.text.split_off(start) + "\n")
                    }
                    _ => self.text.push('\n'),
                }
            }
            Node::Open("table", _) => self.tables.open_table(),
            Node::Open("table-row", _) => self.tables.open_row(),
            Node::Open("table-cell", _) => self.tables.open_cell(&self.text),
            Node::Close("table") => self.tables.close_table(&mut self.text),
            Node::Open("frame", _) => self.takes_text.push(false),
            Node::Close("frame") => drop(self.takes_text.pop()),
            _ if self.takes_text.last() == Some(&true) => self.push(node),
            _ => {}
        }
    }

    fn switch_notes(&mut self, opens: bool) {
        self.notes_open = if opens { self.notes_open + 1 } else { self.notes_open - 1 };
        if self.notes_open == usize::from(opens) {
            swap(&mut self.text, &mut self.notes);
        }
    }

    fn push(&mut self, node: Node) {
        let text = &mut self.text;
        match node {
            Node::Text(piece) if piece.contains(['\n', '\r', '\t']) => push_collapsed(text, piece),
            Node::Text(piece) => text.push_str(piece),
            Node::Open("tab", _) => text.push('\t'),
            Node::Open("line-break", _) => text.push('\n'),
            Node::Open("s", tag) if text.len() as u64 <= MAX_TEXT_BYTES => {
                let count =
                    attribute(tag, "c").and_then(|count| count.parse::<u16>().ok()).unwrap_or(1);
                text.extend(std::iter::repeat_n(' ', usize::from(count).min(MOST_SPACES)));
            }
            _ => {}
        }
    }
}
