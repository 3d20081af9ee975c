//! Format 3: a scheme. A document is its position among the header's documents, followed by the
//! compared texts that are parts of one, or among the rows of its table or matrix.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use textkin_collection::{self as collection, Coder, DocId, KnownCluster, Tag};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scheme {
    clusters: Vec<Cluster>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edits: Option<Edits>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Cluster {
    /// From 1.
    number: u16,
    name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    note: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    other: bool,
    members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Member {
    At(u32),
    /// By its identity, since it is not loaded. It may be an answer to another question.
    Absent {
        absent: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Edits {
    done: EditsDone,
    by_person: Vec<Member>,
    predicted: Vec<(Member, Option<f64>)>,
    dormant: Vec<Cluster>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct EditsDone {
    from_label: Option<String>,
    merges: u32,
    splits: u32,
    new_clusters: u32,
    moves: u32,
}

alike!(EditsDone => collection::EditsDone { from_label, merges, splits, new_clusters, moves });

impl Scheme {
    pub fn new(own: &collection::Scheme, positions: &HashMap<DocId, u32>) -> Self {
        let member = |id: &DocId| {
            positions.get(id).map_or(Member::Absent { absent: id.0 }, |&at| Member::At(at))
        };
        let cluster = |KnownCluster { tag, members }: &KnownCluster| Cluster {
            number: u16::try_from(tag.number + 1).unwrap_or(u16::MAX),
            name: tag.name.clone(),
            note: tag.note.clone(),
            other: tag.is_other,
            members: members.iter().map(member).collect(),
        };
        let edits = |own: &collection::Edits| {
            let (mut by_person, mut predicted) = (Vec::new(), Vec::new());
            for (id, coder) in &own.coders {
                match *coder {
                    Coder::Person => by_person.push(member(id)),
                    Coder::Prediction(probability) => predicted.push((member(id), probability)),
                }
            }
            let dormant = own.dormant.iter().map(cluster).collect();
            Edits { done: own.done.clone().into(), by_person, predicted, dormant }
        };
        Self {
            clusters: own.clusters.iter().map(cluster).collect(),
            edits: own.edits.as_ref().map(edits),
        }
    }

    pub fn into_own(self, ids: &[DocId]) -> collection::Scheme {
        let id = |member| match member {
            Member::At(position) => ids.get(position as usize).copied(),
            Member::Absent { absent } => Some(DocId(absent)),
        };
        let cluster = |Cluster { number, name, note, other, members }| KnownCluster {
            tag: Tag { number: number.saturating_sub(1).into(), name, note, is_other: other },
            members: members.into_iter().filter_map(id).collect(),
        };
        let edits = |Edits { done, by_person, predicted, dormant }| {
            let by_person = by_person.into_iter().map(|it| (it, Coder::Person));
            let predicted = predicted.into_iter().map(|it| (it.0, Coder::Prediction(it.1)));
            let coders = by_person.chain(predicted).filter_map(|it| Some((id(it.0)?, it.1)));
            let dormant = dormant.into_iter().map(cluster).collect();
            collection::Edits { done: done.into(), coders: coders.collect(), dormant }
        };
        collection::Scheme {
            clusters: self.clusters.into_iter().map(cluster).collect(),
            edits: self.edits.map(edits),
        }
    }
}
