//! Small helpers for writing sentences.

pub use textkin_corpus::prose::*;

/// A title as it reads inside a sentence.
pub fn in_sentence(title: &str) -> String {
    if title.starts_with("Gaussian") {
        title.to_owned()
    } else {
        title[..1].to_lowercase() + &title[1..]
    }
}

/// An English noun at the head of a column.
pub fn capitalised(noun: &str) -> String {
    noun[..1].to_uppercase() + &noun[1..]
}

/// Two decimals, and more where rounding would claim a perfect 1.
pub fn score(value: f64) -> String {
    let text = match value {
        0.9995..1.0 => "0.999".to_owned(),
        0.995..1.0 => format!("{value:.3}"),
        -0.005..=0.0 => "0.00".to_owned(),
        _ => format!("{value:.2}"),
    };
    text.replace('-', "−")
}

/// Three decimals, and more for a number so small that they would hide it.
pub fn measurement(value: f64) -> String {
    let text = match value.abs() {
        0.0 | 0.1.. => format!("{value:.3}"),
        size @ 1e-7.. => format!("{value:.*}", (2.0 - libm::log10(size).floor()) as usize),
        _ => format!("{value:.2e}"),
    };
    text.replace('-', "−")
}

/// "p = 0.004", or "p < 0.001".
pub fn p_value(p: f64) -> String {
    if p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p:.3}") }
}

pub fn score_or_undefined(value: Option<f64>) -> String {
    value.map_or_else(|| "undefined".to_owned(), score)
}

/// Never rounds a part up to the whole.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", if share < 1.0 { (share * 100.0).min(99.0) } else { share * 100.0 })
}

/// With a decimal, for small shares that are to be compared.
pub fn fine_percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share.max(0.0))
}

/// A rough duration, for estimates.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..20.0 => counted(seconds.ceil().max(1.0) as usize, "second"),
        ..90.0 => counted((seconds / 5.0).round() as usize * 5, "second"),
        ..5400.0 => counted((seconds / 60.0).round() as usize, "minute"),
        _ => format!("{:.1} hours", seconds / 3600.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_perfection() {
        assert_eq!([0.994, 0.998, 0.99999, 1.0].map(score), ["0.99", "0.998", "0.999", "1.00"]);
        assert_eq!([-0.001, -0.25].map(score), ["0.00", "−0.25"]);
        assert_eq!(
            [12.5, 0.0, -0.000_123_45, 3e-9].map(measurement),
            ["12.500", "0.000", "−0.000123", "3.00e−9"]
        );
        assert_eq!([0.0004, 0.001].map(p_value), ["p < 0.001", "p = 0.001"]);
        assert_eq!([0.998, 1.0].map(percent), ["99%", "100%"]);
    }

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(counted(1_234_567, "row"), "1,234,567 rows");
        assert_eq!(some_of(["a"]), "a");
        assert_eq!(some_of(["a", "b", "c", "d"]), "a, b, c and d");
        assert_eq!(some_of(["a", "b", "c", "d", "e"]), "a, b, c and 2 more");
        assert_eq!([0.2, 43.0, 200.0].map(duration), ["1 second", "45 seconds", "3 minutes"]);
    }
}
