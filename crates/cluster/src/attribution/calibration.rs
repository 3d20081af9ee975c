//! Turns scores into probabilities, by a conditional logit (McFadden 1974) fitted to the trials.
//!
//! A candidate's odds are exp(slope × score), and those of "none of these" exp(level).

use nalgebra::{Matrix2, Vector2};

use super::scores::Profile;
use super::trials::{Trial, Trials};
use super::{Candidates, FEWEST_TESTED_DOCUMENTS};
use crate::numeric::{greatest, mean};

/// Hiding one of few authors says little about strangers: with two, each is the other's opposite,
/// while a real stranger can lie anywhere between them. So imagined strangers join the trials.
/// They have these shares of a known text's scores, spread evenly between none and all.
const STRANGER_LIKENESS: [f64; 3] = [1.0 / 6.0, 0.5, 5.0 / 6.0];
/// The imagined strangers weigh as much as this many hidden authors.
const IMAGINED_AUTHORS: f64 = 3.0;
/// Few authors may hold no two that pass for each other, and the next one still can. So one more is
/// imagined, who does so with this chance (Jeffreys' prior).
const NEXT_LOOKS_ALIKE: f64 = 0.5;
/// A new text is often on another subject, or from another year, than its author's known ones. So
/// each trial is also taken with this share of the usual lead lost.
const FADING: f64 = 0.5;
/// The even odds that a text is a stranger's weigh as much as this many of the texts in question.
const EVEN_ODDS_WEIGHT: f64 = 10.0;
/// The normal prior's deviation for each coefficient. It keeps faultless trials from giving an
/// infinite slope, and allows odds of e¹⁰ between a typical own text and an unrelated one.
const PRIOR_DEVIATION: f64 = 10.0;
/// The unit of the scores is a typical own text's, but at least this, lest noise be magnified.
const LEAST_UNIT: f64 = 0.5;
/// Among texts from one source, strangers are rare, unless a text scores below all but this share
/// of the known ones. The same share is expected beforehand.
const UNUSUAL: f64 = 0.05;
const MOST_STEPS: usize = 50;
/// A gain in log likelihood too small to show in any probability.
const SETTLED: f64 = 1e-6;

/// Each candidate's probability, and that of none.
pub(super) type Chances = (Vec<f64>, f64);

pub(super) struct Calibration {
    candidates: Candidates,
    /// Slope and level.
    coefficients: Vector2<f64>,
    /// The slope if the right one is among the candidates.
    slope_among: f64,
    unit: f64,
    /// The chance of a case unlike any trial, by the rule of succession.
    surprise: f64,
    /// The share of strangers' texts that score as a candidate's own do.
    look_alikes: f64,
}

struct Case {
    scores: Vec<f64>,
    /// The position of the right candidate; `None` for "none of these".
    answer: Option<usize>,
    weight: f64,
}

impl Calibration {
    /// `None` if too few documents, or those of only one class, could be tried.
    pub fn fit(trials: &Trials, weights: &[f64], candidates: Candidates) -> Option<Self> {
        let classes = weights.len();
        let Trials { present, absent, record } = trials;
        if record.documents < FEWEST_TESTED_DOCUMENTS
            || present.iter().all(|trial| trial.slot == present[0].slot)
        {
            return None;
        }
        let own_scores: Vec<f64> = record.texts.iter().map(|text| text.own_score).collect();
        let unit = mean(&own_scores).max(LEAST_UNIT);
        // Present and absent weigh alike. Parts are not independent, so documents set the total.
        let total = record.documents as f64;
        let imagined = IMAGINED_AUTHORS / (IMAGINED_AUTHORS + (classes - 1) as f64);
        let mut cases = Vec::new();
        let fading = if candidates == Candidates::SameSource { 0.0 } else { FADING };
        for lost in [0.0, fading * unit] {
            for (mut case, trial) in
                weighted(present, weights, total / 2.0, 1.0).into_iter().zip(present)
            {
                let (slots, rivals) = (&trial.profile.slots, (case.scores.len() - 1).max(1) as f64);
                for (score, &slot) in case.scores.iter_mut().zip(slots) {
                    *score += if slot == trial.slot { -lost } else { lost / rivals };
                }
                cases.push(Case { answer: slots.binary_search(&trial.slot).ok(), ..case });
            }
        }
        let own_slope = (candidates == Candidates::SameSource).then(|| maximise(&cases, unit)[0]);
        cases.extend(weighted(absent, weights, total * (1.0 - imagined), 1.0));
        for factor in STRANGER_LIKENESS {
            let weight = total * imagined / STRANGER_LIKENESS.len() as f64;
            cases.extend(weighted(present, weights, weight, factor));
        }

        let mut coefficients = maximise(&cases, unit);
        if coefficients[0] <= 0.0 {
            // The scores are worthless, which leaves what was assumed beforehand.
            coefficients = Vector2::new(0.0, libm::log(classes as f64));
        }
        let surprise = 1.0 / (total + 2.0);
        // Authors are counted and not texts, since one author's texts fare alike.
        let seen = classes as f64 * look_alikes(present, absent, weights);
        let look_alikes = (seen + NEXT_LOOKS_ALIKE) / (classes + 1) as f64;
        let slope_among = own_slope.unwrap_or(coefficients[0]).max(0.0);
        Some(Self { candidates, coefficients, slope_among, unit, surprise, look_alikes })
    }

    /// Learns how common strangers are from the `texts` in question, each with its weight, and then
    /// judges each.
    pub fn judge(&self, trials: &Trials, texts: &[(&Profile, f64)]) -> Vec<Chances> {
        let profiles = texts.iter().map(|text| text.0);
        match self.candidates {
            Candidates::Closed => profiles.map(|it| (self.chances_among(it), 0.0)).collect(),
            Candidates::Open => {
                let share = self.share_of_strangers(texts);
                profiles.map(|it| self.chances(it, share)).collect()
            }
            Candidates::SameSource => {
                let share = self.strangers_by_trials(trials, texts);
                let low = quantile_of_best(&trials.present, UNUSUAL);
                let chances = |profile: &Profile| {
                    let least = if best(&profile.scores) < low { 0.5 } else { 0.01 };
                    let none = self.chances(profile, share.clamp(least, 0.95)).1;
                    let each = self.chances_among(profile).into_iter();
                    (each.map(|chance| chance * (1.0 - none)).collect(), none)
                };
                profiles.map(chances).collect()
            }
        }
    }

    /// Each candidate's probability, if the author is surely one of them.
    fn chances_among(&self, profile: &Profile) -> Vec<f64> {
        let closed = Vector2::new(self.slope_among, f64::NEG_INFINITY);
        let even = self.surprise / profile.scores.len() as f64;
        let each = shares(&closed, &profile.scores, self.unit).0;
        each.into_iter().map(|chance| (1.0 - self.surprise) * chance + even).collect()
    }

    /// Where a share of the texts are `strangers`'.
    fn chances(&self, profile: &Profile, strangers: f64) -> Chances {
        let (mut each, at_even_odds) = self.at_even_odds(profile);
        let none = with_prior(at_even_odds, strangers);
        each.iter_mut().for_each(|chance| *chance *= (1.0 - none) / (1.0 - at_even_odds));
        (each, none)
    }

    /// The share of strangers that best explains the texts in question, each with its weight
    /// (Saerens, Latinne and Decaestecker 2002).
    fn share_of_strangers(&self, texts: &[(&Profile, f64)]) -> f64 {
        let texts =
            Vec::from_iter(texts.iter().map(|&(it, weight)| (self.at_even_odds(it).1, weight)));
        let total = EVEN_ODDS_WEIGHT + texts.iter().map(|text| text.1).sum::<f64>();
        (0..MOST_STEPS).fold(0.5, |share, _| {
            let expected = texts.iter().map(|&(none, weight)| weight * with_prior(none, share));
            (EVEN_ODDS_WEIGHT / 2.0 + expected.sum::<f64>()) / total
        })
    }

    /// For texts that came as the known ones did, the share of strangers. How far
    /// they lie from the trials with their class present towards those with it absent gives it
    /// (Bella et al. 2010), even where the two overlap so much that no curve parts them well.
    fn strangers_by_trials(&self, trials: &Trials, texts: &[(&Profile, f64)]) -> f64 {
        let none = |profile: &Profile| self.at_even_odds(profile).1;
        let [present, absent] = [&trials.present, &trials.absent]
            .map(|trials| mean(&Vec::from_iter(trials.iter().map(|it| none(&it.profile)))));
        let excess: f64 = texts.iter().map(|text| none(text.0) - present).sum();
        // The nearer the two kinds of trial, the less the texts can tell.
        let gap = (absent - present).max(0.0);
        let weight = EVEN_ODDS_WEIGHT / 4.0;
        (weight * UNUSUAL + gap * excess) / (weight + gap * gap * texts.len() as f64)
    }

    fn at_even_odds(&self, profile: &Profile) -> Chances {
        let (mut each, none) = shares(&self.coefficients, &profile.scores, self.unit);
        let even = self.surprise / (2 * each.len()) as f64;
        each.iter_mut().for_each(|chance| *chance = (1.0 - self.surprise) * *chance + even);
        let none = (1.0 - self.surprise) * none + self.surprise / 2.0;
        // Look-alikes cast doubt on a good fit, and make a poor one no better.
        let fitted = none / (1.0 - none);
        let odds = fitted + self.look_alikes * (1.0 - fitted).max(0.0);
        each.iter_mut().for_each(|chance| *chance /= (1.0 - none) * (1.0 + odds));
        (each, odds / (1.0 + odds))
    }
}

fn with_prior(at_even_odds: f64, prior: f64) -> f64 {
    at_even_odds * prior / (at_even_odds * prior + (1.0 - at_even_odds) * (1.0 - prior))
}

fn best(scores: &[f64]) -> f64 {
    greatest(scores.iter().copied()).1
}

/// The best score that a `share` of the trials stay below.
fn quantile_of_best(trials: &[Trial], share: f64) -> f64 {
    let mut scores = Vec::from_iter(trials.iter().map(|trial| best(&trial.profile.scores)));
    scores.sort_by(f64::total_cmp);
    scores[(share * scores.len() as f64) as usize]
}

/// A smooth curve rises to 1, but some authors pass for each other at any score. This is their share
/// of the trials: half of their texts reach the median of a candidate's own.
fn look_alikes(present: &[Trial], absent: &[Trial], weights: &[f64]) -> f64 {
    let median = quantile_of_best(present, 0.5);
    let strangers = weighted(absent, weights, 1.0, 1.0);
    let high = strangers.iter().filter(|case| best(&case.scores) >= median);
    (2.0 * high.map(|case| case.weight).sum::<f64>()).min(1.0)
}

/// Cases whose answer is "none", with `total` weight shared among their classes by their `weights`.
fn weighted(trials: &[Trial], weights: &[f64], total: f64, factor: f64) -> Vec<Case> {
    let mut sizes = vec![0.0; weights.len()];
    trials.iter().for_each(|trial| sizes[trial.slot] += 1.0);
    let tried = weights.iter().zip(&sizes).filter(|it| *it.1 > 0.0);
    let each = total / tried.map(|it| it.0).sum::<f64>();
    trials
        .iter()
        .map(|Trial { slot, profile }| Case {
            scores: profile.scores.iter().map(|score| factor * score).collect(),
            answer: None,
            weight: each * weights[*slot] / sizes[*slot],
        })
        .collect()
}

fn shares(coefficients: &Vector2<f64>, scores: &[f64], unit: f64) -> Chances {
    let (slope, none) = (coefficients[0] / unit, coefficients[1]);
    let top = greatest(scores.iter().map(|score| slope * score)).1.max(none);
    let mut each: Vec<f64> = scores.iter().map(|score| libm::exp(slope * score - top)).collect();
    let none = libm::exp(none - top);
    let total = none + each.iter().sum::<f64>();
    each.iter_mut().for_each(|odds| *odds /= total);
    (each, none / total)
}

/// The negative log posterior, with its gradient and its curvature.
fn loss(cases: &[Case], unit: f64, at: &Vector2<f64>) -> (f64, Vector2<f64>, Matrix2<f64>) {
    let prior = 1.0 / (PRIOR_DEVIATION * PRIOR_DEVIATION);
    let (mut loss, mut gradient) = (prior * at.dot(at) / 2.0, at * prior);
    let mut curvature = Matrix2::identity() * prior;
    for case in cases {
        let (each, none) = shares(at, &case.scores, unit);
        let score = |at: usize| case.scores[at] / unit;
        let of_none = Vector2::new(0.0, 1.0);
        let (mut expected, mut second) = (of_none * none, of_none * of_none.transpose() * none);
        for (at, chance) in each.iter().enumerate() {
            expected[0] += chance * score(at);
            second[(0, 0)] += chance * score(at) * score(at);
        }
        let (chance, observed) =
            case.answer.map_or((none, of_none), |at| (each[at], Vector2::new(score(at), 0.0)));
        loss -= case.weight * libm::log(chance.max(f64::MIN_POSITIVE));
        gradient += (expected - observed) * case.weight;
        curvature += (second - expected * expected.transpose()) * case.weight;
    }
    (loss, gradient, curvature)
}

/// Newton's method, with a step that is halved whenever it overshoots.
fn maximise(cases: &[Case], unit: f64) -> Vector2<f64> {
    let mut at = Vector2::zeros();
    let (mut here, mut reach) = (loss(cases, unit, &at), 1.0);
    for _ in 0..MOST_STEPS {
        let Some(inverse) = here.2.try_inverse() else { break };
        let step = inverse * here.1 * reach;
        if step.dot(&here.1) < SETTLED {
            break;
        }
        let there = loss(cases, unit, &(at - step));
        if there.0 < here.0 {
            (at, here, reach) = (at - step, there, (2.0 * reach).min(1.0));
        } else {
            reach /= 2.0;
        }
    }
    at
}
