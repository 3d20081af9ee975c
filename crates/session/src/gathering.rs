//! From the inputs to the roster, once for each change.

use std::sync::Arc;

use textkin_collection::{
    Cleaned, Enlisting, Inputs, Labels, Prepare, Roster, Segments, VectorsByText, VectorsUnfit,
};
use textkin_jobs::{Fingerprint, Shared};
use textkin_likeness::Measuring;
use textkin_studies::{Settings, Stage};
use textkin_telling::{Problem, Warning, remarks};

use crate::{Goal, Session, Status};

#[derive(Clone, Debug, Default)]
pub(crate) struct Gathered {
    pub segments: Option<Arc<Segments>>,
    /// With the remarks on how its files were read.
    pub roster: Option<(Arc<Roster>, Vec<Warning>)>,
    /// The user's own for the roster's texts, if they can be used.
    pub vectors: Option<Shared<VectorsByText>>,
    /// These two outlast a change, and so may be a moment behind the inputs.
    pub cleaned: Option<Arc<Cleaned>>,
    pub labels: Option<Arc<Labels>>,
    /// The speakers that a saved analysis names. It opens even if they match nobody.
    pub saved_speakers: Vec<String>,
}

const PREPARING: Status = Status::Working(Stage::Preparing);

fn vectors_for(
    inputs: &Inputs,
    roster: &Roster,
    settings: &Settings,
) -> Result<Option<Shared<VectorsByText>>, Warning> {
    let Some(given) = &inputs.vectors else { return Ok(None) };
    if !settings.recipe().takes_vectors() {
        return Err(remarks::on_unused_vectors(None));
    }
    match given.of(&inputs.documents, roster.texts()) {
        Ok(found) => {
            let in_order = Vec::from_iter(roster.texts().iter().map(|text| &found[&text.text_id]));
            Ok(Some(Shared::new(Fingerprint::of(&(roster.key, in_order)), Arc::new(found))))
        }
        // What they came to has been saved in their place.
        Err(VectorsUnfit::Lacking(_)) if !roster.has_texts() => Ok(None),
        Err(unfit) => Err(remarks::on_unused_vectors(Some(unfit))),
    }
}

impl Session {
    fn clean_up(&mut self) -> Result<Arc<Segments>, Status> {
        if let Some(restored) = &self.inputs.restored {
            self.gathered.segments = Some(restored.clone());
            if restored.preparation != self.settings.preparation {
                let message = "This analysis was saved without its texts, so their clean-up cannot \
                               be changed. Add the original files too.";
                return Err(Problem::new(message).into());
            }
            return Ok(restored.clone());
        }
        let documents =
            self.inputs.documents.iter().map(|it| (it.name.clone(), it.text_id)).collect();
        let preparation = self.settings.preparation.clone();
        let has_sources = !self.settings.sources.is_empty();
        let cleaned =
            self.scheduler.ask(Prepare { documents, preparation, has_sources }).ok_or(PREPARING)?;
        self.scheduler.texts.extend(cleaned.new_texts.iter().cloned());
        self.gathered.cleaned = Some(cleaned.clone());
        let absent = cleaned
            .absent_speakers
            .iter()
            .filter(|name| !self.gathered.saved_speakers.contains(name));
        remarks::check_speakers(absent, &cleaned.speakers)?;
        Ok(self.gathered.segments.insert(cleaned.segments.clone()).clone())
    }

    pub(crate) fn gather(&mut self) -> Result<Arc<Roster>, Status> {
        if let Some((roster, _)) = &self.gathered.roster {
            return Ok(roster.clone());
        }
        let is_of_texts = self.inputs.table.is_none() && self.inputs.matrix.is_none();
        let segments = if is_of_texts { self.clean_up()? } else { Arc::default() };
        let Self { inputs, settings, scheduler, sizes, gathered, .. } = self;
        sizes.set_texts(
            settings.compressor,
            segments.texts.iter().map(|text| (text.text_id, text.bytes)),
        );
        let mut on_record = None;
        if inputs.restored.is_some() && self.goal == Goal::Report {
            on_record = Measuring { scheduler, sizes, recipe: settings.recipe(), vectors: None }
                .texts_on_record();
        }
        let mut enlisting = Enlisting {
            scheduler,
            inputs,
            excluded: &settings.excluded,
            unknown: &settings.unknown,
        };
        let enlisted = match (&inputs.table, &inputs.matrix) {
            (Some(table), _) => enlisting.table(table, settings.columns.as_deref()),
            (_, Some(matrix)) => enlisting.matrix(matrix),
            _ => enlisting
                .texts(&segments, |text| on_record.as_ref().is_none_or(|all| all.contains(&text))),
        };
        let cleaned = gathered.cleaned.as_deref();
        let roster = enlisted
            .map_err(|unfit| remarks::on_unfit(unfit, inputs, cleaned))?
            .ok_or(PREPARING)?;
        let mut remarks = remarks::on_reading(inputs);
        remarks.extend(cleaned.and_then(remarks::on_speakers));
        gathered.vectors = vectors_for(inputs, &roster, settings).unwrap_or_else(|remark| {
            remarks.push(remark);
            None
        });
        gathered.labels = Some(roster.labels.clone());
        Ok(gathered.roster.insert((Arc::new(roster), remarks)).0.clone())
    }
}
