//! The counts that decide when Ferrolog's machine collects, and when it enters specialised code.
//!
//! Nothing here sees a term or a clock, so a program takes the same paths on every run.

pub mod collections;
pub mod entries;
pub mod probes;

/// Bare WebAssembly has no clock, and the standard library panics there if it is asked the time.
pub const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
