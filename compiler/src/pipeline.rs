//! The passes, in order.

use std::fmt::Write;

use ferrolog_loader::LoadedProgram;

use crate::Error;
use crate::analyse::{Analysis, analyse};
use crate::emit::emit;
use crate::ir::Unit;
use crate::lower::{EntryMode, Specialisation, lower, specialise};
use crate::normalise::normalise;
use crate::prolog::{Program, Role};
use crate::settings::Settings;
use crate::transform::{add_dispatchers, flatten, inline, outline, outline_searches};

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
    let program = normalise(loaded, &options.settings)?;
    let analysis = analyse(&program);
    let (program, specialisation) = if options.optimise {
        optimise(program, &analysis, options)
    } else {
        (program, Specialisation::default())
    };
    Ok(lower(
        &flatten(program),
        specialisation,
        analysis.uses_floats,
    ))
}

fn optimise(program: Program, analysis: &Analysis, options: &Options) -> (Program, Specialisation) {
    let mut program = add_dispatchers(outline(program, analysis), analysis);
    let specialised = |program: &Program| {
        let mut analysis = analyse(program);
        let inlined = inline(program.clone(), &mut analysis);
        (
            specialise(&inlined, &analysis, &options.entry_modes),
            analysis,
        )
    };
    let (mut specialisation, analysis) = specialised(&program);
    if outline_searches(&mut program, &analysis, &specialisation.searches) {
        specialisation = specialised(&program).0;
    }
    (program, specialisation)
}

/// For each of the user's predicates, the versions that it gets, or why it gets none.
pub fn explain(loaded: &LoadedProgram) -> String {
    let explained = on_large_stack(|| {
        let program = normalise(loaded, &Settings::default())?;
        let analysis = analyse(&program);
        let (program, specialisation) = optimise(program, &analysis, &Options::default());
        let mut text = String::new();
        for id in program
            .ids()
            .filter(|&id| matches!(program[id].role, Role::User | Role::Auxiliary))
        {
            let lines = specialisation.explanations.get(&id).into_iter().flatten();
            let _ = writeln!(text, "{}", program[id].indicator());
            lines.for_each(|line| text += &format!("    {}\n", line.replace('`', "")));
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
