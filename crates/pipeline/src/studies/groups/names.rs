//! Finds the same document in several groups.

use std::collections::HashMap;

use super::{FEWEST_MEMBERS, Members};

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
pub fn shared_names(names: &[String], groups: &[Members]) -> (Vec<String>, Vec<Vec<usize>>) {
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
