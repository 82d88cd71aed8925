//! The part of the machine's management of memory that sees no term, and so needs no `unsafe`.
#![forbid(unsafe_code)]

pub mod headroom;
pub mod pacing;
pub mod texts;
