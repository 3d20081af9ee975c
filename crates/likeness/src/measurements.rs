//! All that some texts have yielded but for the sizes of pairs. It is saved where they are not.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::{Neighbours, Repetition, nearest_members};
use textkin_jobs::{Fingerprint, Needs, Shared, Work, Worker};
use textkin_signals::Triangle;

use crate::{Fusion, Member};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Measurements {
    /// The different texts. The lists below hold positions among them.
    pub texts: Vec<Fingerprint>,
    /// Each one's compressed size in bits; 0 if it is not known.
    pub alone: Vec<u32>,
    pub sample: Vec<usize>,
    /// Among the sample, for a distance that is not made from the sizes alone.
    pub distances: Option<Arc<Triangle>>,
    /// By the auto distance, whichever is in use. `None` if the sample has every text.
    pub neighbours: Option<Arc<Neighbours>>,
    /// For the auto distance, and wherever there are neighbours; but formats 1 and 2 had neither.
    pub fusion: Option<Fusion>,
    pub repetition: Option<Repetition>,
}

impl Measurements {
    pub const NAME: &str = "likeness";

    /// Those of some of its texts. `None` if it lacks any, or a saved file has made it unsound.
    pub(crate) fn among(&self, texts: &[Fingerprint]) -> Option<Self> {
        let own: HashMap<&Fingerprint, usize> = self.texts.iter().zip(0..).collect();
        let old: Vec<usize> = texts.iter().map(|id| own.get(id).copied()).collect::<Option<_>>()?;
        let in_sample: HashMap<usize, usize> = self.sample.iter().copied().zip(0..).collect();
        let (sample, rows): (Vec<usize>, Vec<usize>) =
            (0..old.len()).filter_map(|at| Some((at, *in_sample.get(&old[at])?))).unzip();
        self.is_sound().then(|| Self {
            texts: texts.to_vec(),
            alone: old.iter().map(|&at| self.alone[at]).collect(),
            sample,
            distances: self.distances.as_ref().map(|all| Arc::new(Triangle::among(&all.0, &rows))),
            neighbours: self.neighbours.as_ref().map(|all| Arc::new(all.subset(&old))),
            fusion: self.fusion,
            // What repeats among all need not repeat in a small part of them, such as one cluster.
            repetition: self.repetition.filter(|_| 2 * texts.len() > self.texts.len()),
        })
    }

    /// Up to `most` of each text's neighbours, with their auto distances. Where only their order
    /// was saved, the nearest is at 1, the next at 2, and so on.
    pub fn nearest(&self, most: usize) -> Option<Vec<Vec<(u32, f32)>>> {
        let with_distances = |list: &Vec<(u32, f32)>| {
            let apart = |(&(other, likeness), rank): (&(u32, f32), u8)| {
                (other, self.fusion.map_or(rank.into(), |it| it.ceiling as f32 - likeness))
            };
            list.iter().zip(1..).take(most).map(apart).collect()
        };
        Some(self.neighbours.as_ref()?.lists().iter().map(with_distances).collect())
    }

    fn is_sound(&self) -> bool {
        let (count, members) = (self.texts.len(), self.sample.len() as u64);
        let is_triangle = |it: &Arc<Triangle>| {
            it.0.len() as u64 == members * members.saturating_sub(1) / 2
                && it.0.iter().all(|distance| (0.0..1e6).contains(distance))
        };
        self.alone.len() == count
            && self.distances.as_ref().is_none_or(is_triangle)
            && self.neighbours.as_ref().is_none_or(|all| all.len() == count)
    }
}

/// For each text, the member of the sample that is nearest along the links.
#[derive(Serialize, Deserialize)]
pub struct FindStandIns(pub Shared<Measurements>);

impl Work for FindStandIns {
    type Output = Vec<Member>;

    fn needs(&self) -> Needs {
        Needs::shared(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> Vec<Member> {
        let found = worker.shared(&self.0);
        let by_links = found.neighbours.as_ref().map(|all| nearest_members(all, &found.sample));
        by_links.unwrap_or_else(|| found.sample.clone()).into_iter().map(Member).collect()
    }
}
