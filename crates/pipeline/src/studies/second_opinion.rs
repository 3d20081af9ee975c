//! Do measures that count words find the same clusters?

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use textkin_cluster::{Comparison, DistanceMatrix, cluster_count, compare, sample_indices, ward};

use super::Study;
use crate::report::json::{chance, list};
use crate::session::Plan;
use crate::space::Triangle;
use crate::tasks::{Work, Worker};
use crate::voice::{
    About, Blocks, Cell, KAPPA_HEADINGS, KappaRow, Paragraph, kappa_cells, references,
};
use crate::words::{capitalised, counted, listed, number, score};
use crate::{CRITERIA_SAMPLE, Distance, Fingerprint, Part, Remedy, Report, Solution};

const MEASURES: [Distance; 2] = [Distance::Delta, Distance::Tfidf];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SecondOpinion {
    /// Those that were judged: all, or a sample of very many.
    pub documents: Vec<usize>,
    pub opinions: Vec<Arc<Opinion>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Opinion {
    pub distance: Distance,
    /// For each document that was judged, in the numbering of the consensus.
    pub labels: Vec<usize>,
    pub comparison: Comparison,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AskOtherMeasure {
    texts: Vec<Fingerprint>,
    consensus: Vec<usize>,
    distance: Distance,
    delta_words: usize,
    seed: u64,
}

impl Work for AskOtherMeasure {
    type Output = Opinion;

    fn texts(&self) -> Vec<Fingerprint> {
        self.texts.clone()
    }

    fn run(&self, worker: &mut Worker) -> Opinion {
        let cosines =
            Triangle(self.distance.measure_words(&worker.texts(&self.texts), self.delta_words));
        // The root of a cosine distance is Euclidean, as Ward's method needs.
        let distances = DistanceMatrix::from_fn(self.texts.len(), |a, b| cosines.get(a, b).sqrt());
        let k = cluster_count(&self.consensus);
        let own = ward(&distances.expect("word distances are finite"), k);
        let comparison = compare(&self.consensus, &own, self.seed);
        let labels = own
            .iter()
            .map(|&cluster| comparison.matching[cluster].unwrap_or(k + cluster))
            .collect();
        Opinion { distance: self.distance, labels, comparison }
    }
}

impl SecondOpinion {
    /// The places among `documents` of those that this opinion puts elsewhere.
    pub fn disputed(&self, report: &Report, opinion: &Opinion) -> Vec<usize> {
        let consensus = report.solution.ready().map_or(&[][..], Solution::consensus);
        (0..self.documents.len())
            .filter(|&at| opinion.labels[at] != consensus[self.documents[at]])
            .collect()
    }
}

impl Study for SecondOpinion {
    const ABOUT: About = About {
        id: "second-opinion",
        title: "Second opinion",
        heading: "Do other measures find the same clusters?",
        explanation: "Cosine Delta counts the commonest words and mostly follows style; TF-IDF weighs the rare ones and mostly \
                      follows topic. Where unrelated measures agree, that is better evidence than agreement between methods on \
                      one matrix.",
    };

    fn suits(report: &Report) -> bool {
        report.solution.is_ready() && !report.texts().is_empty()
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Part<Self> {
        let Some(solution) = solution.filter(|_| !plan.report.texts().is_empty()) else {
            return Part::NotAsked;
        };
        let Some(ids) = plan.report.text_ids() else {
            return Part::Impossible("This needs the texts. Add the original files.".to_owned());
        };
        if solution.k < 2 {
            return Part::Impossible("With one cluster there is nothing to compare.".to_owned());
        }
        let documents = sample_indices(ids.len(), CRITERIA_SAMPLE, plan.scope.seed);
        let task = |distance| AskOtherMeasure {
            texts: documents.iter().map(|&at| ids[at]).collect(),
            consensus: documents.iter().map(|&at| solution.consensus()[at]).collect(),
            distance,
            delta_words: plan.report.settings.words_for_delta(),
            seed: plan.scope.seed,
        };
        let tasks: Vec<_> =
            MEASURES.into_iter().filter(|&other| other != plan.scope.distance).map(task).collect();
        Part::awaiting(plan.scheduler.ask_all(tasks).map(|opinions| Self { documents, opinions }))
    }

    fn show(&self, report: &Report, page: &mut Blocks) {
        let (count, title) =
            (self.documents.len(), |opinion: &Opinion| opinion.distance.about().title);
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

        let consensus = report.solution.ready().map_or(&[][..], Solution::consensus);
        let (mut by_all, mut by_some) = (Vec::new(), Vec::new());
        for (at, &document) in self.documents.iter().enumerate() {
            let mut row = vec![Cell::Document(document), Cell::Cluster(consensus[document])];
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

    fn to_json(study: Option<&Self>, report: &Report) -> Value {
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

    fn describe(&self, report: &Report, paragraph: &mut Paragraph) {
        let measures = listed(
            self.opinions.iter().map(|opinion| opinion.distance.describe(report, paragraph)),
            "and on",
        );
        let ward = paragraph.cite(references::WARD);
        let mut sample = String::new();
        if self.documents.len() < report.names.len() {
            sample = format!(", on a random sample of {}", number(self.documents.len()));
        }
        paragraph.say(format!("As a second opinion{sample}, we compared the clusters with those of Ward’s method ({ward}) on {measures}."));
    }

    fn kappas<'a>(&'a self, _: &Report) -> Vec<KappaRow<'a>> {
        let row = |opinion: &'a Arc<Opinion>| KappaRow {
            names: ["second-opinion", "cohen", "consensus", opinion.distance.id()],
            kappa: &opinion.comparison.kappa,
            indices: Some([opinion.comparison.adjusted_rand, opinion.comparison.nmi]),
        };
        self.opinions.iter().map(row).collect()
    }
}
