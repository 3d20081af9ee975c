//! The linters and the tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::dist::{self, Build};
use crate::system::{
    self, CHROMIUM, FIREFOX, NPM, PANDOC, PARALLEL, PDFTOTEXT, PYTHON, Program, R,
};
use crate::tools::{self, WASM};

const LAST_RELEASE: &str = "92db7d5";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// rustfmt, clippy, ESLint, the TypeScript checker, Ruff, mypy and the dependencies' licences
    Lint,
    /// The Rust tests
    Rust,
    /// The exports, opened by other people's readers
    Exports,
    /// The Python package as it is installed from its wheel, and the manual's Python and R
    Python,
    /// The release build in Chromium and Firefox
    Browser,
}

impl Part {
    fn needs(self) -> &'static [Program] {
        match self {
            Self::Lint => &[NPM, PYTHON],
            Self::Rust => &[PARALLEL],
            Self::Exports => &[PYTHON],
            Self::Python => &[PYTHON, R],
            Self::Browser => &[NPM, CHROMIUM, FIREFOX],
        }
    }
}

pub fn run(shell: &Shell, parts: &[Part]) -> Result<()> {
    let parts = if parts.is_empty() { Part::value_variants() } else { parts };
    system::provide(shell, parts.iter().flat_map(|part| part.needs()))?;
    tools::rust(shell)?;
    parts.iter().try_for_each(|part| match part {
        Part::Lint => lint(shell),
        Part::Rust => Ok(cmd!(shell, "cargo test --workspace --locked").run()?),
        Part::Exports => exports(shell),
        Part::Python => command(shell).and_then(|()| crate::wheel::test(shell)),
        Part::Browser => browser(shell, "test", &[]),
    })
}

fn lint(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    cmd!(shell, "cargo clippy -p textkin-page -p textkin-workers --all-targets --target {WASM} -- -D warnings")
        .run()?;
    crate::licences::check(shell)?;
    let npm = tools::npm_packages(shell)?;
    cmd!(shell, "{npm} run --prefix tests lint").run()?;
    let python = tools::python(shell)?;
    for folder in ["python/textkin", "tests/bench", "tests/accuracy", "tests/readers"] {
        cmd!(
            shell,
            "{python} -m mypy --strict --ignore-missing-imports --cache-dir target/mypy {folder}"
        )
        .run()?;
    }
    cmd!(shell, "{python} -m ruff check --no-cache python tests").run()?;
    Ok(cmd!(shell, "{python} -m ruff format --no-cache --check python tests").run()?)
}

/// Tells the other tests where the command is. It is the Rust tests' own build, which spares another.
fn command(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo test --workspace --locked --no-run --quiet").run()?;
    shell.set_var("TEXTKIN", tools::target_folder(shell).join("debug/textkin"));
    Ok(())
}

/// The same for measurements.
fn release_command(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --release --package textkin").run()?;
    shell.set_var("TEXTKIN", tools::target_folder(shell).join("release/textkin"));
    Ok(())
}

fn exports(shell: &Shell) -> Result<()> {
    let python = tools::python(shell)?;
    command(shell)?;
    Ok(cmd!(shell, "{python} -B -m pytest -q -p no:cacheprovider tests/exports").run()?)
}

fn browser(shell: &Shell, script: &str, arguments: &[String]) -> Result<()> {
    let npm = tools::browser_tests(shell)?;
    dist::build(shell, Build::Release)?;
    if script == "bench" {
        release_command(shell)?
    } else {
        command(shell)?
    }
    Ok(cmd!(shell, "{npm} run --silent --prefix tests {script} -- {arguments...}").run()?)
}

fn use_corpora(shell: &Shell, folder: &Path) -> Result<()> {
    let found = shell.current_dir().join(folder);
    ensure!(
        found.join("corpora").is_dir(),
        "{} holds no corpora/. Name the folder that does.",
        folder.display()
    );
    shell.set_var("TEXTKIN_CORPORA", found);
    Ok(())
}

pub fn on_corpora(shell: &Shell, folder: &Path, with_browser: bool) -> Result<()> {
    use_corpora(shell, folder)?;
    tools::rust(shell)?;
    cmd!(shell, "cargo test --workspace --locked --no-fail-fast --tests -- --ignored --nocapture")
        .run()?;
    readers(shell)?;
    if with_browser { browser(shell, "corpora", &[]) } else { Ok(()) }
}

/// Compares the words that are read with those that other people's readers find.
fn readers(shell: &Shell) -> Result<()> {
    system::provide(shell, [&PYTHON, &PANDOC, &PDFTOTEXT])?;
    let python = tools::python(shell)?;
    command(shell)?;
    Ok(cmd!(shell, "{python} -B -m pytest -q -p no:cacheprovider tests/readers").run()?)
}

pub fn accuracy(shell: &Shell, corpora: &Path, measures: &[String]) -> Result<()> {
    use_corpora(shell, corpora)?;
    let python = tools::python(shell)?;
    if measures.is_empty() || measures.iter().any(|name| name.starts_with("vectors")) {
        tools::pip_install(shell, &python, &["-r", "tests/accuracy/requirements.txt"])?;
    }
    tools::rust(shell)?;
    if shell.var_os("TEXTKIN").is_none() {
        release_command(shell)?;
    }
    Ok(cmd!(shell, "{python} -B tests/accuracy/main.py {measures...}").run()?)
}

pub fn bench(shell: &Shell, corpora: &Path, measures: &[String]) -> Result<()> {
    use_corpora(shell, corpora)?;
    let asks_for = |name: &str| measures.is_empty() || measures.iter().any(|it| it == name);
    shell.set_var("TEXTKIN_PYTHON", tools::python(shell)?);
    if asks_for("engine") || asks_for("growth") {
        let folder = in_last_release(shell, &["build", "--release", "--package", "textkin"])?;
        shell.set_var("TEXTKIN_RELEASED", folder.join("target/release/textkin"));
    }
    if asks_for("posts") {
        let folder = in_last_release(shell, &["xtask", "dist"])?;
        shell.set_var("TEXTKIN_RELEASED_SITE", folder.join("dist"));
    }
    browser(shell, "bench", measures)
}

/// Runs Cargo in a copy of the last release, which is a peer, and returns that folder.
fn in_last_release(shell: &Shell, arguments: &[&str]) -> Result<PathBuf> {
    tools::rust(shell)?;
    let folder = tools::target_folder(shell).join(format!("release-{LAST_RELEASE}"));
    let archive = folder.join("source.tar");
    if !folder.join("Cargo.toml").exists() {
        shell.create_dir(&folder)?;
        cmd!(shell, "git archive --output {archive} {LAST_RELEASE}").run()?;
        cmd!(shell, "tar -xf {archive} -C {folder}").run()?;
    }
    let _tools = shell.push_env("TEXTKIN_TOOLS", tools::home(shell));
    let _target = shell.push_env("CARGO_TARGET_DIR", folder.join("target"));
    let _inside = shell.push_dir(&folder);
    cmd!(shell, "cargo {arguments...}").run()?;
    Ok(folder)
}
