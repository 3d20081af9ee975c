//! Chooses the steps through y, given its plan and an index of x.
//!
//! The step from a position depends on that position alone. So several lanes can start at
//! different places and run side by side, each hiding the others' waits for memory. Paths
//! soon meet, and joining them there gives exactly the steps of one lane run from the start.

use std::hint::select_unpredictable;

use super::index::{CrossIndex, LANDMARK};
use super::lanes::{LANES, Lanes};
use super::plan::Advice;
use super::window::{GLANCE, glance, match_length, shared};
use crate::lzma::Step;

/// The two ways on from a position: y's own plan, and a place in x that may match.
#[derive(Clone, Copy, Default)]
struct Lead {
    advice: Advice,
    source: u32,
}

/// One section of y. All positions are in the window.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub window: &'a [u8],
    /// From `start` on.
    pub advice: &'a [Advice],
    pub start: usize,
    pub end: usize,
}

impl Section<'_> {
    /// Carries on a long match that the end of the last section cut, if there was one.
    /// Returns the position to parse from.
    pub fn resume(self, distance: u32, steps: &mut Vec<Step>) -> usize {
        let length = self.copied(distance);
        if length < GLANCE {
            return self.start;
        }
        steps.push(self.step_of(self.start, length, distance));
        self.start + length
    }

    /// The distance to resume with: the last one, unless a landmark in x shows a longer copy.
    pub fn best_distance(self, last: u32, x: &CrossIndex) -> u32 {
        let found = x.landmark_distances(self.window, self.start);
        let longest = found.map(|distance| (self.copied(distance), distance)).max();
        let is_better =
            |&(length, _): &(usize, u32)| length >= LANDMARK && length > self.copied(last);
        longest.filter(is_better).map_or(last, |(_, distance)| distance)
    }

    /// The length of the match at the section's start.
    fn copied(self, distance: u32) -> usize {
        (self.start.checked_sub(distance as usize))
            .map_or(0, |source| match_length(self.window, source, self.start, self.end))
    }

    /// Parses a text that has nothing before it.
    pub fn parse_alone(self, mut at: usize, steps: &mut Vec<Step>) {
        while at < self.end {
            let advice = self.advice[at - self.start];
            let step = self.step_of(at, self.own_length(at, advice), advice.distance());
            steps.push(step);
            at = step.end as usize;
        }
    }

    /// Parses a text that follows the one in the index.
    pub fn parse<const WIDE: bool>(
        self,
        mut at: usize,
        x: &CrossIndex,
        lanes: &mut Lanes,
        steps: &mut Vec<Step>,
    ) {
        lanes.start(at..self.end);
        loop {
            self.run_lanes::<WIDE>(x, lanes);
            if !lanes.share_out_again() {
                break;
            }
        }
        let step_once = |at: usize, steps: &mut Vec<Step>| {
            let step = self.step(at, self.look_up::<WIDE>(at, x));
            steps.push(step);
            step.end as usize
        };
        for (mut lane_at, mut trail) in lanes.trails() {
            // Advance whichever is behind, the path or the lane, until they meet.
            while at != lane_at {
                if at < lane_at {
                    at = step_once(at, steps);
                } else if let Some(step) = trail.split_off_first() {
                    lane_at = step.end as usize;
                } else {
                    break;
                }
            }
            if let Some(last) = trail.last() {
                steps.extend_from_slice(trail);
                at = last.end as usize;
            }
        }
        while at < self.end {
            at = step_once(at, steps);
        }
    }

    /// Steps every lane until one has reached its goal.
    #[inline(never)]
    fn run_lanes<const WIDE: bool>(self, x: &CrossIndex, lanes: &mut Lanes) {
        let (mut positions, goals, mut count) = (lanes.positions, lanes.goals, lanes.count);
        let trails = &mut *lanes.steps;
        while positions.iter().zip(goals).all(|(&at, goal)| at < goal) {
            // All the lookups first, so that their cache misses overlap.
            let mut leads = [Lead::default(); LANES];
            for (lead, &at) in leads.iter_mut().zip(&positions) {
                *lead = self.look_up::<WIDE>(at, x);
            }
            for ((at, lead), trail) in positions.iter_mut().zip(leads).zip(trails.iter_mut()) {
                let step = self.step(*at, lead);
                trail[count] = step;
                *at = step.end as usize;
            }
            count += 1;
        }
        (lanes.positions, lanes.count) = (positions, count);
    }

    #[inline(always)]
    fn look_up<const WIDE: bool>(self, at: usize, x: &CrossIndex) -> Lead {
        Lead {
            advice: self.advice[at - self.start],
            source: x.candidate::<WIDE>(glance(self.window, at)),
        }
    }

    /// The match in x if it beats the plan, and otherwise the planned step.
    #[inline(always)]
    fn step(self, at: usize, Lead { advice, source }: Lead) -> Step {
        let length = shared(glance(self.window, source as usize), glance(self.window, at));
        if length == GLANCE || advice.length() == GLANCE {
            return self.long_step(at, advice, source);
        }
        let in_x = length > advice.to_beat();
        self.step_of(
            at,
            select_unpredictable(in_x, length, advice.length()),
            select_unpredictable(in_x, at as u32 - source, advice.distance()),
        )
    }

    /// Where a match outruns a glance, the longest wins, and among equals the nearest.
    #[inline(never)]
    #[cold]
    fn long_step(&self, at: usize, advice: Advice, source: u32) -> Step {
        let own_length = self.own_length(at, advice);
        let length = match_length(self.window, source as usize, at, self.end);
        if length > own_length {
            self.step_of(at, length, at as u32 - source)
        } else {
            self.step_of(at, own_length, advice.distance())
        }
    }

    #[inline(always)]
    fn own_length(self, at: usize, advice: Advice) -> usize {
        match advice.length() {
            GLANCE => match_length(self.window, at - advice.distance() as usize, at, self.end),
            length => length,
        }
    }

    #[inline(always)]
    fn step_of(self, at: usize, length: usize, distance: u32) -> Step {
        Step { end: self.end.min(at + length) as u32, distance }
    }
}
