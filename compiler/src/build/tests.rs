//! What a build script sees. The `generated` crate compiles and runs the output.

use std::fs::{self, File};
use std::time::SystemTime;

use insta::assert_snapshot;
use tempfile::TempDir;

use super::{Build, cargo};

/// A build of the first of some files, in a folder of their own.
fn project(files: &[(&str, &str)]) -> (TempDir, Build) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut build = Build::new();
    build.file(folder.path().join(files[0].0)).out_dir(&folder);
    (folder, build)
}

fn relative(text: impl ToString, folder: &TempDir) -> String {
    let prefix = format!("{}/", folder.path().display());
    text.to_string().replace(&prefix, "")
}

#[test]
fn exports_become_typed_documented_functions() {
    let source = ":- dynamic(seen/1).\n\
        shortestPath(From, To, Path, 1.0) :- Path = [From, To].\n\
        move(Type, Engine, Type, Engine).\n\
        ready.\n";
    let (folder, mut build) = project(&[("main.pl", source)]);
    build
        .export("shortestPath(+atom, +list(list(atom)), -list(int), -float)")
        .export("move(+int, +term, +list(float), -term)")
        .export_as("has_seen", "seen(+list(atom))")
        .export("ready");
    build.compile("main").unwrap();
    let rust = fs::read_to_string(folder.path().join("main.rs")).unwrap();
    let functions = &rust[rust.find("#[allow").unwrap()..rust.find("#[doc(hidden)]").unwrap()];
    assert_snapshot!(functions);
}

#[test]
fn every_faulty_export_is_reported() {
    let (_folder, mut build) = project(&[
        (
            "main.pl",
            ":- use_module(a), use_module(b).\np(1).\nengine.\nself.\n",
        ),
        ("a.pl", ":- module(a, []).\nq(1).\n"),
        ("b.pl", ":- module(b, []).\nq(2).\n"),
    ]);
    let accepted = ["p(-int)", "a:q(-int)"];
    let refused = [
        "missing(+atom)",
        "p(+int, -int)",
        "p(int)",
        "p(-integer)",
        "p(-int",
        "p/1",
        "p(+int)",
        "q(-int)",
        "engine",
        "self",
    ];
    for signature in accepted.into_iter().chain(refused) {
        build.export(signature);
    }
    assert_snapshot!(build.compile("main").unwrap_err());
}

#[test]
fn errors_are_rendered_with_their_source_and_nothing_is_written() {
    let (folder, build) = project(&[("main.pl", "p (1).\nq(2).\nr(3\n")]);
    assert_snapshot!(relative(build.compile("main").unwrap_err(), &folder));
    assert!(!folder.path().join("main.rs").exists());
}

#[test]
fn cargo_hears_of_every_file_and_warning() {
    let (folder, build) = project(&[
        ("main.pl", ":- include(part).\n:- ensure_loaded(other).\n"),
        ("part.pl", "p(X) :- later(X).\n"),
        ("other.pl", "q(Lonely).\n"),
    ]);
    build.compile("main").unwrap();
    assert_snapshot!(relative(
        cargo::instructions(&build.load().unwrap(), folder.path()),
        &folder
    ));
}

#[test]
fn cargo_hears_of_files_that_were_only_looked_for() {
    let source = ":- if(exists_source(absent)).\n:- elif(exists_source(present)).\n:- endif.\n\
                  :- if(exists_file('/no/such.txt')).\n:- endif.\n";
    let (folder, build) = project(&[("main.pl", source), ("present.pl", "")]);
    let told = relative(
        cargo::instructions(&build.load().unwrap(), folder.path()),
        &folder,
    );
    let watched = told
        .lines()
        .filter_map(|it| it.strip_prefix("cargo::rerun-if-changed="));
    assert_eq!(
        Vec::from_iter(watched),
        ["main.pl", "absent.pl", "present.pl", "/no/such.txt"]
    );
}

#[test]
fn conditions_see_the_target_platform() {
    let source = ":- if((current_prolog_flag(unix, false), current_prolog_flag(host_os, windows), \
                  current_prolog_flag(host_cpu, x86), current_prolog_flag(address_bits, 32))).\n\
                  foreign.\n:- endif.\n";
    let (_folder, build) = project(&[("main.pl", source)]);
    let platform = cargo::target(|name| match name.strip_prefix("CARGO_CFG_TARGET_")? {
        "OS" => Some("windows".into()),
        "ARCH" => Some("x86".into()),
        _ => Some("32".into()),
    });
    let loaded = ferrolog_loader::load_for(platform.as_ref(), &build.files, build.dialect, &[]);
    assert_eq!(loaded.unwrap().predicates.len(), 1);
}

#[test]
fn the_output_is_written_only_when_it_changes() {
    let (folder, mut build) = project(&[("main.pl", "p(1).\n")]);
    let path = folder.path().join("main.rs");
    let is_untouched =
        || fs::metadata(&path).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;
    build.compile("main").unwrap();
    let output = File::options().write(true).open(&path).unwrap();
    output.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    build.compile("main").unwrap();
    assert!(is_untouched());
    build.export("p(-int)").compile("main").unwrap();
    assert!(!is_untouched());
}

#[test]
fn a_build_needs_a_file_and_a_module_name() {
    let (folder, build) = project(&[("main.pl", "p(1).\n")]);
    assert_eq!(
        build.compile("../main").unwrap_err().to_string(),
        "error: `../main` cannot be the name of a Rust module"
    );
    let empty = Build::new().out_dir(&folder).compile("main");
    assert_eq!(
        empty.unwrap_err().to_string(),
        "error: there is nothing to compile: call `file`"
    );
}

#[test]
fn a_library_comes_from_a_named_folder() {
    let (folder, mut build) = project(&[(
        "main.pl",
        ":- use_module(library(greetings)).\nmain(X) :- greeting(X).\n",
    )]);
    let rust = || fs::read_to_string(folder.path().join("main.rs")).unwrap();
    build.compile("main").unwrap();
    assert!(!rust().contains("good_morning"));

    let pack = folder.path().join("pack");
    fs::create_dir(&pack).unwrap();
    let library = ":- module(greetings, [greeting/1]).\ngreeting(good_morning).\n";
    fs::write(pack.join("greetings.pl"), library).unwrap();
    build.library(&pack).compile("main").unwrap();
    assert!(rust().contains("good_morning"));
}

#[test]
fn a_folder_loads_on_use_and_leaves_out_what_needs_c() {
    let (folder, mut build) = project(&[(
        "main.pl",
        ":- use_module(library(native)).\nmain(X) :- greeting(X).\n",
    )]);
    let pack = folder.path().join("pack");
    fs::create_dir(&pack).unwrap();
    for (name, text) in [
        ("INDEX.pl", "index((greeting), 1, greetings, greetings).\n"),
        (
            "greetings.pl",
            ":- module(greetings, [greeting/1]).\ngreeting(good_morning).\n",
        ),
        (
            "native.pl",
            ":- module(native, []).\n:- use_foreign_library(foreign(n)).\nnot ( Prolog.\n",
        ),
    ] {
        fs::write(pack.join(name), text).unwrap();
    }
    build.library(&pack).compile("main").unwrap();
    let rust = fs::read_to_string(folder.path().join("main.rs")).unwrap();
    assert!(rust.contains("good_morning"));
}
