//! Shared text in words, tables and JSON. It is never worded as guilt.

mod sentences;

use serde_json::{Value, json};
use textkin_corpus::shared_text::{FromSource, Pair};
use textkin_studies::Results;
use textkin_studies::questions::pairs::{Copies, Pairs};

use sentences::{answer, first_common, names, of_common, of_disguises, of_pairs, of_sources};
pub use sentences::{class_of_kind, name_of_kind, of_marks};

use super::Told;
use crate::json::list;
use crate::words::{counted, percent, quoted_list};
use crate::{About, Blocks, Cell, Findings, Paragraph, Question, Remedy, Section, StudyKind};

/// So many are listed though they do not stand out.
const FEWEST_SHOWN: usize = 10;
/// A text with this share of passages that most of the others have too is named.
const MOSTLY_COMMON: f64 = 0.5;
const SECTION: Section = Section::Study(StudyKind::Pairs);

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
            Cell::Count(pair.reworded),
            verdict(pair.stands_out),
        ]
    };
    let notable = pairs.iter().rposition(|pair| pair.stands_out).map_or(0, |last| last + 1);
    let head =
        ["Pair", "Shared words", "Longest passage", "Of each text", "Reworded words", "Stands out"];
    ranked_table(title, &head, pairs.iter().map(row).collect(), notable, page);
}

fn show_common(report: &Results, Copies { found, quotes }: &Copies, page: &mut Blocks) {
    if !found.common.is_empty() {
        page.heading("Passages that several texts have", "A task sheet, a set text or one piece that went round. A template counts for no pair, and nor does a passage in ten texts or more.");
    }
    for (place, passage) in found.common.iter().enumerate() {
        let opening = quotes.openings.get(place).map_or("–".to_owned(), |it| format!("“{it} …”"));
        let row = vec![
            opening.into(),
            Cell::Count(passage.words),
            Cell::Documents(report.ids_at(&passage.texts)),
        ];
        let title = format!(
            "{} {}",
            if passage.is_template { "Template" } else { "Common passage" },
            place + 1
        );
        page.table(&title, &[&title, "Words", "Texts"], vec![row]);
        if !passage.is_template && report.has_texts() {
            page.offer("If everybody was free to use it:", &[Remedy::Template(passage.key)]);
        }
    }
}

fn show_passages(report: &Results, copies: &Copies, page: &mut Blocks) {
    let (found, (answer, more)) = (&copies.found, answer(report, &copies.found));
    page.claim(answer);
    more.into_iter().chain(of_disguises(report, &found.disguises)).for_each(|it| page.say(it));
    pairs_table(report, "Pairs that share passages", &found.pairs, page);
    show_common(report, copies, page);
    if !found.citing_alike.is_empty() {
        page.heading(
            "Shared references and marked quotations",
            "Citing the same works is no copying, so these count for no pair.",
        );
        let row = |it: &Pair| {
            vec![
                Cell::Pair(it.texts.map(|at| report.ids[at])),
                Cell::Count(it.references),
                Cell::Count(it.quoted),
            ]
        };
        let head = ["Pair", "Words in references", "Words in quotations"];
        ranked_table(
            "Pairs that cite alike",
            &head,
            found.citing_alike.iter().map(row).collect(),
            0,
            page,
        );
    }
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
                Cell::Count(it.reworded),
                Cell::Count(it.cited),
                verdict(it.stands_out),
            ]
        };
        let notable =
            found.from_sources.iter().rposition(|it| it.stands_out).map_or(0, |last| last + 1);
        let head = [
            "Text and source",
            "Of the text",
            "Longest passage",
            "Reworded words",
            "Words cited",
            "Stands out",
        ];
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
        page.heading("Wording that very many share", "It counts for no pair.");
        let rows = found
            .boilerplate
            .iter()
            .map(|&(text, share)| vec![Cell::Document(report.ids[text]), percent(share).into()]);
        page.folded_table("Common passages", &["Text", "Of the text"], rows.collect());
    }
}

impl Told for Pairs {
    const ABOUT: About = About {
        tab: (Question::WhoShares, 1),
        id: "pairs",
        title: "Pairs",
        heading: "Who shares text?",
        explanation: "Every pair is searched for passages of five words or more, and ranked by how much longer those are than \
                      stock phrases, and for passages that follow each other closely in other words. Read a pair before judging it: an \
                      unmarked quotation, a common source and copying all look alike, and a free summary is not found.",
    };

    fn suits(report: &Results) -> bool {
        report.is_of_texts()
    }

    fn is_notable(&self, report: &Results) -> bool {
        match self.found() {
            Some(found) => {
                Pairs::is_asked(&report.settings)
                    || first_common(found).is_some()
                    || !found.disguises.is_empty()
                    || found.pairs.iter().any(|pair| pair.stands_out)
            }
            None => self.closest.near_duplicates > 0,
        }
    }

    fn is_called_for(report: &Results) -> bool {
        let is_notable = report.answers.pairs.ready().is_some_and(|it| it.is_notable(report));
        Pairs::is_asked(&report.settings) || (is_notable && !report.is_of_short_texts())
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        if let Some(shared) = page.awaiting(&self.shared) {
            show_passages(report, shared, page);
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
        let pair = |pair: &Pair| json!({ "documents": pair.texts, "shares": pair.shares, "words": pair.words, "longest": pair.longest, "reworded": pair.reworded, "quoted": pair.quoted, "references": pair.references, "stands_out": pair.stands_out });
        json!({
            "close_pairs": list(closest, |pair| json!({
                "documents": pair.documents,
                "distance": report.between(pair.documents),
                "shared": pair.shared,
                "near_duplicate": pair.is_near_duplicate,
            })),
            "shared_text": found.map(|found| list(&found.pairs, pair)),
            "shared_within_owner": found.map(|found| list(&found.within_owners, pair)),
            "shared_citations": found.map(|found| list(&found.citing_alike, pair)),
            "common_passages": found.map(|found| list(&found.common, |it| json!({
                "documents": it.texts,
                "words": it.words,
                "key": it.key,
                "template": it.is_template,
            }))),
            "disguised": found.map(|found| list(&found.disguises, |it| json!({
                "document": it.text,
                "hidden_characters": it.hidden_characters,
                "look_alikes": it.look_alikes,
            }))),
            "from_sources": found.map(|found| list(&found.from_sources, |it| json!({
                "document": it.text,
                "source": it.source,
                "share": it.share,
                "words": it.words,
                "longest": it.longest,
                "reworded": it.reworded,
                "cited": it.cited,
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
        if let Some(text) = self.found().and_then(|found| of_disguises(report, &found.disguises)) {
            findings.caution(text).shown_in(SECTION);
        }
        if let Some(passage) = self.found().and_then(first_common).filter(|_| report.has_texts()) {
            let text = format!(
                "The passage in {} may be a template that everybody was free to use.",
                counted(passage.texts.len(), "text")
            );
            let note = findings.note(text);
            note.remedies.push(Remedy::Template(passage.key));
            note.shown_in(SECTION);
        }
        if let Some(found) = self.found().filter(|_| Pairs::is_asked(&report.settings)) {
            let (answer, more) = answer(report, found);
            findings.answer(
                SECTION,
                answer,
                more.into_iter().chain(of_sources(report, found)).collect(),
            );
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
        findings.details.extend(self.found().and_then(|found| of_common(report, found)));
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
                            punctuation, and ranked by the words beyond what chance gives. Reworded passages were sought by local \
                            alignment of word stems; references and marked quotations were set apart".to_owned();
        if !report.settings.sources.is_empty() {
            sentence += &format!(
                "; passages in {} were left out of them",
                quoted_list(&report.settings.sources, "or")
            );
        }
        if !report.settings.archives.is_empty() {
            sentence += &format!(
                "; pairs within {} were left out",
                quoted_list(&report.settings.archives, "and")
            );
        }
        if let count @ 1.. = report.settings.templates.len() {
            sentence += &format!("; we treated {} as a template", counted(count, "common passage"));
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
