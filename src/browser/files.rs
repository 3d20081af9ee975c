//! The files behind a drop or a file picker, folders included.

use js_sys::{Array, Promise, Reflect};
use textkin_corpus::is_clutter;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use textkin_collection::{MAX_DOCUMENTS, Place};

pub struct ChosenFile {
    pub place: Place,
    /// `None` if the browser would not open it.
    pub file: Option<File>,
}

impl ChosenFile {
    /// `path` starts with the folder that was chosen, if one was.
    fn at(path: &str, file: Option<File>) -> Option<Self> {
        let path = path.trim_start_matches('/');
        let place = match path.split_once('/') {
            Some((folder, name)) => {
                Place { folder: Some(folder.to_owned()), name: name.to_owned() }
            }
            None => Place { folder: None, name: path.to_owned() },
        };
        (!is_clutter(path)).then_some(Self { place, file })
    }
}

/// What was dropped or picked.
#[derive(Default)]
pub struct Dropped {
    folders: Vec<FileSystemEntry>,
    files: Vec<ChosenFile>,
}

impl Dropped {
    /// Each item is a file, or the entry of a folder.
    pub fn of(items: &Array) -> Self {
        let mut dropped = Self::default();
        for item in items.iter() {
            match item.dyn_into::<File>() {
                Ok(file) => {
                    let path = Reflect::get(&file, &"webkitRelativePath".into())
                        .ok()
                        .and_then(|path| path.as_string());
                    let path = path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name());
                    dropped.files.extend(ChosenFile::at(&path, Some(file)));
                }
                Err(entry) => dropped.folders.push(entry.unchecked_into()),
            }
        }
        dropped
    }

    /// Stops just past the limit on documents, which is enough to refuse the drop.
    pub async fn walk(self) -> Vec<ChosenFile> {
        let Self { mut folders, mut files } = self;
        while let Some(folder) = folders.pop().filter(|_| files.len() <= MAX_DOCUMENTS) {
            let Ok(entries) = children(folder.unchecked_ref()).await else {
                files.extend(ChosenFile::at(&folder.full_path(), None));
                continue;
            };
            let wanted = entries
                .into_iter()
                .filter(|entry| !is_clutter(entry.full_path().trim_start_matches('/')));
            let (subfolders, leaves): (Vec<_>, Vec<_>) =
                wanted.partition(FileSystemEntry::is_directory);
            folders.extend(subfolders);
            // Each answer is a trip to another process, but each question blocks the page a little.
            for batch in leaves.chunks(32) {
                let opening: Vec<_> = batch.iter().map(|leaf| open(leaf.unchecked_ref())).collect();
                for (leaf, file) in batch.iter().zip(opening) {
                    files.extend(ChosenFile::at(
                        &leaf.full_path(),
                        file.await.ok().map(JsCast::unchecked_into),
                    ));
                }
            }
        }
        files
    }
}

fn open(entry: &FileSystemFileEntry) -> JsFuture {
    Promise::new(&mut |resolve, reject| entry.file_with_callback_and_callback(&resolve, &reject))
        .into()
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let reader = folder.create_reader();
    let mut entries = Vec::new();
    loop {
        // A reader gives about a hundred entries at a time, and none at the end.
        let batch = Promise::new(&mut |resolve, reject| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&resolve, &reject) {
                reject.call1(&JsValue::NULL, &error).ok();
            }
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(entries);
        }
        entries.extend(batch.iter().map(JsCast::unchecked_into));
    }
}
