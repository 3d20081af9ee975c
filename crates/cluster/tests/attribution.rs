//! Attribution, and whether its probabilities mean what they say.

mod common;

use common::{assert_close, groups};
use textkin_cluster::attribution::{Attribution, Verdict, attribute};
use textkin_cluster::uniform_noise;

/// Each author is a random point, and each text lies within `scatter` of its author's.
fn likeness_of(authors: &[usize], scatter: f64, seed: u64) -> impl Fn(usize, usize) -> f64 + use<> {
    let n = authors.len();
    let noise = uniform_noise(2 * n, 20, seed);
    let text = |item: usize| {
        let (style, own) = (noise.row(n + authors[item]), noise.row(item));
        style.iter().zip(own).map(|(style, own)| style + scatter * own).collect::<Vec<f64>>()
    };
    let texts: Vec<Vec<f64>> = (0..n).map(text).collect();
    move |a, b| -texts[a].iter().zip(&texts[b]).map(|(x, y)| (x - y) * (x - y)).sum::<f64>()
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
fn scores_match_a_worked_example() {
    // Likeness is 6 within class 3, 2 within class 7, and 0 between: they usually have 3 and 1.
    // The unknown text has 4 and 3 with them, so 1 and 2 beyond that: scores of −1/2 and 1/2.
    // A text of class 3 has 3 and −1, so ±2; one of class 7 has −3 and 1, so ±2 as well.
    // The mean square is (4 × 4 + 1/4) / 5 = 3.25.
    let table = [[6.0, 0.0, 4.0], [0.0, 2.0, 3.0], [4.0, 3.0, 0.0]];
    let classes = [Some(3), Some(3), Some(7), Some(7), None];
    let found = attribute(|a, b| table[a / 2][b / 2], None, &classes, &groups(5, 1));
    let verdict = &found.items[0];
    assert_eq!((verdict.candidates[0].class, verdict.none_of_these), (7, None));
    assert_close(verdict.candidates[0].score, 0.5 / 3.25_f64.sqrt(), 1e-12);
    assert_close(verdict.margin.unwrap(), 1.0 / 3.25_f64.sqrt(), 1e-12);
    let record = found.item_trials;
    assert_eq!((record.calibrated, record.documents, record.hidden_classes), (false, 4, 2));
}

#[test]
fn confident_answers_are_right_and_strangers_go_to_nobody() {
    for (k, each) in [(2, 8), (3, 4), (12, 3)] {
        let (mut confident, mut right, mut strangers_named) = (0, 0, 0);
        for seed in 1..=500 {
            let authors = [groups(k, each), vec![0, k]].concat();
            let found = ask(&authors, k * each, 0.8, seed);
            for (verdict, author) in found.items.iter().zip([0, k]) {
                let chances = verdict.candidates.iter().map(|it| it.probability.unwrap());
                assert!(chances.clone().is_sorted_by(|a, b| a >= b));
                assert_close(chances.sum::<f64>() + verdict.none_of_these.unwrap(), 1.0, 1e-9);
                let (class, chance) = best(verdict);
                confident += usize::from(chance >= 0.9);
                right += usize::from(chance >= 0.9 && class == author);
                strangers_named += usize::from(chance >= 0.8 && author == k);
            }
        }
        let is_calibrated = confident >= 50 && 10 * right >= 9 * confident;
        assert!(
            is_calibrated && strangers_named <= 50,
            "{k}: {right}/{confident}, {strangers_named}"
        );
    }
}

#[test]
fn labels_that_mean_nothing_give_no_confidence() {
    let authors = [groups(3, 6), vec![0]].concat();
    let sure = |&seed: &u64| best(&ask(&authors, 18, 1e6, seed).items[0]).1 >= 0.8;
    assert!((1..=100).filter(sure).count() <= 2);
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
fn delta_has_its_own_say_and_scale_has_none() {
    let classes: Vec<_> = groups(3, 4).into_iter().map(Some).chain([None]).collect();
    let [likeness, other] =
        [0, 2].map(|last| likeness_of(&[groups(3, 4), vec![last]].concat(), 0.3, 1));
    let delta = |a, b| -other(a, b);
    let plain = attribute(&likeness, Some(&delta), &classes, &groups(13, 1));
    assert_eq!(plain.items[0].delta_choice, Some(2));
    assert!(best(&plain.items[0]).1 < 0.8);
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
