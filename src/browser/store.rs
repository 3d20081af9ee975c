//! The user's analyses. Each is an IndexedDB database with the lines of a saved analysis, and a
//! listing in local storage, which can be read at once and tells other tabs of a change.

use std::cell::RefCell;

use gloo::utils::window;
use rexie::{KeyRange, ObjectStore, Rexie, TransactionMode};
use textkin_session::saved::Change;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Storage;

use crate::state::{FIRST, Listing};

const LINES: &str = "lines";
const LISTING: &str = "analysis ";
const FORGOTTEN: &str = "forgotten";
/// A release with one slot of memory set this when it wrote there.
const ONE_SLOT: &str = "writer";

/// The store is full or blocked.
#[derive(Debug)]
pub struct Unavailable;

impl From<rexie::Error> for Unavailable {
    fn from(_: rexie::Error) -> Self {
        Self
    }
}

/// Copies of the site under different paths of one host keep their work apart.
fn site() -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("textkin {}", path.trim_end_matches("index.html"))
}

fn database_of(id: &str) -> String {
    if id == FIRST { site() } else { format!("{} {id}", site()) }
}

fn notes() -> Option<Storage> {
    window().local_storage().ok()?
}

fn note(key: &str) -> Option<String> {
    notes()?.get_item(&format!("{} {key}", site())).ok()?
}

/// `None` removes it.
fn set_note(key: &str, value: Option<&str>) -> Result<(), Unavailable> {
    let (notes, key) = (notes().ok_or(Unavailable)?, format!("{} {key}", site()));
    value
        .map_or_else(|| notes.remove_item(&key), |value| notes.set_item(&key, value))
        .map_err(|_| Unavailable)
}

/// Asks the browser not to clear the store when it is short of room. Whether it agrees.
pub async fn persist() -> bool {
    let storage = window().navigator().storage();
    // Pages served without HTTPS have none.
    let Some(Ok(asked)) = (!storage.is_undefined()).then(|| storage.persist()) else {
        return false;
    };
    JsFuture::from(asked).await.is_ok_and(|answer| answer.is_truthy())
}

pub fn is_switched_on() -> bool {
    note("remember").as_deref() != Some("no")
}

pub fn switch(on: bool) {
    set_note("remember", Some(if on { "yes" } else { "no" })).ok();
}

thread_local! {
    /// The stamp of the last forgetting that this tab knows of.
    static FORGETTING: RefCell<Option<String>> = RefCell::new(note(FORGOTTEN));
}

/// Since this was last asked.
pub fn has_another_tab_forgotten() -> bool {
    let stamp = note(FORGOTTEN);
    FORGETTING.replace(stamp.clone()) != stamp
}

/// To the other tabs only: this one would hear of it late, and lose what was begun since.
pub fn announce_forgetting(stamp: &str) {
    set_note(FORGOTTEN, Some(stamp)).ok();
    FORGETTING.set(note(FORGOTTEN));
}

pub fn listing(id: &str) -> Option<Listing> {
    serde_json::from_str(&note(&format!("{LISTING}{id}"))?).ok()
}

pub fn set_listing(listing: &Listing) -> Result<(), Unavailable> {
    set_note(&format!("{LISTING}{}", listing.id), serde_json::to_string(listing).ok().as_deref())
}

pub fn listings() -> Vec<Listing> {
    let Some(notes) = notes() else { return Vec::new() };
    let (start, count) = (format!("{} {LISTING}", site()), notes.length().unwrap_or(0));
    (0..count).filter_map(|at| listing(notes.key(at).ok()??.strip_prefix(&start)?)).collect()
}

/// Lists what a release with one slot of memory has left. Its lines stay where they are.
pub async fn list_first() -> Result<(), Unavailable> {
    if note(ONE_SLOT).is_none() {
        return Ok(());
    }
    let database = open(FIRST).await?;
    let count =
        database.transaction(&[LINES], TransactionMode::ReadOnly)?.store(LINES)?.count(None).await;
    database.close();
    if count? > 0 && listing(FIRST).is_none() {
        set_listing(&Listing {
            id: FIRST.into(),
            name: "Earlier work".into(),
            ..Listing::default()
        })?;
    }
    set_note(ONE_SLOT, None)
}

/// The listing goes at once, and the lines soon after.
pub fn delete(id: &str) {
    set_note(&format!("{LISTING}{id}"), None).ok();
    let name = database_of(id);
    wasm_bindgen_futures::spawn_local(async move { drop(Rexie::delete(&name).await) });
}

pub fn delete_all() {
    listings().iter().map(|listing| &*listing.id).chain([FIRST]).for_each(delete);
}

async fn open(id: &str) -> Result<Rexie, Unavailable> {
    Ok(Rexie::builder(&database_of(id))
        .version(1)
        .add_object_store(ObjectStore::new(LINES))
        .build()
        .await?)
}

/// The lines in the order of their keys, still on the JavaScript side.
pub async fn lines(id: &str) -> Result<Vec<JsValue>, Unavailable> {
    let database = open(id).await?;
    let transaction = database.transaction(&[LINES], TransactionMode::ReadOnly)?;
    let lines = transaction.store(LINES)?.get_all(None, None).await;
    database.close();
    Ok(lines?)
}

/// Applies all of the changes or none.
pub async fn apply(id: &str, changes: Vec<Change>) -> Result<(), Unavailable> {
    let database = open(id).await?;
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
