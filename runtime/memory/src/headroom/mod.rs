//! Keeps some of the system's memory free, so that running out of it is an error and no abort.
//!
//! Rust aborts when an ordinary allocation fails. So whatever grows with a program's data asks
//! first, and is refused unless the system could give [`HEADROOM`] more. The small allocations
//! that do not ask come out of that. The system is asked once for each [`STRIDE`] of claims.

pub mod bitmap;
pub mod forwarding;

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

const HEADROOM: usize = 12 << 20;
const STRIDE: usize = 1 << 20;
const PIECE: usize = 512 << 10;
/// What a handler may take of the headroom: the first of these that leaves as much again.
const GRACES: [usize; 3] = [4 << 20, 1 << 20, 256 << 10];
/// After a refusal, the error is tended at this many handlers, since each frees more.
const HANDLERS: u8 = 3;

/// A buffer up to this many bytes need not ask.
pub const SMALL: usize = 1 << 12;

// The system's memory is not one engine's, and buffers grow where no engine is at hand.
thread_local! {
    /// The bytes that may be taken before the system is asked again.
    static CREDIT: Cell<usize> = const { Cell::new(STRIDE) };
    /// Whether the credit is a handler's share of the headroom.
    static IS_GRACE: Cell<bool> = const { Cell::new(false) };
    static HANDLERS_LEFT: Cell<u8> = const { Cell::new(0) };
    static WAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

/// Whether so many bytes may be used as working space, which is freed again at once.
#[inline]
#[must_use]
pub fn has(bytes: usize) -> bool {
    bytes <= CREDIT.get() || ask(bytes)
}

/// Whether so many bytes may be allocated and kept.
#[inline]
#[must_use]
pub fn claim(bytes: usize) -> bool {
    spend(bytes) || ask(bytes)
}

/// As [`claim`], for a taker that must also leave `spare` bytes to others.
#[must_use]
pub fn claim_leaving(bytes: usize, spare: usize) -> bool {
    let whole = bytes.saturating_add(spare);
    spend(if IS_GRACE.get() { bytes } else { whole }) || ask(whole)
}

#[inline]
fn spend(bytes: usize) -> bool {
    let left = CREDIT.get().checked_sub(bytes);
    left.map(|left| CREDIT.set(left)).is_some()
}

#[cold]
fn ask(bytes: usize) -> bool {
    let is_granted = system_has(bytes, STRIDE + HEADROOM);
    if is_granted {
        CREDIT.set(STRIDE);
        IS_GRACE.set(false);
    } else {
        HANDLERS_LEFT.set(HANDLERS);
        WAS_REFUSED.set(true);
    }
    is_granted
}

/// Whether the system has ever refused, so that spare storage is better given back than kept.
pub fn is_tight() -> bool {
    WAS_REFUSED.get()
}

/// Whether there is a block of this size, and `spare` bytes besides, which may lie scattered.
fn system_has(block: usize, spare: usize) -> bool {
    Probe::new(block.saturating_add(spare)).is_some()
        || Probe::new(block).is_some_and(|_block| has_pieces(spare.div_ceil(PIECE)))
}

fn has_pieces(count: usize) -> bool {
    count == 0 || Probe::new(PIECE).is_some_and(|_piece| has_pieces(count - 1))
}

/// A block from the allocator, which also knows what has been freed. No page of it is touched.
struct Probe(Vec<u8>);

impl Probe {
    fn new(bytes: usize) -> Option<Probe> {
        let mut block = Vec::new();
        block.try_reserve_exact(bytes).ok()?;
        Some(Probe(black_box(block)))
    }
}

impl Drop for Probe {
    /// Freeing a large one whole would teach glibc to keep blocks of that size.
    fn drop(&mut self) {
        if self.0.capacity() > HEADROOM {
            self.0.shrink_to(1);
            black_box(&self.0);
        }
    }
}

/// For a memory error that has reached a handler: whether the system was its cause. If so, the
/// handler may use some of the headroom.
pub fn relent() -> bool {
    let Some(left) = HANDLERS_LEFT.get().checked_sub(1) else {
        return false;
    };
    HANDLERS_LEFT.set(left);
    let grace = GRACES.into_iter().find(|&grace| system_has(0, 2 * grace));
    CREDIT.set(grace.unwrap_or(0));
    IS_GRACE.set(true);
    true
}

/// A collection that grows with a program's data.
pub trait Buffer {
    /// Makes room for `more` elements; false if the system has too little.
    #[must_use]
    fn make_room(&mut self, more: usize) -> bool;
}

impl<T> Buffer for Vec<T> {
    #[inline(always)]
    fn make_room(&mut self, more: usize) -> bool {
        let (length, capacity) = (self.len(), self.capacity());
        more <= capacity - length
            || grow(length, capacity, more, size_of::<T>(), &mut |more| {
                self.try_reserve_exact(more).is_ok()
            })
    }
}

impl Buffer for String {
    #[inline(always)]
    fn make_room(&mut self, more: usize) -> bool {
        let (length, capacity) = (self.len(), self.capacity());
        more <= capacity - length
            || grow(length, capacity, more, 1, &mut |more| {
                self.try_reserve_exact(more).is_ok()
            })
    }
}

/// Doubles a vector or, where memory is short, adds an eighth.
#[cold]
fn grow(
    length: usize,
    capacity: usize,
    more: usize,
    width: usize,
    reserve: &mut dyn FnMut(usize) -> bool,
) -> bool {
    let needed = length.saturating_add(more).max(4);
    [capacity, capacity / 8].into_iter().any(|step| {
        let wanted = needed.max(capacity + step);
        claim((wanted - capacity).saturating_mul(width)) && reserve(wanted - length)
    })
}

impl<K: Eq + Hash, V, S: BuildHasher> Buffer for HashMap<K, V, S> {
    #[inline(always)]
    fn make_room(&mut self, more: usize) -> bool {
        more <= self.capacity() - self.len()
            || claim_table::<(K, V)>(self.len(), more) && self.try_reserve(more).is_ok()
    }
}

impl<K: Eq + Hash, S: BuildHasher> Buffer for HashSet<K, S> {
    #[inline(always)]
    fn make_room(&mut self, more: usize) -> bool {
        more <= self.capacity() - self.len()
            || claim_table::<K>(self.len(), more) && self.try_reserve(more).is_ok()
    }
}

/// A hash table has a power of two of slots, and fills seven eighths of them.
#[cold]
fn claim_table<Entry>(length: usize, more: usize) -> bool {
    let slots = (length + more + (length + more).div_ceil(7)).next_power_of_two();
    claim(slots * (size_of::<Entry>() + 1))
}

/// Pushes on the stack of a walk that has no way to fail; the machine's areas leave room for one.
/// Returns false if that took of the headroom.
#[inline(always)]
pub fn push<T>(stack: &mut Vec<T>, item: T) -> bool {
    let had_room = stack.len() < stack.capacity() || grow_regardless(stack);
    stack.push(item);
    had_room
}

#[cold]
#[inline(never)]
fn grow_regardless<T>(stack: &mut Vec<T>) -> bool {
    let had_room = stack.make_room(1);
    if !had_room {
        stack.reserve_exact(SMALL);
    }
    had_room
}
