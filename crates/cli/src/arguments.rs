//! The commands and their own flags.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use textkin_analysis::{Collection, Distance, Export, Goal, Options};

use crate::flags::{CleanUp, Clustering, Measuring, Studies, distance, one_of};
use crate::input::Reading;

const EXAMPLES: &str = "\
Examples:
  textkin analyze essays/                  which essays belong together?
  textkin analyze essays/ --out results/   with figures and tables
  textkin distances essays/ > matrix.csv   only the distances
  textkin text essays/anna.docx            what is read from one file

Each command has its own help, such as: textkin analyze --help
The exit status is 0 with a result, 2 for unusable input, and 1 otherwise.";

const ANALYZE_EXAMPLES: &str = "\
Examples:
  textkin analyze essays/ --out results/
  textkin analyze papers/ --labels authors.csv
  textkin analyze essays/ --source task.docx --owner student
  textkin analyze laws/ --k 6 --ignore-case --group-by language
  textkin analyze transcripts/ --series --keep-speaker Client
  textkin analyze survey.xlsx --text-column Q3
  textkin analyze - --format csv < answers.csv > clusters.csv
  textkin analyze answers.csv --vectors answers.npy
  textkin analyze --table flowers.csv --standardise --json
  textkin analyze laws/ --save laws.textkin
  textkin analyze laws.textkin --k 12";

const APPLY_EXAMPLES: &str = "\
Examples:
  textkin analyze march.csv --save scheme.textkin --with-texts
  textkin apply scheme.textkin april.csv > codes.csv
  textkin apply scheme.textkin april.csv --label theme --json";

const DISTANCES_EXAMPLES: &str = "\
Examples:
  textkin distances essays/ > matrix.csv
  textkin distances essays/ --distance corrected --format nexus > matrix.nex
  textkin distances essays/ --shard 1/4 > 1.textkin";

const TEXT_EXAMPLES: &str = "\
Examples:
  textkin text thesis.pdf
  textkin text interview.docx --drop-speaker Interviewer --strip-timestamps";

const MERGE_EXAMPLES: &str = "\
Examples:
  parallel textkin distances texts/ --shard {}/4 --save {}.textkin ::: 1 2 3 4
  textkin merge [1-4].textkin > matrix.csv
  textkin merge [1-4].textkin --save all.textkin";

/// Shows which texts belong together, and how far to trust that.
#[derive(Parser)]
#[command(name = "textkin", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Cluster texts, a table or a distance matrix, and say how well the methods agree
    #[command(alias = "analyse", after_help = ANALYZE_EXAMPLES)]
    Analyze(Box<Analyze>),
    /// Code new texts with the clusters, or a label, of a saved analysis
    #[command(after_help = APPLY_EXAMPLES)]
    Apply(Box<Apply>),
    /// Print the distance between every pair of texts
    #[command(after_help = DISTANCES_EXAMPLES)]
    Distances(Box<Distances>),
    /// Print a file's text as it will be compared
    #[command(after_help = TEXT_EXAMPLES)]
    Text(Box<Text>),
    /// Join the shards made by `distances --shard`
    #[command(after_help = MERGE_EXAMPLES)]
    Merge(Merge),
    /// Read files for another textkin process
    #[command(hide = true)]
    ServeAsReader,
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    pub sources: Sources,
    /// Print the whole report as JSON instead of a summary
    #[arg(long, help_heading = "Results")]
    pub json: bool,
    /// What to print: a summary, the JSON, or a row of CSV for each row of the input [default: summary]
    #[arg(long, value_enum, conflicts_with_all = ["json", "pair"], help_heading = "Results")]
    pub format: Option<Printed>,
    /// Print these two texts side by side as HTML, with their shared passages marked, instead
    #[arg(
        long,
        num_args = 2,
        value_name = "NAME",
        conflicts_with = "json",
        help_heading = "Results"
    )]
    pub pair: Option<Vec<String>>,
    /// Write every table, tree and figure, and an HTML report, into this folder
    #[arg(long, value_name = "DIR", help_heading = "Results")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub clustering: Clustering,
    #[command(flatten)]
    pub studies: Studies,
    #[command(flatten)]
    pub measuring: Measuring,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Printed {
    Summary,
    Json,
    Csv,
}

#[derive(Args)]
pub struct Apply {
    /// An analysis that was saved with its texts
    pub scheme: PathBuf,
    /// The files, folders and zip archives to code
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Give them this label of the scheme's, and not its clusters
    #[arg(long, value_name = "COLUMN")]
    pub label: Option<String>,
    /// Print JSON instead of CSV
    #[arg(long)]
    pub json: bool,
    /// Also write codes.csv into this folder, and each sheet with its codes
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Distances {
    #[command(flatten)]
    pub sources: Sources,
    /// The matrix's format [default: csv]
    #[arg(long, value_parser = one_of(MATRIX_FORMATS), help_heading = "Results")]
    pub format: Option<Export>,
    /// Compute only the Ith of N shares of the rows, and write them as a saved analysis
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "Results")]
    #[arg(conflicts_with_all = ["format", "table", "matrix"])]
    pub shard: Option<Goal>,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub measuring: Measuring,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Text {
    /// A file, or the files and folders of a whole collection
    #[arg(value_name = "FILE", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub clean_up: CleanUp,
}

#[derive(Args)]
pub struct Merge {
    /// The shards, in any order
    #[arg(value_name = "SHARD", required = true)]
    pub shards: Vec<PathBuf>,
    /// The distance, if not the one that the shards were made with
    #[arg(long, value_parser = distance())]
    pub distance: Option<Distance>,
    /// The matrix's format [default: csv]
    #[arg(long, value_parser = one_of(MATRIX_FORMATS))]
    pub format: Option<Export>,
    /// Save the joined analysis instead of printing its matrix
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub struct Sources {
    /// Files, folders and zip archives, or a saved analysis; “-” is a sheet or JSON Lines on standard input
    #[arg(value_name = "PATH", required_unless_present_any = ["table", "matrix"])]
    pub paths: Vec<PathBuf>,
    /// A table of numbers, in place of texts
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "matrix"], help_heading = "Input")]
    pub table: Option<PathBuf>,
    /// A distance matrix (CSV, PHYLIP, R's output or a list of pairs), in place of texts
    #[arg(long, value_name = "FILE", conflicts_with = "paths", help_heading = "Input")]
    pub matrix: Option<PathBuf>,
    /// A sheet with a column of file names and columns of labels; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub labels: Vec<PathBuf>,
    /// Your own vector for each row or document, such as a language model's, as CSV, TSV or .npy
    #[arg(long, value_name = "FILE", conflicts_with_all = ["table", "matrix"], help_heading = "Input")]
    pub vectors: Option<PathBuf>,
    /// Start from the usual settings, not from those of the saved analysis
    #[arg(long, help_heading = "Input")]
    pub reset_settings: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct Saving {
    /// Save the analysis, to open it again here or on the page
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Put the texts themselves into the saved file
    #[arg(long, requires = "save")]
    pub with_texts: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
pub struct Running {
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
    /// Keep finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// A run expected to take longer gives its estimate and keeps a checkpoint by itself
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    pub checkpoint_after: u32,
}

impl Sources {
    /// Those that the flags then change.
    pub fn options_for(&self, collection: &Collection) -> Options {
        if self.reset_settings { collection.usual_options() } else { collection.options() }
    }
}

impl Running {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

const MATRIX_FORMATS: [(&str, Export); 3] =
    [("csv", Export::MatrixCsv), ("phylip", Export::MatrixPhylip), ("nexus", Export::MatrixNexus)];

fn shard(text: &str) -> Result<Goal, &'static str> {
    let numbers = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
    match numbers {
        Some((number, count)) if (1..=count).contains(&number) => Ok(Goal::Shard { number, count }),
        _ => Err("give two whole numbers, such as 3/8, with the first from 1 up to the second"),
    }
}

#[test]
fn the_flags_are_consistent() {
    <Arguments as clap::CommandFactory>::command().debug_assert();
}
