//! Chats, recognised speech and linguists' annotations.

use textkin_corpus::{Format, Hints, Join};

use crate::fixtures::{assert_skipped, described, document, items, left_out, text, with_hints};

const TALK: &str = "Ann Lee: Tea at 4: yes or no?\nBo: Yes, gladly.\nAnn Lee: Good.";

pub fn whatsapp(stamp: &str, notices: [&str; 3]) -> String {
    let [first, media, edited] = notices;
    [
        first,
        "Ann Lee: Tea at 4: yes\nor no?",
        media,
        &format!("Bo: Yes, gladly. {edited}"),
        "Ann Lee: Good.",
    ]
    .map(|message| format!("{stamp}{message}\r\n"))
    .concat()
}

#[test]
fn whatsapp_is_read_in_any_language() {
    let android = [
        "Bo changed the subject to \"Plan: B\"",
        "Bo: <Medien ausgeschlossen>",
        "<This message was edited>",
    ];
    let ios = [
        "Tea: \u{200e}Messages are encrypted.",
        "Bo: \u{200e}<attached: 1-PHOTO.jpg>",
        "\u{200e}image omitted",
    ];
    for (stamp, date, notices) in [
        ("3/14/25, 4:05\u{202f}PM - ", "3/14/25", android),
        ("14.03.25,\u{a0}16:05\u{a0}-\u{a0}", "14.03.25", android),
        ("14/3/2025 4:05 p. m. - ", "14/3/2025", android),
        ("2025-03-14, 16.05 - ", "2025-03-14", android),
        ("\u{200e}[14/03/2025, 16:05:09] ", "14/03/2025", ios),
        ("[14.3.2025 klo 16.05.09] ", "14.3.2025", ios),
    ] {
        let chat = whatsapp(stamp, notices);
        assert_eq!(described(&items("a.txt", &chat)), [format!("a.txt | date={date} | {TALK}")]);
        assert_eq!(left_out("a.txt", chat), "2 notices of calls, media or the like");
    }
}

#[test]
fn angle_brackets_that_were_typed_stay() {
    assert_eq!(
        text("a.txt", "1/5/26, 9:00 - Ann: Fine <said with a sigh>"),
        "Ann: Fine <said with a sigh>"
    );
}

#[test]
fn a_log_or_a_diary_is_no_chat() {
    for line in [
        "[2025-03-14 16:05:09] app.ERROR: disk full\n",
        "2025-03-14 16:05:09 - pump: on\n",
        "3/14/25, 9:00 - Went out early.\n",
    ] {
        assert_eq!(document("a.txt", line.repeat(4)).format, Format::Text, "{line}");
    }
}

#[test]
fn a_chat_can_be_cut_into_days() {
    let chat = "1/5/26, 9:00 - Ann: Tea?\n1/5/26, 9:01 - Bo: Yes.\n1/6/26, 9:00 - Bo: Again?\n1/6/26, 9:05 - Ann: No.";
    let hints = Hints { join: Some(Join::By("date".into())), ..Hints::default() };
    assert_eq!(
        described(&with_hints("a.txt", chat, &hints).items),
        [
            "a/1_5_26 | date=1/5/26 | Ann: Tea?\nBo: Yes.",
            "a/1_6_26 | date=1/6/26 | Bo: Again?\nAnn: No."
        ]
    );
}

pub const TELEGRAM: &str = r#"{"type":"personal_chat","id":7,"messages":[{"type":"service","actor":"Bo","text":""},
{"date":"2025-03-14T16:05:09","from":"Ann Lee","from_id":"user1","text":["Tea at 4: ",{"type":"bold","text":"yes"},"\nor no?"]},
{"from":"Bo","forwarded_from":"Cy","text":"Not my words"},{"from":"Bo","text":"Yes, gladly."},{"from":"Ann Lee","text":"Good."}]}"#;
pub const MESSENGER: &str = r#"{"participants":[],"messages":[{"sender_name":"Zo\u00c3\u00ab","timestamp_ms":1742083200000,"content":"\u00c3\u0087a va"},
{"sender_name":"Bo","timestamp_ms":1741996800001,"photos":[]},{"sender_name":"Bo","timestamp_ms":1741996799000,"content":"Café?"}]}"#;

#[test]
fn telegram_and_messenger_give_turns_in_order() {
    assert_eq!(
        described(&items("a.json", TELEGRAM)),
        [format!("a.json | date=2025-03-14 | {TALK}")]
    );
    assert_eq!(
        left_out("a.json", TELEGRAM),
        "3 words of quoted or forwarded messages and 1 notice of calls, media or the like"
    );
    let account =
        format!(r#"{{"chats":{{"list":[{TELEGRAM},{}]}}}}"#, TELEGRAM.replace(":7,", ":8,"));
    assert_eq!(
        described(&items("a.json", account))[1],
        format!("a/chat 8 | date=2025-03-14 | {TALK}")
    );
    assert_eq!(
        described(&items("a.json", MESSENGER)),
        ["a.json | date=2025-03-14 | Bo: Café?\nZoë: Ça va"]
    );
}

pub const AMAZON: &str = r#"{"results":{"transcripts":[{"transcript":"Tea now? Yes"}],"speaker_labels":{"segments":[
{"speaker_label":"spk_0","items":[{"start_time":"0.1"},{"start_time":"0.5"}]},{"speaker_label":"spk_1","items":[{"start_time":"2.0"}]}]},
"items":[{"start_time":"0.1","alternatives":[{"content":"Tea"},{"content":"Tee"}]},{"start_time":"0.5","alternatives":[{"content":"now"}]},
{"type":"punctuation","alternatives":[{"content":"?"}]},{"start_time":"2.0","alternatives":[{"content":"Yes"}]}]}}"#;

#[test]
fn recognised_speech_has_its_speakers() {
    assert_eq!(text("a.json", AMAZON).replace('\t', " "), "spk_0: Tea now?\nspk_1: Yes");
    assert_eq!(text("a.json", AMAZON.replace("speaker_labels", "unused")), "Tea now? Yes");
    let rev = r#"{"speakers":[{"id":1,"name":"Bo"}],"monologues":[{"speaker":0,"elements":[{"value":"Tea"},{"value":" "},{"value":"now"},{"value":"?"}]},{"speaker":1,"elements":[{"value":"Yes"}]}]}"#;
    assert_eq!(text("a.json", rev), "Speaker 0: Tea now?\nBo: Yes");
}

pub const TEXTGRID: &str = r#"File type = "ooTextFile"
Object class = "TextGrid"
xmin = 0 xmax = 9 tiers? <exists> size = 5 ! 2 "speakers"
item [1]: "IntervalTier" "Ann" 0 9 2  0 2 "Say ""tea""!
Now." 5 9 "Good."
"IntervalTier" "Ann - words" 0 9 2  0 1 "say" 1 2 "tea"
"IntervalTier" "Bo - words" 0 9 3  2 3 "tea" 3 3.5 "sil" 3.5 4e0 "then"
"IntervalTier" "Bo - phones" 0 9 1  2 3 "T"
"TextTier" "beats" 0 9 1  1.5 "H*""#;
pub const ELAN: &str = r#"<ANNOTATION_DOCUMENT><TIME_ORDER><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="900"/><TIME_SLOT TIME_SLOT_ID="b" TIME_VALUE="1000"/></TIME_ORDER>
<TIER TIER_ID="ref@B" PARTICIPANT="Bo"><ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="1" TIME_SLOT_REF1="b"><ANNOTATION_VALUE>story.001</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="ft@B" PARENT_REF="ref@B"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="2" ANNOTATION_REF="1"><ANNOTATION_VALUE>Yes, gladly.</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="tx@B" PARENT_REF="ref@B"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="3" ANNOTATION_REF="1"><ANNOTATION_VALUE>Ja, gern.</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="Zoe"><ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="4" TIME_SLOT_REF1="a"><ANNOTATION_VALUE>Tee?</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="English" PARENT_REF="Zoe"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="5" ANNOTATION_REF="4"><ANNOTATION_VALUE>Tea?</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER></ANNOTATION_DOCUMENT>"#;

#[test]
fn tiers_give_what_was_said_once_and_by_the_clock() {
    assert_eq!(text("a.TextGrid", TEXTGRID), "Ann: Say \"tea\"! Now.\nBo: tea then\nAnn: Good.");
    assert_eq!(left_out("a.TextGrid", TEXTGRID), "4 words of annotation");
    assert_skipped("a.TextGrid", &TEXTGRID[..200], "incomplete");
    let chronological = "\"Praat chronological TextGrid text file\"\n0 4 ! Time domain.\n1\n\"IntervalTier\" \"words\" 0 4\n1 0 1\n\"more\"\n1 1 2\n\"tea\"";
    assert_eq!(text("a.txt", chronological), "more tea");
    assert_eq!(text("a.eaf", ELAN), "Zoe: Tee?\nBo: Ja, gern.");
    assert_eq!(left_out("a.eaf", ELAN), "4 words of annotation");
}

pub const CONLLU: &str = "# newdoc id = fr1\n# meta::genre = news\n1-2\tDu\t_\n1\tDe\t_\n2\tle\t_\n2.1\test\t_\n3\tthé\tx\tSpaceAfter=No\n4\t!\t_\n\n\
    # newdoc\n# speaker = Bo\n# text = No = no.\n# text_fr = Non.\n1\tNo\t_";

#[test]
fn a_treebank_gives_its_sentences_as_they_were_written() {
    assert_eq!(
        described(&items("a.conllu", CONLLU)),
        ["a/fr1 | genre=news | Du thé!", "a/document 2 |  | Bo: No = no."]
    );
    assert_skipped("a.conllu", "1\tA\nplain words", "Line 2");
}
