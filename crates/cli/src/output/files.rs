//! The one place that writes files, and the rules that keep it from losing the user's.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use textkin_analysis::internal::{is_saved_analysis, starts_as_saved_analysis};
use textkin_analysis::{Error, Report};

use crate::input::{Input, resolved, start_of};

/// Hidden, so that a leftover is never taken for a document.
fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".textkin-{}.part", std::process::id()))
}

/// The ordinary file that `path` leads to through any links, whether or not it exists yet.
/// `None` for a pipe, a device or an open descriptor, which can only be written where it is.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    // This also refuses links that run in a circle.
    if path.try_exists()? && !path.is_file() {
        return Ok(None);
    }
    let mut path = resolved(path)?;
    while !is_descriptor(&path) {
        let Ok(target) = path.read_link() else { return Ok(Some(path)) };
        path = resolved(&path.with_file_name(target))?;
    }
    Ok(None)
}

/// Such as what `/dev/stdout` links to, which may be a file that the shell holds open.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

fn write_pieces(
    file: File,
    pieces: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<File> {
    let mut writer = BufWriter::new(file);
    pieces.into_iter().try_for_each(|piece| writer.write_all(piece.as_ref()))?;
    Ok(writer.into_inner()?)
}

/// The permissions are set before anything is written that they may be guarding.
fn create_like(path: &Path, model: &Path) -> io::Result<File> {
    let file = File::create(path)?;
    if let Ok(existing) = model.metadata() {
        file.set_permissions(existing.permissions())?;
    }
    Ok(file)
}

/// Replaces an ordinary file only once the new one is whole, and keeps its permissions and any
/// link to it. Returns it, open at its end.
pub fn write_file(path: &Path, pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<File> {
    let written = file_behind(path).and_then(|target| {
        let Some(target) = target else { return write_pieces(File::create(path)?, pieces) };
        let draft = draft_of(&target);
        let written = create_like(&draft, &target).and_then(|file| {
            let file = write_pieces(file, pieces)?;
            // A network disk may say only now that it is full.
            file.sync_data()?;
            fs::rename(&draft, &target).map(|()| file)
        });
        written.inspect_err(|_| drop(fs::remove_file(&draft)))
    });
    written.with_context(|| format!("{} cannot be written", path.display()))
}

fn check_writable(path: &Path, shown: &Path) -> Result<(), Error> {
    let draft = draft_of(path);
    File::create(&draft)
        .and_then(|_| fs::remove_file(&draft))
        .map_err(|error| unwritable(shown, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("{} cannot be written: {error}. Choose another place.", path.display()))
}

/// Says before a long run what would otherwise fail after it, and guards the user's other files.
pub fn check_save_path(path: &Path) -> Result<(), Error> {
    let start = start_of(path);
    // A script may have written the keys in another order.
    let is_rewritten =
        start.starts_with(b"{") && is_saved_analysis(&path.to_string_lossy(), &start);
    if path.is_dir() || !(starts_as_saved_analysis(&start) || is_rewritten) {
        let path = path.display();
        return Err(Error::new(format!(
            "{path} exists and is not a saved analysis, so it is kept. Choose another name."
        )));
    }
    let target = file_behind(path).map_err(|error| unwritable(path, &error))?;
    target.map_or(Ok(()), |target| check_writable(&target, path))
}

pub fn prepare_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    check_writable(&folder.join("any"), folder)
}

pub const CODES: &str = "codes.csv";

fn is_result(name: &str) -> bool {
    name == CODES || Report::is_file_name(name)
}

/// The files in `folder` that have the name of a result.
pub fn results_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| is_result(name));
    names.sort();
    names
}

/// Refuses a folder in which a result could take the place of an input or of another output.
pub fn check_folder(folder: &Path, input: &Input, other_outputs: &[&Path]) -> Result<(), Error> {
    let at_risk: HashSet<PathBuf> = results_in(folder)
        .iter()
        .filter_map(|name| folder.join(name).canonicalize().ok())
        .collect();
    let is_at_risk = |path: &&Path| {
        !at_risk.is_empty() && path.canonicalize().is_ok_and(|path| at_risk.contains(&path))
    };
    let would_be_a_result = |path: &&Path| {
        let is_inside =
            resolved(path).is_ok_and(|path| path.parent() == resolved(folder).ok().as_deref());
        is_inside && path.file_name().is_some_and(|name| is_result(&name.to_string_lossy()))
    };
    let mut inputs = input.paths().map(PathBuf::as_path);
    match inputs.find(is_at_risk).or(other_outputs.iter().copied().find(would_be_a_result)) {
        Some(path) => Err(Error::new(format!(
            "{} would be overwritten by the results in {}. Choose another folder for them.",
            path.display(),
            folder.display()
        ))),
        None => Ok(()),
    }
}
