//! Tries the labelled texts as if they were unknown: with their class present, and with it absent.

use super::scores::{Collection, Profile, Scorer};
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
        let (mut trials, k) = (Self::default(), collection.class_count());
        if k < 2 {
            return trials;
        }
        let mut members = vec![Vec::new(); k];
        for (item, slot) in collection.slots.iter().enumerate() {
            slot.iter().for_each(|&slot| members[slot].push(item));
        }
        let stride = (collection.known.len() as f64 * k as f64 / MOST_SCORES).ceil() as usize;
        for (slot, members) in members.iter().enumerate() {
            let without_class = scorer.without_class(slot);
            for document in collection.by_origin(members) {
                let whole = scorer.row(&document);
                let without_document = scorer.without_document(slot, &whole);
                let tested_before = trials.record.texts.len();
                for text in document.chunks(if unit == Unit::Item { 1 } else { document.len() }) {
                    let row = if text == document { whole.clone() } else { scorer.row(text) };
                    if trials.record.absent_trials.is_multiple_of(stride) {
                        trials.absent.push(Trial { slot, profile: without_class.profile(&row) });
                    }
                    trials.record.absent_trials += 1;

                    let profile = without_document.profile(&row);
                    let Ok(own) = profile.slots.binary_search(&slot) else { continue };
                    let best = greatest(profile.scores.iter().copied()).0;
                    let is_kept = trials.record.texts.len().is_multiple_of(stride);
                    trials.record.texts.push(HiddenText {
                        item: text[0],
                        class: collection.class_in(slot),
                        own_score: profile.scores[own],
                        choice: collection.class_in(profile.slots[best]),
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
