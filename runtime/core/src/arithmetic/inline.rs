//! The arithmetic that generated code and the interpreter do in line. Whatever is not plain here
//! (overflow, errors, big integers) is a [`Miss::Bail`], and the caller takes the general way.

use std::cmp::Ordering;

use ferrolog_machine::Term;
use ferrolog_machine::generated::{Guess, Miss, Unboxed, or_bail};

/// Integers up to this size are exact as floats.
const EXACT: i64 = 1 << 53;

/// Gives a type of the machine's more methods, by way of a trait.
macro_rules! operations {
    ($(#[$about:meta])* $name:ident for $type:ty {
        $($(#[$doc:meta])* fn $method:ident($($parameter:tt)*) -> $result:ty $body:block)*
    }) => {
        $(#[$about])*
        pub trait $name: Copy {
            $($(#[$doc])* fn $method($($parameter)*) -> $result;)*
        }

        impl $name for $type {
            $(#[inline(always)] fn $method($($parameter)*) -> $result $body)*
        }
    };
}

#[inline(always)]
fn integer(word: i64) -> Term {
    Term::from_integer_bits(word)
}

#[inline(always)]
fn checked(word: Option<i64>) -> Guess<Term> {
    or_bail(word).map(integer)
}

operations! {
    /// Operations on small integers, as tagged words.
    IntegerOperations for Term {
        fn word(self) -> i64 {
            self.bits() as i64
        }

        fn value(self) -> i64 {
            self.word() >> 3
        }

        /// `+`
        fn plus(self, other: Term) -> Guess<Term> {
            checked(self.word().checked_add(other.word()))
        }

        /// `-`
        fn minus(self, other: Term) -> Guess<Term> {
            checked(self.word().checked_sub(other.word()))
        }

        /// `*`
        fn times(self, other: Term) -> Guess<Term> {
            checked(self.word().checked_mul(other.value()))
        }

        /// `//`
        fn quotient(self, other: Term) -> Guess<Term> {
            if self.word() >= 0 && other.word() > 0 {
                return Ok(Term::int((self.bits() / other.bits()) as i64));
            }
            checked(
                self.word()
                    .checked_div(other.word())
                    .and_then(|value| value.checked_mul(8)),
            )
        }

        /// `rem`
        fn remainder(self, other: Term) -> Guess<Term> {
            checked(self.word().checked_rem(other.word()))
        }

        /// `mod`
        fn modulo(self, other: Term) -> Guess<Term> {
            if self.word() >= 0 && other.word() > 0 {
                return Ok(integer((self.bits() % other.bits()) as i64));
            }
            let remainder = self.remainder(other)?.word();
            let signs_differ = remainder != 0 && (remainder ^ other.word()) < 0;
            Ok(integer(if signs_differ { remainder + other.word() } else { remainder }))
        }

        /// `div`
        fn floor_quotient(self, other: Term) -> Guess<Term> {
            self.minus(self.modulo(other)?)?.quotient(other)
        }

        /// `min`
        fn minimum(self, other: Term) -> Guess<Term> {
            Ok(if other.word() < self.word() {
                other
            } else {
                self
            })
        }

        /// `max`
        fn maximum(self, other: Term) -> Guess<Term> {
            Ok(if other.word() > self.word() {
                other
            } else {
                self
            })
        }

        /// `/\`
        fn bit_and(self, other: Term) -> Guess<Term> {
            Ok(integer(self.word() & other.word()))
        }

        /// `\/`
        fn bit_or(self, other: Term) -> Guess<Term> {
            Ok(integer(self.word() | other.word()))
        }

        /// `xor`
        fn bit_xor(self, other: Term) -> Guess<Term> {
            Ok(integer(self.word() ^ other.word()))
        }

        /// `<<`
        fn shift_left(self, other: Term) -> Guess<Term> {
            let places = or_bail((0..62).contains(&other.value()).then_some(other.value()))?;
            checked(self.word().checked_mul(1 << places))
        }

        /// `>>`
        fn shift_right(self, other: Term) -> Guess<Term> {
            let places = or_bail((other.value() >= 0).then_some(other.value().min(63)))?;
            Ok(Term::int(self.value() >> places))
        }

        /// `^`
        fn power(self, other: Term) -> Guess<Term> {
            let exponent = or_bail(u32::try_from(other.value()).ok())?;
            or_bail(self.value().checked_pow(exponent).and_then(Term::try_int))
        }

        /// Unary `-`
        fn negated(self) -> Guess<Term> {
            checked(self.word().checked_neg())
        }

        /// `abs`
        fn absolute(self) -> Guess<Term> {
            checked(self.word().checked_abs())
        }

        /// `sign`
        fn sign(self) -> Guess<Term> {
            Ok(Term::int(self.word().signum()))
        }

        /// `\`
        fn complement(self) -> Guess<Term> {
            Ok(integer(self.word() ^ !7))
        }

        /// The small integers from this one to `last`.
        fn up_to(self, last: Term) -> impl Iterator<Item = Term> {
            (self.value()..last.value() + 1).map(Term::int)
        }

        /// A small integer as a [`Wide`].
        fn wide(self) -> Wide {
            Wide(self.word().into())
        }

        /// A small integer as a [`Unboxed`].
        fn widen(self) -> Unboxed {
            Unboxed::Int(self)
        }
    }
}

/// An integer of twice the width, tagged like a small one. It holds a product that is reduced at once.
#[derive(Clone, Copy)]
pub struct Wide(i128);

impl Wide {
    #[inline(always)]
    fn small(self) -> Guess<Term> {
        checked(i64::try_from(self.0).ok())
    }

    /// `+`
    #[inline(always)]
    pub fn plus(self, other: Wide) -> Guess<Wide> {
        or_bail(self.0.checked_add(other.0)).map(Wide)
    }

    /// `-`
    #[inline(always)]
    pub fn minus(self, other: Wide) -> Guess<Wide> {
        or_bail(self.0.checked_sub(other.0)).map(Wide)
    }

    /// `*`, of two that are small.
    #[inline(always)]
    pub fn times(self, other: Wide) -> Guess<Wide> {
        Ok(Wide(
            i128::from(self.small()?.word()) * i128::from(other.small()?.value()),
        ))
    }

    /// `mod`
    #[inline(always)]
    pub fn modulo(self, other: Term) -> Guess<Term> {
        match u64::try_from(self.0) {
            Ok(word) if other.word() > 0 => Ok(integer((word % other.bits()) as i64)),
            _ => self.any_modulo(other),
        }
    }

    #[inline(never)]
    fn any_modulo(self, other: Term) -> Guess<Term> {
        let remainder = or_bail(self.0.checked_rem(other.word().into()))? as i64;
        integer(remainder).modulo(other)
    }

    /// `/\`
    #[inline(always)]
    pub fn bit_and(self, other: Term) -> Guess<Term> {
        Wide(self.0 & i128::from(other.word())).small()
    }

    /// `>>`
    #[inline(always)]
    pub fn shift_right(self, other: Term) -> Guess<Term> {
        let places = or_bail((other.value() >= 0).then_some(other.value().min(127)))?;
        Wide(self.0 >> places & !7).small()
    }
}

operations! {
    /// Operations on small integers and floats.
    UnboxedOperations for Unboxed {
        fn float(self) -> f64 {
            match self {
                Unboxed::Int(integer) => integer.value() as f64,
                Unboxed::Float(float) => float,
            }
        }

        /// A finite float of the very same value.
        fn exact(self) -> Guess<f64> {
            match self {
                Unboxed::Int(integer) => or_bail((integer.value().abs() <= EXACT).then(|| self.float())),
                Unboxed::Float(float) => or_bail(float.is_finite().then_some(float)),
            }
        }

        fn either(
            self,
            other: Unboxed,
            integers: fn(Term, Term) -> Guess<Term>,
            floats: fn(f64, f64) -> f64,
        ) -> Guess<Unboxed> {
            match (self, other) {
                (Unboxed::Int(left), Unboxed::Int(right)) => integers(left, right).map(Unboxed::Int),
                _ => Ok(Unboxed::Float(floats(self.float(), other.float()))),
            }
        }

        /// The number, unless it has overflowed or is undefined.
        fn finite(self) -> Guess<Unboxed> {
            match self {
                Unboxed::Int(_) => Ok(self),
                Unboxed::Float(_) => self.exact().map(Unboxed::Float),
            }
        }

        /// The number, if it is an integer.
        fn narrow(self) -> Guess<Term> {
            or_bail(if let Unboxed::Int(integer) = self {
                Some(integer)
            } else {
                None
            })
        }

        /// `+`
        fn plus(self, other: Unboxed) -> Guess<Unboxed> {
            self.either(other, Term::plus, |left, right| left + right)
        }

        /// `-`
        fn minus(self, other: Unboxed) -> Guess<Unboxed> {
            self.either(other, Term::minus, |left, right| left - right)
        }

        /// `*`
        fn times(self, other: Unboxed) -> Guess<Unboxed> {
            self.either(other, Term::times, |left, right| left * right)
        }

        /// `/`, where the result is a float. A zero divisor gives one that is not finite.
        fn ratio(self, other: Unboxed) -> Guess<Unboxed> {
            Ok(Unboxed::Float(self.exact()? / other.exact()?))
        }


        /// `min`
        fn minimum(self, other: Unboxed) -> Guess<Unboxed> {
            self.pick(other, Ordering::Less)
        }

        /// `max`
        fn maximum(self, other: Unboxed) -> Guess<Unboxed> {
            self.pick(other, Ordering::Greater)
        }

        fn pick(self, other: Unboxed, wanted: Ordering) -> Guess<Unboxed> {
            match (self.order(other)?, self, other) {
                (Ordering::Equal, Unboxed::Int(_), Unboxed::Int(_)) => Ok(self),
                (Ordering::Equal, Unboxed::Float(left), Unboxed::Float(right))
                    if left.to_bits() == right.to_bits() =>
                {
                    Ok(self)
                }
                (Ordering::Equal, _, _) => Err(Miss::Bail),
                (order, _, _) => Ok(if order == wanted { self } else { other }),
            }
        }

        /// Unary `-`
        fn negated(self) -> Guess<Unboxed> {
            self.either(self, |integer, _| integer.negated(), |float, _| -float)
        }

        /// `abs`
        fn absolute(self) -> Guess<Unboxed> {
            self.either(
                self,
                |integer, _| integer.absolute(),
                |float, _| float.abs(),
            )
        }

        /// `float`
        fn to_float(self) -> Guess<Unboxed> {
            self.exact().map(Unboxed::Float)
        }

        /// `sqrt`. A negative operand gives a result that is not finite.
        fn square_root(self) -> Guess<Unboxed> {
            Ok(Unboxed::Float(self.exact()?.sqrt()))
        }

        /// The order of two numbers by value.
        fn order(self, other: Unboxed) -> Guess<Ordering> {
            match (self, other) {
                (Unboxed::Int(left), Unboxed::Int(right)) => Ok(left.order(right)),
                _ => or_bail(self.exact()?.partial_cmp(&other.exact()?)),
            }
        }
    }
}
