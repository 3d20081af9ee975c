//! The result of an analysis.

use std::fmt;
use std::sync::Arc;

use textkin_charts::{Look, draw};
use textkin_export::summary::{Detail, blocks};
use textkin_pipeline::voice::{Figure, methods_paragraph};

use crate::{Block, Export};

/// What was found. Every list of documents, and every index of one, follows [`Self::names`].
#[derive(Clone)]
pub struct Report(pub(crate) Arc<textkin_pipeline::Report>);

impl Report {
    /// The result in a few plain sentences, whose wording may change between releases.
    pub fn finding(&self) -> String {
        self.0.findings.in_full()
    }

    /// What casts doubt on the finding, and then what is merely worth knowing.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.findings.warnings.iter().map(|warning| warning.text.as_str())
    }

    /// The documents that were clustered, in natural order of their names (`s2` before `s10`)
    /// rather than as they were added. A table's or a matrix's rows keep their order.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// The name of each thing that was left out, and the reason.
    pub fn skipped(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.skipped.iter().map(|skipped| (skipped.name.as_str(), skipped.reason.as_str()))
    }

    /// The number of clusters that each method looked for; `None` for two documents.
    pub fn k(&self) -> Option<usize> {
        self.0.solution.ready().map(|solution| solution.k)
    }

    /// The number of clusters that the evidence supports: 1 where there is no clear structure, and
    /// `None` where there are too few documents to tell.
    pub fn recommended_k(&self) -> Option<usize> {
        self.0.choice.recommended
    }

    /// Each document's cluster by the methods' majority vote, from 0; `None` for two documents.
    pub fn labels(&self) -> Option<&[usize]> {
        self.0.solution.ready().map(|solution| solution.consensus())
    }

    /// Fleiss' kappa among the methods, at most 1; `None` with fewer than two clusters.
    pub fn kappa(&self) -> Option<f64> {
        self.0.solution.ready()?.agreement.fleiss.value
    }

    /// The mean kappa of shuffled clusters, against which to read [`Self::kappa`].
    pub fn kappa_by_chance(&self) -> Option<f64> {
        self.0.solution.ready()?.agreement.fleiss.chance_mean
    }

    /// The distance between two documents.
    ///
    /// # Panics
    ///
    /// If `a` or `b` is not an index of [`Self::names`].
    pub fn distance(&self, a: usize, b: usize) -> f64 {
        self.0.distance(a, b)
    }

    /// The whole report, as `textkin analyze --json` prints it.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The finding's first sentence, and the others.
    pub fn headline_and_details(&self) -> (&str, &[String]) {
        (&self.0.findings.headline, &self.0.findings.details)
    }

    /// What stands under the finding in the command's summary.
    pub fn summary(&self) -> Vec<Block> {
        blocks(&self.0, Detail::Brief)
    }

    /// What was done, for a paper, with references.
    pub fn methods_paragraph(&self) -> String {
        methods_paragraph(&self.0)
    }

    /// The files that this report can be written as.
    pub fn exports(&self) -> impl Iterator<Item = Export> {
        Export::ALL.iter().copied().filter(|export| export.is_available(&self.0))
    }

    /// A file's text in pieces, so that a large matrix is never held whole. There are none if it
    /// is not among [`Self::exports`].
    pub fn export(&self, export: Export) -> impl Iterator<Item = String> {
        export.pieces(&self.0)
    }

    /// Each figure's file name without an extension, and its SVG.
    pub fn figures(&self) -> impl Iterator<Item = (String, String)> {
        Figure::all(&self.0).into_iter().filter_map(|figure| {
            Some((figure.file_stem(&self.0), draw(figure, &self.0, &Look::print())?.svg))
        })
    }

    /// Whether some report has an export, or a figure as SVG or PNG, with that file name.
    pub fn is_file_name(name: &str) -> bool {
        let stem = name.strip_suffix(".svg").or(name.strip_suffix(".png"));
        stem.is_some_and(Figure::could_have_stem)
            || Export::ALL.iter().any(|export| export.file_name() == name)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Report").field("finding", &self.finding()).finish_non_exhaustive()
    }
}
