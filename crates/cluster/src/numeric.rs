//! Small numerical loops. Sums run in fixed lanes, so they vectorise yet never change a bit.

const LANES: usize = 4;

/// Σ term(aᵢ, bᵢ) over two slices of one length.
#[inline]
pub(crate) fn sum_pairs<A: Copy, B: Copy>(a: &[A], b: &[B], term: impl Fn(A, B) -> f64) -> f64 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (x, y) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            lanes[lane] += term(x[lane], y[lane]);
        }
    }
    let mut total = (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    for (&x, &y) in a_rest.iter().zip(b_rest) {
        total += term(x, y);
    }
    total
}

#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |x, y| x * y)
}

#[inline]
pub(crate) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |x, y| (x - y) * (x - y))
}

#[inline]
pub(crate) fn square(value: impl Into<f64>) -> f64 {
    let value = value.into();
    value * value
}

/// target += factor × source.
#[inline]
pub(crate) fn add_scaled<T: Copy + Into<f64>>(target: &mut [f64], factor: f64, source: &[T]) {
    for (sum, &value) in target.iter_mut().zip(source) {
        *sum += factor * value.into();
    }
}

/// The position and value of the first least element; (0, ∞) if there is none.
#[inline]
pub(crate) fn least(values: impl IntoIterator<Item = f64>) -> (usize, f64) {
    let mut best = (0, f64::INFINITY);
    for (index, value) in values.into_iter().enumerate() {
        if value < best.1 {
            best = (index, value);
        }
    }
    best
}

/// The position and value of the first greatest element; (0, −∞) if there is none.
pub(crate) fn greatest(values: impl IntoIterator<Item = f64>) -> (usize, f64) {
    let (index, value) = least(values.into_iter().map(|value| -value));
    (index, -value)
}

/// The cheapest of `starts` attempts, and of at least one.
pub(crate) fn best_of<T>(
    starts: usize,
    mut attempt: impl FnMut() -> T,
    cost: impl Fn(&T) -> f64,
) -> T {
    let mut best = attempt();
    for _ in 1..starts {
        let next = attempt();
        if cost(&next) < cost(&best) {
            best = next;
        }
    }
    best
}

/// How many repeats, each costing the product of `work`, fit a budget. No clock is consulted.
pub(crate) fn affordable(budget: f64, work: &[usize], fewest: usize, most: usize) -> usize {
    let each: f64 = work.iter().map(|&factor| factor.max(1) as f64).product();
    (budget / each).clamp(fewest as f64, most as f64) as usize
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The sample standard deviation; 0 for fewer than two values.
pub(crate) fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    let squares: f64 = values.iter().map(|value| square(value - centre)).sum();
    (squares / (values.len().max(2) - 1) as f64).sqrt()
}

/// The number of pairs among `count` things.
pub(crate) fn pairs(count: usize) -> f64 {
    count as f64 * count.saturating_sub(1) as f64 / 2.0
}
