//! FASTA: each sequence is a document, in capitals and without line ends or gaps.

use super::context::{Context, Extract, check_count};
use crate::item::Outcome;
use crate::{Format, Item};

pub(super) fn has_signature(text: &str) -> bool {
    let is_sequence = |line: &str| {
        line.trim_end().bytes().all(|it| it.is_ascii_alphabetic() || b"-*".contains(&it))
    };
    let mut lines = text.lines().take(200).filter(|line| !line.starts_with('>'));
    text.starts_with('>') && lines.clone().all(is_sequence) && lines.any(|line| line.len() >= 30)
}

pub(super) fn read(context: &mut Context, fasta: &str) -> Outcome<Vec<Item>> {
    let mut sequences = Vec::<Extract>::new();
    for line in
        fasta.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'))
    {
        match (line.strip_prefix('>'), sequences.last_mut()) {
            (Some(title), _) => {
                let id = title.split_whitespace().next().unwrap_or_default().to_owned();
                sequences.push(Extract { id, ..Extract::default() });
                check_count(sequences.len(), "sequence")?;
            }
            (None, Some(sequence)) => {
                let letters = line.chars().filter(char::is_ascii_alphabetic);
                sequence.body.extend(letters.map(|letter| letter.to_ascii_uppercase()));
            }
            (None, None) => break,
        }
    }
    if sequences.is_empty() {
        return Err(
            "It does not start with a line like “>name”. Add one above each sequence.".into()
        );
    }
    context.parts(sequences, "sequence", Format::Fasta)
}
