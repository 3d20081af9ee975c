//! Bytes to text, and text to the one form that all its savings share.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::document::as_lines;
use crate::item::Outcome;
use crate::{
    Document, Format,
    limits::{MAX_TEXT_BYTES, MB},
};

pub(crate) const EMPTY: &str =
    "It has no text. Check that it is the right file and was saved in full.";
/// How much of a file is looked at to tell its encoding, and whether it is text at all.
const SAMPLE: usize = 1 << 18;

/// The text and the name of its encoding. A byte-order mark outranks the `declared` encoding.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
) -> Outcome<(Cow<'a, str>, &'static str)> {
    let (text, encoding, _) = guess_encoding(bytes, declared).decode(bytes);
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    // Codes 9 to 13 are white space; 27 starts the colour codes of a terminal's log.
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    if controls > 2 && controls * 50 > sample.len() {
        return Err("It is not text: it may be a picture, a recording or a program. \
                    If it does open as text, its encoding is unusual: save it as UTF-8."
            .into());
    }
    Ok((text, encoding.name()))
}

pub(crate) fn guess_encoding(
    bytes: &[u8],
    declared: Option<&'static Encoding>,
) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    declared.unwrap_or_else(|| {
        let valid = Encoding::utf8_valid_up_to(bytes);
        let end = bytes.len().min(valid + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // An excerpt of UTF-8 may stop in the middle of a character.
        detector.feed(&bytes[..end], end == bytes.len() && bytes[..valid].is_ascii());
        detector.guess(None, Utf8Detection::Allow)
    })
}

pub(crate) fn with_unix_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text.into()
    } else {
        text.nfc().collect()
    }
}

pub(crate) fn document(
    name: String,
    text: &str,
    format: Format,
    encoding: Option<&str>,
) -> Outcome<Document> {
    check_length(text)?;
    // Soft hyphens only say where a line may break.
    let is_invisible = |c| matches!(c, '\0'..='\u{8}' | '\u{e}'..='\u{1f}' | '\u{ad}' | '\u{feff}');
    let mut tidy = String::with_capacity(text.len());
    for line in with_unix_line_ends(text).split(['\n', '\u{b}', '\u{c}', '\u{2028}', '\u{2029}']) {
        let start = tidy.len();
        tidy.extend(line.split(is_invisible));
        tidy.truncate(start + tidy[start..].trim_end().len());
        tidy.push('\n');
    }
    let text = composed(tidy.trim_matches('\n'));
    if text.is_empty() {
        return Err(EMPTY.into());
    }
    Ok(Document {
        name,
        text: as_lines(&text),
        format,
        encoding: encoding.map(str::to_owned),
        labels: Vec::new(),
    })
}

pub(crate) fn check_length(text: &str) -> Outcome<()> {
    if text.len() as u64 <= MAX_TEXT_BYTES {
        return Ok(());
    }
    Err(format!(
        "It has more than {} MB of text, the limit for one document. Split it into smaller files.",
        MAX_TEXT_BYTES / MB
    ))
}

/// Appends text from markup, where any run of white space is one space and none starts a line.
pub(crate) fn push_collapsed(text: &mut String, piece: &str) {
    for c in piece.chars() {
        if !c.is_ascii_whitespace() {
            text.push(c);
        } else if !text.is_empty() && !text.ends_with([' ', '\n']) {
            text.push(' ');
        }
    }
}

/// Ends the current line, if one has begun.
pub(crate) fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}
