//! Declaring predicates dynamic while a program runs, with the options of `dynamic/2` and `as`.

use ferrolog_machine::{Atom, Machine, Outcome, Term};

use super::definitions::declare_dynamic;
use super::indicators::expect_indicator;
use super::linking::meaning;
use super::table::DATABASE;
use crate::errors;
use crate::hooks::Provider;
use crate::modules::{self, Indicator};

/// What an option of `dynamic/2` or `as` asks for, in a goal or a directive.
pub enum DynamicOption {
    Incremental,
    Multifile,
    Discontiguous,
    Local,
    /// It concerns saved states or the speed of tables, or says what holds anyway.
    Idle,
}

impl DynamicOption {
    /// `value` is absent if it is no atom.
    pub fn of(name: &str, value: Option<&str>) -> Option<DynamicOption> {
        Some(match (name, value) {
            ("incremental", Some("true")) => Self::Incremental,
            ("multifile", Some("true")) => Self::Multifile,
            ("discontiguous", Some("true")) => Self::Discontiguous,
            ("thread", Some("local")) | ("local" | "private", Some("true")) => Self::Local,
            ("volatile" | "abstract" | "shared", _)
            | ("thread", Some("shared"))
            | (_, Some("false")) => Self::Idle,
            _ => return None,
        })
    }
}

/// What a declaration says besides.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub is_incremental: bool,
    pub is_local: bool,
    pub is_multifile: bool,
    pub is_discontiguous: bool,
}

impl Traits {
    /// These, and what a list or a conjunction of options says.
    pub fn with(mut self, machine: &mut Machine, mut options: Term) -> Outcome<Traits> {
        for _ in 0..=machine.heap.bytes() {
            if !is_sequence(machine, options) {
                return if options == Term::NIL {
                    Ok(self)
                } else {
                    self.with_one(machine, options)
                };
            }
            self = self.with_one(machine, machine.heap.arg(options, 0))?;
            options = machine.heap.arg(options, 1);
        }
        Err(errors::representation_error(machine, atom!("acyclic_term")))
    }

    /// An option is `Name(Value)`, or `Name` for `Name(true)`.
    fn with_one(mut self, machine: &mut Machine, option: Term) -> Outcome<Traits> {
        let Some(functor) = machine.heap.functor(option) else {
            return Err(errors::expected(machine, atom!("callable"), option));
        };
        let value = match functor.arity {
            0 => Some(atom!("true")),
            1 => machine.heap.arg(option, 0).as_atom(),
            _ => None,
        };
        let value = value.map(|it| machine.atoms.text(it));
        match DynamicOption::of(machine.atoms.text(functor.name), value) {
            Some(DynamicOption::Incremental) => self.is_incremental = true,
            Some(DynamicOption::Multifile) => self.is_multifile = true,
            Some(DynamicOption::Discontiguous) => self.is_discontiguous = true,
            Some(DynamicOption::Local) => self.is_local = true,
            Some(DynamicOption::Idle) => {}
            None => {
                let domain = machine.atoms.intern("dynamic_option");
                return Err(errors::domain_error(machine, domain, option));
            }
        }
        Ok(self)
    }
}

fn is_sequence(machine: &Machine, term: Term) -> bool {
    term.is_list_cell() || machine.heap.functor(term) == Some(functor!(",", 2))
}

/// Declares the members of a list or a conjunction, in their order.
pub(super) fn declare_each(machine: &mut Machine, indicators: Term, traits: Traits) -> Outcome {
    let mut pending = vec![(atom!("user"), indicators, traits)];
    for _ in 0..=machine.heap.bytes() {
        let Some((module, term, traits)) = pending.pop() else {
            return Ok(());
        };
        let (module, term) = modules::strip(&machine.heap, module, term);
        if is_sequence(machine, term) {
            let parts = machine.heap.args(term).iter().rev();
            pending.extend(parts.map(|&part| (module, part, traits)));
        } else if let Some([inner, options]) = machine.heap.as_compound(term, atom!("as")) {
            pending.push((module, inner, traits.with(machine, options)?));
        } else if term != Term::NIL {
            declare_one(machine, module, term, traits)?;
        }
    }
    Err(errors::representation_error(machine, atom!("acyclic_term")))
}

fn declare_one(machine: &mut Machine, module: Atom, indicator: Term, traits: Traits) -> Outcome {
    let procedure = expect_indicator(machine, module, indicator)?;
    let meaning = meaning(machine, procedure);
    let is_shared = meaning.is_imported && matches!(meaning.provider, Provider::Program);
    let procedure = if is_shared { meaning.home } else { procedure };
    declare_dynamic(machine, procedure)?;
    if traits.is_local {
        let database = &mut machine.services[&DATABASE];
        let id = database.entry(procedure);
        database.locals.add(id);
    }
    if traits.is_multifile || traits.is_discontiguous {
        let key = Indicator::of(machine, procedure);
        let declared = modules::of(machine).declare(&key);
        declared.is_multifile |= traits.is_multifile;
        declared.is_discontiguous |= traits.is_discontiguous;
    }
    if traits.is_incremental {
        super::watch(machine, procedure)?;
    }
    Ok(())
}
