//! Claims of authorship, and groups by author.

mod common;

use common::{assert_close, groups, likeness_of};
use textkin_cluster::verification::{Obstacle, Said, Verification, verify};
use textkin_cluster::{Likeness, adjusted_rand, author_groups};

/// The last items are claimed for the authors given, and the others known.
fn ask(authors: &[usize], claimed: &[usize], scatter: f64, seed: u64) -> Verification {
    let known = authors[..authors.len() - claimed.len()].iter();
    let said = known.map(|&author| Said { known: Some(author), claimed: None });
    let said =
        said.chain(claimed.iter().map(|&author| Said { known: None, claimed: Some(author) }));
    let likeness = Likeness::of(authors.len(), likeness_of(authors, scatter, seed));
    verify(|a, b| likeness.get(a, b), &Vec::from_iter(said), &groups(authors.len(), 1))
}

#[test]
fn the_probability_matches_a_worked_example() {
    // Item 6 has 2 with the known text. The five impostors have −1, −1, 0, 1 and 1 with either, so
    // it leads by 2 deviations. By NumPy their own leads, with 20 imagined ones, spread by 0.98892.
    // With z = 2 / 0.98892 and no trial, the odds are exp(zm − m²/2) for m = 1.4 and 0.7, or
    // 4.7964 on average, and the probability is 0.05 + 0.9 × 4.7964 / 5.7964.
    let likeness = |a: usize, b: usize| match (a.min(b), a.max(b)) {
        (5, 6) => 2.0,
        (impostor, _) => [-1.0, -1.0, 0.0, 1.0, 1.0][impostor],
    };
    let mut said = [Said::default(); 7];
    (said[5].known, said[6].claimed) = (Some(3), Some(3));
    let found = verify(likeness, &said, &groups(7, 1));
    assert_close(found.claims[0].probability.unwrap(), 0.79473, 1e-4);
    assert_eq!(
        (found.claims[0].known, found.true_claims.tried, found.false_claims.tried),
        (1, 0, 5)
    );
}

#[test]
fn true_claims_are_seldom_doubted_and_the_trials_tell_how_often_it_errs() {
    let authors = [groups(8, 3), vec![0, 8]].concat();
    let (mut doubted, mut believed, mut foretold) = (0, 0, 0.0);
    for seed in 1..=200 {
        let found = ask(&authors, &[0, 1], 1.3, seed);
        doubted += usize::from(found.claims[0].probability.unwrap() < 0.2);
        believed += usize::from(found.claims[1].probability.unwrap() >= 0.5);
        foretold += found.false_claims.wrong as f64 / found.false_claims.tried as f64;
    }
    assert!(doubted <= 6 && believed <= 60, "{doubted}, {believed}");
    assert!((believed as f64 - foretold).abs() <= 20.0, "{believed}, {foretold}");
}

#[test]
fn a_claim_that_cannot_be_judged_has_its_reason() {
    assert_eq!(ask(&groups(4, 3), &[9], 1.0, 1).claims[0].probability, Err(Obstacle::NoKnownText));
    assert_eq!(
        ask(&groups(2, 4), &[1], 1.0, 1).claims[0].probability,
        Err(Obstacle::TooFewImpostors)
    );
    let said = [Said { known: Some(0), claimed: Some(0) }; 2];
    assert_eq!(
        verify(|_, _| 0.0, &said, &[0, 0]).claims[1].probability,
        Err(Obstacle::NoKnownText)
    );
}

#[test]
fn authors_are_grouped_without_k_and_a_text_may_stand_alone() {
    let authors = [vec![0; 6], vec![1; 4], vec![2; 3], vec![3; 2], vec![4]].concat();
    let apart = |a: usize, b: usize| f64::from(authors[a] == authors[b]);
    assert_eq!(author_groups(&Likeness::of(authors.len(), apart)), authors);
    let authors = groups(5, 4);
    let found = |seed| author_groups(&Likeness::of(20, likeness_of(&authors, 0.5, seed)));
    assert!((1..=20).map(|seed| adjusted_rand(&found(seed), &authors)).sum::<f64>() > 16.0);
    (0..5).for_each(|n| assert_eq!(author_groups(&Likeness::of(n, |_, _| 1.0)).len(), n));
}
