//! The lists of distinctive words.

use serde_json::{Value, json};
use textkin_corpus::{COMMONEST_WORDS, KeyWord, KeyWords, WordList};
use textkin_likeness::Focus;
use textkin_studies::questions::Words;
use textkin_studies::questions::words::Contrast;
use textkin_studies::{Part, Results};

use super::Told;
use crate::words::{counted, number};
use crate::{About, Blocks, Cell, Question};

/// Each list with what it is of: "cluster" or a label's name, and the cluster or the value.
pub fn lists(report: &Results) -> Vec<(&str, String, &KeyWords)> {
    let Some(study) = report.answers.words.ready() else { return Vec::new() };
    let of_cluster =
        |at: usize| Some(("cluster", report.tag(at).to_string(), study.of_clusters.get(at)?));
    let labels = study.of_labels.iter().flat_map(|(column, values, lists)| {
        values
            .iter()
            .zip(lists.iter())
            .map(move |(value, words)| (column.as_str(), value.clone(), words))
    });
    report.clusters_in_order().into_iter().filter_map(of_cluster).chain(labels).collect()
}

/// Function words are a matter of style.
pub(super) fn usual_list(report: &Results) -> WordList {
    match report.settings.recipe().focus {
        Focus::Style => WordList::All,
        _ => WordList::WithoutFunctionWords,
    }
}

/// What `fill` makes of each kind of list, to choose from.
fn among(report: &Results, page: &mut Blocks, fill: impl Fn(WordList) -> Blocks) {
    let kinds = [
        (WordList::WithoutFunctionWords, "without function words".to_owned()),
        (WordList::All, "all words".to_owned()),
        (WordList::WithoutCommonest, format!("without the {} commonest", number(COMMONEST_WORDS))),
    ];
    let usual = kinds.iter().position(|kind| kind.0 == usual_list(report)).unwrap_or(0);
    page.choice("Among", kinds.map(|(kind, title)| (title, fill(kind))).into(), usual);
}

fn contrast(report: &Results, (pair, words): &Contrast, page: &mut Blocks) {
    let side = |at: usize, list| {
        Blocks::of(|page| {
            page.heading(&format!("More in {}", report.title_of(pair[at])), "");
            page.0.extend(tables(&words[at], list).0);
        })
    };
    among(report, page, |list| {
        Blocks([0, 1].into_iter().flat_map(|at| side(at, list).0).collect())
    });
}

fn tables(words: &KeyWords, among: WordList) -> Blocks {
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
            let rows: Vec<Vec<Cell>> = words.list(of_phrases, among).map(row).collect();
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

impl Told for Words {
    const ABOUT: About = About {
        tab: (Question::WhatBelongs, 2),
        id: "words",
        title: "Words",
        heading: "Which words mark them?",
        explanation: "Keyness is the log-likelihood G² against all the other texts, and the log ratio says how many doublings more \
                      often a word is used. G² ranks words, but is no test of the clusters: they were formed from these very texts.",
    };

    fn suits(report: &Results) -> bool {
        report.solution.is_ready() && report.is_of_texts()
    }

    fn is_notable(&self, _: &Results) -> bool {
        false
    }

    fn is_called_for(report: &Results) -> bool {
        report.has_texts() && (report.tags.len() > 1 || !report.known_labels().is_empty())
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        if !matches!(report.contrast, Part::NotAsked) {
            return page
                .awaiting(&report.contrast)
                .into_iter()
                .for_each(|it| contrast(report, it, page));
        }
        let option = |(kind, value, words): (&str, String, &KeyWords)| {
            let lists = Blocks::of(|page| among(report, page, |list| tables(words, list)));
            (format!("{kind} {value}"), lists)
        };
        match Vec::from_iter(lists(report).into_iter().map(option)) {
            options if options.is_empty() => {
                page.say("With one cluster and no labels there is nothing to set apart.")
            }
            options => page.choice("Words of", options, 0),
        }
    }

    /// The lists are a sheet of their own.
    fn to_json(_: Option<&Self>, _: &Results) -> Value {
        json!({})
    }
}
