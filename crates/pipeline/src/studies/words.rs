//! Which words mark each cluster and each label, and where they stand.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use textkin_corpus::{
    Bond, COMMONEST_WORDS, Concordance, KeyWord, KeyWords, concordance, key_words,
};

use super::Study;
use super::labels::labels_to_compare;
use crate::session::Plan;
use crate::tasks::{Work, Worker};
use crate::voice::{About, Blocks, Cell};
use crate::words::{counted, number};
use crate::{Arrange, Fingerprint, Part, Report, Solution, roster};

const NO_TEXTS: &str = "Words can be counted only in the texts. Add the original files.";
/// A label with more values is an identifier.
const MOST_CLASSES: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Words {
    /// Empty with one cluster.
    of_clusters: Arc<Vec<KeyWords>>,
    /// For each label, its name, its values and their words.
    of_labels: Vec<(String, Vec<String>, Arc<Vec<KeyWords>>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindKeyWords {
    texts: Vec<Fingerprint>,
    classes: Vec<Option<usize>>,
}

impl Work for FindKeyWords {
    type Output = Vec<KeyWords>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        key_words(&worker.texts(&self.texts), &self.classes)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindContexts(Vec<Fingerprint>, String);

impl Work for FindContexts {
    type Output = Concordance;

    fn texts(&self) -> Vec<Fingerprint> {
        self.0.clone()
    }

    fn run(&self, worker: &mut Worker) -> Concordance {
        concordance(&worker.texts(&self.0), &self.1)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindBonds(Vec<Fingerprint>, [usize; 2]);

impl Work for FindBonds {
    type Output = Vec<Bond>;

    fn texts(&self) -> Vec<Fingerprint> {
        self.0.clone()
    }

    fn run(&self, worker: &mut Worker) -> Vec<Bond> {
        textkin_corpus::bonds(&worker.texts(&self.0), self.1)
    }
}

pub fn contexts(plan: &mut Plan, query: &str) -> Part<(String, Arc<Concordance>)> {
    if plan.report.text_ids().is_none() {
        return Part::Impossible(NO_TEXTS.to_owned());
    }
    let texts = roster::texts(&plan.report).map(|text| text.id).collect();
    Part::awaiting(
        plan.scheduler
            .ask(FindContexts(texts, query.to_owned()))
            .map(|found| (query.to_owned(), found)),
    )
}

pub fn bonds(plan: &mut Plan, pair: [usize; 2]) -> Part<([usize; 2], Arc<Vec<Bond>>)> {
    match plan
        .report
        .text_ids()
        .filter(|texts| texts.len() > 2 && pair.iter().all(|&at| at < texts.len()))
    {
        Some(texts) => {
            Part::awaiting(plan.scheduler.ask(FindBonds(texts, pair)).map(|found| (pair, found)))
        }
        None => Part::NotAsked,
    }
}

impl Words {
    /// Each list with what it is of: "cluster" or a label's name, and the cluster or the value.
    pub fn lists<'a>(&'a self, report: &Report) -> Vec<(&'a str, String, &'a KeyWords)> {
        let mut clusters: Vec<_> = self
            .of_clusters
            .iter()
            .enumerate()
            .map(|(at, words)| (report.tag(at), words))
            .collect();
        clusters.arrange_by_key(|(tag, _)| tag.number);
        let labels = self.of_labels.iter().flat_map(|(column, values, lists)| {
            values
                .iter()
                .zip(lists.iter())
                .map(move |(value, words)| (column.as_str(), value.clone(), words))
        });
        clusters
            .into_iter()
            .map(|(tag, words)| ("cluster", tag.to_string(), words))
            .chain(labels)
            .collect()
    }
}

fn tables(words: &KeyWords, with_common: bool) -> Blocks {
    let row = |term: &KeyWord| {
        let figures = [term.keyness, term.log_ratio].map(|figure| format!("{figure:.1}").into());
        [
            Cell::Words(vec![term.term.clone()]),
            Cell::Count(term.count),
            Cell::Count(term.texts),
            Cell::Count(term.elsewhere),
        ]
        .into_iter()
        .chain(figures)
        .collect()
    };
    Blocks::of(|page| {
        page.say(format!("Its texts have {}.", counted(words.length, "word")));
        for (of_phrases, title, noun) in
            [(false, "Distinctive words", "Word"), (true, "Distinctive phrases", "Phrase")]
        {
            let rows: Vec<Vec<Cell>> = words.list(of_phrases, with_common).map(row).collect();
            if rows.is_empty() {
                page.say(format!("No {} stands out.", noun.to_lowercase()));
            } else {
                page.table(
                    title,
                    &[noun, "Count", "In texts", "Count elsewhere", "Keyness (G²)", "Log ratio"],
                    rows,
                );
            }
        }
    })
}

impl Study for Words {
    const ABOUT: About = About {
        id: "words",
        title: "Words",
        heading: "Which words mark them?",
        explanation: "Keyness is the log-likelihood G² against all the other texts, and the log ratio says how many doublings more \
                      often a word is used. G² ranks words, but is no test of the clusters: they were formed from these very texts.",
    };

    fn suits(report: &Report) -> bool {
        report.solution.is_ready() && !report.texts().is_empty()
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Part<Self> {
        let Some(solution) = solution.filter(|_| !plan.report.texts().is_empty()) else {
            return Part::NotAsked;
        };
        let Some(texts) = plan.report.text_ids() else {
            return Part::Impossible(NO_TEXTS.to_owned());
        };
        let mut labels = labels_to_compare(&plan.report, &plan.report.settings).unwrap_or_default();
        labels.retain(|label| (2..=MOST_CLASSES).contains(&label.classes.len()));
        let mut find = |classes| plan.scheduler.ask(FindKeyWords { texts: texts.clone(), classes });
        let of_clusters = if solution.k > 1 {
            find(solution.consensus().iter().copied().map(Some).collect())
        } else {
            Some(Arc::default())
        };
        let of_labels = crate::session::all(
            labels
                .into_iter()
                .map(|label| Some((label.column, label.classes, find(label.class_of)?))),
        );
        Part::awaiting(
            of_clusters
                .zip(of_labels)
                .map(|(of_clusters, of_labels)| Self { of_clusters, of_labels }),
        )
    }

    fn is_notable(&self, _: &Report) -> bool {
        false
    }

    fn show(&self, report: &Report, page: &mut Blocks) {
        let option = |(kind, value, words): (&str, String, &KeyWords)| {
            let hidden = format!("without the {} commonest", number(COMMONEST_WORDS));
            let kinds =
                vec![("all words".to_owned(), tables(words, true)), (hidden, tables(words, false))];
            (format!("{kind} {value}"), Blocks::of(|page| page.choice("Among", kinds, 0)))
        };
        match Vec::from_iter(self.lists(report).into_iter().map(option)) {
            options if options.is_empty() => {
                page.say("With one cluster and no labels there is nothing to set apart.")
            }
            options => page.choice("Words of", options, 0),
        }
    }

    /// The lists are a sheet of their own.
    fn to_json(_: Option<&Self>, _: &Report) -> Value {
        json!({})
    }
}
