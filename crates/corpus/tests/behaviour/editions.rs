use textkin_corpus::{Hints, Preparation, prepare};

use crate::fixtures::{assert_skipped, document, items, named_texts, text, with_hints};

pub const TEI: &str = r#"<?xml version="1.0"?><!DOCTYPE TEI [<!ENTITY et "and">]>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>A catalogue card</title></teiHeader>
<text><body><head>One</head><p>Salt &et; <hi>pep</hi>per<note>So in the first printing.</note> were
   <choice><sic>deer</sic><corr>dear</corr></choice>.</p><lg><l>A line,</l><l>and another.</l></lg></body></text></TEI>"#;
pub const MBOX: &str = "From a@example.org Mon Jan  1 10:00:00 2024\nFrom: a@example.org\nSubject: Tea\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nThe caf=E9 opens at =\nnine.\n\nFrom b@example.org Mon Jan  1 11:00:00 2024\nFrom: b@example.org\nSubject: Re: Tea\nContent-Type: text/html\n\n<p>Then we meet at ten.</p>\n";
pub const NOTEBOOK: &str = r##"{"nbformat":4,"cells":[{"cell_type":"markdown","source":["# Sums\n","We *add*."]},{"cell_type":"code","source":"x = 1 + 1","outputs":[{"text":["printed"]}]}]}"##;
pub const LATEX: &str = "\\documentclass{article}\n\\usepackage{x}\n\\begin{document}\n\\section{Tea}\\label{a}\nThe caf\\'e is \\emph{open}.\\footnote{Mostly.} % a remark\n\\end{document}\n";

#[test]
fn xml_gives_its_body_without_header_and_notes() {
    assert_eq!(text("a.xml", TEI), "One\nSalt and pepper were dear.\nA line,\nand another.");
    assert_eq!(
        text("a.xml", "<doc><meta>m</meta><body><para>One.</para><para>Two.</para></body></doc>"),
        "One.\nTwo."
    );
    assert_skipped("a.xml", "<a>\n<b>text</a>", "line 2");
}

#[test]
fn each_message_is_a_document_without_its_headers() {
    let messages = items("list.mbox", MBOX);
    let texts: Vec<_> = named_texts(&messages).into_iter().map(|it| it.1).collect();
    assert_eq!(texts, ["The café opens at nine.", "Then we meet at ten."]);
    assert_eq!(
        text("a.eml", MBOX.split_once('\n').unwrap().1.split("\nFrom b").next().unwrap()),
        texts[0]
    );
}

#[test]
fn notebooks_and_latex_lose_their_markup() {
    assert_eq!(text("a.ipynb", NOTEBOOK), "Sums\nWe add.\nx = 1 + 1");
    assert_eq!(text("a.tex", LATEX), "Tea\nThe café is open.");
    let with_notes = with_hints("a.tex", LATEX, &Hints { footnotes: true, ..Hints::default() });
    assert_eq!(named_texts(&with_notes.items)[0].1, "Tea\nThe café is open.\nMostly.");
}

#[test]
fn nesting_has_a_limit() {
    let deep =
        |open: &str, close: &str| format!("{}x{}", open.repeat(20_000), close.repeat(20_000));
    for (name, file) in [
        ("a.xml", deep("<a>", "</a>")),
        ("a.html", deep("<div>", "</div>")),
        ("a.json", deep("[", "]")),
        ("a.tex", deep("{", "}")),
    ] {
        assert_skipped(name, file, "deep");
    }
}

#[test]
fn project_gutenberg_is_named_until_it_is_gone() {
    let book = "The Project Gutenberg eBook of Plums\n\n*** START OF THE PROJECT GUTENBERG EBOOK PLUMS ***\nThey ripen late.\n*** END OF THE PROJECT GUTENBERG EBOOK PLUMS ***\nThe licence.";
    let documents =
        [document("a.txt", book), document("b.txt", "Pears."), document("c.txt", "Figs.")];
    assert_eq!(
        prepare(&documents, &crate::preparation::settings(|_| ())).survey.traits.from_gutenberg,
        ["a.txt"]
    );
    let cleaned =
        prepare(&documents, &Preparation { drop_boilerplate: true, ..Preparation::default() });
    assert_eq!(
        (&*cleaned.texts[0].text, cleaned.survey.traits.from_gutenberg.len()),
        ("They ripen late.\n", 0)
    );
}

#[test]
fn a_text_that_is_mostly_markup_is_named() {
    let tagged = "<w pos=\"NN\" lemma=\"plum\">plums</w> <w pos=\"VB\" lemma=\"ripen\">ripen</w>\n"
        .repeat(9);
    let documents = [
        document("a.txt", tagged),
        document("b.txt", "If a < b and b > c, then {maybe} not. ".repeat(9)),
    ];
    let as_it_is = prepare(&documents, &crate::preparation::settings(|_| ()));
    assert_eq!(as_it_is.survey.traits.mostly_markup, ["a.txt"]);
    let cleaned = prepare(&documents, &Preparation::default());
    assert_eq!(*cleaned.texts[0].text, "plums ripen\n".repeat(9));
    assert!(
        cleaned.survey.traits.mostly_markup.is_empty()
            && cleaned.texts[1].text == documents[1].text
    );
}
