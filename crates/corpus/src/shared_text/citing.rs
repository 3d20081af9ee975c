//! What a text openly takes from elsewhere: its marked quotations and its references.

use std::ops::Range;

use super::Kind;
use super::wording::Wording;
use crate::references::reference_lists;

/// Marks around more tokens than this, or around most of a text, excuse nothing.
const LONGEST_QUOTATION: usize = 300;
/// "As she writes" before a quotation and the page after it are often the same too.
const LONGEST_FRAME: usize = 12;

/// Ranges of tokens, in the order of the text.
pub(super) struct Citing {
    quotations: Vec<Range<usize>>,
    references: Vec<Range<usize>>,
}

impl Citing {
    pub fn new(text: &str, wording: &Wording) -> Self {
        let in_tokens = |ranges: Vec<Range<usize>>| {
            Vec::from_iter(ranges.into_iter().map(|bytes| wording.tokens_in(bytes)))
        };
        let mut quotations = in_tokens(quotations(text));
        quotations.retain(|it| it.len() <= LONGEST_QUOTATION.min(wording.keys.len() * 2 / 3));
        Self { quotations, references: in_tokens(reference_lists(text)) }
    }

    pub fn is_reference(&self, token: usize) -> bool {
        overlapping(&self.references, &(token..token + 1)).next().is_some()
    }

    pub fn is_quoted(&self, token: usize) -> bool {
        overlapping(&self.quotations, &(token..token + 1)).next().is_some()
    }

    /// Whether some tokens reach the start or the end of a quotation.
    pub fn reaches_marks(&self, tokens: &Range<usize>) -> bool {
        let around = tokens.start.saturating_sub(1)..tokens.end + 1;
        overlapping(&self.quotations, &around).any(|within| within != around)
    }

    /// What a stretch of shared text is, going by this text alone.
    pub fn kind_of(&self, tokens: &Range<usize>) -> Kind {
        let most_in = |ranges| overlapping(ranges, tokens).map(|it| it.len()).max().unwrap_or(0);
        let quoted = most_in(&self.quotations);
        if 2 * most_in(&self.references) > tokens.len() {
            Kind::Reference
        } else if tokens.len() - quoted <= LONGEST_FRAME.min(quoted) {
            Kind::Quotation
        } else {
            Kind::Verbatim
        }
    }

    /// A stretch, cut where a list of references starts or ends.
    pub fn pieces(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let mut cuts = vec![tokens.start];
        cuts.extend(overlapping(&self.references, &tokens).flat_map(|it| [it.start, it.end]));
        cuts.push(tokens.end);
        cuts.dedup();
        cuts.windows(2).map(|cut| cut[0]..cut[1]).collect()
    }
}

/// The parts of ordered `ranges` that lie within `tokens`.
fn overlapping<'a>(
    ranges: &'a [Range<usize>],
    tokens: &Range<usize>,
) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let Range { start, end } = *tokens;
    ranges[ranges.partition_point(|range| range.end <= start)..]
        .iter()
        .take_while(move |range| range.start < end)
        .map(move |range| range.start.max(start)..range.end.min(end))
}

/// The bytes between outermost quotation marks. An empty line ends the wait for a closing mark.
fn quotations(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut open: Option<(usize, &str)> = None;
    let mut before = '\n';
    for (at, c) in text.char_indices() {
        let ends_word = || !text[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
        let starts_word = before.is_whitespace() || matches!(before, '(' | '[' | ':' | '—');
        match open {
            Some((start, closers)) if closers.contains(c) => {
                // The same sign is an apostrophe inside a word.
                if !matches!(c, '\'' | '’') || ends_word() {
                    found.push(start..at);
                    open = None;
                }
            }
            Some(_) if c == '\n' && before == '\n' => open = None,
            Some(_) => {}
            None => {
                let closers = match c {
                    '"' if starts_word => "\"”",
                    '\'' | '‘' if starts_word => "'’",
                    '“' => "”\"",
                    '„' => "“”\"",
                    '«' => "»",
                    '»' if starts_word => "«",
                    '「' => "」",
                    _ => "",
                };
                open = (!closers.is_empty()).then_some((at, closers));
            }
        }
        before = c;
    }
    found
}
