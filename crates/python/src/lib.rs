//! `textkin._native`, on which `python/textkin` is built. Its types are in `_native.pyi` there.

mod analysis;
mod background;

use pyo3::prelude::*;

pyo3::create_exception!(
    textkin,
    InputError,
    pyo3::exceptions::PyValueError,
    "The texts or the settings cannot be used. The message names the cause and the remedy."
);

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{InputError, analysis::Analysis};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Says how to start the command, whose processes read the files.
    #[pyfunction]
    fn set_program(program: PathBuf, arguments: Vec<OsString>) {
        textkin::set_program(program, arguments);
    }

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn command(arguments: Vec<OsString>) -> u8 {
        let status = std::panic::catch_unwind(|| textkin::main(arguments));
        let status = status.unwrap_or(ExitCode::FAILURE);
        (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
    }

    #[pyfunction]
    fn is_saved(path: PathBuf) -> bool {
        textkin::is_saved(&path)
    }
}
