//! PAGE, which Transkribus and OCR-D write. It may give a text for a region, again for each of its
//! lines, and again for each word.

use std::collections::HashMap;

use super::Element;
use crate::omissions::Omitted;
use crate::read::context::Extract;
use crate::text::push_printed_line;

fn index(element: &Element) -> u32 {
    element.attribute("index").parse().unwrap_or(u32::MAX)
}

/// Of several readings, the one with the lowest index is the main one.
fn own_text(element: &Element) -> Option<String> {
    let reading = element.named("TextEquiv").min_by_key(|it| index(it))?;
    ["Unicode", "PlainText"]
        .map(|name| reading.text_of(name))
        .into_iter()
        .find(|text| !text.trim().is_empty())
}

fn lines_of(region: &Element) -> String {
    let of_words =
        |line: &Element| Vec::from_iter(line.named("Word").filter_map(own_text)).join(" ");
    let lines =
        region.named("TextLine").map(|line| own_text(line).unwrap_or_else(|| of_words(line)));
    let text = Vec::from_iter(lines).join("\n");
    let has_parts = region.children.iter().any(|child| child.name == "TextRegion");
    if text.trim().is_empty() && !has_parts { own_text(region).unwrap_or_default() } else { text }
}

fn in_reading_order<'a>(group: &'a Element, places: &mut HashMap<&'a str, usize>) {
    let count = places.len();
    places.entry(group.attribute("regionRef")).or_insert(count);
    let mut members: Vec<&Element> = group.children.iter().collect();
    members.sort_by_key(|member| index(member));
    members.into_iter().for_each(|member| in_reading_order(member, places));
}

/// A region that the reading order does not name goes with the one around it, or else last.
fn regions<'a>(
    parent: &'a Element,
    place: usize,
    places: &HashMap<&str, usize>,
    found: &mut Vec<(usize, &'a Element)>,
) {
    for child in
        parent.children.iter().filter(|it| it.name.ends_with("Region") || it.name == "TableCell")
    {
        let id = Some(child.attribute("id")).filter(|id| !id.is_empty());
        let place = id.and_then(|id| places.get(id)).copied().unwrap_or(place);
        found.push((place, child));
        regions(child, place, places, found);
    }
}

pub(super) fn read(root: &Element) -> Extract {
    let mut extract = Extract::default();
    for page in root.named("Page") {
        let (mut places, mut found) = (HashMap::new(), Vec::new());
        page.named("ReadingOrder").for_each(|order| in_reading_order(order, &mut places));
        regions(page, usize::MAX, &places, &mut found);
        found.sort_by_key(|&(place, _)| place);
        for (_, region) in found {
            // Transkribus has `custom="structure {type:header;}"`.
            let custom = region.attribute("custom").split_once("structure {type:");
            let kind = custom
                .and_then(|it| it.1.split([';', '}']).next())
                .unwrap_or(region.attribute("type"));
            for line in lines_of(region).lines().map(str::trim) {
                match kind {
                    "header" | "footer" | "page-number" | "signature-mark" | "catch-word" => {
                        extract.omissions.add_words(Omitted::Margins, line);
                    }
                    "footnote" | "footnote-continued" | "endnote" | "marginalia" => {
                        push_printed_line(&mut extract.notes, line)
                    }
                    _ => push_printed_line(&mut extract.body, line),
                }
            }
        }
    }
    extract
}
