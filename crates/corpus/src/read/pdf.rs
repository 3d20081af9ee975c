//! The text of a PDF.

use pdfboss_core::{Document, Error};
use pdfboss_output::{FontCache, ReadingOrder, extract_text_reporting_cached};
use unicode_normalization::char::{compose, decompose_compatible};

use crate::item::{Outcome, damaged};
use crate::text::{check_length, end_line};

const LOCKED: &str =
    "The PDF is locked with a password. Open it and save or print a copy without one.";
const SCANNED: &str = "The PDF has pictures of pages, such as a scan, but no text. \
                       Run text recognition (OCR) on it first.";
const GARBLED: &str = "The PDF's fonts do not say which letters they show. \
                       Use the file that it was made from, or run text recognition (OCR) on it.";
/// A scan of many pages may still carry page numbers.
const LEAST_LETTERS_A_PAGE: usize = 3;

/// Accents as TeX draws them, apart from their letters, and the marks that they stand for.
const ACCENTS: [(char, char); 13] = [
    ('´', '\u{301}'),
    ('`', '\u{300}'),
    ('ˆ', '\u{302}'),
    ('˜', '\u{303}'),
    ('¯', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30a}'),
    ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'),
    ('¸', '\u{327}'),
    ('˛', '\u{328}'),
];

pub(super) fn read(bytes: &[u8]) -> Outcome<String> {
    let pdf = Document::load(bytes.to_vec()).map_err(|error| match error {
        Error::Encrypted => LOCKED.to_owned(),
        _ => damaged("PDF"),
    })?;
    let fonts = FontCache::default();
    let mut text = String::new();
    let pages = pdf.flattened_page_count();
    let mut lost_content = pages == 0;
    for number in 0..pages {
        let (page, report) = pdf
            .page(number)
            .and_then(|page| {
                extract_text_reporting_cached(&pdf, &page, &fonts, ReadingOrder::Content)
            })
            .map_err(|_| damaged("PDF"))?;
        lost_content |= page.trim().is_empty() && !report.is_complete();
        push_spelt_out(&mut text, &page);
        end_line(&mut text);
        check_length(&text)?;
    }
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let unknown =
        text.chars().filter(|c| matches!(c, '\u{fffd}' | '\u{e000}'..='\u{f8ff}')).count();
    if unknown * 4 > letters {
        Err(GARBLED.into())
    } else if lost_content {
        Err(damaged("PDF"))
    } else if letters < pages * LEAST_LETTERS_A_PAGE {
        Err(SCANNED.into())
    } else {
        Ok(text)
    }
}

/// The accented letter, if Unicode has it. "don´t" has none.
fn accented(accent: char, letter: char) -> Option<char> {
    let mark = ACCENTS.iter().find(|pair| pair.0 == accent)?.1;
    compose(if letter == 'ı' { 'i' } else { letter }, mark)
}

/// Appends a page with the words as they are spelt, and not as they are set.
fn push_spelt_out(text: &mut String, page: &str) {
    let mut characters = page.chars().peekable();
    while let Some(c) = characters.next() {
        let before = text.chars().next_back();
        // A cedilla or an ogonek is drawn after a tall letter, and any accent before a short one.
        if let Some(whole) =
            before.filter(|_| matches!(c, '¸' | '˛')).and_then(|it| accented(c, it))
            && characters.peek().is_none_or(|&next| !matches!(next, 'c' | 's'))
        {
            text.pop();
            text.push(whole);
        } else if let Some(whole) = characters.peek().and_then(|&letter| accented(c, letter))
            && !is_apostrophe(before, characters.clone())
        {
            characters.next();
            push_letter(text, whole);
        } else if matches!(c, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}') {
            // Ligatures and Arabic letter shapes are typesetting, not spelling.
            decompose_compatible(c, |part| push_letter(text, part));
        } else {
            push_letter(text, c);
        }
    }
}

/// People type an accent for the apostrophe of "it´s" and "I´m".
fn is_apostrophe(before: Option<char>, mut after: impl Iterator<Item = char>) -> bool {
    before.is_some_and(char::is_alphabetic)
        && after.next().is_some_and(|letter| matches!(letter, 's' | 'm'))
        && after.next().is_none_or(|next| !next.is_alphabetic())
}

/// Joins it to a word that was hyphenated at the end of the line before.
fn push_letter(text: &mut String, letter: char) {
    if let Some(line) = text.strip_suffix('\n').map(str::trim_end) {
        let after_hyphen = line
            .strip_suffix(['-', '\u{2010}'])
            .filter(|start| letter.is_lowercase() && start.ends_with(char::is_lowercase));
        if let Some(start) = line.strip_suffix('\u{ad}').or(after_hyphen) {
            text.truncate(start.len());
        }
    }
    text.push(letter);
}
