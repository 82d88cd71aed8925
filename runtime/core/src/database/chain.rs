//! Clauses in order, as doubly linked lists threaded through their slots.
//!
//! A retracted clause stays linked while a running search can still see it. A chain starts at
//! its first clause that is not retracted, so new searches never walk over a dead prefix.

use super::clauses::{Clause, End, NONE, Slot};

/// A clause's neighbours in one chain.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub next: Slot,
    previous: Slot,
}

impl Link {
    pub const ALONE: Link = Link {
        next: NONE,
        previous: NONE,
    };
}

/// The ends of a list, and how many of its clauses are not retracted.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub first: Slot,
    pub last: Slot,
    pub length: u32,
}

impl Default for Chain {
    fn default() -> Chain {
        Chain {
            first: NONE,
            last: NONE,
            length: 0,
        }
    }
}

impl Chain {
    #[inline]
    pub fn insert(&mut self, links: &mut [Link], slot: Slot, end: End) {
        let link = match end {
            _ if self.length == 0 => Link::ALONE,
            End::Back => Link {
                next: NONE,
                previous: self.last,
            },
            End::Front => Link {
                next: self.first,
                previous: links[self.first as usize].previous,
            },
        };
        links[slot as usize] = link;
        if link.previous != NONE {
            links[link.previous as usize].next = slot;
        }
        match link.next {
            NONE => self.last = slot,
            next => links[next as usize].previous = slot,
        }
        if self.length == 0 || end == End::Front {
            self.first = slot;
        }
        self.length += 1;
    }

    /// Notes that a clause has just been retracted. A chain of none but such clauses is let go.
    #[inline]
    pub fn retire(&mut self, links: &[Link], clauses: &[Clause], slot: Slot) {
        self.length -= 1;
        if self.length == 0 {
            *self = Chain::default();
        } else if self.first == slot {
            while clauses[self.first as usize].is_retracted() {
                self.first = links[self.first as usize].next;
            }
        }
    }

    /// Takes out a retired clause, which may belong to a list that was let go.
    #[inline]
    pub fn unlink(&mut self, links: &mut [Link], slot: Slot) {
        let Link { next, previous } = links[slot as usize];
        if previous != NONE {
            links[previous as usize].next = next;
        }
        if next != NONE {
            links[next as usize].previous = previous;
        }
        if self.last == slot {
            self.last = previous;
        }
    }
}
