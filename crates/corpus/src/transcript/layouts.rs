//! Which of a text's lines are tags. A transcript keeps to one style, so the likeliest is chosen
//! for the whole text, and a line in any other style is words.

use std::collections::{HashMap, HashSet};

use super::key;
use super::tags::{self, Candidate, Style, Tag};
use super::timestamps::is_only_time;

/// A conversation has a tag on at least one line in so many.
const MOST_LINES_A_TURN: usize = 12;
/// Lower-case words before a colon are a speaker if they open so many lines.
const USES_OF_A_NAME: usize = 3;

/// A line that may be a tag, and how it stands among the lines that are not blank.
struct Line<'a> {
    candidate: Candidate<'a>,
    key: String,
    place: usize,
    /// Whether a blank line or a time comes before it, and whether a blank line follows.
    setting: (bool, bool),
}

/// The tags, and whether they make a conversation.
pub(super) fn choose<'a>(text: &'a str, wanted: &[String]) -> (Vec<Tag<'a>>, bool) {
    let (lines, line_count) = candidates(text);
    let reading = |style: Style| {
        let tags = believed(&lines, line_count, style, wanted);
        let is_conversation = is_conversation(&tags, line_count, style);
        let has_wanted = tags.iter().any(|line| wanted.contains(&line.key));
        ((is_conversation, has_wanted), tags)
    };
    let mut best = reading(Style::Colon);
    for style in [Style::Timed, Style::Leading, Style::Alone] {
        let other = reading(style);
        if other.0 != (false, false) && (other.0, other.1.len()) > (best.0, best.1.len()) {
            best = other;
        }
    }
    (with_listed_names(&best.1), best.0.0)
}

fn candidates(text: &str) -> (Vec<Line<'_>>, usize) {
    let mut found: Vec<Line> = Vec::new();
    let (mut start, mut place, mut after_gap) = (0, 0, true);
    // The start of the times that stand on lines of their own just above.
    let mut time_above = None;
    for line in text.split('\n') {
        if line.is_empty() {
            after_gap = true;
            if let Some(last) = found.last_mut().filter(|last| last.place + 1 == place) {
                last.setting.1 = true;
            }
        } else if is_only_time(line) {
            after_gap = true;
            time_above.get_or_insert(start);
        } else {
            if let Some(mut candidate) = tags::parse(line, start) {
                candidate.tag.start = time_above.unwrap_or(start);
                let key = key(candidate.tag.bare_name);
                found.push(Line { candidate, key, place, setting: (after_gap, false) });
            }
            (place, after_gap, time_above) = (place + 1, false, None);
        }
        start += line.len() + 1;
    }
    (found, place)
}

fn believed<'l, 'a>(
    lines: &'l [Line<'a>],
    line_count: usize,
    style: Style,
    wanted: &[String],
) -> Vec<&'l Line<'a>> {
    let mut lines: Vec<&Line> = lines.iter().filter(|line| line.candidate.style == style).collect();
    if style == Style::Alone {
        lines.retain(|line| line.place + 1 < line_count);
    }
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for line in &lines {
        *uses.entry(&line.key).or_default() += 1;
    }
    let is_wanted = |line: &Line| {
        wanted.contains(&line.key)
            || (!wanted.is_empty() && wanted.contains(&key(line.candidate.tag.name)))
    };
    let returns = |line: &Line| uses[&*line.key] > 1;
    match style {
        Style::Colon => {
            // "Lee, Ann:" is a name beside others like it, and "Well, Ann:" is not.
            let has_comma = |line: &Line| line.key.contains(',');
            let are_commas_usual = lines.iter().any(|line| has_comma(line) && returns(line));
            lines.retain(|line| {
                line.candidate.looks_like_name
                    || uses[&*line.key] >= USES_OF_A_NAME
                    || (has_comma(line) && are_commas_usual)
                    || is_wanted(line)
            });
        }
        Style::Timed => {
            lines.retain(|line| line.candidate.looks_like_name || returns(line) || is_wanted(line));
        }
        Style::Leading => {
            let in_capitals = |line: &Line| !line.candidate.tag.name.contains(char::is_lowercase);
            let are_capitals_usual = lines.iter().any(|line| in_capitals(line) && returns(line));
            let returning = lines.iter().filter(|line| returns(line)).count();
            let are_usual = returning * 2 > lines.len();
            lines.retain(|line| {
                let fits =
                    line.candidate.looks_like_name || (are_capitals_usual && in_capitals(line));
                returns(line) || is_wanted(line) || (are_usual && fits)
            });
        }
        Style::Alone => return standing_alone(&lines, &|line| returns(line) || is_wanted(line)),
    }
    lines
}

/// Any short line could be a name, "Yes" too. A name is set like those that keep coming back, and
/// what follows it is words.
fn standing_alone<'l, 'a>(
    lines: &[&'l Line<'a>],
    is_known: &dyn Fn(&Line) -> bool,
) -> Vec<&'l Line<'a>> {
    let look = |line: &Line| {
        let name = line.candidate.tag.bare_name;
        let in_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
        (in_capitals, name.ends_with('.'), line.setting)
    };
    let without_answers = |is_name: &dyn Fn(&Line) -> bool| {
        let mut names: Vec<&Line> = Vec::new();
        for &line in lines.iter().filter(|line| is_name(line)) {
            if names.last().is_none_or(|last| last.place + 1 < line.place) {
                names.push(line);
            }
        }
        names
    };
    let mut looks: Vec<_> = without_answers(is_known).into_iter().map(look).collect();
    looks.sort_unstable();
    let commonest = looks.chunk_by(|a, b| a == b).max_by_key(|alike| alike.len());
    let Some(&[usual, ..]) = commonest else { return Vec::new() };
    let (in_capitals, has_full_stop, (after_gap, before_gap)) = usual;
    if has_full_stop && !in_capitals {
        return Vec::new();
    }
    let is_telling = in_capitals || (after_gap && !before_gap);
    let first = lines.iter().find(|line| is_known(line)).map_or(0, |line| line.place);
    without_answers(&|line| {
        if is_known(line) {
            look(line).1 == has_full_stop
        } else {
            is_telling
                && look(line) == usual
                && line.candidate.looks_like_name
                && line.place > first
        }
    })
}

/// Whether speakers take turns, come back, and open a fair share of the lines.
fn is_conversation(tags: &[&Line], line_count: usize, style: Style) -> bool {
    let mut turns: Vec<&str> = tags.iter().map(|line| &*line.key).collect();
    turns.dedup();
    let speakers = turns.iter().collect::<HashSet<_>>().len();
    let returns = turns.len() - speakers;
    let takes_turns = returns > 0 && returns * 3 >= turns.len();
    // A time beside each name leaves little doubt, even if one person does the talking.
    let is_timed_talk = style == Style::Timed && speakers * 2 <= tags.len();
    !tags.is_empty()
        && (takes_turns || is_timed_talk)
        && tags.len() * MOST_LINES_A_TURN >= line_count
}

/// What follows a name in brackets is a part of it, unless it reads as a remark on one turn.
fn with_listed_names<'a>(lines: &[&Line<'a>]) -> Vec<Tag<'a>> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for line in lines {
        *uses.entry(line.candidate.tag.name).or_default() += 1;
    }
    let listed = |line: &&Line<'a>| {
        let tag = line.candidate.tag;
        let remark = tag.name[tag.bare_name.len()..].trim_start_matches([' ', '(', '[']);
        let is_name = !uses.contains_key(tag.bare_name)
            && (uses[tag.name] > 1 || !remark.starts_with(char::is_lowercase));
        Tag { listed: if is_name { tag.name } else { tag.bare_name }, ..tag }
    };
    lines.iter().map(listed).collect()
}
