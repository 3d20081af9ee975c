//! The text that a web page shows, one block a line.

mod tree;

use html5ever::data::NAMED_ENTITIES;

use super::context::Extract;
use super::tables::Tables;
use super::xml::{Node, attribute, walk};
use crate::item::Outcome;
use crate::names::is_among;
use crate::omissions::Omitted;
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

pub(super) fn read(html: &str) -> Outcome<Extract> {
    if html.trim_start().starts_with("<?xml") { read_xhtml(html) } else { read_as_browser(html) }
}

fn read_as_browser(html: &str) -> Outcome<Extract> {
    let mut page = Visible::default();
    tree::parse(html, &mut page)?;
    Ok(page.extract)
}

/// For e-mail, in which quotations hold earlier messages: their lines start with `>`, as in plain text.
pub(super) fn read_marking_quotations(html: &str) -> Outcome<Extract> {
    let mut page = Visible { marks_quotations: true, ..Visible::default() };
    tree::parse(html, &mut page)?;
    Ok(page.extract)
}

/// In XHTML any element may close itself, which a parser of HTML would not believe of `<title/>`.
pub(super) fn read_xhtml(xhtml: &str) -> Outcome<Extract> {
    let mut page = Visible::default();
    let walked = walk(xhtml, &[], |node| match node {
        Node::Open(name, tag) => page.open(name, hides(|name| attribute(tag, name))),
        Node::Close(name) => page.close(name),
        Node::Text(text) => page.push(text),
        Node::UnknownEntity => page.extract.omissions.add(Omitted::UnknownEntities, 1),
        Node::Passed(..) => {}
    });
    if walked.is_ok() { Ok(page.extract) } else { read_as_browser(xhtml) }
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

fn is_unseen(name: &str) -> bool {
    const NAMES: &str = "head script style title template noscript noframes iframe svg datalist rp \
                         annotation annotation-xml xml";
    is_among(name, NAMES)
}

fn is_block(name: &str) -> bool {
    const NAMES: &str = "p div li td tr address article aside blockquote body caption center dd \
        details dialog dir dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header \
        hgroup hr legend listing main menu ol plaintext pre search section summary table textarea \
        th ul xmp button";
    is_among(name, NAMES)
}

fn is_preformatted(name: &str) -> bool {
    matches!(name, "pre" | "listing" | "plaintext" | "textarea" | "xmp")
}

#[derive(Default)]
struct Visible {
    extract: Extract,
    tables: Tables,
    /// How many of the open elements hold no words, or are within one that does not.
    unseen: usize,
    /// Why the words here are left out, and how many elements have opened since.
    omitted: Option<(Omitted, usize)>,
    omitted_words: String,
    preformatted: usize,
    marks_quotations: bool,
    /// Where each open quotation starts.
    quotations: Vec<usize>,
}

impl Visible {
    fn open(&mut self, name: &str, is_hidden: bool) {
        if self.unseen > 0 || is_unseen(name) {
            self.unseen += 1;
            return;
        }
        let reason = match name {
            "nav" | "select" => Some(Omitted::Navigation),
            "rt" | "rtc" => Some(Omitted::Annotations),
            _ => is_hidden.then_some(Omitted::Hidden),
        };
        self.omitted = self.omitted.or(reason.map(|reason| (reason, 0)));
        if let Some((_, depth)) = &mut self.omitted {
            *depth += 1;
            return self.omitted_words.push(' ');
        }
        self.preformatted += usize::from(is_preformatted(name));
        if name == "br" {
            self.extract.body.push('\n');
        } else if is_block(name) {
            end_line(&mut self.extract.body);
        }
        match name {
            "blockquote" if self.marks_quotations => self.quotations.push(self.extract.body.len()),
            "table" => self.tables.open_table(),
            "tr" => self.tables.open_row(),
            "td" | "th" => self.tables.open_cell(&self.extract.body),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if self.unseen > 0 {
            self.unseen -= 1;
            return;
        }
        if let Some((reason, depth)) = self.omitted.take() {
            if depth > 1 {
                self.omitted = Some((reason, depth - 1));
            } else {
                self.extract.omissions.add_words(reason, &std::mem::take(&mut self.omitted_words));
            }
            return;
        }
        self.preformatted -= usize::from(is_preformatted(name));
        if is_block(name) {
            end_line(&mut self.extract.body);
        }
        let text = &mut self.extract.body;
        if name == "table" {
            self.tables.close_table(text);
        } else if name == "blockquote"
            && let Some(start) = self.quotations.pop().filter(|_| self.quotations.is_empty())
        {
            let quoted = text.split_off(text.floor_char_boundary(start));
            text.extend(quoted.lines().flat_map(|line| ["> ", line, "\n"]));
        }
    }

    fn push(&mut self, piece: &str) {
        match (self.unseen, self.omitted, self.preformatted) {
            (0, Some(_), _) => self.omitted_words.push_str(piece),
            (0, None, 0) => push_collapsed(&mut self.extract.body, piece),
            (0, None, _) => self.extract.body.push_str(piece),
            _ => {}
        }
    }
}
