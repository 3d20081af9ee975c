//! Attribution, and whether its probabilities mean what they say.

mod common;

use common::{assert_close, groups, likeness_of};
use textkin_cluster::attribution::{self, Attribution, Candidates, Verdict};

fn attribute(
    likeness: impl Fn(usize, usize) -> f64,
    delta: Option<&dyn Fn(usize, usize) -> f64>,
    classes: &[Option<usize>],
    origins: &[usize],
) -> Attribution {
    attribution::attribute(likeness, delta, classes, origins, Candidates::Open)
}

/// The items from `known` on are unlabelled, and every item is a document.
fn ask(authors: &[usize], known: usize, scatter: f64, seed: u64) -> Attribution {
    let classes: Vec<_> = (0..authors.len()).map(|at| (at < known).then(|| authors[at])).collect();
    attribute(likeness_of(authors, scatter, seed), None, &classes, &groups(authors.len(), 1))
}

fn best(verdict: &Verdict) -> (usize, f64) {
    (verdict.candidates[0].class, verdict.candidates[0].probability.unwrap())
}

#[test]
fn scores_match_ridge_regression() {
    // From numpy.linalg.solve, with the first text's row and column deleted for its own score.
    let classes = [0, 0, 0, 3, 3, 7, 7].map(Some).into_iter().chain([None]);
    let likeness = |a: usize, b: usize| (a * b * (a + b) % 7) as f64;
    let found = attribute(likeness, None, &Vec::from_iter(classes), &groups(8, 1));
    for (candidate, (class, score)) in
        found.items[0].candidates.iter().zip([(7, 0.135238), (3, 0.117799), (0, -0.253037)])
    {
        assert_eq!((candidate.class, candidate.probability), (class, None));
        assert_close(candidate.score, score, 1e-5);
    }
    assert_close(found.item_trials.texts[0].own_score, -0.621608, 1e-5);
    let record = found.item_trials;
    assert_eq!((record.calibrated, record.documents, record.hidden_classes), (false, 7, 3));
}

#[test]
fn confident_answers_are_right_and_strangers_go_to_nobody() {
    for (k, each) in [(2, 8), (3, 4), (12, 3)] {
        let (mut answers, mut strangers_named) = (Vec::new(), 0);
        for seed in 1..=500 {
            let authors = [groups(k, each), vec![0, k]].concat();
            let found = ask(&authors, k * each, 0.8, seed);
            for (verdict, author) in found.items.iter().zip([0, k]) {
                let chances = verdict.candidates.iter().map(|it| it.probability.unwrap());
                assert!(chances.clone().is_sorted_by(|a, b| a >= b));
                assert_close(chances.sum::<f64>() + verdict.none_of_these.unwrap(), 1.0, 1e-9);
                let (class, chance) = best(verdict);
                answers.push((chance, class == author));
                strangers_named += usize::from(chance >= 0.8 && author == k);
            }
        }
        assert!(strangers_named <= 50, "{k}: {strangers_named}");
        // Only among many authors is a look-alike less likely than 1 in 10.
        for (level, fewest) in [(0.8, 50), (0.9, if k > 3 { 20 } else { 0 })] {
            let sure = Vec::from_iter(answers.iter().filter(|answer| answer.0 >= level));
            let right = sure.iter().filter(|answer| answer.1).count();
            let is_calibrated = sure.len() >= fewest && right as f64 >= level * sure.len() as f64;
            assert!(is_calibrated, "{k} at {level}: {right} of {}", sure.len());
        }
    }
}

#[test]
fn many_texts_by_few_authors_do_not_rule_out_a_look_alike() {
    // By hand: a stranger's odds are at least ½ / (k + 1), times those of a prior of (5 + none) / 11.
    for (k, least) in [(2, 0.127), (3, 0.097), (10, 0.038)] {
        let found = ask(&[groups(k, 240 / k), vec![0]].concat(), 240, 0.1, 1);
        let none = found.items[0].none_of_these.unwrap();
        assert!((least..least + 0.1).contains(&none), "{k}: {none}");
    }
}

#[test]
fn labels_that_mean_nothing_give_no_confidence() {
    let authors = [groups(3, 6), vec![0]].concat();
    let sure = |&seed: &u64| best(&ask(&authors, 18, 1e6, seed).items[0]).1 >= 0.8;
    assert!((1..=100).filter(sure).count() <= 2);
}

#[test]
fn only_labels_that_mean_something_beat_chance() {
    for authors in [groups(2, 4), groups(3, 6), [vec![0; 30], vec![1; 4]].concat()] {
        let beats =
            |scatter, seed| ask(&authors, authors.len(), scatter, seed).item_trials.beats_chance();
        assert!((1..=100).all(|seed| beats(0.3, seed)));
        let by_luck = (1..=200).filter(|&seed| beats(1e6, seed)).count();
        // Trials share their known texts, so among few of them luck goes further than a coin's.
        assert!(
            by_luck <= if authors.len() < 10 { 30 } else { 20 },
            "{}: {by_luck}",
            authors.len()
        );
    }
}

#[test]
fn a_large_class_does_not_draw_the_others_texts() {
    let authors = [vec![0; 60], vec![1; 6], vec![2; 3], vec![1; 10]].concat();
    assert!(ask(&authors, 69, 1.0, 1).items.iter().all(|verdict| best(verdict).0 == 1));
}

#[test]
fn one_text_for_each_author_gives_a_ranking_without_probabilities() {
    let found = ask(&[0, 1, 2, 1], 3, 0.3, 1);
    let first = found.items[0].candidates[0];
    assert_eq!((first.class, first.probability, found.item_trials.texts.len()), (1, None, 0));
}

#[test]
fn parts_are_never_tried_against_their_own_document() {
    // Parts are alike only within their document, so the labels cannot be learnt.
    let origins = groups(41, 5);
    let classes: Vec<_> =
        origins.iter().map(|&origin| (origin < 40).then_some(origin % 4)).collect();
    let found = attribute(likeness_of(&origins, 0.1, 1), None, &classes, &origins);
    assert_eq!((found.item_trials.documents, found.item_trials.texts.len()), (40, 200));
    assert!(found.item_trials.right() < 100);
    assert_eq!((found.items.len(), &found.wholes[0].items), (5, &vec![200, 201, 202, 203, 204]));
    assert_eq!(found.whole_trials.unwrap().texts.len(), 40);
}

#[test]
fn delta_is_a_second_opinion_and_scale_makes_no_difference() {
    let classes: Vec<_> = groups(3, 4).into_iter().map(Some).chain([None]).collect();
    let [likeness, other] =
        [0, 2].map(|last| likeness_of(&[groups(3, 4), vec![last]].concat(), 0.3, 1));
    let delta = |a, b| -other(a, b);
    let plain = attribute(&likeness, Some(&delta), &classes, &groups(13, 1));
    assert_eq!(plain.items[0].delta_choice, Some(2));
    assert_eq!(best(&plain.items[0]).0, 0);
    let shifted = |a: usize, b: usize| 7.0 * likeness(a, b) + 100.0;
    let shifted = attribute(shifted, Some(&delta), &classes, &groups(13, 1));
    assert_close(best(&shifted.items[0]).1, best(&plain.items[0]).1, 1e-6);
}

#[test]
fn degenerate_input_gives_finite_answers() {
    let labellings: [fn(usize) -> Option<usize>; 5] =
        [|_| None, |_| Some(0), Some, |at| (at > 0).then_some(0), |at| (at > 0).then_some(at % 3)];
    for n in [0, 1, 2, 3, 30] {
        for (labelling, value) in
            labellings.iter().flat_map(|it| [0.0, 0.1, f64::NAN].map(|v| (it, v)))
        {
            for origins in [vec![0; n], groups(n, 1), (0..n).map(|at| at / 4).collect()] {
                let classes: Vec<_> = (0..n).map(labelling).collect();
                let found = attribute(|_, _| value, Some(&|_, _| value), &classes, &origins);
                let json = serde_json::to_string(&found).unwrap();
                assert_eq!(
                    found.items.len(),
                    serde_json::from_str::<Attribution>(&json).unwrap().items.len()
                );
                let mut candidates = found.items.iter().flat_map(|verdict| &verdict.candidates);
                assert!(candidates.all(|it| it.probability.unwrap_or(0.0) <= 0.5));
            }
        }
    }
}

#[test]
fn closed_candidates_share_all_of_the_probability_and_stay_calibrated() {
    let (authors, mut sure, mut right) = ([groups(5, 4), vec![3]].concat(), 0, 0);
    let classes = Vec::from_iter((0..21).map(|at| (at < 20).then_some(authors[at])));
    for seed in 1..=300 {
        let likeness = likeness_of(&authors, 1.4, seed);
        let found =
            attribution::attribute(likeness, None, &classes, &groups(21, 1), Candidates::Closed);
        let (verdict, (class, chance)) = (&found.items[0], best(&found.items[0]));
        assert_close(verdict.candidates.iter().filter_map(|it| it.probability).sum(), 1.0, 1e-9);
        sure += usize::from(chance >= 0.8);
        right += usize::from(chance >= 0.8 && class == 3);
    }
    assert!(sure >= 50 && 10 * right >= 8 * sure, "{right} of {sure}");
}
