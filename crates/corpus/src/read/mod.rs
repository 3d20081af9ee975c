//! Decides what kind of file a source is, and hands it to that kind's reader.

mod archive;
mod docx;
mod epub;
mod html;
mod markdown;
mod odt;
mod package;
mod pdf;
mod rtf;
mod subtitles;

use unicode_normalization::UnicodeNormalization;

use crate::{
    Format, Item, Role, Skipped, Source, check_size, is_clutter,
    item::{Outcome, damaged},
    names::{file_name, split_extension},
    sheet, text,
};
use package::Package;

/// Reads a file as whatever its content shows it to be. Only clutter gives no item at all.
pub fn read(source: Source) -> Vec<Item> {
    if is_clutter(&source.name) {
        return Vec::new();
    }
    let stem = split_extension(file_name(&source.name)).0;
    let is_labels = stem.eq_ignore_ascii_case("labels")
        && matches!(&*extension(&source), "csv" | "tsv" | "tab" | "txt" | "xlsx" | "xls" | "ods");
    read_source(source, is_labels.then_some(Role::Labels))
}

/// Reads a file whose role the user has stated.
pub fn read_as(source: Source, role: Role) -> Vec<Item> {
    read_source(source, Some(role))
}

fn read_source(mut source: Source, role: Option<Role>) -> Vec<Item> {
    source.name = source.name.nfc().collect();
    let name = source.name.clone();
    check_size(&name, source.bytes.len() as u64)
        .and_then(|()| dispatch(source, role).map_err(|reason| Skipped { name, reason }))
        .unwrap_or_else(|skipped| vec![Item::Skipped(skipped)])
}

fn extension(source: &Source) -> String {
    split_extension(&source.name).1.to_ascii_lowercase()
}

/// The signature of the files of Office 97–2003, and of later ones that have a password.
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

fn dispatch(source: Source, role: Option<Role>) -> Outcome<Vec<Item>> {
    let (name, bytes, extension) = (&*source.name, &source.bytes[..], &*extension(&source));
    let wants_sheet = role.is_some_and(|role| role != Role::Texts);
    let (format, text) = if bytes.is_empty() {
        return Err(text::EMPTY.into());
    } else if package::is_zip(bytes) {
        let mut package = Package::open(bytes)?;
        let media_type = package.part("mimetype").unwrap_or_default();
        if package.has("xl/workbook.xml") || media_type.contains("opendocument.spreadsheet") {
            package.check_unpacked_size()?;
            return sheet::read_workbook(name, bytes, role);
        } else if media_type.contains("opendocument.text") {
            (Format::Odt, odt::read(&mut package))
        } else if package.has(epub::CONTAINER) {
            (Format::Epub, epub::read(&mut package))
        } else if let Some(main_part) = docx::main_part(&mut package) {
            (Format::Docx, docx::read(&mut package, &main_part))
        } else if matches!(extension, "docx" | "odt" | "epub" | "xlsx" | "ods") {
            return Err(damaged(&format!(".{extension} file")));
        } else if package.has("[Content_Types].xml")
            || !media_type.is_empty()
            || matches!(extension, "pages" | "numbers" | "key")
        {
            return Err(
                "This kind of file cannot be read. Export its text as .docx, PDF or plain text."
                    .into(),
            );
        } else if wants_sheet {
            return Err(NOT_A_SHEET.into());
        } else {
            return archive::unpack(&source, package);
        }
    } else if bytes.starts_with(OLD_OFFICE) {
        return match extension {
            "xls" => sheet::read_workbook(name, bytes, role),
            "docx" | "xlsx" => Err(format!(
                "It is locked with a password, or is in an old Office format. Open it and save a copy as .{extension} without a password."
            )),
            _ => Err("It is in the old Word or Office format (.doc). Open it in Word or LibreOffice and save it as .docx.".into()),
        };
    } else if bytes.starts_with(b"%PDF-") || extension == "pdf" {
        (Format::Pdf, pdf::read(bytes))
    } else if bytes.trim_ascii_start().starts_with(b"{\\rtf") {
        (Format::Rtf, rtf::read(bytes))
    } else if matches!(extension, "zip" | "docx" | "odt" | "epub" | "xlsx" | "ods") {
        return Err(damaged(&format!(".{extension} file")));
    } else if matches!(extension, "7z" | "rar" | "tar" | "gz" | "tgz" | "bz2" | "xz") {
        return Err(
            "Only .zip archives can be opened. Unpack this one first, and add its files.".into()
        );
    } else {
        return read_text_file(name, bytes, extension, role);
    };
    if wants_sheet {
        return Err(NOT_A_SHEET.into());
    }
    Ok(vec![Item::Document(text::document(name.to_owned(), &text?, format, None)?)])
}

const NOT_A_SHEET: &str = "It is not a sheet of rows and columns. Save it as CSV or .xlsx.";

fn read_text_file(
    name: &str,
    bytes: &[u8],
    extension: &str,
    role: Option<Role>,
) -> Outcome<Vec<Item>> {
    let is_html = matches!(extension, "html" | "htm" | "xhtml") || html::has_signature(bytes);
    let (content, encoding) =
        text::decode(bytes, is_html.then(|| html::declared_encoding(bytes)).flatten())?;
    let must_be_matrix = role == Some(Role::Matrix)
        || (role.is_none() && matches!(extension, "phy" | "phylip" | "dist"));
    if (role.is_none() || must_be_matrix)
        && let Some(matrix) = sheet::read_phylip(name, &content)
        && (must_be_matrix || matrix.is_ok())
    {
        return Ok(vec![Item::Matrix(matrix?)]);
    }
    let role = if must_be_matrix { Some(Role::Matrix) } else { role };
    if matches!(extension, "csv" | "tsv" | "tab") || role.is_some_and(|role| role != Role::Texts) {
        return sheet::read_delimited(name, &content, encoding, role);
    }
    let content = text::with_unix_line_ends(&content);
    let (format, content) = match extension {
        _ if is_html => (Format::Html, html::read(&content).into()),
        "md" | "markdown" => (Format::Markdown, markdown::read(&content).into()),
        "srt" => (Format::Srt, subtitles::read(&content)?.into()),
        _ if extension == "vtt" || content.starts_with("WEBVTT") => {
            (Format::Vtt, subtitles::read(&content)?.into())
        }
        _ => (Format::Text, content),
    };
    Ok(vec![Item::Document(text::document(name.to_owned(), &content, format, Some(encoding))?)])
}
