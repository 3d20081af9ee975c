use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_corpus::shared_text::{Index, SharedText, Text};

/// Different words, such as "a0 a1 a2".
pub fn words(stem: &str, count: usize) -> String {
    (0..count).map(|at| format!("{stem}{at} ")).collect()
}

/// The first `sources` are sources, and each text is a document.
pub fn texts(all: &[String], sources: usize) -> Vec<Text<'_>> {
    all.iter()
        .enumerate()
        .map(|(document, text)| Text {
            text,
            document,
            owner: None,
            is_source: document < sources,
            is_archived: false,
        })
        .collect()
}

fn search(all: &[String], sources: usize) -> SharedText {
    Index::new(&texts(all, sources), &[]).search(20)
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

    let index = Index::new(&texts(&all, 1), &[]);
    let marked = index.side_by_side(1, 2);
    let passages: Vec<&str> = marked.passages.iter().map(|it| &all[1][it.a.clone()]).collect();
    assert_eq!(passages, [copied.trim(), phrase.trim()]);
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
    let found = Index::new(&texts, &[]).search(20);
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
    assert!(Index::new(&texts(&all, 0), &[]).side_by_side(0, 1).passages.is_empty());
    assert!(Index::new(&texts(&all, 0), &[]).search(0).pairs.is_empty());
}

/// Essays with no word in common.
fn essays(count: usize) -> Vec<String> {
    (0..count).map(|at| words(&format!("{at}e"), 200) + "\n").collect()
}

fn standing_out(found: &SharedText) -> Vec<[usize; 2]> {
    found.pairs.iter().filter(|pair| pair.stands_out).map(|pair| pair.texts).collect()
}

/// Words of a language with a few very common ones and many rare ones.
fn prose(length: usize, random: &mut ChaCha8Rng) -> Vec<String> {
    (0..length).map(|_| format!("w{}", 3000_f64.powf(random.random()) as usize)).collect()
}

#[test]
fn a_reworded_paragraph_stands_out_and_the_same_words_in_another_order_do_not() {
    for seed in 1..=5 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut all = Vec::from_iter((0..10).map(|_| prose(300, &mut random)));
        let mut reworded = all[2][100..180].to_vec();
        for group in reworded.chunks_mut(4) {
            group[random.random_range(0..4_u32) as usize] = "other".to_owned();
        }
        all[7].splice(50..50, reworded);
        all[9] = all[4].clone();
        all[9].shuffle(&mut random);
        let found = search(&Vec::from_iter(all.iter().map(|words| words.join(" "))), 0);
        assert_eq!(standing_out(&found), [[2, 7]], "seed {seed}");
        assert!((65..=95).contains(&(found.pairs[0].reworded + found.pairs[0].words)));
    }
}

#[test]
fn one_sentence_that_both_have_is_no_rewording() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20 {
        let sentence = prose(30, &mut random);
        let all = [(); 2].map(|()| {
            [prose(150, &mut random), sentence.clone(), prose(150, &mut random)].concat().join(" ")
        });
        assert!(standing_out(&search(&all, 0)).is_empty());
    }
}

#[test]
fn a_passage_in_many_texts_is_one_finding_and_can_be_a_template() {
    for (holders, all_texts, pairs) in [(12, 20, 0), (25, 60, 0), (5, 20, 10)] {
        let mut all = essays(all_texts);
        all[..holders].iter_mut().for_each(|essay| *essay += &words("p", 200));
        all[all_texts - 2..].iter_mut().for_each(|essay| *essay += &words("q", 50));
        let found = search(&all, 0);
        let [common] = &found.common[..] else { panic!("{:?}", found.common) };
        assert_eq!((&common.texts, common.words), (&Vec::from_iter(0..holders), 200));
        assert_eq!(found.pairs.iter().filter(|pair| found.is_only_common(pair)).count(), pairs);
        assert_eq!(standing_out(&found).len(), pairs + 1);

        let found = Index::new(&texts(&all, 0), &[common.key]).search(20);
        assert!(found.common[0].is_template);
        assert_eq!(standing_out(&found), [[all_texts - 2, all_texts - 1]]);
    }
}

const PARAGRAPH: &str = "Once the harbour had opened, people came across the moors to trade copper, rope and \
    cheese for spices. The council appointed a keeper, whose records describe each cargo, its owner and the \
    price paid, so we can follow how the economy of the coast prospered over a century.";

#[test]
fn a_disguised_copy_is_found_and_pointed_out() {
    let look_alike = |c: char| "aeopc".find(c).map_or(c, |at| "аеорс".chars().nth(at).unwrap());
    let disguises = [
        (PARAGRAPH.replace('e', "\u{200b}e\u{200d}"), true),
        (PARAGRAPH.chars().map(look_alike).collect(), false),
    ];
    for (copy, is_hidden) in disguises {
        let mut all = essays(2);
        (all[0], all[1]) = (all[0].clone() + PARAGRAPH, copy.clone() + " " + &all[1]);
        let found = search(&all, 0);
        assert!(
            found.pairs[0].stands_out && found.pairs[0].longest == PARAGRAPH.split(' ').count()
        );
        let [disguise] = found.disguises[..] else { panic!("{:?}", found.disguises) };
        assert_eq!(
            (disguise.text, disguise.hidden_characters > 0, disguise.look_alikes > 0),
            (1, is_hidden, !is_hidden)
        );
        let passage = &Index::new(&texts(&all, 0), &[]).side_by_side(0, 1).passages[0];
        assert_eq!(&all[1][passage.b.clone()], copy.trim_end_matches('.'));
    }
}

#[test]
fn other_scripts_are_no_disguise() {
    let all = [
        "Море у самого порога, а с горы скоро сорока на окно: она у нас не первый год, как и Wi-Fi.",
        "Ο καιρός στο νησί ήταν καλός και το καράβι έφυγε νωρίς το πρωί.",
        "می\u{200c}روم می\u{200c}آیم می\u{200c}خورم می\u{200c}بینم می\u{200c}دانم می\u{200c}گویم می\u{200c}خوانم",
    ];
    assert!(search(&all.map(str::to_owned), 0).disguises.is_empty());
}

#[test]
fn shared_references_are_shown_apart_however_they_are_listed() {
    type Entry = fn(usize, String) -> String;
    let layouts: [(&str, Entry); 4] = [
        ("References\n", |at, title| format!("The Society (201{at}). {title}.\n\n")),
        ("", |at, title| format!("Okafor, N. (201{at}). {title}.\n")),
        ("", |at, title| format!("[{at}] N. Okafor, {title}, 199{at}.\n")),
        ("Works Cited:\n", |at, title| format!("Okafor, Ngozi. 200{at}. On\n{title}.\n")),
    ];
    for (heading, entry) in layouts {
        let list = String::from_iter((0..5).map(|at| entry(at, words(&format!("t{at}x"), 14))));
        let mut all = essays(2);
        all.iter_mut().for_each(|essay| *essay += &format!("{heading}{list}"));
        let found = search(&all, 0);
        assert!(found.pairs.is_empty() && found.citing_alike[0].references >= 80, "{list}");
        // What follows the list is searched as usual.
        all.iter_mut().for_each(|essay| *essay += &words("appendix", 80));
        assert_eq!(search(&all, 0).pairs[0].words, 80, "{list}");
    }
}

#[test]
fn a_quotation_is_set_apart_only_where_both_mark_it() {
    for [open, close] in [["\"", "\""], ["“", "”"], ["‘", "’"], ["«", "»"], ["„", "“"]]
    {
        let mut all = essays(3);
        all[..2]
            .iter_mut()
            .for_each(|essay| *essay += &format!("She writes: {open}{PARAGRAPH}{close}"));
        all[2] += PARAGRAPH;
        let found = search(&all, 0);
        assert_eq!(standing_out(&found), [[0, 2], [1, 2]]);
        assert!(found.citing_alike[0].texts == [0, 1] && found.citing_alike[0].quoted > 40);
    }
    let mut speeches = essays(2);
    for (speech, own) in speeches.iter_mut().zip(["yes", "no"]) {
        *speech += &format!("“{own} {own} {PARAGRAPH} {own} {own}”");
    }
    assert_eq!(standing_out(&search(&speeches, 0)), [[0, 1]]);
    let wholly_quoted = vec![format!("“{PARAGRAPH}”"); 2];
    assert_eq!(standing_out(&search(&wholly_quoted, 0)), [[0, 1]]);
}

#[test]
fn an_archive_is_held_against_new_texts_alone() {
    let mut all = essays(6);
    for (text, stem) in [(0, "old"), (1, "old"), (2, "new"), (5, "new")] {
        all[text] += &words(stem, 60);
    }
    let mut texts = texts(&all, 0);
    texts[..4].iter_mut().for_each(|text| text.is_archived = true);
    assert_eq!(standing_out(&Index::new(&texts, &[]).search(20)), [[2, 5]]);
}
