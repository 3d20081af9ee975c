//! The texts to analyse.

use std::io::BufRead;
use std::sync::Arc;

use textkin_collection::{Inputs, Place};
use textkin_corpus::{Document, prepare};
use textkin_session::Delivery;
use textkin_session::saved::Opening;
use textkin_studies::Settings;
use textkin_telling::Problem;
use textkin_telling::{on_cleanup, remarks};

use crate::results::Warning;
use crate::{Analysis, Error, Goal, Hints, Options, Readers, Report, Role, Vectors};

/// A file's name and contents.
#[derive(Clone, Debug)]
#[must_use]
pub struct File(pub(crate) textkin_collection::File);

impl File {
    /// Keep the extension in `name`. `bytes` may instead say why the file could not be loaded.
    pub fn new(name: impl Into<String>, bytes: Result<Vec<u8>, String>) -> Self {
        Self(textkin_collection::File {
            place: Place { folder: None, name: name.into() },
            hints: Arc::default(),
            bytes,
        })
    }

    /// Says that its name is its path below this folder, which is named only beside other folders.
    pub fn in_folder(mut self, folder: impl Into<String>) -> Self {
        self.0.place.folder = Some(folder.into());
        self
    }

    /// Says what it is for. It is then an error if it cannot serve as that.
    pub fn with_role(mut self, role: Role) -> Self {
        Arc::make_mut(&mut self.0.hints).role = Some(role);
        self
    }

    /// Says how to read it, or the files in it, in place of anything said before.
    pub fn with_hints(mut self, hints: &Hints) -> Self {
        self.0.hints = hints.0.clone();
        self
    }
}

/// The texts as they would be compared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texts {
    /// Each one's name and text.
    pub texts: Vec<(String, Arc<str>)>,
    /// The name of each thing that was left out, and the reason.
    pub skipped: Vec<(String, String)>,
    /// Whether a file was read as labels, a table or a matrix.
    pub has_sheets: bool,
    /// The doubts about how the files were read, and what was cleaned up unasked.
    pub warnings: Vec<Warning>,
}

/// Texts and files, gathered for analysis. What cannot be used is listed by [`Report::skipped`].
#[derive(Clone, Debug, Default)]
pub struct Collection {
    pub(crate) delivery: Delivery,
    /// The first from a method that cannot return it.
    problem: Option<Problem>,
}

pub(crate) fn read_lines(
    opening: &mut Opening,
    name: &str,
    reader: impl BufRead,
) -> Result<(), Error> {
    for line in reader.split(b'\n') {
        opening.add_line(
            &line.map_err(|error| Error::new(format!("{name}: It cannot be read: {error}.")))?,
        )?;
    }
    Ok(())
}

impl Collection {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the sheets that are added from now on, for [`Analysis::coded_sheets`].
    pub fn keep_sheets(&mut self) -> &mut Self {
        self.delivery.intake.keeps_sources = true;
        self
    }

    /// Adds a text, whatever its name may look like. Line ends and accents are normalised.
    pub fn add_text(&mut self, name: &str, text: &str) -> &mut Self {
        self.delivery.intake.add_text(name.to_owned(), text.to_owned());
        self.read_after(Ok(()))
    }

    /// Adds a file of any kind that the command reads: a document, a zip archive of them, a sheet
    /// of texts or labels, a table of numbers, a distance matrix or a saved analysis. Keep the
    /// extension in `name`. Hidden files, such as `.DS_Store`, are ignored.
    pub fn add_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> &mut Self {
        let added = self.delivery.add(File::new(name, Ok(bytes.into())).0);
        self.read_after(added)
    }

    fn read_after(&mut self, added: Result<(), Problem>) -> &mut Self {
        if let Err(problem) = added.and_then(|()| Ok(self.delivery.intake.read_here()?)) {
            self.problem.get_or_insert(problem);
        }
        self
    }

    /// Adds many files, side by side. Each is taken from `files` only when a reader is free.
    ///
    /// # Errors
    ///
    /// As soon as a limit is passed, or a file cannot serve in its stated role.
    pub fn add_files(
        &mut self,
        files: impl IntoIterator<Item = File>,
        readers: &Readers,
    ) -> Result<(), Error> {
        readers.read(&mut self.delivery, files.into_iter())
    }

    /// Adds a saved analysis, or one more shard of it, without holding the whole file.
    ///
    /// # Errors
    ///
    /// If it is damaged, is from a later release, or does not belong with those added before.
    pub fn add_saved(&mut self, name: &str, reader: impl BufRead) -> Result<(), Error> {
        read_lines(self.delivery.open_saved(name), name, reader)
    }

    /// Gives the texts vectors of the caller's own. There is one for each row of a sheet, in its
    /// order and even if it is empty, and before those one for each file or text, in order of name.
    /// [`Analysis::new`] refuses another number of them, and a text's vector that is not finite.
    pub fn set_vectors(&mut self, vectors: Vectors) -> &mut Self {
        self.delivery.vectors = Some(vectors.0);
        self
    }

    /// The options of the saved analysis that was added, or else the default ones.
    pub fn options(&self) -> Options {
        let saved = self.delivery.saved.as_ref();
        Options {
            settings: saved.and_then(Opening::settings).unwrap_or_default(),
            // From format 3 on, the auto distance may be there only as the default.
            is_distance_chosen: saved.is_some_and(|saved| saved.format() < 3),
        }
    }

    /// The default options, but for a clean-up that cannot be undone for lack of the texts.
    pub fn usual_options(&self) -> Options {
        let mut settings = Settings::default();
        if self.delivery.saved.as_ref().is_some_and(|saved| !saved.has_texts())
            && !self.delivery.intake.brings_data()
        {
            settings.preparation = self.options().settings.preparation;
        }
        Options { settings, is_distance_chosen: false }
    }

    pub(crate) fn into_delivery(self) -> Result<Delivery, Error> {
        self.problem.map_or(Ok(self.delivery), |problem| Err(problem.into()))
    }

    pub(crate) fn inputs(&self) -> Result<Inputs, Error> {
        let (mut inputs, mut intake) = (Inputs::default(), self.clone().into_delivery()?.intake);
        intake.is_one_text_enough = true;
        intake.deliver(&mut inputs)?;
        Ok(inputs)
    }

    /// The texts after the clean-up that `options` ask for.
    ///
    /// # Errors
    ///
    /// With input past the limits, or a speaker's name that matches nobody.
    pub fn texts(&self, options: &Options) -> Result<Texts, Error> {
        let inputs = self.inputs()?;
        let mut warnings: Vec<_> = remarks::on_reading(&inputs).iter().map(Warning::new).collect();
        warnings.extend(crate::remarks::on_omissions(&inputs));
        let unread = inputs.named_skipped();
        let has_sheets =
            inputs.table.is_some() || inputs.matrix.is_some() || !inputs.sheets.is_empty();
        let documents = inputs
            .documents
            .into_iter()
            .filter_map(|entry| Some(Document::new(entry.name, entry.text?, entry.format)));
        let prepared = prepare(&Vec::from_iter(documents), &options.settings.preparation);
        if !prepared.texts.is_empty() || !prepared.skipped.is_empty() {
            remarks::check_speakers(
                prepared.survey.absent_speakers.iter(),
                &prepared.survey.speakers,
            )?;
        }
        warnings.extend(
            prepared.survey.traits.cleanups.iter().map(|done| Warning::new(&on_cleanup(done))),
        );
        let skipped = unread.into_iter().chain(prepared.skipped);
        Ok(Texts {
            texts: prepared.texts.into_iter().map(|text| (text.name, text.text)).collect(),
            skipped: skipped.map(|skipped| (skipped.name, skipped.reason)).collect(),
            has_sheets,
            warnings,
        })
    }

    /// Measures how alike the texts are, clusters them and answers the further questions.
    ///
    /// # Errors
    ///
    /// With fewer than two usable documents, options that they do not allow, or input past the limits.
    pub fn analyze(&self, options: &Options) -> Result<Report, Error> {
        let mut analysis = Analysis::new(self.clone(), options, Goal::Report)?;
        analysis.run(|_| {}).map_err(|error| analysis.with_causes(error))
    }
}
