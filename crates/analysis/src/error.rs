//! Why there is no result.

use std::fmt;

use textkin_collection::Refusal;
use textkin_telling::Problem;
use textkin_telling::remarks::flag_for;

/// Why there is no report. Its message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    flags: Vec<String>,
    is_about_input: bool,
}

impl Error {
    /// For input that a program itself finds unusable.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), flags: Vec::new(), is_about_input: true }
    }

    pub(crate) fn of_machine(message: impl Into<String>) -> Self {
        Self { is_about_input: false, ..Self::new(message) }
    }

    pub(crate) fn followed_by(mut self, sentences: &str) -> Self {
        self.message += sentences;
        self
    }

    /// Whether the files or the options are the cause, rather than the machine or textkin.
    pub fn is_about_input(&self) -> bool {
        self.is_about_input
    }

    /// The command's flags that may help.
    pub fn flags(&self) -> &[String] {
        &self.flags
    }
}

#[doc(hidden)]
impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.0)
    }
}

#[doc(hidden)]
impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        let flags = problem.remedy.iter().map(|remedy| remedy.title_and_flag().1);
        let flags = flags.chain(problem.aspect.map(|aspect| flag_for(aspect).to_owned()));
        let flags = flags.filter(|flag| !flag.is_empty()).collect();
        Self { flags, ..Self::new(problem.message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
