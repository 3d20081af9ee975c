//! Asks for what a distance needs, or takes it from an analysis that was saved without its texts.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::SparseGraph;
use textkin_collection::{Roster, Segment, Subject};
use textkin_corpus::likely_neighbours;
use textkin_jobs::{Fingerprint, Needs, Scheduler, Shared, Work, Worker};
use textkin_ncd::Compressor;
use textkin_signals::{Compressing, Lacking, Material, Source, Triangle};

use crate::sample::draw;
use crate::{
    Distance, Distinct, MAX_EXACT_DOCUMENTS, Member, Pairs, Sample, Space, USUAL_EXACT_DOCUMENTS,
    USUAL_SAMPLE,
};

const NEIGHBOURS: usize = 8;

/// The settings that bear on the distances.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Recipe {
    pub distance: Distance,
    pub compressor: Compressor,
    pub delta_words: usize,
    pub standardise: Option<bool>,
    pub sample: Option<usize>,
    pub seed: u32,
}

impl Recipe {
    /// What its [`Measurements`] are kept under.
    pub fn stamp(&self) -> Fingerprint {
        Fingerprint::of(&(self.distance.id(), self.compressor.id(), self.delta_words as u64))
    }

    /// How many of so many texts are compared pair by pair.
    pub fn sample_size(&self, count: usize) -> usize {
        let is_exact = self.distance != Distance::Auto && count <= USUAL_EXACT_DOCUMENTS;
        self.sample.unwrap_or(if is_exact { count } else { USUAL_SAMPLE }).max(3).min(count)
    }
}

/// Why there are no distances yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delay {
    Compressing,
    CountingWords,
    FindingNeighbours,
    /// Only the texts could give them.
    NoSizes,
    NoWords(Distance),
    /// So many would be compared pair by pair.
    TooMany(usize),
}

impl From<Lacking> for Delay {
    fn from(lacking: Lacking) -> Self {
        if lacking == Lacking::Time { Self::Compressing } else { Self::NoSizes }
    }
}

/// All that some texts have yielded but for the sizes of pairs. It is saved where they are not.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Measurements {
    /// The different texts. The lists below hold positions among them.
    pub texts: Vec<Fingerprint>,
    /// Each one's compressed size in bits; 0 if it is not known.
    pub alone: Vec<u32>,
    pub sample: Vec<usize>,
    /// Among the sample, for a distance that is not made from the sizes alone.
    pub distances: Option<Arc<Triangle>>,
    /// Each one's nearest, the nearest first. Empty if the sample has every text.
    pub neighbours: Vec<Vec<u32>>,
}

impl Measurements {
    pub const NAME: &str = "likeness";

    /// Those of some of its texts. `None` if it lacks any.
    fn among(&self, texts: &[Fingerprint]) -> Option<Self> {
        let own: HashMap<&Fingerprint, usize> = self.texts.iter().zip(0..).collect();
        let old: Vec<usize> = texts.iter().map(|id| own.get(id).copied()).collect::<Option<_>>()?;
        let new: HashMap<usize, u32> = old.iter().copied().zip(0..).collect();
        let in_sample: HashMap<usize, usize> = self.sample.iter().copied().zip(0..).collect();
        let (sample, rows): (Vec<usize>, Vec<usize>) =
            (0..old.len()).filter_map(|at| Some((at, *in_sample.get(&old[at])?))).unzip();
        let nearest = |&at: &usize| {
            let nearest = self.neighbours.get(at)?.iter();
            Some(nearest.filter_map(|&other| new.get(&(other as usize)).copied()).collect())
        };
        Some(Self {
            texts: texts.to_vec(),
            alone: old.iter().map(|&at| self.alone[at]).collect(),
            sample,
            distances: self.distances.as_ref().map(|all| Arc::new(Triangle::among(&all.0, &rows))),
            neighbours: old.iter().filter_map(nearest).collect(),
        })
    }
}

/// How near some documents are to one another.
#[derive(Clone, Debug)]
pub struct Measured {
    pub sample: Arc<Sample>,
    /// Of the sample.
    pub space: Shared<Space>,
    /// Which of all are the same text.
    pub distinct: Arc<Distinct>,
    /// `None` for a table or a matrix.
    pub measurements: Option<Shared<Measurements>>,
}

pub struct Measuring<'a> {
    pub scheduler: &'a mut Scheduler,
    pub sizes: &'a mut Compressing,
    pub recipe: Recipe,
}

fn listed(texts: Vec<Fingerprint>) -> Shared<Vec<Fingerprint>> {
    Shared::new(Fingerprint::of(&texts), Arc::new(texts))
}

impl Measuring<'_> {
    fn derive<T: Send + Sync + 'static>(
        &mut self,
        key: impl Serialize,
        make: impl FnOnce() -> T,
    ) -> Shared<T> {
        let id = Fingerprint::of(&key);
        Shared::new(id, self.scheduler.derive(id, make))
    }

    fn saved(&mut self, distance: Distance) -> Option<Arc<Measurements>> {
        self.scheduler.memory.recall(Measurements::NAME, Recipe { distance, ..self.recipe }.stamp())
    }

    /// For an analysis without its texts, those of which something is known; `None` if that is none.
    pub fn texts_on_record(&mut self) -> Option<HashSet<Fingerprint>> {
        let saved = [self.recipe.distance, Distance::Auto].map(|distance| self.saved(distance));
        let saved = saved.iter().flatten().flat_map(|saved| &saved.texts);
        Some(HashSet::from_iter(saved.chain(self.sizes.matrix().iter()).copied()))
            .filter(|it| !it.is_empty())
    }

    pub fn roster(&mut self, roster: &Roster) -> Result<Measured, Delay> {
        let (count, key) =
            (roster.len(), (roster.key, roster.subject.is_standardised(self.recipe.standardise)));
        let pairs = || match &roster.subject {
            Subject::Table { values, .. } if key.1 => {
                Pairs::Points(Arc::new(values.standardised()))
            }
            Subject::Table { values, .. } => Pairs::Points(values.clone()),
            Subject::Matrix { given: Some((matrix, rows)), .. } => {
                Pairs::Distances(Arc::new(Triangle::among(&matrix.lower, rows)))
            }
            _ => Pairs::default(),
        };
        if roster.is_of_texts() {
            let measured = self.texts(roster.key, roster.texts(), roster.has_texts())?;
            if let Some(measurements) =
                measured.measurements.as_ref().filter(|_| roster.has_texts())
            {
                self.scheduler.memory.keep(Measurements::NAME, self.recipe.stamp(), measurements);
            }
            return Ok(measured);
        }
        let space =
            self.derive(key, || Space::new(Distance::Ncd, Distinct::of(0..count), pairs(), &[]));
        let (sample, distinct) = (Arc::new(Sample::whole(count)), Arc::new(space.members.clone()));
        Ok(Measured { sample, space, distinct, measurements: None })
    }

    /// Which of the texts are the same, and the different ones. `key` stands for the texts.
    pub fn different(
        &mut self,
        key: Fingerprint,
        texts: &[Segment],
    ) -> (Arc<Distinct>, Shared<Vec<Fingerprint>>) {
        let found = self.derive(("different", key), || {
            let ids = Vec::from_iter(texts.iter().map(|text| text.text_id));
            let distinct = Distinct::of(&ids);
            let different = listed(distinct.once(&ids));
            (Arc::new(distinct), different)
        });
        (found.0.clone(), found.1.clone())
    }

    /// `key` stands for the texts.
    pub fn texts(
        &mut self,
        key: Fingerprint,
        texts: &[Segment],
        has_texts: bool,
    ) -> Result<Measured, Delay> {
        let (distinct, different) = self.different(key, texts);
        let distance = self.recipe.distance.usable_on(different.len());
        let size = self.recipe.sample_size(texts.len());
        if size > MAX_EXACT_DOCUMENTS {
            return Err(Delay::TooMany(size));
        }
        let key = Fingerprint::of(&(key, self.recipe, has_texts));
        let measurements = if has_texts {
            self.measure(key, &different, distance, size)?
        } else {
            self.recall(key, &different, distance)?
        };
        let in_sample = self.derive(("sampled", key), || {
            listed(measurements.sample.iter().map(|&at| different[at]).collect())
        });
        let pairs = match &measurements.distances {
            Some(triangle) => Pairs::Distances(triangle.clone()),
            None => Pairs::Sizes((*self.sizes.among(self.scheduler, &in_sample)?).clone()),
        };
        let sample = if in_sample.len() == different.len()
            && texts.len() <= size.max(USUAL_EXACT_DOCUMENTS)
        {
            self.derive(("sample", key), || Sample::whole(texts.len()))
        } else {
            let stand_ins = self
                .scheduler
                .ask(FindStandIns(measurements.clone()))
                .ok_or(Delay::FindingNeighbours)?;
            self.derive(("sample", key), || {
                Sample::of_texts(&distinct, &measurements.sample, &stand_ins)
            })
        };
        // The seed is no part of it, so that another one does not fit the distance again.
        let id = (
            "space",
            Recipe { seed: 0, distance, ..self.recipe },
            in_sample.id,
            sample.places(),
            &*distinct,
            has_texts,
        );
        let space = self.derive(id, || {
            let members = Distinct::of(sample.places().iter().map(|&place| texts[place].text_id));
            let alone =
                Vec::from_iter(measurements.sample.iter().map(|&at| measurements.alone[at]));
            Space::new(distance, members, pairs, &alone)
        });
        Ok(Measured {
            sample: Arc::clone(&sample),
            space,
            distinct,
            measurements: Some(measurements),
        })
    }

    fn measure(
        &mut self,
        key: Fingerprint,
        texts: &Shared<Vec<Fingerprint>>,
        distance: Distance,
        size: usize,
    ) -> Result<Shared<Measurements>, Delay> {
        let seed = self.recipe.seed;
        let drawn = self.derive(("drawn", key), || {
            let sample = draw(texts, (0..texts.len()).collect(), size, seed);
            (listed(sample.iter().map(|&at| texts[at]).collect()), sample)
        });
        let (in_sample, sample) = &**drawn;
        let neighbours = if sample.len() < texts.len() {
            self.scheduler.ask(FindNeighbours(texts.clone()))
        } else {
            Some(Arc::default())
        };
        let mut distances = None;
        if distance.source() == Source::Texts {
            let work = MeasureWords {
                texts: in_sample.clone(),
                distance,
                delta_words: self.recipe.delta_words,
            };
            distances = Some(self.scheduler.ask(work).ok_or(Delay::CountingWords)?);
        } else {
            self.sizes.among(self.scheduler, in_sample)?;
        }
        let alone = || texts.iter().map(|&text| (text, Vec::new())).collect();
        self.sizes.rows(self.scheduler, texts.id, alone)?;
        let neighbours = neighbours.ok_or(Delay::FindingNeighbours)?;
        let (id, sizes) = (Fingerprint::of(&("measured", key)), &*self.sizes);
        let measurements = self.scheduler.derive(id, || Measurements {
            texts: texts.to_vec(),
            alone: texts.iter().map(|&text| sizes.alone(text)).collect(),
            sample: sample.clone(),
            distances,
            neighbours: neighbours.to_vec(),
        });
        Ok(Shared::new(id, measurements))
    }

    fn recall(
        &mut self,
        key: Fingerprint,
        texts: &Shared<Vec<Fingerprint>>,
        distance: Distance,
    ) -> Result<Shared<Measurements>, Delay> {
        let (own, best) = (self.saved(distance), self.saved(Distance::Auto));
        let (id, sizes) = (Fingerprint::of(&("recalled", key)), &*self.sizes);
        let found = self.scheduler.derive(id, || {
            let in_matrix: HashSet<&Fingerprint> = sizes.matrix().iter().collect();
            let by_sizes = || {
                let neighbours =
                    best.and_then(|best| best.among(texts)).unwrap_or_default().neighbours;
                let sample =
                    Vec::from_iter((0..texts.len()).filter(|&at| in_matrix.contains(&texts[at])));
                let is_enough =
                    sample.len() == texts.len() || (sample.len() > 2 && !neighbours.is_empty());
                let found = Measurements {
                    texts: texts.to_vec(),
                    alone: vec![0; texts.len()],
                    sample,
                    distances: None,
                    neighbours,
                };
                (is_enough && distance.source() == Source::Sizes).then_some(found)
            };
            let own = own
                .and_then(|own| own.among(texts))
                .filter(|own| own.sample.len() >= texts.len().min(3));
            let mut found = own.or_else(by_sizes)?;
            found
                .alone
                .iter_mut()
                .zip(texts.iter())
                .for_each(|(alone, &text)| *alone = sizes.alone(text).max(*alone));
            Some(Arc::new(found))
        });
        let lack = if distance.source() == Source::Texts {
            Delay::NoWords(distance)
        } else {
            Delay::NoSizes
        };
        Ok(Shared::new(id, Option::clone(&found).ok_or(lack)?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct MeasureWords {
    texts: Shared<Vec<Fingerprint>>,
    distance: Distance,
    delta_words: usize,
}

impl Work for MeasureWords {
    type Output = Triangle;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.texts)
    }

    fn run(&self, worker: &mut Worker) -> Triangle {
        let texts = &worker.listed_texts(&self.texts);
        self.distance.measure(Material { texts, sizes: None }, self.delta_words)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindNeighbours(Shared<Vec<Fingerprint>>);

impl Work for FindNeighbours {
    type Output = Vec<Vec<u32>>;

    fn needs(&self) -> Needs {
        Needs::listed_texts(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> Self::Output {
        likely_neighbours(&worker.listed_texts(&self.0), NEIGHBOURS)
    }
}

/// For each text, the member of the sample that is nearest along the links.
#[derive(Serialize, Deserialize)]
pub struct FindStandIns(Shared<Measurements>);

impl Work for FindStandIns {
    type Output = Vec<Member>;

    fn needs(&self) -> Needs {
        Needs::shared(&self.0)
    }

    fn run(&self, worker: &mut Worker) -> Vec<Member> {
        let found = worker.shared(&self.0);
        let mut neighbours = found.neighbours.clone();
        neighbours.resize(found.texts.len(), Vec::new());
        let nearest = SparseGraph::new(&neighbours).nearest_seeds(&found.sample);
        nearest.into_iter().map(|member| Member(member.unwrap_or(0))).collect()
    }
}
