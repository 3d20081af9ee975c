//! Files built in code, and short ways to read them.

use std::io::{Cursor, Write};

use textkin_corpus::{Contents, Document, Hints, Item, Role, Source, read, read_with};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// Everything in a file, with archives unpacked.
pub fn items(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Item> {
    read_fully(Source::new(name, bytes.as_ref().to_vec()))
}

pub fn read_fully(source: Source) -> Vec<Item> {
    let unpack = |item| match item {
        Item::Entry(entry) => read_fully(entry),
        other => vec![other],
    };
    read(source).into_iter().flat_map(unpack).collect()
}

pub fn read_as(source: Source, role: Role) -> Vec<Item> {
    read_with(&source, &Hints::of_role(role)).items
}

pub fn with_hints(name: &str, bytes: impl AsRef<[u8]>, hints: &Hints) -> Contents {
    read_with(&Source::new(name, bytes.as_ref().to_vec()), hints)
}

/// Each document's name and text, less the last line end.
pub fn named_texts(items: &[Item]) -> Vec<(&str, &str)> {
    let documents =
        items.iter().filter_map(|item| if let Item::Document(it) = item { Some(it) } else { None });
    documents.map(|document| (&*document.name, lines(&document.text))).collect()
}

#[track_caller]
pub fn only(name: &str, bytes: impl AsRef<[u8]>) -> Item {
    let mut items = items(name, bytes);
    assert_eq!(items.len(), 1, "{items:?}");
    items.remove(0)
}

#[track_caller]
pub fn document(name: &str, bytes: impl AsRef<[u8]>) -> Document {
    match only(name, bytes) {
        Item::Document(document) => document,
        other => panic!("not a document: {other:?}"),
    }
}

/// Less the last line end, which every text must have.
#[track_caller]
pub fn text(name: &str, bytes: impl AsRef<[u8]>) -> String {
    lines(&document(name, bytes).text).to_owned()
}

#[track_caller]
pub fn lines(text: &str) -> &str {
    text.strip_suffix('\n').expect("the last line ends like the others")
}

/// What the record says was left out.
pub fn left_out(name: &str, bytes: impl AsRef<[u8]>) -> String {
    with_hints(name, bytes, &Hints::default()).choices.omissions.to_string()
}

/// Each document as "name | labels | text", and each thing that is skipped as "skipped name".
pub fn described(items: &[Item]) -> Vec<String> {
    let describe = |item: &Item| match item {
        Item::Document(Document { name, labels, text, .. }) => {
            let labels =
                Vec::from_iter(labels.iter().map(|(name, value)| format!("{name}={value}")));
            format!("{name} | {} | {}", labels.join("; "), lines(text))
        }
        Item::Skipped(skipped) => format!("skipped {}", skipped.name),
        other => panic!("not a document: {other:?}"),
    };
    items.iter().map(describe).collect()
}

#[track_caller]
pub fn assert_skipped(name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    match only(name, bytes) {
        Item::Skipped(skipped) => assert!(skipped.reason.contains(words), "{skipped}"),
        other => panic!("not skipped: {other:?}"),
    }
}

pub fn zip<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        writer.start_file(*name, options).unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn docx(body: &str) -> Vec<u8> {
    zip(&[("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>"))])
}

pub fn odt(body: &str) -> Vec<u8> {
    let content = format!("<office:body><office:text>{body}</office:text></office:body>");
    zip(&[("mimetype", "application/vnd.oasis.opendocument.text"), ("content.xml", &content)])
}

pub fn epub(contents: &str) -> Vec<u8> {
    zip(&[
        ("mimetype", "application/epub+zip"),
        ("META-INF/container.xml", r#"<container><rootfile full-path="b/book.opf"/></container>"#),
        ("b/book.opf", contents),
        ("b/a.xhtml", "<html><head><title/></head><body><p>Second.</p></body></html>"),
        ("b/z z.xhtml", "<html><body><h1>First</h1></body></html>"),
    ])
}

/// A workbook of named sheets, each given as lines of cells between `|`.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    xlsx_with(sheets, "")
}

/// `more` follows each sheet's data. A number after `@` has the format of a time.
pub fn xlsx_with(sheets: &[(&str, &str)], more: &str) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |value: &str| match value.parse::<f64>() {
        Ok(_) => format!("<c><v>{value}</v></c>"),
        Err(_) if value.starts_with('@') => format!(r#"<c s="1"><v>{}</v></c>"#, &value[1..]),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    let (mut list, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (at, (name, lines)) in sheets.iter().enumerate() {
        list += &format!(r#"<sheet name="{name}" sheetId="{at}" r:id="s{at}"/>"#);
        links += &format!(
            r#"<Relationship Id="s{at}" Type="{KINDS}/worksheet" Target="worksheets/{at}.xml"/>"#
        );
        let row =
            |line: &str| format!("<row>{}</row>", line.split('|').map(cell).collect::<String>());
        let rows: String = lines.lines().map(row).collect();
        parts.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData>{more}</worksheet>"),
        ));
    }
    let root =
        format!(r#"<Relationship Id="w" Type="{KINDS}/officeDocument" Target="xl/workbook.xml"/>"#);
    let mut files = vec![
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{list}</sheets></workbook>"#),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="20"/></cellXfs></styleSheet>"#
                .into(),
        ),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
    ];
    files.extend(parts.iter().map(|(name, xml)| (&**name, xml.clone())));
    zip(&files)
}

/// A PDF of one page that is drawn by `content`.
pub fn pdf(content: &str, trailer: &str) -> Vec<u8> {
    pdf_in_font("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>", content, trailer)
}

pub fn pdf_in_font(font: &str, content: &str, trailer: &str) -> Vec<u8> {
    pdf_of_pages(font, &[content], trailer)
}

pub fn pdf_of_pages(font: &str, pages: &[impl AsRef<str>], trailer: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()),
        font.to_owned(),
    ];
    for content in pages.iter().map(AsRef::as_ref) {
        let stream = objects.len() + 2;
        objects.push(format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {stream} 0 R/Resources<</Font<</F 3 0 R>>>>>>"));
        objects.push(format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()));
    }
    let (mut file, mut places, size) = ("%PDF-1.4\n".to_owned(), String::new(), objects.len() + 1);
    for (number, object) in (1..).zip(objects) {
        places += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let start = file.len();
    format!("{file}xref\n0 {size}\n0000000000 65535 f \n{places}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF").into_bytes()
}
