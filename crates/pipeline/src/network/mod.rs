//! Each text's nearest neighbours, found without compressing every pair.
//!
//! Sketches name likely neighbours, which are compressed along with a few reference texts that show
//! each text's general remoteness. The neighbours' neighbours are compressed next. The network then
//! tells which small groups a random sample would miss, and carries clusters from a sample to all.

mod tasks;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_ncd::Compressor;

pub use tasks::{CompressRows, FindCandidates, Link, Spread};

use crate::session::Scheduler;
use crate::tasks::Compared;
use crate::{Arrange, Fingerprint};
use tasks::{Measured, Row};

/// The first so many texts are the references. The order of hashes is as good as a lottery.
pub const REFERENCES: usize = 12;
const BATCH_WORK: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// Of its texts and its compressor.
    pub id: Fingerprint,
    /// For each text, in the order of [`texts_of`], the nearest first.
    pub neighbours: Vec<Vec<u32>>,
    /// The small groups that have hardly a link to the rest.
    pub islands: Vec<Vec<u32>>,
    /// For each text, the likest of the references.
    pub references: Vec<u32>,
}

/// The different texts and their lengths, in the order of their ids.
pub fn texts_of<'a>(texts: impl Iterator<Item = &'a Compared>) -> Vec<(Fingerprint, usize)> {
    let mut different: Vec<_> = texts.map(|text| (text.id, text.bytes)).collect();
    different.arrange();
    different.dedup();
    different
}

pub fn id_of(texts: &[(Fingerprint, usize)], compressor: Compressor) -> Fingerprint {
    let ids = Fingerprint::of_list(&Vec::from_iter(texts.iter().map(|text| text.0)));
    Fingerprint::of_text(&format!("{} {ids}", compressor.id()))
}

/// How far the search has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Headway {
    /// Of two.
    pub rounds_done: usize,
    pub batches: usize,
}

pub struct Search<'a> {
    pub scheduler: &'a mut Scheduler,
    pub texts: &'a [(Fingerprint, usize)],
    pub compressor: Compressor,
    pub headway: &'a mut Headway,
}

impl Search<'_> {
    pub fn network(&mut self) -> Option<Network> {
        *self.headway = Headway::default();
        let ids = self.texts.iter().map(|text| text.0).collect();
        let candidates = self.scheduler.ask(FindCandidates(ids))?;
        let mut measured = vec![Measured::default(); self.texts.len()];
        self.compress(&candidates, &mut measured)?;
        let first = self.scheduler.ask(Link { measured: measured.clone(), is_last: false })?;
        self.compress(&first.further, &mut measured)?;
        let last = self.scheduler.ask(Link { measured, is_last: true })?;
        let id = id_of(self.texts, self.compressor);
        let (neighbours, islands, references) =
            (last.neighbours.clone(), last.islands.clone(), last.references.clone());
        Some(Network { id, neighbours, islands, references })
    }

    fn compress(&mut self, rows: &[Row], measured: &mut [Measured]) -> Option<()> {
        let (texts, compressor) = (self.texts, self.compressor);
        let (mut batches, mut work) = (Vec::<CompressRows>::new(), BATCH_WORK);
        for Row { x, ys } in rows {
            if work >= BATCH_WORK {
                batches.push(CompressRows { compressor, rows: Vec::new() });
                work = 0;
            }
            let (x, ys) = (texts[*x as usize], ys.iter().map(|&y| texts[y as usize]));
            work +=
                compressor.work(x.1 as u64, ys.clone().map(|y| y.1 as u64).sum(), ys.len() as u64);
            batches.last_mut()?.rows.push((x.0, ys.map(|y| y.0).collect()));
        }
        self.headway.batches = batches.len();
        let outputs: Vec<Arc<_>> = self.scheduler.ask_all(batches)?;
        for (row, sizes) in rows.iter().zip(outputs.iter().flat_map(|tiles| tiles.iter())) {
            let own = &mut measured[row.x as usize];
            own.alone = sizes.singles[0];
            own.followed_by.extend(row.ys.iter().copied().zip(sizes.pairs.iter().copied()));
        }
        *self.headway = Headway { rounds_done: self.headway.rounds_done + 1, batches: 0 };
        Some(())
    }
}
