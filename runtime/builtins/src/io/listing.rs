//! `listing/0,1`: the program's predicates as source text.

use ferrolog_core::arguments::{expect_atom, expect_integer, expect_list};
use ferrolog_core::database::{self, Kind};
use ferrolog_core::streams::{self, STREAMS};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_core::{errors, hooks, modules};
use ferrolog_machine::{Atom, Machine, Outcome, Procedure, Term};

builtins! {
    /// Writes the clauses of every predicate of the program.
    effect "listing" => listing() reaches Streams;
    /// Writes the clauses of Name, Name/Arity or Name//Arity, or of each in a list.
    effect "listing" => listing_of(predicates as ':') reaches Streams;
}

/// The module, name and arity that are asked for, where they are given.
type Pattern = (Atom, Option<Atom>, Option<i64>);

fn pattern(machine: &mut Machine, module: Atom, term: Term) -> Outcome<Pattern> {
    let (module, term) = modules::strip(&machine.heap, module, term);
    let plain = machine
        .heap
        .as_compound(term, atom!("/"))
        .map(|parts| (parts, 0));
    let grammar = machine
        .heap
        .as_compound(term, atom!("//"))
        .map(|parts| (parts, 2));
    let Some(([name, arity], hidden)) = plain.or(grammar) else {
        let name = term
            .as_atom()
            .ok_or_else(|| errors::expected(machine, atom!("predicate_indicator"), term))?;
        return Ok((module, Some(name), None));
    };
    let (module, name) = modules::strip(&machine.heap, module, name);
    let name = (!name.is_var())
        .then(|| expect_atom(machine, name))
        .transpose()?;
    let arity = (!arity.is_var())
        .then(|| expect_integer(machine, arity))
        .transpose()?;
    Ok((module, name, arity.map(|arity| arity + hidden)))
}

fn listing(machine: &mut Machine) -> Outcome {
    list_matching(machine, (atom!("user"), None, None))
}

fn listing_of(machine: &mut Machine, predicates: Term) -> Outcome {
    let (module, predicates) = modules::strip(&machine.heap, atom!("user"), predicates);
    let is_list = predicates.is_list_cell() || predicates == Term::NIL;
    for term in if is_list {
        expect_list(machine, predicates)?
    } else {
        vec![predicates]
    } {
        let pattern = pattern(machine, module, term)?;
        list_matching(machine, pattern)?;
    }
    Ok(())
}

/// Lists what the module has under a name or, if that is nothing, what any module has.
fn list_matching(machine: &mut Machine, (module, name, arity): Pattern) -> Outcome {
    let mut found = database::program_predicates(machine);
    found.retain(|Procedure { functor, .. }| {
        name.is_none_or(|name| name == functor.name)
            && arity.is_none_or(|arity| arity == functor.arity.into())
    });
    if name.is_none() || found.iter().any(|it| it.module == module) {
        found.retain(|it| it.module == module);
    }
    found
        .into_iter()
        .try_for_each(|procedure| list(machine, procedure))
}

/// GNU Prolog puts a blank line before a predicate; SWI-Prolog puts one after, and declares it.
fn list(machine: &mut Machine, procedure: Procedure) -> Outcome {
    let output = machine.services[&STREAMS].current_output;
    let as_source = machine.program.dialect.choices().listing_as_source;
    let kind = database::own_kind(machine, procedure);
    if !as_source {
        streams::write_text(machine, output, "\n")?;
    } else if kind == Kind::Dynamic {
        let indicator = errors::indicator(machine, procedure.functor);
        let indicator = text::term_to_text(machine, indicator, &WriteOptions::QUOTED)?;
        streams::write_text(machine, output, &format!(":- dynamic {indicator}.\n\n"))?;
    }
    let unnamed = database::clauses(machine, procedure)?;
    let mut clauses = match as_source && kind != Kind::Dynamic {
        true => (hooks::of(machine).loader.source_clauses)(machine, procedure)?,
        false => Vec::new(),
    };
    // The image has the variables' names, unless clauses have been added since.
    if clauses.len() != unnamed.len() {
        clauses = unnamed
            .into_iter()
            .map(|clause| (clause, Vec::new()))
            .collect();
    }
    for (clause, names) in clauses {
        let text = text::clause_text_with_names(machine, clause, names)?;
        streams::write_text(machine, output, &text)?;
    }
    if as_source {
        streams::write_text(machine, output, "\n")
    } else {
        Ok(())
    }
}
