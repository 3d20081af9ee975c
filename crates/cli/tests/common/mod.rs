//! Runs the built command in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub const TEXTKIN: &str = env!("CARGO_BIN_EXE_textkin");

pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Any program, with this folder as its home.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn run_with<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Ran {
        let output = self.program(TEXTKIN).args(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Ran { status: output.status.code(), out, err }
    }

    /// `line` is split at spaces, and must succeed.
    #[track_caller]
    pub fn run(&self, line: &str) -> Ran {
        let ran = self.run_with(line.split_whitespace());
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
        ran
    }

    #[track_caller]
    pub fn analyze(&self, line: &str) -> Value {
        self.run(&format!("analyze {line} --json")).out.parse().unwrap()
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

pub fn names(entries: &Value) -> Vec<&str> {
    list(entries).iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

pub fn labels(solution: &Value) -> Vec<usize> {
    serde_json::from_value(solution["labels"].clone()).unwrap()
}

/// The names and the rows of a CSV matrix.
pub fn matrix(csv: &str) -> (Vec<String>, Vec<Vec<f64>>) {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let numbers =
        |row: &csv::StringRecord| row.iter().skip(1).map(|cell| cell.parse().unwrap()).collect();
    reader.records().map(Result::unwrap).map(|row| (row[0].to_owned(), numbers(&row))).unzip()
}

pub fn warns(report: &Value, phrase: &str) -> bool {
    list(&report["warnings"]).iter().any(|warning| warning.as_str().unwrap().contains(phrase))
}
