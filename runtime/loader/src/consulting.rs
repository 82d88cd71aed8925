//! The built-ins that load files and text, and make declarations, at run time.

use ferrolog_core::arguments::expect_list;
use ferrolog_core::control::{self, call_goal, call_goal as initialization};
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::options::Setting;
use ferrolog_core::rights::{self, Rights};
use ferrolog_core::streams::{self, StreamId};
use ferrolog_core::text::conversion::expect_text;
use ferrolog_core::{database, modules, text};
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Exit, Functor, Machine, Outcome, Term, succeed_if};
use ferrolog_syntax::Tree;

use super::diagnostics::Severity;
use super::session::{Ending, Interruption, Session};
use super::terms::tree_from_heap;

builtins! {
    /// Loads a file or a list of files, replacing what they defined when last loaded.
    control "consult" => consult(files as ':') reaches World;
    /// The same as `consult/1`.
    control "reconsult" => reconsult(files as ':') reaches World;
    /// As `consult/1`, with the options `if/1`, `imports/1`, `reexport/1`, `must_be_module/1`, `module/1`, `redefine_module/1` and `stream/1`.
    control "load_files" => load_files(files as ':', options) reaches World;
    /// The same as `consult/1`.
    control "load_files" => load_files_plainly(files as ':') reaches World;
    /// A list of files as a goal consults them.
    control "." => consult_list(file as ':', more) reaches World;
    /// A list of files as a goal consults them, in the swi dialect.
    control "[|]" => consult_swi_list(file as ':', more) reaches World;
    /// Loads the files or libraries that are not loaded yet.
    control "ensure_loaded" => ensure_loaded(files as ':') reaches World;
    /// Loads a module file or a library once, and imports its exports.
    control "use_module" => use_module(files as ':') reaches World;
    /// As `use_module/1`, for a list of imports or `except(List)`.
    control "use_module" => use_module_with(file as ':', imports) reaches World;
    /// Loads each file again that has changed since it was loaded.
    control "make" => reload_changed() reaches World;
    /// As `use_module/1`, and exports the imports again.
    control "reexport" => reexport(files as ':') reaches World;
    /// The same as `use_module/1`.
    control "autoload" => autoload(files as ':') reaches World;
    /// The same as `use_module/2`.
    control "autoload" => autoload_with(file as ':', imports) reaches World;
    /// Removes the clauses and predicates of a file that was loaded at run time.
    control "unload_file" => unload_file(file as ':') reaches World;
    /// Adds the clauses of a text to dynamic predicates, and runs its directives.
    control "$consult_text" => consult_text(text) reaches World;
    /// Loads a text as it would a file called Name, in place of an earlier one.
    control "$load_text" => load_text(name, text) reaches World;
    /// Removes what the text called Name has given; fails if there is none.
    control "$unload_text" => unload_text(name) reaches World;
    /// The file, `Alias(File)` or `library(Name)` could be loaded.
    control "exists_source" => exists_source(source as ':') reaches FileNames;
    /// Calls the goal at once: only as a directive is it put off.
    control "initialization" => initialization(goal as '0') reaches World;
    /// The clauses of these predicates may lie apart in a file.
    control "discontiguous" => discontiguous(indicators as ':') reaches World;
    /// Several files may give clauses to these predicates.
    control "multifile" => multifile(indicators as ':') reaches World;
    /// Says which arguments of predicates are goals, or are otherwise read in the caller's module.
    control "meta_predicate" => meta_predicate(heads as ':') reaches World;
    /// These predicates run in the context of their caller's module.
    control "module_transparent" => module_transparent(indicators as ':') reaches World;
    /// Adds predicates to the exports of their module.
    control "export" => export(indicators as ':') reaches World;
    /// `import/1`, which makes `Module:Name/Arity` known in the caller's module, with that module.
    control "$import" => import(indicators, module) reaches World;
}

use self::{
    consult as load_files_plainly, consult as reconsult, consult_list as consult_swi_list,
    ensure_loaded as use_module, ensure_loaded as autoload, use_module_with as autoload_with,
};

fn consult(machine: &mut Machine, files: Term) -> Exit {
    let (_, plain) = modules::strip(&machine.heap, atom!("user"), files);
    let typed = atom!("user").term();
    if plain != typed && machine.heap.as_cons(plain) != Some((typed, Term::NIL)) {
        return declare(machine, atom!("consult"), files, &[]);
    }
    let text = read_source(machine, StreamId::INPUT)?;
    let mut session = Session::on_machine(machine);
    session.load_text("user", &text);
    let ending = session.finish_running();
    conclude(machine, ending, false)
}

fn reload_changed(machine: &mut Machine) -> Exit {
    let mut session = Session::on_machine(machine);
    session.reload_changed();
    let ending = session.finish_running();
    conclude(machine, ending, false)
}

fn load_files(machine: &mut Machine, files: Term, options: Term) -> Exit {
    let listed = expect_list(machine, options)?;
    let is_stream = |&option: &Term| machine.heap.as_compound(option, atom!("stream"));
    let Some([stream]) = listed.iter().find_map(is_stream) else {
        return declare(machine, atom!("load_files"), files, &[options]);
    };
    let (mut module, name) = split(machine, files)?;
    let domain = machine.atoms.intern("load_option");
    for option in Setting::list(machine, options, domain)? {
        match &*machine.atoms.shared_text(option.name) {
            "module" => module = option.module(machine)?,
            "imports" => option.word(machine, &[("all", ())])?,
            "if" => option.word(machine, &[("true", ()), ("changed", ())])?,
            "reexport" | "must_be_module" | "sandboxed" | "redefine_module" => {
                option.word(machine, &[("false", ())])?
            }
            "dialect" => option.word(machine, &[(machine.program.dialect.name(), ())])?,
            _ => {}
        }
    }
    let name = text::term_to_text(machine, name, &text::WriteOptions::PLAIN)?;
    let stream = streams::input_stream(machine, stream)?;
    let text = read_source(machine, stream)?;
    let mut session = Session::on_machine(machine);
    session.unload_text(&name);
    session.load_text_into(&module, &name, &text);
    let ending = session.finish_running();
    conclude(machine, ending, false)
}

fn reexport(machine: &mut Machine, files: Term) -> Exit {
    let name = machine.atoms.intern("reexport");
    declare(machine, name, files, &[])
}

fn consult_list(machine: &mut Machine, file: Term, more: Term) -> Exit {
    let (module, file) = modules::strip(&machine.heap, atom!("user"), file);
    let files = machine.heap.new_cons(file, more);
    let files = modules::qualify(&mut machine.heap, module, files);
    consult(machine, files)
}

fn ensure_loaded(machine: &mut Machine, files: Term) -> Exit {
    declare(machine, atom!("ensure_loaded"), files, &[])
}

fn use_module_with(machine: &mut Machine, file: Term, imports: Term) -> Exit {
    if imports.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    declare(machine, atom!("use_module"), file, &[imports])
}

fn discontiguous(machine: &mut Machine, indicators: Term) -> Exit {
    declare(machine, atom!("discontiguous"), indicators, &[])
}

fn multifile(machine: &mut Machine, indicators: Term) -> Exit {
    declare(machine, atom!("multifile"), indicators, &[])
}

fn meta_predicate(machine: &mut Machine, heads: Term) -> Exit {
    declare(machine, atom!("meta_predicate"), heads, &[])
}

fn module_transparent(machine: &mut Machine, indicators: Term) -> Exit {
    declare(machine, atom!("module_transparent"), indicators, &[])
}

fn export(machine: &mut Machine, indicators: Term) -> Exit {
    declare(machine, atom!("export"), indicators, &[])
}

fn import(machine: &mut Machine, indicators: Term, module: Term) -> Exit {
    let goal = machine.heap.new_compound(atom!("import"), &[indicators]);
    let module = expect_text(machine, module)?;
    run_declaration(machine, functor!("import", 1), goal, &module)
}

/// The module of a qualified term, and the rest.
fn split(machine: &mut Machine, term: Term) -> Outcome<(String, Term)> {
    let (module, plain) = modules::strip(&machine.heap, atom!("user"), term);
    if plain.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    Ok((machine.atoms.text(module).into(), plain))
}

fn as_tree(machine: &mut Machine, term: Term) -> Outcome<Tree> {
    let tree = tree_from_heap(machine, term, &Default::default(), Default::default());
    tree.ok_or_else(|| errors::representation_error(machine, atom!("acyclic_term")))
}

/// Does what the directive does, in the module of its first argument.
fn declare(machine: &mut Machine, name: Atom, first: Term, more: &[Term]) -> Exit {
    let functor = Functor::new(name, 1 + more.len() as u32);
    let parts = split(machine, first);
    let (module, first) = in_context(machine, functor, parts)?;
    let goal = machine.heap.new_compound(name, &[&[first], more].concat());
    run_declaration(machine, functor, goal, &module)
}

fn run_declaration(machine: &mut Machine, functor: Functor, goal: Term, module: &str) -> Exit {
    let goal = as_tree(machine, goal)?;
    let mut session = Session::on_machine(machine);
    let is_understood = session.declare_on_request(goal, module);
    let ending = session.finish_running();
    if !is_understood {
        let stop = errors::instantiation_error(machine);
        return in_context(machine, functor, Err(stop));
    }
    conclude(machine, ending, false)
}

fn exists_source(machine: &mut Machine, source: Term) -> Exit {
    let (module, source) = split(machine, source)?;
    let source = as_tree(machine, source)?;
    let mut session = Session::on_machine(machine);
    let exists = session.has_source(source, &module);
    let ending = session.finish_running();
    succeed_if(exists || ending.interruption.is_some())?;
    conclude(machine, ending, false)
}

fn unload_file(machine: &mut Machine, file: Term) -> Exit {
    let (module, file) = split(machine, file)?;
    let file = as_tree(machine, file)?;
    let mut session = Session::on_machine(machine);
    let unloaded = session.unload(file, &module);
    let ending = session.finish_running();
    if let Err(built) = unloaded {
        let (file, _) = text::term_from_tree(machine, &built)?;
        let stop = errors::permission_error(machine, atom!("unload"), atom!("built_source"), file);
        return in_context(machine, functor!("unload_file", 1), Err(stop));
    }
    conclude(machine, ending, false)
}

fn consult_text(machine: &mut Machine, text: Term) -> Exit {
    let text = expect_text(machine, text)?;
    let mut session = session_for_text(machine);
    session.accumulates = true;
    session.load_text("text", &text);
    let ending = session.finish_running();
    conclude(machine, ending, true)
}

fn load_text(machine: &mut Machine, name: Term, text: Term) -> Exit {
    let (name, text) = (expect_text(machine, name)?, expect_text(machine, text)?);
    let mut session = session_for_text(machine);
    let was_loaded = session.unload_text(&name);
    session.load_text(&name, &text);
    let ending = session.finish_running();
    if was_loaded {
        ferrolog_tabling::abolish_all_tables(machine)?;
    }
    conclude(machine, ending, true)
}

fn unload_text(machine: &mut Machine, name: Term) -> Exit {
    let name = expect_text(machine, name)?;
    let mut session = Session::on_machine(machine);
    let was_loaded = session.unload_text(&name);
    let ending = session.finish_running();
    succeed_if(was_loaded)?;
    ferrolog_tabling::abolish_all_tables(machine)?;
    conclude(machine, ending, false)
}

/// In a sandbox every text is a guest's.
fn session_for_text(machine: &mut Machine) -> Session<'_> {
    if database::is_sandboxed(machine) {
        rights::enter(machine, Rights::Guest);
    }
    Session::on_machine(machine)
}

/// A stream, up to its end or to a line `end_of_file.`
fn read_source(machine: &mut Machine, stream: StreamId) -> Outcome<String> {
    let mut text = String::new();
    while let Some(line) = streams::read_line(machine, stream)?
        && line.trim() != "end_of_file."
    {
        machine.expect_room(text.make_room(line.len() + 1))?;
        text += &line;
        text.push('\n');
    }
    Ok(text)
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
    if let Some(source) = ending.missing {
        let (source, _) = text::term_from_tree(machine, &source)?;
        let stop = errors::existence_error(machine, atom!("source_sink"), source);
        return in_context(machine, functor!("consult", 1), Err(stop));
    }
    let mut errors = ending.diagnostics;
    errors
        .0
        .retain(|message| message.severity == Severity::Error);
    let Some(first) = errors.0.first() else {
        return machine.proceed();
    };
    let formal = if let Some(key) = ending.refused {
        let procedure = key.procedure(machine);
        let [action, kind] = [atom!("modify"), atom!("static_procedure")].map(Term::from);
        let arguments = [action, kind, modules::indicator(machine, procedure)];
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
