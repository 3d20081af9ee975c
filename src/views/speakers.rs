//! The speakers that were found, to tick.

use textkin_collection::{Arrange, Cleaned};
use textkin_corpus::{Preparation, Speaker};
use textkin_studies::Settings;
use textkin_telling::words::{counted, percent};
use yew::prelude::*;

use super::setter;
use crate::widgets::{Fold, Surroundings, tick};

const IN_THE_OPEN: usize = 8;
const MOST_SHOWN: usize = 300;

/// Where some are named to be kept, the ticks change that list, and otherwise the list to drop.
fn keep(preparation: &mut Preparation, name: &str, is_kept: bool) {
    let is_other = |other: &String| other.to_lowercase() != name.to_lowercase();
    let has_list = !preparation.kept_speakers.is_empty();
    preparation.kept_speakers.retain(is_other);
    preparation.dropped_speakers.retain(is_other);
    if is_kept && has_list {
        preparation.kept_speakers.push(name.to_owned());
    } else if !is_kept && preparation.kept_speakers.is_empty() {
        preparation.dropped_speakers.push(name.to_owned());
    }
    preparation.kept_speakers.arrange();
    preparation.dropped_speakers.arrange();
}

pub fn list(around: &Surroundings, settings: &Settings, cleaned: &Cleaned) -> Html {
    let words: usize = cleaned.speakers.iter().map(|speaker| speaker.words).sum();
    let row = |speaker: &Speaker| {
        let (name, only) = (speaker.name.clone(), speaker.name.clone());
        let set = setter(around, settings, move |settings, is_kept| {
            keep(&mut settings.preparation, &name, is_kept)
        });
        let onclick = setter(around, settings, move |settings, _| {
            settings.preparation.kept_speakers = vec![only.clone()];
            settings.preparation.dropped_speakers.clear();
        });
        let share = match speaker.words as f64 / words.max(1) as f64 {
            ..0.005 => "under 1%".to_owned(),
            share => percent(share),
        };
        let hint = format!(
            "{share} of the words, {} in {}",
            counted(speaker.turns, "turn"),
            counted(speaker.documents, "document")
        );
        // The survey is a moment behind a click.
        let is_among = |names: &[String]| {
            names.iter().any(|name| name.to_lowercase() == speaker.name.to_lowercase())
        };
        let Preparation { kept_speakers, dropped_speakers, .. } = &settings.preparation;
        let is_kept = if cleaned.segments.preparation == settings.preparation {
            speaker.is_kept
        } else {
            (kept_speakers.is_empty() || is_among(kept_speakers)) && !is_among(dropped_speakers)
        };
        html! {
            <div class="speaker">
                { tick(&format!("Keep {}", speaker.name), &hint, is_kept, set) }
                <button type="button" class="link" aria-label={format!("Only {}", speaker.name)} {onclick}>{ "Only" }</button>
            </div>
        }
    };
    let (open, folded) = cleaned.speakers.split_at(cleaned.speakers.len().min(IN_THE_OPEN));
    let divide = setter(around, settings, |settings, on| settings.preparation.by_speaker = on);
    html! {
        <>
            <div class="speakers">{ for open.iter().map(row) }</div>
            if !folded.is_empty() {
                <Fold summary={counted(folded.len(), "more speaker")}><div class="speakers">{ for folded.iter().take(MOST_SHOWN).map(row) }</div></Fold>
            }
            { tick("Compare the speakers", "Each one’s words in a transcript become a document.", settings.preparation.by_speaker, divide) }
        </>
    }
}
