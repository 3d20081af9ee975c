//! Do the clusters repeat from one group of texts to another?

mod names;
mod telling;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::{Agreement, Clustering, Method, cluster_count};

use crate::report::Items;
use crate::session::{Plan, all};
use crate::tasks::{Agree, Labels};
use crate::{MAX_GROUPS, Settings, Solution};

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

/// `Err` says why the label makes no groups.
fn divide(items: &Items, settings: &Settings, whole_k: usize) -> Result<Division, String> {
    let name = settings.group_by.as_deref().unwrap_or_default();
    let column = &items.labels.columns[items.labels.find(name)?];
    let (classes, class_of) = Labels::classes(column, settings);
    let mut groups: Vec<Members> = classes.into_iter().map(|class| (class, Vec::new())).collect();
    for (document, class) in class_of.into_iter().enumerate() {
        if let Some(class) = class {
            groups[class].1.push(document);
        }
    }
    // With no more members than clusters, each is alone and the methods cannot disagree.
    let sizes = groups.iter().map(|(_, members)| members.len());
    let smallest = sizes.filter(|&size| size >= FEWEST_MEMBERS).min().unwrap_or(FEWEST_MEMBERS);
    let k = settings.group_k.unwrap_or(whole_k.min(smallest - 1)).max(2);
    let (groups, too_small): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|(_, members)| members.len() > k);
    if !(2..=MAX_GROUPS).contains(&groups.len()) {
        return Err(format!(
            "Groups need a label with 2 to {MAX_GROUPS} values that more than {k} {}s share, \
                 and “{name}” has {}. Choose another label{}.",
            items.noun(),
            groups.len(),
            if k > 2 && groups.len() < 2 { ", or fewer clusters in each group" } else { "" }
        ));
    }
    let too_small = too_small.into_iter().map(|(name, _)| name).collect();
    Ok(Division { column: column.name.clone(), k, groups, too_small })
}

/// `label` gives a method's cluster for one member of one group, all by their places.
fn across(
    plan: &mut Plan,
    places: &[Vec<usize>],
    label: impl Fn(usize, usize, usize) -> usize,
) -> Option<Vec<Across>> {
    let of_method = |(place, method): (usize, Method)| {
        let of_group = |(group, members): (usize, &Vec<usize>)| {
            members.iter().map(|&member| label(place, group, member)).collect()
        };
        let solutions = places.iter().enumerate().map(of_group).collect();
        Some(Across {
            method,
            agreement: plan.scheduler.ask(Agree { solutions, seed: plan.scope.seed })?,
        })
    };
    all(plan.report.settings.methods().into_iter().enumerate().map(of_method))
}

/// `Ok(None)` while the work goes on.
fn study(plan: &mut Plan, solution: &Solution) -> Result<Option<Groups>, String> {
    let Division { column, k, groups, too_small } =
        divide(&plan.report, &plan.report.settings, solution.k)?;
    let Some(clustered) = all(groups.iter().map(|(_, members)| plan.cluster(Some(members), k)))
    else {
        return Ok(None);
    };
    let clustered: Vec<Vec<Clustering>> =
        clustered.into_iter().collect::<Result<_, _>>().map_err(|problem| problem.message)?;
    let agreements = all(groups.iter().zip(&clustered).map(|((_, members), clusterings)| {
        let chance = plan.chance(Some(members), k);
        plan.agree(clusterings, chance)
    }));

    let (shared_names, places) = names::shared_names(&plan.report.names, &groups);
    let (mut within, mut whole) = (Some(Vec::new()), Some(Vec::new()));
    if !shared_names.is_empty() {
        within =
            across(plan, &places, |method, group, member| clustered[group][method].labels[member]);
        if solution.k > groups.len() {
            whole = across(plan, &places, |method, group, member| {
                solution.clusterings[method].labels[groups[group].1[member]]
            });
        }
    }
    let (Some(agreements), Some(within), Some(whole)) = (agreements, within, whole) else {
        return Ok(None);
    };
    let strays =
        solution.clusterings.iter().map(|clustering| strays(clustering, &groups)).collect();
    let mut unshared = Vec::new();
    for ((_, members), places) in groups.iter().zip(&places).filter(|_| !shared_names.is_empty()) {
        unshared.extend(
            (0..members.len()).filter(|place| !places.contains(place)).map(|place| members[place]),
        );
    }
    let group = |((name, members), agreement)| Group { name, members, agreement };
    let groups = groups.into_iter().zip(agreements).map(group).collect();
    Ok(Some(Groups { column, k, groups, too_small, shared_names, unshared, within, whole, strays }))
}
