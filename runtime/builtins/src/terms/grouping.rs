//! The steps of `bagof/3` and `setof/3` (ISO 8.10) that have at most one answer.

use ferrolog_core::arguments::{expect_atom, expect_list};
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::walks::Walks;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Machine, Outcome, Stop, Term};

use super::ordering::{Key, sort_terms};
use super::sorting::expect_pair;
use super::{build_list, expect_list_output, unify_list};

builtins! {
    /// Checks the arguments of the predicate Name. Goal is Quantified without its `^` prefix,
    /// and Witness holds its free variables, or is `[]` if it has none.
    pure "$free_variables" => free_variables(name, template, quantified, instances, goal, witness) [NeedsGeneralCode, Safe];
    /// Witness is the same for `Bound^Candidates`, which compiled code makes of a goal that it sees.
    pure "$witness" => witness(quantified, witness) [Safe];
    /// Groups has a `Witness-Instances` pair for each set of Pairs whose keys are variants.
    pure "$group_by_witness" => group_by_witness(pairs, groups) [Safe];
}

fn free_variables(
    machine: &mut Machine,
    name: Term,
    template: Term,
    quantified: Term,
    instances: Term,
    goal: Term,
    witness: Term,
) -> Outcome {
    let mut bound = vec![template];
    let checked = expect_list_output(machine, instances)
        .and_then(|()| strip_quantifiers(machine, quantified, &mut bound));
    let caller = ferrolog_machine::Functor::new(expect_atom(machine, name)?, 3);
    let stripped = in_context(machine, caller, checked)?;
    let free = witness_of(machine, stripped, &bound);
    machine.unify(goal, stripped)?;
    machine.unify(witness, free)
}

fn witness(machine: &mut Machine, quantified: Term, witness: Term) -> Outcome {
    let [bound, candidates] = machine
        .heap
        .as_compound(quantified, atom!("^"))
        .ok_or(Stop::Fail)?;
    let free = witness_of(machine, candidates, &[bound]);
    machine.unify(witness, free)
}

fn witness_of(machine: &mut Machine, goal: Term, bound: &[Term]) -> Term {
    match *machine.heap.variables_outside(goal, bound) {
        [] => Term::NIL,
        [only] => only,
        ref several => machine.heap.new_compound(atom!("v"), several),
    }
}

/// The goal under a prefix of `Term^` and `Module:`. Adds each such term to `bound`.
fn strip_quantifiers(
    machine: &mut Machine,
    quantified: Term,
    bound: &mut Vec<Term>,
) -> Outcome<Term> {
    let (mut goal, mut module) = (quantified, None);
    let longest_acyclic = machine.heap.bytes() / size_of::<Term>();
    for _ in 0..longest_acyclic {
        if let Some([term, inner]) = machine.heap.as_compound(goal, atom!("^")) {
            bound.push(term);
            goal = inner;
        } else if let Some([name, inner]) = machine.heap.as_compound(goal, atom!(":"))
            && name.as_atom().is_some()
        {
            (module, goal) = (Some(name), inner);
        } else if machine.heap.functor(goal).is_none() {
            return Err(errors::expected(machine, atom!("callable"), goal));
        } else {
            return Ok(module.map_or(goal, |name| {
                machine.heap.new_compound(atom!(":"), &[name, goal])
            }));
        }
    }
    Err(errors::representation_error(machine, atom!("acyclic_term")))
}

fn group_by_witness(machine: &mut Machine, pairs: Term, groups: Term) -> Outcome {
    let mut pairs = expect_list(machine, pairs)?;
    // Once all witnesses take their variables from one sequence, variants are identical.
    let mut shared = Vec::new();
    for &pair in &pairs {
        let [witness, _] = expect_pair(machine, pair)?;
        if machine.heap.is_ground(witness) {
            continue;
        }
        for (position, variable) in machine.heap.variables(witness).into_iter().enumerate() {
            if position == shared.len() {
                shared.push(variable);
            }
            machine.unify(variable, shared[position])?;
        }
    }
    sort_terms(machine, &mut pairs, Key::Argument(0));
    let mut found = Vec::new();
    let mut instances = Vec::new();
    for (position, &pair) in pairs.iter().enumerate() {
        let [witness, instance] = expect_pair(machine, pair)?;
        let has_room = instances.make_room(1) && found.make_room(1);
        machine.expect_room(has_room)?;
        instances.push(instance);
        let next = pairs
            .get(position + 1)
            .map(|&next| machine.heap.arg(next, 0));
        if !next.is_some_and(|next| machine.heap.identical(witness, next)) {
            let list = build_list(machine, &instances, Term::NIL)?;
            machine.reserve_words(3)?;
            found.push(machine.heap.new_compound(atom!("-"), &[witness, list]));
            instances.clear();
        }
    }
    unify_list(machine, groups, &found)
}
