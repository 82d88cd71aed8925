//! A snapshot of each pass on a small program, and properties of the generated text.

use ferrolog_loader::{LoadedProgram, load_texts};
use ferrolog_syntax::{Dialect, parse_term};
use insta::assert_snapshot;

use crate::analyse::{Heat, analyse};
use crate::infer::{Callers, EntryMode, describe, infer};
use crate::normalise::normalise;
use crate::pipeline::{Options, compile, explain, explanations, generate, lowered};
use crate::prolog::{Form, Program, Role};
use crate::settings::Settings;
use crate::train::train;
use crate::transform::{add_dispatchers, flatten, inline, outline};

fn load(source: &str) -> LoadedProgram {
    load_texts(&[("test.pl", source)], Dialect::Gnu).unwrap()
}

/// The source and what a pass makes of it, in one snapshot.
fn after<F: Form>(source: &str, pass: impl FnOnce(Program) -> Program<F>) -> String {
    format!(
        "{source}\n-----\n{}",
        pass(normalise(&load(source), &Settings::default(), None).unwrap())
    )
}

fn general(source: &str) -> String {
    let options = Options {
        optimise: false,
        ..Options::default()
    };
    format!(
        "{source}\n-----\n{}",
        lowered(&load(source), &options).unwrap()
    )
}

fn specialised(source: &str) -> String {
    let mut unit = lowered(&load(source), &Options::default()).unwrap();
    unit.predicates.clear();
    format!("{source}\n-----\n{unit}")
}

#[test]
fn normalising_makes_control_explicit() {
    let source = "p(f(X), Y) :- ( X > 0 -> ! ; \\+ q(X) ; Y = b ), findall(Z, (q(Z), !), Y).\nq(X) :- forall(p(X, Y), Y \\= a).";
    assert_snapshot!(after(source, |program| program));
}

#[test]
fn flattening_passes_the_barrier_to_a_cut() {
    let source = "p(X) :- q(X, Y), ( q(Y, _), ! ; catch(q(X, X), E, q(E, X)) ), findall(Z, q(Z, Y), X).\nq(_, _).";
    assert_snapshot!(after(source, flatten));
}

#[test]
fn outlining_takes_the_search_with_its_cut() {
    let source = "main :- write(a), gen(X), gen(Y), X < Y, !, write(Y).\ngen(1).\ngen(2).";
    assert_snapshot!(after(source, |program| {
        let analysis = analyse(&program);
        outline(program, &analysis)
    }));
}

#[test]
fn inlining_leaves_recursion_alone() {
    let source =
        "p([X|Xs]) :- small(X), p(Xs).\nsmall(X) :- X < 3.\nloud(X) :- small(X), write(X).";
    assert_snapshot!(after(source, |program| {
        let mut analysis = analyse(&program);
        inline(program, &mut analysis)
    }));
}

#[test]
fn a_dispatcher_knows_the_closures_that_terms_name() {
    let source = "step(add(1)).\nstep(say).\nadd(N, X) :- X > N.\nsay(X) :- write(X).\nrun(X) :- step(G), call(G, X).";
    assert_snapshot!(after(source, |program| {
        let analysis = analyse(&program);
        add_dispatchers(program, &analysis, None)
    }));
}

#[test]
fn a_switch_has_only_the_closures_that_may_reach_it() {
    let hot = "step(add(1)).\nadd(N, X) :- X > N.\nrun(X) :- step(G), call(G, X).\n";
    let other = "task(say).\nsay(X) :- write(X).\ntell :- task(G), call(G, hello).\n";
    let program = normalise(&load(&format!("{hot}{other}")), &Settings::default(), None).unwrap();
    let analysis = analyse(&program);
    let text = add_dispatchers(program, &analysis, None).to_string();
    let switch_of = |target: &str| {
        let clauses = text
            .lines()
            .filter(|it| it.starts_with("'$call") && it.contains(target));
        Vec::from_iter(clauses.filter_map(|it| it.split('(').next()))
    };
    assert_eq!(
        (switch_of("add("), switch_of("say(")),
        (vec!["'$call1'"], vec!["'$call2'"])
    );
}

#[test]
fn switches_grow_no_faster_than_the_modules() {
    let clauses = |count: usize| {
        let module = |it| format!("m{it}:say(X) :- write(X).\ntask(m{it}:say).\n");
        let source = String::from_iter((0..count).map(module)) + "run :- task(G), call(G, 1).";
        let program = normalise(&load(&source), &Settings::default(), None).unwrap();
        let analysis = analyse(&program);
        let text = add_dispatchers(program, &analysis, None).to_string();
        text.lines().filter(|it| it.contains("$call")).count()
    };
    let (few, many) = (clauses(4), clauses(16));
    assert!(2 * few < many && many <= 4 * few, "{few} and {many}");
}

#[test]
fn the_explanation_says_whose_terms_may_change() {
    let source = "bump([]).\nbump([S|Ss]) :- S = c(_), setarg(1, S, 0), bump(Ss).
        walk([]).\nwalk([d(_)|Ds]) :- walk(Ds).";
    let all = explanations(&load(source), &Options::default()).unwrap();
    let slowed = all
        .iter()
        .filter(|it| it.lines.concat().contains("shares no terms"));
    assert_eq!(Vec::from_iter(slowed.map(|it| &*it.indicator)), ["bump/1"]);
}

#[test]
fn general_code_selects_clauses_and_loops() {
    assert_snapshot!(general(
        "app([], L, L).\napp([X|Xs], L, [X|Ys]) :- app(Xs, L, Ys)."
    ));
}

#[test]
fn general_code_needs_no_choicepoint_for_opposite_guards() {
    assert_snapshot!(general(
        "side(X, S) :- X < 0, S = low.\nside(X, S) :- X >= 0, S = high."
    ));
}

#[test]
fn general_code_keeps_only_live_values_in_the_frame() {
    assert_snapshot!(general("p(X, Z) :- q(X, Y), q(Y, W), q(W, Z).\nq(_, _)."));
}

#[test]
fn general_code_runs_an_if_then_else_in_line() {
    assert_snapshot!(general(
        "top(N, M0, M) :- ( N > M0 -> M1 = N ; M1 = M0 ), ( N =< 0 -> M = M1 ; K is N - 1, top(K, M1, M) )."
    ));
}

#[test]
fn a_counter_is_a_slot_and_a_cleanup_runs_in_line() {
    assert_snapshot!(specialised(
        "spin(0).\nspin(N) :- N > 0, call_cleanup(nb_setval(n, N), nl), M is N - 1, spin(M)."
    ));
}

#[test]
fn cold_code_leaves_the_versions_of_a_hot_loop_as_they_are() {
    let hot = "main :- hot([a, b], R), write(R).\nhot(L, R) :- select(X, L, M), select(Y, M, R), X @< Y, !.\n";
    let cold = (0..300).map(|it| format!("cold{it}([X|T], f(X, {it}, R)) :- cold{it}(T, R).\n"));
    let explained = |source: &str| {
        let text = explain(&load(source), &Options::default());
        text[text.find("hot/2").unwrap()..].to_owned()
    };
    let with_cold = explained(&(hot.to_owned() + &cold.collect::<String>()));
    assert!(with_cold.contains("specialised"), "{with_cold}");
    assert_eq!(with_cold, explained(hot));
}

/// The user's predicates whose terms may change; `other/1` stands for all the rest of a program.
fn mutable(source: &str, has_main_goal: bool) -> String {
    let loaded = load(&format!("{source}\nother(d(1))."));
    let main = parse_term("main", &loaded.syntax).unwrap();
    let start = has_main_goal.then(|| ferrolog_loader::reach::started_up(&loaded, &main));
    let program = normalise(&loaded, &Settings::default(), start.as_deref()).unwrap();
    let own = program
        .predicates
        .iter()
        .filter(|it| it.has_mutable_terms && it.role == Role::User);
    Vec::from_iter(own.map(|it| it.name.text())).join(" ")
}

#[test]
fn only_terms_of_a_changed_name_are_mutable() {
    let cases = [
        (
            "bump(S) :- S = c(_), setarg(1, S, 0).\nmake(c(1)).",
            "bump make",
        ),
        ("bump(S) :- setarg(1, S, 0), S = c(_).", "bump other"),
        (
            "bump(S) :- ( S = c(_) ; true ), setarg(1, S, 0).",
            "bump other",
        ),
        (
            "bump(N) :- functor(S, c, N), setarg(1, S, 0).\nmake(c(1, 2)).",
            "bump make",
        ),
        (
            "bump :- make(S), setarg(1, S, 0).\nmake(c(1)).\nmake(S) :- S = c(2).",
            "bump make",
        ),
        (
            "bump :- make(S), setarg(1, S, 0).\nmake(c(1)).\nmake(_).",
            "bump make other",
        ),
        (
            "bump :- make(S), setarg(1, S, 0).\n:- dynamic(make/1).\nmake(c(1)).",
            "bump other",
        ),
    ];
    for (source, expected) in cases {
        assert_eq!(mutable(source, false), expected, "{source}");
    }
}

#[test]
fn a_change_elsewhere_leaves_a_predicate_its_determinism() {
    let source = "digits([C|Cs], Rest) :- C >= 48, digits(Cs, Rest).
        digits([C|Cs], [C|Cs]) :- C < 48.
        main :- read(Cs), digits(Cs, Rest), write(Rest), nl, count.\n";
    let versions = |count: &str| {
        let loaded = load(&format!("{source}{count}"));
        let options = Options {
            main_goal: parse_term("main", &loaded.syntax).ok(),
            ..Options::default()
        };
        let all = explanations(&loaded, &options).unwrap();
        all.into_iter()
            .find(|it| it.key.name == "digits")
            .unwrap()
            .lines
    };
    let beside_change = versions("count :- S = c(0), nb_setarg(1, S, 1).");
    assert!(
        beside_change[0].contains("at most one answer"),
        "{beside_change:?}"
    );
    assert_eq!(beside_change, versions("count."));
}

#[test]
fn a_main_goal_shows_what_its_helpers_change() {
    let source = "bump(S) :- nb_setarg(1, S, 0).\nmake(c(0)).\nmain :- make(S), bump(S), other(_).";
    assert_eq!(mutable(source, true), "bump make");
    assert_eq!(mutable(source, false), "bump main make other");
}

#[test]
fn recursion_on_integers_is_a_plain_function() {
    let source = "main(F) :- fib(20, F).\nfib(N, N) :- N < 2.\nfib(N, F) :- N >= 2, A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.";
    assert_snapshot!(specialised(source));
}

#[test]
fn a_list_is_built_in_a_loop() {
    assert_snapshot!(specialised(
        "twice([], []).\ntwice([X|Xs], [X, X|Ys]) :- twice(Xs, Ys)."
    ));
}

#[test]
fn a_generator_tests_before_it_builds() {
    let source = "all(L, Rs) :- findall(R, pick(3, L, R), Rs).\npick(X, [X|Xs], Xs).\npick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).";
    assert_snapshot!(specialised(source));
}

#[test]
fn a_sieve_serves_every_answer_of_a_generator() {
    let source = "pair(L, A) :- select(A, L, R), B is 9 - A, select(B, R, _), !.";
    assert_snapshot!(specialised(source));
}

#[test]
fn a_cut_stops_a_search_from_its_closure() {
    let source = "big(L, X) :- in(X, L), X > 9, !.\nin(X, [X|_]).\nin(X, [_|Xs]) :- in(X, Xs).";
    assert_snapshot!(specialised(source));
}

#[test]
fn known_closures_and_lambdas_need_no_meta_call() {
    assert_snapshot!(specialised(
        "scale(K, Xs, Ys) :- maplist([X, Y]>>(Y is K * X), Xs, Ys)."
    ));
}

#[test]
fn aggregation_over_a_range_is_a_loop() {
    assert_snapshot!(specialised(
        "odd(N, C) :- aggregate_all(count, (between(1, N, X), X mod 2 =:= 1), C)."
    ));
}

#[test]
fn floats_and_structures_stay_unboxed_across_an_inlined_call() {
    let source = "main(N) :- norms([1.5, 2.5], N).\nnorms([], 0.0).\nnorms([X|Xs], N) :- square(v(X, X), S), norms(Xs, M), N is M + sqrt(S).\nsquare(v(X, Y), S) :- S is X * X + Y * Y.";
    assert_snapshot!(specialised(source));
}

#[test]
fn explanations_give_modes_or_a_reason() {
    let source = "main :- len([a], N), write(N), colour(_).\nlen([], 0).\nlen([_|T], N) :- len(T, M), N is M + 1.\ncolour(red).\ncolour(blue).\nroll(X) :- X is random(6).\nask(G) :- ( call(G) *-> true ; fail ).\nwait([]).\nwait([X|Xs]) :- ( var(X) -> freeze(X, fail) ; true ), wait(Xs).";
    assert_snapshot!(explain(&load(source), &Options::default()));
}

#[test]
fn inference_finds_modes_and_determinism() {
    let source = "main(_, N) :- len([a], N), findall(X, in(X, [a]), _).\nlen([], 0).\nlen([_|T], N) :- len(T, M), N is M + 1.\nin(X, [X|_]).\nin(X, [_|T]) :- in(X, T).";
    let program = normalise(&load(source), &Settings::default(), None).unwrap();
    let analysis = analyse(&program);
    let heat = &Heat::of(&program, &analysis, None, None);
    let inference = infer(
        &program,
        &analysis,
        Callers {
            declared: &[],
            profile: None,
            heat,
        },
    );
    let compiled = inference.entries.compiled.iter();
    let found: Vec<String> = compiled
        .map(|&id| describe(&program, &inference.versions[id]))
        .collect();
    assert_eq!(
        found,
        [
            "`main(+, -int)`: at most one answer",
            "`len(+, -int)`: at most one answer",
            "`in(-, +)`: any number of answers",
            // For a caller whose result is not private.
            "`main(+, ?)`: at most one answer",
            "`len(+, ?)`: at most one answer"
        ]
    );
}

/// Lowering reports a version that differs from its summary, as a late widening could make one.
#[test]
fn lowering_agrees_with_inference_when_calls_share_a_mode() {
    let loaded = load(
        "main(L, N) :- append(L, [a], A), append(X, Y, A), append(Y, X, [_|T]), append([Z], T, B), Z = 1, length(B, N), !.",
    );
    for limit in 0..3 {
        let mut options = Options::default();
        options.settings.thresholds.most_modes = limit;
        assert!(!lowered(&loaded, &options).unwrap().specialised.is_empty());
    }
}

#[test]
fn a_declared_mode_gets_a_version() {
    let loaded = load("last_of(X, [X]) :- !.\nlast_of(X, [_|T]) :- last_of(X, T).");
    let entry_modes = vec![EntryMode {
        name: "last_of".to_owned(),
        inputs: vec![false, true],
    }];
    let rust = compile(
        &loaded,
        &Options {
            entry_modes,
            ..Options::default()
        },
    )
    .unwrap();
    assert!(
        rust.contains("`last_of(-, +)`: at most one answer"),
        "{rust}"
    );
}

#[test]
fn constraints_on_known_integers_are_plain_arithmetic() {
    let source = ":- use_module(library(clpfd)).\nsum(0, 0).\nsum(N, S) :- N #> 0, M #= N - 1, sum(M, R), S #= R + N.";
    let explained = explain(&load(source), &Options::default());
    assert!(explained.contains("at most one answer"), "{explained}");
}

/// The predicates that `check --explain` says are left to the interpreter.
fn interpreted(loaded: &LoadedProgram, options: &Options) -> Vec<String> {
    let all = explanations(loaded, options).unwrap().into_iter();
    let left = all.filter(|it| it.lines.iter().any(|line| line.contains("interpreter")));
    left.map(|it| it.indicator).collect()
}

const TWO_JOBS: &str = "count(0) :- !.\ncount(N) :- M is N - 1, count(M).\nwalk([]).\nwalk([X|Xs]) :- write(X), walk(Xs).\n\
    first :- count(9000).\nsecond :- walk([a]).";

#[test]
fn only_a_budget_leaves_the_users_code_to_the_interpreter() {
    let (loaded, mut options) = (load(TWO_JOBS), Options::default());
    assert_eq!(interpreted(&loaded, &options), [""; 0]);
    options.settings.thresholds.most_cold_general = 0;
    options.main_goal = parse_term("first", &loaded.syntax).ok();
    assert_eq!(interpreted(&loaded, &options), ["second/0", "walk/1"]);
    options.is_all_native = true;
    assert_eq!(interpreted(&loaded, &options), [""; 0]);
}

fn trained(loaded: &LoadedProgram, goal: &str) -> Options {
    Options {
        profile: Some(train(loaded, goal).unwrap().profile),
        ..Options::default()
    }
}

#[test]
fn training_builds_only_what_it_found_hot() {
    let loaded = load(TWO_JOBS);
    let rust = compile(&loaded, &trained(&loaded, "first")).unwrap();
    assert!(
        rust.contains("fn count_i(") && !rust.contains("fn walk"),
        "{rust}"
    );
}

#[test]
fn training_finds_modes_and_closures_that_the_source_hides() {
    let loaded = load(
        "sum(S, _, []) :- !, S = 0.\nsum(S, F, [X|Xs]) :- sum(T, F, Xs), call(F, X, Y), S is T + Y.\ntwice(X, Y) :- Y is 2 * X.",
    );
    let found = "specialised for sum(-int, twice, +)";
    assert!(!explain(&loaded, &Options::default()).contains(found));
    let text = explain(
        &loaded,
        &trained(
            &loaded,
            "numlist(1, 50, L), forall(between(1, 500, _), sum(_, twice, L))",
        ),
    );
    assert!(text.contains(found), "{text}");
}

#[test]
fn a_training_goal_that_does_not_succeed_is_reported_and_still_counts() {
    let loaded = load(TWO_JOBS);
    for (ending, told) in [
        ("fail", "failed"),
        ("throw(x)", "stopped: "),
        ("halt(3)", "halted with status 3"),
    ] {
        let training = train(&loaded, &format!("first, {ending}")).unwrap();
        assert!(training.warning.unwrap().contains(told));
        assert!(
            training
                .profile
                .iter()
                .any(|(key, samples)| key.name == "count" && !samples.is_empty())
        );
    }
}

#[test]
fn an_edit_changes_one_section_of_a_large_program() {
    let source = |edited: &str| {
        let clause = |it| {
            format!("p{it}([X|T], f(X, k{it}, R), g({it})) :- p{it}(T, R, _), write(h(a{it})).\n")
        };
        (0..700).map(clause).collect::<String>() + edited
    };
    let sections = |edited| {
        let options = Options {
            is_read: false,
            optimise: false,
            ..Options::default()
        };
        let generated = generate(&load(&source(edited)), &options).unwrap();
        Vec::from_iter(generated.files.into_iter().map(|it| (it.path, it.rust)))
    };
    let (before, after) = (sections(""), sections("p350a(added(atom)) :- nl."));
    assert!(before.len() > 10);
    assert_eq!(after.iter().filter(|it| !before.contains(it)).count(), 1);
}

#[test]
fn a_goal_in_a_comment_stays_a_comment() {
    let rust = compile(
        &load("p :- write('a\\nb\\x202e\\'), nl."),
        &Options::default(),
    )
    .unwrap();
    assert!(rust.contains("// write('a\\nb"), "{rust}");
    syn::parse_file(&rust).unwrap();
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let source = "main :- setof(X-Y, (member(X, [c, b]), select(Y, [1, 2.5, \"s\"], _)), L), maplist(write, L).";
    assert_eq!(
        compile(&load(source), &Options::default()).unwrap(),
        compile(&load(source), &Options::default()).unwrap()
    );
}

#[test]
fn control_nested_too_deep_is_refused_with_its_place() {
    let source = format!("\np :- {}true.", "\\+ ".repeat(600));
    let error = compile(&load(&source), &Options::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "test.pl:2: control constructs nest more than 500 deep"
    );
}
