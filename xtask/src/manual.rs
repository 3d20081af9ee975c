//! Turns `docs/` into the manual that ships with the site.

use std::path::Path;

use anyhow::{Context, Result};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use xshell::Shell;

/// In the order of the contents page.
const CHAPTERS: [&str; 14] = [
    "walk-through",
    "schemes",
    "reading-results",
    "input",
    "exports",
    "methods",
    "accuracy",
    "article",
    "command",
    "python",
    "performance",
    "saved-format",
    "hosting",
    "engine",
];

pub fn stage(shell: &Shell, folder: &Path) -> Result<()> {
    let mut contents = "# The textkin manual\n\n".to_owned();
    for chapter in CHAPTERS {
        let markdown = shell.read_file(format!("docs/{chapter}.md"))?;
        let title = markdown
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .context("a chapter starts with its title")?;
        contents += &format!("- [{title}]({chapter}.md)\n");
        shell.write_file(folder.join(format!("{chapter}.html")), page(title, &markdown))?;
    }
    Ok(shell.write_file(folder.join("index.html"), page("Contents", &contents))?)
}

/// As GitHub makes them, so that one link serves both.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn body(markdown: &str) -> String {
    let mut events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    for at in 0..events.len() {
        let (event, rest) = events[at..].split_first_mut().expect("it is within the list");
        match event {
            Event::Start(Tag::Heading { id, .. }) => {
                let inside = rest
                    .iter()
                    .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
                let words = inside.filter_map(|event| match event {
                    Event::Text(words) | Event::Code(words) => Some(&**words),
                    _ => None,
                });
                *id = Some(anchor(&words.collect::<String>()).into());
            }
            // The site does not hold the source's other files.
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("../") => {
                *event = Event::Html("<a>".into())
            }
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                *dest_url = dest_url.replace(".md", ".html").into()
            }
            _ => {}
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    body
}

fn page(title: &str, markdown: &str) -> String {
    format!(
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>{title} · textkin manual</title><link rel="icon" href="../favicon.svg">
<link rel="stylesheet" href="../base.css"><link rel="stylesheet" href="../manual.css">
<nav><a href="../../">textkin</a> · <a href="index.html">Manual</a></nav><main>{}</main></html>"#,
        body(markdown)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_to_pages_and_headings() {
        assert_eq!(
            body("## Who wrote `it`?\n[a](methods.md#who-wrote-it) [b](../README.md)"),
            "<h2 id=\"who-wrote-it\">Who wrote <code>it</code>?</h2>\n<p><a href=\"methods.html#who-wrote-it\">a</a> <a>b</a></p>\n"
        );
    }

    #[test]
    fn every_doc_is_a_chapter() {
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs")).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            assert!(name.strip_suffix(".md").is_none_or(|stem| CHAPTERS.contains(&stem)), "{name}");
        }
    }
}
