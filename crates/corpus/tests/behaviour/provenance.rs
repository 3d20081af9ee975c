//! What is recorded of where a document came from, and of what was left behind.

use textkin_corpus::{Format, Hints, Item};

use crate::fixtures::with_hints;

#[test]
fn released_formats_keep_their_ids() {
    use Format::*;
    let ids = "text markdown html docx odt rtf pdf epub srt vtt csv spreadsheet xml mail notebook \
               latex chat json fasta";
    #[rustfmt::skip]
    let formats = [
        Text, Markdown, Html, Docx, Odt, Rtf, Pdf, Epub, Srt, Vtt, Csv, Spreadsheet, Xml, Mail,
        Notebook, Latex, Chat, Json, Fasta,
    ];
    assert_eq!(formats.map(Format::id).join(" "), ids);
    assert!(ids.split(' ').map(Format::from_id).eq(formats.map(Some)));
    assert_eq!(Format::from_id("papyrus"), None);
}

fn origins(name: &str, file: &str, hints: &Hints) -> Vec<(Option<u64>, bool)> {
    let origin = |item| match item {
        Item::Document(document) => (document.row, document.is_named_by_content),
        other => panic!("not a document: {other:?}"),
    };
    with_hints(name, file, hints).items.into_iter().map(origin).collect()
}

#[test]
fn names_in_free_words_are_told_from_identifiers() {
    let sheet = |heading: &str, [a, b]: [&str; 2]| {
        format!("{heading},text\n{a},The tide came in early.\n{b},Nobody saw the boat leave.")
    };
    for (heading, names, is_content) in [
        ("title", ["My divorce", "Debts"], true),
        ("name", ["Ada", "Ben"], true),
        ("id", ["ada@example.org", "ben2@example.org"], true),
        ("id", ["alpha", "beta"], false),
        ("session", ["Visit 1", "P07"], false),
    ] {
        let found = origins("a.csv", &sheet(heading, names), &Hints::default());
        assert_eq!(found, [(Some(2), is_content), (Some(3), is_content)], "{names:?}");
    }
    let chosen = Hints { name_column: Some("title".into()), ..Hints::default() };
    assert!(!origins("a.csv", &sheet("title", ["My divorce", "Debts"]), &chosen)[0].1);
}

#[test]
fn each_of_several_documents_has_its_position() {
    let message = "From a@example.org Mon Jan  5 09:00:00 2026\nSubject: Hi\n\nHello.\n\n";
    let text = "<TEI><text><body><p>Hello.</p></body></text></TEI>";
    for (name, file) in [
        ("a.mbox", message.repeat(2)),
        ("a.fasta", ">x\nACGT\n>y\nTTGA\n".to_owned()),
        ("a.xml", format!("<teiCorpus>{text}{text}</teiCorpus>")),
    ] {
        assert_eq!(origins(name, &file, &Hints::default()), [(Some(1), false), (Some(2), false)]);
    }
}

#[test]
fn footnotes_are_counted_unless_they_are_kept() {
    let left_out = |footnotes| {
        let hints = Hints { footnotes, ..Hints::default() };
        with_hints("a.md", "Rain.[^1]\n\n[^1]: Or was it sleet?", &hints).choices.omissions
    };
    let mut twice = left_out(false);
    twice.merge(&left_out(false));
    assert_eq!(twice.sentence().unwrap(), "Left out: 8 words of footnotes.");
    assert_eq!(left_out(true).sentence(), None);
}
