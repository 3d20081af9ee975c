//! The questions beyond "what belongs together?". A new study is a module here, a line in the list
//! below, and a line for each of its tasks in `tasks!`. Every front end then shows it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::report::Items;
use crate::session::Plan;
use crate::voice::{About, Blocks, Findings, KappaRow, Paragraph};
use crate::{Part, Report, Settings, Solution};

/// A column for the sheet of assignments: its heading, and a number from 0 for some documents.
pub type Column = (&'static str, Vec<Option<usize>>);

/// What each study's module provides. The value is its result.
trait Study: Sized {
    const ABOUT: About;
    const NEEDS_CLUSTERS: bool = true;

    /// Whether such a report could have it.
    fn suits(report: &Report) -> bool {
        report.solution.is_ready()
    }

    /// Whether the settings name it, so that a script must be told if it cannot be made.
    fn is_demanded(_settings: &Settings) -> bool {
        false
    }

    /// Says before the long wait why what is demanded will not be possible.
    fn check(_items: &Items, _settings: &Settings) -> Result<(), String> {
        Ok(())
    }

    /// `solution` is `None` where nothing is clustered.
    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Part<Self>;

    /// Whether a summary gives it room.
    fn is_notable(&self, _report: &Report) -> bool {
        true
    }

    /// Its section of the report.
    fn show(&self, report: &Report, page: &mut Blocks);

    /// An object with its keys of the JSON report, which are there whether or not it is.
    fn to_json(study: Option<&Self>, report: &Report) -> Value;

    /// What belongs at the head of the report.
    fn tell(&self, _report: &Report, _findings: &mut Findings) {}

    /// Its sentences in the methods paragraph.
    fn describe(&self, _report: &Report, _paragraph: &mut Paragraph) {}

    fn columns(&self, _report: &Report) -> Vec<Column> {
        Vec::new()
    }

    fn kappas<'a>(&'a self, _report: &'a Report) -> Vec<KappaRow<'a>> {
        Vec::new()
    }
}

fn check<S: Study>(items: &Items, settings: &Settings) -> Result<(), String> {
    if !S::is_demanded(settings) {
        return Ok(());
    }
    if S::NEEDS_CLUSTERS && !items.can_be_clustered() {
        let noun = items.noun();
        return Err(format!(
            "Labels, groups and series cannot be studied on two {noun}s. Add more."
        ));
    }
    S::check(items, settings)
}

macro_rules! studies {
    ($($study:ident => $module:ident,)*) => {
        $(pub use $module::$study;)*

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum StudyKind { $($study,)* }

        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub struct Studies { $(pub $module: Part<$study>,)* }

        impl StudyKind {
            pub const ALL: &[Self] = &[$(Self::$study),*];

            pub(crate) fn about(self) -> About {
                match self { $(Self::$study => $study::ABOUT,)* }
            }

            pub(crate) fn suits(self, report: &Report) -> bool {
                match self { $(Self::$study => $study::suits(report),)* }
            }
        }

        impl Studies {
            pub(crate) fn check(items: &Items, settings: &Settings) -> Result<(), String> {
                $(check::<$study>(items, settings)?;)*
                Ok(())
            }

            pub(crate) fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Self {
                Self { $($module: $study::plan(plan, solution),)* }
            }

            /// Why a study that is demanded could not be made.
            pub(crate) fn obstacle(&self, settings: &Settings) -> Option<&str> {
                None$(.or(self.$module.obstacle().filter(|_| $study::is_demanded(settings))))*
            }

            pub(crate) fn is_notable(&self, kind: StudyKind, report: &Report) -> bool {
                match kind {
                    $(StudyKind::$study => self.$module.ready().is_some_and(|study| study.is_notable(report)),)*
                }
            }

            pub(crate) fn show(&self, kind: StudyKind, report: &Report, page: &mut Blocks) {
                match kind {
                    $(StudyKind::$study => if let Some(study) = page.awaiting(&self.$module) {
                        study.show(report, page);
                    })*
                }
            }

            pub(crate) fn to_json(&self, report: &Report) -> Vec<Value> {
                vec![$($study::to_json(self.$module.ready(), report)),*]
            }

            pub(crate) fn tell(&self, report: &Report, findings: &mut Findings) {
                $(if let Some(study) = self.$module.ready() { study.tell(report, findings); })*
            }

            pub(crate) fn describe(&self, report: &Report, paragraph: &mut Paragraph) {
                $(if let Some(study) = self.$module.ready() { study.describe(report, paragraph); })*
            }

            pub fn columns(&self, report: &Report) -> Vec<Column> {
                let each = [$(self.$module.ready().map(|study| study.columns(report))),*];
                each.into_iter().flatten().flatten().collect()
            }

            pub fn kappas<'a>(&'a self, report: &'a Report) -> Vec<KappaRow<'a>> {
                let each = [$(self.$module.ready().map(|study| study.kappas(report))),*];
                each.into_iter().flatten().flatten().collect()
            }
        }
    };
}

pub mod groups;
pub mod labels;
pub mod pairs;
pub mod second_opinion;
pub mod series;
pub mod words;

studies! {
    SecondOpinion => second_opinion,
    KnownLabels => labels,
    Series => series,
    Groups => groups,
    Pairs => pairs,
    Words => words,
}
