//! The terms that texts share, and their halves.

use textkin_corpus::{Terms, count_terms, halves};

/// How often each text uses the terms that it shares, from the least.
fn counts(texts: &[&str], kind: Terms) -> Vec<Vec<u32>> {
    let sorted = |row: Vec<(u32, u32)>| {
        let mut counts = Vec::from_iter(row.into_iter().map(|count| count.1));
        counts.sort_unstable();
        counts
    };
    count_terms(texts, kind).into_iter().map(sorted).collect()
}

#[test]
fn words_match_by_six_letters_in_any_case_and_the_commonest_comes_first() {
    let texts = ["Printing the PRINTINGS", "the printings", "the alone", ""];
    let found = count_terms(&texts, Terms::Words);
    assert_eq!(found, [vec![(0, 1), (1, 2)], vec![(0, 1), (1, 1)], vec![(0, 1)], vec![]]);
}

#[test]
fn runs_join_the_forms_of_a_word_whatever_its_prefix() {
    // "card" and "ard ", and in Arabic "كتاب" and "تاب ".
    assert_eq!(counts(&["card", "postcard"], Terms::Runs), [[1, 1]; 2]);
    assert_eq!(counts(&["كتاب", "والكتاب"], Terms::Runs), [[1, 1]; 2]);
}

#[test]
fn characters_and_their_pairs_stand_in_where_there_are_no_spaces() {
    // 明, 月 and 明月; the comma parts the pair.
    assert_eq!(counts(&["床前明月光", "明月几时有"], Terms::Words), [[1, 1, 1]; 2]);
    assert_eq!(counts(&["明，月", "明月"], Terms::Words), [[1, 1]; 2]);
}

#[test]
fn wording_keeps_marks_case_and_pairs() {
    // ",", "no" and ", no".
    assert_eq!(counts(&["Well, no", "well,  no!"], Terms::Wording), [[1, 1, 1]; 2]);
}

#[test]
fn a_text_is_halved_between_sentences_or_else_between_words() {
    assert_eq!(halves("It cost 3.5 in all. We paid."), ["It cost 3.5 in all.", " We paid."]);
    assert_eq!(halves("how do I reset my card?"), ["how do I ", "reset my card?"]);
    assert_eq!(halves("床前明月光。疑是地上霜。"), ["床前明月光。", "疑是地上霜。"]);
    assert_eq!([halves("alone"), halves("")], [["alone", ""], ["", ""]]);
}
