//! Fits several steps together: each is placed and judged between the two next to it (Bai 1997).
//!
//! One step hides another, since what it explains counts as scatter. So the series is first cut
//! far too finely, and the weakest boundary is dropped until all that remain hold.

use std::collections::BTreeMap;

use super::stretch::{Fit, Stretch, slot, triangle};
use super::{
    HIGHEST_CHAPTER, LEAST_EFFECT, LEAST_FURTHER_T, MANY_PARTS, SERIES_SHUFFLES, SHORTEST_PHASE,
    SIGNIFICANCE,
};

use crate::numeric::{greatest, least};

/// Boundaries nearly always settle in two rounds; the bound stops one that goes to and fro.
const MOST_ROUNDS: usize = 8;
/// Each is half as long as the series, so they start an eighth of it apart.
const WINDOWS: usize = 5;
/// Within one text a chapter can fill half of a window, so a step that shows only there must be
/// very plain.
const LEAST_T_IN_WINDOW: f64 = 7.0;

/// A step with the stretch that it was judged in, all counted in searched units.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub start: usize,
    pub boundary: usize,
    pub end: usize,
    pub fit: Fit,
    pub p_value: f64,
}

pub(super) struct Search {
    n: usize,
    likeness: Vec<f64>,
    /// What a step must exceed where nothing drifts.
    least_effect: f64,
    seed: u64,
    /// These two remember each stretch's results, by its start and end.
    fits: BTreeMap<(usize, usize), Fit>,
    shuffles: BTreeMap<(usize, usize), usize>,
}

impl Search {
    pub fn new(
        n: usize,
        likeness: impl Fn(usize, usize) -> f64,
        least_effect: f64,
        seed: u64,
    ) -> Self {
        let likeness = triangle(n, likeness);
        Self { n, likeness, least_effect, seed, fits: BTreeMap::new(), shuffles: BTreeMap::new() }
    }

    /// The steps that hold, in order.
    pub fn steps(&mut self) -> Vec<Found> {
        let mut edges = vec![0, self.n];
        while let Some(at) = (1..edges.len()).find(|&at| has_room(edges[at - 1], edges[at])) {
            edges.insert(at, self.best_between(edges[at - 1], edges[at]));
        }
        self.prune(&mut edges);
        // A true step may have been dropped while its phases were still in pieces.
        let mut at = 1;
        while at < edges.len() {
            let mut more = edges.clone();
            if has_room(edges[at - 1], edges[at]) {
                more.insert(at, self.best_between(edges[at - 1], edges[at]));
                self.prune(&mut more);
            }
            if more.len() > edges.len() {
                (edges, at) = (more, 1);
            } else {
                at += 1;
            }
        }
        if edges.len() == 2 {
            return Vec::from_iter(self.step_in_a_window());
        }
        let steps = edges
            .windows(3)
            .map(|edge| Found { boundary: edge[1], ..self.judge(edge[0], edge[2]) });
        steps.collect()
    }

    /// Several lesser steps look like drift, and can hide a plain one from the series as a whole.
    fn step_in_a_window(&mut self) -> Option<Found> {
        let (n, length) = (self.n, self.n / 2);
        if !has_room(0, length) {
            return None;
        }
        let start_of = |window: usize| window * (n - length) / (WINDOWS - 1);
        let ts = (0..WINDOWS).map(start_of).map(|start| self.fit(start, start + length).t);
        let (best, t) = greatest(ts);
        if t < if self.has_chapters() { LEAST_T_IN_WINDOW } else { LEAST_FURTHER_T } {
            return None;
        }
        let found = self.judge(start_of(best), start_of(best) + length);
        let p_value = found.p_value * WINDOWS as f64;
        let holds = p_value <= SIGNIFICANCE && !self.may_be_chapter(found.fit.effect);
        holds.then_some(Found { p_value, ..found })
    }

    /// The best step if there were only one.
    pub fn single_step(&mut self) -> Found {
        self.judge(0, self.n)
    }

    /// How well a boundary parts the whole series, which makes different steps comparable.
    pub fn t_in_whole(&self, boundary: usize) -> f64 {
        self.stretch(0, self.n).t_at(boundary)
    }

    /// Settles the boundaries among `edges`, and drops the weakest until all are significant.
    fn prune(&mut self, edges: &mut Vec<usize>) {
        while edges.len() > 2 {
            self.settle(edges);
            // Shuffling is slow, so it waits until every step is high enough.
            let stretches = || edges.windows(3).map(|edge| (edge[0], edge[2]));
            let (mut weakest, mut p_value) =
                greatest(stretches().map(|(start, end)| self.chance_of_height(start, end)));
            if p_value <= SIGNIFICANCE {
                (weakest, p_value) =
                    greatest(stretches().map(|(start, end)| self.judge(start, end).p_value));
            } else if p_value >= 1.0 {
                weakest = least(stretches().map(|(start, end)| self.fit(start, end).t)).0;
            }
            if p_value <= SIGNIFICANCE {
                return;
            }
            edges.remove(weakest + 1);
        }
    }

    fn settle(&mut self, edges: &mut [usize]) {
        for _ in 0..MOST_ROUNDS {
            let before = edges.to_vec();
            for at in 1..edges.len() - 1 {
                edges[at] = self.best_between(edges[at - 1], edges[at + 1]);
            }
            if before == edges {
                return;
            }
        }
    }

    /// A step must be both higher than the least effect and beyond the shuffles, so its p-value is
    /// the greater of those two (Berger 1982).
    fn judge(&mut self, start: usize, end: usize) -> Found {
        let fit = self.fit(start, end);
        if !self.shuffles.contains_key(&(start, end)) {
            let reaching = self.stretch(start, end).shuffles_reaching(fit.t, self.seed);
            self.shuffles.insert((start, end), reaching);
        }
        let reaching = self.shuffles[&(start, end)] as f64 * self.stretches_like(start, end);
        let by_shuffles = ((reaching + 1.0) / (SERIES_SHUFFLES + 1) as f64).min(1.0);
        let p_value = by_shuffles.max(self.chance_of_height(start, end));
        Found { start, boundary: start + fit.boundary, end, fit, p_value }
    }

    /// The chance of so high a step if its true effect is only the least.
    fn chance_of_height(&mut self, start: usize, end: usize) -> f64 {
        let Fit { t, effect, drift, .. } = self.fit(start, end);
        // A series that wanders far has uneven strides, which are no steps.
        if effect <= drift || (end - start == self.n && self.may_be_chapter(effect)) {
            return 1.0;
        }
        let least_effect = (self.least_effect + drift).min(LEAST_EFFECT);
        let z = t * (1.0 - least_effect / effect);
        let tail = libm::erfc(z / std::f64::consts::SQRT_2) / 2.0;
        (tail * self.stretches_like(start, end)).min(1.0)
    }

    fn has_chapters(&self) -> bool {
        self.least_effect >= LEAST_EFFECT
    }

    /// For a step that stands alone. Several make each other seem lower.
    fn may_be_chapter(&self, effect: f64) -> bool {
        let rise = (HIGHEST_CHAPTER - LEAST_EFFECT) * (self.n as f64 / MANY_PARTS).min(1.0);
        self.has_chapters() && effect <= LEAST_EFFECT + rise
    }

    /// A short stretch was picked from many, which multiplies its chances (Bonferroni).
    fn stretches_like(&self, start: usize, end: usize) -> f64 {
        self.n as f64 / (end - start) as f64
    }

    fn best_between(&mut self, start: usize, end: usize) -> usize {
        start + self.fit(start, end).boundary
    }

    fn fit(&mut self, start: usize, end: usize) -> Fit {
        if !self.fits.contains_key(&(start, end)) {
            self.fits.insert((start, end), self.stretch(start, end).best());
        }
        self.fits[&(start, end)]
    }

    fn stretch(&self, start: usize, end: usize) -> Stretch {
        Stretch::new(end - start, |i, j| self.likeness[slot(start + i, start + j)])
    }
}

fn has_room(start: usize, end: usize) -> bool {
    end - start >= 2 * SHORTEST_PHASE
}
