//! Puts the files that LaTeX's `\input` names in their places. Each file is read apart from the
//! others, so this is done afterwards, with their texts.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::document::as_lines;
use crate::limits::{MAX_ARCHIVE_BYTES, MAX_ENTITY_NESTING, MAX_TEXT_BYTES};
use crate::names::{file_name, resolve};
use crate::{Choices, Document, Format, Item, Omissions, Skipped};

/// A file that another takes in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inclusion {
    path: String,
    /// How many lines of the text come before it. `None` in the preamble, where it gives no words.
    line: Option<usize>,
}

impl Inclusion {
    /// From paths with their places in `text`, in bytes and in order.
    pub(crate) fn by_line(text: &str, places: Vec<(String, Option<usize>)>) -> Vec<Self> {
        let (mut counted, mut lines) = (0, 0);
        let mut line_at = |place: usize| {
            let place = place.clamp(counted, text.len());
            lines += text.as_bytes()[counted..place].iter().filter(|&&byte| byte == b'\n').count();
            counted = place;
            lines
        };
        places
            .into_iter()
            .map(|(path, place)| Self { path, line: place.map(&mut line_at) })
            .collect()
    }

    /// What is said of it until it is found.
    pub(crate) fn as_missing(&self, file: &str) -> Option<Item> {
        let reason = "The text takes in this file, which was not given with it. Add them together, as a folder or a zip archive.";
        self.line
            .map(|_| Item::Skipped(Skipped::new(format!("{file} (part {})", self.path), reason)))
    }
}

/// What came of one file.
pub struct ReadTogether<'a> {
    /// Files of different origins, such as two folders, do not see each other.
    pub origin: &'a str,
    pub name: &'a str,
    pub choices: &'a mut Choices,
    pub items: &'a mut Vec<Item>,
}

impl ReadTogether<'_> {
    fn document(&self) -> Option<&Document> {
        if let Some(Item::Document(document)) = self.items.first() { Some(document) } else { None }
    }

    fn inclusions(&self) -> &[Inclusion] {
        self.choices.inclusions.as_deref().unwrap_or_default()
    }
}

/// For each file, the file that each of its inclusions names.
type Links = Vec<Vec<Option<usize>>>;

/// TeX looks from the folder of the main file, which is this one's or above it. Files that were
/// chosen one by one have no folders, so a name that only one has will do.
fn links(files: &[ReadTogether]) -> Links {
    let (mut by_path, mut by_name) = (BTreeMap::new(), BTreeMap::new());
    for (at, file) in files.iter().enumerate().filter(|(_, file)| file.choices.inclusions.is_some())
    {
        by_path.insert((file.origin, file.name.to_owned()), at);
        by_name
            .entry((file.origin, file_name(file.name).to_owned()))
            .and_modify(|it| *it = None)
            .or_insert(Some(at));
    }
    let find = |file: &ReadTogether, path: &str| {
        let spellings = [format!("{path}.tex"), path.to_owned()];
        let bases = std::iter::successors(Some(file.name), |base| Some(base.rsplit_once('/')?.0));
        let mut paths = bases.flat_map(|base| spellings.iter().map(move |it| resolve(base, it)));
        let loose = || {
            spellings
                .iter()
                .find_map(|it| *by_name.get(&(file.origin, file_name(it).to_owned()))?)
        };
        paths
            .find_map(|path| by_path.get(&(file.origin, path)).copied())
            .or_else(|| loose().filter(|&at| !files[at].name.contains('/')))
    };
    files
        .iter()
        .map(|file| file.inclusions().iter().map(|it| find(file, &it.path)).collect())
        .collect()
}

/// A main file with all that it takes in, each file once.
#[derive(Default)]
struct Whole {
    text: String,
    omissions: Omissions,
    files: BTreeSet<usize>,
}

impl Whole {
    fn add(
        &mut self,
        files: &[ReadTogether],
        links: &Links,
        at: usize,
        is_text: bool,
        depth: usize,
    ) {
        if depth > MAX_ENTITY_NESTING || !self.files.insert(at) {
            return;
        }
        let text = files[at].document().filter(|_| is_text).map_or("", |document| &document.text);
        let (mut lines, mut done) = (text.split_inclusive('\n'), 0);
        for (inclusion, link) in files[at].inclusions().iter().zip(&links[at]) {
            let line = inclusion.line.unwrap_or(done).max(done);
            self.text.extend(lines.by_ref().take(line - done));
            done = line;
            if let Some(link) = *link {
                self.add(files, links, link, is_text && inclusion.line.is_some(), depth + 1);
            }
        }
        self.text.extend(lines);
        if is_text {
            self.omissions.merge(&files[at].choices.omissions);
        }
    }
}

/// Makes one document of each main file and its parts. A part that is not among the files stays
/// listed as missing.
pub fn follow_inclusions(files: &mut [ReadTogether]) {
    let links = links(files);
    let parts: BTreeSet<usize> = links.iter().flatten().flatten().copied().collect();
    let (mut wholes, mut budget) = (Vec::new(), MAX_ARCHIVE_BYTES);
    for main in
        (0..files.len()).filter(|at| !parts.contains(at) && links[*at].iter().any(Option::is_some))
    {
        let mut whole = Whole::default();
        whole.add(files, &links, main, true, 0);
        let length = whole.text.len() as u64;
        if length <= MAX_TEXT_BYTES.min(budget) && !whole.text.trim().is_empty() {
            budget -= length;
            wholes.push((main, whole));
        }
    }
    for (main, Whole { text, omissions, files: members }) in wholes {
        // To keep the footnotes of one, all have to be read again.
        let has_footnotes = members.iter().any(|&at| files[at].choices.has_footnotes);
        let own = files[main].document().cloned();
        let own = own.unwrap_or_else(|| {
            Document::new(files[main].name.to_owned(), "".into(), Format::Latex)
        });
        for &at in &members {
            let file = &mut files[at];
            let missing = file
                .inclusions()
                .iter()
                .zip(&links[at])
                .filter(|(_, link)| link.is_none_or(|it| !members.contains(&it)));
            *file.items =
                missing.filter_map(|(inclusion, _)| inclusion.as_missing(file.name)).collect();
            (file.choices.has_footnotes, file.choices.omissions) =
                (has_footnotes, Omissions::default());
        }
        files[main].items.insert(0, Item::Document(Document { text: as_lines(&text), ..own }));
        files[main].choices.omissions = omissions;
    }
}
