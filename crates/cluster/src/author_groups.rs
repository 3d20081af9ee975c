//! Groups texts by author, where many authors have few texts and some have one.

use crate::numeric::dot;
use crate::{Likeness, average_linkage};

/// Two groups join if they are alike by this share of a typical text's likeness to its likest.
const SHARE_OF_LIKEST: f64 = 0.25;

/// Each item's group, by average linkage on a likeness that also counts the company that two items
/// keep. There is no k: groups join while they are liker than chance makes them.
pub fn author_groups(likeness: &Likeness) -> Vec<usize> {
    let n = likeness.len();
    let mut rows =
        Vec::from_iter((0..n).map(|a| Vec::from_iter((0..n).map(|b| likeness.get(a, b)))));
    let mut likest = Vec::new();
    for (item, row) in rows.iter_mut().enumerate() {
        row[item] = row.iter().copied().fold(0.0, f64::max);
        likest.push(row[item]);
    }
    likest.sort_by(f64::total_cmp);
    let by_company = Likeness::of(n, |a, b| dot(&rows[a], &rows[b]));
    let both = Likeness::of(n, |a, b| likeness.get(a, b) + by_company.get(a, b));

    let least = SHARE_OF_LIKEST * likest.get(n / 2).copied().unwrap_or(0.0);
    let tree = average_linkage(&both.distances());
    let height = both.greatest() - least;
    tree.cut(|node| tree.nodes[node].height <= height)
}
