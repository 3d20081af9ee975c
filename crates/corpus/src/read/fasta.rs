//! FASTA: each sequence is a document, in capitals and without line ends or gaps.

use super::context::Context;
use crate::item::Outcome;
use crate::limits::MAX_SHEET_ROWS;
use crate::names::make_unique;
use crate::{Format, Item};

pub(super) fn has_signature(text: &str) -> bool {
    let is_sequence = |line: &str| {
        line.trim_end().bytes().all(|it| it.is_ascii_alphabetic() || b"-*".contains(&it))
    };
    let mut lines = text.lines().take(200).filter(|line| !line.starts_with('>'));
    text.starts_with('>') && lines.clone().all(is_sequence) && lines.any(|line| line.len() >= 30)
}

pub(super) fn read(context: &mut Context, fasta: &str) -> Outcome<Vec<Item>> {
    let (mut names, mut sequences) = (Vec::new(), Vec::<String>::new());
    for line in
        fasta.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'))
    {
        match (line.strip_prefix('>'), sequences.last_mut()) {
            (Some(_), _) if names.len() == MAX_SHEET_ROWS => {
                return Err(format!(
                    "It has more than {MAX_SHEET_ROWS} sequences. Keep only those that you need."
                ));
            }
            (Some(title), _) => {
                let numbered = format!("sequence {}", names.len() + 1);
                let id = title.split_whitespace().next().unwrap_or(&numbered);
                names.push(context.name_of_part(&id.replace('/', "_")));
                sequences.push(String::new());
            }
            (None, Some(sequence)) => {
                let letters = line.chars().filter(char::is_ascii_alphabetic);
                sequence.extend(letters.map(|letter| letter.to_ascii_uppercase()));
            }
            (None, None) => break,
        }
    }
    match sequences.len() {
        0 => Err("It does not start with a line like “>name”. Add one above each sequence.".into()),
        1 => Ok(context.only_document(sequences.remove(0), Format::Fasta)),
        _ => {
            make_unique(&mut names);
            let named = (1..).zip(names).zip(sequences);
            Ok(named
                .map(|((place, name), letters)| {
                    context.part(name, place, letters.into(), Format::Fasta)
                })
                .collect())
        }
    }
}
