//! Typed functions.

use std::thread;

use ferrolog_generated::{family, samples};
use ferrolog_runtime::{Error, Term};

use crate::{all, assert_usable, on_small_stack, shown, term};

#[test]
fn every_type_crosses_both_ways() {
    let engine = &mut samples::engine().unwrap();
    assert_eq!(all(samples::add(engine, i64::MAX, -1)), [i64::MAX - 1]);
    assert_eq!(all(samples::mean(engine, &[1.0, 2.0])), [1.5]);
    assert_eq!(
        all(samples::row_sums(engine, &[vec![1, 2], vec![]])),
        [[3, 0]]
    );
    let lines = [vec!["It's", "late"], vec![], vec!["X), halt, f(Y"]];
    assert_eq!(
        all(samples::first_words(engine, &lines)),
        [["It's", "X), halt, f(Y"]]
    );
    assert_eq!(all(samples::r#type(engine, &Term::string("a"))), ["string"]);
    assert_eq!(all(samples::area(engine, &term("square(1.5)"))), [2.25]);
}

#[test]
fn an_answer_that_does_not_fit_is_an_error_and_the_next_follows() {
    let engine = &mut samples::engine().unwrap();
    let error = samples::add(engine, i64::MAX, 1).first().unwrap_err();
    assert_eq!(error.to_string(), "expected i64, found 9223372036854775808");
    let wrong = Err(Error::expected("integer", &term("two")));
    assert_eq!(
        samples::mixed(engine).collect::<Vec<_>>(),
        [Ok(1), wrong, Ok(3)]
    );
}

#[test]
fn answers_may_be_infinite() {
    let engine = &mut samples::engine().unwrap();
    assert_eq!(samples::natural(engine).nth(1000), Some(Ok(1000)));
    assert_eq!(samples::natural(engine).first(), Ok(Some(0)));
}

#[test]
fn programs_with_clashing_names_keep_apart() {
    let (mut relatives, mut gods) = (family::engine().unwrap(), samples::engine().unwrap());
    relatives
        .consult_text("parent(zeus, hebe). male(zeus).")
        .unwrap();
    assert_eq!(all(family::father(&mut relatives, "zeus")), ["hebe"]);
    assert_eq!(all(samples::father(&mut gods, "zeus")), ["ares", "athena"]);
    let misplaced: Vec<_> = family::father(&mut gods, "zeus").collect();
    assert_eq!(misplaced, [Err(Error::WrongProgram)]);
    assert_eq!(samples::spin(&mut relatives), Err(Error::WrongProgram));
    assert_usable(&mut gods);
}

#[test]
fn compiled_predicates_cannot_change() {
    let engine = &mut samples::engine().unwrap();
    let errors = [
        engine.assert(term("father(a, b)")),
        engine.consult_text("father(a, b)."),
        engine.define("father", |(): ()| Ok(Some(("a", "b")))),
    ];
    for error in errors {
        let message = error.unwrap_err().to_string();
        assert!(message.contains("no permission to modify"), "{message}");
    }
    assert_eq!(shown(engine, "father(a, _)"), [""; 0]);
}

#[test]
fn an_engine_can_be_prepared_before_start_up() {
    let engine = samples::engine_with(|engine| {
        engine.capture_output();
        engine.assert(term("greeting(hello)"))
    });
    assert_eq!(engine.unwrap().take_output(), "hello\n");
    let halting = samples::engine_with(|engine| engine.assert(term("greeting(_) :- halt(3)")));
    assert_eq!(halting.unwrap_err(), Error::Halt(3));
}

#[test]
fn an_engine_moves_between_threads_in_the_middle_of_a_query() {
    let mut engine = samples::engine().unwrap();
    let mut naturals = samples::natural(&mut engine);
    assert_eq!(naturals.next(), Some(Ok(0)));
    let second = thread::scope(|scope| scope.spawn(move || naturals.next()).join());
    assert_eq!(second.unwrap(), Some(Ok(1)));
    thread::spawn(move || assert_usable(&mut engine))
        .join()
        .unwrap();
}

#[test]
fn a_recursion_a_million_deep_needs_no_native_stack() {
    on_small_stack(|| {
        let engine = &mut samples::engine().unwrap();
        assert_eq!(all(samples::depth(engine, 1_000_000)), [1_000_000]);
    });
}

#[test]
#[ignore = "takes seconds without optimisation"]
fn a_loop_of_a_hundred_million_steps_needs_no_native_stack() {
    on_small_stack(|| {
        let engine = &mut samples::engine().unwrap();
        engine.set_memory_limit(8 << 20);
        assert_eq!(all(samples::count(engine, 100_000_000)), [100_000_000]);
    });
}

#[test]
fn strings_and_booleans_cross() {
    let engine = &mut samples::engine().unwrap();
    assert_eq!(all(samples::is_long(engine, "four")), [true]);
    assert_eq!(all(samples::is_long(engine, "two")), [false]);
}

#[test]
fn in_a_sandbox_only_exports_and_offered_predicates_reach_compiled_code() {
    let engine = &mut samples::engine().unwrap();
    engine.once("maplist(child_of, [zeus], _)").unwrap();
    engine.sandbox(&["fathers/2"]).unwrap();
    assert_eq!(crate::shown(engine, "fathers([ares], F)"), ["F = [zeus]"]);
    assert_eq!(all(samples::father(engine, "cronus")), ["zeus"]);
    for query in ["father(_, _)", "maplist(user:child_of, [zeus], _)"] {
        let error = engine.once(query).unwrap_err().to_string();
        assert!(error.contains("sandboxed procedure"), "{query}: {error}");
    }
}

#[test]
fn compiled_rules_read_shared_facts() {
    let mut loader = samples::engine().unwrap();
    loader
        .once("forall(between(1, 99, N), (atom_concat(i, N, I), assertz(stock(I, x, N))))")
        .unwrap();
    let engine = &mut loader.into_facts().unwrap().engine().unwrap();
    engine
        .once("retract(stock(i7, _, _)), assertz(stock(i8, y, 0))")
        .unwrap();
    for _ in 0..100 {
        assert_eq!(all(samples::stock_of(engine, "i7")), []);
        assert_eq!(all(samples::stock_of(engine, "i8")), [8, 0]);
    }
}

#[test]
fn a_compiled_search_finds_the_same_on_any_number_of_threads() {
    let engine = &mut ferrolog_generated::hexagon_split::engine().unwrap();
    for threads in [1, 3] {
        assert_eq!(
            all(ferrolog_generated::hexagon_split::split(engine, threads, 1)),
            [1]
        );
    }
}
