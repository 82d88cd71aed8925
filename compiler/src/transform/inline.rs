//! Inlining: a call of a small predicate becomes its clauses.
//!
//! Lowering then unifies at compile time across the former call, so that a structure built only
//! to be taken apart is never built, and a float stays in a register.
//!
//! Sound because the copy has variables and cut scopes of its own, treats mutable terms as its
//! caller does, and keeps what is rare in its role.

use std::collections::{BTreeMap, BTreeSet};

use crate::analyse::Analysis;
use crate::analyse::builtins::is_rare;
use crate::prolog::{Choice, Goal, Kind, Predicate, PredicateNumber, Program, Role, Term, Var};
use crate::settings::Optimisation;

/// The size, as [`Choice::size`] counts, up to which a predicate with a single call is inlined.
const CALLED_ONCE: usize = 320;
/// A caller stops growing at this size.
const LARGEST_CALLER: usize = 900;

/// The size up to which general code inlines a clause that neither calls nor chooses.
const LARGEST_LEAF: usize = 20;

/// For specialised code.
pub fn inline(program: Program, analysis: &mut Analysis) -> Program {
    let callers = analysis
        .groups
        .iter()
        .flatten()
        .copied()
        .filter(|&id| analysis.runs(id))
        .collect();
    let (program, inlined) = inline_into(program, callers, Some(analysis));
    analysis.inlined = inlined;
    program
}

/// For general code, where a choice would become a call again.
pub fn inline_leaves(program: Program) -> Program {
    let callers = program.ids().collect();
    inline_into(program, callers, None).0
}

/// Returns the predicates that it has copied too. Without an analysis it takes only leaves.
fn inline_into(
    mut program: Program,
    callers: Vec<PredicateNumber>,
    analysis: Option<&Analysis>,
) -> (Program, BTreeSet<PredicateNumber>) {
    let mut inlined = BTreeSet::new();
    if !program.settings.allows(Optimisation::Inlining) {
        return (program, inlined);
    }
    let mut calls = vec![0; program.predicates.len()];
    for predicate in &program.predicates {
        predicate.body.visit(&mut |goal| {
            if let Kind::Call(callee) = goal.kind {
                calls[callee.0] += 1;
            }
        });
    }
    for id in callers {
        let mut caller = program[id].clone();
        let mut body = caller.body.clone();
        let size = body.size();
        Inliner {
            program: &program,
            analysis,
            inlined: &mut inlined,
            calls: &calls,
            caller: &mut caller,
            size,
        }
        .choice(&mut body);
        caller.body = body;
        program[id] = caller;
    }
    (program, inlined)
}

struct Inliner<'a> {
    program: &'a Program,
    analysis: Option<&'a Analysis>,
    inlined: &'a mut BTreeSet<PredicateNumber>,
    calls: &'a [usize],
    caller: &'a mut Predicate,
    size: usize,
}

impl Inliner<'_> {
    fn choice(&mut self, choice: &mut Choice) {
        for branch in &mut choice.branches {
            for mut goal in std::mem::take(branch) {
                match goal.kind {
                    Kind::Call(callee) if self.is_worthwhile(callee) => {
                        self.inlined.insert(callee);
                        branch.extend(self.instance(&self.program[callee], &goal.arguments));
                    }
                    _ => {
                        goal.nested_mut()
                            .iter_mut()
                            .for_each(|nested| self.choice(nested));
                        branch.push(goal);
                    }
                }
            }
        }
    }

    fn is_worthwhile(&self, id: PredicateNumber) -> bool {
        let callee = &self.program[id];
        let calls_itself = callee
            .body
            .any(&|goal| matches!(goal.kind, Kind::Call(other) if other == id));
        if calls_itself
            || callee.is_kept_apart
            || callee.rows.is_some()
            || callee.assignment > self.caller.assignment
            || callee.has_mutable_terms && !self.caller.has_mutable_terms
        {
            return false;
        }
        let Some(analysis) = self.analysis else {
            let is_plain =
                |goal: &Goal| goal.is_test() || matches!(goal.kind, Kind::Unify | Kind::Is);
            return callee.arity > 0
                && callee.body.size() <= LARGEST_LEAF
                && self.size <= LARGEST_CALLER
                && matches!(&callee.body.branches[..], [only] if only.iter().all(is_plain));
        };
        let calls_others = callee.body.any(&|goal| matches!(goal.kind, Kind::Call(_)));
        // One that calls others may be asked for directly, and then needs a version of its own.
        let is_private = self.calls[id.0] == 1
            && (!calls_others || callee.role == Role::Auxiliary || analysis.is_recursive(id));
        if !analysis.runs(id) || analysis.is_recursive(id) && !is_private {
            return false;
        }
        let size = callee.body.size();
        size <= if is_private {
            CALLED_ONCE
        } else {
            self.program.settings.thresholds.largest_inlined
        } && self.size + size <= LARGEST_CALLER
    }

    fn instance(&mut self, callee: &Predicate, arguments: &[Term]) -> Vec<Goal> {
        self.size += callee.body.size();
        let mut renamed = BTreeMap::new();
        let mut rename = |variable: Var| {
            *renamed
                .entry(variable)
                .or_insert_with(|| self.caller.new_variable(&callee.variables[variable.0]))
        };
        let pass = |(parameter, argument): (Var, &Term)| {
            Goal::unify(rename(parameter), argument.clone()).made_by(Optimisation::Inlining)
        };
        let mut goals: Vec<Goal> = callee.parameters().zip(arguments).map(pass).collect();
        let mut body = callee.body.rename(&mut rename);
        let origin = self
            .program
            .written(callee)
            .filter(|_| !callee.is_of_library());
        body.visit_mut(&mut |goal| {
            goal.origin = goal.origin.or(origin);
            goal.is_rare |=
                matches!(goal.kind, Kind::Builtin(builtin) if is_rare(builtin, callee.role));
        });
        goals.extend(body.into_goals());
        goals
    }
}
