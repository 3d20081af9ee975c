//! The views of a result, arranged by the question that each answers.

use textkin_telling::{Report, Section, StudyKind};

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

const fn study(kind: StudyKind) -> View {
    View::Section(Section::Study(kind))
}

/// A question opens the first of its views that the result has.
pub const QUESTIONS: [(&str, &[View]); 7] = [
    (
        "What belongs together",
        &[
            View::Section(Section::Clusters),
            study(StudyKind::Words),
            study(StudyKind::Breakdowns),
            View::Section(Section::Tree),
            View::Section(Section::Distances),
            View::Section(Section::Methods),
        ],
    ),
    (
        "How sure",
        &[
            View::Section(Section::Agreement),
            View::Section(Section::HowMany),
            study(StudyKind::SecondOpinion),
            study(StudyKind::Groups),
            study(StudyKind::Codings),
            View::Comparison,
        ],
    ),
    ("Who wrote it", &[study(StudyKind::KnownLabels), study(StudyKind::Claims)]),
    ("Where it changes", &[study(StudyKind::Series)]),
    ("Who shares text", &[study(StudyKind::Pairs)]),
    ("Documents", &[View::Documents]),
    ("Export", &[View::Export]),
];

impl View {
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
        QUESTIONS.iter().flat_map(|(_, views)| *views).copied().find(|view| view.id() == id)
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
