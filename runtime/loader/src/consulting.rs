//! The built-ins that load files and text at run time.

use std::path::{Path, PathBuf};

use ferrolog_core::arguments::expect_list;
use ferrolog_core::control::{self, call_goal, call_goal as initialization};
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::streams::{self, StreamId};
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Exit, Machine, Outcome, Term, succeed_if};

use super::declarations::file_name;
use super::diagnostics::{Diagnostics, Severity};
use super::session::{Interruption, Repeat, Session, find_source, is_known_library};
use super::state::image;
use super::terms::tree_from_heap;
use crate::state::LOADER;

builtins! {
    /// Loads a file or a list of files, replacing what they defined when last loaded.
    control "consult" => consult(files) reaches World;
    /// The same as `consult/1`.
    control "reconsult" => reconsult(files) reaches World;
    /// The same as `consult/1`; the options are ignored.
    control "load_files" => load_files(files, options) reaches World;
    /// A list of files as a goal consults them.
    control "." => consult_list(file, more) reaches World;
    /// A list of files as a goal consults them, in the swi dialect.
    control "[|]" => consult_swi_list(file, more) reaches World;
    /// Loads the files or libraries that are not loaded yet.
    control "ensure_loaded" => ensure_loaded(files) reaches World;
    /// Loads a module file or a library once, and imports its exports into `user`.
    control "use_module" => use_module(files) reaches World;
    /// As `use_module/1`, for a list of imports or `except(List)`.
    control "use_module" => use_module_with(file, imports) reaches World;
    /// Adds the clauses of a text to dynamic predicates, and runs its directives.
    control "$consult_text" => consult_text(text) reaches World;
    /// The file or `library(Name)` could be loaded.
    effect "exists_source" => exists_source(source);
    /// Calls the goal at once: only as a directive is it put off.
    control "initialization" => initialization(goal as '0') reaches World;
    /// Does nothing outside a directive.
    effect "discontiguous" => discontiguous(indicators) reaches World;
    /// Does nothing outside a directive.
    effect "multifile" => multifile(indicators) reaches World;
    /// Does nothing outside a directive.
    effect "style_check" => style_check(change) reaches World;
}

use self::{
    accept as discontiguous, accept as multifile, accept as style_check, consult as reconsult,
    consult_list as consult_swi_list, ensure_loaded as use_module,
};

enum Source {
    File(PathBuf),
    Library(String),
    /// What was typed after `consult(user)`.
    Typed(String),
    /// A file that was built into the program.
    Compiled,
}

fn accept(_: &mut Machine, _: Term) -> Outcome {
    Ok(())
}

fn consult(machine: &mut Machine, files: Term) -> Exit {
    load(machine, files, Repeat::Always)
}

fn load_files(machine: &mut Machine, files: Term, _options: Term) -> Exit {
    consult(machine, files)
}

fn consult_list(machine: &mut Machine, file: Term, more: Term) -> Exit {
    let files = machine.heap.new_cons(file, more);
    consult(machine, files)
}

fn ensure_loaded(machine: &mut Machine, files: Term) -> Exit {
    load(machine, files, Repeat::Never)
}

fn use_module_with(machine: &mut Machine, file: Term, imports: Term) -> Exit {
    let file = match located(machine, file, Repeat::Never)? {
        Source::File(path) => machine.atoms.intern(&path.to_string_lossy()).term(),
        Source::Library(_) => file,
        Source::Typed(_) | Source::Compiled => return machine.proceed(),
    };
    if !machine.heap.is_ground(imports) {
        return Err(errors::instantiation_error(machine));
    }
    let goal = machine
        .heap
        .new_compound(atom!("use_module"), &[file, imports]);
    let directive = tree_from_heap(machine, goal, &Default::default(), Default::default())
        .ok_or_else(|| errors::type_error(machine, atom!("list"), imports))?;
    let mut session = Session::on_machine(machine);
    session.load_selection(directive);
    let ending = session.finish_running();
    conclude(machine, ending, false)
}

fn exists_source(machine: &mut Machine, source: Term) -> Outcome {
    succeed_if(find(machine, source, Repeat::Never)?.is_some())
}

fn load(machine: &mut Machine, files: Term, repeat: Repeat) -> Exit {
    let files = match machine.heap.as_cons(files) {
        Some((first, _)) if !first.is_int() => expect_list(machine, files)?,
        _ if files == Term::NIL => Vec::new(),
        _ => vec![files],
    };
    let sources = files.into_iter().map(|file| located(machine, file, repeat));
    let sources = sources.collect::<Outcome<Vec<Source>>>()?;
    let mut session = Session::on_machine(machine);
    for source in sources {
        match source {
            Source::File(path) => session.load_path(&path, repeat),
            Source::Library(path) => session.load_library(&path),
            Source::Typed(text) => session.load_text("user", &text),
            Source::Compiled => {}
        }
    }
    let ending = session.finish_running();
    conclude(machine, ending, false)
}

fn consult_text(machine: &mut Machine, text: Term) -> Exit {
    let text = expect_text(machine, text)?;
    let mut session = Session::on_machine(machine);
    session.accumulates = true;
    session.load_text("text", &text);
    let ending = session.finish_running();
    conclude(machine, ending, true)
}

fn located(machine: &mut Machine, source: Term, repeat: Repeat) -> Outcome<Source> {
    if source == atom!("user").term() {
        return read_typed(machine).map(Source::Typed);
    }
    let found = find(machine, source, repeat).and_then(|found| {
        found.ok_or_else(|| errors::existence_error(machine, atom!("source_sink"), source))
    });
    in_context(machine, functor!("consult", 1), found)
}

/// Standard input, up to its end or to a line `end_of_file.`
fn read_typed(machine: &mut Machine) -> Outcome<String> {
    let mut text = String::new();
    while let Some(line) = streams::read_line(machine, StreamId::INPUT)?
        && line.trim() != "end_of_file."
    {
        machine.expect_room(text.make_room(line.len() + 1))?;
        text += &line;
        text.push('\n');
    }
    Ok(text)
}

/// Looks beside the file being loaded, in the current folder, and beside the program's sources.
fn find(machine: &mut Machine, source: Term, repeat: Repeat) -> Outcome<Option<Source>> {
    if let Some([path]) = machine.heap.as_compound(source, atom!("library")) {
        let path = name_of(machine, path)?;
        return Ok(is_known_library(&path).then_some(Source::Library(path)));
    }
    let name = name_of(machine, source)?;
    let built: Vec<&Path> = image(machine).files().map(Path::new).collect();
    let is_built = |file: &&Path| file.ends_with(&name) || file.with_extension("").ends_with(&name);
    if repeat == Repeat::Never && built.iter().any(is_built) {
        return Ok(Some(Source::Compiled));
    }
    let loading = machine.services[&LOADER].history.open_files.last();
    let folders = [
        loading.and_then(|file| file.parent()),
        Some(Path::new("")),
        built.first().and_then(|file| file.parent()),
    ];
    let folders: Vec<&Path> = folders.into_iter().flatten().collect();
    Ok(find_source(&name, &folders).map(Source::File))
}

fn name_of(machine: &mut Machine, name: Term) -> Outcome<String> {
    if machine.heap.functor(name) != Some(functor!("/", 2)) {
        return expect_text(machine, name);
    }
    let tree = tree_from_heap(machine, name, &Default::default(), Default::default());
    let text = tree.and_then(|tree| file_name(&tree, tree.root()));
    text.ok_or_else(|| errors::domain_error(machine, atom!("source_sink"), name))
}

/// How a load at run time ended.
pub(super) struct Ending {
    pub interruption: Option<Interruption>,
    pub diagnostics: Diagnostics,
    pub refused: Option<super::Indicator>,
}

/// Goes on with the caller, unless the load halted or had errors. The good clauses stay.
fn conclude(machine: &mut Machine, ending: Ending, explains: bool) -> Exit {
    machine.request_safe_point();
    match ending.interruption {
        Some(Interruption::Halt(status)) => return Err(control::halt(machine, status)),
        Some(Interruption::OutOfMemory) => return Err(machine.out_of_memory()),
        Some(_) => return call_goal(machine, atom!("abort").term()),
        None => {}
    }
    let mut errors = ending.diagnostics;
    errors
        .0
        .retain(|message| message.severity == Severity::Error);
    let Some(first) = errors.0.first() else {
        return machine.proceed();
    };
    let formal = if let Some(key) = ending.refused {
        let functor = key.functor(machine);
        let [action, kind] = [atom!("modify"), atom!("static_procedure")].map(Term::from);
        let arguments = [action, kind, errors::indicator(machine, functor)];
        machine
            .heap
            .new_compound(atom!("permission_error"), &arguments)
    } else {
        let cause = first.message.trim_start_matches("syntax error: ");
        let place = first.place.as_ref().map(|place| format!("{place}: "));
        let message = machine.atoms.intern(&(place.unwrap_or_default() + cause));
        machine
            .heap
            .new_compound(atom!("syntax_error"), &[message.term()])
    };
    let context = if explains {
        machine.atoms.intern(&errors.to_string()).term()
    } else {
        errors::indicator(machine, functor!("consult", 1))
    };
    let ball = machine
        .heap
        .new_compound(atom!("error"), &[formal, context]);
    Err(machine.throw(ball))
}
