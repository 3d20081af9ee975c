//! Tries the labelled texts as if they were unknown: with their class present, and with it absent.

use super::collection::{Collection, by_origin};
use super::scores::{Profile, Scorer};
use super::{HiddenText, Record};
use crate::numeric::greatest;

/// Bounds the scores kept for calibration. Beyond it, evenly spaced texts stand for the rest.
const MOST_SCORES: f64 = 200_000.0;

/// What is tried as one text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Item,
    Whole,
}

pub(super) struct Trial {
    /// The slot of the class that the text belongs to.
    pub slot: usize,
    pub profile: Profile,
}

#[derive(Default)]
pub(super) struct Trials {
    /// Only the text's own document was hidden.
    pub present: Vec<Trial>,
    /// Its whole class was hidden.
    pub absent: Vec<Trial>,
    pub record: Record,
}

impl Trials {
    pub fn run(collection: &Collection, scorer: &Scorer, unit: Unit) -> Self {
        let (mut trials, k) = (Self::default(), collection.classes.len());
        if k < 2 {
            return trials;
        }
        let stride = (collection.known.len() as f64 * k as f64 / MOST_SCORES).ceil() as usize;
        let Collection { origins, known, members, classes, .. } = collection;
        for (slot, members) in members.iter().enumerate() {
            let without_class = scorer.scores_when_hidden(members);
            let rows = Vec::from_iter(0..members.len());
            for document in by_origin(&rows, |row| origins[known[members[row]]]) {
                let columns = Vec::from_iter(document.iter().map(|&row| members[row]));
                let without_document = scorer.scores_when_hidden(&columns);
                let candidates = collection.candidates_for(known[columns[0]]);
                let others = Vec::from_iter(candidates.iter().copied().filter(|&it| it != slot));
                let (tested_before, parts) =
                    (trials.record.texts.len(), Vec::from_iter(0..columns.len()));
                for text in parts.chunks(if unit == Unit::Item { 1 } else { parts.len() }) {
                    if trials.record.absent_trials.is_multiple_of(stride) {
                        let rows = Vec::from_iter(text.iter().map(|&part| document[part]));
                        let profile = Profile::of_rows(&without_class, &rows, others.clone());
                        trials.absent.push(Trial { slot, profile });
                    }
                    trials.record.absent_trials += 1;

                    let profile = Profile::of_rows(&without_document, text, candidates.clone());
                    let Ok(own) = profile.slots.binary_search(&slot) else { continue };
                    let best = greatest(profile.scores.iter().copied()).0;
                    let is_kept = trials.record.texts.len().is_multiple_of(stride);
                    trials.record.texts.push(HiddenText {
                        item: known[columns[text[0]]],
                        class: classes[slot],
                        own_score: profile.scores[own],
                        choice: classes[profile.slots[best]],
                    });
                    trials.present.extend(is_kept.then_some(Trial { slot, profile }));
                }
                trials.record.documents += usize::from(trials.record.texts.len() > tested_before);
            }
        }
        trials.record.hidden_classes = k;
        trials.record.texts.sort_by_key(|text| text.item);
        trials
    }
}
