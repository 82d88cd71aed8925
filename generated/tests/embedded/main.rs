//! The compiled assignments and the embedding API, as a user's crate sees them.

mod assignments;
mod closures;
mod exports;
mod fresh;
mod limits;
mod outside;
mod queries;
mod serde_terms;
mod terms;

use std::thread;

use ferrolog_runtime::{Answers, Dialect, Engine, Term};

fn interpreter() -> Engine {
    Engine::new(Dialect::Gnu)
}

fn term(text: &str) -> Term {
    text.parse().unwrap()
}

fn all<T>(answers: Answers<'_, T>) -> Vec<T> {
    answers.map(Result::unwrap).collect()
}

/// Each answer or error of a query, as text.
fn shown(engine: &mut Engine, query: &str) -> Vec<String> {
    let answers = engine.query(query).unwrap();
    let show = |answer| match answer {
        Ok(answer) => format!("{answer}"),
        Err(error) => format!("error: {error}"),
    };
    answers.map(show).collect()
}

fn assert_usable(engine: &mut Engine) {
    assert_eq!(shown(engine, "member(X, [1, 2])"), ["X = 1", "X = 2"]);
}

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    let thread = thread::Builder::new().stack_size(256 << 10).spawn(work);
    thread.unwrap().join().unwrap();
}
