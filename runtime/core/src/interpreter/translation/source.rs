//! The heap, as the front end reads a clause from it.

use ferrolog_machine::{Atom, Machine, Procedure, Term};

use crate::database;
use crate::hooks::Provider;
use crate::normal_form::Source;

impl Source for Machine {
    type Term = Term;
    type Module = Atom;

    fn callable(&self, term: Term) -> Option<(&str, &[Term])> {
        let functor = self.heap.functor(term)?;
        Some((self.atoms.text(functor.name), self.heap.args(term)))
    }

    fn is_variable(&self, term: Term) -> bool {
        self.heap.deref(term).is_var()
    }

    fn is_same_variable(&self, left: Term, right: Term) -> bool {
        self.is_variable(left) && self.heap.deref(left) == self.heap.deref(right)
    }

    fn module_named(&self, term: Term) -> Option<Atom> {
        self.heap.deref(term).as_atom()
    }

    fn module_of_arguments(&self, module: Atom) -> Option<Atom> {
        Some(if database::speaks_for_user(self, module) {
            atom!("user")
        } else {
            module
        })
    }

    fn is_builtin(&mut self, module: Atom, goal: Term) -> bool {
        self.heap.functor(goal).is_some_and(|functor| {
            let meaning = database::meaning(self, Procedure { module, functor });
            matches!(meaning.provider, Provider::Builtin(_))
        })
    }
}
