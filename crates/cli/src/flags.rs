//! One flag for each setting. A flag that is not given leaves its setting as it was, which matters
//! for a saved analysis.

use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use textkin_analysis::{
    Cleanup, Compressor, Distance, Focus, Graph, Length, Method, Options, Order, Starts,
};

/// Accepts each of the names for its value.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(move |name| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown name")
    })
}

pub fn distance() -> impl TypedValueParser<Value = Distance> {
    one_of(Distance::ALL.iter().map(|&distance| (distance.id(), distance)))
}

fn cleanups() -> impl TypedValueParser<Value = &'static [Cleanup]> {
    let all: &[Cleanup] = &Cleanup::ALL;
    one_of(all.chunks(1).map(|one| (one[0].id(), one)).chain([("all", all), ("nothing", &[])]))
}

fn at_least(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=u32::MAX.into())
}

pub trait Flagged: Sized {
    fn with<T: Clone>(self, flag: &Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match flag {
            Some(value) => set(self, value.clone()),
            None => self,
        }
    }

    fn switch(self, is_given: bool, set: impl FnOnce(Self, bool) -> Self) -> Self {
        if is_given { set(self, true) } else { self }
    }
}

impl Flagged for Options {}

#[derive(Args)]
#[command(next_help_heading = "Clean-up")]
pub struct CleanUp {
    /// Keep what is otherwise cleaned up unasked [default: nothing]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = cleanups())]
    keep: Option<Vec<&'static [Cleanup]>>,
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
    /// Keep only this speaker's words; may be repeated
    #[arg(long, value_name = "NAME")]
    keep_speaker: Option<Vec<String>>,
    /// Make each speaker's words in a transcript a document of their own
    #[arg(long)]
    by_speaker: bool,
    /// Leave out this speaker's turns; may be repeated
    #[arg(long, value_name = "NAME")]
    drop_speaker: Option<Vec<String>>,
    /// Leave out the “Name:” in front of each turn
    #[arg(long)]
    drop_speaker_tags: bool,
    /// Leave out the lines that most documents share, and Project Gutenberg's header and licence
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
    pub fn apply(&self, options: Options) -> Options {
        options
            .with(&self.keep, |options, kept| options.without_cleanups(kept.concat()))
            .switch(self.ignore_case, Options::ignore_case)
            .switch(self.ignore_punctuation, Options::ignore_punctuation)
            .switch(self.ignore_digits, Options::ignore_digits)
            .switch(self.ignore_layout, Options::ignore_layout)
            .switch(self.strip_timestamps, Options::strip_timestamps)
            .switch(self.drop_speaker_tags, Options::drop_speaker_tags)
            .switch(self.drop_boilerplate, Options::drop_boilerplate)
            .switch(self.by_speaker, Options::by_speaker)
            .with(&self.keep_speaker, Options::keep_speakers)
            .with(&self.drop_speaker, Options::drop_speakers)
            .with(&self.equal_length.then_some(Length::EqualSamples), Options::length)
            .with(&self.parts.map(Length::Parts), Options::length)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Distances")]
pub struct Measuring {
    /// Group by who wrote the texts, or by what they are about [default: both]
    #[arg(long, value_parser = one_of(Focus::NAMED), conflicts_with = "distance")]
    focus: Option<Focus>,
    /// How likeness is measured [default: auto for clusters, ncd for a matrix alone]
    #[arg(long, value_parser = distance())]
    distance: Option<Distance>,
    /// How many of the commonest words Delta counts [default: 1000]
    #[arg(long, value_name = "N", value_parser = at_least(2))]
    delta_words: Option<usize>,
    /// Our own LZMA encoder, or a standard and far slower one [default: fast]
    #[arg(long, value_parser = one_of(Compressor::ALL.iter().map(|&one| (one.id(), one))))]
    compressor: Option<Compressor>,
    /// A table's columns to use [default: all measurements]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// Give each of a table's columns the same spread [default: if their scales are very unequal]
    #[arg(long, alias = "standardize")]
    standardise: bool,
    /// Keep a table's columns on their own scales
    #[arg(long, alias = "no-standardize", conflicts_with = "standardise")]
    no_standardise: bool,
    #[command(flatten)]
    clean_up: CleanUp,
}

impl Measuring {
    pub fn apply(&self, options: Options) -> Options {
        (self.clean_up.apply(options))
            .with(&self.focus, Options::focus)
            .with(&self.distance, Options::distance)
            .with(&self.delta_words, Options::delta_words)
            .with(&self.compressor, Options::compressor)
            .with(&self.columns, |options, names| {
                options.columns(names.iter().map(|name| name.trim()))
            })
            .switch(self.standardise, Options::standardise)
            .with(&self.no_standardise.then_some(false), Options::standardise)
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

fn naming(text: &str) -> Result<(String, String), &'static str> {
    let (which, name) = text
        .split_once('=')
        .ok_or("give a cluster’s number or a member, “=” and the name, such as 2=Sport")?;
    Ok((which.trim().to_owned(), name.trim().to_owned()))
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
    /// Compare N documents pair by pair, for the five methods and the trees [default: 600; with
    /// another distance than auto, all up to 5,000]
    #[arg(long, value_name = "N", value_parser = at_least(3))]
    sample: Option<usize>,
    /// Compare every pair, however many documents there are
    #[arg(long, conflicts_with = "sample")]
    exact: bool,
    /// Leave this document or row out, by its name in the results; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Option<Vec<String>>,
    /// Name the cluster with this number or this member, as in 2=Sport; may be repeated
    #[arg(long, value_name = "WHICH=NAME", value_parser = naming)]
    name_cluster: Option<Vec<(String, String)>>,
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
    pub fn apply(&self, options: Options) -> Options {
        let options = match self.k {
            Some(ClusterCount(Some(k))) => options.k(k),
            Some(ClusterCount(None)) => options.automatic_k(),
            None => options,
        };
        options
            .with(&self.seed, Options::seed)
            .with(&self.sample, Options::sample)
            .switch(self.exact, |options, _| options.exact())
            .with(&self.exclude, Options::exclude)
            .with(&self.name_cluster, Options::name_clusters)
            .with(&self.extra_methods, Options::extra_methods)
            .with(&self.starts, Options::starts)
            .with(&self.lambda, Options::lambda)
            .with(&self.graph, Options::graph)
            .with(&self.fuzzifier, Options::fuzzifier)
            .with(&self.weight_bound, Options::weight_bound)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Labels, authors, groups, series and shared text")]
pub struct Studies {
    /// The label to hold the clusters against [default: the likeliest]
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,
    /// Label values that mean “not known” [default: unknown,disputed,?]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    unknown: Option<Vec<String>>,
    /// Each unlabelled document surely belongs to one of the label's values
    #[arg(long)]
    closed: bool,
    /// Leave these out of the lists of words and the suggested names; thank* stands for any ending
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    ignore_words: Option<Vec<String>>,
    /// Test whether each text is by the author that this label claims for it
    #[arg(long, value_name = "COLUMN")]
    claimed: Option<String>,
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
    /// A document that every writer was free to quote, such as the task sheet; may be repeated
    #[arg(long, value_name = "NAME")]
    source: Option<Vec<String>>,
    /// A folder of earlier texts, whose pairs with each other are left out; may be repeated
    #[arg(long, value_name = "FOLDER")]
    archive: Option<Vec<String>>,
    /// Treat the common passage with this key as a template; may be repeated
    #[arg(long, value_name = "KEY")]
    template: Option<Vec<u32>>,
    /// The label that tells whose text each is; pairs within one person are set apart, and each
    /// person's texts are a series of their own
    #[arg(long, value_name = "COLUMN")]
    owner: Option<String>,
}

impl Studies {
    pub fn apply(&self, options: Options) -> Options {
        options
            .with(&self.label, Options::label)
            .with(&self.source, Options::sources)
            .with(&self.archive, Options::archives)
            .with(&self.template, Options::templates)
            .with(&self.claimed, Options::claimed)
            .switch(self.closed, Options::closed)
            .with(&self.ignore_words, Options::ignored_words)
            .with(&self.owner, Options::owner)
            .with(&self.unknown, Options::unknown)
            .with(&self.group_by, Options::group_by)
            .with(&self.group_k, Options::group_k)
            .with(&self.series.then_some(Order::Name), Options::series)
            .with(&self.order_by.clone().map(Order::Label), Options::series)
    }
}
