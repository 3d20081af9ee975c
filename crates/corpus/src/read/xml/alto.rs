//! ALTO, in which libraries keep the recognised text of scanned pages. Its words are attributes.

use super::{Node, attribute, walk_file};
use crate::item::Outcome;
use crate::omissions::Omitted;
use crate::read::context::Extract;
use crate::text::push_printed_line;
use crate::tokens::is_unspaced;

pub(super) fn read(xml: &str) -> Outcome<Extract> {
    let (mut extract, mut line, mut margin) = (Extract::default(), String::new(), None);
    // Whether the last word was given whole, although the line's end divides it.
    let mut is_whole = false;
    walk_file(xml, &["Description", "Styles", "Tags"], |node| match node {
        Node::Open("TopMargin" | "BottomMargin", _) => margin = Some(Omitted::Margins),
        Node::Open("LeftMargin" | "RightMargin" | "InnerMargin" | "OuterMargin", _) => {
            margin = Some(Omitted::Footnotes)
        }
        Node::Close(name) if name.ends_with("Margin") => margin = None,
        Node::Open("String", tag) => {
            let part = attribute(tag, "SUBS_TYPE").unwrap_or_default();
            if is_whole && part == "HypPart2" {
                return is_whole = false;
            }
            let whole =
                attribute(tag, "SUBS_CONTENT").filter(|it| part == "HypPart1" && !it.is_empty());
            // A page's head may stand between the two parts.
            is_whole = whole.is_some() || (is_whole && margin.is_some());
            let word = whole.or_else(|| attribute(tag, "CONTENT")).unwrap_or_default();
            if line.ends_with(|last| !(is_unspaced(last) && word.starts_with(is_unspaced))) {
                line.push(' ');
            }
            line.push_str(&word);
        }
        Node::Open("HYP", _) if !is_whole => {
            line.truncate(line.trim_end_matches(['-', '¬']).len());
            line.push('\u{ad}');
        }
        Node::Close("TextLine") => {
            match margin {
                None => push_printed_line(&mut extract.body, &line),
                Some(Omitted::Footnotes) => push_printed_line(&mut extract.notes, &line),
                Some(kind) => extract.omissions.add_words(kind, &line),
            }
            line.clear();
        }
        _ => {}
    })?;
    Ok(extract)
}
