//! Right-to-left words within a left-to-right sentence. Left alone, neighbouring ones change
//! places and take the commas and numbers between them along.

use std::borrow::Cow;

fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
        | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// The length of the name or phrase that `text` starts with.
fn run_length(text: &str, is_quoted: bool) -> usize {
    if let Some(end) = text.find('”').filter(|_| is_quoted) {
        return end;
    }
    let ends_it = |letter: char| {
        !is_right_to_left(letter) && (letter.is_alphabetic() || ",;:·/()“”".contains(letter))
    };
    let stretch = &text[..text.find(ends_it).unwrap_or(text.len())];
    stretch.trim_end_matches(|letter| !is_right_to_left(letter)).len()
}

/// The text in pieces, each with whether it is to be isolated from those beside it.
pub fn direction_runs(text: &str) -> Vec<(&str, bool)> {
    // With no other letters it is no sentence of ours, and its punctuation is its own.
    let is_all_one = !text.contains(|it: char| it.is_alphabetic() && !is_right_to_left(it));
    let (mut runs, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(is_right_to_left) {
        let (before, from) = rest.split_at(start);
        let is_quoted = before.ends_with('“');
        let end = if is_all_one && !is_quoted { from.len() } else { run_length(from, is_quoted) };
        runs.extend([(before, false), (&from[..end], true)]);
        rest = &from[end..];
    }
    runs.push((rest, false));
    runs.retain(|run| !run.0.is_empty());
    runs
}

/// With Unicode's own marks, for where there is no markup to do it.
pub(crate) fn isolated(text: &str) -> Cow<'_, str> {
    if !text.contains(is_right_to_left) {
        return text.into();
    }
    let marked = |(run, is_isolated): (&str, bool)| match is_isolated {
        true => format!("\u{2068}{run}\u{2069}"),
        false => run.to_owned(),
    };
    direction_runs(text).into_iter().map(marked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_or_quotation_stands_by_itself() {
        let alone = |text| {
            Vec::from_iter(direction_runs(text).into_iter().filter(|it| it.1).map(|it| it.0))
        };
        assert_eq!(alone("Cluster 2: שלום, בית ספר, ماء (12)"), ["שלום", "בית ספר", "ماء"]);
        assert_eq!(alone("Named “שלום, עולם!” today"), ["שלום, עולם!"]);
        assert_eq!(alone("3 שלום, עולם!"), ["שלום, עולם!"]);
        assert_eq!(isolated("after ماء, 12%"), "after \u{2068}ماء\u{2069}, 12%");
        assert_eq!(direction_runs("plain"), [("plain", false)]);
    }
}
