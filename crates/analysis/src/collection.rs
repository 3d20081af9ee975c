//! The texts to analyse.

use textkin_corpus::{Document, Item, Role, Skipped, Source, read, read_as};
use textkin_pipeline::{Found, Place, Session, Status};

use crate::{Error, Options, Report};

/// Texts and files, gathered for analysis. What cannot be used is listed by [`Report::skipped`].
#[derive(Clone, Debug, Default)]
pub struct Collection {
    found: Vec<Found>,
}

impl Collection {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a text, whatever its name may look like. Line ends and accents are normalised.
    pub fn add_text(&mut self, name: &str, text: &str) -> &mut Self {
        // The byte-order mark settles the encoding.
        let bytes = ["\u{feff}", text.trim_start_matches('\u{feff}')].concat().into_bytes();
        for mut item in read_as(Source::new("text.txt", bytes), Role::Texts) {
            if let Item::Document(Document { name: given, .. })
            | Item::Skipped(Skipped { name: given, .. }) = &mut item
            {
                name.clone_into(given);
            }
            self.found.push(Found { folder: None, item });
        }
        self
    }

    /// Adds a file of any kind that the command reads: a document, a zip archive of them, a sheet
    /// of texts or labels, a table of numbers or a distance matrix. Keep the extension in `name`.
    /// Hidden files, such as `.DS_Store`, are ignored.
    pub fn add_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> &mut Self {
        let folder = Place { folder: None, name: name.to_owned() }.folder_of_contents();
        let mut waiting = read(Source::new(name, bytes.into()));
        while let Some(item) = waiting.pop() {
            match item {
                Item::Entry(source) => waiting.extend(read(source)),
                item => self.found.push(Found { folder: folder.clone(), item }),
            }
        }
        self
    }

    /// Compresses every pair, which takes time in proportion to the square of their number, and
    /// clusters. Above 5,000 documents it clusters a sample of 2,000, and says so in a warning.
    ///
    /// # Errors
    ///
    /// With fewer than two usable documents, a k that they do not allow, or input past the limits.
    pub fn analyze(&self, options: &Options) -> Result<Report, Error> {
        let mut session = Session::default();
        session.change_settings(|settings| settings.clone_from(&options.0));
        let added = session.change_inputs(|inputs| inputs.add(self.found.clone()));
        added.map_err(|problem| Error { message: problem.message })?;
        session.run_here();
        let cause = match (session.report(), session.status()) {
            (Some(report), Status::Done) => return Ok(Report(report.clone())),
            (_, Status::Stuck(problem)) => &problem.message,
            _ => "At least two usable documents are needed, and there is none. Add more.",
        };
        let skipped: String =
            session.skipped().iter().take(5).map(|file| format!(" {file}")).collect();
        Err(Error { message: format!("{cause}{skipped}") })
    }
}
