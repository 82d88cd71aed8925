//! Engines that share facts behave like engines that have loaded them.

use std::thread;

use ferrolog_runtime::{Dialect, Engine, Facts};

/// More facts than a load keeps, of several kinds, with a rule and short runs among them.
fn loaded(count: usize) -> Engine {
    let mut text = String::from(":- op(200, xfy, at).\nitem(first, 0, none).\n");
    for n in 1..=count {
        text += &match n {
            20 => "item(Any, 3, wild(Any)).\n".to_owned(),
            40 => "item(rule, N, x) :- between(1, 2, N).\n".to_owned(),
            _ => format!(
                "item(sku{n}, {}, \"s{}\" at f({}.5)).\n",
                n % 7,
                n % 3,
                n % 50
            ),
        };
    }
    let mut engine = Engine::new(Dialect::Swi);
    engine
        .consult_text(&(text + "cheap(S) :- item(S, 1, _)."))
        .unwrap();
    engine
}

fn shown(engine: &mut Engine, query: &str) -> Vec<String> {
    let answers = engine.query(query).unwrap();
    answers.map(|it| it.unwrap().to_string()).collect()
}

const QUERIES: [&str; 19] = [
    "item(A, B, C)",
    "item(sku1500, B, C)",
    "item(sku77, 0, C)",
    "item(A, 3, C)",
    "item(A, 4, \"s1\" at f(11.5))",
    "item(A, B, _ at f(11.5))",
    "item(nothing, B, C)",
    "cheap(S), atom_length(S, 4)",
    "setof(S, item(S, 2, \"s0\" at f(1.5)), L), atom_concat(sku, 9, N), item(N, _, _)",
    "clause(item(A, 2, C), Body)",
    "asserta(item(front, 5, x)), assertz(item(back, 5, x)), item(A, 5, _), retractall(item(_, 5, _))",
    "retract(item(A, 6, _)), ignore(retract(item(sku1000, _, _)))",
    "retract((item(rule, _, _) :- _))",
    "clause(item(A, 0, _), true), retractall(item(_, 0, _))",
    "item(A, B, _)",
    "predicate_property(item(_, _, _), number_of_clauses(N))",
    "with_output_to(string(_S), listing(item/3)), string_length(_S, N)",
    "item(A, 1, _), retractall(item(_, _, _))",
    "item(A, _, _)",
];

#[test]
fn calls_and_changes_give_what_they_give_on_own_clauses_and_stay_with_their_engine() {
    let facts = loaded(3000).into_facts().unwrap();
    let own = &mut loaded(3000);
    let expected = QUERIES.map(|query| shown(own, query));
    assert_eq!(expected[0].len(), 3002);
    let check = || {
        let sharing = &mut facts.engine().unwrap();
        for (query, expected) in QUERIES.iter().zip(&expected) {
            assert!(shown(sharing, query) == *expected, "{query}");
        }
    };
    thread::scope(|scope| [(); 3].map(|()| scope.spawn(check)).len());
    check();
}

#[test]
fn an_engine_is_not_charged_for_what_it_shares() {
    let used = |facts: &Facts| {
        let mut engine = facts.engine().unwrap();
        let before = engine.memory_in_use();
        engine.set_memory_limit(before + (64 << 10));
        assert_eq!(shown(&mut engine, "item(sku99, N, _)"), ["N = 3", "N = 1"]);
        before
    };
    let [few, many] = [100, 5000].map(|it| used(&loaded(it).into_facts().unwrap()));
    assert_eq!(few, many);
}

#[test]
fn changed_facts_can_be_shared_again_while_a_query_goes_on_with_the_old() {
    let old = loaded(100).into_facts().unwrap();
    let mut begun = old.engine().unwrap();
    let mut answers = begun.query("item(S, 0, _)").unwrap();
    answers.next();
    let mut editor = old.engine().unwrap();
    editor
        .once("retract(item(sku98, 0, _)), assertz(item(fresh, 0, x))")
        .unwrap();
    drop(old);
    let new = &mut editor.into_facts().unwrap().engine().unwrap();
    assert_eq!(answers.last().unwrap().unwrap().to_string(), "S = sku98");
    assert!(shown(new, "item(S, 0, _)").ends_with(&["S = sku91".into(), "S = fresh".into()]));
    new.sandbox(&["cheap/1"]).unwrap();
    assert_eq!(shown(new, "cheap(sku1)"), ["true"]);
    assert!(new.once("'$shared_facts'(0, _, item(_, _, _))").is_err());
}
