//! The ways in which one line can name the speaker whose turn it opens.

use super::timestamps::after_stamp;
use crate::names::{single_spaced, take_digits};
use crate::tokens::is_word_char;

const LONGEST_NAME: usize = 48;
const MOST_WORDS: usize = 4;
/// Whatever stands before this is a name. It is written after names that do not look like one.
pub(super) const SURE_SEPARATOR: &str = ":\t";
const LONGEST_SURE_NAME: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// `Ann: words`, with or without a time on either side of the name.
    Colon,
    /// `Ann  0:07` or `0:07 Ann`, mostly on a line of its own.
    Timed,
    /// `[Ann] words`, `Ann⇥words` or `ANN. words`.
    Leading,
    /// `Ann` and nothing else.
    Alone,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// Without a remark in brackets after it.
    pub bare_name: &'a str,
    /// Whichever of those two the speaker goes by.
    pub listed: &'a str,
    pub time: &'a str,
    /// Where its line starts in the text, and where the words do.
    pub start: usize,
    pub words: usize,
}

pub(super) struct Candidate<'a> {
    pub tag: Tag<'a>,
    pub style: Style,
    /// Whether it needs no second line to be believed.
    pub looks_like_name: bool,
}

/// "Dr. Lee", "Speaker 2" and "Ann van Dam" are; "She said" is not.
fn is_capitalised(name: &str) -> bool {
    let words = || name.split_whitespace();
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    let is_particle =
        |word: &str| ["van", "von", "de", "der", "den", "da", "di", "del", "la"].contains(&word);
    words().take(1).chain(words().last()).all(|word| !is_lower(word))
        && words().all(|word| !is_lower(word) || is_particle(word))
}

/// A name that can be written before a separator and found again.
pub(super) fn writable(name: &str) -> String {
    let name = single_spaced(&name.replace([':', '：'], " "));
    name[..name.floor_char_boundary(LONGEST_SURE_NAME)].trim_end().to_owned()
}

pub(super) fn is_plain_name(name: &str) -> bool {
    split_name(name).is_some_and(|(found, rest)| {
        rest.is_empty() && found.full == name && found.bare == name && is_capitalised(name)
    })
}

struct Name<'a> {
    full: &'a str,
    bare: &'a str,
    is_bracketed: bool,
}

fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.split_whitespace().count() <= MOST_WORDS
        && (!name.contains(',') || (is_capitalised(name) && !name.ends_with(',')))
}

/// The name at the start of `text`, and what follows it.
fn split_name(text: &str) -> Option<(Name<'_>, &str)> {
    if let Some(inside) = text.strip_prefix('[') {
        let end = inside.bytes().take(LONGEST_SURE_NAME).position(|byte| byte == b']')?;
        let name = inside[..end].trim();
        let bare = name.split(" (").next().unwrap_or(name);
        let rest = &inside[end + 1..];
        return is_name(bare).then_some((Name { full: name, bare, is_bracketed: true }, rest));
    }
    let in_name = |c: char| is_word_char(c) || " .,-_'’@#&".contains(c);
    let stamp_starts = |at: usize, c: char| {
        (c == '#' || (c.is_ascii_digit() && !text[..at].ends_with(char::is_alphanumeric)))
            && after_stamp(&text[at..], true).is_some()
    };
    let mut ends = text.char_indices().chain([(text.len(), '\n')]).take(LONGEST_NAME);
    let (end, _) = ends.find(|&(at, c)| !in_name(c) || stamp_starts(at, c))?;
    let (bare, mut rest) = (text[..end].trim_end_matches([' ', '-']), &text[end..]);
    let mut full = bare;
    // "Ann (laughing)" and "Ann [Guest]".
    if after_stamp(rest, false).is_none()
        && let Some(close) = [('(', b')'), ('[', b']')].iter().find(|pair| rest.starts_with(pair.0))
        && let Some(length) = rest.bytes().take(LONGEST_SURE_NAME).position(|byte| byte == close.1)
    {
        (full, rest) = text.split_at(end + length + 1);
    }
    is_name(bare).then_some((Name { full, bare, is_bracketed: false }, rest))
}

/// What follows the number that counts a line or a turn.
fn after_line_number(line: &str) -> &str {
    let mut rest = line.strip_prefix(['(', '[']).unwrap_or(line);
    let is_number = (1..=6).contains(&take_digits(&mut rest).len());
    let rest = rest.strip_prefix(['.', ')', ']', ':', '|']).unwrap_or(rest);
    if is_number && rest.starts_with([' ', '\t']) { rest.trim_start() } else { line }
}

/// `start` is the line's place in its text.
pub(super) fn parse(line: &str, start: usize) -> Option<Candidate<'_>> {
    let numbered = after_line_number(line.trim_start());
    let unstamped = after_stamp(numbered, true).unwrap_or(numbered).trim_start();
    let time = &numbered[..numbered.len() - unstamped.len()];
    let from_name = unstamped.trim_start_matches([' ', '\t', '-', '–', '*', '>', '|']);
    let candidate = |style, Name { full, bare, .. }, words: &str, looks_like_name| {
        let words = words.trim_start();
        // Where the tag has its line to itself, the words start on the next.
        let words = start + line.len() - words.len() + usize::from(words.is_empty());
        let tag = Tag { name: full, bare_name: bare, listed: bare, time, start, words };
        Some(Candidate { tag, style, looks_like_name })
    };

    let head = &line[..line.floor_char_boundary(LONGEST_SURE_NAME + SURE_SEPARATOR.len())];
    let named = split_name(from_name);
    let Some((name, rest)) = named.filter(|(_, rest)| {
        let rest = rest.trim_start();
        !head.contains(SURE_SEPARATOR) || after_stamp(rest, true).unwrap_or(rest).starts_with(':')
    }) else {
        if let Some((name, _)) = head.split_once(SURE_SEPARATOR)
            && !name.trim().is_empty()
            && !name.contains(':')
        {
            let (words, name) = (&line[name.len() + 1..], name.trim());
            let name = Name { full: name, bare: name, is_bracketed: false };
            return candidate(Style::Colon, name, words, true);
        }
        let (name, words) = in_capitals_before_full_stop(from_name)?;
        return candidate(Style::Leading, name, words, false);
    };

    let is_capitalised = is_capitalised(name.bare);
    let stamped = after_stamp(rest.trim_start_matches([' ', '\t', '-', '–', '|', '•', '·']), true);
    let after_time = stamped.unwrap_or(rest);
    if let Some(words) = after_time.trim_start().strip_prefix([':', '：']) {
        let is_time_or_address = words.starts_with(['/', '\\'])
            || (name.full.ends_with(|c: char| c.is_ascii_digit())
                && words.starts_with(|c: char| c.is_ascii_digit()));
        let is_sure = words.starts_with('\t') || (is_capitalised && !name.bare.contains(','));
        return candidate(Style::Colon, name, words, is_sure).filter(|_| !is_time_or_address);
    }
    let stands_alone = after_time.trim().is_empty();
    let is_set_off = after_time.starts_with('\t') || after_time.starts_with("  ");
    let is_timed = match stamped {
        Some(_) => stands_alone || is_set_off || name.is_bracketed || rest.starts_with(['(', '[']),
        None => !time.is_empty() && (stands_alone || is_set_off || name.is_bracketed),
    };
    if is_timed {
        // After a time, a few words are as likely to be what was said.
        let is_sure = is_capitalised && (stamped.is_some() || !name.bare.ends_with('.'));
        candidate(Style::Timed, name, after_time, is_sure)
    } else if stands_alone {
        candidate(Style::Alone, name, "", is_capitalised)
    } else if name.is_bracketed || after_time.starts_with('\t') {
        candidate(Style::Leading, name, after_time, is_capitalised)
    } else {
        let (name, words) = in_capitals_before_full_stop(from_name)?;
        candidate(Style::Leading, name, words, false)
    }
}

/// As printed plays have it.
fn in_capitals_before_full_stop(text: &str) -> Option<(Name<'_>, &str)> {
    let head = &text[..text.floor_char_boundary(LONGEST_NAME)];
    let capitals = head.find(|c: char| !c.is_uppercase() && c != ' ' && c != '.')?;
    let end = head[..capitals].rfind(". ")?;
    let name = &head[..end];
    (name.len() > 2 && is_name(name))
        .then_some((Name { full: name, bare: name, is_bracketed: false }, &text[end + 1..]))
}
