//! The text that a web page shows, one block a line.

use encoding_rs::{Encoding, UTF_8};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::text::{end_line, push_collapsed};

const LEFT_OUT: [&str; 11] = [
    "script", "style", "title", "template", "noscript", "iframe", "svg", "nav", "select", "rt",
    "xml",
];
const BLOCKS: [&str; 31] = [
    "address",
    "article",
    "aside",
    "blockquote",
    "caption",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "figcaption",
    "footer",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "li",
    "main",
    "ol",
    "p",
    "pre",
    "section",
    "table",
    "td",
    "th",
    "tr",
    "ul",
];

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    [&b"<!doctype html"[..], b"<html"].iter().any(|signature| {
        start.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature))
    })
}

/// The encoding other than UTF-8 that the page's head names.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).to_ascii_lowercase();
    let (_, rest) = head.split_once("charset=").or_else(|| head.split_once("encoding="))?;
    let label =
        rest.trim_start_matches(['"', '\'', ' ']).split(['"', '\'', ' ', ';', '/', '>']).next()?;
    Encoding::for_label_no_replacement(label.as_bytes())
        .filter(|encoding| encoding.output_encoding() != UTF_8)
}

pub(super) fn read(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    // In HTML a script may hold a bare `<`; in XHTML it may close itself instead.
    emitter.naively_switch_states(!html.starts_with("<?xml"));
    visible_text(html, emitter)
}

pub(super) fn read_xhtml(xhtml: &str) -> String {
    visible_text(xhtml, DefaultEmitter::default())
}

fn visible_text(html: &str, emitter: DefaultEmitter) -> String {
    let mut text = String::new();
    let mut hidden_by: Option<&str> = None;
    let mut preformatted = false;
    let among = |names: &[&'static str], name: &[u8]| {
        names.iter().copied().find(|known| known.as_bytes() == name)
    };
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match (token, hidden_by) {
            // The end tag of a ruby reading is optional.
            (Token::EndTag(tag), Some(element))
                if among(&[element, "ruby"], &tag.name).is_some() =>
            {
                hidden_by = None
            }
            (_, Some(_)) => {}
            (Token::StartTag(tag), None) => {
                hidden_by = among(&LEFT_OUT, &tag.name).filter(|_| !tag.self_closing);
                preformatted |= **tag.name == *b"pre";
                if **tag.name == *b"br" {
                    text.push('\n');
                } else if among(&BLOCKS, &tag.name).is_some() {
                    end_line(&mut text);
                }
            }
            (Token::EndTag(tag), None) => {
                preformatted &= **tag.name != *b"pre";
                if among(&BLOCKS, &tag.name).is_some() {
                    end_line(&mut text);
                }
            }
            (Token::String(piece), None) if preformatted => {
                text.push_str(&String::from_utf8_lossy(&piece))
            }
            (Token::String(piece), None) => {
                push_collapsed(&mut text, &String::from_utf8_lossy(&piece))
            }
            _ => {}
        }
    }
    text
}
