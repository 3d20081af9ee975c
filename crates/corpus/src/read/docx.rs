//! The body of a Word file (ECMA-376), one paragraph a line, with tracked changes accepted.

use super::package::{Node, Package, attribute, walk};
use crate::item::Outcome;

/// Tab stops, earlier formatting, ruby readings, and the second copy of each text box.
const LEFT_OUT: [&str; 5] = ["tabs", "rPrChange", "pPrChange", "rt", "Fallback"];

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

pub(super) fn read(package: &mut Package, main_part: &str) -> Outcome<String> {
    let mut body = Body::default();
    walk(&package.part(main_part)?, &LEFT_OUT, |node| body.visit(node))?;
    Ok(body.text)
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
}

impl Body {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open("p", _) => self.ends_deleted.push(false),
            Node::Close("p") => self.end_paragraph(),
            Node::Open("txbxContent", _) => super::text::end_line(&mut self.text),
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
