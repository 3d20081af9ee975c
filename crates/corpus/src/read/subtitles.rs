//! The spoken words of SRT and WebVTT files, one cue a line.

use super::context::Extract;
use super::html;
use crate::count_words;
use crate::item::Outcome;
use crate::omissions::Omitted;
use crate::transcript::Turn;
use crate::transcript::timestamps::{is_only_time, seconds};

/// A line of a cue, or the part of it that one voice says.
#[derive(PartialEq)]
struct Line {
    voice: String,
    words: String,
}

struct Cue {
    lines: Vec<Line>,
    /// In seconds.
    start: f64,
    end: f64,
}

/// The most seconds between two cues of which one can carry on the other.
const LONGEST_GAP: f64 = 1.0;

pub(super) fn read(subtitles: &str) -> Outcome<Extract> {
    let mut cues = cues(subtitles)?;
    let mut extract = Extract::default();
    extract.omissions.add(Omitted::Repeats, unroll(&mut cues));
    for Cue { lines: cue, .. } in &cues {
        // In a cue without voices, a dash or a name starts someone else's words.
        let has_voices = cue.iter().any(|line| !line.voice.is_empty());
        let goes_on = |_: &Line, next: &Line| {
            let is_tagged = next.words.split(' ').take(4).any(|word| word.ends_with(':'));
            next.voice.is_empty() && (has_voices || !(is_tagged || next.words.starts_with('-')))
        };
        for turn in cue.chunk_by(goes_on) {
            let words: Vec<&str> = turn.iter().map(|line| &*line.words).collect();
            Turn::new(&turn[0].voice, &words.join(" ")).write(&mut extract.body);
        }
    }
    Ok(extract)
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
            let mut times =
                line.split("-->").map(|it| it.split_whitespace().next().and_then(seconds));
            let start = times.next().flatten().unwrap_or_default();
            cues.push(Cue {
                lines: Vec::new(),
                start,
                end: times.next().flatten().unwrap_or(start),
            });
            in_cue = true;
        } else if let Some(Cue { lines: cue, .. }) = cues.last_mut().filter(|_| in_cue) {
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
    cues.retain(|cue| !cue.lines.is_empty());
    Ok(cues)
}

fn is_timing(line: &str) -> bool {
    line.split_once("-->").is_some_and(|(start, _)| {
        start.contains(':')
            && start.bytes().all(|byte| byte.is_ascii_digit() || b":., \t".contains(&byte))
    })
}

impl Cue {
    fn follows_at_once(&self, before: &Self) -> bool {
        self.start - before.end <= LONGEST_GAP
    }
}

/// How a cue shows again what the one before it did.
#[derive(Clone, Copy)]
enum Repeat {
    /// So many lines have moved up, and new ones follow.
    Scrolled(usize),
    /// So many lines stay, and the next has grown from so many bytes.
    Grown(usize, usize),
    Whole,
}

fn repeat(before: &Cue, cue: &Cue) -> Option<Repeat> {
    let is_close = cue.follows_at_once(before);
    let (before, cue) = (&before.lines, &cue.lines);
    let mut counts = (1..=cue.len().min(before.len()).min(4)).rev();
    if let Some(count) = counts.find(|&count| before.ends_with(&cue[..count])) {
        return if count < cue.len() {
            Some(Repeat::Scrolled(count))
        } else {
            is_close.then_some(Repeat::Whole)
        };
    }
    let (last, others) = before.split_last().filter(|_| is_close)?;
    let has_grown = |line: &Line| {
        line.voice == last.voice
            && line.words.strip_prefix(&last.words).is_some_and(|rest| rest.starts_with(' '))
    };
    let place = cue.iter().position(has_grown)?;
    others.ends_with(&cue[..place]).then_some(Repeat::Grown(place, last.words.len()))
}

/// Live captions show a line again as it scrolls up, or as words are added to it, and do so all the
/// time. Elsewhere a line that comes twice was said twice. Returns the number of words removed.
fn unroll(cues: &mut [Cue]) -> usize {
    let repeats: Vec<_> = cues.windows(2).map(|pair| repeat(&pair[0], &pair[1])).collect();
    let pairs = repeats.iter().zip(cues.windows(2));
    let close: Vec<Repeat> = pairs
        .filter_map(|(repeat, pair)| repeat.filter(|_| pair[1].follows_at_once(&pair[0])))
        .collect();
    let scrolled = close.iter().filter(|repeat| matches!(repeat, Repeat::Scrolled(_))).count();
    let grown = close.iter().filter(|repeat| matches!(repeat, Repeat::Grown(..))).count();
    // People start again with the same words more readily than with the same whole line.
    let is_often =
        (scrolled > 1 || scrolled + grown > 2) && (scrolled + grown) * 4 >= repeats.len();
    if !is_often || close.len() * 2 <= repeats.len() {
        return 0;
    }
    let mut removed = 0;
    for (Cue { lines, .. }, repeat) in cues[1..].iter_mut().zip(repeats) {
        let count = match repeat {
            None => 0,
            Some(Repeat::Whole) => lines.len(),
            Some(Repeat::Scrolled(count)) => count,
            Some(Repeat::Grown(count, bytes)) => {
                removed += count_words(lines[count].words.drain(..=bytes).as_str());
                count
            }
        };
        removed += lines.drain(..count).map(|line| count_words(&line.words)).sum::<usize>();
    }
    removed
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
