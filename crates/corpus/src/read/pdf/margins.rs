//! Running heads and page numbers, which would otherwise stand in the middle of sentences.

use std::collections::BTreeMap;

pub(super) struct Line {
    pub text: String,
    /// Of its baseline, in points from the bottom.
    pub y: f32,
    pub size: f32,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub(super) struct Page {
    pub lines: Vec<Line>,
    /// The `y` of the bottom and the top.
    pub edges: (f32, f32),
}

/// The share of a page's height, at the top and at the bottom, in which they can stand.
const MARGIN: f32 = 0.2;
/// The share in which no body text does, so that no gap is needed to set them off.
const FAR_MARGIN: f32 = 0.07;
/// The least distance from the body, and the most within one row, in sizes of their type.
const GAP: f32 = 1.6;
const SAME_ROW: f32 = 0.5;
const MOST_ROWS: usize = 3;
/// Larger type than the body's by this factor makes a heading.
const HEADING: f32 = 1.25;
/// Left and right pages have different heads.
const REACH: usize = 2;

/// The lines on one baseline near an edge.
struct Row {
    page: usize,
    lines: Vec<usize>,
    is_top: bool,
    /// In points from the edge.
    depth: f32,
    is_set_off: bool,
    text: String,
}

/// The outermost rows, from the edge inwards.
fn rows_at_edge(number: usize, page: &Page, is_top: bool, body_size: f32) -> Vec<Row> {
    let (bottom, top) = (page.edges.0.min(page.edges.1), page.edges.0.max(page.edges.1));
    let depth = |at: usize| if is_top { top - page.lines[at].y } else { page.lines[at].y - bottom };
    let mut order: Vec<usize> =
        (0..page.lines.len()).filter(|&at| !page.lines[at].is_blank()).collect();
    order.sort_by(|&a, &b| depth(a).total_cmp(&depth(b)));
    let rows: Vec<&[usize]> =
        order.chunk_by(|&a, &b| depth(b) - depth(a) < SAME_ROW * page.lines[a].size).collect();
    let row = |(at, lines): (usize, &&[usize])| {
        let (own, size) = (depth(lines[0]), page.lines[lines[0]].size);
        let gap = rows.get(at + 1).map_or(f32::INFINITY, |next| depth(next[0]) - own);
        let is_far_out = own < FAR_MARGIN * (top - bottom);
        (own < MARGIN * (top - bottom) && (size <= HEADING * body_size || is_far_out)).then(|| {
            Row {
                page: number,
                lines: lines.to_vec(),
                is_top,
                depth: own,
                is_set_off: gap > GAP * size || is_far_out,
                text: Vec::from_iter(lines.iter().map(|&at| page.lines[at].text.trim())).join(" "),
            }
        })
    };
    rows.iter().enumerate().take(MOST_ROWS).map_while(row).collect()
}

fn pieces(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty())
}

/// In figures, or in the small Roman numerals of a preface.
fn number(piece: &str) -> Option<usize> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let units = piece.trim_start_matches('x');
    let roman =
        || Some((piece.len() - units.len()) * 10 + UNITS.iter().position(|it| *it == units)?);
    piece.parse::<u16>().ok().map(usize::from).or_else(roman)
}

impl Row {
    /// Whether `later` is the same but for a number that counts the pages.
    fn recurs_in(&self, later: &Self) -> bool {
        let counts_on = |(a, b): (&str, &str)| {
            number(a).is_some_and(|a| number(b) == Some(a + later.page - self.page))
        };
        let (own, other) = (pieces(&self.text), pieces(&later.text));
        own.clone().count() == other.clone().count()
            && own.zip(other).all(|pair| pair.0 == pair.1 || counts_on(pair))
    }

    /// "3", "- 3 -" or "Page 3 of 9" on the third page, which needs no second page to be believed.
    fn is_own_page_number(&self) -> bool {
        let is_word = |piece: &&str| {
            ["page", "p", "seite", "of", "von", "sur", "de", "página", "pagina"]
                .contains(&&*piece.to_lowercase())
        };
        let mut rest = pieces(&self.text).filter(|piece| !is_word(piece));
        rest.next().and_then(|it| it.parse().ok()) == Some(self.page + 1)
            && rest.next().is_none_or(|total| total.parse::<u16>().is_ok())
            && rest.next().is_none()
    }

    /// What the number at either end exceeds the page's position by.
    fn offsets(&self) -> impl Iterator<Item = i64> {
        let ends = [self.text.split(' ').next(), self.text.split(' ').next_back()];
        ends.into_iter()
            .filter_map(|end| Some(i64::from(end?.parse::<u16>().ok()?) - self.page as i64))
    }
}

/// Which of the rows at one distance from one edge are running lines. None is unless most are, since
/// a line of the body may well be the same on two pages.
fn running(band: &[&Row]) -> Vec<bool> {
    let mut found = vec![false; band.len()];
    for (at, row) in band.iter().enumerate() {
        let near =
            || (at + 1..band.len()).take_while(|&other| band[other].page <= row.page + REACH);
        for other in near().filter(|&other| row.recurs_in(band[other])) {
            (found[at], found[other]) = (true, true);
        }
        // A head that changes with the section still has the page's number. So may a footnote.
        let counts_on =
            |&other: &usize| row.offsets().any(|own| band[other].offsets().any(|it| it == own));
        if row.is_top && band.len() > 3 && near().filter(counts_on).count() == REACH {
            found[at] = true;
            near().for_each(|other| found[other] = true);
        }
    }
    let is_margin = found.iter().filter(|&&is_running| is_running).count() * 5 >= band.len() * 3;
    found.into_iter().map(|is_running| is_running && is_margin).collect()
}

/// The size of type that most of the text has.
fn body_size(pages: &[Page]) -> f32 {
    let mut amounts: BTreeMap<u32, usize> = BTreeMap::new();
    for line in pages.iter().flat_map(|page| &page.lines) {
        *amounts.entry(line.size.round() as u32).or_default() += line.text.len();
    }
    amounts.into_iter().max_by_key(|&(_, amount)| amount).map_or(0.0, |(size, _)| size as f32)
}

/// Removes them from the pages, and returns their texts.
pub(super) fn take_running_lines(pages: &mut [Page]) -> Vec<String> {
    let (size, mut taken) = (body_size(pages), Vec::new());
    for is_top in [true, false] {
        let edges: Vec<Vec<Row>> = pages
            .iter()
            .enumerate()
            .map(|(at, page)| rows_at_edge(at, page, is_top, size))
            .collect();
        let mut rows: Vec<&Row> = edges.iter().flatten().collect();
        rows.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        let mut found = vec![Vec::new(); pages.len()];
        for band in rows.chunk_by_mut(|a, b| b.depth - a.depth < SAME_ROW * size) {
            band.sort_by_key(|row| row.page);
            for (row, _) in band.iter().zip(running(band)).filter(|(_, is_running)| *is_running) {
                found[row.page].push(row.lines[0]);
            }
        }
        for ((page, rows), found) in pages.iter_mut().zip(&edges).zip(found) {
            let outer = rows
                .iter()
                .take_while(|row| found.contains(&row.lines[0]) || row.is_own_page_number());
            let count = rows[..outer.count()]
                .iter()
                .rposition(|row| row.is_set_off)
                .map_or(0, |last| last + 1);
            for row in &rows[..count] {
                taken.push(row.text.clone());
                row.lines.iter().for_each(|&at| page.lines[at].text.clear());
            }
            page.lines.retain(|line| !line.text.is_empty());
        }
    }
    taken
}
