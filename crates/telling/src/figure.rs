//! The list of figures, and their titles. `textkin-charts` draws them.

use serde::{Deserialize, Serialize};
use textkin_cluster::attribution::Verdict;
use textkin_cluster::{Criterion, Method};
use textkin_likeness::{Distance, Matrix};
use textkin_studies::Results;
use textkin_studies::questions::breakdowns::Breakdown;

use crate::{distance_title, words_for};

/// So many unlabelled documents get figures of their own.
pub const MOST_ATTRIBUTIONS_DRAWN: usize = 30;
/// The article's figure shows this one.
pub(crate) const USUAL_ACROSS_GROUPS: Method = Method::AffinityPropagation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Cluster,
    Tree,
    /// A place in [`Results::known_labels`].
    Label(usize),
    Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colouring {
    Consensus,
    Method(Method),
    /// A place in [`Results::known_labels`].
    Label(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    /// Of NCD if the report's matrix is, or else of the distance in use.
    Heatmap(Order),
    /// Of whichever of those two that is not.
    OtherHeatmap(Order),
    /// One strip for each method, the consensus and each known label.
    Strips,
    Kappas,
    Excess,
    Levels,
    Criterion(Criterion),
    /// The one that keeps neighbours if there is one, or else by scaling.
    Map(Colouring),
    ScaledMap(Colouring),
    /// With its names in the colours of this known label.
    Dendrogram(Option<usize>),
    JoinedTree(Option<usize>),
    /// The clusters by one label, by its place among the breakdowns.
    Shares(usize),
    /// Sparse k-means' words or columns.
    Weights,
    /// One strip for each method inside one group.
    WithinGroup(usize),
    /// One strip for each group: clustered alone, or as part of the `whole` set.
    AcrossGroups {
        method: Method,
        whole: bool,
    },
    /// The methods within this group above one method across the groups, as in the article's Figure 1.
    WithinAndAcross(usize, Method),
    Timeline,
    /// An unlabelled document, by its place among the answers, beside each candidate's own texts.
    Evidence(usize),
    /// The candidates along such a document that is in parts.
    Rolling(usize),
}

fn answers(report: &Results) -> Vec<&Verdict> {
    report
        .answers
        .labels
        .ready()
        .and_then(|study| study.answers())
        .map(|found| found.1)
        .unwrap_or_default()
}

fn group_name(report: &Results, group: usize) -> &str {
    report
        .answers
        .groups
        .ready()
        .and_then(|groups| groups.groups.get(group))
        .map_or("", |group| &group.name)
}

fn breakdowns(report: &Results) -> &[Breakdown] {
    report.answers.breakdowns.ready().map_or(&[], |study| &study.0)
}

fn label_name(report: &Results, label: usize) -> &str {
    report.known_labels().get(label).map_or("", |known| &known.column)
}

impl Figure {
    /// For a heatmap: whether it shows NCD, rather than the distance in use.
    pub fn shows_ncd(self, report: &Results) -> bool {
        report.matrix_is_ncd() != matches!(self, Self::OtherHeatmap(_))
    }

    /// Whether it cannot be drawn until NCD has been asked for and has arrived.
    pub fn awaits_ncd(self, report: &Results) -> bool {
        matches!(self, Self::Heatmap(_) | Self::OtherHeatmap(_)) && self.matrix(report).is_none()
    }

    /// For a heatmap: its cells.
    pub fn matrix(self, report: &Results) -> Option<&Matrix> {
        if self.shows_ncd(report) { report.ncd() } else { Some(&report.matrix) }
    }

    /// For a heatmap: what its cells are.
    pub fn measure(self, report: &Results) -> &'static str {
        if self.shows_ncd(report) && report.is_of_texts() {
            words_for(Distance::Ncd).title
        } else {
            distance_title(report)
        }
    }

    /// The figures worth keeping of this report. Each can be drawn, unless it [awaits NCD](Self::awaits_ncd).
    pub fn all(report: &Results) -> Vec<Self> {
        let mut all = vec![Self::Heatmap(Order::Cluster)];
        let Some(solution) = report.solution.ready() else { return all };
        let (choice, has_map) = (&report.choice, report.map.is_ready());
        let mut offer = |figure, is_there: bool| all.extend(is_there.then_some(figure));
        offer(Self::OtherHeatmap(Order::Cluster), report.distance != Distance::Ncd);
        for (place, verdict) in answers(report).iter().enumerate().take(MOST_ATTRIBUTIONS_DRAWN) {
            offer(Self::Evidence(place), true);
            offer(Self::Rolling(place), verdict.items.len() > 1);
        }
        offer(Self::Strips, true);
        offer(Self::Kappas, solution.agreement.fleiss.value.is_some());
        offer(Self::Timeline, report.answers.series.is_ready());
        offer(Self::Excess, choice.excess.as_ref().is_some_and(|excess| !excess.curve.is_empty()));
        offer(Self::Levels, choice.themes.as_ref().is_some_and(|levels| !levels.curve.is_empty()));
        for curve in &choice.curves {
            offer(Self::Criterion(curve.criterion), !curve.points.is_empty());
        }
        offer(Self::Map(Colouring::Consensus), has_map);
        offer(Self::Map(Colouring::Label(0)), has_map && !report.known_labels().is_empty());
        offer(
            Self::ScaledMap(Colouring::Consensus),
            report.map.ready().is_some_and(|map| map.neighbourly.is_some()),
        );
        offer(Self::Dendrogram(None), true);
        offer(Self::JoinedTree(None), report.joined_tree.is_ready());
        offer(
            Self::JoinedTree(Some(0)),
            report.joined_tree.is_ready() && !report.known_labels().is_empty(),
        );
        offer(Self::Weights, !solution.weights.is_empty());
        all.extend((0..breakdowns(report).len()).map(Self::Shares));
        if let Some(groups) = report.answers.groups.ready() {
            all.extend((0..groups.groups.len()).map(Self::WithinGroup));
            all.extend(
                (!groups.within.is_empty())
                    .then_some(Self::WithinAndAcross(0, USUAL_ACROSS_GROUPS)),
            );
            for (studies, whole) in [(&groups.within, false), (&groups.whole, true)] {
                all.extend(
                    studies
                        .iter()
                        .map(|across| Self::AcrossGroups { method: across.method, whole }),
                );
            }
        }
        all
    }

    pub fn title(self, report: &Results) -> String {
        let noun = report.noun();
        match self {
            Self::Heatmap(order) | Self::OtherHeatmap(order) => {
                let order = match order {
                    Order::Cluster if !report.solution.is_ready() => "likeness",
                    Order::Cluster => "cluster",
                    Order::Tree => "the dendrogram",
                    Order::Label(label) => label_name(report, label),
                    Order::Name => "name",
                };
                format!("{} between the {noun}s, ordered by {order}", self.measure(report))
            }
            Self::Strips => "Each method’s clusters".to_owned(),
            Self::Kappas => "Agreement between each two methods".to_owned(),
            Self::Excess => "How many clusters: silhouette beyond chance".to_owned(),
            Self::Levels => "How many clusters: support".to_owned(),
            Self::Criterion(criterion) => format!("How many clusters: {}", criterion.title()),
            Self::Map(colouring) | Self::ScaledMap(colouring) => {
                let colouring = match colouring {
                    Colouring::Consensus => "cluster",
                    Colouring::Method(method) => method.title(),
                    Colouring::Label(label) => label_name(report, label),
                };
                let how = if matches!(self, Self::Map(_)) { "" } else { " by scaling" };
                format!("Map of the {noun}s{how}, marked by {colouring}")
            }
            Self::Dendrogram(None) => "Dendrogram by average linkage".to_owned(),
            Self::JoinedTree(None) => "Neighbour-joining tree".to_owned(),
            Self::Dendrogram(Some(label)) => {
                format!("Dendrogram, marked by {}", label_name(report, label))
            }
            Self::JoinedTree(Some(label)) => {
                format!("Neighbour-joining tree, marked by {}", label_name(report, label))
            }
            Self::WithinAndAcross(group, _) => {
                format!("Clusters within “{}” and across the groups", group_name(report, group))
            }
            Self::Shares(place) => {
                format!(
                    "The clusters by {}",
                    breakdowns(report).get(place).map_or("", |it| &it.column)
                )
            }
            Self::Weights => "What sparse k-means weighs most".to_owned(),
            Self::WithinGroup(group) => {
                format!("Each method’s clusters within “{}”", group_name(report, group))
            }
            Self::AcrossGroups { method, whole } => {
                let how = if whole {
                    "all groups clustered together"
                } else {
                    "each group clustered alone"
                };
                format!("{}, {how}", method.title())
            }
            Self::Timeline => "Phases of the series".to_owned(),
            Self::Evidence(place) | Self::Rolling(place) => {
                let name = answers(report)
                    .get(place)
                    .map(|verdict| report.subject_of(verdict))
                    .unwrap_or_default();
                let what = if self == Self::Evidence(place) {
                    "beside each candidate’s own texts"
                } else {
                    "part by part"
                };
                format!("{name}, {what}")
            }
        }
    }

    /// Whether some report has a figure with that [`Self::file_stem`].
    pub fn could_have_stem(stem: &str) -> bool {
        const WHOLE: [&str; 8] = [
            "heatmap",
            "strips",
            "kappas",
            "map",
            "dendrogram",
            "neighbour-joining",
            "weights",
            "timeline",
        ];
        const STARTS: [&str; 11] = [
            "map-scaled",
            "neighbour-joining-by-label-",
            "within-and-across-",
            "heatmap-of-",
            "attribution-",
            "rolling-",
            "k-",
            "map-by-label-",
            "shares-by-label-",
            "group-",
            "across-groups-",
        ];
        WHOLE.contains(&stem) || STARTS.iter().any(|start| stem.starts_with(start))
    }

    /// In lower-case ASCII, and different for each figure of a report.
    pub fn file_stem(self, report: &Results) -> String {
        let stem = match self {
            Self::Heatmap(Order::Cluster) => "heatmap".to_owned(),
            Self::Heatmap(Order::Tree) => "heatmap by tree".to_owned(),
            Self::Heatmap(Order::Name) => "heatmap by name".to_owned(),
            Self::Heatmap(Order::Label(label)) => format!("heatmap by label {}", label + 1),
            Self::OtherHeatmap(order) => format!(
                "heatmap of {} {}",
                self.measure(report),
                &Self::Heatmap(order).file_stem(report)["heatmap".len()..]
            ),
            Self::Evidence(place) => format!("attribution {}", place + 1),
            Self::Rolling(place) => format!("rolling {}", place + 1),
            Self::Levels => "k levels".to_owned(),
            Self::Strips => "strips".to_owned(),
            Self::Kappas => "kappas".to_owned(),
            Self::Excess => "k excess silhouette".to_owned(),
            Self::Criterion(criterion) => format!("k {}", criterion.id()),
            Self::Map(Colouring::Consensus) => "map".to_owned(),
            Self::Map(Colouring::Method(method)) => format!("map {}", method.id()),
            Self::Map(Colouring::Label(label)) => format!("map by label {}", label + 1),
            Self::ScaledMap(colouring) => {
                Self::Map(colouring).file_stem(report).replacen("map", "map scaled", 1)
            }
            Self::Dendrogram(None) => "dendrogram".to_owned(),
            Self::JoinedTree(None) => "neighbour joining".to_owned(),
            Self::Dendrogram(Some(label)) => format!("dendrogram by label {}", label + 1),
            Self::JoinedTree(Some(label)) => format!("neighbour joining by label {}", label + 1),
            Self::Shares(place) => format!("shares by label {}", place + 1),
            Self::WithinAndAcross(group, USUAL_ACROSS_GROUPS) => {
                format!("within and across {}", group + 1)
            }
            Self::WithinAndAcross(group, method) => {
                format!("within and across {} {}", group + 1, method.id())
            }
            Self::Weights => "weights".to_owned(),
            Self::WithinGroup(group) => {
                format!("group {} {:.30}", group + 1, group_name(report, group))
            }
            Self::AcrossGroups { method, whole } => {
                format!(
                    "across groups {} {}",
                    if whole { "together" } else { "alone" },
                    method.id()
                )
            }
            Self::Timeline => "timeline".to_owned(),
        };
        let words = stem
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
    }
}
