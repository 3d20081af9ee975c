//! The body of an OpenDocument text, one paragraph a line, with tracked changes accepted.

use super::package::{Node, Package, attribute, walk};
use crate::item::Outcome;
use crate::limits::MAX_TEXT_BYTES;
use crate::text::{end_line, push_collapsed};

/// Deleted text, comments, footnotes, ruby readings, list numbers, and pictures with their descriptions.
const LEFT_OUT: [&str; 8] =
    ["tracked-changes", "annotation", "note", "ruby-text", "number", "image", "desc", "object"];
/// The most spaces that one element can stand for, so that a small file stays a small text.
const MOST_SPACES: usize = 100;

pub(super) fn read(package: &mut Package) -> Outcome<String> {
    let mut text = String::new();
    // Text counts inside a paragraph, but not loose inside a picture's frame.
    let mut takes_text = Vec::new();
    walk(&package.part("content.xml")?, &LEFT_OUT, |node| match node {
        Node::Open("p" | "h", _) => {
            end_line(&mut text);
            takes_text.push(true);
        }
        Node::Close("p" | "h") => {
            takes_text.pop();
            text.push('\n');
        }
        Node::Open("frame", _) => takes_text.push(false),
        Node::Close("frame") => drop(takes_text.pop()),
        _ if takes_text.last() != Some(&true) => {}
        Node::Text(piece) if piece.contains(['\n', '\r', '\t']) => push_collapsed(&mut text, piece),
        Node::Text(piece) => text.push_str(piece),
        Node::Open("tab", _) => text.push('\t'),
        Node::Open("line-break", _) => text.push('\n'),
        Node::Open("s", tag) if text.len() as u64 <= MAX_TEXT_BYTES => {
            let count =
                attribute(tag, "c").and_then(|count| count.parse::<u16>().ok()).unwrap_or(1);
            text.extend(std::iter::repeat_n(' ', usize::from(count).min(MOST_SPACES)));
        }
        _ => {}
    })?;
    Ok(text)
}
