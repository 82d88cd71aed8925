//! Numbers as specialised code holds them. The operations on them are in `ferrolog-core`.

use super::{Guess, Miss};
use crate::{Machine, Tag, Term};

/// An unboxed number. Where its kind is known, the optimiser drops the tag.
///
/// Sums and products may hold an infinity or a NaN; everything else checks its operands.
#[derive(Clone, Copy, Debug)]
pub enum Unboxed {
    /// A small integer.
    Int(Term),
    /// A float.
    Float(f64),
}

/// The value, or else a bail.
#[inline(always)]
pub fn or_bail<T>(value: Option<T>) -> Guess<T> {
    value.ok_or_else(|| {
        std::hint::cold_path();
        Miss::Bail
    })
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
    pub unsafe fn float(&self, term: Term) -> Guess<Unboxed> {
        let term = self.bound(term)?;
        or_bail(
            term.is_float()
                .then(|| Unboxed::Float(f64::from_bits(self.heap.read(term.untag(Tag::Float)).0))),
        )
    }

    /// The small integer or float that a term is bound to.
    #[inline(always)]
    pub unsafe fn number(&self, term: Term) -> Guess<Unboxed> {
        let term = self.bound(term)?;
        if term.is_int() {
            Ok(Unboxed::Int(term))
        } else {
            self.float(term)
        }
    }

    /// A finite number as a term; takes at most one word.
    #[inline(always)]
    pub unsafe fn boxed(&mut self, number: Unboxed) -> Term {
        match number {
            Unboxed::Int(integer) => integer,
            Unboxed::Float(float) => self.append(Tag::Float, [Term(float.to_bits())]),
        }
    }

    /// The same, where no room has been made.
    #[cold]
    pub fn boxed_anyway(&mut self, number: Unboxed) -> Term {
        match number {
            Unboxed::Int(integer) => integer,
            Unboxed::Float(float) => self.heap.new_float(float),
        }
    }
}
