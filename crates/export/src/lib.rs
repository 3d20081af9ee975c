//! A report as files for papers, spreadsheets and other programs. This crate is internal to textkin.

mod html;
mod json;
mod matrix;
mod methods;
mod names;
mod newick;
mod roster;
mod sheets;
pub mod summary;

use textkin_cluster::Tree;
use textkin_pipeline::Report;

pub use methods::methods_paragraph;

/// A file's text in parts, so that a large matrix is never held whole.
type Pieces<'a> = Box<dyn Iterator<Item = String> + 'a>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub const ALL: [Self; 10] = [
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

    pub fn is_available(self, report: &Report) -> bool {
        match self {
            Self::Assignments | Self::Kappas => report.solution.is_some(),
            Self::JoinedTree => joined_tree(report).is_some(),
            _ => true,
        }
    }

    /// Nothing, if the export is not available.
    pub fn pieces(self, report: &Report) -> Pieces<'_> {
        let solution = report.solution.as_ref();
        let whole = match self {
            Self::MatrixCsv => return matrix::csv(report),
            Self::MatrixPhylip => return matrix::phylip(report),
            Self::MatrixNexus => return matrix::nexus(report),
            Self::Html => Some(html::of(report)),
            Self::Methods => Some(methods_paragraph(report) + "\n"),
            Self::Assignments => solution.map(|solution| sheets::assignments(report, solution)),
            Self::Kappas => solution.map(|solution| sheets::kappas(report, solution)),
            Self::Dendrogram => Some(newick::of(&report.overview.dendrogram, &report.names)),
            Self::JoinedTree => joined_tree(report).map(|tree| newick::of(tree, &report.names)),
            Self::Json => Some(json::of(report)),
        };
        Box::new(whole.into_iter())
    }

    pub fn to_text(self, report: &Report) -> String {
        self.pieces(report).collect()
    }
}

fn joined_tree(report: &Report) -> Option<&Tree> {
    report.joined_tree.as_deref()?.as_ref().ok()
}
