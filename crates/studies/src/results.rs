//! Everything that is known of one collection under one choice of settings.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::Tree;
use textkin_collection::{Arrange, DocId, Roster, Tag};
use textkin_corpus::Concordance;
use textkin_likeness::{Distance, Distinct, Matrix, Member, Sample};

use crate::obstacle::check_k;
use crate::overview::Overview;
use crate::questions::Answers;
use crate::questions::words::Contrast;
use crate::{
    ChoiceOfK, Inspection, Map, Neighbour, Obstacle, Part, Settings, Solution, Split, Support,
};

/// It covers the whole roster, but for the matrix and the trees, which are of the sample.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub roster: Arc<Roster>,
    /// As the user chose them.
    pub settings: Settings,
    /// The one in use: NCD stands in where the one chosen does not apply.
    pub distance: Distance,
    pub sample: Arc<Sample>,
    pub(crate) distinct: Arc<Distinct>,
    /// By the distance in use.
    pub matrix: Arc<Matrix>,
    /// NCD, where that is another distance. It is worked out on request.
    pub other_ncd: Part<Arc<Matrix>>,
    pub overview: Arc<Overview>,
    /// How many of the documents differ from each other.
    pub different: usize,
    /// The places of each set of documents with one and the same text.
    pub duplicates: Arc<Vec<Vec<usize>>>,
    /// Those of each set of different texts that the clean-up has made the same.
    pub same_when_cleaned: Arc<Vec<Vec<usize>>>,
    /// Each text's Z(x); 0 if it is not known.
    pub compressed_bits: Vec<u32>,
    pub choice: ChoiceOfK,
    pub solution: Part<Solution>,
    /// One for each cluster.
    pub tags: Vec<Tag>,
    /// Whether the user has reshaped a scheme that has none of these documents or parts.
    pub is_scheme_away: bool,
    pub split: Part<Split>,
    pub contrast: Part<Contrast>,
    pub map: Part<Arc<Map>>,
    /// Its leaves, like the dendrogram's, are the matrix's documents.
    pub joined_tree: Part<Arc<Tree>>,
    pub support: Part<Arc<Support>>,
    pub inspection: Option<Inspection>,
    /// Of the words that are being sought.
    pub contexts: Part<(String, Arc<Concordance>)>,
    pub answers: Answers,
}

impl Deref for Results {
    type Target = Roster;

    fn deref(&self) -> &Roster {
        &self.roster
    }
}

impl Results {
    /// NCD for texts, and otherwise the one distance that there is.
    pub fn ncd(&self) -> Option<&Matrix> {
        if self.distance == Distance::Ncd {
            Some(&self.matrix)
        } else {
            self.other_ncd.ready().map(|it| &**it)
        }
    }

    /// Whether "the matrix" is that of NCD, as people cite it. The methods' auto distance changes
    /// with k, so beside clusters it has no one matrix.
    pub fn matrix_is_ncd(&self) -> bool {
        self.distance == Distance::Ncd
            || (self.distance == Distance::Auto && self.solution.is_ready())
    }

    /// A copy that is cheap to send however large the collection, and has empty matrices.
    pub fn without_distances(&self) -> Self {
        Self { matrix: Arc::default(), other_ncd: Part::NotAsked, ..self.clone() }
    }

    /// The nearest others, nearest first: by the distance in use if the sample is whole, and
    /// otherwise by the auto distance.
    pub fn nearest(&self, place: usize) -> Vec<Neighbour> {
        self.overview.nearest(&self.roster, &self.distinct, place)
    }

    /// The distance in use between two places, if they are both in the sample or are neighbours.
    pub fn between(&self, [a, b]: [usize; 2]) -> Option<f64> {
        let as_neighbour =
            |from, to: usize| self.nearest(from).into_iter().find(|it| it.document == self.ids[to]);
        let in_sample = self.matrix.between(self.ids[a], self.ids[b]);
        let in_graph = || Some(as_neighbour(a, b).or_else(|| as_neighbour(b, a))?.distance);
        in_sample.or_else(|| in_graph().filter(|_| self.distance == Distance::Auto))
    }

    /// Whether the evidence is for more than one cluster.
    pub fn has_groups(&self) -> bool {
        self.choice.recommended > Some(1)
    }

    pub fn is_standardised(&self) -> bool {
        self.subject.is_standardised(self.settings.standardise)
    }

    pub fn check_k(&self, k: usize) -> Result<(), Obstacle> {
        check_k(k, self.different, self.kind)
    }

    pub fn cluster_of(&self, document: DocId) -> Option<usize> {
        Some(self.solution.ready()?.clusters[self.find(document)?])
    }

    /// All places as they lie on the dendrogram; those outside the sample beside their stand-ins.
    pub fn order_by_tree(&self) -> Vec<usize> {
        let mut ranks = vec![0; self.sample.places().len()];
        (0..)
            .zip(self.overview.dendrogram.leaf_order())
            .for_each(|(rank, leaf)| ranks[leaf] = rank);
        let mut order = Vec::from_iter(0..self.len());
        order.arrange_by_key(|&place| {
            let Member(stand_in) = self.sample.stand_in(place);
            ranks[stand_in]
        });
        order
    }

    /// All places by cluster, and within one as they lie on the dendrogram.
    pub fn order_by_cluster(&self) -> Vec<usize> {
        let mut order = self.order_by_tree();
        if let Some(solution) = self.solution.ready() {
            order.arrange_by_key(|&place| self.tags[solution.clusters[place]].number);
        }
        order
    }

    /// Why something that the settings demand could not be made.
    pub fn unmet_demand(&self) -> Option<Obstacle> {
        let is_unclustered = self.solution.obstacle().is_some();
        let wrong_k = self.settings.k.filter(|k| is_unclustered && !(1..=self.len()).contains(k));
        wrong_k
            .and_then(|k| self.check_k(k).err())
            .or_else(|| self.answers.obstacle(&self.settings).cloned())
    }
}
