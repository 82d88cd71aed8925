//! Settings of the whole process that only the C library can reach.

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

/// Fits the allocator to a limit on address space. By default glibc sets 64 MB aside for each
/// thread, and keeps large blocks where they can neither grow in place nor be given back.
pub fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        // SAFETY: this is glibc's signature, and it checks its arguments.
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        const TRIM_THRESHOLD: c_int = -1;
        const MMAP_THRESHOLD: c_int = -3;
        const ARENA_MAX: c_int = -8;
        mallopt(ARENA_MAX, 1);
        mallopt(MMAP_THRESHOLD, 4 << 20);
        mallopt(TRIM_THRESHOLD, 8 << 20);
    }
}
