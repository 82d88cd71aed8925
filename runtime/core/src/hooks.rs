//! What the core asks of the layers above it.

use std::sync::OnceLock;

use ferrolog_machine::generated::Miss;
use ferrolog_machine::{
    Atom, Compiled, Continuation, Exit, Machine, Outcome, Procedure, Program, Roots, ServiceName,
    Term,
};
use rustc_hash::FxHashSet;

use crate::builtin::{Builtin, Family};
use crate::flags::FLAGS;
use crate::modules::{MODULES, Modules, Passing};

/// A term, and the names that its variables were written with.
pub type Named = (Term, Vec<(Term, String)>);

/// The parts that a Prolog system is put together from.
pub struct Hooks {
    /// Those that it has whole.
    pub layers: &'static [&'static Layer],
    /// What it has of the others.
    pub chosen: &'static [&'static Builtin],
    pub loader: Loader,
    pub remainders: Remainders,
    /// After an interrupt: whether a time limit caused it.
    pub take_due_alarm: fn(&mut Machine) -> bool,
    /// The names and arities that no program may define, gathered when first asked for.
    pub protected: OnceLock<FxHashSet<(&'static str, usize)>>,
}

/// The built-ins of one crate, and what else the core asks of it.
pub struct Layer {
    pub families: &'static [Family],
    pub solver: Option<Solver>,
    pub tables: Option<Tables>,
}

impl Layer {
    /// One that is only built-ins.
    pub const fn of(families: &'static [Family]) -> Layer {
        Layer {
            families,
            solver: None,
            tables: None,
        }
    }

    pub fn builtins(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        self.families.iter().flat_map(|it| it.builtins).copied()
    }
}

/// What becomes of specialised code that has neither succeeded nor failed.
pub struct Remainders {
    /// Goes on after a version of a predicate has left, thrown or halted.
    pub stopped: fn(&mut Machine, &Compiled, Miss) -> Exit,
    /// The written predicate of a frame, given its first slot, if the frame is a remainder's.
    pub owner_of_frame: fn(&Machine, *const Continuation, Term) -> Option<Procedure>,
}

/// An engine for tabled predicates.
pub struct Tables {
    /// Before a collection: lets go of the tables that nothing can use.
    pub drop_unused: fn(&mut Machine),
    pub is_tabled: fn(&mut Machine, Procedure) -> bool,
}

/// A constraint solver that is written in Rust.
pub struct Solver {
    /// The module under which a variable has its attribute.
    pub attribute: Atom,
    /// Takes the attribute of a variable that has been bound, and the value.
    pub wake: fn(&mut Machine, Term, Term) -> Outcome,
    /// One of its variables has been given another attribute too.
    pub note_other_attribute: fn(&mut Machine),
    /// Before a collection: lets go of what backtracking has removed.
    pub follow_backtracking: fn(&mut Machine),
}

/// Where the definition of a predicate is.
#[derive(Clone, Copy)]
pub enum Provider {
    Program,
    Library,
    Builtin(&'static Builtin),
    Nobody,
}

/// What a name means in a module.
#[derive(Clone, Copy)]
pub struct Meaning {
    /// The definition, or else the name itself.
    pub home: Procedure,
    pub provider: Provider,
    pub passing: Passing,
    /// Whether the module has it by an import, and does not just inherit it.
    pub is_imported: bool,
}

/// What the core asks about the program's sources and the libraries.
pub struct Loader {
    pub modules: fn(&'static Program) -> Modules,
    pub meaning: fn(&mut Machine, Procedure) -> Meaning,
    /// Gives the database a predicate of the image or of a library.
    pub load: fn(&mut Machine, Procedure) -> Outcome,
    /// The clauses of such a predicate; none for any other.
    pub source_clauses: fn(&mut Machine, Procedure) -> Outcome<Vec<Named>>,
    /// The static predicates of the image.
    pub built_predicates: fn(&mut Machine) -> Vec<Procedure>,
    /// More answers for `predicate_property/2`, about a definition.
    pub properties: fn(&mut Machine, Procedure) -> Vec<Term>,
}

impl Hooks {
    /// Every built-in.
    pub fn builtins(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        let whole = self.layers.iter().flat_map(|it| it.builtins());
        whole.chain(self.chosen.iter().copied())
    }

    pub fn solvers(&self) -> impl Iterator<Item = &'static Solver> + use<> {
        self.layers.iter().filter_map(|it| it.solver.as_ref())
    }

    pub fn tables(&self) -> Option<&'static Tables> {
        self.layers.iter().find_map(|it| it.tables.as_ref())
    }

    /// The built-in with this name and arity. The search is linear: callers keep the result.
    pub fn builtin(&self, name: &str, arity: usize) -> Option<&'static Builtin> {
        self.builtins()
            .find(|builtin| builtin.arity() == arity && builtin.name == name)
    }

    /// A machine that has these parts.
    pub fn new_machine(&'static self, program: &'static Program) -> Box<Machine> {
        let mut machine = Machine::new(program);
        machine.services[&HOOKS].0 = Some(self);
        machine.services[&MODULES].decode = Some(self.loader.modules);
        machine.services[&FLAGS].syntax.set_dialect(program.dialect);
        machine
    }
}

#[derive(Default)]
struct Installed(Option<&'static Hooks>);

impl Roots for Installed {}

static HOOKS: ServiceName<Installed, { crate::slots::HOOKS }> = ServiceName::new();

/// The parts of a machine that [`Hooks::new_machine`] made.
#[inline]
pub fn of(machine: &Machine) -> &'static Hooks {
    machine.services[&HOOKS].0.expect("a machine with hooks")
}
