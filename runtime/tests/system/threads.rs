//! What ends the threads of an embedded program.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ferrolog_runtime::{Dialect, Engine, Error};

const PROGRAM: &str = "
    spin :- repeat, fail.
    read_in_vain :- create_pipe(In, _), read(In, _).
    write_in_vain :- create_pipe(_, Out), repeat, format(Out, '~*c~n', [999, 0'x]), fail.
    started(Goal, Thread) :-
        thread_self(Me),
        thread_create(call_cleanup((thread_send_message(Me, begun), Goal), ended), Thread),
        thread_get_message(begun).
    three :- started(spin, _), started(sleep(1000), _), started(thread_get_message(_), _).
";

/// The receiver hears of each thread that ends.
fn engine() -> (Engine, Receiver<()>) {
    let (mut engine, (ended, endings)) = (Engine::new(Dialect::Swi), mpsc::channel());
    engine
        .define("ended", move |(): ()| Ok(ended.send(()).ok()))
        .unwrap();
    engine.consult_text(PROGRAM).unwrap();
    (engine, endings)
}

#[test]
fn a_limit_a_cancel_a_halt_and_a_drop_each_reach_every_thread() {
    let (mut engine, endings) = engine();
    let all_end = || assert_eq!(endings.iter().take(3).count(), 3);
    let handle = engine.cancel_handle();
    engine
        .define("cancel", move |(): ()| {
            handle.cancel();
            Ok(Some(()))
        })
        .unwrap();
    assert_eq!(engine.once("three, cancel, spin"), Err(Error::Cancelled));
    all_end();
    assert_eq!(
        engine.once("three, thread_create(halt(3), _), spin"),
        Err(Error::Halt(3))
    );
    all_end();
    engine.once("three").unwrap();
    engine.set_time_limit(Duration::from_millis(10));
    assert_eq!(engine.once("thread_get_message(_)"), Err(Error::TimeLimit));
    all_end();
    engine.set_time_limit(None);
    for wait in ["read_in_vain", "write_in_vain"] {
        let three = format!("forall(between(1, 3, _), started({wait}, _))");
        engine.once(&three).unwrap();
        engine.set_time_limit(Duration::from_millis(10));
        assert_eq!(engine.once(wait), Err(Error::TimeLimit));
        all_end();
        engine.set_time_limit(None);
    }
    engine.once("three").unwrap();
    drop(engine);
    all_end();
}

#[test]
fn a_thread_can_read_what_another_waits_to_write() {
    let query = "create_pipe(_In, _Out),
        thread_create((forall(between(1, 500, _), format(_Out, '~*c~n', [999, 0'x])), close(_Out)), _),
        read_string(_In, Length, _)";
    let answer = engine().0.once(query).unwrap().unwrap();
    assert_eq!(answer.to_string(), "Length = 500000");
}

#[test]
fn each_thread_has_the_limits_on_steps_and_memory() {
    let (mut engine, _endings) = engine();
    let status = |engine: &mut Engine, goal| {
        let query = format!("thread_create(({goal}), _T), thread_join(_T, Status)");
        engine.once(&query).unwrap().unwrap().to_string()
    };
    engine.set_memory_limit(4 << 20);
    for goal in [
        "length(_, 10000000)",
        "repeat, thread_self(_M), numlist(1, 999, _L), thread_send_message(_M, _L), fail",
    ] {
        assert!(
            status(&mut engine, goal).contains("resource_error(memory)"),
            "{goal}"
        );
    }
    engine.set_step_limit(100_000);
    assert_eq!(
        status(&mut engine, "spin"),
        "Status = exception(unwind(abort))"
    );
}

#[test]
fn threads_run_between_queries_and_their_atoms_are_collected() {
    let (mut engine, endings) = engine();
    engine.set_memory_limit(12 << 20);
    let churn = "forall(between(1, 40000, _N), format(atom(_), '~d~t~1000|', [_N]))";
    let query = format!("started(thread_get_message(_), _), started({churn}, T)");
    let answer = engine.once(&query).unwrap().unwrap();
    endings.recv().unwrap();
    let joined = engine.query("thread_join(T, true)").unwrap();
    assert!(
        joined
            .bind("T", answer.term("T").unwrap())
            .unwrap()
            .first()
            .unwrap()
            .is_some()
    );
}

#[test]
fn a_thread_that_waits_for_input_holds_up_no_other() {
    let (mut engine, _endings) = engine();
    let (reader, mut writer) = std::io::pipe().unwrap();
    engine.set_input(reader);
    let send = move |text: String| {
        Ok(Some(std::io::Write::write_all(
            &mut writer,
            text.as_bytes(),
        )?))
    };
    engine.define("typed", send).unwrap();
    let query = "_Read = (read(_X), thread_send_message(main, got(_X))),
        started(_Read, _), started(_Read, _), sleep(0.02), garbage_collect_atoms,
        typed('one.\\n'), thread_get_message(got(A)), typed('two.\\n'), thread_get_message(got(B))";
    assert_eq!(
        engine.once(query).unwrap().unwrap().to_string(),
        "A = one, B = two"
    );
}
