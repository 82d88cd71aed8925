//! Labelling. The search runs inside the solver, and terms are bound only where it stops.
//!
//! It stops at solutions, and also for an interrupt, and after each choice if other goals may
//! be waiting on the variables. From such a pause a continuation starts a new search.

use ferrolog_core::arguments::expect_list;
use ferrolog_core::arithmetic::random::generator;
use ferrolog_core::errors;
use ferrolog_machine::{Barriers, Continuation, Exit, Machine, Outcome, Retry, Stop, Term, View};

use super::Vocabulary;
use super::records::attribute_of;
use super::solver::{
    Branching, NATURAL_MAX, Progress, SUP, Selection, Strategy, ValueOrder, Variable,
};
use super::store::{Posted, Session, with_session, yield_to_interrupt};
use crate::store::CONSTRAINTS;

builtins! {
    /// Labels a list of variables. Plan is `plan(Caller, Vocabulary, Selection, Ties, Reorder, Order, Branching)`.
    control "$fd_label" => label(variables, plan, backtracks) [RareInLibrary, Safe];
}

/// What a search, and any that goes on from it, was asked.
#[derive(Clone, Copy)]
struct Request {
    variables: Term,
    plan: Term,
    backtracks: Term,
    /// The backtracks of the searches that this one goes on from.
    earlier: Term,
}

static NEXT_SOLUTION: Retry = Retry {
    code: |machine, variables, plan, backtracks, earlier, search| {
        let request = Request {
            variables,
            plan,
            backtracks,
            earlier,
        };
        let progress = with_session(machine, |session| {
            let progress = session.store.solver.resume_search(search.to_count())?;
            session.stop_at(progress, search, request)
        });
        go_on(machine, progress, request)
    },
    arity: 5,
};

static AFTER_PAUSE: Continuation = Continuation {
    code: |machine| {
        let [variables, plan, backtracks, earlier] =
            std::array::from_fn(|slot| machine.frame_slot(slot));
        machine.leave_frame();
        start(
            machine,
            Request {
                variables,
                plan,
                backtracks,
                earlier,
            },
        )
    },
    live: &[0b1111],
    size: 4,
    barriers: Barriers::At(&[]),
};

fn label(machine: &mut Machine, variables: Term, plan: Term, backtracks: Term) -> Exit {
    start(
        machine,
        Request {
            variables,
            plan,
            backtracks,
            earlier: Term::int(0),
        },
    )
}

fn start(machine: &mut Machine, request: Request) -> Exit {
    let [caller, vocabulary, choices @ ..] = machine
        .heap
        .as_compound::<7>(request.plan, atom!("plan"))
        .ok_or(Stop::Fail)?;
    let strategy = strategy(choices, machine.services[&CONSTRAINTS].is_mixed);
    let progress = with_session(machine, |session| {
        let ((search, progress), _) = session.attempt(|session| {
            if strategy.selection == Selection::Random || strategy.order == ValueOrder::Random {
                session
                    .store
                    .solver
                    .seed(generator(session.machine).below(u64::MAX));
            }
            let variables =
                session.finite_variables(request.variables, Vocabulary::of(vocabulary))?;
            Ok(session.store.solver.start_search(&variables, strategy)?)
        })?;
        session.stop_at(progress, Term::count(search), request)
    });
    let progress = blame(machine, caller, progress);
    go_on(machine, progress, request)
}

/// Names the predicate `Name/Arity` in an error.
#[inline]
fn blame<T>(machine: &mut Machine, caller: Term, outcome: Outcome<T>) -> Outcome<T> {
    if matches!(outcome, Err(Stop::Throw))
        && let Some([_, context]) = machine.heap.as_compound(machine.ball, atom!("error"))
    {
        machine.heap.unify(context, caller);
    }
    outcome
}

fn go_on(machine: &mut Machine, progress: Outcome<Progress>, request: Request) -> Exit {
    let progress = match progress {
        Ok(progress) => progress,
        Err(stop) => return yield_to_interrupt(machine, stop).and_then(|()| machine.proceed()),
    };
    let so_far = Term::count(request.earlier.to_count() + progress.backtracks as usize);
    if progress.is_solution {
        machine.unify(request.backtracks, so_far)?;
    } else {
        machine.push_frame(
            &AFTER_PAUSE,
            &[request.variables, request.plan, request.backtracks, so_far],
        );
    }
    machine.proceed()
}

fn strategy(choices: [Term; 5], stepwise: bool) -> Strategy {
    let [selection, ties, reorder, order, branching] =
        choices.map(|choice| choice.as_atom().unwrap_or(atom!("[]")));
    Strategy {
        selection: match selection {
            atom!("fewest_values") => Selection::FewestValues,
            atom!("most_values") => Selection::MostValues,
            atom!("least_min") => Selection::LeastMin,
            atom!("greatest_max") => Selection::GreatestMax,
            atom!("most_regret") => Selection::MostRegret,
            atom!("random") => Selection::Random,
            _ => Selection::Leftmost,
        },
        prefers_constrained: ties == atom!("constrained"),
        reorders: reorder == atom!("true"),
        order: match order {
            atom!("down") => ValueOrder::Down,
            atom!("middle") => ValueOrder::Middle,
            atom!("ends") => ValueOrder::Ends,
            atom!("random") => ValueOrder::Random,
            _ => ValueOrder::Up,
        },
        branching: match branching {
            atom!("bisect") | atom!("bisect_fully") => Branching::Halves,
            _ => Branching::Value,
        },
        keeps_variable: matches!(branching, atom!("enum") | atom!("bisect_fully")),
        stepwise,
    }
}

impl Session<'_> {
    /// The solver variables to label. GNU Prolog's are finite in any case.
    fn finite_variables(&mut self, list: Term, vocabulary: Vocabulary) -> Posted<Vec<Variable>> {
        let list = self.machine.heap.deref(list);
        let terms = match vocabulary {
            Vocabulary::Gnu => self.one_or_many(list)?,
            Vocabulary::Clpfd => expect_list(self.machine, list)?,
        };
        let mut variables = Vec::with_capacity(terms.len());
        for term in terms {
            if term.is_int() || self.machine.heap.view(term) == View::BigInt {
                continue;
            }
            let Some(attribute) = attribute_of(&self.machine.heap, term) else {
                return Err(self.not_a_variable(term, vocabulary));
            };
            let variable = match self.live(attribute) {
                Some(variable) => variable,
                None => self.variable(term, vocabulary)?,
            };
            let solver = &mut self.store.solver;
            if vocabulary == Vocabulary::Gnu && solver.max(variable) == SUP {
                let least = solver.min(variable);
                solver.set_max(
                    variable,
                    if least < NATURAL_MAX {
                        NATURAL_MAX
                    } else {
                        least + NATURAL_MAX
                    },
                )?;
            }
            if !solver.is_bounded(variable) {
                return Err(errors::instantiation_error(self.machine).into());
            }
            variables.push(variable);
        }
        Ok(variables)
    }

    /// Leaves a choicepoint for what the search has yet to try, and binds what it has fixed.
    fn stop_at(&mut self, progress: Progress, search: Term, request: Request) -> Posted<Progress> {
        if progress.has_alternatives {
            let saved = [
                request.variables,
                request.plan,
                request.backtracks,
                request.earlier,
                search,
            ];
            self.machine.push_choice(&NEXT_SOLUTION, &saved);
        }
        self.bind_fixed()?;
        Ok(progress)
    }
}
