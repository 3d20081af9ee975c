//! Results as files.

mod picture;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use textkin_charts::{Figure, Look};
use textkin_export::Export;
use textkin_pipeline::words::counted;
use textkin_pipeline::{Problem, Report, Session};

use crate::input::saved;
use crate::terminal;
use picture::Painter;

/// Hidden, so that a leftover is never taken for a document.
fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".textkin-{}.part", std::process::id()))
}

fn is_stream(path: &Path) -> bool {
    path.is_symlink() || (path.exists() && !path.is_file())
}

fn write_pieces(
    path: &Path,
    pieces: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<File> {
    let mut writer = BufWriter::new(File::create(path)?);
    pieces.into_iter().try_for_each(|piece| writer.write_all(piece.as_ref()))?;
    Ok(writer.into_inner()?)
}

/// Replaces an ordinary file only once the new one is whole. Returns it, open at its end.
pub fn write_file(path: &Path, pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<File> {
    let written = if is_stream(path) {
        write_pieces(path, pieces)
    } else {
        let draft = draft_of(path);
        let written =
            write_pieces(&draft, pieces).and_then(|file| fs::rename(&draft, path).map(|()| file));
        written.inspect_err(|_| drop(fs::remove_file(&draft)))
    };
    written.with_context(|| format!("{} cannot be written", path.display()))
}

fn check_writable(path: &Path, shown: &Path) -> Result<(), Problem> {
    let draft = draft_of(path);
    File::create(&draft)
        .and_then(|_| fs::remove_file(&draft))
        .map_err(|error| unwritable(shown, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("{} cannot be written: {error}. Choose another place.", path.display()))
}

/// Says before a long run what would otherwise fail after it, and guards the user's other files.
pub fn check_save_path(path: &Path) -> Result<(), Problem> {
    let is_taken =
        path.metadata().is_ok_and(|found| found.is_dir() || (found.is_file() && found.len() > 0));
    if is_taken && !saved::is_one(path) {
        let path = path.display();
        return Err(Problem::new(format!(
            "{path} exists and is not a saved analysis, so it is kept. Choose another name."
        )));
    }
    if is_stream(path) { Ok(()) } else { check_writable(path, path) }
}

pub fn prepare_folder(folder: &Path) -> Result<(), Problem> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    check_writable(&folder.join("any"), folder)
}

pub fn saved_lines(session: &Session, with_texts: bool) -> impl Iterator<Item = String> {
    session.saved_lines(with_texts).map(|line| line + "\n")
}

pub fn save(session: &Session, path: &Path, with_texts: bool) -> Result<()> {
    let inputs = session.inputs();
    if with_texts && !inputs.documents.is_empty() && !inputs.has_texts() {
        terminal::say(
            "Warning",
            "The texts are not at hand, so they cannot be saved. Give the original files too.",
        );
    }
    write_file(path, saved_lines(session, with_texts)).map(drop)
}

/// Every export that is available, and every figure as SVG and PNG.
pub fn write_folder(report: &Report, folder: &Path) -> Result<()> {
    let mut count = 0;
    for export in Export::ALL.into_iter().filter(|export| export.is_available(report)) {
        write_file(&folder.join(export.file_name()), export.pieces(report))?;
        count += 1;
    }
    let painter = Painter::new();
    for figure in Figure::all(report) {
        let Some(drawing) = figure.draw(report, &Look::print()) else { continue };
        let stem = figure.file_stem(report);
        write_file(&folder.join(format!("{stem}.svg")), [&drawing.svg])?;
        let png =
            painter.png(&drawing.svg).with_context(|| format!("{stem}.png cannot be drawn"))?;
        write_file(&folder.join(format!("{stem}.png")), [png])?;
        count += 2;
    }
    terminal::say("Written", &format!("{} in {}", counted(count, "file"), folder.display()));
    Ok(())
}
