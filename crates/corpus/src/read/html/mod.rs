//! The text that a web page shows, one block a line.

mod tree;

use html5ever::data::NAMED_ENTITIES;

use super::tables::Tables;
use super::xml::{Node, attribute, walk};
use crate::item::Outcome;
use crate::text::{end_line, push_collapsed};

pub(super) fn has_extension(extension: &str) -> bool {
    matches!(extension, "html" | "htm" | "xhtml")
}

/// Whether it starts as a page does, and has an end tag or a paragraph.
pub(super) fn is_whole_page(text: &str) -> bool {
    let lower = |part: &str| part.to_ascii_lowercase();
    let head = lower(text[..text.floor_char_boundary(4096)].trim_start());
    let after_declaration = head.strip_prefix("<?xml").and_then(|rest| rest.split_once('>'));
    let head = after_declaration.map_or(&*head, |(_, rest)| rest.trim_start());
    let tail = lower(&text[text.floor_char_boundary(text.len().saturating_sub(4096))..]);
    (head.starts_with("<!doctype html") || head.starts_with("<html"))
        && (tail.contains("</html") || head.contains("<body") || head.contains("<p"))
}

pub(super) fn read(html: &str) -> Outcome<String> {
    if html.trim_start().starts_with("<?xml") { read_xhtml(html) } else { read_as_browser(html) }
}

fn read_as_browser(html: &str) -> Outcome<String> {
    let mut page = Visible::default();
    tree::parse(html, &mut page)?;
    Ok(page.text)
}

/// For e-mail, in which they hold earlier messages.
pub(super) fn read_without_quotations(html: &str) -> Outcome<String> {
    let mut page = Visible { hides_quotations: true, ..Visible::default() };
    tree::parse(html, &mut page)?;
    Ok(page.text)
}

/// In XHTML any element may close itself, which a parser of HTML would not believe of `<title/>`.
pub(super) fn read_xhtml(xhtml: &str) -> Outcome<String> {
    let mut page = Visible::default();
    let walked = walk(xhtml, &[], |node| match node {
        Node::Open(name, tag) => page.open(name, hides(|name| attribute(tag, name))),
        Node::Close(name) => page.close(name),
        Node::Text(text) => page.push(text),
    });
    if walked.is_ok() { Ok(page.text) } else { read_as_browser(xhtml) }
}

/// The characters that `&name;` stands for.
pub(super) fn entity(name: &str) -> Option<String> {
    let &(first, second) = NAMED_ENTITIES.get(&*format!("{name};"))?;
    Some([first, second].into_iter().filter(|&code| code > 0).filter_map(char::from_u32).collect())
}

/// Whether an element's attributes hide it.
fn hides(attribute: impl Fn(&str) -> Option<String>) -> bool {
    let style = attribute("style").unwrap_or_default().to_ascii_lowercase().replace(' ', "");
    attribute("hidden").is_some() || style.contains("display:none")
}

fn is_left_out(name: &str) -> bool {
    const NAMES: &str = "head script style title template noscript noframes iframe svg nav select \
                         datalist rt rp rtc annotation annotation-xml xml";
    NAMES.split(' ').any(|known| known == name)
}

fn is_block(name: &str) -> bool {
    const NAMES: &str = "p div li td tr address article aside blockquote body caption center dd \
        details dialog dir dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header \
        hgroup hr legend listing main menu ol plaintext pre search section summary table textarea \
        th ul xmp button";
    NAMES.split(' ').any(|known| known == name)
}

fn is_preformatted(name: &str) -> bool {
    matches!(name, "pre" | "listing" | "plaintext" | "textarea" | "xmp")
}

#[derive(Default)]
struct Visible {
    text: String,
    tables: Tables,
    /// How many of the open elements are hidden, or within one that is.
    hidden: usize,
    preformatted: usize,
    hides_quotations: bool,
}

impl Visible {
    fn open(&mut self, name: &str, is_hidden: bool) {
        let is_quoted = self.hides_quotations && name == "blockquote";
        if self.hidden > 0 || is_hidden || is_quoted || is_left_out(name) {
            self.hidden += 1;
            return;
        }
        self.preformatted += usize::from(is_preformatted(name));
        if name == "br" {
            self.text.push('\n');
        } else if is_block(name) {
            end_line(&mut self.text);
        }
        match name {
            "table" => self.tables.open_table(),
            "tr" => self.tables.open_row(),
            "td" | "th" => self.tables.open_cell(&self.text),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if self.hidden > 0 {
            self.hidden -= 1;
            return;
        }
        self.preformatted -= usize::from(is_preformatted(name));
        if is_block(name) {
            end_line(&mut self.text);
        }
        if name == "table" {
            self.tables.close_table(&mut self.text);
        }
    }

    fn push(&mut self, piece: &str) {
        match (self.hidden, self.preformatted) {
            (0, 0) => push_collapsed(&mut self.text, piece),
            (0, _) => self.text.push_str(piece),
            _ => {}
        }
    }
}
