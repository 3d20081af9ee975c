//! Finds the programs that a chore needs, and installs or names the missing ones.
//! What is installed goes into `.tools/`, or the folder named by `TEXTKIN_TOOLS`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
/// conda-forge's compiler and its wasm library must be one version.
const CONDA_RUST_VERSION: &str = "1.96.0";
const PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };

fn home(shell: &Shell) -> PathBuf {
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

/// Everything that building the page needs.
pub fn page(shell: &Shell) -> Result<()> {
    rust(shell)?;
    let home = home(shell);
    put_first_on_path(shell, &home.join("bin"))?;
    if find(shell, "trunk").is_none() {
        eprintln!("Installing Trunk, once; this takes a few minutes.");
        cmd!(shell, "cargo install trunk --locked --version {TRUNK_VERSION} --root {home}")
            .run()
            .context("Trunk could not be installed. Install it yourself: see https://trunkrs.dev")?;
    }
    cmd!(shell, "cargo build --package textkin-wasm-bindgen --profile tool").run()?;
    put_first_on_path(shell, &target_folder(shell).join("tool"))
}

pub fn target_folder(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

pub fn npm(shell: &Shell) -> Result<PathBuf> {
    find(shell, "npm")
        .context("Node.js 20 or later is missing. Install it from https://nodejs.org.")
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

/// Points `variable` at the first of `names` on the path, unless it is set already.
fn browser(shell: &Shell, variable: &str, names: &[&str]) -> Result<()> {
    if shell.var_os(variable).is_none() {
        let path = names.iter().find_map(|name| find(shell, name)).with_context(|| {
            format!(
                "The browser tests need {}. Install it, or set {variable} to its path.",
                names[0]
            )
        })?;
        shell.set_var(variable, path);
    }
    Ok(())
}

pub fn browser_tests(shell: &Shell) -> Result<PathBuf> {
    browser(shell, "CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])?;
    browser(shell, "FIREFOX", &["firefox", "firefox-esr"])?;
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
        let python = ["python3", "python"].iter().find_map(|name| find(shell, name)).context(
            "The export tests need Python 3.11 or later. Install it from https://python.org.",
        )?;
        cmd!(shell, "{python} -m venv {environment}").run()?;
    }
    let python = environment.join(PROGRAMS).join("python");
    cmd!(
        shell,
        "{python} -m pip install --quiet --disable-pip-version-check -r tests/requirements.txt"
    )
    .run()?;
    Ok(python)
}
