//! Operators and character conversion (ISO 8.14.3 to 8.14.6).

use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::{expect_atom, expect_integer, expect_list};
use ferrolog_core::errors::{self};
use ferrolog_core::flags::FLAGS;
use ferrolog_core::modules;
use ferrolog_core::text::conversion::{as_character, character_atom};
use ferrolog_machine::{Atom, Machine, Outcome, Term};
use ferrolog_syntax::{Fixity, OperatorError, Specifier};
use smallvec::{SmallVec, smallvec};

builtins! {
    /// Makes a name, or each of a list of names, an operator. Priority 0 removes it.
    effect "op" => op(priority, specifier, names) reaches Syntax [Protected];
    /// Name is an operator of this priority and specifier.
    effect_generator "current_op" => current_op(priority, specifier, name) [Protected, Safe];
    /// While the flag `char_conversion` is on, From reads as To outside quotes.
    effect "char_conversion" => char_conversion(from, to) reaches Syntax [Protected];
    /// From reads as To while the flag `char_conversion` is on.
    effect_generator "current_char_conversion" => current_char_conversion(from, to) [Protected];
}

fn as_priority(term: Term) -> Option<u16> {
    u16::try_from(term.as_int()?)
        .ok()
        .filter(|priority| *priority <= 1200)
}

fn as_specifier(machine: &Machine, term: Term) -> Option<Specifier> {
    Specifier::from_name(machine.atoms.text(term.as_atom()?))
}

/// The module of `Module:Name`, or else `module`; and the name.
fn split_module(machine: &Machine, module: Atom, term: Term) -> (Atom, Term) {
    match machine.program.dialect.choices().syntax_takes_modules {
        false => (module, term),
        true => modules::strip(&machine.heap, module, term),
    }
}

fn source_module(machine: &mut Machine) -> Atom {
    match modules::source(machine) {
        "user" => atom!("user"),
        name => {
            let name = name.to_owned();
            machine.atoms.intern(&name)
        }
    }
}

/// `op/3`. It changes nothing unless every name can be defined.
pub fn op(machine: &mut Machine, priority: Term, specifier: Term, names: Term) -> Outcome {
    let [priority, specifier, names] =
        [priority, specifier, names].map(|term| machine.heap.deref(term));
    if priority.is_var() || specifier.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let source = source_module(machine);
    let (module, names) = split_module(machine, source, names);
    let names: SmallVec<[Term; 1]> = if names.as_atom().is_some() && names != Term::NIL {
        smallvec![names]
    } else {
        SmallVec::from_vec(expect_list(machine, names)?)
    };
    expect_integer(machine, priority)?;
    expect_atom(machine, specifier)?;
    let names = names.into_iter().map(|name| {
        let (module, name) = split_module(machine, module, name);
        Ok((module, expect_atom(machine, name)?))
    });
    let names = names.collect::<Outcome<SmallVec<[_; 1]>>>()?;
    let level = as_priority(priority)
        .ok_or_else(|| errors::domain_error(machine, atom!("operator_priority"), priority))?;
    let kind = as_specifier(machine, specifier)
        .ok_or_else(|| errors::domain_error(machine, atom!("operator_specifier"), specifier))?;
    for &(_, name) in &names {
        machine.services[&FLAGS]
            .syntax
            .operators
            .check(level, kind, machine.atoms.text(name))
            .map_err(|error| match error {
                OperatorError::Priority => {
                    errors::domain_error(machine, atom!("operator_priority"), priority)
                }
                OperatorError::Modify => errors::permission_error(
                    machine,
                    atom!("modify"),
                    atom!("operator"),
                    name.term(),
                ),
                OperatorError::Create => errors::permission_error(
                    machine,
                    atom!("create"),
                    atom!("operator"),
                    name.term(),
                ),
            })?;
    }
    if source == atom!("user") && names.iter().all(|&(module, _)| module == source) {
        let operators = &mut machine.services[&FLAGS].syntax.operators;
        for (_, name) in names {
            // Names of one fixity do not clash with each other, and each has been checked.
            _ = operators.define(level, kind, machine.atoms.text(name));
        }
        return Ok(());
    }
    for (module, name) in names {
        let [module_text, text] = [module, name].map(|atom| machine.atoms.text(atom).to_owned());
        let (table, syntax) = modules::with_syntax(machine);
        if table
            .define_operator(syntax, &module_text, (level, kind, text))
            .is_err()
        {
            return Err(errors::permission_error(
                machine,
                atom!("create"),
                atom!("operator"),
                name.term(),
            ));
        }
    }
    Ok(())
}

fn current_op(
    machine: &mut Machine,
    priority: Term,
    specifier: Term,
    name: Term,
) -> Outcome<Listed> {
    let source = source_module(machine);
    let (module, name) = split_module(machine, source, name);
    let module = machine.atoms.shared_text(module);
    let list = |machine: &mut Machine| operator_terms(machine, priority, specifier, name);
    let candidates = modules::in_syntax_of(machine, Some(&module), list)?;
    let pattern = machine
        .heap
        .new_compound(atom!("op"), &[priority, specifier, name]);
    each_of(machine, pattern, &candidates)
}

fn operator_terms(
    machine: &mut Machine,
    priority: Term,
    specifier: Term,
    name: Term,
) -> Outcome<Vec<Term>> {
    if !priority.is_var() && as_priority(priority).is_none() {
        return Err(errors::domain_error(
            machine,
            atom!("operator_priority"),
            priority,
        ));
    }
    if !specifier.is_var() && as_specifier(machine, specifier).is_none() {
        return Err(errors::domain_error(
            machine,
            atom!("operator_specifier"),
            specifier,
        ));
    }
    let known = if name.is_var() {
        None
    } else {
        Some(expect_atom(machine, name)?)
    };
    let table = &machine.services[&FLAGS].syntax.operators;
    let found: Vec<_> = match known {
        None => table
            .iter()
            .map(|(name, operator)| (machine.atoms.intern(name), operator))
            .collect(),
        Some(name) => [Fixity::Prefix, Fixity::Infix, Fixity::Postfix]
            .into_iter()
            .filter_map(|fixity| Some((name, table.get(machine.atoms.text(name), fixity)?)))
            .collect(),
    };
    let terms = found.into_iter().map(|(name, operator)| {
        let specifier = machine.atoms.intern(operator.specifier.name());
        machine.heap.new_compound(
            atom!("op"),
            &[
                Term::int(operator.priority.into()),
                specifier.term(),
                name.term(),
            ],
        )
    });
    Ok(terms.collect())
}

fn char_conversion(machine: &mut Machine, from: Term, to: Term) -> Outcome {
    if from.is_var() || to.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let (Some(from), Some(to)) = (as_character(machine, from), as_character(machine, to)) else {
        return Err(errors::representation_error(machine, atom!("character")));
    };
    let conversions = &mut machine.services[&FLAGS].syntax.conversions;
    if from == to {
        conversions.remove(&from);
    } else {
        conversions.insert(from, to);
    }
    Ok(())
}

/// With both sides unbound, only the characters that change are listed.
fn current_char_conversion(machine: &mut Machine, from: Term, to: Term) -> Outcome<Listed> {
    if let Some(wrong) = [from, to]
        .into_iter()
        .find(|side| !side.is_var() && as_character(machine, *side).is_none())
    {
        return Err(errors::type_error(machine, atom!("character"), wrong));
    }
    let mut conversions = machine.services[&FLAGS].syntax.conversions.clone();
    if let Some(given) = as_character(machine, from).or(as_character(machine, to)) {
        conversions.entry(given).or_insert(given);
    }
    let mut candidates = Vec::new();
    for (from, to) in conversions {
        let sides = [character_atom(machine, from), character_atom(machine, to)];
        candidates.push(machine.heap.new_compound(atom!("-"), &sides));
    }
    let pattern = machine.heap.new_compound(atom!("-"), &[from, to]);
    each_of(machine, pattern, &candidates)
}
