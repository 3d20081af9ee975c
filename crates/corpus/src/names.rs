//! The parts of a name, its order among others, and its spelling in messages.

use std::cmp::Ordering;

/// Orders names as people do: `s2` before `S10`. Only identical names compare equal.
pub fn natural_cmp(a: &str, b: &str) -> Ordering {
    let (mut x, mut y) = (a, b);
    while let (Some(p), Some(q)) = (x.chars().next(), y.chars().next()) {
        let order = if p.is_ascii_digit() && q.is_ascii_digit() {
            let (m, n) = (take_digits(&mut x), take_digits(&mut y));
            let (m, n) = (m.trim_start_matches('0'), n.trim_start_matches('0'));
            m.len().cmp(&n.len()).then(m.cmp(n))
        } else {
            (x, y) = (&x[p.len_utf8()..], &y[q.len_utf8()..]);
            rank(p).cmp(&rank(q))
        };
        if order.is_ne() {
            return order;
        }
    }
    x.len().cmp(&y.len()).then(a.cmp(b))
}

/// A folder's files stay together, and `a.txt` comes before `a 2.txt`.
fn rank(c: char) -> char {
    match c {
        '/' => '\0',
        '.' => '\u{1}',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Removes the leading digits from `text` and returns them.
pub(crate) fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    digits
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The file that a link in the file `base` points to.
pub(crate) fn resolve(base: &str, link: &str) -> String {
    let mut path: Vec<&str> =
        if link.starts_with('/') { Vec::new() } else { base.split('/').collect() };
    path.pop();
    for step in link.split('/') {
        match step {
            ".." => drop(path.pop()),
            "." | "" => {}
            _ => path.push(step),
        }
    }
    path.join("/")
}

/// The path without its extension, and the extension. `St. Paul` and `v1.2` have none.
pub fn split_extension(path: &str) -> (&str, &str) {
    let is_extension = |end: &str| {
        end.len() <= 8
            && end.starts_with(|c: char| c.is_ascii_alphabetic())
            && end.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    path.rsplit_once('.').filter(|(_, end)| is_extension(end)).unwrap_or((path, ""))
}

/// What is left of a value when letter case and spaces do not count.
pub(crate) fn fold(value: &str) -> String {
    single_spaced(value).to_lowercase()
}

/// On one line, with one space between words.
pub(crate) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A user's value, short and on one line.
pub(crate) fn cut_short(value: &str) -> String {
    const MOST: usize = 40;
    let shown = value.chars().take(MOST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(value.chars().nth(MOST).map(|_| '…')).collect()
}

pub(crate) fn quoted(value: &str) -> String {
    format!("“{}”", cut_short(value))
}

/// The values to choose from, for a message.
pub(crate) fn listed(values: &[String]) -> String {
    const MOST: usize = 30;
    let shown = values.iter().take(MOST).map(|value| quoted(value));
    shown.chain(values.get(MOST).map(|_| "…".into())).collect::<Vec<_>>().join(", ")
}

/// Whether it is among the words of a list that has spaces between them.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Numbers the repeats: `a`, `a (2)`.
pub(crate) fn make_unique(names: &mut [String]) {
    let mut uses = std::collections::HashMap::new();
    for name in names {
        while let Some(count) = uses.get_mut(name) {
            *count += 1;
            *name = format!("{name} ({count})");
        }
        uses.insert(name.clone(), 1_u32);
    }
}
