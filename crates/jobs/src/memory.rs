//! Results that only the texts can give, kept for an analysis that is saved without them.
//!
//! They are saved as JSON, so a kept type is part of the saved format: it holds no word of a text,
//! and a change to its fields needs a migration. The formats' fixtures fail without one.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::parcel::Anything;
use crate::{Cargo, Fingerprint};

/// What a result is, and a stamp of all that it rests on.
type Key = (String, Fingerprint);
type ToJson = fn(&dyn Any) -> String;

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// From a saved analysis, each with its value once that has been read.
    saved: BTreeMap<Key, (Arc<str>, Option<Anything>)>,
    /// Those that the present plan has found in the texts.
    fresh: BTreeMap<Key, (Anything, ToJson)>,
    /// What was saved is then set aside, but an undo may want it back.
    has_texts: bool,
}

impl Memory {
    pub fn keep<T: Cargo>(&mut self, name: &str, stamp: Fingerprint, value: &Arc<T>) {
        let to_json = |value: &dyn Any| {
            serde_json::to_string(&value.downcast_ref::<T>()).expect("plain data always serialises")
        };
        self.fresh.insert((name.to_owned(), stamp), (value.clone(), to_json));
    }

    pub fn recall<T: Cargo>(&mut self, name: &str, stamp: Fingerprint) -> Option<Arc<T>> {
        let (json, value) =
            self.saved.get_mut(&(name.to_owned(), stamp)).filter(|_| !self.has_texts)?;
        if value.is_none() {
            *value = Some(Arc::new(serde_json::from_str::<T>(json).ok()?));
        }
        value.clone()?.downcast().ok()
    }

    pub fn restore(&mut self, name: String, stamp: Fingerprint, json: Arc<str>) {
        self.saved.insert((name, stamp), (json, None));
    }

    pub fn start_plan(&mut self, has_texts: bool) {
        self.fresh.clear();
        self.has_texts = has_texts;
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.saved.keys().filter(|_| !self.has_texts).chain(self.fresh.keys())
    }

    pub fn json(&self, key: &Key) -> Option<String> {
        let fresh = self.fresh.get(key).map(|(value, to_json)| to_json(&**value));
        fresh.or_else(|| Some(self.saved.get(key)?.0.to_string()))
    }
}
