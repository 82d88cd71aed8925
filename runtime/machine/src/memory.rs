//! How much memory is in use, and the error for too much.

use super::{Machine, Outcome, Stop, Term};
use crate::headroom;

impl Machine {
    /// The bytes in use over all areas, garbage included.
    pub fn memory_in_use(&self) -> usize {
        let stacks = self.stack_bytes() + self.trail_bytes();
        self.heap.top + stacks + self.bags.bytes() + self.atoms.bytes() + self.charged
    }

    /// The bytes left under the memory limit.
    pub fn memory_left(&self) -> usize {
        self.memory_limit.saturating_sub(self.memory_in_use())
    }

    /// The memory limit has been reached.
    #[cold]
    pub fn out_of_memory(&mut self) -> Stop {
        let resource = [atom!("memory").term()];
        let formal = self.heap.new_compound(atom!("resource_error"), &resource);
        let parts = [formal, self.heap.new_var()];
        let ball = self.heap.new_compound(atom!("error"), &parts);
        self.throw(ball)
    }

    /// Throws unless a buffer could be given the room that it asked for.
    #[inline]
    pub fn expect_room(&mut self, has_room: bool) -> Outcome {
        if has_room {
            Ok(())
        } else {
            Err(self.out_of_memory())
        }
    }

    /// Throws unless the system has the working space that a built-in is about to take.
    #[inline]
    pub fn expect_space(&mut self, bytes: usize) -> Outcome {
        self.expect_room(bytes <= headroom::SMALL || headroom::has(bytes))
    }

    /// Makes room on the heap for an amount that the input decides, or throws.
    ///
    /// Garbage may still be on the heap, so only a request that alone passes the limit is
    /// refused here; the next safe point collects, and judges the total.
    pub fn reserve_words(&mut self, words: usize) -> Outcome {
        let fits = words <= self.memory_limit / size_of::<Term>() && self.heap.try_reserve(words);
        if words > 1 << 12 {
            self.request_safe_point();
        }
        self.expect_room(fits)
    }
}
