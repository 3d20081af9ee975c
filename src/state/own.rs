//! The user's own analyses: the one that is open, and those that are closed.

use serde::{Deserialize, Serialize};
use textkin_collection::Inputs;
use textkin_corpus::split_extension;
use textkin_session::Session;
use textkin_session::saved::{Contents, Journal};
use textkin_telling::words::counted;

/// The id of what a release with one slot of memory has left.
pub const FIRST: &str = "first";

/// An analysis as the first screen lists it. The browser stores this too, so a field is never
/// renamed, and a new one may be absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub holds: String,
    /// The id of the sample that it began as.
    pub sample: Option<String>,
    pub is_cancelled: bool,
    /// In milliseconds since 1970.
    pub changed: f64,
    /// New with each writing, so that a tab can tell whether another has written.
    pub stamp: String,
}

#[derive(Debug)]
pub struct Own {
    pub listing: Listing,
    /// The listing as this tab last read or wrote it.
    pub stored: Option<Listing>,
    pub journal: Journal,
    /// Merely opening an analysis writes nothing, so it disturbs no other tab.
    pub is_touched: bool,
    pub was_computing: bool,
    /// The store refused it. It is tried again after the next change.
    pub is_refused: bool,
}

impl Own {
    pub fn new(id: String, name: String) -> Self {
        let listing = Listing { id, name, ..Listing::default() };
        Self {
            listing,
            stored: None,
            journal: Journal::new(Contents::Everything),
            is_touched: true,
            was_computing: false,
            is_refused: false,
        }
    }

    pub fn recalled(listing: Listing, session: &Session) -> Self {
        let journal = Journal::continuing(session);
        Self {
            stored: Some(listing.clone()),
            listing,
            journal,
            is_touched: false,
            was_computing: false,
            is_refused: false,
        }
    }

    /// For one of which the store no longer has the copy that this tab knew.
    pub fn start_afresh(&mut self) {
        (self.stored, self.journal, self.is_touched) =
            (None, Journal::new(Contents::Everything), true);
    }
}

/// After the folder or the first file.
pub fn name_for(inputs: &Inputs) -> String {
    let of_documents =
        inputs.documents.first().map(|first| match (&first.place.folder, &first.file) {
            (Some(folder), _) => folder.clone(),
            (None, Some(file)) => split_extension(file).0.to_owned(),
            (None, None) if inputs.documents.len() > 1 => {
                format!("{} and others", split_extension(&first.name).0)
            }
            (None, None) => split_extension(&first.name).0.to_owned(),
        });
    let of_numbers = inputs
        .table
        .as_ref()
        .map(|table| &table.name)
        .or(inputs.matrix.as_ref().map(|matrix| &matrix.name));
    of_documents.or(of_numbers.map(|name| split_extension(name).0.to_owned())).unwrap_or_default()
}

pub fn contents_of(inputs: &Inputs) -> String {
    match (&inputs.table, &inputs.matrix) {
        (Some(table), _) => format!("a table of {}", counted(table.cells.len(), "row")),
        (_, Some(matrix)) => format!("a matrix of {}", counted(matrix.names.len(), "item")),
        _ => counted(inputs.documents.len(), "document"),
    }
}
