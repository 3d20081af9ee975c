//! Which of the known classes an unlabelled text belongs to, and how sure that is.
//!
//! `scores` learns to rate a text against each class, `trials` repeats that on labelled texts with
//! their label hidden, and `calibration` learns from the trials what a score is worth.

mod calibration;
mod collection;
mod kernel;
mod scores;
mod trials;

use serde::{Deserialize, Serialize};

use crate::labels::{cluster_count, sizes};
use calibration::{Calibration, Chances};
use collection::{Collection, by_origin};
use scores::{Profile, Scorer};
use trials::{Trials, Unit};

/// With fewer, even a faultless record does not make 9 in 10 likely: (n + 1) / (n + 2) < 0.9.
pub const FEWEST_TESTED_DOCUMENTS: usize = 8;

/// What is known beforehand of the texts in question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Candidates {
    /// Each may belong to none of the classes.
    Open,
    /// Each surely belongs to one.
    Closed,
    /// Each may belong to none, but they come as the labelled ones came, like more answers to one
    /// question. So the trials hold for them as they are.
    SameSource,
}

/// The answers for all unlabelled texts, and the evidence for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribution {
    /// One for each unlabelled item, in the items' order.
    pub items: Vec<Verdict>,
    /// One for each origin that has several unlabelled items, in the order of their first.
    pub wholes: Vec<Verdict>,
    /// The trials behind the probabilities in `items`.
    pub item_trials: Record,
    /// The trials behind those in `wholes`. `None` if there are no wholes.
    pub whole_trials: Option<Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The one item, or the parts of the whole.
    pub items: Vec<usize>,
    /// From the likeliest. A class whose only texts share this text's origin is left out.
    pub candidates: Vec<Candidate>,
    /// With the candidates' probabilities it sums to 1. It is 0 if the candidates are closed, and
    /// `None` if the trials were too few.
    pub none_of_these: Option<f64>,
    /// The best score less the next. `None` with fewer than two candidates.
    pub margin: Option<f64>,
    /// The best class by Delta alone. `None` without Delta, or if it cannot tell the best apart.
    pub delta_choice: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub class: usize,
    /// Greater is more alike, and 0 is this text's mean over the candidates.
    pub score: f64,
    pub probability: Option<f64>,
}

/// How labelled texts fared when their label was hidden.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Whether the trials were enough to give probabilities.
    pub calibrated: bool,
    /// The different documents among `texts`.
    pub documents: usize,
    /// Each labelled text whose class has another document, tried with its own document hidden.
    pub texts: Vec<HiddenText>,
    /// How many classes were hidden whole.
    pub hidden_classes: usize,
    /// How many texts were tried with their whole class hidden.
    pub absent_trials: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HiddenText {
    /// The item, or the first part of the whole.
    pub item: usize,
    pub class: usize,
    /// Its score for its own class, on the scale of [`Candidate::score`].
    pub own_score: f64,
    /// The class with its best score.
    pub choice: usize,
}

impl Record {
    /// How many of `texts` went to their own class.
    pub fn right(&self) -> usize {
        self.texts.iter().filter(|text| text.choice == text.class).count()
    }

    /// Whether more went there than if the same choices were dealt at random, by two standard errors.
    pub fn beats_chance(&self) -> bool {
        let tried = self.texts.len() as f64;
        let classes = Vec::from_iter(self.texts.iter().map(|text| text.class));
        let members = sizes(&classes, cluster_count(&classes));
        let expected: usize = self.texts.iter().filter_map(|text| members.get(text.choice)).sum();
        let chance = expected as f64 / (tried * tried);
        // The parts of a document are not independent.
        let error = (chance * (1.0 - chance) / self.documents as f64).sqrt();
        self.right() as f64 / tried > chance + 2.0 * error
    }
}

impl Verdict {
    /// Whether "none of these" is likelier than the best candidate.
    pub fn fits_none(&self) -> bool {
        self.none_of_these > self.candidates.first().and_then(|best| best.probability)
    }
}

/// Rates every item without a class against every class. The time grows as the cube of the number
/// of items with one.
///
/// `likeness` is greater, and `delta` smaller, for texts that are more alike; both are symmetric.
/// Their scale and zero make no difference. Items with equal `origins` are never compared.
pub fn attribute(
    likeness: impl Fn(usize, usize) -> f64,
    delta: Option<&dyn Fn(usize, usize) -> f64>,
    classes: &[Option<usize>],
    origins: &[usize],
    candidates: Candidates,
) -> Attribution {
    let collection = Collection::new(classes, origins, candidates);
    let scorer = Scorer::new(&collection, kernel::centred(&collection, &likeness));
    let scores = scorer.scores();
    let by_delta = delta.map(|delta| kernel::centred(&collection, &|a, b| -delta(a, b)));
    let delta_choice = |items: &[usize]| {
        let kernel = by_delta.as_ref()?;
        let summed = |column| items.iter().map(|&item| kernel[(item, column)]).sum();
        let score = |slot| collection.mean_in(slot, summed).unwrap_or(0.0);
        let best = Profile::new(collection.candidates_for(items[0]), score).clear_best()?;
        Some(collection.classes[best])
    };
    let unknown: Vec<usize> = (0..classes.len()).filter(|&item| classes[item].is_none()).collect();
    let documents = by_origin(&unknown, |item| origins[item]);

    let judge = |documents: &[Vec<usize>], unit: Unit| {
        let trials = Trials::run(&collection, &scorer, unit);
        let calibration = Calibration::fit(&trials, &collection.weights, candidates);
        // Each text with its profile, and its share of its document.
        let mut texts: Vec<(&[usize], Profile, f64)> = Vec::new();
        for parts in documents {
            for items in parts.chunks(if unit == Unit::Item { 1 } else { parts.len() }) {
                let profile = Profile::of_rows(&scores, items, collection.candidates_for(items[0]));
                texts.push((items, profile, items.len() as f64 / parts.len() as f64));
            }
        }
        texts.sort_by_key(|text| text.0[0]);
        // A lone candidate's score is 0 by construction, which says nothing.
        let has_choice = |profile: &Profile| profile.slots.len() > 1;
        let judged = texts.iter().filter(|text| has_choice(&text.1)).map(|text| (&text.1, text.2));
        let chances = calibration.as_ref().map(|fit| fit.judge(&trials, &Vec::from_iter(judged)));
        let mut chances = chances.into_iter().flatten();
        let verdict = |(items, profile, _): &(&[usize], Profile, f64)| {
            let chances = if has_choice(profile) { chances.next() } else { None };
            let (items, delta_choice) = (items.to_vec(), delta_choice(items));
            Verdict { items, delta_choice, ..verdict(&collection, profile, chances) }
        };
        let verdicts: Vec<Verdict> = texts.iter().map(verdict).collect();
        (verdicts, Record { calibrated: calibration.is_some(), ..trials.record })
    };
    let (items, item_trials) = judge(&documents, Unit::Item);
    let in_parts = Vec::from_iter(documents.into_iter().filter(|parts| parts.len() > 1));
    let (wholes, whole_trials) =
        (!in_parts.is_empty()).then(|| judge(&in_parts, Unit::Whole)).unzip();
    Attribution { items, wholes: wholes.unwrap_or_default(), item_trials, whole_trials }
}

fn verdict(collection: &Collection, profile: &Profile, chances: Option<Chances>) -> Verdict {
    let candidate = |at: usize| Candidate {
        class: collection.classes[profile.slots[at]],
        score: profile.scores[at],
        probability: chances.as_ref().map(|(each, _)| each[at]),
    };
    let mut candidates: Vec<Candidate> = (0..profile.slots.len()).map(candidate).collect();
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    Verdict {
        items: Vec::new(),
        margin: candidates.get(1).map(|next| candidates[0].score - next.score),
        candidates,
        none_of_these: chances.map(|(_, none)| none),
        delta_choice: None,
    }
}
