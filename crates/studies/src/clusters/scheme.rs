//! The user's scheme in the place of the computed clusters.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::{Grade, Judgement};
use textkin_cluster::{Agreement, Comparison, cluster_count, compare, renumbered};
use textkin_collection::{Arrange, Coder, Edits, EditsDone, KnownCluster, Labels, Scheme, Tag};
use textkin_jobs::{Work, Worker};

use super::Solution;
use crate::plan::Plan;
use crate::{Halt, Need, Results};

/// A document is worth a second look with less confidence than this.
const DOUBTFUL: f64 = 0.5;
/// Where themes overlap, even well placed texts have many neighbours elsewhere.
const DOUBTFUL_BY_NEIGHBOURS: f64 = 0.25;

/// How the clusters that are shown differ from the computed ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edited {
    pub done: EditsDone,
    pub computed: usize,
    /// Of the scheme's clusters with the computed ones.
    pub comparison: Comparison,
}

/// Where the scheme puts each document.
pub(crate) struct Assigned {
    /// Positions among `tags`.
    codes: Vec<usize>,
    tags: Vec<Tag>,
    coders: Vec<Option<Coder>>,
    done: EditsDone,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HoldAgainstComputed {
    clusters: Vec<usize>,
    computed: Vec<usize>,
    agreement: Arc<Agreement>,
    seed: u64,
}

impl Work for HoldAgainstComputed {
    type Output = (Arc<Agreement>, Comparison);

    fn run(&self, _: &mut Worker) -> Self::Output {
        let agreement = Agreement::clone(&self.agreement).numbered_as(&self.clusters);
        (Arc::new(agreement), compare(&self.computed, &self.clusters, self.seed))
    }
}

impl Plan<'_> {
    /// `None` unless the scheme is the user's own, and is of these documents.
    pub(crate) fn assign(&mut self, scheme: &Scheme) -> Option<Result<Assigned, Halt>> {
        let (Edits { done, coders: known, .. }, roster) = (scheme.edits.as_ref()?, self.roster);
        let (mut codes, mut coders) = (vec![None; roster.len()], vec![None; roster.len()]);
        for (code, cluster) in scheme.clusters.iter().enumerate() {
            for place in cluster.members.iter().filter_map(|&member| roster.find(member)) {
                codes[place].get_or_insert(code);
            }
        }
        codes.iter().flatten().next()?;
        for (&document, &coder) in known {
            roster.find(document).into_iter().for_each(|place| coders[place] = Some(coder));
        }
        let tags = scheme.clusters.iter().map(|it| it.tag.clone());
        let tags = Vec::from_iter(tags.chain([scheme.other()]));
        let other = tags.iter().position(|tag| tag.is_other)?;
        let new = Vec::from_iter((0..roster.len()).filter(|&place| codes[place].is_none()));
        new.iter().for_each(|&place| coders[place] = Some(Coder::Prediction(None)));
        if let Some(texts) = self.texts(Need::Study).ok().filter(|_| !new.is_empty()) {
            let examples = examples(codes.iter().copied().zip(coders.iter().copied()));
            let found = match self.code_like(texts, examples, &new) {
                Ok(found) => found,
                Err(halt) => return Some(Err(halt)),
            };
            for (&place, coded) in new.iter().zip(found.iter()) {
                let fits = coded.fits_besides(Some(other));
                codes[place] = coded.class.filter(|_| fits);
                coders[place] = Some(Coder::Prediction(coded.confidence.filter(|_| fits)));
            }
        }
        let codes = codes.into_iter().map(|code| code.unwrap_or(other)).collect();
        Some(Ok(Assigned { codes, tags, coders, done: done.clone() }))
    }

    /// The solution to show, and its clusters' tags.
    pub(crate) fn follow_scheme(
        &mut self,
        computed: Solution,
        Assigned { codes, tags, coders, done }: Assigned,
    ) -> Result<(Solution, Vec<Tag>), Halt> {
        let clusters = renumbered(&codes);
        let is_as_computed =
            done.from_label.is_none() && clusters == renumbered(&computed.clusters);
        let solution =
            if is_as_computed { computed } else { self.edited(computed, clusters, done)? };
        let tags = solution.exemplars.iter().map(|&member| tags[codes[member]].clone()).collect();
        Ok((Solution { coders, ..solution }, tags))
    }

    fn edited(
        &mut self,
        computed: Solution,
        clusters: Vec<usize>,
        done: EditsDone,
    ) -> Result<Solution, Halt> {
        // Copies of one text may have been parted, so some cluster may have only later copies.
        let distinct = self.measured.distinct.clone();
        let described =
            self.describe(None, &distinct.repeated(&renumbered(&distinct.once(&clusters))));
        let held = self.ask(HoldAgainstComputed {
            clusters: clusters.clone(),
            computed: computed.clusters.clone(),
            agreement: computed.agreement.clone(),
            seed: self.seed(),
        });
        let (described, held, count) = (described?, held?, cluster_count(&clusters));
        let mut exemplars = vec![0; count];
        (0..clusters.len()).rev().for_each(|place| exemplars[clusters[place]] = place);
        let (mut cohesion, mut grades) = (vec![0.0; count], vec![Grade::Loose; count]);
        for (at, &exemplar) in described.exemplars.iter().enumerate() {
            let cluster = clusters[exemplar];
            exemplars[cluster] = exemplar;
            if let Some(found) = &described.judgement {
                (cohesion[cluster], grades[cluster]) = (found.cohesion[at], found.grades[at]);
            }
        }
        let judged = |found| Judgement { cohesion, grades, central: exemplars.clone(), ..found };
        Ok(Solution {
            judgement: described.judgement.map(judged).map(Arc::new),
            edited: Some(Edited { done, computed: computed.count(), comparison: held.1.clone() }),
            agreement: held.0.clone(),
            fits: described.silhouettes,
            length_effect: described.length_effect,
            exemplars,
            clusters,
            ..computed
        })
    }
}

/// The codes to learn from. What was itself predicted would teach its own mistakes.
pub fn examples(coded: impl Iterator<Item = (Option<usize>, Option<Coder>)>) -> Vec<Option<usize>> {
    coded
        .map(|(code, coder)| code.filter(|_| !matches!(coder, Some(Coder::Prediction(_)))))
        .collect()
}

impl Solution {
    pub fn coder_of(&self, place: usize) -> Option<Coder> {
        self.coders.get(place).copied().flatten()
    }

    /// From 0 to 1: a prediction's probability, or else the vote of a text's neighbours or of the
    /// methods. `None` where a person has decided, or nothing was found to fit.
    pub fn confidence_of(&self, place: usize) -> Option<f64> {
        match (self.coder_of(place), &self.judgement) {
            (Some(Coder::Person), _) => None,
            (Some(Coder::Prediction(probability)), _) => probability,
            (None, Some(found)) => Some(found.fit[place].into()),
            (None, None) => Some(self.agreement.vote_share[place]),
        }
    }

    /// The places of those that no person has decided and that are in doubt.
    pub fn doubtful(&self) -> impl Iterator<Item = usize> {
        let is_doubtful = |&place: &usize| match self.coder_of(place) {
            Some(Coder::Person) => false,
            None if self.judgement.is_some() => {
                self.confidence_of(place) < Some(DOUBTFUL_BY_NEIGHBOURS)
            }
            _ => self.confidence_of(place) < Some(DOUBTFUL),
        };
        (0..self.clusters.len()).filter(|_| self.count() > 1).filter(is_doubtful)
    }

    /// The same, the least sure first.
    pub fn to_review(&self) -> Vec<usize> {
        let mut places =
            Vec::from_iter(self.doubtful().map(|it| (self.confidence_of(it).unwrap_or(-1.0), it)));
        places.arrange_by(|a, b| a.0.total_cmp(&b.0));
        places.into_iter().map(|it| it.1).collect()
    }
}

impl Results {
    /// The scheme that an edit of these clusters starts from. `earlier` is the one that they follow.
    pub fn scheme_to_edit(&self, earlier: &Scheme) -> Scheme {
        let (mut clusters, mut edits) = (self.clusters_as_known(), Edits::default());
        for known in earlier.with_dormant() {
            let away = Vec::from_iter(known.members.iter().filter(|&&it| self.find(it).is_none()));
            match clusters.iter_mut().find(|it| it.tag.number == known.tag.number) {
                Some(now) => now.members.extend(away),
                None if !known.tag.is_named() => {}
                None if away.len() == known.members.len() => clusters.push(known.clone()),
                None => edits.dormant.push(known.clone()),
            }
        }
        Scheme { clusters, edits: Some(edits) }
    }

    /// A scheme with a cluster for each value of a label. `None` unless that has two or more.
    pub fn scheme_of_label(&self, name: &str) -> Option<Scheme> {
        let column = &self.labels.columns[self.labels.find(name)?];
        let (classes, class_of) = Labels::classes(column, &self.settings.unknown);
        let cluster = |(number, name)| KnownCluster {
            tag: Tag { name, ..Tag::numbered(number) },
            members: Vec::new(),
        };
        let mut clusters = Vec::from_iter(classes.into_iter().enumerate().map(cluster));
        let mut edits = Edits::default();
        edits.done.from_label = Some(column.name.clone());
        for (&document, class) in self.ids.iter().zip(class_of) {
            class.into_iter().for_each(|class| clusters[class].members.push(document));
            edits.coders.extend(class.map(|_| (document, Coder::Person)));
        }
        (clusters.len() > 1).then_some(Scheme { clusters, edits: Some(edits) })
    }

    /// What is worth knowing after this result, if that is not `earlier` as it is.
    pub fn scheme_to_remember(&self, earlier: &Scheme) -> Option<Scheme> {
        let (solution, edits) = (self.solution.ready()?, &earlier.edits);
        if edits.is_none() {
            return (solution.count() > 1)
                .then(|| self.clusters_to_remember(&earlier.clusters).into());
        }
        let mut scheme = None;
        for (place, &coder) in solution.coders.iter().enumerate() {
            let document = self.ids[place];
            if let Some(coder) = coder.filter(|_| earlier.coder_of(document).is_none()) {
                let tag = &self.tags[solution.clusters[place]];
                scheme.get_or_insert_with(|| earlier.clone()).take_in(document, tag, coder);
            }
        }
        scheme
    }
}
