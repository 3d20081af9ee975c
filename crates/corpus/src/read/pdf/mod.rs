//! The text of a PDF.

mod bitmap_fonts;
mod margins;
mod spelling;

use pdfboss_core::source::block_on;
use pdfboss_core::{Document, Error, Immediate};
use pdfboss_output::{Block, FontCache, ReadingOrder, TextSpan, page_layout, retain_spans_on_page};
use pdfboss_text::{ArtifactKind, extract_spans_reporting_cached_with};

use super::context::Extract;
use crate::item::{Outcome, damaged};
use crate::omissions::Omitted;
use crate::text::{check_byte_count, push_printed_line};
use bitmap_fonts::WithNamedGlyphs;
use margins::{Line, Page};

const LOCKED: &str =
    "The PDF is locked with a password. Open it and save or print a copy without one.";
const SCANNED: &str = "The PDF has pictures of pages, such as a scan, but no text. \
                       Run text recognition (OCR) on it first.";
const GARBLED: &str = "The PDF's fonts do not say which letters they show. \
                       Use the file that it was made from, or run text recognition (OCR) on it.";
/// A scan of many pages may still carry page numbers.
const LEAST_LETTERS_A_PAGE: usize = 3;

pub(super) fn read(bytes: &[u8]) -> Outcome<Extract> {
    let pdf = Document::load(bytes.to_vec()).map_err(|error| match error {
        Error::Encrypted => LOCKED.to_owned(),
        _ => damaged("PDF"),
    })?;
    let (fonts, layers) = (FontCache::default(), pdf.oc_state());
    let (mut extract, mut pages, mut length) = (Extract::default(), Vec::new(), 0);
    let mut lost_content = pdf.flattened_page_count() == 0;
    for number in 0..pdf.flattened_page_count() {
        let page = pdf.page(number).map_err(|_| damaged("PDF"))?;
        let source = Immediate(WithNamedGlyphs(&pdf));
        let (mut spans, report) = block_on(extract_spans_reporting_cached_with(
            source,
            &page,
            &fonts,
            layers.as_ref(),
            None,
            ReadingOrder::Content,
        ))
        .map_err(|_| damaged("PDF"))?;
        retain_spans_on_page(&mut spans, &page);
        let marked = take_marked_margins(&mut spans);
        for line in lines_of(&marked, report.order) {
            extract.omissions.add_words(Omitted::Margins, &line.text);
        }
        let lines = lines_of(&spans, report.order);
        lost_content |= lines.iter().all(Line::is_blank) && !report.is_complete();
        length += lines.iter().map(|line| line.text.len()).sum::<usize>();
        check_byte_count(length)?;
        pages.push(Page { lines, edges: (page.crop_box.y0, page.crop_box.y1) });
    }
    for line in margins::take_running_lines(&mut pages) {
        extract.omissions.add_words(Omitted::Margins, &line);
    }
    let blank = pages.iter().filter(|page| page.lines.iter().all(Line::is_blank)).count();
    extract.omissions.add(Omitted::PagesWithoutText, blank);
    let lines = || pages.iter().flat_map(|page| &page.lines).map(|line| &*line.text);
    let has_typed_acutes = spelling::are_acutes_apostrophes(lines());
    for line in lines() {
        push_printed_line(&mut extract.body, &spelling::spelt_out(line, has_typed_acutes));
    }

    let characters = || extract.body.chars();
    let letters = characters().filter(|c| c.is_alphabetic()).count();
    let unknown =
        characters().filter(|c| matches!(c, '\u{fffd}' | '\u{e000}'..='\u{f8ff}')).count();
    if unknown * 4 > letters {
        Err(GARBLED.into())
    } else if lost_content {
        Err(damaged("PDF"))
    } else if letters < pages.len() * LEAST_LETTERS_A_PAGE {
        Err(SCANNED.into())
    } else {
        Ok(extract)
    }
}

/// A tagged PDF says itself what its headers and footers are. Some programs tag whole pages so.
fn take_marked_margins(spans: &mut Vec<TextSpan>) -> Vec<TextSpan> {
    const LONGEST: usize = 400;
    let is_marked = |span: &TextSpan| {
        span.artifact.as_ref().is_some_and(|it| it.kind == ArtifactKind::Pagination)
    };
    let length: usize =
        spans.iter().filter(|span| is_marked(span)).map(|span| span.text.len()).sum();
    spans.extract_if(.., |span| length <= LONGEST && is_marked(span)).collect()
}

/// In reading order. A table's row is one line.
fn lines_of(spans: &[TextSpan], order: ReadingOrder) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut add = |pieces: &mut dyn Iterator<Item = &pdfboss_output::Line>| {
        let mut line: Option<Line> = None;
        for piece in pieces {
            let line =
                line.get_or_insert(Line { text: String::new(), y: piece.y, size: piece.size });
            if line.text.ends_with(|c: char| !c.is_whitespace()) {
                line.text.push(' ');
            }
            line.text.extend(piece.inlines.iter().map(|inline| &*inline.text));
        }
        lines.extend(line);
    };
    for block in &page_layout(spans, order).blocks {
        match block {
            Block::Heading { lines, .. } | Block::Paragraph { lines, .. } => {
                lines.chunks(1).for_each(|line| add(&mut line.iter()));
            }
            Block::List { items, .. } => {
                items
                    .iter()
                    .flat_map(|item| item.lines.chunks(1))
                    .for_each(|line| add(&mut line.iter()));
            }
            Block::Table { rows, .. } => {
                rows.iter()
                    .for_each(|row| add(&mut row.iter().filter_map(|cell| cell.line.as_ref())));
            }
        }
    }
    lines
}
