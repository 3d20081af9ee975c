//! BibTeX, as leniently as databases need: their keys may have spaces, or come twice.

use std::collections::HashMap;

use super::{Field, Reference, into_items};
use crate::item::Outcome;
use crate::read::context::{Context, check_count};
use crate::read::latex;
use crate::text::check_length;
use crate::{Format, Item, Piece, Skipped};

/// What `@string` defines, under its name in lower case.
type Abbreviations = HashMap<String, String>;

/// The kind of an entry that starts here, and all after its opening bracket.
fn opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('@')?;
    let (kind, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    Some((kind, rest.trim_start().strip_prefix(['{', '('])?)).filter(|_| !kind.is_empty())
}

pub(in crate::read) fn has_signature(text: &str) -> bool {
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('%'));
    lines.by_ref().take(4).any(|line| opening(line).is_some_and(|(_, key)| key.ends_with(',')))
        && lines.next().is_some_and(|line| line.contains('='))
}

/// Pieces in braces, in quotation marks or bare, joined by `#`. `None` if one is never closed.
fn take_value(rest: &mut &str, abbreviations: &Abbreviations) -> Option<String> {
    let mut value = String::new();
    loop {
        *rest = rest.trim_start();
        if let Some(inside) = rest.strip_prefix(['{', '"']) {
            let (close, mut depth, mut last) =
                (if rest.starts_with('{') { b'}' } else { b'"' }, 0, 0);
            let end = inside.bytes().position(|byte| {
                let is_escaped = std::mem::replace(&mut last, byte) == b'\\';
                let is_end = !is_escaped && depth == 0 && byte == close;
                depth +=
                    i32::from(!is_escaped) * (i32::from(byte == b'{') - i32::from(byte == b'}'));
                is_end
            })?;
            value.push_str(&inside[..end]);
            *rest = &inside[end + 1..];
        } else {
            let word;
            (word, *rest) =
                rest.split_at(rest.find([',', '#', '}', ')', '\n']).unwrap_or(rest.len()));
            value
                .push_str(abbreviations.get(&word.trim().to_lowercase()).map_or(word, |long| long));
        }
        match rest.trim_start().strip_prefix('#') {
            Some(more) => *rest = more,
            None => return Some(value),
        }
        check_length(&value).ok()?;
    }
}

/// Each with its name in lower case.
fn take_fields(rest: &mut &str, abbreviations: &Abbreviations) -> Option<Vec<(String, String)>> {
    let mut fields = Vec::new();
    loop {
        *rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if rest.starts_with('%') {
            *rest = rest.split_once('\n').unwrap_or_default().1;
        } else if rest.is_empty() || rest.starts_with(['}', ')']) {
            return Some(fields);
        } else {
            let name;
            (name, *rest) = rest.split_once('=').filter(|(name, _)| !name.contains(['{', '}']))?;
            fields.push((name.trim().to_lowercase(), take_value(rest, abbreviations)?));
        }
    }
}

fn reference(kind: &str, key: &str, fields: Vec<(String, String)>) -> Outcome<Reference> {
    let mut reference = Reference::default();
    reference.add(Field::Id, key);
    reference.add(Field::Label("type"), &kind.to_lowercase());
    for (name, value) in fields {
        let field = match &*name {
            "title" => Field::Title,
            "abstract" => Field::Abstract,
            "year" | "date" => Field::Date,
            "author" => Field::Label("author"),
            "journal" | "journaltitle" | "booktitle" => Field::Label("journal"),
            "language" | "langid" => Field::Label("language"),
            _ => {
                reference.add(Field::Other, &value);
                continue;
            }
        };
        let words = latex::read_field(&value)?;
        reference.extract.omissions.merge(&words.omissions);
        let first = words.body.split(" and ").next().filter(|_| name == "author");
        reference.add(field, first.unwrap_or(&words.body));
    }
    Ok(reference)
}

pub(in crate::read) fn read(context: &mut Context, bibtex: &str) -> Outcome<Vec<Item>> {
    // An entry ends at the latest where a line opens the next, so that a slip costs only the one.
    let starts_entry = |&at: &usize| {
        let before = bibtex[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(['\n', '}'])) && opening(&bibtex[at..]).is_some()
    };
    let starts: Vec<usize> = bibtex
        .match_indices('@')
        .map(|(at, _)| at)
        .filter(starts_entry)
        .chain([bibtex.len()])
        .collect();
    check_count(starts.len() - 1, "record")?;
    let (mut references, mut skipped, mut abbreviations) =
        (Vec::new(), Vec::new(), Abbreviations::new());
    for (place, span) in (1..).zip(starts.windows(2)) {
        let Some((kind, mut rest)) = opening(&bibtex[span[0]..span[1]]) else { continue };
        match &*kind.to_lowercase() {
            "comment" | "preamble" => {}
            "string" => {
                let defined = take_fields(&mut rest, &abbreviations).unwrap_or_default();
                abbreviations.extend(defined.into_iter().filter(|(_, long)| long.len() < 1000));
            }
            _ => {
                let (key, mut rest) =
                    rest.split_once(',').filter(|it| !it.0.contains('=')).unwrap_or(("", rest));
                match take_fields(&mut rest, &abbreviations) {
                    Some(fields) => references.push(reference(kind, key, fields)?),
                    None => {
                        let reason = "A brace or a quotation mark in it has no partner, or a field has no “=”. Correct it.";
                        let name = format!("{} (entry {place})", context.name);
                        skipped
                            .push(Item::Skipped(Skipped::new(name, reason).being(Piece::Document)));
                    }
                }
            }
        }
    }
    if references.is_empty() && !skipped.is_empty() {
        return Ok(skipped);
    }
    Ok(into_items(context, references, Format::Bibtex)?.into_iter().chain(skipped).collect())
}
