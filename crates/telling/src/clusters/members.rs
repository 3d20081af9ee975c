//! The section on the clusters themselves: their map, their members and what they are like.

use textkin_collection::{Arrange, Subject};
use textkin_likeness::Distance;
use textkin_studies::{ColumnProfile, Results, Solution};

use super::style::{are_by_author, habits_in_words};
use super::themes::{self, grade_in_words};
use super::trust::{DISSOLVES, STABLE};
use crate::words::{capitalised, counted, listed, measurement, percent, score};
use crate::{Block, Blocks, Card, Cell, Colouring, Figure, options_by_label, words_for};

const WORST_LISTED: usize = 10;
/// A column tells the clusters apart if they explain this share of its variance.
const TELLING: f64 = 0.5;
const MOST_CLUSTERS_PROFILED: usize = 40;

/// `members` are its places, the most typical first.
pub fn card_of(report: &Results, solution: &Solution, cluster: usize, members: &[usize]) -> Card {
    let mut facts = Vec::new();
    if let Some((grade, cohesion)) = report.grade_of(cluster) {
        facts.push(format!("cohesion {} ({})", score(cohesion), grade_in_words(grade)));
    }
    if let Some(silhouette) = solution.silhouette_of(members) {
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
    let mut details = Vec::new();
    if members.len() > 1 {
        details.push(("Exemplar", Cell::Document(report.ids[solution.exemplars[cluster]])));
    }
    if !solution.words_of(cluster).is_empty() {
        details.push(("Words", Cell::Words(solution.words_of(cluster))));
    }
    let habits = habits_in_words(solution, cluster);
    if !habits.is_empty() {
        details.push(("Habits", habits.join("; ").into()));
    }
    details.push(("Members", Cell::Documents(report.ids_at(members))));
    let size = counted(members.len(), report.noun());
    let share = percent(members.len() as f64 / report.len() as f64);
    let grade = report.grade_of(cluster).map(|it| grade_in_words(it.0));
    Card { cluster, size, share, grade, figures: facts.join(", "), details }
}

pub fn show(report: &Results, solution: &Solution, page: &mut Blocks) {
    let (order, members) = (report.clusters_in_order(), solution.members_by_fit());
    let card = |&at: &usize| card_of(report, solution, at, &members[at]);
    page.0.push(Block::Cards(order.iter().map(card).collect()));
    map(report, &solution.clusters, page);
    let distance = match report.subject {
        Subject::Texts { .. } => words_for(report.distance).in_sentence,
        Subject::Table { .. } => "Euclidean distance",
        Subject::Matrix { .. } => "the given distances",
    };
    let source = if solution.edited.is_some() {
        "those of your own scheme".to_owned()
    } else if are_by_author(report, solution) {
        "texts that are alike in style".to_owned()
    } else if solution.is_by_graph {
        "found in a graph that links every text to its nearest neighbours".to_owned()
    } else {
        format!("the methods’ majority vote, on {distance}")
    };
    page.say(format!("The clusters are {source}. Members come most typical first."));
    page.explain(
        "The exemplar is a cluster’s most central member. The silhouette or fit, from −1 to 1, says how much nearer \
         members are to their own cluster than to the next. Stability, from 0 to 1, says how much of a cluster is found \
         again in resamples.",
    );
    if solution.habits.is_ready() {
        page.explain(
            "A habit’s figures are uses in 1,000 words: in the cluster, and in the other texts.",
        );
    }
    if order.iter().any(|&cluster| report.grade_of(cluster).is_some()) {
        page.explain("Cohesion, from 0 for chance to 1, says how many of the members’ nearest neighbours are in the cluster too.");
    }
    if report.distance == Distance::Auto && solution.has_silhouettes() {
        page.explain(
            "The auto distance draws any clusters together, so their silhouette flatters them.",
        );
    }
    if order.len() > 1 {
        profile(report, solution, &order, page);
        themes::levels(report, solution, page);
        themes::misfits(report, solution, page);
        worst_fitting(report, solution, page);
    }
}

fn map(report: &Results, clusters: &[usize], page: &mut Blocks) {
    page.heading("Their map", "");
    let Some(map) = page.awaiting(&report.map) else { return };
    let layout = |figure: fn(Colouring) -> Figure, positions: &[[f64; 2]], explanation: String| {
        let option = |title: &str, colouring| {
            (title.to_owned(), Blocks::of(|page| page.figure(figure(colouring))))
        };
        let mut colourings = vec![option("cluster", Colouring::Consensus)];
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
                Cell::Document(report.ids[document]),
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
fn profile(report: &Results, solution: &Solution, order: &[usize], page: &mut Blocks) {
    let profiles = report.column_profiles();
    if profiles.is_empty() || solution.count() > MOST_CLUSTERS_PROFILED {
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

fn worst_fitting(report: &Results, solution: &Solution, page: &mut Blocks) {
    let (fits, consensus) = (&solution.fits, &solution.clusters);
    let mut worst: Vec<usize> = (0..fits.len()).collect();
    worst.arrange_by(|&a, &b| fits[a].total_cmp(&fits[b]));
    let row = |&document: &usize| {
        let nearest = report.place(report.nearest(document).first()?.document);
        Some(vec![
            Cell::Document(report.ids[document]),
            Cell::Cluster(consensus[document]),
            score(fits[document]).into(),
            Cell::Document(report.ids[nearest]),
            Cell::Cluster(consensus[nearest]),
        ])
    };
    let rows = worst.iter().filter_map(row).take(WORST_LISTED.min(fits.len() / 2)).collect();
    let head = [&capitalised(report.noun()), "Cluster", "Fit", "Nearest", "Its cluster"];
    page.0.push(Block::Fold(
        "The worst-fitting".to_owned(),
        Blocks::of(|page| page.table("The worst-fitting", &head, rows)),
    ));
}
