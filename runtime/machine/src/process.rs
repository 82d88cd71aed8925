//! Settings of the whole process that only the C library can reach.

use std::alloc::{GlobalAlloc, Layout, System};

/// Whether a signal is being ignored.
#[cfg(all(feature = "signals", unix))]
pub fn ignores_signal(signal: std::ffi::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

// SAFETY: these are glibc's signatures, and `mallopt` checks its arguments.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
unsafe extern "C" {
    safe fn mallopt(parameter: i32, value: i32) -> i32;
    fn madvise(start: *mut u8, bytes: usize, advice: i32) -> i32;
}

/// Fits the allocator to a limit on address space. By default glibc sets 64 MB aside for each
/// thread, and keeps large blocks where they can neither grow in place nor be given back.
pub fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let (trim_threshold, mmap_threshold, arena_max) = (-1, -3, -8);
        mallopt(arena_max, 1);
        mallopt(mmap_threshold, 4 << 20);
        mallopt(trim_threshold, 8 << 20);
    }
}

/// The system's allocator, which asks for huge pages under large blocks: they take fewer faults.
pub struct Allocator;

#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), allow(unused))]
fn advised(block: *mut u8, bytes: usize) -> *mut u8 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if bytes >= 4 << 20 && !block.is_null() {
        const HUGE_PAGES: i32 = 14;
        let header = block.addr() % 4096;
        // SAFETY: this advice changes no contents.
        unsafe { madvise(block.wrapping_sub(header), header + bytes, HUGE_PAGES) };
    }
    block
}

// SAFETY: every block is the system's.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc_zeroed(layout) }
    }
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
