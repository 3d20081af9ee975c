//! Do the clusters repeat from one group of texts to another?

mod names;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Agreement, Clustering, Method, cluster_count};
use textkin_collection::{Labels, Roster};
use textkin_jobs::Fingerprint;
use textkin_likeness::Sample;

use super::Study;
use crate::clusters::Agree;
use crate::obstacle::find_label;
use crate::part::all;
use crate::plan::{Plan, SeededSpace};
use crate::{Halt, Need, Obstacle, Settings, Solution};

pub const MAX_GROUPS: usize = 50;

const FEWEST_MEMBERS: usize = 3;

/// Clustering within each value of a label.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Groups {
    pub column: String,
    pub k: usize,
    pub groups: Vec<Group>,
    /// The values left out for having no more than k members.
    pub too_small: Vec<String>,
    /// The file names that every group has; empty if they are too few to compare the groups.
    pub shared_names: Vec<String>,
    /// The documents that the comparison across groups leaves out, since some group lacks their name.
    pub unshared: Vec<usize>,
    /// For each method, its solutions within the groups held against each other.
    pub within: Vec<Across>,
    /// The same for its clustering of the whole set, if k is above the number of groups.
    pub whole: Vec<Across>,
    /// For each method, the documents in a cluster of the whole set that another group dominates.
    pub strays: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub members: Vec<usize>,
    /// Among the methods, over `members`.
    pub agreement: Arc<Agreement>,
}

/// One method's solutions, one for each group, over the shared names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Across {
    pub method: Method,
    pub agreement: Arc<Agreement>,
}

/// A group's name and its documents.
type Members = (String, Vec<usize>);

struct Division {
    /// In the label's own spelling.
    column: String,
    k: usize,
    groups: Vec<Members>,
    too_small: Vec<String>,
}

fn strays(clustering: &Clustering, groups: &[Members]) -> usize {
    let mut counts = vec![vec![0; groups.len()]; cluster_count(&clustering.labels)];
    for (group, (_, members)) in groups.iter().enumerate() {
        members.iter().for_each(|&member| counts[clustering.labels[member]][group] += 1);
    }
    counts
        .iter()
        .map(|counts| counts.iter().sum::<usize>() - counts.iter().max().unwrap_or(&0))
        .sum()
}

fn divide(roster: &Roster, settings: &Settings, whole_k: usize) -> Result<Division, Obstacle> {
    let name = settings.group_by.as_deref().unwrap_or_default();
    let column = &roster.labels.columns[find_label(roster, name)?];
    let groups = Labels::members(column, &settings.unknown);
    // With no more members than clusters, each is alone and the methods cannot disagree.
    let sizes = groups.iter().map(|(_, members)| members.len());
    let smallest = sizes.filter(|&size| size >= FEWEST_MEMBERS).min().unwrap_or(FEWEST_MEMBERS);
    let k = settings.group_k.unwrap_or(whole_k.min(smallest - 1)).max(2);
    let (groups, too_small): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|(_, members)| members.len() > k);
    if !(2..=MAX_GROUPS).contains(&groups.len()) {
        return Err(Obstacle::NoGroups {
            label: name.to_owned(),
            k,
            found: groups.len(),
            noun: roster.kind,
        });
    }
    let too_small = too_small.into_iter().map(|(name, _)| name).collect();
    Ok(Division { column: column.name.clone(), k, groups, too_small })
}

/// `label` gives a method's cluster for one member of one group, all by their places.
fn across(
    plan: &mut Plan,
    places: &[Vec<usize>],
    label: impl Fn(usize, usize, usize) -> usize,
) -> Result<Vec<Across>, Halt> {
    let methods = plan.settings.methods();
    let of_method = |(place, method): (usize, Method)| {
        let of_group = |(group, members): (usize, &Vec<usize>)| {
            members.iter().map(|&member| label(place, group, member)).collect()
        };
        let solutions = places.iter().enumerate().map(of_group).collect();
        Ok(Across { method, agreement: plan.ask(Agree { solutions, seed: plan.seed() })? })
    };
    all(methods.into_iter().enumerate().map(of_method))
}

/// The methods on one group alone.
fn methods_within(
    plan: &mut Plan,
    members: &[usize],
    k: usize,
) -> Result<(Vec<Clustering>, Arc<Agreement>), Halt> {
    let (whole, key) = (plan.measured.clone(), Fingerprint::of(&(plan.roster.key, members)));
    if whole.sample.is_whole() {
        let space = plan.derive(("group", whole.space.id, key), || whole.space.among(members));
        let frequencies = plan.word_frequencies(whole.sample.places())?;
        let features =
            frequencies.map(|all| Vec::from_iter(members.iter().map(|&at| all.rows[at].clone())));
        let on = SeededSpace { space, seed: plan.seed() };
        return plan.compare_methods(
            (&on, &Sample::whole(members.len())),
            features.as_deref(),
            k,
            None,
        );
    }
    plan.texts(Need::Study)?;
    let texts = Vec::from_iter(members.iter().map(|&at| plan.roster.texts()[at].clone()));
    let own = plan.measuring.texts(key, &texts, true)?;
    let frequencies = plan.word_frequencies(&own.sample.per_member(members))?;
    let on = SeededSpace { space: own.space, seed: plan.seed() };
    plan.compare_methods((&on, &own.sample), frequencies.as_ref().map(|it| &it.rows[..]), k, None)
}

impl Study for Groups {
    fn is_demanded(settings: &Settings) -> bool {
        settings.group_by.is_some()
    }

    fn check(roster: &Roster, settings: &Settings) -> Result<(), Obstacle> {
        divide(roster, settings, 2).map(drop)
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        let solution =
            solution.filter(|_| Self::is_demanded(plan.settings)).ok_or(Halt::NotAsked)?;
        let division = divide(plan.roster, plan.settings, solution.k)?;
        if plan.measured.sample.is_whole() {
            return study(plan, solution, division);
        }
        let methods = Vec::from_iter(solution.methods().map(Method::id));
        let basis = Fingerprint::of(&(
            plan.basis_of_distances(),
            methods,
            solution.k,
            division.k,
            &division.groups,
        ));
        plan.remembered("groups", &basis, |plan| study(plan, solution, division).map(Arc::new))
            .map(Arc::unwrap_or_clone)
    }
}

fn study(plan: &mut Plan, solution: &Solution, division: Division) -> Result<Groups, Halt> {
    let Division { column, k, groups, too_small } = division;
    let clustered = all(groups.iter().map(|(_, members)| methods_within(plan, members, k)))?;
    let (shared_names, places) = names::shared_names(&plan.roster.names, &groups);
    let (mut within, mut whole) = (Ok(Vec::new()), Ok(Vec::new()));
    if !shared_names.is_empty() {
        within = across(plan, &places, |method, group, member| {
            clustered[group].0[method].labels[member]
        });
        if solution.k > groups.len() {
            whole = across(plan, &places, |method, group, member| {
                solution.clusterings[method].labels[groups[group].1[member]]
            });
        }
    }
    let (within, whole) = (within?, whole?);
    let strays =
        solution.clusterings.iter().map(|clustering| strays(clustering, &groups)).collect();
    let mut unshared = Vec::new();
    for ((_, members), places) in groups.iter().zip(&places).filter(|_| !shared_names.is_empty()) {
        unshared.extend(
            (0..members.len()).filter(|place| !places.contains(place)).map(|place| members[place]),
        );
    }
    let group = |((name, members), (_, agreement))| Group { name, members, agreement };
    let groups = groups.into_iter().zip(clustered).map(group).collect();
    Ok(Groups { column, k, groups, too_small, shared_names, unshared, within, whole, strays })
}
