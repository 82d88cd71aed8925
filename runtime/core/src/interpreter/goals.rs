//! Running a goal that is a term on the heap, as `call/1` does.
//!
//! A connective leaves its right side in a frame or a choicepoint, along with its scope
//! and the barrier that a cut there goes back to, and the walk goes on into its left side.

use ferrolog_machine::{
    Atom, Barrier, Barriers, Continuation, Exit, Functor, Heap, MAX_PREDICATE_ARITY, Machine,
    Outcome, Procedure, Retry, Stop, Term,
};

use super::dispatch::{call_predicate, enter_from, unknown_procedure};
use crate::arguments::load_arguments;
use crate::database::body::convert_body;
use crate::database::{self, DATABASE, PredicateId};
use crate::errors::{self, in_context};
use crate::modules;
use crate::normal_form::is_connective;

/// Where a goal is read.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// The module in which its name is looked up.
    home: Atom,
    /// The module that it passes on, which differs only under a transparent predicate or `@/2`.
    context: Atom,
}

impl Scope {
    const USER: Scope = Scope::of(atom!("user"));

    pub const fn of(module: Atom) -> Scope {
        Scope {
            home: module,
            context: module,
        }
    }

    #[inline(always)]
    fn term(self, heap: &mut Heap) -> Term {
        if self.home == self.context {
            return self.home.term();
        }
        heap.new_cons(self.home.term(), self.context.term())
    }

    #[inline(always)]
    fn from_term(heap: &Heap, term: Term) -> Scope {
        let atom = |term: Term| term.as_atom().unwrap_or(atom!("user"));
        let (home, context) = heap.as_cons(term).unwrap_or((term, term));
        Scope {
            home: atom(home),
            context: atom(context),
        }
    }
}

/// Calls a goal, opaque to cut. One without a module is read in `user`.
pub fn call_goal(machine: &mut Machine, goal: Term) -> Exit {
    match machine.heap.functor(goal) {
        Some(functor) if !is_connective(functor) && functor != functor!(":", 2) => {
            call_simple(machine, Scope::USER, functor, goal)
        }
        _ => {
            let (module, goal) = modules::strip(&machine.heap, atom!("user"), goal);
            call_in(machine, Scope::of(module), goal)
        }
    }
}

/// Calls a goal whose callees take `context` for their caller's module.
pub(crate) fn call_with_context(machine: &mut Machine, goal: Term, context: Atom) -> Exit {
    let (home, goal) = modules::strip(&machine.heap, atom!("user"), goal);
    call_in(machine, Scope { home, context }, goal)
}

fn call_in(machine: &mut Machine, scope: Scope, goal: Term) -> Exit {
    if machine.heap.functor(goal).is_none() {
        return Err(not_callable(machine, goal, 0));
    }
    let body = convert_body(machine, goal);
    let body = in_context(machine, functor!("call", 1), body)?;
    solve(machine, body, scope, machine.barrier())
}

/// Calls a goal with more arguments.
#[inline(always)]
pub fn call_closure(machine: &mut Machine, mut closure: Term, extra: &[Term]) -> Exit {
    let (mut module, mut functor) = (atom!("user"), machine.heap.functor(closure));
    if functor == Some(functor!(":", 2)) {
        (module, closure) = modules::strip(&machine.heap, module, closure);
        functor = machine.heap.functor(closure);
    }
    let Some(Functor { name, arity }) = functor else {
        return Err(not_callable(machine, closure, extra.len()));
    };
    let (own, functor) = (
        arity as usize,
        Functor::new(name, arity + extra.len() as u32),
    );
    if name == atom!(":") || is_connective(functor) || own + extra.len() > MAX_PREDICATE_ARITY {
        return call_extended(machine, module, closure, extra);
    }
    load_arguments(machine, closure);
    machine.registers[own..own + extra.len()].copy_from_slice(extra);
    let id = machine.services[&DATABASE].entry(Procedure { module, functor });
    call_predicate(machine, id)
}

#[cold]
fn call_extended(machine: &mut Machine, module: Atom, closure: Term, extra: &[Term]) -> Exit {
    let (Procedure { functor, .. }, _) = modules::expect_callable(machine, module, closure)?;
    let arguments = [machine.heap.args(closure), extra].concat();
    if arguments.len() > MAX_PREDICATE_ARITY {
        return Err(errors::representation_error(machine, atom!("max_arity")));
    }
    let goal = machine.heap.new_compound(functor.name, &arguments);
    call_in(machine, Scope::of(module), goal)
}

#[cold]
fn not_callable(machine: &mut Machine, goal: Term, extra: usize) -> Stop {
    let stop = errors::expected(machine, atom!("callable"), goal);
    errors::raised_in(machine, Functor::new(atom!("call"), extra as u32 + 1));
    stop
}

#[inline(always)]
fn call_simple(machine: &mut Machine, scope: Scope, functor: Functor, goal: Term) -> Exit {
    let procedure = Procedure {
        module: scope.home,
        functor,
    };
    // No predicate has more arguments than there are registers, so such a goal is unknown.
    if functor.arity as usize > MAX_PREDICATE_ARITY {
        return Err(unknown_procedure(machine, procedure));
    }
    if scope.home != scope.context {
        // The jump lets woken goals run first, and bounds the native stack.
        let slots = [goal, scope.term(&mut machine.heap)];
        machine.push_frame(&IN_CONTEXT, &slots);
        return machine.proceed();
    }
    load_arguments(machine, goal);
    let id = machine.services[&DATABASE].entry(procedure);
    call_predicate(machine, id)
}

static IN_CONTEXT: Continuation = Continuation {
    code: |machine| {
        let (goal, scope) = (
            machine.frame_slot(0),
            Scope::from_term(&machine.heap, machine.frame_slot(1)),
        );
        machine.leave_frame();
        let functor = machine.heap.functor(goal).ok_or(Stop::Fail)?;
        load_arguments(machine, goal);
        let id = machine.services[&DATABASE].entry(Procedure {
            module: scope.home,
            functor,
        });
        enter_from(machine, id, scope.context)
    },
    live: &[0b11],
    size: 2,
    barriers: Barriers::At(&[]),
};

/// Runs the clauses of a transparent predicate on the registers. They run as terms, since a
/// routine has no place for the context.
pub(super) fn call_transparent(machine: &mut Machine, id: PredicateId, context: Atom) -> Exit {
    let Procedure { module, functor } = machine.services[&DATABASE][id].procedure();
    let arguments = &machine.registers[..functor.arity as usize];
    let (head, body) = (
        machine.heap.new_compound(functor.name, arguments),
        machine.heap.new_var(),
    );
    solve_next(
        machine,
        body,
        Scope {
            home: module,
            context,
        },
        machine.barrier(),
    );
    database::each_clause(machine, id, head, body)
}

/// Runs a converted body, in which a cut goes back to `barrier`.
fn solve(machine: &mut Machine, mut goal: Term, scope: Scope, mut barrier: Barrier) -> Exit {
    loop {
        let Some(functor) = machine.heap.functor(goal) else {
            return Err(not_callable(machine, goal, 0));
        };
        let rest = |machine: &mut Machine, goal, barrier: Barrier| {
            [
                machine.heap.arg(goal, 1),
                scope.term(&mut machine.heap),
                barrier.term(),
            ]
        };
        match functor {
            functor!(",", 2) => solve_next(machine, machine.heap.arg(goal, 1), scope, barrier),
            functor!(";", 2) => {
                let (before, otherwise) = (machine.barrier(), rest(machine, goal, barrier));
                machine.push_choice(&OR, &otherwise);
                goal = machine.heap.arg(goal, 0);
                let (then, choice) = match machine.heap.functor(goal) {
                    Some(functor!("->", 2)) => (&THEN, before),
                    Some(functor!("*->", 2)) => (&SOFTLY_THEN, machine.barrier()),
                    _ => continue,
                };
                let [a, b, c] = rest(machine, goal, barrier);
                machine.push_frame(then, &[a, b, c, choice.term()]);
                barrier = machine.barrier();
            }
            functor!("->", 2) => {
                let [a, b, c] = rest(machine, goal, barrier);
                barrier = machine.barrier();
                machine.push_frame(&THEN, &[a, b, c, barrier.term()]);
            }
            functor!("*->", 2) => {
                solve_next(machine, machine.heap.arg(goal, 1), scope, barrier);
                barrier = machine.barrier();
            }
            functor!("!", 0) => {
                machine.cut(barrier);
                return machine.proceed();
            }
            functor!(":", 2) => {
                let body = qualified_body(machine, scope, goal);
                let (module, body) = in_context(machine, functor, body)?;
                solve_next(machine, body, Scope::of(module), barrier);
                return machine.proceed();
            }
            // A negation is part of the body. The built-in would read its goal in the context.
            functor!("\\+", 1) if scope.home != atom!("user") || scope.context != atom!("user") => {
                let heap = &mut machine.heap;
                let parts = [scope.home.term(), heap.arg(goal, 0)];
                let parts = [heap.new_compound(atom!(":"), &parts), scope.context.term()];
                let negated = heap.new_compound(atom!("@"), &parts);
                let negation = heap.new_compound(functor.name, &[negated]);
                return call_simple(machine, Scope::USER, functor, negation);
            }
            _ => return call_simple(machine, scope, functor, goal),
        }
        goal = machine.heap.arg(goal, 0);
    }
}

fn qualified_body(machine: &mut Machine, scope: Scope, goal: Term) -> Outcome<(Atom, Term)> {
    let (procedure, plain) = modules::expect_callable(machine, scope.home, goal)?;
    Ok((procedure.module, convert_body(machine, plain)?))
}

/// Makes the next success run a converted body.
#[inline]
pub(super) fn solve_next(machine: &mut Machine, body: Term, scope: Scope, barrier: Barrier) {
    let slots = [body, scope.term(&mut machine.heap), barrier.term()];
    machine.push_frame(&AND, &slots);
}

static AND: Continuation = Continuation {
    code: solve_right_side,
    live: &[0b11],
    size: 3,
    barriers: Barriers::At(&[2]),
};

static OR: Retry = Retry {
    code: |machine, goal, scope, barrier, _, _| {
        let scope = Scope::from_term(&machine.heap, scope);
        solve(machine, goal, scope, Barrier::from_term(barrier))
    },
    arity: 3,
};

static THEN: Continuation = Continuation {
    code: |machine| {
        machine.cut(Barrier::from_term(machine.frame_slot(3)));
        if machine.watched_was_cut() {
            let slots = [0, 1, 2].map(|index| machine.frame_slot(index));
            machine.leave_frame();
            machine.push_frame(&AND, &slots);
            return machine.proceed();
        }
        solve_right_side(machine)
    },
    live: &[0b11],
    size: 4,
    barriers: Barriers::At(&[2, 3]),
};

static SOFTLY_THEN: Continuation = Continuation {
    code: |machine| {
        machine.disarm(Barrier::from_term(machine.frame_slot(3)), &OR);
        solve_right_side(machine)
    },
    live: &[0b11],
    size: 4,
    barriers: Barriers::At(&[2, 3]),
};

fn solve_right_side(machine: &mut Machine) -> Exit {
    let [goal, scope, barrier] = [0, 1, 2].map(|index| machine.frame_slot(index));
    machine.leave_frame();
    let scope = Scope::from_term(&machine.heap, scope);
    solve(machine, goal, scope, Barrier::from_term(barrier))
}
