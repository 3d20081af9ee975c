//! Plans the study of groups: clustering within each, and comparing across them.

use std::collections::HashMap;

use textkin_cluster::{Clustering, Method, cluster_count};

use super::plan::Plan;
use super::planner::all;
use super::studies::classes_of;
use crate::MAX_GROUPS;
use crate::report::{Across, Group, Groups, Solution};
use crate::tasks::Agree;

const FEWEST_MEMBERS: usize = 3;

/// A group's name and its documents.
type Members = (String, Vec<usize>);

struct Division {
    /// In the label's own spelling.
    column: String,
    k: usize,
    groups: Vec<Members>,
    too_small: Vec<String>,
}

/// A file's name without its folder, its extension, or the group's name at either end.
fn name_within(path: &str, group: &str) -> String {
    let file = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let is_extension =
        |end: &str| end.chars().all(|letter| letter.is_ascii_alphanumeric()) && end.len() <= 5;
    let stem =
        file.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(&*file, |(stem, _)| stem);
    let (group, joints) = (group.to_lowercase(), ['_', '-', '.', ' ']);
    let without_prefix = stem.strip_prefix(&group).and_then(|rest| rest.strip_prefix(joints));
    let without_suffix = stem.strip_suffix(&group).and_then(|rest| rest.strip_suffix(joints));
    without_prefix.or(without_suffix).unwrap_or(stem).to_owned()
}

/// The names that each group has exactly once, and for each group their places among its members.
fn shared_names(names: &[String], groups: &[Members]) -> (Vec<String>, Vec<Vec<usize>>) {
    let within = |(group, members): &Members| -> Vec<String> {
        members.iter().map(|&member| name_within(&names[member], group)).collect()
    };
    let places_of = |names: Vec<String>| {
        let mut places: HashMap<String, Option<usize>> = HashMap::new();
        for (place, name) in names.into_iter().enumerate() {
            places.entry(name).and_modify(|twice| *twice = None).or_insert(Some(place));
        }
        places
    };
    let places: Vec<_> = groups.iter().map(within).map(places_of).collect();
    let mut shared = within(&groups[0]);
    shared.retain(|name| places.iter().all(|places| matches!(places.get(name), Some(Some(_)))));
    if shared.len() < FEWEST_MEMBERS {
        shared.clear();
    }
    let places = places
        .iter()
        .map(|places| shared.iter().filter_map(|name| places[name]).collect())
        .collect();
    (shared, places)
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

impl Plan<'_> {
    /// `Err` says why the label makes no groups.
    fn divide(&self, name: &str, solution: &Solution) -> Result<Division, String> {
        let column = &self.report.labels.columns[self.report.labels.find(name)?];
        let (classes, class_of) = classes_of(column, &self.report.settings);
        let mut groups: Vec<Members> =
            classes.into_iter().map(|class| (class, Vec::new())).collect();
        for (document, class) in class_of.into_iter().enumerate() {
            class.into_iter().for_each(|class| groups[class].1.push(document));
        }
        // With no more members than clusters, each is alone and the methods cannot disagree.
        let sizes = groups.iter().map(|(_, members)| members.len());
        let smallest = sizes.filter(|&size| size >= FEWEST_MEMBERS).min().unwrap_or(FEWEST_MEMBERS);
        let k = self.report.settings.group_k.unwrap_or(solution.k.min(smallest - 1)).max(2);
        let (groups, too_small): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|(_, members)| members.len() > k);
        if !(2..=MAX_GROUPS).contains(&groups.len()) {
            return Err(format!(
                "Groups need a label with 2 to {MAX_GROUPS} values that more than {k} {}s share, \
                 and “{name}” has {}. Choose another label{}.",
                self.report.noun(),
                groups.len(),
                if k > 2 && groups.len() < 2 { ", or fewer clusters in each group" } else { "" }
            ));
        }
        let too_small = too_small.into_iter().map(|(name, _)| name).collect();
        Ok(Division { column: column.name.clone(), k, groups, too_small })
    }

    /// `label` gives a method's cluster for one member of one group, all by their places.
    fn across(
        &mut self,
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
                agreement: self.planner.ask(Agree { solutions, seed: self.scope.seed })?,
            })
        };
        all(self.report.settings.methods().into_iter().enumerate().map(of_method))
    }

    pub fn groups(&mut self, solution: &Solution) -> Option<Result<Groups, String>> {
        let name = self.report.settings.group_by.clone()?;
        self.divide(&name, solution)
            .and_then(|division| self.study(division, solution).transpose())
            .transpose()
    }

    fn study(&mut self, division: Division, solution: &Solution) -> Option<Result<Groups, String>> {
        let Division { column, k, groups, too_small } = division;
        let clustered = all(groups.iter().map(|(_, members)| self.cluster(Some(members), k)))?;
        let clustered: Vec<Vec<Clustering>> = match clustered.into_iter().collect() {
            Ok(clustered) => clustered,
            Err(problem) => return Some(Err(problem.to_string())),
        };
        let seed = self.scope.seed;
        let agree = |clusterings: &Vec<Clustering>| Agree {
            solutions: clusterings.iter().map(|one| one.labels.clone()).collect(),
            seed,
        };
        let agreements = self.planner.ask_all(clustered.iter().map(agree));

        let (shared_names, places) = shared_names(&self.report.names, &groups);
        let (mut within, mut whole) = (Some(Vec::new()), Some(Vec::new()));
        if !shared_names.is_empty() {
            within = self
                .across(&places, |method, group, member| clustered[group][method].labels[member]);
            if solution.k > groups.len() {
                whole = self.across(&places, |method, group, member| {
                    solution.clusterings[method].labels[groups[group].1[member]]
                });
            }
        }
        let strays =
            solution.clusterings.iter().map(|clustering| strays(clustering, &groups)).collect();
        let groups = groups
            .into_iter()
            .zip(agreements?)
            .map(|((name, members), agreement)| Group { name, members, agreement });
        Some(Ok(Groups {
            column,
            k,
            groups: groups.collect(),
            too_small,
            shared_names,
            within: within?,
            whole: whole?,
            strays,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::name_within;

    #[test]
    fn a_file_is_known_across_groups_however_the_group_is_marked() {
        for path in ["en/Act 1.txt", "EN_act 1.docx", "act 1-en.txt", "act 1.en.txt"] {
            assert_eq!(name_within(path, "en"), "act 1", "{path}");
        }
        assert_eq!(name_within("en/energy.txt", "en"), "energy");
    }
}
