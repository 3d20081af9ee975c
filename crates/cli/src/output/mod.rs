//! Results as files.

mod files;
mod picture;

use std::io::BufRead;
use std::path::Path;

use anyhow::{Context, Result};
use textkin_analysis::internal::words::{counted, listed};
use textkin_analysis::{Analysis, CodedSheet, Error, Report};

pub use files::{CODES, check_folder, check_save_path, prepare_folder, write_file};

use crate::input::{self, Input};
use crate::terminal;
use picture::Painter;

/// Whether saving to `path` would replace an input that has texts in it.
pub fn replaces_texts(path: &Path, input: &Input) -> Result<bool, Error> {
    let Ok(target) = path.canonicalize() else { return Ok(false) };
    if !input.saved.iter().any(|saved| saved.canonicalize().is_ok_and(|saved| saved == target)) {
        return Ok(false);
    }
    Ok(input::open(path)?
        .split(b'\n')
        .map_while(Result::ok)
        .any(|line| line.starts_with(b"{\"text\":")))
}

pub fn save(analysis: &Analysis, path: &Path, with_texts: bool) -> Result<()> {
    if with_texts && analysis.is_of_texts() && !analysis.has_texts() {
        terminal::say(
            "Warning",
            "The texts are not at hand, so they cannot be saved. Give the original files too.",
        );
    }
    write_file(path, analysis.save(with_texts))?;
    terminal::say("Saved", &format!("{}. {}", path.display(), analysis.describe_saved(with_texts)));
    Ok(())
}

/// Gives their names. One that Excel cannot hold costs only itself.
pub fn write_sheets(
    sheets: impl Iterator<Item = CodedSheet>,
    folder: &Path,
) -> Result<Vec<String>> {
    let mut written = Vec::new();
    for (name, bytes) in sheets {
        match bytes {
            Ok(bytes) => drop(write_file(&folder.join(written.push_mut(name)), [bytes])?),
            Err(why) => terminal::say("Warning", &why.to_string()),
        }
    }
    Ok(written)
}

/// The user's sheets, every export that is available, and every figure as SVG and PNG.
pub fn write_folder(analysis: &Analysis, report: &Report, folder: &Path) -> Result<()> {
    let mut written = write_sheets(analysis.coded_sheets(), folder)?;
    for export in report.exports() {
        write_file(&folder.join(export.file_name()), report.export(export))?;
        written.push(export.file_name().to_owned());
    }
    let painter = Painter::new();
    for (stem, svg) in report.figures() {
        let png = painter.png(&svg).with_context(|| format!("{stem}.png cannot be drawn"))?;
        for (name, bytes) in
            [(format!("{stem}.svg"), svg.into_bytes()), (format!("{stem}.png"), png)]
        {
            write_file(&folder.join(&name), [bytes])?;
            written.push(name);
        }
    }
    terminal::say(
        "Written",
        &format!("{} in {}", counted(written.len(), "file"), folder.display()),
    );
    // They may have been edited or be the user's own, so they are not removed.
    let mut earlier = files::results_in(folder);
    earlier.retain(|name| !written.contains(name));
    if !earlier.is_empty() {
        let (folder, names) = (folder.display(), listed(earlier, "and"));
        let text = format!(
            "{folder} also has files that are not from this run: {names}. Remove them, or use a new folder."
        );
        terminal::say("Warning", &text);
    }
    Ok(())
}
