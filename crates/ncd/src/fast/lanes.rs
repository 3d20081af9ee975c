//! Shares a section out among the parser's lanes, and keeps the steps that each has taken.

use std::ops::Range;

use super::SECTION;
use crate::lzma::Step;

pub const LANES: usize = 4;

/// Halving fewer bytes than this costs more at the join than it saves.
const LEAST_TO_HALVE: usize = 64;

/// One lane's steps from one start.
#[derive(Clone, Default)]
struct Trail {
    start: usize,
    lane: usize,
    steps: Range<usize>,
}

pub struct Lanes {
    pub positions: [usize; LANES],
    pub goals: [usize; LANES],
    /// The spare ones keep the lanes out of each other's cache sets.
    pub steps: Box<[[Step; SECTION / LANES + 40]; LANES]>,
    /// How many steps every lane has taken.
    pub count: usize,
    open: [Trail; LANES],
    closed: Vec<Trail>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self {
            positions: [0; _],
            goals: [0; _],
            steps: Box::new([[Step::default(); _]; _]),
            count: 0,
            open: Default::default(),
            closed: Vec::new(),
        }
    }
}

impl Lanes {
    /// Gives each lane an even share.
    pub fn start(&mut self, all: Range<usize>) {
        self.count = 0;
        self.closed.clear();
        let share = all.len().div_ceil(LANES);
        let edge = |lane: usize| all.end.min(all.start + lane * share);
        (0..LANES).for_each(|lane| self.send(lane, edge(lane)..edge(lane + 1)));
    }

    /// Sends a lane that has reached its goal to help the one with most left, if that is worth it.
    /// A long match can finish a share in one step.
    pub fn share_out_again(&mut self) -> bool {
        let left = |lane: &usize| self.goals[*lane].saturating_sub(self.positions[*lane]);
        let idle = (0..LANES).min_by_key(left).unwrap_or(0);
        let busiest = (0..LANES).max_by_key(left).unwrap_or(0);
        if left(&busiest) < LEAST_TO_HALVE {
            return false;
        }
        let second_half = self.positions[busiest] + left(&busiest) / 2..self.goals[busiest];
        self.goals[busiest] = second_half.start;
        self.close(idle);
        self.send(idle, second_half);
        true
    }

    /// Ends the run, and gives each trail with its start, the earliest first.
    pub fn trails(&mut self) -> impl Iterator<Item = (usize, &[Step])> {
        (0..LANES).for_each(|lane| self.close(lane));
        self.closed.sort_by_key(|trail| trail.start);
        self.closed.iter().map(|trail| (trail.start, &self.steps[trail.lane][trail.steps.clone()]))
    }

    fn send(&mut self, lane: usize, share: Range<usize>) {
        (self.positions[lane], self.goals[lane]) = (share.start, share.end);
        self.open[lane] = Trail { start: share.start, lane, steps: self.count..self.count };
    }

    fn close(&mut self, lane: usize) {
        self.open[lane].steps.end = self.count;
        self.closed.push(self.open[lane].clone());
    }
}
