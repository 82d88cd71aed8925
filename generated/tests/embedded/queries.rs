//! Queries, the database, streams and errors.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use ferrolog_runtime::{Dialect, Engine, Error, Term};

use crate::{all, assert_usable, interpreter, shown, term};

#[test]
fn answers_own_their_values() {
    let answers = all(interpreter()
        .query("member(X-Y, [1-[a], 2.5-f(Z, Z, _Hidden)]).")
        .unwrap());
    assert_eq!(answers[0].get("X"), Ok(1));
    assert_eq!(answers[0].get("Y"), Ok(vec!["a".to_owned()]));
    assert_eq!(answers[1].to_string(), "X = 2.5, Y = f(_A,_A,_B), Z = _A");
    assert_eq!(
        answers[1].term("W"),
        Err(Error::UnknownVariable("W".into()))
    );
    let message = |name| answers[1].get::<i64>(name).unwrap_err().to_string();
    assert_eq!(message("X"), "expected integer, found 2.5");
    assert_eq!(message("Z"), "expected integer, found an unbound variable");
}

#[test]
fn answers_come_with_their_constraints() {
    assert_eq!(
        shown(&mut interpreter(), "dif(X, a)"),
        ["X = _A, dif(_A,a)"]
    );
}

#[test]
fn answers_are_lazy() {
    let mut engine = interpreter();
    engine.capture_output();
    let mut answers = engine
        .query("between(1, 1000000000000, N), write(N)")
        .unwrap();
    assert_eq!(answers.take_output(), "");
    assert!(answers.nth(2).is_some());
    assert_eq!(answers.take_output(), "123");
}

#[test]
fn dropping_or_abandoning_answers_ends_the_query() {
    let mut engine = interpreter();
    engine.capture_output();
    let query = "setup_call_cleanup(true, member(_, [1, 2]), write(ended))";
    assert!(engine.once(query).unwrap().is_some());
    assert_eq!(engine.take_output(), "ended");
    let mut answers = engine.query(query).unwrap();
    assert!(answers.next().is_some());
    std::mem::forget(answers);
    assert_eq!(engine.take_output(), "");
    assert_usable(&mut engine);
    assert_eq!(engine.take_output(), "ended");
}

#[test]
fn bound_text_stays_text() {
    let mut engine = interpreter();
    for text in [
        "x), halt, f(",
        "'",
        "Variable",
        "",
        "[]",
        "a\0b\n",
        "東京",
        "1",
    ] {
        let query = engine.query("atom_length(Text, N), Copy = Text").unwrap();
        let answer = query.bind("Text", text).unwrap().first().unwrap().unwrap();
        assert_eq!(answer.get("N"), Ok(text.chars().count()));
        assert_eq!(answer.get("Copy"), Ok(text.to_owned()));
    }
}

#[test]
fn binding_is_checked() {
    let mut engine = interpreter();
    let unknown = engine.query("X = 1").unwrap().bind("Y", 1).unwrap_err();
    assert_eq!(unknown.to_string(), "the query has no variable `Y`");
    let twice = engine
        .query("X = 1")
        .unwrap()
        .bind("X", 1)
        .unwrap()
        .bind("X", 2)
        .unwrap_err();
    assert_eq!(twice.to_string(), "cannot bind `X`: it has another value");
    let mut answers = engine.query("X = X ; true").unwrap();
    answers.next();
    let late = answers.bind("X", 1).unwrap_err();
    assert_eq!(late.to_string(), "cannot bind `X`: the query has started");
    let query = engine
        .query("X = f(1)")
        .unwrap()
        .bind("X", term("f(_)"))
        .unwrap();
    assert_eq!(all(query).len(), 1);
}

#[test]
fn facts_come_and_go() {
    let mut engine = interpreter();
    for age in [1, 2, 3] {
        engine.assert(Term::compound("age", [age])).unwrap();
    }
    engine
        .consult_text("age(4). old(A) :- age(A), A > 1.")
        .unwrap();
    engine.consult_text("age(5).").unwrap();
    assert_eq!(engine.retract(term("age(3)")), Ok(true));
    assert_eq!(engine.retract(term("age(3)")), Ok(false));
    assert_eq!(shown(&mut engine, "old(A)"), ["A = 2", "A = 4", "A = 5"]);
    engine.retract_all(term("age(_)")).unwrap();
    assert_eq!(engine.once("age(_)"), Ok(None));
}

#[test]
fn engines_share_nothing() {
    let (mut one, mut other) = (interpreter(), Engine::new(Dialect::Swi));
    one.once("assertz(mine), op(700, xfx, likes)").unwrap();
    assert!(one.query("a likes b").is_ok());
    assert!(matches!(other.query("a likes b"), Err(Error::Syntax(_))));
    assert_eq!(other.once("current_predicate(mine/0)"), Ok(None));
    assert_eq!(shown(&mut one, "X = \"a\""), ["X = [97]"]);
    assert_eq!(shown(&mut other, "X = \"a\""), ["X = \"a\""]);
}

#[test]
fn syntax_errors_show_their_place() {
    let mut engine = interpreter();
    let message = engine.query("member (X, [1])").unwrap_err().to_string();
    assert!(message.starts_with("syntax error: "), "{message}");
    assert!(message.contains("1 | member (X, [1])"), "{message}");
    for text in ["", "a. b.", "'", "f(", "\u{feff}"] {
        assert!(
            matches!(engine.query(text), Err(Error::Syntax(_))),
            "{text}"
        );
    }
    let Err(Error::Syntax(message)) = engine.consult_text("bad(1 2).\ngood.\nworse(.\n") else {
        panic!("the text has syntax errors");
    };
    assert!(
        message.contains("text:1:") && message.contains("text:3:"),
        "{message}"
    );
    assert_eq!(shown(&mut engine, "good"), ["true"]);
}

#[test]
fn whatever_ends_a_query_is_an_error_and_the_engine_goes_on() {
    let mut engine = interpreter();
    let cases = [
        ("halt", Error::Halt(0)),
        ("catch(halt(7), _, true)", Error::Halt(7)),
        ("abort", Error::Aborted),
        ("throw(oops(1))", Error::throw(term("oops(1)"))),
        ("X = f(X)", Error::Cyclic),
        ("X = [a|X]", Error::Cyclic),
    ];
    for (query, error) in cases {
        assert_eq!(
            engine.query(query).unwrap().collect::<Vec<_>>(),
            [Err(error)]
        );
        assert_usable(&mut engine);
    }
    assert_eq!(engine.consult_text(":- halt(4)."), Err(Error::Halt(4)));
    let Err(Error::Exception { ball, message, .. }) = engine.once("_ is 1 // 0") else {
        panic!("dividing by zero throws");
    };
    assert_eq!(ball, term("error(evaluation_error(zero_divisor), (is)/2)"));
    assert_eq!(message, "in (is)/2: division by zero");
    for result in [
        engine.assert(7),
        engine.consult("missing.pl"),
        engine.consult("user"),
    ] {
        assert!(matches!(result, Err(Error::Exception { .. })), "{result:?}");
    }
    assert_usable(&mut engine);
}

#[test]
fn streams_can_be_replaced() {
    let mut engine = interpreter();
    let (output, writer) = io::pipe().unwrap();
    engine.set_input(&b"hello(world)."[..]);
    engine.set_error_output(writer.try_clone().unwrap());
    engine.set_output(writer);
    engine.once("read(T), write(T)").unwrap();
    engine.once("write(user_error, !)").unwrap();
    drop(engine);
    assert_eq!(io::read_to_string(output).unwrap(), "hello(world)!");
}

#[test]
fn a_panic_through_the_machine_poisons_the_engine() {
    struct Faulty {
        has_failed: bool,
    }

    impl Write for Faulty {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            assert!(
                std::mem::replace(&mut self.has_failed, true),
                "the writer is faulty"
            );
            Ok(0)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut engine = interpreter();
    engine.set_output(Faulty { has_failed: false });
    assert!(catch_unwind(AssertUnwindSafe(|| engine.once("nl"))).is_err());
    assert_eq!(engine.once("true"), Err(Error::Poisoned));
    assert_eq!(engine.assert("fact"), Err(Error::Poisoned));
}
