//! Time stamps in transcripts: `[00:12]`, `(1:02:03)`, `00:01:02.345`, `#00:01:02-3#`.

use crate::names::take_digits;

/// What follows the time stamp, or range of two, at the start of `text`.
///
/// A bare `12:30` counts only at the start of a line: elsewhere it is a time of day or a verse.
pub(crate) fn after_stamp(text: &str, at_line_start: bool) -> Option<&str> {
    let close = match text.as_bytes().first()? {
        b'[' => Some(']'),
        b'(' => Some(')'),
        b'<' => Some('>'),
        b'{' => Some('}'),
        b'#' => Some('#'),
        _ => None,
    };
    let (mut rest, fields) = after_clock(&text[usize::from(close.is_some())..])?;
    let after_dash =
        ["-->", "-", "–"].iter().find_map(|dash| rest.trim_start_matches(' ').strip_prefix(dash));
    if let Some((after_range, _)) =
        after_dash.and_then(|next| after_clock(next.trim_start_matches(' ')))
    {
        rest = after_range;
    }
    match close {
        Some(close) => rest.strip_prefix(close),
        None => ((at_line_start || fields > 2) && !rest.starts_with(char::is_alphanumeric))
            .then_some(rest),
    }
}

pub(crate) fn is_only_time(line: &str) -> bool {
    after_stamp(line.trim(), true) == Some("")
}

/// Of `62.5`, `1:02.5` or `00:01:02,500`.
pub(crate) fn seconds(time: &str) -> Option<f64> {
    let add =
        |sum: f64, field: &str| Some(sum * 60.0 + field.replace(',', ".").parse::<f64>().ok()?);
    time.trim().trim_end_matches('s').split(':').try_fold(0.0, add).filter(|sum| sum.is_finite())
}

/// Whether the values under a heading such as `start` are times in one recording, and not years or
/// dates: they rise, but for speakers who overlap.
pub(crate) fn are_starts_of_speech<S: AsRef<str>>(starts: impl Iterator<Item = S>) -> bool {
    // A year, a day such as 20240331, or seconds since 1970.
    let is_date =
        |start: &str| start.parse::<u64>().is_ok_and(|it| matches!(it, 1000..=2200 | 10_000_000..));
    let read = |start: S| Some((seconds(start.as_ref())?, is_date(start.as_ref())));
    let Some(starts) = starts.map(read).collect::<Option<Vec<_>>>() else { return false };
    let falls = starts.windows(2).filter(|pair| pair[1].0 < pair[0].0).count();
    falls * 5 <= starts.len() && !starts.iter().all(|start| start.1)
}

/// What follows `1:02`, `01:02:03` or `01:02:03,4`, and the number of fields between colons.
fn after_clock(mut text: &str) -> Option<(&str, usize)> {
    // Teams has written `0:0:7.120`.
    let colons = text.bytes().take_while(|byte| matches!(byte, b'0'..=b':')).take(12);
    let is_unpadded = colons.filter(|&byte| byte == b':').count() == 2
        && text.bytes().take(12).find(|byte| !matches!(byte, b'0'..=b':')) == Some(b'.');
    if !(1..=3).contains(&take_digits(&mut text).len()) {
        return None;
    }
    let mut fields = 1;
    while fields < 4
        && let Some(mut rest) = text.strip_prefix(':')
        && matches!(
            (take_digits(&mut rest).as_bytes(), is_unpadded),
            ([b'0'..=b'5', _], _) | ([_], true)
        )
    {
        (text, fields) = (rest, fields + 1);
    }
    if let Some(mut rest) = text.strip_prefix(['.', ',', '-'])
        && !take_digits(&mut rest).is_empty()
        && !rest.starts_with(':')
    {
        text = rest;
    }
    (fields > 1).then_some((text, fields))
}

/// What follows the stamp that opens a line of a chat or a log, with its date or its "PM":
/// `[2021-03-04 10:22:11]`, `4/3/21, 10:22 PM -`, `[10:22 am]`.
fn after_logged_stamp(line: &str) -> Option<&str> {
    let close = [('[', ']'), ('(', ')')].into_iter().find(|marks| line.starts_with(marks.0));
    let line = &line[usize::from(close.is_some())..];
    let date = line.bytes().take_while(|byte| matches!(byte, b'-'..=b'9')).count();
    let is_dated =
        line[..date].split(['-', '/', '.']).filter(|field| !field.is_empty()).count() == 3;
    let clock = if is_dated { line[date..].trim_start_matches([',', ' ', 'T']) } else { line };
    let rest = after_clock(clock)?.0;
    let after_half = ["AM", "PM", "am", "pm", "Z"].iter().find_map(|half| {
        let rest = rest.trim_start_matches([' ', '\u{202f}']).strip_prefix(half)?;
        (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
    });
    let rest = after_half.unwrap_or(rest);
    match close {
        Some((_, close)) => rest.strip_prefix(close),
        None => is_dated.then(|| rest.strip_prefix(" - ").unwrap_or(rest)),
    }
}

/// The text before the line's first time stamp, and after it.
fn split_at_stamp(line: &str, at_line_start: bool) -> Option<(&str, &str)> {
    let indent = line.len() - line.trim_start().len();
    if let Some(rest) = after_logged_stamp(&line[indent..]).filter(|_| at_line_start) {
        return Some(("", rest));
    }
    let bytes = line.as_bytes();
    (indent..bytes.len())
        .filter(|&at| match bytes[at] {
            b'0'..=b'9' => {
                at == 0 || !(bytes[at - 1].is_ascii_alphanumeric() || bytes[at - 1] == b':')
            }
            byte => b"[(<{#".contains(&byte),
        })
        .find_map(|at| {
            Some((&line[..at], after_stamp(&line[at..], at_line_start && at == indent)?))
        })
}

/// The time in a note such as `[inaudible 00:01:02]` does not count.
pub(crate) fn count_in_line(line: &str) -> usize {
    let first = line.contains(':').then(|| split_at_stamp(line, true)).flatten();
    let stamps = std::iter::successors(first, |(_, rest)| split_at_stamp(rest, false));
    stamps.filter(|(_, rest)| !rest.starts_with(']')).count()
}

/// Whether the first stamp is a bare `9:30`, as in a timetable. A recording's would be `0:05`.
pub(crate) fn starts_at_time_of_day(text: &str) -> bool {
    let first = text.lines().find(|line| count_in_line(line) > 0).unwrap_or_default().trim_start();
    matches!(after_clock(first), Some((_, 2))) && !first.trim_start_matches('0').starts_with(':')
}

/// Whether several lines have a time stamp.
pub(crate) fn stamps_lines(text: &str) -> bool {
    text.lines().filter(|line| count_in_line(line) > 0).nth(2).is_some()
}

pub(crate) fn strip(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for line in text.lines() {
        let start = kept.len();
        let mut rest = line;
        while let Some((before, after)) = split_at_stamp(rest, rest.len() == line.len()) {
            kept.push_str(before);
            kept.truncate(start + kept[start..].trim_end().len());
            rest = if kept.len() == start { after.trim_start() } else { after };
            if kept.len() > start && rest.starts_with(char::is_alphanumeric) {
                kept.push(' ');
            }
        }
        kept.push_str(rest);
        if kept.len() > start || line.is_empty() {
            kept.push('\n');
        }
    }
    kept
}
