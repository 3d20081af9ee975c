//! Which texts are sources, which are archived, and whose each is.

use serde::{Deserialize, Serialize};
use textkin_collection::{Labels, Roster};
use textkin_corpus::shared_text::Text;

use crate::obstacle::find_label;
use crate::{Need, Obstacle, Settings};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Role {
    document: usize,
    owner: Option<usize>,
    is_source: bool,
    is_archived: bool,
}

impl Role {
    pub fn of_each(roster: &Roster, settings: &Settings) -> Result<Vec<Self>, Obstacle> {
        if !roster.is_of_texts() {
            return Err(Obstacle::NeedsTexts(Need::Passages));
        }
        let plain =
            |&document| Self { document, owner: None, is_source: false, is_archived: false };
        let mut roles = Vec::from_iter(roster.origins.iter().map(plain));
        for name in &settings.sources {
            texts_named(roster, name)?.into_iter().for_each(|text| roles[text].is_source = true);
        }
        for folder in &settings.archives {
            texts_in(roster, folder)?.into_iter().for_each(|text| roles[text].is_archived = true);
        }
        if let Some(name) = &settings.owner {
            let column = &roster.labels.columns[find_label(roster, name)?];
            let owners = Labels::classes(column, &settings.unknown).1;
            roles.iter_mut().zip(owners).for_each(|(role, owner)| role.owner = owner);
        }
        Ok(roles)
    }

    pub fn with(self, text: &str) -> Text<'_> {
        let Self { document, owner, is_source, is_archived } = self;
        Text { text, document, owner, is_source, is_archived }
    }
}

fn ends_with(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

fn plainly(path: &str) -> String {
    path.replace('\\', "/").trim_end_matches('/').to_lowercase()
}

/// The folders that documents' names start with, each with all that it lies in, in order.
pub fn folders(roster: &Roster) -> Vec<&str> {
    let names = roster.texts().iter().map(|text| &text.document);
    let folders = names.flat_map(|name| name.match_indices('/').map(|(end, _)| &name[..end]));
    std::collections::BTreeSet::from_iter(folders).into_iter().collect()
}

/// The texts within a folder, which may be named with more or less of its path, or as its zip file.
fn texts_in(roster: &Roster, name: &str) -> Result<Vec<usize>, Obstacle> {
    let (wanted, all) = (plainly(name), folders(roster));
    let is_near = |folder: &&str| {
        let (folder, wanted) = (plainly(folder), wanted.trim_end_matches(".zip"));
        let folder = folder.trim_end_matches(".zip");
        ends_with(folder, wanted) || ends_with(wanted, folder)
    };
    let fitting = if all.contains(&name) {
        vec![name]
    } else {
        all.iter().copied().filter(is_near).collect()
    };
    if fitting.is_empty() {
        let others = all.into_iter().map(str::to_owned).collect();
        return Err(Obstacle::NoSuchFolder { name: name.to_owned(), others });
    }
    let is_within = |name: &str| {
        fitting.iter().any(|it| name.strip_prefix(it).is_some_and(|rest| rest.starts_with('/')))
    };
    Ok((0..roster.len()).filter(|&at| is_within(&roster.texts()[at].document)).collect())
}

/// The texts of the document that `name` means: exactly, or else without its folder, its extension
/// or its letter case.
fn texts_named(roster: &Roster, name: &str) -> Result<Vec<usize>, Obstacle> {
    let wanted = plainly(name);
    let is_exact = |document: &str| document == name;
    let is_near = |document: &str| {
        let document = document.to_lowercase();
        let stem = document.rsplit_once('.').map_or(&*document, |(stem, _)| stem);
        ends_with(&document, &wanted) || ends_with(stem, &wanted) || ends_with(&wanted, &document)
    };
    let texts = roster.texts();
    for fits in [&is_exact as &dyn Fn(&str) -> bool, &is_near] {
        let found: Vec<usize> = (0..texts.len()).filter(|&at| fits(&texts[at].document)).collect();
        let mut documents: Vec<&str> =
            found.iter().map(|&at| texts[at].document.as_str()).collect();
        documents.dedup();
        match documents.len() {
            0 => {}
            1 => return Ok(found),
            _ => {
                let fitting = documents.into_iter().map(str::to_owned).collect();
                return Err(Obstacle::AmbiguousSource { name: name.to_owned(), fitting });
            }
        }
    }
    Err(Obstacle::NoSuchSource(name.to_owned()))
}
