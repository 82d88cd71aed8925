//! Whole games of Hunt the Wumpus, played from the scripts in `tests/wumpus/`.
//!
//! The first line of `NAME.in` is a comment with the goal, and the rest is what the player types.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use ferrolog_runtime::control::{self, Solution};
use ferrolog_runtime::loader;
use ferrolog_runtime::machine::Machine;
use ferrolog_runtime::streams::{Stream, StreamId};
use ferrolog_syntax::Dialect;
use ferrolog_tests::{project, release_command};

struct Script {
    name: String,
    goal: String,
    input: String,
    expected: String,
}

fn in_game_folder(file: &str) -> PathBuf {
    project().join("prolog_src/wumpus").join(file)
}

fn sources() -> [PathBuf; 3] {
    ["wump.nw", "solve.pl", "draw.pl"].map(in_game_folder)
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The games, and a script for each committed drawing, which keeps it fresh.
fn scripts() -> Vec<Script> {
    let folder = fs::read_dir(project().join("tests/wumpus")).expect("the scripts' folder");
    let mut scripts: Vec<Script> = folder
        .map(|entry| entry.expect("a readable entry").path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| {
            let text = read(path.clone());
            let (header, input) = text.split_once('\n').expect("a first line");
            Script {
                name: path.display().to_string(),
                goal: header.trim_start_matches("% ").to_owned(),
                input: input.to_owned(),
                expected: read(path.with_extension("out")),
            }
        })
        .collect();
    assert!(!scripts.is_empty(), "no scripts were found");
    scripts.extend(["maze_1", "maze_2"].map(|maze| Script {
        name: format!("{maze}.svg"),
        goal: format!("draw_maze({maze})"),
        input: String::new(),
        expected: read(in_game_folder(&format!("{maze}.svg"))),
    }));
    scripts
}

#[test]
fn the_interpreted_game_follows_its_scripts() {
    let loaded =
        loader::load_program(&sources(), Dialect::Gnu).unwrap_or_else(|errors| panic!("{errors}"));
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    let program = loaded.into_interpreted();
    for script in scripts() {
        let mut machine = Machine::new(program);
        let streams = &mut machine.services.streams;
        streams.replace(StreamId::INPUT, Stream::memory_input(script.input));
        streams.replace(StreamId::OUTPUT, Stream::memory_output());
        assert_eq!(loader::start(&mut machine), Solution::Found);
        let (goal, ..) = machine.parse_text(&script.goal).expect("a goal");
        let solution = control::once(&mut machine, goal);
        let printed = machine.services.streams.take_text(StreamId::OUTPUT);
        assert_eq!(printed, Some(script.expected), "{}", script.name);
        assert_eq!(solution, Solution::Found, "{}", script.name);
    }
}

#[test]
#[ignore = "needs the release build of the command"]
fn the_compiled_game_follows_its_scripts() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let (game, typed) = (scratch.path().join("wump"), scratch.path().join("typed"));
    let mut build = Command::new(release_command());
    build.arg("build").args(sources()).arg("-o").arg(&game);
    assert!(build.status().expect("the command runs").success());
    for script in scripts() {
        fs::write(&typed, script.input).expect("the input can be written");
        let output = Command::new(&game)
            .args(["-g", &script.goal])
            .stdin(File::open(&typed).expect("the input can be read"))
            .output()
            .expect("the game runs");
        let printed = String::from_utf8_lossy(&output.stdout);
        assert_eq!(printed, script.expected, "{}", script.name);
        assert!(output.status.success(), "{}", script.name);
    }
}

#[test]
#[ignore = "needs noweb"]
fn noweb_extracts_the_program_and_the_document() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let [document, ..] = sources();
    fs::copy(document, scratch.path().join("wump.nw")).expect("the document can be copied");
    let mut noweb = Command::new("noweb");
    let output = noweb.arg("wump.nw").current_dir(&scratch).output();
    let output = output.expect("noweb is installed");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    assert!(read(scratch.path().join("wump.tex")).contains("\\nwbegincode"));
    let extracted = loader::load_program(&[scratch.path().join("wump.pl")], Dialect::Gnu)
        .unwrap_or_else(|errors| panic!("{errors}"));
    assert!(extracted.warnings.is_empty(), "{}", extracted.warnings);
}
