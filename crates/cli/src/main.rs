//! The `textkin` command. docs/command.md is its manual.

mod arguments;
mod commands;
mod flags;
mod input;
mod output;
mod run;
mod summary;
mod terminal;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use textkin_analysis::{Error, serve_as_reader};

use arguments::{Arguments, Command};

const UNUSABLE_INPUT: u8 = 2;

fn main() -> ExitCode {
    // A panic's own message may quote a text, so it is never printed raw.
    std::panic::set_hook(Box::new(|panic| {
        terminal::say("Fault in textkin", &panic.to_string().replace('\n', " "));
    }));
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
        Command::Apply(apply) => commands::apply(&apply),
        Command::Distances(distances) => commands::distances(&distances),
        Command::Text(text) => commands::text(&text),
        Command::Merge(merge) => commands::merge(&merge),
        Command::ServeAsReader => return serve_as_reader(),
    };
    result.map_or_else(|error| explain(&error), |()| ExitCode::SUCCESS)
}

fn explain(error: &anyhow::Error) -> ExitCode {
    if let Some(problem) = error.downcast_ref::<Error>().filter(|error| error.is_about_input()) {
        terminal::say("Error", &terminal::with_flags(&problem.to_string(), problem.flags()));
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
