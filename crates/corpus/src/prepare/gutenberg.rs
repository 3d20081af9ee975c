//! The header and the licence that Project Gutenberg puts round each of its books.

/// Wording that only they have, in lower case and short enough to stand on one line.
const TELLTALES: [&str; 7] = [
    "the project gutenberg ebook of",
    "the project gutenberg etext of",
    "of this project gutenberg e",
    "of the project gutenberg e",
    "full project gutenberg license",
    "project gutenberg literary archive",
    "project gutenberg-tm",
];

#[derive(PartialEq)]
enum Mark {
    HeaderEnds,
    LicenceStarts,
    Other,
}

/// The marks, each with the place of its line's start and end.
fn marks(text: &str) -> impl Iterator<Item = (Mark, usize, usize)> {
    let is_possible = text.contains("utenberg") || text.contains("UTENBERG");
    let mut end = 0;
    text.split_inclusive('\n').take_while(move |_| is_possible).filter_map(move |line| {
        end += line.len();
        Some((mark(line)?, end - line.len(), end))
    })
}

fn mark(line: &str) -> Option<Mark> {
    let is_starred = line.trim_start().starts_with('*');
    if !is_starred && !line.contains("utenberg") && !line.contains("UTENBERG") {
        return None;
    }
    let line = line.trim_start_matches(['*', ' ', '\t']).to_lowercase();
    let names_it = line.contains("project gutenberg");
    let starts = |openings: &[&str]| openings.iter().any(|opening| line.starts_with(opening));
    if (names_it && starts(&["start of th"]))
        || starts(&["end*the small print", "end the small print"])
    {
        Some(Mark::HeaderEnds)
    } else if starts(&["start: full license"])
        || (names_it && starts(&["end of th", "end of project", "the full project gutenberg"]))
    {
        Some(Mark::LicenceStarts)
    } else {
        TELLTALES.iter().any(|telltale| line.contains(telltale)).then_some(Mark::Other)
    }
}

pub(super) fn is_wrapped(text: &str) -> bool {
    marks(text).next().is_some()
}

/// The books in the text, of which there are several if files were joined.
pub(super) fn books(text: &str) -> Vec<&str> {
    let mut books = Vec::new();
    let (mut start, mut has_header) = (Some(0), false);
    for (mark, line_start, line_end) in marks(text) {
        match mark {
            Mark::HeaderEnds if has_header && start.is_some() => {}
            // The oldest files have their small print at either end.
            Mark::HeaderEnds if start.is_some() && line_start * 2 > text.len().max(40_000) => {}
            Mark::HeaderEnds => (start, has_header) = (Some(after_credits(text, line_end)), true),
            Mark::LicenceStarts => {
                books.extend(start.take().and_then(|start| text.get(start..line_start)));
            }
            Mark::Other => {}
        }
    }
    books.extend(start.map(|start| &text[start..]));
    books
}

/// A long title runs the mark on to a second line, and the volunteers' names follow it.
fn after_credits(text: &str, mut start: usize) -> usize {
    let next_line = text[start..].split_inclusive('\n').next().unwrap_or_default();
    if !text[..start].trim_end().ends_with('*') && next_line.trim_end().ends_with("***") {
        start += next_line.len();
    }
    let rest = text[start..].trim_start();
    let are_credits = ["Produced by", "E-text prepared by", "This eBook was produced by"]
        .iter()
        .any(|opening| rest.starts_with(opening));
    match rest.find("\n\n") {
        Some(length @ ..500) if are_credits => text.len() - rest.len() + length,
        _ => start,
    }
}
