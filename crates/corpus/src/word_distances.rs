//! Distances from word counts, as second opinions beside compression.
//!
//! Both return a lower triangle, row by row. A text with none of the words that count is at 1 from
//! every other. The words are those of [`word_frequencies`](crate::word_frequencies).

use crate::words::Counts;

/// The usual number of words for [`cosine_delta`]. More suit long novels, and drown short texts.
pub const DELTA_WORDS: usize = 1000;

/// Cosine Delta (Smith and Aldridge 2011), from 0 to 2: the cosine distance between the z-scores
/// of the relative frequencies of the commonest `words` words.
pub fn cosine_delta(texts: &[&str], words: usize) -> Vec<f32> {
    let counts = Counts::new(texts);
    let mut users = users_by_word(&counts);
    let columns = counts.commonest(words).into_iter().map(|word| std::mem::take(&mut users[word]));
    standardised_distances(texts.len(), columns.collect())
}

/// The cosine distance between some texts' z-scores in the `given` columns.
pub(crate) fn standardised_distances(texts: usize, given: Vec<Column>) -> Vec<f32> {
    let n = texts as f64;
    // A z-score is a scaled frequency less a scaled mean. Keeping the two apart keeps the zeros.
    let (mut columns, mut means) = (Vec::new(), Vec::new());
    for users in given {
        let mean = users.iter().map(|user| user.1).sum::<f64>() / n;
        let squares: f64 = users.iter().map(|user| (user.1 - mean) * (user.1 - mean)).sum();
        let deviation = ((squares + (n - users.len() as f64) * mean * mean) / n).sqrt();
        if deviation > 1e-9 * mean {
            columns
                .push(users.into_iter().map(|(text, share)| (text, share / deviation)).collect());
            means.push(mean / deviation);
        }
    }
    cosine_distances(texts, &columns, &means)
}

/// The cosine distance, from 0 to 1, between TF-IDF vectors of the words that two or more texts
/// use. The weight is (1 + ln count) × (1 + ln((1 + texts) / (1 + texts with the word))).
pub fn tfidf_distances(texts: &[&str]) -> Vec<f32> {
    let counts = Counts::new(texts);
    let users = users_by_word(&counts);
    let weigh = |users: &Column| {
        let rarity = 1.0 + libm::log((1 + texts.len()) as f64 / (1 + users.len()) as f64);
        let weight = |&(text, share): &(usize, f64)| {
            let count = (share * counts.texts[text].length as f64).round();
            (text, (1.0 + libm::log(count)) * rarity)
        };
        users.iter().map(weight).collect()
    };
    let columns: Vec<Column> = users.iter().filter(|users| users.len() > 1).map(weigh).collect();
    cosine_distances(texts.len(), &columns, &vec![0.0; columns.len()])
}

/// One word's value in each text that uses it, by ascending text.
type Column = Vec<(usize, f64)>;

fn users_by_word(counts: &Counts) -> Vec<Column> {
    let mut users = vec![Vec::new(); counts.words.len()];
    for (text, counted) in counts.texts.iter().enumerate() {
        counted.frequencies.iter().for_each(|&(word, share)| users[word].push((text, share)));
    }
    users
}

/// Between n texts, after taking each column's entry in `origin` from it.
fn cosine_distances(n: usize, columns: &[Column], origin: &[f64]) -> Vec<f32> {
    let mut rows = vec![Vec::new(); n];
    let (mut squares, mut with_origin) = (vec![0.0; n], vec![0.0; n]);
    for (column, origin) in columns.iter().zip(origin) {
        for (place, &(text, value)) in column.iter().enumerate() {
            rows[text].push((&column[..place], value));
            squares[text] += value * value;
            with_origin[text] += value * origin;
        }
    }
    let origin_square: f64 = origin.iter().map(|value| value * value).sum();
    let shifted = |product: f64, a: usize, b: usize| {
        product - with_origin[a] - with_origin[b] + origin_square
    };
    let scale = |text: usize| {
        let square = shifted(squares[text], text, text);
        let has_direction = !rows[text].is_empty() && square > 1e-12 * origin_square;
        if has_direction { 1.0 / square.sqrt() } else { 0.0 }
    };
    let scales: Vec<f64> = (0..n).map(scale).collect();
    let mut triangle = Vec::with_capacity(n * n.saturating_sub(1) / 2);
    for (text, row) in rows.iter().enumerate() {
        let mut products = vec![0.0; text];
        for &(earlier_users, value) in row {
            for &(other, theirs) in earlier_users {
                products[other] += value * theirs;
            }
        }
        triangle.extend(products.iter().enumerate().map(|(other, &product)| {
            let cosine = shifted(product, text, other) * scales[text] * scales[other];
            // Rounding must not part texts that use the same words equally often.
            if cosine > 1.0 - 1e-9 { 0.0 } else { (1.0 - cosine).min(2.0) as f32 }
        }));
    }
    triangle
}
