//! Cells that are merged over several rows, whose value belongs to each of them.

use std::collections::HashMap;

use calamine::{Data, Dimensions, Range};

use crate::item::Outcome;
use crate::read::{Node, attribute, walk};

/// A longer value is a text, which must not become several documents.
const LONGEST_LABEL: usize = 200;

pub(super) fn fill_down(cells: &mut Range<Data>, regions: &[Dimensions]) {
    let last_row = cells.end().map_or(0, |(row, _)| row);
    // Regions that overlap must not cost more than the sheet has cells.
    let mut budget = cells.height() * cells.width();
    for &Dimensions { start: (top, column), end: (bottom, _) } in regions {
        let is_label =
            |value: &&Data| !matches!(value, Data::String(text) if text.len() > LONGEST_LABEL);
        let Some(value) = cells.get_value((top, column)).filter(is_label).cloned() else {
            continue;
        };
        for row in (top..bottom.min(last_row)).take(budget) {
            cells.set_value((row + 1, column), value.clone());
            budget -= 1;
        }
    }
}

/// The regions of each sheet in an OpenDocument file's content, which calamine does not give.
pub(super) fn in_ods(content: &str) -> Outcome<HashMap<String, Vec<Dimensions>>> {
    let mut regions: HashMap<String, Vec<Dimensions>> = HashMap::new();
    if !content.contains("number-rows-spanned") {
        return Ok(regions);
    }
    let (mut sheet, mut row, mut next_row, mut column) = (String::new(), 0_u32, 0_u32, 0_u32);
    walk(content, &[], |node| {
        let Node::Open(element, tag) = node else { return };
        let count = |name| attribute(tag, name).and_then(|it| it.parse::<u32>().ok()).unwrap_or(1);
        match element {
            "table" => (sheet, next_row) = (attribute(tag, "name").unwrap_or_default(), 0),
            "table-row" => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count("number-rows-repeated"));
            }
            "table-cell" | "covered-table-cell" => {
                let below = count("number-rows-spanned").saturating_sub(1);
                if below > 0 {
                    let end = (row.saturating_add(below), column);
                    regions
                        .entry(sheet.clone())
                        .or_default()
                        .push(Dimensions { start: (row, column), end });
                }
                column = column.saturating_add(count("number-columns-repeated"));
            }
            _ => {}
        }
    })?;
    Ok(regions)
}
