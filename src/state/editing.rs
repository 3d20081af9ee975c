//! Changes of the scheme. They gather nothing anew, so they are quick in any collection.

use std::sync::Arc;

use textkin_collection::{Edit, Scheme, Target};
use textkin_telling::Report;
use textkin_telling::words::counted;

use super::history::Extent;
use super::{Dialog, State};

const SCHEME_IS_AWAY: &str = "Your edited scheme is of other documents or parts, and would be lost. Go back to \
                              those, or choose “Cluster afresh”.";

/// Completes "Undo …", and says what was done if that may not be in sight.
fn in_words(edit: &Edit, report: &Report) -> (String, Option<String>) {
    let title = |number: usize| {
        let title = report.cluster_numbered(number).map(|cluster| report.title_of(cluster));
        format!("“{}”", title.unwrap_or_else(|| (number + 1).to_string()))
    };
    let goal = |target: &Target| match target {
        Target::Cluster(number) => title(*number),
        Target::New(_) => "a new cluster".to_owned(),
        Target::Other => "“Other”".to_owned(),
    };
    match edit {
        Edit::Name(number, _) => (format!("naming cluster {}", number + 1), None),
        Edit::Note(number, _) => (format!("the note on cluster {}", number + 1), None),
        Edit::Merge { from, into } => {
            ("the merger".to_owned(), Some(format!("Merged {} into {}.", title(*from), goal(into))))
        }
        Edit::Split(leaving) => (
            "the split".to_owned(),
            Some(format!("Split it into {}.", counted(leaving.len() + 1, "cluster"))),
        ),
        Edit::Move(documents, target) => {
            let these = counted(documents.len(), report.noun());
            (format!("moving {these}"), Some(format!("Put {these} in {}.", goal(target))))
        }
    }
}

impl State {
    pub(super) fn edit_scheme(&mut self, report: &Report, edit: Edit) {
        let Some(solution) = report.solution.ready() else { return };
        if report.is_scheme_away {
            self.refusal = Some(SCHEME_IS_AWAY.to_owned());
            return;
        }
        // The report may be an edit or two behind.
        let earlier = self.session.scheme();
        let is_in_force =
            earlier.edits.is_some() && (self.is_outdated() || !solution.coders.is_empty());
        let mut scheme =
            if is_in_force { Scheme::clone(&earlier) } else { report.scheme_to_edit(&earlier) };
        let (title, news) = in_words(&edit, report);
        let ends_dialog = matches!(edit, Edit::Merge { .. } | Edit::Split(_));
        let is_move = matches!(edit, Edit::Move(..));
        if scheme.edit(edit).is_none() {
            return;
        }
        if ends_dialog {
            self.open(None);
        }
        self.take_scheme(title, scheme, news);
        match &mut self.dialog {
            Some(Dialog::Review(_, at)) => *at += 1,
            _ if is_move => self.selection.picked = Default::default(),
            _ => {}
        }
    }

    pub(super) fn code_by_label(&mut self, report: &Report, label: &str) {
        match report.scheme_of_label(label) {
            Some(scheme) => {
                let news = format!("The values of “{label}” are now the clusters.");
                self.take_scheme(format!("coding by “{label}”"), scheme, Some(news))
            }
            None => self.refusal = Some(format!("“{label}” needs at least two values to code by.")),
        }
    }

    pub(super) fn cluster_afresh(&mut self) {
        let news = "These are the computed clusters again, without your edits.".to_owned();
        self.take_scheme(
            "clustering afresh".to_owned(),
            self.session.scheme().without_edits(),
            Some(news),
        );
    }

    fn take_scheme(&mut self, title: String, scheme: Scheme, news: Option<String>) {
        self.before_change(title, Extent::Scheme);
        self.session.change_scheme(Arc::new(scheme));
        self.make_own(None);
        news.into_iter().for_each(|news| self.tell_of_change(news));
    }
}
