//! Files with a document a record: references, news and other tools' corpora.

use textkin_corpus::Item;

use crate::fixtures::{described, docx, items, left_out, only, zip};

pub const RIS: &str = "Provider: A library\n\nTY  - JOUR\nID  - a1\nAU  - Lee, Ann\nAU  - Orr, Bo\nT1  - On tides\nY1  - 2020/03//\n\
    N2  - They rise\nUK-wide by 5%.\nKW  - sea\nER  -\nTY  - BOOK\nTI  - Moons\nER  - \n";
pub const BIBTEX: &str = r#"% Saved by hand
@String{sea = "Sea " # {Notes}}
@comment{not, a = {record}}
@Article{Lee 2020, author = {L{\'e}e, Ann and Orr, Bo}, title = "On {"}{T}ides{"}", journal = sea, date = {2020-03},
  abstract = {Up 5% from $3 to $4, \emph{always}; ask a@b.}}
@book{broken, title = {Open, year = 2020
@book(moons, title = {Moons $x^2$ at night})"#;

#[test]
fn a_reference_is_its_title_and_abstract() {
    for name in ["a.ris", "a.txt"] {
        assert_eq!(
            described(&items(name, RIS)),
            [
                "a/a1 | type=JOUR; author=Lee, Ann; year=2020 | On tides\nThey rise UK-wide by 5%.",
                "a/record 2 | type=BOOK | Moons"
            ]
        );
    }
    assert_eq!(items("a.ris", RIS.replace("  - ", "\u{a0} – ")), items("a.ris", RIS));
    assert_eq!(left_out("a.ris", RIS), "3 words in other fields");
    assert_eq!(
        described(&items("a.bib", BIBTEX)),
        [
            "a/Lee 2020 | type=article; author=Lée, Ann; journal=Sea Notes; year=2020 | On \"Tides\"\nUp 5% from $3 to $4, always; ask a@b.",
            "a/moons | type=book | Moons at night",
            "skipped a.bib (entry 4)"
        ]
    );
}

#[test]
fn pubmed_gives_the_same_in_both_its_forms() {
    let tagged = |id| {
        format!(
            "PMID- {id}\nDP  - 2020 Mar\nTI  - On tides\nAB  - They rise in \n      CO2 - rich seas.\nJT  - Sea Notes\n\n"
        )
    };
    let xml = |id| {
        format!(
            "<PubmedArticle><PMID>{id}</PMID><PubDate><Year>2020</Year><Month>03</Month></PubDate><Title>Sea Notes</Title>\
             <ArticleTitle>On tides</ArticleTitle><AbstractText>They rise in CO<sub>2</sub> - rich seas.</AbstractText></PubmedArticle>"
        )
    };
    let expected = [11, 12].map(|id| {
        format!("a/{id} | year=2020; journal=Sea Notes | On tides\nThey rise in CO2 - rich seas.")
    });
    assert_eq!(described(&items("a.txt", tagged(11) + &tagged(12))), expected);
    assert_eq!(
        described(&items(
            "a.xml",
            format!("<PubmedArticleSet>{}{}</PubmedArticleSet>", xml(11), xml(12))
        )),
        expected
    );
}

pub const NEXIS: &str = "   1 of 2 DOCUMENTS\n\n   Sea Post\n\n   March 14, 2025 Friday\n   Edition 1\n\nFloods of 1953\n\nBYLINE: Ann Lee\n\nSECTION: NEWS; Pg. 2\n\n\
    LENGTH: 9 words\n\nDATELINE: Ely\n\nMAYOR: We are ready.\n\nSUBJECT: he asked.\n\nNobody knew.\n\nGRAPHIC: A dyke\n\nLOAD-DATE: March 15, 2025\n\n   Copyright 2025 Sea Post\n\n";

#[test]
fn a_news_article_is_its_headline_and_body() {
    let read = "source=Sea Post; date=March 14, 2025; author=Ann Lee; section=NEWS | Floods of 1953\nMAYOR: We are ready.\nSUBJECT: he asked.\nNobody knew.";
    let expected = [1, 2].map(|place| format!("a/article {place} | {read}"));
    assert_eq!(
        described(&items("a.txt", format!("Download Request\n\n{}", NEXIS.repeat(2)))),
        expected
    );
    let newer = "Floods of 1953|Sea Post|March 14, 2025 Friday|Copyright 2025 Sea Post|Byline: Ann Lee|Section: NEWS; Pg. 2|Length: 9 words|Body|\
                 MAYOR: We are ready.|SUBJECT: he asked.|Nobody knew.|Load-Date: March 15, 2025|End of Document|";
    let paragraphs: String =
        newer.repeat(2).split('|').map(|line| format!("<w:p><w:t>{line}</w:t></w:p>")).collect();
    assert_eq!(described(&items("a.docx", docx(&paragraphs))), expected);
    assert_eq!(
        items("a.txt", "1 of 2 documents\n\nA deed.\n\n2 of 2 documents\n\nA will.").len(),
        1
    );
}

pub const PROJECT: &str = r#"<Project><Variables><Variable guid="v" name="age"/></Variables>
<Cases><Case name="Ann"><VariableValue><VariableRef targetGUID="v"/> <IntegerValue>41</IntegerValue></VariableValue><SourceRef targetGUID="1"/></Case></Cases>
<Sources><TextSource guid="1" name="First" plainTextPath="internal://A.txt" richTextPath="internal://b.docx"/>
<TextSource guid="2" name="Second"><Description>Skim it</Description><PlainTextContent>Within.</PlainTextContent></TextSource>
<AudioSource guid="3" name="Third" path="relative:///x.mp3"><Transcript richTextPath="internal://b.docx"/></AudioSource>
<TextSource name="Linked" plainTextPath="absolute:///x.txt"/><PictureSource name="Photo"/></Sources>
<Notes><Note plainTextPath="internal://memo.txt"/></Notes><Sets><Set name="Pilot"><MemberSource targetGUID="2"/></Set></Sets></Project>"#;

pub fn qdpx(project: &str) -> Vec<u8> {
    let rich = docx("<w:p><w:t>Rich.</w:t></w:p>");
    zip(&[
        ("My.qde", project.as_bytes()),
        ("Sources/a.txt", b"Plain."),
        ("Sources/b.docx", &rich),
        ("Sources/memo.txt", b"Recode."),
    ])
}

#[test]
fn a_qda_project_gives_its_sources_with_their_variables() {
    assert_eq!(
        described(&items("a.qdpx", qdpx(PROJECT))),
        [
            "a/First | age=41; case=Ann | Plain.",
            "a/Second | set=Pilot | Within.",
            "a/Third |  | Rich.",
            "skipped a/Linked",
            "skipped a/Photo"
        ]
    );
    assert_eq!(left_out("a.qdpx", qdpx(PROJECT)), "1 memo");
}

#[test]
fn oranges_header_is_no_data() {
    let rows = "sea\tx\tThe tide is out.\nsea\ty\tThe boats lie dry.\n";
    for header in [
        "kind\tcode\tsaid\nsea land\td\tstring\nclass\tignore\tmeta include=True\n",
        "kind\tcode\tsaid\nd\td\ts\nc\ti\n",
        "kind\tcode\tsaid\n\t\t\nclass\tignore\tmeta\n",
        "Harbour notes\n\nkind\tcode\tsaid\ndiscrete\td\tstring\nclass\tignore\tmeta\n",
        "cD#kind\ti#code\tmS#said\n",
    ] {
        let read = described(&items("a.tab", format!("{header}{rows}")));
        let after_names: Vec<_> = read.iter().map(|it| it.split_once(" | ").unwrap().1).collect();
        assert_eq!(
            after_names,
            ["kind=sea | The tide is out.", "kind=sea | The boats lie dry."],
            "{header}"
        );
    }
    let Item::Table(table) = only("a.tab", "x\ty\nc\tcontinuous\n\t\n1.5\t2\n3\t4.5\n") else {
        panic!()
    };
    assert_eq!(table.cells, [[Some(1.5), Some(2.0)], [Some(3.0), Some(4.5)]]);
}
