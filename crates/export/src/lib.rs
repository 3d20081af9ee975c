//! A report as files for papers, spreadsheets and other programs. This crate is internal to textkin.

mod html;
mod matrix;
mod names;
mod newick;
mod own_sheet;
mod shared_text;
mod sheets;
pub mod summary;

use textkin_likeness::{Distance, Matrix};
use textkin_session::saved::report_as_json;
use textkin_studies::Part;
use textkin_telling::Report;
use textkin_telling::methods_paragraph;
use textkin_telling::questions::words;

pub use html::overview_as_html;
pub use own_sheet::{OwnSheet, RowCode, SheetKind, own_sheets};
pub use sheets::codes;

/// A file's text in parts, so that a large matrix is never held whole.
type Pieces<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// A file that a report can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    Html,
    Methods,
    Assignments,
    Kappas,
    MatrixCsv,
    MatrixPhylip,
    MatrixNexus,
    Dendrogram,
    JoinedTree,
    Json,
    /// NCD, where the matrix is of another distance.
    NcdCsv,
    /// The distance in use, where the matrix is of NCD.
    DistancesCsv,
    Attributions,
    SharedText,
    KeyWords,
    CrossTables,
    ClustersByLabel,
    Codebook,
    /// The one pair that is being looked into.
    #[doc(hidden)]
    Pair,
}

impl Export {
    pub const ALL: &[Self] = &[
        Self::Html,
        Self::Methods,
        Self::Assignments,
        Self::Kappas,
        Self::CrossTables,
        Self::Codebook,
        Self::ClustersByLabel,
        Self::KeyWords,
        Self::Attributions,
        Self::SharedText,
        Self::Pair,
        Self::MatrixCsv,
        Self::MatrixPhylip,
        Self::MatrixNexus,
        Self::NcdCsv,
        Self::DistancesCsv,
        Self::Dendrogram,
        Self::JoinedTree,
        Self::Json,
    ];

    fn file_name_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::Html => ("report.html", "The report with its figures (HTML)"),
            Self::Methods => ("methods.txt", "Methods paragraph (text)"),
            Self::Assignments => ("assignments.csv", "Each one’s cluster (CSV)"),
            Self::Kappas => ("kappas.csv", "All kappas (CSV)"),
            Self::CrossTables => {
                ("cross-tables.csv", "The table behind each of Cohen’s kappas (CSV)")
            }
            Self::ClustersByLabel => ("clusters-by-label.csv", "The clusters by each label (CSV)"),
            Self::Codebook => {
                ("codebook.csv", "Codebook: each cluster with its note, words and quotations (CSV)")
            }
            Self::KeyWords => ("key-words.csv", "Distinctive words and phrases (CSV)"),
            Self::MatrixCsv => ("matrix.csv", "Distance matrix (CSV)"),
            Self::MatrixPhylip => ("matrix.phy", "Distance matrix (PHYLIP)"),
            Self::MatrixNexus => ("matrix.nex", "Distance matrix (NEXUS)"),
            Self::Dendrogram => ("dendrogram.nwk", "Dendrogram (Newick)"),
            Self::JoinedTree => ("neighbour-joining.nwk", "Neighbour-joining tree (Newick)"),
            Self::NcdCsv => ("ncd.csv", "NCD of every pair (CSV)"),
            Self::DistancesCsv => ("auto-distances.csv", "Auto distance of every pair (CSV)"),
            Self::Attributions => ("attributions.csv", "Each unlabelled one’s candidates (CSV)"),
            Self::SharedText => {
                ("shared-text.html", "Shared passages side by side, to print (HTML)")
            }
            Self::Pair => ("pair.html", "This pair side by side, to print (HTML)"),
            Self::Json => ("report.json", "The report for scripts (JSON)"),
        }
    }

    /// Different for each export.
    pub fn file_name(self) -> &'static str {
        self.file_name_and_title().0
    }

    pub fn title(self) -> &'static str {
        self.file_name_and_title().1
    }

    pub fn media_type(self) -> &'static str {
        match self.file_name().rsplit('.').next() {
            Some("html") => "text/html",
            Some("json") => "application/json",
            Some("csv") => "text/csv",
            Some("txt") => "text/plain",
            // As plain text, some browsers would add ".txt" to the name.
            _ => "application/octet-stream",
        }
    }

    /// The matrix that it writes out, and whether that is NCD.
    fn matrix(self, report: &Report) -> (Option<&Matrix>, bool) {
        let is_of_the_matrix =
            matches!(self, Self::MatrixCsv | Self::MatrixPhylip | Self::MatrixNexus);
        let is_ncd = self == Self::NcdCsv || (is_of_the_matrix && report.matrix_is_ncd());
        (if is_ncd { report.ncd() } else { Some(&report.matrix) }, is_ncd)
    }

    /// Whether NCD must be asked for, and have arrived, before it can be written in full.
    #[doc(hidden)]
    pub fn awaits_ncd(self, report: &Report) -> bool {
        let shows_ncd = self.matrix(report).1 || (self == Self::Html && report.matrix_is_ncd());
        shows_ncd && report.ncd().is_none() && !matches!(report.other_ncd, Part::Impossible(_))
    }

    #[doc(hidden)]
    pub fn is_available(self, report: &Report) -> bool {
        match self {
            _ if self.matrix(report).1 && report.other_ncd.obstacle().is_some() => false,
            Self::Assignments | Self::Kappas | Self::CrossTables => report.solution.is_ready(),
            Self::ClustersByLabel => {
                report.answers.breakdowns.ready().is_some_and(|it| !it.0.is_empty())
            }
            Self::Codebook => report.solution.ready().is_some_and(|it| it.quotations.is_ready()),
            Self::KeyWords => !words::lists(report).is_empty(),
            Self::JoinedTree => report.joined_tree.is_ready(),
            Self::NcdCsv => !report.matrix_is_ncd(),
            Self::DistancesCsv => report.matrix_is_ncd() && report.distance != Distance::Ncd,
            Self::Attributions => {
                report.answers.labels.ready().is_some_and(|study| study.answers().is_some())
            }
            Self::SharedText => !shared_text::excerpts(report).is_empty(),
            Self::Pair => shared_text::inspected(report).is_some(),
            _ => true,
        }
    }

    /// Nothing, if the export is not available.
    #[doc(hidden)]
    pub fn pieces(self, report: &Report) -> Pieces<'_> {
        let (solution, support) = (report.solution.ready(), report.support.ready());
        let Some(cells) = self.matrix(report).0.filter(|_| self.is_available(report)) else {
            return Box::new(std::iter::empty());
        };
        let whole = match self {
            Self::MatrixCsv | Self::NcdCsv | Self::DistancesCsv => {
                return matrix::csv(report, cells);
            }
            Self::Attributions => sheets::attributions(report),
            Self::ClustersByLabel => sheets::clusters_by_label(report),
            Self::Codebook => solution.map(|solution| sheets::codebook(report, solution)),
            Self::KeyWords => sheets::key_words(report),
            Self::CrossTables => solution.map(|solution| sheets::cross_tables(report, solution)),
            Self::SharedText => Some(shared_text::of(report, shared_text::excerpts(report))),
            Self::Pair => shared_text::inspected(report)
                .map(|it| shared_text::of(report, std::slice::from_ref(it))),
            Self::MatrixPhylip => return matrix::phylip(report, cells),
            Self::MatrixNexus => return matrix::nexus(report, cells),
            Self::Html => Some(html::of(report)),
            Self::Methods => Some(methods_paragraph(report) + "\n"),
            Self::Assignments => solution.map(|solution| sheets::assignments(report, solution)),
            Self::Kappas => solution.map(|solution| sheets::kappas(report, solution)),
            Self::Dendrogram => Some(newick::of(
                &report.overview.dendrogram,
                &matrix::names(report, cells),
                support.map_or(&[], |it| &it.dendrogram),
            )),
            Self::JoinedTree => report.joined_tree.ready().map(|tree| {
                newick::of(
                    tree,
                    &matrix::names(report, cells),
                    support.map_or(&[], |it| &it.joined_tree),
                )
            }),
            Self::Json => Some(report_as_json(report)),
        };
        Box::new(whole.into_iter())
    }

    #[doc(hidden)]
    pub fn to_text(self, report: &Report) -> String {
        self.pieces(report).collect()
    }
}
