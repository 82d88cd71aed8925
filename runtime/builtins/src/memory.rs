//! Asking for a garbage collection.

use ferrolog_machine::{Exit, Machine};

builtins! {
    /// Frees the terms that the program can no longer reach, and returns spare memory to the
    /// system. This also happens by itself.
    control "garbage_collect" => garbage_collect();
    /// As `garbage_collect/0`, and frees unused atoms too.
    control "garbage_collect_atoms" => garbage_collect_atoms();
    /// The same as `garbage_collect/0`.
    control "trim_stacks" => trim_stacks();
}

use self::garbage_collect as trim_stacks;

fn garbage_collect(machine: &mut Machine) -> Exit {
    machine.request_collection(false);
    machine.proceed()
}

fn garbage_collect_atoms(machine: &mut Machine) -> Exit {
    machine.request_collection(true);
    machine.proceed()
}
