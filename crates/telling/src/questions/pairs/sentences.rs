//! What the search for shared text comes to.

use textkin_corpus::shared_text::{CommonPassage, Disguise, Kind, SharedText, SideBySide};
use textkin_studies::Results;

use super::FEWEST_SHOWN;
use crate::words::{counted, listed, number, percent, some_of};

/// Beyond this many, the texts with a common passage are named in the table alone.
const MOST_HOLDERS_NAMED: usize = 30;

pub(super) fn names(report: &Results, documents: &[usize]) -> String {
    some_of(documents.iter().map(|&document| &*report.names[document]))
}

pub fn name_of_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Verbatim => "word for word",
        Kind::Reworded => "reworded",
        Kind::Quotation => "marked quotation",
        Kind::Reference => "reference",
    }
}

/// What tells its marks from those of verbatim passages, in a style sheet.
pub fn class_of_kind(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Verbatim => None,
        Kind::Reworded => Some("reworded"),
        Kind::Quotation | Kind::Reference => Some("cited"),
    }
}

/// What the marks in one pair amount to.
pub fn of_marks(report: &Results, marked: &SideBySide) -> String {
    let lead = if report.settings.sources.is_empty() {
        "Shared passages"
    } else {
        "Apart from the sources’ text, shared passages"
    };
    let [first, second] = marked.verbatim.map(percent);
    let mut text = format!("{lead} make up {first} of the first text and {second} of the second.");
    if marked.reworded != [0.0; 2] {
        let [first, second] = marked.reworded.map(percent);
        text +=
            &format!(" A further {first} and {second} follow each other closely in other words.");
    }
    text
}

/// `None` if no pair stands out by more than a common passage.
pub(super) fn of_pairs(report: &Results, found: &SharedText) -> Option<String> {
    let mut standing_out =
        found.pairs.iter().filter(|it| it.stands_out && !found.is_only_common(it));
    let first = standing_out.next()?;
    let others = match standing_out.count() {
        0 => String::new(),
        more if more + 1 == found.pairs.len() && more >= FEWEST_SHOWN => {
            format!(" At least {} share passages too.", counted(more, "more pair"))
        }
        1 => " One more pair shares passages too.".to_owned(),
        more => format!(" {} share passages too.", counted(more, "more pair")),
    };
    let verbatim = format!(
        "share {}, the longest passage {}",
        counted(first.words, "word"),
        number(first.longest)
    );
    let what = match (first.words, first.reworded) {
        (_, 0) => verbatim,
        (0, reworded) => format!(
            "follow each other closely for {}, as a rewording does",
            counted(reworded, "word")
        ),
        (_, reworded) => format!("{verbatim}, and {} more look reworded", number(reworded)),
    };
    Some(format!("{} {what}.{others}", names(report, &first.texts)))
}

/// The most widespread passage that is not known to be a template.
pub(super) fn first_common(found: &SharedText) -> Option<&CommonPassage> {
    found.common.first().filter(|passage| !passage.is_template)
}

pub(super) fn of_common(report: &Results, found: &SharedText) -> Option<String> {
    let CommonPassage { texts, words, .. } = first_common(found)?;
    let holders = match texts.len() {
        all if all == report.len() => format!("all {} texts", number(all)),
        some @ ..=MOST_HOLDERS_NAMED => {
            let names = listed(texts.iter().map(|&text| &report.names[text]), "and");
            format!("{some} of the {} texts: {names}", number(report.len()))
        }
        many => format!("{} of the {} texts", number(many), number(report.len())),
    };
    let others = match found.common.iter().filter(|passage| !passage.is_template).count() - 1 {
        0 => String::new(),
        _ => " Other passages are common to several texts too.".to_owned(),
    };
    Some(format!("A passage of {} is in {holders}.{others}", counted(*words, "word")))
}

fn none_stands_out(report: &Results, found: &SharedText) -> String {
    let settings = &report.settings;
    let has_template =
        found.common.iter().any(|it| it.is_template) || !found.boilerplate.is_empty();
    let apart = [
        (!settings.sources.is_empty(), "what the sources have"),
        (has_template, "what very many have"),
        (!found.citing_alike.is_empty(), "references and marked quotations"),
        (!settings.archives.is_empty(), "pairs within the archive"),
    ];
    let apart = listed(apart.into_iter().filter(|it| it.0).map(|it| it.1), "and");
    let apart = if apart.is_empty() { apart } else { format!(", apart from {apart}") };
    format!("No two texts share more than stock phrases or a quoted sentence{apart}.")
}

/// The answer, and what more there is to say. It is an all-clear only if nothing was found.
pub(super) fn answer(report: &Results, found: &SharedText) -> (String, Option<String>) {
    match (of_pairs(report, found), of_common(report, found)) {
        (Some(pairs), common) => (pairs, common),
        (None, Some(common)) => (common, None),
        (None, None) => (none_stands_out(report, found), None),
    }
}

pub(super) fn of_sources(report: &Results, found: &SharedText) -> Option<String> {
    let mut seen = std::collections::HashSet::new();
    let taking = || found.from_sources.iter().filter(|it| it.stands_out);
    let texts = Vec::from_iter(taking().map(|it| it.text).filter(|&text| seen.insert(text)));
    let how = if taking().any(|it| it.reworded > 0) { ", word for word or reworded," } else { "" };
    (!report.settings.sources.is_empty()).then(|| match texts.len() {
        0 => "No text takes much from a source without quotation marks.".to_owned(),
        count => format!(
            "Long passages of a source{how} are in {}: {}.",
            counted(count, "text"),
            names(report, &texts)
        ),
    })
}

pub(super) fn of_disguises(report: &Results, disguises: &[Disguise]) -> Option<String> {
    let total = |count: fn(&Disguise) -> usize| disguises.iter().map(count).sum::<usize>();
    let ways = [
        (total(|it| it.hidden_characters), "with invisible characters inside"),
        (total(|it| it.look_alikes), "mixing Latin letters with Cyrillic or Greek look-alikes"),
    ];
    let ways = ways.into_iter().filter(|way| way.0 > 0);
    let ways = listed(ways.map(|(count, how)| format!("{} {how}", counted(count, "word"))), "and");
    let texts = Vec::from_iter(disguises.iter().map(|it| it.text));
    (!texts.is_empty()).then(|| format!(
        "In {} there are {ways}. That can disguise a copy, though pasting and scanning can cause it too. The search for \
         shared passages sees through it; the distances do not.",
        names(report, &texts)
    ))
}
