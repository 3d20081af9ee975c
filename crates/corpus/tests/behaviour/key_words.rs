use textkin_corpus::{KeyWords, WordList, bonds, concordance, cut_by_dictionary, key_words};

#[test]
fn keyness_matches_a_worked_example() {
    // 30 of 100 words against 10 of 300: 10 and 30 are expected, so G² = 2 (30 ln 3 + 10 ln ⅓) = 40 ln 3.
    let (first, second) =
        ("Plum. ".repeat(15) + &"a. ".repeat(35), "plum. ".repeat(10) + &"a. ".repeat(290));
    let found = key_words(
        &[&first, &first, &second, "plum plum"],
        &[Some(0), Some(0), Some(1), None],
        &[],
        None,
    );
    let [plum] = &found[0].terms[..] else { panic!("{found:?}") };
    assert_eq!(
        (&*plum.term, plum.count, plum.texts, plum.elsewhere, found[0].length),
        ("plum", 30, 2, 10, 100)
    );
    assert!(
        (plum.keyness - 40.0 * 3_f64.ln()).abs() < 1e-9
            && (plum.log_ratio - 9_f64.log2()).abs() < 1e-9
    );
}

#[test]
fn a_phrase_is_counted_as_its_contexts_are_and_one_text_speaks_for_no_class() {
    let (tea, loner) =
        ("We take Green tea, green\ntea and green. Tea too. ".repeat(9), "zebra ".repeat(50));
    let texts = [&*tea, &tea, &loner, &"Other words stand here in rows. ".repeat(90)];
    let found = key_words(&texts, &[0, 0, 0, 1].map(Some), &[], None);
    let phrase = found[0].list(true, WordList::All).find(|term| term.term == "green tea").unwrap();
    let contexts = concordance(&texts, "green tea");
    assert_eq!((phrase.count, contexts.counts), (36, vec![(0, 18), (1, 18)]));
    assert_eq!(contexts.contexts[0].1[..2], ["We take ", "Green tea"]);
    assert!(found[0].terms.iter().all(|term| !term.term.contains("zebra")));
}

#[test]
fn a_search_finds_whole_words_unless_it_ends_in_a_star() {
    let texts = ["A teacher's tea.", "我们喝绿茶。", ""];
    let count =
        |query| concordance(&texts, query).counts.iter().map(|found| found.1).sum::<usize>();
    assert_eq!(
        ["tea", "TEA*", "teacher’s", "绿茶", "茶绿", "*", ""].map(count),
        [1, 2, 1, 1, 0, 0, 0]
    );
}

#[test]
fn a_search_for_a_sign_finds_that_sign() {
    let texts = ["£50 or $50 is 50% of £100, not 150% or 50 % of C++ 🙂", "50 people, 5* in C"];
    let found = |query| {
        Vec::from_iter(concordance(&texts, query).contexts.into_iter().map(|(_, [_, at, _])| at))
    };
    assert_eq!(found("£"), ["£", "£"]);
    assert_eq!(found("50%"), ["50%", "50 %"]);
    assert_eq!(found("£50"), ["£50"]);
    assert_eq!(found("£1*"), ["£100"]);
    assert_eq!([found("c++"), found("🙂"), found("*")], [["C++"], ["🙂"], ["*"]]);
    assert_eq!((found("50").len(), found("€").len()), (5, 0));
}

#[test]
fn a_pair_is_bound_by_what_others_lack() {
    let mut texts = vec!["On the other side of the hill, we rested."; 8];
    texts.extend([
        "On the other side of the quarry, we rested.",
        "The quarry lay on the other side of the hill.",
    ]);
    let found = bonds(&texts, [8, 9], None);
    assert_eq!(
        Vec::from_iter(found.iter().map(|bond| (&*bond.term, bond.others))),
        [("the quarry", 0)]
    );
}

/// Of the first of two classes, each of twenty copies of a text.
fn marking(texts: [&str; 2], ignored: &[String]) -> KeyWords {
    let classes = Vec::from_iter((0..40).map(|at| Some(at / 20)));
    let texts = texts.map(|text| [text; 20]).concat();
    key_words(&texts, &classes, ignored, Some(cut_by_dictionary)).swap_remove(0)
}

fn listed(words: &KeyWords, among: WordList) -> Vec<&str> {
    let mut listed = Vec::from_iter(words.list(false, among).map(|it| &*it.term));
    listed.sort();
    listed
}

#[test]
fn function_words_of_the_texts_own_language_are_left_out() {
    let english = ["Why would my dice not die? It's so odd.", "The rain is on the roof."];
    let found = marking(english, &[]);
    assert_eq!(listed(&found, WordList::WithoutFunctionWords), ["dice", "die", "odd"]);
    assert!(listed(&found, WordList::All).contains(&"would"));
    let german = marking(["Die Katze und der Hund sind nicht im Haus.", english[1]], &[]);
    assert_eq!(listed(&german, WordList::WithoutFunctionWords), ["haus", "hund", "katze"]);
    let without = marking(english, &["DI*".into()]);
    assert_eq!(
        (listed(&without, WordList::WithoutFunctionWords), &*without.name),
        (vec!["odd"], "odd")
    );
}

#[test]
fn a_name_has_whole_phrases_and_each_word_once() {
    let own = "My top up. A top up! Why a top up? The fee, the fees, or a fee for it. It is late.";
    assert_eq!(
        marking([own, "It is raining on my roof, and it is a cold day for the cat."], &[]).name,
        "top up, fee, late"
    );
}

#[test]
fn chinese_and_japanese_are_listed_as_words() {
    let chinese = marking(["我们的政府和经济是在发展的。", "天气很好。孩子喜欢唱歌。"], &[]);
    assert_eq!(listed(&chinese, WordList::WithoutFunctionWords), ["发展", "政府", "经济"]);
    let japanese = marking(["先生は学校でコーヒーを飲みました。", "猫が庭にいる。"], &[]);
    let words = listed(&japanese, WordList::WithoutFunctionWords);
    assert!(
        ["コーヒー", "先生", "学校"].iter().all(|it| words.contains(it)) && words.len() <= 4,
        "{words:?}"
    );
}
