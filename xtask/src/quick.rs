//! Stages the site without Trunk, which would have to be installed first. It follows the
//! `data-trunk` links of `index.html`, so that stays the one list of what the site holds.

use std::path::Path;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::archive::files_below;
use crate::tools::{WASM, target_folder};

const PROFILE: &str = "page-quick";

fn attribute<'a>(link: &'a str, name: &str) -> Result<&'a str> {
    let value =
        link.split_once(&format!(" {name}=\"")).and_then(|(_, rest)| rest.split('"').next());
    value.with_context(|| format!("index.html has a link without {name}: {link}"))
}

pub fn stage(shell: &Shell, staged: &Path) -> Result<()> {
    cmd!(
        shell,
        "cargo build -p textkin-page -p textkin-workers --target {WASM} --profile {PROFILE}"
    )
    .run()?;
    shell.remove_path(staged)?;
    let mut page = String::new();
    for line in shell.read_file("index.html")?.lines() {
        page += &if line.contains("<link data-trunk") {
            follow(shell, line, staged)?
        } else {
            line.to_owned()
        };
        page.push('\n');
    }
    Ok(shell.write_file(staged.join("index.html"), page)?)
}

/// Stages what the link names, and gives the markup that takes its place.
fn follow(shell: &Shell, link: &str, staged: &Path) -> Result<String> {
    let kind = attribute(link, "rel")?;
    if kind == "rust" {
        let binary = attribute(link, "data-bin")?;
        let module = target_folder(shell).join(format!("{WASM}/{PROFILE}/{binary}.wasm"));
        cmd!(shell, "wasm-bindgen --target=web --out-dir={staged} --out-name={binary} --no-typescript {module}").run()?;
        let is_page = attribute(link, "data-type").is_err();
        return Ok(if is_page { r#"<script type="module" src="./boot.js"></script>"# } else { "" }
            .to_owned());
    }
    let source = attribute(link, "href")?;
    let name = source.rsplit('/').next().unwrap_or(source);
    if kind == "copy-dir" {
        for (below, bytes) in files_below(&shell.current_dir().join(source))? {
            shell.write_file(staged.join(name).join(below), bytes)?;
        }
        return Ok(String::new());
    }
    shell.write_file(staged.join(name), shell.read_binary_file(source)?)?;
    Ok(match kind {
        "css" => format!(r#"<link rel="stylesheet" href="./{name}" />"#),
        "icon" => format!(r#"<link rel="icon" href="./{name}" />"#),
        "copy-file" => String::new(),
        _ => bail!("The quick build does not know Trunk's rel=\"{kind}\"."),
    })
}
