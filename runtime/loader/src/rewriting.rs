//! The built-ins that translate grammar rules and expand terms at run time.

use ferrolog_core::control::{call_closure, call_goal};
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::flags::FLAGS;
use ferrolog_core::modules::{self, Indicator};
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::{Exit, Functor, Machine, Outcome, Procedure, Stop, Term};

use super::grammar::{checks_input, is_nonterminal, translate_body, translate_rule};
use super::hooks::with_names;
use super::loaded::MetaArgument;
use super::terms::{OnHeap, Terms, or_throw, tree_from_heap};
use crate::state::LOADER;

builtins! {
    /// The grammar body spans the whole list.
    control "phrase" => phrase(body as '/', list) [Safe];
    /// The grammar body spans the list up to the rest.
    control "phrase" => phrase_with_rest(body as '/', list, rest) [Safe];
    /// Raises a type error unless the term could be the input of a grammar.
    pure "$phrase_input" => phrase_input(list) [BindsNothing, Safe];
    /// The clause for a grammar rule.
    effect "dcg_translate_rule" => dcg_translate_rule(rule, clause) [Safe];
    /// The closures to try for the hook `term_expansion` or `goal_expansion` in Module, the source module.
    effect "$expansion_hooks" => expansion_hooks(name, module, hooks) [Safe];
    /// For each argument of a goal in a module: `goal`, `existential` or `data`.
    effect "$argument_roles" => argument_roles(module, goal, roles) [Safe];
    /// Expanded is a clause or a directive in which calls have taken the place of dots on dicts.
    effect "$expand_dots" => expand_dots(clause, expanded) [Calls(&["$dot"])];
    /// Has start-up repeat a change that a hook made to the database at build time.
    effect "$log_change" => log_change(goal);
}

fn phrase(machine: &mut Machine, body: Term, list: Term) -> Exit {
    call_grammar(machine, functor!("phrase", 2), body, [list, Term::NIL])
}

fn phrase_with_rest(machine: &mut Machine, body: Term, list: Term, rest: Term) -> Exit {
    call_grammar(machine, functor!("phrase", 3), body, [list, rest])
}

fn call_grammar(machine: &mut Machine, caller: Functor, body: Term, lists: [Term; 2]) -> Exit {
    let goal = grammar_goal(machine, body, lists);
    match in_context(machine, caller, goal)? {
        Some(goal) => call_goal(machine, goal),
        None => call_closure(machine, body, &lists),
    }
}

/// The translation of a grammar body; none for a nonterminal, which needs none.
fn grammar_goal(
    machine: &mut Machine,
    body: Term,
    [list, rest]: [Term; 2],
) -> Outcome<Option<Term>> {
    let mut plain = body;
    if machine.heap.functor(body) == Some(functor!(":", 2)) {
        plain = OnHeap(machine).unqualified(body).1;
    }
    if machine.heap.deref(plain).is_var() {
        return Err(errors::instantiation_error(machine));
    }
    check_input(machine, list)?;
    check_input(machine, rest)?;
    let is_plain =
        |functor: Functor| is_nonterminal(machine.atoms.text(functor.name), functor.arity as usize);
    if body != Term::NIL && !body.is_list_cell() && machine.heap.functor(body).is_some_and(is_plain)
    {
        return Ok(None);
    }
    let dialect = machine.program.dialect;
    let goal = translate_body(&mut OnHeap(machine), dialect, body, list, rest);
    or_throw(machine, goal).map(Some)
}

/// Only the first cell is looked at, so that a grammar may call `phrase/3` at every position.
fn check_input(machine: &mut Machine, list: Term) -> Outcome {
    if list.is_var()
        || list.is_list_cell()
        || list == Term::NIL
        || !checks_input(machine.program.dialect)
    {
        Ok(())
    } else {
        Err(errors::type_error(machine, atom!("list"), list))
    }
}

fn phrase_input(machine: &mut Machine, list: Term) -> Outcome {
    let checked = check_input(machine, list);
    in_context(machine, functor!("phrase", 2), checked)
}

fn dcg_translate_rule(machine: &mut Machine, rule: Term, clause: Term) -> Outcome {
    let [head, body] = machine
        .heap
        .as_compound(rule, atom!("-->"))
        .ok_or(Stop::Fail)?;
    let dialect = machine.program.dialect;
    let translated = translate_rule(&mut OnHeap(machine), dialect, head, body);
    let translated = or_throw(machine, translated)?;
    machine.unify(clause, translated)
}

/// `Module:Name`, as a closure of two arguments even if the hook also takes positions.
pub(crate) fn closure(machine: &mut Machine, key: &Indicator) -> Term {
    let Procedure { module, functor } = key.procedure(machine);
    let hook = modules::qualify(&mut machine.heap, module, functor.name.term());
    if key.arity == 2 {
        return hook;
    }
    let adapter = machine.atoms.intern("$without_positions");
    machine.heap.new_compound(adapter, &[hook])
}

fn expansion_hooks(machine: &mut Machine, name: Term, module: Term, hooks: Term) -> Outcome {
    let (name, source) = (
        expect_text(machine, name)?,
        modules::source(machine).to_owned(),
    );
    let found = with_names(machine, |names| names.hooks(&source, &name));
    let found: Vec<Term> = found.iter().map(|key| closure(machine, key)).collect();
    let (source, found) = (machine.atoms.intern(&source), machine.heap.new_list(&found));
    machine.unify(module, source.term())?;
    machine.unify(hooks, found)
}

fn argument_roles(machine: &mut Machine, module: Term, goal: Term, roles: Term) -> Outcome {
    let module = expect_text(machine, module)?;
    let functor = machine.heap.functor(goal).ok_or(Stop::Fail)?;
    let (name, arity) = (
        machine.atoms.shared_text(functor.name),
        functor.arity as usize,
    );
    let meta = with_names(machine, |names| names.lookup(&module, &name, arity).meta);
    let role = |position| match MetaArgument::of(&meta, position) {
        MetaArgument::Closure(0) => atom!("goal").term(),
        MetaArgument::Existential => atom!("existential").term(),
        _ => atom!("data").term(),
    };
    let found = machine
        .heap
        .new_list(&(0..arity).map(role).collect::<Vec<_>>());
    machine.unify(roles, found)
}

fn expand_dots(machine: &mut Machine, clause: Term, expanded: Term) -> Outcome {
    let found = crate::dots::expand_on_heap(machine, clause)?;
    machine.unify(expanded, found)
}

fn log_change(machine: &mut Machine, goal: Term) -> Outcome {
    let goal = tree_from_heap(machine, goal, &Default::default(), Default::default());
    let is_building = machine.services[&FLAGS].is_building;
    machine.services[&LOADER]
        .journal
        .extend(goal.filter(|_| is_building));
    Ok(())
}
