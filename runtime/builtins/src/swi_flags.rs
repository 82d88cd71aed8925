//! The rarer flags of SWI-Prolog, and the rules of flags that programs make.

use ferrolog_core::errors;
use ferrolog_core::flags::{FLAGS, FlagRule};
use ferrolog_core::options::Setting;
use ferrolog_machine::{Atom, Machine, Outcome, Term, View};

/// Each describes what Ferrolog does. Another value would change answers, so it is refused.
const STANDING: &[(&str, &str)] = &[
    ("allow_dot_in_atom", "false"),
    ("character_escapes", "true"),
    ("float_overflow", "error"),
    ("float_rounding", "to_nearest"),
    ("float_undefined", "error"),
    ("float_underflow", "ignore"),
    ("float_zero_div", "error"),
    ("iso", "false"),
    ("protect_static_code", "false"),
    ("var_prefix", "false"),
    ("write_attributes", "ignore"),
];

/// Programs read and set these, and no answer depends on them.
const ADVISORY: &[(&str, &str)] = &[
    ("autoload", "true"),
    ("color_term", "true"),
    ("debug_on_error", "false"),
    ("encoding", "utf8"),
    ("gc", "true"),
    ("generate_debug_info", "false"),
    ("last_call_optimisation", "true"),
    ("optimise", "false"),
    ("verbose", "silent"),
    ("verbose_load", "silent"),
    ("xref", "false"),
];

/// The switch of the reader that a flag stands for, with the flag's values for off and on.
pub(crate) fn reader_switch(
    machine: &mut Machine,
    flag: Atom,
) -> Option<(&mut bool, [&'static str; 2])> {
    has_them(machine).then_some(())?;
    let syntax = &mut machine.services[&FLAGS].syntax;
    match machine.atoms.text(flag) {
        "allow_variable_name_as_functor" => {
            Some((&mut syntax.variables_as_functors, ["false", "true"]))
        }
        "rational_syntax" => Some((&mut syntax.natural_ratios, ["compatibility", "natural"])),
        _ => None,
    }
}

fn look_up(machine: &Machine, table: &[(&str, &'static str)], flag: Atom) -> Option<&'static str> {
    let row = table.iter().find(|it| it.0 == machine.atoms.text(flag))?;
    has_them(machine).then_some(row.1)
}

fn has_them(machine: &Machine) -> bool {
    machine.program.dialect.choices().open_set_of_flags
}

/// The value of such a flag, unless the program has stored another.
pub(crate) fn first_value(machine: &mut Machine, flag: Atom) -> Option<Term> {
    has_them(machine).then_some(())?;
    if let Some((&mut is_on, words)) = reader_switch(machine, flag) {
        return Some(machine.atoms.intern(words[usize::from(is_on)]).term());
    }
    let float = match &*machine.atoms.shared_text(flag) {
        "pid" => return Some(Term::int(std::process::id().into())),
        "cpu_count" => {
            return Some(Term::count(
                std::thread::available_parallelism().map_or(1, usize::from),
            ));
        }
        "max_procedure_arity" => return Some(Term::count(ferrolog_machine::MAX_PREDICATE_ARITY)),
        "float_max" => f64::MAX,
        "float_min" => f64::MIN_POSITIVE,
        _ => {
            let text = look_up(machine, STANDING, flag).or(look_up(machine, ADVISORY, flag))?;
            return Some(machine.atoms.intern(text).term());
        }
    };
    Some(machine.heap.new_float(float))
}

/// Whether a flag can have a value. One that is read-only is an error.
pub(crate) fn admits(machine: &mut Machine, flag: Atom, value: Term) -> Outcome<bool> {
    let word = value.as_atom().map(|it| machine.atoms.text(it));
    if let Some(only) = look_up(machine, STANDING, flag) {
        return Ok(word == Some(only));
    }
    let rules = &machine.services[&FLAGS].rules;
    Ok(match rules.iter().find(|it| it.0 == flag).map(|it| it.1) {
        None | Some(FlagRule::Term) => true,
        Some(FlagRule::Boolean) => matches!(word, Some("true" | "false" | "on" | "off")),
        Some(FlagRule::Atom) => word.is_some(),
        Some(FlagRule::Integer) => value.is_int(),
        Some(FlagRule::Float) => matches!(machine.heap.view(value), View::Float(_)),
        Some(FlagRule::ReadOnly) => {
            return Err(errors::permission_error(
                machine,
                atom!("modify"),
                atom!("flag"),
                flag.term(),
            ));
        }
    })
}

/// The options of `create_prolog_flag/3`.
#[derive(Default)]
pub(crate) struct Creation {
    pub keeps: bool,
    pub is_read_only: bool,
    pub kind: Option<FlagRule>,
}

impl Creation {
    pub fn of(machine: &mut Machine, list: Term) -> Outcome<Creation> {
        let kinds = [
            ("boolean", FlagRule::Boolean),
            ("atom", FlagRule::Atom),
            ("integer", FlagRule::Integer),
            ("float", FlagRule::Float),
            ("term", FlagRule::Term),
        ];
        let mut creation = Creation::default();
        for option in Setting::list(machine, list, atom!("prolog_flag"))? {
            match option.name {
                atom!("keep") => creation.keeps = option.switch(machine)?,
                atom!("type") => creation.kind = Some(option.word(machine, &kinds)?),
                atom!("access") => {
                    creation.is_read_only =
                        option.word(machine, &[("read_write", false), ("read_only", true)])?
                }
                _ => option.unknown(machine)?,
            }
        }
        Ok(creation)
    }
}
