//! Which words mark each cluster and each label.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_corpus::{Cutter, KeyWords, cut_by_dictionary, key_words, needs_dictionary};
use textkin_jobs::{Fingerprint, Needs, Runner, Shared, Work, Worker, runners};

use super::Study;
use super::labels::labels_to_compare;
use crate::part::all;
use crate::plan::Plan;
use crate::{Halt, Need, Part, Solution, Stage};

/// A label with more values is an identifier.
const MOST_CLASSES: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Words {
    /// Empty with one cluster.
    pub of_clusters: Arc<Vec<KeyWords>>,
    /// For each label, its name, its values and their words.
    pub of_labels: Vec<(String, Vec<String>, Arc<Vec<KeyWords>>)>,
}

/// Two clusters, and the words of each against the other alone.
pub type Contrast = ([usize; 2], Arc<Vec<KeyWords>>);

#[derive(Serialize, Deserialize)]
pub(crate) struct FindKeyWords<const BY_DICTIONARY: bool> {
    texts: Shared<Vec<Fingerprint>>,
    classes: Vec<Option<usize>>,
    ignored: Vec<String>,
}

pub(crate) const fn cutter(by_dictionary: bool) -> Option<Cutter> {
    if by_dictionary { Some(cut_by_dictionary) } else { None }
}

impl<const BY_DICTIONARY: bool> Work for FindKeyWords<BY_DICTIONARY> {
    type Output = Vec<KeyWords>;
    const IS_RARE: bool = BY_DICTIONARY;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        let texts = worker.listed_texts(&self.texts);
        key_words(&texts, &self.classes, &self.ignored, const { cutter(BY_DICTIONARY) })
    }
}

impl Plan<'_> {
    /// Whether some text is in a script without spaces.
    pub(crate) fn needs_dictionary(&mut self) -> bool {
        let (scheduler, texts) = (&mut *self.measuring.scheduler, self.roster.texts());
        // It is lent out, since the answer is kept by the scheduler too.
        let all = std::mem::take(&mut scheduler.texts);
        let any =
            || texts.iter().filter_map(|it| all.get(&it.text_id)).any(|it| needs_dictionary(it));
        let found = *scheduler.derive(Fingerprint::of(&(self.roster.key, "dictionary")), any);
        scheduler.texts = all;
        found
    }

    pub(crate) fn key_words(
        &mut self,
        texts: Shared<Vec<Fingerprint>>,
        classes: Vec<Option<usize>>,
    ) -> Result<Arc<Vec<KeyWords>>, Halt> {
        let ignored = self.settings.ignored_words.clone();
        match self.needs_dictionary() {
            true => self.ask(FindKeyWords::<true> { texts, classes, ignored }),
            false => self.ask(FindKeyWords::<false> { texts, classes, ignored }),
        }
    }

    pub(crate) fn contrast(
        &mut self,
        solution: &Solution,
        pair: [usize; 2],
    ) -> Result<Contrast, Halt> {
        let side = |cluster: &usize| pair.iter().position(|other| other == cluster);
        let texts = self.texts(Need::Words)?;
        Ok((pair, self.key_words(texts, solution.clusters.iter().map(side).collect())?))
    }
}

impl Study for Words {
    fn runners() -> Vec<Runner> {
        runners![FindKeyWords<false>]
    }

    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt> {
        let solution = solution.filter(|_| plan.roster.is_of_texts()).ok_or(Halt::NotAsked)?;
        let texts = plan.texts(Need::Words)?;
        let mut labels = labels_to_compare(plan.roster, plan.settings).unwrap_or_default();
        labels.retain(|label| (2..=MOST_CLASSES).contains(&label.classes.len()));
        let of_labels = all(labels.into_iter().map(|label| {
            let words = plan.key_words(texts.clone(), label.class_of)?;
            Ok((label.column, label.classes, words))
        }))?;
        if solution.words == Part::Working {
            return Err(Stage::LookingCloser.into());
        }
        Ok(Self { of_clusters: solution.words.ready().cloned().unwrap_or_default(), of_labels })
    }
}
