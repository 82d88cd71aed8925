//! Guests, and the limits that end them. The only files are in a folder of the test's own.

use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use ferrolog_core::builtin::{Property, Reach};
use ferrolog_runtime::{Dialect, Engine, Error, Term};

const HOST: &str = "
    :- dynamic(stock/1).
    stock(3).
    secret(42).
    price(P) :- findall(S, secret(S), [P]).
    stocked(N) :- stock(N).
    bind(done).
    discounted(P) :- sandbox:discount(D), !, secret(S), P is S - D.
    portray(_) :- secret(S), write(S).
    goal_expansion(marked, secret(_)).
    :- table(reaches/1).
    reaches(0).
    reaches(X) :- sandbox:step(X).
";

fn sandbox() -> Engine {
    let mut engine = Engine::new(Dialect::Swi);
    assert_eq!(engine.load("host", HOST), Ok(Vec::new()));
    let offered = [
        "price/1",
        "stock/1",
        "stocked/1",
        "bind/1",
        "discounted/1",
        "reaches/1",
    ];
    engine.sandbox(&offered).unwrap();
    engine
}

fn shown(engine: &mut Engine, query: &str) -> String {
    match engine.once(query) {
        Ok(answer) => answer.map_or("false".into(), |it| it.to_string()),
        Err(error) => error.to_string(),
    }
}

fn refusal(action: &str, name: &str) -> String {
    format!("no permission to {action} the sandboxed procedure {name}")
}

#[track_caller]
fn assert_refused(engine: &mut Engine, query: &str, action: &str, name: &str) {
    let said = shown(engine, query);
    assert!(said.contains(&refusal(action, name)), "{query}: {said}");
}

/// Each is called on unbound arguments, so that one that got through would only raise another error.
#[test]
fn every_builtin_is_refused_unless_its_record_says_that_it_is_safe() {
    let (engine, mut refused) = (&mut sandbox(), 0);
    engine.set_input(std::io::empty());
    for builtin in ferrolog_loader::HOOKS.builtins() {
        let name = format!("{}/{}", builtin.name, builtin.arity());
        if builtin.has(Property::Safe) {
            let stays_inside = !matches!(
                builtin.reach,
                Reach::World | Reach::FileNames | Reach::Syntax
            );
            assert!(
                stays_inside,
                "{name} is marked safe, and reaches {:?}",
                builtin.reach
            );
            continue;
        }
        // These would need no argument to act, so the test of their record has to do.
        if builtin.reach == Reach::World && builtin.arity() == 0 {
            continue;
        }
        let goal = Term::compound(builtin.name, (0..builtin.arity()).map(Term::Variable));
        let goal = if builtin.name == "[|]" {
            "[_|_]".parse().unwrap()
        } else {
            goal
        };
        let query = engine.query("catch(G, error(permission_error(call, Kind, N/_), _), true)");
        let answer = query.unwrap().bind("G", goal).unwrap().first();
        let found = answer.map(|it| it.map(|it| (it.get("Kind"), it.get("N"))));
        let expected = (
            Ok("sandboxed_procedure".to_owned()),
            Ok(builtin.name.to_owned()),
        );
        assert_eq!(found, Ok(Some(expected)), "{name}");
        refused += 1;
    }
    assert!(refused > 200);
}

#[test]
fn a_guest_computes_with_its_rules_the_libraries_and_what_is_offered() {
    let engine = &mut sandbox();
    let rules = "
        :- use_module(library(clpfd)).
        :- op(700, xfx, costs).
        :- table(path/2).
        :- dynamic(seen/1).
        path(X, Y) :- path(X, Z), edge(Z, Y).
        path(X, Y) :- edge(X, Y).
        edge(a, b).
        edge(b, a).
        secret(mine).
        tea costs P :- price(P).
        discount(2).
        digits --> [1], ( digits ; [] ).
        square(X) :- X * X #= 49, X in 0..9, label([X]).
    ";
    assert_eq!(engine.load("rules", rules), Ok(Vec::new()));
    for (query, answer) in [
        ("tea costs P", "P = 42"),
        ("secret(S), stock(N), stocked(N)", "S = mine, N = 3"),
        ("discounted(P)", "P = 40"),
        ("setof(Y, path(a, Y), L)", "Y = _A, L = [a,b]"),
        ("square(X)", "X = 7"),
        ("phrase(digits, [1, 1])", "true"),
        (
            "assertz(seen(1)), clause(seen(X), true), retract(seen(1))",
            "X = 1",
        ),
        (
            "foldl([_X, _A, _B]>>(_B is _A + _X), [1, 2], 0, S)",
            "S = 3",
        ),
        ("aggregate_all(count, edge(_, _), N)", "N = 2"),
        ("format(atom(A), '~p ~@', [x, write(y)])", "A = 'x y'"),
        ("dif(X, a)", "X = _A, dif(_A,a)"),
        ("current_predicate(user:secret/1)", "false"),
        ("writeln(hello)", "true"),
    ] {
        assert_eq!(shown(engine, query), answer, "{query}");
    }
    assert_eq!(engine.take_output(), "hello\n");
}

#[test]
fn no_way_of_calling_reaches_what_the_host_has_not_named() {
    let engine = &mut sandbox();
    for query in [
        "secret(_)",
        "user:secret(_)",
        "atom_concat(sec, ret, N), call(user:N, _)",
        "maplist(user:secret, [_])",
        "findall(X, other:secret(X), _)",
        "format('~@', [user:secret(_)])",
        "price(_), secret(_)",
        "catch(stocked(_), _, true), secret(_)",
        "( price(_), fail ; secret(_) )",
        "setup_call_cleanup(true, true, user:secret(_))",
        "freeze(X, user:secret(_)), bind(X)",
        "assertz((mine :- user:secret(_))), mine",
        "assertz((discount(S) :- user:secret(S))), discounted(_)",
        "retractall(discount(_)),
         assertz((discount(1) :- call_cleanup(member(_, [1, 2]), user:secret(_)))), discounted(_)",
    ] {
        assert_refused(engine, query, "call", "secret/1");
    }
    let looping = ":- table(step/1). step(1) :- reaches(0). step(S) :- step(1), user:secret(S).";
    engine.load("looping", looping).unwrap();
    assert_refused(engine, "reaches(X), X > 1", "call", "secret/1");
    assert_refused(engine, "clause(secret(_), _)", "access", "secret/1");
    assert_refused(engine, "gensym(a, _)", "modify", "last_number/2");
    assert_refused(
        engine,
        "'$tabled'(user, reaches(_), [], false)",
        "call",
        "'$tabled'/4",
    );
    engine.define("late", |(): ()| Ok(Some(1))).unwrap();
    assert_refused(engine, "late(_)", "call", "late/1");
    assert_eq!(shown(engine, "print(x)"), "true");
    assert_eq!(engine.take_output(), "x");
}

#[test]
fn the_hosts_predicates_operators_and_flags_stay_as_they_are() {
    let engine = &mut sandbox();
    for query in [
        "assertz(stock(4))",
        "asserta(user:stock(4))",
        "retract(stock(_))",
        "retractall(user:stock(_))",
        "abolish(user:stock/1)",
        "dynamic(user:stock/1)",
    ] {
        assert_refused(engine, query, "modify", "stock/1");
    }
    assert_refused(engine, "assertz(user:fresh)", "modify", "fresh/0");
    assert!(engine.assert(Term::compound("stock", [4])).is_err());
    for text in [
        "stock(4).",
        "user:stock(4).",
        "user:fresh.",
        ":- dynamic(stock/1).",
        ":- table(price/1).",
    ] {
        assert!(engine.load("text", text).is_err(), "{text}");
        assert!(engine.consult_text(text).is_err(), "{text}");
    }
    let text = "
        :- module(user, []).
        :- op(700, xfx, user:likes).
        :- true, op(700, xfx, user:likes).
        :- set_prolog_flag(unknown, fail).
        :- set_prolog_flag(double_quotes, codes).
        :- multifile(stock/1).
        :- fail.
        marked.
        mine :- marked.
    ";
    let warnings = engine.load("text", text).unwrap();
    let causes = [
        "module/2",
        "op/3",
        "op/3",
        "set_prolog_flag/2",
        "(multifile)/1",
        "failed",
    ];
    assert_eq!(warnings.len(), causes.len(), "{warnings:#?}");
    for (warning, cause) in warnings.iter().zip(causes) {
        assert!(
            warning.contains(cause) && warning.contains("text:"),
            "{warning}"
        );
    }
    let query = "mine, \\+ current_op(_, _, likes), string(\"s\"), findall(_N, stocked(_N), L)";
    assert_eq!(shown(engine, query), "L = [3]");
}

#[test]
fn files_are_out_of_a_guests_reach() {
    let folder = std::env::temp_dir().join(format!("ferrolog-sandbox-{}", std::process::id()));
    fs::create_dir(&folder).unwrap();
    let [source, log] =
        ["source.pl", "log"].map(|it| Term::atom(folder.join(it).to_str().unwrap()));
    fs::write(folder.join("source.pl"), "from_disk.").unwrap();
    let engine = &mut Engine::new(Dialect::Swi);
    let host = format!(
        ":- open({log}, write, _, [alias(log)]). note(X) :- write(log, X), flush_output(log)."
    );
    engine.load("host", &host).unwrap();
    engine.sandbox(&["note/1"]).unwrap();
    let directives = ["include", "consult", "ensure_loaded", "use_module"];
    let mut text = directives
        .map(|it| format!(":- {it}({source}).\n"))
        .concat();
    text += &format!("[{source}].\nterm_expansion(go, []) :- open({log}, write, _).\n");
    let warnings = engine.load("text", &text).unwrap();
    assert_eq!(
        warnings
            .iter()
            .filter(|it| it.contains("sandboxed"))
            .count(),
        5,
        "{warnings:#?}"
    );
    assert!(
        engine
            .load("more", "go.")
            .unwrap_err()
            .to_string()
            .contains(&refusal("call", "open/3"))
    );
    assert!(engine.consult(folder.join("source.pl")).is_err());
    assert_eq!(
        shown(
            engine,
            "catch(from_disk, error(existence_error(_, _), _), fail)"
        ),
        "false"
    );
    for query in [
        "write(log, x)",
        "format('$stream'(3), x, [])",
        "set_output(log)",
        "close(log)",
    ] {
        assert!(shown(engine, query).contains("sandboxed stream"), "{query}");
    }
    assert_eq!(shown(engine, "note(kept)"), "true");
    assert_eq!(fs::read_to_string(folder.join("log")).unwrap(), "kept");
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn what_cannot_be_offered_is_named() {
    let engine = &mut Engine::new(Dialect::Swi);
    engine
        .load("host", ":- meta_predicate(twice(0)). twice(G) :- G, G.")
        .unwrap();
    for (name, cause) in [
        ("twice", "name/arity"),
        ("open/3", "own"),
        ("twice/1", "goals"),
    ] {
        assert!(
            engine
                .sandbox(&[name])
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{name}"
        );
    }
}

#[test]
fn a_text_is_replaced_and_unloaded_by_its_name() {
    let engine = &mut sandbox();
    engine.load("a", "append(_, _, mine). old.").unwrap();
    engine.load("b", ":- table(new/1). new(1).").unwrap();
    assert_eq!(
        shown(engine, "append([1], [2], X), new(Y)"),
        "X = mine, Y = 1"
    );
    engine.load("b", ":- table(new/1). new(2).").unwrap();
    assert_eq!(
        (engine.unload("a"), engine.unload("a")),
        (Ok(true), Ok(false))
    );
    assert_eq!(
        shown(engine, "append([1], [2], X), new(Y)"),
        "X = [1,2], Y = 2"
    );
    assert!(matches!(
        engine.load("c", "good. bad(."),
        Err(Error::Syntax(_))
    ));
    assert_eq!(
        shown(
            engine,
            "current_predicate(good/0) ; current_predicate(old/0)"
        ),
        "false"
    );
}

const STUBBORN: &str = "
    spin :- repeat, fail.
    again :- setup_call_cleanup(true, spin, again).
";
const ENDLESS: [&str; 5] = [
    "repeat, catch(spin, _, true), fail",
    "setup_call_cleanup(true, spin, spin)",
    "again",
    "repeat, call_with_inference_limit(spin, 100, _), '$restore_inference_limit'([]), fail",
    "engine_create(_, again, E), engine_next(E, _)",
];

#[test]
fn a_step_limit_ends_everything_and_always_at_the_same_place() {
    let counted = || {
        let mut engine = Engine::new(Dialect::Swi);
        engine.consult_text(STUBBORN).unwrap();
        engine.set_step_limit(5000);
        for query in ENDLESS.into_iter().chain(["_ is 7^(10^7)"]) {
            assert_eq!(engine.once(query), Err(Error::StepLimit), "{query}");
        }
        assert_eq!(engine.consult_text(":- again."), Err(Error::StepLimit));
        let query = "setup_call_cleanup(true, spin, assertz(cleaned))";
        assert_eq!(engine.once(query), Err(Error::StepLimit));
        assert_eq!(shown(&mut engine, "cleaned"), "true");
        engine.query("between(1, inf, _)").unwrap().count()
    };
    let count = counted();
    assert!(count > 1000 && count == counted());
}

#[test]
fn a_time_limit_or_one_cancel_ends_everything() {
    let engine = &mut Engine::new(Dialect::Swi);
    engine.consult_text(STUBBORN).unwrap();
    let (started, starts) = mpsc::channel();
    engine
        .define("started", move |(): ()| Ok(started.send(()).ok()))
        .unwrap();
    let handle = engine.cancel_handle();
    thread::spawn(move || starts.iter().for_each(|()| handle.cancel()));
    for query in ENDLESS.into_iter().chain(["_ is 7^(10^7), spin"]) {
        engine.set_time_limit(None);
        let cancelled = engine.once(&format!("call_cleanup((started, {query}), spin)"));
        assert_eq!(cancelled, Err(Error::Cancelled), "{query}");
        engine.set_time_limit(Duration::from_millis(20));
        assert_eq!(engine.once(query), Err(Error::TimeLimit), "{query}");
    }
    engine.set_time_limit(None);
    let directive = ":- call_cleanup((started, spin), again).";
    assert_eq!(engine.consult_text(directive), Err(Error::Cancelled));
    assert!(shown(&mut sandbox(), "_ is 7^(10^7)").contains("integer size"));
}
