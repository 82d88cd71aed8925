//! The command line, environment variables, and the host.

use std::collections::BTreeSet;

use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::{expect_atom, expect_integer};
use ferrolog_core::errors::{self};
use ferrolog_core::flags::FLAGS;
use ferrolog_core::text::conversion::{expect_text, unify_atom_text};
use ferrolog_machine::{Machine, Outcome, Stop, Term};
use host_name as gethostname;

use super::{expect_name, platform, unify_integer, unify_name, unify_names};
use crate::system::SYSTEM;

builtins! {
    /// Count is the number of command-line arguments, with the program's name.
    effect "argument_counter" => argument_counter(count) reaches World;
    /// Argument is the one at Index; the program's name is at 0.
    effect "argument_value" => argument_value(index, argument) reaches World;
    /// Arguments are those after the program's name.
    effect "argument_list" => argument_list(arguments) reaches World;
    /// The environment variable Name has Value; enumerates them all.
    effect_generator "environ" => environ(name, value) reaches World;
    /// The environment variable Name has Value.
    effect "getenv" => getenv(name, value) reaches World;
    /// Sets a variable, for this engine and the processes that it starts.
    effect "setenv" => setenv(name, value) reaches World;
    /// Removes a variable, for this engine and the processes that it starts.
    effect "unsetenv" => unsetenv(name) reaches World;
    /// Name is that of this computer.
    effect "host_name" => host_name(name) reaches World;
    /// The same as `host_name/1`.
    effect "gethostname" => gethostname(name) reaches World;
    /// Version names the operating system and its release.
    effect "os_version" => os_version(version) reaches World;
    /// Name is that of the processor's family.
    effect "architecture" => architecture(name) reaches World;
}

/// The value of a variable, as the program sees it.
pub(super) fn variable(machine: &Machine, name: &str) -> Option<String> {
    match machine.services[&SYSTEM].environment.get(name) {
        Some(changed) => changed.clone(),
        None => std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()),
    }
}

fn argument_counter(machine: &mut Machine, count: Term) -> Outcome {
    let length = machine.services[&FLAGS].argv.len();
    unify_integer(machine, count, length as i64)
}

fn argument_value(machine: &mut Machine, index: Term, argument: Term) -> Outcome {
    let position = usize::try_from(expect_integer(machine, index)?)
        .map_err(|_| errors::domain_error(machine, atom!("not_less_than_zero"), index))?;
    let value = machine.services[&FLAGS]
        .argv
        .get(position)
        .ok_or(Stop::Fail)?
        .clone();
    unify_name(machine, argument, &value)
}

fn argument_list(machine: &mut Machine, arguments: Term) -> Outcome {
    let values = machine.services[&FLAGS]
        .argv
        .get(1..)
        .unwrap_or_default()
        .to_vec();
    unify_names(machine, arguments, &values)
}

fn environ(machine: &mut Machine, name: Term, value: Term) -> Outcome<Listed> {
    for given in [name, value].into_iter().filter(|given| !given.is_var()) {
        expect_atom(machine, given)?;
    }
    let names: BTreeSet<String> = std::env::vars_os()
        .filter_map(|(name, _)| name.into_string().ok())
        .chain(machine.services[&SYSTEM].environment.keys().cloned())
        .collect();
    let mut pairs = Vec::new();
    for name in names {
        if let Some(value) = variable(machine, &name) {
            let [name, value] = [name, value].map(|text| machine.atoms.intern(&text).term());
            pairs.push(machine.heap.new_cons(name, value));
        }
    }
    let pattern = machine.heap.new_cons(name, value);
    each_of(machine, pattern, &pairs)
}

fn getenv(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    let name = expect_name(machine, name)?;
    let found = variable(machine, &name).ok_or(Stop::Fail)?;
    unify_atom_text(machine, value, &found)
}

fn change(machine: &mut Machine, name: Term, value: Option<String>) -> Outcome {
    let text = expect_name(machine, name)?;
    if text.is_empty() || text.contains(['=', '\0']) {
        return Err(errors::domain_error(machine, atom!("variable_name"), name));
    }
    machine.services[&SYSTEM].environment.insert(text, value);
    Ok(())
}

fn setenv(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    let value = expect_text(machine, value)?;
    change(machine, name, Some(value))
}

fn unsetenv(machine: &mut Machine, name: Term) -> Outcome {
    change(machine, name, None)
}

fn host_name(machine: &mut Machine, name: Term) -> Outcome {
    unify_name(machine, name, &platform::host_name())
}

fn os_version(machine: &mut Machine, version: Term) -> Outcome {
    unify_name(machine, version, &platform::os_version())
}

fn architecture(machine: &mut Machine, name: Term) -> Outcome {
    unify_name(machine, name, std::env::consts::ARCH)
}
