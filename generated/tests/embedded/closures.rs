//! Rust closures as predicates.

use std::sync::Arc;

use ferrolog_runtime::{Error, Term};

use crate::{assert_usable, interpreter, shown, term};

#[test]
fn a_closure_answers_or_fails_and_keeps_its_state() {
    let engine = &mut interpreter();
    let divide = |(x, y): (i64, i64)| Ok(x.checked_div(y).map(|quotient| (quotient, x % y)));
    engine.define("divide", divide).unwrap();
    let mut count = 0;
    let ticket = move |(): ()| {
        count += 1;
        Ok(Some(count))
    };
    engine.define("ticket", ticket).unwrap();
    assert_eq!(shown(engine, "divide(7, 2, Q, R)"), ["Q = 3, R = 1"]);
    assert_eq!(
        shown(engine, "divide(7, 0, _, _) ; divide(7, 2, 4, _)"),
        [""; 0]
    );
    assert_eq!(shown(engine, "maplist(ticket, [A, B])"), ["A = 1, B = 2"]);
}

#[test]
fn compiled_rules_call_closures() {
    let engine = &mut ferrolog_generated::family::engine().unwrap();
    let parents = [("ann", "bea"), ("ann", "cal")];
    engine
        .define_many("parent", move |(): ()| Ok(parents.map(Ok)))
        .unwrap();
    engine
        .define("female", |name: String| {
            Ok(name.ends_with('a').then_some(()))
        })
        .unwrap();
    assert_eq!(shown(engine, "sister(X, Y)"), ["X = bea, Y = cal"]);
}

#[test]
fn many_answers_are_lazy_and_dropped_with_the_query() {
    let engine = &mut interpreter();
    let token = Arc::new(());
    let held = Arc::clone(&token);
    let from = move |least: i64| {
        let held = Arc::clone(&held);
        Ok((least..).map(move |number| Ok((number, Arc::strong_count(&held)))))
    };
    engine.define_many("from", from).unwrap();
    assert_eq!(
        shown(engine, "from(1, A, _), from(A, B, Holders), B > 2, !"),
        ["A = 1, B = 3, Holders = 4"]
    );
    assert_eq!(Arc::strong_count(&token), 2);
}

#[test]
fn results_share_variables_with_inputs_across_collections() {
    let engine = &mut interpreter();
    engine
        .define_many("element", |list: Vec<Term>| Ok(list.into_iter().map(Ok)))
        .unwrap();
    assert_eq!(
        shown(
            engine,
            "length(_, 99), element([f(A), f(B)], f(1)), garbage_collect"
        ),
        ["A = 1, B = _A", "A = _A, B = 1"]
    );
}

#[test]
fn errors_and_panics_become_exceptions() {
    let engine = &mut interpreter();
    engine
        .define("parsed", |text: String| Ok(Some(text.parse::<i64>()?)))
        .unwrap();
    engine
        .define::<Term, ()>("raise", |ball| Err(Error::throw(ball).into()))
        .unwrap();
    engine
        .define::<(), ()>("crash", |()| panic!("on purpose"))
        .unwrap();
    engine
        .define_many("flaky", |(): ()| Ok([Ok(1), Err("worn out".into()), Ok(3)]))
        .unwrap();
    let cases = [
        (
            "parsed(x, _)",
            "error(rust_error('invalid digit found in string'),parsed/2)",
        ),
        ("parsed(1, _)", "error(type_error(atom,1),parsed/2)"),
        ("parsed(_, _)", "error(instantiation_error,parsed/2)"),
        (
            "_X = f(_X), parsed(_X, _)",
            "error(representation_error(acyclic_term),parsed/2)",
        ),
        ("raise(mine([1]))", "mine([1])"),
        ("crash", "error(rust_error('panic: on purpose'),crash/0)"),
        ("flaky(3)", "error(rust_error('worn out'),flaky/1)"),
    ];
    for (goal, ball) in cases {
        let caught = engine.once(&format!("catch(({goal}), Ball, true)"));
        assert_eq!(
            caught.unwrap().unwrap().get("Ball"),
            Ok(term(ball)),
            "{goal}"
        );
    }
    assert_eq!(
        shown(engine, "flaky(N)"),
        ["N = 1", "error: in flaky/1: worn out"]
    );
    assert_usable(engine);
}

#[test]
fn the_error_of_a_closure_is_the_source_of_the_querys() {
    use std::error::Error as _;
    let engine = &mut crate::interpreter();
    engine
        .define("parsed", |text: String| Ok(Some(text.parse::<i64>()?)))
        .unwrap();
    let error = engine.once("parsed(x, _)").unwrap_err();
    assert!(error.source().unwrap().is::<std::num::ParseIntError>());
    let other = engine
        .once("catch(parsed(x, _), _, throw(other))")
        .unwrap_err();
    assert!(other.source().is_none());
}
