//! The body of a Word file (ECMA-376), one paragraph a line, with tracked changes accepted.

mod styles;

use std::collections::HashMap;

use super::context::Extract;
use super::package::{Package, is_zip, resolve};
use super::tables::Tables;
use super::xml::{Node, attribute, walk, words_in};
use super::{html, mail, rtf, symbols};
use crate::encoding;
use crate::item::{Outcome, damaged};
use crate::omissions::{Omissions, Omitted};
use crate::text::{check_length, end_line};
use styles::{Styles, is_on};

/// Tab stops, earlier formatting, and ruby readings.
const LEFT_OUT: [&str; 4] = ["tabs", "rPrChange", "pPrChange", "rt"];
/// Word files within one another, the outermost included.
const MOST_NESTED: u8 = 3;

/// The name of the part with the text, if the package is a Word file.
pub(super) fn main_part(package: &mut Package) -> Option<String> {
    let mut name = "word/document.xml".to_owned();
    if !package.has(&name) {
        let relationships = package.part("_rels/.rels").ok()?;
        walk(&relationships, &[], |node| {
            if let Node::Open("Relationship", tag) = node
                && attribute(tag, "Type").is_some_and(|kind| kind.ends_with("/officeDocument"))
                && let Some(target) = attribute(tag, "Target")
            {
                name = target.trim_start_matches('/').to_owned();
            }
        })
        .ok()?;
    }
    (name.starts_with("word/") && package.has(&name)).then_some(name)
}

pub(super) fn read(package: &mut Package, main_part: &str) -> Outcome<Extract> {
    read_nested(package, main_part, 1)
}

fn read_nested(package: &mut Package, main_part: &str, depth: u8) -> Outcome<Extract> {
    let styles = Styles::read(package)?;
    let mut extract = Extract { omissions: beside_the_body(package), ..Extract::default() };
    let mut text_of = |xml: &str, chunks| {
        let mut body = Body { chunks, ..Body::default() };
        walk(xml, &LEFT_OUT, |node| body.visit(node, &styles))?;
        extract.omissions.merge(&body.omissions);
        extract.omissions.add_words(Omitted::Hidden, &body.hidden);
        extract.omissions.add_words(Omitted::Deleted, &body.deleted);
        Outcome::Ok(body.text)
    };
    for name in ["word/footnotes.xml", "word/endnotes.xml"] {
        if package.has(name) {
            let notes = text_of(&package.part(name)?, HashMap::new())?;
            let lines = notes.lines().map(str::trim).filter(|line| !line.is_empty());
            extract.notes.extend(lines.flat_map(|line| [line, "\n"]));
        }
    }
    let xml = package.part(main_part)?;
    let chunks =
        if xml.contains("altChunk") { chunks(package, main_part, depth)? } else { HashMap::new() };
    extract.body = text_of(&xml, chunks)?;
    Ok(extract)
}

fn beside_the_body(package: &mut Package) -> Omissions {
    let kind = |name: &str| match name.strip_suffix(".xml")?.trim_end_matches(char::is_numeric) {
        "word/comments" => Some(Omitted::Comments),
        "word/header" | "word/footer" => Some(Omitted::Margins),
        _ => None,
    };
    let parts = package.zip.file_names().filter_map(|name| Some((kind(name)?, name.to_owned())));
    let mut omissions = Omissions::default();
    for (kind, name) in Vec::from_iter(parts) {
        omissions.add_words(kind, &words_in(&package.part(&name).unwrap_or_default()));
    }
    omissions
}

/// The texts of the files that stand in the body unconverted, each under its key.
fn chunks(package: &mut Package, main_part: &str, depth: u8) -> Outcome<HashMap<String, Extract>> {
    let mut links = Vec::new();
    let list = format!("word/_rels/{}.rels", main_part.trim_start_matches("word/"));
    walk(&package.part(&list)?, &[], |node| {
        if let Node::Open("Relationship", tag) = node
            && attribute(tag, "Type")
                .is_some_and(|kind| kind.to_ascii_lowercase().ends_with("/afchunk"))
        {
            links.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
        }
    })?;
    let mut chunks = HashMap::new();
    for (id, link) in links {
        let bytes = package.bytes(&resolve(main_part, &link))?;
        let text = if is_zip(&bytes) {
            let mut inner = package.open_within(&bytes)?;
            let part = self::main_part(&mut inner).filter(|_| depth < MOST_NESTED);
            let text = read_nested(&mut inner, &part.ok_or_else(|| damaged("file"))?, depth + 1)?;
            package.charge_for(&inner);
            text
        } else if rtf::has_signature(&bytes) {
            rtf::read(&bytes)?
        } else if mail::is_mail(&bytes, "") {
            mail::read_embedded(&bytes)?
        } else {
            let text = encoding::decode_part(&bytes, encoding::declared(&bytes));
            if link.ends_with(".txt") { text.into_owned().into() } else { html::read(&text)? }
        };
        check_length(&text.body)?;
        chunks.insert(id, text);
    }
    Ok(chunks)
}

#[derive(Default)]
struct Paragraph {
    is_end_deleted: bool,
    is_hidden_by_style: bool,
}

#[derive(Default)]
struct Body {
    text: String,
    hidden: String,
    deleted: String,
    omissions: Omissions,
    in_deleted_text: bool,
    in_text: bool,
    in_paragraph_properties: bool,
    run_is_hidden: bool,
    /// How many tracked deletions enclose this place.
    deletions: usize,
    /// Text boxes nest them.
    paragraphs: Vec<Paragraph>,
    tables: Tables,
    chunks: HashMap<String, Extract>,
    /// For each open set of alternatives, where its text starts.
    alternatives: Vec<usize>,
    /// How many open elements are, or lie within, the second copy of something.
    in_copy: usize,
}

impl Body {
    fn visit(&mut self, node: Node, styles: &Styles) {
        let is_paragraph_hidden = self.paragraphs.last().is_some_and(|it| it.is_hidden_by_style);
        match node {
            Node::Open(..) if self.in_copy > 0 => self.in_copy += 1,
            Node::Close(_) if self.in_copy > 0 => self.in_copy -= 1,
            _ if self.in_copy > 0 => {}
            Node::Open("AlternateContent", _) => self.alternatives.push(self.text.len()),
            Node::Close("AlternateContent") => drop(self.alternatives.pop()),
            // The first alternative that has any text is read.
            Node::Open("Choice" | "Fallback", _) => {
                self.in_copy = usize::from(
                    self.alternatives.last().is_some_and(|&start| start != self.text.len()),
                );
            }
            Node::Open("sym" | "symEx", tag) => {
                let code =
                    attribute(tag, "char").and_then(|code| u32::from_str_radix(&code, 16).ok());
                let font = attribute(tag, "font").unwrap_or_default();
                self.push(&String::from_iter(code.and_then(|code| symbols::shown(&font, code))));
            }
            Node::Open("altChunk", tag) => {
                let chunk = attribute(tag, "id").and_then(|id| self.chunks.remove(&id));
                let Extract { body, notes, omissions, .. } = chunk.unwrap_or_default();
                self.omissions.merge(&omissions);
                self.omissions.add_words(Omitted::Footnotes, &notes);
                self.text.push_str(&body);
                end_line(&mut self.text);
            }
            Node::Open("tbl", _) => self.tables.open_table(),
            Node::Open("tr", _) => self.tables.open_row(),
            Node::Open("tc", _) => self.tables.open_cell(&self.text),
            Node::Close("tbl") => self.tables.close_table(&mut self.text),
            Node::Open("p", _) => self.paragraphs.push(Paragraph::default()),
            Node::Close("p") => self.end_paragraph(),
            Node::Open("txbxContent", _) => end_line(&mut self.text),
            Node::Open("pPr", _) => self.in_paragraph_properties = true,
            Node::Close("pPr") => self.in_paragraph_properties = false,
            Node::Open("del" | "moveFrom", _) => {
                self.deletions += 1;
                if let Some(paragraph) = self.paragraphs.last_mut() {
                    paragraph.is_end_deleted |= self.in_paragraph_properties;
                }
            }
            Node::Close("del" | "moveFrom") => self.deletions = self.deletions.saturating_sub(1),
            Node::Open("pStyle", tag) => {
                self.paragraphs
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.is_hidden_by_style = styles.hides(tag));
            }
            Node::Open("r", _) => self.run_is_hidden = is_paragraph_hidden,
            // In a style the property is a switch (17.7.3), so two that hide cancel each other.
            Node::Open("rStyle", tag) => {
                self.run_is_hidden = is_paragraph_hidden != styles.hides(tag)
            }
            Node::Open("vanish", tag) => self.run_is_hidden = is_on(tag),
            Node::Open("delText", _) => self.in_deleted_text = true,
            Node::Close("delText") => self.in_deleted_text = false,
            Node::Text(text) if self.in_deleted_text => self.deleted.push_str(text),
            Node::Passed("rt", reading) => {
                self.omissions.add_words(Omitted::Annotations, &words_in(reading))
            }
            Node::Open("t", _) => self.in_text = true,
            Node::Close("t") => self.in_text = false,
            Node::Text(text) if self.in_text => self.push(text),
            Node::Open("tab" | "ptab", _) => self.push("\t"),
            Node::Open("noBreakHyphen", _) => self.push("-"),
            Node::Open("br" | "cr", tag) => match attribute(tag, "type").as_deref() {
                Some("page" | "column") => self.end_word(),
                _ => self.push("\n"),
            },
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        self.end_omissions();
        let has_end = self.paragraphs.pop().is_some_and(|it| !it.is_end_deleted);
        if has_end && self.deletions == 0 {
            self.text.push('\n');
        }
    }

    fn end_word(&mut self) {
        if self.text.ends_with(|c: char| !c.is_whitespace()) {
            self.push(" ");
        }
    }

    fn push(&mut self, text: &str) {
        match (self.deletions, self.run_is_hidden) {
            (0, false) => {
                self.text.push_str(text);
                self.end_omissions();
            }
            (0, true) => self.hidden.push_str(text),
            _ => {}
        }
    }

    /// So that their last word is not counted as one with the next.
    fn end_omissions(&mut self) {
        [&mut self.hidden, &mut self.deleted].into_iter().for_each(end_line);
    }
}
