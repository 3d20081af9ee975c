//! CoNLL-U, the form of the Universal Dependencies treebanks: a sentence a line, as it was written.

use super::context::{Context, Extract};
use crate::item::Outcome;
use crate::transcript::Turn;
use crate::{Format, Item};

const COLUMNS: usize = 10;

pub(super) fn has_signature(text: &str) -> bool {
    let mut tokens = text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty());
    let is_described = text
        .lines()
        .take(30)
        .any(|line| line.starts_with("# sent_id") || line.starts_with("# text"));
    is_described
        && tokens
            .next()
            .is_some_and(|line| line.starts_with('1') && line.split('\t').count() == COLUMNS)
}

#[derive(Default)]
struct Sentence<'a> {
    stated: Option<&'a str>,
    speaker: &'a str,
    from_tokens: String,
    /// The last word that a token such as `du`, for `de le`, has covered.
    covered: u32,
}

impl Sentence<'_> {
    /// `None` if the line is no token.
    fn add(&mut self, line: &str) -> Option<()> {
        let mut columns = line.split('\t');
        let (id, form) = (columns.next()?.trim(), columns.next()?);
        // An id such as 5.1 is for a word that is understood and not written.
        let last: f64 = id.rsplit('-').next()?.parse().ok()?;
        if !id.contains('.') && last as u32 > self.covered {
            let is_joined = columns
                .next_back()
                .is_some_and(|it| it.split('|').any(|it| it.trim() == "SpaceAfter=No"));
            self.from_tokens.extend([form, if is_joined { "" } else { " " }]);
            self.covered = last as u32;
        }
        Some(())
    }
}

pub(super) fn read(context: &mut Context, treebank: &str) -> Outcome<Vec<Item>> {
    let (mut documents, mut current, mut sentence) =
        (Vec::new(), Extract::default(), Sentence::default());
    for (number, line) in (1..).zip(treebank.lines().chain([""])) {
        let is_next = line.trim().is_empty() || line.starts_with('#');
        if is_next && !sentence.from_tokens.is_empty() {
            let Sentence { stated, speaker, from_tokens, .. } = std::mem::take(&mut sentence);
            Turn::new(speaker, stated.unwrap_or(&from_tokens)).write(&mut current.body);
        }
        if let Some(comment) = line.strip_prefix('#') {
            let (key, value) = comment.split_once('=').unwrap_or((comment, ""));
            match (key.trim(), value.trim()) {
                ("newdoc" | "newdoc id" | "newdoc_id", id) => {
                    let before = std::mem::replace(
                        &mut current,
                        Extract { id: id.into(), ..Extract::default() },
                    );
                    documents.extend((!before.body.is_empty()).then_some(before));
                }
                ("text", text) => sentence.stated = Some(text),
                ("speaker" | "speaker_id", speaker) => sentence.speaker = speaker,
                (key, value) => {
                    // A summary or a title is no label.
                    let name =
                        key.strip_prefix("meta::").filter(|_| crate::count_words(value) <= 4);
                    name.into_iter().for_each(|name| current.label(name, value));
                }
            }
        } else if !line.trim().is_empty() && sentence.add(line).is_none() {
            return Err(format!(
                "Line {number} is not a word's number, a tab and the word. Correct it there, or export it again."
            ));
        }
    }
    documents.push(current);
    context.parts(documents, "document", Format::Conllu)
}
