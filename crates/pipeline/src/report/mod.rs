//! Everything that is known of one collection under one choice of settings.

pub(crate) mod json;
pub mod roster;

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Points, Tree};
use textkin_corpus::{Bond, Concordance, SharedPassages, Skipped, WordFrequencies};

use crate::distances::{Basis, Fitted};
use crate::space::Space;
use crate::studies::Studies;
use crate::tasks::{Compared, Labels, Map, Overview, Support, Traits};
use crate::voice::{Findings, Warning};
use crate::{Arrange, ChoiceOfK, Distance, Fingerprint, Part, Problem, Settings, Solution, Tag};

/// What was analysed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Subject {
    /// One entry for each name.
    Texts {
        texts: Vec<Compared>,
        traits: Traits,
        has_texts: bool,
    },
    Table {
        name: String,
        columns: Vec<String>,
        /// As they were given, whether or not they are standardised.
        values: Arc<Points>,
        notes: Vec<String>,
    },
    Matrix {
        name: String,
        notes: Vec<String>,
    },
}

/// What is known of the things to be clustered before any distance is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Items {
    pub subject: Subject,
    /// Every list of documents, and every index of one, follows this order.
    pub names: Vec<String>,
    /// Equal for the parts of one document.
    pub origins: Vec<usize>,
    pub labels: Arc<Labels>,
    /// The texts outside the sample, if only a sample is clustered.
    pub outsiders: Vec<Compared>,
    /// Whether every text's neighbours were sought, to choose the sample and to place the rest.
    pub has_network: bool,
    pub skipped: Vec<Skipped>,
    /// The names of what the user has excluded.
    pub excluded: Vec<String>,
    /// The documents of which a new version has just come.
    pub replaced: Vec<String>,
    /// For each of the roster's texts, its row in a sheet. Empty if none has one.
    pub rows: Vec<Option<u64>>,
    /// On how the files were read, and whose words are compared.
    pub remarks: Vec<Warning>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub items: Items,
    /// As the user chose them.
    pub settings: Settings,
    /// The one in use: NCD stands in where the one chosen does not apply.
    pub distance: Distance,
    pub space: Arc<Space>,
    pub overview: Arc<Overview>,
    pub choice: ChoiceOfK,
    pub solution: Part<Solution>,
    /// One for each cluster of the consensus.
    pub tags: Vec<Tag>,
    pub map: Part<Arc<Map>>,
    pub joined_tree: Part<Arc<Tree>>,
    pub support: Part<Arc<Support>>,
    /// Those of the pair that is being inspected.
    pub passages: Part<([usize; 2], Arc<SharedPassages>)>,
    pub bonds: Part<([usize; 2], Arc<Vec<Bond>>)>,
    /// Of the words that are being sought.
    pub contexts: Part<(String, Arc<Concordance>)>,
    /// What sparse k-means weighs on texts.
    pub frequencies: Part<Arc<WordFrequencies>>,
    pub studies: Studies,
    pub findings: Findings,
}

impl Deref for Report {
    type Target = Items;

    fn deref(&self) -> &Items {
        &self.items
    }
}

impl Items {
    /// What one of them is called.
    pub fn noun(&self) -> &'static str {
        match &self.subject {
            Subject::Texts { texts, .. } if texts.iter().any(Compared::is_part) => "part",
            Subject::Texts { .. } => "document",
            Subject::Table { .. } => "row",
            Subject::Matrix { .. } => "item",
        }
    }

    /// Empty for a table or a matrix.
    pub fn texts(&self) -> &[Compared] {
        match &self.subject {
            Subject::Texts { texts, .. } => texts,
            _ => &[],
        }
    }

    /// By its place in the [roster].
    pub fn text(&self, place: usize) -> Option<&Compared> {
        self.texts().get(place).or_else(|| self.outsiders.get(place.checked_sub(self.names.len())?))
    }

    /// By its place in the [roster].
    pub fn name(&self, place: usize) -> &str {
        self.text(place).map_or_else(|| &self.names[place], |text| &text.name)
    }

    /// `None` if the texts are not at hand.
    pub fn text_ids(&self) -> Option<Vec<Fingerprint>> {
        let Subject::Texts { texts, has_texts: true, .. } = &self.subject else { return None };
        Some(texts.iter().map(|text| text.id).collect())
    }

    /// Two things have a distance and nothing more.
    pub fn can_be_clustered(&self) -> bool {
        self.names.len() > 2
    }
}

impl Report {
    /// By the distance in use.
    pub fn distance(&self, a: usize, b: usize) -> f64 {
        self.overview.fitted.between(&self.space, a, b)
    }

    /// A copy that is cheap to send however large the collection. It serves for the methods
    /// paragraph, and must be asked for no distance.
    pub fn without_distances(&self) -> Self {
        let space = Arc::new(self.space.without_pairs());
        let fitted = Arc::new(Fitted::PLAIN);
        let overview = Arc::new(Overview { fitted, ..Overview::clone(&self.overview) });
        Self { space, overview, ..self.clone() }
    }

    /// Whether "the matrix" is that of NCD, as people cite it. The neighbourhood distance changes
    /// with k, so beside clusters it has no one matrix.
    pub fn matrix_is_ncd(&self) -> bool {
        match self.distance.about().basis {
            Basis::Neighbourhoods => self.solution.is_ready(),
            _ => self.distance == Distance::Ncd,
        }
    }

    pub fn distance_title(&self) -> &'static str {
        match self.subject {
            Subject::Texts { .. } => self.distance.about().title,
            Subject::Table { .. } => "Euclidean distance",
            Subject::Matrix { .. } => "Distance",
        }
    }

    pub fn check_k(&self, k: usize) -> Result<(), Problem> {
        crate::problem::check_k(k, self.overview.different, self.noun())
    }

    /// The documents by cluster, and within one as they lie on the dendrogram.
    pub fn order_by_cluster(&self) -> Vec<usize> {
        let mut order = self.overview.dendrogram.leaf_order();
        if let Some(solution) = self.solution.ready() {
            order.arrange_by_key(|&document| {
                self.tags.get(solution.consensus()[document]).map(|tag| tag.number)
            });
        }
        order
    }
}
