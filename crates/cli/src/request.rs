//! The flags of `textkin analyze` for a program that shows the result itself, as the Python package
//! does. It then has the command's settings, input and messages, and none of its output.

use std::ffi::OsString;

use clap::builder::Resettable;
use clap::{CommandFactory, FromArgMatches, Parser};
use textkin_analysis::{Analysis, Collection, Error, Goal};

use crate::arguments::{Running, Sources};
use crate::flags::{Clustering, Measuring, Studies};
use crate::input::Input;

#[derive(Parser)]
#[command(no_binary_name = true)]
pub struct Request {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    clustering: Clustering,
    #[command(flatten)]
    studies: Studies,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    running: Running,
}

impl Request {
    /// There need be no path among them.
    pub fn new(flags: Vec<OsString>) -> Result<Self, Error> {
        let command =
            Self::command().mut_arg("paths", |it| it.required_unless_present(Resettable::Reset));
        let matches = command.try_get_matches_from(flags);
        matches.and_then(|matches| Self::from_arg_matches(&matches)).map_err(|mistake| {
            let said = mistake.render().to_string();
            let cause = said.trim_start_matches("error:").lines().take_while(|it| !it.is_empty());
            Error::new(Vec::from_iter(cause.map(str::trim)).join(" "))
        })
    }

    pub fn threads(&self) -> usize {
        self.running.threads()
    }

    /// It stops early once `goes_on`, which is told the stage and its share, says no.
    pub fn read_into(
        &self,
        collection: Collection,
        goes_on: impl Fn(&'static str, f64) -> bool,
    ) -> Result<Collection, Error> {
        Input::of_sources(&self.sources, &[])?.read_into(collection, self.threads(), goes_on)
    }

    pub fn start(&self, collection: Collection, goal: Goal) -> Result<Analysis, Error> {
        let options = self.measuring.apply(self.sources.options_for(&collection));
        let options = self.studies.apply(self.clustering.apply(options));
        Ok(Analysis::new(collection, &options, goal)?.threads(self.threads()))
    }
}
