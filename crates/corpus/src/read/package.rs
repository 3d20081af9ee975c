//! Zip files and the XML parts inside them, which .docx, .odt and .epub are made of.

use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use crate::item::{Outcome, damaged};
use crate::limits::{MAX_FILE_BYTES, MB};
use crate::{encoding, names};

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

    /// A package inside this one, which may unpack to no more than this one still may.
    pub fn open_within<'b>(&self, bytes: &'b [u8]) -> Outcome<Package<'b>> {
        Ok(Package { budget: self.budget, ..Package::open(bytes)? })
    }

    pub fn charge_for(&mut self, inner: &Package) {
        self.budget = inner.budget;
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

    pub fn bytes(&mut self, name: &str) -> Outcome<Vec<u8>> {
        let entry = self.zip.by_name(name).map_err(|_| damaged("file"))?;
        let size = entry.size();
        self.budget = self.budget.checked_sub(size).ok_or_else(too_large)?;
        read_exactly(entry, size).ok_or_else(|| damaged("file"))
    }

    pub fn part(&mut self, name: &str) -> Outcome<String> {
        let bytes = self.bytes(name)?;
        let text = encoding::decode_part(&bytes, encoding::declared(&bytes));
        encoding::check_is_text(&text).map_err(|_| {
            "Its content is locked with a password or copy protection. Save a copy without the protection."
        })?;
        Ok(text.into_owned())
    }
}

/// The part that a link in the part `base` points to.
pub(super) fn resolve(base: &str, link: &str) -> String {
    names::resolve(base, &percent_decode_str(link).decode_utf8_lossy())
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
