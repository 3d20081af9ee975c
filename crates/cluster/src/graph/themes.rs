//! The finding: whether there are groups, how many, and who is in them.

use serde::{Deserialize, Serialize};

use super::axes::{Axes, SPARE_AXES};
use super::levels::{Level, joined, other_levels, split};
use super::links::Links;
use super::partition::partition;
use super::plain::plainest;
use super::polish::polish;
use super::support::{APART, Weights, candidates, choose, sealed_if_possible, silhouettes};
use super::{Neighbours, Repetition, Vectors, judge};
use crate::CurvePoint;
use crate::labels::{cluster_count, renumbered};
use crate::numeric::{affordable, best_of};
use crate::random::Random;

const FEWEST_TO_TEST: usize = 8;
/// Groups are distinct if they lie apart, and the texts' mean fit reaches this.
const DISTINCT_FIT: f64 = 0.7;
/// Among few texts, noise does so too. Where repetition cannot be tested, the groups must then
/// be plain; and among not many, plain or this well supported.
const FEW: usize = 16;
const MANY: usize = 30;
const STRONG_SUPPORT: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// There are under 8 texts.
    #[default]
    TooFew,
    NothingRepeats,
    /// The themes are real, and run into each other.
    Overlapping,
    Distinct,
}

/// What a verdict rests on. All but the repetition are about the first level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub repetition: Option<Repetition>,
    /// The mean silhouette on the graph's leading axes.
    pub silhouette: f64,
    /// The texts' mean fit, as [`judge`] gives it.
    pub fit: f64,
    /// Whether there are few texts, in groups so plain that they need no other test.
    pub plain: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Themes {
    pub verdict: Verdict,
    /// 1 where nothing repeats; `None` where there are too few texts to test.
    pub recommended: Option<usize>,
    /// The support for each k that was tried.
    pub curve: Vec<CurvePoint>,
    /// The likeliest first. With a recommendation above 1, a coarser and a finer one may follow,
    /// and all nest. There is none for under 3 texts.
    pub levels: Vec<Level>,
    pub figures: Figures,
    /// Whether its one level is of groups by author. There is then no curve.
    #[serde(default)]
    pub by_author: bool,
}

impl Themes {
    /// With groups by author as its one level. Where nothing repeats they are still the likeliest,
    /// but are not recommended.
    #[must_use]
    pub fn with_author_groups(self, labels: Vec<usize>) -> Self {
        let k = cluster_count(&labels);
        let is_confirmed = self.recommended > Some(1);
        let are_the_same = self.levels.first().is_some_and(|level| level.labels == labels);
        Self {
            verdict: if is_confirmed && !are_the_same {
                Verdict::Overlapping
            } else {
                self.verdict
            },
            recommended: is_confirmed.then_some(k),
            curve: Vec::new(),
            levels: vec![Level { k, score: 0.0, labels }],
            by_author: true,
            ..self
        }
    }
}

/// Without `words` the clusters follow the links alone. Without `repetition`, only groups that lie
/// well apart are claimed.
pub fn find_themes(
    neighbours: &Neighbours,
    words: Option<&Vectors>,
    repetition: Option<&Repetition>,
    seed: u64,
) -> Themes {
    let n = neighbours.len();
    if n < 3 {
        return Themes::default();
    }
    let links = Links::new(neighbours);
    let (candidates, axes) = candidates(&links, seed);
    let plain = plainest(neighbours, &candidates);
    let best = plain.unwrap_or_else(|| choose(&candidates));
    let first = &candidates[best];
    let labels = match plain {
        Some(_) => renumbered(&first.labels),
        None if first.is_sealed => polished(first.labels.clone(), &links, words),
        None => best_clusters(&links, &axes, words, first.k, seed),
    };
    let figures = Figures {
        repetition: repetition.copied(),
        silhouette: first.silhouette,
        fit: judge(neighbours, &labels).fit.iter().map(|&fit| f64::from(fit)).sum::<f64>()
            / n as f64,
        plain: plain.is_some(),
    };
    let verdict =
        if n < FEWEST_TO_TEST { Verdict::TooFew } else { figures.verdict(n, first.support) };
    let recommended = match verdict {
        Verdict::TooFew => None,
        Verdict::NothingRepeats => Some(1),
        Verdict::Overlapping | Verdict::Distinct => Some(first.k),
    };
    let mut levels = vec![Level { k: first.k, score: first.support, labels }];
    for other in other_levels(&candidates, best).into_iter().filter(|_| recommended > Some(1)) {
        let (first, alone) = (&levels[0], polished(other.labels.clone(), &links, words));
        let labels = if other.k < first.k {
            joined(&first.labels, &alone)
        } else {
            split(&first.labels, &alone, &links)
        };
        let k = cluster_count(&labels);
        if k > 1 && k != first.k {
            levels.push(Level { k, score: other.support, labels });
        }
    }
    levels[1..].sort_by(|a, b| b.score.total_cmp(&a.score));
    let curve = candidates
        .iter()
        .map(|it| CurvePoint { k: it.k, value: it.support, error: None })
        .collect();
    Themes { verdict, recommended, curve, levels, figures, by_author: false }
}

/// Exactly k clusters, with k held between 1 and the number of texts.
pub fn cluster_into(
    neighbours: &Neighbours,
    words: Option<&Vectors>,
    k: usize,
    seed: u64,
) -> Vec<usize> {
    let k = k.min(neighbours.len());
    if k <= 1 {
        return vec![0; neighbours.len()];
    }
    let links = Links::new(neighbours);
    best_clusters(&links, &Axes::new(&links, k), words, k, seed)
}

/// Each text's silhouette on the graph's leading axes; 0 throughout for one cluster.
pub fn silhouettes_in_graph(neighbours: &Neighbours, labels: &[usize]) -> Vec<f64> {
    match cluster_count(labels) {
        0 | 1 => vec![0.0; labels.len()],
        k => silhouettes(&Axes::new(&Links::new(neighbours), k), labels, k),
    }
}

/// Of a few attempts, on more axes or fewer, the one whose clusters keep most of their links.
fn best_clusters(
    links: &Links,
    axes: &Axes,
    words: Option<&Vectors>,
    k: usize,
    seed: u64,
) -> Vec<usize> {
    let choices =
        [(k, SPARE_AXES), (k + k.div_ceil(6), SPARE_AXES), (k, 0), (k + k.div_ceil(3), 0)];
    let entries = words.map_or(0, |words| words.rows.iter().map(Vec::len).sum());
    let attempts = affordable(2.5e6, &[entries + 100 * links.len()], 1, choices.len());
    let (mut choices, mut random) = (choices.into_iter(), Random::new(seed, "themes"));
    let attempt = || {
        let (full, spare) = choices.next().expect("there is one for each attempt");
        let labels = partition(&axes.places(full, spare), k, &mut random);
        let labels = polished(sealed_if_possible(links, axes, labels, k), links, words);
        (Weights::new(links, &labels, k).shares_kept().sum::<f64>(), labels)
    };
    best_of(attempts, attempt, |attempt| -attempt.0).1
}

fn polished(mut labels: Vec<usize>, links: &Links, words: Option<&Vectors>) -> Vec<usize> {
    if let Some(words) = words {
        polish(&mut labels, links, words);
    }
    renumbered(&labels)
}

impl Figures {
    fn verdict(&self, n: usize, support: f64) -> Verdict {
        let is_apart = self.plain || (self.silhouette >= APART && self.fit >= DISTINCT_FIT);
        let is_beyond_chance =
            self.plain || (is_apart && (n >= MANY || (n > FEW && support >= STRONG_SUPPORT)));
        match (
            self.repetition.map_or(is_beyond_chance, |repetition| repetition.repeats()),
            is_apart,
        ) {
            (false, _) => Verdict::NothingRepeats,
            (true, false) => Verdict::Overlapping,
            (true, true) => Verdict::Distinct,
        }
    }
}
