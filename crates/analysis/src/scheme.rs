//! Codes new texts as a finished analysis has its own.

use textkin_collection::{Coder, Labels, Tag};
use textkin_export::{OwnSheet, RowCode, SheetKind};
use textkin_studies::questions::labels::{Example, code_like};
use textkin_studies::{examples, find_label};
use textkin_telling::Problem;

use crate::results::Coded;
use crate::{Analysis, Collection, Error, Options};

/// A file's name, and its contents or why they cannot be written.
pub type CodedSheet = (String, Result<Vec<u8>, Error>);

fn written(sheets: Vec<OwnSheet>) -> impl Iterator<Item = CodedSheet> {
    let write =
        |sheet: &OwnSheet, kind| (sheet.file_name(kind), sheet.write(kind).map_err(Error::new));
    sheets
        .into_iter()
        .filter(OwnSheet::is_at_hand)
        .flat_map(move |it| SheetKind::ALL.map(|kind| write(&it, kind)))
}

impl Collection {
    /// As [`Analysis::coded_sheets`], with the codes that [`Analysis::apply`] gave this collection.
    ///
    /// # Errors
    ///
    /// With input past the limits.
    pub fn coded_sheets(&self, coded: &[Coded]) -> Result<impl Iterator<Item = CodedSheet>, Error> {
        let row = |it: &Coded| {
            let code = if it.fits {
                it.code.clone()?
            } else {
                it.code.as_ref().map(|_| Tag::other(0).name)?
            };
            let confidence = it.confidence.filter(|_| it.fits);
            Some(RowCode { code, confidence, coder: Some(Coder::Prediction(confidence)) })
        };
        let rows = coded.iter().filter_map(|it| Some((&*it.name, row(it)?)));
        Ok(written(OwnSheet::all(&self.inputs()?, &rows.collect())))
    }
}

impl Analysis {
    /// Each sheet with a text in each row that was [kept](Collection::keep_sheets), as CSV and as
    /// `.xlsx`: all its cells as they came, and each row's code. There are none before it has run.
    pub fn coded_sheets(&self) -> impl Iterator<Item = CodedSheet> {
        let report = self.session.report();
        written(
            report.map(|it| OwnSheet::all_of_report(self.session.inputs(), it)).unwrap_or_default(),
        )
    }

    /// Gives each of the `new` texts one of this analysis's clusters, or with a `label` one of its
    /// values. It works to the end first. The new texts are cleaned up as its own were, and those
    /// that cannot be used come last, without a code.
    ///
    /// # Errors
    ///
    /// As [`Self::run`], without this analysis's texts, and with fewer than two codes to choose from.
    pub fn apply(&mut self, new: &Collection, label: Option<&str>) -> Result<Vec<Coded>, Error> {
        if !self.has_texts() {
            return Err(Error::new(
                "A scheme needs its texts, and this one was saved without any. Save it again with its texts.",
            ));
        }
        let settings = self.session.settings().clone();
        let found = new.texts(&Options { settings, is_distance_chosen: false })?;
        if found.texts.is_empty() {
            return Err(Error::new(
                "There is no text to code. In a sheet, choose the column that holds it.",
            ));
        }
        let report = self.run(drop)?.0;
        let (codes, code_of) = match (label, report.solution.ready()) {
            (Some(name), _) => {
                let place = find_label(&report, name).map_err(|why| Problem::from(&why))?;
                Labels::classes(&report.labels.columns[place], &report.settings.unknown)
            }
            (None, Some(solution)) => {
                let each = solution
                    .clusters
                    .iter()
                    .zip(0..)
                    .map(|(&it, at)| (Some(it), solution.coder_of(at)));
                ((0..solution.count()).map(|it| report.code_of(it)).collect(), examples(each))
            }
            (None, None) => Default::default(),
        };
        let other = report.tags.iter().position(|tag| tag.is_other).filter(|_| label.is_none());
        if codes.len() < 2 {
            return Err(Error::new(
                "The scheme has fewer than two codes to choose from. Use a label, or set its number of clusters.",
            ));
        }
        let examples = code_of.iter().zip(report.texts()).zip(&report.origins);
        let examples = Vec::from_iter(examples.filter_map(|((code, text), &origin)| {
            Some(Example { text: self.session.text(text.text_id)?, class: (*code)?, origin })
        }));
        let texts = Vec::from_iter(found.texts.iter().map(|text| &*text.1));
        let found_codes = code_like(&examples, &texts, report.settings.seed.into());
        let coded = found.texts.iter().zip(found_codes).map(|((name, _), it)| Coded {
            name: name.clone(),
            cluster: it.class.filter(|_| label.is_none()),
            code: it.class.map(|class| codes[class].clone()),
            confidence: it.confidence,
            fits: it.fits_besides(other),
        });
        let unused =
            |(name, _)| Coded { name, cluster: None, code: None, confidence: None, fits: false };
        Ok(coded.chain(found.skipped.into_iter().map(unused)).collect())
    }
}

impl Coded {
    /// With a row for each, under a header.
    pub fn sheet(all: &[Self]) -> String {
        textkin_export::codes(
            all.iter().map(|it| (&*it.name, it.code.as_deref(), it.confidence, it.fits)),
        )
    }
}
