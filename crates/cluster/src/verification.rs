//! Whether a text is by the author that is claimed for it. The texts of everyone else serve as
//! impostors (Koppel and Winter 2014): a true claim stands out from them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::numeric::{deviation, mean, square};

/// Fewer documents by others do not show what is usual.
pub const FEWEST_IMPOSTORS: usize = 5;
/// Below this probability a claim is called doubtful, and from 1 less this, borne out.
pub const DOUBTFUL: f64 = 0.2;
/// How far a true claim stands out before any trial, as among essays and stories of a few pages.
const EXPECTED_LEAD: f64 = 1.4;
/// That expectation weighs as much as this many trials.
const EXPECTATION_WEIGHT: f64 = 5.0;
const LEAST_LEAD: f64 = 0.25;
/// With n trials, this many more are imagined, of which one on each side defies the evidence.
/// So many impostors are too, with the spread of 1 that their leads have in theory.
const IMAGINED_TRIALS: f64 = 20.0;
/// No number of trials makes the probabilities more extreme than this many do.
const MOST_TRIALS: f64 = 80.0;

/// What is said of one text's author.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Said {
    pub known: Option<usize>,
    pub claimed: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    /// One for each item with a claim, in order.
    pub claims: Vec<Claim>,
    /// The same test on each known text, against its author's other documents.
    pub true_claims: Tally,
    /// And on the impostors, against each author.
    pub false_claims: Tally,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub item: usize,
    pub author: usize,
    /// How many other documents of that author it was held against.
    pub known: usize,
    /// At even odds beforehand.
    pub probability: Result<f64, Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    NoKnownText,
    TooFewImpostors,
    TooShort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub tried: usize,
    /// On the wrong side of a half.
    pub wrong: usize,
    /// So far on the wrong side as to be called doubtful, or borne out.
    pub badly_wrong: usize,
}

impl Tally {
    fn of(chances_of_truth: impl Iterator<Item = f64>) -> Self {
        chances_of_truth.fold(Self::default(), |tally, chance| Self {
            tried: tally.tried + 1,
            wrong: tally.wrong + usize::from(chance < 0.5),
            badly_wrong: tally.badly_wrong + usize::from(chance < DOUBTFUL),
        })
    }
}

impl Verification {
    /// Takes in the claims and trials of further texts.
    pub fn add(&mut self, more: &Self) {
        self.claims.extend(&more.claims);
        self.claims.sort_by_key(|claim| claim.item);
        let tallies = [&mut self.true_claims, &mut self.false_claims];
        for (tally, more) in tallies.into_iter().zip([more.true_claims, more.false_claims]) {
            tally.tried += more.tried;
            tally.wrong += more.wrong;
            tally.badly_wrong += more.badly_wrong;
        }
    }
}

/// Judges every claim. `likeness` is centred, and items with equal `origins` are never compared.
pub fn verify(
    likeness: impl Fn(usize, usize) -> f64,
    said: &[Said],
    origins: &[usize],
) -> Verification {
    let (mut claims, mut own_leads, mut other_leads) = (Vec::new(), BTreeMap::new(), Vec::new());
    let mut own_trials = Vec::new();
    let documents = |items: &[usize]| BTreeSet::from_iter(items.iter().map(|&it| origins[it]));
    let those = |is: &dyn Fn(usize) -> bool| Vec::from_iter((0..said.len()).filter(|&it| is(it)));
    let authors = said.iter().flat_map(|said| [said.known, said.claimed]).flatten();
    for author in BTreeSet::from_iter(authors) {
        let claimed = those(&|item| said[item].claimed == Some(author));
        let known = those(&|item| said[item].known == Some(author));
        let theirs = &documents(&known) | &documents(&claimed);
        let impostors = those(&|item| !theirs.contains(&origins[item]));
        let has_impostors = documents(&impostors).len() >= FEWEST_IMPOSTORS;
        let apart_from = |item: usize, others: &[usize]| {
            Vec::from_iter(others.iter().copied().filter(|&other| origins[other] != origins[item]))
        };
        let lead = |item: usize| match apart_from(item, &known) {
            known if known.is_empty() => Err(Obstacle::NoKnownText),
            _ if !has_impostors => Err(Obstacle::TooFewImpostors),
            known => Ok(lead(&likeness, said, item, [&known, &apart_from(item, &impostors)])),
        };
        for &item in &claimed {
            let known = documents(&apart_from(item, &known)).len();
            claims.push(Claim { item, author, known, probability: lead(item) });
        }
        for item in spread_over(&known) {
            if let Ok(lead) = lead(item) {
                own_trials.push(lead);
                own_leads.entry(origins[item]).or_insert(lead);
            }
        }
        other_leads.extend(spread_over(&impostors).filter_map(|item| lead(item).ok()));
    }

    let trials = own_leads.len() as f64;
    let squares: f64 = other_leads.iter().map(|&lead| square(lead)).sum();
    let spread =
        ((squares + IMAGINED_TRIALS) / (other_leads.len() as f64 + IMAGINED_TRIALS)).sqrt();
    let usual = (own_leads.values().sum::<f64>() / spread + EXPECTATION_WEIGHT * EXPECTED_LEAD)
        / (trials + EXPECTATION_WEIGHT);
    let chance = |lead: f64| probability(lead / spread, usual.max(LEAST_LEAD), trials);
    claims.iter_mut().for_each(|claim| claim.probability = claim.probability.map(chance));
    claims.sort_by_key(|claim| claim.item);
    Verification {
        claims,
        true_claims: Tally::of(own_trials.into_iter().map(chance)),
        false_claims: Tally::of(other_leads.into_iter().map(|lead| 1.0 - chance(lead))),
    }
}

/// The texts that are tried for one author, which bounds the time.
fn spread_over(items: &[usize]) -> impl Iterator<Item = usize> {
    const MOST: usize = 50;
    items.iter().copied().step_by(items.len().div_ceil(MOST).max(1))
}

/// By how many standard deviations a text is liker the known ones than the impostors are, and than
/// it is like the impostors: the mean of the two.
///
/// The texts in question often share a task that the known ones do not. So where there are enough,
/// what is usual is taken from pairs of the same kind: of a text in question with a known one.
fn lead(
    likeness: impl Fn(usize, usize) -> f64,
    said: &[Said],
    item: usize,
    [known, impostors]: [&[usize]; 2],
) -> f64 {
    let to_known =
        |text: usize| known.iter().map(|&it| likeness(text, it)).sum::<f64>() / known.len() as f64;
    let own = to_known(item);
    let beyond = |value: &dyn Fn(usize) -> f64, is_known: bool| {
        let all = Vec::from_iter(impostors.iter().map(|&other| value(other)));
        let of_kind =
            impostors.iter().zip(&all).filter(|it| said[*it.0].known.is_some() == is_known);
        let of_kind = Vec::from_iter(of_kind.map(|it| *it.1));
        let usual = mean(if of_kind.len() >= FEWEST_IMPOSTORS { &of_kind } else { &all });
        let spread = deviation(&all);
        if spread > 1e-9 { (own - usual) / spread } else { 0.0 }
    };
    (beyond(&to_known, said[item].known.is_some()) + beyond(&|other| likeness(item, other), true))
        / 2.0
}

/// In units of its spread, an impostor's lead is normal about 0. The author's is about the `usual`
/// one or, since a new text may be on a new subject, about half of it.
fn probability(lead: f64, usual: f64, trials: f64) -> f64 {
    let odds_about = |centre: f64| libm::exp(centre * lead - square(centre) / 2.0);
    let chance = 1.0 - 1.0 / (1.0 + (odds_about(usual) + odds_about(usual / 2.0)) / 2.0);
    let surprise = 1.0 / (trials.min(MOST_TRIALS) + IMAGINED_TRIALS);
    surprise + (1.0 - 2.0 * surprise) * chance
}
