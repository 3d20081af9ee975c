//! E-mail: what the sender wrote in each message, without headers, quotations and attachments.

mod own_words;

use mail_parser::decoders::{base64::base64_decode, quoted_printable::quoted_printable_decode};
use mail_parser::{Encoding, Message, MessageParser, MessagePart, MimeHeaders, PartType};

use super::context::{Context, Extract, check_count};
use super::html;
use crate::item::{Outcome, damaged};
use crate::omissions::Omitted;
use crate::{Format, Hints, Item, Piece, Skipped, encoding};
use own_words::{own_words, unflowed};

const ALL_QUOTED: &str = "It only quotes or forwards other messages. To compare those, save them as messages of their own.";

/// Whether a line opens a field of a message's header.
fn is_field(line: &[u8]) -> bool {
    let name = line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'-');
    line.get(name.count()) == Some(&b':')
}

pub(super) fn is_mail(bytes: &[u8], extension: &str) -> bool {
    let lines = bytes[..bytes.len().min(8192)].split(|&byte| byte == b'\n');
    let mut head =
        lines.skip(usize::from(is_mailbox(bytes))).take_while(|it| !it.trim_ascii().is_empty());
    let starts = |line: &[u8], field: &str| {
        line.get(..field.len()).is_some_and(|start| start.eq_ignore_ascii_case(field.as_bytes()))
    };
    let is_in_header =
        |line: &[u8]| line.starts_with(b" ") || line.starts_with(b"\t") || is_field(line);
    // A letter typed as text has "From:" and "Subject:" too, but none of these.
    let is_by_a_program = |line: &[u8]| {
        ["message-id:", "mime-version:", "received:"].iter().any(|it| starts(line, it))
    };
    matches!(extension, "eml" | "mbox" | "mbx" | "mht" | "mhtml")
        || (head.clone().all(is_in_header) && head.any(is_by_a_program))
}

fn is_mailbox(bytes: &[u8]) -> bool {
    bytes.starts_with(b"From ")
}

pub(super) fn read(context: &mut Context, bytes: &[u8]) -> Outcome<Vec<Item>> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    if !is_mailbox(bytes) {
        let message = parse(bytes)?;
        if matches!(&*context.extension(), "mht" | "mhtml") || is_saved_page(&message) {
            let page = body(context, &message, html::read)?;
            return Ok(context.only_document(page, Format::Html));
        }
        let extract = written_by_sender(context, &message)?;
        return Ok(context.only_document(extract, Format::Mail));
    }
    let messages = split_mailbox(bytes);
    check_count(messages.len(), "message")?;
    let item = |(place, bytes)| {
        let name = context.name_of_part(&format!("message {place}"));
        match parse(bytes).and_then(|message| written_by_sender(context, &message)) {
            Ok(extract) => context.part(name, place, extract, Format::Mail),
            Err(reason) => Item::Skipped(Skipped::new(name, reason).being(Piece::Document)),
        }
    };
    Ok((1..).zip(messages).map(item).collect())
}

/// Not every program escapes a "From " in a body, so a message starts only where that line has the
/// form of RFC 4155, or nearly nothing more, and a header follows.
fn split_mailbox(mailbox: &[u8]) -> Vec<&[u8]> {
    let is_separator = |line: &[u8]| {
        let words = || line.trim_ascii().split(|&byte| byte == b' ');
        let is_year = |word: &[u8]| word.len() == 4 && word.iter().all(u8::is_ascii_digit);
        let is_time = |word: &[u8]| word.contains(&b':') && word[0].is_ascii_digit();
        (words().any(is_year) && words().any(is_time)) || words().count() <= 2
    };
    let mut lines = mailbox.split_inclusive(|&byte| byte == b'\n').peekable();
    let mut start = lines.next().map_or(0, <[u8]>::len);
    let (mut messages, mut at) = (Vec::new(), start);
    while let Some(line) = lines.next() {
        if is_mailbox(line) && is_separator(line) && lines.peek().is_some_and(|next| is_field(next))
        {
            messages.push(&mailbox[start..at]);
            start = at + line.len();
        }
        at += line.len();
    }
    messages.push(&mailbox[start..]);
    messages
}

fn parse(bytes: &[u8]) -> Outcome<Message<'_>> {
    MessageParser::default().parse(bytes).ok_or_else(|| damaged("message"))
}

/// Browsers and Word save a page with its pictures as a message to nobody (RFC 2557).
fn is_saved_page(message: &Message) -> bool {
    message.is_content_type("multipart", "related")
        && message.to().is_none()
        && message.message_id().is_none()
}

/// Word keeps pasted web pages in this form too.
pub(super) fn read_embedded(bytes: &[u8]) -> Outcome<Extract> {
    body(&mut Context::new("", &Hints::default()), &parse(bytes)?, html::read)
}

fn written_by_sender(context: &mut Context, message: &Message) -> Outcome<Extract> {
    let mut extract = body(context, message, html::read_marking_quotations)?;
    let quoted;
    (extract.body, quoted) = own_words(&extract.body);
    if extract.body.trim().is_empty() && quoted > 0 {
        return Err(ALL_QUOTED.into());
    }
    extract.omissions.add(Omitted::Quoted, quoted);
    extract.omissions.add(Omitted::Attachments, message.attachment_count());
    let sender = message.from().and_then(|from| from.first());
    extract.label("from", sender.and_then(|it| it.address().or(it.name())).unwrap_or_default());
    let date = message.date().filter(|date| date.is_valid()).map(|date| date.to_rfc3339());
    extract.label("date", &date.unwrap_or_default());
    Ok(extract)
}

fn body(
    context: &mut Context,
    message: &Message,
    read_page: fn(&str) -> Outcome<Extract>,
) -> Outcome<Extract> {
    let mut extract = Extract::default();
    for part in message.text_bodies() {
        let (PartType::Text(text) | PartType::Html(text)) = &part.body else { continue };
        let is_page = matches!(part.body, PartType::Html(_));
        let says = |name, value: &str| {
            let stated = part.content_type().and_then(|kind| kind.attribute(name));
            stated.map(|stated| stated.eq_ignore_ascii_case(value))
        };
        let is_undeclared = says("charset", "us-ascii") != Some(false) && !text.is_ascii();
        let bytes = is_undeclared.then(|| bytes_of(message, part)).flatten();
        let text = match &bytes {
            Some(bytes) => {
                context.decode(bytes, is_page.then(|| encoding::declared(bytes)).flatten())?
            }
            None => text.clone(),
        };
        extract.append(&match (is_page, says("format", "flowed")) {
            (true, _) => read_page(&text)?,
            (false, Some(true)) => unflowed(&text, says("delsp", "yes") == Some(true)).into(),
            (false, _) => text.into_owned().into(),
        });
    }
    Ok(extract)
}

fn bytes_of(message: &Message, part: &MessagePart) -> Option<Vec<u8>> {
    let raw = message.raw_message.get(part.offset_body as usize..part.offset_end as usize)?;
    match part.encoding {
        Encoding::None => Some(raw.to_vec()),
        Encoding::QuotedPrintable => quoted_printable_decode(raw),
        Encoding::Base64 => base64_decode(raw),
    }
}
