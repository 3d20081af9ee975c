//! What each format's own specification says a reader must show.

use textkin_corpus::{Hints, Item};

use crate::fixtures::{
    document, docx, items, named_texts, odt, pdf, pdf_in_font, text, with_hints, zip,
};

#[test]
fn a_declared_charset_is_honoured() {
    for (name, start, end) in [
        ("a.html", "<meta charset=iso-8859-15><p>", ""),
        (
            "a.html",
            "<meta http-equiv=\"Content-Type\" content=\"text/html; charset=ISO-8859-15\"><p>",
            "",
        ),
        ("a.xml", "<?xml version='1.0' encoding='ISO-8859-15'?><p>", "</p>"),
    ] {
        assert_eq!(
            text(name, [start.as_bytes(), b"5 \xa4, un \xbduf", end.as_bytes()].concat()),
            "5 €, un œuf"
        );
    }
}

#[test]
fn a_guessed_encoding_is_marked_and_can_be_set() {
    for (encoding, bytes, expected) in [
        ("Mac Roman", &b"un caf\x8e"[..], "un café"),
        ("cp850", b"un caf\x82", "un café"),
        ("utf-8", b"caf\xc3\xa9 \xff", "café \u{fffd}"),
    ] {
        assert!(with_hints("a.txt", bytes, &Hints::default()).choices.is_encoding_guessed);
        let hints = Hints { encodings: vec![(String::new(), encoding.into())], ..Hints::default() };
        let stated = with_hints("a.txt", bytes, &hints);
        assert_eq!(
            (named_texts(&stated.items)[0].1, stated.choices.is_encoding_guessed),
            (expected, false)
        );
        assert_eq!(named_texts(&with_hints("b.txt", "naïve", &hints).items)[0].1, "naïve");
    }
}

#[test]
fn every_file_of_a_zip_with_names_in_a_code_page_is_read() {
    let mut archive = zip(&[("########1.txt", "one"), ("########2.txt", "two")]);
    for at in 0..archive.len() - 8 {
        if archive[at..].starts_with(b"########") {
            archive[at..at + 8].copy_from_slice(b"\x82\xa0\x82\xe8\x82\xaa\x82\xc6");
        }
    }
    assert_eq!(
        named_texts(&items("a.zip", &archive)),
        [("ありがと1.txt", "one"), ("ありがと2.txt", "two")]
    );
    let stated = Hints { encodings: vec![("a.zip".into(), "cp850".into())], ..Hints::default() };
    assert!(
        matches!(&with_hints("a.zip", archive, &stated).items[0], Item::Entry(it) if it.name.starts_with("éá"))
    );
}

#[test]
fn html_gives_the_visible_text() {
    assert_eq!(
        text("a.html", "<p>One <svg><title/><path/></svg>two</p><center>Three</center>four"),
        "One two\nThree\nfour"
    );
    assert_eq!(
        text("a.html", "<p><ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</rt></ruby>です"),
        "漢字です"
    );
    assert_eq!(text("a.txt", "<laughs> It was late."), "<laughs> It was late.");
}

#[test]
fn rtf_is_as_a_word_processor_shows_it() {
    let rtf = r"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0 caf\'e9 \f1\'e4\'e0\page Next{\shp{\*\shpinst{\sp{\sn fLine}{\sv 0}}{\shptxt Boxed\par}}}}";
    assert_eq!(text("a.rtf", rtf), "café да\nNext\nBoxed");
}

#[test]
fn word_keeps_emoji_symbols_and_chunks_and_footnotes_on_request() {
    let emoji = r#"<mc:AlternateContent><mc:Choice Requires="w16se"><w16se:symEx w16se:char="1F60A"/></mc:Choice><mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent>"#;
    let body = format!(
        r#"<w:p><w:r><w:t>Hi</w:t>{emoji}<w:sym w:font="Symbol" w:char="F061"/></w:r></w:p>"#
    );
    assert_eq!(text("a.docx", docx(&body)), "Hi😊α");

    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let file = zip(&[
        (
            "word/document.xml",
            r#"<w:document><w:body><w:p><w:r><w:t>Main</w:t><w:footnoteReference w:id="2"/></w:r></w:p><w:altChunk r:id="c"/></w:body></w:document>"#,
        ),
        (
            "word/_rels/document.xml.rels",
            &format!(
                r#"<Relationships><Relationship Id="c" Type="{kinds}/aFChunk" Target="/word/c.html"/><Relationship Id="f" Type="{kinds}/footnotes" Target="footnotes.xml"/></Relationships>"#
            ),
        ),
        ("word/c.html", "<html><body><p>Chunk</p></body></html>"),
        (
            "word/footnotes.xml",
            r#"<w:footnotes><w:footnote w:id="2"><w:p><w:r><w:t>Note</w:t></w:r></w:p></w:footnote></w:footnotes>"#,
        ),
    ]);
    assert_eq!(text("a.docx", &file), "Main\nChunk");
    let with_notes = with_hints("a.docx", &file, &Hints { footnotes: true, ..Hints::default() });
    assert_eq!(named_texts(&with_notes.items)[0].1, "Main\nChunk\nNote");
}

#[test]
fn hidden_text_in_odt_is_left_out() {
    let style = r#"<style:style style:name="T1" style:family="text"><style:text-properties text:display="none"/></style:style>"#;
    let body = format!(
        r#"{style}<text:p>Seen<text:span text:style-name="T1"> unseen</text:span>.</text:p><text:section text:display="none"><text:p>Gone</text:p></text:section>"#
    );
    assert_eq!(text("a.odt", odt(&body)), "Seen.");
}

#[test]
fn a_pdf_with_a_predefined_cmap_is_read() {
    for (cmap, ordering, codes, expected) in [
        ("90ms-RKSJ-H", "Japan1", "93FA967B8CEA", "日本語"),
        ("GBK-EUC-H", "GB1", "D6D0CEC4D7D6", "中文字"),
        ("UniKS-UCS2-H", "Korea1", "D55CAD6DC5B4", "한국어"),
    ] {
        let font = format!(
            "<</Type/Font/Subtype/Type0/BaseFont/X/Encoding/{cmap}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/X/CIDSystemInfo<</Registry(Adobe)/Ordering({ordering})/Supplement 2>>>>]>>"
        );
        assert_eq!(
            text(
                "a.pdf",
                pdf_in_font(&font, &format!("BT /F 12 Tf 50 700 Td <{codes}> Tj ET"), "")
            ),
            expected
        );
    }
}

#[test]
fn accents_that_tex_draws_apart_join_their_letters() {
    // In the standard encoding, 302 is an acute accent and 310 a diaeresis.
    let drawn = r"BT /F 12 Tf 50 700 Td [(caf\302)400(e M\310)400(uller)] TJ ET";
    assert_eq!(&*document("a.pdf", pdf(drawn, "")).text, "café Müller\n");
}

#[test]
fn subtitles_keep_angle_brackets_that_are_words() {
    let srt = "1\n00:00:01,000 --> 00:00:02,000\n<i>If x < 3 and y > 2</i>, I <3 it\n";
    assert_eq!(text("a.srt", srt), "If x < 3 and y > 2, I <3 it");
    assert!(matches!(items("a.srt", srt)[..], [Item::Document(_)]));
}
