//! The agreement of two codings, in words, tables and JSON.

use serde_json::{Value, json};
use textkin_cluster::landis_koch;
use textkin_corpus::LabelColumn;
use textkin_studies::Results;
use textkin_studies::questions::codings::{Codings, TwoCodings};

use super::Told;
use crate::json::list;
use crate::words::{capitalised, counted, number, score};
use crate::{About, Blocks, Cell, Question};

fn columns<'a>(report: &'a Results, pair: &TwoCodings) -> [&'a LabelColumn; 2] {
    pair.columns.map(|place| &report.labels.columns[place])
}

impl Told for Codings {
    const ABOUT: About = About {
        tab: (Question::HowSure, 5),
        id: "codings",
        title: "Two codings",
        heading: "Do two codings agree?",
        explanation: "These label columns use the same values, as two people’s codings would. Cohen’s κ is 1 where they \
                      always agree, and 0 where they agree no more than chance makes them.",
    };

    fn suits(report: &Results) -> bool {
        report.answers.codings.is_ready()
    }

    /// Many such columns are rather a questionnaire's scales.
    fn is_notable(&self, _: &Results) -> bool {
        self.0.len() == 1
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        for pair in &self.0 {
            let [first, second] = columns(report, pair);
            page.claim(format!(
                "“{}” and “{}” agree on {} of {} (κ {}, {}).",
                first.name,
                second.name,
                number(pair.coded - pair.disagreements.len()),
                counted(pair.coded, report.noun()),
                score(pair.kappa),
                landis_koch(pair.kappa)
            ));
            let row = |&place: &usize| {
                let code = |column: &LabelColumn| column.values[place].clone().unwrap_or_default();
                vec![Cell::Document(report.ids[place]), code(first).into(), code(second).into()]
            };
            if !pair.disagreements.is_empty() {
                let title = format!("Where “{}” and “{}” differ", first.name, second.name);
                let head = [&*capitalised(report.noun()), &first.name, &second.name];
                page.table(&title, &head, pair.disagreements.iter().map(row).collect());
            }
        }
    }

    fn to_json(study: Option<&Self>, report: &Results) -> Value {
        json!({ "codings": list(study.iter().flat_map(|study| &study.0), |pair| json!({
            "columns": columns(report, pair).map(|column| &column.name),
            "coded": pair.coded,
            "kappa": pair.kappa,
            "disagreements": pair.disagreements,
        })) })
    }
}
