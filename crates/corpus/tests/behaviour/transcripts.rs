use textkin_corpus::{Document, Hints, Item, Join, Preparation, Prepared, prepare};

use crate::fixtures::{document, docx, named_texts, text, with_hints};

const TURNS: [(&str, &str); 6] = [
    ("Ann Lee", "Where did you grow up?"),
    ("Bo", "By a river, in a small house."),
    ("Ann Lee", "And who lived there with you?"),
    ("Bo", "Two aunts and a very old dog."),
    ("Ann Lee", "Do you ever go back?"),
    ("Bo", "Only when the plums are ripe."),
];

/// `{n}` is the name, `{w}` the words and `{i}` the turn's number.
pub fn laid_out(pattern: &str) -> String {
    let turn = |(number, (name, words)): (usize, (&str, &str))| {
        pattern.replace("{n}", name).replace("{w}", words).replace("{i}", &number.to_string())
    };
    (1..).zip(TURNS).map(turn).collect()
}

fn keeping(documents: &[Document], name: &str) -> Prepared {
    let preparation = Preparation {
        kept_speakers: vec![name.to_owned()],
        drop_speaker_tags: true,
        strip_timestamps: true,
        ..Preparation::default()
    };
    prepare(documents, &preparation)
}

fn in_word(lines: &str) -> Vec<u8> {
    docx(
        &lines
            .lines()
            .map(|line| format!("<w:p><w:r><w:t>{line}</w:t></w:r></w:p>"))
            .collect::<String>(),
    )
}

#[test]
fn every_layout_gives_the_same_speakers_and_words() {
    let cell = |text| format!("<w:tc><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:tc>");
    let table =
        laid_out(&format!("<w:tr>{}{}{}</w:tr>", cell("00:0{i}"), cell("{n}"), cell("{w}")));
    let cue = "00:00:0{i}.000 --> 00:00:0{i}.900\n";
    let segments = laid_out(r#"{"start":{i}.5,"speaker":"{n}","text":" {w}"},"#);
    let mut files: Vec<(&str, Vec<u8>)> = vec![
        ("a.docx", docx(&format!("<w:tbl>{table}</w:tbl>"))),
        (
            "a.vtt",
            format!("WEBVTT\n\n{}", laid_out(&format!("{cue}<v {{n}}>{{w}}</v>\n\n"))).into(),
        ),
        (
            "a.vtt",
            format!("WEBVTT\n\n{}", laid_out(&format!("{{i}}\n{cue}{{n}}: {{w}}\n\n"))).into(),
        ),
        ("a.json", format!(r#"{{"segments":[{}]}}"#, segments.trim_end_matches(',')).into()),
        (
            "a.xml",
            format!(
                "<TEI><text><body>{}</body></text></TEI>",
                laid_out("<sp><speaker>{n}</speaker><l>{w}</l></sp>")
            )
            .into(),
        ),
        (
            "a.tsv",
            format!("start\tend\tspeaker\ttext\n{}", laid_out("{i}\t{i}.9\t{n}\t{w}\n")).into(),
        ),
    ];
    for pattern in [
        "{n}: {w}\n",
        "{n}  0:0{i}\n{w}\n\n",
        "{n} (00:0{i}):\n{w}\n\n",
        "{n} (00:00:0{i}): {w}\n",
        "[{n}] 10:02:0{i}\n{w}\n\n",
        "00:00:0{i} {n}\n{w}\n",
        "00:00:0{i}\t{n}:\t{w}\n",
        "[00:0{i}] {n}: {w}\n",
        "0:0:{i}.120 --> 0:0:{i}.900\n{n}\n{w}\n",
        "[{n}] {w}\n",
        "{n}\n{w}\n\n",
        "{i}  {n}: {w}\n",
        "{i}.\t{n}:\t{w}\n",
    ] {
        files.push(("a.txt", laid_out(pattern).into()));
        files.push(("a.docx", in_word(&laid_out(pattern).replace('>', "&gt;"))));
    }
    let expected: Vec<&str> =
        TURNS.iter().filter(|turn| turn.0 == "Bo").map(|turn| turn.1).collect();
    for (name, file) in files {
        let read = [document(name, &file)];
        let listed = prepare(&read, &Preparation::default()).survey.speakers;
        let listed: Vec<_> = listed.iter().map(|speaker| (&*speaker.name, speaker.turns)).collect();
        assert_eq!(listed, [("Bo", 3), ("Ann Lee", 3)], "{}", read[0].text);
        let kept = &keeping(&read, "bo").texts[0].text;
        assert_eq!(
            kept.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>(),
            expected,
            "{}",
            read[0].text
        );
    }
}

#[test]
fn a_voice_may_have_commas_and_brackets() {
    let vtt = laid_out("00:0{i}.000 --> 00:0{i}.900\n<v {n}>{w}\n\n")
        .replace("Ann Lee", "Lee, Ann (she/her) [Guest]");
    let kept =
        keeping(&[document("a.vtt", format!("WEBVTT\n\n{vtt}"))], "Lee, Ann (she/her) [Guest]");
    assert_eq!(
        &*kept.texts[0].text,
        "Where did you grow up?\nAnd who lived there with you?\nDo you ever go back?\n"
    );
}

pub const CHAT: &str = "@UTF8\n@Begin\n@Participants:\tCHI Target_Child, MOT Mother\n*MOT:\tis that your\n\tboat ? \u{15}10_900\u{15}\n%mor:\tcop|be\n*CHI:\tmy boat .\n*MOT:\tyes .\n@End\n";

#[test]
fn chat_has_no_headers_tiers_or_times() {
    let kept = keeping(&[document("a.cha", CHAT)], "MOT");
    assert_eq!(
        kept.texts[0].text.replace(" ?", "?").replace(" .", "."),
        "is that your boat?\nyes.\n"
    );
}

#[test]
fn rolling_captions_give_each_line_once_and_a_refrain_twice() {
    let rolling = "WEBVTT\n\n00:01.000 --> 00:02.000\none\n\n00:02.000 --> 00:03.000\none\ntwo\n\n00:03.000 --> 00:04.000\ntwo\nthree\n";
    assert_eq!(text("a.vtt", rolling), "one\ntwo\nthree");
    let refrain =
        "1\n00:00:01,000 --> 00:00:02,000\nNo.\n\n2\n00:00:05,000 --> 00:00:06,000\nNo.\n";
    assert_eq!(text("a.srt", refrain), "No.\nNo.");
}

#[test]
fn every_tag_is_listed_and_only_the_kept_speaker_stays() {
    let talk = laid_out("{n}: {w}\n")
        .replace("go back?\n", "go back?\nHomework: keep a diary.\nMother: He never does.\n");
    let prepared = keeping(&[document("a.txt", talk)], "Bo");
    let mut names: Vec<_> =
        prepared.survey.speakers.iter().map(|it| (&*it.name, it.is_kept)).collect();
    names.sort_unstable();
    assert_eq!(names, [("Ann Lee", false), ("Bo", true), ("Homework", false), ("Mother", false)]);
    assert_eq!(prepared.texts[0].text.lines().count(), 3);
    assert_eq!(
        keeping(&[document("a.txt", laid_out("{n}: {w}\n"))], "Cy").survey.absent_speakers,
        ["Cy"]
    );
}

#[test]
fn each_speaker_can_be_a_text() {
    let documents =
        [document("a.txt", laid_out("{n}: {w}\n")), document("b.txt", "No one speaks here.")];
    let texts =
        prepare(&documents, &Preparation { by_speaker: true, ..Preparation::default() }).texts;
    let names: Vec<_> = texts.iter().map(|text| &*text.name).collect();
    assert_eq!(names, ["a.txt (Ann Lee)", "a.txt (Bo)", "b.txt"]);
    assert_eq!(
        &*texts[0].text,
        "Where did you grow up?\nAnd who lived there with you?\nDo you ever go back?\n"
    );
}

#[test]
fn rows_are_joined_with_their_speakers_and_the_labels_that_they_share() {
    let sheet = "talk,who,place,code,text\nx,A,Oslo,1,How are you?\n,B,,2,Quite well today.\ny,A,Rome,1,And now?\nx,A,Oslo,3,That is good.";
    let hints = Hints { join: Some(Join::By("Talk".into())), ..Hints::default() };
    let items = with_hints("s.csv", sheet, &hints).items;
    assert_eq!(
        named_texts(&items),
        [
            ("s/x", "A: How are you?\nB: Quite well today.\nA: That is good."),
            ("s/y", "A: And now?")
        ]
    );
    assert!(
        matches!(&items[1], Item::Document(it) if it.row == Some(4) && it.labels == [("place".into(), "Rome".into())])
    );

    let unjoined = format!(
        "talk,speaker,text\n{}{}",
        laid_out("x,{n},\"{w}\"\n"),
        laid_out("y,{n},\"{w}\"\n")
    );
    let doubts = with_hints("s.csv", unjoined, &Hints::default()).choices.layout.unwrap().doubts;
    assert!(doubts[0].1.contains("Join the rows by “talk”"), "{doubts:?}");
}
