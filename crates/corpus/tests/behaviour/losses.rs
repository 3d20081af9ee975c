//! Ordinary files lose no word and gain none, and what is left out on purpose is counted.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::fixtures::{assert_skipped, described, docx, items, left_out, odt, text, zip};
use crate::formats::{DOCX, HTML, ODT, RTF};

fn sorted_words(text: &str) -> Vec<&str> {
    let mut words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    words.sort_unstable();
    words
}

#[test]
fn a_table_keeps_every_word_whatever_it_is_taken_for() {
    const COLUMNS: [&[&str]; 6] = [
        &["Ann", "Bo", ""],
        &["Ann<br>00:12", "Bo<br>(a visitor)", "Speaker"],
        &["How far is the mill?", "Not far [laughs] at all.", ""],
        &["09:15", "10:00"],
        &["7", "21", "T3", ""],
        &["Geology", "Singing", "Name"],
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut transcripts = 0;
    for _ in 0..1500 {
        let columns: Vec<_> =
            (0..rng.random_range(2..5)).map(|_| *COLUMNS.choose(&mut rng).unwrap()).collect();
        let (mut html, mut plain) = ("<table>".to_owned(), "End".to_owned());
        for _ in 0..rng.random_range(2..8) {
            html += "<tr>";
            for column in &columns[..columns.len() - usize::from(rng.random_ratio(1, 9))] {
                let cell = column.choose(&mut rng).unwrap();
                html += &format!("<td>{cell}");
                plain += &format!(" {}", cell.replace("<br>", " "));
            }
        }
        let read = text("a.html", html.clone() + "</table>End");
        assert_eq!(sorted_words(&read), sorted_words(&plain), "{html}");
        transcripts += usize::from(read.contains("Ann: "));
    }
    assert!(transcripts > 10, "{transcripts}");
}

#[test]
fn a_timetable_is_no_transcript() {
    let rows = [("Gym", "Judo"), ("Yard", "Tag"), ("Gym", "Yoga"), ("Yard", "Golf")];
    let table = rows
        .map(|(room, sport)| format!("<tr><td>{room}<td>{sport}<td>Bring your own shoes"))
        .concat();
    assert!(
        text("a.html", format!("<table>{table}"))
            .starts_with("Gym\nJudo\nBring your own shoes\nYard\n")
    );
}

#[test]
fn word_hides_text_by_styles_and_their_ancestors() {
    let styles = r#"<w:styles><w:style w:styleId="Key"><w:rPr><w:vanish/></w:rPr></w:style>
        <w:style w:styleId="Heir"><w:basedOn w:val="Key"/></w:style>
        <w:style w:styleId="Shown"><w:basedOn w:val="Key"/><w:rPr><w:vanish w:val="0"/></w:rPr></w:style></w:styles>"#;
    let run = |properties: &str, word: &str| {
        format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{word} </w:t></w:r>")
    };
    let style = |id: &str| format!(r#"<w:rStyle w:val="{id}"/>"#);
    let body = format!(
        r#"<w:document><w:p>{}{}{}</w:p><w:p><w:pPr><w:pStyle w:val="Heir"/></w:pPr>{}{}{}</w:p></w:document>"#,
        run(&style("Heir"), "no"),
        run(&style("Shown"), "one"),
        run(&(style("Key") + r#"<w:vanish w:val="false"/>"#), "two"),
        run("", "nor this"),
        run(&style("Key"), "three"),
        run(r#"<w:vanish w:val="0"/>"#, "four"),
    );
    let file = zip(&[
        ("word/document.xml", &*body),
        ("word/styles.xml", styles),
        ("word/header2.xml", "<w:hdr><w:p><w:t>Mo</w:t><w:t>ck exam</w:t></w:p></w:hdr>"),
        ("word/comments.xml", "<w:comments><w:p><w:t>Why?</w:t></w:p></w:comments>"),
    ]);
    assert_eq!(text("a.docx", &file), "one two\nthree four");
    assert_eq!(
        left_out("a.docx", file),
        "3 words of hidden text, 1 word of comments and 2 words of page headers or footers"
    );
}

#[test]
fn each_reader_counts_what_it_leaves_out() {
    assert_eq!(left_out("a.docx", docx(DOCX)), "1 word of hidden text and 1 word of deleted text");
    assert_eq!(
        left_out("a.odt", odt(ODT)),
        "1 word of footnotes, 1 word of deleted text and 1 word of comments"
    );
    assert_eq!(
        left_out("a.rtf", RTF),
        "1 word of footnotes, 1 word of hidden text, 1 word of deleted text and 1 word of page headers or footers"
    );
    assert_eq!(
        left_out("a.html", HTML.to_owned() + "<p hidden>Not <b>yet</b>"),
        "2 words of hidden text and 1 word of menus"
    );
    assert_eq!(left_out("a.ipynb", crate::editions::NOTEBOOK), "1 word of program output");
    assert_eq!(left_out("a.txt", "All of it."), "");
}

#[test]
fn rtf_gives_the_unicode_spelling_once() {
    let rtf = r"{\rtf1 To {\upr{Gda?sk}{\*\ud{Gda\u324?sk}}}{\info{\upr{\title a}{\*\ud{\title b}}}} by sea}";
    assert_eq!(text("a.rtf", rtf), "To Gdańsk by sea");
}

#[test]
fn a_terminals_codes_are_not_words() {
    let log = "\u{1b}[38;5;196mfailed\u{1b}[0m\tat \u{1b}]8;;file:///x\u{1b}\\café\u{1b}]8;;\u{7}\u{1b}(B [3m]\n\u{1b}_\nnext line of the log";
    assert_eq!(text("a.log", log), "failed\tat café [3m]\n\nnext line of the log");
}

#[test]
fn captions_that_do_not_roll_keep_what_is_said_twice() {
    let cues = |step: usize, lines: &[&str]| {
        let cue = |(at, line)| {
            format!("00:{:02}.000 --> 00:{:02}.000\n{line}\n\n", at * step, at * step + 2)
        };
        format!("WEBVTT\n\n{}", lines.iter().enumerate().map(cue).collect::<String>())
    };
    let spoken = ["No", "No no", "No no no", "Run", "Run"];
    assert_eq!(text("a.vtt", cues(2, &spoken)), spoken.join("\n"));
    assert_eq!(text("a.vtt", cues(9, &["a\nb", "b\nc", "c\nd"])), "a b\nb c\nc d");
    let growing = ["so", "so we", "so we left", "so we left it"];
    assert_eq!(text("a.vtt", cues(9, &growing)), growing.join("\n"));
    assert_eq!(text("a.vtt", cues(2, &growing)), "so\nwe\nleft\nit");
    assert_eq!(left_out("a.vtt", cues(2, &growing)), "6 words that rolling captions repeat");
}

fn tei(body: &str) -> String {
    format!("<TEI><teiHeader><note>A card</note></teiHeader><text><body>{body}</body></text></TEI>")
}

#[test]
fn tei_gives_one_reading_in_order_with_its_words_apart() {
    for (body, expected) in [
        ("<p>A <app><rdg>red</rdg><rdg>rid</rdg></app> hen</p>", "A red hen"),
        ("<p>A <app>\n<rdg>fat </rdg>\n<lem/>\n</app>hen</p>", "A hen"),
        (
            "<p><app><rdg>x</rdg><rdgGrp><rdg>y</rdg><lem>A <app><lem>hen</lem><rdg>z</rdg></app></lem></rdgGrp></app></p>",
            "A hen",
        ),
        (
            "<p>A h<subst> <del>a</del> <add>e</add> </subst>n<app from='#a'><lem>hen</lem></app></p>",
            "A hen",
        ),
        (
            "<p><w>A</w><choice><sic><w>han</w></sic><corr><w>hen</w></corr></choice><note>so</note><w>lays</w></p>",
            "A hen lays",
        ),
        (
            "<p><w>A</w><pc>(</pc><w><w>moor</w><w>hen</w></w><pc>)</pc><w>is</w>\n<w join='left'>n’t</w></p>",
            "A(moorhen) isn’t",
        ),
        (
            "<p><s>One.</s><s>Two.</s> <persName><forename>Ann</forename><surname>Lee</surname></persName></p>",
            "One. Two. Ann Lee",
        ),
        ("<p><w>A</w><num>2</num><w>egg</w><w join='right'>day</w><w>s</w></p>", "A 2 egg days"),
        ("<p><w>I </w><w>do</w><w>n’t </w><w>mind </w></p>", "I don’t mind"),
        (
            "<p>She read:<floatingText><front><p>Dear Bo</p></front><body><p>Come.</p></body></floatingText>and wept.</p>",
            "She read:\nDear Bo\nCome.\nand wept.",
        ),
        (
            "<annotationBlock who='#A'><u><w>so</w><pause/><w>yes</w></u><spanGrp><span>rising</span></spanGrp></annotationBlock><u who='#B'>no</u>",
            "A: so yes\nB: no",
        ),
    ] {
        assert_eq!(text("a.xml", tei(body)), expected, "{body}");
    }
    let edition = tei("<p><fw>12</fw>A <choice><orig>olde henne</orig><reg>hen</reg></choice></p>");
    assert_eq!(
        left_out("a.xml", edition),
        "1 word of page headers or footers, 2 words of front or back matter and 2 words of variant readings"
    );
}

#[test]
fn other_xml_is_not_read_by_the_rules_of_tei() {
    let report = "<file><front>Cover</front><body>Fell</body><incident>A slip</incident><choice><a>Yes</a><a>No</a></choice></file>";
    assert_eq!(text("a.xml", report), "Cover\nFell\nA slip\nYes\nNo");
    assert_eq!(text("a.xml", "<notes><note>Buy figs.</note></notes>"), "Buy figs.");
}

#[test]
fn entities_are_expanded_within_a_limit() {
    let file = r#"<!DOCTYPE a [<!-- <!ENTITY b "no"> --><!ENTITY b 'a "hen"'><!ENTITY b "no">
        <!ENTITY c "<p>&b; &#233;</p>"><!ENTITY d SYSTEM "d.xml">]><a>&c;<p>&d;end</p></a>"#;
    assert_eq!(text("a.xml", file), "a \"hen\" é\nend");
    assert_eq!(left_out("a.xml", file), "1 reference to text that is defined outside the file");
    let doubling =
        (0..20).map(|at| format!("<!ENTITY e{} '&e{at};&e{at};'>", at + 1)).collect::<String>();
    let large = format!(
        "<!DOCTYPE a [<!ENTITY e0 '<!--{}-->'>{doubling}]><a>&e20;</a>",
        "x".repeat(1 << 16)
    );
    assert_skipped("a.xml", large, "more than 8 MB");
    assert_skipped("a.xml", "<!DOCTYPE a [<!ENTITY b '&b;'>]><a>&b;</a>", "32 deep");
}

#[test]
fn json_gives_the_texts_of_every_list() {
    let lists = r#"{"about":"two words","2024":{"posts":[{"text":"It rained all of May."}]},"2025":{"posts":[{"text":"June was very dry."}],"replies":[{"body":"So was July, they say."}]}}"#;
    assert_eq!(
        described(&items("a.json", lists))
            .iter()
            .map(|it| it.split_once(" | ").unwrap().1)
            .collect::<Vec<_>>(),
        [
            "list=2024.posts | It rained all of May.",
            "list=2025.posts | June was very dry.",
            "list=2025.replies | So was July, they say."
        ]
    );
    assert_eq!(left_out("a.json", lists), "2 words in other fields");
    for two in [
        r#"{"a":["It rained all of May.","June was very dry."],"b":["So was July, they say.","August I have forgotten."]}"#,
        r#"{"a":[{"q":"Did it rain in May?"},{"q":"And was June dry?"}],"b":[{"r":"It did, they say."},{"r":"That I have forgotten."}]}"#,
    ] {
        assert_eq!(
            described(&items("a.json", two)).iter().filter(|it| it.contains("list=")).count(),
            4,
            "{two}"
        );
    }
    let nested = r#"[{"id":1,"notes":[{"body":"It rained all of May."},{"body":"June was dry."}]},{"id":2,"notes":[{"body":"So was July, they say."}]}]"#;
    assert_eq!(
        described(&items("a.json", nested))[0],
        "a/1 |  | It rained all of May.\nJune was dry."
    );
}

#[test]
fn a_start_makes_speech_only_if_it_is_a_time_in_a_recording() {
    let count = |starts: [&str; 2], more: &str| {
        let records = starts.map(|start| {
            format!(r#"{{"start":{start},"end":{start},{more}"text":"It began like any other."}}"#)
        });
        let counts = [
            items("a.json", format!("[{}]", records.join(","))),
            items("a.jsonl", records.join("\n")),
        ];
        assert_eq!(counts[0].len(), counts[1].len());
        counts[0].len()
    };
    assert_eq!(count(["0", "2.5"], ""), 1);
    assert_eq!(count(["1914", "1939"], ""), 2);
    assert_eq!(count(["1741910400", "1741996800"], ""), 2);
    assert_eq!(count(["3", "40"], r#""votes":7,"#), 2);
    assert_eq!(count(["40", "3"], ""), 2);
    assert_eq!(count(["3", "40"], r#""genre":"memoir","#), 2);
    assert_eq!(count([r#""May 1914""#, r#""June 1939""#], ""), 2);
}

#[test]
fn json_as_python_and_javascript_write_it_is_read() {
    let cut = r#"[{"id":1,"n":NaN,"text":"\ude00NaN is \\ud83d no \ud83d\ude00 \ud83d"},{"id":2,"n":-Infinity,"text":"Nor is this one, \"Infinity\"."}]"#;
    assert_eq!(
        described(&items("a.json", cut)),
        [
            "a/1 |  | \u{fffd}NaN is \\ud83d no 😀 \u{fffd}",
            "a/2 |  | Nor is this one, \"Infinity\"."
        ]
    );
}
