//! Tests the Python package as a user gets it: from its wheel, and away from the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::{self, PROGRAMS};

/// Unoptimised, and of the crates that the Rust tests have compiled.
fn build(shell: &Shell, python: &Path, folder: &Path) -> Result<PathBuf> {
    cmd!(
        shell,
        "{python} -m maturin build --profile dev --features as-in-workspace --interpreter {python} --out {folder}"
    )
    .run()?;
    shell.read_dir(folder)?.pop().context("maturin left no wheel")
}

pub fn test(shell: &Shell) -> Result<()> {
    let (tools, root, away) =
        (tools::python(shell)?, shell.current_dir(), shell.create_temp_dir()?);
    let wheel = build(shell, &tools, &away.path().join("wheels"))?;
    let _away = shell.push_dir(away.path());
    let python = away.path().join("venv").join(PROGRAMS).join("python");
    cmd!(shell, "{tools} -m venv venv").run()?;
    tools::pip_install(shell, &python, &[&wheel.to_string_lossy()])?;

    // First with NumPy alone, which is all that the wheel asks for.
    let tests = root.join("tests/python");
    let alone = tests.join("with_numpy_alone.py");
    cmd!(shell, "{python} -B {alone}").run()?;

    // Then it borrows pytest, mypy, pandas and the like, which spares installing them again.
    let print_folder = "import sysconfig; print(sysconfig.get_path('purelib'))";
    let [own, borrowed] = [&python, &tools].map(|it| cmd!(shell, "{it} -c {print_folder}").read());
    shell.write_file(Path::new(&own?).join("tools.pth"), borrowed?)?;
    cmd!(shell, "{python} -m mypy --strict --ignore-missing-imports {tests}").run()?;
    cmd!(shell, "{python} -m mypy.stubtest --mypy-config-file {root}/pyproject.toml textkin")
        .run()?;
    Ok(cmd!(shell, "{python} -B -m pytest -q -p no:cacheprovider {tests}").run()?)
}
