use std::sync::Arc;

use textkin_corpus::{Cleanup, Document, Length, Preparation, Survey, prepare};

use crate::fixtures::document;

pub fn documents<S: AsRef<str>>(texts: &[S]) -> Vec<Document> {
    texts
        .iter()
        .enumerate()
        .map(|(at, text)| document(&format!("{at}.txt"), text.as_ref()))
        .collect()
}

/// With nothing done unasked.
pub fn settings(change: impl Fn(&mut Preparation)) -> Preparation {
    let mut preparation =
        Preparation { switched_off: Cleanup::ALL.into(), ..Preparation::default() };
    change(&mut preparation);
    preparation
}

fn cleaned(text: &str, change: impl Fn(&mut Preparation)) -> String {
    crate::fixtures::lines(&prepare(&documents(&[text]), &settings(change)).texts[0].text)
        .to_owned()
}

fn survey<S: AsRef<str>>(texts: &[S]) -> Survey {
    prepare(&documents(texts), &settings(|_| ())).survey
}

pub const TALK: &str = "Date: 3 May\n[00:01] T: How are you?\n[00:05] P: Tired.\nShe said: rest.\n\
    00:09 t: At 12:30? #00:00:12-3#\nP (00:15): Yes.\nT: Good.";

#[test]
fn sound_texts_are_not_even_copied() {
    let documents = documents(&["Come at 4:30."]);
    assert!(Arc::ptr_eq(
        &prepare(&documents, &Preparation::default()).texts[0].text,
        &documents[0].text
    ));
}

#[test]
fn each_setting_removes_its_own_kind() {
    let text = "“Don’t,” said É — 12 well-known\n\n  cats.";
    assert_eq!(
        cleaned(text, |p| p.ignore_case = true),
        "“don’t,” said é — 12 well-known\n\n  cats."
    );
    assert_eq!(
        cleaned(text, |p| p.ignore_punctuation = true),
        "Dont said É 12 well known\n\n  cats"
    );
    assert_eq!(
        cleaned(text, |p| p.ignore_digits = true),
        "“Don’t,” said É — well-known\n\n  cats."
    );
    assert_eq!(cleaned(text, |p| p.ignore_layout = true), "“Don’t,” said É — 12 well-known cats.");
    assert_eq!(cleaned("नमस्ते। 你好，世界。", |p| p.ignore_punctuation = true), "नमस्ते 你好世界");
}

#[test]
fn time_stamps_go_and_times_of_day_stay() {
    let expected =
        "Date: 3 May\nT: How are you?\nP: Tired.\nShe said: rest.\nt: At 12:30?\nP: Yes.\nT: Good.";
    assert_eq!(cleaned(TALK, |p| p.strip_timestamps = true), expected);
    assert_eq!(
        cleaned("a\n00:00:01,000 --> 00:00:02,000\nJohn 3:16", |p| p.strip_timestamps = true),
        "a\nJohn 3:16"
    );
}

#[test]
fn a_turn_runs_to_the_next_speaker() {
    let patient = cleaned(TALK, |p| {
        p.dropped_speakers = vec!["t".into(), "Date".into()];
        (p.drop_speaker_tags, p.strip_timestamps) = (true, true);
    });
    assert_eq!(patient, "Tired.\nShe said: rest.\nYes.");
    assert!(!cleaned(TALK, |p| p.dropped_speakers = vec!["P".into()]).contains("rest"));
}

#[test]
fn a_text_that_is_cleaned_away_is_skipped() {
    let prepared = prepare(&documents(&["123", "abc"]), &settings(|p| p.ignore_digits = true));
    assert_eq!((&*prepared.skipped[0].name, prepared.texts[0].origin), ("0.txt", 1));
}

#[test]
fn only_transcripts_have_speakers_and_time_stamps() {
    let talks = survey(&[TALK, TALK]);
    let speakers: Vec<_> =
        talks.speakers.iter().map(|s| (&*s.name, s.turns, s.documents)).collect();
    assert_eq!(speakers, [("P", 4, 2), ("T", 6, 2), ("Date", 2, 2)]);
    assert!(talks.traits.has_timestamps);
    let letter =
        "From: Ann\nTo: Bob\nSubject: Tea\nCome at 4:30.\nNote: bring cake.\nNote: and jam.";
    assert_eq!(survey(&[letter, letter]), Survey::default());
}

#[test]
fn shared_lines_are_reported_and_can_be_dropped() {
    let head = "Department of Letters";
    let texts = ["one", "two", "six"].map(|word| format!("{head}\nYes.\n{}", word.repeat(39)));
    let found = survey(&texts);
    assert_eq!(found.shared_lines, [head]);
    assert!((found.traits.boilerplate.unwrap().1 - 22.0 / 145.0).abs() < 1e-12);
    let prepared = prepare(&documents(&texts), &settings(|p| p.drop_boilerplate = true));
    assert!(prepared.texts.iter().all(|text| text.text.starts_with("Yes.\n")));
    assert_eq!(survey(&[&texts[0]; 8]).traits.boilerplate, None);
    assert_eq!(survey(&texts.map(|text| text + &"x".repeat(1000))).traits.boilerplate, None);
}

#[test]
fn capitals_are_noticed_only_beside_lower_case() {
    assert_eq!(
        survey(&["Some words", "SOME WORDS, Sir", "人人生而自由，在尊严和权利上 UN"])
            .traits
            .in_capitals,
        ["1.txt"]
    );
    assert!(survey(&["ALL", "OF THEM"]).traits.in_capitals.is_empty());
}

#[test]
fn one_tiny_text_does_not_shrink_the_samples() {
    let texts = ["tiny".to_owned(), "word ".repeat(200), "é".repeat(2000), "longer ".repeat(300)];
    let prepared = prepare(&documents(&texts), &settings(|p| p.length = Length::EqualSamples));
    assert_eq!(prepared.skipped[0].name, "0.txt");
    assert_eq!(
        prepared.texts.iter().map(|text| text.text.len()).collect::<Vec<_>>(),
        [1000, 999, 994]
    );
}

#[test]
fn parts_are_even_and_lose_no_word() {
    let documents = documents(&["wörd ".repeat(520), "short".into(), "字".repeat(700)]);
    let parts = prepare(&documents, &settings(|p| p.length = Length::Parts { bytes: 1000 })).texts;
    assert_eq!(parts.iter().map(|part| part.origin).collect::<Vec<_>>(), [0, 0, 0, 1, 2, 2]);
    assert_eq!((&*parts[2].name, &*parts[3].name), ("0.txt (part 3)", "1.txt"));
    assert!(parts[..3].iter().all(|part| part.text.len().abs_diff(1040) < 10));
    assert_eq!(
        parts[..3].iter().map(|part| part.text.trim_end()).collect::<Vec<_>>().join(" "),
        documents[0].text.trim_end()
    );
}
