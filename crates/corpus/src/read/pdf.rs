//! The text of a PDF.

use pdfboss_core::{Document, Error};
use pdfboss_output::{FontCache, ReadingOrder, extract_text_reporting_cached};
use unicode_normalization::char::decompose_compatible;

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
        for c in page.chars() {
            match c {
                // Ligatures and Arabic letter shapes are typesetting, not spelling.
                '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => {
                    decompose_compatible(c, |part| text.push(part))
                }
                // A word that was hyphenated at the end of a line.
                _ if c.is_lowercase()
                    && text
                        .strip_suffix("-\n")
                        .is_some_and(|start| start.ends_with(char::is_lowercase)) =>
                {
                    text.truncate(text.len() - 2);
                    text.push(c);
                }
                _ => text.push(c),
            }
        }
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
