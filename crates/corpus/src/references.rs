//! Where a text lists its references. Two writers who cite the same works share these lines, and
//! are no more alike for it.

use std::ops::Range;

const HEADINGS: &[&str] = &[
    "references",
    "reference list",
    "list of references",
    "bibliography",
    "works cited",
    "works consulted",
    "literature",
    "literature cited",
    "sources",
    "literatur",
    "literaturverzeichnis",
    "quellen",
    "quellenverzeichnis",
    "bibliographie",
    "références",
    "referencias",
    "referências",
    "bibliografía",
    "bibliografia",
    "bibliografie",
    "literatuur",
    "literatuurlijst",
    "bronnen",
    "referenser",
    "källor",
    "lähteet",
    "kaynakça",
    "литература",
    "список литературы",
    "βιβλιογραφία",
    "المراجع",
    "参考文献",
    "참고문헌",
];
/// A longer line is a paragraph, whatever it starts with.
const LONGEST_ENTRY: usize = 500;

/// The byte ranges of the lists, each of whole lines and in the order of the text.
///
/// Under a heading such as "References", a list lasts while lines give a year or an address.
/// Without one it takes two such lines together that each start with an author and initials.
pub(crate) fn reference_lists(text: &str) -> Vec<Range<usize>> {
    let mut lists = Vec::new();
    let mut open: Option<List> = None;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let line = line.trim();
        let is_entry = line.len() <= LONGEST_ENTRY && has_year_or_address(line);
        let is_authored = is_entry && starts_with_author(line);
        let has_lapsed = |list: &mut List| end - list.range.end > LONGEST_ENTRY && !is_entry;
        lists.extend(open.take_if(has_lapsed).and_then(List::finish));
        match &mut open {
            Some(list) if is_authored || (is_entry && list.is_headed) => {
                (list.range.end, list.entries) = (end, list.entries + 1);
                list.is_wrapped = !line.ends_with('.') && !line.contains("://");
            }
            _ if is_heading(line) || is_authored => {
                let list = List {
                    range: start..end,
                    is_headed: !is_authored,
                    entries: usize::from(is_authored),
                    is_wrapped: false,
                };
                lists.extend(open.replace(list).and_then(List::finish));
            }
            Some(list) if list.is_wrapped => {
                (list.range.end, list.is_wrapped) = (end, false);
            }
            _ => {}
        }
    }
    lists.extend(open.and_then(List::finish));
    lists
}

/// The places of the texts that have such lists, each with the rest of its text. A text that is
/// mostly references is a bibliography, and stays.
pub(crate) fn without_references(texts: &[&str]) -> Vec<(usize, String)> {
    let rest_of = |(place, text): (usize, &&str)| {
        let (mut rest, mut end) = (String::new(), 0);
        for list in reference_lists(text) {
            rest += &text[std::mem::replace(&mut end, list.end)..list.start];
        }
        (end > 0).then(|| (place, rest + &text[end..])).filter(|it| 4 * it.1.len() >= text.len())
    };
    texts.iter().enumerate().filter_map(rest_of).collect()
}

struct List {
    range: Range<usize>,
    is_headed: bool,
    entries: usize,
    /// Its last entry seems to go on in the next line.
    is_wrapped: bool,
}

impl List {
    fn finish(self) -> Option<Range<usize>> {
        (self.entries + usize::from(self.is_headed) >= 2).then_some(self.range)
    }
}

fn is_heading(line: &str) -> bool {
    let words = line.trim_matches(|c: char| !c.is_alphabetic());
    words.len() <= 40 && HEADINGS.contains(&words.to_lowercase().as_str())
}

fn has_year_or_address(line: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && ("1500".."2100").contains(&digits);
    line.split(|c: char| !c.is_ascii_digit()).any(is_year)
        || ["://", "www.", "doi:", "n.d."].iter().any(|sign| line.contains(sign))
}

/// "Okafor, N.", "Okafor, Ngozi.", "Okafor NA," or "N. Okafor,", after any number or bullet.
fn starts_with_author(line: &str) -> bool {
    let mut words = line.trim_start_matches(|c: char| !c.is_alphabetic()).split_whitespace();
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let is_initials = |word: &str| {
        let mut letters = word.chars().filter(|c| c.is_alphabetic());
        word.ends_with(['.', ','])
            && letters.clone().count() <= 3
            && letters.all(char::is_uppercase)
    };
    [first, second].iter().all(|word| word.starts_with(char::is_uppercase))
        && (is_initials(second)
            || (first.ends_with(',') && second.ends_with('.'))
            || (is_initials(first) && second.ends_with([',', '.'])))
}
