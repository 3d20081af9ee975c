//! Makes texts comparable in length.

use serde::{Deserialize, Serialize};

use super::PreparedText;
use crate::Skipped;
use crate::document::as_lines;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Length {
    #[default]
    Whole,
    /// The opening of each text, as long as the shortest text. Texts under a fifth of the median
    /// length are left out, rather than cutting all the others down to them.
    EqualSamples,
    /// Each text in equal parts, as near to `bytes` (at least 100) as its length allows.
    Parts { bytes: usize },
}

const LEAST_PART: usize = 100;
/// How far a cut may move back to fall between words.
const WORD_REACH: usize = 24;

pub(super) fn cut_to_samples(texts: &mut Vec<PreparedText>, skipped: &mut Vec<Skipped>) {
    let mut lengths: Vec<usize> = texts.iter().map(|text| text.text.len()).collect();
    lengths.sort_unstable();
    let Some(&median) = lengths.get(lengths.len().saturating_sub(1) / 2) else { return };
    let sample = lengths.into_iter().find(|&length| length >= median / 5).unwrap_or(median);
    texts.retain_mut(|text| {
        let length = text.text.len();
        if length < sample {
            let reason = format!(
                "At {length} bytes it is too short for equal samples of {sample} bytes. Compare whole texts to keep it."
            );
            skipped.push(Skipped::new(&text.name, reason));
        } else if length > sample {
            text.text = as_lines(&text.text[..cut_near(&text.text, sample - 1)]);
        }
        length >= sample
    });
}

pub(super) fn split(whole: PreparedText, bytes: usize) -> Vec<PreparedText> {
    let text = whole.text.trim_start();
    let (length, bytes) = (text.len() as u64, bytes.max(LEAST_PART) as u64);
    let count = (length + bytes / 2) / bytes;
    if count <= 1 {
        return vec![whole];
    }
    let cut = |part: u64| {
        if part == 0 { 0 } else { cut_near(text, (length * part / count) as usize) }
    };
    (0..count)
        .map(|part| text[cut(part)..cut(part + 1)].trim())
        .filter(|text| !text.is_empty())
        .map(as_lines)
        .enumerate()
        .map(|(at, text)| PreparedText {
            name: format!("{} (part {})", whole.name, at + 1),
            origin: whole.origin,
            speaker: whole.speaker.clone(),
            whole: text.clone(),
            text,
        })
        .collect()
}

/// The last gap between words shortly before `at`, or else a character boundary. Never 0.
fn cut_near(text: &str, at: usize) -> usize {
    if at >= text.len() {
        return text.len();
    }
    let first = text.len() - text.trim_start().len() + 1;
    (at.saturating_sub(WORD_REACH).max(first)..=at)
        .rfind(|&place| text.as_bytes()[place].is_ascii_whitespace())
        .unwrap_or_else(|| text.floor_char_boundary(at).max(text.ceil_char_boundary(first)))
}
