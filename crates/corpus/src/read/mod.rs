//! Decides what kind of file a source is, and hands it to that kind's reader.

mod archive;
mod chat;
mod conllu;
mod context;
mod conversation;
mod docx;
mod epub;
mod fasta;
mod html;
mod json;
mod latex;
mod mail;
mod markdown;
mod nexis;
mod odt;
mod package;
mod pdf;
mod qdpx;
mod references;
mod rtf;
mod subtitles;
mod symbols;
mod tables;
mod textgrid;
mod tiers;
mod whatsapp;
mod xml;

use unicode_normalization::UnicodeNormalization;

pub(crate) use context::Context;
pub(crate) use xml::{Node, attribute, walk};

use crate::item::{Outcome, damaged};
use crate::names::{file_name, split_extension};
use crate::omissions::Omitted;
use crate::{Contents, Format, Hints, Item, Omissions, Role, Source, check_size, is_clutter};
use crate::{encoding, sheet, text};
use context::Extract;
use package::Package;
use references::{bibtex, tagged};

/// Reads a file as whatever its content shows it to be. Only clutter gives no item at all.
pub fn read(source: Source) -> Vec<Item> {
    read_with(&source, &Hints::default()).items
}

pub fn read_with(source: &Source, hints: &Hints) -> Contents {
    if hints.role.is_none() && is_clutter(&source.name) {
        return Contents::default();
    }
    let name: String = source.name.nfc().collect();
    let (stem, extension) = split_extension(file_name(&name));
    let is_called_labels = stem.eq_ignore_ascii_case("labels")
        && ["csv", "tsv", "tab", "txt", "xlsx", "xls", "ods"].contains(&&*extension.to_lowercase());
    let as_labels =
        Hints { role: Some(Role::Labels), encodings: hints.encodings.clone(), ..Hints::default() };
    let hints = if is_called_labels && hints.role.is_none() { &as_labels } else { hints };
    let mut context = Context::new(&name, hints);
    let items = check_size(&name, source.bytes.len() as u64)
        .map_err(|skipped| skipped.reason)
        .and_then(|()| dispatch(source, &mut context));
    context.finish(items)
}

/// The signature of the files of Office 97–2003, and of later ones that have a password.
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";
const NOT_A_SHEET: &str = "It is not a sheet of rows and columns. Save it as CSV or .xlsx.";

fn wants_sheet(context: &Context) -> bool {
    context.hints.role.is_some_and(|role| role != Role::Texts)
}

fn dispatch(source: &Source, context: &mut Context) -> Outcome<Vec<Item>> {
    let (bytes, extension) = (&source.bytes[..], &*context.extension());
    let (format, extract) = if bytes.is_empty() {
        return Err(text::EMPTY.into());
    } else if package::is_zip(bytes) {
        let mut package = Package::open(bytes)?;
        let media_type = package.part("mimetype").unwrap_or_default();
        if package.has("xl/workbook.xml") {
            package.check_unpacked_size()?;
            return sheet::read_workbook(context, bytes, None);
        } else if media_type.contains("opendocument.spreadsheet") {
            package.check_unpacked_size()?;
            return sheet::read_workbook(context, bytes, Some(&package.part("content.xml")?));
        } else if media_type.contains("opendocument.text") {
            (Format::Odt, odt::read(&mut package))
        } else if package.has(epub::CONTAINER) {
            (Format::Epub, epub::read(&mut package))
        } else if let Some(main_part) = docx::main_part(&mut package) {
            (Format::Docx, docx::read(&mut package, &main_part))
        } else if let Some(main_part) = qdpx::main_part(&package).filter(|_| !wants_sheet(context))
        {
            return qdpx::read(context, &mut package, &main_part);
        } else if matches!(extension, "docx" | "odt" | "epub" | "xlsx" | "ods" | "qdpx") {
            return Err(damaged(&format!(".{extension} file")));
        } else if package.has("[Content_Types].xml")
            || !media_type.is_empty()
            || matches!(extension, "pages" | "numbers" | "key")
        {
            return Err(
                "This kind of file cannot be read. Export its text as .docx, PDF or plain text."
                    .into(),
            );
        } else if wants_sheet(context) {
            return Err(NOT_A_SHEET.into());
        } else {
            return archive::unpack(source, context, package);
        }
    } else if bytes.starts_with(OLD_OFFICE) {
        return match extension {
            "xls" => sheet::read_workbook(context, bytes, None),
            "msg" => Err("It is in Outlook's own format. Save the message as .eml or as text.".into()),
            "docx" | "xlsx" => Err(format!(
                "It is locked with a password, or is in an old Office format. Open it and save a copy as .{extension} without a password."
            )),
            _ => Err("It is in the old Word or Office format (.doc). Open it in Word or LibreOffice and save it as .docx.".into()),
        };
    } else if bytes.starts_with(b"%PDF-") || extension == "pdf" {
        (Format::Pdf, pdf::read(bytes))
    } else if rtf::has_signature(bytes) {
        (Format::Rtf, rtf::read(bytes))
    } else if matches!(extension, "zip" | "docx" | "odt" | "epub" | "xlsx" | "ods" | "qdpx") {
        return Err(damaged(&format!(".{extension} file")));
    } else if matches!(extension, "7z" | "rar" | "tar" | "gz" | "tgz" | "bz2" | "xz") {
        return Err(
            "Only .zip archives can be opened. Unpack this one first, and add its files.".into()
        );
    } else if !wants_sheet(context) && mail::is_mail(bytes, extension) {
        return mail::read(context, bytes);
    } else {
        return read_text_file(context, bytes, extension);
    };
    if wants_sheet(context) {
        return Err(NOT_A_SHEET.into());
    }
    let extract = extract?;
    let Some(articles) = nexis::read(&extract.body) else {
        return Ok(context.only_document(extract, format));
    };
    context.choices.omissions = extract.omissions;
    context.choices.omissions.add_words(Omitted::Footnotes, &extract.notes);
    context.parts(articles, "article", Format::Nexis)
}

fn read_text_file(context: &mut Context, bytes: &[u8], extension: &str) -> Outcome<Vec<Item>> {
    let is_markup = bytes.trim_ascii_start().starts_with(b"<") || html::has_extension(extension);
    let content = context.decode(bytes, is_markup.then(|| encoding::declared(bytes)).flatten())?;
    let content = text::without_terminal_codes(content);
    let role = context.hints.role;
    let must_be_matrix = role == Some(Role::Matrix)
        || (role.is_none() && matches!(extension, "phy" | "phylip" | "dist"));
    if (role.is_none() || must_be_matrix)
        && let Some(matrix) = sheet::read_phylip(context.name, &content)
        && (must_be_matrix || matrix.is_ok())
    {
        return Ok(vec![Item::Matrix(matrix?)]);
    }
    if matches!(extension, "json" | "jsonl" | "ndjson" | "ipynb") {
        return json::read(context, &content);
    }
    if matches!(extension, "csv" | "tsv" | "tab")
        || must_be_matrix
        || wants_sheet(context)
        || sheet::heads_a_stated_column(context.hints, &content)
    {
        return sheet::read_delimited(context, &content, must_be_matrix.then_some(Role::Matrix));
    }
    let content = text::with_unix_line_ends(&content);
    let (format, extract) = match extension {
        _ if html::has_extension(extension) => (Format::Html, html::read(&content)?),
        "xml" | "tei" | "fb2" | "nxml" | "eaf" | "alto" if !html::is_whole_page(&content) => {
            return xml::read(context, &content);
        }
        "md" | "markdown" => (Format::Markdown, markdown::read(&content)?),
        "tex" | "ltx" | "latex" => return latex::read(context, &content),
        "srt" => (Format::Srt, subtitles::read(&content)?),
        "vtt" => (Format::Vtt, subtitles::read(&content)?),
        "cha" => (Format::Chat, chat::read(&content)?),
        "fasta" | "fa" | "fas" | "fna" | "ffn" | "faa" => return fasta::read(context, &content),
        "textgrid" => (Format::TextGrid, textgrid::read(&content)?),
        "conllu" => return conllu::read(context, &content),
        "bib" | "bibtex" => return bibtex::read(context, &content),
        "ris" | "nbib" => {
            let usual = if extension == "ris" { Format::Ris } else { Format::PubMed };
            return tagged::read(context, &content, tagged::format_of(&content).unwrap_or(usual));
        }
        _ => return Ok(by_content(context, &content)),
    };
    Ok(context.only_document(extract, format))
}

/// For a file whose name says nothing. What only starts like a format is plain text after all.
fn by_content(context: &mut Context, content: &str) -> Vec<Item> {
    let start = content.trim_start();
    let mut one = |extract: Outcome<Extract>, format| Ok(context.only_document(extract?, format));
    let items = if html::is_whole_page(start) {
        one(html::read(content), Format::Html)
    } else if start.starts_with("WEBVTT") {
        one(subtitles::read(content), Format::Vtt)
    } else if start.starts_with("@UTF8") || start.starts_with("@Begin") {
        one(chat::read(content), Format::Chat)
    } else if start.starts_with("<?xml") || start.starts_with("<TEI") {
        xml::read(context, content)
    } else if start.starts_with("\\documentclass") {
        latex::read(context, content)
    } else if fasta::has_signature(start) {
        fasta::read(context, content)
    } else if textgrid::has_signature(start) {
        one(textgrid::read(content), Format::TextGrid)
    } else if conllu::has_signature(start) {
        conllu::read(context, content)
    } else if bibtex::has_signature(start) {
        bibtex::read(context, content)
    } else if let Some(format) = tagged::format_of(start) {
        tagged::read(context, content, format)
    } else if let Some(chat) = whatsapp::read(start) {
        conversation::read(context, vec![chat], Format::WhatsApp)
    } else if let Some(articles) = nexis::read(content) {
        context.parts(articles, "article", Format::Nexis)
    } else {
        Ok(Vec::new())
    };
    match items {
        Ok(items) if items.iter().any(|item| matches!(item, Item::Document(_))) => items,
        _ => {
            context.choices.omissions = Omissions::default();
            sheet::offer_as_numbers(context, content);
            vec![text::document(context.name.to_owned(), content, Format::Text).map_or_else(
                |reason| Item::Skipped(crate::Skipped::new(context.name, reason)),
                Item::Document,
            )]
        }
    }
}
