//! Folders as lists of files, and those as zip archives.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

/// A path with `/` between its parts, and the file's bytes.
pub type NamedFile = (String, Vec<u8>);

pub fn files_below(folder: &Path) -> Result<Vec<NamedFile>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.push((name, fs::read(entry.path())?));
        }
    }
    Ok(files)
}

pub fn write(target: &Path, files: &[NamedFile]) -> Result<()> {
    let mut archive = zip::ZipWriter::new(File::create(target)?);
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(9)))?;
        archive.write_all(bytes)?;
    }
    archive.finish()?;
    Ok(())
}
