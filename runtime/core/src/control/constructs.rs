//! The control constructs as predicates, and the meta-calls (ISO 7.8 and 8.15).

use ferrolog_machine::{
    Atom, Barrier, Barriers, Continuation, Exit, Functor, Machine, Outcome, Retry, Stop, Term,
    View, succeed_if,
};

use super::{call_closure, call_goal};
use crate::arguments::{expect_atom, expect_integer, expect_list};
use crate::errors::{self, in_context};
use crate::interpreter::call_with_context;
use crate::modules;
use crate::stopping::{Solution, leave};

builtins! {
    /// Succeeds.
    pure "true" => succeed() [Protected, Safe];
    /// True. What follows it in a branch is seldom reached.
    pure "$seldom" => seldom() [Rare, Safe];
    /// Succeeds; it reads well as the last condition of a chain.
    pure "otherwise" => otherwise() [Safe];
    /// Fails.
    pure "fail" => fail() [Protected, Safe];
    /// Fails.
    pure "false" => falsehood() [Protected, Safe];
    /// Commits to the choices made since the clause was entered.
    control "!" => cut() [Protected, Safe];
    /// First, and then Second.
    control "," => conjunction(first as '0', second as '0') [Protected, Safe];
    /// Either, or else Or. If Either is `If -> Then` or `If *-> Then`, Or is its else branch.
    control ";" => disjunction(either as '0', or as '0') [Protected, Safe];
    /// The same as `;/2`, unless the program defines it.
    control "|" => bar(either as '0', or as '0') [Safe];
    /// Then, for the first solution of Condition.
    control "->" => if_then(condition as '0', then as '0') [Protected, Safe];
    /// Then, for each solution of Condition.
    control "*->" => soft_if_then(condition as '0', then as '0') [Protected, Safe];
    /// Calls Goal in Module.
    control ":" => qualified(module, goal) [Protected, Safe];
    /// Calls Goal, and has the predicates in it take Module for their caller's.
    control "@" => with_context(goal as '0', module) [Safe];
    /// Module is that of this clause or, if its predicate is transparent, that of the caller.
    pure "context_module" => context_module(module as ':') [Safe];
    /// Splits `Module:Plain`. The innermost module counts, or else that of the context.
    pure "strip_module" => strip_module(term as ':', module, plain) [Safe];
    /// Qualified is Term with one module: its innermost, or else Module.
    pure "$qualify" => qualify(module, term, qualified) [Safe];
    /// Goals is a short conjunction that means no more than a call of each goal in turn.
    pure "$plain_goals" => plain_goals(goals) [BindsNothing, Safe];
    /// Calls Goal. Within `bagof/3` and `setof/3`, Variables do not group the answers.
    control "^" => existential(variables, goal as '0') [Safe];
    /// Goal has no solution.
    control "\\+" => not_provable(goal as '0') [Protected, Safe];
    /// The same as `\+/1`.
    control "not" => not(goal as '0') [Safe];
    /// The first solution of Goal.
    control "once" => once(goal as '0') [Protected, Safe];
    /// The first solution of Goal; succeeds even if there is none.
    control "ignore" => ignore(goal as '0') [Safe];
    /// Calls Goal; a cut in it is local.
    control "call" => call_1(goal as '0') [Protected, Safe];
    /// Calls Closure with one more argument.
    control "call" => call_2(closure as '1', a) [Protected, Safe];
    /// Calls Closure with two more arguments.
    control "call" => call_3(closure as '2', a, b) [Protected, Safe];
    /// Calls Closure with three more arguments.
    control "call" => call_4(closure as '3', a, b, c) [Protected, Safe];
    /// Calls Closure with four more arguments.
    control "call" => call_5(closure as '4', a, b, c, d) [Protected, Safe];
    /// Calls Closure with the elements of Arguments as more arguments.
    control "apply" => apply(closure as ':', arguments) [Safe];
    /// Calls Goal; Deterministic is `true` if it left no choicepoint, else `false`.
    control "call_det" => call_det(goal as '0', deterministic) [Safe];
    /// Ends the program with status 0.
    effect "halt" => halt() reaches Streams [Protected, Rare];
    /// Ends the program with Status.
    effect "halt" => halt_with(status) reaches Streams [Protected, Rare];
    /// Abandons the query; the toplevel prompts again.
    effect "abort" => abort() reaches Streams [Rare];
    /// Dialect is the program's: `gnu`, `swi` or `iso`.
    effect "$dialect" => dialect(dialect) [Safe];
}

use self::{disjunction as bar, succeed as seldom};

fn succeed(_: &mut Machine) -> Outcome {
    Ok(())
}

fn plain_goals(machine: &mut Machine, goals: Term) -> Outcome {
    let is_plain = |goal: Term| match machine.heap.view(goal) {
        View::Atom(name) => name != atom!("!"),
        View::Compound(Functor { name, arity: 2 }) => !matches!(
            machine.atoms.text(name),
            "," | ";" | "->" | "*->" | ":" | "|"
        ),
        view => matches!(view, View::Compound(_)),
    };
    let mut rest = goals;
    for _ in 0..16 {
        if machine.heap.functor(rest) != Some(Functor::new(atom!(","), 2)) {
            break;
        }
        succeed_if(is_plain(machine.heap.arg(rest, 0)))?;
        rest = machine.heap.arg(rest, 1);
    }
    succeed_if(is_plain(rest))
}

fn otherwise(_: &mut Machine) -> Outcome {
    Ok(())
}

fn fail(_: &mut Machine) -> Outcome {
    Err(Stop::Fail)
}

fn falsehood(_: &mut Machine) -> Outcome {
    Err(Stop::Fail)
}

/// Called as a predicate, a cut has nothing to remove.
fn cut(machine: &mut Machine) -> Exit {
    machine.proceed()
}

fn call_connective(machine: &mut Machine, name: Atom, left: Term, right: Term) -> Exit {
    let goal = machine.heap.new_compound(name, &[left, right]);
    call_goal(machine, goal)
}

fn conjunction(machine: &mut Machine, first: Term, second: Term) -> Exit {
    call_connective(machine, atom!(","), first, second)
}

fn disjunction(machine: &mut Machine, either: Term, or: Term) -> Exit {
    call_connective(machine, atom!(";"), either, or)
}

fn if_then(machine: &mut Machine, condition: Term, then: Term) -> Exit {
    call_connective(machine, atom!("->"), condition, then)
}

fn soft_if_then(machine: &mut Machine, condition: Term, then: Term) -> Exit {
    call_connective(machine, atom!("*->"), condition, then)
}

fn qualified(machine: &mut Machine, module: Term, goal: Term) -> Exit {
    let goal = machine.heap.new_compound(atom!(":"), &[module, goal]);
    call_goal(machine, goal)
}

fn with_context(machine: &mut Machine, goal: Term, context: Term) -> Exit {
    let context = expect_atom(machine, context);
    let context = in_context(machine, functor!("@", 2), context)?;
    call_with_context(machine, goal, context)
}

fn context_module(machine: &mut Machine, module: Term) -> Outcome {
    let (context, module) = modules::strip(&machine.heap, atom!("user"), module);
    machine.unify(module, context.term())
}

fn strip_module(machine: &mut Machine, term: Term, module: Term, plain: Term) -> Outcome {
    let (name, inner) = modules::strip(&machine.heap, atom!("user"), term);
    machine.unify(module, name.term())?;
    machine.unify(plain, inner)
}

fn qualify(machine: &mut Machine, module: Term, term: Term, qualified: Term) -> Outcome {
    let module = expect_atom(machine, module)?;
    let term = modules::qualify(&mut machine.heap, module, term);
    machine.unify(qualified, term)
}

fn existential(machine: &mut Machine, _variables: Term, goal: Term) -> Exit {
    call_goal(machine, goal)
}

/// Succeeds on backtracking.
pub(super) static SUCCEED: Retry = Retry {
    code: |machine, _, _, _, _, _| machine.proceed(),
    arity: 0,
};

/// Cuts to the barrier in its frame.
pub(super) static CUT: Continuation = Continuation {
    code: |machine| {
        machine.cut(Barrier::from_term(machine.frame_slot(0)));
        machine.leave_frame();
        machine.proceed()
    },
    live: &[],
    size: 1,
    barriers: Barriers::At(&[0]),
};

/// Fails after a jump, at which cleanup handlers can run.
pub(super) static FAIL: Continuation = Continuation {
    code: |_| Err(Stop::Fail),
    live: &[],
    size: 0,
    barriers: Barriers::At(&[]),
};

/// Sets up a negation around the code that the caller jumps to next.
pub(super) fn enter_negation(machine: &mut Machine) {
    static CUT_AND_FAIL: Continuation = Continuation {
        code: |machine| {
            machine.cut(Barrier::from_term(machine.frame_slot(0)));
            if machine.watched_was_cut() {
                machine.push_frame(&FAIL, &[]);
                return machine.proceed();
            }
            Err(Stop::Fail)
        },
        live: &[],
        size: 1,
        barriers: Barriers::At(&[0]),
    };
    let before = machine.barrier();
    machine.push_choice(&SUCCEED, &[]);
    machine.push_frame(&CUT_AND_FAIL, &[before.term()]);
}

fn not_provable(machine: &mut Machine, goal: Term) -> Exit {
    enter_negation(machine);
    call_goal(machine, goal)
}

fn not(machine: &mut Machine, goal: Term) -> Exit {
    not_provable(machine, goal)
}

pub(super) fn once(machine: &mut Machine, goal: Term) -> Exit {
    machine.push_frame(&CUT, &[machine.barrier().term()]);
    call_goal(machine, goal)
}

fn ignore(machine: &mut Machine, goal: Term) -> Exit {
    let before = machine.barrier();
    machine.push_choice(&SUCCEED, &[]);
    machine.push_frame(&CUT, &[before.term()]);
    call_goal(machine, goal)
}

fn call_1(machine: &mut Machine, goal: Term) -> Exit {
    call_goal(machine, goal)
}

fn call_2(machine: &mut Machine, closure: Term, a: Term) -> Exit {
    call_closure(machine, closure, &[a])
}

fn call_3(machine: &mut Machine, closure: Term, a: Term, b: Term) -> Exit {
    call_closure(machine, closure, &[a, b])
}

fn call_4(machine: &mut Machine, closure: Term, a: Term, b: Term, c: Term) -> Exit {
    call_closure(machine, closure, &[a, b, c])
}

fn call_5(machine: &mut Machine, closure: Term, a: Term, b: Term, c: Term, d: Term) -> Exit {
    call_closure(machine, closure, &[a, b, c, d])
}

fn apply(machine: &mut Machine, closure: Term, arguments: Term) -> Exit {
    let extra = expect_list(machine, arguments);
    let extra = in_context(machine, functor!("apply", 2), extra)?;
    call_closure(machine, closure, &extra)
}

fn call_det(machine: &mut Machine, goal: Term, deterministic: Term) -> Exit {
    static REPORT: Continuation = Continuation {
        code: |machine| {
            let is_alone = Barrier::from_term(machine.frame_slot(1)) == machine.barrier();
            let answer = if is_alone {
                atom!("true")
            } else {
                atom!("false")
            };
            machine.unify(machine.frame_slot(0), answer.term())?;
            machine.leave_frame();
            machine.proceed()
        },
        live: &[0b1],
        size: 2,
        barriers: Barriers::At(&[1]),
    };
    if !matches!(
        machine.heap.view(deterministic),
        View::Var | View::Atom(atom!("true") | atom!("false"))
    ) {
        let stop = errors::type_error(machine, atom!("boolean"), deterministic);
        return in_context(machine, functor!("call_det", 2), Err(stop));
    }
    machine.push_frame(&REPORT, &[deterministic, machine.barrier().term()]);
    call_goal(machine, goal)
}

fn halt(machine: &mut Machine) -> Outcome {
    Err(super::halt(machine, 0))
}

fn halt_with(machine: &mut Machine, status: Term) -> Outcome {
    let status = expect_integer(machine, status)?;
    Err(super::halt(machine, status as i32))
}

fn abort(machine: &mut Machine) -> Outcome {
    Err(leave(machine, Solution::Aborted))
}

fn dialect(machine: &mut Machine, dialect: Term) -> Outcome {
    let name = machine.atoms.intern(machine.program.dialect.name());
    machine.unify(dialect, name.term())
}
