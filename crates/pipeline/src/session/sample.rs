//! Chooses the texts that are compared pair by pair, where there are too many.

use std::collections::HashSet;

use super::Goal;
use crate::tasks::Compared;
use crate::words::number;
use crate::{
    Arrange, DEFAULT_SAMPLE, Fingerprint, MAX_EXACT_DOCUMENTS, Problem, Settings,
    USUAL_EXACT_DOCUMENTS,
};

#[derive(Clone, Debug)]
pub struct Sample {
    pub size: usize,
    pub seed: u32,
    /// How many texts there were when it was drawn.
    pub drawn_from: usize,
    pub members: HashSet<Fingerprint>,
}

impl Sample {
    /// `None` if all of `count` texts are to be compared.
    pub fn size_for(
        count: usize,
        goal: Goal,
        settings: &Settings,
    ) -> Result<Option<usize>, Problem> {
        let size = match (goal, settings.sample) {
            (Goal::Report, Some(size)) => size.max(3).min(count),
            (Goal::Report, None) if count > USUAL_EXACT_DOCUMENTS => DEFAULT_SAMPLE,
            _ => count,
        };
        if size > MAX_EXACT_DOCUMENTS {
            let (limit, size) = (number(MAX_EXACT_DOCUMENTS), number(size));
            return Err(Problem::new(format!(
                "At most {limit} documents can be compared pair by pair, and there are {size}. Cluster a smaller sample."
            )));
        }
        Ok((size < count).then_some(size))
    }

    /// Keeps the `earlier` sample until the collection has grown by a tenth, which it then no longer
    /// stands for. Texts are drawn by a hash of their contents, so even a new sample is mostly the old.
    pub fn draw(
        texts: &[Compared],
        size: usize,
        seed: u32,
        earlier: Option<Self>,
        can_compress: bool,
    ) -> Self {
        let present: HashSet<Fingerprint> = texts.iter().map(|text| text.id).collect();
        if let Some(mut kept) = earlier
            && (kept.size, kept.seed) == (size, seed)
            && texts.len() <= kept.drawn_from + kept.drawn_from / 10 + 1
        {
            kept.members.retain(|member| present.contains(member));
            if can_compress {
                kept.fill(&present);
            }
            if kept.members.len() >= 2 {
                return kept;
            }
        }
        let mut sample = Self { size, seed, drawn_from: texts.len(), members: HashSet::new() };
        sample.fill(&present);
        sample
    }

    fn fill(&mut self, present: &HashSet<Fingerprint>) {
        let room = self.size.saturating_sub(self.members.len());
        if room > 0 {
            let others = present.iter().copied().filter(|id| !self.members.contains(id));
            let lot = |id: Fingerprint| Fingerprint::of_text(&format!("{} {id}", self.seed));
            let mut lots: Vec<_> = others.map(|id| (lot(id), id)).collect();
            lots.arrange();
            self.members.extend(lots.into_iter().take(room).map(|(_, id)| id));
        }
    }

    /// The texts inside and outside. Further copies of a text stay outside, unless there is room.
    pub fn divide(&self, texts: &[Compared]) -> (Vec<Compared>, Vec<Compared>) {
        let mut seen = HashSet::new();
        let mut room = self.size.saturating_sub(self.members.len());
        texts.iter().cloned().partition(|text| {
            if !self.members.contains(&text.id) {
                return false;
            }
            if seen.insert(text.id) {
                return true;
            }
            let has_room = room > 0;
            room = room.saturating_sub(1);
            has_room
        })
    }
}
