//! Lists of options, such as those of `open/4` and `write_term/2`.

use ferrolog_machine::{Atom, Machine, Outcome, Term};

use crate::arguments::expect_list;
use crate::errors;

/// The options in SWI-Prolog's manual that no built-in acts on, each with the values that describe
/// what happens anyway. With any other value they are refused; `*` marks mere advice.
const STANDING: &[(&str, &[&str])] = &[
    ("back_quotes", &["codes"]),
    ("backquoted_string", &["false"]),
    ("blobs", &["default", "portray"]),
    ("buffer_size", &["*"]),
    ("character_escapes", &["true"]),
    ("character_escapes_unicode", &["false"]),
    ("close_on_abort", &["false"]),
    ("close_on_exec", &["true"]),
    ("create", &[]),
    ("cycles", &["false"]),
    ("dotlists", &["false"]),
    ("locale", &["default"]),
    ("partial", &["false"]),
    ("portray_goal", &[]),
    ("quasi_quotations", &[]),
    ("record_position", &["*"]),
    ("representation_errors", &[]),
    ("timeout", &["infinite", "inf"]),
    ("var_prefix", &["false"]),
    ("write_errors", &["error"]),
];

/// Refuses a question from SWI-Prolog's manual that has one of these names. Ferrolog does not
/// know the answer, and failing would say "no".
pub fn refuse_unanswered(
    machine: &mut Machine,
    domain: &str,
    asked: Term,
    names: &[&str],
) -> Outcome {
    match machine.heap.functor(asked) {
        Some(functor) if names.contains(&machine.atoms.text(functor.name)) => {
            let domain = machine.atoms.intern(domain);
            Err(errors::domain_error(machine, domain, asked))
        }
        _ => Ok(()),
    }
}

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
        if options == Term::NIL {
            return Ok(Vec::new());
        }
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
            _ => Setting::spelled_otherwise(machine, term, domain)
                .ok_or_else(|| errors::domain_error(machine, domain, term)),
        }
    }

    /// SWI-Prolog also takes `Name = Value`, and `Name` for `Name(true)`.
    fn spelled_otherwise(machine: &Machine, term: Term, domain: Atom) -> Option<Setting> {
        let pair = machine.heap.as_compound(term, atom!("="));
        let [name, value] = pair.unwrap_or([term, atom!("true").term()]);
        let setting = Setting {
            term,
            name: name.as_atom()?,
            value,
            domain,
        };
        machine
            .program
            .dialect
            .choices()
            .ignores_unknown_options
            .then_some(setting)
    }

    /// The name as text, for the rarer options.
    pub fn is_named(self, machine: &Machine, name: &str) -> bool {
        machine.atoms.text(self.name) == name
    }

    /// As [`Setting::choice`], with the values as texts.
    pub fn word<T: Copy>(self, machine: &mut Machine, choices: &[(&str, T)]) -> Outcome<T> {
        let value = self.value.as_atom().map(|it| machine.atoms.text(it));
        match choices.iter().find(|(name, _)| Some(*name) == value) {
            Some((_, meaning)) => Ok(*meaning),
            None => self.choice(machine, &[]),
        }
    }

    pub fn refuse<T>(self, machine: &mut Machine) -> Outcome<T> {
        Err(errors::domain_error(machine, self.domain, self.term))
    }

    /// An option that the caller does not act on. ISO refuses it; SWI-Prolog ignores a name that
    /// it does not know.
    pub fn unknown(self, machine: &mut Machine) -> Outcome {
        let value = self.value.as_atom().map(|it| machine.atoms.text(it));
        let is_harmless = STANDING
            .iter()
            .find(|(name, _)| self.is_named(machine, name))
            .is_none_or(|(_, values)| values.iter().any(|&it| it == "*" || Some(it) == value));
        if is_harmless && machine.program.dialect.choices().ignores_unknown_options {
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
