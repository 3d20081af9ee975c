//! The views of a result.

use textkin_pipeline::Report;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Distances,
    Clusters,
    Agreement,
    HowMany,
    Map,
    Tree,
    Pairs,
    Labels,
    Groups,
    Timeline,
    Documents,
    Export,
}

impl View {
    /// The result; a closer look; the user's own questions; in and out.
    pub const SECTIONS: [&[Self]; 4] = [
        &[Self::Distances, Self::Clusters, Self::Agreement],
        &[Self::HowMany, Self::Map, Self::Tree, Self::Pairs],
        &[Self::Labels, Self::Groups, Self::Timeline],
        &[Self::Documents, Self::Export],
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Distances => "Distances",
            Self::Clusters => "Clusters",
            Self::Agreement => "Agreement",
            Self::HowMany => "How many?",
            Self::Map => "Map",
            Self::Tree => "Tree",
            Self::Pairs => "Pairs",
            Self::Labels => "Labels",
            Self::Groups => "Groups",
            Self::Timeline => "Timeline",
            Self::Documents => "Documents",
            Self::Export => "Export",
        }
    }

    /// Its name in links, which must never change.
    pub fn id(self) -> &'static str {
        match self {
            Self::Distances => "distances",
            Self::Clusters => "clusters",
            Self::Agreement => "agreement",
            Self::HowMany => "how-many",
            Self::Map => "map",
            Self::Tree => "tree",
            Self::Pairs => "pairs",
            Self::Labels => "labels",
            Self::Groups => "groups",
            Self::Timeline => "timeline",
            Self::Documents => "documents",
            Self::Export => "export",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::SECTIONS.concat().into_iter().find(|view| view.id() == id)
    }

    pub fn suits(self, report: &Report) -> bool {
        match self {
            Self::Distances | Self::Documents | Self::Export => true,
            Self::Pairs => !report.texts().is_empty(),
            _ => report.solution.is_some(),
        }
    }
}
