//! Which of a Word file's styles hide their text.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use crate::item::Outcome;
use crate::read::package::Package;
use crate::read::xml::{Node, attribute, walk};

const PART: &str = "word/styles.xml";
const MOST_ANCESTORS: usize = 20;

/// Each style's parent, and whether it says that text is hidden.
#[derive(Default)]
pub(super) struct Styles(HashMap<String, (Option<String>, Option<bool>)>);

/// Whether a property such as `vanish` is switched on.
pub(super) fn is_on(tag: &BytesStart) -> bool {
    !matches!(attribute(tag, "val").as_deref(), Some("0" | "false" | "off"))
}

impl Styles {
    pub fn read(package: &mut Package) -> Outcome<Self> {
        let (mut styles, mut current) = (Self::default(), None);
        let xml = if package.has(PART) { package.part(PART)? } else { String::new() };
        if !xml.contains("vanish") {
            return Ok(styles);
        }
        walk(&xml, &["pPr", "rPrChange", "tblStylePr"], |node| match (node, &mut current) {
            (Node::Open("style", tag), _) => {
                current = attribute(tag, "styleId").zip(Some((None, None)))
            }
            (Node::Open("basedOn", tag), Some((_, style))) => style.0 = attribute(tag, "val"),
            (Node::Open("vanish", tag), Some((_, style))) => style.1 = Some(is_on(tag)),
            (Node::Close("style"), _) => styles.0.extend(current.take()),
            _ => {}
        })?;
        Ok(styles)
    }

    /// For the style that the tag names.
    pub fn hides(&self, tag: &BytesStart) -> bool {
        let first = attribute(tag, "val").and_then(|id| self.0.get(&id));
        let line = std::iter::successors(first, |style| self.0.get(style.0.as_ref()?));
        line.take(MOST_ANCESTORS).find_map(|style| style.1).unwrap_or(false)
    }
}
