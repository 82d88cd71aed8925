//! Writing and debugging a program: loading again, scripts, backtraces, the tracer and its trees.

use std::fs;

use insta::assert_snapshot;
use tempfile::TempDir;

use crate::support::{ferrolog, outcome, outcome_with_input, transcript};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn typed(folder: &TempDir, line: &[&str], input: &str) -> String {
    outcome_with_input(ferrolog(line).current_dir(folder), input).shown()
}

/// A query that gives a file a new text.
fn edit(name: &str, text: &str) -> String {
    format!("open('{name}', write, _S), write(_S, '{text}\\n'), close(_S).\n")
}

#[test]
fn loading_again_replaces_what_a_file_defined() {
    let main = ":- use_module(shapes).\n:- include(part).\n:- multifile(item/1).\n:- dynamic(seen/1).\n\
                item(main).\nseen(1).\nold.\n";
    let input = [
        "sides(N), part(P), findall(I, item(I), L).\nmake.\n",
        &edit("shapes.pl", ":- module(shapes, [sides/1]). sides(4)."),
        &edit("part.pl", "part(new)."),
        "make.\nsides(N), part(P), findall(I, item(I), L), findall(S, seen(S), M).\n",
        &edit(
            "main.pl",
            ":- multifile(item/1). item(edited). go(X) :- sieds(_).",
        ),
        "[main].\nold.\nfindall(I, item(I), L).\n",
    ]
    .concat();
    let shown = [&[][..], &["run", "--interpret"]].map(|command| {
        let folder = folder_with(&[
            ("main.pl", main),
            ("part.pl", "part(first).\n"),
            ("shapes.pl", ":- module(shapes, [sides/1]).\nsides(3).\n"),
            ("other.pl", ":- multifile(item/1).\nitem(other).\n"),
        ]);
        typed(
            &folder,
            &[command, &["main.pl", "other.pl"]].concat(),
            &input,
        )
    });
    assert_eq!(shown[0], shown[1]);
    assert_snapshot!(shown[0]);
}

#[test]
fn the_toplevel_opens_in_spite_of_errors_and_runs_no_main_goal() {
    let source = ":- initialization(main, main).\nmain :- write(ran).\ngood.\n";
    let folder = folder_with(&[("a.pl", source), ("b.pl", &format!("{source}bad(.\n"))]);
    assert_eq!(typed(&folder, &["a"], "good.\n"), "true.\n");
    let shown = typed(&folder, &["b.pl"], "good.\n");
    assert!(shown.starts_with("true.\n! error: syntax error"), "{shown}");
    assert_eq!(shown.matches("error:").count(), 2, "{shown}");
    let refused = typed(&folder, &["biuld", "a.pl"], "");
    assert!(refused.contains("`biuld` is neither a file nor one of the commands: build"));
}

#[test]
fn a_script_gets_the_words_after_it() {
    let source = "#!/usr/bin/env ferrolog\n:- initialization(main, main).\n\
                  main(Words) :- writeq(Words-\"s\"), nl, Words \\== [].\n";
    let folder = folder_with(&[("echo", source)]);
    let line = ["--dialect", "swi", "echo", "--help", "run", "--", "echo"];
    assert_eq!(typed(&folder, &line, ""), "['--help',run,--,echo]-\"s\"\n");
    assert_eq!(
        typed(&folder, &["echo"], ""),
        "[]-[115]\n! error: the main goal `main` failed\n[status 1]\n"
    );
}

#[test]
fn errors_say_where() {
    let goals = [
        "bill([tea-2, cake-three], _)",
        "after_collecting(f([a, b]))",
        "setup_call_cleanup(true, catch(second(1, x), other, true), true)",
        "maplist(misspelt, [1, 2])",
        "larger(a, 1, _)",
        "count_down(100)",
        "count_down(5000)",
        "nest(a)",
    ];
    let lines = goals.map(|goal| ["-g", goal]);
    let run = |options: &[&str]| {
        let mut command = ferrolog(&["run", "--interpret", "faults.pl", "--memory-limit", "2M"]);
        command.args(options);
        command
    };
    assert_snapshot!(transcript(run, &lines.each_ref().map(|line| &line[..])));
}

#[test]
fn a_hot_predicate_shows_its_arguments_again_in_the_next_query() {
    let input = "count_down(5000).\ncount_down(1).\n";
    let errors = outcome_with_input(&mut ferrolog(&["faults.pl"]), input).errors;
    assert!(errors.contains("count_down(1)"), "{errors}");
}

#[test]
fn the_toplevel_names_aliases_and_knows_the_manual() {
    let input = "X = Y, Y = Z, W = f(X, _).\nread(X), member(Y, [1, 2]).\nfoo.\n;\n\
                 help(append/3).\nhelp(nonesuch).\napropos(sumlist).\nlenght([], _).\n";
    assert_snapshot!(outcome_with_input(&mut ferrolog(&[]), input).shown());
}

#[test]
fn ports() {
    let queries = [
        "size(X, S)",
        "join(X, Y, [1])",
        "maplist(join([]), [a], L), setof(X, Y^edge(X, Y), Xs)",
        "path(a, X)",
        "catch(size(x, _), _, true)",
    ];
    let lines = queries.map(|query| ["trace", "traced.pl", "-q", query]);
    assert_snapshot!(transcript(
        ferrolog,
        &lines.each_ref().map(|line| &line[..])
    ));
}

#[test]
fn stepping() {
    let input = "trace, join(X, Y, [1]).\n\n\n;\n\nc\ng\nr\ns\n\nf\n\nnotrace.\n\
                 spy(edge/2).\nsize(X, S).\ng\nl\nn\n\
                 nospyall, leash(-exit), debugging.\nhalfway(X).\n\na\nleash(sideways).\n";
    assert_snapshot!(outcome_with_input(&mut ferrolog(&["traced.pl"]), input).shown());
}

/// The texts of a query's tree, in the order of its nodes.
fn drawn(options: &[&str]) -> String {
    let folder = folder_with(&[]);
    let picture = folder.path().join("tree.svg");
    let mut command = ferrolog(&["trace", "traced.pl", "--tree"]);
    let ended = outcome(command.arg(&picture).args(options));
    let svg = fs::read_to_string(picture).unwrap();
    let texts = svg
        .lines()
        .filter_map(|it| Some(it.strip_suffix("</text>")?.split_once('>')?.1));
    format!(
        "{}\n{}{:?}\n",
        Vec::from_iter(texts).join(" | "),
        ended.errors,
        ended.status
    )
}

#[test]
fn trees() {
    let lines: [&[&str]; 5] = [
        &["-q", "size(X, S)"],
        &["-q", "X = '<b>&'"],
        &["-q", "join(X, _, _)", "--limit", "1"],
        &["-q", "join(X, _, _), fail", "--tree-size", "4"],
        &["-q", "catch(size(x, _), _, true)"],
    ];
    assert_snapshot!(lines.map(drawn).join("\n"));
}

#[test]
fn the_picture_in_the_manual_is_current() {
    let folder = folder_with(&[]);
    let picture = folder.path().join("tree.svg");
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut command = ferrolog(&["trace", "prolog_src/family.pl", "prolog_src/data/family.pl"]);
    command
        .args(["-q", "sister(betty, Who)", "--tree"])
        .arg(&picture);
    assert_eq!(outcome(command.current_dir(&root)).status, Some(0));
    assert!(fs::read(picture).unwrap() == fs::read(root.join("docs/search-tree.svg")).unwrap());
}

/// Keeping frames for backtraces, and tracing, must change no answer.
#[test]
fn programs_print_the_same_when_they_are_watched() {
    let programs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/programs");
    let traced = "assertz(uncalled), spy(uncalled), main";
    for (name, goal) in [
        ("tabling/well_founded", "main"),
        ("tabling/incremental", "main"),
        ("tabling/well_founded", traced),
        ("semantics/cut_and_control", "main"),
        ("semantics/cut_and_control", traced),
        ("semantics/determinism", traced),
        ("semantics/exceptions_and_effects", traced),
    ] {
        let file = programs.join(name);
        let ended =
            outcome(ferrolog(&["run", "--interpret", "-g", goal]).arg(file.with_extension("pl")));
        assert_eq!(
            ended.output,
            fs::read_to_string(file.with_extension("out")).unwrap(),
            "{name}"
        );
    }
}
