//! textkin's chores. Run `cargo xtask --help`.

mod archive;
mod checks;
mod dist;
mod licences;
mod samples;
mod serve;
mod tools;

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
        #[command(flatten)]
        build: Build,
    },
    /// Run every linter and test, or only the parts named
    Test { parts: Vec<checks::Part> },
    /// Leave the static site in dist/
    Dist {
        /// Also pack it as target/textkin-site.zip
        #[arg(long)]
        zip: bool,
        #[command(flatten)]
        build: Build,
    },
    /// Check results on real corpora against reference values
    Corpora {
        /// The folder that holds corpora/ and reference/
        #[arg(default_value = "../shared")]
        folder: PathBuf,
    },
    /// Measure speed and memory against peers
    Bench {
        /// liblzma, rivals, paper600, responsiveness, large, sampling or length; by default all
        measures: Vec<String>,
        /// The folder that holds corpora/
        #[arg(long, default_value = "../shared")]
        corpora: PathBuf,
    },
    /// Make static/samples anew from their npm packages
    Samples,
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no workspace")?);
    match Chore::parse() {
        Chore::Serve { port, no_open, build } => {
            let site = dist::build(&shell, build)?;
            serve::serve(&site, port, !no_open)
        }
        Chore::Test { parts } => checks::run(&shell, &parts),
        Chore::Dist { zip, build } => {
            let site = dist::build(&shell, build)?;
            if zip {
                let target = shell.current_dir().join("target/textkin-site.zip");
                archive::write(&target, &archive::files_below(&site)?)?;
                println!("Packed {}", target.display());
            }
            Ok(())
        }
        Chore::Corpora { folder } => checks::on_corpora(&shell, &folder),
        Chore::Bench { measures, corpora } => checks::bench(&shell, &corpora, &measures),
        Chore::Samples => samples::rebuild(&shell),
    }
}
