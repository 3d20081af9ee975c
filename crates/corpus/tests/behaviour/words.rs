use textkin_corpus::word_frequencies;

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
