//! Saved analyses on disk.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use textkin_pipeline::{Opening, Problem, is_saved_analysis};

use super::unreadable;

pub fn is_one(path: &Path) -> bool {
    let mut start = Vec::new();
    // Looking into a pipe would use up its first bytes. A failure shows when the file is read.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    }
    !path.is_dir() && is_saved_analysis(&path.to_string_lossy(), &start)
}

/// One saved analysis, or several shards of one.
pub fn open(paths: &[impl AsRef<Path>]) -> Result<Opening, Problem> {
    let mut opening = Opening::default();
    for path in paths.iter().map(AsRef::as_ref) {
        let file = File::open(path).map_err(|error| unreadable(path, &error))?;
        opening.start_file();
        for line in BufReader::new(file).split(b'\n') {
            let line = line.map_err(|error| unreadable(path, &error))?;
            let in_file = |problem| Problem::new(format!("{}: {problem}", path.display()));
            opening.add_line(&String::from_utf8_lossy(&line)).map_err(in_file)?;
        }
    }
    Ok(opening)
}
