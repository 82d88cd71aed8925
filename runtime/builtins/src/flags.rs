//! Prolog flags (ISO 7.11 and 8.17), with those of GNU Prolog and the common ones of SWI-Prolog.

use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::expect_atom;
use ferrolog_core::errors::{self};
use ferrolog_core::flags::{FLAGS, FlagRule, Unknown};
use ferrolog_core::modules;
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term};
use ferrolog_syntax::Quotes;

use crate::swi_flags::{self, Creation};

builtins! {
    /// Changes a flag.
    effect "set_prolog_flag" => set_prolog_flag(flag, value) reaches Syntax [Protected, NeedsGeneralCode];
    /// Flag has this value.
    effect_generator "current_prolog_flag" => current_prolog_flag(flag, value) [Protected, Safe];
    /// Makes a flag of the program's own. The options are `keep(Bool)`, `type(Type)` and `access(Access)`.
    effect "create_prolog_flag" => create_prolog_flag(flag, value, options);
}

/// The most arguments of a compound term.
pub const MAX_ARITY: i64 = (1 << 28) - 1;

const ON_OFF: &[Atom] = &[atom!("on"), atom!("off")];
const OFF_ON: &[Atom] = &[atom!("off"), atom!("on"), atom!("false"), atom!("true")];
const REACTIONS: &[Atom] = &[atom!("error"), atom!("warning"), atom!("fail")];
const TEXT_FORMS: &[Atom] = &[
    atom!("codes"),
    atom!("chars"),
    atom!("atom"),
    atom!("string"),
];

/// The flags that a program can change, each with its values. Unless the engine's state says
/// otherwise, a flag starts with the first.
const CHANGEABLE: &[(Atom, &[Atom])] = &[
    (atom!("char_conversion"), OFF_ON),
    (atom!("debug"), OFF_ON),
    (atom!("unknown"), REACTIONS),
    (atom!("double_quotes"), TEXT_FORMS),
    (atom!("back_quotes"), TEXT_FORMS),
    (atom!("syntax_error"), REACTIONS),
    (atom!("os_error"), REACTIONS),
    (atom!("strict_iso"), ON_OFF),
    (atom!("singleton_warning"), ON_OFF),
    (atom!("suspicious_warning"), ON_OFF),
    (atom!("multifile_warning"), ON_OFF),
    (
        atom!("occurs_check"),
        &[atom!("false"), atom!("true"), atom!("error")],
    ),
    (atom!("prefer_rationals"), &[atom!("false"), atom!("true")]),
];

const FIXED: &[Atom] = &[
    atom!("bounded"),
    atom!("max_integer"),
    atom!("min_integer"),
    atom!("integer_rounding_function"),
    atom!("max_arity"),
    atom!("max_tagged_integer"),
    atom!("min_tagged_integer"),
    atom!("dialect"),
    atom!("prolog_name"),
    atom!("prolog_version"),
    atom!("version"),
    atom!("version_data"),
    atom!("argv"),
    atom!("os_argv"),
    atom!("address_bits"),
    atom!("host_os"),
    atom!("host_cpu"),
    atom!("unix"),
    atom!("threads"),
    atom!("cpu_count"),
];

fn allowed_values(flag: Atom) -> Option<&'static [Atom]> {
    CHANGEABLE
        .iter()
        .find(|(name, _)| *name == flag)
        .map(|(_, values)| *values)
}

fn fixed_value(machine: &mut Machine, flag: Atom) -> Option<Term> {
    let choices = machine.program.dialect.choices();
    let platform = machine.services[&FLAGS].platform.clone();
    let version = [
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ];
    let own_version = version.map(|part| part.parse().unwrap_or(0));
    let [major, minor, patch] = choices.system_version.unwrap_or(own_version);
    let text = match flag {
        atom!("bounded") => "false",
        atom!("max_integer") if choices.max_integer_is_64_bits => {
            return Some(machine.heap.new_integer(i64::MAX));
        }
        atom!("min_integer") if choices.max_integer_is_64_bits => {
            return Some(machine.heap.new_integer(i64::MIN));
        }
        atom!("max_integer") | atom!("max_tagged_integer") => {
            return Some(Term::int(Term::MAX_INT));
        }
        atom!("min_integer") | atom!("min_tagged_integer") => {
            return Some(Term::int(Term::MIN_INT));
        }
        atom!("integer_rounding_function") => "toward_zero",
        atom!("max_arity") => return Some(Term::int(MAX_ARITY)),
        atom!("dialect") => choices.dialect_flag,
        atom!("prolog_name") => "Ferrolog",
        atom!("prolog_version") => env!("CARGO_PKG_VERSION"),
        atom!("version") => return Some(Term::int(major * 10_000 + minor * 100 + patch)),
        atom!("version_data") => {
            let parts = [
                Term::int(major),
                Term::int(minor),
                Term::int(patch),
                Term::NIL,
            ];
            let name = choices
                .system_version
                .map_or("ferrolog", |_| choices.dialect_flag);
            let name = machine.atoms.intern(name);
            return Some(machine.heap.new_compound(name, &parts));
        }
        atom!("argv") | atom!("os_argv") => {
            let words = machine.services[&FLAGS]
                .argv
                .iter()
                .map(|word| machine.atoms.intern(word).term());
            return Some(machine.heap.new_list(&words.collect::<Vec<_>>()));
        }
        atom!("address_bits") => return Some(Term::int(platform.address_bits.into())),
        atom!("threads") => "true",
        atom!("cpu_count") => {
            return Some(Term::count(
                std::thread::available_parallelism().map_or(1, usize::from),
            ));
        }
        atom!("host_os") => &platform.os,
        atom!("host_cpu") => &platform.cpu,
        atom!("unix") if platform.is_unix => "true",
        atom!("unix") => "false",
        _ => return swi_flags::first_value(machine, flag),
    };
    Some(machine.atoms.intern(text).term())
}

/// The value of a flag, if there is one of this name.
pub fn flag_value(machine: &mut Machine, flag: Atom) -> Outcome<Option<Term>> {
    let services = &machine.services;
    let text = match flag {
        atom!("double_quotes") => services[&FLAGS].syntax.double_quotes.name(),
        atom!("back_quotes") => services[&FLAGS].syntax.back_quotes.name(),
        atom!("char_conversion") if services[&FLAGS].syntax.char_conversion => "on",
        atom!("char_conversion") => "off",
        atom!("unknown") => match unknown_in_source_module(machine) {
            Unknown::Error => "error",
            Unknown::Fail => "fail",
            Unknown::Warning => "warning",
        },
        _ => {
            return match services[&FLAGS]
                .changed
                .iter()
                .find(|(name, _)| *name == flag)
            {
                Some((_, stored)) => machine.load(&stored.clone()).map(Some),
                None => Ok(allowed_values(flag)
                    .map(|values| values[0].term())
                    .or_else(|| fixed_value(machine, flag))),
            };
        }
    };
    Ok(Some(machine.atoms.intern(text).term()))
}

fn wrong_value(machine: &mut Machine, flag: Atom, value: Term) -> Stop {
    let culprit = machine.heap.new_compound(atom!("+"), &[flag.term(), value]);
    errors::domain_error(machine, atom!("flag_value"), culprit)
}

fn remember(machine: &mut Machine, flag: Atom, value: Term) -> Outcome {
    let stored = machine.store(value)?;
    let changed = &mut machine.services[&FLAGS].changed;
    changed.retain(|(name, _)| *name != flag);
    changed.push((flag, stored));
    Ok(())
}

fn unknown_in_source_module(machine: &Machine) -> Unknown {
    let own = modules::if_decoded(machine).and_then(|table| table.get(table.source())?.unknown);
    own.unwrap_or(machine.services[&FLAGS].unknown)
}

/// `set_prolog_flag/2`. Under `swi`, setting an unknown flag makes it.
pub fn set_prolog_flag(machine: &mut Machine, flag: Term, value: Term) -> Outcome {
    let mut value = machine.heap.deref(value);
    if value.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let choices = machine.program.dialect.choices();
    let (module, flag) = match machine.heap.as_compound(flag, atom!(":")) {
        Some([module, flag]) if choices.flags_of_modules => (expect_text(machine, module)?, flag),
        _ => (modules::source(machine).to_owned(), flag),
    };
    let name = expect_atom(machine, flag)?;
    if FIXED.contains(&name) && !(choices.argv_is_writable && name == atom!("argv")) {
        return Err(errors::permission_error(
            machine,
            atom!("modify"),
            atom!("flag"),
            flag,
        ));
    }
    let word = value.as_atom().map(|it| machine.atoms.shared_text(it));
    if let Some((switch, words)) = swi_flags::reader_switch(machine, name) {
        let Some(position) = words.iter().position(|&it| Some(it) == word.as_deref()) else {
            return Err(wrong_value(machine, name, value));
        };
        *switch = position == 1;
        return Ok(());
    }
    let Some(values) = allowed_values(name) else {
        let exists = choices.open_set_of_flags
            || flag_value(machine, name)?.is_some()
            || is_tuning_flag(machine, name);
        return if !swi_flags::admits(machine, name, value)? {
            Err(wrong_value(machine, name, value))
        } else if exists {
            remember(machine, name, value)
        } else {
            Err(errors::domain_error(machine, atom!("prolog_flag"), flag))
        };
    };
    if name == atom!("back_quotes") && value == atom!("atom_no_escape").term() {
        value = atom!("atom").term();
    }
    let Some(&choice) = values.iter().find(|choice| choice.term() == value) else {
        return Err(wrong_value(machine, name, value));
    };
    let services = &mut machine.services;
    match (name, Quotes::from_name(machine.atoms.text(choice))) {
        (atom!("double_quotes"), Some(form)) => services[&FLAGS].syntax.double_quotes = form,
        (atom!("back_quotes"), Some(form)) => services[&FLAGS].syntax.back_quotes = form,
        (atom!("char_conversion"), _) => {
            services[&FLAGS].syntax.char_conversion = matches!(choice, atom!("on") | atom!("true"))
        }
        (atom!("prefer_rationals"), _) => {
            // Compiled code takes every quotient for a float where division is never exact.
            if choice == atom!("true") && !choices.exact_division {
                return Err(wrong_value(machine, name, value));
            }
            services[&FLAGS].prefers_rationals = choice == atom!("true");
            remember(machine, name, value)?;
        }
        (atom!("occurs_check"), _) => {
            services[&FLAGS].cycles_are_errors = choice == atom!("error");
            machine.heap.check_occurs(choice != atom!("false"));
            machine.request_safe_point();
            remember(machine, name, value)?;
        }
        (atom!("unknown"), _) => {
            let unknown = match choice {
                atom!("fail") => Unknown::Fail,
                atom!("warning") => Unknown::Warning,
                _ => Unknown::Error,
            };
            if choices.flags_of_modules && module != modules::USER {
                modules::of(machine).get_or_create(&module).unknown = Some(unknown);
            } else {
                services[&FLAGS].unknown = unknown;
            }
        }
        _ => remember(machine, name, value)?,
    }
    Ok(())
}

/// Flags by which programs tune other systems. They change no answer, so `gnu` accepts them too.
fn is_tuning_flag(machine: &Machine, flag: Atom) -> bool {
    let names = [
        "optimise",
        "verbose",
        "gc",
        "stack_limit",
        "encoding",
        "answer_write_options",
        "toplevel_print_options",
    ];
    machine.program.dialect.choices().accepts_tuning_flags
        && names.contains(&machine.atoms.text(flag))
}

fn current_prolog_flag(machine: &mut Machine, flag: Term, value: Term) -> Outcome<Listed> {
    if let Some(name) = flag.as_atom()
        && let Some(found) = flag_value(machine, name)?
    {
        return each_of(machine, value, &[found]);
    }
    let candidates = flag_terms(machine, flag)?;
    let pattern = machine.heap.new_compound(atom!("-"), &[flag, value]);
    each_of(machine, pattern, &candidates)
}

fn flag_terms(machine: &mut Machine, flag: Term) -> Outcome<Vec<Term>> {
    let names: Vec<Atom> = if flag.is_var() {
        let made = machine.services[&FLAGS]
            .changed
            .iter()
            .map(|(name, _)| *name);
        let made = made.filter(|name| allowed_values(*name).is_none() && !FIXED.contains(name));
        FIXED
            .iter()
            .copied()
            .chain(CHANGEABLE.iter().map(|(name, _)| *name))
            .chain(made)
            .collect()
    } else {
        vec![expect_atom(machine, flag)?]
    };
    let mut terms = Vec::new();
    for name in names {
        match flag_value(machine, name)? {
            Some(value) => terms.push(machine.heap.new_compound(atom!("-"), &[name.term(), value])),
            None if machine.program.dialect.choices().open_set_of_flags => {}
            None => return Err(errors::domain_error(machine, atom!("prolog_flag"), flag)),
        }
    }
    Ok(terms)
}

fn create_prolog_flag(machine: &mut Machine, flag: Term, value: Term, options: Term) -> Outcome {
    let name = expect_atom(machine, flag)?;
    let creation = Creation::of(machine, options)?;
    let add_rule = |machine: &mut Machine, rule: Option<FlagRule>| {
        if let Some(rule) = rule {
            let rules = &mut machine.services[&FLAGS].rules;
            rules.retain(|it| it.0 != name);
            rules.push((name, rule));
        }
    };
    let exists = flag_value(machine, name)?.is_some();
    add_rule(machine, creation.kind);
    match exists {
        true if creation.keeps => {}
        true => set_prolog_flag(machine, flag, value)?,
        false if swi_flags::admits(machine, name, value)? => remember(machine, name, value)?,
        false => return Err(wrong_value(machine, name, value)),
    }
    add_rule(machine, creation.is_read_only.then_some(FlagRule::ReadOnly));
    Ok(())
}
