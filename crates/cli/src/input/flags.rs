//! The flags that say how to read files.

use clap::Args;
use textkin_analysis::{Error, Hints, Role};

use crate::flags::{Flagged, one_of};

impl Flagged for Hints {}

const ROLES: [(&str, Role); 4] = [
    ("texts", Role::Texts),
    ("labels", Role::Labels),
    ("numbers", Role::Table),
    ("matrix", Role::Matrix),
];

#[derive(Args, Default)]
#[command(next_help_heading = "Reading (a COLUMN is a heading, a letter or a number)")]
pub struct Reading {
    /// What the sheets among the paths hold [default: guessed]
    #[arg(long, value_parser = one_of(ROLES))]
    pub role: Option<Role>,
    /// A workbook's sheet, by name or number [default: the fullest]
    #[arg(long, value_name = "NAME", alias = "sheet")]
    worksheet: Option<String>,
    /// How many filled rows at the top are not data; 0 for none [default: guessed]
    #[arg(long, value_name = "N")]
    header_rows: Option<usize>,
    /// The column or JSON field that holds the texts [default: guessed]
    #[arg(long, value_name = "COLUMN")]
    text_column: Option<String>,
    /// The one that names them; "" names them by their rows [default: guessed]
    #[arg(long, value_name = "COLUMN")]
    name_column: Option<String>,
    /// Make one document of the rows that have the same value in this column
    #[arg(long, value_name = "COLUMN")]
    join_by: Option<String>,
    /// Make one document of all of a sheet's rows
    #[arg(long, conflicts_with = "join_by")]
    join_all: bool,
    /// Who speaks in each of the joined rows [default: guessed]
    #[arg(long, value_name = "COLUMN")]
    speaker_column: Option<String>,
    /// The encoding of one file, or of all that are not UTF-8; may be repeated [default: guessed]
    #[arg(long, value_name = "[FILE=]NAME")]
    encoding: Vec<String>,
    /// Keep footnotes and endnotes
    #[arg(long)]
    footnotes: bool,
}

impl Reading {
    /// Without those that are about sheets.
    pub fn for_any_file(&self) -> Result<Hints, Error> {
        let hints = Hints::new().footnotes(self.footnotes);
        self.encoding.iter().try_fold(hints, |hints, given| match given.rsplit_once('=') {
            Some((file, name)) => hints.encoding(Some(file), name),
            None => hints.encoding(None, given),
        })
    }

    /// All but the role.
    pub fn for_sheets(&self) -> Result<Hints, Error> {
        Ok((self.for_any_file()?)
            .with(&self.worksheet, Hints::worksheet)
            .with(&self.header_rows, Hints::header_rows)
            .with(&self.text_column, Hints::text_column)
            .with(&self.name_column, Hints::name_column)
            .with(&self.join_by, Hints::join_by)
            .switch(self.join_all, |hints, _| hints.join_all())
            .with(&self.speaker_column, Hints::speaker_column))
    }
}
