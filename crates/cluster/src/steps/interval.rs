//! Where exactly a step lies, and how far it could be moved.
//!
//! Each unit leans to the phase before the step or to the one after. Unlike pairs, these leanings
//! are one to a unit, so the usual likelihood of a change in their mean applies.

use super::search::Found;
use crate::numeric::{least, mean, square};

/// Twice the loss of log likelihood that a 95% set for a change point allows (Siegmund 1988).
const ALLOWED_LOSS: f64 = 7.35;

/// The earliest, the best and the latest boundary, counted in all units and not only `searched`.
pub(super) fn place(
    step: &Found,
    searched: &[usize],
    likeness: &dyn Fn(usize, usize) -> f64,
) -> [usize; 3] {
    let (first, last) = (searched[step.start], searched[step.end - 1]);
    let leaning = |unit: usize| {
        let towards = |phase: &[usize]| {
            let others = phase.iter().filter(|&&other| other != unit);
            mean(&others.map(|&other| likeness(unit, other)).collect::<Vec<_>>())
        };
        towards(&searched[step.start..step.boundary]) - towards(&searched[step.boundary..step.end])
    };
    let leanings: Vec<f64> = (first..=last).map(leaning).collect();
    let misfits = misfits(&leanings);
    let misfit = |boundary: usize| misfits[boundary - first];

    // Where units were passed over, the step may lie before any of those at the boundary.
    let gap = searched[step.boundary - 1] + 1..searched[step.boundary] + 1;
    let best = gap.start + least(gap.map(misfit)).0;
    let variance = misfit(best) / (leanings.len() - 2) as f64;
    let fits = |&boundary: &usize| misfit(boundary) <= misfit(best) + ALLOWED_LOSS * variance;
    let from = (first + 1..best).find(fits).unwrap_or(best);
    let to = (best + 1..=last).rfind(fits).unwrap_or(best);
    [from, best, to]
}

/// For each boundary from 0, the squares left when each side has its own mean.
fn misfits(values: &[f64]) -> Vec<f64> {
    let (n, centre) = (values.len() as f64, mean(values));
    let total: f64 = values.iter().map(|value| square(value - centre)).sum();
    let mut sum = 0.0;
    let misfit = |(before, value): (usize, &f64)| {
        let before = before as f64;
        let explained = square(sum) * n / (before * (n - before)).max(1.0);
        sum += value - centre;
        (total - explained).max(0.0)
    };
    values.iter().enumerate().map(misfit).collect()
}
