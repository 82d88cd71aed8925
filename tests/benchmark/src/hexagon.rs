//! `tests/bench/programs/hexagon.pl` written directly in Rust: the limit for a Prolog compiler.
//!
//! It makes the same choices in the same order, but keeps the free numbers as a bit set.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::iter;

const SUM: i32 = 38;

/// The cells in reading order.
type Board = [i32; 19];

/// The numbers that are not on the board yet.
#[derive(Clone, Copy)]
struct Free(u32);

impl Free {
    const ALL: Self = Self((1 << 20) - 2);

    /// Each number with the set that it leaves, from `start` up to 19 and then from 1.
    fn choices(self, start: u32) -> impl Iterator<Item = (i32, Self)> {
        let mut waiting = self.0.rotate_right(start);
        iter::from_fn(move || {
            let number = (waiting != 0).then(|| (waiting.trailing_zeros() + start) % 32)?;
            waiting &= waiting - 1;
            Some((number as i32, Self(self.0 ^ (1 << number))))
        })
    }

    /// Takes the number that completes a line, if it is free.
    fn complete(&mut self, line: i32) -> Option<i32> {
        let number = SUM - line;
        let bit = 1u32.checked_shl(number as u32)? & self.0;
        self.0 ^= bit;
        (bit != 0).then_some(number)
    }

    /// Each middle and far corner of a side that begins at `corner`.
    fn sides(self, corner: i32, start: u32) -> impl Iterator<Item = (i32, i32, Self)> {
        self.choices(start).filter_map(move |(middle, mut free)| {
            Some((middle, free.complete(corner + middle)?, free))
        })
    }
}

fn search(start: u32, found: &mut Vec<Board>) {
    for (a, free) in Free::ALL.choices(start) {
        for (b, c, free) in free.sides(a, start) {
            for (g, l, free) in free.sides(c, start) {
                for (p, s, free) in free.sides(l, start) {
                    for (r, q, free) in free.sides(s, start) {
                        for (m, h, mut free) in free.sides(q, start) {
                            if let Some(d) = free.complete(h + a) {
                                let ring = [a, b, c, g, l, p, s, r, q, m, h, d];
                                let centres = free.choices(start);
                                found.extend(centres.filter_map(|(e, free)| fill(ring, e, free)));
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The board that the outer ring and one inner cell force, if it is magic.
fn fill(ring: [i32; 12], e: i32, mut free: Free) -> Option<Board> {
    let [a, b, c, g, l, p, s, r, q, m, h, d] = ring;
    let f = free.complete(d + e + g)?;
    let k = free.complete(b + f + p)?;
    let o = free.complete(g + k + r)?;
    let n = free.complete(m + o + p)?;
    let i = free.complete(d + n + r)?;
    let j = free.0.trailing_zeros() as i32;
    let lines = [
        b + e + i + m,
        h + i + j + k + l,
        a + e + j + o + s,
        c + f + j + n + q,
    ];
    (lines == [SUM; 4]).then_some([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s])
}

/// What the Prolog program prints.
pub fn report() -> String {
    let mut found = Vec::new();
    for start in 1..=6 {
        search(black_box(start), &mut found);
    }
    let (distinct, total) = (BTreeSet::from_iter(&found).len(), found.len());
    let rows = [0..3, 3..7, 7..12, 12..16, 16..19].map(|row| &found[0][row]);
    let first = format!("{rows:?}").replace(' ', "");
    format!("{distinct} solutions ({total} over all rounds)\n{first}\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_prints_what_the_prolog_program_prints() {
        let expected = include_str!("../../bench/programs/hexagon.out");
        assert_eq!(super::report(), expected);
    }
}
