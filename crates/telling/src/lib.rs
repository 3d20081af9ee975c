//! Every sentence, table and figure, made once from typed results. The page, the terminal and the
//! HTML report only lay them out. This crate knows no job.

mod blocks;
mod cleanups;
mod clusters;
mod distances;
mod figure;
mod findings;
mod json;
mod kappa;
mod methods;
mod problem;
mod progress;
pub mod questions;
pub mod remarks;
mod report;
mod sections;
mod warnings;
pub mod words;

pub use blocks::{Block, Blocks, Card, Cell, Choice, Table};
pub use cleanups::{CleanupWords, on_cleanup, words_for_cleanup};
pub use clusters::members::card_of;
pub use clusters::moves::Moves;
pub use clusters::sections::title_of_clusters;
pub use clusters::themes::grade_in_words;
pub use clusters::trust::Trust;
pub use distances::{DistanceWords, distance_title, words_for};
pub use figure::{Colouring, Figure, MOST_ATTRIBUTIONS_DRAWN, Order};
pub use findings::{Evidence, Findings, Warning};
use kappa::{KAPPA_HEADINGS, kappa_cells, kappa_in_figures};
pub use kappa::{KappaRow, kappa_in_sentence, kappa_in_words};
pub use methods::methods_paragraph;
use methods::{Paragraph, references};
pub use problem::{Problem, Remedy, USUAL_PART_BYTES};
pub use progress::{Provisional, title_of_stage};
pub use questions::StudyKind;
pub use report::Report;
use sections::options_by_label;
pub use sections::{About, Question, Section, support_in_words};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
