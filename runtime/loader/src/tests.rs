//! What the compiler is handed, and what an engine makes of the image.

use std::collections::BTreeSet;

use ferrolog_core::control::{self, Solution};
use ferrolog_core::modules::{Indicator, is_library};
use ferrolog_core::streams::{STREAMS, Stream, StreamId};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_machine::Program;
use ferrolog_syntax::{Dialect, Tree};

use super::library::Library;
use super::names::library_target;
use super::resolve::library_clauses;
use super::{LoadedProgram, Origin, load_texts, noweb, start};

fn load(texts: &[&str]) -> LoadedProgram {
    let names: Vec<String> = (0..texts.len()).map(|at| format!("{at}.pl")).collect();
    let texts: Vec<_> = names
        .iter()
        .map(String::as_str)
        .zip(texts.iter().copied())
        .collect();
    load_texts(&texts, Dialect::Gnu).unwrap_or_else(|errors| panic!("{errors}"))
}

fn text_of(tree: &Tree) -> String {
    let mut machine = crate::new_machine(Program::empty(Dialect::Gnu));
    let (term, _) = text::term_from_tree(&mut machine, tree).unwrap();
    text::clause_text(&mut machine, term).unwrap()
}

/// The user's clauses as the compiler gets them.
fn resolved(texts: &[&str]) -> String {
    let program = load(texts);
    let own = program
        .predicates
        .values()
        .filter(|predicate| predicate.origin == Origin::User);
    own.flat_map(|predicate| &predicate.clauses)
        .map(|clause| text_of(&clause.term))
        .collect()
}

/// What start-up and then a goal write, to both streams.
fn output(source: &str, goal: &str) -> String {
    let mut machine = crate::new_machine(load(&[source]).into_interpreted());
    let streams = [StreamId::OUTPUT, StreamId::ERROR];
    for id in streams {
        machine.services[&STREAMS].replace(id, Stream::memory_output());
    }
    assert_eq!(start(&mut machine), Solution::Found);
    let (goal, ..) = text::parse_text(&mut machine, goal).unwrap();
    let ending = match control::once(&mut machine, goal) {
        Solution::Found => String::new(),
        Solution::Exception(ball) => {
            text::term_to_text(&mut machine, ball, &WriteOptions::QUOTED).unwrap()
        }
        other => format!("{other:?}"),
    };
    streams
        .map(|id| machine.services[&STREAMS].take_text(id).unwrap())
        .concat()
        + &ending
}

#[test]
fn the_compiler_gets_goals_as_written() {
    let module = ":- module(m, [each/2, show/1]).
        :- meta_predicate((each(1, ?), show(0))).
        each(G, L) :- maplist(G, L), maplist(own, L), later(L).
        show(G) :- write(G).
        own(G) :- G, assertz(seen(G)).";
    let user = "own(_).
        go(G) :- each(own, []), each(G, []), each([X]>>member(X, []), []), show(member(_, [])),
            m:own(G), setof(X, Y^member(X-Y, []), _).
        parse(L) :- phrase(digit, L).
        digit --> [0], !, \\+ digit.";
    insta::assert_snapshot!(resolved(&[module, user]));
}

#[test]
fn matching_rules_do_not_bind_the_caller() {
    let source = ":- expects_dialect(swi). p([X|_], X), X > 0 => true. p(L, _), L = f(a) => fail.";
    insta::assert_snapshot!(resolved(&[source]));
}

#[test]
fn only_reached_library_code_is_compiled() {
    let program = load(&["reverse(_, mine). go(L) :- last(L, _)."]);
    let has = |module, name| {
        program
            .predicates
            .contains_key(&Indicator::new(module, name, 2))
    };
    assert!(has("$library/lists", "last") && has("user", "reverse"));
    assert!(!has("$library/lists", "reverse") && !has("$library/lists", "permutation"));
}

#[test]
fn the_same_sources_give_the_same_image() {
    let source = ":- dynamic(a/1, b/1). :- dynamic([c/1, d/1]). e. f. g :- assertz(h), i, j.";
    assert_eq!(load(&[source]).image, load(&[source]).image);
}

#[test]
fn every_library_name_is_defined() {
    let mut missing = BTreeSet::new();
    for library in Library::all() {
        for &(name, arity) in library.exports {
            if library_target(&crate::HOOKS, library, name, arity).is_none() {
                missing.insert(format!("{} exports {name}/{arity}", library.path));
            }
        }
        for packed in library.predicates {
            let (_, references) = library_clauses(&crate::HOOKS, library, packed, true);
            for call in references {
                let is_resolved = !is_library(&call.module);
                if call.target.is_undefined() && !is_resolved {
                    missing.insert(format!(
                        "{} calls {}/{}",
                        library.path, call.name, call.arity
                    ));
                }
            }
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn directives_warn_and_start_up_goes_on() {
    let source =
        ":- initialization(write(last)).\n:- fail.\n:- atom_length(_, _).\n:- write(first).\n";
    insta::assert_snapshot!(output(source, "nl"));
}

#[test]
fn what_a_hook_stores_lasts_and_what_it_writes_does_not() {
    let source =
        "term_expansion(note(X), []) :- write(noise), assertz(noted(X)). note(1). note(2).";
    assert_eq!(output(source, "findall(X, noted(X), L), write(L)"), "[1,2]");
}

#[test]
fn text_adds_to_awaited_predicates_only() {
    let source = "rule(X) :- fact(X).";
    let twice = "'$consult_text'('fact(1).'), '$consult_text'('fact(2).'), findall(X, rule(X), L), write(L)";
    assert_eq!(output(source, twice), "[1,2]");
    let refused = output(source, "'$consult_text'('rule(3).')");
    assert!(
        refused.starts_with("error(permission_error(modify,static_procedure,rule/1),"),
        "{refused}"
    );
    assert!(refused.contains(":- dynamic(rule/1)."), "{refused}");
    assert_eq!(
        output(
            source,
            "'$consult_text'(':- write(a). :- halt(3). :- write(b).')"
        ),
        "aHalt(3)"
    );
}

#[test]
fn a_program_finds_its_sources() {
    let source = ":- prolog_load_context(directory, D), assertz(home(D)). own.";
    let goal = "home(D), source_file(own, F), source_file(F), \\+ prolog_load_context(_, _), write(D), write(+), write(F)";
    let folder = std::env::current_dir().unwrap();
    let expected = format!("{}+{}", folder.display(), folder.join("0.pl").display());
    assert_eq!(output(source, goal), expected);
}

#[test]
fn cyclic_goals_are_errors() {
    for goal in ["B = ([a], B), phrase(B, _)", "G = m:G, G"] {
        assert!(output("", goal).contains("acyclic_term"), "{goal}");
    }
}

#[test]
fn deep_clauses_need_no_native_stack() {
    let depth = 20_000;
    let source = format!(
        ":- expects_dialect(swi). :- module(m, []).\na :- {}true{}.\nb --> {}[].\nc({}x{}) => true.",
        "\\+ (".repeat(depth),
        ")".repeat(depth),
        "b, ".repeat(depth),
        "f(".repeat(depth),
        ")".repeat(depth),
    );
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    let loaded = thread.spawn(move || load(&[&source]).predicates.len());
    assert_eq!(loaded.unwrap().join().unwrap(), 3);
}

#[test]
fn noweb_extraction_agrees_with_notangle() {
    // The expected text is the output of `notangle -Rsample.pl sample.nw`.
    let source = include_str!("testdata/sample.nw");
    let (text, _) = noweb::tangle(source, "sample.pl").unwrap();
    assert_eq!(text, include_str!("testdata/sample.tangled"));
}
