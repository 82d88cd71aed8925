//! Lists of options, such as those of `open/4` and `write_term/2`.

use ferrolog_machine::{Atom, Machine, Outcome, Term};

use crate::arguments::expect_list;
use crate::errors;

/// One element of a list of options, with one argument.
#[derive(Clone, Copy)]
pub struct Setting {
    pub term: Term,
    pub name: Atom,
    pub value: Term,
    /// The domain of the error for a wrong option.
    pub domain: Atom,
}

impl Setting {
    /// The options in a list. Those that are not `Name(Value)` are outside `domain`.
    pub fn list(machine: &mut Machine, options: Term, domain: Atom) -> Outcome<Vec<Setting>> {
        let options = expect_list(machine, options)?;
        if options.iter().any(|option| option.is_var()) {
            return Err(errors::instantiation_error(machine));
        }
        options
            .into_iter()
            .map(|term| Setting::new(machine, term, domain))
            .collect()
    }

    pub fn new(machine: &mut Machine, term: Term, domain: Atom) -> Outcome<Setting> {
        match machine.heap.functor(term) {
            Some(functor) if functor.arity == 1 => Ok(Setting {
                term,
                name: functor.name,
                value: machine.heap.arg(term, 0),
                domain,
            }),
            _ if term.is_var() => Err(errors::instantiation_error(machine)),
            _ => Err(errors::domain_error(machine, domain, term)),
        }
    }

    pub fn refuse<T>(self, machine: &mut Machine) -> Outcome<T> {
        Err(errors::domain_error(machine, self.domain, self.term))
    }

    /// An option of no known name: SWI-Prolog ignores it, and ISO refuses it.
    pub fn unknown(self, machine: &mut Machine) -> Outcome {
        if machine.program.dialect.choices().ignores_unknown_options {
            Ok(())
        } else {
            self.refuse(machine)
        }
    }

    /// What the option's value stands for.
    pub fn choice<T: Copy>(self, machine: &mut Machine, choices: &[(Atom, T)]) -> Outcome<T> {
        match choices.iter().find(|(name, _)| name.term() == self.value) {
            Some((_, meaning)) => Ok(*meaning),
            None if self.value.is_var() => Err(errors::instantiation_error(machine)),
            None => self.refuse(machine),
        }
    }

    /// The name of a module.
    pub fn module(self, machine: &mut Machine) -> Outcome<String> {
        let name = self
            .value
            .as_atom()
            .map(|name| machine.atoms.text(name).to_owned());
        name.map_or_else(|| self.choice(machine, &[]).map(|()| String::new()), Ok)
    }

    pub fn switch(self, machine: &mut Machine) -> Outcome<bool> {
        self.choice(machine, &[(atom!("true"), true), (atom!("false"), false)])
    }

    pub fn count(self, machine: &mut Machine, most: usize) -> Outcome<usize> {
        match self
            .value
            .as_int()
            .and_then(|count| usize::try_from(count).ok())
        {
            Some(count) if count <= most => Ok(count),
            _ if self.value.is_var() => Err(errors::instantiation_error(machine)),
            _ => self.refuse(machine),
        }
    }
}
