//! A block of words that grows on request, and may move when it does.

use std::alloc::{self, Layout};
use std::ptr::NonNull;

use crate::headroom;

pub(super) const WORD: usize = size_of::<u64>();

/// From a list term to its tail. With that in the base, the load which every loop over a list waits
/// for has a plain address, and takes four cycles instead of five on some processors.
const SKEW: usize = WORD - crate::Tag::List as usize;

/// Uninitialised storage addressed by byte offsets.
#[repr(C)]
pub(super) struct Area {
    /// [`SKEW`] bytes into the block.
    base: *mut u8,
    capacity: usize,
}

// SAFETY: an area owns its block, and nothing else points into it between steps.
unsafe impl Send for Area {}

impl Area {
    pub fn new(words: usize) -> Area {
        let layout = layout(words * WORD).expect("a first area is small");
        // SAFETY: the size is not zero.
        let block = NonNull::new(unsafe { alloc::alloc(layout) });
        let base = block.unwrap_or_else(|| alloc::handle_alloc_error(layout));
        Area {
            base: base.as_ptr().wrapping_add(SKEW),
            capacity: layout.size(),
        }
    }

    /// The size in bytes.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Makes the size at least `bytes`; false if the system refuses. It adds a margin, so that
    /// a refusal seldom falls to [`Area::insist`].
    #[inline]
    pub fn ensure(&mut self, bytes: usize) -> bool {
        let bytes = bytes.saturating_add(bytes / 64);
        bytes <= self.capacity || self.grow(bytes)
    }

    /// Makes the size at least `bytes`, for a small step that cannot fail. It may take of the
    /// headroom, and the next safe point then finds memory short.
    #[inline]
    pub fn insist(&mut self, bytes: usize) {
        if bytes > self.capacity {
            self.grow_regardless(bytes);
        }
    }

    #[cold]
    fn grow_regardless(&mut self, bytes: usize) {
        if !(self.grow(bytes) || self.resize(bytes + bytes / 128) || self.resize(bytes)) {
            alloc::handle_alloc_error(Layout::new::<u64>());
        }
    }

    /// A large area grows by less than double, to stay within a limit on address space. It leaves
    /// room in proportion for what works on its contents: the collector, and walks over terms.
    #[cold]
    fn grow(&mut self, bytes: usize) -> bool {
        let old = self.capacity;
        let steps = [old.min(128 << 20).max(old / 8), old / 8, old / 64];
        steps.into_iter().any(|step| {
            let new = bytes.max(old + step);
            headroom::claim_leaving(new - old, new / 4 * 3) && self.resize(new)
        })
    }

    /// Grows or shrinks to `bytes`, keeping the contents that fit; false if the system refuses.
    #[cold]
    pub fn resize(&mut self, bytes: usize) -> bool {
        let (Some(old), Some(new)) = (layout(self.capacity), layout(bytes.max(WORD))) else {
            return false;
        };
        // SAFETY: the block was allocated with `old`, and `new` is a valid size above zero.
        let block = unsafe { alloc::realloc(self.at(0), old, new.size()) };
        let Some(base) = NonNull::new(block) else {
            return false;
        };
        self.base = base.as_ptr().wrapping_add(SKEW);
        self.capacity = new.size();
        true
    }

    /// # Safety
    /// `offset` is a multiple of the word size, and at most the capacity.
    #[inline(always)]
    pub unsafe fn at<T>(&self, offset: usize) -> *mut T {
        debug_assert!(offset <= self.capacity && offset.is_multiple_of(WORD));
        // SAFETY: within the block, by the caller's promise.
        unsafe { self.base.offset(offset as isize - SKEW as isize).cast() }
    }
}

impl Drop for Area {
    fn drop(&mut self) {
        if let Some(layout) = layout(self.capacity) {
            // SAFETY: the block was allocated with this layout.
            unsafe { alloc::dealloc(self.at(0), layout) }
        }
    }
}

fn layout(bytes: usize) -> Option<Layout> {
    Some(Layout::from_size_align(bytes, WORD).ok()?.pad_to_align())
}
