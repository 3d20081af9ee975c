//! What is said of the clusters.

pub mod finding;
pub mod members;
pub mod moves;
pub mod scheme;
pub mod sections;
pub mod style;
pub mod themes;
pub mod trust;
