//! The passes, in order.

use std::fmt::Write;

use ferrolog_loader::LoadedProgram;

use crate::analyse::{Analysis, analyse};
use crate::emit::emit;
use crate::error::Error;
use crate::infer::{EntryMode, Inference, explanation, infer};
use crate::ir::Unit;
use crate::lower::{Specialisation, lower, lower_versions};
use crate::normalise::normalise;
use crate::prolog::{Program, Role};
use crate::settings::Settings;
use crate::transform::{
    add_dispatchers, annotate, call_by_parts, flatten, inline, inline_leaves, outline,
};

/// The passes recurse over terms and control constructs, whose depth normalising has bounded.
const STACK_BYTES: usize = 256 << 20;

/// How to compile.
#[derive(Clone, Debug)]
pub struct Options {
    /// Whether to make specialised versions.
    pub optimise: bool,
    /// Modes to specialise for, beside those that the program shows.
    pub entry_modes: Vec<EntryMode>,
    /// What only tests change.
    pub settings: Settings,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            optimise: true,
            entry_modes: Vec::new(),
            settings: Settings::default(),
        }
    }
}

/// The Rust items of a program, among them `pub static PROGRAM`.
pub fn compile(loaded: &LoadedProgram, options: &Options) -> Result<String, Error> {
    let thresholds = &options.settings.thresholds;
    on_large_stack(|| emit(&lowered(loaded, options)?, &loaded.image, thresholds))
}

pub(crate) fn lowered(loaded: &LoadedProgram, options: &Options) -> Result<Unit, Error> {
    let mut program = normalise(loaded, &options.settings)?;
    let analysis = analyse(&program);
    let mut specialisation = Specialisation::default();
    if options.optimise {
        let found;
        (program, found) = optimise(program, &analysis, options);
        specialisation = lower_versions(&found.program, &found.analysis, found.inference)?;
        program = inline_leaves(program);
    }
    Ok(lower(
        &flatten(annotate(program)),
        specialisation,
        analysis.uses_floats,
    ))
}

/// The program for general code, and what specialised code is made from.
fn optimise(program: Program, analysis: &Analysis, options: &Options) -> (Program, Inferred) {
    let program = add_dispatchers(outline(call_by_parts(program), analysis), analysis);
    let found = inferred(&program, options);
    (program, found)
}

/// A copy of the program for specialised code, with what is known of it.
struct Inferred {
    program: Program,
    analysis: Analysis,
    inference: Inference,
}

fn inferred(program: &Program, options: &Options) -> Inferred {
    let mut analysis = analyse(program);
    let program = annotate(inline(program.clone(), &mut analysis));
    let inference = infer(&program, &analysis, &options.entry_modes);
    Inferred {
        program,
        analysis,
        inference,
    }
}

/// For each of the user's predicates, the versions that it gets, or why it gets none.
pub fn explain(loaded: &LoadedProgram) -> String {
    let explained = on_large_stack(|| {
        let program = normalise(loaded, &Settings::default())?;
        let analysis = analyse(&program);
        let (program, found) = optimise(program, &analysis, &Options::default());
        let mut text = String::new();
        for id in program
            .ids()
            .filter(|&id| matches!(program[id].role, Role::User | Role::Auxiliary))
        {
            let _ = writeln!(text, "{}", program[id].indicator());
            for line in explanation(&found.program, &found.analysis, &found.inference, id) {
                let _ = writeln!(text, "    {}", line.replace('`', ""));
            }
        }
        Ok(text)
    });
    explained.unwrap_or_else(|error| format!("{error}\n"))
}

fn on_large_stack(work: impl FnOnce() -> Result<String, Error> + Send) -> Result<String, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work);
        let thread = thread.map_err(|error| {
            Error::limit(format!("cannot start the compiler's thread: {error}"))
        })?;
        thread
            .join()
            .unwrap_or_else(|_| Err(Error::bug("the compiler stopped unexpectedly".to_owned())))
    })
}
