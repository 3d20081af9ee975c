//! The programs that come from the operating system's packages.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools::find;

pub struct Program {
    title: &'static str,
    names: &'static [&'static str],
    /// It may hold the program's path.
    variable: Option<&'static str>,
    /// With these arguments, a usable one succeeds.
    probe: &'static [&'static str],
    debian: &'static [&'static str],
}

pub const CHROMIUM: Program = Program {
    title: "Chromium",
    names: &["chromium", "chromium-browser", "google-chrome"],
    variable: Some("CHROMIUM"),
    probe: &[],
    debian: &["chromium", "fonts-dejavu-core"],
};
pub const FIREFOX: Program = Program {
    title: "Firefox",
    names: &["firefox", "firefox-esr"],
    variable: Some("FIREFOX"),
    probe: &[],
    debian: &["firefox-esr"],
};
pub const NPM: Program = Program {
    title: "Node.js 20 or later",
    names: &["npm"],
    variable: None,
    probe: &[],
    debian: &["nodejs", "npm"],
};
pub const PARALLEL: Program = Program {
    title: "GNU parallel",
    names: &["parallel"],
    variable: None,
    probe: &["--version"],
    debian: &["parallel"],
};
pub const PANDOC: Program = Program {
    title: "Pandoc",
    names: &["pandoc"],
    variable: None,
    probe: &[],
    debian: &["pandoc"],
};
pub const PDFTOTEXT: Program = Program {
    title: "Poppler's pdftotext",
    names: &["pdftotext"],
    variable: None,
    probe: &[],
    debian: &["poppler-utils"],
};
pub const PYTHON: Program = Program {
    title: "Python 3.11 or later, with venv",
    names: &["python3", "python"],
    variable: None,
    probe: &["-c", "import ensurepip"],
    debian: &["python3", "python3-venv"],
};
pub const R: Program = Program {
    title: "R",
    names: &["Rscript"],
    variable: None,
    probe: &[],
    debian: &["r-base-core"],
};

impl Program {
    fn find(&self, shell: &Shell) -> Option<PathBuf> {
        let probe = self.probe;
        let works = |path: &PathBuf| {
            probe.is_empty()
                || cmd!(shell, "{path} {probe...}").quiet().ignore_stderr().read().is_ok()
        };
        let named = self.variable.and_then(|name| shell.var_os(name)).map(PathBuf::from);
        named.into_iter().chain(self.names.iter().filter_map(|name| find(shell, name))).find(works)
    }

    pub fn require(&self, shell: &Shell) -> Result<PathBuf> {
        provide(shell, [self])?;
        self.find(shell).with_context(|| format!("{} is missing.", self.title))
    }
}

/// Installs those that are missing where that needs no password, or else names them all at once.
pub fn provide<'a>(shell: &Shell, programs: impl IntoIterator<Item = &'a Program>) -> Result<()> {
    let mut missing: Vec<&Program> =
        programs.into_iter().filter(|program| program.find(shell).is_none()).collect();
    missing.sort_by_key(|program| program.title);
    missing.dedup_by_key(|program| program.title);
    let packages: Vec<&str> = missing.iter().flat_map(|program| program.debian).copied().collect();
    let is_root = || cmd!(shell, "id -u").quiet().read().is_ok_and(|id| id == "0");
    if !missing.is_empty() && find(shell, "apt-get").is_some() && is_root() {
        let (_quiet, packages) = (shell.push_env("DEBIAN_FRONTEND", "noninteractive"), &packages);
        cmd!(shell, "apt-get update").run()?;
        cmd!(shell, "apt-get install --yes --no-install-recommends {packages...}").run()?;
        missing.retain(|program| program.find(shell).is_none());
    }
    ensure!(
        missing.is_empty(),
        "Install these first: {}.\nOn Debian: sudo apt-get install {}\nA browser in an unusual place can be named in CHROMIUM or FIREFOX.",
        missing.iter().map(|program| program.title).collect::<Vec<_>>().join("; "),
        packages.join(" ")
    );
    Ok(())
}
