//! Asks for what a distance needs, or takes it from an analysis that was saved without its texts.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::graph::{Neighbours, REPETITION_SAMPLE, Repetition};
use textkin_collection::{Roster, Segment, Subject, VectorsByText};
use textkin_jobs::{Fingerprint, Needs, Scheduler, Shared, Work, Worker};
use textkin_ncd::Compressor;
use textkin_signals::{Compressing, Lacking, Material, Source, Triangle};

use crate::auto::{Fuse, ListPairs, Reorder, TestRepetition};
use crate::measurements::FindStandIns;
use crate::sample::draw;
use crate::space::ListNeighbours;
use crate::{
    Distance, Distinct, Focus, MAX_EXACT_DOCUMENTS, Measurements, Pairs, Sample, Space,
    USUAL_EXACT_DOCUMENTS, USUAL_SAMPLE, Weights,
};

/// Up to this many texts have every pair compressed, even if the auto distance makes no use of it.
const QUICKLY_COMPRESSED: usize = 300;

/// The settings that bear on the distances.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Recipe {
    pub distance: Distance,
    /// Both, unless the distance is the auto distance.
    pub focus: Focus,
    pub compressor: Compressor,
    pub delta_words: usize,
    pub standardise: Option<bool>,
    pub sample: Option<usize>,
    pub seed: u32,
}

impl Recipe {
    /// What its [`Measurements`] are kept under.
    pub fn stamp(&self) -> Fingerprint {
        let measure = match self.focus {
            Focus::Both => self.distance.id(),
            Focus::Style => "style",
            Focus::Subject => "subject",
        };
        Fingerprint::of(&(measure, self.compressor.id(), self.delta_words as u64))
    }

    pub fn takes_vectors(&self) -> bool {
        self.distance == Distance::Auto && self.focus != Focus::Style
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
    /// The user's own, if the recipe takes them and every text has one.
    pub vectors: Option<Shared<VectorsByText>>,
}

fn listed(texts: Vec<Fingerprint>) -> Shared<Vec<Fingerprint>> {
    Shared::new(Fingerprint::of(&texts), Arc::new(texts))
}

/// Of the auto distance, on a sample that has every text.
fn needs_every_pair(weights: Weights, count: usize) -> bool {
    count <= QUICKLY_COMPRESSED || weights.compression > 0.0
}

impl Measuring<'_> {
    pub fn derive<T: Send + Sync + 'static>(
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
        let key = Fingerprint::of(&(key, self.recipe, has_texts, &self.vectors));
        let measurements = if has_texts {
            self.measure(key, &different, distance, size)?
        } else {
            self.recall(key, &different, distance)?
        };
        let in_sample = self.derive(("sampled", key), || {
            listed(measurements.sample.iter().map(|&at| different[at]).collect())
        });
        let fused = measurements.fusion.zip(measurements.distances.clone());
        let fused = fused.filter(|_| distance == Distance::Auto);
        let is_compressed = fused.as_ref().is_some_and(|(fusion, _)| {
            measurements.neighbours.is_none() && needs_every_pair(fusion.weights, different.len())
        });
        let pairs = match (&measurements.distances, is_compressed) {
            (Some(triangle), false) => Pairs::Distances(triangle.clone()),
            (triangle, _) => match (self.sizes.among(self.scheduler, &in_sample), triangle) {
                (Err(Lacking::Texts), Some(triangle)) => Pairs::Distances(triangle.clone()),
                (sizes, _) => Pairs::Sizes(Arc::clone(&*sizes?)),
            },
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
            fused.as_ref().map(|fused| (fused.0, different.id, self.vectors.clone())),
            in_sample.id,
            sample.places(),
            &*distinct,
            has_texts,
        );
        let space = self.derive(id, || {
            let members = Distinct::of(sample.places().iter().map(|&place| texts[place].text_id));
            let alone =
                Vec::from_iter(measurements.sample.iter().map(|&at| measurements.alone[at]));
            Space::new(distance, members, pairs, &alone).with_fused(fused)
        });
        Ok(Measured {
            sample: Arc::clone(&sample),
            space,
            distinct,
            measurements: Some(measurements),
        })
    }

    /// A lottery's draw of the texts, and their positions.
    fn drawn(
        &mut self,
        texts: &Shared<Vec<Fingerprint>>,
        size: usize,
    ) -> Shared<(Shared<Vec<Fingerprint>>, Vec<usize>)> {
        let seed = self.recipe.seed;
        self.derive(("drawn", texts.id, size as u64, seed), || {
            let sample = draw(texts, (0..texts.len()).collect(), size, seed);
            (listed(sample.iter().map(|&at| texts[at]).collect()), sample)
        })
    }

    /// Whether groups repeat among some different texts, which must be at hand.
    pub fn repetition(&mut self, texts: &Shared<Vec<Fingerprint>>) -> Result<Repetition, Delay> {
        let texts = self.drawn(texts, REPETITION_SAMPLE).0.clone();
        let found = self.scheduler.ask(TestRepetition {
            texts,
            focus: self.recipe.focus,
            seed: self.recipe.seed,
        });
        found.as_deref().copied().ok_or(Delay::CountingWords)
    }

    /// The graph over all of the different texts. Where it is not the auto distance's, it comes
    /// from the whole matrix of the distance in use.
    pub fn neighbours(&mut self, measured: &Measured) -> Result<Shared<Neighbours>, Delay> {
        let searched = measured.measurements.as_ref().and_then(|found| {
            Some(Shared::new(Fingerprint::of(&("graph", found.id)), found.neighbours.clone()?))
        });
        searched.map_or_else(|| self.ask_for_shared(ListNeighbours(measured.space.clone())), Ok)
    }

    fn ask_for_shared<W: Work>(&mut self, work: W) -> Result<Shared<W::Output>, Delay> {
        let id = Fingerprint::of(&(std::any::type_name::<W>(), &work));
        Ok(Shared::new(id, self.scheduler.ask(work).ok_or(Delay::FindingNeighbours)?))
    }

    fn measure(
        &mut self,
        key: Fingerprint,
        texts: &Shared<Vec<Fingerprint>>,
        distance: Distance,
        size: usize,
    ) -> Result<Shared<Measurements>, Delay> {
        let drawn = self.drawn(texts, size);
        let (in_sample, sample) = &**drawn;
        let is_fused = distance == Distance::Auto || sample.len() < texts.len();
        let fused = is_fused.then(|| self.fuse(texts, sample));
        let mut distances = None;
        if distance.source() == Source::Texts {
            let work = MeasureWords {
                texts: in_sample.clone(),
                distance,
                delta_words: self.recipe.delta_words,
            };
            distances = Some(self.scheduler.ask(work).ok_or(Delay::CountingWords)?);
        } else if distance != Distance::Auto {
            self.sizes.among(self.scheduler, in_sample)?;
        }
        // Compressing pairs gives each text's own size too.
        let fused = fused.transpose()?.unwrap_or_default();
        let alone = || texts.iter().map(|&text| (text, Vec::new())).collect();
        self.sizes.rows(self.scheduler, texts.id, alone)?;
        let (id, sizes) = (Fingerprint::of(&("measured", key)), &*self.sizes);
        let measurements = self.scheduler.derive(id, || Measurements {
            texts: texts.to_vec(),
            alone: texts.iter().map(|&text| sizes.alone(text)).collect(),
            sample: sample.clone(),
            distances: if distance == Distance::Auto { fused.distances } else { distances },
            ..fused
        });
        Ok(Shared::new(id, measurements))
    }

    /// The auto distance's part of the measurements.
    fn fuse(
        &mut self,
        texts: &Shared<Vec<Fingerprint>>,
        sample: &[usize],
    ) -> Result<Measurements, Delay> {
        let repetition = self.repetition(texts);
        let weights =
            Weights::new(self.recipe.focus, repetition.map_or(0.0, |found| found.manner_share()));
        let is_compressed = sample.len() == texts.len() && needs_every_pair(weights, texts.len());
        let sizes = is_compressed.then(|| self.sizes.among(self.scheduler, texts)).transpose()?;
        let repetition = repetition?;
        let fused = self.ask_for_shared(Fuse {
            texts: texts.clone(),
            sample: sample.to_vec(),
            sizes,
            weights,
            vectors: self.vectors.clone().map(|vectors| (vectors, repetition.repeats())),
        })?;
        let (weights, repetition) = (fused.fusion.weights, Some(repetition));
        let mut neighbours = fused.neighbours.clone();
        if let Some(found) = neighbours.as_mut().filter(|_| weights.compression > 0.0) {
            let by_terms = Shared::new(Fingerprint::of(&("graph", fused.id)), found.clone());
            *found = self.reordered(texts, by_terms, weights.compression)?;
        }
        let (distances, fusion) = (Some(fused.distances.clone()), Some(fused.fusion));
        Ok(Measurements { distances, neighbours, fusion, repetition, ..Measurements::default() })
    }

    /// Compresses the pairs that matter, and lets them have their say.
    fn reordered(
        &mut self,
        texts: &[Fingerprint],
        neighbours: Shared<Neighbours>,
        share: f64,
    ) -> Result<Arc<Neighbours>, Delay> {
        let (rows, text) =
            (self.ask_for_shared(ListPairs(neighbours.clone()))?, |at: u32| texts[at as usize]);
        let key = Fingerprint::of(&("saved", rows.id, self.recipe.compressor));
        let of_texts =
            |(x, ys): &(u32, Vec<u32>)| (text(*x), ys.iter().copied().map(text).collect());
        self.sizes.rows(self.scheduler, key, || rows.iter().map(of_texts).collect())?;
        let sizes = &*self.sizes;
        let saved_bits = self.scheduler.derive(key, || {
            let mut saved_bits = vec![Vec::new(); texts.len()];
            for (x, ys) in rows.iter() {
                let alone = sizes.alone(text(*x));
                let saved = |y| {
                    (alone + sizes.alone(text(y))).saturating_sub(sizes.pair(text(*x), text(y)))
                };
                saved_bits[*x as usize] = ys.iter().map(|&y| (y, saved(y))).collect();
            }
            saved_bits
        });
        let work = Reorder { neighbours, share, saved_bits: Shared::new(key, saved_bits) };
        self.scheduler.ask(work).ok_or(Delay::FindingNeighbours)
    }

    fn recall(
        &mut self,
        key: Fingerprint,
        texts: &Shared<Vec<Fingerprint>>,
        distance: Distance,
    ) -> Result<Shared<Measurements>, Delay> {
        let (own, best) = (self.saved(distance), self.saved(Distance::Auto));
        let (id, sizes) = (Fingerprint::of(&("recalled", key)), &*self.sizes);
        let is_by_sizes = distance.source() == Source::Sizes && self.recipe.focus == Focus::Both;
        let found = self.scheduler.derive(id, || {
            let in_matrix: HashSet<&Fingerprint> = sizes.matrix().iter().collect();
            let by_sizes = || {
                let best = best.and_then(|best| best.among(texts)).unwrap_or_default();
                let sample =
                    Vec::from_iter((0..texts.len()).filter(|&at| in_matrix.contains(&texts[at])));
                let is_enough =
                    sample.len() == texts.len() || (sample.len() > 2 && best.neighbours.is_some());
                let found = Measurements {
                    texts: texts.to_vec(),
                    alone: vec![0; texts.len()],
                    distances: None,
                    neighbours: best.neighbours.filter(|_| sample.len() < texts.len()),
                    sample,
                    ..best
                };
                (is_enough && is_by_sizes).then_some(found)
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
        let lack = if !is_by_sizes { Delay::NoWords(distance) } else { Delay::NoSizes };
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
