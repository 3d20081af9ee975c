//! Finished rows on disk, so that a crash or Ctrl-C loses only the jobs in hand.
//!
//! A checkpoint is a saved analysis without texts. Sizes are filed by the texts' contents, so one
//! that is out of date can only be of less use, never wrong.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use textkin_pipeline::{Change, EXTENSION, Fingerprint, Goal, Journal, Session, VERSION};

use crate::input::saved;
use crate::output::{check_save_path, write_file};
use crate::terminal;

/// A checkpoint in the cache that nobody has come back for is removed after this long.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Checkpoint {
    path: Option<PathBuf>,
    /// Whether the user named the file, which is then theirs to remove.
    is_named: bool,
    writing: Option<(File, Journal)>,
}

fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("textkin"))
}

/// The same for every run that needs the same sizes.
fn name_in_cache(session: &Session, goal: Goal) -> String {
    let texts: Vec<Fingerprint> = session.compared().iter().map(|text| text.id).collect();
    let share = if let Goal::Sizes(shard) = goal { Some((shard.index, shard.count)) } else { None };
    format!(
        "{}.{EXTENSION}",
        Fingerprint::of(&(VERSION, session.settings().compressor, texts, share))
    )
}

fn remove_abandoned(folder: &Path) {
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if age(&path).is_some_and(|age| age > KEPT_FOR) {
            let _ = fs::remove_file(path);
        }
    }
}

fn new_lines<'a>(
    journal: &'a mut Journal,
    session: &'a Session,
) -> impl Iterator<Item = String> + 'a {
    let batches =
        std::iter::from_fn(|| Some(journal.catch_up(session)).filter(|batch| !batch.is_empty()));
    batches.flatten().filter_map(Change::into_line).map(|line| line + "\n")
}

impl Checkpoint {
    pub fn new(named: Option<&Path>) -> Result<Self> {
        named.map(check_save_path).transpose()?;
        Ok(Self { path: named.map(Path::to_owned), is_named: named.is_some(), writing: None })
    }

    /// Takes up what an earlier run left, once the session knows which texts it compares.
    pub fn resume(&mut self, session: &mut Session, goal: Goal) -> Result<()> {
        if !self.is_named {
            self.path = cache_folder().map(|folder| folder.join(name_in_cache(session, goal)));
        }
        let Some(path) = &self.path else { return Ok(()) };
        if path.is_file() {
            match saved::open(&[path]) {
                Ok(opening) => {
                    opening.lend_sizes(session);
                    terminal::say(
                        "Resuming",
                        &format!("The finished rows are taken from {}.", path.display()),
                    );
                }
                Err(problem) if self.is_named => return Err(problem.into()),
                Err(_) => terminal::say(
                    "Note",
                    "An earlier run's checkpoint is damaged, so this one starts afresh.",
                ),
            }
        }
        if self.is_named {
            self.keep(session)?;
        }
        Ok(())
    }

    /// Writes all that is known, and from now on each new row.
    pub fn keep(&mut self, session: &Session) -> Result<&Path> {
        let path = self.path.as_deref().context("There is no cache folder for a checkpoint")?;
        if self.writing.is_none() {
            if let Some(folder) = path.parent().filter(|_| !self.is_named) {
                fs::create_dir_all(folder)
                    .with_context(|| format!("{} cannot be made", folder.display()))?;
                remove_abandoned(folder);
            }
            let mut journal = Journal::new(false);
            self.writing = Some((write_file(path, new_lines(&mut journal, session))?, journal));
        }
        Ok(path)
    }

    /// After a failure, and once the last row is in, nothing more is written.
    pub fn catch_up(&mut self, session: &Session) -> Result<()> {
        let Some((file, journal)) = &mut self.writing else { return Ok(()) };
        let written =
            new_lines(journal, session).try_for_each(|line| file.write_all(line.as_bytes()));
        self.writing.take_if(|_| written.is_err() || session.progress().is_none());
        written.context("The checkpoint cannot be written")
    }

    pub fn discard(self) {
        if let Some(path) = self.path.filter(|_| !self.is_named) {
            // Most runs never write one.
            let _ = fs::remove_file(path);
        }
    }
}
