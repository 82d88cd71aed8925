//! `listing/0,1`: the program's predicates as source text.

use ferrolog_core::arguments::{expect_atom, expect_integer, expect_list};
use ferrolog_core::database::{self, Kind};
use ferrolog_core::streams::{self, STREAMS};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_core::{errors, hooks};
use ferrolog_machine::{Atom, Functor, Machine, Outcome, Term};
use ferrolog_syntax::Dialect;

builtins! {
    /// Writes the clauses of every predicate of the program.
    effect "listing" => listing() reaches Streams;
    /// Writes the clauses of Name, Name/Arity or Name//Arity, or of each in a list.
    effect "listing" => listing_of(predicates as 'i') reaches Streams;
}

/// The name and arity that are asked for, where they are given.
type Pattern = (Option<Atom>, Option<i64>);

fn without_module(machine: &Machine, term: Term) -> Term {
    let qualified = machine.heap.as_compound(term, atom!(":"));
    qualified.map_or(term, |[_, plain]| plain)
}

fn pattern(machine: &mut Machine, term: Term) -> Outcome<Pattern> {
    let term = without_module(machine, term);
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
        return Ok((Some(name), None));
    };
    let name = without_module(machine, name);
    let name = (!name.is_var())
        .then(|| expect_atom(machine, name))
        .transpose()?;
    let arity = (!arity.is_var())
        .then(|| expect_integer(machine, arity))
        .transpose()?;
    Ok((name, arity.map(|arity| arity + hidden)))
}

fn listing(machine: &mut Machine) -> Outcome {
    list_matching(machine, (None, None))
}

fn listing_of(machine: &mut Machine, predicates: Term) -> Outcome {
    let is_list = predicates.is_list_cell() || predicates == Term::NIL;
    for term in if is_list {
        expect_list(machine, predicates)?
    } else {
        vec![predicates]
    } {
        let pattern = pattern(machine, term)?;
        list_matching(machine, pattern)?;
    }
    Ok(())
}

fn list_matching(machine: &mut Machine, (name, arity): Pattern) -> Outcome {
    let mut functors = database::user_predicates(machine);
    functors.retain(|functor| {
        name.is_none_or(|name| {
            name == functor.name || name == hooks::of(machine).loader.home(machine, *functor).1.name
        }) && arity.is_none_or(|arity| arity == functor.arity.into())
    });
    functors
        .into_iter()
        .try_for_each(|functor| list(machine, functor))
}

/// GNU Prolog puts a blank line before a predicate; SWI-Prolog puts one after, and declares it.
fn list(machine: &mut Machine, functor: Functor) -> Outcome {
    let output = machine.services[&STREAMS].current_output;
    let swi = machine.program.dialect == Dialect::Swi;
    let (_, plain) = hooks::of(machine).loader.home(machine, functor);
    if !swi {
        streams::write_text(machine, output, "\n")?;
    } else if database::kind(machine, functor) == Kind::Dynamic {
        let indicator = errors::indicator(machine, plain);
        let indicator = text::term_to_text(machine, indicator, &WriteOptions::QUOTED)?;
        streams::write_text(machine, output, &format!(":- dynamic {indicator}.\n\n"))?;
    }
    let mut clauses = if swi {
        hooks::of(machine).loader.named_clauses(machine, functor)?
    } else {
        Vec::new()
    };
    if clauses.is_empty() {
        let unnamed = database::clauses(machine, functor)?.into_iter();
        clauses = unnamed.map(|clause| (clause, Vec::new())).collect();
    }
    for (clause, names) in clauses {
        let clause = renamed(machine, clause, plain.name);
        let text = text::clause_text_with_names(machine, clause, names)?;
        streams::write_text(machine, output, &text)?;
    }
    if swi {
        streams::write_text(machine, output, "\n")
    } else {
        Ok(())
    }
}

/// A clause whose head has this name, in place of one with a module folded in.
fn renamed(machine: &mut Machine, clause: Term, name: Atom) -> Term {
    let heap = &mut machine.heap;
    let [head, body] = heap
        .as_compound(clause, atom!(":-"))
        .unwrap_or([clause, atom!("true").term()]);
    let arguments = heap.args(head).to_vec();
    let head = heap.new_compound(name, &arguments);
    heap.new_compound(atom!(":-"), &[head, body])
}
