//! Zip files and the XML parts inside them, which .docx, .odt and .epub are made of.

use std::io::{Cursor, Read};

use quick_xml::{
    Reader, XmlVersion,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

use crate::item::{Outcome, damaged};
use crate::limits::{MAX_FILE_BYTES, MB};
use crate::text;

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) struct Package<'a> {
    pub zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked.
    budget: u64,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Outcome<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged("file"))?;
        Ok(Self { zip, budget: MAX_FILE_BYTES })
    }

    pub fn has(&self, part: &str) -> bool {
        self.zip.index_for_name(part).is_some()
    }

    /// The size that the file's directory promises.
    pub fn unpacked_size(&mut self) -> u64 {
        let sizes =
            (0..self.zip.len()).map(|at| self.zip.by_index_raw(at).map_or(0, |entry| entry.size()));
        sizes.fold(0, u64::saturating_add)
    }

    pub fn check_unpacked_size(&mut self) -> Outcome<()> {
        if self.unpacked_size() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(()) }
    }

    pub fn part(&mut self, name: &str) -> Outcome<String> {
        let entry = self.zip.by_name(name).map_err(|_| damaged("file"))?;
        let size = entry.size();
        self.budget = self.budget.checked_sub(size).ok_or_else(too_large)?;
        let bytes = read_exactly(entry, size).ok_or_else(|| damaged("file"))?;
        let (text, _) = text::decode(&bytes, None).map_err(|_| {
            "Its content is locked with a password or copy protection. Save a copy without the protection."
        })?;
        Ok(text.into_owned())
    }
}

fn too_large() -> String {
    format!("It unpacks to more than {} MB. Split it into smaller files.", MAX_FILE_BYTES / MB)
}

/// `None` if the entry is corrupt or not of the promised size.
pub(super) fn read_exactly(entry: impl Read, size: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    entry.take(size + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 == size).then_some(bytes)
}

/// A step through an XML file. Names are without their namespace prefix.
pub(super) enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// Visits every node, except the elements that `left_out` names and all that is inside them.
pub(super) fn walk(xml: &str, left_out: &[&str], mut visit: impl FnMut(Node)) -> Outcome<()> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(|_| damaged("file"))? {
            Event::Start(tag) if left_out.contains(&tag.local_name().into_inner()) => {
                reader.read_to_end(tag.name()).map_err(|_| damaged("file"))?;
            }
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
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(c)) => visit(Node::Text(c.encode_utf8(&mut [0; 4]))),
                _ => visit(Node::Text(resolve_predefined_entity(&entity).unwrap_or_default())),
            },
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(damaged("file")),
            _ => {}
        }
    }
}

pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag
        .attributes()
        .map_while(Result::ok)
        .find(|found| found.key.local_name().into_inner() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
