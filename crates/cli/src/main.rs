//! The `textkin` command. docs/command.md is its manual.

mod arguments;
mod checks;
mod commands;
mod flags;
mod input;
mod output;
mod pool;
mod run;
mod summary;
mod terminal;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use textkin_pipeline::Problem;

use arguments::{Arguments, Command};

const UNUSABLE_INPUT: u8 = 2;

fn main() -> ExitCode {
    pool::quieten_panics();
    let command = match Arguments::try_parse() {
        Ok(arguments) => arguments.command,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            terminal::say_lines(&mistake.render().to_string());
            return ExitCode::from(UNUSABLE_INPUT);
        }
    };
    let result = match command {
        Command::Analyze(analyze) => commands::analyze(&analyze),
        Command::Distances(distances) => commands::distances(&distances),
        Command::Text(text) => commands::text(&text),
        Command::Merge(merge) => commands::merge(&merge),
    };
    result.map_or_else(|error| explain(&error), |()| ExitCode::SUCCESS)
}

fn explain(error: &anyhow::Error) -> ExitCode {
    if let Some(problem) = error.downcast_ref::<Problem>() {
        terminal::say("Error", &terminal::with_flags(&problem.message, problem.remedy.as_slice()));
        return ExitCode::from(UNUSABLE_INPUT);
    }
    // A reader such as `head` has had all that it wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    terminal::say("Error", &format!("{error:#}."));
    ExitCode::FAILURE
}
