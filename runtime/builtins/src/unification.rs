//! Unification (ISO 8.2) and the standard order (ISO 8.4).

use ferrolog_core::arguments::order_atom;
use ferrolog_core::errors;
use ferrolog_machine::{Machine, Outcome, Term, View, succeed_if};

builtins! {
    /// Unifies two terms.
    pure "=" => unify(left, right) [Protected, Safe];
    /// The terms are identical.
    pure "==" => identical(left, right) [Protected, Safe];
    /// The terms are not identical.
    pure "\\==" => not_identical(left, right) [Protected, Safe];
    /// Left comes before Right in the standard order.
    pure "@<" => before(left, right) [Protected, Safe];
    /// Left comes after Right in the standard order.
    pure "@>" => after(left, right) [Protected, Safe];
    /// Left does not come after Right in the standard order.
    pure "@=<" => not_after(left, right) [Protected, Safe];
    /// Left does not come before Right in the standard order.
    pure "@>=" => not_before(left, right) [Protected, Safe];
    /// Order is `<`, `=` or `>`, as Left stands to Right in the standard order.
    pure "compare" => compare(order, left, right) [Protected, Safe];
}

fn unify(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    machine.unify(left, right)
}

fn identical(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(machine.heap.identical(left, right))
}

fn not_identical(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(!machine.heap.identical(left, right))
}

fn before(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(machine.compare(left, right).is_lt())
}

fn after(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(machine.compare(left, right).is_gt())
}

fn not_after(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(machine.compare(left, right).is_le())
}

fn not_before(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(machine.compare(left, right).is_ge())
}

fn compare(machine: &mut Machine, order: Term, left: Term, right: Term) -> Outcome {
    match machine.heap.view(order) {
        View::Var | View::Atom(atom!("<") | atom!("=") | atom!(">")) => {}
        View::Atom(_) => return Err(errors::domain_error(machine, atom!("order"), order)),
        _ => return Err(errors::type_error(machine, atom!("atom"), order)),
    }
    let found = order_atom(machine.compare(left, right));
    machine.unify(order, found.term())
}
