//! Puts plan, index, parser and model together: x once, then any number of ys.

use super::SECTION;
use super::index::{CrossIndex, OwnIndex};
use super::lanes::Lanes;
use super::parse::Section;
use super::plan::{Advice, plan};
use super::window::Window;
use crate::lzma::{Model, Sink, Step};

/// A text with its plan.
#[derive(Clone, Copy)]
pub struct Planned<'a> {
    pub bytes: &'a [u8],
    pub advice: &'a [Advice],
}

/// Holds the current x, and buffers that are reused from pair to pair.
#[derive(Default)]
pub struct Encoder {
    window: Window,
    x_len: usize,
    x_index: CrossIndex,
    own_index: OwnIndex,
    lanes: Lanes,
    steps: Vec<Step>,
    advice: Vec<Advice>,
}

impl Encoder {
    pub fn plan(&mut self, text: &[u8]) -> Vec<Advice> {
        let mut window = Window::default();
        window.replace_from(0, text);
        plan(window.padded(), &mut self.own_index)
    }

    /// Codes x from the start of a stream, and returns the model that every y resumes from.
    pub fn begin(&mut self, x: Planned<'_>, sink: &mut impl Sink) -> Model {
        let mut model = Model::START;
        self.x_len = 0;
        self.append(x, &mut model, sink);
        self.x_len = x.bytes.len();
        self.x_index.rebuild(self.window.padded());
        model
    }

    /// Codes y after the current x, in place of any y before it.
    pub fn append(&mut self, y: Planned<'_>, model: &mut Model, sink: &mut impl Sink) {
        debug_assert_eq!(model.position(), self.x_len);
        self.window.replace_from(self.x_len, y.bytes);
        let (window, y_end) = (self.window.padded(), self.window.text_len());
        for start in (self.x_len..y_end).step_by(SECTION) {
            let end = y_end.min(start + SECTION);
            // One streaming copy costs less than the parser's scattered reads of a cold plan.
            self.advice.clear();
            self.advice.extend_from_slice(&y.advice[start - self.x_len..end - self.x_len]);
            let section = Section { window, advice: &self.advice, start, end };
            self.steps.clear();
            let distance = match self.x_len {
                0 => model.distance(),
                _ => section.best_distance(model.distance(), &self.x_index),
            };
            let at = section.resume(distance, &mut self.steps);
            if self.x_len == 0 {
                section.parse_alone(at, &mut self.steps);
            } else if self.x_index.is_wide_script() {
                section.parse::<true>(at, &self.x_index, &mut self.lanes, &mut self.steps);
            } else {
                section.parse::<false>(at, &self.x_index, &mut self.lanes, &mut self.steps);
            }
            model.code(sink, window, &self.steps);
        }
    }
}
