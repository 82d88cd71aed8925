//! What the core asks of the layers above it.

use ferrolog_machine::{Atom, Functor, Machine, Outcome, Program, Roots, Slot, Term};

use crate::builtin::{Builtin, Family};
use crate::flags::FLAGS;

/// A term, and the names that its variables were written with.
pub type Named = (Term, Vec<(Term, String)>);

/// The parts that a Prolog system is put together from.
pub struct Hooks {
    /// The families of built-ins of each layer.
    pub families: &'static [&'static [Family]],
    pub loader: &'static dyn Loader,
    pub solvers: &'static [Solver],
    /// After an interrupt: whether a time limit caused it.
    pub take_due_alarm: fn(&mut Machine) -> bool,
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

/// Knows the program's sources and the libraries.
pub trait Loader: Sync {
    /// Whether the program has a static predicate or an import of this name. It then wins over a
    /// built-in, and [`autoload`] is asked for it.
    fn defines(&self, machine: &mut Machine, functor: Functor) -> bool;
    /// The predicate to run for one that the database lacks: itself, if its clauses were just added.
    fn autoload(&self, machine: &mut Machine, functor: Functor) -> Outcome<Option<Functor>>;
    /// The flat form of a goal in a module.
    fn qualified(&self, machine: &mut Machine, module: Atom, goal: Term) -> Outcome<Term>;
    /// The flat form of a head whose clauses are looked for or changed in a module.
    fn qualified_head(&self, machine: &mut Machine, module: Atom, head: Term) -> Outcome<Term>;
    /// The flat form of a clause asserted in a module.
    fn qualified_clause(&self, machine: &mut Machine, module: Atom, clause: Term) -> Outcome<Term>;
    /// The source clauses of a compiled predicate.
    fn compiled_clauses(&self, machine: &mut Machine, functor: Functor) -> Outcome<Vec<Term>>;
    /// The clauses of a static predicate of the image; none for any other.
    fn named_clauses(&self, machine: &mut Machine, functor: Functor) -> Outcome<Vec<Named>>;
    /// The user's static predicates in the image.
    fn image_predicates(&self, machine: &mut Machine) -> Vec<Functor>;
    /// The module of one of the program's predicates, and its functor as that module writes it.
    fn home(&self, machine: &mut Machine, functor: Functor) -> (Atom, Functor);
    /// Whether `public/1` lets `clause/2` see a static predicate.
    fn is_public(&self, machine: &mut Machine, functor: Functor) -> bool;
    /// More answers for `predicate_property/2`.
    fn properties(&self, machine: &mut Machine, functor: Functor) -> Vec<Term>;
}

impl Hooks {
    /// Every built-in.
    pub fn builtins(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        let families = self.families.iter().copied().flatten();
        families.flat_map(|family| family.builtins)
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
        machine.services[&FLAGS].syntax.set_dialect(program.dialect);
        machine
    }
}

#[derive(Default)]
struct Installed(Option<&'static Hooks>);

impl Roots for Installed {}

static HOOKS: Slot<Installed, { crate::slots::HOOKS }> = Slot::new();

/// The parts of a machine that [`Hooks::new_machine`] made.
#[inline]
pub fn of(machine: &Machine) -> &'static Hooks {
    machine.services[&HOOKS].0.expect("a machine with hooks")
}
