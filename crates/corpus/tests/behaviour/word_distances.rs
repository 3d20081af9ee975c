//! Expected values are from scikit-learn 1.9 and SciPy 1.17, through `pdist(…, "cosine")`: for Delta
//! on the `zscore` of `CountVectorizer`'s shares, and for TF-IDF on
//! `TfidfVectorizer(sublinear_tf=True, min_df=2)`.

use textkin_corpus::{cosine_delta, tfidf_distances};

const ENGLISH: [&str; 5] = [
    "The tide came in, and the boats rose on the tide.",
    "The boats went out and the gulls went after the boats.",
    "A baker rose early, and a cat watched the baker.",
    "A cat slept in the flour, and a mouse went out.",
    "Gulls, gulls, gulls on the tide!",
];
const CHINESE: [&str; 4] = ["今天天气很好", "今天天气不好", "我们明天去看海", "他们明天去看山"];

#[track_caller]
fn assert_close(found: &[f32], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    let close = |(&a, b): (&f32, &f64)| (f64::from(a) - b).abs() < 1e-6;
    assert!(found.iter().zip(expected).all(close), "{found:?}");
}

#[test]
fn delta_matches_scipy() {
    assert_close(
        &cosine_delta(&ENGLISH, 6),
        &[
            0.598278, 1.646196, 1.469082, 1.700722, 1.511334, 0.010496, 1.071955, 1.372184,
            1.538624, 1.470232,
        ],
    );
    assert_close(
        &cosine_delta(&ENGLISH, 500),
        &[
            1.143020, 1.304129, 1.410124, 1.437215, 1.185412, 1.099766, 0.926961, 1.203100,
            1.337470, 1.424832,
        ],
    );
}

#[test]
fn tfidf_matches_scikit_learn() {
    assert_close(
        &tfidf_distances(&ENGLISH),
        &[
            0.600915, 0.688281, 0.836500, 0.731783, 0.548677, 0.290425, 0.557951, 0.651283,
            0.943791, 0.951635,
        ],
    );
}

#[test]
fn scripts_without_spaces_match_character_pairs() {
    assert_close(
        &cosine_delta(&CHINESE, 500),
        &[0.711111, 1.644444, 1.644444, 1.644444, 1.644444, 0.711111],
    );
    assert_close(
        &tfidf_distances(&CHINESE),
        &[0.000000, 1.000000, 1.000000, 1.000000, 1.000000, 0.000000],
    );
}

#[test]
fn copies_are_at_zero_and_wordless_texts_at_one() {
    let texts = ["one fish, two fish", "Two fish. One fish.", "1984", ""];
    for found in [cosine_delta(&texts, 9), tfidf_distances(&texts)] {
        assert_eq!(found, [0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
    }
}

#[test]
fn nothing_to_compare_is_no_error() {
    assert!(cosine_delta(&[], 9).is_empty() && tfidf_distances(&["alone"]).is_empty());
    assert_eq!(cosine_delta(&["a b", "a c"], 0), [1.0]);
    assert_eq!(cosine_delta(&["a", "a a"], 9), [1.0]);
}
