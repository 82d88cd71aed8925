//! Queries, closures and reclamation, as Rust sees them. What Prolog can see is tested by the
//! programs in `tests/programs/interpreter`.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::control::{Query, Solution, once};
use ferrolog_core::database::{self, Reply};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_machine::{Functor, Machine, Program, Term};
use ferrolog_syntax::Dialect;

fn machine_with(clauses: &[&str]) -> Box<Machine> {
    let mut machine = ferrolog_loader::new_machine(Program::empty(Dialect::Gnu));
    for text in clauses {
        let (clause, ..) = text::parse_text(&mut machine, text).unwrap();
        database::add_static_clause(&mut machine, atom!("user"), clause).unwrap();
    }
    machine
}

/// Starts a query that keeps its first variable.
fn start(machine: &mut Machine, text: &str) -> Query {
    let (goal, variables, _) = text::parse_text(machine, text).unwrap();
    Query::start(
        machine,
        goal,
        variables.first().copied().unwrap_or(Term::NIL),
    )
}

fn show(machine: &mut Machine, term: Term) -> String {
    text::term_to_text(machine, term, &WriteOptions::QUOTED).unwrap()
}

/// The values of the first variable, and then any ball.
fn answers(machine: &mut Machine, text: &str) -> Vec<String> {
    let mut query = start(machine, text);
    let mut found = Vec::new();
    loop {
        match query.next(machine) {
            Solution::Found => found.push(show(machine, query.kept(machine))),
            Solution::Exception(ball) => found.push(format!("threw {}", show(machine, ball))),
            _ => break,
        }
    }
    query.close(machine);
    found
}

#[test]
fn the_last_matching_clause_leaves_no_alternative() {
    let machine = &mut machine_with(&["p(1, a)", "p(2, b)", "p(3, a)", "p(4, b)"]);
    let mut query = start(machine, "p(X, a)");
    assert_eq!(query.next(machine), Solution::Found);
    assert!(query.has_alternatives(machine));
    assert_eq!(query.next(machine), Solution::Found);
    assert_eq!(query.kept(machine), Term::int(3));
    assert!(!query.has_alternatives(machine));
    assert_eq!(query.next(machine), Solution::Exhausted);
    query.close(machine);
}

#[test]
fn halt_abort_and_balls_end_the_query_and_not_the_machine() {
    let machine = &mut machine_with(&[]);
    let height = machine.barrier();
    for (text, expected) in [
        ("findall(X, halt(3), _)", Solution::Halt(3)),
        ("catch(abort, _, true)", Solution::Aborted),
    ] {
        let mut query = start(machine, text);
        assert_eq!(query.next(machine), expected);
        query.close(machine);
    }
    assert_eq!(
        answers(machine, "X = 1 ; findall(_, throw(f(a)), _)"),
        ["1", "threw f(a)"]
    );
    assert_eq!((machine.barrier(), machine.bags.depth()), (height, 0));
}

#[test]
fn queries_nest() {
    let machine = &mut machine_with(&[]);
    let mut outer = start(machine, "catch(between(1, 2, X), _, true)");
    for expected in 1..=2 {
        assert_eq!(outer.next(machine), Solution::Found);
        assert_eq!(answers(machine, "Y = a ; throw(b)"), ["a", "threw b"]);
        assert_eq!(once(machine, atom!("repeat").term()), Solution::Found);
        assert_eq!(outer.kept(machine), Term::int(expected));
    }
    assert_eq!(outer.next(machine), Solution::Exhausted);
    outer.close(machine);
}

#[test]
fn an_interrupted_query_can_go_on_or_be_closed() {
    let machine = &mut machine_with(&[]);
    let functor = Functor::new(machine.atoms.intern("interrupt"), 0);
    let interrupt = |machine: &mut Machine, _: &[Term]| {
        machine.interrupt.store(true, Ordering::Relaxed);
        Ok(Reply::Once)
    };
    database::define_foreign(machine, functor, Box::new(interrupt)).unwrap();
    let mut query = start(
        machine,
        "call_cleanup((repeat, interrupt, fail), assertz(cleaned(yes)))",
    );
    assert_eq!(query.next(machine), Solution::Interrupted);
    assert_eq!(query.next(machine), Solution::Interrupted);
    query.close(machine);
    assert_eq!(answers(machine, "cleaned(X)"), ["yes"]);
}

#[test]
fn a_closure_gives_answers_on_demand_and_is_dropped_when_cut() {
    let machine = &mut machine_with(&[]);
    let functor = Functor::new(machine.atoms.intern("below"), 2);
    let witness = Arc::new(());
    let held = Arc::clone(&witness);
    let below = move |machine: &mut Machine, arguments: &[Term]| {
        let (mut numbers, held) = (0..expect_integer(machine, arguments[1])?, Arc::clone(&held));
        Ok(Reply::Many(Box::new(move |machine, arguments| {
            let _keep = &held;
            Some(machine.unify(arguments[0], Term::int(numbers.next()?)))
        })))
    };
    database::define_foreign(machine, functor, Box::new(below)).unwrap();
    assert_eq!(
        answers(machine, "below(X, 3), once(below(_, 5)), below(1, X)"),
        ["2"]
    );
    assert_eq!(answers(machine, "below(X, 1000000000000), X > 4, !"), ["5"]);
    assert_eq!(
        answers(machine, "below(_, a)"),
        ["threw error(type_error(integer,a),below/2)"]
    );
    assert_eq!(Arc::strong_count(&witness), 2);
}

#[test]
fn retracted_clauses_are_reclaimed_under_an_open_search() {
    let machine = &mut machine_with(&[
        "churn(0) :- !",
        "churn(N) :- assertz((p(N) :- q(N))), assertz(p(x)), p(N), once(p(_)), \
         retract((p(N) :- _)), retract(p(x)), M is N - 1, !, churn(M)",
        "q(_)",
    ]);
    let mut query = start(machine, "assertz(p(a)), assertz(p(b)), p(_), churn(3000)");
    assert_eq!(query.next(machine), Solution::Found);
    assert!(
        machine.charged < 64 << 10,
        "{} bytes are held",
        machine.charged
    );
    query.close(machine);
}

#[test]
fn last_calls_leave_nothing_on_the_stacks() {
    let machine = &mut machine_with(&[
        "count(N) :- N > 0, !, M is N - 1, catch(true, _, true), ( M mod 2 =:= 0 -> call(count, M) ; G = (true, count(M)), G )",
        "count(_) :- abort",
    ]);
    let mut query = start(machine, "count(5000)");
    assert_eq!(query.next(machine), Solution::Aborted);
    assert!(machine.stack_bytes() < 1024);
    query.close(machine);
}

#[test]
fn asserting_past_the_limit_is_an_error_that_can_be_recovered_from() {
    let machine = &mut machine_with(&[]);
    machine.memory_limit = 2 << 20;
    let text = "catch((repeat, assertz(p(f(a, b))), fail), error(E, _), retractall(p(_))), assertz(p(1)), p(1)";
    assert_eq!(answers(machine, text), ["resource_error(memory)"]);
    assert!(machine.charged < 1024);
}

#[test]
fn routines_keep_their_variables_through_collections() {
    let machine = &mut machine_with(&[
        "pick([X|Xs], X, Xs)",
        "pick([Y|Ys], X, [Y|Zs]) :- pick(Ys, X, Zs)",
        "arrange([], [])",
        "arrange(Xs, [w(X, F)|Ys]) :- pick(Xs, X, Rest), ( X > 2 -> F is X / 2 ; F = g(X) ; F = h ), \
         catch(arrange(Rest, Ys), _, fail)",
    ]);
    let expected = answers(machine, "arrange([1, 2, 3], L)");
    assert_eq!(expected.len(), 24);
    machine.set_collect_always(true);
    assert_eq!(answers(machine, "arrange([1, 2, 3], L)"), expected);
    assert!(machine.collection_statistics().collections > 24);
}
