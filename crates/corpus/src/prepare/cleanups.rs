//! The clean-ups that are made unasked, wherever the texts call for them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{PreparedText, capitals, markup, non_answers, stamped, template::Template};
use crate::document::as_lines;
use crate::references::without_references;
use crate::{Document, Skipped};

/// A clean-up of something that would decide the clusters, though it says nothing about the texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cleanup {
    /// Project Gutenberg's header and licence are removed.
    Gutenberg,
    /// Tags are removed from texts that are full of them, though not saved as HTML or XML.
    Tags,
    TimeStamps,
    /// Texts in capitals are given the letter case of the others.
    Capitals,
    /// Lists of references are removed.
    References,
    /// Wording that most texts share is removed.
    Template,
    /// Texts such as "n/a" are set aside.
    NonAnswers,
}

impl Cleanup {
    /// In the order in which they are made.
    pub const ALL: [Self; 7] = [
        Self::Gutenberg,
        Self::Tags,
        Self::TimeStamps,
        Self::Capitals,
        Self::References,
        Self::Template,
        Self::NonAnswers,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Gutenberg => "gutenberg",
            Self::Tags => "tags",
            Self::TimeStamps => "time-stamps",
            Self::Capitals => "capitals",
            Self::References => "references",
            Self::Template => "template",
            Self::NonAnswers => "non-answers",
        }
    }
}

/// A clean-up that changed something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Done {
    pub cleanup: Cleanup,
    /// The names of the documents that it changed or set aside.
    pub documents: Vec<String>,
}

const NON_ANSWER: &str = "It is a non-answer, such as “n/a” or “No comment”.";

/// Makes the clean-ups that are wanted, and keeps the record of them.
pub(super) struct Cleaner<'a> {
    documents: &'a [Document],
    wanted: BTreeSet<Cleanup>,
    pub done: Vec<Done>,
    /// The longest passages of the template that was removed.
    pub template: Vec<String>,
}

impl<'a> Cleaner<'a> {
    pub fn new(documents: &'a [Document], wanted: BTreeSet<Cleanup>) -> Self {
        Self { documents, wanted, done: Vec::new(), template: Vec::new() }
    }

    pub fn wants(&self, cleanup: Cleanup) -> bool {
        self.wanted.contains(&cleanup)
    }

    pub fn has_done(&self, cleanup: Cleanup) -> bool {
        self.done.iter().any(|done| done.cleanup == cleanup)
    }

    /// `origins` are in order.
    pub fn record(&mut self, cleanup: Cleanup, mut origins: Vec<usize>) {
        origins.dedup();
        if !origins.is_empty() {
            let documents = origins.iter().map(|&at| self.documents[at].name.clone()).collect();
            self.done.push(Done { cleanup, documents });
        }
    }

    /// Each step uncovers work for the next: a template may be stamped, and may hold a non-answer.
    pub fn clean(&mut self, texts: &mut Vec<PreparedText>, skipped: &mut Vec<Skipped>) {
        self.rewrite(Cleanup::Tags, texts, markup::without_tags);
        self.rewrite(Cleanup::TimeStamps, texts, stamped::without_stamps);
        self.rewrite(Cleanup::Capitals, texts, capitals::in_usual_case);
        self.rewrite(Cleanup::References, texts, without_references);
        let mut passages = Vec::new();
        self.rewrite(Cleanup::Template, texts, |texts| {
            let Some(template) = Template::find(texts) else { return Vec::new() };
            passages = template.passages();
            texts.iter().map(|text| template.remove_from(text)).enumerate().collect()
        });
        self.template = passages;
        if self.wants(Cleanup::NonAnswers) {
            let mut verdicts = non_answers::among(&plain(texts)).into_iter();
            let aside: Vec<_> = texts.extract_if(.., |_| verdicts.next() == Some(true)).collect();
            self.record(Cleanup::NonAnswers, aside.iter().map(|text| text.origin).collect());
            skipped.extend(aside.into_iter().map(|text| Skipped::new(text.name, NON_ANSWER)));
        }
    }

    /// `changes` gives places among the texts, each with its new text. No text is cleaned away.
    fn rewrite(
        &mut self,
        cleanup: Cleanup,
        texts: &mut [PreparedText],
        changes: impl FnOnce(&[&str]) -> Vec<(usize, String)>,
    ) {
        if !self.wants(cleanup) {
            return;
        }
        let mut origins = Vec::new();
        for (at, new) in changes(&plain(texts)) {
            if !new.trim().is_empty() && new.trim() != texts[at].text.trim() {
                texts[at].text = as_lines(&new);
                origins.push(texts[at].origin);
            }
        }
        self.record(cleanup, origins);
    }
}

fn plain(texts: &[PreparedText]) -> Vec<&str> {
    texts.iter().map(|text| &*text.text).collect()
}
