//! The options of `write_term/2` (ISO 7.10.4).

use ferrolog_machine::{Machine, Outcome, Term};
use ferrolog_syntax::is_graphic;

use crate::arguments::expect_list;
use crate::flags::FLAGS;
use crate::options::Setting;
use crate::text::{Spacing, WriteOptions, term_to_text};
use crate::walks::Walks;
use crate::{errors, modules};

/// Whether a list of write options lets `portray/1` write.
pub fn asks_for_portray(machine: &mut Machine, list: Term) -> Outcome<bool> {
    let options = Setting::list(machine, list, atom!("write_option"))?;
    let last = options
        .iter()
        .rfind(|option| matches!(option.name, atom!("portray") | atom!("portrayed")));
    last.map_or(Ok(false), |option| option.switch(machine))
}

/// A term as text, under a list of write options.
pub fn text_with_options(machine: &mut Machine, term: Term, list: Term) -> Outcome<String> {
    let mut options = WriteOptions::DEFAULT;
    options.natural_ratios = machine.services[&FLAGS].syntax.natural_ratios;
    let (mut full_stop, mut newline, mut module) = (false, false, None);
    for option in Setting::list(machine, list, atom!("write_option"))? {
        match option.name {
            atom!("quoted") => options.quoted = option.switch(machine)?,
            atom!("ignore_ops") => options.ignore_operators = option.switch(machine)?,
            atom!("numbervars") => options.number_variables = option.switch(machine)?,
            atom!("namevars") => options.name_variables = option.switch(machine)?,
            atom!("portray") | atom!("portrayed") => options.portrayed = option.switch(machine)?,
            atom!("variable_names") => options.variable_names = variable_names(machine, option)?,
            atom!("max_depth") => options.max_depth = option.count(machine, usize::MAX)?,
            atom!("priority") => options.priority = option.count(machine, 1200)? as u16,
            atom!("space_args") => {
                options.spacing = if option.switch(machine)? {
                    Spacing::Operators
                } else {
                    Spacing::Tight
                };
            }
            atom!("spacing") => {
                let choices = [
                    (atom!("standard"), Spacing::Tight),
                    (atom!("next_argument"), Spacing::Arguments),
                ];
                options.spacing = option.choice(machine, &choices)?;
            }
            atom!("fullstop") => full_stop = option.switch(machine)?,
            atom!("module") if machine.program.dialect.choices().syntax_takes_modules => {
                module = Some(option.module(machine)?)
            }
            atom!("nl") => newline = option.switch(machine)?,
            _ if machine.program.dialect.choices().ignores_unknown_options => {
                apply_swi_option(machine, option, term, &mut options)?
            }
            _ => option.refuse(machine)?,
        }
    }
    let write = |machine: &mut Machine| term_to_text(machine, term, &options);
    let mut text = modules::in_syntax_of(machine, module.as_deref(), write)?;
    if full_stop {
        text.push_str(if text.ends_with(is_graphic) {
            " ."
        } else {
            "."
        });
    }
    if newline || full_stop {
        text.push(if newline { '\n' } else { ' ' });
    }
    Ok(text)
}

fn apply_swi_option(
    machine: &mut Machine,
    option: Setting,
    term: Term,
    options: &mut WriteOptions,
) -> Outcome {
    match &*machine.atoms.shared_text(option.name) {
        "brace_terms" => options.brace_terms = option.switch(machine)?,
        "no_lists" => options.no_lists = option.switch(machine)?,
        "quote_non_ascii" => options.quotes_non_ascii = option.switch(machine)?,
        // A cyclic term is always written with names for its cycles.
        "cycles" => _ = option.switch(machine)?,
        // Attributes are never shown, which matters only where there are some.
        "attributes" => {
            let ways = [
                ("ignore", false),
                ("dots", true),
                ("write", true),
                ("portray", true),
            ];
            if option.word(machine, &ways)? && machine.heap.has_attributed() {
                let variables = machine.heap.variables(term);
                if variables
                    .into_iter()
                    .any(|it| machine.heap.is_attributed(it))
                {
                    return option.refuse(machine);
                }
            }
        }
        _ => option.unknown(machine)?,
    }
    Ok(())
}

/// The variables and names of the option `variable_names(Pairs)`.
pub fn variable_names(machine: &mut Machine, option: Setting) -> Outcome<Vec<(Term, String)>> {
    let (_, end) = machine.heap.skip_list(option.value);
    if !end.is_var() && end != Term::NIL {
        return option.refuse(machine);
    }
    let mut names = Vec::new();
    for pair in expect_list(machine, option.value)? {
        let [name, variable] = machine
            .heap
            .as_compound(pair, atom!("="))
            .unwrap_or([pair, pair]);
        match name.as_atom() {
            Some(name) if name.term() != pair => {
                names.push((variable, machine.atoms.text(name).to_owned()))
            }
            _ if name.is_var() => return Err(errors::instantiation_error(machine)),
            _ => return option.refuse(machine),
        }
    }
    Ok(names)
}
