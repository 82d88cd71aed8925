//! Sets of integers as sorted lists of ranges that neither overlap nor touch.

use super::{INF, SUP};

/// The integers from the first to the second, both included; either may be infinite.
pub type Range = (i64, i64);

/// Turns any list of ranges into a set.
pub fn normalise(ranges: &mut Vec<Range>) {
    ranges.retain(|(low, high)| low <= high);
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let joins = next.0 <= kept.1 + 1;
        if joins {
            kept.1 = kept.1.max(next.1);
        }
        joins
    });
}

/// The integers that are not in a set.
pub fn complement(set: &[Range]) -> Vec<Range> {
    let mut gaps = Vec::with_capacity(set.len() + 1);
    let mut start = INF;
    for &(low, high) in set {
        if low > start {
            gaps.push((start, low - 1));
        }
        start = high + 1;
    }
    if start < SUP {
        gaps.push((start, SUP));
    }
    gaps
}

/// The integers that are in both sets.
pub fn intersection(left: &[Range], right: &[Range]) -> Vec<Range> {
    let mut outside = complement(left);
    outside.extend(complement(right));
    normalise(&mut outside);
    complement(&outside)
}

#[cfg(test)]
mod tests {
    use super::{INF, SUP, complement, intersection, normalise};

    #[test]
    fn ranges_that_touch_are_joined() {
        let mut ranges = vec![(7, 9), (1, 2), (5, 4), (3, 3), (8, 8)];
        normalise(&mut ranges);
        assert_eq!(ranges, [(1, 3), (7, 9)]);
    }

    #[test]
    fn infinite_ends_survive_set_operations() {
        assert_eq!(complement(&[(INF, 0), (5, 5)]), [(1, 4), (6, SUP)]);
        assert_eq!(complement(&[(INF, SUP)]), []);
        assert_eq!(
            intersection(&[(INF, 3), (6, SUP)], &[(2, SUP)]),
            [(2, 3), (6, SUP)]
        );
    }
}
