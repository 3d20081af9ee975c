//! The messages of a chat, which make one transcript.

use super::context::{Context, Extract};
use crate::item::Outcome;
use crate::omissions::Omitted;
use crate::transcript::Turn;
use crate::{Format, Item, Join, Omissions};

pub(super) struct Message {
    /// Without the time of day.
    pub date: String,
    pub speaker: String,
    pub words: String,
}

#[derive(Default)]
pub(super) struct Conversation {
    /// Tells it from others in the file.
    pub id: String,
    pub messages: Vec<Message>,
    pub omissions: Omissions,
}

impl Conversation {
    /// One without words is a picture, a call or the like.
    pub fn add(&mut self, message: Message) {
        if message.words.trim().is_empty() {
            self.omissions.add(Omitted::Notices, 1);
        } else {
            self.messages.push(message);
        }
    }
}

fn transcript(id: &str, messages: &[Message]) -> Extract {
    let mut extract = Extract { id: id.to_owned(), ..Extract::default() };
    for message in messages {
        extract.label("date", &message.date);
        Turn::new(&message.speaker, &message.words).write(&mut extract.body);
    }
    extract
}

/// Each is a document, or each of its days is if the user joins by `date`.
pub(super) fn read(
    context: &mut Context,
    chats: Vec<Conversation>,
    format: Format,
) -> Outcome<Vec<Item>> {
    let joined = context.hints.join.as_ref().and_then(Join::column);
    let is_by_day = joined.is_some_and(|column| column.eq_ignore_ascii_case("date"));
    let mut parts = Vec::new();
    for Conversation { id, messages, omissions } in chats {
        context.choices.omissions.merge(&omissions);
        if is_by_day {
            let days = messages.chunk_by(|a, b| a.date == b.date);
            parts.extend(days.map(|day| transcript(&format!("{id} {}", day[0].date), day)));
        } else {
            parts.push(transcript(&id, &messages));
        }
    }
    context.parts(parts, "chat", format)
}
