//! A one-word digest of a short list, which rules out most values that are not in it.

use ferrolog_machine::{Machine, Term};

/// Past this many cells a sieve lets too much through to be worth making.
const MOST_CELLS: usize = 48;

/// One bit for each atom or small integer in a list. Different ones may share a bit.
#[derive(Clone, Copy)]
pub struct Sieve {
    bits: u64,
    /// The bits that several elements have.
    shared: u64,
}

impl Sieve {
    const OPEN: Sieve = Sieve {
        bits: u64::MAX,
        shared: u64::MAX,
    };

    /// The sieve of the list without one of its elements.
    #[inline(always)]
    pub fn without(self, element: Term) -> Sieve {
        // A variable that leads to the element says nothing of its bit.
        let bit = if element.is_var() {
            0
        } else {
            Sieve::bit(element)
        };
        let bits = self.bits & (!bit | self.shared);
        Sieve { bits, ..self }
    }

    #[inline(always)]
    fn bit(word: Term) -> u64 {
        1 << (word.bits() >> 3 & 63)
    }

    /// False only if the term is an atom or small integer that unifies with no element.
    #[inline(always)]
    pub fn lets_through(self, sought: Term) -> bool {
        self.bits & Sieve::bit(sought) != 0 || !sought.both_are_words(sought)
    }
}

/// Making a sieve.
pub trait SieveOperations {
    /// Anything but a short proper list of atoms and small integers lets everything through.
    fn sieve(&self, list: Term) -> Sieve;
}

impl SieveOperations for Machine {
    #[inline(always)]
    fn sieve(&self, mut list: Term) -> Sieve {
        let (mut bits, mut shared) = (0, 0);
        for _ in 0..=MOST_CELLS {
            let Some([head, tail]) = self.heap.list_cell(list) else {
                return if list == Term::NIL {
                    Sieve { bits, shared }
                } else {
                    Sieve::OPEN
                };
            };
            if !head.both_are_words(head) {
                break;
            }
            shared |= bits & Sieve::bit(head);
            bits |= Sieve::bit(head);
            list = tail;
        }
        Sieve::OPEN
    }
}
