//! Codes new texts as a finished analysis has its own.

use textkin_collection::Labels;
use textkin_studies::questions::labels::{Example, code_like};
use textkin_telling::words::quoted_list;

use crate::results::Coded;
use crate::{Analysis, Collection, Error, Options};

impl Analysis {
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
        let (codes, code_of) = match label {
            Some(name) => {
                let columns = &report.labels.columns;
                let place = report.labels.find(name).ok_or_else(|| {
                    let others = match quoted_list(columns.iter().map(|it| &it.name), "or") {
                        names if names.is_empty() => "It has no labels".to_owned(),
                        names => format!("Choose {names}"),
                    };
                    Error::new(format!("The scheme has no label “{name}”. {others}."))
                })?;
                Labels::classes(&columns[place], &report.settings.unknown)
            }
            None => {
                let name = |tag: &textkin_collection::Tag| match &*tag.name {
                    "" => tag.to_string(),
                    name => name.to_owned(),
                };
                let clusters = report.solution.ready().into_iter().flat_map(|it| &it.clusters);
                (report.tags.iter().map(name).collect(), clusters.copied().map(Some).collect())
            }
        };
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
        let verdicts = code_like(&examples, &texts, &report.settings);
        let coded = found.texts.iter().zip(verdicts).map(|((name, _), verdict)| {
            let best = verdict.candidates.first();
            Coded {
                name: name.clone(),
                code: best.map(|best| codes[best.class].clone()),
                confidence: best.and_then(|best| best.probability),
                fits: best.is_some() && !verdict.fits_none(),
            }
        });
        let unused = |(name, _)| Coded { name, code: None, confidence: None, fits: false };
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
