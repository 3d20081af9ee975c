//! The graph of neighbours and its themes, on made-up counts of terms.

mod common;

use std::collections::BTreeMap;

use common::{assert_close, crowded, groups};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_cluster::graph::*;
use textkin_cluster::{Likeness, agreement, cluster_count, matched_cohen_kappa, renumbered};

/// Two halves of `length` terms for each text. `share` of them are its topic's 20 own, and the rest
/// come from 300 that all use, the first most often.
struct Dealt(Vec<Vec<u32>>);

impl Dealt {
    fn new(topics: &[usize], length: impl Fn(usize) -> usize, share: f64, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut term = |topic: usize| match random.random_bool(share) {
            true => 300 + 20 * topic as u32 + random.random_range(0..20),
            false => 300.0_f64.powf(random.random()) as u32 - 1,
        };
        let half = |at: usize| (0..length(at / 2)).map(|_| term(topics[at / 2])).collect();
        Self((0..2 * topics.len()).map(half).collect())
    }

    fn vectors(&self, halves_each: usize) -> Vectors {
        let count = |halves: &[Vec<u32>]| {
            let mut counts = BTreeMap::new();
            halves.iter().flatten().for_each(|&term| *counts.entry(term).or_insert(0) += 1);
            counts.into_iter().collect()
        };
        Vectors::tfidf(self.0.chunks(halves_each).map(count).collect(), Common::Kept)
    }

    fn log_sizes(&self) -> Vec<f64> {
        self.0.iter().step_by(2).map(|half| (half.len() as f64).ln()).collect()
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::search(&[(&self.vectors(2), 1.0)], None, &self.log_sizes())
    }

    fn repetition(&self) -> Repetition {
        test_repetition(&[&self.vectors(1)], &self.log_sizes(), 1)
    }

    fn themes(&self) -> Themes {
        find_themes(&self.neighbours(), Some(&self.vectors(2)), Some(&self.repetition()), 1)
    }
}

#[test]
fn the_topics_of_short_texts_are_counted_and_found() {
    for (k, size) in [(3, 60), (12, 40)] {
        let truth = groups(k, size);
        let found = Dealt::new(&truth, |_| 6, 0.35, 1).themes();
        assert_eq!(found.recommended, Some(k));
        assert!(matched_cohen_kappa(&truth, &found.levels[0].labels) > Some(0.9));
    }
}

#[test]
fn terms_dealt_at_random_do_not_repeat_however_unequal_the_lengths() {
    for seed in 0..6 {
        let length = |text: usize| if seed % 2 == 0 { 5 } else { 2 << (text % 6) };
        let found = Dealt::new(&[0; 120], length, 0.0, seed).themes();
        assert_eq!((found.verdict, found.recommended), (Verdict::NothingRepeats, Some(1)));
    }
}

#[test]
fn groups_that_differ_in_length_repeat() {
    let dealt = Dealt::new(&groups(2, 40), |text| 40 + text, 0.5, 1);
    assert_eq!(dealt.themes().recommended, Some(2));
}

#[test]
fn only_long_texts_are_distinct_and_show_their_manner() {
    let [short, long] = [(6, 0.25), (100, 0.3)]
        .map(|(length, share)| Dealt::new(&groups(5, 60), |_| length, share, 1).themes());
    assert_eq!([short.verdict, long.verdict], [Verdict::Overlapping, Verdict::Distinct]);
    let shares = [short, long].map(|found| found.figures.repetition.unwrap().manner_share());
    assert_eq!(shares, [0.0, 1.0]);
}

#[test]
fn the_search_finds_the_neighbours_that_comparing_every_pair_does() {
    let dealt = Dealt::new(&groups(5, 120), |text| 5 + text % 40, 0.3, 1);
    let signal = (Evidence::Vectors(&dealt.vectors(2)), 1.0);
    let exact = Neighbours::of(&fuse(&[signal], &dealt.log_sizes()));
    for (exact, searched) in exact.lists().iter().zip(dealt.neighbours().lists()) {
        let found = searched[..5].iter().find(|entry| entry.0 == exact[0].0).unwrap();
        assert_close(found.1.into(), exact[0].1.into(), 0.25);
    }
}

#[test]
fn levels_nest() {
    let mut nested = 0;
    for seed in 0..4 {
        let levels = Dealt::new(&groups(8, 30), |_| 6, 0.3, seed).themes().levels;
        for (coarse, fine) in levels.iter().flat_map(|a| levels.iter().map(move |b| (a, b))) {
            assert_eq!(cluster_count(&fine.labels), fine.k);
            if coarse.k < fine.k {
                let parents = BTreeMap::from_iter(fine.labels.iter().zip(&coarse.labels));
                assert!(fine.labels.iter().map(|part| parents[part]).eq(&coarse.labels));
                nested += 1;
            }
        }
    }
    assert!(nested >= 4);
}

#[test]
fn a_small_group_far_from_the_others_is_a_cluster() {
    let truth = [vec![0; 500], vec![1; 400], vec![2; 6]].concat();
    let found = Dealt::new(&truth, |_| 40, 0.9, 1).themes();
    assert_eq!(found.levels[0].labels, truth);
}

#[test]
fn any_k_gives_so_many_clusters_even_where_texts_have_no_neighbours() {
    let lonely = Neighbours::new(vec![Vec::new(); 130]);
    let some = Dealt::new(&groups(2, 15), |text| text % 4, 0.5, 1).neighbours();
    for (neighbours, k) in [(&lonely, 3), (&lonely, 130), (&some, 2), (&some, 29), (&some, 30)] {
        let labels = cluster_into(neighbours, None, k, 1);
        assert_eq!((cluster_count(&labels), &labels), (k, &renumbered(&labels)));
        assert!(silhouettes_in_graph(neighbours, &labels).iter().all(|value| value.abs() <= 1.0));
    }
    assert_eq!(find_themes(&lonely, None, None, 1).recommended, Some(1));
}

#[test]
fn stored_lists_are_made_sound() {
    let stored = r#"{"lists":[[[1,1.0],[0,5.0],[7,2.0],[2,3.0],[1,9.0]],[],[]]}"#;
    assert_eq!(
        serde_json::from_str::<Neighbours>(stored).unwrap().lists()[0],
        [(2, 3.0), (1, 1.0)]
    );
}

/// Two triangles, and a seventh text that lists one of each and none of which lists it.
fn triangles() -> Neighbours {
    let lists = [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [3, 0]];
    Neighbours::from_ranks(lists.map(Vec::from).to_vec())
}

#[test]
fn a_text_between_groups_fits_nowhere() {
    let found = judge(&triangles(), &[0, 0, 0, 1, 1, 1, 1]);
    // It has 1 of 1 + 1/√2 of the vote where chance gives a half, and the rest where chance does too.
    let fit = 2.0 / (1.0 + 0.5_f64.sqrt()) - 1.0;
    assert_close(found.fit[6].into(), fit, 1e-6);
    assert_close(found.cohesion[1], (3.0 + fit) / 4.0, 1e-6);
    assert_eq!(found.misfits, [false, false, false, false, false, false, true]);
    assert_eq!((found.grades, found.central), (vec![Grade::Distinct; 2], vec![0, 3]));
    assert_eq!(judge(&triangles(), &[0, 1, 2, 0, 1, 2, 1]).grades, [Grade::Loose; 3]);
}

#[test]
fn a_label_is_predicted_without_the_other_parts_of_its_document() {
    let known = [Some(0), Some(0), Some(0), Some(1), Some(1), None, Some(0)];
    let found = predict_left_out(&triangles(), &known, &[0, 1, 2, 3, 4, 5, 6]).unwrap();
    // Five of six are right, and chance agrees on a half.
    assert_eq!((found.tried, found.accuracy, found.baseline), (6, 5.0 / 6.0, 4.0 / 6.0));
    assert_close(found.kappa, 2.0 / 3.0, 1e-12);
    let in_parts = predict_left_out(&triangles(), &known, &[0, 1, 2, 3, 3, 5, 6]).unwrap();
    assert_eq!(in_parts.accuracy, 3.0 / 6.0);
    assert_eq!(predict_left_out(&triangles(), &[Some(0); 7], &[0; 7]), None);
}

#[test]
fn texts_outside_a_sample_follow_their_links() {
    assert_eq!(nearest_members(&triangles(), &[1, 4]), [0, 0, 0, 1, 1, 1, 1]);
    let places = carry_places(&triangles(), &[0, 1, 3], &[[0.0, 0.0], [2.0, 4.0], [9.0, 9.0]]);
    assert_eq!([places[2], places[5]], [[1.0, 2.0], [9.0, 9.0]]);
}

#[test]
fn compression_reorders_the_nearest_neighbours_and_each_pair_is_asked_for_once() {
    let neighbours = Neighbours::of(&Likeness::new(&crowded(&groups(2, 30), 1), None));
    let mut saved_bits = vec![Vec::new(); 60];
    let mut pairs = Vec::new();
    for (x, ys) in neighbours.pairs_to_compress() {
        pairs.extend(ys.iter().map(|&y| (x.min(y), x.max(y))));
        let saved = |&y: &u32| (y, if x % 2 == y % 2 { 8_000 } else { 80 });
        saved_bits[x as usize] = ys.iter().map(saved).collect();
    }
    pairs.sort_unstable();
    assert!(pairs.len() <= 60 * 24 && pairs.windows(2).all(|two| two[0] != two[1]));
    let alike = |graph: &Neighbours| {
        (0..).zip(graph.lists()).filter(|(x, list)| x % 2 == list[0].0 % 2).count()
    };
    assert!(alike(&neighbours) < 45);
    assert_eq!(alike(&neighbours.with_compression(0.7, &saved_bits)), 60);
    assert_eq!(neighbours.with_compression(0.0, &saved_bits), neighbours);
}

#[test]
fn an_agreement_takes_the_numbers_of_other_clusters() {
    let solutions = [[0, 0, 0, 1, 1], [0, 0, 1, 1, 1], [0, 0, 1, 1, 1]];
    let found = agreement(&solutions, 1).numbered_as(&[1, 1, 1, 0, 0]);
    assert_eq!(
        (&found.matched[0][..], &found.consensus[..]),
        (&[1, 1, 1, 0, 0][..], &[1, 1, 0, 0, 0][..])
    );
    assert_eq!(found.vote_share, [1.0, 1.0, 1.0 / 3.0, 1.0, 1.0]);
}

/// With so many axes, of which each topic has one that stands out by `strength`.
fn embeddings(topics: &[usize], axes: usize, strength: f32, seed: u64) -> Embeddings {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut value = |is_own| random.random::<f32>() + if is_own { strength } else { 0.0 };
    let row = |&topic: &usize| Vec::from_iter((0..axes).map(|axis| value(axis == topic)));
    let rows = Vec::from_iter(topics.iter().map(row));
    Embeddings::new(directions(&Vec::from_iter(rows.iter().map(Vec::as_slice))))
}

#[test]
fn random_vectors_seldom_pass_their_trial_and_those_of_the_topics_do() {
    let mut passed = 0;
    for seed in 0..120 {
        let (truth, axes) = (groups(3, [4, 10, 30][seed as usize % 3]), [4, 64][seed as usize % 2]);
        let dealt = Dealt::new(&truth, |_| 30, 0.6, seed);
        let tried = |strength| {
            embeddings(&truth, axes, strength, seed)
                .try_against(&[&dealt.vectors(2)], &dealt.log_sizes())
        };
        assert!(tried(5.0).agrees(), "{seed}");
        passed += usize::from(tried(0.0).agrees() || tried(0.0).has_structure);
    }
    assert!(passed <= 2, "{passed}");
}

#[test]
fn the_search_finds_neighbours_that_only_the_vectors_show() {
    let truth = groups(100, 25);
    let (dealt, given) = (Dealt::new(&[0; 2500], |_| 2, 0.0, 1), embeddings(&truth, 100, 4.0, 1));
    let found = Neighbours::search(&[], Some((&given, 1.0)), &dealt.log_sizes());
    let fellows = |(list, topic): (&Vec<(u32, f32)>, &usize)| {
        list[..24].iter().filter(|entry| truth[entry.0 as usize] == *topic).count()
    };
    let count: usize = found.lists().iter().zip(&truth).map(fellows).sum();
    assert!(count > 23 * truth.len(), "{count}");
}
