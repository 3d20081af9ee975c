//! How far a session has got.

use textkin_signals::Filling;
use textkin_studies::Stage;

use crate::{Session, Status};

impl Session {
    pub fn is_working(&self) -> bool {
        matches!(self.status(), Status::Working(_))
    }

    /// `None` except while every pair of some texts is being compressed.
    pub fn progress(&self) -> Option<Filling> {
        self.sizes.filling().filter(|filling| filling.is_of_all_pairs && self.is_working())
    }

    /// Of the present stage, from 0 to 1, if that is known. Sizes from earlier runs count as done.
    pub fn share_done(&self) -> Option<f64> {
        let is_compressing = *self.status() == Status::Working(Stage::Compressing);
        let Filling { done, total, whole, .. } =
            self.progress().or(self.sizes.filling().filter(|_| is_compressing))?;
        Some(1.0 - (total - done) as f64 / whole.max(1) as f64)
    }

    /// The number of texts in the matrix that is being filled, and their rough distances so far.
    pub fn early_distances(&self) -> Option<(usize, impl Fn(usize, usize) -> Option<f64>)> {
        self.progress().and(self.sizes.early_distances())
    }

    /// The rows of that matrix that still lack a size: their places, and a name of each one's text.
    pub fn missing_rows(&self) -> Vec<(usize, &str)> {
        let mut missing = self.sizes.missing_rows();
        let texts = self.segments().iter().filter(|text| missing.remove(&text.text_id));
        let row = |id| self.sizes.matrix().iter().position(|other| *other == id);
        texts.filter_map(|text| Some((row(text.text_id)?, &*text.name))).collect()
    }

    /// Roughly the memory that each worker with its own copy of the data needs at this stage.
    pub fn bytes_per_worker(&self) -> u64 {
        const PREPARED_PER_BYTE: u64 = 12;
        const ENGINE_CACHE: u64 = 200 << 20;
        const PER_PAIR: u64 = 18;
        let (texts, count) = (
            self.inputs.text_bytes() as u64,
            self.gathered.roster.as_ref().map_or(0, |it| it.0.len()),
        );
        let count = if self.inputs.documents.is_empty() {
            count
        } else {
            self.settings.recipe().sample_size(count)
        } as u64;
        let own = match self.sizes.filling() {
            Some(_) => (PREPARED_PER_BYTE * texts).min(ENGINE_CACHE),
            None => PER_PAIR * count * count,
        };
        (16 << 20) + texts + own
    }
}
