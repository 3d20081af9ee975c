//! News articles as Nexis exports them, many to a file. Each is a document of its headline and body.

use super::context::Extract;
use crate::count_words;
use crate::omissions::Omitted;

/// Fields with the labels that they give. A body has lines like `OBAMA: …` too, so no others count there.
const LABELS: [(&str, &str); 4] = [
    ("BYLINE|AUTOR|AUTEUR", "author"),
    ("SECTION|RUBRIK|RUBRIQUE", "section"),
    ("LANGUAGE|SPRACHE|LANGUE", "language"),
    ("PUBLICATION-TYPE|PUBLIKATIONSTYP|TYPE-PUBLICATION", "type"),
];
const LENGTH: &str = "LENGTH|LÄNGE|LONGUEUR";
const LOAD_DATE: &str = "LOAD-DATE|UPDATE|DATE-CHARGEMENT";
const OTHER_FIELDS: &str = "DATELINE|HIGHLIGHT|GRAPHIC|GRAFIK|URL|SOURCE|DOCUMENT-TYPE|JOURNAL-CODE|SUBJECT|\
    PERSON|ORGANIZATION|COMPANY|INDUSTRY|GEOGRAPHIC|COUNTRY|STATE|CITY|TICKER|CORRECTION-DATE|NOTES";
const END: &str = "End of Document";
/// Lines or paragraphs above a body.
const LONGEST_HEAD: usize = 15;

/// `None` if it is no such export.
pub(super) fn read(text: &str) -> Option<Vec<Extract>> {
    if !text.lines().take(200).any(is_counter) && !text.contains(END) {
        return None;
    }
    let lines: Vec<&str> = text.lines().collect();
    let has_fields = || {
        lines
            .iter()
            .filter_map(|it| field(it))
            .any(|(name, _)| is_in(name, LENGTH) || is_in(name, LOAD_DATE))
    };
    let is_end = |line: &&str| line.trim() == END;
    if lines.iter().take(200).any(|line| is_counter(line)) && has_fields() {
        let mut pieces = lines.split(|line| is_counter(line));
        let cover = pieces.next()?.join("\n");
        let mut articles: Vec<Extract> = pieces.map(counted_article).collect();
        articles.first_mut()?.omissions.add_words(Omitted::FrontAndBack, &cover);
        Some(articles)
    } else if lines.iter().any(is_end)
        && lines.iter().any(|line| line.trim() == "Body")
        && has_fields()
    {
        let pieces =
            lines.split(is_end).filter(|piece| piece.iter().any(|line| !line.trim().is_empty()));
        Some(pieces.map(ended_article).collect())
    } else {
        None
    }
}

/// "3 of 40 DOCUMENTS", or "Dokument 3 von 40".
fn is_counter(line: &str) -> bool {
    let is_noun =
        |word: &str| ["docum", "dokum"].iter().any(|start| word.to_lowercase().starts_with(start));
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let words: Vec<&str> =
        line.split_whitespace().take(8).skip_while(|word| matches!(*word, "FOCUS" | "-")).collect();
    match words[..] {
        [noun, place, _, all] if is_noun(noun) => is_number(place) && is_number(all),
        [place, _, all, noun] => is_number(place) && is_number(all) && is_noun(noun),
        _ => false,
    }
}

fn is_in(name: &str, names: &str) -> bool {
    names.split('|').any(|known| known.eq_ignore_ascii_case(name))
}

/// `None` unless it starts with the name of a field.
fn field(line: &str) -> Option<(&str, &str)> {
    let lists = LABELS.iter().map(|label| label.0).chain([LENGTH, LOAD_DATE, OTHER_FIELDS]);
    line.trim_start()
        .split_once(':')
        .filter(|(name, _)| lists.into_iter().any(|list| is_in(name, list)))
}

fn is_copyright(line: &str) -> bool {
    line.trim_start().starts_with("Copyright ") && count_words(line) < 40
}

/// The line as far as its year, if it has one.
fn date(line: &str) -> Option<&str> {
    let is_year =
        |word: &&str| word.len() == 4 && (word.starts_with("19") || word.starts_with("20"));
    let year = line.split(|c: char| !c.is_ascii_digit()).find(is_year)?;
    Some(&line[..line.find(year)? + 4]).filter(|date| count_words(date) <= 4)
}

/// For what is not the article's text.
fn add_detail(article: &mut Extract, detail: &str) {
    let label = field(detail)
        .and_then(|(name, value)| Some((LABELS.iter().find(|it| is_in(name, it.0))?.1, value)));
    match label {
        // The page follows the section.
        Some((label, value)) => article.label(label, value.split(';').next().unwrap_or(value)),
        None => article.omissions.add_words(Omitted::OtherFields, detail),
    }
}

/// In the older layout each field is a paragraph, and its name is in capitals.
fn counted_article(lines: &[&str]) -> Extract {
    let blocks = lines.split(|line| line.trim().is_empty()).filter(|block| !block.is_empty());
    let paragraphs: Vec<String> = blocks.map(|block| block.join("\n")).collect();
    let name = |paragraph: &str| {
        field(paragraph).map(|it| it.0.to_owned()).filter(|it| !it.contains(char::is_lowercase))
    };
    let is_named =
        |paragraph: &String, names| name(paragraph).is_some_and(|name| is_in(&name, names));
    let head = || paragraphs.iter().take(LONGEST_HEAD);
    let first_field = head().position(|it| name(it).is_some()).unwrap_or(0);
    let length = head().position(|it| is_named(it, LENGTH)).unwrap_or(first_field);
    let start = length + paragraphs[length..].iter().take_while(|it| name(it).is_some()).count();
    let loaded = paragraphs[start..]
        .iter()
        .rposition(|it| is_named(it, LOAD_DATE))
        .map_or(paragraphs.len(), |at| start + at);
    let end = loaded
        - paragraphs[start..loaded]
            .iter()
            .rev()
            .take_while(|it| name(it).is_some() || is_copyright(it))
            .count();
    let dated = head()
        .take(3)
        .take(first_field.max(2))
        .position(|it| !is_copyright(it) && date(it).is_some());

    let mut article = Extract::default();
    for (at, paragraph) in paragraphs.iter().enumerate() {
        let first_line = paragraph.lines().next().unwrap_or_default();
        if dated == Some(at) {
            article.label("date", date(paragraph).unwrap_or_default());
        } else if dated.is_some_and(|dated| at < dated) && !is_copyright(paragraph) {
            article.label("source", first_line);
        } else if (start..end).contains(&at) || (at < first_field && !is_copyright(paragraph)) {
            article.body.extend([paragraph, "\n"]);
        } else if let Some(summary) = paragraph.strip_prefix("HIGHLIGHT:") {
            article.body.extend([summary.trim_start(), "\n"]);
        } else {
            add_detail(&mut article, paragraph);
        }
    }
    article
}

/// Nexis Uni has the headline, the source and the date, and then fields up to the word "Body".
fn ended_article(lines: &[&str]) -> Extract {
    let lines: Vec<&str> =
        lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    let Some(body) = lines.iter().position(|line| *line == "Body") else {
        return lines.join("\n").into();
    };
    let is_loaded = |line: &str| field(line).is_some_and(|(name, _)| is_in(name, LOAD_DATE));
    let is_trailer = |line: &&str| matches!(*line, "Classification" | "Graphic") || is_loaded(line);
    let end = lines[body..].iter().position(is_trailer).map_or(lines.len(), |at| body + at);
    // The first article follows a list of all of them.
    let is_date =
        |line: &&str| field(line).is_none() && !is_copyright(line) && date(line).is_some();
    let head = body.saturating_sub(LONGEST_HEAD);
    let dated = lines[head..body].iter().rposition(is_date).map(|at| head + at);

    let mut article = Extract::default();
    for (at, line) in lines.iter().enumerate().filter(|&(at, _)| at != body) {
        match dated.and_then(|dated| dated.checked_sub(at)) {
            Some(0) => article.label("date", date(line).unwrap_or_default()),
            Some(1) => article.label("source", line),
            Some(2) => article.body.extend([line, "\n"]),
            _ if (body..end).contains(&at) || (dated.is_none() && at == 0) => {
                article.body.extend([line, "\n"])
            }
            _ => add_detail(&mut article, line),
        }
    }
    article
}
