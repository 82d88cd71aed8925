//! Reading a predicate indicator that a goal is given.

use ferrolog_machine::{Atom, Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Procedure, Term};

use crate::arguments::{expect_atom, expect_integer};
use crate::{errors, modules};

/// The predicate that `Name/Arity` or `Name//Arity` names, with a module or without.
pub(super) fn expect_indicator(
    machine: &mut Machine,
    module: Atom,
    indicator: Term,
) -> Outcome<Procedure> {
    let (module, plain) = modules::strip(&machine.heap, module, indicator);
    if let Some([qualifier, _]) = machine.heap.as_compound(plain, atom!(":")) {
        expect_atom(machine, qualifier)?;
    }
    let extra = match machine.heap.functor(plain) {
        Some(functor!("/", 2)) => 0,
        Some(functor!("//", 2)) if machine.program.dialect.choices().nonterminal_indicators => 2,
        _ => {
            return Err(errors::expected(
                machine,
                atom!("predicate_indicator"),
                plain,
            ));
        }
    };
    let (module, name) = modules::strip(&machine.heap, module, machine.heap.arg(plain, 0));
    let arity = machine.heap.arg(plain, 1);
    if name.is_var() || arity.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let name = expect_atom(machine, name)?;
    let count = expect_integer(machine, arity)?;
    if count < 0 {
        return Err(errors::domain_error(
            machine,
            atom!("not_less_than_zero"),
            arity,
        ));
    }
    if count + extra > MAX_PREDICATE_ARITY as i64 {
        return Err(errors::representation_error(machine, atom!("max_arity")));
    }
    let functor = Functor::new(name, (count + extra) as u32);
    Ok(Procedure { module, functor })
}
