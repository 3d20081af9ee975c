//! WhatsApp's exported chats. Dates, times and notices follow the telephone's language, so they are
//! told by their shape.
//!
//! ```text
//! 1/5/26, 9:01 AM - Ann: Hello.          (Android)
//! [05.01.26, 09:01:12] Ann: Hello.       (iOS)
//! ```

use super::conversation::{Conversation, Message};
use crate::omissions::Omitted;

/// iOS puts it before whatever it writes itself.
const MARK: char = '\u{200e}';
/// How much of a file is looked at to tell whether it is a chat.
const SAMPLE: usize = 1 << 15;
const LONGEST_STAMP: usize = 64;
const MOST_WORDS_IN_A_NAME: usize = 6;
const LOG_LEVELS: &str = "info|warn|warning|error|debug|trace|critical|fatal|notice";
const EDITED: &str = "edit bearbeitet modifi bewerkt";
/// What stands for a message without any mark, in the commoner languages.
const NOTICES: &str = "null|this message was deleted|you deleted this message|missed voice call|\
    missed video call|waiting for this message|image omitted|video omitted|audio omitted|sticker omitted|\
    gif omitted|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|ce message a été supprimé|\
    vous avez supprimé ce message|se eliminó este mensaje|eliminaste este mensaje|mensagem apagada";

#[derive(Clone, Copy, PartialEq)]
enum System {
    Android,
    Ios,
}

fn is_direction_mark(c: char) -> bool {
    matches!(c, MARK | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The date of a line that opens a message, and all after its time.
fn opening(line: &str, system: System) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|c| is_direction_mark(c) || c == ' ');
    let head = &line[..line.floor_char_boundary(LONGEST_STAMP)];
    let (stamp, end, counts) = match system {
        System::Ios => (head.strip_prefix('[')?.split_once(']')?.0, "[]", 5..=6),
        System::Android => {
            [" - ", " – "].iter().find_map(|dash| Some((head.split_once(dash)?.0, *dash, 5..=5)))?
        }
    };
    let mut numbers = stamp.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty());
    let letters = stamp.chars().filter(|c| c.is_alphabetic()).count();
    if !stamp.starts_with(char::is_numeric)
        || !counts.contains(&numbers.clone().count())
        || letters > 12
    {
        return None;
    }
    let third = numbers.nth(2)?;
    let date = &stamp[..third.as_ptr().addr() - stamp.as_ptr().addr() + third.len()];
    (!date.contains(char::is_alphabetic))
        .then(|| (date, line[stamp.len() + end.len()..].trim_start_matches(' ')))
}

/// `None` for a notice such as "Ann left".
fn sender_and_words(rest: &str) -> Option<(&str, &str)> {
    let (name, words) =
        rest.split_once(": ").or_else(|| Some((rest.trim_end().strip_suffix(':')?, "")))?;
    // A notice may quote a colon: Ann changed the subject to "Plan: B".
    let is_in_quotation = name.matches(['"', '“', '”', '„', '«', '»']).count() % 2 == 1;
    (name.split(' ').count() <= MOST_WORDS_IN_A_NAME && !is_in_quotation).then_some((name, words))
}

/// Whose export it is. A log and a diary have times too, but no people who take turns.
fn system_of(text: &str) -> Option<System> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let first =
        |line| [System::Android, System::Ios].into_iter().find(|&it| opening(line, it).is_some());
    let system = lines().take(4).find_map(first)?;
    let openings: Vec<&str> = lines().filter_map(|line| Some(opening(line, system)?.1)).collect();
    let senders: Vec<&str> =
        openings.iter().filter_map(|rest| Some(sender_and_words(rest)?.0)).collect();
    let is_level = |name: &&str| {
        name.split(|c: char| !c.is_alphabetic())
            .any(|word| LOG_LEVELS.split('|').any(|it| it.to_uppercase() == word))
    };
    let is_announced =
        openings.first().is_some_and(|it| it.contains("WhatsApp") || it.contains("end-to-end"));
    let are_most_sent = senders.len() * 3 >= openings.len() * 2;
    (!senders.is_empty() && (are_most_sent || is_announced) && !senders.iter().any(is_level))
        .then_some(system)
}

/// A line of a message without what the program put in it.
fn written(line: &str, system: System, is_first: bool) -> &str {
    let mut line = line.trim_end();
    if system == System::Ios
        && let Some((before, after)) = line.split_once(MARK)
    {
        let is_document = before.contains(" • ") || before.trim_end().ends_with(".pdf");
        if (is_first && before.is_empty()) || is_document {
            return "";
        } else if after.ends_with('>')
            || after.split(' ').count() == 2 && !after.ends_with(['.', '!', '?'])
        {
            line = before.trim_end();
        }
    }
    // "<Media omitted>", and "<This message was edited>" after the words.
    if let Some((before, note)) = line.strip_suffix('>').and_then(|it| it.rsplit_once('<'))
        && note.starts_with(char::is_alphabetic)
        && (note.contains(' ') || !note.is_ascii())
        && !note.contains('=')
        && (before.is_empty() || EDITED.split(' ').any(|stem| note.contains(stem)))
    {
        line = before.trim_end();
    }
    // "IMG-20260105-WA0001.jpg (file attached)".
    let is_file =
        line.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).is_some_and(|(name, note)| {
            name.contains("-WA")
                || matches!(
                    note,
                    "file attached"
                        | "Datei angehängt"
                        | "fichier joint"
                        | "archivo adjunto"
                        | "arquivo anexado"
                )
        });
    let is_notice = || {
        line.len() < 60
            && NOTICES.split('|').any(|it| it == line.to_lowercase().trim_end_matches('.'))
    };
    if is_first && (is_file || is_notice()) { "" } else { line }
}

/// `None` if it is no such chat.
pub(super) fn read(text: &str) -> Option<Conversation> {
    let spaced = |text: &str| text.replace('\u{a0}', " ");
    let system = system_of(&spaced(&text[..text.floor_char_boundary(SAMPLE)]))?;
    let text = spaced(text);
    let mut chat = Conversation::default();
    let mut current: Option<Message> = None;
    let plain = |text: &str| text.replace(is_direction_mark, "");
    for line in text.lines() {
        let Some((date, rest)) = opening(line, system) else {
            match &mut current {
                Some(message) => {
                    message.words += &format!("\n{}", plain(written(line, system, false)))
                }
                None => chat.omissions.add_words(Omitted::FrontAndBack, line),
            }
            continue;
        };
        current.take().into_iter().for_each(|message| chat.add(message));
        let (speaker, words) = sender_and_words(rest).unwrap_or_default();
        // The sign is for a sender who is not in the address book.
        let speaker = plain(speaker).trim_start_matches('~').trim().to_owned();
        current = Some(Message {
            date: plain(date),
            speaker,
            words: plain(written(words, system, true)),
        });
    }
    current.into_iter().for_each(|message| chat.add(message));
    Some(chat)
}
