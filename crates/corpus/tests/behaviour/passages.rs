use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_corpus::shared_passages;

fn found<'a>(a: &'a str, b: &'a str) -> Vec<(&'a str, &'a str)> {
    shared_passages(a, b, 10)
        .passages
        .into_iter()
        .map(|passage| (&a[passage.a], &b[passage.b]))
        .collect()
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
    let first = shared_passages(a, b, 1);
    assert_eq!((first.passages.len(), first.share_a, first.share_b), (1, 13.0 / 17.0, 13.0 / 19.0));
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
    assert_eq!(shared_passages("", "", 5).share_a, 0.0);
    assert_eq!(found("Two words", "two words."), [("Two words", "two words")]);
    let result = shared_passages(&"la ".repeat(100_000), &"la ".repeat(50_000), 5);
    assert_eq!((result.passages.len(), result.share_a, result.share_b), (1, 0.5, 1.0));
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
        let passages = shared_passages(&a, &b, usize::MAX).passages;
        assert!(!passages.is_empty() && passages.is_sorted_by(|x, y| x.a.len() >= y.a.len()));
        for (at, x) in passages.iter().enumerate() {
            assert_eq!(a[x.a.clone()], b[x.b.clone()]);
            for y in &passages[..at] {
                assert!(x.a.end <= y.a.start || y.a.end <= x.a.start);
                assert!(x.b.end <= y.b.start || y.b.end <= x.b.start);
            }
        }
    }
}
