//! What speech recognisers write.

use std::borrow::Cow;
use std::collections::HashMap;

use super::value::Value;
use crate::transcript::Turn;
use crate::transcript::timestamps::are_starts_of_speech;

const WORDS: [&str; 6] = ["text", "transcript", "utterance", "sentence", "content", "message"];
const SPEAKER: [&str; 6] =
    ["speaker", "speaker_name", "speaker_label", "speaker_id", "role", "who"];
const START: [&str; 3] = ["start", "start_time", "starttime"];
const MEASURES: [&str; 5] = ["duration", "confidence", "words", "tokens", "avg_logprob"];
const TURNS: [&str; 5] = ["utterances", "segments", "transcription", "chunks", "turns"];

fn write_turn(speaker: &str, words: &str, text: &mut String) {
    let is_numbered = speaker.starts_with(|c: char| c.is_ascii_digit());
    let speaker: Cow<str> =
        if is_numbered { format!("Speaker {speaker}").into() } else { speaker.into() };
    Turn::new(&speaker, words).write(text);
}

fn words_of<'a>(turn: &'a Value) -> Option<&'a str> {
    if let Value::Text(words) = turn.get(&WORDS)? { Some(words) } else { None }
}

/// `None` unless every one has words.
pub(super) fn as_turns<'a>(turns: impl Iterator<Item = &'a Value<'a>>) -> Option<String> {
    let mut text = String::new();
    for turn in turns {
        write_turn(&turn.text(&SPEAKER), words_of(turn)?, &mut text);
    }
    Some(text).filter(|text| !text.is_empty())
}

pub(super) fn transcript(root: &Value) -> Option<String> {
    amazon(root).or_else(|| rev(root)).or_else(|| timed_pieces(root))
}

/// What Whisper and its like write: pieces of speech, each with the time at which it starts.
fn timed_pieces(root: &Value) -> Option<String> {
    let holder =
        root.get(&["results", "result"]).filter(|it| it.get(&TURNS).is_some()).unwrap_or(root);
    let listed = holder.get(&TURNS);
    let turns = listed.unwrap_or(root).items();
    let is_marked = |turn: &Value| {
        turn.get(&SPEAKER).or(turn.get(&["timestamp", "timestamps", "offsets"])).is_some()
    };
    let is_speech = if listed.is_some() {
        turns.iter().all(is_marked) || have_rising_starts(turns.iter())
    } else {
        are_timed_speech(turns.iter())
    };
    is_speech.then(|| as_turns(turns.iter())).flatten()
}

fn have_rising_starts<'a>(turns: impl Iterator<Item = &'a Value<'a>>) -> bool {
    are_starts_of_speech(turns.map(|turn| turn.text(&START)))
}

/// For records that nothing calls turns. With a title or the like, and no speaker, they are texts.
pub(super) fn are_timed_speech<'a>(turns: impl Iterator<Item = &'a Value<'a>> + Clone) -> bool {
    let is_more = |(key, value): &(Cow<str>, Value)| {
        let is_usual =
            WORDS.iter().chain(&["language", "lang"]).any(|usual| usual.eq_ignore_ascii_case(key));
        !is_usual && value.spelt().contains(char::is_alphabetic) && value.spelt() != "false"
    };
    let is_bare = |turn: &Value| turn.get(&SPEAKER).is_some() || !turn.fields().iter().any(is_more);
    // Whole numbers could as well be pages or ages.
    let is_measured = |turn: &Value| {
        turn.text(&START).contains(['.', ':'])
            || turn.get(&SPEAKER).or(turn.get(&MEASURES)).is_some()
    };
    turns.clone().all(is_bare) && turns.clone().any(is_measured) && have_rising_starts(turns)
}

/// Amazon Transcribe lists single words. Its older results name their speakers apart, by their times.
fn amazon(root: &Value) -> Option<String> {
    let results = root.get(&["results"])?;
    let whole = results.get(&["transcripts"])?.items().first()?.get(&["transcript"])?.spelt();
    let segments =
        results.get(&["speaker_labels"]).map(|it| it.list("segments")).unwrap_or_default();
    let channels =
        results.get(&["channel_labels"]).map(|it| it.list("channels")).unwrap_or_default();
    let mut speakers = HashMap::new();
    for group in channels.iter().chain(segments) {
        let speaker = group.text(&["speaker_label", "channel_label"]);
        speakers.extend(
            group.list("items").iter().map(|item| (item.text(&["start_time"]), speaker.clone())),
        );
    }
    let mut turns: Vec<(Cow<str>, String)> = Vec::new();
    for item in results.list("items") {
        let word = item.list("alternatives").first()?.text(&["content"]);
        let own = item.get(&["speaker_label", "channel_label"]).map(Value::spelt);
        let speaker = own.or_else(|| speakers.get(&item.text(&["start_time"])).cloned());
        match turns.last_mut() {
            Some((_, words)) if item.text(&["type"]) == "punctuation" => words.push_str(&word),
            Some((last, words)) if speaker.as_ref().is_none_or(|it| it == last) => {
                words.extend([" ", &word])
            }
            _ => turns.push((speaker.unwrap_or_default(), word.into_owned())),
        }
    }
    if turns.iter().all(|(speaker, _)| speaker.is_empty()) {
        return Some(whole.into_owned());
    }
    let mut text = String::new();
    turns.iter().for_each(|(speaker, words)| write_turn(speaker, words, &mut text));
    Some(text)
}

/// Rev lists each turn's words, and its spaces and punctuation too.
fn rev(root: &Value) -> Option<String> {
    let mut text = String::new();
    for turn in root.get(&["monologues"])?.items() {
        let words: String =
            turn.get(&["elements"])?.items().iter().map(|it| it.text(&["value"])).collect();
        let number = turn.text(&["speaker"]);
        let listed = root.list("speakers").iter().take(100).find(|it| it.text(&["id"]) == number);
        let described =
            turn.get(&["speaker_info"]).or(listed).map(|it| it.text(&["display_name", "name"]));
        let mut names =
            [turn.text(&["speaker_name"]), described.unwrap_or_default(), number].into_iter();
        write_turn(&names.find(|name| !name.is_empty()).unwrap_or_default(), &words, &mut text);
    }
    Some(text)
}
