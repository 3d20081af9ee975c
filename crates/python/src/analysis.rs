//! A finished analysis, as Python holds it.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use textkin::Request;
use textkin_analysis::internal::{Snapshot, words::listed};
use textkin_analysis::{Collection, Error, Goal, Report, Row, Vectors};

use crate::background::{self, Watch};

/// A name, a text, and each label's column and value.
type GivenRow = (String, String, Vec<(String, String)>);
/// A name, and any cluster, code and confidence, and whether it fits.
type Coded = (String, Option<usize>, Option<String>, Option<f64>, bool);

/// What the flags name, beside any rows.
fn read(
    request: &Request,
    rows: Option<Vec<GivenRow>>,
    watch: &Watch,
) -> Result<Collection, Error> {
    let row = |(name, text, labels): GivenRow| Row::new(name, text).with_labels(labels);
    let collection = rows.map(|rows| Collection::of_rows(rows.into_iter().map(row))).transpose()?;
    request.read_into(collection.unwrap_or_default(), |stage, share| watch.note(stage, Some(share)))
}

/// It holds no thread, so it outlives a fork.
#[pyclass(frozen, module = "textkin._native")]
pub struct Analysis {
    snapshot: Snapshot,
    report: Report,
    threads: usize,
    /// Each with whether it is a caution.
    #[pyo3(get)]
    remarks: Vec<(bool, String)>,
    #[pyo3(get)]
    has_texts: bool,
}

impl Analysis {
    fn finish(
        request: &Request,
        collection: Collection,
        goal: Goal,
        watch: &Watch,
    ) -> Result<Self> {
        let mut analysis = request.start(collection, goal)?;
        watch.finish(&mut analysis)?;
        let remarks = analysis.remarks();
        Ok(Self {
            snapshot: analysis.snapshot(),
            report: analysis.report()?,
            threads: request.threads(),
            remarks: remarks.iter().map(|it| (it.is_caution, textkin::spell_out(it))).collect(),
            has_texts: analysis.has_texts(),
        })
    }

    /// Works on a copy, so that an interruption leaves this one as it was.
    fn further<T: Send + 'static>(
        &self,
        progress: &Bound<'_, PyAny>,
        work: impl FnOnce(textkin_analysis::Analysis, &Watch) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (snapshot, threads) = (self.snapshot.clone(), self.threads);
        background::run(progress, move |watch| work(snapshot.resume().threads(threads), watch))
    }
}

#[pymethods]
impl Analysis {
    /// `flags` are those of `textkin analyze`.
    #[staticmethod]
    fn run(
        flags: Vec<OsString>,
        rows: Option<Vec<GivenRow>>,
        vectors: Option<PyBuffer<f32>>,
        only_distances: bool,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let copied = |buffer: PyBuffer<f32>| {
            PyResult::Ok((
                buffer.shape().get(1).copied().unwrap_or(0),
                buffer.to_vec(progress.py())?,
            ))
        };
        let vectors = vectors.map(copied).transpose()?;
        background::run(progress, move |watch| {
            let request = Request::new(flags)?;
            let mut collection = read(&request, rows, watch)?;
            if let Some((dimensions, values)) = vectors {
                collection.set_vectors(Vectors::new("embeddings", dimensions, values)?);
            }
            let goal = if only_distances { Goal::Distances } else { Goal::Report };
            Self::finish(&request, collection, goal, watch)
        })
    }

    #[staticmethod]
    fn reopen(saved: String, progress: &Bound<'_, PyAny>) -> PyResult<Self> {
        background::run(progress, move |watch| {
            let mut collection = Collection::new();
            collection.add_saved("The pickled report", saved.as_bytes())?;
            Self::finish(&Request::new(Vec::new())?, collection, Goal::Report, watch)
        })
    }

    fn finding(&self) -> String {
        self.report.finding()
    }

    fn methods(&self) -> String {
        self.report.methods_paragraph()
    }

    fn summary(&self) -> String {
        textkin::summary(&self.report)
    }

    fn html(&self, py: Python<'_>) -> String {
        py.detach(|| self.report.overview_as_html())
    }

    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| self.report.to_json())
    }

    /// Each row's name, its cluster, and the places of the texts that came of it.
    fn rows(&self) -> Vec<(String, Option<usize>, Vec<usize>)> {
        self.report.rows().into_iter().map(|row| (row.name, row.cluster, row.documents)).collect()
    }

    /// The square matrix, as doubles.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let count = self.report.names().len();
        PyByteArray::new_with(py, 8 * count * count, |bytes| {
            for (a, row) in bytes.as_chunks_mut().0.chunks_mut(count).enumerate() {
                let cells = row.iter_mut().enumerate();
                py.detach(|| {
                    cells.for_each(|(b, it)| *it = self.report.distance(a, b).to_ne_bytes())
                });
                py.check_signals()?;
            }
            Ok(())
        })
    }

    fn saved(&self, py: Python<'_>) -> String {
        py.detach(|| self.snapshot.clone().resume().save(true).collect())
    }

    /// Returns a sentence on what the file gives away.
    fn save(
        &self,
        path: PathBuf,
        with_texts: bool,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<String> {
        self.further(progress, move |analysis, watch| {
            textkin::check_save_path(&path)?;
            let mut analysis = if with_texts { analysis } else { analysis.for_saving() };
            watch.finish(&mut analysis)?;
            textkin::write_file(&path, analysis.save(with_texts))?;
            Ok(analysis.describe_saved(with_texts))
        })
    }

    fn export(&self, name: String, progress: &Bound<'_, PyAny>) -> PyResult<String> {
        self.further(progress, move |mut analysis, watch| {
            let report = analysis.report()?;
            let export = report.exports().find(|export| export.file_name() == name);
            if export.is_none_or(|export| report.needs_ncd_for(export)) {
                analysis = analysis.for_export();
                watch.finish(&mut analysis)?;
            }
            let report = analysis.report()?;
            if let Some(export) = export {
                return Ok(report.export(export).collect());
            }
            let mut names = Vec::from_iter(report.exports().map(|it| it.file_name().to_owned()));
            for (stem, svg) in report.figures() {
                if *names.push_mut(format!("{stem}.svg")) == name {
                    return Ok(svg);
                }
            }
            let names = listed(names, "or");
            Err(Error::new(format!("This report has no “{name}”. Choose {names}.")).into())
        })
    }

    fn apply(
        &self,
        flags: Vec<OsString>,
        rows: Option<Vec<GivenRow>>,
        label: Option<String>,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<Coded>> {
        self.further(progress, move |mut analysis, watch| {
            let new = read(&Request::new(flags)?, rows, watch)?;
            anyhow::ensure!(watch.note("Coding the new texts", None), "Stopped");
            let coded = analysis.apply(&new, label.as_deref())?.into_iter();
            Ok(coded.map(|it| (it.name, it.cluster, it.code, it.confidence, it.fits)).collect())
        })
    }
}
