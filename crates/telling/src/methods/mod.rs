//! A paragraph for a paper that says what was done, with every setting that bears on the result.

mod clustering;
mod measuring;
pub mod references;

use textkin_collection::Arrange;
use textkin_studies::Results;

use crate::questions;
use crate::sections::support_in_words;
use references::Reference;

#[derive(Default)]
pub struct Paragraph {
    sentences: Vec<String>,
    entries: Vec<&'static str>,
}

impl Paragraph {
    pub fn say(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    pub fn cite(&mut self, (citation, entry): Reference) -> &'static str {
        if !self.entries.contains(&entry) {
            self.entries.push(entry);
        }
        citation
    }
}

/// The paragraph, and under it the works that it cites.
pub fn methods_paragraph(report: &Results) -> String {
    let mut paragraph = Paragraph::default();
    measuring::describe(&mut paragraph, report);
    if let Some(solution) = report.solution.ready() {
        clustering::describe(&mut paragraph, report, solution);
    }
    questions::describe(report, &mut paragraph);
    if let Some(support) = report.support.ready() {
        paragraph.say(support_in_words(support));
    }
    let mut text = paragraph.sentences.join(" ");
    if !paragraph.entries.is_empty() {
        paragraph.entries.arrange_by_key(|entry| entry.to_ascii_lowercase());
        text += &format!("\n\nReferences\n{}", paragraph.entries.join("\n"));
    }
    text
}
