//! E-mail: what the sender wrote in each message, without headers, quotations and attachments.

use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Message, MessageParser, PartType};

use super::context::Context;
use super::html;
use crate::item::{Outcome, damaged};
use crate::limits::MAX_SHEET_ROWS;
use crate::text::end_line;
use crate::{Format, Item, Skipped};

pub(super) fn is_mail(bytes: &[u8], extension: &str) -> bool {
    let lines = bytes[..bytes.len().min(8192)].split(|&byte| byte == b'\n');
    let mut head =
        lines.skip(usize::from(is_mailbox(bytes))).take_while(|it| !it.trim_ascii().is_empty());
    let starts = |line: &[u8], field: &str| {
        line.get(..field.len()).is_some_and(|start| start.eq_ignore_ascii_case(field.as_bytes()))
    };
    let is_field = |line: &[u8]| {
        let name = line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'-');
        line.starts_with(b" ") || line.starts_with(b"\t") || line.get(name.count()) == Some(&b':')
    };
    // A letter typed as text has "From:" and "Subject:" too, but none of these.
    let is_by_a_program = |line: &[u8]| {
        ["message-id:", "mime-version:", "received:"].iter().any(|it| starts(line, it))
    };
    matches!(extension, "eml" | "mbox" | "mbx" | "mht" | "mhtml")
        || (head.clone().all(is_field) && head.any(is_by_a_program))
}

fn is_mailbox(bytes: &[u8]) -> bool {
    bytes.starts_with(b"From ")
}

pub(super) fn read(context: &mut Context, bytes: &[u8]) -> Outcome<Vec<Item>> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    if !is_mailbox(bytes) {
        return Ok(vec![message(context, context.name.to_owned(), None, bytes)]);
    }
    let mut items = Vec::new();
    for (place, found) in (1..).zip(MessageIterator::new(bytes).map_while(Result::ok)) {
        if place > MAX_SHEET_ROWS {
            return Err(format!(
                "It has more than {MAX_SHEET_ROWS} messages. Export fewer of them."
            ));
        }
        let name = context.name_of_part(&format!("message {place}"));
        items.push(message(context, name, Some(place as u64), found.contents()));
    }
    Ok(items)
}

fn message(context: &mut Context, name: String, place: Option<u64>, bytes: &[u8]) -> Item {
    let parsed = parse(bytes).and_then(|message| Ok((own_words(&body(&message)?), message)));
    let (text, message) = match parsed {
        Ok(parsed) => parsed,
        Err(reason) => return Item::Skipped(Skipped::new(name, reason)),
    };
    let mut item = context.document(name, text.into(), Format::Mail);
    if let Item::Document(document) = &mut item {
        document.row = place;
        let sender = message.from().and_then(|from| from.first());
        let sender = sender.and_then(|sender| sender.address().or(sender.name()));
        let date = message.date().filter(|date| date.is_valid()).map(|date| date.to_rfc3339());
        document.labels.extend(sender.map(|sender| ("from".to_owned(), sender.to_owned())));
        document.labels.extend(date.map(|date| ("date".to_owned(), date)));
    }
    item
}

fn parse(bytes: &[u8]) -> Outcome<Message<'_>> {
    MessageParser::default().parse(bytes).ok_or_else(|| damaged("message"))
}

/// Word keeps pasted web pages in this form too.
pub(super) fn read_embedded(bytes: &[u8]) -> Outcome<String> {
    body(&parse(bytes)?)
}

fn body(message: &Message) -> Outcome<String> {
    let mut text = String::new();
    for part in message.text_bodies() {
        match &part.body {
            PartType::Text(words) => text.push_str(words),
            PartType::Html(page) => text.push_str(&html::read_without_quotations(page)?),
            _ => {}
        }
        end_line(&mut text);
    }
    Ok(text)
}

/// A reply quotes others, and would resemble them for that.
fn own_words(body: &str) -> String {
    let mut lines: Vec<&str> = Vec::new();
    let drop_attribution = |lines: &mut Vec<&str>| {
        let last = lines.iter().rposition(|line| !line.trim().is_empty());
        let is_attribution = |line: &str| {
            line.trim_end().ends_with(':')
                && ["@", "wrote", "writes", "schrieb", "écrit", "escribió"]
                    .iter()
                    .any(|it| line.contains(it))
        };
        if let Some(last) = last.filter(|&last| is_attribution(lines[last])) {
            lines.truncate(last);
        }
    };
    let mut is_quoting = false;
    for line in body.lines() {
        if line.starts_with("---")
            && line.trim_matches(['-', ' ']).eq_ignore_ascii_case("original message")
        {
            break;
        }
        let is_quoted = line.starts_with('>') && !line.starts_with(">From ");
        if is_quoted && !is_quoting {
            drop_attribution(&mut lines);
        }
        is_quoting = is_quoted;
        lines.extend((!is_quoted).then_some(line));
    }
    lines.join("\n")
}
