//! How many clusters the likenesses support, if any, and at which other levels.

use serde::{Deserialize, Serialize};

use super::distance::MOST_AXES;
use super::likeness::Likeness;
use super::null::{shuffled, smoothed};
use super::support::{Support, support};
use crate::CurvePoint;
use crate::numeric::{affordable, deviation, greatest, mean};
use crate::random::Random;

const FIRST_LIMIT: usize = 40;
const FEWEST_TO_TEST: usize = 8;
/// The share of a smooth cloud's support that counts against a k. Any long cloud halves well.
const SMOOTH_DISCOUNT: f64 = 0.25;
/// Among this few items even plain groups hardly beat the shuffles, which keep their great values.
const FEW: usize = 16;
/// Groups are plain if they explain this share of the likenesses' variance.
const PLAIN: f64 = 0.75;
/// The least lead over the shuffles, in their standard deviations.
const SIGNIFICANT: f64 = 4.0;
/// The least lead over a smooth cloud. Texts that share sentences at random reach about 0.1.
const BEYOND_SMOOTH: f64 = 0.12;
/// A lead over the shuffles that such texts do not reach. Below it, structure is weak.
const STRONG: f64 = 0.25;
const MOST_LEVELS: usize = 3;
/// Two levels differ by at least this factor in k.
const APART: f64 = 1.4;

/// What the test for structure found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Structure {
    /// There are under 8 items.
    #[default]
    Untested,
    Absent,
    /// There is a pattern, but one smooth cloud would give clusters nearly as good.
    Smooth,
    Weak,
    Clear,
}

/// The figures behind a [`Structure`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StructureTest {
    /// The greatest support at any k.
    pub support: f64,
    /// The mean and standard deviation of the same for shuffled likenesses.
    pub shuffled_mean: f64,
    pub shuffled_deviation: f64,
    /// The greatest lead, at any k, over the support in a smooth cloud.
    pub beyond_smooth: f64,
    /// The greatest share of the likenesses' variance that the clusters explain at any k.
    pub explained: f64,
    /// Whether there are few items, in groups so plain that they need no other test.
    pub plain: bool,
    /// How many null matrices of each kind were drawn.
    pub draws: usize,
}

/// A number of clusters worth looking at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub k: usize,
    /// Its value on the curve.
    pub score: f64,
}

/// The choice of k for the neighbourhood distance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// From k = 2 on: the support less a quarter of a smooth cloud's.
    pub curve: Vec<CurvePoint>,
    /// 1 where there is no structure; `None` where there are too few items to test.
    pub recommended: Option<usize>,
    /// Up to three, best first. Without a recommendation above 1, only the likeliest k.
    pub levels: Vec<Level>,
    pub structure: Structure,
    pub test: Option<StructureTest>,
}

/// Judges each k up to 40 or half of the items, and up to 160 while the support holds up.
pub fn find_levels(likeness: &Likeness, seed: u64) -> Levels {
    let n = likeness.len();
    if n < 3 {
        return Levels::default();
    }
    let found = supports(likeness);
    let real: Vec<f64> = found.iter().map(|support| support.value).collect();
    let draws = affordable(6e4, &[n, n], 2, 100);
    let mut random = Random::new(seed, "levels");
    let [by_shuffle, by_cloud] = [shuffled, smoothed]
        .map(|null| NullCurves::draw(found.len() + 1, draws, || null(likeness, &mut random)));
    let less = |null: &NullCurves, share: f64| -> Vec<f64> {
        (2..).zip(&real).map(|(k, value)| value - share * null.mean_at(k)).collect()
    };
    let scores = less(&by_cloud, SMOOTH_DISCOUNT);
    let (plainest, explained) = greatest(found.iter().map(|support| support.explained));
    let plain = n <= FEW && explained >= PLAIN;
    let best = if plain { plainest } else { greatest(scores.iter().copied()).0 };

    let peaks = by_shuffle.peaks();
    let beyond_smooth = less(&by_cloud, 1.0);
    let test = (n >= FEWEST_TO_TEST).then(|| StructureTest {
        support: greatest(real.iter().copied()).1,
        shuffled_mean: mean(&peaks),
        shuffled_deviation: deviation(&peaks),
        beyond_smooth: greatest(beyond_smooth.iter().copied()).1,
        explained,
        plain,
        draws,
    });
    let structure = test.map_or(Structure::Untested, |test| test.verdict(beyond_smooth[best]));
    let recommended = test.map(|_| if structure == Structure::Absent { 1 } else { best + 2 });
    let mut levels = vec![Level { k: best + 2, score: scores[best] }];
    if recommended > Some(1) {
        add_levels(&mut levels, &scores, &less(&by_shuffle, 1.0));
    }
    let curve = (2..).zip(scores).map(|(k, value)| CurvePoint { k, value, error: None }).collect();
    Levels { curve, recommended, levels, structure, test }
}

impl StructureTest {
    fn verdict(&self, chosen_beyond_smooth: f64) -> Structure {
        let lead = self.support - self.shuffled_mean;
        let significant = lead > SIGNIFICANT * self.shuffled_deviation;
        let large = lead >= STRONG || self.beyond_smooth >= BEYOND_SMOOTH;
        match (self.plain, significant && large) {
            (false, false) => Structure::Absent,
            (true, true) => Structure::Clear,
            (false, true) if chosen_beyond_smooth < BEYOND_SMOOTH / 2.0 => Structure::Smooth,
            _ if lead >= STRONG => Structure::Clear,
            _ => Structure::Weak,
        }
    }
}

/// The support from k = 2 on. The limit doubles while the curve's last fifth nears its best.
fn supports(likeness: &Likeness) -> Vec<Support> {
    let most = (likeness.len() / 2).clamp(2, MOST_AXES);
    let mut limit = most.min(FIRST_LIMIT);
    loop {
        let found = support(likeness, &(2..=limit).collect::<Vec<_>>());
        let best_from = |at: usize| greatest(found[at..].iter().map(|support| support.value)).1;
        if limit == most || best_from(found.len() * 4 / 5) < (0.8 * best_from(0)).max(0.1) {
            return found;
        }
        limit = most.min(2 * limit);
    }
}

/// Adds the best other peaks that lead the shuffles by at least half as much as the first level.
fn add_levels(levels: &mut Vec<Level>, scores: &[f64], leads: &[f64]) {
    let least_lead = leads[levels[0].k - 2] / 2.0;
    let is_peak = |at: usize| {
        scores[at.saturating_sub(1)..scores.len().min(at + 2)].iter().all(|&s| s <= scores[at])
    };
    let mut peaks: Vec<usize> =
        (0..scores.len()).filter(|&at| is_peak(at) && leads[at] >= least_lead).collect();
    peaks.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    for at in peaks {
        let k = at + 2;
        let differs = |level: &Level| k.max(level.k) as f64 >= APART * k.min(level.k) as f64;
        if levels.len() < MOST_LEVELS && levels.iter().all(differs) {
            levels.push(Level { k, score: scores[at] });
        }
    }
}

/// The support in null matrices. It changes slowly with k, so k rises by a quarter at a time.
struct NullCurves {
    ks: Vec<usize>,
    curves: Vec<Vec<Support>>,
}

impl NullCurves {
    fn draw(limit: usize, draws: usize, mut null: impl FnMut() -> Likeness) -> Self {
        let next = |&k: &usize| (k < limit).then(|| limit.min(k + (k / 4).max(1)));
        let ks: Vec<usize> = std::iter::successors(Some(2), next).collect();
        Self { curves: (0..draws).map(|_| support(&null(), &ks)).collect(), ks }
    }

    fn peaks(&self) -> Vec<f64> {
        self.curves.iter().map(|curve| greatest(curve.iter().map(|point| point.value)).1).collect()
    }

    fn mean_at(&self, k: usize) -> f64 {
        let at = |step: usize| mean(&self.curves.iter().map(|c| c[step].value).collect::<Vec<_>>());
        let above = self.ks.partition_point(|&tried| tried < k);
        if self.ks[above] == k {
            return at(above);
        }
        let share = (self.ks[above] - k) as f64 / (self.ks[above] - self.ks[above - 1]) as f64;
        share * at(above - 1) + (1.0 - share) * at(above)
    }
}
