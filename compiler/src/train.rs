//! Training: runs a goal in the interpreter, to learn what is hot.

use std::{env, io};

use ferrolog_core::control::{self, Solution};
use ferrolog_core::database::samples::{self, Profile};
use ferrolog_core::explanation::explain;
use ferrolog_core::streams::{self, STREAMS, Stream, StreamId};
use ferrolog_core::text;
use ferrolog_loader::LoadedProgram;
use ferrolog_machine::{Machine, Program};
use ferrolog_syntax::{Tree, parse_term};

use crate::error::Error;

/// A run is stopped after so many samples, which is some 30 million calls.
const MOST_SAMPLES: usize = 250_000;

/// What a training run has learnt.
pub struct Training {
    /// The calls that it sampled.
    pub profile: Profile,
    /// How the goal ended, unless it succeeded.
    pub warning: Option<String>,
}

/// Starts the program up and runs a goal, with no input, and with its output dropped.
pub fn train(loaded: &LoadedProgram, goal: &str) -> Result<Training, Error> {
    let tree = parse_term(goal, &loaded.syntax).map_err(|error| {
        Error::input(format!(
            "error: the training goal `{goal}` has a syntax error: {}",
            error.message
        ))
    })?;
    let program = Program::interpreted(loaded.dialect, loaded.image.clone().leak());
    let mut machine = ferrolog_loader::new_machine(Box::leak(Box::new(program)));
    let table = &mut machine.services[&STREAMS];
    table.replace(
        StreamId::INPUT,
        Stream::reading("user_input", Box::new(io::empty())),
    );
    table.replace(
        StreamId::OUTPUT,
        Stream::writing("user_output", Box::new(io::sink())),
    );
    table.replace(
        StreamId::ERROR,
        Stream::writing("user_error", Box::new(io::sink())),
    );
    samples::start(&mut machine, MOST_SAMPLES);
    let folder = env::current_dir();
    let ending = run(&mut machine, &tree);
    let _ = streams::flush_streams(&mut machine);
    // The goal may have moved, and the build's paths are relative.
    folder.and_then(env::set_current_dir).map_err(|error| {
        Error::input(format!(
            "error: cannot return to the working folder after training: {error}"
        ))
    })?;
    let warning = ending.map(|it| {
        format!("the training goal `{goal}` {it}; the build goes on with what it learnt")
    });
    Ok(Training {
        profile: samples::finish(&mut machine),
        warning,
    })
}

/// How the run ended, if not in success.
fn run(machine: &mut Machine, goal: &Tree) -> Option<String> {
    let mut solution = ferrolog_loader::start(machine);
    if solution == Solution::Found {
        solution = match text::term_from_tree(machine, goal) {
            Ok((goal, _)) => control::once(machine, goal),
            Err(_) => Solution::Exception(machine.ball),
        };
    }
    Some(match solution {
        Solution::Found => return None,
        Solution::Exhausted => "failed".into(),
        Solution::Exception(ball) => format!("stopped: {}", explain(machine, ball).message),
        Solution::Halt(status) => format!("halted with status {status}"),
        Solution::Interrupted => "was stopped, having run for long enough".into(),
        Solution::Aborted => "was aborted".into(),
    })
}
