//! How well the methods agree on the neighbourhood distance where there are no clusters.

use serde::{Deserialize, Serialize};

use super::distance::neighbourhood_distances;
use super::likeness::Likeness;
use crate::agreement::kappas;
use crate::numeric::affordable;
use crate::random::Random;
use crate::{Agreement, Error, Input, Kappa, Method, Tuning};

/// A larger collection is sampled. Fewer items agree a little more by chance, which errs safely.
const MOST_ITEMS: usize = 120;
/// The sample grows where it would leave a cluster fewer items than this.
const ITEMS_PER_CLUSTER: usize = 4;

/// The kappas that some methods reach on shuffled likenesses. Each has its chance level and no value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChanceLevels {
    pub fleiss: Kappa,
    /// In the order of the methods.
    pub cohen: Vec<Vec<Kappa>>,
}

impl ChanceLevels {
    /// Replaces the chance levels of an agreement among the same methods, in the same order.
    pub fn apply_to(&self, agreement: &mut Agreement) {
        assert_eq!(self.cohen.len(), agreement.cohen.len(), "the methods must be the same");
        let replace = |(kappa, chance): (&mut Kappa, &Kappa)| {
            *kappa = Kappa { value: kappa.value, ..*chance };
        };
        replace((&mut agreement.fleiss, &self.fleiss));
        agreement.cohen.iter_mut().flatten().zip(self.cohen.iter().flatten()).for_each(replace);
    }
}

/// Runs the methods on the neighbourhood distances of several shuffles of the likenesses.
pub fn chance_levels(
    likeness: &Likeness,
    k: usize,
    methods: &[Method],
    tuning: &Tuning,
    seed: u64,
) -> Result<ChanceLevels, Error> {
    let mut random = Random::new(seed, "chance-levels");
    let n = likeness.len().min(MOST_ITEMS.max(k.saturating_mul(ITEMS_PER_CLUSTER)));
    let sample = likeness.subset(&random.sample(likeness.len(), n));
    let draw = |_| {
        let distances = neighbourhood_distances(&shuffled(&sample, &mut random), k);
        let seed = random.below(1 << 30) as u64;
        let run =
            |method: &Method| Ok(method.run(&Input::new(&distances), k, seed, tuning)?.labels);
        Ok(kappas(&methods.iter().map(run).collect::<Result<Vec<_>, Error>>()?))
    };
    let count = affordable(2e5, &[n, n + 10 * k.min(n)], 3, 40);
    let draws = (0..count).map(draw).collect::<Result<Vec<_>, Error>>()?;
    let cohen = |i: usize, j: usize| {
        Kappa::new(None, draws.iter().filter(|_| i != j).map(|draw| draw.1[i][j]))
    };
    let row = |i| (0..methods.len()).map(|j| cohen(i, j)).collect();
    Ok(ChanceLevels {
        fleiss: Kappa::new(None, draws.iter().map(|draw| draw.0)),
        cohen: (0..methods.len()).map(row).collect(),
    })
}

/// The same likenesses dealt to the pairs at random: no pattern at all.
fn shuffled(likeness: &Likeness, random: &mut Random) -> Likeness {
    let mut pairs = likeness.pairs.clone();
    random.shuffle(&mut pairs.values);
    pairs.update(|_, _, value| value * likeness.spread);
    Likeness::of_pairs(pairs, likeness.log_sizes.clone())
}
