//! Comparing and hashing terms, without recursion.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::slice;

use ferrolog_syntax::IBig;

use super::{Term, Terms};

/// One node of a term, in the order of the kinds.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Key<'term> {
    /// After the last child.
    End,
    Variable(usize),
    /// Its bits, changed so that they sort like its value.
    Float(i64),
    /// The nearest value that fits in 64 bits, the sign of the excess, and the whole.
    Integer(i64, Ordering, Option<&'term IBig>),
    Atom(&'term str),
    String(&'term str),
    List,
    PartialList,
    Compound(usize, &'term str),
}

impl<'term> Key<'term> {
    fn of(term: &'term Term) -> Key<'term> {
        match term {
            Term::Variable(number) => Key::Variable(*number),
            Term::Float(value) => {
                let bits = value.to_bits() as i64;
                Key::Float(if bits < 0 { bits ^ i64::MAX } else { bits })
            }
            Term::Integer(value) => Key::Integer(*value, Ordering::Equal, None),
            Term::BigInteger(big) => match (i64::try_from(&big.0), big.0.cmp(&IBig::ZERO)) {
                (Ok(value), _) => Key::Integer(value, Ordering::Equal, None),
                (_, Ordering::Less) => Key::Integer(i64::MIN, Ordering::Less, Some(&big.0)),
                (_, sign) => Key::Integer(i64::MAX, sign, Some(&big.0)),
            },
            Term::Atom(name) => Key::Atom(name),
            Term::String(text) => Key::String(text),
            Term::List(_) => Key::List,
            Term::PartialList(_) => Key::PartialList,
            Term::Compound(name, arguments) => Key::Compound(arguments.len(), name),
        }
    }
}

/// The nodes of some terms, each before its children.
fn keys(terms: &[Term]) -> impl Iterator<Item = Key<'_>> {
    let (mut current, mut outer) = (terms.iter(), Vec::new());
    std::iter::from_fn(move || {
        let Some(term) = current.next() else {
            current = outer.pop()?;
            return Some(Key::End);
        };
        if let Term::List(terms) | Term::PartialList(terms) | Term::Compound(_, terms) = term {
            outer.push(std::mem::replace(&mut current, terms.iter()));
        }
        Some(Key::of(term))
    })
}

macro_rules! by_keys {
    ($($kind:ty: $terms:expr;)*) => {$(
        impl Ord for $kind {
            fn cmp(&self, other: &Self) -> Ordering {
                keys($terms(self)).cmp(keys($terms(other)))
            }
        }

        impl PartialOrd for $kind {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $kind {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $kind {}

        impl Hash for $kind {
            fn hash<H: Hasher>(&self, state: &mut H) {
                keys($terms(self)).chain([Key::End]).for_each(|key| key.hash(state));
            }
        }
    )*};
}

by_keys! {
    Term: slice::from_ref;
    Terms: std::ops::Deref::deref;
}
