//! The passes, in order.

use std::collections::BTreeSet;
use std::fmt::Write;

use ferrolog_core::database::samples::Profile;
use ferrolog_core::modules::Indicator;
use ferrolog_loader::{LoadedProgram, reach};
use ferrolog_syntax::Tree;

use crate::analyse::{Analysis, Heat, analyse, find_transient};
use crate::emit::{ModuleFile, emit};
use crate::error::Error;
use crate::infer::{Callers, EntryMode, explanation, infer};
use crate::ir::Unit;
use crate::lower::{Specialisation, lower, lower_versions};
use crate::normalise::normalise;
use crate::prolog::{General, Program, Role};
use crate::settings::Settings;
use crate::tiers::{Findings, choose_tiers};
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
    /// Whether to leave nothing to the interpreter.
    pub is_all_native: bool,
    /// The goal that is all that the program will run.
    pub main_goal: Option<Tree>,
    /// What a training run has learnt.
    pub profile: Option<Profile>,
    /// Whether the Rust is laid out and has comments, which rustc alone does not need.
    pub is_read: bool,
    /// What only tests change.
    pub settings: Settings,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            optimise: true,
            entry_modes: Vec::new(),
            is_all_native: false,
            main_goal: None,
            profile: None,
            is_read: true,
            settings: Settings::default(),
        }
    }
}

/// A program as Rust.
pub struct Generated {
    /// Its items, among them `pub static PROGRAM`.
    pub rust: String,
    /// The modules of a large program that nobody reads. An edit changes few of them.
    pub files: Vec<ModuleFile>,
    /// The built-ins that it finds by name at run time.
    pub looked_up: BTreeSet<String>,
    /// The predicate that each of its marks stands for, counted from 1.
    pub marked: Vec<Indicator>,
}

impl Generated {
    /// Whether rustc should keep its work for the next build.
    pub fn is_incremental(&self) -> bool {
        !self.files.is_empty()
    }
}

/// Runs every pass.
pub fn generate(loaded: &LoadedProgram, options: &Options) -> Result<Generated, Error> {
    on_large_stack(|| {
        let unit = lowered(loaded, options)?;
        let (rust, files) = emit(
            &unit,
            &loaded.image,
            &options.settings.thresholds,
            options.is_read,
        )?;
        Ok(Generated {
            rust,
            files,
            looked_up: unit.looked_up,
            marked: unit.marked.into_iter().map(|it| it.0).collect(),
        })
    })
}

/// The Rust alone, which is all of it if it is read.
pub fn compile(loaded: &LoadedProgram, options: &Options) -> Result<String, Error> {
    generate(loaded, options).map(|it| it.rust)
}

pub(crate) fn lowered(loaded: &LoadedProgram, options: &Options) -> Result<Unit, Error> {
    let (mut program, starts) = normalised(loaded, options)?;
    let analysis = analyse(&program);
    let mut specialisation = Specialisation::default();
    if options.optimise {
        let found;
        (program, found) = optimise(starts.as_ref(), program, &analysis, options);
        specialisation = lower_versions(&found.program, &found.analysis, found.inference)?;
    }
    Ok(lower(
        &flatten(annotate(program)),
        specialisation,
        analysis.uses_floats,
    ))
}

/// The names from which all runs start.
type Starts = BTreeSet<String>;

/// The program, and its starts if it has a main goal.
fn normalised(
    loaded: &LoadedProgram,
    options: &Options,
) -> Result<(Program, Option<Starts>), Error> {
    let main_goal = options.main_goal.as_ref();
    let start = main_goal.map(|it| reach::started_up(loaded, it));
    let program = normalise(loaded, &options.settings, start.as_deref())?;
    Ok((program, start.as_deref().map(reach::starting_names)))
}

/// The program for general code, and what specialised code is made from.
fn optimise(
    starts: Option<&Starts>,
    program: Program,
    analysis: &Analysis,
    options: &Options,
) -> (Program, Findings) {
    let program = outline(call_by_parts(program), analysis);
    let program = add_dispatchers(program, analysis, options.profile.as_ref());
    let found = findings(starts, &program, options);
    (
        choose_tiers(inline_leaves(program), &found, options.is_all_native),
        found,
    )
}

fn findings(starts: Option<&Starts>, program: &Program, options: &Options) -> Findings {
    let (mut analysis, profile) = (analyse(program), options.profile.as_ref());
    let heat = Heat::of(program, &analysis, starts, profile);
    let mut program = annotate(inline(program.clone(), &mut analysis));
    find_transient(&mut program);
    let callers = Callers {
        declared: &options.entry_modes,
        profile,
        heat: &heat,
    };
    let inference = infer(&program, &analysis, callers);
    Findings {
        program,
        analysis,
        heat,
        inference,
    }
}

/// What a predicate gets, in words.
pub struct Explanation {
    /// The written predicate that it is, or is a part of.
    pub key: Indicator,
    /// Its own name and arity.
    pub indicator: String,
    /// Its versions, or why it has none.
    pub lines: Vec<String>,
}

/// An explanation for each of the user's predicates, and each part of one.
pub fn explanations(loaded: &LoadedProgram, options: &Options) -> Result<Vec<Explanation>, Error> {
    on_large_stack(|| {
        let (program, starts) = normalised(loaded, options)?;
        let analysis = analyse(&program);
        let (program, found) = optimise(starts.as_ref(), program, &analysis, options);
        let is_own = |&id: &_| program[id].role != Role::Dispatcher && !program[id].is_of_library();
        let explained = |id| {
            let lines = explanation(&found.program, &found.analysis, &found.inference, id);
            let mut lines: Vec<String> = lines.iter().map(|it| it.replace('`', "")).collect();
            if program[id].role == Role::User && program[id].general != General::Rust {
                lines.push(LEFT_TO_THE_INTERPRETER.into());
            }
            Explanation {
                key: program.key(id),
                indicator: program[id].indicator(),
                lines,
            }
        };
        Ok(program.ids().filter(is_own).map(explained).collect())
    })
}

const LEFT_TO_THE_INTERPRETER: &str =
    "any other call is left to the interpreter, to shorten the build";

/// The same, as text.
pub fn explain(loaded: &LoadedProgram, options: &Options) -> String {
    let mut text = String::new();
    match explanations(loaded, options) {
        Ok(all) => {
            for Explanation {
                indicator, lines, ..
            } in all
            {
                let _ = writeln!(text, "{indicator}\n    {}", lines.join("\n    "));
            }
        }
        Err(error) => _ = writeln!(text, "{error}"),
    }
    text
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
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
