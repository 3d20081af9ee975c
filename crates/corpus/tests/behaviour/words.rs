use textkin_corpus::{distinctive_words, word_frequencies};

#[test]
fn frequencies_are_shares_of_each_text() {
    let frequencies = word_frequencies(&["The cat, the DOG. 1984", "Don’t don't the cat", ""], 3);
    assert_eq!(frequencies.words, ["the", "cat", "don't"]);
    assert_eq!(frequencies.rows, [[0.5, 0.25, 0.0], [0.25, 0.25, 0.5], [0.0; 3]]);
}

#[test]
fn scripts_without_spaces_are_counted_in_pairs() {
    let frequencies = word_frequencies(&["自由自由。人"], 9);
    assert_eq!(frequencies.words, ["自由", "人", "由自"]);
    assert_eq!(frequencies.rows, [[0.5, 0.25, 0.25]]);
}

#[test]
fn one_long_text_cannot_carry_a_word() {
    let long = format!("{}{}", "whale ".repeat(5000), "the sea ".repeat(1000));
    let texts = [
        &*long,
        "the sea is wide",
        "the sea whale",
        "the grey sea",
        "the hill",
        "the hill is",
        "the old hill",
    ];
    assert_eq!(distinctive_words(&texts, &[0, 0, 0, 0, 1, 1, 1], 1), [["sea"], ["hill"]]);
}

#[test]
fn lone_empty_and_all_embracing_clusters() {
    assert_eq!(distinctive_words(&["a b", "a c"], &[0, 2], 5), [vec!["b"], vec![], vec!["c"]]);
    assert_eq!(distinctive_words(&["a b", "a c"], &[0, 0], 5), [Vec::<String>::new()]);
}
