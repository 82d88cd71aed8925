//! The world outside the engine: clocks, randomness, files and processes.

pub mod clock;
pub mod random;

/// What the built-ins of this module keep.
#[derive(Default)]
pub struct System {
    random: Option<Box<random::Generator>>,
}
