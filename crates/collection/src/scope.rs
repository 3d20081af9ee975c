//! A scheme belongs to the documents that were analysed when it was made. While others are
//! analysed, such as one cluster alone or another question, it waits.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{DocId, Inputs, Scheme};

/// What held before a selection was analysed alone, to go back to.
#[derive(Clone, Debug, PartialEq)]
pub struct Outer {
    /// What was selected, such as "cluster 2".
    pub selection: String,
    pub k: Option<usize>,
    /// What was left out by the selection, and not before it.
    pub hidden: Vec<DocId>,
    pub scheme: Arc<Scheme>,
}

impl Inputs {
    /// Puts the scheme away if the user has worked on it, and takes `next` in its place.
    fn shelve_scheme(&mut self, next: Arc<Scheme>) {
        let known = std::mem::replace(&mut self.scheme, next);
        if known.is_users() {
            self.shelved.push(known);
        }
    }

    /// Takes out the scheme that was made for mostly these same documents, if one was.
    fn unshelve_scheme(&mut self, documents: &[DocId]) -> Arc<Scheme> {
        let documents: HashSet<&DocId> = documents.iter().collect();
        let fits = |scheme: &Arc<Scheme>| {
            let members: HashSet<&DocId> =
                scheme.clusters.iter().flat_map(|it| &it.members).collect();
            2 * members.intersection(&documents).count() > members.union(&documents).count()
        };
        self.shelved.iter().rposition(fits).map(|at| self.shelved.remove(at)).unwrap_or_default()
    }

    /// For when most of the documents have given way to others.
    pub(crate) fn switch_scheme(&mut self) {
        let next = self.unshelve_scheme(&Vec::from_iter(self.documents.iter().map(|it| it.id)));
        self.shelve_scheme(next);
    }

    pub fn go_inside(
        &mut self,
        selection: String,
        k: Option<usize>,
        kept: &[DocId],
        hidden: Vec<DocId>,
    ) {
        let inner = self.unshelve_scheme(kept);
        let scheme = std::mem::replace(&mut self.scheme, inner);
        self.outer.push(Outer { selection, k, hidden, scheme });
    }

    /// The caller restores the k, and includes what was hidden.
    pub fn go_outside(&mut self) -> Option<Outer> {
        let outer = self.outer.pop()?;
        self.shelve_scheme(outer.scheme.clone());
        Some(outer)
    }
}
