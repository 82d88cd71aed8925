//! The warnings that `style_check/1` turns on and off, until the end of the file being loaded.

use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::{expect_atom, expect_list};
use ferrolog_core::errors;
use ferrolog_machine::{Machine, Outcome, Term};

use crate::state::LOADER;

builtins! {
    /// `+Style` and `-Style`, or a list of them, turn a warning on and off; `?(Style)` asks.
    effect_generator "style_check" => style_check(change) reaches Syntax;
}

fn style_check(machine: &mut Machine, change: Term) -> Outcome<Listed> {
    if let Some(functor) = machine.heap.functor(change)
        && (machine.atoms.text(functor.name), functor.arity) == ("?", 1)
    {
        let names = machine.services[&LOADER].history.styles.enabled();
        let names = Vec::from_iter(names.map(|it| machine.atoms.intern(it).term()));
        return each_of(machine, machine.heap.arg(change, 0), &names);
    }
    let changes = if change.is_list_cell() || change == Term::NIL {
        expect_list(machine, change)?
    } else {
        vec![change]
    };
    for change in changes {
        let signed = |sign, is_on| Some((machine.heap.as_compound(change, sign)?, is_on));
        let Some(([style], is_on)) = signed(atom!("+"), true).or(signed(atom!("-"), false)) else {
            let expected = machine.atoms.intern("style_name");
            return Err(errors::expected(machine, expected, change));
        };
        let name = expect_atom(machine, style)?;
        let name = machine.atoms.shared_text(name);
        let styles = &mut machine.services[&LOADER].history.styles;
        if !styles.set(&name, is_on) {
            let domain = machine.atoms.intern("style_name");
            return Err(errors::domain_error(machine, domain, style));
        }
    }
    each_of(machine, Term::NIL, &[Term::NIL])
}
