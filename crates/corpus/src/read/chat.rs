//! The utterances of a TalkBank CHAT file, without its headers, dependent tiers and codes.

use super::context::Extract;
use crate::item::Outcome;
use crate::omissions::Omitted;
use crate::transcript::Turn;

pub(super) fn read(chat: &str) -> Outcome<Extract> {
    let mut text = String::new();
    // A tier goes on in lines that start with a tab.
    let joined = chat.replace("\n\t", " ").replace("\n ", " ");
    for (speaker, tier) in joined.lines().filter_map(|line| line.strip_prefix('*')?.split_once(':'))
    {
        Turn::new(speaker, &spoken_words(tier)).write(&mut text);
    }
    if text.is_empty() {
        return Err("It has no utterances that start like “*CHI:”. If it is ordinary text, rename it to end in .txt.".into());
    }
    let mut extract = Extract::from(text);
    for (_, tier) in joined.lines().filter_map(|line| line.strip_prefix('%')?.split_once(':')) {
        extract.omissions.add(Omitted::Annotations, tier.split_whitespace().count());
    }
    Ok(extract)
}

fn spoken_words(tier: &str) -> String {
    // Times stand between a pair of code 21, and the transcriber's remarks in square brackets.
    let untimed: String = tier.split('\u{15}').step_by(2).collect();
    let mut pieces = untimed.split('[');
    let first = pieces.next();
    let after_remarks = pieces.map(|piece| piece.split_once(']').map_or(piece, |(_, rest)| rest));
    let words = first.into_iter().chain(after_remarks).flat_map(str::split_whitespace);
    words.filter_map(spoken).collect::<Vec<_>>().join(" ")
}

fn spoken(word: &str) -> Option<String> {
    let word = word.trim_matches(['<', '>']);
    let is_made_of = |marks: &str| word.chars().all(|c| c.is_ascii_digit() || marks.contains(c));
    let is_pause = word.starts_with('(') && is_made_of("().:");
    let is_time = word.contains('_') && is_made_of("_•");
    let is_unsaid = word.strip_prefix('0').is_some_and(|rest| !rest.starts_with(char::is_numeric));
    let is_event = word.starts_with("&=")
        || word.starts_with("&*")
        || word.starts_with("&{")
        || word.starts_with("&}");
    if is_pause || is_time || is_unsaid || is_event || matches!(word, "xxx" | "yyy" | "www") {
        return None;
    }
    // "+..." and "+/?" end an utterance; "+<" and "++" link it to another.
    if word.starts_with('+') {
        return word.chars().last().filter(|c| ".?!".contains(*c)).map(String::from);
    }
    let word = word.split('@').next()?.trim_start_matches(['&', '-', '+', '~']);
    Some(word.replace(['(', ')', ':', '^', '‡', '„', '↑', '↓'], "").replace(['_', '+'], " "))
}
