//! The licences of the crates that ship in the page, the command and the Python package.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools::WASM;

const PERMISSIVE: [&str; 12] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "MIT-0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

struct Dependency {
    title: String,
    licence: String,
    authors: String,
    folder: PathBuf,
}

fn shipped(shell: &Shell, selection: &[&str]) -> Result<Vec<Dependency>> {
    let tree = cmd!(shell, "cargo tree --edges normal,no-proc-macro --prefix none {selection...}")
        .read()?;
    let used: BTreeSet<String> =
        tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let metadata: serde_json::Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --format-version 1").read()?)?;
    let packages = metadata["packages"].as_array().context("cargo metadata lists no packages")?;
    let dependencies =
        packages.iter().filter(|package| !package["source"].is_null()).map(|package| {
            let text = |key: &str| package[key].as_str().unwrap_or_default();
            let authors = package["authors"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|name| name.as_str());
            Dependency {
                title: format!("{} v{}", text("name"), text("version")),
                licence: text("license").to_owned(),
                authors: authors.collect::<Vec<_>>().join(", "),
                folder: Path::new(text("manifest_path")).with_file_name(""),
            }
        });
    Ok(dependencies.filter(|dependency| used.contains(&dependency.title)).collect())
}

fn is_permissive(licence: &str) -> bool {
    spdx::Expression::parse_mode(licence, spdx::ParseMode::LAX).is_ok_and(|expression| {
        expression
            .evaluate(|term| term.license.id().is_some_and(|id| PERMISSIVE.contains(&id.name)))
    })
}

pub fn check(shell: &Shell) -> Result<()> {
    let dependencies =
        shipped(shell, &["-p", "textkin-python", "-p", "textkin-page", "--target", "all"])?;
    let refused: Vec<String> = dependencies
        .iter()
        .filter(|dependency| !is_permissive(&dependency.licence))
        .map(|dependency| format!("{} ({})", dependency.title, dependency.licence))
        .collect();
    ensure!(refused.is_empty(), "These crates have no permissive licence: {}", refused.join(", "));
    println!("All {} shipped crates are permissively licensed.", dependencies.len());
    Ok(())
}

/// The text of `notices.txt`: our licence, the samples' terms and each crate's own notices.
pub fn notices(shell: &Shell) -> Result<String> {
    let mut users_of_text: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut out = format!(
        "{}\n{}\n",
        shell.read_file("LICENSE")?,
        shell.read_file("static/samples/CREDITS.txt")?
    );
    out.push_str("The page contains these Rust crates:\n\n");
    for dependency in shipped(shell, &["-p", "textkin-page", "--target", WASM])? {
        writeln!(out, "{} ({}) {}", dependency.title, dependency.licence, dependency.authors)?;
        // The PDF reader's character maps come with terms of their own.
        let of_data = shell.read_dir(dependency.folder.join("assets/cmaps")).unwrap_or_default();
        for file in shell.read_dir(&dependency.folder)?.into_iter().chain(of_data) {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            let is_notice = ["LICEN", "COPY", "NOTICE"].iter().any(|start| name.starts_with(start));
            if is_notice && file.is_file() {
                let text =
                    String::from_utf8_lossy(&shell.read_binary_file(file)?).trim().to_owned();
                users_of_text.entry(text).or_default().push(dependency.title.clone());
            }
        }
    }
    for (text, users) in users_of_text {
        writeln!(out, "\n{}\n{}\n\n{text}", "=".repeat(78), users.join(", "))?;
    }
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::is_permissive;

    #[test]
    fn a_licence_passes_only_if_permissive_terms_can_be_chosen() {
        for licence in
            ["MIT", "MIT/Apache-2.0", "MIT OR GPL-3.0-only", "(MIT OR Apache-2.0) AND BSD-3-Clause"]
        {
            assert!(is_permissive(licence), "{licence}");
        }
        for licence in ["", "GPL-3.0-only", "MPL-2.0", "MIT AND LGPL-2.1-only"] {
            assert!(!is_permissive(licence), "{licence}");
        }
    }
}
