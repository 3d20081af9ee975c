//! The second opinion in words, tables and JSON.

use std::sync::Arc;

use serde_json::{Value, json};
use textkin_studies::Results;
use textkin_studies::questions::second_opinion::{Opinion, SecondOpinion};

use super::Told;
use crate::json::{chance, list};
use crate::words::{capitalised, counted, listed, number, score};
use crate::{
    About, Blocks, Cell, KAPPA_HEADINGS, KappaRow, Paragraph, Question, Remedy, distances,
    kappa_cells, references, words_for,
};

impl Told for SecondOpinion {
    const ABOUT: About = About {
        tab: (Question::HowSure, 3),
        id: "second-opinion",
        title: "Second opinion",
        heading: "Do other measures find the same clusters?",
        explanation: "Cosine Delta counts the commonest words and mostly follows style; TF-IDF weighs the rare ones and mostly \
                      follows topic. Where unrelated measures agree, that is better evidence than agreement between methods on \
                      one matrix.",
    };

    fn suits(report: &Results) -> bool {
        report.solution.is_ready() && report.is_of_texts()
    }

    fn is_called_for(report: &Results) -> bool {
        report.tags.len() > 1
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        let (count, title) =
            (self.documents.len(), |opinion: &Opinion| words_for(opinion.distance).title);
        let disputed: Vec<Vec<usize>> =
            self.opinions.iter().map(|opinion| self.disputed(report, opinion)).collect();
        let each = || self.opinions.iter().zip(&disputed);
        let verdicts = each().map(|(opinion, disputed)| {
            format!("{} places {}", title(opinion), number(count - disputed.len()))
        });
        page.claim(format!(
            "Of {}, {} in the same clusters.",
            counted(count, report.noun()),
            listed(verdicts, "and")
        ));
        let rows = each().map(|(opinion, disputed)| {
            let mut row = vec![title(opinion).into(), Cell::Count(disputed.len())];
            row.extend(kappa_cells(&opinion.comparison.kappa));
            row.push(score(opinion.comparison.adjusted_rand).into());
            row
        });
        let head = [&["Measure", "Disputed"], &KAPPA_HEADINGS[..], &["Adjusted Rand"]].concat();
        page.table("Agreement with other measures", &head, rows.collect());

        let consensus = report.solution.ready().map_or(&[][..], |it| &it.clusters);
        let (mut by_all, mut by_some) = (Vec::new(), Vec::new());
        for (at, &document) in self.documents.iter().enumerate() {
            let mut row =
                vec![Cell::Document(report.ids[document]), Cell::Cluster(consensus[document])];
            row.extend(self.opinions.iter().map(|opinion| Cell::Cluster(opinion.labels[at])));
            match disputed.iter().filter(|list| list.binary_search(&at).is_ok()).count() {
                0 => {}
                all if all == disputed.len() => by_all.push(row),
                _ => by_some.push(row),
            }
        }
        let noun = capitalised(report.noun());
        let mut head = vec![&*noun, "Cluster"];
        head.extend(self.opinions.iter().map(|opinion| -> &str { title(opinion) }));
        if !by_all.is_empty() {
            page.say(format!(
                "Every other measure disputes {}.",
                counted(by_all.len(), report.noun())
            ));
        }
        by_all.append(&mut by_some);
        if !by_all.is_empty() {
            page.folded_table("The disputed ones", &head, by_all);
        }
        page.offer(
            "To cluster on one of them:",
            &Vec::from_iter(self.opinions.iter().map(|it| Remedy::Distance(it.distance))),
        );
    }

    fn to_json(study: Option<&Self>, report: &Results) -> Value {
        json!({ "second_opinion": study.map(|study| json!({
            "documents": study.documents,
            "measures": list(&study.opinions, |opinion| json!({
                "distance": opinion.distance.id(),
                "labels": opinion.labels,
                "kappa": opinion.comparison.kappa.value,
                "kappa_chance": chance(&opinion.comparison.kappa),
                "adjusted_rand": opinion.comparison.adjusted_rand,
                "disputed": list(study.disputed(report, opinion), |at| json!(study.documents[at])),
            })),
        })) })
    }

    fn describe(&self, report: &Results, paragraph: &mut Paragraph) {
        let measures = listed(
            self.opinions
                .iter()
                .map(|opinion| distances::describe(opinion.distance, report, paragraph)),
            "and on",
        );
        let ward = paragraph.cite(references::WARD);
        let mut sample = String::new();
        if self.documents.len() < report.len() {
            sample = format!(", on a random sample of {}", number(self.documents.len()));
        }
        paragraph.say(format!("As a second opinion{sample}, we compared the clusters with those of Ward’s method ({ward}) on {measures}."));
    }

    fn kappas<'a>(&'a self, _: &Results) -> Vec<KappaRow<'a>> {
        let row = |opinion: &'a Arc<Opinion>| KappaRow {
            names: ["second-opinion", "cohen", "consensus", opinion.distance.id()],
            kappa: &opinion.comparison.kappa,
            indices: Some([opinion.comparison.adjusted_rand, opinion.comparison.nmi]),
        };
        self.opinions.iter().map(row).collect()
    }
}
