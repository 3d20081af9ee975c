//! The controls of those studies that have settings. Their results need no view of their own.

mod claims;
mod groups;
mod labels;
mod pairs;
mod series;
mod words;

use textkin_telling::{Report, Section, StudyKind};
use yew::prelude::*;

use super::Screen;

pub fn controls(screen: &Screen, report: &Report, section: Section) -> Html {
    match section {
        Section::Study(StudyKind::KnownLabels) => labels::controls(screen, report),
        Section::Study(StudyKind::Claims) => claims::controls(screen, report),
        Section::Study(StudyKind::Groups) => groups::controls(screen, report),
        Section::Study(StudyKind::Series) => series::controls(screen, report),
        Section::Study(StudyKind::Pairs) => pairs::controls(screen, report),
        Section::Study(StudyKind::Words) => words::controls(screen, report),
        Section::Clusters => super::scheme::controls(screen, report),
        _ => Html::default(),
    }
}

/// Each label, after an option for none if that has a title.
fn label_options(report: &Report, none: Option<&str>) -> Vec<(Option<String>, String)> {
    let columns =
        report.labels.columns.iter().map(|column| (Some(column.name.clone()), column.name.clone()));
    none.map(|title| (None, title.to_owned())).into_iter().chain(columns).collect()
}
