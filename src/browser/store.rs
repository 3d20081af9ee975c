//! The work in progress, kept in IndexedDB as the lines of a saved analysis.

use gloo::utils::window;
use rexie::{KeyRange, ObjectStore, Rexie, TransactionMode};
use textkin_pipeline::saved::Change;
use wasm_bindgen::JsValue;

const LINES: &str = "lines";

/// The store is full or blocked.
#[derive(Debug)]
pub struct Unavailable;

impl From<rexie::Error> for Unavailable {
    fn from(_: rexie::Error) -> Self {
        Self
    }
}

/// Copies of the site under different paths of one host keep their work apart.
fn name() -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("textkin {}", path.trim_end_matches("index.html"))
}

fn note(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(&format!("{} {key}", name())).ok()?
}

fn set_note(key: &str, value: &str) {
    if let Ok(Some(notes)) = window().local_storage() {
        notes.set_item(&format!("{} {key}", name()), value).ok();
    }
}

pub fn is_switched_on() -> bool {
    note("remember").as_deref() != Some("no")
}

pub fn switch(on: bool) {
    set_note("remember", if on { "yes" } else { "no" });
}

/// Makes `tab` the store's writer, and says whether another tab wrote since it last did.
pub fn take_over(tab: &str) -> bool {
    let other_tab_wrote = note("writer").is_some_and(|writer| writer != tab);
    set_note("writer", tab);
    other_tab_wrote
}

async fn open() -> Result<Rexie, Unavailable> {
    Ok(Rexie::builder(&name()).version(1).add_object_store(ObjectStore::new(LINES)).build().await?)
}

/// The lines in the order of their keys, still on the JavaScript side.
pub async fn lines() -> Result<Vec<JsValue>, Unavailable> {
    let database = open().await?;
    let transaction = database.transaction(&[LINES], TransactionMode::ReadOnly)?;
    let lines = transaction.store(LINES)?.get_all(None, None).await;
    database.close();
    Ok(lines?)
}

/// Applies all of the changes or none.
pub async fn apply(changes: Vec<Change>) -> Result<(), Unavailable> {
    let database = open().await?;
    let result = apply_to(&database, changes).await;
    database.close();
    result
}

async fn apply_to(database: &Rexie, changes: Vec<Change>) -> Result<(), Unavailable> {
    let transaction = database.transaction(&[LINES], TransactionMode::ReadWrite)?;
    let store = transaction.store(LINES)?;
    for change in changes {
        match change {
            Change::Put { key, line } => drop(store.put(&line.into(), Some(&key.into())).await?),
            Change::Remove { prefix } => {
                let last = format!("{prefix}\u{ffff}");
                let range = KeyRange::bound(&prefix.into(), &last.into(), None, None)
                    .map_err(|_| Unavailable)?;
                store.delete(range.into()).await?;
            }
        }
    }
    if transaction.done().await?.is_committed() { Ok(()) } else { Err(Unavailable) }
}
