//! Finds the programs that a chore needs, and installs or names the missing ones.
//! What is installed goes into `.tools/`, or the folder named by `TEXTKIN_TOOLS`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::system;

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
/// conda-forge's compiler and its wasm library must be one version.
const CONDA_RUST_VERSION: &str = "1.96.0";
pub const PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };

pub fn home(shell: &Shell) -> PathBuf {
    shell.var_os("TEXTKIN_TOOLS").map_or_else(|| shell.current_dir().join(".tools"), PathBuf::from)
}

pub fn find(shell: &Shell, program: &str) -> Option<PathBuf> {
    which::which_in(program, shell.var_os("PATH"), shell.current_dir()).ok()
}

fn put_first_on_path(shell: &Shell, folder: &Path) -> Result<()> {
    let path = shell.var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(folder.to_owned()).chain(env::split_paths(&path));
    shell.set_var("PATH", env::join_paths(folders)?);
    Ok(())
}

fn has_wasm_target(shell: &Shell) -> bool {
    cmd!(shell, "rustc --print target-libdir --target {WASM}")
        .read()
        .is_ok_and(|folder| Path::new(&folder).exists())
}

/// A compiler that can target WebAssembly.
pub fn rust(shell: &Shell) -> Result<()> {
    let conda = home(shell).join("conda");
    if conda.join("bin/rustc").exists() {
        return put_first_on_path(shell, &conda.join("bin"));
    }
    if has_wasm_target(shell) || cmd!(shell, "rustup target add {WASM}").run().is_ok() {
        return Ok(());
    }
    if find(shell, "micromamba").is_none() {
        bail!("Rust's WebAssembly target is missing. Install it with `rustup target add {WASM}`.");
    }
    eprintln!("rustup could not add the WebAssembly target; taking a toolchain from conda-forge.");
    cmd!(
        shell,
        "micromamba create --yes --quiet --prefix {conda} --channel conda-forge
         rust={CONDA_RUST_VERSION} rust-std-{WASM}={CONDA_RUST_VERSION} trunk={TRUNK_VERSION} binaryen"
    )
    .run()?;
    put_first_on_path(shell, &conda.join("bin"))
}

/// Puts a `wasm-bindgen` of the lock file's version on the path.
pub fn wasm_bindgen(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --package textkin-wasm-bindgen").run()?;
    put_first_on_path(shell, &target_folder(shell).join("debug"))
}

/// Ready-built if it can be had so, since compiling it takes as long as the page does.
pub fn trunk(shell: &Shell) -> Result<()> {
    let home = home(shell);
    let conda = home.join("conda-trunk");
    put_first_on_path(shell, &home.join("bin"))?;
    put_first_on_path(shell, &conda.join("bin"))?;
    let mut ways = [
        cmd!(shell, "micromamba create --yes --quiet --prefix {conda} --channel conda-forge trunk={TRUNK_VERSION}"),
        cmd!(shell, "cargo install trunk --debug --locked --version {TRUNK_VERSION} --root {home}"),
    ]
    .into_iter();
    while find(shell, "trunk").is_none() {
        let way = ways.next().context(
            "Trunk could not be installed. Install it yourself: see https://trunkrs.dev",
        )?;
        if let Err(error) = way.run() {
            eprintln!("{error}");
        }
    }
    Ok(())
}

pub fn target_folder(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

pub fn npm(shell: &Shell) -> Result<PathBuf> {
    system::NPM.require(shell)
}

/// The npm packages in `tests/`: Playwright, axe-core, wasm-opt and the JavaScript linters.
pub fn npm_packages(shell: &Shell) -> Result<PathBuf> {
    let npm = npm(shell)?;
    let _tests = shell.push_dir("tests");
    let wanted = shell.read_file("package-lock.json")?;
    let installed = "node_modules/.installed-from";
    if shell.read_file(installed).ok().as_ref() != Some(&wanted) {
        cmd!(shell, "{npm} ci --no-audit --no-fund").run()?;
        shell.write_file(installed, wanted)?;
    }
    Ok(npm)
}

pub fn browser_tests(shell: &Shell) -> Result<PathBuf> {
    shell.set_var("CHROMIUM", system::CHROMIUM.require(shell)?);
    shell.set_var("FIREFOX", system::FIREFOX.require(shell)?);
    let npm = npm_packages(shell)?;
    // The tests hold the page to its download size, which takes wasm-opt.
    if find(shell, "wasm-opt").is_none() {
        put_first_on_path(shell, &shell.current_dir().join("tests/node_modules/.bin"))?;
    }
    Ok(npm)
}

/// A Python with the outside readers that the exports are tested against.
pub fn python(shell: &Shell) -> Result<PathBuf> {
    let environment = home(shell).join("python");
    if !environment.exists() {
        let python = system::PYTHON.require(shell)?;
        cmd!(shell, "{python} -m venv {environment}").run()?;
    }
    let python = environment.join(PROGRAMS).join("python");
    pip_install(shell, &python, &["-r", "tests/requirements.txt"])?;
    Ok(python)
}

pub fn pip_install(shell: &Shell, python: &Path, what: &[&str]) -> Result<()> {
    Ok(cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check {what...}")
        .run()?)
}
