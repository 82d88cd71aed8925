//! What the tracer, which is written in Prolog, needs to know of clauses and their variables.
//!
//! Names are lists of `Name = Variable`. Those that a trace has given out are kept newest first.

use std::path::Path;

use ferrolog_core::arguments::{expect_atom, expect_integer};
use ferrolog_core::database::tracing::{self, Tracing};
use ferrolog_core::explanation::fresh_name;
use ferrolog_core::modules::{self, Indicator};
use ferrolog_core::text::conversion::{expect_text, unify_atom_text};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_core::walks::Walks;
use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term};
use ferrolog_syntax::Tree;
use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostics::Diagnostic;
use super::source::SourceFile;
use super::start_up::show;
use super::state::LOADER;
use super::workspace::{self, Source};

builtins! {
    /// Calls of the program's predicates run as usual (0), do so for now (1), or go to the tracer (2).
    effect "$set_tracing" => set_tracing(level) reaches World [Calls(&["$traced"])];
    /// Clauses are the `Number-(Head:-Body)` of Module that the goal, as Passed, unifies with.
    effect "$candidates" => candidate_clauses(goal, module, passed, clauses) reaches World;
    /// Names are those of the variables of such a clause.
    effect "$clause_names" => clause_names(module, clause, names);
    /// Place says where such a clause is, and Text is how it was written, on one line.
    effect "$clause_place" => clause_place(module, clause, place, text);
    /// Gives each variable of Term that has no name in Given one from Wished, or a new one.
    effect "$name_variables" => give_names(term, wished, given, all);
    /// Text is Term, cut short, with Prefix before the name of each variable.
    effect "$named_text" => named_text(term, names, prefix, text);
}

/// Older names are forgotten, so that each port takes a bounded time.
const MOST_NAMES: usize = 2000;
const MOST_DEPTH: usize = 20;
const MOST_CHARACTERS: usize = 400;
const MOST_SOURCE_CHARACTERS: usize = 100;
const GOAL_PRIORITY: u16 = 999;

fn set_tracing(machine: &mut Machine, level: Term) -> Outcome {
    let level = match expect_integer(machine, level)? {
        0 => Tracing::Off,
        1 => Tracing::Suspended,
        _ => Tracing::On,
    };
    let starts = tracing::tracing(machine) == Tracing::Off && level == Tracing::On;
    tracing::set_tracing(machine, level);
    if starts
        && !machine.program.predicates.is_empty()
        && !machine.services[&LOADER].history.is_interactive
    {
        let warning = Diagnostic::warning("the calls that compiled code makes are not traced");
        show(
            machine,
            &warning.help("use `ferrolog run --interpret`".to_owned()),
        )?;
    }
    Ok(())
}

fn candidate_clauses(
    machine: &mut Machine,
    goal: Term,
    module: Term,
    passed: Term,
    clauses: Term,
) -> Outcome {
    let (caller, goal) = modules::strip(&machine.heap, atom!("user"), goal);
    let found = tracing::candidates(machine, caller, goal)?.ok_or(Stop::Fail)?;
    machine.reserve_words(8 * found.clauses.len())?;
    let numbered = found.clauses.iter().map(|(number, parts)| {
        let clause = machine.heap.new_compound(atom!(":-"), parts);
        machine
            .heap
            .new_compound(atom!("-"), &[Term::int(*number), clause])
    });
    let numbered = Vec::from_iter(numbered);
    let list = machine.heap.new_list(&numbered);
    machine.unify(module, found.procedure.module.term())?;
    machine.unify(passed, found.goal)?;
    machine.unify(clauses, list)
}

/// The number of a candidate, its term, and its source if that is known.
fn source_of(
    machine: &mut Machine,
    module: Term,
    clause: Term,
) -> Outcome<(i64, Term, Option<Source>)> {
    let module = expect_atom(machine, module)?;
    let [number, clause] = machine
        .heap
        .as_compound(clause, atom!("-"))
        .ok_or(Stop::Fail)?;
    let [head, _] = machine
        .heap
        .as_compound(clause, atom!(":-"))
        .ok_or(Stop::Fail)?;
    let (procedure, _) = modules::expect_callable(machine, module, head)?;
    let (key, number) = (
        Indicator::of(machine, procedure),
        expect_integer(machine, number)?,
    );
    Ok((number, clause, workspace::source(machine, &key, number)))
}

fn clause_names(machine: &mut Machine, module: Term, clause: Term, names: Term) -> Outcome {
    let (_, clause, source) = source_of(machine, module, clause)?;
    let written = match source.and_then(|it| it.tree) {
        Some(tree) => names_in_order(machine, &tree)?,
        None => Vec::new(),
    };
    let variables = machine.heap.variables(clause);
    let is_same = written.len() == variables.len();
    let pairs = written.into_iter().zip(variables).filter(|_| is_same);
    let pairs = pairs.map(|(name, variable)| {
        machine
            .heap
            .new_compound(atom!("="), &[name.term(), variable])
    });
    let pairs = Vec::from_iter(pairs);
    let list = machine.heap.new_list(&pairs);
    machine.unify(names, list)
}

/// The names of a clause's variables, in the order that a walk of its term meets them.
fn names_in_order(machine: &mut Machine, tree: &Tree) -> Outcome<Vec<Atom>> {
    let (term, variables) = text::term_from_tree(machine, tree)?;
    let names = FxHashMap::from_iter(variables.into_iter().zip(tree.variables()));
    let met = machine.heap.variables(term).into_iter();
    Ok(met
        .map(|it| machine.atoms.intern(&names[&it].name))
        .collect())
}

fn clause_place(
    machine: &mut Machine,
    module: Term,
    clause: Term,
    place: Term,
    text: Term,
) -> Outcome {
    let (number, _, source) = source_of(machine, module, clause)?;
    let Some(Source { place: at, .. }) = source else {
        unify_atom_text(machine, place, &format!("clause {}", number.abs()))?;
        return unify_atom_text(machine, text, "");
    };
    let line = at.file.line(at.span.start);
    unify_atom_text(
        machine,
        place,
        &format!("{}:{line}", brief_name(machine, &at.file)),
    )?;
    let written = at.file.text().get(at.span.range()).unwrap_or_default();
    let words = Vec::from_iter(written.split_whitespace().take(MOST_SOURCE_CHARACTERS));
    unify_atom_text(
        machine,
        text,
        &cut_short(words.join(" "), MOST_SOURCE_CHARACTERS),
    )
}

/// The name of a file, with its folder if another file has that name too.
fn brief_name(machine: &Machine, file: &SourceFile) -> String {
    let (name, read) = (
        file.short_name(),
        &machine.services[&LOADER].history.digests,
    );
    let is_shared = read.keys().filter(|it| it.ends_with(name)).count() > 1;
    match Path::new(file.name()).parent().and_then(Path::file_name) {
        Some(folder) if is_shared => format!("{}/{name}", folder.display()),
        _ => name.to_owned(),
    }
}

fn cut_short(text: String, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// The first pairs of a list of names, with their variables dereferenced.
fn pairs(machine: &Machine, list: Term) -> impl Iterator<Item = (Term, Atom)> {
    let cells = std::iter::successors(machine.heap.as_cons(list), |it| machine.heap.as_cons(it.1));
    cells.take(MOST_NAMES).filter_map(|(pair, _)| {
        let [name, variable] = machine.heap.as_compound(pair, atom!("="))?;
        Some((variable, name.as_atom()?))
    })
}

fn give_names(
    machine: &mut Machine,
    term: Term,
    wished: Term,
    mut given: Term,
    all: Term,
) -> Outcome {
    let mut nameless = machine.heap.variables(term);
    nameless.truncate(MOST_CHARACTERS / 2);
    if nameless.is_empty() {
        return machine.unify(all, given);
    }
    let (named, mut taken): (FxHashSet<Term>, FxHashSet<Atom>) = pairs(machine, given).unzip();
    for variable in nameless.into_iter().filter(|it| !named.contains(it)) {
        let own = pairs(machine, wished)
            .filter(|it| it.0 == variable)
            .map(|it| machine.atoms.text(it.1).trim_start_matches('_'))
            .find(|it| it.starts_with(char::is_uppercase))
            .map(str::to_owned);
        let spelling = |round: usize| match (&own, round) {
            (Some(own), 0) => own.clone(),
            (Some(own), _) if own.ends_with(|it: char| it.is_ascii_digit()) => {
                format!("{own}_{}", round + 1)
            }
            (Some(own), _) => format!("{own}{}", round + 1),
            (None, _) => fresh_name(round)[1..].to_owned(),
        };
        let mut names = (0..).map(|round| machine.atoms.intern(&spelling(round)));
        let name = names.find(|&it| taken.insert(it)).ok_or(Stop::Fail)?;
        let pair = machine
            .heap
            .new_compound(atom!("="), &[name.term(), variable]);
        given = machine.heap.new_cons(pair, given);
    }
    machine.unify(all, given)
}

fn named_text(machine: &mut Machine, term: Term, names: Term, prefix: Term, text: Term) -> Outcome {
    let prefix = expect_text(machine, prefix)?;
    let variables = FxHashSet::from_iter(machine.heap.variables(term));
    let mut options = WriteOptions::QUOTED;
    (options.max_depth, options.priority) = (MOST_DEPTH, GOAL_PRIORITY);
    if !variables.is_empty() {
        let shown = pairs(machine, names).filter(|it| variables.contains(&it.0));
        let shown = shown
            .map(|(variable, name)| (variable, format!("{prefix}{}", machine.atoms.text(name))));
        options.variable_names = shown.collect();
        // Of two variables that have become one, the older name stays.
        options.variable_names.reverse();
    }
    let written = text::term_to_text(machine, term, &options)?;
    unify_atom_text(machine, text, &cut_short(written, MOST_CHARACTERS))
}
