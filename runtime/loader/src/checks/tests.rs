//! Snapshots of every message, and programs that must get none.

use ferrolog_syntax::Dialect;

use crate::load_texts;

fn messages(files: &[(&str, &str)], dialect: Dialect) -> String {
    match load_texts(files, dialect) {
        Ok(program) => format!("{}-- built", program.warnings.render(false)),
        Err(errors) => format!("{}-- not built", errors.render(false)),
    }
}

macro_rules! snapshots {
    ($($name:ident: $source:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(stringify!($name), messages(&[("a.pl", $source)], Dialect::Gnu), $source);
        }
    )*};
}

snapshots! {
    every_syntax_error: "a (1).\nb(2)\nc(3).\nd(‘x’).\n",
    full_stop_for_comma: "parent(a, b).\ngrand(X, Z) :-\n    parent(X, Y).\n    parent(Y, Z).\n",
    full_stop_before_builtin: "go :- write(a).\n      nl.\nstop :- write(b).\n      write(c), nl.\n",
    comma_for_full_stop: "cat(tom),\ncat(kit).\ndog(rex),\npet(X) :- dog(X).\n",
    upper_case_for_lower: "likes(John, mary).\nRaining.\nSunny :- true.\n",
    misspelt_variable: "double(Number, Result) :- Result is 2 * Numbr.\n",
    lower_case_for_upper: "sum([H|T], S) :- sum(T, S1), S is H + s1.\n",
    space_in_neck: "go(X) : - write(X).\n",
    equals_for_is: "size([], 0).\nsize([_|T], N) :- size(T, M), N = M + 1.\n\
        down(0).\ndown(N) :- M = N - 1, down(M).\nbump(N) :- N = N + 1.\n",
    counting_as_in_other_languages: "next(N) :- N is N + 1.\ndown(0).\ndown(N) :- N > 0, down(N - 1).\n",
    undefined_predicates: "parent(a, b).\ngo :- praent(a, _), parent(a), wirte(x), lenght([], _), other.\n\
        sum(S) :- length(S).\n",
    iso_builtin_redefined: "atom_length(_, 0) :- true.\nwrite(hello).\nsort --> [].\n:- dynamic(nl/0).\n",
    static_predicate_changed: "score(0).\nwin :- retract(score(_)), assertz(score(1)).\n",
    uncallable_goal: "a :- b, 1.\nb --> [x|y].\n3 :- a.\n",
    strings_in_gnu: "go :- write(\"hello\").\n",
    string_compared_in_gnu: "is_yes(A) :- atom_string(A, S), S == \"yes\".\n",
    swi_syntax_in_gnu: "go :-\u{a0}true.\n",
    strings_in_format: "go :- format(\"~w~n\", [\"hello\"]).\n",
    dicts: "p(X) :- X = point{x: 1}.\n",
    left_recursion: "path(X, Y) :- path(X, Z), edge(Z, Y).\npath(X, Y) :- edge(X, Y).\nedge(a, b).\n",
    tabled_left_recursion: ":- table path/2.\npath(X, Y) :- path(X, Z), edge(Z, Y).\npath(X, Y) :- edge(X, Y).\nedge(a, b).\n",
    unsupported_tables: ":- table a/1 as subsumptive.\n:- table b(_, median).\n:- dynamic c/1.\n:- table c(min).\nd(1).\n:- table d/1.\n:- table 7.\n",
    missing_libraries: ":- use_module(library(lsits)).\n:- use_module(library(http/http_open)).\n",
    missing_file: ":- consult(no_such_file_anywhere).\n",
    unbalanced_conditions: ":- endif.\n:- if(true).\n",
    failing_hooks: "term_expansion(a, _) :- _ is foo + 1.\nterm_expansion(b, _) :- open(f, write, _).\n\
        term_expansion(c, _) :- halt.\na.\nb.\nc.\n",
}

#[test]
fn hooks_that_are_not_called() {
    let source = "exception(undefined_global_variable, _, fail).\n\
        exception(undefined_predicate, _, fail).\nprolog:comment_hook(_, _, _).\ncomment_hook(_, _, _).\n";
    insta::assert_snapshot!(messages(&[("a.pl", source)], Dialect::Swi));
    assert_eq!(messages(&[("a.pl", source)], Dialect::Gnu), "-- built");
}

#[test]
fn across_files() {
    let files = [
        ("m.pl", ":- module(m, [a/0, gone/1]).\na.\nhidden.\n"),
        ("one.pl", "p(1).\ngo :- hidden.\n"),
        ("two.pl", "p(2).\n"),
    ];
    insta::assert_snapshot!(messages(&files, Dialect::Gnu));
}

#[test]
fn literate_sources_are_shown_as_written() {
    let source = "Prose.\n<<game.pl>>=\ngo :-\n    <<body>>.\n@ More.\n<<body>>=\nwrite(a),\nwrite(Lost)\n@\n";
    let broken = "<<*>>=\n<<absent>>\n<<loop>>\n<<loop>>=\n  <<loop>>\n";
    let rendered = [
        ("game.nw", source),
        ("broken.nw", broken),
        ("empty.nw", "Prose.\n"),
    ]
    .map(|file| messages(&[file], Dialect::Gnu));
    insta::assert_snapshot!(rendered.join("\n\n"));
}

#[test]
fn correct_programs_get_no_message() {
    for source in [
        "go :- assertz(seen(1)), seen(_).",
        "keep(F) :- assertz(F). go :- keep(seen(1)), seen(_).",
        "go :- dynamic(seen/1), seen(_).",
        "go :- consult(data), fact(_).",
        "go :- catch(optional, _, true).",
        "go :- current_predicate(hook/0), hook.",
        ":- set_prolog_flag(unknown, fail). go :- maybe.",
        ":- discontiguous(a/1). a(1). b. a(2).",
        ":- dynamic(a/1). a(1). b. a(2).",
        ":- style_check(-singleton). a(X).",
        "a(_X, _).",
        "whole(X) :- X is X // 1. same(X) :- X is X + 0.",
        "down(0). down(N) :- N =:= 0. down(N) :- N > 0, down(N - 1).",
        "pair(K, V, P) :- P = K-V. one(W, P) :- P = W-1.",
        "d(X, X, 1). d(U+V, X, D) :- d(U, X, A), d(V, X, B), D = A+B.",
        "twice(X, V) :- E = X * 2, V is E.",
        "go :- format(\"~s~n\", [\"text\"]), atom_codes(_, \"text\").",
        "append(_, _, mine). member(_, _). print_message(_, _). length(_, _).",
        ":- mode(p(+)). :- use_module(library(dif)). p(_).",
        ":- if(fail). not ( prolog. :- endif.",
        ":- begin_tests(a). test(b) :- c(X). :- end_tests(a).",
    ] {
        assert_eq!(
            messages(&[("a.pl", source)], Dialect::Gnu),
            "-- built",
            "{source}"
        );
    }
}
