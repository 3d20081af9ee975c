//! Where the unlabelled documents belong.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::attribution::{self, Candidates, Verdict, attribute};
use textkin_cluster::{DistanceMatrix, Likeness, sample_indices};
use textkin_collection::Arrange;
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};
use textkin_likeness::style::{TO_ATTRIBUTE, likeness_in_style};
use textkin_likeness::{Distance, Distinct, Space, likeness_in_subject};
use textkin_signals::{Delta, Material, Signal, Tfidf, Triangle};

use crate::overview::nearest;
use crate::part::all;
use crate::plan::Plan;
use crate::{Halt, Need};

/// In a large collection, so many labelled texts are held against so many unlabelled at a time.
const MOST_KNOWN: usize = 1_000;
const UNKNOWN_AT_A_TIME: usize = 1_000;

/// Its items are places in the roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribution {
    pub found: attribution::Attribution,
    /// For each of `found.items`, its nearest labelled neighbours and their distances.
    pub nearest: Vec<Vec<(usize, f64)>>,
    pub judged_by: JudgedBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JudgedBy {
    /// There are no texts at hand.
    DistanceInUse,
    CompressionAndStyle,
    /// In a large collection, TF-IDF stands in for compression.
    WordsAndStyle,
    /// There, words and runs of characters alone are used if they do better in the trials.
    Subject,
}

impl Attribution {
    /// One for each unlabelled document: of the whole, where it is in parts.
    pub fn answers(&self) -> Vec<&Verdict> {
        let in_wholes: HashSet<&usize> =
            self.found.wholes.iter().flat_map(|whole| &whole.items).collect();
        let singles =
            self.found.items.iter().filter(|verdict| !in_wholes.contains(&verdict.items[0]));
        let mut answers: Vec<&Verdict> = self.found.wholes.iter().chain(singles).collect();
        answers.retain(|verdict| !verdict.candidates.is_empty());
        answers.arrange_by_key(|verdict| verdict.items[0]);
        answers
    }

    /// The trials that a verdict's probabilities rest on.
    pub fn record_of(&self, verdict: &Verdict) -> &attribution::Record {
        self.found
            .whole_trials
            .as_ref()
            .filter(|_| verdict.items.len() > 1)
            .unwrap_or(&self.found.item_trials)
    }
}

pub(super) fn plan(plan: &mut Plan, classes: &[Option<usize>]) -> Result<Arc<Attribution>, Halt> {
    let (roster, delta_words) = (plan.roster, Some(plan.settings.words_for_delta()));
    let has_unlabelled = classes.contains(&None);
    let candidates = if plan.settings.closed { Candidates::Closed } else { Candidates::Open };
    let work = |places: Vec<usize>, spaces, texts: &[Fingerprint]| Attribute {
        classes: places.iter().map(|&at| classes[at]).collect(),
        origins: places.iter().map(|&at| roster.origins[at]).collect(),
        texts: places.iter().filter_map(|&at| texts.get(at).copied()).collect(),
        places,
        spaces,
        delta_words,
        candidates,
    };
    let basis = (plan.basis_of_distances(), classes, &roster.origins, candidates);
    plan.remembered("attribution", &basis, |plan| {
        let is_whole = plan.measured.sample.is_whole();
        let texts = match plan.texts(Need::Study) {
            Ok(texts) if has_unlabelled => Some(texts),
            Err(obstacle) if has_unlabelled && !is_whole => return Err(obstacle.into()),
            _ if !is_whole => return Err(Halt::NotAsked),
            _ => None,
        };
        let shown = plan.measured.space.clone();
        let best = if is_whole && texts.is_some() { plan.compressed()? } else { shown.clone() };
        let (spaces, texts) =
            (is_whole.then_some([best, shown]), texts.as_ref().map_or(&[][..], |it| it));
        let batches = batches(classes, &roster.origins, MOST_KNOWN, plan.seed()).into_iter();
        let mut found =
            all(batches.map(|places| plan.ask(work(places, spaces.clone(), texts))))?.into_iter();
        let mut whole = found.next().ok_or(Halt::NotAsked)?;
        for more in found {
            let whole = Arc::make_mut(&mut whole);
            whole.found.items.extend_from_slice(&more.found.items);
            whole.found.wholes.extend_from_slice(&more.found.wholes);
            whole.nearest.extend_from_slice(&more.nearest);
        }
        Ok(whole)
    })
}

/// The same labelled places with each share of the unlabelled. The parts of a document stay together.
pub(super) fn batches(
    classes: &[Option<usize>],
    origins: &[usize],
    most_known: usize,
    seed: u64,
) -> Vec<Vec<usize>> {
    let (known, unknown): (Vec<usize>, Vec<usize>) =
        (0..classes.len()).partition(|&at| classes[at].is_some());
    if known.len() <= most_known && unknown.len() <= UNKNOWN_AT_A_TIME {
        return vec![(0..classes.len()).collect()];
    }
    // Each class gives an equal share as far as it can, so that no small one is lost.
    let mut by_class: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    known.into_iter().for_each(|at| by_class.entry(classes[at]).or_default().push(at));
    let mut by_size = Vec::from_iter(by_class.into_values());
    by_size.arrange_by_key(Vec::len);
    let mut known = Vec::new();
    for (members, left) in by_size.iter().zip((1..=by_size.len()).rev()) {
        let share = most_known.saturating_sub(known.len()).div_ceil(left);
        known.extend(sample_indices(members.len(), share, seed).into_iter().map(|at| members[at]));
    }
    known.arrange();
    let mut batches: Vec<Vec<usize>> = Vec::new();
    for parts in unknown
        .chunk_by(|&a, &b| origins[a] == origins[b])
        .flat_map(|it| it.chunks(UNKNOWN_AT_A_TIME))
    {
        match batches.last_mut().filter(|batch| batch.len() < known.len() + UNKNOWN_AT_A_TIME) {
            Some(batch) => batch.extend(parts),
            None => batches.push([&known, parts].concat()),
        }
    }
    batches
}

#[derive(Serialize, Deserialize)]
pub(super) struct Attribute {
    /// The other lists have an entry for each of these.
    pub places: Vec<usize>,
    /// The one to judge by, and the one whose distances are shown.
    pub spaces: Option<[Shared<Space>; 2]>,
    pub classes: Vec<Option<usize>>,
    /// Equal for the parts of one document.
    pub origins: Vec<usize>,
    /// Empty if words have no part in it.
    pub texts: Vec<Fingerprint>,
    /// `None` if nobody will ask what Delta says.
    pub delta_words: Option<usize>,
    pub candidates: Candidates,
}

impl Work for Attribute {
    type Output = Attribution;

    fn needs(&self) -> Needs {
        self.spaces.iter().flatten().fold(Needs::texts(&self.texts), Needs::and)
    }

    fn run(&self, worker: &mut Worker) -> Attribution {
        let spaces =
            self.spaces.as_ref().map(|spaces| spaces.each_ref().map(|space| worker.shared(space)));
        self.judge(&worker.texts(&self.texts), spaces)
    }
}

impl Attribute {
    pub fn judge(&self, texts: &[&str], spaces: Option<[Arc<Space>; 2]>) -> Attribution {
        let fits = spaces.as_ref().map(|[best, shown]| {
            // The auto distance may leave compression out, and counts the subject's words in.
            [
                if self.texts.is_empty() { best.fit() } else { best.fit_by(Distance::Corrected) },
                shown.fit(),
            ]
        });
        let log_sizes = spaces.as_ref().filter(|_| !self.texts.is_empty()).and_then(|[best, _]| {
            let all = best.members.repeated(best.log_sizes.as_ref()?);
            Some(Vec::from_iter(self.places.iter().map(|&place| all[place])))
        });
        let material = Material { texts, sizes: None };
        let by_words = if fits.is_none() { Tfidf.distances(material) } else { Triangle::default() };
        let apart = |which: usize, a, b| {
            fits.as_ref().map_or_else(
                || by_words.get(a, b),
                |fits| fits[which].between_members(self.places[a], self.places[b]),
            )
        };

        // A copy would give the answer away, as another part of the same document would.
        let copies = spaces.map_or_else(
            || Distinct::of(&self.texts),
            |[_, shown]| {
                let rows = shown.members.repeated(&Vec::from_iter(0..shown.members.different()));
                Distinct::of(self.places.iter().map(|&place| rows[place]))
            },
        );
        let origins = copies.repeated(&copies.once(&self.origins));
        let has_style = !self.texts.is_empty();
        let deltas = self.delta_words.filter(|_| has_style).map(|it| Delta(it).distances(material));
        let delta = deltas.as_ref().map(|deltas| |a, b| deltas.get(a, b));
        let delta = delta.as_ref().map(|delta| delta as &dyn Fn(usize, usize) -> f64);
        let overall = DistanceMatrix::from_fn(self.places.len(), |a, b| apart(0, a, b))
            .expect("distances are finite");
        let overall = Likeness::new(&overall, log_sizes.as_deref());
        let in_style =
            likeness_in_style(material.texts, if has_style { TO_ATTRIBUTE } else { &[] });
        let likeness = |a, b| overall.get(a, b) + in_style(a, b);
        let mut found = attribute(likeness, delta, &self.classes, &origins, self.candidates);
        let mut judged_by = match fits {
            None => JudgedBy::WordsAndStyle,
            Some(_) if has_style => JudgedBy::CompressionAndStyle,
            Some(_) => JudgedBy::DistanceInUse,
        };
        // Among so many, the trials can tell whether the label is rather one of subject.
        if fits.is_none() {
            let in_subject = likeness_in_subject(texts);
            let other = attribute(in_subject, delta, &self.classes, &origins, self.candidates);
            if other.item_trials.right() > found.item_trials.right() {
                (found, judged_by) = (other, JudgedBy::Subject);
            }
        }
        found.wholes.retain(|whole| {
            whole.items.iter().all(|&part| self.origins[part] == self.origins[whole.items[0]])
        });

        let labelled = || (0..self.places.len()).filter(|&at| self.classes[at].is_some());
        let near = |verdict: &Verdict| {
            nearest(labelled().map(|at| (self.places[at], apart(1, verdict.items[0], at))))
        };
        let nearest = found.items.iter().map(near).collect();
        let verdicts = found.items.iter_mut().chain(&mut found.wholes).flat_map(|it| &mut it.items);
        let trials = [&mut found.item_trials].into_iter().chain(&mut found.whole_trials);
        let tried = trials.flat_map(|record| &mut record.texts).map(|text| &mut text.item);
        verdicts.chain(tried).for_each(|item| *item = self.places[*item]);
        Attribution { found, nearest, judged_by }
    }
}
