//! A text's score for each class: its mean likeness to the class's texts, less what any text has.
//!
//! "Any text" gives each class an equal weight. A plain mean would make the largest class the norm,
//! and its texts would seem to have nothing in common.

use std::collections::BTreeMap;
use std::ops::{AddAssign, SubAssign};

use crate::numeric::{greatest, mean, square};

pub(super) type Measure<'a> = &'a dyn Fn(usize, usize) -> f64;

/// Scores below this share of the likenesses that they come from are rounding errors.
const ROUNDING: f64 = 1e-9;

/// Who is labelled as what. A *slot* numbers the classes that occur, without gaps.
pub(super) struct Collection<'a> {
    pub origins: &'a [usize],
    pub slots: Vec<Option<usize>>,
    pub known: Vec<usize>,
    classes: Vec<usize>,
}

impl<'a> Collection<'a> {
    pub fn new(labels: &[Option<usize>], origins: &'a [usize]) -> Self {
        assert_eq!(labels.len(), origins.len());
        let mut classes: Vec<usize> = labels.iter().flatten().copied().collect();
        classes.sort_unstable();
        classes.dedup();
        let slots = labels.iter().map(|&label| classes.binary_search(&label?).ok()).collect();
        let known = (0..labels.len()).filter(|&item| labels[item].is_some()).collect();
        Self { origins, slots, known, classes }
    }

    pub fn class_count(&self) -> usize {
        self.classes.len()
    }

    pub fn class_in(&self, slot: usize) -> usize {
        self.classes[slot]
    }

    /// The items of each origin, in the order of the first of them.
    pub fn by_origin(&self, items: &[usize]) -> Vec<Vec<usize>> {
        let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &item in items {
            groups.entry(self.origins[item]).or_default().push(item);
        }
        let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
        groups.sort_by_key(|group| group[0]);
        groups
    }
}

/// Likeness summed over some pairs.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    sum: f64,
    pairs: f64,
}

impl Tally {
    fn mean(self) -> Option<f64> {
        (self.pairs > 0.0).then(|| self.sum / self.pairs)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.pairs += other.pairs;
    }
}

impl SubAssign for Tally {
    fn sub_assign(&mut self, other: Self) {
        self.sum -= other.sum;
        self.pairs -= other.pairs;
    }
}

/// One text's scores, which sum to 0.
#[derive(Clone)]
pub(super) struct Profile {
    pub slots: Vec<usize>,
    pub scores: Vec<f64>,
    /// How much closer than the average class the best candidate's own texts keep together.
    pub tightness: f64,
}

impl Profile {
    /// The slot with the best score, unless it is tied.
    pub fn clear_best(&self) -> Option<usize> {
        let (best, score) = greatest(self.scores.iter().copied());
        let near = self.scores.iter().filter(|&&other| other > score - ROUNDING).count();
        (near == 1 && self.slots.len() > 1).then(|| self.slots[best])
    }
}

/// A class's likeness to itself, and its mean likeness to each of the others.
#[derive(Clone, Copy, Default)]
struct Standing {
    within: Option<f64>,
    outward: Tally,
}

/// What to expect of each class that is not hidden: (slot, usual likeness, tightness).
pub(super) struct Baseline(Vec<(usize, f64, f64)>);

impl Baseline {
    fn new(standings: impl Iterator<Item = (usize, Standing)>) -> Self {
        let standings: Vec<_> = standings.collect();
        let outward = |standing: &Standing| standing.outward.mean().unwrap_or(0.0);
        let gaps: Vec<f64> = standings
            .iter()
            .filter_map(|(_, standing)| Some(standing.within? - 2.0 * outward(standing)))
            .collect();
        // A class of one document is taken to keep together as closely as the others do.
        let usual_gap = (!gaps.is_empty()).then(|| mean(&gaps));
        let expect = |(slot, standing): &(usize, Standing)| {
            let mut row = standing.outward;
            let within = standing.within.or(usual_gap.map(|gap| gap + 2.0 * outward(standing)));
            row += within.map_or(Tally::default(), |sum| Tally { sum, pairs: 1.0 });
            let usual = row.mean().unwrap_or(0.0);
            (*slot, usual, within.map_or(0.0, |within| within - 2.0 * usual))
        };
        let mut classes: Vec<_> = standings.iter().map(expect).collect();
        let centre = mean(&classes.iter().map(|class| class.2).collect::<Vec<_>>());
        classes.iter_mut().for_each(|class| class.2 -= centre);
        Self(classes)
    }

    pub fn profile(&self, row: &[Tally]) -> Profile {
        let (classes, mut scores): (Vec<_>, Vec<f64>) = self
            .0
            .iter()
            .filter_map(|&(slot, usual, tight)| Some(((slot, tight), row[slot].mean()? - usual)))
            .unzip();
        let centre = mean(&scores);
        scores.iter_mut().for_each(|score| *score -= centre);
        let best = classes.get(greatest(scores.iter().copied()).0);
        Profile {
            tightness: best.map_or(0.0, |class| class.1),
            slots: classes.iter().map(|class| class.0).collect(),
            scores,
        }
    }
}

pub(super) struct Scorer<'a> {
    collection: &'a Collection<'a>,
    measure: Measure<'a>,
    /// For each two classes, over their pairs of texts from different origins.
    between: Vec<Vec<Tally>>,
    standings: Vec<Standing>,
}

impl<'a> Scorer<'a> {
    pub fn new(collection: &'a Collection<'a>, measure: Measure<'a>) -> Self {
        let k = collection.class_count();
        let mut scorer = Self { collection, measure, between: Vec::new(), standings: Vec::new() };
        let mut between = vec![vec![Tally::default(); k]; k];
        for (item, slot) in collection.slots.iter().enumerate() {
            if let Some(slot) = *slot {
                between[slot]
                    .iter_mut()
                    .zip(scorer.row(&[item]))
                    .for_each(|(sum, more)| *sum += more);
            }
        }
        scorer.standings = (0..k).map(|slot| standing(slot, &between[slot])).collect();
        scorer.between = between;
        scorer
    }

    /// The likeness of some items of one origin to each class.
    pub fn row(&self, items: &[usize]) -> Vec<Tally> {
        let Collection { origins, slots, known, .. } = self.collection;
        let mut row = vec![Tally::default(); self.collection.class_count()];
        for &item in items {
            for &other in known.iter().filter(|&&other| origins[other] != origins[item]) {
                let likeness = (self.measure)(item, other);
                if let Some(slot) = slots[other].filter(|_| likeness.is_finite()) {
                    row[slot] += Tally { sum: likeness, pairs: 1.0 };
                }
            }
        }
        row
    }

    pub fn profile(&self, items: &[usize]) -> Profile {
        self.baseline().profile(&self.row(items))
    }

    /// The factor that gives the scores a root mean square of 1; 0 if they do not vary.
    pub fn weight(&self) -> f64 {
        let baseline = self.baseline();
        let (mut squares, mut count, mut size) = (0.0, 0.0, 0.0);
        for item in 0..self.collection.slots.len() {
            let row = self.row(&[item]);
            size += row.iter().filter_map(|tally| tally.mean()).map(square).sum::<f64>();
            let scores = baseline.profile(&row).scores;
            count += scores.len() as f64;
            squares += scores.into_iter().map(square).sum::<f64>();
        }
        if squares > square(ROUNDING) * size { (count / squares).sqrt() } else { 0.0 }
    }

    fn baseline(&self) -> Baseline {
        Baseline::new(self.standings.iter().copied().enumerate())
    }

    /// The baseline as it would be if a class had never been there.
    pub fn without_class(&self, hidden: usize) -> Baseline {
        self.with_row(hidden, &vec![Tally::default(); self.between.len()])
    }

    /// The baseline as it would be without one document of a class, whose `row` is given.
    pub fn without_document(&self, slot: usize, row: &[Tally]) -> Baseline {
        let mut left = self.between[slot].clone();
        left.iter_mut().zip(row).for_each(|(sum, &gone)| *sum -= gone);
        // Within its class, each of its pairs was counted from both ends.
        left[slot] -= row[slot];
        self.with_row(slot, &left)
    }

    fn with_row(&self, changed: usize, row: &[Tally]) -> Baseline {
        let standing_of = |slot: usize| {
            if slot == changed {
                let is_left = row.iter().any(|tally| tally.pairs > 0.0);
                return is_left.then(|| (slot, standing(slot, row)));
            }
            let mut standing = self.standings[slot];
            standing.outward -= as_one(self.between[changed][slot]);
            standing.outward += as_one(row[slot]);
            Some((slot, standing))
        };
        Baseline::new((0..row.len()).filter_map(standing_of))
    }
}

/// The same mean with the weight of one pair, so that every class counts alike.
fn as_one(tally: Tally) -> Tally {
    tally.mean().map_or(Tally::default(), |sum| Tally { sum, pairs: 1.0 })
}

fn standing(slot: usize, row: &[Tally]) -> Standing {
    let mut outward = Tally::default();
    (0..row.len()).filter(|&other| other != slot).for_each(|other| outward += as_one(row[other]));
    Standing { within: row[slot].mean(), outward }
}
