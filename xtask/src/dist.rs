//! Builds the static site.
//!
//! Everything but `index.html` and the service worker goes into a folder named after its own
//! contents. A page can then only load the files it was built with, whatever any cache holds.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use regex::bytes::{Captures, Regex};
use xshell::{Shell, cmd};
use xxhash_rust::xxh3::Xxh3;

use crate::archive::{NamedFile, files_below};
use crate::{licences, manual, quick, tools};

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// As it is published.
    Release,
    /// Ready in a fraction of the time, but larger, and slower at all but the arithmetic.
    Quick,
}

const ENTRY: &str = "index.html";
const SERVICE_WORKER: &str = "service-worker.js";

pub fn build(shell: &Shell, build: Build) -> Result<PathBuf> {
    tools::rust(shell)?;
    tools::wasm_bindgen(shell)?;
    let staged = tools::target_folder(shell).join("site");
    cmd!(shell, "cargo fetch --quiet").run()?;
    if build == Build::Quick {
        quick::stage(shell, &staged)?;
    } else {
        tools::trunk(shell)?;
        // Panic locations would otherwise publish the builder's folders.
        let _flags = shell.push_env("CARGO_ENCODED_RUSTFLAGS", rustflags(shell));
        cmd!(shell, "trunk build --release --cargo-profile page --dist {staged}").run()?;
        shrink(shell, &staged)?;
        number_imports(shell, &staged)?;
    }
    shell.write_file(staged.join("notices.txt"), licences::notices(shell)?)?;
    manual::stage(shell, &staged.join("manual"))?;

    let site = shell.current_dir().join("dist");
    shell.remove_path(&site)?;
    for (name, bytes) in versioned(files_below(&staged)?)? {
        shell.write_file(site.join(name), bytes)?;
    }
    println!("The site is in {}", site.display());
    Ok(site)
}

fn rustflags(shell: &Shell) -> String {
    let usual_home = || std::env::home_dir().unwrap_or_default().join(".cargo");
    let cargo_home = shell.var_os("CARGO_HOME").map_or_else(usual_home, PathBuf::from);
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    let registries = shell.read_dir(cargo_home.join("registry/src")).unwrap_or_default();
    flags.extend(
        registries.iter().map(|folder| format!("--remap-path-prefix={}=crates", folder.display())),
    );
    flags.join("\x1f")
}

fn shrink(shell: &Shell, staged: &std::path::Path) -> Result<()> {
    if tools::find(shell, "wasm-opt").is_none() {
        eprintln!(
            "wasm-opt (from Binaryen) is not installed, so the page will be a little larger."
        );
        return Ok(());
    }
    for module in shell.read_dir(staged)? {
        if module.extension().is_some_and(|extension| extension == "wasm") {
            // These give the least gzipped size: functions with like names are alike, and
            // compress better side by side.
            cmd!(
                shell,
                "wasm-opt -O2 --one-caller-inline-max-function-size 0 --reorder-functions-by-name
                 {module} -o {module}"
            )
            .quiet()
            .run()?;
        }
    }
    Ok(())
}

/// wasm-bindgen ends each imported name in a hash, which does not compress. Serial numbers of the
/// same length do, and spare the first download 5 KB.
fn number_imports(shell: &Shell, staged: &std::path::Path) -> Result<()> {
    let paths = ["app.js", "app_bg.wasm"].map(|name| staged.join(name));
    let script = shell.read_binary_file(&paths[0])?;
    let hashes = Regex::new(r"(?-u)__wb\w+_([0-9a-f]{16})\b")?;
    let mut numbers = HashMap::new();
    for found in hashes.captures_iter(&script) {
        let next = numbers.len();
        numbers.entry(found[1].to_vec()).or_insert_with(|| format!("{next:016}").into_bytes());
    }
    let any_hash = Regex::new("_([0-9a-f]{16})")?;
    for path in paths {
        let bytes = shell.read_binary_file(&path)?;
        let numbered = any_hash.replace_all(&bytes, |found: &Captures| {
            [&b"_"[..], numbers.get(&found[1]).map_or(&found[1], Vec::as_slice)].concat()
        });
        shell.write_file(path, numbered)?;
    }
    Ok(())
}

fn versioned(files: Vec<NamedFile>) -> Result<Vec<NamedFile>> {
    let mut hash = Xxh3::new();
    for (name, bytes) in &files {
        hash.update(name.as_bytes());
        hash.update(bytes);
    }
    let version = format!("v{:016x}", hash.digest());
    let place = |name: &str| match name {
        ENTRY | SERVICE_WORKER => name.to_owned(),
        _ => format!("{version}/{name}"),
    };
    let assets: Vec<String> = files
        .iter()
        .map(|(name, _)| place(name))
        .filter(|name| name.starts_with(&version))
        .collect();
    let release = serde_json::json!({ "version": version, "assets": assets }).to_string();

    let place_file = |(name, bytes): NamedFile| {
        let bytes = match name.as_str() {
            ENTRY => {
                String::from_utf8(bytes)?.replace("=\"./", &format!("=\"./{version}/")).into_bytes()
            }
            SERVICE_WORKER => {
                String::from_utf8(bytes)?.replace("/* release */ null", &release).into_bytes()
            }
            _ => bytes,
        };
        Ok((place(&name), bytes))
    };
    files.into_iter().map(place_file).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(script: &str) -> Vec<(String, String)> {
        let files = [
            (ENTRY, r#"<script src="./a.js">"#),
            (SERVICE_WORKER, "/* release */ null"),
            ("a.js", script),
        ];
        let files = files.map(|(name, text)| (name.to_owned(), text.as_bytes().to_vec())).to_vec();
        let files = versioned(files).unwrap();
        files.into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
    }

    #[test]
    fn a_changed_file_gets_a_new_address_that_the_page_and_the_service_worker_know() {
        let (old, new) = (site("old"), site("new"));
        assert_ne!(old[2].0, new[2].0);
        assert_eq!(new[0].1, format!(r#"<script src="./{}">"#, new[2].0));
        assert!(new[1].1.contains(&format!(r#"["{}"]"#, new[2].0)));
    }
}
