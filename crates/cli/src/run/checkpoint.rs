//! Finished rows on disk, so that a crash or Ctrl-C loses only the jobs in hand.
//!
//! A checkpoint is a saved analysis without texts. Sizes are filed by the texts' contents, so one
//! that is out of date can only be of less use, never wrong.

use std::fs::{self, File};
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use textkin_analysis::internal::EXTENSION;
use textkin_analysis::{Analysis, Error};

use crate::output::write_file;
use crate::{input, terminal};

/// A checkpoint in the cache that nobody has come back for is removed after this long.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Checkpoint {
    path: Option<PathBuf>,
    /// Whether the user named the file, which is then theirs to remove.
    is_named: bool,
    writing: Option<File>,
}

fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("textkin"))
}

fn remove_abandoned(folder: &Path) {
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if age(&path).is_some_and(|age| age > KEPT_FOR) {
            let _ = fs::remove_file(path);
        }
    }
}

/// Whether the write was stopped before the end of the first line.
fn lacks_whole_header(path: &Path) -> Result<bool> {
    let mut header = Vec::new();
    input::open(path)?.read_until(b'\n', &mut header)?;
    Ok(!header.ends_with(b"\n"))
}

impl Checkpoint {
    pub fn new(named: Option<&Path>) -> Self {
        Self { path: named.map(Path::to_owned), is_named: named.is_some(), writing: None }
    }

    /// Takes up what an earlier run left, once the analysis knows which texts it compares.
    pub fn resume(&mut self, analysis: &mut Analysis) -> Result<()> {
        if !self.is_named {
            let name = format!("{}.{EXTENSION}", analysis.checkpoint_name());
            self.path = cache_folder().map(|folder| folder.join(name));
        }
        if let Some(path) =
            self.path.as_deref().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
        {
            let name = path.display().to_string();
            match analysis.resume_from(&name, input::open(path)?) {
                Ok(true) => {
                    terminal::say("Resuming", &format!("The finished rows are taken from {name}."))
                }
                Ok(false) if self.is_named => {
                    return Err(Error::new(format!(
                        "{name} is a saved analysis of other texts or settings, so it is kept. Choose another name for the checkpoint."
                    ))
                    .into());
                }
                Err(error) if self.is_named && !lacks_whole_header(path)? => {
                    return Err(error.into());
                }
                _ => terminal::say(
                    "Note",
                    "An earlier run's checkpoint is damaged, so this one starts afresh.",
                ),
            }
        }
        if self.is_named {
            self.keep(analysis)?;
        }
        Ok(())
    }

    /// Writes all that is known, and from now on each new row.
    pub fn keep(&mut self, analysis: &mut Analysis) -> Result<&Path> {
        let path = self.path.as_deref().context("There is no cache folder for a checkpoint")?;
        if self.writing.is_none() {
            if let Some(folder) = path.parent().filter(|_| !self.is_named) {
                fs::create_dir_all(folder)
                    .with_context(|| format!("{} cannot be made", folder.display()))?;
                remove_abandoned(folder);
            }
            self.writing = Some(write_file(path, analysis.checkpoint_lines())?);
        }
        Ok(path)
    }

    /// After a failure, and once the last row is in, nothing more is written.
    pub fn catch_up(&mut self, analysis: &mut Analysis, is_compressing: bool) -> Result<()> {
        let Some(file) = &mut self.writing else { return Ok(()) };
        let written =
            analysis.checkpoint_lines().try_for_each(|lines| file.write_all(lines.as_bytes()));
        if written.is_err() || !is_compressing {
            self.writing = None;
        }
        written.context("The checkpoint cannot be written")
    }

    pub fn discard(self) {
        if let Some(path) = self.path.filter(|_| !self.is_named) {
            // Most runs never write one.
            let _ = fs::remove_file(path);
        }
    }
}
