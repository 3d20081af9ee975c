//! Documents to the texts that are compared.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::{
    Document, Format, Preparation, Skipped, Speaker, count_words, name_of_role, prepare,
};

use super::{Work, Worker};
use crate::Fingerprint;

/// A document, or a part of one, after the clean-up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub name: String,
    /// The name of the document that it comes from.
    pub document: String,
    pub id: Fingerprint,
    pub bytes: usize,
    /// Without the words. Saved only if sparse k-means is on, which cannot run from sizes alone.
    pub word_frequencies: Vec<f64>,
    /// Whose words it is, if each speaker's are a text of their own.
    pub speaker: Option<String>,
}

impl Compared {
    /// The name that it would have if it were not cut into parts.
    pub fn whole_name(&self) -> String {
        match &self.speaker {
            Some(speaker) => name_of_role(&self.document, speaker),
            None => self.document.clone(),
        }
    }

    pub fn is_part(&self) -> bool {
        self.name != self.document && self.name != self.whole_name()
    }
}

/// For each text, a number that only the parts of one whole share.
pub fn wholes<'a>(texts: impl Iterator<Item = &'a Compared>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |text: &'a Compared| {
        let next = numbers.len();
        *numbers.entry((&text.document, &text.speaker)).or_insert(next)
    };
    texts.map(number).collect()
}

/// What may call for a clean-up. It is saved, so it quotes nothing from the texts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traits {
    pub in_capitals: Vec<String>,
    /// How many lines most documents share, and their share of the average document.
    pub boilerplate: Option<(usize, f64)>,
    pub speakers: usize,
    pub has_timestamps: bool,
    /// The documents that still have Project Gutenberg's header or licence.
    pub from_gutenberg: Vec<String>,
    pub mostly_markup: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    pub preparation: Preparation,
    pub texts: Vec<Compared>,
    pub skipped: Vec<Skipped>,
    pub traits: Traits,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cleaned {
    pub collection: Arc<Collection>,
    /// Only the texts that the clean-up changed.
    pub new_texts: Vec<(Fingerprint, Arc<str>)>,
    /// How many words each of the collection's texts has.
    pub word_counts: HashMap<Fingerprint, usize>,
    pub speakers: Vec<Speaker>,
    /// The names in the clean-up that no speaker has.
    pub absent_speakers: Vec<String>,
    pub shared_lines: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prepare {
    pub documents: Vec<(String, Fingerprint)>,
    pub preparation: Preparation,
}

impl Work for Prepare {
    type Output = Cleaned;

    fn texts(&self) -> Vec<Fingerprint> {
        self.documents.iter().map(|document| document.1).collect()
    }

    fn run(&self, worker: &mut Worker) -> Cleaned {
        let document = |(name, id): &(String, Fingerprint)| {
            Document::new(name.clone(), worker.text(*id).clone(), Format::Text)
        };
        let prepared =
            prepare(&self.documents.iter().map(document).collect::<Vec<_>>(), &self.preparation);
        let (mut texts, mut new_texts, mut word_counts) = (Vec::new(), Vec::new(), HashMap::new());
        for text in prepared.texts {
            let (document, original) = self.documents[text.origin].clone();
            let id = Fingerprint::of_text(&text.text);
            word_counts.insert(id, count_words(&text.text));
            texts.push(Compared {
                name: text.name,
                document,
                id,
                bytes: text.text.len(),
                word_frequencies: Vec::new(),
                speaker: text.speaker,
            });
            if id != original {
                new_texts.push((id, text.text));
            }
        }
        let survey = prepared.survey;
        let traits = Traits {
            in_capitals: survey.in_capitals,
            boilerplate: survey
                .boilerplate
                .as_ref()
                .map(|shared| (shared.line_count, shared.share)),
            speakers: survey.speakers.len(),
            has_timestamps: survey.has_timestamps,
            from_gutenberg: survey.from_gutenberg,
            mostly_markup: survey.mostly_markup,
        };
        let collection = Collection {
            preparation: self.preparation.clone(),
            texts,
            skipped: prepared.skipped,
            traits,
        };
        Cleaned {
            collection: Arc::new(collection),
            new_texts,
            word_counts,
            speakers: survey.speakers,
            absent_speakers: survey.absent_speakers,
            shared_lines: survey.boilerplate.map(|shared| shared.lines).unwrap_or_default(),
        }
    }
}
