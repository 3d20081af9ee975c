//! The views of a result.

use textkin_pipeline::Report;
use textkin_pipeline::voice::Section;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Section(Section),
    Documents,
    Export,
}

impl Default for View {
    fn default() -> Self {
        Self::Section(Section::default())
    }
}

impl View {
    /// The result; a closer look; the user's own questions; in and out.
    pub fn in_groups() -> [Vec<Self>; 4] {
        let mut result: Vec<Self> = Section::all().map(Self::Section).collect();
        let studies = result.split_off(Section::CORE.len());
        let closer = result.split_off(3);
        [result, closer, studies, vec![Self::Documents, Self::Export]]
    }

    /// Its name in links, which must never change, and the title on its tab.
    fn id_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::Section(section) => (section.about().id, section.about().title),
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
        Self::in_groups().into_iter().flatten().find(|view| view.id() == id)
    }

    pub fn suits(self, report: &Report) -> bool {
        match self {
            Self::Section(section) => section.suits(report),
            Self::Documents | Self::Export => true,
        }
    }
}
