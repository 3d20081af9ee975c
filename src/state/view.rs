//! The views of a result, arranged by the question that each answers.

use std::collections::BTreeMap;

use textkin_telling::{Question, Report, Section};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Section(Section),
    /// The present clusters against those that the user has kept.
    Comparison,
    Documents,
    Export,
}

impl Default for View {
    fn default() -> Self {
        Self::Section(Section::default())
    }
}

/// Each question with its views.
pub fn questions() -> Vec<(&'static str, Vec<View>)> {
    let mut by_question: BTreeMap<Question, Vec<View>> = BTreeMap::new();
    let tabs = BTreeMap::from_iter(Section::all().map(|section| (section.about().tab, section)));
    for ((question, _), section) in tabs {
        by_question.entry(question).or_default().push(View::Section(section));
    }
    by_question.entry(Question::HowSure).or_default().push(View::Comparison);
    by_question.into_iter().map(|(question, views)| (question.title(), views)).collect()
}

impl View {
    /// These answer no question, and suit every result.
    pub const GENERAL: [Self; 2] = [Self::Documents, Self::Export];

    /// Its name in links, which must never change, and the title on its tab.
    fn id_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::Section(section) => (section.about().id, section.about().title),
            Self::Comparison => ("comparison", "Compare results"),
            Self::Documents => ("documents", "Documents"),
            Self::Export => ("export", "Export"),
        }
    }

    pub fn id(self) -> &'static str {
        self.id_and_title().0
    }

    pub fn title(self) -> &'static str {
        self.id_and_title().1
    }

    pub fn from_id(id: &str) -> Option<Self> {
        // Released links name the map, which stands with the clusters.
        let id = if id == "map" { Self::default().id() } else { id };
        let own = [Self::Comparison].into_iter().chain(Self::GENERAL);
        Section::all().map(Self::Section).chain(own).find(|view| view.id() == id)
    }

    pub fn is_called_for(self, report: &Report) -> bool {
        match self {
            Self::Section(section) => section.is_called_for(report),
            Self::Comparison | Self::Documents | Self::Export => true,
        }
    }

    pub fn suits(self, report: &Report) -> bool {
        match self {
            Self::Section(section) => section.suits(report),
            Self::Comparison => report.solution.is_ready(),
            Self::Documents | Self::Export => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_and_every_released_link_has_its_view() {
        for section in Section::all() {
            assert_eq!(View::from_id(section.about().id), Some(View::Section(section)));
        }
        assert_eq!(View::from_id("map"), Some(View::Section(Section::Clusters)));
    }
}
