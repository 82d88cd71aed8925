//! Programs to which the system refuses memory or descriptors.
#![cfg(target_os = "linux")]

use crate::support::{command, outcome};

/// What a goal of `greedy.pl` shows under a `ulimit`.
fn limited(limit: &str, goal: &str) -> String {
    let script = format!("ulimit {limit} && exec \"$0\" run --interpret greedy.pl -g \"$1\"");
    let arguments = ["-c", &script, env!("CARGO_BIN_EXE_ferrolog"), goal];
    outcome(&mut command("sh", &arguments)).shown()
}

fn recovers(kinds: &str) {
    for kind in kinds.split(' ') {
        let shown = limited("-v 110000", &format!("recovers({kind})"));
        assert_eq!(shown, "memory\n", "{kind}");
    }
}

#[test]
fn a_runaway_is_caught_and_the_program_goes_on() {
    recovers("doubling read_string read format capture findall assert large_fact atoms");
    recovers("choicepoints bags");
}

#[test]
fn a_built_in_without_working_space_throws() {
    recovers("case codes split padding parse sort copy ball cycles integer");
}

#[test]
fn too_many_open_files_are_a_resource_error() {
    let goal = "catch((repeat, zeros(_), fail), error(Error, _), writeln(Error))";
    assert_eq!(limited("-n 64", goal), "resource_error(max_files)\n");
}
