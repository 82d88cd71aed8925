//! Two programs of `tests/bench/tabling` in Rust with a fast hash table: the limit for tabling.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

fn random(key: u64, range: u64) -> u64 {
    let scrambled = (key * 48271 + 11) % 2147483647;
    scrambled * scrambled % 2147483647 % range
}

/// What `closure.pl` prints.
pub fn closure() -> String {
    const NODES: u64 = 1050;
    let mut edges = FxHashMap::<u64, Vec<u64>>::default();
    (0..2 * NODES).for_each(|it| edges.entry(it / 2).or_default().push(random(it, NODES)));
    let (mut seen, mut paths) = (FxHashSet::default(), Vec::new());
    let mut extend = |paths: &mut Vec<_>, from: u64, via: u64| {
        let found = edges[&via].iter().map(|&to| (from, to));
        paths.extend(found.filter(|&path| seen.insert(path)));
    };
    (0..NODES).for_each(|from| extend(&mut paths, from, from));
    let mut next = 0;
    while let Some(&(from, via)) = paths.get(next) {
        extend(&mut paths, from, via);
        next += 1;
    }
    let checksum: u64 = paths.iter().map(|(from, to)| from * to).sum();
    format!("pairs {}\nchecksum {checksum}\n", paths.len())
}

type Memo = FxHashMap<(usize, usize), usize>;

fn distance(strands: &[Vec<u64>; 2], memo: &mut Memo, left: usize, right: usize) -> usize {
    if let Some(&known) = memo.get(&(left, right)) {
        return known;
    }
    let mut found = left + right;
    if left > 0 && right > 0 {
        let change = usize::from(strands[0][left - 1] != strands[1][right - 1]);
        let mut from = |left, right| distance(strands, memo, left, right);
        found = (from(left - 1, right - 1) + change)
            .min(from(left - 1, right).min(from(left, right - 1)) + 1);
    }
    memo.insert((left, right), found);
    found
}

/// What `edit_distance.pl` prints.
pub fn edit_distance() -> String {
    const SIZE: u64 = 230;
    let mut text = String::new();
    for round in 1..=4 {
        let strand = |side| {
            (1..=SIZE)
                .map(|it| random(2 * (round * SIZE + it) + side, 4))
                .collect()
        };
        let found = distance(
            &[0, 1].map(strand),
            &mut Memo::default(),
            SIZE as usize,
            SIZE as usize,
        );
        let _ = writeln!(text, "pair {round}: distance {found}");
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn they_print_what_the_prolog_does() {
        assert_eq!(
            super::closure(),
            include_str!("../../bench/tabling/closure.out")
        );
        assert_eq!(
            super::edit_distance(),
            include_str!("../../bench/tabling/edit_distance.out")
        );
    }
}
