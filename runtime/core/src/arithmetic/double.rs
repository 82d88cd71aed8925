//! Shallow expressions over integers of 128 bits, such as those of hashes and random generators.
//!
//! `None` means "ask the general evaluator", so nothing here knows about errors.

use ferrolog_machine::{Heap, Term};

/// Bounds the native stack, and stops at a cycle.
const MAX_DEPTH: u32 = 12;

#[inline(never)]
pub(super) fn evaluate(heap: &Heap, expression: Term) -> Option<i128> {
    operand(heap, expression, MAX_DEPTH, false)
}

pub(super) fn to_term(heap: &mut Heap, value: i128) -> Term {
    let digits = [
        value.unsigned_abs() as u64,
        (value.unsigned_abs() >> 64) as u64,
    ];
    heap.new_digits(
        value < 0,
        &digits[..usize::from(value != 0) + usize::from(digits[1] != 0)],
    )
}

/// If only the low bits matter, a result `wraps` around where it would overflow.
#[inline(always)]
fn operand(heap: &Heap, term: Term, depth: u32, wraps: bool) -> Option<i128> {
    let term = heap.deref(term);
    match term.as_int() {
        Some(value) => Some(value.into()),
        None => descend(heap, term, depth.checked_sub(1)?, wraps),
    }
}

fn descend(heap: &Heap, term: Term, depth: u32, wraps: bool) -> Option<i128> {
    if let Some((is_negative, digits)) = heap.digits(term) {
        let magnitude = match *digits {
            [low] => i128::from(low),
            [low, high] => i128::try_from(u128::from(high) << 64 | u128::from(low)).ok()?,
            _ => return None,
        };
        return Some(if is_negative { -magnitude } else { magnitude });
    }
    let &[left, right] = heap.args(term) else {
        return None;
    };
    let name = heap.functor(term)?.name;
    let is_ring = matches!(
        name,
        atom!("+") | atom!("-") | atom!("*") | atom!("xor") | atom!("\\/")
    );
    let right = operand(heap, right, depth, wraps && is_ring)?;
    let left_wraps = match name {
        atom!("/\\") => right >= 0,
        atom!("mod") => right > 0 && right & (right - 1) == 0,
        atom!("<<") => wraps,
        _ => wraps && is_ring,
    };
    let left = operand(heap, left, depth, left_wraps)?;
    let unless_lost =
        |(value, has_overflowed): (i128, bool)| (wraps || !has_overflowed).then_some(value);
    match name {
        atom!("+") => unless_lost(left.overflowing_add(right)),
        atom!("-") => unless_lost(left.overflowing_sub(right)),
        atom!("*") => unless_lost(left.overflowing_mul(right)),
        atom!("<<") if (0..127).contains(&right) => unless_lost(left.overflowing_mul(1 << right)),
        atom!(">>") if right >= 0 => Some(left >> right.min(127)),
        atom!("/\\") => Some(left & right),
        atom!("\\/") => Some(left | right),
        atom!("xor") => Some(left ^ right),
        atom!("mod") if left_wraps => Some(left & (right - 1)),
        atom!("mod") if right > 0 => Some(left.rem_euclid(right)),
        atom!("//") => left.checked_div(right),
        atom!("rem") => left.checked_rem(right),
        atom!("^") => left.checked_pow(right.try_into().ok()?),
        _ => None,
    }
}
