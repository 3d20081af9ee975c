//! The questions beyond "what belongs together?". A new one is a module here and a line in the list
//! below; `textkin-telling` then needs a module that puts it into words.

use serde::{Deserialize, Serialize};
use textkin_collection::Roster;
use textkin_jobs::Runner;

use crate::plan::Plan;
use crate::{Halt, Obstacle, Part, Settings, Solution};

pub mod breakdowns;
pub mod claims;
pub mod codings;
pub mod groups;
pub mod labels;
pub mod pairs;
pub mod second_opinion;
pub mod series;
pub mod words;

/// Calls a macro with each study's type and module.
#[macro_export]
macro_rules! with_studies {
    ($then:ident) => {
        $then! {
            SecondOpinion => second_opinion,
            Claims => claims,
            KnownLabels => labels,
            Series => series,
            Groups => groups,
            Pairs => pairs,
            Words => words,
            Breakdowns => breakdowns,
            Codings => codings,
        }
    };
}

/// What each module provides. The value is its result.
pub(crate) trait Study: Sized {
    const NEEDS_CLUSTERS: bool = true;

    fn runners() -> Vec<Runner> {
        Vec::new()
    }

    /// Whether the settings name it, so that a script must be told if it cannot be made.
    fn is_demanded(_settings: &Settings) -> bool {
        false
    }

    /// Says before the long wait why what is demanded will not be possible.
    fn check(_roster: &Roster, _settings: &Settings) -> Result<(), Obstacle> {
        Ok(())
    }

    /// `solution` is `None` where nothing is clustered.
    fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Result<Self, Halt>;
}

fn check<S: Study>(roster: &Roster, settings: &Settings) -> Result<(), Obstacle> {
    match S::is_demanded(settings) {
        true if S::NEEDS_CLUSTERS && !roster.can_be_clustered() => {
            Err(Obstacle::TooFewToStudy(roster.kind))
        }
        true => S::check(roster, settings),
        false => Ok(()),
    }
}

macro_rules! answers {
    ($($study:ident => $module:ident,)*) => {
        $(pub use $module::$study;)*

        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub struct Answers { $(pub $module: Part<$study>,)* }

        pub(crate) fn runners() -> Vec<Runner> {
            [$($study::runners()),*].concat()
        }

        impl Answers {
            /// Why something that the settings demand will not be possible, as far as the labels show.
            pub fn check(roster: &Roster, settings: &Settings) -> Result<(), Obstacle> {
                $(check::<$study>(roster, settings)?;)*
                Ok(())
            }

            pub(crate) fn plan(plan: &mut Plan, solution: Option<&Solution>) -> Self {
                Self { $($module: $study::plan(plan, solution).into(),)* }
            }

            pub(crate) fn obstacle(&self, settings: &Settings) -> Option<&Obstacle> {
                None$(.or(self.$module.obstacle().filter(|_| $study::is_demanded(settings))))*
            }
        }
    };
}

with_studies!(answers);
