//! Tiers of timed annotations, as Praat and ELAN have them, to turns of speech. A file often gives
//! the same speech several times over, as sentences, words and sounds, and it is to be read once.

use super::context::Extract;
use crate::omissions::Omitted;
use crate::transcript::Turn;

const NOT_SPEECH: &str = "phone phones phoneme phonemes phon phonetic segments syllable syllables syll \
    tone tones tobi mau kan ipa pos lemma morph morphemes mb gloss glosses gls ge ps translation free \
    ft comment comments note notes nt ref segnum gesture gestures gaze noise silences events";
const WORDS: &str = "word words wrd ort token tokens";
const UTTERANCES: &str = "utterance utterances utt sentence sentences phrase phrases ipu turn turns \
    speech text tx txt transcript transcription orthography orthographic ortho default";
/// What aligners write where nobody speaks.
const SILENCES: [&str; 9] = ["sil", "sp", "spn", "<sil>", "<p:>", "<eps>", "{SL}", "#", "_"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// Its name says that it holds what was said.
    Utterances,
    Unstated,
    Words,
    NotSpeech,
}

pub(super) struct Tier {
    pub speaker: String,
    pub level: Level,
    /// Each with the time at which it starts.
    pub annotations: Vec<(f64, String)>,
}

impl Tier {
    /// Names such as `Ann`, `Ann - words` and `tx@Ann` tell the speaker, the level or both.
    pub fn named(name: &str) -> Self {
        let level_of = |word: &str| {
            let lists = [
                (NOT_SPEECH, Level::NotSpeech),
                (WORDS, Level::Words),
                (UTTERANCES, Level::Utterances),
            ];
            let has = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
            lists.into_iter().find(|(list, _)| has(list)).map(|(_, level)| level)
        };
        let parts = || {
            name.split([' ', '-', '_', '@', '/', '.', ':', '(', ')', '[', ']'])
                .filter(|it| !it.is_empty())
        };
        let level = parts().filter_map(level_of).max();
        let others: Vec<&str> = parts().filter(|part| level_of(part).is_none()).collect();
        let speaker = if level.is_some() { others.join(" ") } else { name.to_owned() };
        Self { speaker, level: level.unwrap_or(Level::Unstated), annotations: Vec::new() }
    }

    pub fn words(&self) -> usize {
        self.annotations.iter().map(|(_, text)| text.split_whitespace().count()).sum()
    }
}

pub(super) fn transcript(mut tiers: Vec<Tier>) -> Extract {
    for tier in &mut tiers {
        tier.annotations
            .retain(|(_, text)| !text.trim().is_empty() && !SILENCES.contains(&text.trim()));
    }
    tiers.retain(|tier| !tier.annotations.is_empty());
    let counts: Vec<usize> = tiers.iter().map(Tier::words).collect();
    let is_told_elsewhere = |at: usize| {
        let is_alike = |other: &Tier| {
            [&tiers[at].speaker, &other.speaker].iter().any(|it| it.is_empty())
                || other.speaker == tiers[at].speaker
        };
        let coarser = tiers
            .iter()
            .zip(&counts)
            .filter(|(other, _)| other.level < Level::Words && is_alike(other));
        coarser.map(|(_, count)| count).sum::<usize>() * 2 > counts[at]
    };
    let has_speech = tiers.iter().any(|tier| tier.level != Level::NotSpeech);
    let (mut extract, mut spoken) = (Extract::default(), Vec::new());
    for (at, tier) in tiers.iter().enumerate() {
        let is_read = match tier.level {
            Level::NotSpeech => !has_speech && at == 0,
            Level::Words => !is_told_elsewhere(at),
            _ => true,
        };
        if is_read {
            spoken.extend(tier.annotations.iter().map(|(start, text)| (*start, at, text.as_str())));
        } else {
            extract.omissions.add(Omitted::Annotations, counts[at]);
        }
    }
    spoken.sort_by(|a, b| a.0.total_cmp(&b.0));
    for turn in spoken.chunk_by(|a, b| a.1 == b.1 && tiers[a.1].level >= Level::Words) {
        let words: Vec<&str> = turn.iter().map(|annotation| annotation.2).collect();
        Turn::new(&tiers[turn[0].1].speaker, &words.join(" ")).write(&mut extract.body);
    }
    extract
}
