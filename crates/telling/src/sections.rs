//! The sections of a report: a view each on the page, a heading each in a summary.

use serde::{Deserialize, Serialize};
use textkin_collection::Subject;
use textkin_likeness::Distance;
use textkin_studies::{Results, Support};

use crate::clusters::{members, sections as clusters};
use crate::words::{capitalised, listed, number, percent};
use crate::{Block, Blocks, Cell, Figure, Order, Remedy, StudyKind, distance_title, words_for};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Section {
    #[default]
    Clusters,
    Distances,
    Tree,
    Methods,
    Agreement,
    HowMany,
    Study(StudyKind),
}

/// What a section helps to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    WhatBelongs,
    HowSure,
    WhoWrote,
    WhereItChanges,
    WhoShares,
}

impl Question {
    pub fn title(self) -> &'static str {
        match self {
            Self::WhatBelongs => "What belongs together",
            Self::HowSure => "How sure",
            Self::WhoWrote => "Who wrote it",
            Self::WhereItChanges => "Where it changes",
            Self::WhoShares => "Who shares text",
        }
    }
}

pub struct About {
    /// Its question, and its place among that question's tabs.
    pub tab: (Question, u8),
    /// Its name in links, which must never change.
    pub id: &'static str,
    /// On its tab.
    pub title: &'static str,
    pub heading: &'static str,
    pub explanation: &'static str,
}

impl Section {
    pub const CORE: [Self; 6] = [
        Self::Clusters,
        Self::Distances,
        Self::Methods,
        Self::Agreement,
        Self::HowMany,
        Self::Tree,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::CORE.into_iter().chain(StudyKind::ALL.iter().copied().map(Self::Study))
    }

    pub fn about(self) -> About {
        use Question::{HowSure, WhatBelongs};
        let (tab, id, title, heading, explanation) = match self {
            Self::Distances => ((WhatBelongs, 5), "distances", "Distance matrix", "Distances", ""),
            Self::Clusters => ((WhatBelongs, 1), "clusters", "Clusters", "The clusters", ""),
            Self::Methods => (
                (WhatBelongs, 6),
                "methods",
                "Five methods",
                "What each method finds",
                "One strip for each method, all in the same order and with matched colours. Where a column changes \
                 colour, the methods disagree.",
            ),
            Self::Agreement => (
                (HowSure, 1),
                "agreement",
                "Agreement",
                "Agreement",
                "Kappa (κ) is 1 where solutions are identical: Cohen’s for two methods, Fleiss’ for all. Clusters are \
                 matched up first, which lifts even unrelated solutions above 0, so read each κ against its chance level. \
                 Methods can also agree on an artefact, such as length.",
            ),
            Self::HowMany => (
                (HowSure, 2),
                "how-many",
                "How many?",
                "How many clusters?",
                "Every method returns as many clusters as it is asked for, even from noise.",
            ),
            Self::Tree => ((WhatBelongs, 4), "tree", "Tree", "Tree", ""),
            Self::Study(study) => return study.about(),
        };
        About { tab, id, title, heading, explanation }
    }

    pub fn suits(self, report: &Results) -> bool {
        match self {
            Self::Distances => true,
            Self::Study(study) => study.suits(report),
            _ => report.solution.is_ready(),
        }
    }

    /// Whether the collection gives it something to answer. The page keeps the others one step away.
    pub fn is_called_for(self, report: &Results) -> bool {
        match self {
            Self::Study(study) => study.is_called_for(report),
            Self::Tree => report.sample.is_whole() && !report.is_of_short_texts(),
            _ => true,
        }
    }

    /// Whether a summary gives it room.
    pub fn is_notable(self, report: &Results) -> bool {
        match self {
            Self::Clusters => report.tags.len() > 1,
            Self::Methods | Self::Agreement => {
                report.solution.ready().is_some_and(|solution| solution.k > 1)
            }
            Self::Study(study) => study.is_notable(report),
            _ => self.suits(report),
        }
    }

    /// What stands under its heading and explanation.
    pub fn blocks(self, report: &Results) -> Blocks {
        Blocks::of(|page| match (self, report.solution.ready()) {
            (Self::Distances, _) => distances(report, page),
            (Self::Study(study), _) => study.show(report, page),
            (_, None) => {}
            (Self::Clusters, Some(solution)) => members::show(report, solution, page),
            (Self::Methods, Some(solution)) => clusters::methods(report, solution, page),
            (Self::Agreement, Some(solution)) => clusters::agreement(report, solution, page),
            (Self::HowMany, Some(_)) => clusters::how_many(report, page),
            (Self::Tree, Some(_)) => trees(report, page),
        })
    }
}

fn option(title: &str, figure: Figure) -> (String, Blocks) {
    (title.to_owned(), Blocks::of(|page| page.figure(figure)))
}

pub fn options_by_label(
    report: &Results,
    figure: impl Fn(usize) -> Figure,
) -> impl Iterator<Item = (String, Blocks)> {
    let labels = report.known_labels().iter().enumerate();
    labels.map(move |(place, label)| option(&format!("label “{}”", label.column), figure(place)))
}

fn heatmap(report: &Results, figure: fn(Order) -> Figure) -> (String, Blocks) {
    let shown =
        if figure(Order::Cluster).shows_ncd(report) { Distance::Ncd } else { report.distance };
    let mut orders =
        vec![option("cluster", figure(Order::Cluster)), option("tree", figure(Order::Tree))];
    orders.extend(options_by_label(report, |place| figure(Order::Label(place))));
    orders.push(option("name", figure(Order::Name)));
    let blocks = Blocks::of(|page| {
        page.explain(&match report.subject {
            Subject::Texts { .. } => {
                format!("Each cell is a pair. {}", words_for(shown).explanation)
            }
            Subject::Table { .. } => {
                "Each cell is the straight-line distance between two rows, over the chosen columns."
                    .into()
            }
            Subject::Matrix { .. } => "Each cell is a distance from your file.".into(),
        });
        if !figure(Order::Cluster).awaits_ncd(report) {
            page.choice("Order by", orders, 0);
        } else if report.other_ncd.obstacle().is_some() {
            page.awaiting(&report.other_ncd);
        } else {
            page.0.push(Block::AwaitingNcd(figure(Order::Cluster)));
        }
    });
    (words_for(shown).title.to_owned(), blocks)
}

fn distances(report: &Results, page: &mut Blocks) {
    let matrix = heatmap(report, Figure::Heatmap);
    if report.distance == Distance::Ncd {
        page.0.extend(matrix.1.0);
    } else {
        page.choice("Show", vec![matrix, heatmap(report, Figure::OtherHeatmap)], 0);
    }
    let rows = (0..report.len()).filter_map(|place| {
        let nearest = *report.nearest(place).first()?;
        Some(vec![
            Cell::Document(report.ids[place]),
            Cell::Document(nearest.document),
            Cell::Distance(nearest.distance),
        ])
    });
    let head = [&capitalised(report.noun()), "Nearest", distance_title(report)];
    page.folded_table("Nearest neighbours", &head, rows.collect());
    if report.distance != Distance::Ncd {
        page.offer(
            "To cluster as the article on this method does:",
            &[Remedy::Distance(Distance::Ncd)],
        );
    }
}

pub fn support_in_words(support: &Support) -> String {
    let Support { by_compression, by_tfidf, by_delta, .. } = support;
    let others = by_compression.iter().copied().chain(by_tfidf.then_some(Distance::Tfidf));
    let mut measures = Vec::from_iter(others.map(|it| format!("by {}", words_for(it).in_sentence)));
    let count = measures.len() + by_delta.len();
    measures.push(format!(
        "by Cosine Delta on {} words",
        listed(by_delta.iter().copied().map(number), "and")
    ));
    format!(
        "A branch’s support is the share of {count} further trees that have it: {}. It is agreement among measures, and no bootstrap.",
        listed(measures, "and")
    )
}

fn trees(report: &Results, page: &mut Blocks) {
    let support = report.support.ready();
    let joined = Blocks::of(|page| {
        page.explain(
            "Neighbour joining makes the path between two leaves as near as it can to their distance. The tree has no \
             true root, and kinship on it need not mean descent.",
        );
        if let Some(joined) = page.awaiting(&report.joined_tree) {
            tree(report, true, joined, support.map(|it| &it.joined_tree), page);
        }
    });
    let averaged = Blocks::of(|page| {
        page.explain(
            "Average linkage joins the two closest groups again and again. The nearer the leaves a join is, the more alike they are.",
        );
        tree(report, false, &report.overview.dendrogram, support.map(|it| &it.dendrogram), page);
    });
    let kinds =
        vec![("neighbour joining".to_owned(), joined), ("average linkage".to_owned(), averaged)];
    page.choice("Built by", kinds, 0);
    if let Some(support) = page.awaiting(&report.support) {
        page.explain(&format!(
            "{} The figure gives it in per cent, from 50 up.",
            support_in_words(support)
        ));
    }
}

fn tree(
    report: &Results,
    is_joined: bool,
    tree: &textkin_cluster::Tree,
    support: Option<&Vec<Option<f64>>>,
    page: &mut Blocks,
) {
    let leaves = tree.leaf_count();
    let rows = tree.nodes[leaves..].iter().zip(1..).map(|(fork, number)| {
        let mut row = vec![Cell::Branch { is_joined, number }];
        for &node in fork.children.iter().flatten() {
            row.push(if node < leaves {
                Cell::Document(report.matrix.documents[node])
            } else {
                format!("join {}", node - leaves + 1).into()
            });
            row.push(Cell::Distance(tree.nodes[node].branch_length));
        }
        row.push(
            support
                .and_then(|all| all[leaves + number - 1])
                .map(percent)
                .unwrap_or_default()
                .into(),
        );
        row
    });
    let figure = if is_joined { Figure::JoinedTree } else { Figure::Dendrogram };
    if report.known_labels().is_empty() {
        page.figure(figure(None));
    } else {
        let colourings = [option("nothing", figure(None))]
            .into_iter()
            .chain(options_by_label(report, |place| figure(Some(place))));
        page.choice("Colour names by", colourings.collect(), 0);
    }
    page.folded_table(
        "Joins",
        &["Join", "One branch", "Its length", "The other", "Its length", "Support"],
        rows.collect(),
    );
}
