//! Reads files side by side. A reader that panics or hangs costs that one file.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use textkin_corpus::limits::MAX_FILE_BYTES;
use textkin_corpus::{Item, Role, Skipped, Source, check_size, read, read_as};
use textkin_pipeline::{Found, check_limits, is_saved_analysis};

use super::cause;
use super::find::File;
use crate::pool::{Ended, Fault, Pool, READER};
use crate::run::Bar;

const PATIENCE: Duration = Duration::from_secs(120);

enum Job {
    File(File, Option<Role>),
    OutOfArchive(Source),
}

fn load(path: &Path, name: &str) -> Result<Vec<u8>, Skipped> {
    let unreadable = |error| Skipped::new(name, cause(&error));
    let file = fs::File::open(path).map_err(unreadable)?;
    check_size(name, file.metadata().map_err(unreadable)?.len())?;
    let mut bytes = Vec::new();
    // A pipe does not say how long it is.
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn source_of(File { path, place }: File) -> Result<Source, Skipped> {
    let bytes = load(&path, &place.name)?;
    Ok(match (&place.folder, place.folder_of_contents()) {
        (Some(_), _) => Source::new(place.name, bytes).among_others(),
        // An archive's own path is already the folder of its contents.
        (None, Some(_)) => Source::new(place.name.rsplit('/').next().unwrap_or_default(), bytes),
        (None, None) => Source::new(place.name, bytes),
    })
}

fn read_one((): &mut (), job: Job) -> Vec<Item> {
    let (source, role) = match job {
        Job::File(file, role) => (source_of(file), role),
        Job::OutOfArchive(source) => (Ok(source), None),
    };
    match (source, role) {
        (Err(skipped), _) => vec![Item::Skipped(skipped)],
        (Ok(source), _) if is_saved_analysis(&source.name, &source.bytes) => {
            let reason = "It is a saved analysis. To open it, give its own path.";
            vec![Item::Skipped(Skipped::new(source.name, reason))]
        }
        (Ok(source), Some(role)) => read_as(source, role),
        (Ok(source), None) => read(source),
    }
}

fn reason_for(fault: Fault) -> String {
    let what = match fault {
        Fault::Panicked => "Reading it failed".to_owned(),
        Fault::Overdue => format!("Reading it took more than {} seconds", PATIENCE.as_secs()),
    };
    format!("{what}, so it may be damaged. Open it and save a copy as plain text or .docx.")
}

/// Stops as soon as what has been read passes a limit.
pub fn all(files: Vec<File>, role: Option<Role>, threads: usize) -> Result<Vec<Found>> {
    let of_file = |file: File| {
        ((file.place.folder_of_contents(), file.place.name.clone()), Job::File(file, role))
    };
    // A stack, so that one archive's contents are read before the next is unpacked.
    let mut waiting: Vec<_> = files.into_iter().rev().map(of_file).collect();
    let mut pool = Pool::new(READER, threads, read_one);
    let (mut found, mut documents, mut text_bytes) = (Vec::new(), 0, 0);
    let bar = Bar::new();
    loop {
        while let Some(seat) = pool.free_seat()
            && let Some((tag, job)) = waiting.pop()
        {
            pool.give(seat, tag, job, Some(PATIENCE))?;
        }
        if pool.is_idle() {
            return Ok(found);
        }
        bar.show(
            "Reading the files",
            found.len() as f64 / (found.len() + waiting.len() + 1) as f64,
            None,
        );
        let Some(Ended { tag: (folder, name), output, .. }) = pool.wait() else { continue };
        for item in output
            .unwrap_or_else(|fault| vec![Item::Skipped(Skipped::new(name, reason_for(fault)))])
        {
            if let Item::Document(document) = &item {
                (documents, text_bytes) = (documents + 1, text_bytes + document.text.len());
                check_limits(documents, text_bytes)?;
            }
            match item {
                Item::Entry(source) => {
                    waiting.push(((folder.clone(), source.name.clone()), Job::OutOfArchive(source)))
                }
                item => found.push(Found { folder: folder.clone(), item }),
            }
        }
    }
}
