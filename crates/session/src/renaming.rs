//! Settings name documents as people do, so they must follow when those are renamed.

use std::collections::HashMap;

use textkin_collection::Entry;
use textkin_studies::Settings;

/// From old names to new ones.
#[derive(Default)]
pub(crate) struct Renames(HashMap<String, String>);

impl Renames {
    pub fn between(before: &[Entry], after: &[Entry]) -> Self {
        let now: HashMap<_, _> = after.iter().map(|entry| (entry.id, &entry.name)).collect();
        let changed = before.iter().filter_map(|old| Some((&old.name, *now.get(&old.id)?)));
        Self(changed.map(|(old, new)| (old.clone(), new.clone())).collect())
    }

    /// For the name of a document, or of a segment, which starts with its document's.
    pub fn apply(&self, name: &mut String) {
        let ends = name.rmatch_indices(" (").map(|(at, _)| at);
        let found = [name.len()]
            .into_iter()
            .chain(ends)
            .find_map(|end| Some((end, self.0.get(&name[..end])?)));
        if let Some((end, new)) = found {
            name.replace_range(..end, new);
        }
    }

    pub fn apply_to(&self, settings: &mut Settings) {
        settings.excluded.iter_mut().chain(&mut settings.sources).for_each(|name| self.apply(name));
    }
}

pub fn follow_renames(settings: &mut Settings, before: &[Entry], after: &[Entry]) {
    if !settings.excluded.is_empty() || !settings.sources.is_empty() {
        Renames::between(before, after).apply_to(settings);
    }
}
