//! Input and output.

pub mod characters;
pub mod edinburgh;
pub mod formatted;
pub mod lines;
pub mod listing;
pub mod opening;
pub mod properties;
pub mod term_input;
pub mod term_output;
pub(crate) mod write_options;

use crate::machine::{Atom, Machine, Outcome, Term};

/// Stand for the current streams, so that a built-in without a stream is its sibling with one.
const CURRENT_INPUT: Term = atom!("current_input").term();
const CURRENT_OUTPUT: Term = atom!("current_output").term();

/// One element of a list of options, with one argument.
#[derive(Clone, Copy)]
struct Setting {
    term: Term,
    name: Atom,
    value: Term,
    /// The domain of the error for a wrong option.
    domain: Atom,
}

impl Setting {
    /// The options in a list. Those that are not `Name(Value)` are outside `domain`.
    fn list(machine: &mut Machine, options: Term, domain: Atom) -> Outcome<Vec<Setting>> {
        let options = machine.expect_list(options)?;
        if options.iter().any(|option| option.is_var()) {
            return Err(machine.instantiation_error());
        }
        options
            .into_iter()
            .map(|term| Setting::new(machine, term, domain))
            .collect()
    }

    fn new(machine: &mut Machine, term: Term, domain: Atom) -> Outcome<Setting> {
        match machine.heap.functor(term) {
            Some(functor) if functor.arity == 1 => Ok(Setting {
                term,
                name: functor.name,
                value: machine.heap.arg(term, 0),
                domain,
            }),
            _ if term.is_var() => Err(machine.instantiation_error()),
            _ => Err(machine.domain_error(domain, term)),
        }
    }

    fn refuse<T>(self, machine: &mut Machine) -> Outcome<T> {
        Err(machine.domain_error(self.domain, self.term))
    }

    /// An option of no known name: SWI-Prolog ignores it, and ISO refuses it.
    fn unknown(self, machine: &mut Machine) -> Outcome {
        if machine.program.dialect == ferrolog_syntax::Dialect::Swi {
            Ok(())
        } else {
            self.refuse(machine)
        }
    }

    /// What the option's value stands for.
    fn choice<T: Copy>(self, machine: &mut Machine, choices: &[(Atom, T)]) -> Outcome<T> {
        match choices.iter().find(|(name, _)| name.term() == self.value) {
            Some((_, meaning)) => Ok(*meaning),
            None if self.value.is_var() => Err(machine.instantiation_error()),
            None => self.refuse(machine),
        }
    }

    fn switch(self, machine: &mut Machine) -> Outcome<bool> {
        self.choice(machine, &[(atom!("true"), true), (atom!("false"), false)])
    }

    fn count(self, machine: &mut Machine, most: usize) -> Outcome<usize> {
        match self
            .value
            .as_int()
            .and_then(|count| usize::try_from(count).ok())
        {
            Some(count) if count <= most => Ok(count),
            _ if self.value.is_var() => Err(machine.instantiation_error()),
            _ => self.refuse(machine),
        }
    }
}
