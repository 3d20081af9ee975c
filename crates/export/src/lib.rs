//! A report as files for papers, spreadsheets and other programs. This crate is internal to textkin.

mod html;
mod matrix;
mod names;
mod newick;
mod sheets;
pub mod summary;

use textkin_pipeline::Report;
use textkin_pipeline::voice::methods_paragraph;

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
}

impl Export {
    pub const ALL: &[Self] = &[
        Self::Html,
        Self::Methods,
        Self::Assignments,
        Self::Kappas,
        Self::MatrixCsv,
        Self::MatrixPhylip,
        Self::MatrixNexus,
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
            Self::MatrixCsv => ("matrix.csv", "Distance matrix (CSV)"),
            Self::MatrixPhylip => ("matrix.phy", "Distance matrix (PHYLIP)"),
            Self::MatrixNexus => ("matrix.nex", "Distance matrix (NEXUS)"),
            Self::Dendrogram => ("dendrogram.nwk", "Dendrogram (Newick)"),
            Self::JoinedTree => ("neighbour-joining.nwk", "Neighbour-joining tree (Newick)"),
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
        match self {
            Self::Html => "text/html",
            Self::Json => "application/json",
            Self::Assignments | Self::Kappas | Self::MatrixCsv => "text/csv",
            Self::Methods => "text/plain",
            // As plain text, some browsers would add ".txt" to the name.
            _ => "application/octet-stream",
        }
    }

    #[doc(hidden)]
    pub fn is_available(self, report: &Report) -> bool {
        match self {
            Self::Assignments | Self::Kappas => report.solution.is_ready(),
            Self::JoinedTree => report.joined_tree.is_ready(),
            _ => true,
        }
    }

    /// Nothing, if the export is not available.
    #[doc(hidden)]
    pub fn pieces(self, report: &Report) -> Pieces<'_> {
        let solution = report.solution.ready();
        let whole = match self {
            Self::MatrixCsv => return matrix::csv(report),
            Self::MatrixPhylip => return matrix::phylip(report),
            Self::MatrixNexus => return matrix::nexus(report),
            Self::Html => Some(html::of(report)),
            Self::Methods => Some(methods_paragraph(report) + "\n"),
            Self::Assignments => solution.map(|solution| sheets::assignments(report, solution)),
            Self::Kappas => solution.map(|solution| sheets::kappas(report, solution)),
            Self::Dendrogram => Some(newick::of(&report.overview.dendrogram, &report.names)),
            Self::JoinedTree => {
                report.joined_tree.ready().map(|tree| newick::of(tree, &report.names))
            }
            Self::Json => Some(report.to_json()),
        };
        Box::new(whole.into_iter())
    }

    #[doc(hidden)]
    pub fn to_text(self, report: &Report) -> String {
        self.pieces(report).collect()
    }
}
