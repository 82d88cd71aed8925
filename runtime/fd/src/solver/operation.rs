//! The arithmetic functions, on known values.

use super::arithmetic::INFINITY;

/// A function of two integers. Those of one ignore the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Plus,
    Minus,
    Times,
    /// Rounds towards zero.
    Quotient,
    /// Has the sign of the dividend.
    Remainder,
    /// Rounds down.
    FloorQuotient,
    /// Has the sign of the divisor.
    Modulo,
    /// Has a value only if nothing remains.
    ExactQuotient,
    Power,
    Min,
    Max,
    Abs,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    HighestBit,
    LowestBit,
    BitCount,
}

/// The quotient rounded down.
pub(super) fn floor_quotient(dividend: i128, divisor: i128) -> i128 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

/// A power with an exponent that is not negative; infinite if it is too large.
pub(super) fn power(base: i128, exponent: i128) -> i128 {
    let exponent = if exponent > 256 {
        256 + exponent % 2
    } else {
        exponent
    };
    base.saturating_pow(exponent as u32)
        .clamp(-INFINITY, INFINITY)
}

impl Operation {
    /// Whether the second argument must not be zero.
    pub(super) fn divides(self) -> bool {
        matches!(
            self,
            Operation::Quotient
                | Operation::Remainder
                | Operation::FloorQuotient
                | Operation::Modulo
                | Operation::ExactQuotient
        )
    }

    /// The value, if there is one; infinite if it is too large.
    pub(super) fn apply(self, left: i64, right: i64) -> Option<i128> {
        let (left, right) = (i128::from(left), i128::from(right));
        Some(match self {
            Operation::Plus => left + right,
            Operation::Minus => left - right,
            Operation::Times => left * right,
            _ if self.divides() && right == 0 => return None,
            Operation::Quotient => left / right,
            Operation::Remainder => left % right,
            Operation::FloorQuotient => floor_quotient(left, right),
            Operation::Modulo => left - right * floor_quotient(left, right),
            Operation::ExactQuotient if left % right != 0 => return None,
            Operation::ExactQuotient => left / right,
            Operation::Power if right < 0 && left.abs() != 1 => return None,
            Operation::Power => power(left, right.abs()),
            Operation::Min => left.min(right),
            Operation::Max => left.max(right),
            Operation::Abs => left.abs(),
            Operation::BitAnd => left & right,
            Operation::BitOr => left | right,
            Operation::BitXor => left ^ right,
            Operation::ShiftLeft | Operation::ShiftRight => {
                if (self == Operation::ShiftLeft) == (right > 0) {
                    left.saturating_mul(power(2, right.abs()))
                        .clamp(-INFINITY, INFINITY)
                } else {
                    left >> right.abs().min(127)
                }
            }
            Operation::HighestBit | Operation::LowestBit if left <= 0 => return None,
            Operation::HighestBit => left.ilog2().into(),
            Operation::LowestBit => left.trailing_zeros().into(),
            Operation::BitCount if left < 0 => return None,
            Operation::BitCount => left.count_ones().into(),
        })
    }
}
