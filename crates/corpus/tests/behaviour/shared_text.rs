use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_corpus::shared_text::{Index, SharedText, Text};

/// Different words, such as "a0 a1 a2".
fn words(stem: &str, count: usize) -> String {
    (0..count).map(|at| format!("{stem}{at} ")).collect()
}

/// The first `sources` are sources, and each text is a document.
fn texts(all: &[String], sources: usize) -> Vec<Text<'_>> {
    all.iter()
        .enumerate()
        .map(|(document, text)| Text { text, document, owner: None, is_source: document < sources })
        .collect()
}

fn search(all: &[String], sources: usize) -> SharedText {
    Index::new(&texts(all, sources)).search(20)
}

/// An essay from so few words that long ones share many runs by chance.
fn essay(length: usize, random: &mut ChaCha8Rng) -> String {
    (0..length).map(|_| format!("w{} ", random.random_range(0..9))).collect()
}

#[test]
fn a_source_is_reported_and_left_out_of_a_pair() {
    let (quote, copied, phrase) = (words("q", 60), words("c", 50), words("p", 10));
    let all = [
        format!("{}{quote}", words("s", 100)),
        format!("{quote}{copied}{}{phrase}", words("a", 80)),
        format!("{phrase}{}{quote}{}", words("b", 180), copied.to_uppercase()),
    ];
    let found = search(&all, 1);
    let sources = found.from_sources.iter().map(|it| (it.text, it.source, it.share, it.words));
    assert_eq!(sources.collect::<Vec<_>>(), [(1, 0, 0.3, 60), (2, 0, 0.2, 60)]);
    let [pair] = &found.pairs[..] else { panic!("{:?}", found.pairs) };
    assert_eq!((pair.texts, pair.shares, pair.words, pair.longest), ([1, 2], [0.3, 0.2], 60, 50));
    // Each of two passages is 5 + log₃ 2 words long by chance.
    assert!((pair.excess - 48.738).abs() < 1e-3 && pair.stands_out);

    let index = Index::new(&texts(&all, 1));
    let marked = index.side_by_side(1, 2);
    let passages: Vec<&str> = marked.passages.iter().map(|it| &all[1][it.a.clone()]).collect();
    assert_eq!(passages, [copied.trim(), phrase.trim()]);
    assert_eq!(&all[2][marked.from_sources[1][0].clone()], quote.trim());
    assert_eq!(index.side_by_side(2, 1).passages[0].a, marked.passages[0].b);
    assert_eq!(&all[0][index.side_by_side(1, 0).passages[0].b.clone()], quote.trim());
}

#[test]
fn a_planted_paragraph_leads_whatever_the_lengths() {
    for seed in 1..=3 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut all: Vec<String> = (1..=12).map(|size| essay(120 * size, &mut random)).collect();
        assert!(search(&all, 0).pairs.iter().all(|pair| !pair.stands_out));
        let paragraph = essay(80, &mut random);
        all[0] += &paragraph;
        all[3].insert_str(300, &paragraph);
        let pairs = search(&all, 0).pairs;
        assert_eq!((pairs[0].texts, pairs[0].stands_out), ([0, 3], true));
        assert!(pairs[1..].iter().any(|pair| pair.words > pairs[0].words));
    }
}

#[test]
fn drafts_are_listed_apart_and_parts_are_no_pair() {
    let all = vec![words("a", 100); 3];
    let mut texts = texts(&all, 0);
    texts.iter_mut().for_each(|text| text.owner = Some(4));
    texts[1].document = 0;
    let found = Index::new(&texts).search(20);
    let within: Vec<_> = found.within_owners.iter().map(|pair| pair.texts).collect();
    assert_eq!((found.pairs.len(), within), (0, vec![[0, 2], [1, 2]]));
}

#[test]
fn boilerplate_is_reported_and_makes_no_pair() {
    let sheet = |at: usize| words("head", 50) + &words(&format!("t{}x", at.max(1)), 150);
    let found = search(&(0..70).map(sheet).collect::<Vec<_>>(), 0);
    let pairs: Vec<_> = found.pairs.iter().map(|pair| (pair.texts, pair.words)).collect();
    assert_eq!(pairs, [([0, 1], 150)]);
    assert_eq!((found.boilerplate.len(), found.boilerplate[0].1), (70, 0.25));
}

#[test]
fn copies_stand_out_even_where_everyone_copied() {
    let all: Vec<String> = (0..12).map(|at| words(&format!("g{}x", at / 3), 100)).collect();
    assert_eq!(search(&all, 0).pairs.iter().filter(|pair| pair.stands_out).count(), 12);
}

#[test]
fn scripts_without_spaces_are_searched() {
    let run = |from: u32, count: u32| -> String {
        (from..from + count).filter_map(|at| char::from_u32(0x4e00 + at)).collect()
    };
    let all = [run(0, 90) + &run(500, 90), run(1000, 270) + &run(500, 90)];
    let pair = &search(&all, 0).pairs[0];
    assert_eq!((pair.shares, pair.longest, pair.stands_out), ([0.5, 0.25], 60, true));
}

#[test]
fn empty_and_repetitive_texts_are_handled() {
    assert_eq!(search(&[], 0), SharedText::default());
    let all = [String::new(), "...".into(), "la ".repeat(20_000), "la ".repeat(10_000)];
    assert_eq!(search(&all, 0).pairs[0].shares, [0.5, 1.0]);
    assert_eq!(search(&all, 3).from_sources[0].share, 1.0);
    assert_eq!(search(&all, 4), SharedText::default());
    assert!(Index::new(&texts(&all, 0)).side_by_side(0, 1).passages.is_empty());
    assert!(Index::new(&texts(&all, 0)).search(0).pairs.is_empty());
}
