//! Finds the same document in several groups.

use std::collections::HashMap;

use super::{FEWEST_MEMBERS, Members};

/// A file's name without its folder, its extension, or the group's name at either end.
fn name_within(path: &str, group: &str) -> String {
    let file = path.rsplit('/').next().unwrap_or(path);
    let is_extension =
        |end: &str| end.chars().all(|letter| letter.is_ascii_alphanumeric()) && end.len() <= 5;
    let stem =
        file.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(file, |(stem, _)| stem);
    let is_group = |part: &str| part.to_lowercase() == group.to_lowercase();
    let mut splits =
        stem.match_indices(['_', '-', '.', ' ']).map(|(at, _)| (&stem[..at], &stem[at + 1..]));
    let without_prefix = splits.clone().find(|(start, _)| is_group(start)).map(|(_, rest)| rest);
    let without_suffix = splits.find(|(_, end)| is_group(end)).map(|(rest, _)| rest);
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
            places
                .entry(name.to_lowercase())
                .and_modify(|twice| *twice = None)
                .or_insert(Some(place));
        }
        places
    };
    let places: Vec<_> = groups.iter().map(within).map(places_of).collect();
    let mut shared = within(&groups[0]);
    shared.retain(|name| {
        places.iter().all(|places| matches!(places.get(&name.to_lowercase()), Some(Some(_))))
    });
    if shared.len() < FEWEST_MEMBERS {
        shared.clear();
    }
    let places = places
        .iter()
        .map(|places| shared.iter().filter_map(|name| places[&name.to_lowercase()]).collect())
        .collect();
    (shared, places)
}

#[cfg(test)]
mod tests {
    use super::name_within;

    #[test]
    fn a_file_is_known_across_groups_however_the_group_is_marked() {
        for path in ["en/Act 1.txt", "EN_Act 1.docx", "Act 1-en.txt", "Act 1.en.txt"] {
            assert_eq!(name_within(path, "en"), "Act 1", "{path}");
        }
        assert_eq!(name_within("en/energy.txt", "en"), "energy");
    }
}
