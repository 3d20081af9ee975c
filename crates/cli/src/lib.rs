//! The `textkin` command. docs/command.md is its manual.
//!
//! This interface is internal: it serves the binary and the Python package. Programs use `textkin-analysis`.

mod arguments;
mod commands;
mod flags;
mod input;
mod output;
mod request;
mod run;
mod summary;
mod terminal;

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use textkin_analysis::{Error, serve_as_reader};

use arguments::{Arguments, Command};
pub use commands::spell_out;
pub use input::{is_saved, set_program};
pub use output::{check_save_path, write_file};
pub use request::Request;
pub use summary::of as summary;

const UNUSABLE_INPUT: u8 = 2;

/// The first of the arguments is the program's name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    // A panic's own message may quote a text, so it is never printed raw.
    std::panic::set_hook(Box::new(|panic| {
        terminal::say("Fault in textkin", &panic.to_string().replace('\n', " "));
    }));
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            terminal::say_lines(&mistake.render().to_string());
            return ExitCode::from(UNUSABLE_INPUT);
        }
    };
    let result = match command {
        Command::Analyze(analyze) => commands::analyze(&analyze),
        Command::Apply(apply) => commands::apply(&apply),
        Command::Distances(distances) => commands::distances(&distances),
        Command::Text(text) => commands::text(&text),
        Command::Merge(merge) => commands::merge(&merge),
        Command::ServeAsReader => return serve_as_reader(),
    };
    result.map_or_else(|error| fail(&error), |()| ExitCode::SUCCESS)
}

/// What to say of it, and whether the input is its cause.
pub fn explain(error: &anyhow::Error) -> (String, bool) {
    match error.downcast_ref::<Error>().filter(|error| error.is_about_input()) {
        Some(problem) => (terminal::with_flags(&problem.to_string(), problem.flags()), true),
        None => (format!("{error:#}."), false),
    }
}

fn fail(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` has had all that it wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let (message, is_about_input) = explain(error);
    terminal::say("Error", &message);
    if is_about_input { ExitCode::from(UNUSABLE_INPUT) } else { ExitCode::FAILURE }
}
