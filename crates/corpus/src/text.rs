//! Text in the one form that all its savings share.

use std::borrow::Cow;

use anstream::adapter::strip_str;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::document::as_lines;
use crate::item::Outcome;
use crate::{
    Document, Format,
    limits::{MAX_TEXT_BYTES, MB},
};

pub(crate) const EMPTY: &str =
    "It has no text. Check that it is the right file and was saved in full.";

pub(crate) fn with_unix_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// A log has the codes that colour it on a terminal. One that is never ended costs only its line.
pub(crate) fn without_terminal_codes(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\u{1b}') {
        return text;
    }
    let plain = |line: &str| strip_str(line).to_string();
    Vec::from_iter(with_unix_line_ends(&text).split('\n').map(plain)).join("\n").into()
}

pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text.into()
    } else {
        text.nfc().collect()
    }
}

pub(crate) fn document(name: String, text: &str, format: Format) -> Outcome<Document> {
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
    Ok(Document::new(name, as_lines(&text), format))
}

pub(crate) fn check_length(text: &str) -> Outcome<()> {
    check_byte_count(text.len())
}

pub(crate) fn check_byte_count(bytes: usize) -> Outcome<()> {
    if bytes as u64 <= MAX_TEXT_BYTES {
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

/// Appends a line of a printed page, and joins a word that was hyphenated at the end of the last.
pub(crate) fn push_printed_line(text: &mut String, line: &str) {
    if line.trim().is_empty() {
        return text.push('\n');
    }
    let before = text.trim_end();
    let after_hyphen = before.strip_suffix(['-', '\u{2010}', '⸗']).filter(|start| {
        line.starts_with(char::is_lowercase) && start.ends_with(char::is_lowercase)
    });
    // Transcribers of old prints write the second of these.
    let after_mark =
        before.strip_suffix(['\u{ad}', '¬']).filter(|it| it.ends_with(char::is_alphabetic));
    if let Some(start) = after_mark.or(after_hyphen) {
        text.truncate(start.len());
    }
    text.push_str(line);
    end_line(text);
}
