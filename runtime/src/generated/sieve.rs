//! A one-word digest of a short list, which rules out most values that are not in it.

use ferrolog_machine::{Machine, Term};

/// Past this many cells a sieve lets too much through to be worth making.
const MOST_CELLS: usize = 48;

/// One bit for each atom or small integer in a list. Different ones may share a bit.
#[derive(Clone, Copy)]
pub struct Sieve(u64);

impl Sieve {
    const OPEN: Sieve = Sieve(u64::MAX);

    #[inline(always)]
    fn bit(word: Term) -> u64 {
        1 << (word.bits() >> 3 & 63)
    }

    /// False only if the term is an atom or small integer that unifies with no element.
    #[inline(always)]
    pub fn lets_through(self, sought: Term) -> bool {
        self.0 & Sieve::bit(sought) != 0 || !sought.both_are_words(sought)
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
        let mut bits = 0;
        for _ in 0..=MOST_CELLS {
            let Some([head, tail]) = self.heap.list_cell(list) else {
                return if list == Term::NIL {
                    Sieve(bits)
                } else {
                    Sieve::OPEN
                };
            };
            if !head.both_are_words(head) {
                break;
            }
            bits |= Sieve::bit(head);
            list = tail;
        }
        Sieve::OPEN
    }
}
