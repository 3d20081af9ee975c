//! The crate as its callers see it. One binary, so that the readers are linked once.

mod archives;
mod cleanups;
mod collections;
mod conversations;
mod documents;
mod editions;
mod fixtures;
mod formats;
mod key_words;
mod labels;
mod latex;
mod losses;
mod mail;
mod matrices;
mod mutations;
mod passages;
mod preparation;
mod printed_pages;
mod provenance;
mod records;
mod shared_text;
mod sheets;
mod specifications;
mod transcripts;
mod word_distances;
mod words;
