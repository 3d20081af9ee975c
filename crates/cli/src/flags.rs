//! One flag for each setting. A flag that is not given leaves its setting as it was, which matters
//! for a saved analysis.

use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use textkin_cluster::{Graph, Method, Starts};
use textkin_corpus::{Length, Preparation};
use textkin_ncd::Compressor;
use textkin_pipeline::{DistanceKind, SeriesOrder, Settings};

/// Accepts each of the names for its value.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(move |name| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown name")
    })
}

pub fn distance_kind() -> impl TypedValueParser<Value = DistanceKind> {
    one_of([("ncd", DistanceKind::Ncd), ("corrected", DistanceKind::Corrected)])
}

fn at_least(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=u32::MAX.into())
}

fn set<T: Clone>(setting: &mut T, flag: &Option<T>) {
    if let Some(value) = flag {
        setting.clone_from(value);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Clean-up")]
pub struct CleanUp {
    /// Compare the texts in lower case
    #[arg(long)]
    ignore_case: bool,
    /// Leave out punctuation and symbols
    #[arg(long)]
    ignore_punctuation: bool,
    /// Leave out digits
    #[arg(long)]
    ignore_digits: bool,
    /// Make each run of spaces and line breaks one space
    #[arg(long)]
    ignore_layout: bool,
    /// Leave out time stamps such as [00:12]
    #[arg(long)]
    strip_timestamps: bool,
    /// Leave out the turns that start with “NAME:”; may be repeated
    #[arg(long, value_name = "NAME")]
    drop_speaker: Option<Vec<String>>,
    /// Leave out the “Name:” in front of each turn
    #[arg(long)]
    drop_speaker_tags: bool,
    /// Leave out the lines that most documents share
    #[arg(long)]
    drop_boilerplate: bool,
    /// Cut each text to the length of the shortest
    #[arg(long)]
    equal_length: bool,
    /// Split each text into parts of about this length
    #[arg(long, value_name = "BYTES", value_parser = at_least(100), conflicts_with = "equal_length")]
    parts: Option<usize>,
}

impl CleanUp {
    pub fn apply(&self, preparation: &mut Preparation) {
        preparation.ignore_case |= self.ignore_case;
        preparation.ignore_punctuation |= self.ignore_punctuation;
        preparation.ignore_digits |= self.ignore_digits;
        preparation.ignore_layout |= self.ignore_layout;
        preparation.strip_timestamps |= self.strip_timestamps;
        preparation.drop_speaker_tags |= self.drop_speaker_tags;
        preparation.drop_boilerplate |= self.drop_boilerplate;
        set(&mut preparation.dropped_speakers, &self.drop_speaker);
        set(&mut preparation.length, &self.equal_length.then_some(Length::EqualSamples));
        set(&mut preparation.length, &self.parts.map(|bytes| Length::Parts { bytes }));
    }
}

#[derive(Args)]
#[command(next_help_heading = "Distances")]
pub struct Measuring {
    /// The normalised compression distance, or one corrected for length [default: ncd]
    #[arg(long, value_parser = distance_kind())]
    distance: Option<DistanceKind>,
    /// Our own LZMA encoder, or a standard and far slower one [default: fast]
    #[arg(long, value_parser = one_of([("fast", Compressor::Fast), ("reference", Compressor::Reference)]))]
    compressor: Option<Compressor>,
    /// A table's columns to use [default: all measurements]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// Give each of a table's columns the same spread
    #[arg(long, alias = "standardize")]
    standardise: bool,
    #[command(flatten)]
    clean_up: CleanUp,
}

impl Measuring {
    pub fn apply(&self, settings: &mut Settings) {
        set(&mut settings.distance, &self.distance);
        set(&mut settings.compressor, &self.compressor);
        let trimmed =
            |names: &Vec<String>| Some(names.iter().map(|name| name.trim().to_owned()).collect());
        set(&mut settings.columns, &self.columns.as_ref().map(trimmed));
        settings.standardise |= self.standardise;
        self.clean_up.apply(&mut settings.preparation);
    }
}

/// `None` follows the recommendation.
#[derive(Clone, Copy)]
struct ClusterCount(Option<usize>);

fn cluster_count(text: &str) -> Result<ClusterCount, &'static str> {
    match text.parse() {
        Ok(k) => Ok(ClusterCount(Some(k))),
        Err(_) if text.eq_ignore_ascii_case("auto") => Ok(ClusterCount(None)),
        Err(_) => Err("give “auto”, or a whole number from 1 to the number of documents"),
    }
}

fn extra_method() -> impl TypedValueParser<Value = Method> {
    let extras = Method::ALL.into_iter().filter(|method| !Method::DEFAULT.contains(method));
    one_of(extras.map(|method| (method.id(), method)))
}

#[derive(Args)]
#[command(next_help_heading = "Clustering")]
pub struct Clustering {
    /// The number of clusters [default: auto]
    #[arg(long, short, value_name = "N|auto", value_parser = cluster_count, allow_negative_numbers = true)]
    k: Option<ClusterCount>,
    /// The seed of all random choices [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Cluster N documents and give the rest to the nearest exemplar [default: all; above 5,000
    /// documents, 2,000]
    #[arg(long, value_name = "N", value_parser = at_least(3))]
    sample: Option<usize>,
    /// Methods to run beside the usual five
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = extra_method())]
    extra_methods: Option<Vec<Method>>,
    /// How the methods pick their first prototypes [default: greedy]
    #[arg(long, value_parser = one_of([("greedy", Starts::Greedy), ("random", Starts::Random)]))]
    starts: Option<Starts>,
    /// The neural gases' first neighbourhood range [default: 0.5]
    #[arg(long, value_name = "X")]
    lambda: Option<f64>,
    /// The affinities that spectral clustering keeps [default: neighbours]
    #[arg(long, value_parser = one_of([("neighbours", Graph::Neighbours), ("full", Graph::Full)]))]
    graph: Option<Graph>,
    /// Fuzzy k-means' m [default: by the number of dimensions]
    #[arg(long, value_name = "X")]
    fuzzifier: Option<f64>,
    /// Sparse k-means' bound on the sum of its weights [default: by permutation]
    #[arg(long, value_name = "X")]
    weight_bound: Option<f64>,
}

impl Clustering {
    pub fn apply(&self, settings: &mut Settings) {
        set(&mut settings.k, &self.k.map(|k| k.0));
        set(&mut settings.seed, &self.seed);
        set(&mut settings.sample, &self.sample.map(Some));
        set(&mut settings.extra_methods, &self.extra_methods);
        let tuning = &mut settings.tuning;
        set(&mut tuning.starts, &self.starts);
        set(&mut tuning.lambda, &self.lambda);
        set(&mut tuning.graph, &self.graph);
        set(&mut tuning.fuzzifier, &self.fuzzifier.map(Some));
        set(&mut tuning.weight_bound, &self.weight_bound.map(Some));
    }
}

#[derive(Args)]
#[command(next_help_heading = "Labels, groups and series")]
pub struct Studies {
    /// The label to hold the clusters against [default: the likeliest]
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,
    /// Label values that mean “not known” [default: unknown,disputed,?]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    unknown: Option<Vec<String>>,
    /// Also cluster within each value of this label, and compare the groups
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// The number of clusters within each group [default: k]
    #[arg(long, value_name = "N", value_parser = at_least(2))]
    group_k: Option<usize>,
    /// Look for a change of phase, with the documents in the order of their names
    #[arg(long)]
    series: bool,
    /// The same, in the order of this label of dates or numbers
    #[arg(long, value_name = "COLUMN")]
    order_by: Option<String>,
}

impl Studies {
    pub fn apply(&self, settings: &mut Settings) {
        set(&mut settings.label, &self.label.clone().map(Some));
        set(&mut settings.unknown, &self.unknown);
        set(&mut settings.group_by, &self.group_by.clone().map(Some));
        set(&mut settings.group_k, &self.group_k.map(Some));
        set(&mut settings.series, &self.series.then_some(Some(SeriesOrder::Name)));
        set(&mut settings.series, &self.order_by.clone().map(SeriesOrder::Column).map(Some));
    }
}
