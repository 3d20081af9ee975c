//! What a heading says about its column.

use crate::count_words;
use crate::names::{is_among, split_extension};

const FILE_HEADINGS: &str = "file filename filepath path document datei fichier";
const NAME_HEADINGS: &str = "id name doc docid no nr row index";
const TEXT_HEADINGS: &str = "text texts fulltext content body speech transcript essay answer answers response \
    responses utterance message review tweet comment comments feedback texte texto testo tekst kommentar antwort \
    commentaire réponse comentario respuesta";
/// Of columns whose cells may be several words long and still only name a thing.
const TITLE_WORDS: &str = "title name address institution organisation organization affiliation school \
    company country species taxon author authors source titel titre título label category";
const PROMPT_OPENINGS: &str = "please describe explain tell write list what why how which bitte beschreiben \
    veuillez décrivez describa";
const DOCUMENT_EXTENSIONS: &str =
    "txt docx doc odt pdf rtf html htm epub md srt vtt xml tei cha eml tex ipynb";

/// A heading in lower case without spaces or punctuation.
pub(super) fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn words(heading: &str) -> impl Iterator<Item = String> {
    heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(plain)
}

pub(crate) fn is_text_heading(heading: &str) -> bool {
    heading.len() < 40 && is_among(&plain(heading), TEXT_HEADINGS)
}

/// Such as `Student feedback` or `utterance_text`.
pub(super) fn mentions_text(heading: &str) -> bool {
    words(heading).nth(4).is_none() && words(heading).any(|word| is_text_heading(&word))
}

pub(super) fn is_title_heading(heading: &str) -> bool {
    words(heading).nth(3).is_none() && words(heading).any(|word| is_among(&word, TITLE_WORDS))
}

pub(super) fn is_file_heading(heading: &str) -> bool {
    heading.len() < 40 && is_among(&plain(heading), FILE_HEADINGS)
}

/// Whether it says that the column identifies the rows: `id`, `Name`, `speechID`.
pub(super) fn is_name_heading(heading: &str) -> bool {
    let lower = heading.to_lowercase();
    is_among(&plain(heading), NAME_HEADINGS)
        || ["_id", " id", ".id", "-id"].iter().any(|end| lower.ends_with(end))
        || heading
            .strip_suffix("ID")
            .or(heading.strip_suffix("Id"))
            .is_some_and(|start| start.ends_with(char::is_lowercase))
}

/// Whether a cell asks for an answer, as the heading of a survey's column does.
pub(super) fn is_prompt(cell: &str) -> bool {
    const LONGEST: usize = 600;
    if cell.len() > LONGEST {
        return false;
    }
    // Questions are often numbered: `Q3. Describe…`.
    let opening = words(cell).find(|word| !word.contains(|c: char| c.is_ascii_digit()));
    let opens_so = opening.is_some_and(|word| is_among(&word, PROMPT_OPENINGS));
    let addresses_reader = words(cell).any(|word| is_among(&word, "you your sie vous votre"));
    cell.ends_with(['?', '？', ':'])
        || cell.to_lowercase().contains("your own words")
        || (opens_so && count_words(cell) > 2 && (addresses_reader || !cell.ends_with(['.', '!'])))
        || ["Please describe", "Please explain", "Describe ", "Explain "]
            .iter()
            .any(|it| cell.starts_with(it))
}

pub(super) fn is_file_name(cell: &str) -> bool {
    cell.len() < 300 && is_among(&split_extension(cell).1.to_ascii_lowercase(), DOCUMENT_EXTENSIONS)
}
