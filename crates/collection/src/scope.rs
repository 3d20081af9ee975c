//! Clusters' names belong to the documents that were analysed when they were given. While others
//! are analysed, such as one cluster alone or another question, they wait.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{DocId, Inputs, KnownCluster};

/// What held before a selection was analysed alone, to go back to.
#[derive(Clone, Debug, PartialEq)]
pub struct Outer {
    /// What was selected, such as "cluster 2".
    pub selection: String,
    pub k: Option<usize>,
    /// What was left out by the selection, and not before it.
    pub hidden: Vec<DocId>,
    pub clusters: Arc<Vec<KnownCluster>>,
}

impl Inputs {
    /// Puts the known clusters away if any has a name, and takes `next` in their place.
    fn shelve_clusters(&mut self, next: Arc<Vec<KnownCluster>>) {
        let known = std::mem::replace(&mut self.clusters, next);
        if known.iter().any(|cluster| !cluster.tag.name.is_empty()) {
            self.shelved.push(known);
        }
    }

    /// Takes out the clusters that were found among mostly these same documents, if any were.
    fn unshelve_clusters(&mut self, documents: &[DocId]) -> Arc<Vec<KnownCluster>> {
        let documents: HashSet<&DocId> = documents.iter().collect();
        let fits = |clusters: &Arc<Vec<KnownCluster>>| {
            let members: HashSet<&DocId> = clusters.iter().flat_map(|it| &it.members).collect();
            2 * members.intersection(&documents).count() > members.union(&documents).count()
        };
        self.shelved.iter().rposition(fits).map(|at| self.shelved.remove(at)).unwrap_or_default()
    }

    /// For when most of the documents have given way to others.
    pub(crate) fn switch_clusters(&mut self) {
        let next = self.unshelve_clusters(&Vec::from_iter(self.documents.iter().map(|it| it.id)));
        self.shelve_clusters(next);
    }

    pub fn go_inside(
        &mut self,
        selection: String,
        k: Option<usize>,
        kept: &[DocId],
        hidden: Vec<DocId>,
    ) {
        let inner = self.unshelve_clusters(kept);
        let clusters = std::mem::replace(&mut self.clusters, inner);
        self.outer.push(Outer { selection, k, hidden, clusters });
    }

    /// The caller restores the k, and includes what was hidden.
    pub fn go_outside(&mut self) -> Option<Outer> {
        let outer = self.outer.pop()?;
        self.shelve_clusters(outer.clusters.clone());
        Some(outer)
    }
}
