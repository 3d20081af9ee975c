//! Files to named documents, labels, tables and matrices, and everything that looks at text.
//!
//! ```
//! use textkin_corpus::{Item, Source, read};
//!
//! let items = read(Source::new("letter.txt", b"Dear Ann,\r\nall is well.\r\n".to_vec()));
//! let [Item::Document(letter)] = &items[..] else { unreachable!() };
//! assert_eq!(&*letter.text, "Dear Ann,\nall is well.\n");
//! ```
//!
//! The file readers and the tables of encodings are reachable only from [`read`] and its like,
//! so a program that calls none of them does not link them.

mod concordance;
mod document;
mod encoding;
mod format;
mod hints;
mod inclusions;
mod item;
mod key_words;
mod labels;
pub mod limits;
mod names;
mod numbers;
mod omissions;
mod prepare;
pub mod prose;
mod read;
mod references;
pub mod shared_text;
mod sheet;
mod source;
pub mod style;
mod terms;
mod text;
mod tokens;
mod transcript;
mod word_distances;
mod words;

pub use concordance::{Concordance, concordance};
pub use document::{Document, count_words};
pub use encoding::check_encoding;
pub use format::Format;
pub use hints::{Aspect, Choices, Contents, Hints, Join, Layout};
pub use inclusions::{Inclusion, ReadTogether, follow_inclusions};
pub use item::{Item, Role};
pub use key_words::{
    Bond, COMMONEST_WORDS, Cutter, KeyWord, KeyWords, WordList, bonds, cut_by_dictionary,
    key_words, needs_dictionary,
};
pub use labels::{
    Assignment, LabelColumn, LabelSheet, UNKNOWN_VALUES, is_number_or_date, labels_from_folders,
    labels_from_prefixes, order_by,
};
pub use names::{natural_cmp, split_extension};
pub use omissions::Omissions;
pub use prepare::{
    Cleanup, Done, Length, Preparation, Prepared, PreparedText, Speaker, Survey, Traits,
    name_of_role, prepare,
};
pub use read::{read, read_with};
pub use sheet::{Cell, NumericTable, ReadyMatrix, Value, VectorSheet, cells_of, read_row};
pub use source::{Piece, Skipped, Source, check_size, is_clutter};
pub use terms::{Terms, count_terms, halves};
pub use word_distances::{DELTA_WORDS, cosine_delta, tfidf_distances};
pub use words::{WordFrequencies, word_frequencies};
