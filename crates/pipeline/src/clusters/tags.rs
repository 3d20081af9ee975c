//! The numbers, names and colours that people know clusters by. They follow the members from one
//! result to the next.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::{Arrange, Report};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    /// From 0. It gives the colour too.
    pub number: usize,
    /// Empty until the user gives one.
    pub name: String,
}

impl std::fmt::Display for Tag {
    /// People count clusters from 1.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.number + 1, if self.name.is_empty() { "" } else { " " }, self.name)
    }
}

/// A cluster of an earlier result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownCluster {
    pub tag: Tag,
    pub members: Vec<String>,
}

/// For each known cluster and each present one that have members in common, those members.
pub(super) fn overlaps(
    report: &Report,
    known: &[KnownCluster],
) -> BTreeMap<(usize, usize), Vec<usize>> {
    let consensus = report.solution.ready().map_or(&[][..], |solution| solution.consensus());
    let places: HashMap<&String, usize> = report.names.iter().zip(0..consensus.len()).collect();
    let mut overlaps: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (earlier, cluster) in known.iter().enumerate() {
        for &document in cluster.members.iter().filter_map(|name| places.get(name)) {
            overlaps.entry((earlier, consensus[document])).or_default().push(document);
        }
    }
    overlaps
}

/// One to one, the greatest overlaps first.
pub(super) fn paired(
    overlaps: impl Iterator<Item = ((usize, usize), usize)>,
) -> Vec<(usize, usize)> {
    let mut by_size: Vec<_> = overlaps.collect();
    by_size.arrange_by_key(|&(_, size)| Reverse(size));
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for ((earlier, now), _) in by_size {
        if pairs.iter().all(|pair| pair.0 != earlier && pair.1 != now) {
            pairs.push((earlier, now));
        }
    }
    pairs
}

/// One for each cluster of the consensus.
pub fn follow(report: &Report, known: &[KnownCluster]) -> Vec<Tag> {
    let Some(solution) = report.solution.ready() else { return Vec::new() };
    let (overlaps, clusters) = (overlaps(report, known), solution.clusters());
    let mut present = vec![0; known.len()];
    overlaps.iter().for_each(|(&(earlier, _), both)| present[earlier] += both.len());
    let mut were_there = vec![false; report.names.len()];
    overlaps.values().flatten().for_each(|&document| were_there[document] = true);
    // A name must not pass to a cluster that is mostly something else, or is a mere fragment.
    let is_still_it = |(earlier, now): (usize, usize), both: usize| {
        2 * both >= present[earlier]
            && 3 * both >= 2 * clusters[now].iter().filter(|&&member| were_there[member]).count()
    };
    let fitting =
        overlaps.iter().map(|(&pair, both)| (pair, both.len())).filter_map(|(pair, both)| {
            match &*known[pair.0].tag.name {
                "" => Some((pair, both)),
                _ => is_still_it(pair, both).then_some((pair, both + report.names.len())),
            }
        });
    let mut tags = vec![None; clusters.len()];
    paired(fitting)
        .into_iter()
        .for_each(|(earlier, now)| tags[now] = Some(known[earlier].tag.clone()));
    // A named cluster keeps its number even while it is away.
    let named = known.iter().map(|cluster| &cluster.tag).filter(|tag| !tag.name.is_empty());
    let taken: Vec<usize> = tags.iter().flatten().chain(named).map(|tag| tag.number).collect();
    let mut free = (0..)
        .filter(|number| !taken.contains(number))
        .map(|number| Tag { number, name: String::new() });
    let mut tags: Vec<Tag> =
        tags.into_iter().filter_map(|tag| tag.or_else(|| free.next())).collect();
    for (key, name) in &report.settings.cluster_names {
        if let Some(cluster) = cluster_meant(report, &tags, key) {
            tags[cluster].name.clone_from(name);
        }
    }
    tags
}

/// By its number, or by the name of one of its members.
pub fn cluster_meant(report: &Report, tags: &[Tag], key: &str) -> Option<usize> {
    let by_number = tags.iter().position(|tag| (tag.number + 1).to_string() == key);
    by_number.or_else(|| {
        Some(
            report.solution.ready()?.consensus()
                [report.names.iter().position(|name| name == key)?],
        )
    })
}

impl Report {
    /// A method may have clusters that the consensus lacks. They come after its own.
    pub fn tag(&self, cluster: usize) -> Tag {
        let after = || {
            self.tags.iter().map(|tag| tag.number + 1).max().unwrap_or(0) + cluster
                - self.tags.len()
        };
        self.tags
            .get(cluster)
            .cloned()
            .unwrap_or_else(|| Tag { number: after(), name: String::new() })
    }

    pub fn clusters_as_known(&self) -> Vec<KnownCluster> {
        let clusters =
            self.solution.ready().map(|solution| solution.clusters()).unwrap_or_default();
        let known = |(members, tag): (Vec<usize>, &Tag)| KnownCluster {
            tag: tag.clone(),
            members: members.into_iter().map(|member| self.names[member].clone()).collect(),
        };
        clusters.into_iter().zip(&self.tags).map(known).collect()
    }

    /// What is worth knowing after this result: its clusters, and the named ones that are away. A
    /// named cluster keeps the members that it was named for, so that it cannot drift step by step.
    pub fn clusters_to_remember(&self, earlier: &[KnownCluster]) -> Vec<KnownCluster> {
        let mut known = self.clusters_as_known();
        for named in earlier.iter().filter(|cluster| !cluster.tag.name.is_empty()) {
            match known.iter_mut().find(|cluster| cluster.tag.number == named.tag.number) {
                Some(cluster)
                    if cluster.tag == named.tag && cluster.members.len() <= named.members.len() =>
                {
                    cluster.clone_from(named)
                }
                Some(_) => {}
                None => known.push(named.clone()),
            }
        }
        known
    }
}
