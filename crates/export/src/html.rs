//! One file to read, print or send on. It has no scripts and asks for nothing else.

use textkin_charts::{Look, direction_runs, draw, escape};
use textkin_telling::methods_paragraph;
use textkin_telling::{Colouring, Figure, Findings, Report, VERSION};

use crate::summary::{Block, Detail, Table, blocks, clusters};

const STYLE: &str = include_str!("report.css");

fn finding(finding: &Findings, heading: &str) -> String {
    let mut body = element(heading, &finding.headline);
    body.extend(finding.details.iter().map(|detail| element("p", detail)));
    for warning in &finding.warnings {
        let (class, word) =
            if warning.is_caution { ("caution", "Caution") } else { ("note", "Note") };
        body += &format!("<p class=\"{class}\"><b>{word}.</b> {}</p>\n", prose(&warning.text));
    }
    body
}

pub fn of(report: &Report) -> String {
    let mut body = finding(&report.findings, "h1");
    let all = blocks(report, Detail::Full).into_iter().chain(closing(report));
    body.extend(all.map(|block| markup(&block)));
    page(&report.findings.headline, &body)
}

/// For a notebook, whose styles it takes. The classes keep MathJax from a text's dollar signs.
pub fn overview_as_html(report: &Report) -> String {
    let map = draw(Figure::Map(Colouring::Consensus), report, &Look::print());
    let all = map.map(|map| Block::Figure(map.svg)).into_iter().chain(clusters(report));
    let body =
        finding(&report.findings, "h2") + &String::from_iter(all.map(|block| markup(&block)));
    format!("<div class=\"tex2jax_ignore mathjax_ignore\">\n{body}</div>\n")
}

pub fn page(title: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="textkin {VERSION}">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>textkin: {}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
{body}</main>
</body>
</html>
"#,
        escape(title)
    )
}

fn closing(report: &Report) -> Vec<Block> {
    let mut blocks = Vec::new();
    if !report.skipped.is_empty() {
        let rows = report.skipped.iter().map(|one| vec![one.name.clone(), one.reason.clone()]);
        let header = vec!["Name".to_owned(), "Why".to_owned()];
        blocks.push(Block::Heading("Left out".to_owned()));
        blocks.push(Block::Table(Table { header, rows: rows.collect() }));
    }
    blocks.push(Block::Heading("Methods".to_owned()));
    let methods = methods_paragraph(report);
    let lines = methods.lines().filter(|line| !line.is_empty());
    blocks.extend(lines.map(|line| Block::Paragraph(line.to_owned())));
    blocks
}

pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", prose(text))
}

/// Escaped, with right-to-left words each in their own place.
fn prose(text: &str) -> String {
    let run = |(run, is_isolated): (&str, bool)| match is_isolated {
        true => format!("<bdi>{}</bdi>", escape(run)),
        false => escape(run),
    };
    direction_runs(text).into_iter().map(run).collect()
}

fn markup(block: &Block) -> String {
    match block {
        Block::Heading(text) => element("h2", text),
        Block::Paragraph(text) => element("p", text),
        Block::Entry(line, details) => {
            let details =
                details.iter().map(|(term, text)| element("dt", term) + &element("dd", text));
            format!("{}<dl>{}</dl>\n", element("h3", line), details.collect::<String>())
        }
        Block::Table(table) => table_markup(table),
        Block::Figure(svg) => format!("<figure>{svg}</figure>\n"),
    }
}

fn table_markup(table: &Table) -> String {
    let classes: Vec<&str> = (0..table.header.len())
        .map(|column| if table.holds_figures(column) { r#" class="figures""# } else { "" })
        .collect();
    let row = |tag: &str, cells: &[String]| {
        let cells = classes.iter().enumerate().map(|(column, class)| {
            format!("<{tag}{class}>{}</{tag}>", prose(cells.get(column).map_or("", String::as_str)))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let body: String = table.rows.iter().map(|cells| row("td", cells)).collect();
    format!(
        "<table>\n<thead>{}</thead>\n<tbody>\n{body}</tbody>\n</table>\n",
        row("th", &table.header)
    )
}
