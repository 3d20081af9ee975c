//! Finds which texts belong together, and how far to trust that.
//!
//! Compression and shared words measure how alike the texts are. Five methods cluster them too,
//! and kappa says how well those agree. The result is that of textkin's page and command.
//!
//! ```
//! use textkin_analysis::{Collection, Options};
//!
//! let mut texts = Collection::new();
//! texts.add_text("cat 1", "The cat sat on the mat and washed her paws all morning.");
//! texts.add_text("cat 2", "The cat sat on the mat and washed her ears all evening.");
//! texts.add_text("tax 1", "Income tax is payable quarterly by every registered company.");
//! texts.add_file("tax 2.html", b"<p>Income tax is payable yearly by every registered firm.</p>");
//! let report = texts.analyze(&Options::new().k(2).ignore_case(true))?;
//!
//! println!("{}\n{}", report.finding(), report.to_json());
//! assert_eq!((report.k(), report.labels()), (Some(2), Some(&[0, 0, 1, 1][..])));
//! assert_eq!(report.kappa(), Some(1.0));
//! assert!(report.distance(0, 1) < report.distance(0, 2));
//! # Ok::<(), textkin_analysis::Error>(())
//! ```
//!
//! [`Collection::analyze`] works on the calling thread, and touches no file, clock or network. An
//! [`Analysis`] adds threads, progress, saving, checkpoints and shards; the `textkin` command is
//! built on it. The same texts and options give the same report on every machine, in whatever order
//! they were added.

#![warn(missing_docs)]

mod analysis;
mod collection;
mod error;
mod hints;
mod options;
mod pool;
mod readers;
mod remarks;
mod report;
pub mod results;
mod rows;
mod scheme;
mod vectors;

pub use analysis::{Analysis, Goal, Progress};
pub use collection::{Collection, File, Texts};
pub use error::Error;
pub use hints::Hints;
pub use options::{Cleanup, Distance, Focus, Graph, Length, Options, Order, Starts};
pub use readers::{Readers, serve_as_reader};
pub use report::Report;
pub use rows::Row;
pub use scheme::CodedSheet;
pub use textkin_cluster::Method;
pub use textkin_corpus::Role;
pub use textkin_export::Export;
pub use textkin_export::summary::{Block, Table};
pub use textkin_ncd::Compressor;
pub use vectors::Vectors;

/// What the `textkin` command and the Python package share with this library. It is not part of the stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::Snapshot;
    pub use textkin_collection::{SAVED_EXTENSION as EXTENSION, check_limits, is_saved_analysis};
    pub use textkin_corpus::{check_size, is_clutter, limits::MAX_FILE_BYTES};
    pub use textkin_session::saved::starts_as_saved_analysis;
    pub use textkin_telling::words;
}
