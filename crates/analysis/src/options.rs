//! The choices that a program can make: one method for each of the command's settings.

pub use textkin_cluster::{Graph, Starts};
use textkin_collection::MAX_DOCUMENTS;
pub use textkin_corpus::Cleanup;
pub use textkin_likeness::{Distance, Focus};
use textkin_studies::{SeriesOrder, Settings};

use crate::{Compressor, Method};

/// How much of each text is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// All of it.
    Whole,
    /// Its opening, as long as the shortest text.
    EqualSamples,
    /// Its parts of about so many bytes, each on its own.
    Parts(usize),
}

/// The order of a series.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// That of the names, with 2 before 10.
    Name,
    /// That of this label's dates or numbers.
    Label(String),
}

/// The settings of an analysis. By default k is chosen from the evidence, and every [`Cleanup`] is made where
/// the texts call for it.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Options {
    pub(crate) settings: Settings,
    /// If it was not, a matrix on its own is of NCD.
    pub(crate) is_distance_chosen: bool,
}

macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident($($value:ident: $kind:ty)?) => $($field:ident).+ = $new:expr;)*) => {$(
        $(#[$doc])+
        pub fn $name(mut self $(, $value: $kind)?) -> Self {
            self.settings.$($field).+ = $new;
            self
        }
    )*};
}

fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    items.into_iter().map(Into::into).collect()
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the distance. Otherwise it is the auto distance for clusters, and NCD for a matrix alone.
    pub fn distance(mut self, distance: Distance) -> Self {
        (self.settings.distance, self.is_distance_chosen) = (distance, true);
        self
    }

    /// Groups by who wrote the texts, by what they are about, or by both. It chooses the auto distance.
    pub fn focus(mut self, focus: Focus) -> Self {
        self.settings.focus = focus;
        self.distance(Distance::Auto)
    }

    /// The distance that clusters would rest on.
    pub fn distance_for_clusters(&self) -> Distance {
        self.settings.distance
    }

    setters! {
        /// Asks for `k` clusters instead of the recommended number.
        k(k: usize) => k = Some(k);
        /// Follows the recommendation for k again.
        automatic_k() => k = None;
        /// How many of the commonest words Delta counts.
        delta_words(count: usize) => delta_words = Some(count);
        /// Chooses the compressor.
        compressor(compressor: Compressor) => compressor = compressor;
        /// Seeds every random choice. The default is 1.
        seed(seed: u32) => seed = seed;
        /// Compares so many documents pair by pair, for the five methods and the trees.
        sample(size: usize) => sample = Some(size);
        /// Compares every pair, however many documents there are.
        exact() => sample = Some(MAX_DOCUMENTS);

        /// Keeps these documents, parts or rows loaded, but out of the analysis.
        exclude(names: impl IntoIterator<Item = impl Into<String>>) => excluded = strings(names);
        /// Names clusters, each given by its number from 1 or by the name of a member. The saved
        /// analysis keeps each name with its cluster.
        name_clusters(names: impl IntoIterator<Item = (String, String)>) => cluster_names = Vec::from_iter(names);

        /// Switches off these automatic clean-ups, and the others on.
        without_cleanups(cleanups: impl IntoIterator<Item = Cleanup>) => preparation.switched_off = cleanups.into_iter().collect();
        /// Compares the texts in lower case.
        ignore_case(ignore: bool) => preparation.ignore_case = ignore;
        /// Leaves out punctuation and symbols.
        ignore_punctuation(ignore: bool) => preparation.ignore_punctuation = ignore;
        /// Leaves out digits.
        ignore_digits(ignore: bool) => preparation.ignore_digits = ignore;
        /// Makes each run of white space one space.
        ignore_layout(ignore: bool) => preparation.ignore_layout = ignore;
        /// Leaves out time stamps.
        strip_timestamps(strip: bool) => preparation.strip_timestamps = strip;
        /// Leaves out these speakers' turns.
        drop_speakers(names: impl IntoIterator<Item = impl Into<String>>) => preparation.dropped_speakers = strings(names);
        /// Keeps only these speakers' words.
        keep_speakers(names: impl IntoIterator<Item = impl Into<String>>) => preparation.kept_speakers = strings(names);
        /// Makes each speaker's words in a transcript a document of their own.
        by_speaker(divide: bool) => preparation.by_speaker = divide;
        /// Leaves out the name in front of each turn.
        drop_speaker_tags(drop: bool) => preparation.drop_speaker_tags = drop;
        /// Leaves out the lines that most documents share, and Project Gutenberg's header and licence.
        drop_boilerplate(drop: bool) => preparation.drop_boilerplate = drop;
        /// Cuts or splits the texts.
        length(length: Length) => preparation.length = match length {
            Length::Whole => textkin_corpus::Length::Whole,
            Length::EqualSamples => textkin_corpus::Length::EqualSamples,
            Length::Parts(bytes) => textkin_corpus::Length::Parts { bytes },
        };
        /// Chooses a table's columns.
        columns(names: impl IntoIterator<Item = impl Into<String>>) => columns = Some(strings(names));
        /// Gives each of a table's columns the same spread, or does not. By default it is done where
        /// their scales are very unequal.
        standardise(standardise: bool) => standardise = Some(standardise);

        /// Runs these methods beside the usual five.
        extra_methods(methods: impl IntoIterator<Item = Method>) => extra_methods = Vec::from_iter(methods);
        /// How the methods pick their first prototypes.
        starts(starts: Starts) => tuning.starts = starts;
        /// The neural gases' first neighbourhood range.
        lambda(lambda: f64) => tuning.lambda = lambda;
        /// The affinities that spectral clustering keeps.
        graph(graph: Graph) => tuning.graph = graph;
        /// Fuzzy k-means' m.
        fuzzifier(m: f64) => tuning.fuzzifier = Some(m);
        /// Sparse k-means' bound on the sum of its weights.
        weight_bound(bound: f64) => tuning.weight_bound = Some(bound);

        /// The label to hold the clusters against.
        label(column: impl Into<String>) => label = Some(column.into());
        /// The label values that mean "not known".
        unknown(values: impl IntoIterator<Item = impl Into<String>>) => unknown = strings(values);
        /// Says that each unlabelled document surely belongs to one of the label's values.
        closed(is_closed: bool) => closed = is_closed;
        /// Leaves these out of the lists of words and the suggested names. A final `*` stands for any ending.
        ignored_words(words: impl IntoIterator<Item = impl Into<String>>) => ignored_words = strings(words);
        /// Tests whether each text is by the author that this label claims for it.
        claimed(column: impl Into<String>) => claimed = Some(column.into());
        /// Also clusters within each value of this label.
        group_by(column: impl Into<String>) => group_by = Some(column.into());
        /// The number of clusters within each group.
        group_k(k: usize) => group_k = Some(k);
        /// Names the documents that every writer was free to quote.
        sources(names: impl IntoIterator<Item = impl Into<String>>) => sources = strings(names);
        /// Names the folders of earlier texts, whose pairs with each other are left out.
        archives(folders: impl IntoIterator<Item = impl Into<String>>) => archives = strings(folders);
        /// Treats the [common passages](crate::results::CommonPassage) with these keys as templates.
        templates(keys: impl IntoIterator<Item = u32>) => templates = Vec::from_iter(keys);
        /// The label that tells whose text each is. Pairs within one person are set apart, and each
        /// person's texts are a series of their own.
        owner(column: impl Into<String>) => owner = Some(column.into());
        /// Looks for a change of phase.
        series(order: Order) => series = Some(match order {
            Order::Name => SeriesOrder::Name,
            Order::Label(column) => SeriesOrder::Column(column),
        });
    }
}
