//! The chats that Telegram and Messenger export. Instagram writes the same as Messenger.

use super::value::Value;
use crate::Format;
use crate::omissions::Omitted;
use crate::read::conversation::{Conversation, Message};
use crate::text::composed;

/// `None` if it is neither.
pub(super) fn read(root: &Value) -> Option<(Vec<Conversation>, Format)> {
    let has =
        |chat: &Value, keys: &[&str]| chat.list("messages").iter().any(|it| it.get(keys).is_some());
    let is_telegram =
        |chat: &&Value| chat.get(&["type"]).is_some() && has(chat, &["from_id", "text_entities"]);
    if root.get(&["participants"]).is_some() && has(root, &["sender_name", "senderName"]) {
        return Some((vec![messenger(root)], Format::Messenger));
    }
    // A whole account's export lists its chats.
    let listed = ["chats", "left_chats"]
        .iter()
        .filter_map(|key| root.get(&[key]))
        .flat_map(|it| it.list("list"));
    let chats: Vec<_> = listed.chain([root]).filter(is_telegram).map(telegram).collect();
    (!chats.is_empty()).then_some((chats, Format::Telegram))
}

fn telegram(chat: &Value) -> Conversation {
    let id = chat.get(&["id"]).map(|id| format!("chat {}", id.spelt())).unwrap_or_default();
    let mut conversation = Conversation { id, ..Conversation::default() };
    for message in chat.list("messages") {
        // A text with any formatting is a list of pieces.
        let pieces =
            message.get(&["text"]).into_iter().flat_map(|text| text.items().iter().chain([text]));
        let words: String =
            pieces.map(|piece| piece.get(&["text"]).unwrap_or(piece).spelt()).collect();
        if message.get(&["forwarded_from"]).is_some() {
            conversation.omissions.add_words(Omitted::Quoted, &words);
            continue;
        }
        // An account that has been deleted has no name.
        let speaker = ["from", "from_id"]
            .map(|key| message.text(&[key]))
            .into_iter()
            .find(|it| !it.is_empty());
        let date = message.text(&["date"]).split('T').next().unwrap_or_default().to_owned();
        conversation.add(Message { date, speaker: speaker.unwrap_or_default().into(), words });
    }
    conversation
}

/// Messenger writes each byte of UTF-8 as if it were a character.
fn unmangled(text: &str) -> String {
    let bytes: Option<Vec<u8>> = composed(text).chars().map(|c| u8::try_from(c).ok()).collect();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| text.to_owned())
}

fn messenger(chat: &Value) -> Conversation {
    let time =
        |message: &Value| message.text(&["timestamp_ms", "timestamp"]).parse::<i64>().unwrap_or(0);
    // The newest comes first.
    let mut messages: Vec<&Value> = chat.list("messages").iter().rev().collect();
    messages.sort_by_key(|message| time(message));
    let mut conversation = Conversation::default();
    for message in messages {
        let mut words = unmangled(&message.text(&["content", "text"]));
        let is_notice = message.get(&["call_duration", "users"]).is_some()
            || message.text(&["is_unsent", "isUnsent"]) == "true"
            || words.ends_with(" sent an attachment.")
            || (words.contains("eacted ") && words.trim_end().ends_with(" to your message"))
            || words == "Liked a message";
        if is_notice {
            words.clear();
        }
        let speaker = unmangled(&message.text(&["sender_name", "senderName"]));
        let mut date =
            mail_parser::DateTime::from_timestamp((time(message) / 1000).clamp(0, 1 << 35))
                .to_rfc3339();
        date.truncate("2026-01-05".len());
        conversation.add(Message { date, speaker, words });
    }
    conversation
}
