//! Programs under a small memory limit: runaways are caught, and garbage does not count.

use ferrolog_core::control::{self, Solution};
use ferrolog_core::text;
use ferrolog_syntax::Dialect;

const LIMIT: usize = 1 << 20;

const PROGRAM: &str = "
    :- dynamic(fact/1).

    runaway(list) :- grow([]).
    runaway(recursion) :- descend(0, _).
    runaway(choicepoints) :- branch.
    runaway(findall) :- findall(f(X, X), between(1, inf, X), _).
    runaway(assert) :- length(List, 20), repeat, assertz(fact(List)), fail.
    runaway(integer) :- widen(3).
    runaway(atom) :- double(ab).
    runaway(atoms) :- name_all(0, []).
    runaway(copy) :- copy(a).
    runaway(global) :- g_assign(a, g_array_auto(1)), between(0, inf, I), g_assign(a(I), f(I)), fail.
    runaway(input_streams) :- repeat, open_string(text, _), fail.
    runaway(output_streams) :- repeat, open_output_atom_stream(S), tab(S, 1000), fail.

    grow(List) :- grow([f(x, _)|List]).
    descend(N, Sum) :- M is N + 1, descend(M, Rest), Sum is Rest + N.
    branch :- ( branch ; true ).
    widen(X) :- Y is X << (msb(X) + 1), widen(Y).
    double(Atom) :- atom_concat(Atom, Atom, Longer), double(Longer).
    name_all(N, Atoms) :- new_atom(N, Atom), M is N + 1, name_all(M, [Atom|Atoms]).
    new_atom(N, Atom) :- number_codes(N, Codes), atom_codes(Atom, [0'a|Codes]).
    copy(Term) :- copy_term(Term, Copy), copy(f(Term, Copy)).

    recovers(Kind) :-
        catch((runaway(Kind), fail), error(resource_error(_), _), true),
        retractall(fact(_)),
        g_assign(a, 0),
        findall(X, between(1, 10000, X), Xs),
        length(Xs, 10000).

    step(terms, _, _) :- length(_, 20).
    step(bindings, _, _) :- length(A, 10), length(B, 10), A = B.
    step(assignments, N, Cell) :- setarg(1, Cell, f(N, N, N, N)), b_setval(v, g(N)).
    step(kept_terms, N, Cell) :- \\+ \\+ ( length(List, 10), nb_setarg(1, Cell, N-List) ).
    step(atoms, N, _) :- new_atom(N, _).
    step(clauses, N, _) :- assertz(fact(f(N, N, N, N))), once(retract(fact(_))).
    step(delayed_goals, _, _) :- freeze(X, true), X = 1.

    loop(0, _, _) :- !.
    loop(N, Kind, Cell) :- once(step(Kind, N, Cell)), M is N - 1, loop(M, Kind, Cell).

    stays_small(Kind) :- functor(Cell, cell, 1), ( loop(20000, Kind, Cell) ; fail ).
";

/// Runs `Test(Kind)` for each kind, on a machine of its own.
fn check_each(test: &str, kinds: &[&str]) {
    let loaded = ferrolog_loader::load_texts(&[("memory.pl", PROGRAM)], Dialect::Gnu);
    let program = loaded
        .unwrap_or_else(|errors| panic!("{errors}"))
        .into_interpreted();
    for kind in kinds {
        let mut machine = ferrolog_loader::new_machine(program);
        assert_eq!(ferrolog_loader::start(&mut machine), Solution::Found);
        machine.memory_limit = machine.memory_in_use() + LIMIT;
        let (goal, ..) =
            text::parse_text(&mut machine, &format!("{test}({kind})")).expect("a goal");
        assert_eq!(control::once(&mut machine, goal), Solution::Found, "{kind}");
        assert!(machine.collect_everything(), "{kind}");
    }
}

#[test]
fn running_out_of_memory_is_caught_and_the_program_goes_on() {
    let kinds = [
        "list",
        "recursion",
        "choicepoints",
        "findall",
        "assert",
        "integer",
        "atom",
        "atoms",
        "copy",
        "global",
        "input_streams",
        "output_streams",
    ];
    check_each("recovers", &kinds);
}

#[test]
fn loops_that_make_garbage_stay_within_the_limit() {
    let kinds = [
        "terms",
        "bindings",
        "assignments",
        "kept_terms",
        "atoms",
        "clauses",
        "delayed_goals",
    ];
    check_each("stays_small", &kinds);
}
