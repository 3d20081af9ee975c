//! What is said while the work goes on.

use textkin_studies::{FirstLook, Stage};

use crate::words::{bytes, counted, number};

pub fn title_of_stage(stage: Stage) -> &'static str {
    match stage {
        Stage::Preparing => "Preparing the texts",
        Stage::FindingNeighbours => "Finding each text’s neighbours",
        Stage::Compressing => "Compressing",
        Stage::CountingWords => "Counting the words",
        Stage::ChoosingK => "Looking for structure",
        Stage::Clustering => "Clustering",
        Stage::LookingCloser => "Checking the result",
    }
}

/// A first look in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Provisional {
    pub headline: String,
    pub basis: String,
    /// The names in each cluster; none if there is only one.
    pub clusters: Vec<Vec<String>>,
}

impl From<&FirstLook> for Provisional {
    fn from(look: &FirstLook) -> Self {
        let (k, count) = (look.clusters.len(), look.clusters.iter().map(Vec::len).sum());
        let headline = match k {
            1 => "Provisional: no clusters stand out yet.".to_owned(),
            _ if look.is_k_given => {
                format!("Provisional: a first split into {}.", counted(k, "cluster"))
            }
            _ => format!("Provisional: about {} so far.", counted(k, "cluster")),
        };
        let which =
            if count < look.of { format!("{} of the", number(count)) } else { "all".to_owned() };
        let how_much = look.cut_to.map(|most| format!(", at most {} of each", bytes(most)));
        let basis = format!(
            "This first look is at {which} {} texts{}. The result may differ, so do not report it.",
            number(look.of),
            how_much.unwrap_or_default()
        );
        Self { headline, basis, clusters: if k > 1 { look.clusters.clone() } else { Vec::new() } }
    }
}
