//! Memory, time and cancelling.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use ferrolog_generated::samples;
use ferrolog_runtime::{Error, Term};

use crate::{all, assert_usable, interpreter, shown};

const SHORT: Duration = Duration::from_millis(30);

#[test]
fn the_memory_limit_ends_a_query_and_can_be_caught() {
    let engine = &mut samples::engine().unwrap();
    engine.set_memory_limit(1 << 20);
    assert_eq!(samples::grow(engine), Err(Error::MemoryLimit));
    assert_eq!(
        shown(engine, "catch(grow, error(E, _), true)"),
        ["E = resource_error(memory)"]
    );
    assert_usable(engine);
}

#[test]
fn values_that_cross_count_against_the_memory_limit() {
    let engine = &mut interpreter();
    engine.set_memory_limit(1 << 20);
    engine
        .consult_text("vast(0, x) :- !. vast(N, f(T, T)) :- M is N - 1, vast(M, T).")
        .unwrap();
    assert_eq!(engine.once("vast(100, T)"), Err(Error::MemoryLimit));
    let long = Term::compound("long", [Term::list(0..200_000)]);
    assert_eq!(engine.assert(long), Err(Error::MemoryLimit));
    let row = Term::compound("row", [Term::list(0..1000)]);
    let filling = (0..1000).try_for_each(|_| engine.assert(&row));
    assert_eq!(filling, Err(Error::MemoryLimit));
    engine
        .retract_all(Term::compound("row", [Term::Variable(0)]))
        .unwrap();
    engine.assert(&row).unwrap();
}

#[test]
fn short_queries_leave_nothing_behind() {
    let engine = &mut samples::engine().unwrap();
    engine.set_memory_limit(1 << 20);
    for number in 0..10_000 {
        let name = format!("{number:>500}");
        assert!(all(samples::father(engine, &name)).is_empty());
        assert_eq!(all(samples::add(engine, number, 1)), [number + 1]);
    }
    assert!(engine.memory_in_use() < (1 << 20) + 1000);
}

#[test]
fn the_time_limit_ends_any_query() {
    let engine = &mut samples::engine().unwrap();
    engine.set_time_limit(SHORT);
    assert_eq!(samples::spin(engine), Err(Error::TimeLimit));
    for query in [
        "repeat, catch(spin, _, true), fail",
        "sleep(1000)",
        "setup_call_cleanup(true, spin, spin)",
        "repeat, catch(call_with_time_limit(0.001, spin), _, true), fail",
    ] {
        assert_eq!(engine.once(query), Err(Error::TimeLimit), "{query}");
    }
    assert_eq!(engine.consult_text(":- spin."), Err(Error::TimeLimit));
    assert_eq!(samples::natural(engine).last(), Some(Err(Error::TimeLimit)));
    engine.set_time_limit(Duration::MAX);
    assert_usable(engine);
    engine.set_time_limit(None);
    assert_eq!(shown(engine, "sleep(0.05)"), ["true"]);
}

#[test]
fn another_thread_cancels_a_compiled_loop() {
    let engine = &mut samples::engine().unwrap();
    let (started, starts) = mpsc::channel();
    engine
        .define("started", move |(): ()| Ok(started.send(()).ok()))
        .unwrap();
    let handle = engine.cancel_handle();
    let canceller = thread::spawn(move || {
        starts.recv().unwrap();
        thread::sleep(SHORT);
        handle.cancel();
    });
    assert_eq!(
        engine.once("started, catch(spin, _, true)"),
        Err(Error::Cancelled)
    );
    canceller.join().unwrap();
    assert_usable(engine);
}

#[test]
fn a_time_limit_in_the_program_does_not_swallow_a_cancel() {
    let engine = &mut samples::engine().unwrap();
    let handle = engine.cancel_handle();
    let outlast_and_cancel = move |(): ()| {
        thread::sleep(SHORT);
        handle.cancel();
        Ok(Some(()))
    };
    engine.define("late", outlast_and_cancel).unwrap();
    let goal = "catch(call_with_time_limit(0.01, (late, spin)), _, true), count(1000000, _)";
    assert_eq!(engine.once(goal), Err(Error::Cancelled));
    assert_usable(engine);
}

#[test]
fn cancelling_touches_only_the_open_query() {
    let mut engine = samples::engine().unwrap();
    let handle = engine.cancel_handle();
    handle.cancel();
    let mut naturals = samples::natural(&mut engine);
    assert_eq!(naturals.next(), Some(Ok(0)));
    handle.cancel();
    assert_eq!(naturals.collect::<Vec<_>>(), [Err(Error::Cancelled)]);
    assert_usable(&mut engine);
    drop(engine);
    handle.cancel();
}
