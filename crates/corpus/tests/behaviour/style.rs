use textkin_corpus::style::{Facet, Trait, habits, style_distances};

/// Two writers on two subjects: texts 0 and 1 are one writer's, and 0 and 2 on one subject.
fn crossed() -> Vec<String> {
    let write = |frame: &str, nouns: [&str; 3]| {
        String::from_iter(nouns.map(|noun| frame.replace('_', noun))).repeat(9)
    };
    let frames = ["Upon the _; and yet, the _ is. ", "so a _ - a _ is on the way!\n"];
    let subjects = [["harbours", "captain", "anchors"], ["orchard", "farmers", "blossom"]];
    frames.iter().flat_map(|frame| subjects.map(|nouns| write(frame, nouns))).collect()
}

#[test]
fn shapes_and_wording_follow_the_writer_and_not_the_subject() {
    let texts = crossed();
    for facet in [Facet::Shapes, Facet::Wording] {
        let apart = style_distances(&Vec::from_iter(texts.iter().map(String::as_str)), facet);
        let [same_writer, same_subject, ..] = apart[..] else { panic!() };
        assert!(same_writer < same_subject, "{facet:?}: {apart:?}");
    }
}

#[test]
fn habits_are_marks_and_small_words_with_their_rates() {
    let texts = crossed();
    let found = habits(&Vec::from_iter(texts.iter().map(String::as_str)), &[0, 0, 1, 1], 20);
    // The first frame has eight words, one semicolon and "the" twice. The second has nine, and it once.
    let rates =
        |of: Trait| found[0].iter().find(|habit| habit.of == of).map(|it| it.rates.map(f64::round));
    assert_eq!(rates(Trait::Mark(';')), Some([125.0, 0.0]));
    assert_eq!(rates(Trait::Word("the".into())), Some([250.0, 111.0]));
    assert_eq!(rates(Trait::Word("is".into())), None);
}

#[test]
fn one_text_makes_no_habit_for_its_cluster() {
    let loud = "so! it! is! ".repeat(50);
    let found = habits(
        &[&loud, "so it is", "so it is", "so it is", &"so it is ".repeat(50)],
        &[0, 0, 0, 0, 1],
        5,
    );
    assert_eq!(found, [[], []]);
}

#[test]
fn empty_texts_and_one_cluster_give_finite_answers() {
    for facet in [Facet::Characters, Facet::Shapes, Facet::Wording] {
        assert!(style_distances(&[], facet).is_empty());
        assert!(style_distances(&["", "é", "é", "…"], facet).iter().all(|it| it.is_finite()));
    }
    assert_eq!(habits(&["a, b", ""], &[0, 0], 5), [[]]);
}
