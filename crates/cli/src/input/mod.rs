//! From the paths on the command line to a collection.

mod find;
mod flags;
mod piped;

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use textkin_analysis::internal::{MAX_FILE_BYTES, check_size, is_saved_analysis};
use textkin_analysis::{Collection, Error, File, Hints, Readers, Role, Vectors};

pub use find::resolved;
pub use flags::Reading;

use crate::arguments::Sources;
use crate::run::Bar;

static PROGRAM: OnceLock<(PathBuf, Vec<OsString>)> = OnceLock::new();

/// Says what starts this command, where that is not the running program itself.
pub fn set_program(program: PathBuf, arguments: Vec<OsString>) {
    PROGRAM.get_or_init(|| (program, arguments));
}

fn readers(count: usize) -> Readers {
    let itself = || Some((std::env::current_exe().ok()?, Vec::new()));
    match PROGRAM.get().cloned().or_else(itself) {
        Some((program, arguments)) => Readers::new(count)
            .in_processes(program, arguments.into_iter().chain(["serve-as-reader".into()])),
        None => Readers::new(count),
    }
}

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

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("{}: {}", path.display(), cause(error)))
}

/// A file's first bytes. A pipe gives none, since looking would use them up.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        // A failure shows when the file is read.
        let _ = fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    }
    start
}

pub fn is_saved(path: &Path) -> bool {
    !path.is_dir() && is_saved_analysis(&path.to_string_lossy(), &start_of(path))
}

pub fn open(path: &Path) -> Result<BufReader<fs::File>, Error> {
    fs::File::open(path).map(BufReader::new).map_err(|error| unreadable(path, &error))
}

fn load(path: &Path) -> Result<Vec<u8>, String> {
    let failed = |error| cause(&error);
    let file: Box<dyn Read> = if piped::is_meant(path) {
        Box::new(io::stdin())
    } else {
        let file = fs::File::open(path).map_err(failed)?;
        check_size("", file.metadata().map_err(failed)?.len()).map_err(|skipped| skipped.reason)?;
        Box::new(file)
    };
    let mut bytes = Vec::new();
    // A pipe does not say how long it is.
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    check_size("", bytes.len() as u64).map_err(|skipped| skipped.reason)?;
    Ok(bytes)
}

fn read_vectors(path: &Path) -> Result<Vectors, Error> {
    let name = path.display().to_string();
    Vectors::read(&name, &load(path).map_err(|cause| Error::new(format!("{name}: {cause}")))?)
}

fn has_extension(file: &find::File, extensions: &[&str]) -> bool {
    let extension = file.path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_sheet(file: &find::File) -> bool {
    piped::is_meant(&file.path)
        || has_extension(
            file,
            &["csv", "tsv", "tab", "xlsx", "xls", "ods", "json", "jsonl", "ndjson"],
        )
}

fn is_archive(file: &find::File) -> bool {
    has_extension(file, &["zip"])
}

/// Everything that a run is going to read.
#[derive(Default)]
pub struct Input {
    pub saved: Vec<PathBuf>,
    files: Vec<(find::File, Hints)>,
    vectors: Option<PathBuf>,
    /// Whether they are to be handed back with their codes.
    pub keeps_sheets: bool,
}

impl Input {
    pub fn of_saved(paths: &[PathBuf]) -> Self {
        Self { saved: paths.to_vec(), ..Self::default() }
    }

    /// Everything in the files and folders, apart from the `excluded` ones.
    pub fn of_paths(
        paths: &[PathBuf],
        excluded: &[&Path],
        reading: &Reading,
    ) -> Result<Self, Error> {
        let (saved, paths): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| is_saved(path));
        let (files, hints) = (find::files(&paths, excluded)?, reading.for_sheets()?);
        let is_alone = files.len() == 1;
        let with_hints = |file: find::File| match reading.role {
            Some(role) if is_sheet(&file) || (is_alone && !is_archive(&file)) => {
                (file, hints.clone().role(role))
            }
            _ => (file, hints.clone()),
        };
        Ok(Self { saved, files: files.into_iter().map(with_hints).collect(), ..Self::default() })
    }

    /// `outputs` are what this run writes, which it does not look for in folders.
    pub fn of_sources(sources: &Sources, outputs: &[&Path]) -> Result<Self, Error> {
        let labels = sources.labels.iter().chain(&sources.vectors).map(PathBuf::as_path);
        let (excluded, reading) =
            (Vec::from_iter(outputs.iter().copied().chain(labels)), &sources.reading);
        let mut input = Self::of_paths(&sources.paths, &excluded, reading)?;
        for (paths, role) in [
            (sources.table.as_slice(), Role::Table),
            (sources.matrix.as_slice(), Role::Matrix),
            (&sources.labels, Role::Labels),
        ] {
            // The flags about sheets are meant for the labels only if there is no other sheet.
            let is_of_others =
                |(file, _): &(find::File, Hints)| is_sheet(file) || sources.paths.is_empty();
            let hints = if input.files.iter().any(is_of_others) {
                reading.for_any_file()?
            } else {
                reading.for_sheets()?
            };
            for path in paths {
                input.files.push((find::File::on_its_own(path)?, hints.clone().role(role)));
            }
        }
        Ok(Self { vectors: sources.vectors.clone(), ..input })
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.saved.iter().chain(self.files.iter().map(|(file, _)| &file.path)).chain(&self.vectors)
    }

    pub fn read(self, threads: usize) -> Result<Collection, Error> {
        let bar = Bar::new();
        self.read_into(Collection::new(), threads, |stage, share| {
            bar.show(stage, share, None);
            true
        })
    }

    pub fn read_into(
        self,
        mut collection: Collection,
        threads: usize,
        goes_on: impl Fn(&'static str, f64) -> bool,
    ) -> Result<Collection, Error> {
        if self.paths().filter(|path| piped::is_meant(path)).count() > 1 {
            return Err(Error::new(
                "Standard input can be read only once. Give “-” once, and files for the rest.",
            ));
        }
        if let Some(path) = &self.vectors {
            collection.set_vectors(read_vectors(path)?);
        }
        if self.keeps_sheets {
            collection.keep_sheets();
        }
        for path in &self.saved {
            collection.add_saved(&path.display().to_string(), open(path)?)?;
        }
        let count = self.files.len() as f64;
        let files = self.files.into_iter().enumerate();
        let files =
            files.take_while(|(done, _)| goes_on("Reading the files", *done as f64 / count));
        let files = files.map(|(_, (found, hints))| {
            let bytes = found.obstacle.map_or_else(|| load(&found.path), Err);
            let name = match &bytes {
                Ok(bytes) if piped::is_meant(&found.path) => piped::name_for(bytes),
                _ => found.name,
            };
            let mut file = File::new(name, bytes);
            if let Some(folder) = found.folder {
                file = file.in_folder(folder);
            }
            file.with_hints(&hints)
        });
        collection.add_files(files, &readers(threads))?;
        Ok(collection)
    }
}
