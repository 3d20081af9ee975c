//! From the paths on the command line to a session that is ready to run.

mod find;
mod read;
pub mod saved;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Result;
use textkin_corpus::{Item, Role};
use textkin_pipeline::{Found, Goal, Problem, Session, Settings};

use crate::arguments::Sources;
use find::File;

/// Why a file or folder cannot be opened, in a sentence or two.
fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "There is no such file or folder. Check its name.".to_owned(),
        ErrorKind::PermissionDenied => {
            "You have no permission to read it. Ask its owner.".to_owned()
        }
        ErrorKind::IsADirectory => "It is a folder, and a file is needed here.".to_owned(),
        _ => format!("It cannot be read: {error}."),
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("{}: {}", path.display(), cause(error)))
}

/// Everything in the files and folders, apart from the `excluded` ones.
pub fn read_paths(paths: &[PathBuf], excluded: &[&PathBuf], threads: usize) -> Result<Vec<Found>> {
    let (files, mut found) = find::files(paths, excluded)?;
    found.extend(read::all(files, None, threads)?);
    Ok(found)
}

/// A file that the user has named for a purpose must serve it.
fn read_in_role(path: &Path, role: Role) -> Result<Vec<Found>> {
    let found = read::all(vec![File::on_its_own(path)?], Some(role), 1)?;
    match &found[..] {
        [Found { item: Item::Skipped(skipped), .. }] => {
            Err(Problem::new(skipped.to_string()).into())
        }
        _ => Ok(found),
    }
}

/// `outputs` are what this run writes, and so must not read.
pub fn open(
    sources: &Sources,
    outputs: &[&Option<PathBuf>],
    threads: usize,
    goal: Goal,
    apply_flags: impl Fn(&mut Settings),
) -> Result<Session> {
    let mut checked = Settings::default();
    apply_flags(&mut checked);
    checked.tuning.check().map_err(Problem::from)?;

    let (saved, paths): (Vec<_>, Vec<_>) =
        sources.paths.iter().cloned().partition(|path| saved::is_one(path));
    let mut session = Session::default();
    if saved.is_empty() {
        session.set_goal(goal);
    } else {
        session = saved::open(&saved)?.finish_for(goal, |settings| {
            if sources.reset_settings {
                *settings = Settings::default();
            }
            apply_flags(settings);
        })?;
    }

    let mut batches = Vec::new();
    let data = [(&sources.table, Role::Table), (&sources.matrix, Role::Matrix)];
    let data = data.into_iter().filter_map(|(path, role)| Some((path.as_ref()?, role)));
    for (path, role) in data.chain(sources.labels.iter().map(|path| (path, Role::Labels))) {
        batches.push(read_in_role(path, role)?);
    }
    let excluded: Vec<&PathBuf> =
        outputs.iter().copied().flatten().chain(&sources.labels).collect();
    // The labels that were named come last, so that they replace a folder's sheet of that name.
    batches.insert(0, read_paths(&paths, &excluded, threads)?);
    session.change_inputs(|inputs| batches.into_iter().try_for_each(|batch| inputs.add(batch)))?;

    let mut wanted = session.settings().clone();
    if sources.reset_settings && session.inputs().has_texts() {
        wanted = Settings::default();
    }
    apply_flags(&mut wanted);
    session.change_settings(|settings| settings.clone_from(&wanted));
    if session.settings().preparation != wanted.preparation {
        let message = "This analysis was saved without its texts, so their clean-up cannot be changed. \
                       Give the original files too.";
        return Err(Problem::new(message).into());
    }
    Ok(session)
}
