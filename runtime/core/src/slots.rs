//! The slot that each service has in a machine.

use ferrolog_machine::Services;

pub const DATABASE: usize = 0;
pub const ROUTINES: usize = 1;
pub const FLAGS: usize = 2;
pub const STREAMS: usize = 3;
pub const SCRATCH: usize = 4;
pub const RANDOM: usize = 5;
pub const HOOKS: usize = 6;
pub const MODULES: usize = 7;
pub const FAMILY: usize = 8;
pub const ENGINES: usize = 9;
pub const REMAINDERS: usize = 10;
pub const SUSPENSIONS: usize = 11;
pub const TURNS: usize = 12;
pub const ALARMS: usize = 13;
pub const THREADS: usize = 14;
pub const CLOSURE_ERRORS: usize = 15;
pub const SHARED_FLAGS: usize = 16;
pub const VIEWS: usize = 17;
/// The first slot that the layers above have for what a family of machines shares.
pub const SHARED_ABOVE: usize = 18;

pub const CLEANUPS: usize = Services::FIRST_PRIVATE;
pub const STOPPING: usize = CLEANUPS + 1;
pub const FOREIGN_CALLS: usize = CLEANUPS + 2;
pub const RECORDS: usize = CLEANUPS + 3;
pub const RIGHTS: usize = CLEANUPS + 4;
pub const STEPS: usize = CLEANUPS + 5;
pub const BACKTRACES: usize = CLEANUPS + 6;
pub const EDITIONS: usize = CLEANUPS + 7;
/// The first slot that they have for what holds one machine's terms or barriers.
pub const PRIVATE_ABOVE: usize = CLEANUPS + 8;

/// Whether all the threads of a program share a slot, and not only the machines of one.
pub fn is_lent(slot: usize) -> bool {
    const OF_THREAD: [usize; 10] = [
        VIEWS,
        SCRATCH,
        RANDOM,
        HOOKS,
        FAMILY,
        ENGINES,
        REMAINDERS,
        TURNS,
        ALARMS,
        CLOSURE_ERRORS,
    ];
    slot < Services::FIRST_PRIVATE && !OF_THREAD.contains(&slot)
}
