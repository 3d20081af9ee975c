//! The spoken words of SRT and WebVTT files, one cue a line.

use super::html;
use crate::item::Outcome;
use crate::text::end_line;

pub(super) fn read(subtitles: &str) -> Outcome<String> {
    let lines: Vec<&str> = subtitles.lines().map(str::trim).collect();
    if !lines.iter().any(|line| is_timing(line)) {
        return Err(
            "It has no subtitles with times. If it is ordinary text, rename it to end in .txt."
                .into(),
        );
    }
    let mut text = String::new();
    let mut in_cue = false;
    let mut cue_has_words = false;
    for (at, &line) in lines.iter().enumerate() {
        let is_cue_number = line.bytes().all(|byte| byte.is_ascii_digit())
            && lines.get(at + 1).is_some_and(|next| is_timing(next));
        let opens_block = at > 0 && lines[at - 1].is_empty();
        let is_cue_name = opens_block && lines.get(at + 1).is_some_and(|next| is_timing(next));
        if is_timing(line) {
            end_line(&mut text);
            (in_cue, cue_has_words) = (true, false);
        } else if is_cue_number || is_cue_name || (line.is_empty() && cue_has_words) {
            in_cue = false;
        } else if in_cue && !line.is_empty() {
            push_line(&mut text, line);
            cue_has_words = true;
        }
    }
    Ok(text)
}

fn is_timing(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
        && line.split_once("-->").is_some_and(|(start, _)| start.contains(':'))
}

/// Appends a line of a cue without its styling, and with `<v Ann>` as `Ann: ` on a new line.
fn push_line(text: &mut String, line: &str) {
    let mut words = String::new();
    let mut rest = line;
    while let Some(open) = rest.find(['<', '{']) {
        let (before, from_tag) = rest.split_at(open);
        words.push_str(before);
        let close = if from_tag.starts_with('<') { b'>' } else { b'}' };
        let end = from_tag.bytes().take(200).position(|byte| byte == close);
        let Some(end) = end.filter(|_| close == b'>' || from_tag.starts_with("{\\")) else {
            words.push_str(if close == b'>' { "&lt;" } else { "{" });
            rest = &from_tag[1..];
            continue;
        };
        if let Some((tag, speaker)) = from_tag[1..end].split_once([' ', '\t'])
            && (tag == "v" || tag.starts_with("v."))
        {
            words.extend(["<p>", speaker.trim(), ": "]);
        }
        rest = &from_tag[end + 1..];
    }
    words.push_str(rest);
    let opening = words.split("<p>").next().unwrap_or_default();
    let opens_turn = opening.is_empty()
        || opening.starts_with('-')
        || opening.split(' ').take(3).any(|word| word.ends_with(':'));
    if opens_turn {
        end_line(text);
    } else if !text.is_empty() && !text.ends_with('\n') {
        text.push(' ');
    }
    text.push_str(
        html::read_xhtml(&words).replace(['\u{200e}', '\u{200f}'], "").replace(" \n", "\n").trim(),
    );
}
