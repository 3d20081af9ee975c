//! Finds the files below the paths given, and names them.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use textkin_analysis::Error;
use textkin_analysis::internal::{check_limits, is_clutter};
use walkdir::{DirEntry, WalkDir};

use super::{cause, piped, unreadable};

pub struct File {
    /// With its folder resolved, so that one file has one path however it was typed.
    pub path: PathBuf,
    /// The folder that the user gave, if it lies in one, and its name below that.
    pub folder: Option<String>,
    pub name: String,
    /// Why it cannot be read, if that is known already.
    pub obstacle: Option<String>,
}

impl File {
    pub fn on_its_own(path: &Path) -> Result<Self, Error> {
        if piped::is_meant(path) {
            let name = piped::NAME.to_owned();
            return Ok(Self { folder: None, name, obstacle: None, path: path.to_owned() });
        }
        let path = fs::metadata(path)
            .and_then(|_| resolved(path))
            .map_err(|error| unreadable(path, &error))?;
        Ok(Self { folder: None, name: name_of(&path), obstacle: None, path })
    }
}

/// A link to a file keeps its own name.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.is_dir() => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(OsStr::new("/")).to_string_lossy().into_owned()
}

fn name_below(path: &Path, folder: &Path) -> String {
    let parts = path.components().skip(folder.components().count());
    let names = parts.filter(|part| matches!(part, Component::Normal(_)));
    names.map(|name| name.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn shared_folder(given: &[File]) -> PathBuf {
    let holds_all = |folder: &&Path| given.iter().all(|file| file.path.starts_with(folder));
    let folder = given.first().and_then(|first| first.path.ancestors().skip(1).find(holds_all));
    folder.map(Path::to_owned).unwrap_or_default()
}

/// Without the folders' leading dots: what the user has named does not count as hidden.
fn distinct_name(path: &Path, shared_folder: &Path) -> String {
    let name = name_below(path, shared_folder);
    match name.rsplit_once('/') {
        Some((folders, last)) => {
            format!("{}/{last}", folders.trim_start_matches('.').replace("/.", "/"))
        }
        None => name,
    }
}

#[derive(Default)]
struct Search {
    /// The files found, the linked folders entered, and whatever is excluded.
    seen: HashSet<PathBuf>,
    files: Vec<File>,
}

impl Search {
    fn enters(&mut self, entry: &DirEntry, root: &Path) -> bool {
        if is_clutter(&entry.file_name().to_string_lossy())
            || !self.seen.insert(entry.path().to_owned())
        {
            return false;
        }
        // A link to a folder counts once, and not if it leads back to where the search is anyway.
        !(entry.path_is_symlink() && entry.file_type().is_dir())
            || entry.path().canonicalize().is_ok_and(|target| {
                !target.starts_with(root) && !root.starts_with(&target) && self.seen.insert(target)
            })
    }

    fn walk(&mut self, root: &Path, folder: &str) -> Result<(), Error> {
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let (path, obstacle) = match entry {
                Ok(entry) if entry.depth() == 0 => continue,
                Ok(entry) if !self.enters(&entry, root) => {
                    if entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                    continue;
                }
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.file_type().is_file() => (entry.into_path(), None),
                Ok(entry) => {
                    (entry.into_path(), Some("It is a device or a pipe, not a file.".to_owned()))
                }
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), Some(error)) if path == root => {
                        return Err(unreadable(path, error));
                    }
                    (Some(path), Some(_)) if path.is_symlink() && !path.exists() => (
                        path.to_owned(),
                        Some("It is a link that leads nowhere. Add the file itself.".to_owned()),
                    ),
                    (Some(path), Some(error)) => (path.to_owned(), Some(cause(error))),
                    _ => continue,
                },
            };
            let name = name_below(&path, root);
            if !is_clutter(&name) {
                self.files.push(File { path, folder: Some(folder.to_owned()), name, obstacle });
                check_limits(self.files.len(), 0)?;
            }
        }
        Ok(())
    }
}

/// The files to read, whatever the order of `paths`.
pub fn files(paths: &[PathBuf], excluded: &[&Path]) -> Result<Vec<File>, Error> {
    let given = paths.iter().map(|path| File::on_its_own(path)).collect::<Result<Vec<_>, _>>()?;
    let (piped, mut given): (Vec<File>, Vec<File>) =
        given.into_iter().partition(|file| piped::is_meant(&file.path));
    given.sort_by(|a, b| a.path.cmp(&b.path));
    given.dedup_by(|a, b| a.path == b.path);
    let shared = shared_folder(&given);
    let (folders, mut loose): (Vec<File>, Vec<File>) =
        given.into_iter().partition(|file| file.path.is_dir());

    let mut search = Search::default();
    search.seen.extend(excluded.iter().filter_map(|path| resolved(path).ok()));
    if let Some(folder) = folders.iter().find(|folder| search.seen.contains(&folder.path)) {
        return Err(Error::new(format!(
            "{} holds the texts, and results written into it would be taken for texts. Choose another folder for them.",
            folder.path.display()
        )));
    }
    let mut names = HashSet::new();
    let are_distinct = folders.iter().all(|folder| names.insert(folder.name.clone()));
    for File { path, name, .. } in &folders {
        search
            .walk(path, &if are_distinct { name.clone() } else { distinct_name(path, &shared) })?;
    }

    loose.retain(|file| !search.seen.contains(&file.path));
    let mut names: HashSet<String> = search.files.iter().map(|file| file.name.clone()).collect();
    if !loose.iter().all(|file| names.insert(file.name.clone())) {
        loose.iter_mut().for_each(|file| file.name = distinct_name(&file.path, &shared));
    }
    search.files.extend(loose.into_iter().chain(piped));
    check_limits(search.files.len(), 0)?;
    Ok(search.files)
}
