use ferrolog_loader::{load_texts, reach};
use ferrolog_syntax::{Dialect, parse_term};

const HELPERS: &str = "bump(S) :- nb_setarg(1, S, 0).
    other(X) :- length(L, 2), member(X, [d(1), e(L)]), write(X).
    first([X|_], X).\n";

/// The names that `main` may change, or `any`.
fn changed(source: &str) -> String {
    let source = format!("{HELPERS}{source}");
    let loaded = load_texts(&[("test.pl", &source)], Dialect::Swi).unwrap();
    let goal = parse_term("other(_), main", &loaded.syntax).unwrap();
    let start = reach::started_up(&loaded, &goal);
    let changed = super::changed(&loaded, &start);
    changed.map_or("any".into(), |it| Vec::from_iter(it.names).join(" "))
}

#[test]
fn a_predicate_meets_a_changed_term_if_its_data_may_hold_one() {
    let cases = [
        ("main :- bump(c(0)), first([d(0)], _).", false),
        ("main :- S = c(0), bump(S), first([S], _).", true),
        ("main :- S = c(0), bump(S), first([a|w(w(S))], _).", true),
        ("main :- bump(c(X)), first([X], _).", true),
        (
            "main :- S = c(0), bump(S), G = first([S]), call(G, _).",
            true,
        ),
        (
            "main :- b_setval(k, c(0)), b_getval(k, S), bump(S), b_getval(k, T), first([T], _).",
            true,
        ),
        (
            "portray(T) :- first([T], _).\nmain :- S = c(0), bump(S), format('~p', [S]).",
            true,
        ),
    ];
    for (source, expected) in cases {
        let text = format!("{HELPERS}{source}");
        let loaded = load_texts(&[("test.pl", &text)], Dialect::Swi).unwrap();
        let start = reach::started_up(&loaded, &parse_term("main", &loaded.syntax).unwrap());
        let met_by = super::changed(&loaded, &start).unwrap().met_by;
        let meets = |name| met_by.iter().any(|it| it.name == name);
        assert_eq!(
            (meets("bump"), meets("first")),
            (true, expected),
            "{source}"
        );
    }
}

#[test]
fn a_term_is_followed_to_its_change() {
    let ways = [
        "main :- bump(c(0)).",
        "main :- W = w(c(0), d(0)), W = w(S, _), bump(S).",
        "main :- ( fail | bump(c(0)) ).",
        "main :- functor(S, c, 3), bump(S).",
        "main :- S =.. [c, d(1)], bump(S).",
        "main :- arg(_, w(c(0), c(1)), S), bump(S).",
        "main :- W = w(0), setarg(1, W, c(0)), W = w(S), bump(S).",
        "main :- nb_setval(s, c(0)), nb_setval(t, d(0)), nb_getval(s, S), bump(S).",
        "main :- K = s, b_setval(K, c(0)), b_getval(s, S), bump(S).",
        "main :- assertz(kept(c(0), d(0))), retract(kept(S, _)), bump(S).",
        "main :- assertz((rule(S) :- bump(S))), rule(c(0)).",
        ":- dynamic(rule/1).\nrule(S) :- setarg(1, S, 0).\nmain :- rule(c(0)).",
        ":- initialization(nb_setval(s, c(0))).\nmain :- nb_getval(s, S), bump(S).",
        "main :- findall(c(N), between(1, 3, N), L), msort(L, M), nth1(2, M, S), bump(S).",
        "main :- setof(c(N), M^member(N-M, [1-d(0)]), [S|_]), bump(S).",
        "main :- maplist(bump, [c(0)]), maplist(write, [d(0)]).",
        "main :- maplist(nb_setarg(1), [c(0)], [d(1)]).",
        "main :- foldl([S, N, N]>>bump(S), [c(0)], d(0), _).",
        "main :- maplist([]>>bump, [c(0)]).",
        "main :- list_to_assoc([k-c(0)], A), get_assoc(k, A, S), bump(S).",
        "main :- G =.. [bump, c(0)], catch(G, _, true).",
        "main :- first([(true, bump(c(0)))], G), \\+ G.",
        "item --> [S], { bump(S) }.\nmain :- phrase((item, [_]), [c(0), _]).",
        "main :- S = c(X), format('~w', [S]), atom_length(abc, X), must_be(compound, S), bump(S).",
    ];
    for source in ways {
        let names = changed(source);
        let names = Vec::from_iter(names.split(' ').filter(|&it| it != "w"));
        assert_eq!(names, ["c"], "{source}");
    }
}

#[test]
fn a_change_that_no_run_reaches_concerns_nothing() {
    assert_eq!(changed("main."), "");
}

#[test]
fn what_is_not_followed_may_be_any_term() {
    let ways = [
        "main :- read(S), bump(S).",
        "main :- read(G), G.",
        "main :- read(C), assertz(C).",
        "main :- atom_concat(bu, mp, N), G =.. [N, c(0)], G.",
        "main :- format(atom(N), 'bu~w', [mp]), call(N, c(0)).",
        "main :- at_halt(bump(c(0))).",
        ":- dynamic(portray/1).\nportray(S) :- bump(S).\nmain :- print(c(0)).",
        "main :- assertz((r :- other(c(0)))), retract((r :- other(S))), bump(S).",
        "main :- write_term(c(0), [portray_goal(show)]).\nshow(S, _) :- bump(S).",
        "main :- format('~0@', [bump(c(0))]).",
        "main :- format(`~*@`, [0, bump(c(0))]).",
        "main :- consult(more).",
        "main :- format('~@', [bump(c(0))]).",
        "main :- catch(throw(c(0)), S, bump(S)).",
        "main :- W = w(S), term_variables(W, [V]), V = c(0), bump(S).",
        "main :- put_attr(X, user, c(0)), X = 1.\nattr_unify_hook(S, _) :- bump(S).",
        "main :- C = last(c(0), _), assertz(C), last(S, _), bump(S).",
        ":- table(t/1).\nt(S) :- bump(S).\nmain :- t(c(0)).",
        "main :- bump([a]).",
        ":- meta_predicate(run(:)).\nrun(_:S) :- bump(S).\nmain :- run(c(0)).",
    ];
    for source in ways {
        assert_eq!(changed(source), "any", "{source}");
    }
}

/// Goals that leave in `Out` the term in `In`, or a copy. `#` makes a name its goal's own, and `@`
/// stands for more such goals, from `A#` to `B#`.
const PASSAGES: [&str; 24] = [
    "A# = w(In, d(0)), @, B# = w(Out, _)",
    "A# = [d(0), In], @, last(B#, Out)",
    "A# =.. [w, In], @, arg(1, B#, Out)",
    "functor(A#, w, 1), @, arg(1, B#, In), B# =.. [_, Out]",
    "A# = (_ = In), @, call(B#), B# = (Out = _)",
    "A# = same(In), @, call(B#, Out)",
    "A# = ([X#]>>same(In, X#)), @, maplist(B#, [Out])",
    "A# = item(In), @, phrase(B#, [Out])",
    "A# = kept#(In), @, assertz(B#), kept#(Out)",
    "A# = (kept#(X#) :- same(In, X#)), @, assertz(B#), kept#(Out)",
    "A# = key#, @, b_setval(B#, In), b_getval(key#, Out)",
    "A# = w(0), @, setarg(1, B#, In), B# = w(Out)",
    "findall(In, true, [Out])",
    "bagof(X#, same(In, X#), [Out])",
    "aggregate_all(bag(X#), same(In, X#), [Out])",
    "keysort([k-In], [_-Out])",
    "catch(throw(In), Out, true)",
    "put_attr(X#, a, In), get_attr(X#, a, Out)",
    "freeze(X#, Out = In), X# = 1",
    "nb_setval(key#, In), nb_current(key#, Out)",
    "assertz(kept#(In)), clause(kept#(Out), true)",
    "recorda(key#, In), recorded(key#, Out)",
    "list_to_assoc([k-In], X#), get_assoc(k, X#, Out)",
    "setup_call_cleanup(true, user:same(In, Out), true)",
];

fn passage(from: &str, to: &str, depth: usize, seed: &mut u64) -> String {
    *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
    let (pick, own) = ((*seed >> 33) as usize, (*seed >> 40).to_string());
    if depth == 0 {
        return format!("{from} = {to}");
    }
    let inner = passage(&format!("A{own}"), &format!("B{own}"), depth - 1, seed);
    let goals = PASSAGES[pick % PASSAGES.len()].replace('#', &own);
    goals
        .replace("In", from)
        .replace("Out", to)
        .replace('@', &inner)
}

#[test]
fn no_passage_loses_a_name() {
    let (mut seed, mut followed) = (1, 0);
    for _ in 0..300 {
        let first = passage("c(0)", "T", 3, &mut seed);
        let second = passage("T", "S", 3, &mut seed);
        let source = format!("same(X, X).\nitem(X) --> [X].\nmain :- {first}, {second}, bump(S).");
        let names = changed(&source);
        assert!(
            names.split(' ').any(|it| it == "c" || it == "any"),
            "{source}"
        );
        followed += usize::from(names != "any");
    }
    assert!(followed > 30, "only {followed} were followed");
}
