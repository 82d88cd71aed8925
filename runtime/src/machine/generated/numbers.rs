//! Inline arithmetic. Whatever is not plain here (overflow, errors, big integers, a case that
//! the dialect decides) is a [`Miss::Bail`], and the caller takes the general way.

use std::cmp::Ordering;

use super::{Guess, Miss};
use crate::machine::{Machine, Tag, Term};

/// Integers up to this size are exact as floats.
const EXACT: i64 = 1 << 53;

#[inline(always)]
fn or_bail<T>(value: Option<T>) -> Guess<T> {
    value.ok_or_else(|| {
        std::hint::cold_path();
        Miss::Bail
    })
}

/// Operations on small integers, as tagged words.
impl Term {
    #[inline(always)]
    fn word(self) -> i64 {
        self.0 as i64
    }

    #[inline(always)]
    fn value(self) -> i64 {
        self.word() >> 3
    }

    #[inline(always)]
    fn from_word(word: Option<i64>) -> Guess<Term> {
        or_bail(word).map(|word| Term(word as u64))
    }

    /// `+`
    #[inline(always)]
    pub fn plus(self, other: Term) -> Guess<Term> {
        Term::from_word(self.word().checked_add(other.word()))
    }

    /// `-`
    #[inline(always)]
    pub fn minus(self, other: Term) -> Guess<Term> {
        Term::from_word(self.word().checked_sub(other.word()))
    }

    /// `*`
    #[inline(always)]
    pub fn times(self, other: Term) -> Guess<Term> {
        Term::from_word(self.word().checked_mul(other.value()))
    }

    /// `//`
    #[inline(always)]
    pub fn quotient(self, other: Term) -> Guess<Term> {
        Term::from_word(
            self.word()
                .checked_div(other.word())
                .and_then(|value| value.checked_mul(8)),
        )
    }

    /// `rem`
    #[inline(always)]
    pub fn remainder(self, other: Term) -> Guess<Term> {
        Term::from_word(self.word().checked_rem(other.word()))
    }

    /// `mod`
    #[inline(always)]
    pub fn modulo(self, other: Term) -> Guess<Term> {
        if self.word() >= 0 && other.word() > 0 {
            return Ok(Term(self.0 % other.0));
        }
        let remainder = self.remainder(other)?.word();
        let signs_differ = remainder != 0 && (remainder ^ other.word()) < 0;
        Ok(Term(
            (if signs_differ {
                remainder + other.word()
            } else {
                remainder
            }) as u64,
        ))
    }

    /// `div`
    #[inline(always)]
    pub fn floor_quotient(self, other: Term) -> Guess<Term> {
        self.minus(self.modulo(other)?)?.quotient(other)
    }

    /// `min`
    #[inline(always)]
    pub fn minimum(self, other: Term) -> Guess<Term> {
        Ok(if other.word() < self.word() {
            other
        } else {
            self
        })
    }

    /// `max`
    #[inline(always)]
    pub fn maximum(self, other: Term) -> Guess<Term> {
        Ok(if other.word() > self.word() {
            other
        } else {
            self
        })
    }

    /// `/\`
    #[inline(always)]
    pub fn bit_and(self, other: Term) -> Guess<Term> {
        Ok(Term(self.0 & other.0))
    }

    /// `\/`
    #[inline(always)]
    pub fn bit_or(self, other: Term) -> Guess<Term> {
        Ok(Term(self.0 | other.0))
    }

    /// `xor`
    #[inline(always)]
    pub fn bit_xor(self, other: Term) -> Guess<Term> {
        Ok(Term(self.0 ^ other.0))
    }

    /// `<<`
    #[inline(always)]
    pub fn shift_left(self, other: Term) -> Guess<Term> {
        let places = or_bail((0..62).contains(&other.value()).then_some(other.value()))?;
        Term::from_word(self.word().checked_mul(1 << places))
    }

    /// `>>`
    #[inline(always)]
    pub fn shift_right(self, other: Term) -> Guess<Term> {
        let places = or_bail((other.value() >= 0).then_some(other.value().min(63)))?;
        Ok(Term::int(self.value() >> places))
    }

    /// `^`
    #[inline]
    pub fn power(self, other: Term) -> Guess<Term> {
        let exponent = or_bail(u32::try_from(other.value()).ok())?;
        or_bail(self.value().checked_pow(exponent).and_then(Term::try_int))
    }

    /// Unary `-`
    #[inline(always)]
    pub fn negated(self) -> Guess<Term> {
        Term::from_word(self.word().checked_neg())
    }

    /// `abs`
    #[inline(always)]
    pub fn absolute(self) -> Guess<Term> {
        Term::from_word(self.word().checked_abs())
    }

    /// `sign`
    #[inline(always)]
    pub fn sign(self) -> Guess<Term> {
        Ok(Term::int(self.word().signum()))
    }

    /// `\`
    #[inline(always)]
    pub fn complement(self) -> Guess<Term> {
        Ok(Term(self.0 ^ !7))
    }

    /// The order of two small integers.
    #[inline(always)]
    pub fn order(self, other: Term) -> Ordering {
        self.word().cmp(&other.word())
    }

    /// The small integers from this one to `last`.
    #[inline(always)]
    pub fn up_to(self, last: Term) -> impl Iterator<Item = Term> {
        (self.value()..last.value() + 1).map(Term::int)
    }

    /// A small integer as a [`Number`].
    #[inline(always)]
    pub fn widen(self) -> Number {
        Number::Int(self)
    }
}

/// An unboxed number. Where its kind is known, the optimiser drops the tag.
///
/// Sums and products may hold an infinity or a NaN; everything else checks its operands.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// A small integer.
    Int(Term),
    /// A float.
    Float(f64),
}

impl Number {
    #[inline(always)]
    fn float(self) -> f64 {
        match self {
            Number::Int(integer) => integer.value() as f64,
            Number::Float(float) => float,
        }
    }

    /// A finite float of the very same value.
    #[inline(always)]
    fn exact(self) -> Guess<f64> {
        match self {
            Number::Int(integer) => or_bail((integer.value().abs() <= EXACT).then(|| self.float())),
            Number::Float(float) => or_bail(float.is_finite().then_some(float)),
        }
    }

    #[inline(always)]
    fn either(
        self,
        other: Number,
        integers: fn(Term, Term) -> Guess<Term>,
        floats: fn(f64, f64) -> f64,
    ) -> Guess<Number> {
        match (self, other) {
            (Number::Int(left), Number::Int(right)) => integers(left, right).map(Number::Int),
            _ => Ok(Number::Float(floats(self.float(), other.float()))),
        }
    }

    /// The number, unless it has overflowed or is undefined.
    #[inline(always)]
    pub fn finite(self) -> Guess<Number> {
        match self {
            Number::Int(_) => Ok(self),
            Number::Float(_) => self.exact().map(Number::Float),
        }
    }

    /// The number, if it is an integer.
    #[inline(always)]
    pub fn narrow(self) -> Guess<Term> {
        or_bail(if let Number::Int(integer) = self {
            Some(integer)
        } else {
            None
        })
    }

    /// `+`
    #[inline(always)]
    pub fn plus(self, other: Number) -> Guess<Number> {
        self.either(other, Term::plus, |left, right| left + right)
    }

    /// `-`
    #[inline(always)]
    pub fn minus(self, other: Number) -> Guess<Number> {
        self.either(other, Term::minus, |left, right| left - right)
    }

    /// `*`
    #[inline(always)]
    pub fn times(self, other: Number) -> Guess<Number> {
        self.either(other, Term::times, |left, right| left * right)
    }

    /// `/`, where the result is a float. A zero divisor gives one that is not finite.
    #[inline(always)]
    pub fn ratio(self, other: Number) -> Guess<Number> {
        Ok(Number::Float(self.exact()? / other.exact()?))
    }

    /// `/`, where integers that divide give an integer.
    #[inline(always)]
    pub fn exact_ratio(self, other: Number) -> Guess<Number> {
        match (self, other) {
            (Number::Int(left), Number::Int(right)) if left.remainder(right)? == Term::int(0) => {
                left.quotient(right).map(Number::Int)
            }
            _ => self.ratio(other),
        }
    }

    /// `min`
    #[inline(always)]
    pub fn minimum(self, other: Number) -> Guess<Number> {
        self.pick(other, Ordering::Less)
    }

    /// `max`
    #[inline(always)]
    pub fn maximum(self, other: Number) -> Guess<Number> {
        self.pick(other, Ordering::Greater)
    }

    #[inline(always)]
    fn pick(self, other: Number, wanted: Ordering) -> Guess<Number> {
        match (self.order(other)?, self, other) {
            (Ordering::Equal, Number::Int(_), Number::Int(_)) => Ok(self),
            (Ordering::Equal, Number::Float(left), Number::Float(right))
                if left.to_bits() == right.to_bits() =>
            {
                Ok(self)
            }
            (Ordering::Equal, _, _) => Err(Miss::Bail),
            (order, _, _) => Ok(if order == wanted { self } else { other }),
        }
    }

    /// Unary `-`
    #[inline(always)]
    pub fn negated(self) -> Guess<Number> {
        self.either(self, |integer, _| integer.negated(), |float, _| -float)
    }

    /// `abs`
    #[inline(always)]
    pub fn absolute(self) -> Guess<Number> {
        self.either(
            self,
            |integer, _| integer.absolute(),
            |float, _| float.abs(),
        )
    }

    /// `float`
    #[inline(always)]
    pub fn to_float(self) -> Guess<Number> {
        self.exact().map(Number::Float)
    }

    /// `sqrt`. A negative operand gives a result that is not finite.
    #[inline(always)]
    pub fn square_root(self) -> Guess<Number> {
        Ok(Number::Float(self.exact()?.sqrt()))
    }

    /// The order of two numbers by value.
    #[inline(always)]
    pub fn order(self, other: Number) -> Guess<Ordering> {
        match (self, other) {
            (Number::Int(left), Number::Int(right)) => Ok(left.order(right)),
            _ => or_bail(self.exact()?.partial_cmp(&other.exact()?)),
        }
    }
}

impl Machine {
    /// The small integer that a term is bound to.
    #[inline(always)]
    pub unsafe fn int(&self, term: Term) -> Guess<Term> {
        if term.is_int() {
            return Ok(term);
        }
        std::hint::cold_path();
        let term = self.deref(term);
        or_bail(term.is_int().then_some(term))
    }

    /// The float that a term is bound to.
    #[inline(always)]
    pub unsafe fn float(&self, term: Term) -> Guess<Number> {
        let term = self.bound(term)?;
        or_bail(
            term.is_float()
                .then(|| Number::Float(f64::from_bits(self.heap.read(term.untag(Tag::Float)).0))),
        )
    }

    /// The small integer or float that a term is bound to.
    #[inline(always)]
    pub unsafe fn number(&self, term: Term) -> Guess<Number> {
        let term = self.bound(term)?;
        if term.is_int() {
            Ok(Number::Int(term))
        } else {
            self.float(term)
        }
    }

    /// A finite number as a term; takes at most one word.
    #[inline(always)]
    pub unsafe fn boxed(&mut self, number: Number) -> Term {
        match number {
            Number::Int(integer) => integer,
            Number::Float(float) => self.append(Tag::Float, [Term(float.to_bits())]),
        }
    }

    /// Applies a function that is not inlined, named by its functor word.
    #[inline(never)]
    pub unsafe fn apply(&mut self, function: Term, first: Number, second: Number) -> Guess<Number> {
        let mark = self.mark();
        let functor = crate::machine::Functor::from_word(function);
        let operands = [first.finite()?, second.finite()?].map(|operand| match operand {
            Number::Int(integer) => integer,
            Number::Float(float) => self.heap.new_float(float),
        });
        let expression = self
            .heap
            .new_compound(functor.name, &operands[..functor.arity as usize]);
        let value = crate::arithmetic::evaluate(self, expression).map_err(|_| Miss::Bail);
        let number = value.and_then(|value| self.number(value));
        self.discard(mark);
        number
    }

    /// The general way to evaluate the right side of `is/2`.
    #[cold]
    #[inline(never)]
    pub fn evaluate(&mut self, expression: Term) -> crate::machine::Outcome<Term> {
        let value = crate::arithmetic::evaluate(self, expression);
        self.in_context(functor!("is", 2), value)
    }
}
