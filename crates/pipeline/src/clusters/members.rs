//! The section on the clusters themselves: their map, their members and what they are like.

use super::Solution;
use super::trust::{DISSOLVES, STABLE};
use crate::distances::Basis;
use crate::voice::{Block, Blocks, Card, Cell, Colouring, Figure, options_by_label};
use crate::words::{capitalised, counted, listed, measurement, number, percent, score};
use crate::{Arrange, Report, Subject};

const WORST_LISTED: usize = 10;
/// A column tells the clusters apart if they explain this share of its variance.
const TELLING: f64 = 0.5;
const MOST_CLUSTERS_PROFILED: usize = 40;

impl Solution {
    /// The members of each cluster: the exemplar, and then the others from the best fitting down.
    pub fn clusters_by_fit(&self) -> Vec<Vec<usize>> {
        let (mut clusters, fits) = (self.clusters(), &self.description.silhouettes);
        for (members, exemplar) in clusters.iter_mut().zip(&self.description.exemplars) {
            members.arrange_by(|a, b| {
                (b == exemplar).cmp(&(a == exemplar)).then(fits[*b].total_cmp(&fits[*a]))
            });
        }
        clusters
    }
}

fn card(report: &Report, solution: &Solution, cluster: usize, members: Vec<usize>) -> Card {
    let mut facts = Vec::new();
    if let Some(placed) = solution.of_outsiders.ready().and_then(|all| all.last()) {
        let count = placed.iter().filter(|&&label| label == cluster).count();
        facts.push(format!("{} more outside the sample", number(count)));
    }
    if let Some(silhouette) = solution.silhouette_of(&members) {
        facts.push(format!("silhouette {}", score(silhouette)));
    }
    if let Some(overlap) = solution.stability_of(cluster) {
        let word = match overlap {
            STABLE.. => "stable",
            DISSOLVES.. => "doubtful",
            _ => "dissolves",
        };
        facts.push(format!("stability {} ({word})", score(overlap)));
    }
    let title =
        format!("Cluster {} · {}", report.tag(cluster), counted(members.len(), report.noun()));
    let mut details = Vec::new();
    if members.len() > 1 {
        details.push(("Exemplar", Cell::Document(solution.description.exemplars[cluster])));
    }
    if !solution.words_of(cluster).is_empty() {
        details.push(("Words", Cell::Words(solution.words_of(cluster).to_vec())));
    }
    details.push(("Members", Cell::Documents(members)));
    Card { cluster, title, facts: facts.join(", "), details }
}

pub fn show(report: &Report, solution: &Solution, page: &mut Blocks) {
    map(report, solution.consensus(), page);
    let distance = match report.subject {
        Subject::Texts { .. } => report.distance.about().in_sentence,
        Subject::Table { .. } => "Euclidean distance",
        Subject::Matrix { .. } => "the given distances",
    };
    page.say(format!("The clusters are the methods’ majority vote, on {distance}. Members come most typical first."));
    let mut cards: Vec<Card> = (0..)
        .zip(solution.clusters_by_fit())
        .map(|(cluster, members)| card(report, solution, cluster, members))
        .collect();
    cards.arrange_by_key(|card| report.tag(card.cluster).number);
    let order: Vec<usize> = cards.iter().map(|card| card.cluster).collect();
    page.0.push(Block::Cards(cards));
    page.explain(
        "The exemplar is a cluster’s most central member. The silhouette or fit, from −1 to 1, says how much nearer \
         members are to their own cluster than to the next. Stability, from 0 to 1, says how much of a cluster is found \
         again in resamples.",
    );
    if report.distance.about().basis == Basis::Neighbourhoods {
        page.explain("That distance draws any clusters together, so trust their stability more than their silhouette.");
    }
    if order.len() > 1 {
        profile(report, solution, &order, page);
        worst_fitting(report, solution, page);
    }
}

fn map(report: &Report, clusters: &[usize], page: &mut Blocks) {
    let Some(map) = page.awaiting(&report.map) else { return };
    let layout = |figure: fn(Colouring) -> Figure, positions: &[[f64; 2]], explanation: String| {
        let option = |title: &str, colouring| {
            (title.to_owned(), Blocks::of(|page| page.figure(figure(colouring))))
        };
        let mut colourings = vec![option("consensus", Colouring::Consensus)];
        colourings.extend(
            report
                .settings
                .methods()
                .into_iter()
                .map(|method| option(method.title(), Colouring::Method(method))),
        );
        colourings.extend(options_by_label(report, |place| figure(Colouring::Label(place))));
        let row = |(document, &[x, y]): (usize, &[f64; 2])| {
            vec![
                Cell::Document(document),
                Cell::Distance(x),
                Cell::Distance(y),
                Cell::Cluster(clusters[document]),
            ]
        };
        Blocks::of(|page| {
            page.choice("Colour by", colourings, 0);
            page.explain(&explanation);
            page.folded_table(
                "Positions",
                &[&capitalised(report.noun()), "Axis 1", "Axis 2", "Cluster"],
                positions.iter().enumerate().map(row).collect(),
            );
        })
    };
    let shown: f64 = map.variance_shares.iter().sum();
    let scaled = format!(
        "Multidimensional scaling lays the {}s out so that their distances are kept as well as a flat page allows. \
         This map shows {} of the variation{}.",
        report.noun(),
        percent(shown.min(1.0) + 1e-9),
        if shown < 0.5 { ", so things that look close here may be far apart" } else { "" }
    );
    let Some(neighbourly) = &map.neighbourly else {
        return page.0.extend(layout(Figure::Map, &map.positions, scaled).0);
    };
    let explanation = format!(
        "This map (t-SNE) keeps neighbours together: {} have their nearest neighbour among their five nearest here. \
         The gaps between groups mean little, and such a map shows clumps even in noise.",
        percent(map.neighbours_kept)
    );
    let layouts = vec![
        ("neighbours".to_owned(), layout(Figure::Map, neighbourly, explanation)),
        ("distances (MDS)".to_owned(), layout(Figure::ScaledMap, &map.positions, scaled)),
    ];
    page.choice("Map keeps", layouts, 0);
}

/// For a table: each column's mean by cluster.
fn profile(report: &Report, solution: &Solution, order: &[usize], page: &mut Blocks) {
    let profiles = report.column_profiles();
    if profiles.is_empty() || solution.k > MOST_CLUSTERS_PROFILED {
        return;
    }
    page.heading("What tells the clusters apart", "Each column’s mean in each cluster, in its own unit, and the share of its variance that the clusters explain.");
    let telling = profiles.iter().filter(|profile| profile.explained >= TELLING).take(5);
    page.claim(
        match listed(
            telling.map(|profile| format!("“{}” ({})", profile.column, percent(profile.explained))),
            "and",
        ) {
            names if names.is_empty() => "No single column tells the clusters apart.".to_owned(),
            names => format!("The clusters differ most in {names}."),
        },
    );
    let titles: Vec<String> =
        order.iter().map(|&cluster| format!("Cluster {}", report.tag(cluster))).collect();
    let head: Vec<&str> =
        ["Column", "Explained"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let row = |profile: &ColumnProfile| {
        let means = order.iter().map(|&cluster| measurement(profile.means[cluster]).into());
        [profile.column.into(), percent(profile.explained).into()]
            .into_iter()
            .chain(means)
            .collect()
    };
    page.table("Means by cluster", &head, profiles.iter().map(row).collect());
}

pub struct ColumnProfile<'a> {
    pub column: &'a str,
    /// By cluster.
    pub means: Vec<f64>,
    /// The share of its variance that lies between the clusters.
    pub explained: f64,
}

impl Report {
    /// The most telling first. Empty unless a table has been clustered.
    pub fn column_profiles(&self) -> Vec<ColumnProfile<'_>> {
        let (Subject::Table { columns, values, .. }, Some(solution)) =
            (&self.subject, self.solution.ready())
        else {
            return Vec::new();
        };
        let (clusters, everyone) = (solution.clusters(), Vec::from_iter(0..self.names.len()));
        let profile = |(at, column): (usize, _)| {
            let mean = |rows: &Vec<usize>| {
                rows.iter().map(|&row| values.row(row)[at]).sum::<f64>() / rows.len() as f64
            };
            let (means, overall) = (Vec::from_iter(clusters.iter().map(mean)), mean(&everyone));
            let square = |value: f64| (value - overall) * (value - overall);
            let between: f64 = clusters
                .iter()
                .zip(&means)
                .map(|(rows, &mean)| rows.len() as f64 * square(mean))
                .sum();
            let total: f64 = values.rows().map(|row| square(row[at])).sum();
            let varies = values.rows().any(|row| row[at] != values.row(0)[at]);
            ColumnProfile {
                column: String::as_str(column),
                means,
                explained: if varies && total > 0.0 { (between / total).min(1.0) } else { 0.0 },
            }
        };
        let mut profiles: Vec<_> = columns.iter().enumerate().map(profile).collect();
        profiles.arrange_by(|a, b| b.explained.total_cmp(&a.explained));
        profiles
    }
}

fn worst_fitting(report: &Report, solution: &Solution, page: &mut Blocks) {
    let (fits, consensus) = (&solution.description.silhouettes, solution.consensus());
    let mut worst: Vec<usize> = (0..fits.len()).collect();
    worst.arrange_by(|&a, &b| fits[a].total_cmp(&fits[b]));
    let row = |&document: &usize| {
        let nearest = report.overview.neighbours[document][0].document;
        vec![
            Cell::Document(document),
            Cell::Cluster(consensus[document]),
            score(fits[document]).into(),
            Cell::Document(nearest),
            Cell::Cluster(consensus[nearest]),
        ]
    };
    let rows = worst.iter().take(WORST_LISTED.min(fits.len() / 2)).map(row).collect();
    let head = [&capitalised(report.noun()), "Cluster", "Fit", "Nearest", "Its cluster"];
    page.0.push(Block::Fold(
        "The worst-fitting".to_owned(),
        Blocks::of(|page| page.table("The worst-fitting", &head, rows)),
    ));
}
