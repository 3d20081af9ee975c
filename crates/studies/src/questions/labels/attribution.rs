//! Where the unlabelled documents belong.

use std::collections::HashSet;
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
use crate::{Halt, Need, Settings};

/// In a large collection, so many labelled texts are held against so many unlabelled at a time.
const MOST_KNOWN: usize = 1_000;
/// Where coding is the whole job, it is worth a longer wait.
const MOST_EXAMPLES: usize = 2_000;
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

fn candidates(settings: &Settings) -> Candidates {
    if settings.closed { Candidates::Closed } else { Candidates::Open }
}

/// A text whose class is known. The parts of one document have the same origin.
pub struct Example<'a> {
    pub text: &'a str,
    pub class: usize,
    pub origin: usize,
}

/// A verdict on each of some texts from outside the collection, in their order.
pub fn code_like(examples: &[Example], new: &[&str], settings: &Settings) -> Vec<Verdict> {
    let texts = Vec::from_iter(examples.iter().map(|it| it.text).chain(new.iter().copied()));
    let classes = Vec::from_iter((0..texts.len()).map(|at| Some(examples.get(at)?.class)));
    let free = examples.iter().map(|it| it.origin + 1).max().unwrap_or(0);
    let origins = Vec::from_iter(examples.iter().map(|it| it.origin).chain(free..free + new.len()));
    let judge = |places: Vec<usize>| {
        let own = Vec::from_iter(places.iter().map(|&at| texts[at]));
        // A new text may well repeat an example, and is then to be coded by it.
        let id = |&at: &usize| Fingerprint::of(&(texts[at], classes[at].is_some()));
        let work = Attribute {
            classes: places.iter().map(|&at| classes[at]).collect(),
            origins: places.iter().map(|&at| origins[at]).collect(),
            texts: places.iter().map(id).collect(),
            places,
            spaces: None,
            delta_words: settings.words_for_delta(),
            candidates: candidates(settings),
        };
        work.judge(&own, None).found.items
    };
    let batches = batches(&classes, &origins, MOST_EXAMPLES, settings.seed.into());
    batches.into_iter().flat_map(judge).collect()
}

pub(super) fn plan(plan: &mut Plan, classes: &[Option<usize>]) -> Result<Arc<Attribution>, Halt> {
    let (roster, delta_words) = (plan.roster, plan.settings.words_for_delta());
    let has_unlabelled = classes.contains(&None);
    let candidates = candidates(plan.settings);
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
fn batches(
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
    let known = Vec::from_iter(
        sample_indices(known.len(), most_known, seed).into_iter().map(|at| known[at]),
    );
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
    places: Vec<usize>,
    /// The one to judge by, and the one whose distances are shown.
    spaces: Option<[Shared<Space>; 2]>,
    classes: Vec<Option<usize>>,
    /// Equal for the parts of one document.
    origins: Vec<usize>,
    /// Empty if words have no part in it.
    texts: Vec<Fingerprint>,
    delta_words: usize,
    candidates: Candidates,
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
    fn judge(&self, texts: &[&str], spaces: Option<[Arc<Space>; 2]>) -> Attribution {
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
        let (deltas, has_style) =
            (Delta(self.delta_words).distances(material), !self.texts.is_empty());
        let delta = |a, b| deltas.get(a, b);
        let delta = has_style.then_some(&delta as &dyn Fn(usize, usize) -> f64);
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
            let likeness = |a, b| in_subject.get(a, b);
            let other = attribute(likeness, delta, &self.classes, &origins, self.candidates);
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
