//! Everything that the user can choose. The session spells them for files and links.

use serde::{Deserialize, Serialize};
use textkin_cluster::{Method, Tuning};
use textkin_corpus::{Preparation, UNKNOWN_VALUES};
use textkin_likeness::{Distance, Focus, Recipe};
use textkin_ncd::Compressor;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeriesOrder {
    Name,
    /// A label column of dates or numbers.
    Column(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// `None` follows the recommendation.
    pub k: Option<usize>,
    pub distance: Distance,
    /// Only the auto distance has one.
    pub focus: Focus,
    pub compressor: Compressor,
    pub preparation: Preparation,
    pub seed: u32,
    /// Run beside the usual five.
    pub extra_methods: Vec<Method>,
    pub tuning: Tuning,
    /// The label column that clusters are compared with; `None` takes the likeliest.
    pub label: Option<String>,
    /// Label values that mean "not known", in any letter case.
    pub unknown: Vec<String>,
    pub group_by: Option<String>,
    /// The number of clusters within each group; `None` takes k, or fewer if a group is small.
    pub group_k: Option<usize>,
    pub series: Option<SeriesOrder>,
    /// Compare this many documents pair by pair.
    pub sample: Option<usize>,
    /// A table's columns to use; `None` takes all that look like measurements.
    pub columns: Option<Vec<String>>,
    /// `None` standardises a table's columns if their scales are very unequal.
    pub standardise: Option<bool>,
    /// How many of the commonest words Delta counts; `None` takes the usual number.
    pub delta_words: Option<usize>,
    /// The names of documents that every writer was free to quote.
    pub sources: Vec<String>,
    /// The label column that tells whose text each is.
    pub owner: Option<String>,
    /// Folders of earlier texts, whose pairs with each other are left out.
    pub archives: Vec<String>,
    /// The keys of common passages that everybody was free to use.
    pub templates: Vec<u32>,
    /// The label column that gives each text's claimed author.
    pub claimed: Option<String>,
    /// Whether each unlabelled text surely belongs to one of the label's values.
    pub closed: bool,
    /// The names of documents, parts or rows that stay loaded but play no part.
    pub excluded: Vec<String>,
    /// They are left out of the lists of words and the suggested names, and of nothing else.
    pub ignored_words: Vec<String>,
    /// A cluster's number or one of its members, and a name for it. What is saved is the named cluster.
    pub cluster_names: Vec<(String, String)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            k: None,
            distance: Distance::default(),
            focus: Focus::default(),
            compressor: Compressor::default(),
            preparation: Preparation::default(),
            seed: 1,
            extra_methods: Vec::new(),
            tuning: Tuning::default(),
            label: None,
            unknown: UNKNOWN_VALUES.map(String::from).to_vec(),
            group_by: None,
            group_k: None,
            series: None,
            sample: None,
            columns: None,
            standardise: None,
            delta_words: None,
            sources: Vec::new(),
            owner: None,
            archives: Vec::new(),
            templates: Vec::new(),
            claimed: None,
            closed: false,
            excluded: Vec::new(),
            ignored_words: Vec::new(),
            cluster_names: Vec::new(),
        }
    }
}

impl Settings {
    pub fn recipe(&self) -> Recipe {
        let &Self { distance, compressor, standardise, sample, seed, .. } = self;
        Recipe {
            focus: if distance == Distance::Auto { self.focus } else { Focus::Both },
            distance,
            compressor,
            delta_words: self.words_for_delta(),
            standardise,
            sample,
            seed,
        }
    }

    /// Whether going from `earlier` to these asks for the same documents to be clustered in another way.
    pub fn ask_for_other_clusters(&self, earlier: &Self) -> bool {
        let basis = |it: &Self| {
            let lists = (it.preparation.clone(), it.columns.clone(), it.extra_methods.clone());
            (it.k, it.recipe().stamp(), it.seed, it.sample, it.tuning, lists)
        };
        self.excluded == earlier.excluded && basis(self) != basis(earlier)
    }

    /// From a list as people type one.
    pub fn ignore_words(&mut self, list: &str) {
        let words = list.split(|it: char| it.is_whitespace() || ",;、，".contains(it));
        self.ignored_words = words.filter(|it| !it.is_empty()).map(str::to_owned).collect();
    }

    pub fn words_for_delta(&self) -> usize {
        self.delta_words.unwrap_or(textkin_corpus::DELTA_WORDS).max(2)
    }

    pub fn uses(&self, method: Method) -> bool {
        Method::DEFAULT.contains(&method) || self.extra_methods.contains(&method)
    }

    pub fn methods(&self) -> Vec<Method> {
        Method::ALL.into_iter().filter(|&method| self.uses(method)).collect()
    }

    pub fn means_unknown(&self, value: &str) -> bool {
        textkin_collection::means_unknown(&self.unknown, value)
    }
}
