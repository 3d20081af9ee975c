//! What is marked in one pair.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_corpus::shared_text::{Index, Kind, SideBySide};

use crate::shared_text::{texts, words};

fn marked(a: &str, b: &str) -> SideBySide {
    Index::new(&texts(&[a.to_owned(), b.to_owned()], 0), &[]).side_by_side(0, 1)
}

fn found<'a>(a: &'a str, b: &'a str) -> Vec<(&'a str, &'a str)> {
    let passages = marked(a, b).passages.into_iter().filter(|it| it.kind == Kind::Verbatim);
    passages.map(|passage| (&a[passage.a], &b[passage.b])).collect()
}

#[test]
fn copying_shows_through_case_punctuation_and_order() {
    let a =
        "The river rose in spring. Then, nobody in the village could cross the bridge. Of the end.";
    let b = "Sadly NOBODY in the village\ncould cross the bridge! We know the river rose in spring of the year";
    let expected = [
        (
            "nobody in the village could cross the bridge",
            "NOBODY in the village\ncould cross the bridge",
        ),
        ("The river rose in spring", "the river rose in spring"),
    ];
    assert_eq!(found(a, b), expected);
    assert_eq!(marked(a, b).verbatim, [13.0 / 17.0, 13.0 / 19.0]);
}

#[test]
fn chinese_is_matched_by_characters() {
    let shared = "人人生而自由，在尊严和权利上一律平等";
    assert_eq!(
        found(&format!("他说{shared}。今天天气很好"), &format!("今天天气很好吗？{shared}吧")),
        [(shared, shared)]
    );
}

#[test]
fn empty_short_and_repetitive_texts() {
    assert_eq!(marked("", "").verbatim, [0.0; 2]);
    let result = marked(&"la ".repeat(40_000), &"la ".repeat(20_000));
    assert_eq!((result.passages.len(), result.verbatim), (1, [0.5, 1.0]));
}

#[test]
fn passages_agree_never_overlap_and_come_longest_first() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..100 {
        let mut text = || {
            (0..150)
                .map(|_| ["ä ", "bb ", "ä "][rng.random_range(0..3_u32) as usize])
                .collect::<String>()
        };
        let (a, b) = (text(), text());
        let passages = marked(&a, &b).passages;
        assert!(
            !passages.is_empty()
                && passages
                    .is_sorted_by_key(|it| std::cmp::Reverse(a[it.a.clone()].split(' ').count()))
        );
        for (at, x) in passages.iter().enumerate() {
            assert_eq!(a[x.a.clone()], b[x.b.clone()]);
            for y in &passages[..at] {
                assert!(x.a.end <= y.a.start || y.a.end <= x.a.start);
                assert!(x.b.end <= y.b.start || y.b.end <= x.b.start);
            }
        }
    }
}

#[test]
fn the_longest_match_is_laid_first() {
    // The first text runs x y z. The second has x y, and elsewhere y z.
    let (x, y, z) = (words("x", 10), words("y", 37), words("z", 59));
    let (a, b) = (format!("{x}{y}{z}"), format!("{x}{y}but then {y}{z}"));
    let lengths = Vec::from_iter(found(&a, &b).iter().map(|it| it.0.split(' ').count()));
    assert_eq!(lengths, [96, 10]);
}

#[test]
fn many_equal_blocks_are_each_matched_once() {
    let marked = marked(&"la ".repeat(30_000), &"la la la la la la di ".repeat(4_000));
    assert_eq!(marked.passages.len(), 4_000);
}

#[test]
fn a_rewording_is_marked_around_the_verbatim_words_within_it() {
    let original = words("w", 60);
    // Every third word is replaced, but for a stretch in the middle.
    let change = |(at, word): (usize, &str)| {
        if at % 3 == 2 && !(24..35).contains(&at) {
            format!("new{at} ")
        } else {
            format!("{word} ")
        }
    };
    let reworded = String::from_iter(original.split_whitespace().enumerate().map(change));
    let (a, b) = (words("a", 200) + &original, reworded + &words("b", 200));
    let marked = marked(&a, &b);
    let marks = marked
        .marks(0)
        .into_iter()
        .map(|(bytes, at)| (a[bytes].split_whitespace().count(), marked.passages[at].kind));
    assert_eq!(
        Vec::from_iter(marks),
        [(24, Kind::Reworded), (11, Kind::Verbatim), (24, Kind::Reworded)]
    );
    assert_eq!((marked.verbatim[0], marked.reworded[0]), (11.0 / 260.0, 48.0 / 260.0));
}
