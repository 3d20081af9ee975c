//! Which of the known classes an unlabelled text belongs to, and how sure that is.
//!
//! `scores` rates a text against each class, `trials` repeats that on labelled texts with their
//! label hidden, and `calibration` learns from the trials what a score is worth.

mod calibration;
mod scores;
mod trials;

use serde::{Deserialize, Serialize};

use calibration::Calibration;
use scores::{Collection, Measure, Profile, Scorer};
use trials::{Trials, Unit};

/// With fewer, even a faultless record does not make 9 in 10 likely: (n + 1) / (n + 2) < 0.9.
pub const FEWEST_TESTED_DOCUMENTS: usize = 8;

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
    /// With the candidates' probabilities it sums to 1. `None` if the trials were too few.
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
}

/// Rates every item without a class against every class.
///
/// `likeness` is greater, and `delta` smaller, for texts that are more alike; both are symmetric.
/// Their scale and zero make no difference. Items with equal `origins` are never compared.
pub fn attribute(
    likeness: impl Fn(usize, usize) -> f64,
    delta: Option<&dyn Fn(usize, usize) -> f64>,
    classes: &[Option<usize>],
    origins: &[usize],
) -> Attribution {
    let collection = Collection::new(classes, origins);
    let by_delta = |a, b| delta.map_or(0.0, |delta| -delta(a, b));
    let delta_scorer = delta.map(|_| Scorer::new(&collection, &by_delta));
    // The two measures err on different texts, so each gets an equal say.
    let likeness_weight = Scorer::new(&collection, &likeness).weight();
    let delta_weight = delta_scorer.as_ref().map_or(0.0, Scorer::weight);
    let share = if likeness_weight > 0.0 && delta_weight > 0.0 { 0.5 } else { 1.0 };
    let both: Measure =
        &|a, b| share * (likeness_weight * likeness(a, b) + delta_weight * by_delta(a, b));
    let scorer = Scorer::new(&collection, both);

    let judge = |texts: Vec<Vec<usize>>, unit: Unit| {
        let trials = Trials::run(&collection, &scorer, unit);
        let calibration = Calibration::fit(&trials, collection.class_count());
        let verdict = |items: Vec<usize>| {
            let delta_choice = delta_scorer.as_ref().and_then(|scorer| {
                scorer.profile(&items).clear_best().map(|slot| collection.class_in(slot))
            });
            let profile = scorer.profile(&items);
            Verdict { items, delta_choice, ..verdict(&collection, &profile, calibration.as_ref()) }
        };
        let verdicts: Vec<Verdict> = texts.into_iter().map(verdict).collect();
        (verdicts, Record { calibrated: calibration.is_some(), ..trials.record })
    };
    let unknown: Vec<usize> = (0..classes.len()).filter(|&item| classes[item].is_none()).collect();
    let (items, item_trials) = judge(unknown.iter().map(|&item| vec![item]).collect(), Unit::Item);
    let mut in_parts = collection.by_origin(&unknown);
    in_parts.retain(|parts| parts.len() > 1);
    let (wholes, whole_trials) =
        (!in_parts.is_empty()).then(|| judge(in_parts, Unit::Whole)).unzip();
    Attribution { items, wholes: wholes.unwrap_or_default(), item_trials, whole_trials }
}

fn verdict(collection: &Collection, profile: &Profile, fitted: Option<&Calibration>) -> Verdict {
    // A lone candidate's score is 0 by construction, which says nothing.
    let chances = fitted.filter(|_| profile.slots.len() > 1).map(|fit| fit.chances(profile));
    let candidate = |at: usize| Candidate {
        class: collection.class_in(profile.slots[at]),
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
