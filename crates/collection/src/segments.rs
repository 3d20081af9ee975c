//! Documents to the texts that are compared.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::{
    Cleanup, Document, Format, Preparation, Skipped, Speaker, Survey, Traits, count_words,
    name_of_role, prepare,
};

use textkin_jobs::{Needs, Work, Worker};

use crate::Fingerprint;

/// A document, a part of one or a speaker's words in it, after the clean-up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub name: String,
    /// The name of the document that it comes from.
    pub document: String,
    pub text_id: Fingerprint,
    /// Its text before any clean-up or sample, where the texts are at hand.
    pub whole_id: Fingerprint,
    pub bytes: usize,
    /// Whose words it is, if each speaker's are a text of their own.
    pub speaker: Option<String>,
}

impl Segment {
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
pub(crate) fn wholes<'a>(texts: impl Iterator<Item = &'a Segment>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |text: &'a Segment| {
        let next = numbers.len();
        *numbers.entry((&text.document, &text.speaker)).or_insert(next)
    };
    texts.map(number).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segments {
    pub preparation: Preparation,
    pub texts: Vec<Segment>,
    pub skipped: Vec<Skipped>,
    pub traits: Traits,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cleaned {
    pub segments: Arc<Segments>,
    /// Only the texts that the clean-up changed.
    pub new_texts: Vec<(Fingerprint, Arc<str>)>,
    /// How many words each of the segments has.
    pub word_counts: HashMap<Fingerprint, usize>,
    pub speakers: Vec<Speaker>,
    /// The names in the clean-up that no speaker has.
    pub absent_speakers: Vec<String>,
    /// Of the boilerplate that is there, or of the template that was removed.
    pub shared_lines: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prepare {
    pub documents: Vec<(String, Fingerprint)>,
    pub preparation: Preparation,
    /// What most documents quote from a source is no template: the user wants to know of it.
    pub has_sources: bool,
}

impl Work for Prepare {
    type Output = Cleaned;
    const IS_LARGE: bool = true;

    fn needs(&self) -> Needs {
        Needs::texts(&Vec::from_iter(self.documents.iter().map(|document| document.1)))
    }

    fn run(&self, worker: &mut Worker) -> Cleaned {
        let document = |(name, id): &(String, Fingerprint)| {
            Document::new(name.clone(), worker.text(*id).clone(), Format::Text)
        };
        let mut preparation = self.preparation.clone();
        preparation.switched_off.extend(self.has_sources.then_some(Cleanup::Template));
        let prepared = prepare(&Vec::from_iter(self.documents.iter().map(document)), &preparation);
        let (mut texts, mut new_texts, mut word_counts) = (Vec::new(), Vec::new(), HashMap::new());
        for text in prepared.texts {
            let (document, original) = self.documents[text.origin].clone();
            let id = Fingerprint::of_text(&text.text);
            word_counts.insert(id, count_words(&text.text));
            let is_uncut = Arc::ptr_eq(&text.whole, &text.text);
            let whole_id = if is_uncut { id } else { Fingerprint::of_text(&text.whole) };
            new_texts
                .extend((whole_id != id && whole_id != original).then_some((whole_id, text.whole)));
            texts.push(Segment {
                whole_id,
                name: text.name,
                document,
                text_id: id,
                bytes: text.text.len(),
                speaker: text.speaker,
            });
            if id != original {
                new_texts.push((id, text.text));
            }
        }
        let Survey { traits, speakers, absent_speakers, shared_lines } = prepared.survey;
        let (preparation, skipped) = (self.preparation.clone(), prepared.skipped);
        let segments = Arc::new(Segments { preparation, texts, skipped, traits });
        Cleaned { segments, new_texts, word_counts, speakers, absent_speakers, shared_lines }
    }
}
