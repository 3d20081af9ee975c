//! The spoken words of SRT and WebVTT files, one cue a line.

use super::html;
use crate::item::Outcome;
use crate::transcript::Turn;
use crate::transcript::timestamps::is_only_time;

/// A line of a cue, or the part of it that one voice says.
#[derive(PartialEq)]
struct Line {
    voice: String,
    words: String,
}

type Cue = Vec<Line>;

pub(super) fn read(subtitles: &str) -> Outcome<String> {
    let mut cues = cues(subtitles)?;
    unroll(&mut cues);
    let mut text = String::new();
    for cue in &cues {
        // In a cue without voices, a dash or a name starts someone else's words.
        let has_voices = cue.iter().any(|line| !line.voice.is_empty());
        let goes_on = |_: &Line, next: &Line| {
            let is_tagged = next.words.split(' ').take(4).any(|word| word.ends_with(':'));
            next.voice.is_empty() && (has_voices || !(is_tagged || next.words.starts_with('-')))
        };
        for turn in cue.chunk_by(goes_on) {
            let words: Vec<&str> = turn.iter().map(|line| &*line.words).collect();
            Turn::new(&turn[0].voice, &words.join(" ")).write(&mut text);
        }
    }
    Ok(text)
}

fn cues(subtitles: &str) -> Outcome<Vec<Cue>> {
    let lines: Vec<&str> = subtitles.lines().map(str::trim).collect();
    let mut cues: Vec<Cue> = Vec::new();
    let mut in_cue = false;
    for (at, &line) in lines.iter().enumerate() {
        let opens_block = at > 0 && lines[at - 1].is_empty();
        let names_cue = (opens_block || line.bytes().all(|byte| byte.is_ascii_digit()))
            && lines.get(at + 1).is_some_and(|next| is_timing(next));
        if is_timing(line) {
            cues.push(Vec::new());
            in_cue = true;
        } else if let Some(cue) = cues.last_mut().filter(|_| in_cue) {
            in_cue = !names_cue && (cue.is_empty() || !line.is_empty());
            if in_cue {
                cue.extend(without_styling(line));
            }
        }
    }
    if cues.is_empty() {
        return Err(
            "It has no subtitles with times. If it is ordinary text, rename it to end in .txt."
                .into(),
        );
    }
    cues.retain(|cue| !cue.is_empty());
    Ok(cues)
}

fn is_timing(line: &str) -> bool {
    line.split_once("-->").is_some_and(|(start, _)| {
        start.contains(':')
            && start.bytes().all(|byte| byte.is_ascii_digit() || b":., \t".contains(&byte))
    })
}

/// Live captions show a line again as it scrolls up, or as words are added to it. Elsewhere a line
/// that comes twice was said twice.
fn unroll(cues: &mut [Cue]) {
    let scrolled = |before: &Cue, cue: &Cue| {
        (1..=cue.len().min(before.len()).min(4))
            .rev()
            .find(|&count| before.ends_with(&cue[..count]))
    };
    let grows = |before: &Line, line: &Line| {
        line.words.strip_prefix(&before.words).is_some_and(|rest| rest.starts_with(' '))
    };
    let carries_on = |pair: &&[Cue]| {
        scrolled(&pair[0], &pair[1]).is_some_and(|count| count < pair[1].len())
            || pair[0].last().is_some_and(|last| grows(last, &pair[1][0]))
    };
    let rolling = cues.windows(2).filter(carries_on).count();
    if rolling == 0 || rolling * 4 < cues.len() - 1 {
        return;
    }
    for at in (1..cues.len()).rev() {
        let (earlier, later) = cues.split_at_mut(at);
        let (before, cue) = (&earlier[at - 1], &mut later[0]);
        let repeated = scrolled(before, cue).or_else(|| {
            // All but the last line stay, and that one has grown.
            let (last, others) = before.split_last()?;
            let place = cue.iter().position(|line| grows(last, line))?;
            others.ends_with(&cue[..place]).then(|| {
                cue[place].words.drain(..=last.words.len());
                place
            })
        });
        cue.drain(..repeated.unwrap_or(0));
    }
}

/// Whether what stands between `<` and `>` is styling, and not words.
fn is_tag(inside: &str) -> bool {
    let inside = inside.trim_start_matches('/').trim_end_matches(['/', ' ']);
    let (start, annotation) = inside.split_once([' ', '\t']).unwrap_or((inside, ""));
    match &*start.split('.').next().unwrap_or(start).to_ascii_lowercase() {
        "v" | "lang" => true,
        "font" | "span" => annotation.is_empty() || annotation.contains('='),
        "i" | "b" | "u" | "s" | "c" | "br" | "ruby" | "rt" | "em" | "strong" => {
            annotation.is_empty()
        }
        _ => is_only_time(inside),
    }
}

fn without_styling(line: &str) -> Vec<Line> {
    let mut lines = vec![Line { voice: String::new(), words: String::new() }];
    let (mut rest, mut in_reading) = (line, false);
    while !rest.is_empty() {
        let close = if rest.starts_with("{\\") { b'}' } else { b'>' };
        let opens = rest.starts_with('<') || close == b'}';
        let end = opens.then(|| rest.bytes().take(200).position(|byte| byte == close)).flatten();
        if let Some(end) = end.filter(|&end| close == b'}' || is_tag(&rest[1..end])) {
            let tag = &rest[1..end];
            in_reading = tag == "rt";
            let voice =
                tag.split_once([' ', '\t']).filter(|it| it.0 == "v" || it.0.starts_with("v."));
            if voice.is_some() || tag.starts_with("br") {
                lines.push(Line {
                    voice: unescaped(voice.unwrap_or_default().1),
                    words: String::new(),
                });
            }
            rest = &rest[end + 1..];
            continue;
        }
        let first = rest.ceil_char_boundary(1);
        let words;
        (words, rest) =
            rest.split_at(rest[first..].find(['<', '{']).map_or(rest.len(), |at| first + at));
        lines.last_mut().filter(|_| !in_reading).into_iter().for_each(|line| line.words += words);
    }
    for line in &mut lines {
        line.words = unescaped(&line.words).replace(['\u{200e}', '\u{200f}'], "").trim().to_owned();
    }
    lines.retain(|line| !line.words.is_empty() || !line.voice.is_empty());
    lines
}

fn unescaped(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(name, rest)| {
            let numbered = quick_xml::escape::unescape(&format!("&{name};")).ok().map(String::from);
            Some(numbered.or_else(|| html::entity(name))? + rest)
        });
        plain += &known.unwrap_or_else(|| format!("&{piece}"));
    }
    plain
}
