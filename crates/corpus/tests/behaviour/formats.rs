use crate::fixtures::{assert_skipped, docx, epub, odt, pdf, text};

pub const DOCX: &str = concat!(
    r#"<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr><w:r><w:t>T:</w:t><w:tab/><w:t>A &amp; B</w:t>"#,
    r#"<w:br/><w:t xml:space="preserve">go </w:t></w:r><w:del><w:r><w:tab/><w:delText>out</w:delText></w:r></w:del>"#,
    r#"<w:ins><w:r><w:t>home</w:t></w:r></w:ins><w:r><w:footnoteReference w:id="1"/></w:r></w:p><w:p/>"#,
    r#"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>Jo</w:t></w:r></w:p>"#,
    r#"<w:p><w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"#,
    r#"<w:r><w:instrText>PAGE</w:instrText><w:t>ined</w:t></w:r></w:p><w:tbl><w:tr><w:tc><w:p><mc:AlternateContent>"#,
    r#"<mc:Choice><w:r><w:t>caf&#233;</w:t></w:r></mc:Choice><mc:Fallback><w:r><w:t>café</w:t></w:r></mc:Fallback>"#,
    r#"</mc:AlternateContent></w:p></w:tc></w:tr></w:tbl>"#,
);
pub const ODT: &str = concat!(
    "<text:tracked-changes><text:deletion><text:p>out</text:p></text:deletion></text:tracked-changes>\n",
    r#"<text:h>T:<text:tab/>A &amp; B<text:line-break/>go<text:s text:c="1"/><text:span>home</text:span>"#,
    "<text:note><text:note-citation>1</text:note-citation><text:p>note</text:p></text:note></text:h>\n<text:p/>",
    "<text:p>Jo<office:annotation><dc:creator>Ed</dc:creator><text:p>why?</text:p></office:annotation>ined</text:p>",
    "<table:table><table:table-cell><text:p>café</text:p></table:table-cell></table:table>",
);
pub const RTF: &str = concat!(
    r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}{\info{\author Ed}}{\*\generator x}{\header page}",
    r"T:\tab A & B\line go {\deleted out}{\b home}{\footnote note}\par\par Jo{\v hidden}{\pict\bin2 }}}",
    "\r\n",
    r"{\field{\*\fldinst PAGE}{\fldrslt ined}}\par caf\'e9\cell\row}",
);
pub const HTML: &str = "<!DOCTYPE html><title>t</title><style>p{}</style><script>if(a<b)x('<p>no')</script>\
    <nav>Home</nav><h1>A &amp;\n  <i>B</i></h1><p>one<br>two<!-- no --><ul><li>caf&eacute;<li>x</ul><pre>a  b</pre>";
pub const MARKDOWN: &str = "---\ntitle: t\n---\n# A *B*\n\n**T:** see [this](x.html)![alt](a.png)\nP: `yes`\n\n- one\n  - two\n";
pub const SRT: &str = "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Ann: It was</i>\nin\n\n\
    2\n00:00:03,000 --> 00:00:04,000\n1984\n3\n00:00:05,000 --> 00:00:06,000\nAnn: 1 < 2\nBob: Yes.\n";
pub const VTT: &str = "WEBVTT\n\nNOTE not\nspoken\n\nintro\n00:01.000 --> 00:02.000 align:left\n\
    <v.loud Ann Lee>Tea &amp; <00:01.500><c>cake</c>\nplease</v> <v Bob>No.\n\nNOTE x\n";
pub const OPF: &str = r#"<package><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>
    <item id="z" href="../b/z%20z.xhtml" media-type="application/xhtml+xml"/>
    <itemref idref="z"/><itemref idref="a"/></package>"#;

#[test]
fn word_processor_files_give_the_text_of_the_same_paragraphs_typed_plainly() {
    let plain = text("a.txt", "T:\tA & B\r\ngo home\r\n\r\nJoined\r\ncafé\r\n");
    assert_eq!(text("a.docx", docx(DOCX)), plain);
    assert_eq!(text("a.odt", odt(ODT)), plain);
    assert_eq!(text("a.rtf", RTF), plain);
}

#[test]
fn content_counts_for_more_than_the_extension() {
    assert_eq!(text("a.doc", r"{\rtf1 words}"), "words");
    assert_eq!(text("a.doc", "<html><p>words"), "words");
    assert_eq!(text("a", docx("<w:p><w:t>words</w:t></w:p>")), "words");
}

#[test]
fn rtf_follows_each_fonts_encoding() {
    let rtf = r"{\rtf1{\fonttbl{\f1\fcharset204 A;}{\f2\fcharset128 B;}}{\f1\'c4\'e0}{\f2\'93\'fa}\'e9\u8364?\uc0\u-10179\u-8704}";
    assert_eq!(text("a.rtf", rtf), "Да日é€😀");
    assert_skipped("a.rtf", r"{\rtf1 cut off", "damaged");
}

#[test]
fn markup_gives_what_a_reader_sees() {
    assert_eq!(text("a.html", HTML), "A & B\none\ntwo\ncafé\nx\na  b");
    assert_eq!(text("a.htm", b"<meta charset='macintosh'><p>\x8et\x8e"), "été");
    assert_eq!(text("a.md", MARKDOWN), "A B\nT: see this\nP: yes\none\ntwo");
    assert_eq!(text("a.epub", epub(OPF)), "First\nSecond.");
}

#[test]
fn subtitles_keep_words_and_speakers() {
    assert_eq!(text("a.srt", SRT), "Ann: It was in\n1984\nAnn: 1 < 2\nBob: Yes.");
    assert_eq!(text("a.vtt", VTT), "Ann Lee: Tea & cake please\nBob: No.");
    assert_skipped("a.srt", "only prose", ".txt");
}

#[test]
fn pdfs_are_read_or_refused_with_the_cause() {
    let page = "BT /F 12 Tf 72 700 Td (A short sen-) Tj 0 -14 Td (tence.) Tj ET";
    assert_eq!(text("a.pdf", pdf(page, "")), "A short sentence.");
    assert_skipped("a.pdf", pdf("0 0 600 800 re f", ""), "OCR");
    let key = "ab".repeat(32);
    let lock = format!("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>");
    assert_skipped("a.pdf", pdf(page, &lock), "password");
    assert_skipped("a.pdf", "%PDF-1.4 and no more", "damaged");
}
