//! Gives each file that arrives the place of the one that it is a version of, and a place of its
//! own if it only has that one's name. Afterwards, files in one place are one file.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use textkin_corpus::{Item, LabelSheet, Piece, split_extension};

use super::resemblance::{resemble, was_placeholder};
use super::{Arrival, Inputs, Place};
use crate::Fingerprint;

/// What a file can be recognised by.
#[derive(Default)]
struct Marks<'a> {
    bytes: Option<Fingerprint>,
    texts: Vec<&'a str>,
    /// The names in a sheet of labels or a matrix, or a table's headings.
    keys: Vec<&'a str>,
    /// Whether it was left out whole.
    is_unread: bool,
}

fn first_cells(sheet: &LabelSheet) -> impl Iterator<Item = &str> {
    sheet.rows.iter().filter_map(|row| row.first().map(String::as_str))
}

fn have_a_third_in_common(a: &[&str], b: &[&str]) -> bool {
    let [a, b] = [a, b].map(HashSet::<_>::from_iter);
    3 * a.intersection(&b).count() >= a.len().min(b.len()).max(1)
}

impl<'a> Marks<'a> {
    fn of(arrival: &'a Arrival) -> Self {
        let mut marks = Self { bytes: arrival.file.bytes, ..Self::default() };
        for item in &arrival.items {
            match item {
                Item::Document(document) => marks.texts.push(&document.text),
                Item::Labels(sheet) => marks.keys.extend(first_cells(sheet)),
                Item::Table(table) => {
                    // Beside texts it becomes a sheet of labels.
                    marks.keys.extend(table.row_names.iter().map(String::as_str));
                    marks.keys.extend(table.columns.iter().map(String::as_str));
                }
                Item::Matrix(matrix) => marks.keys.extend(matrix.names.iter().map(String::as_str)),
                Item::Skipped(skipped) => marks.is_unread |= skipped.piece == Piece::File,
                Item::Entry(_) => {}
            }
        }
        marks
    }

    fn is_same(&self, new: &Self) -> bool {
        (self.bytes.is_some() && self.bytes == new.bytes)
            || (self.texts.len() == 1 && self.texts == new.texts)
    }

    fn is_earlier_version_of(&self, new: &Self) -> bool {
        self.is_same(new)
            || match (&self.texts[..], &new.texts[..]) {
                _ if self.is_unread => true,
                ([], []) => have_a_third_in_common(&self.keys, &new.keys),
                ([], _) | (_, []) => false,
                ([old], [new]) => resemble(old, new) || was_placeholder(old, new),
                (old, new) => resemble(&old.concat(), &new.concat()),
            }
    }
}

fn loaded(inputs: &Inputs) -> BTreeMap<Place, Marks<'_>> {
    let mut files: BTreeMap<Place, Marks> = BTreeMap::new();
    let place = |folder: &Option<String>, name: &String| Place {
        folder: folder.clone(),
        name: name.clone(),
    };
    for entry in &inputs.documents {
        files.entry(entry.file_place()).or_default().texts.extend(entry.text.as_deref());
    }
    for filed in &inputs.sheets {
        let keys = &mut files.entry(place(&filed.folder, &filed.sheet.name)).or_default().keys;
        keys.extend(first_cells(&filed.sheet));
    }
    let table = inputs.table.iter().map(|table| (&table.name, &table.columns));
    for (name, keys) in table.chain(inputs.matrix.iter().map(|it| (&it.name, &it.names))) {
        let record = inputs.files.iter().find(|file| file.place.name == *name);
        let place = record.map_or_else(|| place(&None, name), |file| file.place.clone());
        files.entry(place).or_default().keys.extend(keys.iter().map(String::as_str));
    }
    for left in inputs.skipped.iter().filter(|left| left.skipped.piece == Piece::File) {
        let unread = || Marks { is_unread: true, ..Marks::default() };
        files.entry(place(&left.folder, &left.skipped.name)).or_insert_with(unread);
    }
    for file in &inputs.files {
        files.entry(file.place.clone()).and_modify(|marks| marks.bytes = file.bytes);
    }
    files
}

/// Without its extension, and without the number that set it apart from a namesake.
fn plain(name: &str) -> &str {
    let stem = split_extension(name).0;
    let numbered = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once(" ("));
    numbered.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(stem, |(stem, _)| stem)
}

impl Place {
    fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The folders on its path, the innermost first.
    fn folders(&self) -> impl Iterator<Item = &str> {
        self.name.rsplit('/').skip(1).chain(self.folder.iter().flat_map(|it| it.rsplit('/')))
    }

    /// Whether both may be one file, chosen once with more of its folders and once with fewer.
    pub(super) fn may_be(&self, other: &Self) -> bool {
        self.file_name() == other.file_name() && self.may_lie_with(other)
    }

    fn may_lie_with(&self, other: &Self) -> bool {
        self.folders().zip(other.folders()).all(|(a, b)| a == b)
    }

    /// Whether that is what it was called before it was set apart from a namesake.
    pub(super) fn is_numbered(&self, other: &Self) -> bool {
        let [(_, end), (stem, other_end)] = [self, other].map(|it| split_extension(it.file_name()));
        plain(self.file_name()) == stem && end == other_end
    }
}

impl Arrival {
    fn move_to(&mut self, place: Place) {
        let names = [&self.file.place.name, &place.name];
        let stems = names.map(|name| split_extension(name).0);
        let alternative = self.alternative.iter_mut().map(|(item, _)| item);
        for name in self.items.iter_mut().chain(alternative).map(Item::name_mut) {
            if let Some(rest) = name.strip_prefix(names[0]) {
                *name = format!("{}{rest}", names[1]);
            } else if let Some(rest) = name.strip_prefix(stems[0]) {
                *name = format!("{}{rest}", stems[1]);
            }
        }
        if let Some(source) = &mut self.file.source {
            Arc::make_mut(source).name.clone_from(&place.name);
        }
        self.file.place = place;
    }
}

/// A chosen folder, and the path within it.
type Lodging = (Option<String>, String);

struct Loaded<'a> {
    files: BTreeMap<Place, Marks<'a>>,
    by_name: HashMap<String, Vec<Place>>,
}

impl Loaded<'_> {
    /// Those of its name, whatever the extension, in folders that it may be from.
    fn around<'b>(&'b self, place: &'b Place) -> impl Iterator<Item = &'b Place> {
        let namesakes = self.by_name.get(plain(place.file_name())).into_iter().flatten();
        namesakes.filter(|old| old.may_lie_with(place))
    }

    /// Where the files of a folder are loaded already, if most that are there have come unchanged.
    fn lodging(&self, files: &[(&Place, &Marks)]) -> Option<Lodging> {
        let mut votes: BTreeMap<Lodging, [usize; 2]> = BTreeMap::new();
        for (place, marks) in files {
            for old in self.around(place) {
                let Some(above) = old.name.strip_suffix(&place.name) else { continue };
                let tally = votes.entry((old.folder.clone(), above.to_owned())).or_default();
                tally[usize::from(self.files[old].is_same(marks))] += 1;
            }
        }
        let known = votes.into_iter().filter(|(_, [changed, same])| same > changed);
        known.max_by_key(|(_, [_, same])| *same).map(|(lodging, _)| lodging)
    }

    /// The file that it is a version of: an unchanged one before a changed one before a mended one.
    fn earlier<'b>(&'b self, place: &'b Place, marks: &Marks) -> Option<&'b Place> {
        let fits = |old: &&Place| {
            let known = &self.files[*old];
            // The remedy for a file that cannot be read is mostly to save it in another format.
            let is_mended = known.is_unread
                && !marks.is_unread
                && split_extension(old.file_name()).0 == split_extension(place.file_name()).0;
            is_mended
                || ((old.may_be(place) || old.is_numbered(place))
                    && known.is_earlier_version_of(marks))
        };
        let rank = |old: &Place| {
            let known = &self.files[old];
            (known.is_unread, !known.is_same(marks), old != place)
        };
        let found: Vec<&Place> = self.around(place).filter(fits).collect();
        let best = found.iter().map(|old| rank(old)).min()?;
        match Vec::from_iter(found.into_iter().filter(|old| rank(old) == best))[..] {
            [only] => Some(only),
            [copy, ..] if self.files[copy].is_same(marks) => Some(copy),
            _ => None,
        }
    }
}

/// Returns the new names of those that were set apart from a namesake.
pub(super) fn settle(arrivals: &mut [&mut Arrival], inputs: &mut Inputs) -> Vec<String> {
    let mut known = Loaded { files: loaded(inputs), by_name: HashMap::new() };
    for place in known.files.keys() {
        known.by_name.entry(plain(place.file_name()).to_owned()).or_default().push(place.clone());
    }
    let marks = Vec::from_iter(arrivals.iter().map(|arrival| Marks::of(arrival)));
    let mut folders: HashMap<&Option<String>, Vec<(&Place, &Marks)>> = HashMap::new();
    for (Arrival { file, .. }, marks) in arrivals.iter().map(|it| &**it).zip(&marks) {
        folders.entry(&file.place.folder).or_default().push((&file.place, marks));
    }
    let lodgings: HashMap<_, _> =
        folders.iter().map(|(&it, files)| (it, known.lodging(files))).collect();
    let mut taken: HashSet<Place> = arrivals.iter().map(|it| it.file.place.clone()).collect();
    let (mut places, mut apart, mut mended, mut gathered) =
        (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
    for (arrival, marks) in arrivals.iter().zip(&marks) {
        let given = &arrival.file.place;
        let lodged = lodgings[&given.folder].as_ref().map(|(folder, above)| Place {
            folder: folder.clone(),
            name: format!("{above}{}", given.name),
        });
        // A new file that comes loose is not known to lie with the others.
        let lodged =
            lodged.filter(|place| given.folder.is_some() || known.files.contains_key(place));
        let mut place = lodged.clone().unwrap_or_else(|| given.clone());
        let is_rewritten = lodged.is_some_and(|it| known.files.contains_key(&it));
        let clashes = |place: &Place| {
            known.around(place).any(|old| {
                let is_one_folder =
                    old.folder == place.folder || old.folder.is_none() || place.folder.is_none();
                old.name == place.name && is_one_folder && !known.files[old].is_unread
            })
        };
        match known.earlier(&place, marks).cloned() {
            Some(old) if known.files[&old].is_unread => {
                let above = old.name.strip_suffix(old.file_name()).unwrap_or_default();
                if old.folders().count() > place.folders().count() {
                    place = Place {
                        folder: old.folder.clone(),
                        name: format!("{above}{}", place.file_name()),
                    };
                }
                mended.push(old);
            }
            // One that came loose before has now come with its folder.
            Some(old)
                if old.folder.is_none() && place.folder.is_some() && marks.texts.len() == 1 =>
            {
                gathered.insert(old, place.clone());
            }
            Some(old)
                if !taken.contains(&old) || old == *given || known.files[&old].is_same(marks) =>
            {
                place = old
            }
            _ if is_rewritten || marks.is_unread || !clashes(&place) => {}
            _ => {
                let stem = split_extension(&place.name).0;
                let numbered = |number| Place {
                    name: format!("{stem} ({number}){}", &place.name[stem.len()..]),
                    ..place.clone()
                };
                let free = (2..).map(numbered).find(|it| !clashes(it) && !taken.contains(it));
                place = free.expect("the numbers do not run out");
                apart.push(place.name.clone());
            }
        }
        taken.insert(place.clone());
        places.push(place);
    }
    for (arrival, place) in arrivals.iter_mut().zip(places) {
        if arrival.file.place != place {
            arrival.move_to(place);
        }
    }
    inputs.skipped.retain(|left| {
        !mended.iter().any(|it| it.folder == left.folder && it.name == left.skipped.name)
    });
    for entry in &mut inputs.documents {
        if let Some(place) = gathered.get(&entry.place) {
            entry.place = place.clone();
        }
    }
    apart
}
