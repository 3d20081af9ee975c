//! RIS and PubMed's own format: a field a line, after a tag and a hyphen, as in `TI  - Tides`.

use super::{Field, Reference, into_items};
use crate::item::Outcome;
use crate::read::context::{Context, check_count};
use crate::{Format, Item};

/// `None` for a line that carries on the field above.
fn split_tag(line: &str, format: Format) -> Option<(&str, &str)> {
    let (padded, value) = line.split_once(['-', '–'])?;
    let tag = padded.trim_end();
    let is_tag = tag.starts_with(|c: char| c.is_ascii_uppercase())
        && tag.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        && if format == Format::Ris {
            tag.len() == 2 && padded.len() > 2
        } else {
            padded.chars().count() == 4
        };
    (is_tag && (value.is_empty() || value.starts_with(char::is_whitespace))).then_some((tag, value))
}

fn opening_tag(format: Format) -> &'static str {
    if format == Format::Ris { "TY" } else { "PMID" }
}

/// Databases put a few lines of their own above the first record.
pub(in crate::read) fn format_of(text: &str) -> Option<Format> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(10).collect();
    [Format::Ris, Format::PubMed].into_iter().find(|&format| {
        let tag = |line| split_tag(line, format).map(|(tag, _)| tag);
        lines
            .windows(2)
            .any(|pair| tag(pair[0]) == Some(opening_tag(format)) && tag(pair[1]).is_some())
    })
}

fn field(tag: &str, format: Format) -> Field {
    match (tag, format) {
        ("ID" | "PMID", _) => Field::Id,
        ("TI" | "T1", _) => Field::Title,
        ("AB" | "N2", _) => Field::Abstract,
        ("PY" | "Y1" | "DA", Format::Ris) | ("DP", Format::PubMed) => Field::Date,
        ("AU" | "A1" | "FAU", _) => Field::Label("author"),
        ("JO" | "JF" | "JA" | "T2" | "JT", _) => Field::Label("journal"),
        ("LA", _) => Field::Label("language"),
        ("TY" | "PT", _) => Field::Label("type"),
        _ => Field::Other,
    }
}

pub(in crate::read) fn read(
    context: &mut Context,
    text: &str,
    format: Format,
) -> Outcome<Vec<Item>> {
    let mut references = Vec::<Reference>::new();
    let mut lines = text.lines().map(|line| line.trim_start_matches('\u{feff}')).peekable();
    while let Some(line) = lines.next() {
        let Some((tag, start)) = split_tag(line, format) else { continue };
        let mut value = start.to_owned();
        while let Some(more) = lines.next_if(|line| split_tag(line, format).is_none()) {
            value.extend([" ", more]);
        }
        if tag == opening_tag(format) {
            references.push(Reference::default());
            check_count(references.len(), "record")?;
        }
        references
            .last_mut()
            .into_iter()
            .for_each(|reference| reference.add(field(tag, format), &value));
    }
    into_items(context, references, format)
}
