//! What a section of the report is made of. Where nothing can be clicked, folds and offers are left
//! out and a choice shows its usual option.

use std::sync::Arc;
use textkin_collection::DocId;
use textkin_studies::{Part, Results};

use crate::words::{measurement, number};
use crate::{Figure, Problem, Remedy};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(String),
    /// How to read what follows. A brief summary does without.
    Explanation(String),
    /// The answer to the section's question.
    Claim(String),
    Paragraph(String),
    /// Why something is not there.
    Obstacle(String),
    Working,
    /// Stands for a heatmap until NCD has been asked for and has arrived.
    AwaitingNcd(Figure),
    /// Changes of the settings, after a few words on them.
    Offers(String, Vec<Remedy>),
    Figure(Figure),
    Table(Arc<Table>),
    Fold(String, Blocks),
    Choice(Choice),
    /// Of use only where it can be clicked.
    OnScreen(Blocks),
    Cards(Arc<[Card]>),
    /// Side by side, where there is room.
    Columns(Vec<Blocks>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub title: &'static str,
    pub options: Vec<(String, Blocks)>,
    pub usual: usize,
}

/// One cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub cluster: usize,
    pub size: String,
    pub share: String,
    pub grade: Option<&'static str>,
    pub figures: String,
    pub details: Vec<(&'static str, Cell)>,
}

/// Each row's first cell is its heading.
#[derive(Debug, PartialEq)]
pub struct Table {
    pub title: String,
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Count(usize),
    /// How many of these documents there are, and whether it is a matched cell of a cross-table.
    Selection(Vec<DocId>, bool),
    /// A join's number, in the neighbour-joining tree or else in the dendrogram.
    Branch {
        is_joined: bool,
        number: usize,
    },
    /// Words or phrases of the texts.
    Words(Vec<String>),
    /// The title of a choice, and one of its options.
    Option(&'static str, String),
    Distance(f64),
    /// By the result's own numbering, from 0.
    Cluster(usize),
    /// The same with the name that is suggested, if it has none.
    TitledCluster(usize),
    /// In a group's own numbering.
    ClusterOfGroup(usize),
    Document(DocId),
    Documents(Vec<DocId>),
    Pair([DocId; 2]),
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Cell {
    /// Without links or colours. Of a list of documents, at most `most` are named.
    pub fn to_text(&self, report: &Results, most: usize) -> String {
        match self {
            Self::Text(text) | Self::Option(_, text) => text.clone(),
            Self::Count(count) | Self::Branch { number: count, .. } => number(*count),
            Self::Selection(documents, _) => number(documents.len()),
            Self::Words(words) => words.join(", "),
            Self::Distance(distance) => measurement(*distance),
            Self::Cluster(cluster) => report.tag(*cluster).to_string(),
            Self::TitledCluster(cluster) => report.title_of(*cluster),
            Self::ClusterOfGroup(cluster) => number(cluster + 1),
            Self::Document(document) => report.name(*document).to_owned(),
            Self::Pair([a, b]) => format!("{} and {}", report.name(*a), report.name(*b)),
            Self::Documents(documents) => {
                let shown = if documents.len() > most { most / 2 } else { documents.len() };
                let names: Vec<&str> =
                    documents[..shown].iter().map(|&at| report.name(at)).collect();
                match documents.len() - shown {
                    0 => names.join(", "),
                    more => format!("{}, and {} more", names.join(", "), number(more)),
                }
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blocks(pub Vec<Block>);

impl Blocks {
    pub(crate) fn of(fill: impl FnOnce(&mut Self)) -> Self {
        let mut blocks = Self::default();
        fill(&mut blocks);
        blocks
    }

    pub(crate) fn heading(&mut self, title: &str, explanation: &str) {
        self.0.push(Block::Heading(title.to_owned()));
        self.explain(explanation);
    }

    pub(crate) fn explain(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.push(Block::Explanation(text.to_owned()));
        }
    }

    pub(crate) fn claim(&mut self, text: String) {
        self.0.push(Block::Claim(text));
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.0.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn offer(&mut self, lead: &str, remedies: &[Remedy]) {
        self.0.push(Block::Offers(lead.to_owned(), remedies.to_vec()));
    }

    pub(crate) fn figure(&mut self, figure: Figure) {
        self.0.push(Block::Figure(figure));
    }

    pub(crate) fn table(&mut self, title: &str, head: &[&str], rows: Vec<Vec<Cell>>) {
        let head = head.iter().map(|&heading| heading.to_owned()).collect();
        self.0.push(Block::Table(Arc::new(Table { title: title.to_owned(), head, rows })));
    }

    /// A table that says what a figure shows, for those who cannot see it.
    pub(crate) fn folded_table(&mut self, title: &str, head: &[&str], rows: Vec<Vec<Cell>>) {
        let table = Self::of(|blocks| blocks.table(title, head, rows));
        self.0.push(Block::Fold(format!("{title}, as a table"), table));
    }

    pub(crate) fn choice(
        &mut self,
        title: &'static str,
        options: Vec<(String, Self)>,
        usual: usize,
    ) {
        self.0.push(Block::Choice(Choice { title, options, usual }));
    }

    /// Gives the part if it is ready, and otherwise says why it is not.
    pub(crate) fn awaiting<'a, T>(&mut self, part: &'a Part<T>) -> Option<&'a T> {
        match part {
            Part::Working => self.0.push(Block::Working),
            Part::Impossible(reason) => self.0.push(Block::Obstacle(Problem::from(reason).message)),
            Part::NotAsked | Part::Ready(_) => {}
        }
        part.ready()
    }
}
