//! A report in words. Each sentence is made here or in its study, once; the page, the terminal and
//! the HTML report only lay them out.

mod blocks;
mod figure;
mod findings;
mod kappa;
mod methods;
pub mod remarks;
mod sections;
mod warnings;
pub mod words;

pub use blocks::{Block, Blocks, Card, Cell, Choice, Table};
pub use figure::{Colouring, Figure, MOST_ATTRIBUTIONS_DRAWN, Order};
pub use findings::{Evidence, Findings, Warning};
pub(crate) use kappa::{KAPPA_HEADINGS, kappa_cells, kappa_in_figures};
pub use kappa::{KappaRow, kappa_in_sentence, kappa_in_words};
pub use methods::methods_paragraph;
pub(crate) use methods::{Paragraph, references};
pub(crate) use sections::options_by_label;
pub use sections::{About, Section};
