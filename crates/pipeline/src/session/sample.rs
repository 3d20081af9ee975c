//! Chooses the texts that are compared pair by pair, where there are too many.

use std::collections::HashSet;

use super::Goal;
use crate::network::{Network, REFERENCES};
use crate::tasks::Compared;
use crate::words::number;
use crate::{
    Arrange, DEFAULT_SAMPLE, Distance, Fingerprint, MAX_EXACT_DOCUMENTS, NETWORK_SAMPLE, Problem,
    Settings, USUAL_EXACT_DOCUMENTS, USUAL_EXACT_FOR_AUTO,
};

/// An island adds this many of its texts, and all islands together at most so many.
const FROM_EACH_ISLAND: usize = 24;
const FROM_ALL_ISLANDS: usize = 200;

#[derive(Clone, Debug)]
pub struct Sample {
    pub size: usize,
    pub seed: u32,
    /// How many texts there were when it was drawn.
    pub drawn_from: usize,
    pub members: HashSet<Fingerprint>,
}

impl Sample {
    /// `None` if all of `count` texts are to be compared. `are_compressed` says that most already have been.
    pub fn size_for(
        count: usize,
        goal: Goal,
        settings: &Settings,
        are_compressed: bool,
    ) -> Result<Option<usize>, Problem> {
        // A series or a study of groups needs its own documents side by side.
        let prefers_all =
            are_compressed || settings.series.is_some() || settings.group_by.is_some();
        let most_for_auto = if prefers_all { USUAL_EXACT_DOCUMENTS } else { USUAL_EXACT_FOR_AUTO };
        let size = match (goal, settings.sample) {
            (Goal::Report, Some(size)) => size.max(3).min(count),
            (Goal::Report, None)
                if settings.distance == Distance::Auto && count > most_for_auto =>
            {
                NETWORK_SAMPLE
            }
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

    /// Adds what a network calls for: its references, and the islands. `texts` are in its order.
    pub fn add_from(&mut self, network: &Network, texts: &[(Fingerprint, usize)]) {
        let islands =
            network.islands.iter().flat_map(|island| island.iter().take(FROM_EACH_ISLAND));
        let islands = islands.take(FROM_ALL_ISLANDS).map(|&at| &texts[at as usize]);
        self.members.extend(texts.iter().take(REFERENCES).chain(islands).map(|text| text.0));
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
