//! The numbers, names and colours that people know clusters by. They follow the members from one
//! result to the next.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use textkin_cluster::graph::Grade;
use textkin_collection::{Arrange, KnownCluster, Roster, Tag};

use crate::{Results, Settings, Solution};

/// For each known cluster and each present one that have members in common, those members' places.
pub fn overlaps(
    roster: &Roster,
    solution: &Solution,
    known: &[KnownCluster],
) -> BTreeMap<(usize, usize), Vec<usize>> {
    let mut overlaps: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (earlier, cluster) in known.iter().enumerate() {
        for document in cluster.members.iter().filter_map(|&id| roster.find(id)) {
            overlaps.entry((earlier, solution.clusters[document])).or_default().push(document);
        }
    }
    overlaps
}

/// One to one, the greatest overlaps first.
pub fn paired(overlaps: impl Iterator<Item = ((usize, usize), usize)>) -> Vec<(usize, usize)> {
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

/// One for each cluster.
pub(crate) fn follow(roster: &Roster, solution: &Solution, known: &[KnownCluster]) -> Vec<Tag> {
    let (overlaps, clusters) = (overlaps(roster, solution, known), solution.members());
    let mut present = vec![0; known.len()];
    overlaps.iter().for_each(|(&(earlier, _), both)| present[earlier] += both.len());
    let mut were_there = vec![false; roster.len()];
    overlaps.values().flatten().for_each(|&document| were_there[document] = true);
    // A name must not pass to a cluster that is mostly something else, or is a mere fragment.
    let is_still_it = |(earlier, now): (usize, usize), both: usize| {
        2 * both >= present[earlier]
            && 3 * both >= 2 * clusters[now].iter().filter(|&&member| were_there[member]).count()
    };
    let fitting =
        overlaps.iter().map(|(&pair, both)| (pair, both.len())).filter_map(|(pair, both)| {
            match known[pair.0].tag.is_named() {
                false => Some((pair, both)),
                true => is_still_it(pair, both).then_some((pair, both + roster.len())),
            }
        });
    let mut tags = vec![None; clusters.len()];
    paired(fitting)
        .into_iter()
        .for_each(|(earlier, now)| tags[now] = Some(known[earlier].tag.clone()));
    // A named cluster keeps its number even while it is away.
    let named = known.iter().map(|cluster| &cluster.tag).filter(|tag| tag.is_named());
    let taken: Vec<usize> = tags.iter().flatten().chain(named).map(|tag| tag.number).collect();
    let mut free = (0..).filter(|number| !taken.contains(number)).map(Tag::numbered);
    tags.into_iter().filter_map(|tag| tag.or_else(|| free.next())).collect()
}

pub(crate) fn named_as_set(
    roster: &Roster,
    settings: &Settings,
    solution: &Solution,
    mut tags: Vec<Tag>,
) -> Vec<Tag> {
    for (key, name) in &settings.cluster_names {
        if let Some(cluster) = cluster_meant(roster, solution, &tags, key) {
            tags[cluster].name.clone_from(name);
        }
    }
    tags
}

/// By its number, or by the name of one of its members.
pub fn cluster_meant(
    roster: &Roster,
    solution: &Solution,
    tags: &[Tag],
    key: &str,
) -> Option<usize> {
    let by_number = tags.iter().position(|tag| (tag.number + 1).to_string() == key);
    by_number.or_else(|| Some(solution.clusters[roster.names.iter().position(|name| name == key)?]))
}

impl Results {
    /// A method may have clusters of its own. They come after the others.
    pub fn tag(&self, cluster: usize) -> Tag {
        let after = || {
            self.tags.iter().map(|tag| tag.number + 1).max().unwrap_or(0) + cluster
                - self.tags.len()
        };
        self.tags.get(cluster).cloned().unwrap_or_else(|| Tag::numbered(after()))
    }

    /// Its number, and its name or else the one that is suggested.
    pub fn title_of(&self, cluster: usize) -> String {
        let mut tag = self.tag(cluster);
        if let Some(solution) = self.solution.ready().filter(|_| tag.name.is_empty()) {
            tag.name = solution.suggested_name(cluster);
        }
        tag.to_string()
    }

    /// What a document in it is coded as: its name, or its title until it has one.
    pub fn code_of(&self, cluster: usize) -> String {
        Some(self.tag(cluster).name)
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.title_of(cluster))
    }

    /// The clusters as they are listed.
    pub fn clusters_in_order(&self) -> Vec<usize> {
        let mut clusters = Vec::from_iter(0..self.tags.len());
        clusters.arrange_by_key(|&at| (self.tags[at].is_other, self.tags[at].number));
        clusters
    }

    pub fn cluster_numbered(&self, number: usize) -> Option<usize> {
        self.tags.iter().position(|tag| tag.number == number)
    }

    /// For texts, with its members' mean fit. In noise, too, neighbours fall into one cluster, so
    /// there is none unless something repeats.
    pub fn grade_of(&self, cluster: usize) -> Option<(Grade, f64)> {
        let solution = self.solution.ready().filter(|it| it.count() > 1 && self.has_groups())?;
        let found = solution.judgement.as_ref().filter(|_| !self.tag(cluster).is_other)?;
        Some((*found.grades.get(cluster)?, found.cohesion[cluster]))
    }

    pub fn clusters_as_known(&self) -> Vec<KnownCluster> {
        let clusters = self.solution.ready().map(|solution| solution.members()).unwrap_or_default();
        let known = |(members, tag): (Vec<usize>, &Tag)| KnownCluster {
            tag: tag.clone(),
            members: self.ids_at(&members),
        };
        clusters.into_iter().zip(&self.tags).map(known).collect()
    }

    /// Its clusters, and the named ones that are away. A
    /// named cluster keeps the members that it was named for, so that it cannot drift step by step.
    pub(super) fn clusters_to_remember(&self, earlier: &[KnownCluster]) -> Vec<KnownCluster> {
        let mut known = self.clusters_as_known();
        for named in earlier.iter().filter(|cluster| cluster.tag.is_named()) {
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
