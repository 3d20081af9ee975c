//! textkin's chores. Run `cargo xtask --help`.

mod archive;
mod checks;
mod dist;
mod licences;
mod manual;
mod quick;
mod samples;
mod serve;
mod system;
mod tools;
mod wheel;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use xshell::Shell;

use dist::Build;

/// textkin's chores. Each installs or names what it is missing.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Build the page, serve it and open it in the browser
    Serve {
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Do not open a browser
        #[arg(long)]
        no_open: bool,
        /// Build it as it is published, which takes several times as long
        #[arg(long)]
        release: bool,
    },
    /// Run every linter and test, or only the parts named
    Test { parts: Vec<checks::Part> },
    /// Leave the static site in dist/
    Dist {
        /// Also pack it as target/textkin-site.zip
        #[arg(long)]
        zip: bool,
    },
    /// Check results on real corpora against reference values
    Corpora {
        /// The folder that holds corpora/ and reference/
        #[arg(default_value = "../shared")]
        folder: PathBuf,
        /// Leave out the checks of the page
        #[arg(long)]
        no_browser: bool,
    },
    /// Measure how often the answers are right on labelled corpora, beside scikit-learn
    Accuracy {
        /// Names from tests/accuracy/main.py, such as clusters, large or noise; by default all
        measures: Vec<String>,
        /// The folder that holds corpora/
        #[arg(long, default_value = "../shared")]
        corpora: PathBuf,
    },
    /// Measure speed and memory against peers
    Bench {
        /// Names from tests/bench/measures, such as engine or reading; by default all
        measures: Vec<String>,
        /// The folder that holds corpora/
        #[arg(long, default_value = "../shared")]
        corpora: PathBuf,
    },
    /// Make static/samples anew from their sources
    Samples {
        /// NLTK's corpus pros_cons, as in conda-forge's nltk_data
        reviews: PathBuf,
    },
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no workspace")?);
    match Chore::parse() {
        Chore::Serve { port, no_open, release } => {
            let site = dist::build(&shell, if release { Build::Release } else { Build::Quick })?;
            serve::serve(&site, port, !no_open)
        }
        Chore::Test { parts } => checks::run(&shell, &parts),
        Chore::Dist { zip } => {
            let site = dist::build(&shell, Build::Release)?;
            if zip {
                let target = shell.current_dir().join("target/textkin-site.zip");
                archive::write(&target, &archive::files_below(&site)?)?;
                println!("Packed {}", target.display());
            }
            Ok(())
        }
        Chore::Corpora { folder, no_browser } => checks::on_corpora(&shell, &folder, !no_browser),
        Chore::Bench { measures, corpora } => checks::bench(&shell, &corpora, &measures),
        Chore::Accuracy { measures, corpora } => checks::accuracy(&shell, &corpora, &measures),
        Chore::Samples { reviews } => samples::rebuild(&shell, &reviews),
    }
}
