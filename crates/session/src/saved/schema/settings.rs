//! The settings as saved files, links and the JSON report spell them. One that is absent has the
//! default of format 1, whatever a new analysis starts with. One that is unknown comes from a later release, and is never passed over.

use serde::{Deserialize, Serialize};
use textkin_cluster::{Graph, Method, Starts};
use textkin_likeness::{Distance, Focus};
use textkin_ncd::Compressor;
use textkin_studies::{self as studies, SeriesOrder};
use textkin_telling::Problem;

use super::{chosen, from_json, spelt, to_json};

const STARTS: [(&str, Starts); 2] = [("greedy", Starts::Greedy), ("random", Starts::Random)];
const GRAPHS: [(&str, Graph); 2] = [("neighbours", Graph::Neighbours), ("full", Graph::Full)];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    k: Option<usize>,
    distance: String,
    pub compressor: String,
    preparation: Preparation,
    seed: u32,
    extra_methods: Vec<String>,
    tuning: Tuning,
    label: Option<String>,
    unknown: Vec<String>,
    group_by: Option<String>,
    group_k: Option<usize>,
    series: Option<Series>,
    sample: Option<usize>,
    columns: Option<Vec<String>>,
    /// Format 3 has `null` for "if the scales are very unequal".
    standardise: Option<bool>,
    // Format 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    delta_words: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sources: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    excluded: Vec<String>,
    // Format 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    focus: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    archives: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    templates: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    claimed: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    closed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignored_words: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preparation {
    pub ignore_case: bool,
    pub ignore_punctuation: bool,
    pub ignore_digits: bool,
    pub ignore_layout: bool,
    pub strip_timestamps: bool,
    pub dropped_speakers: Vec<String>,
    pub drop_speaker_tags: bool,
    pub drop_boilerplate: bool,
    pub length: Length,
    // Format 2.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept_speakers: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_speaker: bool,
    // Format 3.
    #[serde(rename = "automatic")]
    pub switched_off: AllBut,
}

/// It lists the clean-ups that are on, so that one of a later release is off in an earlier file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AllBut(pub Vec<Cleanup>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cleanup {
    Gutenberg,
    Tags,
    TimeStamps,
    Capitals,
    References,
    Template,
    NonAnswers,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Length {
    #[default]
    Whole,
    EqualSamples,
    Parts {
        bytes: usize,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tuning {
    starts: String,
    lambda: f64,
    graph: String,
    fuzzifier: Option<f64>,
    weight_bound: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Series {
    Name,
    Column(String),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            k: None,
            distance: "ncd".to_owned(),
            compressor: "fast".to_owned(),
            preparation: Preparation::default(),
            seed: 1,
            extra_methods: Vec::new(),
            tuning: Tuning::default(),
            label: None,
            unknown: ["unknown", "disputed", "?"].map(String::from).to_vec(),
            group_by: None,
            group_k: None,
            series: None,
            sample: None,
            columns: None,
            standardise: Some(false),
            delta_words: None,
            sources: Vec::new(),
            owner: None,
            focus: None,
            archives: Vec::new(),
            templates: Vec::new(),
            claimed: None,
            closed: false,
            ignored_words: Vec::new(),
            excluded: Vec::new(),
        }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        let (starts, graph) = ("greedy".to_owned(), "neighbours".to_owned());
        Self { starts, lambda: 0.5, graph, fuzzifier: None, weight_bound: None }
    }
}

pub fn settings_to_json(settings: &studies::Settings) -> String {
    to_json(&Settings::from(settings))
}

pub fn settings_from_json(json: &str) -> Result<studies::Settings, Problem> {
    let cut_short = |_: &str| {
        Problem::new(
            "This link’s settings are incomplete, so the usual ones are shown. Ask for the link again.",
        )
    };
    from_json::<Settings>(json, cut_short)?.try_into()
}

pub fn compressor(id: &str) -> Result<Compressor, Problem> {
    chosen("compressor", id, Compressor::ALL.iter().map(|&one| (one.id(), one)))
}

impl From<&studies::Settings> for Settings {
    fn from(own: &studies::Settings) -> Self {
        let own = own.clone();
        let textkin_cluster::Tuning { starts, lambda, graph, fuzzifier, weight_bound } = own.tuning;
        let (starts, graph) = (spelt(starts, &STARTS), spelt(graph, &GRAPHS));
        Self {
            k: own.k,
            distance: own.distance.id().to_owned(),
            compressor: own.compressor.id().to_owned(),
            preparation: own.preparation.into(),
            seed: own.seed,
            extra_methods: own.extra_methods.iter().map(|method| method.id().to_owned()).collect(),
            tuning: Tuning { starts, lambda, graph, fuzzifier, weight_bound },
            label: own.label,
            unknown: own.unknown,
            group_by: own.group_by,
            group_k: own.group_k,
            series: own.series.map(|order| match order {
                SeriesOrder::Name => Series::Name,
                SeriesOrder::Column(name) => Series::Column(name),
            }),
            sample: own.sample,
            columns: own.columns,
            standardise: own.standardise,
            delta_words: own.delta_words,
            sources: own.sources,
            owner: own.owner,
            focus: (own.focus != Focus::Both).then(|| spelt(own.focus, &Focus::NAMED)),
            archives: own.archives,
            templates: own.templates,
            claimed: own.claimed,
            closed: own.closed,
            ignored_words: own.ignored_words,
            excluded: own.excluded,
        }
    }
}

impl TryFrom<Settings> for studies::Settings {
    type Error = Problem;

    fn try_from(saved: Settings) -> Result<Self, Problem> {
        let method =
            |id: &String| chosen("further method", id, Method::ALL.map(|one| (one.id(), one)));
        let Tuning { starts, lambda, graph, fuzzifier, weight_bound } = saved.tuning;
        let (starts, graph) =
            (chosen("starts", &starts, STARTS)?, chosen("graph", &graph, GRAPHS)?);
        Ok(Self {
            k: saved.k,
            distance: chosen(
                "distance",
                &saved.distance,
                Distance::ALL.iter().map(|&one| (one.id(), one)),
            )?,
            compressor: compressor(&saved.compressor)?,
            preparation: saved.preparation.into(),
            seed: saved.seed,
            extra_methods: saved.extra_methods.iter().map(method).collect::<Result<_, _>>()?,
            tuning: textkin_cluster::Tuning { starts, lambda, graph, fuzzifier, weight_bound },
            label: saved.label,
            unknown: saved.unknown,
            group_by: saved.group_by,
            group_k: saved.group_k,
            series: saved.series.map(|order| match order {
                Series::Name => SeriesOrder::Name,
                Series::Column(name) => SeriesOrder::Column(name),
            }),
            sample: saved.sample,
            columns: saved.columns,
            standardise: saved.standardise,
            delta_words: saved.delta_words,
            sources: saved.sources,
            owner: saved.owner,
            focus: saved.focus.map_or(Ok(Focus::Both), |it| chosen("focus", &it, Focus::NAMED))?,
            archives: saved.archives,
            templates: saved.templates,
            claimed: saved.claimed,
            closed: saved.closed,
            ignored_words: saved.ignored_words,
            excluded: saved.excluded,
            cluster_names: Vec::new(),
        })
    }
}
