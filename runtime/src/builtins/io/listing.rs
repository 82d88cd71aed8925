//! `listing/0,1`: the program's predicates as source text.

use ferrolog_syntax::Dialect;

use crate::database::{self, Kind};
use crate::loader::hooks;
use crate::machine::{Atom, Functor, Machine, Outcome, Term};
use crate::text::WriteOptions;

builtins! {
    /// Writes the clauses of every predicate of the program.
    effect "listing" => listing();
    /// Writes the clauses of Name, Name/Arity or Name//Arity, or of each in a list.
    effect "listing" => listing_of(predicates);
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
            .ok_or_else(|| machine.expected(atom!("predicate_indicator"), term))?;
        return Ok((Some(name), None));
    };
    let name = without_module(machine, name);
    let name = (!name.is_var())
        .then(|| machine.expect_atom(name))
        .transpose()?;
    let arity = (!arity.is_var())
        .then(|| machine.expect_integer(arity))
        .transpose()?;
    Ok((name, arity.map(|arity| arity + hidden)))
}

fn listing(machine: &mut Machine) -> Outcome {
    list_matching(machine, (None, None))
}

fn listing_of(machine: &mut Machine, predicates: Term) -> Outcome {
    let is_list = predicates.is_list_cell() || predicates == Term::NIL;
    for term in if is_list {
        machine.expect_list(predicates)?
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
            name == functor.name || name == hooks::home(machine, *functor).1.name
        }) && arity.is_none_or(|arity| arity == functor.arity.into())
    });
    functors
        .into_iter()
        .try_for_each(|functor| list(machine, functor))
}

/// GNU Prolog puts a blank line before a predicate; SWI-Prolog puts one after, and declares it.
fn list(machine: &mut Machine, functor: Functor) -> Outcome {
    let output = machine.services.streams.current_output;
    let swi = machine.program.dialect == Dialect::Swi;
    let (_, plain) = hooks::home(machine, functor);
    if !swi {
        machine.write_text(output, "\n")?;
    } else if database::kind(machine, functor) == Kind::Dynamic {
        let indicator = machine.indicator(plain);
        let indicator = machine.term_to_text(indicator, &WriteOptions::QUOTED)?;
        machine.write_text(output, &format!(":- dynamic {indicator}.\n\n"))?;
    }
    let mut clauses = if swi {
        hooks::named_clauses(machine, functor)?
    } else {
        Vec::new()
    };
    if clauses.is_empty() {
        let unnamed = database::clauses(machine, functor)?.into_iter();
        clauses = unnamed.map(|clause| (clause, Vec::new())).collect();
    }
    for (clause, names) in clauses {
        let clause = renamed(machine, clause, plain.name);
        let text = machine.clause_text_with_names(clause, names)?;
        machine.write_text(output, &text)?;
    }
    if swi {
        machine.write_text(output, "\n")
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
