//! The one wording of a kappa.

use textkin_cluster::{Kappa, landis_koch};

use crate::Cell;
use crate::words::{score, score_or_undefined};

const WITHIN_CHANCE: &str = "within chance";

/// Landis and Koch's word, unless chance does as well or nothing is disputed.
pub fn kappa_in_words(kappa: &Kappa) -> &'static str {
    match kappa.value {
        None => "undefined",
        Some(1.0..) => "perfect",
        Some(_) if kappa.chance_95.is_some() && !kappa.beats_chance() => WITHIN_CHANCE,
        Some(value) => landis_koch(value),
    }
}

/// To follow plain words: "(κ 0.52; 0.10 by chance)".
pub fn kappa_in_figures(symbol: &str, kappa: &Kappa) -> Option<String> {
    let value = score(kappa.value?);
    if kappa_in_words(kappa) == WITHIN_CHANCE {
        return Some(format!(
            "({symbol} {value}; chance can reach {})",
            score_or_undefined(kappa.chance_95)
        ));
    }
    let at_best = if kappa.beats_chance() { "" } else { ", which can also reach 1" };
    let by_chance = kappa.chance_mean.map(|mean| format!("; {} by chance{at_best}", score(mean)));
    Some(format!("({symbol} {value}{})", by_chance.unwrap_or_default()))
}

/// The word as an adverb, with the figures: "moderately (κ 0.52; 0.10 by chance)".
pub fn kappa_in_sentence(symbol: &str, kappa: &Kappa) -> Option<String> {
    let figures = kappa_in_figures(symbol, kappa)?;
    Some(match kappa_in_words(kappa) {
        WITHIN_CHANCE => format!("only {WITHIN_CHANCE} {figures}"),
        words @ ("fair" | "slight") => format!("only {words}ly {figures}"),
        words => format!("{words}ly {figures}"),
    })
}

pub const KAPPA_HEADINGS: [&str; 3] = ["κ", "In words", "By chance (95th percentile)"];

pub fn kappa_cells(kappa: &Kappa) -> [Cell; 3] {
    let chance = kappa.chance_mean.zip(kappa.chance_95);
    let chance = chance.map(|(mean, high)| format!("{} ({})", score(mean), score(high)));
    [
        score_or_undefined(kappa.value).into(),
        kappa_in_words(kappa).into(),
        chance.unwrap_or_default().into(),
    ]
}

/// A row of the sheet of all kappas.
pub struct KappaRow<'a> {
    /// The study, the statistic, and the one or two things that it is of.
    pub names: [&'a str; 4],
    pub kappa: &'a Kappa,
    /// The adjusted Rand index and NMI.
    pub indices: Option<[f64; 2]>,
}

#[test]
fn a_kappa_reads_alike_in_a_table_and_in_a_sentence() {
    let kappa =
        |value, high| Kappa { value: Some(value), chance_mean: Some(0.01), chance_95: Some(high) };
    for (kappa, word, sentence) in [
        (kappa(1.0, 0.2), "perfect", "perfectly (κ 1.00; 0.01 by chance)"),
        (kappa(1.0, 1.0), "perfect", "perfectly (κ 1.00; 0.01 by chance, which can also reach 1)"),
        (kappa(0.9, 0.2), "almost perfect", "almost perfectly (κ 0.90; 0.01 by chance)"),
        (kappa(0.15, 0.1), "slight", "only slightly (κ 0.15; 0.01 by chance)"),
        (kappa(0.15, 0.2), "within chance", "only within chance (κ 0.15; chance can reach 0.20)"),
    ] {
        assert_eq!(kappa_in_words(&kappa), word);
        assert_eq!(kappa_in_sentence("κ", &kappa).unwrap(), sentence);
    }
}
