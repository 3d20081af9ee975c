//! The lists of distinctive words.

use serde_json::{Value, json};
use textkin_collection::Arrange;
use textkin_corpus::{COMMONEST_WORDS, KeyWord, KeyWords};
use textkin_studies::Results;
use textkin_studies::questions::Words;

use super::Told;
use crate::words::{counted, number};
use crate::{About, Blocks, Cell, Question};

/// Each list with what it is of: "cluster" or a label's name, and the cluster or the value.
pub fn lists(report: &Results) -> Vec<(&str, String, &KeyWords)> {
    let Some(study) = report.answers.words.ready() else { return Vec::new() };
    let mut clusters: Vec<_> = report.tags.iter().zip(study.of_clusters.iter()).collect();
    clusters.arrange_by_key(|(tag, _)| tag.number);
    let labels = study.of_labels.iter().flat_map(|(column, values, lists)| {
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

    fn show(&self, report: &Results, page: &mut Blocks) {
        let option = |(kind, value, words): (&str, String, &KeyWords)| {
            let hidden = format!("without the {} commonest", number(COMMONEST_WORDS));
            let kinds =
                vec![("all words".to_owned(), tables(words, true)), (hidden, tables(words, false))];
            (format!("{kind} {value}"), Blocks::of(|page| page.choice("Among", kinds, 0)))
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
