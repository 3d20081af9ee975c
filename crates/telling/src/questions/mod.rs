//! Each study in words, tables and JSON. Every front end then shows it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use textkin_studies::{Results, questions as studies, with_studies};

use crate::{About, Blocks, Findings, KappaRow, Paragraph};

mod breakdowns;
pub mod claims;
mod codings;
mod groups;
mod labels;
pub mod pairs;
mod second_opinion;
pub mod series;
pub mod words;

/// A column for the sheet of assignments: its heading, and a number from 0 for some documents.
pub type Column = (&'static str, Vec<Option<usize>>);

/// What each module provides for its study's result.
trait Told: Sized {
    const ABOUT: About;

    /// Whether such a report could have it.
    fn suits(report: &Results) -> bool {
        report.solution.is_ready()
    }

    /// Whether the collection gives it something to answer, or the settings ask for it.
    fn is_called_for(_report: &Results) -> bool {
        true
    }

    /// Whether a summary gives it room.
    fn is_notable(&self, _report: &Results) -> bool {
        true
    }

    /// Its section of the report.
    fn show(&self, report: &Results, page: &mut Blocks);

    /// An object with its keys of the JSON report, which are there whether or not it is.
    fn to_json(study: Option<&Self>, report: &Results) -> Value;

    /// What belongs at the head of the report.
    fn tell(&self, _report: &Results, _findings: &mut Findings) {}

    /// Its sentences in the methods paragraph.
    fn describe(&self, _report: &Results, _paragraph: &mut Paragraph) {}

    fn columns(&self, _report: &Results) -> Vec<Column> {
        Vec::new()
    }

    fn kappas<'a>(&'a self, _report: &'a Results) -> Vec<KappaRow<'a>> {
        Vec::new()
    }
}

macro_rules! tellings {
    ($($study:ident => $module:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum StudyKind { $($study,)* }

        impl StudyKind {
            pub const ALL: &[Self] = &[$(Self::$study),*];

            pub(crate) fn about(self) -> About {
                match self { $(Self::$study => studies::$study::ABOUT,)* }
            }

            pub(crate) fn suits(self, report: &Results) -> bool {
                match self { $(Self::$study => studies::$study::suits(report),)* }
            }

            pub(crate) fn is_called_for(self, report: &Results) -> bool {
                match self { $(Self::$study => studies::$study::is_called_for(report),)* }
            }

            pub(crate) fn is_notable(self, report: &Results) -> bool {
                match self {
                    $(Self::$study => report.answers.$module.ready().is_some_and(|it| it.is_notable(report)),)*
                }
            }

            pub(crate) fn show(self, report: &Results, page: &mut Blocks) {
                match self {
                    $(Self::$study => if let Some(study) = page.awaiting(&report.answers.$module) {
                        study.show(report, page);
                    })*
                }
            }
        }

        pub(crate) fn to_json(report: &Results) -> Vec<Value> {
            vec![$(Told::to_json(report.answers.$module.ready(), report)),*]
        }

        pub(crate) fn tell(report: &Results, findings: &mut Findings) {
            $(if let Some(study) = report.answers.$module.ready() { study.tell(report, findings); })*
        }

        pub(crate) fn describe(report: &Results, paragraph: &mut Paragraph) {
            $(if let Some(study) = report.answers.$module.ready() { study.describe(report, paragraph); })*
        }

        pub fn columns(report: &Results) -> Vec<Column> {
            let each = [$(report.answers.$module.ready().map(|study| study.columns(report))),*];
            each.into_iter().flatten().flatten().collect()
        }

        pub fn kappas(report: &Results) -> Vec<KappaRow<'_>> {
            let each = [$(report.answers.$module.ready().map(|study| study.kappas(report))),*];
            each.into_iter().flatten().flatten().collect()
        }
    };
}

with_studies!(tellings);
