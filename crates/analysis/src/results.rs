//! A report's parts as plain values. Documents are places in [`Report::names`], and clusters are
//! numbered from 0. docs/exports.md explains each figure under its key in the JSON.

#![expect(missing_docs, reason = "the fields are named as in the JSON report")]

use textkin_cluster::steps::Shape;
use textkin_studies::questions::series::Timeline;
use textkin_telling::{self as voice, kappa_in_words};

use crate::{Distance, Method, Report};

macro_rules! results {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name { $(pub $field: $kind),* }
    )*};
}

results! {
    /// A caution puts the finding in doubt. `flags` are those of the command that may help, or that
    /// undo what it says was done unasked.
    Warning { is_caution: bool, text: String, flags: Vec<String>, flags_undo_it: bool }
    /// `None` where it is undefined, as with one cluster.
    Kappa { value: Option<f64>, chance_mean: Option<f64>, chance_95: Option<f64>, words: &'static str }
    /// One cluster. For texts, its grade is `distinct`, `overlapping` or `loose`.
    Cluster { members: Vec<usize>, exemplar: usize, silhouette: Option<f64>, stability: Option<f64>, words: Vec<String>, grade: Option<&'static str> }
    /// One method's clusters, in the numbering of the reported ones.
    Clustering { method: Method, labels: Vec<usize>, converged: bool }
    /// How the clusters match a label. `confusion` has a row for each class.
    LabelMatch { column: String, classes: Vec<String>, kappa: Option<Kappa>, confusion: Vec<Vec<usize>>, prediction: Option<Prediction> }
    /// How well texts that are left out in turn get a label from their neighbours.
    Prediction { tried: usize, accuracy: f64, baseline: f64, kappa: f64 }
    /// An unlabelled document, or its parts, with the classes from the likeliest. There are no
    /// probabilities where the labelled documents are too few.
    Attribution { name: String, documents: Vec<usize>, candidates: Vec<(String, Option<f64>)>, none_of_these: Option<f64> }
    /// A number of clusters that the evidence supports, with each document's cluster there.
    Level { k: usize, labels: Vec<usize> }
    /// How far the clusters by another measure are the same.
    Opinion { distance: Distance, kappa: Kappa, disputed: Vec<usize> }
    /// How many documents come before a step, with its 95% interval.
    Step { boundary: usize, from: usize, to: usize, p_value: f64 }
    /// The passages that two texts share, apart from the sources'.
    SharedText { documents: [usize; 2], shares: [f64; 2], words: usize, longest: usize, reworded: usize, stands_out: bool }
    /// A passage that several texts have. Its `key` names it as a template.
    CommonPassage { documents: Vec<usize>, words: usize, key: u32 }
    /// The probability that a text is by its claimed author, at even odds beforehand, or why there is none.
    Claim { document: usize, author: String, probability: Result<f64, String> }
    /// The share of a text that a source has too.
    FromSource { document: usize, source: usize, share: f64, reworded: usize, stands_out: bool }
    /// One value of the label that groups the documents, clustered on its own.
    Group { name: String, members: Vec<usize>, labels: Vec<usize>, kappa: Kappa }
    /// The groups, and for each method how far its clusters repeat across them.
    Groups { column: String, k: usize, groups: Vec<Group>, across: Vec<(Method, Kappa)> }
    /// The documents in order, and how many of them come before the best boundary.
    Series { person: Option<String>, order: Vec<usize>, boundary: usize, p_value: f64, steps: Vec<Step>, is_drift: bool }
    /// A file or a sheet's row, and the documents that came of it. A blank row has no name.
    InputRow { name: String, cluster: Option<usize>, documents: Vec<usize> }
    /// A new text with its likeliest code, and that code's cluster unless it is a label's. It does not fit if it more likely has none of them.
    Coded { name: String, cluster: Option<usize>, code: Option<String>, confidence: Option<f64>, fits: bool }
    /// Two texts that share much.
    Pair { documents: [usize; 2], shared: f64, near_duplicate: bool }
}

impl Warning {
    pub(crate) fn new(warning: &voice::Warning) -> Self {
        let mut flags: Vec<_> =
            warning.remedies.iter().map(|remedy| remedy.title_and_flag().1).collect();
        match warning.evidence {
            Some(voice::Evidence::Reading(_, aspect)) => {
                flags.push(voice::remarks::flag_for(aspect).into())
            }
            Some(voice::Evidence::Speakers) => flags.push("--keep-speaker NAME".into()),
            _ => {}
        }
        flags.retain(|flag| !flag.is_empty());
        let flags_undo_it = warning.remedies.iter().any(|remedy| remedy.is_undoing());
        Self { is_caution: warning.is_caution, text: warning.text.clone(), flags, flags_undo_it }
    }
}

impl Series {
    fn new(Timeline { person, order, found, .. }: &Timeline) -> Self {
        let steps = found.steps.iter().map(|it| Step {
            boundary: it.boundary,
            from: it.from,
            to: it.to,
            p_value: it.p_value,
        });
        Self {
            person: person.clone(),
            order: order.clone(),
            boundary: found.boundary,
            p_value: found.p_value,
            steps: steps.collect(),
            is_drift: found.shape == Shape::Drift,
        }
    }
}

impl Kappa {
    fn new(kappa: &textkin_cluster::Kappa) -> Self {
        let &textkin_cluster::Kappa { value, chance_mean, chance_95 } = kappa;
        Self { value, chance_mean, chance_95, words: kappa_in_words(kappa) }
    }
}

impl Report {
    /// The warnings, with how grave each is.
    pub fn graded_warnings(&self) -> Vec<Warning> {
        self.0.findings.warnings.iter().map(Warning::new).collect()
    }

    /// The reported clusters; none for two documents.
    pub fn clusters(&self) -> Vec<Cluster> {
        let Some(solution) = self.0.solution.ready() else { return Vec::new() };
        let cluster = |(cluster, members): (usize, Vec<usize>)| Cluster {
            exemplar: solution.exemplars[cluster],
            silhouette: solution.silhouette_of(&members),
            stability: solution.stability_of(cluster),
            words: solution.words_of(cluster),
            grade: self.0.grade_of(cluster).map(|grade| voice::grade_in_words(grade.0)),
            members,
        };
        solution.members().into_iter().enumerate().map(cluster).collect()
    }

    /// The texts that fit no cluster well.
    pub fn misfits(&self) -> Vec<usize> {
        self.0.solution.ready().map(|solution| solution.misfits()).unwrap_or_default()
    }

    /// What each method found.
    pub fn clusterings(&self) -> Vec<Clustering> {
        let each = self
            .0
            .solution
            .ready()
            .into_iter()
            .flat_map(|it| it.clusterings.iter().zip(&it.agreement.matched));
        each.map(|(own, labels)| Clustering {
            method: own.method,
            labels: labels.clone(),
            converged: own.converged,
        })
        .collect()
    }

    /// Cohen's kappa between two of the methods that ran.
    pub fn kappa_between(&self, a: Method, b: Method) -> Option<Kappa> {
        let solution = self.0.solution.ready()?;
        let place = |method| solution.methods().position(|other| other == method);
        Some(Kappa::new(&solution.agreement.cohen[place(a)?][place(b)?]))
    }

    /// The name and the cluster of each document outside the sample, if one was drawn.
    pub fn outside_sample(&self) -> Vec<(&str, Option<usize>)> {
        let outside = (0..self.0.len()).filter(|&place| self.0.sample.member(place).is_none());
        let placed =
            outside.map(|place| (&*self.0.names[place], self.0.cluster_of(self.0.ids[place])));
        placed.chain(self.0.unplaced.iter().map(|text| (&*text.name, None))).collect()
    }

    /// The labels that the clusters were held against, the chosen one first.
    pub fn label_matches(&self) -> Vec<LabelMatch> {
        let matches = self.0.known_labels().iter().map(|label| LabelMatch {
            column: label.column.clone(),
            classes: label.classes.clone(),
            kappa: label.with_consensus().map(|found| Kappa::new(&found.kappa)),
            confusion: label
                .with_consensus()
                .map(|found| found.confusion.clone())
                .unwrap_or_default(),
            prediction: label.predicted().map(|it| Prediction {
                tried: it.tried,
                accuracy: it.accuracy,
                baseline: it.baseline,
                kappa: it.kappa,
            }),
        });
        matches.collect()
    }

    /// Where the documents that lack the chosen label belong.
    pub fn attributions(&self) -> Vec<Attribution> {
        let Some(study) = self.0.answers.labels.ready() else { return Vec::new() };
        let classes = &study.labels[0].classes;
        let attributions =
            study.answers().into_iter().flat_map(|found| found.1).map(|verdict| Attribution {
                name: self.0.subject_of(verdict).to_owned(),
                documents: verdict.items.clone(),
                candidates: verdict
                    .candidates
                    .iter()
                    .map(|it| (classes[it.class].clone(), it.probability))
                    .collect(),
                none_of_these: verdict.none_of_these,
            });
        attributions.collect()
    }

    /// The best first. Only texts have any.
    pub fn levels(&self) -> Vec<Level> {
        let levels = self.0.choice.levels.iter();
        levels
            .filter_map(|(k, vote)| Some(Level { k: *k, labels: vote.ready()?.clone() }))
            .collect()
    }

    /// None without the texts, and with one cluster.
    pub fn second_opinions(&self) -> Vec<Opinion> {
        let Some(study) = self.0.answers.second_opinion.ready() else { return Vec::new() };
        let opinions = study.opinions.iter().map(|opinion| Opinion {
            distance: opinion.distance,
            kappa: Kappa::new(&opinion.comparison.kappa),
            disputed: study
                .disputed(&self.0, opinion)
                .into_iter()
                .map(|at| study.documents[at])
                .collect(),
        });
        opinions.collect()
    }

    /// The pairs that share passages, the greatest first, less those within one owner.
    pub fn shared_text(&self) -> Vec<SharedText> {
        let pairs = self
            .0
            .answers
            .pairs
            .ready()
            .and_then(|study| study.found())
            .into_iter()
            .flat_map(|it| &it.pairs);
        pairs
            .map(|it| SharedText {
                documents: it.texts,
                shares: it.shares,
                words: it.words,
                longest: it.longest,
                reworded: it.reworded,
                stands_out: it.stands_out,
            })
            .collect()
    }

    /// What the texts share with the [sources](crate::Options::sources), the greatest first.
    pub fn from_sources(&self) -> Vec<FromSource> {
        let all = self
            .0
            .answers
            .pairs
            .ready()
            .and_then(|study| study.found())
            .into_iter()
            .flat_map(|it| &it.from_sources);
        all.map(|it| FromSource {
            document: it.text,
            source: it.source,
            share: it.share,
            reworded: it.reworded,
            stands_out: it.stands_out,
        })
        .collect()
    }

    /// `None` unless [`crate::Options::group_by`] was set.
    pub fn groups(&self) -> Option<Groups> {
        let study = self.0.answers.groups.ready()?;
        let groups = study.groups.iter().map(|group| Group {
            name: group.name.clone(),
            members: group.members.clone(),
            labels: group.agreement.consensus.clone(),
            kappa: Kappa::new(&group.agreement.fleiss),
        });
        let across =
            study.within.iter().map(|across| (across.method, Kappa::new(&across.agreement.fleiss)));
        Some(Groups {
            column: study.column.clone(),
            k: study.k,
            groups: groups.collect(),
            across: across.collect(),
        })
    }

    /// `None` unless [`crate::Options::series`] was set. Of several people's, it is the clearest.
    pub fn series(&self) -> Option<Series> {
        Some(Series::new(self.0.answers.series.ready()?.clearest()))
    }

    /// Empty unless a series has an [owner](crate::Options::owner) or speakers that are compared.
    pub fn series_by_person(&self) -> Vec<Series> {
        let study = self.0.answers.series.ready().filter(|study| study.is_by_person());
        study.iter().flat_map(|study| &study.timelines).map(Series::new).collect()
    }

    /// The most widespread first.
    pub fn common_passages(&self) -> Vec<CommonPassage> {
        let found = self.0.answers.pairs.ready().and_then(|study| study.found());
        let passages = found.into_iter().flat_map(|found| &found.common);
        passages
            .map(|it| CommonPassage { documents: it.texts.clone(), words: it.words, key: it.key })
            .collect()
    }

    /// Empty unless [`crate::Options::claimed`] was set.
    pub fn claims(&self) -> Vec<Claim> {
        let Some(study) = self.0.answers.claims.ready() else { return Vec::new() };
        let claims = study.found.claims.iter().map(|claim| Claim {
            document: claim.item,
            author: study.authors[claim.author].clone(),
            probability: claim.probability.map_err(voice::questions::claims::reason),
        });
        claims.collect()
    }

    /// The pairs of different texts that share most, most first.
    pub fn close_pairs(&self) -> Vec<Pair> {
        let Some(study) = self.0.answers.pairs.ready() else { return Vec::new() };
        let pairs = study.closest.pairs.iter().map(|pair| Pair {
            documents: pair.documents,
            shared: pair.shared,
            near_duplicate: pair.is_near_duplicate,
        });
        pairs.collect()
    }

    /// Each set of documents with one and the same text.
    pub fn duplicates(&self) -> &[Vec<usize>] {
        &self.0.duplicates
    }
}
