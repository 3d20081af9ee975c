//! The body of a Word file (ECMA-376), one paragraph a line, with tracked changes accepted.

use std::collections::HashMap;

use super::context::Extract;
use super::package::{Package, is_zip, resolve};
use super::tables::Tables;
use super::xml::{Node, attribute, walk};
use super::{html, mail, rtf, symbols};
use crate::encoding;
use crate::item::{Outcome, damaged};
use crate::text::{check_length, end_line};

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
    let mut notes = String::new();
    for name in ["word/footnotes.xml", "word/endnotes.xml"] {
        if package.has(name) {
            let mut body = Body::default();
            walk(&package.part(name)?, &LEFT_OUT, |node| body.visit(node))?;
            notes.extend(
                body.text
                    .lines()
                    .map(str::trim)
                    .filter(|it| !it.is_empty())
                    .flat_map(|it| [it, "\n"]),
            );
        }
    }
    let xml = package.part(main_part)?;
    let chunks =
        if xml.contains("altChunk") { chunks(package, main_part, depth)? } else { HashMap::new() };
    let mut body = Body { chunks, ..Body::default() };
    walk(&xml, &LEFT_OUT, |node| body.visit(node))?;
    Ok(Extract { body: body.text, notes })
}

/// The texts of the files that stand in the body unconverted, each under its key.
fn chunks(package: &mut Package, main_part: &str, depth: u8) -> Outcome<HashMap<String, String>> {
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
            let text =
                read_nested(&mut inner, &part.ok_or_else(|| damaged("file"))?, depth + 1)?.body;
            package.charge_for(&inner);
            text
        } else if rtf::has_signature(&bytes) {
            rtf::read(&bytes)?.body
        } else if mail::is_mail(&bytes, "") {
            mail::read_embedded(&bytes)?
        } else {
            let text = encoding::decode_part(&bytes, encoding::declared(&bytes));
            if link.ends_with(".txt") { text.into_owned() } else { html::read(&text)? }
        };
        check_length(&text)?;
        chunks.insert(id, text);
    }
    Ok(chunks)
}

#[derive(Default)]
struct Body {
    text: String,
    in_text: bool,
    in_paragraph_properties: bool,
    run_is_hidden: bool,
    /// How many tracked deletions enclose this place.
    deletions: usize,
    /// For each open paragraph (text boxes nest them), whether its end is a tracked deletion.
    ends_deleted: Vec<bool>,
    tables: Tables,
    chunks: HashMap<String, String>,
    /// For each open set of alternatives, where its text starts.
    alternatives: Vec<usize>,
    /// How many open elements are, or lie within, the second copy of something.
    in_copy: usize,
}

impl Body {
    fn visit(&mut self, node: Node) {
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
                self.text.extend(attribute(tag, "id").and_then(|id| self.chunks.remove(&id)));
                end_line(&mut self.text);
            }
            Node::Open("tbl", _) => self.tables.open_table(),
            Node::Open("tr", _) => self.tables.open_row(),
            Node::Open("tc", _) => self.tables.open_cell(&self.text),
            Node::Close("tbl") => self.tables.close_table(&mut self.text),
            Node::Open("p", _) => self.ends_deleted.push(false),
            Node::Close("p") => self.end_paragraph(),
            Node::Open("txbxContent", _) => end_line(&mut self.text),
            Node::Open("pPr", _) => self.in_paragraph_properties = true,
            Node::Close("pPr") => self.in_paragraph_properties = false,
            Node::Open("del" | "moveFrom", _) => {
                self.deletions += 1;
                if let Some(end_deleted) = self.ends_deleted.last_mut() {
                    *end_deleted |= self.in_paragraph_properties;
                }
            }
            Node::Close("del" | "moveFrom") => self.deletions = self.deletions.saturating_sub(1),
            Node::Open("r", _) => self.run_is_hidden = false,
            Node::Open("vanish", tag) => {
                self.run_is_hidden =
                    !matches!(attribute(tag, "val").as_deref(), Some("0" | "false" | "off"));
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
        if self.ends_deleted.pop() == Some(false) && self.deletions == 0 {
            self.text.push('\n');
        }
    }

    fn end_word(&mut self) {
        if self.text.ends_with(|c: char| !c.is_whitespace()) {
            self.push(" ");
        }
    }

    fn push(&mut self, text: &str) {
        if self.deletions == 0 && !self.run_is_hidden {
            self.text.push_str(text);
        }
    }
}
