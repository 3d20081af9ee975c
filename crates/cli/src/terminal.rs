//! Standard output and standard error. Names and texts pass through here, so that none can steer
//! the terminal.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result};
use console::{Term, style};
use textkin_analysis::internal::words::listed;

/// Spells out control characters as JSON does, so that JSON stays valid.
fn escaped(text: &str, kept: &[char]) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        let turns_direction = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (letter.is_control() || turns_direction) && !kept.contains(&letter) {
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// The text as one harmless line.
pub fn safe(text: &str) -> String {
    escaped(text, &[])
}

fn safe_lines(text: &str) -> String {
    escaped(&text.replace("\r\n", "\n"), &['\n', '\t'])
}

/// How wide running text may be; `None` if this is no terminal.
pub fn width_of(terminal: &Term) -> Option<usize> {
    terminal.size_checked().map(|(_, columns)| usize::from(columns).clamp(40, 100))
}

/// Breaks lines at spaces only, so that names and flags stay whole.
pub fn wrapped(text: &str, width: usize, first_indent: &str, indent: &str) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first_indent).subsequent_indent(indent))
}

/// A message on standard error. In a log it stays on one line.
pub fn say(kind: &str, message: &str) {
    let kind = style(format!("{kind}:")).for_stderr().bold();
    let mut line = format!("{kind} {}", safe(message));
    if let Some(width) = width_of(&Term::stderr()) {
        line = wrapped(&line, width, "", "  ");
    }
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn list_skipped(skipped: &[(String, String)]) {
    for (name, reason) in skipped {
        say("Skipped", &format!("{name}: {reason}"));
    }
}

pub fn say_lines(lines: &str) {
    let _ = write!(io::stderr(), "{}", safe_lines(lines));
}

pub fn with_flags(message: &str, flags: &[String]) -> String {
    match listed(flags, "or") {
        flags if flags.is_empty() => message.to_owned(),
        flags => format!("{message} Try {flags}."),
    }
}

/// Data for standard output. A file or a pipe gets it exactly.
pub fn print_data(pieces: impl IntoIterator<Item = String>) -> Result<()> {
    let is_terminal = io::stdout().is_terminal();
    print(pieces.into_iter().map(|piece| if is_terminal { safe_lines(&piece) } else { piece }))
}

/// For what has been made [`safe`] already.
pub fn print(pieces: impl IntoIterator<Item = String>) -> Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let written = pieces.into_iter().try_for_each(|piece| output.write_all(piece.as_bytes()));
    written.and_then(|()| output.flush()).context("The result cannot be written")
}

#[test]
fn control_characters_are_spelt_out_and_scripts_are_left_alone() {
    assert_eq!(safe("a\x1b[2J\n\u{9b}\u{202e}שלום"), r"a\u001b[2J\u000a\u009b\u202eשלום");
    assert_eq!(safe_lines("a\tb\r\nc\rd\x07\n"), "a\tb\nc\\u000dd\\u0007\n");
}
