//! The documents' names and their order, which do not depend on how they arrived.

use std::collections::HashSet;

use textkin_corpus::natural_cmp;

use super::Entry;
use crate::{Arrange, DocId};

pub fn has_several_folders(documents: &[Entry]) -> bool {
    are_several(documents.iter().map(|entry| &entry.place.folder))
}

pub fn are_several<'a>(folders: impl Iterator<Item = &'a Option<String>>) -> bool {
    let mut folders = folders.flatten();
    folders.next().is_some_and(|first| folders.any(|folder| folder != first))
}

/// Drops files that came twice, names the rest and sorts them.
pub fn arrange(documents: &mut Vec<Entry>) {
    let file_name =
        |entry: &Entry| entry.place.name.rsplit('/').next().unwrap_or_default().to_owned();
    let in_folders: HashSet<_> = documents
        .iter()
        .filter(|entry| entry.place.folder.is_some())
        .map(|entry| (file_name(entry), entry.text_id))
        .collect();
    let mut seen = HashSet::new();
    documents.retain(|entry| {
        let came_with_its_folder = entry.place.folder.is_none()
            && in_folders.contains(&(entry.place.name.clone(), entry.text_id));
        !came_with_its_folder && seen.insert((entry.place.clone(), entry.text_id))
    });

    let shows_folders = has_several_folders(documents);
    for entry in documents.iter_mut() {
        entry.name = match &entry.place.folder {
            Some(folder) if shows_folders => format!("{folder}/{}", entry.place.name),
            _ => entry.place.name.clone(),
        };
    }
    documents.arrange_by(|a, b| natural_cmp(&a.name, &b.name).then(a.text_id.cmp(&b.text_id)));
    let (mut taken, mut ids) = (HashSet::new(), HashSet::new());
    for entry in documents {
        while !ids.insert(entry.id) {
            entry.id = DocId::of(&entry.id);
        }
        let plain = entry.name.clone();
        for copy in 2.. {
            if taken.insert(entry.name.clone()) {
                break;
            }
            entry.name = format!("{plain} ({copy})");
        }
    }
}
