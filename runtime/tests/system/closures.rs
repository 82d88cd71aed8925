//! A closure outlasts what the sources declare, whenever they are read.

use ferrolog_runtime::{Dialect, Engine, typed};

fn engine(source: &str) -> Engine {
    let program = ferrolog_loader::load_texts(&[("rules.pl", source)], Dialect::Gnu).unwrap();
    let define = |engine: &mut Engine| {
        engine.define(
            "suspended",
            |user: String| Ok((user == "eve").then_some(())),
        )
    };
    typed::engine(program.into_interpreted(), define).unwrap()
}

fn suspended(engine: &mut Engine) -> [bool; 2] {
    ["suspended(eve)", "suspended(ann)"].map(|goal| engine.once(goal).unwrap().is_some())
}

#[test]
fn start_up_keeps_a_closure() {
    for source in [
        ":- dynamic(suspended/1).",
        ":- dynamic(suspended/1). suspended(ann). suspended(X) :- atom(X).",
    ] {
        assert_eq!(suspended(&mut engine(source)), [true, false], "{source}");
    }
}

#[test]
fn a_consulted_clause_is_refused() {
    let mut engine = engine("");
    engine.consult_text(":- dynamic(suspended/1).").unwrap();
    let error = engine.consult_text("suspended(ann).").unwrap_err();
    assert!(
        error.to_string().contains("no permission to modify"),
        "{error}"
    );
    let error = error.to_string();
    assert!(
        error.contains("Rust closure") && !error.contains("dynamic"),
        "{error}"
    );
    assert_eq!(suspended(&mut engine), [true, false]);
}
