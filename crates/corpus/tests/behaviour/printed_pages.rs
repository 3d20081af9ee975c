//! PDF, and the formats of scanned pages and of articles.

use crate::fixtures::{described, items, left_out, pdf, pdf_in_font, pdf_of_pages, text};

const FONT: &str = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";

/// Each line with its height on the page.
fn pages(count: usize, lines: impl Fn(usize) -> Vec<(u32, String)>) -> Vec<u8> {
    let drawn = |(y, line): (u32, String)| format!("BT /F 10 Tf 72 {y} Td ({line}) Tj ET\n");
    pdf_of_pages(
        FONT,
        &Vec::from_iter(
            (0..count).map(|page| lines(page).into_iter().map(drawn).collect::<String>()),
        ),
        "",
    )
}

const BODY: [&str; 6] = [
    "the tide was turn-",
    "ing when we",
    "left the quay",
    "and rowed out",
    "past the bar",
    "at dusk",
];
const READ: &str =
    "the tide was turning when we\nleft the quay\nand rowed out\npast the bar\nat dusk";

#[test]
fn running_heads_and_page_numbers_are_left_out() {
    let sides = pages(6, |page| {
        let head = [format!("{} Sea Notes", page + 40), format!("Ann Lee {}", page + 40)][page % 2]
            .clone();
        vec![
            (740, head),
            (700, BODY[page].into()),
            (92, "Draft".into()),
            (80, format!("Page {} of 6", page + 1)),
        ]
    });
    assert_eq!(text("a.pdf", &sides), READ);
    assert_eq!(left_out("a.pdf", sides), "30 words of page headers or footers");
    let by_section = pages(6, |page| {
        vec![(740, format!("{} {}", BODY[5 - page], page + 7)), (700, BODY[page].into())]
    });
    assert_eq!(text("a.pdf", by_section), READ);
    let preface = pages(6, |page| {
        vec![(700, BODY[page].into()), (90, ["vii", "viii", "ix", "x", "xi", "xii"][page].into())]
    });
    assert_eq!(text("a.pdf", preface), READ);
    assert_eq!(
        text("a.pdf", pages(1, |_| vec![(700, "Only this".into()), (90, "- 1 -".into())])),
        "Only this"
    );
    let tagged = "/Artifact<</Type/Pagination>>BDC BT /F 10 Tf 72 740 Td (Head) Tj ET EMC BT /F 10 Tf 72 700 Td (Body) Tj ET";
    assert_eq!(text("a.pdf", pdf(tagged, "")), "Body");
}

#[test]
fn lines_of_the_body_that_recur_at_an_edge_stay() {
    let interview = pages(6, |page| {
        let first = if page < 2 { "Interviewer" } else { BODY[page] };
        vec![
            (720, first.into()),
            (696, format!("said {}", BODY[page])),
            (90, format!("{} See {}", page + 1, BODY[5 - page])),
        ]
    });
    assert_eq!(left_out("a.pdf", interview), "");
    let refrain =
        pages(3, |page| vec![(720, "Row on, row on".into()), (708, BODY[page + 1].into())]);
    assert_eq!(left_out("a.pdf", refrain), "");
    assert_eq!(
        left_out("a.pdf", pages(2, |page| vec![(400, BODY[2].repeat(page))])),
        "1 page without text"
    );
}

#[test]
fn bitmap_fonts_are_read_by_the_encodings_of_tex() {
    let in_bitmaps = |codes: &[u8]| {
        let names: String = codes.iter().map(|code| format!("{code}/a{code} ")).collect();
        let font = format!(
            "<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/Encoding<</Differences[{names}]>>>>"
        );
        let hex: String = codes.iter().map(|code| format!("{code:02x}")).collect();
        text("a.pdf", pdf_in_font(&font, &format!("BT /F 10 Tf 72 400 Td <{hex}> Tj ET"), ""))
    };
    assert_eq!(in_bitmaps(b"\x0cne,o\x0ece,gro\x19,Du\x14san"), "fine,office,groß,Dušan");
    assert_eq!(
        in_bitmaps(b"\x1cne,o\x1ece,gro\xff,\x8a\xf3d\xb9,\x10\xf7uf\x11"),
        "fine,office,groß,Łódź,“œuf”"
    );
}

#[test]
fn accents_that_were_typed_for_other_marks_stay() {
    // In the standard encoding, 301 is a grave accent and 302 an acute one.
    let read =
        |line: &str| text("a.pdf", pdf(&format!("BT /F 12 Tf 50 400 Td ({line}) Tj ET"), ""));
    assert_eq!(read(r"we\302re sure it\302s \301echo\301"), "we´re sure it´s `echo`");
    assert_eq!(read(r"kto\302s ma pi\302oro \301a"), "ktoś ma pióro à");
}

pub const ALTO: &str = r#"<?xml version="1.0"?><a:alto xmlns:a="x"><a:Description><a:fileName>scan</a:fileName></a:Description><a:Page>
<a:TopMargin><a:TextLine><a:String CONTENT="Sea"/><a:String CONTENT="Notes"/></a:TextLine></a:TopMargin><a:PrintSpace>
<a:TextLine><a:String CONTENT="Salt"/><a:SP/><a:String CONTENT="&amp;"><a:ALTERNATIVE>8</a:ALTERNATIVE></a:String>
<a:String CONTENT="Zuk" SUBS_TYPE="HypPart1" SUBS_CONTENT="Zucker"/><a:HYP CONTENT="-"/></a:TextLine>
<a:TextLine><a:String CONTENT="ker" SUBS_TYPE="HypPart2" SUBS_CONTENT="Zucker"/><a:String CONTENT="were"/><a:String CONTENT="DE"/><a:HYP CONTENT="-"/></a:TextLine>
<a:TextLine><a:String CONTENT="AR."/></a:TextLine></a:PrintSpace></a:Page></a:alto>"#;
pub const PAGE: &str = r#"<PcGts><Page><ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="a"/>
<OrderedGroupIndexed index="2"><RegionRefIndexed index="0" regionRef="b"/></OrderedGroupIndexed></OrderedGroup></ReadingOrder>
<TextRegion id="c"><TextEquiv><Unicode>Last.</Unicode></TextEquiv></TextRegion>
<TextRegion id="a"><TextLine><Word><TextEquiv><Unicode>per</Unicode></TextEquiv></Word><Word><TextEquiv><Unicode>too.</Unicode></TextEquiv></Word></TextLine></TextRegion>
<TextRegion id="b"><TextLine><Word><TextEquiv><Unicode>Salt</Unicode></TextEquiv></Word><TextEquiv index="2"><Unicode>Sa1t</Unicode></TextEquiv>
<TextEquiv index="1"><Unicode>Salt, pep¬</Unicode></TextEquiv></TextLine><TextEquiv><Unicode>Salt, pep¬</Unicode></TextEquiv></TextRegion>
<TextRegion custom="structure {type:page-number;}"><TextEquiv><Unicode>7</Unicode></TextEquiv></TextRegion></Page></PcGts>"#;
pub const JATS: &str = r#"<article><front><journal-meta><journal-title>Sea Notes</journal-title></journal-meta><article-meta>
<title-group><article-title>On <italic>tides</italic></article-title></title-group><pub-date><year>2020</year></pub-date>
<abstract><p>They turn.</p></abstract></article-meta></front><body><sec><title>Why</title>
<p>The moon<xref ref-type="bibr">3</xref> pulls <inline-formula><tex-math>x^2</tex-math></inline-formula> (<xref ref-type="fig">Figure 1</xref>).</p>
<table><tr><td>high</td><td>low</td></tr></table></sec></body><back><fn-group><fn><p>Mostly.</p></fn></fn-group><ref-list><ref><article-title>Moons</article-title></ref></ref-list></back></article>"#;

#[test]
fn scanned_pages_give_each_word_once_and_in_reading_order() {
    assert_eq!(text("a.xml", ALTO), "Salt & Zucker\nwere DEAR.");
    assert_eq!(left_out("a.xml", ALTO), "2 words of page headers or footers");
    assert_eq!(text("a.xml", PAGE), "Salt, pepper too.\nLast.");
}

#[test]
fn an_article_is_its_title_abstract_and_body() {
    let read = "journal=Sea Notes; year=2020 | On tides\nThey turn.\nWhy\nThe moon pulls (Figure 1).\nhigh\nlow";
    assert_eq!(described(&items("a.nxml", JATS)), [format!("a.nxml | {read}")]);
    assert_eq!(
        left_out("a.nxml", JATS),
        "1 word of footnotes, 1 word of front or back matter, 1 formula and 1 citation"
    );
    let set = format!("<pmc-articleset>{JATS}\n{JATS}\n</pmc-articleset>");
    assert_eq!(
        described(&items("a.xml", set)),
        [format!("a/text 1 | {read}"), format!("a/text 2 | {read}")]
    );
}
