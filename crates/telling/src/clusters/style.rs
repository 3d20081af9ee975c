//! Clusters by style: what marks them, and how they were found.

use textkin_corpus::style::{Habit, Trait};
use textkin_studies::{Results, Solution};

use crate::words::{counted, number};

pub const UNCONFIRMED: &str = "These are the likeliest groups by style, but the texts are too short or too few to \
    confirm them. Texts by one writer would be split too, so do not report these as real.";
pub const GROUPING: &str = "We grouped the texts by average linkage on that likeness and on how alike their likenesses \
    to all others were, joining groups down to a quarter of a typical text’s likeness to its likest";

/// Whether the clusters on show are the groups by author, and not some other number of them.
pub fn are_by_author(report: &Results, solution: &Solution) -> bool {
    report.choice.themes.as_ref().is_some_and(|it| it.by_author && it.levels[0].k == solution.k)
}

pub fn headline(report: &Results, solution: &Solution) -> String {
    let (all, groups) = (counted(report.len(), report.noun()), counted(solution.k, "group"));
    let alone = match solution.members().iter().filter(|members| members.len() == 1).count() {
        0 => String::new(),
        count => format!(", {} of them a single text", number(count)),
    };
    match report.choice.recommended {
        Some(_) => format!("{all} fall into about {groups} by style{alone}."),
        None => format!("{all}, split into {groups} by style{alone}."),
    }
}

/// Empty unless the focus is on style, and without the texts.
pub fn habits_in_words(solution: &Solution, cluster: usize) -> Vec<String> {
    let habits = solution.habits.ready().and_then(|habits| habits.get(cluster));
    let phrase = |Habit { of, rates: [inside, outside] }: &Habit| {
        let what = match of {
            Trait::Word(word) => &format!("“{word}”"),
            Trait::Mark(mark) => &format!("the mark {mark}"),
            Trait::LineEnds => "line ends",
            Trait::CapitalisedWords => "capitalised words",
            Trait::LongWords => "long words",
            Trait::Numbers => "numbers",
        };
        let way = if inside > outside { "more" } else { "less" };
        format!("{way} use of {what} ({inside:.1} against {outside:.1})")
    };
    habits.into_iter().flatten().map(phrase).collect()
}
