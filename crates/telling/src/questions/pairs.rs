//! Shared text in words, tables and JSON. It is never worded as guilt.

use serde_json::{Value, json};
use textkin_corpus::shared_text::{FromSource, Pair, SharedText};
use textkin_studies::Results;
use textkin_studies::questions::Pairs;

use super::Told;
use crate::json::list;
use crate::words::{counted, number, percent, quoted_list, some_of};
use crate::{About, Blocks, Cell, Findings, Paragraph, Section, StudyKind};

/// So many are listed though they do not stand out.
const FEWEST_SHOWN: usize = 10;
/// A text with this share of passages that most of the others have too is named.
const MOSTLY_COMMON: f64 = 0.5;
const SECTION: Section = Section::Study(StudyKind::Pairs);

fn names(report: &Results, documents: &[usize]) -> String {
    some_of(documents.iter().map(|&document| &*report.names[document]))
}

/// `None` if no pair stands out.
fn of_pairs(report: &Results, found: &SharedText) -> Option<String> {
    let mut standing_out = found.pairs.iter().filter(|pair| pair.stands_out);
    let first = standing_out.next()?;
    let others = match standing_out.count() {
        0 => String::new(),
        more if more + 1 == found.pairs.len() && more >= FEWEST_SHOWN => {
            format!(" At least {} share passages too.", counted(more, "more pair"))
        }
        1 => " One more pair shares passages too.".to_owned(),
        more => format!(" {} share passages too.", counted(more, "more pair")),
    };
    Some(format!(
        "{} share {}, the longest passage {}.{others}",
        names(report, &first.texts),
        counted(first.words, "word"),
        number(first.longest)
    ))
}

fn none_stands_out(report: &Results) -> String {
    let apart =
        if report.settings.sources.is_empty() { "" } else { ", apart from what the sources have" };
    format!("No two texts share more than stock phrases or a quoted sentence{apart}.")
}

fn of_sources(report: &Results, found: &SharedText) -> Option<String> {
    let mut quoting: Vec<usize> =
        found.from_sources.iter().filter(|it| it.stands_out).map(|it| it.text).collect();
    let mut seen = std::collections::HashSet::new();
    quoting.retain(|&text| seen.insert(text));
    (!report.settings.sources.is_empty()).then(|| match quoting.len() {
        0 => "No text takes much from a source word for word.".to_owned(),
        count => format!(
            "Long passages of a source are in {}: {}.",
            counted(count, "text"),
            names(report, &quoting)
        ),
    })
}

/// The first rows in the open, and the rest folded.
fn ranked_table(
    title: &str,
    head: &[&str],
    mut rows: Vec<Vec<Cell>>,
    notable: usize,
    page: &mut Blocks,
) {
    let further = rows.split_off(rows.len().min(notable.max(FEWEST_SHOWN)));
    if !rows.is_empty() {
        page.table(title, head, rows);
    }
    if !further.is_empty() {
        page.folded_table(&format!("{title}: the rest"), head, further);
    }
}

fn verdict(stands_out: bool) -> Cell {
    if stands_out { "yes" } else { "no" }.into()
}

fn pairs_table(report: &Results, title: &str, pairs: &[Pair], page: &mut Blocks) {
    let row = |pair: &Pair| {
        let shares = format!("{} and {}", percent(pair.shares[0]), percent(pair.shares[1]));
        vec![
            Cell::Pair(pair.texts.map(|at| report.ids[at])),
            Cell::Count(pair.words),
            Cell::Count(pair.longest),
            shares.into(),
            verdict(pair.stands_out),
        ]
    };
    let notable = pairs.iter().rposition(|pair| pair.stands_out).map_or(0, |last| last + 1);
    let head = ["Pair", "Shared words", "Longest passage", "Of each text", "Stands out"];
    ranked_table(title, &head, pairs.iter().map(row).collect(), notable, page);
}

fn show_passages(report: &Results, found: &SharedText, page: &mut Blocks) {
    page.claim(of_pairs(report, found).unwrap_or_else(|| none_stands_out(report)));
    pairs_table(report, "Pairs that share passages", &found.pairs, page);
    if let Some(sentence) = of_sources(report, found) {
        page.heading(
            "What comes from the sources",
            "It is left out of what two texts share with each other.",
        );
        page.say(sentence);
        let row = |it: &FromSource| {
            vec![
                Cell::Pair([it.text, it.source].map(|at| report.ids[at])),
                percent(it.share).into(),
                Cell::Count(it.longest),
                verdict(it.stands_out),
            ]
        };
        let notable =
            found.from_sources.iter().rposition(|it| it.stands_out).map_or(0, |last| last + 1);
        let head = ["Text and source", "Of the text", "Longest passage", "Stands out"];
        ranked_table(
            "Text from the sources",
            &head,
            found.from_sources.iter().map(row).collect(),
            notable,
            page,
        );
    }
    if !found.within_owners.is_empty() {
        page.heading(
            "Within one person’s texts",
            "Drafts share text as a matter of course, so these are set apart.",
        );
        pairs_table(report, "Pairs within one person", &found.within_owners, page);
    }
    if !found.boilerplate.is_empty() {
        page.heading("Passages that very many share", "They count for no pair.");
        let rows = found
            .boilerplate
            .iter()
            .map(|&(text, share)| vec![Cell::Document(report.ids[text]), percent(share).into()]);
        page.folded_table("Common passages", &["Text", "Of the text"], rows.collect());
    }
}

impl Told for Pairs {
    const ABOUT: About = About {
        id: "pairs",
        title: "Pairs",
        heading: "Who shares text?",
        explanation: "Every pair is searched for passages of five words or more, and ranked by how much longer those are than \
                      stock phrases. Read a pair before judging it: a quotation, a common source and copying all look alike, \
                      and rewording is not found.",
    };

    fn suits(report: &Results) -> bool {
        report.is_of_texts()
    }

    fn is_notable(&self, report: &Results) -> bool {
        match self.found() {
            Some(found) => {
                Pairs::is_asked(&report.settings) || found.pairs.iter().any(|pair| pair.stands_out)
            }
            None => self.closest.near_duplicates > 0,
        }
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        if let Some(shared) = page.awaiting(&self.shared) {
            show_passages(report, &shared.found, page);
        }
        for (title, sets) in same_texts(report).filter(|(_, sets)| !sets.is_empty()) {
            page.heading(
                title,
                "These are the same text as they are compared, so their distance is 0.",
            );
            let row = |same: &Vec<usize>| {
                vec![Cell::Count(same.len()), Cell::Documents(report.ids_at(same))]
            };
            page.table(title, &["Copies", "Documents"], sets.iter().map(row).collect());
        }
        page.heading(
            "By compression",
            "How much of the shorter text a compressor can take from the other. Any two texts in one language share some, \
             and a short text shares most.",
        );
        let rows = self.closest.pairs.iter().map(|pair| {
            let shared =
                percent(pair.shared) + if pair.is_near_duplicate { ", near-duplicate" } else { "" };
            vec![Cell::Pair(pair.documents.map(|at| report.ids[at])), shared.into()]
        });
        if self.shared.obstacle().is_some() {
            ranked_table(
                "Closest pairs",
                &["Pair", "Shared"],
                rows.collect(),
                self.closest.near_duplicates,
                page,
            );
        } else {
            page.folded_table("Closest pairs", &["Pair", "Shared"], rows.collect());
        }
    }

    fn to_json(study: Option<&Self>, report: &Results) -> Value {
        let (closest, found) =
            (study.iter().flat_map(|study| &study.closest.pairs), study.and_then(Self::found));
        let pair = |pair: &Pair| json!({ "documents": pair.texts, "shares": pair.shares, "words": pair.words, "longest": pair.longest, "stands_out": pair.stands_out });
        json!({
            "close_pairs": list(closest, |pair| json!({
                "documents": pair.documents,
                "distance": report.between(pair.documents),
                "shared": pair.shared,
                "near_duplicate": pair.is_near_duplicate,
            })),
            "shared_text": found.map(|found| list(&found.pairs, pair)),
            "shared_within_owner": found.map(|found| list(&found.within_owners, pair)),
            "from_sources": found.map(|found| list(&found.from_sources, |it| json!({
                "document": it.text,
                "source": it.source,
                "share": it.share,
                "words": it.words,
                "longest": it.longest,
                "stands_out": it.stands_out,
            }))),
        })
    }

    fn tell(&self, report: &Results, findings: &mut Findings) {
        for (title, sets) in same_texts(report) {
            let Some((first, others)) = sets.split_first() else { continue };
            let mut text = format!("{title}, kept and placed together: {}", names(report, first));
            if !others.is_empty() {
                text += &format!(", and {}", counted(others.len(), "more such set"));
            }
            findings.note(text + ".").shown_in(SECTION);
        }
        if self.shared.obstacle().is_some() {
            let text = "Shared passages were not sought among these documents, since the texts are not at hand. Add the original files.";
            findings.note(text.to_owned()).shown_in(SECTION);
        }
        if let Some(found) = self.found().filter(|_| Pairs::is_asked(&report.settings)) {
            let answer = of_pairs(report, found).unwrap_or_else(|| none_stands_out(report));
            findings.answer(SECTION, answer, Vec::from_iter(of_sources(report, found)));
            let common = found.boilerplate.iter().filter(|&&(_, share)| share >= MOSTLY_COMMON);
            let common: Vec<usize> = common.map(|&(text, _)| text).collect();
            if !common.is_empty() {
                let text = format!(
                    "Passages that very many texts have make up half or more of {}.",
                    names(report, &common)
                );
                findings.caution(text).shown_in(SECTION);
            }
            return;
        }
        findings.details.extend(self.found().and_then(|found| of_pairs(report, found)));
        if let Some(closest) = self.closest.pairs.iter().find(|pair| pair.is_near_duplicate) {
            let pair = names(report, &closest.documents);
            let text = match self.closest.near_duplicates {
                1 => format!("Near-duplicates: {pair} share half or more of the shorter text."),
                count => format!(
                    "Near-duplicates: {} share half or more of the shorter text, led by {pair}.",
                    counted(count, "pair")
                ),
            };
            findings.note(text).shown_in(SECTION);
        }
    }

    fn describe(&self, report: &Results, paragraph: &mut Paragraph) {
        if self.found().is_none() || !self.is_notable(report) {
            return;
        }
        let mut sentence = "All pairs were searched for shared passages of five words or more, whatever their letter case and \
                            punctuation, and ranked by the words beyond what chance gives".to_owned();
        if !report.settings.sources.is_empty() {
            sentence += &format!(
                "; passages in {} were left out of them",
                quoted_list(&report.settings.sources, "or")
            );
        }
        if let Some(owner) = &report.settings.owner {
            sentence += &format!("; pairs with the same “{owner}” were set apart");
        }
        paragraph.say(sentence + ".");
    }
}

fn same_texts(report: &Results) -> impl Iterator<Item = (&'static str, &[Vec<usize>])> {
    let cleaned = ("The same only after the clean-up", &report.same_when_cleaned[..]);
    [("Exact duplicates", &report.duplicates[..]), cleaned].into_iter()
}
