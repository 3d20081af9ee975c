//! Measuring, shortening and escaping text without a font at hand.

pub const SIZE: f64 = 12.0;
/// The height of a line of text.
pub const LINE: f64 = 14.0;

/// Makes text safe in XML and HTML, as content or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(' '),
            // XML forbids some of these, and an override of direction would disguise what follows.
            '\0'..='\x1f'
            | '\x7f'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                escaped.push('\u{fffd}');
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// A little more than common sans-serif fonts need.
fn advance(letter: char) -> f64 {
    SIZE * match letter {
        '\u{300}'..='\u{36f}' => 0.0,
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '’' | ' ' => 0.3,
        'f' | 'r' | 't' | '-' | '/' | '(' | ')' => 0.41,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.93,
        '\u{2e80}'.. => 1.05,
        'A'..='Z' | '\u{370}'.. => 0.7,
        _ => 0.61,
    }
}

pub fn width(text: &str) -> f64 {
    text.chars().map(advance).sum()
}

pub fn widest<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> f64 {
    texts.into_iter().map(|text| width(text.as_ref())).fold(0.0, f64::max).ceil()
}

/// Cuts the middle, since names differ most at their ends.
pub fn shorten(text: &str, room: f64) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let mut left = room - advance('…');
    let (mut head, mut tail, mut letters) = (String::new(), Vec::new(), text.chars());
    for from_end in [false, true].into_iter().cycle() {
        let Some(letter) = (if from_end { letters.next_back() } else { letters.next() }) else {
            break;
        };
        left -= advance(letter);
        match from_end {
            _ if left < 0.0 => break,
            true => tail.push(letter),
            false => head.push(letter),
        }
    }
    head.chars().chain(['…']).chain(tail.into_iter().rev()).collect()
}

/// Nothing is left out: a word that is longer than a line is broken.
pub fn wrap(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + advance(' ') + width(word) <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => {
                let mut line = String::new();
                for letter in word.chars() {
                    if !line.is_empty() && width(&line) + advance(letter) > room {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(letter);
                }
                lines.push(line);
            }
        }
    }
    lines
}

/// Names up to this long are left whole, since their common part costs little and tells something.
const SHORT_ENOUGH: usize = 24;

/// The names without an extension that all of them have and, if they are long, without the words
/// that all of them start or end with.
pub fn short_names(names: &[String]) -> Vec<&str> {
    let extension = names.first().and_then(|name| Some(&name[name.rfind('.')?..])).filter(|end| {
        end.len() <= 5
            && end[1..].chars().all(|letter| letter.is_ascii_alphabetic())
            && names.iter().all(|name| name.len() > end.len() && name.ends_with(end))
    });
    let mut names: Vec<&str> =
        names.iter().map(|name| &name[..name.len() - extension.map_or(0, str::len)]).collect();
    if names.len() < 2 || names.iter().all(|name| name.chars().nth(SHORT_ENOUGH).is_none()) {
        return names;
    }
    let (first, is_joint) = (names[0], |letter: char| !letter.is_alphanumeric());
    let starts = first.match_indices(is_joint).map(|(at, joint)| &first[..at + joint.len()]);
    let start = starts
        .take_while(|start| {
            names.iter().all(|name| name.len() > start.len() && name.starts_with(start))
        })
        .last();
    names.iter_mut().for_each(|name| *name = &name[start.map_or(0, str::len)..]);
    let first = names[0];
    let ends = first.rmatch_indices(is_joint).map(|(at, _)| &first[at..]);
    let end = ends
        .take_while(|end| names.iter().all(|name| name.len() > end.len() && name.ends_with(end)))
        .last();
    names.iter().map(|name| &name[..name.len() - end.map_or(0, str::len)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_name_fits_and_keeps_both_ends() {
        let short = shorten("interviews/second round/session 17", 110.0);
        assert!(width(&short) <= 110.0);
        assert!(short.starts_with("inter") && short.ends_with("17") && short.contains('…'));
    }

    #[test]
    fn long_names_are_cut_to_what_differs() {
        let names = ["Ann Lee", "Anna Li"]
            .map(|name| format!("Year 11 History - {name} - final submission.docx"));
        assert_eq!(short_names(&names), ["Ann Lee", "Anna Li"]);
        assert_eq!(
            short_names(&["session 1".into(), "session 2".into()]),
            ["session 1", "session 2"]
        );
    }

    #[test]
    fn only_a_common_extension_is_dropped() {
        assert_eq!(short_names(&["a.txt".into(), "b.txt".into()]), ["a", "b"]);
        assert_eq!(short_names(&["a.txt".into(), "a.pdf".into()]), ["a.txt", "a.pdf"]);
    }
}
