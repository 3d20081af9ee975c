//! The distances between texts. A new one is a file here and a line in the list below.

use serde::{Deserialize, Serialize};

use textkin_cluster::Likeness;

use crate::Report;
use crate::space::{Space, ncd as ncd_of_sizes};
use crate::voice::{Findings, Paragraph};

pub struct About {
    /// The name in files and on the command line.
    pub id: &'static str,
    pub title: &'static str,
    pub in_sentence: &'static str,
    /// The words on a button that chooses it.
    pub offer: &'static str,
    pub explanation: &'static str,
    /// With fewer different texts than this, NCD stands in.
    pub fewest_texts: usize,
    pub basis: Basis,
}

/// What a distance is made from, which also decides how its clusters are counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// The compressed sizes. k is judged by the silhouette.
    Sizes,
    /// The same, but the methods cluster neighbourhoods, and k is judged by levels.
    Neighbourhoods,
    /// The texts' words. k is judged by levels.
    Words,
}

/// What each distance's file provides. The value is what it has learnt of one collection.
trait Measure {
    const ABOUT: About;

    /// For [`Basis::Words`]: the lower triangle, which the space then holds.
    fn measure_words(_texts: &[&str], _most_words: usize) -> Vec<f32> {
        Vec::new()
    }

    /// `different` are documents of the space, no two with the same text.
    fn fit(space: &Space, different: &[usize]) -> Self;

    /// For two documents with different texts.
    fn between(&self, space: &Space, a: usize, b: usize) -> f64;

    /// How far a text from outside the sample is from `member`, up to a constant of its own, given
    /// Z(x), Z(y) and Z(xy) + Z(yx).
    fn to_outsider(&self, _member: usize, (x, y, both_orders): (u32, u32, u32)) -> f64 {
        ncd_of_sizes(x, y, both_orders)
    }

    /// For [`Basis::Neighbourhoods`], where it was fitted.
    fn likeness(&self) -> Option<&Likeness> {
        None
    }

    fn warn(&self, _findings: &mut Findings) {}

    /// Completes "The distance was" in the methods paragraph.
    fn describe(report: &Report, paragraph: &mut Paragraph) -> String;
}

macro_rules! distances {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        /// How the distance between two texts is worked out.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Distance { $($(#[$attribute])* $variant,)* }

        /// A distance within one collection.
        #[derive(Debug, Serialize, Deserialize)]
        pub enum Fitted { $($variant($module::$variant),)* }

        impl Distance {
            /// Every distance.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            #[doc(hidden)]
            pub fn about(self) -> About {
                match self { $(Self::$variant => $module::$variant::ABOUT,)* }
            }

            pub(crate) fn fit(self, space: &Space, different: &[usize]) -> Fitted {
                match self {
                    $(Self::$variant => Fitted::$variant(Measure::fit(space, different)),)*
                }
            }

            pub(crate) fn measure_words(self, texts: &[&str], most_words: usize) -> Vec<f32> {
                match self { $(Self::$variant => $module::$variant::measure_words(texts, most_words),)* }
            }

            pub(crate) fn describe(self, report: &Report, paragraph: &mut Paragraph) -> String {
                match self { $(Self::$variant => $module::$variant::describe(report, paragraph),)* }
            }
        }

        impl Fitted {
            pub fn between(&self, space: &Space, a: usize, b: usize) -> f64 {
                if space.are_identical(a, b) {
                    return 0.0;
                }
                match self { $(Self::$variant(fitted) => fitted.between(space, a, b),)* }
            }

            pub fn likeness(&self) -> Option<&Likeness> {
                match self { $(Self::$variant(fitted) => fitted.likeness(),)* }
            }

            pub fn warn(&self, findings: &mut Findings) {
                match self { $(Self::$variant(fitted) => fitted.warn(findings),)* }
            }

            pub fn to_outsider(&self, member: usize, sizes: (u32, u32, u32)) -> f64 {
                match self { $(Self::$variant(fitted) => fitted.to_outsider(member, sizes),)* }
            }
        }
    };
}

impl Fitted {
    /// The space's own distance, which needs no fitting.
    pub(crate) const PLAIN: Self = Self::Ncd(ncd::Ncd);
}

mod auto;
mod corrected;
mod delta;
mod ncd;
mod tfidf;

pub(crate) use corrected::log_shared;

distances! {
    /// The normalised compression distance: 0 for one text, and about 1 for unrelated ones.
    #[default]
    Ncd => ncd,
    /// A distance that follows the texts' lengths less. It depends on the whole collection.
    Corrected => corrected,
    /// textkin's best method, which later releases may improve: today, the neighbourhood distance.
    Auto => auto,
    /// Cosine Delta on the commonest words, the usual measure of stylometry.
    Delta => delta,
    /// The cosine distance between TF-IDF vectors, the usual measure of topic.
    Tfidf => tfidf,
}

impl Distance {
    /// The name in files and on the command line.
    pub fn id(self) -> &'static str {
        self.about().id
    }

    /// This distance if so many different things of the space allow it, or else the space's own.
    pub(crate) fn usable_on(self, space: &Space, different: usize) -> Self {
        if space.is_compressed() && different >= self.about().fewest_texts {
            self
        } else {
            Self::Ncd
        }
    }
}
