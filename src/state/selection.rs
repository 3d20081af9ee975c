//! The documents that the user has pointed out, and what can be done with them.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use textkin_collection::{Arrange, DocId, Edit, KnownCluster, TYPED_COLUMN};
use textkin_studies::Settings;
use textkin_telling::Report;
use textkin_telling::words::counted;

use super::{Dialog, State};

pub enum Action {
    /// These take the place of what was picked.
    Pick(Vec<DocId>),
    Tick(DocId, bool),
    /// Selects it, and brings it into sight in every figure.
    Locate(DocId),
    AnalyseOnly,
    /// Goes back to before the last selection was analysed alone.
    Return,
    Exclude,
    Include(String),
    Label(String),
    Edit(Edit),
    /// Makes a label's values the clusters.
    CodeByLabel(String),
    ClusterAfresh,
    Review,
    /// Keeps the clusters, to compare the next ones with.
    Keep(String),
}

/// All of these take part in the result that is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The one that is being looked at.
    pub document: Option<DocId>,
    /// Counts the searches that led to a document. 0 if it was selected in another way.
    pub search: u32,
    /// Those to work on, ascending.
    pub picked: Rc<[DocId]>,
}

impl Selection {
    pub fn select(&mut self, document: Option<DocId>) {
        (self.document, self.search) = (document, 0);
    }

    pub fn has(&self, document: DocId) -> bool {
        self.picked.binary_search(&document).is_ok()
    }

    pub(super) fn retain(&mut self, stays: impl Fn(&DocId) -> bool) {
        self.select(self.document.filter(&stays));
        self.picked = self.picked.iter().copied().filter(stays).collect();
    }
}

/// The clusters of an earlier result.
#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    pub description: String,
    pub clusters: Arc<Vec<KnownCluster>>,
}

impl State {
    pub(super) fn act(&mut self, action: Action) {
        if let Action::Include(name) = &action {
            let mut settings = self.session.settings().clone();
            settings.excluded.retain(|other| other != name);
            return self.change_as(format!("including {name}"), settings);
        }
        if let Action::Return = action {
            return self.go_outside();
        }
        let Some(report) = self.shown.clone() else { return };
        let picked = self.selection.picked.clone();
        let these = counted(picked.len(), report.noun());
        match action {
            Action::Include(_) | Action::Return => {}
            Action::Pick(documents) => self.pick(documents),
            Action::Tick(document, is_on) => {
                let others = picked.iter().copied().filter(|&other| other != document);
                self.pick(others.chain(is_on.then_some(document)).collect());
            }
            Action::Locate(document) => {
                (self.selection.document, self.selection.search) =
                    (Some(document), self.selection.search + 1);
            }
            Action::AnalyseOnly => {
                self.exclude(&report, false, format!("Only the {these} are analysed."))
            }
            Action::Exclude => self.exclude(&report, true, format!("Excluded {these}.")),
            Action::Label(value) => {
                let whole = |&document: &DocId| {
                    let at = report.place(document);
                    report.texts().get(at).map_or(&report.names[at], |text| &text.document).clone()
                };
                let names: Vec<String> = picked.iter().map(whole).collect();
                self.edit(format!("labelling {these}"), |inputs| {
                    inputs.set_label(&names, TYPED_COLUMN, &value)
                });
                self.previous = None;
                self.tell_of_change(format!("Labelled {these} “{}”.", value.trim()));
            }
            Action::Edit(edit) => self.edit_scheme(&report, edit),
            Action::CodeByLabel(label) => self.code_by_label(&report, &label),
            Action::Review => {
                let queue = report.solution.ready().map(|it| report.ids_at(&it.to_review()));
                self.open(queue.map(|queue| Dialog::Review(queue.into(), 0)));
            }
            Action::ClusterAfresh => self.cluster_afresh(),
            Action::Keep(description) => {
                self.kept =
                    Some(Kept { description, clusters: Arc::new(report.clusters_as_known()) });
            }
        }
    }

    fn pick(&mut self, mut documents: Vec<DocId>) {
        documents.arrange();
        documents.dedup();
        self.selection.picked = documents.into();
    }

    /// Those that are picked, or else all the others.
    fn exclude(&mut self, report: &Report, the_picked: bool, news: String) {
        let names = report.names.iter().zip(report.ids.iter().copied());
        let (going, staying): (Vec<_>, Vec<_>) =
            names.partition(|&(_, id)| self.selection.has(id) == the_picked);
        if staying.len() < 2 {
            self.refusal =
                Some(format!("At least two {}s must stay, to be compared.", report.noun()));
            return;
        }
        // A k that was chosen for the whole does not fit a part of it.
        let mut settings = self.session.settings().clone();
        settings.k.take_if(|_| !the_picked || self.session.inputs().scheme.edits.is_none());
        settings.excluded.extend(going.iter().map(|(name, _)| String::clone(name)));
        let k = self.session.settings().k;
        self.change_as(format!("excluding {}", counted(going.len(), report.noun())), settings);
        if !the_picked && !going.is_empty() {
            let (kept, hidden) =
                (self.selection.picked.clone(), going.iter().map(|it| it.1).collect());
            let is_it = |cluster: &KnownCluster| {
                cluster.members.len() == kept.len()
                    && cluster.members.iter().all(|&it| self.selection.has(it))
            };
            let cluster = report.clusters_as_known().into_iter().find(is_it);
            let selection = cluster
                .map_or_else(|| "a selection".to_owned(), |it| format!("cluster {}", it.tag));
            self.session.change_inputs(|inputs| inputs.go_inside(selection, k, &kept, hidden));
            self.previous = None;
            self.make_own(None);
        }
        self.pick(Vec::new());
        self.tell_of_change(news);
    }

    fn go_outside(&mut self) {
        let Some(outer) = self.session.inputs().outer.last().cloned() else { return };
        let hidden: HashSet<&DocId> = outer.hidden.iter().collect();
        let identities = self.session.inputs().identities(self.session.segments());
        let names: HashSet<&str> =
            identities.into_iter().filter(|it| hidden.contains(&it.1)).map(|it| it.0).collect();
        let mut settings = Settings { k: outer.k, ..self.session.settings().clone() };
        settings.excluded.retain(|name| !names.contains(&**name));
        self.edit(format!("leaving {}", outer.selection), |inputs| drop(inputs.go_outside()));
        self.session.change_settings(|current| *current = settings);
        self.previous = None;
    }
}
