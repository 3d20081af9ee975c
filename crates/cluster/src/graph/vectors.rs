//! Sparse vectors of weighted terms.

use crate::neighbourhood::pairs::Pairs;

/// What a term that nearly every text uses is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Common {
    /// Its rarity is 1 + ln((1 + texts) / (1 + texts with it)).
    Kept,
    /// The same without the first 1, so that it is worth nearly nothing.
    Dropped,
}

/// For each text, its terms in ascending order with their weights. Each has length 1 or is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Vectors {
    pub(super) rows: Vec<Vec<(u32, f32)>>,
    /// One more than the greatest term.
    pub(super) terms: usize,
}

impl Vectors {
    /// Weighs each term by its rarity times 1 + ln count. Terms should be numbered from the
    /// commonest: where there is no room for all, the last are left out.
    pub fn tfidf(counts: Vec<Vec<(u32, u32)>>, common: Common) -> Self {
        let terms = counts.iter().flatten().map(|count| count.0 as usize + 1).max().unwrap_or(0);
        let mut users = vec![0_u32; terms];
        counts.iter().flatten().for_each(|count| users[count.0 as usize] += 1);
        let (floor, texts) = (f32::from(u8::from(common == Common::Kept)), counts.len() as f32);
        let rarity = |&users: &u32| floor + libm::logf((1.0 + texts) / (1 + users) as f32);
        let rarities = Vec::from_iter(users.iter().map(rarity));
        let weigh = |(term, count): (u32, u32)| {
            let weight = (1.0 + libm::logf(count as f32)) * rarities[term as usize];
            (weight > 0.0).then_some((term, weight))
        };
        let unit = |counts: Vec<(u32, u32)>| {
            let mut row = Vec::from_iter(counts.into_iter().filter_map(weigh));
            let length = row.iter().map(|entry| entry.1 * entry.1).sum::<f32>().sqrt();
            row.iter_mut().for_each(|entry| entry.1 /= length);
            row
        };
        Self { rows: counts.into_iter().map(unit).collect(), terms }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn share_nothing(&self) -> bool {
        self.rows.iter().all(Vec::is_empty)
    }

    /// Some of the texts, with the weights that they have in the whole collection.
    pub fn subset(&self, items: &[usize]) -> Self {
        Self { rows: items.iter().map(|&item| self.rows[item].clone()).collect(), ..*self }
    }

    pub(super) fn cosines(&self) -> Pairs {
        let index = Index::new(self);
        let (mut cosines, mut earlier) =
            (Pairs::from_fn(self.len(), |_, _| 0.0), vec![0; self.terms]);
        for (item, row) in self.rows.iter().enumerate() {
            let sums = cosines.row_mut(item);
            for &(term, weight) in row {
                for &(other, theirs) in &index.users(term)[..earlier[term as usize]] {
                    sums[other as usize] += weight * theirs;
                }
                earlier[term as usize] += 1;
            }
        }
        cosines
    }

    /// Each text's mean cosine with the others.
    pub(super) fn mean_cosines(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.terms];
        self.rows
            .iter()
            .flatten()
            .for_each(|&(term, weight)| sums[term as usize] += f64::from(weight));
        let with_others = |&(term, weight): &(u32, f32)| {
            f64::from(weight) * (sums[term as usize] - f64::from(weight))
        };
        let others = self.len().max(2) as f64 - 1.0;
        self.rows.iter().map(|row| row.iter().map(with_others).sum::<f64>() / others).collect()
    }
}

/// For each term, the texts that use it and its weight in each.
pub(super) struct Index {
    starts: Vec<usize>,
    users: Vec<(u32, f32)>,
}

impl Index {
    /// The texts are in ascending order.
    fn new(vectors: &Vectors) -> Self {
        let mut starts = vec![0; vectors.terms + 1];
        vectors.rows.iter().flatten().for_each(|entry| starts[entry.0 as usize + 1] += 1);
        (0..vectors.terms).for_each(|term| starts[term + 1] += starts[term]);
        let (mut users, mut next) = (vec![(0, 0.0); starts[vectors.terms]], starts.clone());
        for (item, row) in (0..).zip(&vectors.rows) {
            for &(term, weight) in row {
                users[next[term as usize]] = (item, weight);
                next[term as usize] += 1;
            }
        }
        Self { starts, users }
    }

    /// The texts in which a term weighs most come first.
    pub fn heaviest_first(vectors: &Vectors) -> Self {
        let mut index = Self::new(vectors);
        for ends in index.starts.windows(2) {
            index.users[ends[0]..ends[1]].sort_unstable_by_key(|user| (!user.1.to_bits(), user.0));
        }
        index
    }

    #[inline]
    pub fn users(&self, term: u32) -> &[(u32, f32)] {
        &self.users[self.starts[term as usize]..self.starts[term as usize + 1]]
    }
}
