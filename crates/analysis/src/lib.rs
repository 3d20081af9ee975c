//! Finds which texts belong together, and how far to trust that.
//!
//! Every pair of texts is compressed to measure how alike they are, five methods cluster those
//! distances, and kappa says how well they agree. The result is that of textkin's page and command.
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
//! The library touches no file, clock or network, and works on the calling thread. The same texts
//! and options give the same report on every machine, in whatever order they were added.

#![warn(missing_docs)]

mod collection;
mod options;
mod report;

use std::fmt;

pub use collection::Collection;
pub use options::{Distance, Options};
pub use report::Report;

/// Why there is no report. Its message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
