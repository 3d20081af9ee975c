//! A walk through XML, for every format that is made of it.

pub(super) mod editions;

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::html;
use crate::item::{Outcome, damaged};
use crate::limits::MAX_NESTING;

/// The longest text that an entity of the file's own may stand for, so that a small file stays small.
const LONGEST_ENTITY: usize = 100;

/// A step through an XML file. Names are without their namespace prefix.
pub(crate) enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub(super) enum Fault {
    /// At this byte.
    Malformed(usize),
    TooDeep,
}

/// Visits every node, except the elements that `left_out` names and all that is inside them.
pub(crate) fn walk(xml: &str, left_out: &[&str], visit: impl FnMut(Node)) -> Outcome<()> {
    try_walk(xml, left_out, visit).map_err(|_| damaged("file"))
}

fn try_walk(xml: &str, left_out: &[&str], mut visit: impl FnMut(Node)) -> Result<(), Fault> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut depth, mut entities) = (0_usize, HashMap::new());
    loop {
        let malformed = Fault::Malformed(reader.buffer_position() as usize);
        let Ok(event) = reader.read_event() else { return Err(malformed) };
        match event {
            Event::Start(tag) if left_out.contains(&tag.local_name().into_inner()) => {
                reader.read_to_end(tag.name()).map_err(|_| malformed)?;
            }
            Event::Start(_) if depth == MAX_NESTING => return Err(Fault::TooDeep),
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(tag.local_name().into_inner(), &tag));
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(tag.local_name().into_inner()));
            }
            Event::Text(text) => visit(Node::Text(&text)),
            Event::CData(text) => visit(Node::Text(&text)),
            Event::DocType(declaration) => entities = own_entities(&declaration),
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(c)) => visit(Node::Text(c.encode_utf8(&mut [0; 4]))),
                _ => {
                    let known = entities.get(&*entity).cloned().or_else(|| html::entity(&entity));
                    visit(Node::Text(&known.unwrap_or_default()));
                }
            },
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(malformed),
            _ => {}
        }
    }
}

/// Those that stand for plain text. None is looked up outside the file, or within another.
fn own_entities(declaration: &str) -> HashMap<String, String> {
    let entity = |definition: &str| {
        let (name, value) = definition.trim_start().split_once(char::is_whitespace)?;
        let value = value.trim_start().strip_prefix(['"', '\''])?.split(['"', '\'']).next()?;
        let value = quick_xml::escape::unescape(value).ok()?;
        (value.len() <= LONGEST_ENTITY && !value.contains('<'))
            .then(|| (name.to_owned(), value.into()))
    };
    declaration.split("<!ENTITY").skip(1).filter_map(entity).collect()
}

pub(crate) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    attributes.with_checks(false);
    let found =
        attributes.map_while(Result::ok).find(|it| it.key.local_name().into_inner() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
