//! Brings together the places that have one hash. A list of all of them would take several times
//! the memory of the texts, so they are sorted a share at a time.

/// There are no more shares than it takes to have about this many places in each.
const PLACES_IN_SHARE: usize = 1 << 20;
/// Each share costs a pass over all places.
const MOST_SHARES: usize = 16;

/// The hashes that have some leading bits.
#[derive(Clone, Copy)]
pub(super) struct Share {
    mask: u64,
    leading: u64,
}

impl Share {
    pub fn has(self, hash: u64) -> bool {
        hash & self.mask == self.leading
    }
}

/// Visits the places of each hash, with both in ascending order. `list` adds those of one share,
/// of about `count` in all.
pub(super) fn for_each_group<Place: Ord>(
    count: usize,
    list: impl Fn(Share, &mut Vec<(u64, Place)>),
    mut visit: impl FnMut(&[(u64, Place)]),
) {
    let bits = count.div_ceil(PLACES_IN_SHARE).next_power_of_two().min(MOST_SHARES).ilog2();
    let mut places = Vec::new();
    for share in 0..1_u64 << bits {
        places.clear();
        list(Share { mask: !(u64::MAX >> bits), leading: share.rotate_right(bits) }, &mut places);
        places.sort_unstable();
        places.chunk_by(|a, b| a.0 == b.0).for_each(&mut visit);
    }
}

#[test]
fn the_groups_are_those_of_one_sorted_list_however_many_shares_there_are() {
    let hashes = (0..500).map(|at: u64| super::wording::hash(&[2 + at % 170])).chain([0, u64::MAX]);
    let places = Vec::from_iter(hashes.zip((0..502).rev()));
    let mut sorted = places.clone();
    sorted.sort();
    for count in [0, PLACES_IN_SHARE + 1, 3 * PLACES_IN_SHARE, 100 * PLACES_IN_SHARE] {
        let mut groups = Vec::new();
        for_each_group(
            count,
            |share, listed| listed.extend(places.iter().filter(|place| share.has(place.0))),
            |group| groups.push(group.to_vec()),
        );
        assert_eq!((groups.len(), groups.concat()), (172, sorted.clone()));
    }
}
