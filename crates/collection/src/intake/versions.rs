//! Tells files that come again, changed or not, from new ones.

use std::collections::{BTreeMap, HashMap};

use super::{Entry, Place};

/// Takes from `arrivals` the files that `documents` already stand for. An unchanged one gives back
/// its text; a changed one takes its document's place. Returns the names of those replaced.
pub fn take_up_known_files(documents: &mut [Entry], arrivals: &mut Vec<Entry>) -> Vec<String> {
    follow_moved_folders(documents, arrivals);
    let mut pairing = Pairing::new(documents.len(), arrivals.len());
    let by_name = places_by(arrivals, |entry| entry.place.name.as_str());
    let by_text = places_by(arrivals, |entry| entry.text_id);
    let namesakes = |entry: &Entry| by_name.get(entry.place.name.as_str());
    let copies = |entry: &Entry| by_text.get(&entry.text_id);

    pairing.pair(documents, arrivals, namesakes, |old, new| {
        old.text_id == new.text_id && old.place.folder == new.place.folder
    });
    // An analysis that was saved without texts knows its files whatever they are called now.
    pairing.pair(documents, arrivals, namesakes, |old, new| {
        old.text.is_none() && old.text_id == new.text_id
    });
    pairing.pair(documents, arrivals, copies, |old, _| old.text.is_none());
    let is_changed_file = |old: &Entry, new: &Entry| {
        let folders = (&old.place.folder, &new.place.folder);
        // A file on its own could be a new version of its namesake in any folder.
        let is_only_namesake =
            || documents.iter().filter(|other| other.place.name == old.place.name).count() == 1;
        copies(old)
            .is_none_or(|copies| copies.iter().all(|&at| arrivals[at].place.name != old.place.name))
            && (folders.0 == folders.1 || (folders.1.is_none() && is_only_namesake()))
    };
    pairing.pair(documents, arrivals, namesakes, is_changed_file);

    let mut replaced = Vec::new();
    for (old, partner) in documents.iter_mut().zip(pairing.partners) {
        let copy = by_text.get(&old.text_id).map(|copies| copies[0]);
        let Some(new) = partner.or(copy).map(|place| &arrivals[place]) else { continue };
        if new.text_id != old.text_id {
            replaced.push(old.name.clone());
            (old.text_id, old.bytes, old.format) = (new.text_id, new.bytes, new.format);
            old.encoding.clone_from(&new.encoding);
        }
        if partner.is_some() {
            // What was typed outranks the file. Format 1 does not say what was, so there the file wins.
            let is_in_new = |column: &String| new.given_labels.contains(column);
            let is_typed = |column: &String| {
                if old.file.is_some() {
                    !old.given_labels.contains(column)
                } else {
                    !is_in_new(column)
                }
            };
            old.labels.retain(|(column, _)| is_typed(column));
            let given: Vec<_> = new
                .labels
                .iter()
                .filter(|(column, _)| old.labels.iter().all(|(typed, _)| typed != column))
                .cloned()
                .collect();
            old.given_labels = given.iter().map(|(column, _)| column.clone()).collect();
            old.labels.extend(given);
            if old.text.is_none() && old.row.is_some() {
                // Its name may have been withheld.
                old.place.name.clone_from(&new.place.name);
            }
            (old.file, old.row) = (new.file.clone(), new.row);
            old.is_named_by_content = new.is_named_by_content;
        }
        old.text.clone_from(&new.text);
    }
    let mut is_taken = pairing.is_taken.into_iter();
    arrivals.retain(|_| is_taken.next() == Some(false));
    replaced
}

/// A saved analysis's folder has moved if most of its files come again, unchanged, from another.
fn follow_moved_folders(documents: &mut [Entry], arrivals: &[Entry]) {
    type Folder = Option<String>;
    let by_text = places_by(arrivals, |entry| entry.text_id);
    // For each folder, its size; and the places that its files are found in again.
    let mut sizes: HashMap<&Folder, usize> = HashMap::new();
    let mut moves: BTreeMap<(Folder, Folder, &str), usize> = BTreeMap::new();
    for old in documents.iter().filter(|old| old.was_saved) {
        *sizes.entry(&old.place.folder).or_default() += 1;
        let copies = by_text.get(&old.text_id).into_iter().flatten().map(|&at| &arrivals[at].place);
        let found = copies.filter_map(|new| {
            let above = new.name.strip_suffix(&old.place.name)?;
            (above.is_empty() || above.ends_with('/')).then_some((&new.folder, above))
        });
        let stays = |place: &(&Folder, &str)| *place == (&old.place.folder, "");
        if let Some((folder, above)) = found.min_by_key(|place| !stays(place)) {
            *moves.entry((old.place.folder.clone(), folder.clone(), above)).or_default() += 1;
        }
    }
    moves.retain(|(from, ..), count| 2 * *count > sizes[from]);
    for old in documents.iter_mut().filter(|old| old.was_saved) {
        if let Some((_, to, above)) = moves.keys().find(|(from, ..)| *from == old.place.folder) {
            old.place = Place { folder: to.clone(), name: format!("{above}{}", old.place.name) };
        }
    }
}

fn places_by<'a, Key: std::hash::Hash + Eq>(
    entries: &'a [Entry],
    key: impl Fn(&'a Entry) -> Key,
) -> HashMap<Key, Vec<usize>> {
    let mut places: HashMap<Key, Vec<usize>> = HashMap::new();
    for (place, entry) in entries.iter().enumerate() {
        places.entry(key(entry)).or_default().push(place);
    }
    places
}

struct Pairing {
    /// For each document, its arrival.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    fn new(documents: usize, arrivals: usize) -> Self {
        Self { partners: vec![None; documents], is_taken: vec![false; arrivals] }
    }

    /// Gives each document that is still single the first free candidate that fits.
    fn pair<'a>(
        &mut self,
        documents: &[Entry],
        arrivals: &[Entry],
        candidates: impl Fn(&Entry) -> Option<&'a Vec<usize>>,
        fits: impl Fn(&Entry, &Entry) -> bool,
    ) {
        for (old, partner) in documents.iter().zip(&mut self.partners) {
            if partner.is_some() {
                continue;
            }
            let mut candidates = candidates(old).into_iter().flatten().copied();
            *partner = candidates.find(|&new| !self.is_taken[new] && fits(old, &arrivals[new]));
            if let Some(new) = *partner {
                self.is_taken[new] = true;
            }
        }
    }
}
