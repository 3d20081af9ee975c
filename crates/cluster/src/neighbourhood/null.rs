//! Likenesses without clusters, made from real ones and put through the same steps.

use super::likeness::Likeness;
use super::pairs::Pairs;
use crate::random::Random;

/// The same likenesses dealt to the pairs at random: no pattern at all.
pub(crate) fn shuffled(likeness: &Likeness, random: &mut Random) -> Likeness {
    let mut pairs = likeness.pairs.clone();
    random.shuffle(&mut pairs.values);
    like(likeness, pairs)
}

/// The matrix turned at random, Q S Qᵀ. Its eigenvalues stay, so the items vary as strongly and in
/// as many ways as before, but as one bell-shaped cloud.
pub(crate) fn smoothed(likeness: &Likeness, random: &mut Random) -> Likeness {
    let n = likeness.len();
    let mut rows: Vec<Vec<f32>> =
        (0..n).map(|i| (0..n).map(|j| likeness.pairs.get(i, j)).collect()).collect();
    // Each round turns the items two by two, so twice log₂ n rounds blend every item with all.
    let mut turns = Vec::new();
    for _ in 0..2 * (n.max(2).ilog2() + 1) {
        for &pair in random.permutation(n).as_chunks::<2>().0 {
            let angle = std::f64::consts::TAU * random.uniform();
            turns.push((pair, libm::sin(angle) as f32, libm::cos(angle) as f32));
        }
    }
    let turn_rows = |rows: &mut [Vec<f32>]| {
        for &(pair, sin, cos) in &turns {
            let [a, b] = rows.get_disjoint_mut(pair).expect("a permutation repeats nothing");
            for (x, y) in a.iter_mut().zip(b) {
                (*x, *y) = (cos * *x - sin * *y, sin * *x + cos * *y);
            }
        }
    };
    turn_rows(&mut rows);
    rows = (0..n).map(|j| rows.iter().map(|row| row[j]).collect()).collect();
    turn_rows(&mut rows);
    like(likeness, Pairs::from_fn(n, |i, j| rows[i][j]))
}

fn like(real: &Likeness, mut pairs: Pairs) -> Likeness {
    pairs.update(|_, _, value| value * real.spread);
    Likeness::of_pairs(pairs, real.log_sizes.clone())
}
