//! The slot that each service has in a machine.

pub const DATABASE: usize = 0;
pub const ROUTINES: usize = 1;
pub const CLEANUPS: usize = 2;
pub const LEAVING: usize = 3;
pub const FLAGS: usize = 4;
pub const STREAMS: usize = 5;
pub const SCRATCH: usize = 6;
pub const RANDOM: usize = 7;
pub const HOOKS: usize = 8;
pub const MODULES: usize = 9;
/// The first of those that the layers above share out: see `docs/architecture.md`.
pub const ABOVE: usize = 10;
