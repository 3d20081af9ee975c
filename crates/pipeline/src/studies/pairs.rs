//! Which texts are copies, and which pairs share most?

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use textkin_corpus::shared_passages;

use super::{Study, StudyKind};
use crate::report::json::list;
use crate::session::Plan;
use crate::space::shared_bytes;
use crate::tasks::{Scope, Work, Worker, keep_least, pairs_of};
use crate::voice::{About, Blocks, Cell, Findings, Section};
use crate::words::{counted, percent, some_of};
use crate::{Fingerprint, Part, Report, Solution};

const PAIRS_KEPT: usize = 100;
const OVERLAPS_MEASURED: usize = 30;
/// Pairs that are listed though they are no near-duplicates.
const FEWEST_SHOWN: usize = 10;
/// The share of the shorter text that makes a pair near-duplicates.
const NEAR_DUPLICATE: f64 = 0.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pairs {
    pub closest: Arc<ClosePairs>,
    /// For the first of those pairs, the share of either text's words in shared passages.
    pub overlaps: Part<Arc<Vec<[f64; 2]>>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ClosePairs {
    /// The pairs of different texts that share most, most first.
    pub pairs: Vec<ClosePair>,
    /// How many pairs are near-duplicates, listed or not.
    pub near_duplicates: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClosePair {
    pub documents: [usize; 2],
    /// The share of the shorter text's compressed size that is saved by knowing the other.
    pub shared: f64,
    pub is_near_duplicate: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindClosePairs(Scope);

impl Work for FindClosePairs {
    type Output = ClosePairs;
    const NEEDS_SPACE: bool = true;

    fn run(&self, worker: &mut Worker) -> ClosePairs {
        let space = worker.space();
        let different = space.whole(self.0.distance).per_row(&Vec::from_iter(0..space.len()));
        let mut found = ClosePairs::default();
        for (a, b) in pairs_of(&different) {
            let Some((x, y, both_orders)) = space.sizes(a, b) else { break };
            let shared =
                (8.0 * shared_bytes(x, y, both_orders) / f64::from(x.min(y))).clamp(0.0, 1.0);
            let pair = ClosePair {
                documents: [a, b],
                shared,
                is_near_duplicate: shared >= NEAR_DUPLICATE,
            };
            found.near_duplicates += usize::from(pair.is_near_duplicate);
            keep_least(&mut found.pairs, PAIRS_KEPT, pair, |pair| -pair.shared);
        }
        found
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeasureOverlaps(Vec<[Fingerprint; 2]>);

impl Work for MeasureOverlaps {
    type Output = Vec<[f64; 2]>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.0.concat()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let shared =
            self.0.iter().map(|&[a, b]| shared_passages(worker.text(a), worker.text(b), 0));
        shared.map(|shared| [shared.share_a, shared.share_b]).collect()
    }
}

impl Pairs {
    pub fn overlap(&self, place: usize) -> Option<[f64; 2]> {
        self.overlaps.ready()?.get(place).copied()
    }
}

fn names(report: &Report, documents: &[usize]) -> String {
    some_of(documents.iter().map(|&document| report.names[document].as_str()))
}

impl Study for Pairs {
    const ABOUT: About = About {
        id: "pairs",
        title: "Pairs",
        heading: "The pairs that share most",
        explanation: "“Shared” is how much of the shorter text a compressor can take from the other; any two texts in one \
                      language share some. “Word for word” is how much of each lies in common passages of five words or \
                      more. Read a pair before judging it: a shared source or task looks the same as copying.",
    };

    fn suits(report: &Report) -> bool {
        !report.texts().is_empty()
    }

    fn plan(plan: &mut Plan, _: Option<&Solution>) -> Part<Self> {
        if !Self::suits(&plan.report) {
            return Part::NotAsked;
        }
        let Some(closest) = plan.scheduler.ask(FindClosePairs(plan.scope)) else {
            return Part::Working;
        };
        let mut overlaps = Part::NotAsked;
        if let Some(ids) = plan.report.text_ids() {
            let pairs = closest
                .pairs
                .iter()
                .take(OVERLAPS_MEASURED)
                .map(|pair| pair.documents.map(|at| ids[at]));
            overlaps = Part::awaiting(plan.scheduler.ask(MeasureOverlaps(pairs.collect())));
        }
        Part::Ready(Self { closest, overlaps })
    }

    fn is_notable(&self) -> bool {
        self.closest.near_duplicates > 0
    }

    fn show(&self, report: &Report, page: &mut Blocks) {
        let count = self.closest.near_duplicates;
        page.claim(match count {
            0 => "No two different texts share as much as half of the shorter one.".to_owned(),
            1 => "One pair shares half or more of the shorter text.".to_owned(),
            _ => format!("{} share half or more of the shorter text.", counted(count, "pair")),
        });
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        for (place, pair) in self.closest.pairs.iter().enumerate() {
            let verbatim =
                self.overlap(place).map(|[a, b]| format!("{} and {}", percent(a), percent(b)));
            let shared =
                percent(pair.shared) + if pair.is_near_duplicate { ", near-duplicate" } else { "" };
            rows.push(vec![
                Cell::Pair(pair.documents),
                shared.into(),
                verbatim.unwrap_or_default().into(),
            ]);
        }
        let head = ["Pair", "Shared", "Word for word"];
        let further = rows.split_off(rows.len().min(count.max(FEWEST_SHOWN)));
        page.table("Closest pairs", &head, rows);
        if !further.is_empty() {
            page.folded_table("Further pairs", &head, further);
        }
        if !report.overview.duplicates.is_empty() {
            page.heading(
                "Exact duplicates",
                "These are the same text as they are compared, so their distance is 0.",
            );
            let row =
                |same: &Vec<usize>| vec![Cell::Count(same.len()), Cell::Documents(same.clone())];
            page.table(
                "Exact duplicates",
                &["Copies", "Documents"],
                report.overview.duplicates.iter().map(row).collect(),
            );
        }
    }

    fn to_json(study: Option<&Self>, report: &Report) -> Value {
        let pairs = study.iter().flat_map(|study| &study.closest.pairs).enumerate();
        json!({ "close_pairs": list(pairs, |(place, pair)| json!({
            "documents": pair.documents,
            "distance": report.distance(pair.documents[0], pair.documents[1]),
            "shared": pair.shared,
            "near_duplicate": pair.is_near_duplicate,
            "word_for_word": study.and_then(|study| study.overlap(place)),
        })) })
    }

    fn tell(&self, report: &Report, findings: &mut Findings) {
        let section = Section::Study(StudyKind::Pairs);
        if let Some((first, others)) = report.overview.duplicates.split_first() {
            let mut text =
                format!("Exact duplicates, kept and placed together: {}", names(report, first));
            if !others.is_empty() {
                text += &format!(", and {}", counted(others.len(), "more such set"));
            }
            findings.note(text + ".").shown_in(section);
        }
        if let Some(closest) = self.closest.pairs.first().filter(|pair| pair.is_near_duplicate) {
            let pair = names(report, &closest.documents);
            let text = match self.closest.near_duplicates {
                1 => format!("Near-duplicates: {pair} share half or more of the shorter text."),
                count => format!(
                    "Near-duplicates: {} share half or more of the shorter text, led by {pair}.",
                    counted(count, "pair")
                ),
            };
            findings.note(text).shown_in(section);
        }
    }
}
