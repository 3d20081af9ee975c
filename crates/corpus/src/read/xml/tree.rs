//! A whole XML file in memory, for the formats whose parts refer to one another.

use super::{Node, attributes, walk_file};
use crate::item::Outcome;

/// An element, or a piece of text, which has no name.
#[derive(Default)]
pub(in crate::read) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    text: String,
}

impl Element {
    /// The root.
    pub fn parse(xml: &str) -> Outcome<Self> {
        let mut open = vec![Self::default()];
        walk_file(xml, &["Coords", "Baseline", "PlainTextSelection", "PDFSelection"], |node| {
            let child = match node {
                Node::Open(name, tag) => {
                    return open.push(Self {
                        name: name.into(),
                        attributes: attributes(tag).collect(),
                        ..Self::default()
                    });
                }
                Node::Close(_) if open.len() > 1 => open.pop(),
                Node::Text(text) => Some(Self { text: text.into(), ..Self::default() }),
                _ => None,
            };
            open.last_mut()
                .into_iter()
                .zip(child)
                .for_each(|(parent, child)| parent.children.push(child));
        })?;
        Ok(open
            .swap_remove(0)
            .children
            .into_iter()
            .find(|it| !it.name.is_empty())
            .unwrap_or_default())
    }

    /// Empty if it has none of that name.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|it| it.0 == name).map_or("", |it| &it.1)
    }

    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Itself and all within it, in the file's order.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|next| waiting.extend(next.children.iter().rev()))
        })
    }

    /// Those of that name, at any depth.
    pub fn find<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.all().filter(move |element| element.name == name)
    }

    pub fn text(&self) -> String {
        self.all().map(|element| &*element.text).collect()
    }

    /// That of the first of that name.
    pub fn text_of(&self, name: &str) -> String {
        self.find(name).next().map(Self::text).unwrap_or_default()
    }
}
