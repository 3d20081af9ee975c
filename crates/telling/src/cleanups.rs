//! What was cleaned up unasked, and how to undo it.

use textkin_corpus::{Cleanup, Done};

use crate::words::{counted, some_of};
use crate::{Evidence, Remedy, Warning};

pub struct CleanupWords {
    /// For its switch.
    pub title: &'static str,
    /// For the button that switches it off.
    pub undo: &'static str,
    /// What was done, before and after the number of documents.
    deed: [&'static str; 2],
}

pub fn words_for_cleanup(cleanup: Cleanup) -> CleanupWords {
    let (title, undo, deed) = match cleanup {
        Cleanup::Gutenberg => (
            "Remove Project Gutenberg’s header and licence",
            "Keep the header and licence",
            ["removed Project Gutenberg’s header and licence from", ""],
        ),
        Cleanup::Tags => (
            "Remove tags from texts that are full of them",
            "Keep the tags",
            ["removed HTML or XML tags from", ""],
        ),
        Cleanup::TimeStamps => (
            "Remove time stamps from stamped texts",
            "Keep the time stamps",
            ["removed time stamps from", ""],
        ),
        Cleanup::Capitals => (
            "Give texts in capitals the others’ letter case",
            "Keep the capitals",
            ["changed", " from capitals to the letter case of the others"],
        ),
        Cleanup::References => (
            "Remove lists of references",
            "Keep the references",
            ["removed a list of references from", ""],
        ),
        Cleanup::Template => (
            "Remove a template that most texts share",
            "Keep the template",
            ["removed a template, wording that most of the texts share, from", ""],
        ),
        Cleanup::NonAnswers => (
            "Set aside non-answers such as “n/a”",
            "Keep the non-answers",
            ["set aside", " with no answer, such as “n/a” or “No comment”"],
        ),
    };
    CleanupWords { title, undo, deed }
}

/// As the predicate of a sentence.
pub(crate) fn deed(done: &Done) -> String {
    let [before, after] = words_for_cleanup(done.cleanup).deed;
    format!("{before} {}{after}", counted(done.documents.len(), "document"))
}

pub fn on_cleanup(done: &Done) -> Warning {
    let mut deed = deed(done);
    deed[..1].make_ascii_uppercase();
    Warning {
        is_caution: false,
        is_technical: false,
        text: format!("{deed}: {}.", some_of(&done.documents)),
        remedies: vec![Remedy::Undo(done.cleanup)],
        evidence: (done.cleanup == Cleanup::NonAnswers).then_some(Evidence::LeftOut),
    }
}
