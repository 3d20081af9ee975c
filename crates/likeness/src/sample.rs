//! Which documents are compared pair by pair.

use serde::{Deserialize, Serialize};
use textkin_jobs::{Arrange, Fingerprint};

use crate::Distinct;

/// So many are compared pair by pair where the clusters do not rest on that.
pub const USUAL_SAMPLE: usize = 600;
/// Up to this many get a whole matrix, if it is the clusters' ground or is asked for.
pub const USUAL_EXACT_DOCUMENTS: usize = 5_000;
/// The most documents that are ever compared pair by pair.
pub const MAX_EXACT_DOCUMENTS: usize = 20_000;

/// A position in a [`Sample`], and so a row of its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Member(pub usize);

/// All of the documents, or a lottery's draw of their different texts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// The members' places among all, in order.
    places: Vec<usize>,
    /// For each of all, itself if it is a member, and otherwise the member that is nearest to it.
    stand_ins: Vec<Member>,
}

/// The positions of `size` of the `eligible` among different `texts`, in order. The lot is a hash of
/// the text, so adding one changes at most one of those drawn.
pub(crate) fn draw(
    texts: &[Fingerprint],
    eligible: Vec<usize>,
    size: usize,
    seed: u32,
) -> Vec<usize> {
    let lot = |at: usize| (Fingerprint::of(&(seed, texts[at])), at);
    let mut lots = Vec::from_iter(eligible.into_iter().map(lot));
    lots.arrange();
    let mut drawn = Vec::from_iter(lots.into_iter().take(size).map(|lot| lot.1));
    drawn.arrange();
    drawn
}

impl Sample {
    pub fn whole(count: usize) -> Self {
        Self { places: (0..count).collect(), stand_ins: (0..count).map(Member).collect() }
    }

    /// The first document of each of the texts that were `drawn`. `stand_ins` has one for each text.
    pub(crate) fn of_texts(texts: &Distinct, drawn: &[usize], stand_ins: &[Member]) -> Self {
        let firsts = Vec::from_iter(texts.firsts());
        Self {
            places: drawn.iter().map(|&slot| firsts[slot]).collect(),
            stand_ins: texts.repeated(stand_ins),
        }
    }

    pub fn places(&self) -> &[usize] {
        &self.places
    }

    pub fn is_whole(&self) -> bool {
        self.places.len() == self.stand_ins.len()
    }

    pub fn place(&self, member: Member) -> usize {
        self.places[member.0]
    }

    pub fn stand_in(&self, place: usize) -> Member {
        self.stand_ins[place]
    }

    /// `None` for one outside.
    pub fn member(&self, place: usize) -> Option<Member> {
        Some(self.stand_ins[place]).filter(|&member| self.place(member) == place)
    }

    /// From a value for each of all to one for each member.
    pub fn per_member<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.places.iter().map(|&place| values[place].clone()).collect()
    }

    /// From a value for each member to one for each of all, who take their stand-ins'.
    pub fn for_all<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.stand_ins.iter().map(|member| values[member.0].clone()).collect()
    }
}
