//! The result of an analysis.

use std::fmt;
use std::sync::{Arc, OnceLock};

use textkin_charts::{Look, draw};
use textkin_export::summary::{Detail, blocks};
use textkin_session::saved::report_as_json;
use textkin_session::{NcdWanted, Session};
use textkin_telling::{Figure, methods_paragraph};

use crate::{Block, Export};

/// What was found. Every list of documents, and every index of one, follows [`Self::names`].
#[derive(Clone)]
pub struct Report(pub(crate) Arc<textkin_telling::Report>, Arc<OnDemand>);

/// What the run did not need, and the session that can still work it out.
#[derive(Default)]
struct OnDemand {
    session: Option<Session>,
    with_ncd: OnceLock<Option<Arc<textkin_telling::Report>>>,
    exact: OnceLock<Option<Arc<textkin_telling::Report>>>,
}

impl OnDemand {
    fn after(&self, change: impl FnOnce(&mut Session)) -> Option<Arc<textkin_telling::Report>> {
        let mut session = self.session.clone()?;
        change(&mut session);
        session.run_here();
        session.report().cloned()
    }
}

impl Report {
    pub(crate) fn new(report: &Arc<textkin_telling::Report>, session: &Session) -> Self {
        let session =
            (report.ncd().is_none() || !report.sample.is_whole()).then(|| session.clone());
        Self(report.clone(), Arc::new(OnDemand { session, ..OnDemand::default() }))
    }

    fn with_ncd(&self, is_needed: bool) -> &textkin_telling::Report {
        let work = || self.1.after(|session| session.want_ncd(NcdWanted::Yes));
        let later = (is_needed && self.0.ncd().is_none())
            .then(|| self.1.with_ncd.get_or_init(work).as_ref());
        later.flatten().unwrap_or(&self.0)
    }

    /// The result in a few plain sentences, whose wording may change between releases.
    pub fn finding(&self) -> String {
        self.0.findings.in_full()
    }

    /// What casts doubt on the finding, and then what is merely worth knowing.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.findings.warnings.iter().map(|warning| warning.text.as_str())
    }

    /// The documents, in natural order of their names (`s2` before `s10`)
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

    /// Each document's cluster, from 0; `None` for two documents.
    pub fn labels(&self) -> Option<&[usize]> {
        self.0.solution.ready().map(|solution| &solution.clusters[..])
    }

    /// Fleiss' kappa among the methods, at most 1; `None` with fewer than two clusters.
    pub fn kappa(&self) -> Option<f64> {
        self.0.solution.ready()?.agreement.fleiss.value
    }

    /// The mean kappa of shuffled clusters, against which to read [`Self::kappa`].
    pub fn kappa_by_chance(&self) -> Option<f64> {
        self.0.solution.ready()?.agreement.fleiss.chance_mean
    }

    /// The distance between two documents. Where only a sample was compared pair by pair, the first
    /// call compares all; it gives infinity outside the sample if they are over 20,000, or not at hand.
    ///
    /// # Panics
    ///
    /// If `a` or `b` is not an index of [`Self::names`].
    pub fn distance(&self, a: usize, b: usize) -> f64 {
        let compare_all = |session: &mut Session| {
            session.set_goal(textkin_session::Goal::Distances);
        };
        let exact = (!self.0.sample.is_whole())
            .then(|| self.1.exact.get_or_init(|| self.1.after(compare_all)).as_ref());
        exact.flatten().unwrap_or(&self.0).between([a, b]).unwrap_or(f64::INFINITY)
    }

    /// The whole report, as `textkin analyze --json` prints it.
    pub fn to_json(&self) -> String {
        report_as_json(&self.0)
    }

    /// The finding's first sentence, and the others.
    pub fn headline_and_details(&self) -> (&str, &[String]) {
        (&self.0.findings.headline, &self.0.findings.details)
    }

    /// What stands under the finding in the command's summary.
    pub fn summary(&self) -> Vec<Block> {
        blocks(&self.0, Detail::Brief)
    }

    /// The finding, the map and the clusters, as HTML to put into a page or a notebook.
    pub fn overview_as_html(&self) -> String {
        textkin_export::overview_as_html(&self.0)
    }

    /// Whether [`Self::export`] would first have to work out NCD.
    #[doc(hidden)]
    pub fn needs_ncd_for(&self, export: Export) -> bool {
        export.awaits_ncd(&self.0)
    }

    /// What was done, for a paper, with references.
    pub fn methods_paragraph(&self) -> String {
        methods_paragraph(&self.0)
    }

    /// The files that this report can be written as.
    pub fn exports(&self) -> impl Iterator<Item = Export> {
        // Without the texts, only trying shows whether the sizes suffice; and that is quick.
        let report = self.with_ncd(!self.0.has_texts());
        Export::ALL.iter().copied().filter(|export| export.is_available(report))
    }

    /// A file's text in pieces, so that a large matrix is never held whole. There are none if it
    /// is not among [`Self::exports`].
    pub fn export(&self, export: Export) -> impl Iterator<Item = String> {
        export.pieces(self.with_ncd(export.awaits_ncd(&self.0)))
    }

    /// Each figure's file name without an extension, and its SVG.
    pub fn figures(&self) -> impl Iterator<Item = (String, String)> {
        let report = self.with_ncd(true);
        Figure::all(report).into_iter().filter_map(|figure| {
            Some((figure.file_stem(report), draw(figure, report, &Look::print())?.svg))
        })
    }

    /// Whether some report has an export, or a figure as SVG or PNG, with that file name.
    pub fn is_file_name(name: &str) -> bool {
        let stem = name.strip_suffix(".svg").or(name.strip_suffix(".png"));
        stem.is_some_and(Figure::could_have_stem)
            || Export::ALL.iter().any(|export| export.file_name() == name)
            || textkin_export::SheetKind::ALL.iter().any(|kind| name.ends_with(kind.ending()))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Report").field("finding", &self.finding()).finish_non_exhaustive()
    }
}
