//! The clean-ups that are made unasked: each restores a spoilt collection, and spares a sound one.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_corpus::{Cleanup, Preparation, Prepared, prepare};

use crate::preparation::documents;

fn by_default<S: AsRef<str>>(texts: &[S]) -> Prepared {
    prepare(&documents(texts), &Preparation::default())
}

fn texts_of(prepared: &Prepared) -> Vec<&str> {
    prepared.texts.iter().map(|text| text.text.trim_end()).collect()
}

fn record(prepared: &Prepared) -> Vec<(Cleanup, usize)> {
    prepared
        .survey
        .traits
        .cleanups
        .iter()
        .map(|done| (done.cleanup, done.documents.len()))
        .collect()
}

#[track_caller]
fn assert_left_alone<S: AsRef<str>>(texts: &[S]) {
    let prepared = by_default(texts);
    assert_eq!(texts_of(&prepared), Vec::from_iter(texts.iter().map(AsRef::as_ref)));
    assert_eq!(record(&prepared), []);
}

/// Sentences of random words, one to a line.
fn prose(seed: u64, count: usize, lines: usize) -> Vec<String> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let words = ["plum", "Lisbon", "straße", "ripens", "I", "under", "old", "NASA", "walls", "été"];
    let mut sentence = || {
        let middle: Vec<&str> = (0..12).map(|_| *words.choose(&mut random).unwrap()).collect();
        format!("{} {}.", ["Then", "But", "Still"].choose(&mut random).unwrap(), middle.join(" "))
    };
    (0..count).map(|_| Vec::from_iter((0..lines).map(|_| sentence())).join("\n")).collect()
}

const NOTICE: &str =
    "This answer was given in confidence to the Office of Surveys, and may not be passed on.";

fn stamped(text: &str, stamp: fn(usize) -> String) -> String {
    text.lines().enumerate().map(|(at, line)| format!("{}{line}\n", stamp(at))).collect()
}

/// It is given a text and its number.
type Spoil = fn(&str, usize) -> String;

const SPOILS: [(Cleanup, Spoil); 15] = [
    (Cleanup::Gutenberg, |text, at| {
        format!(
            "Title: Book {at}\n*** START OF THE PROJECT GUTENBERG EBOOK {at} ***\n{text}\n*** END OF THE PROJECT GUTENBERG EBOOK {at} ***\nThe licence."
        )
    }),
    (Cleanup::TimeStamps, |text, _| stamped(text, |at| format!("[00:{at:02}:07] "))),
    (Cleanup::TimeStamps, |text, _| stamped(text, |at| format!("{at}:15\n"))),
    (Cleanup::TimeStamps, |text, _| stamped(text, |at| format!("2021-03-04T10:{at:02}:07Z "))),
    (Cleanup::TimeStamps, |text, _| stamped(text, |at| format!("4/3/21, 9:{at:02} PM - "))),
    (Cleanup::TimeStamps, |text, _| stamped(text, |at| format!("[04.03.21, 09:{at:02}:07] "))),
    (Cleanup::TimeStamps, |text, _| text.replace('.', ". #00:01:02-3#")),
    (Cleanup::Capitals, |text, _| text.to_uppercase()),
    (Cleanup::Tags, |text, _| {
        text.lines()
            .map(|line| format!("<p class=\"answer\"><span lang=\"en\">{line}</span></p>\n"))
            .collect()
    }),
    (Cleanup::Template, |text, _| format!("Department of Letters\n\n{text}")),
    (Cleanup::Template, |text, _| format!("“{NOTICE}” {text}")),
    (Cleanup::Template, |text, _| format!("{text} ({NOTICE})")),
    (Cleanup::Template, |text, at| {
        format!(
            "=====\nForm {at}\nDate: 2021-03-{at}\n{NOTICE}\nDear Sir,\n-----\n\n{text}\n\n--\nYours,\n{NOTICE}"
        )
    }),
    (Cleanup::Template, |text, at| format!("{}\n{text}", NOTICE.replacen(' ', "\n", at))),
    (Cleanup::References, |text, at| {
        format!("{text}\nReferences\nOkafor, N. (20{at:02}). On tides.")
    }),
];

#[test]
fn a_spoilt_collection_is_restored_unless_the_clean_up_is_switched_off() {
    for (seed, (cleanup, spoil)) in (0..).zip(SPOILS) {
        for lines in [1, 5] {
            let sound = prose(seed, 40, lines);
            assert_left_alone(&sound);
            let mut spoilt = sound.clone();
            (0..24).for_each(|at| spoilt[at] = spoil(&sound[at], at));
            let prepared = by_default(&spoilt);
            assert_eq!(texts_of(&prepared), sound, "{}", spoilt[1]);
            assert_eq!(record(&prepared), [(cleanup, 24)]);
            assert_eq!(prepared.survey.traits.cleanups[0].documents[23], "23.txt");

            // These two are a template too, and the first is in capitals.
            let mut switched_off = BTreeSet::from([cleanup]);
            if matches!(cleanup, Cleanup::Gutenberg | Cleanup::Tags) {
                switched_off.extend([Cleanup::Template, Cleanup::Capitals]);
            }
            let off = Preparation { switched_off, ..Preparation::default() };
            let prepared = prepare(&documents(&spoilt), &off);
            assert_eq!(record(&prepared), []);
            assert_eq!(texts_of(&prepared), Vec::from_iter(spoilt.iter().map(|it| it.trim_end())));
        }
    }
}

#[test]
fn any_mixture_is_restored_in_any_order_of_the_files() {
    for seed in 0..8 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pairs: Vec<(String, String)> = Vec::new();
        for (at, sound) in prose(seed, 50, 4).into_iter().enumerate() {
            let mut text = if at < 35 { format!("{NOTICE}\n{sound}") } else { sound.clone() };
            for spoil in [SPOILS[SPOILS.len() - 1].1, SPOILS[7].1, SPOILS[1].1, SPOILS[0].1] {
                text = if random.random_bool(0.3) { spoil(&text, at) } else { text };
            }
            pairs.push((text, sound));
        }
        pairs.shuffle(&mut random);
        let (mut spoilt, sound): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        spoilt.push(format!("{NOTICE}\nN/A"));
        spoilt.push("<p><b>n/a</b></p>".to_owned());
        let prepared = by_default(&spoilt);
        assert_eq!(texts_of(&prepared), sound);
        assert_eq!(Vec::from_iter(record(&prepared).iter().map(|done| done.0)), Cleanup::ALL);
        assert!(prepared.survey.shared_lines[0].contains("in confidence to the"));
    }
}

#[test]
fn a_template_of_any_marks_and_scripts_takes_none_of_a_texts_own_words() {
    let pieces =
        ["word ", "été", "12", " ", "\n", "\n\n", "“", "”", "—", ". ", ": ", "字", "ก", "---", "’"];
    for seed in 0..200 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut some =
            |count| String::from_iter((0..count).map(|_| *pieces.choose(&mut random).unwrap()));
        let form = [some(40), some(10), some(40)];
        let fill = |at| format!("{} own{at} {} {} own{at} {}", form[0], some(3), form[1], form[2]);
        let count = if seed == 0 { 300 } else { 6 };
        let prepared = by_default(&Vec::from_iter((0..count).map(fill)));
        for (at, text) in texts_of(&prepared).into_iter().enumerate() {
            assert_eq!(text.matches(&format!("own{at}")).count(), 2, "{text}");
        }
        assert!(seed > 0 || record(&prepared) == [(Cleanup::Template, 300)]);
    }
}

#[test]
fn times_and_acronyms_in_ordinary_texts_stay() {
    let mut texts = prose(1, 30, 3);
    texts.extend(
        ["10:30 is too early for me", "LINQ to SQL vs ADO.Net", "At 9:15, 9:45 or 10:15."]
            .map(String::from),
    );
    assert_left_alone(&texts);
    assert_left_alone(&["09:00\nMusic\n09:45\nHistory\n10:30\nDrawing"]);
    assert_eq!(texts_of(&by_default(&["0:00\nWell\n0:45\nthen\n1:30\nbye"])), ["Well\nthen\nbye"]);
    assert_left_alone(&["ALL OF THEM", "ARE IN CAPITALS", "人人生而自由"]);
}

#[test]
fn what_writers_share_of_their_own_is_no_template() {
    let own = prose(2, 12, 6);
    let talks = own.iter().map(|text| text.replace('\n', "\nTherapist: Mm-hmm, yes.\nClient: "));
    assert_left_alone(&talks.collect::<Vec<_>>());

    let with_notice = |count: usize, of: usize| {
        Vec::from_iter(
            (0..of).map(|at| format!("{}{}", if at < count { NOTICE } else { "" }, own[at])),
        )
    };
    assert_left_alone(&with_notice(6, 12));
    assert_left_alone(&with_notice(4, 5));
    assert_left_alone(&[&[NOTICE; 9][..], &["Other words."; 2]].concat());

    let work = prose(3, 1, 30).remove(0);
    let witness = |at: usize| {
        let mut words: Vec<&str> = work.split(' ').collect();
        words[20 + at * 25] = "altered";
        words.join(" ")
    };
    assert_left_alone(&Vec::from_iter((0..12).map(witness)));
}

#[test]
fn a_long_form_goes_but_the_speakers_and_a_blank_copy_stay() {
    let (form, own) = (prose(4, 1, 30).remove(0), prose(5, 8, 1));
    let mut filled: Vec<String> = own.iter().map(|own| format!("Ann: {form}\nBo: {own}")).collect();
    filled.push(form.clone());
    let expected: Vec<_> = own.iter().map(|own| format!("Bo: {own}")).chain([form]).collect();
    assert_eq!(texts_of(&by_default(&filled)), expected);
}

const ANSWERS: [&str; 18] = [
    "No",
    "Yes",
    "Good",
    "Price",
    "ok",
    "5",
    "👍",
    ":)",
    "Non",
    "Nana",
    "Nose",
    "Empty",
    "Thanks",
    "很好",
    "No comments from the teacher",
    "Nothing works",
    "None of the links open",
    "N/A is not offered as a choice",
];

#[test]
fn non_answers_are_set_aside_and_short_answers_are_not() {
    let declining = [
        "n/a",
        "N/A.",
        "NA",
        "n.a.",
        "#N/A",
        "-",
        "...",
        "?",
        "xxx",
        "No comment",
        "NO COMMENTS!!",
        "no coment",
        "nocomment",
        "Sorry, no comment at this time.",
        "N/A - nothing to add",
        "none",
        "I don’t know",
        "dont know",
        "Not aplicable",
        "k. A.",
        "Keine Angabe",
        "R.A.S.",
        "Sin comentarios",
        "Nao se aplica",
        "n.v.t.",
        "Без комментариев",
        "لا تعليق",
        "特になし。",
        "无",
        "해당없음",
    ];
    let mut answers = prose(6, 20, 1);
    answers.extend(ANSWERS.map(String::from));
    assert_left_alone(&answers);
    let all = [answers.clone(), declining.map(String::from).to_vec()].concat();
    let prepared = by_default(&all);
    assert_eq!(texts_of(&prepared), answers);
    assert_eq!(prepared.survey.traits.cleanups.last().unwrap().documents.len(), declining.len());
    assert_eq!(prepared.skipped.len(), declining.len());

    let off = Preparation { switched_off: Cleanup::ALL.into(), ..Preparation::default() };
    assert_eq!(texts_of(&prepare(&documents(&all), &off)), all);
}

#[test]
fn doubtful_words_are_answers_where_they_may_be() {
    assert_eq!(
        texts_of(&by_default(&["Na", "Cl", "Fe", "none", "n/a"])),
        ["Na", "Cl", "Fe", "none"]
    );
    assert_left_alone(&["The long wait at the desk", "The food was cold", "Nothing"]);
    assert_left_alone(&["n/a", "No comment", "The food was cold"]);
}
