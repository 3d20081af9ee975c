//! From named bytes to [`Inputs`]: the one way in for the page, the command and the library.
//!
//! An [`Intake`] decides what each file is and what its contents are called. It reads nothing
//! itself, but hands out [`Reading`]s, so that each front end can keep a reader's crash from itself.

mod files;
mod inputs;
mod naming;
mod places;
mod resemblance;
mod rows;
mod versions;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::{Contents, Hints, Item, Role, Skipped, Source, read_with};

use files::Arrival;
pub use files::ReadFile;
pub use inputs::{Entry, FiledSheet, Inputs, LeftOut};

pub use rows::{TYPED_COLUMN, TypedRow};

use crate::{Fingerprint, Refusal, check_limits};

pub const SAVED_EXTENSION: &str = "textkin";
/// The sheet that a program's own rows count as coming from.
pub(crate) const GIVEN_ROWS: &str = "the rows that were given";
/// What every saved analysis starts with.
pub const SAVED_START: &str = "{\"textkin\":";

/// Whether a file with that name and these first bytes is a saved analysis.
pub fn is_saved_analysis(name: &str, start: &[u8]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(SAVED_EXTENSION))
        || start.starts_with(SAVED_START.as_bytes())
}

/// Where a file lies: the folder that the user chose, if any, and its path below that.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub folder: Option<String>,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct File {
    pub place: Place,
    /// What the user has said of it.
    pub hints: Arc<Hints>,
    /// Or why it could not be loaded.
    pub bytes: Result<Vec<u8>, String>,
}

impl File {
    pub fn on_its_own(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            place: Place { folder: None, name: name.into() },
            hints: Arc::default(),
            bytes: Ok(bytes),
        }
    }

    /// Whether it is a saved analysis to be opened, which is not for an [`Intake`]. Those in folders
    /// and archives are only named.
    pub fn is_to_be_opened(&self) -> bool {
        let is_saved = |bytes: &Vec<u8>| is_saved_analysis(&self.place.name, bytes);
        self.place.folder.is_none()
            && self.hints.role.is_none()
            && self.bytes.as_ref().is_ok_and(is_saved)
    }
}

/// One file for a reader.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reading {
    File(Arc<Source>, Arc<Hints>),
    /// A text that is a text, whatever its name may look like.
    Text {
        name: String,
        text: String,
    },
}

impl Reading {
    pub fn bytes(&self) -> usize {
        match self {
            Self::File(source, _) => source.bytes.len(),
            Self::Text { text, .. } => text.len(),
        }
    }

    pub fn run(self) -> Contents {
        match self {
            Self::File(source, hints) => read_with(&source, &hints),
            Self::Text { name, text } => {
                // The byte-order mark settles the encoding.
                let bytes = ["\u{feff}", text.trim_start_matches('\u{feff}')].concat().into_bytes();
                let mut contents =
                    read_with(&Source::new("text.txt", bytes), &Hints::of_role(Role::Texts));
                for item in &mut contents.items {
                    item.name_mut().clone_from(&name);
                }
                contents
            }
        }
    }
}

/// What an intake needs back with a reading's result.
#[derive(Clone, Debug)]
pub struct Provenance {
    file: ReadFile,
    /// Whether its hints are those of an earlier version, and so may no longer fit.
    is_recalled: bool,
}

impl Provenance {
    fn new(place: Place, hints: Arc<Hints>) -> Self {
        let (choices, bytes, typed_rows, source) = Default::default();
        Self {
            file: ReadFile { place, hints, choices, bytes, typed_rows, source },
            is_recalled: false,
        }
    }
}

/// How a worker can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Crashed,
    Overdue,
}

/// One delivery of files.
#[derive(Clone, Debug, Default)]
pub struct Intake {
    /// A stack, so that one archive's contents are read before the next is unpacked.
    waiting: Vec<(Provenance, Reading)>,
    found: Vec<Arrival>,
    /// The files whose role was stated. They outrank what is found in folders.
    stated: Vec<Arrival>,
    pub keeps_sources: bool,
    /// The loaded files for whose reading the user has chosen something.
    earlier: Vec<Arc<ReadFile>>,
    /// Whether the files are loaded already, so that what comes of them is no new version.
    is_again: bool,
    /// Whether a text is of use on its own, and so is never taken for a table.
    pub is_one_text_enough: bool,
    documents: usize,
    text_bytes: usize,
}

impl Intake {
    /// One whose files can be read [again](Self::add_again), at the cost of keeping their bytes.
    /// What the user chose for one of the `earlier` files holds for its next version.
    pub fn keeping_sources(mut earlier: Vec<Arc<ReadFile>>) -> Self {
        earlier.retain(|file| *file.hints != Hints::default());
        Self { keeps_sources: true, earlier, ..Self::default() }
    }

    /// Reads a file in another way. What came of it before will be replaced.
    pub fn add_again(&mut self, file: &ReadFile, hints: Hints) {
        let from = Provenance::new(file.place.clone(), Arc::new(hints));
        self.is_again = true;
        if let Some(source) = &file.source {
            self.queue(from, source.clone());
        }
    }

    pub fn add(&mut self, file: File) -> Result<(), Refusal> {
        let File { mut place, hints, bytes } = file;
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(reason) => return self.skip(&Provenance::new(place, hints), reason),
        };
        let archive =
            place.name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("zip"));
        let source = if place.folder.is_some() {
            Source::new(&place.name, bytes).among_others()
        } else if let Some((stem, _)) = archive {
            // An archive on its own counts as the folder that was chosen.
            place.folder = Some(stem.to_owned());
            Source::new(place.name.rsplit('/').next().unwrap_or_default(), bytes)
        } else {
            Source::new(&place.name, bytes)
        };
        self.admit(Provenance::new(place, hints), source)
    }

    pub fn add_text(&mut self, name: String, text: String) {
        let place = Place { folder: None, name: name.clone() };
        self.waiting.push((Provenance::new(place, Arc::default()), Reading::Text { name, text }));
    }

    pub fn add_rows(&mut self, items: Vec<Item>) -> Result<(), Refusal> {
        let place = Place { folder: None, name: GIVEN_ROWS.to_owned() };
        self.keep(
            &Provenance::new(place, Arc::default()),
            Contents { items, ..Contents::default() },
        )
    }

    fn admit(&mut self, mut from: Provenance, source: Source) -> Result<(), Refusal> {
        if is_saved_analysis(&source.name, &source.bytes) {
            return self
                .skip(&from, "It is a saved analysis. To open it, add it on its own.".into());
        }
        if let Some(hints) = self.earlier_hints(&from.file.place, &source) {
            (from.file.hints, from.is_recalled) = (hints, true);
        }
        self.queue(from, Arc::new(source));
        Ok(())
    }

    fn earlier_hints(&self, place: &Place, source: &Source) -> Option<Arc<Hints>> {
        let versions =
            self.earlier.iter().filter(|it| it.place.may_be(place) || it.place.is_numbered(place));
        let earlier =
            versions.min_by_key(|it| it.bytes != Some(Fingerprint::of_bytes(&source.bytes)))?;
        Some(earlier.hints.clone())
    }

    fn queue(&mut self, mut from: Provenance, source: Arc<Source>) {
        from.file.bytes = Some(Fingerprint::of_bytes(&source.bytes));
        from.file.source = self.keeps_sources.then(|| source.clone());
        let reading = Reading::File(source, from.file.hints.clone());
        self.waiting.push((from, reading));
    }

    fn skip(&mut self, from: &Provenance, reason: String) -> Result<(), Refusal> {
        let items = vec![Item::Skipped(Skipped::new(&from.file.place.name, reason))];
        self.keep(from, Contents { items, ..Contents::default() })
    }

    pub fn readings_left(&self) -> usize {
        self.waiting.len()
    }

    /// Answer it with [`Self::finish_reading`].
    pub fn next_reading(&mut self) -> Option<(Provenance, Reading)> {
        self.waiting.pop()
    }

    /// Fails as soon as what has been read passes a limit.
    pub fn finish_reading(
        &mut self,
        from: &Provenance,
        contents: Result<Contents, Fault>,
    ) -> Result<(), Refusal> {
        let cause = match contents {
            Ok(contents) => return self.keep(from, contents),
            Err(Fault::Crashed) => "The reader broke down on it",
            Err(Fault::Overdue) => "Reading it took too long",
        };
        self.skip(from, format!("{cause}. Save it as plain text or .docx, and add that."))
    }

    /// Does the waiting readings on the calling thread.
    pub fn read_here(&mut self) -> Result<(), Refusal> {
        while let Some((from, reading)) = self.next_reading() {
            self.finish_reading(&from, Ok(reading.run()))?;
        }
        Ok(())
    }

    fn keep(&mut self, from: &Provenance, contents: Contents) -> Result<(), Refusal> {
        let (
            Provenance { file: from, is_recalled },
            Contents { items: read, choices, alternative },
        ) = (from, contents);
        if let (true, [Item::Skipped(_)], Some(source)) = (is_recalled, &read[..], &from.source) {
            self.queue(Provenance::new(from.place.clone(), Arc::default()), source.clone());
            return Ok(());
        }
        // A file that the user has named for a purpose must serve it.
        if let (Some(_), [Item::Skipped(skipped)]) = (from.hints.role, &read[..]) {
            return Err(Refusal::new(skipped.to_string()));
        }
        let mut items = Vec::new();
        for item in read {
            if let Item::Document(document) = &item {
                self.documents += 1;
                self.text_bytes += document.text.len();
                check_limits(self.documents, self.text_bytes)?;
            }
            if let Item::Entry(source) = item {
                let place = Place { folder: from.place.folder.clone(), name: source.name.clone() };
                let hints = Arc::new(Hints { role: None, ..Hints::clone(&from.hints) });
                self.admit(Provenance::new(place, hints), source)?;
            } else {
                items.push(item);
            }
        }
        if !items.is_empty() || choices.guess_for_names.is_some() {
            let mut file = ReadFile { choices, ..from.clone() };
            if !file.choices.can_change() && alternative.is_none() {
                file.source = None;
            }
            let arrivals =
                if from.hints.role.is_some() { &mut self.stated } else { &mut self.found };
            arrivals.push(Arrival { file, items, alternative });
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.stated.is_empty()
    }

    pub fn is_again(&self) -> bool {
        self.is_again
    }

    /// Whether it brings something to analyse, and not only labels or unusable files.
    pub fn brings_data(&self) -> bool {
        let mut items = self.found.iter().chain(&self.stated).flat_map(|arrival| &arrival.items);
        items.any(|item| matches!(item, Item::Document(_) | Item::Table(_) | Item::Matrix(_)))
    }

    /// Adds everything that was read, or nothing if there is a problem.
    pub fn deliver(mut self, inputs: &mut Inputs) -> Result<(), Refusal> {
        let may_be_numbers =
            !self.is_one_text_enough && self.documents == 1 && inputs.documents.is_empty();
        files::join_parts(&mut self.found);
        files::take_alternatives(&mut self.found, &inputs.documents, may_be_numbers);
        let mut changed = Inputs { replaced: Vec::new(), set_apart: Vec::new(), ..inputs.clone() };
        // Without the texts, nothing tells a new version from a namesake but its place.
        if !self.is_again && inputs.restored.is_none() {
            let mut arrivals = Vec::from_iter(self.found.iter_mut().chain(&mut self.stated));
            changed.set_apart = places::settle(&mut arrivals, &mut changed);
        }
        changed.add(self.found)?;
        changed.add(self.stated)?;
        rows::carry_typed_column(inputs.table.as_deref(), changed.table.as_mut());
        if self.is_again {
            changed.replaced.clear();
        }
        *inputs = changed;
        Ok(())
    }
}
