//! Guesses each text's likest others from the rare runs of bytes that they share, in time that
//! grows in step with the texts.

const RUN: usize = 7;
/// Bounds the memory. Of longer collections, only the runs with the lowest hashes are used.
const MOST_RUNS: u64 = 12_000_000;
/// A run is compared in this many of its other holders.
const REACH: usize = 8;
/// One that more texts have says little, and a wide collection has many rarer ones.
const MOST_HOLDERS: usize = 400;

/// For each text, up to `most` others, the likeliest first.
pub fn likely_neighbours(texts: &[&str], most: usize) -> Vec<Vec<u32>> {
    let (holders, bounds) = holders_of_runs(texts);
    // For each text, its runs: which one, and its own place among the holders.
    let mut places: Vec<Vec<(u32, u32)>> = vec![Vec::new(); texts.len()];
    for (run, ends) in (0..).zip(bounds.windows(2)) {
        for at in ends[0]..ends[1] {
            places[holders[at as usize] as usize].push((run, at));
        }
    }
    // A long text shares much with everyone.
    let scales: Vec<f32> =
        places.iter().map(|runs| 1.0 / (runs.len() as f32 + 10.0).sqrt()).collect();
    let (mut scores, mut met) = (vec![0_u32; texts.len()], Vec::new());
    let best_for = |runs: &Vec<(u32, u32)>| {
        for &(run, at) in runs {
            let (start, end) = (bounds[run as usize] as usize, bounds[run as usize + 1] as usize);
            let weight = 16 - (end - start).ilog2().min(15);
            let after = holders[at as usize + 1..end].iter();
            for &other in after.chain(&holders[start..at as usize]).take(REACH) {
                if scores[other as usize] == 0 {
                    met.push(other);
                }
                scores[other as usize] += weight * weight;
            }
        }
        let score = |other: u32| {
            (std::mem::take(&mut scores[other as usize]) as f32 * scales[other as usize], other)
        };
        let mut ranked: Vec<(f32, u32)> = met.drain(..).map(score).collect();
        let order = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if ranked.len() > most {
            ranked.select_nth_unstable_by(most, order);
            ranked.truncate(most);
        }
        ranked.sort_unstable_by(order);
        ranked.iter().map(|&(_, other)| other).collect()
    };
    places.iter().map(best_for).collect()
}

/// The texts that hold each run, one list after another, and where each list starts and ends.
fn holders_of_runs(texts: &[&str]) -> (Vec<u32>, Vec<u32>) {
    const TEXT_BITS: u32 = 24;
    let bytes: u64 = texts.iter().map(|text| text.len() as u64).sum();
    let limit = u64::MAX / bytes.div_ceil(MOST_RUNS).max(3);
    let mut entries: Vec<u64> = Vec::new();
    for (number, text) in (0..).zip(texts) {
        let mut run = 0_u64;
        for (at, byte) in text.bytes().enumerate() {
            run = (run << 8 | u64::from(byte)) & ((1 << (8 * RUN)) - 1);
            if at + 1 >= RUN && run.wrapping_mul(0x9E37_79B9_7F4A_7C15) <= limit {
                entries.push(
                    run.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> TEXT_BITS << TEXT_BITS | number,
                );
            }
        }
    }
    entries.sort_unstable();
    entries.dedup();
    let (mut holders, mut bounds) = (Vec::new(), vec![0]);
    for same in entries.chunk_by(|a, b| a >> TEXT_BITS == b >> TEXT_BITS) {
        if (2..=MOST_HOLDERS.max(texts.len() / 50)).contains(&same.len()) {
            holders.extend(same.iter().map(|entry| (entry & ((1 << TEXT_BITS) - 1)) as u32));
            bounds.push(holders.len() as u32);
        }
    }
    (holders, bounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_share_a_passage_find_each_other_first() {
        let texts = [
            "The harbour froze in January, and nobody could leave the island.",
            "Quarterly returns must be filed by every registered company.",
            "They say the harbour froze in January, and nobody could leave.",
            "By law, quarterly returns must be filed by every registered firm.",
            "",
        ];
        assert_eq!(likely_neighbours(&texts, 1), [vec![2], vec![3], vec![0], vec![1], vec![]]);
    }
}
