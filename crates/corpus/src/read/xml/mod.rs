//! A walk through XML, for every format that is made of it, and which of those a file is.

mod alto;
mod editions;
mod elan;
mod elements;
mod page;
mod tree;

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub(super) use tree::Element;

use super::context::Context;
use super::{html, references};
use crate::item::{Outcome, damaged};
use crate::limits::{MAX_ENTITY_BYTES, MAX_ENTITY_NESTING, MAX_NESTING, MB};
use crate::{Format, Item};

pub(super) fn read(context: &mut Context, xml: &str) -> Outcome<Vec<Item>> {
    let (extract, format) = match &*root_name(xml) {
        "alto" => (alto::read(xml)?, Format::Alto),
        "PcGts" => (page::read(&Element::parse(xml)?), Format::Page),
        "ANNOTATION_DOCUMENT" => (elan::read(&Element::parse(xml)?), Format::Elan),
        "PubmedArticleSet" => return references::read_pubmed_xml(context, &Element::parse(xml)?),
        root => return editions::read(context, xml, root),
    };
    Ok(context.only_document(extract, format))
}

/// A step through an XML file. Names are without their namespace prefix.
pub(crate) enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
    /// An element that is not entered, and the XML inside it.
    Passed(&'a str, &'a str),
    /// It is declared in another file, or nowhere.
    UnknownEntity,
}

enum Fault {
    /// At this byte.
    Malformed(usize),
    TooDeep,
    TooMuchInEntities,
}

/// Visits every node of a part of a package, without entering the elements that `passed` names.
pub(crate) fn walk(xml: &str, passed: &[&str], mut visit: impl FnMut(Node)) -> Outcome<()> {
    Walk::new(passed, &mut visit).whole(xml).map_err(|_| damaged("file"))
}

/// The same for a file that its user can open and correct.
fn walk_file(xml: &str, passed: &[&str], mut visit: impl FnMut(Node)) -> Outcome<()> {
    Walk::new(passed, &mut visit).whole(xml).map_err(|fault| match fault {
        Fault::TooDeep => {
            format!("Its elements lie more than {MAX_NESTING} deep. Save its text as a plain file.")
        }
        Fault::TooMuchInEntities => format!(
            "Its entities stand for more than {} MB of text, or lie more than {MAX_ENTITY_NESTING} deep. Save it with them written out.",
            MAX_ENTITY_BYTES / MB
        ),
        Fault::Malformed(at) => format!(
            "Its XML is not well-formed at line {}. Correct it there, or save its text as a plain file.",
            xml.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
        ),
    })
}

/// The words of a comment or the like in a word processor's file, to be counted.
pub(super) fn words_in(xml: &str) -> String {
    let mut words = String::new();
    // What is not read need not be well-formed.
    let _ =
        walk(xml, &["creator", "date", "instrText", "Fallback", "posOffset", "align"], |node| {
            match node {
                Node::Text(text) => words.push_str(text),
                Node::Close("p" | "tab" | "s" | "br") => words.push(' '),
                _ => {}
            }
        });
    words
}

type Entities = HashMap<String, String>;

struct Walk<'w> {
    passed: &'w [&'w str],
    visit: &'w mut dyn FnMut(Node),
    depth: usize,
    /// How many more bytes the file's own entities may stand for.
    budget: u64,
}

impl<'w> Walk<'w> {
    fn new(passed: &'w [&'w str], visit: &'w mut dyn FnMut(Node)) -> Self {
        Self { passed, visit, depth: 0, budget: MAX_ENTITY_BYTES }
    }

    fn whole(&mut self, xml: &str) -> Result<(), Fault> {
        let declaration = prolog(xml).find_map(|event| match event {
            Event::DocType(declaration) => Some(own_entities(&declaration)),
            _ => None,
        });
        self.piece(xml, &declaration.unwrap_or_default(), 0)
    }

    /// The file, or the text of an entity that lies within so many others.
    fn piece(&mut self, xml: &str, entities: &Entities, nesting: usize) -> Result<(), Fault> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let outer_depth = self.depth;
        loop {
            let place = reader.buffer_position() as usize;
            let malformed = Fault::Malformed(place);
            let Ok(event) = reader.read_event() else { return Err(malformed) };
            match event {
                Event::Start(tag) if self.passed.contains(&tag.local_name().into_inner()) => {
                    let span = reader.read_to_end(tag.name()).map_err(|_| malformed)?;
                    let inside = xml.get(span.start as usize..span.end as usize);
                    (self.visit)(Node::Passed(
                        tag.local_name().into_inner(),
                        inside.unwrap_or_default(),
                    ));
                }
                Event::Start(_) if self.depth == MAX_NESTING => return Err(Fault::TooDeep),
                Event::Start(tag) => {
                    self.depth += 1;
                    (self.visit)(Node::Open(tag.local_name().into_inner(), &tag));
                }
                Event::End(tag) => {
                    self.depth = self.depth.saturating_sub(1);
                    (self.visit)(Node::Close(tag.local_name().into_inner()));
                }
                Event::Text(text) => (self.visit)(Node::Text(&text)),
                Event::CData(text) => (self.visit)(Node::Text(&text)),
                Event::GeneralRef(entity) => {
                    match (entity.resolve_char_ref(), entities.get(&*entity)) {
                        (Ok(Some(c)), _) => (self.visit)(Node::Text(c.encode_utf8(&mut [0; 4]))),
                        (_, Some(text)) => {
                            let left = self.budget.checked_sub(text.len() as u64);
                            self.budget = left
                                .filter(|_| nesting < MAX_ENTITY_NESTING)
                                .ok_or(Fault::TooMuchInEntities)?;
                            self.piece(text, entities, nesting + 1).map_err(
                                |fault| match fault {
                                    Fault::Malformed(_) => malformed,
                                    other => other,
                                },
                            )?;
                        }
                        _ => (self.visit)(
                            html::entity(&entity)
                                .as_deref()
                                .map_or(Node::UnknownEntity, Node::Text),
                        ),
                    }
                }
                Event::Eof if self.depth == outer_depth => return Ok(()),
                Event::Eof => return Err(malformed),
                _ => {}
            }
        }
    }
}

/// All up to the root element's tag, which is the last.
fn prolog(xml: &str) -> impl Iterator<Item = Event<'_>> {
    let (mut reader, mut has_ended) = (Reader::from_str(xml), false);
    std::iter::from_fn(move || {
        let event = reader.read_event().ok().filter(|_| !has_ended)?;
        has_ended = matches!(event, Event::Start(_) | Event::Empty(_) | Event::Eof);
        Some(event)
    })
}

fn root_name(xml: &str) -> String {
    match prolog(xml).last() {
        Some(Event::Start(tag)) => tag.local_name().into_inner().to_owned(),
        _ => String::new(),
    }
}

/// Those whose text is in the file. Of two with one name the first holds, and XML's own five stay.
fn own_entities(declaration: &str) -> Entities {
    let (mut entities, mut rest) = (Entities::new(), declaration);
    while let Some((_, markup)) = rest.split_once("<!") {
        rest = markup;
        if let Some(comment) = markup.strip_prefix("--") {
            rest = comment.split_once("-->").unwrap_or_default().1;
        } else if let Some(definition) = markup.strip_prefix("ENTITY")
            && let Some((name, value)) = definition.trim_start().split_once(char::is_whitespace)
            && let Some((quote @ ("\"" | "'"), value)) = value.trim_start().split_at_checked(1)
            && let Some((text, after)) = value.split_once(quote)
        {
            rest = after;
            if !matches!(name, "lt" | "gt" | "amp" | "apos" | "quot") {
                entities.entry(name.to_owned()).or_insert_with(|| text.to_owned());
            }
        }
    }
    entities
}

pub(crate) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    attributes.with_checks(false);
    let found =
        attributes.map_while(Result::ok).find(|it| it.key.local_name().into_inner() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn attributes(tag: &BytesStart) -> impl Iterator<Item = (String, String)> {
    let mut attributes = tag.attributes();
    attributes.with_checks(false);
    attributes.map_while(Result::ok).filter_map(|it| {
        let value = it.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned();
        Some((it.key.local_name().into_inner().to_owned(), value))
    })
}
