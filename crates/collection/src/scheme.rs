//! The clusters as the user knows them. Until the first edit they only lend their numbers and names
//! to the next result. From then on they are the result.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::DocId;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    /// From 0. It gives the colour too.
    pub number: usize,
    /// Empty until the user gives one, as is the note.
    pub name: String,
    pub note: String,
    /// Whether it holds what was set aside.
    pub is_other: bool,
}

impl Tag {
    pub fn numbered(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn other(number: usize) -> Self {
        Self { number, name: "Other".to_owned(), note: String::new(), is_other: true }
    }

    /// Whether it has something that the user typed.
    pub fn is_named(&self) -> bool {
        !self.name.is_empty() || !self.note.is_empty()
    }
}

impl fmt::Display for Tag {
    /// People count clusters from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.number + 1, if self.name.is_empty() { "" } else { " " }, self.name)
    }
}

/// Its members need not take part, nor be loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownCluster {
    pub tag: Tag,
    pub members: Vec<DocId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scheme {
    /// Until the first edit, a named cluster of another k may share members with the others.
    pub clusters: Vec<KnownCluster>,
    /// `None` until the user has made it their own.
    pub edits: Option<Edits>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edits {
    pub done: EditsDone,
    /// A document without one is where the clustering, or a split, has put it.
    pub coders: BTreeMap<DocId, Coder>,
    /// Those named clusters, which wait for the day when it is computed afresh.
    pub dormant: Vec<KnownCluster>,
}

/// For the report and the methods paragraph.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditsDone {
    /// The label that the scheme began as, if not as computed clusters.
    pub from_label: Option<String>,
    pub merges: u32,
    pub splits: u32,
    pub new_clusters: u32,
    /// Of one document each.
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Coder {
    Person,
    /// It came later, and was coded like the others, with this probability of being right.
    Prediction(Option<f64>),
}

/// Clusters are given by their numbers, which outlast a report.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Name(usize, String),
    Note(usize, String),
    Merge {
        from: usize,
        into: Target,
    },
    /// The parts that leave their cluster, each for a new one.
    Split(Vec<Vec<DocId>>),
    /// Moving a document to where it is confirms it.
    Move(Vec<DocId>, Target),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Cluster(usize),
    /// With its name.
    New(String),
    Other,
}

impl From<Vec<KnownCluster>> for Scheme {
    fn from(clusters: Vec<KnownCluster>) -> Self {
        Self { clusters, edits: None }
    }
}

impl Scheme {
    /// Whether it holds any of the user's work.
    pub fn is_users(&self) -> bool {
        self.edits.is_some() || self.clusters.iter().any(|cluster| cluster.tag.is_named())
    }

    /// Whether more was done to it than naming, so that computing it afresh would lose work.
    pub fn is_reshaped(&self) -> bool {
        self.edits.as_ref().is_some_and(|edits| {
            edits.done != EditsDone::default()
                || edits.coders.values().any(|it| *it == Coder::Person)
        })
    }

    /// The same names, to go to computed clusters again.
    #[must_use]
    pub fn without_edits(&self) -> Self {
        Vec::from_iter(self.with_dormant().filter(|it| !it.tag.is_other).cloned()).into()
    }

    pub fn with_dormant(&self) -> impl Iterator<Item = &KnownCluster> {
        self.clusters.iter().chain(self.edits.iter().flat_map(|edits| &edits.dormant))
    }

    pub fn coder_of(&self, document: DocId) -> Option<Coder> {
        self.edits.as_ref()?.coders.get(&document).copied()
    }

    fn free_number(&self) -> usize {
        self.with_dormant().map(|cluster| cluster.tag.number + 1).max().unwrap_or(0)
    }

    fn find(&self, number: usize) -> Option<usize> {
        self.clusters.iter().position(|cluster| cluster.tag.number == number)
    }

    fn edits(&mut self) -> &mut Edits {
        self.edits.get_or_insert_default()
    }

    /// The tag of what is set aside, or the one that it would get.
    pub fn other(&self) -> Tag {
        let known = self.clusters.iter().map(|it| &it.tag).find(|tag| tag.is_other);
        known.cloned().unwrap_or_else(|| Tag::other(self.free_number()))
    }

    fn find_or_add(&mut self, tag: Tag) -> usize {
        self.find(tag.number).unwrap_or_else(|| {
            self.clusters.push(KnownCluster { tag, members: Vec::new() });
            self.clusters.len() - 1
        })
    }

    /// Its position, once it is there. `None` for a number that no cluster has.
    fn reach(&mut self, target: Target) -> Option<usize> {
        let tag = match target {
            Target::Cluster(number) => return self.find(number),
            Target::New(name) => Tag { name, ..Tag::numbered(self.free_number()) },
            Target::Other => self.other(),
        };
        Some(self.find_or_add(tag))
    }

    /// Gives how many of them were elsewhere. A cluster that is left empty goes.
    fn put(&mut self, documents: &[DocId], at: usize) -> usize {
        let going: HashSet<DocId> = documents.iter().copied().collect();
        let were_there = self.clusters[at].members.iter().filter(|it| going.contains(it)).count();
        self.clusters.iter_mut().for_each(|it| it.members.retain(|it| !going.contains(it)));
        self.clusters[at].members.extend(documents);
        self.clusters.retain(|cluster| !cluster.members.is_empty());
        documents.len() - were_there
    }

    /// One that names a cluster that is gone does nothing.
    pub fn edit(&mut self, edit: Edit) -> Option<()> {
        self.edits();
        match edit {
            Edit::Name(number, name) => self.tag_mut(number)?.name = name,
            Edit::Note(number, note) => self.tag_mut(number)?.note = note,
            Edit::Merge { from, into } => {
                let KnownCluster { tag, members } = self.clusters[self.find(from)?].clone();
                let at = self.reach(into).filter(|&at| self.clusters[at].tag.number != from)?;
                let kept = &mut self.clusters[at].tag;
                if kept.name.is_empty() && !tag.is_other {
                    kept.name = tag.name;
                }
                kept.note = format!("{} {}", kept.note, tag.note).trim().to_owned();
                self.put(&members, at);
                self.edits().done.merges += 1;
            }
            Edit::Split(parts) => {
                for part in parts {
                    let at = self.reach(Target::New(String::new()))?;
                    self.put(&part, at);
                    part.iter().for_each(|document| _ = self.edits().coders.remove(document));
                }
                self.edits().done.splits += 1;
            }
            Edit::Move(documents, target) => {
                let is_new = matches!(target, Target::New(_));
                let at = self.reach(target)?;
                let moved = self.put(&documents, at);
                let Edits { done, coders, .. } = self.edits();
                coders.extend(documents.into_iter().map(|document| (document, Coder::Person)));
                done.moves = done.moves.saturating_add(moved as u32);
                done.new_clusters += u32::from(is_new);
            }
        }
        Some(())
    }

    fn tag_mut(&mut self, number: usize) -> Option<&mut Tag> {
        self.find(number).map(|at| &mut self.clusters[at].tag)
    }

    /// Keeps what was predicted for a later document, so that no edit changes it unasked.
    pub fn take_in(&mut self, document: DocId, tag: &Tag, coder: Coder) {
        let at = self.find_or_add(tag.clone());
        self.clusters[at].members.push(document);
        self.edits().coders.insert(document, coder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(numbers: &[u64]) -> Vec<DocId> {
        numbers.iter().copied().map(DocId).collect()
    }

    fn listed(scheme: &Scheme) -> Vec<String> {
        let spelt = |KnownCluster { tag, members }: &KnownCluster| {
            format!("{tag}|{}|{:?}", tag.note, Vec::from_iter(members.iter().map(|it| it.0)))
        };
        scheme.clusters.iter().map(spelt).collect()
    }

    #[test]
    fn edits_keep_names_and_notes_and_are_counted() {
        let cluster = |number, members| KnownCluster { tag: Tag::numbered(number), members };
        let mut scheme = Scheme::from(vec![
            cluster(0, ids(&[1, 2])),
            cluster(1, ids(&[3, 4])),
            cluster(2, ids(&[5, 6, 7])),
        ]);
        scheme.edit(Edit::Name(1, "fees".into()));
        scheme.edit(Edit::Note(1, "of any kind".into()));
        assert!(scheme.is_users() && !scheme.is_reshaped());

        scheme.edit(Edit::Merge { from: 1, into: Target::Cluster(0) });
        scheme.edit(Edit::Split(vec![ids(&[7])]));
        scheme.edit(Edit::Move(ids(&[1, 5]), Target::Cluster(2)));
        scheme.edit(Edit::Move(ids(&[7]), Target::Other));
        assert_eq!(scheme.edit(Edit::Merge { from: 1, into: Target::Other }), None);
        assert_eq!(
            listed(&scheme),
            ["1 fees|of any kind|[2, 3, 4]", "3||[6, 1, 5]", "5 Other||[7]"]
        );
        let done = EditsDone { merges: 1, splits: 1, moves: 2, ..EditsDone::default() };
        assert_eq!(scheme.edits.as_ref().unwrap().done, done);
        assert_eq!([5, 6].map(|it| scheme.coder_of(DocId(it))), [Some(Coder::Person), None]);
    }
}
