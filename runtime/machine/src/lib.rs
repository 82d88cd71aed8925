//! The machine: terms, heap, trail, frames, choicepoints and the driver.
//!
//! All of the runtime's `unsafe` is here. Compiled code and the `unsafe fn`s rest on three
//! invariants.
//!
//! 1. **Terms are live.** A [`Term`] handed to the machine was made by it since the last
//!    collection, and the heap has not been reset below it.
//! 2. **Fuel is paid for.** Every area has room for [`STEP_WORDS`] words for the running
//!    step and for each unit of fuel left, so a step may write that much unchecked.
//! 3. **The trail cannot overflow.** It is as large as the heap, and each entry stands for
//!    a heap cell of its own.
//!
//! Safe code can break the first, by keeping a term for too long. So the safe functions trust no
//! word that they are given or find on the heap: they check each offset, barrier and slot, and
//! panic on a bad one. Two things still trust a term that safe code chose: compiled code that gets
//! it as an argument, and the text of a long string.
#![allow(unsafe_code)]
#![warn(missing_docs)]

#[macro_use]
mod known_atoms;

mod area;
mod atoms;
mod attributes;
mod boxes;
mod choices;
mod collector;
mod compare;
mod copy;
mod driver;
mod frame_copy;
mod frames;
pub mod generated;
mod generator;
mod heap;
mod inspection;
mod memory;
mod pattern;
pub mod process;
mod program;
mod services;
mod stored;
mod term;
#[cfg(test)]
mod tests;
mod trail;
mod unify;
mod walk;

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use frames::Frame;

pub use atoms::Atoms;
pub use attributes::Wakeup;
pub use choices::{Barrier, DISARMED, Retry};
pub use collector::CollectionStatistics;
pub use driver::Event;
pub use ferrolog_memory::headroom;
pub use ferrolog_memory::pacing::{HAS_CLOCK, probes};
pub use ferrolog_memory::texts::{AtomText, Frozen, Made, boxes as box_words, spread};
pub use frame_copy::FrameCopy;
pub use frames::{Barriers, Continuation};
pub use generator::{Generator, Tried};
pub use heap::{Heap, RootCell, View};
pub use inspection::Content;
pub use known_atoms::RUNTIME_FINGERPRINT;
pub use pattern::{Cell, Operand, Pattern, raw_length};
pub use program::{Compiled, Procedure, Program, Seal};
pub use services::{Roots, ServiceName, Services};
pub use stored::{Bags, StoredTerm};
pub use term::{Atom, Functor, Tag, Term};
pub use trail::Mark;

/// The most words that one step writes to an area without asking for room.
pub const STEP_WORDS: usize = 64;
/// How many arguments travel as parameters; the rest are in [`Machine::registers`].
pub const PARAMETERS: usize = 5;
/// The largest arity of a predicate.
pub const MAX_PREDICATE_ARITY: usize = 255;
/// The memory limit of a new machine, in bytes.
pub const DEFAULT_MEMORY_LIMIT: usize = 2 << 30;

/// Why code stopped running forwards. It fills a word, so that an `Outcome` returns in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Stop {
    /// Backtrack.
    Fail,
    /// Unwind with [`Machine::ball`].
    Throw,
    /// A safe point: go on with the code that [`Machine::pause`] recorded.
    Pause,
    /// Return to whoever called [`Machine::run`].
    Leave,
}

/// The result of a deterministic step; `?` passes failure and exceptions on.
pub type Outcome<T = ()> = Result<T, Stop>;
/// The result of continuation-passing code, which returns only to stop.
pub type Exit = Outcome<Infallible>;
/// A predicate entry or a retry.
pub type Code = unsafe fn(&mut Machine, Term, Term, Term, Term, Term) -> Exit;
/// The code of a continuation, which finds its values in the current frame.
pub type Resume = unsafe fn(&mut Machine) -> Exit;

/// Succeeds exactly when the condition holds.
#[inline(always)]
pub fn succeed_if(condition: bool) -> Outcome {
    if condition { Ok(()) } else { Err(Stop::Fail) }
}

/// One Prolog machine. The hot fields come first, to keep their instructions short.
#[repr(C)]
pub struct Machine {
    fuel: isize,
    frame: usize,
    continuation: &'static Continuation,
    frames: area::Area,
    choice: usize,
    choices: area::Area,
    /// A cut below this height removes a watched choicepoint.
    watched: usize,
    /// Terms, and the trail of changes to them.
    pub heap: Heap,
    native: generated::Native,
    /// What the clause that runs again after waking goals cuts back to.
    woken_barrier: Barrier,
    next: Code,
    next_arity: usize,
    /// Arguments past the parameters; at a safe point, all of them.
    pub registers: [Term; MAX_PREDICATE_ARITY + 1],
    /// The exception in flight, after [`Stop::Throw`].
    pub ball: Term,
    /// The names of atoms.
    pub atoms: Atoms,
    /// The answers that `findall/3` has gathered so far.
    pub bags: Bags,
    /// The compiled predicates and their constants.
    pub program: &'static Program,
    /// The most bytes of live data, over all areas.
    pub memory_limit: usize,
    /// Bytes that services hold, such as clauses; they add and subtract their own.
    pub charged: usize,
    /// The heap size, in bytes, past which the driver asks for a collection.
    pub collect_at: usize,
    /// Set from any thread to make the driver report [`Event::Interrupt`].
    pub interrupt: Arc<AtomicBool>,
    /// The same, but no built-in gives up its work for it.
    pub attention: Arc<AtomicBool>,
    /// The bytes of native stack that specialised code may use.
    pub native_stack: usize,
    /// The fuel that is held back while there are attributed variables.
    held_fuel: isize,
    refuels: u64,
    step_limit: Option<u64>,
    policy: collector::Policy,
    /// What the layers above keep.
    pub services: Services,
}

impl Machine {
    /// A machine with small areas, whose heap holds the program's constants.
    pub fn new(program: &'static Program) -> Box<Machine> {
        let mut machine = Box::new(Machine {
            fuel: 0,
            frame: 0,
            continuation: &frames::LEAVE,
            frames: area::Area::new(16 * STEP_WORDS),
            choice: 0,
            choices: area::Area::new(16 * STEP_WORDS),
            watched: 0,
            heap: Heap::new(program),
            native: generated::Native::default(),
            woken_barrier: Barrier(0),
            next: driver::fail,
            next_arity: 0,
            registers: [Term::UNUSED; MAX_PREDICATE_ARITY + 1],
            ball: Term::UNUSED,
            atoms: atoms::table_for(program),
            bags: Bags::default(),
            program,
            memory_limit: DEFAULT_MEMORY_LIMIT,
            charged: 0,
            collect_at: 0,
            interrupt: Arc::default(),
            attention: Arc::default(),
            native_stack: 96 << 10,
            held_fuel: 0,
            refuels: 0,
            step_limit: None,
            policy: collector::Policy::default(),
            services: Services::default(),
        });
        machine.collect_at = machine.policy.first_collection(machine.heap.floor);
        machine.push_bottom_choice();
        machine
    }

    /// Becomes another machine of the same program, which becomes this one as it was. Atoms, shared
    /// services and the settings of a run stay here, so the other can only wait to be taken up again.
    pub fn exchange(&mut self, other: &mut Machine) {
        assert!(std::ptr::eq(self.program, other.program), "another program");
        std::mem::swap(&mut self.atoms, &mut other.atoms);
        std::mem::swap(&mut self.interrupt, &mut other.interrupt);
        std::mem::swap(&mut self.attention, &mut other.attention);
        self.services.exchange_shared(&mut other.services);
        (other.charged, other.memory_limit, other.native_stack) =
            (self.charged, self.memory_limit, self.native_stack);
        other.heap.check_occurs(self.heap.checks_occurs);
        std::mem::swap(self, other);
    }

    /// Unifies two terms, or fails.
    #[inline]
    pub fn unify(&mut self, left: Term, right: Term) -> Outcome {
        succeed_if(self.heap.unify(left, right))
    }

    /// Starts an exception.
    #[cold]
    pub fn throw(&mut self, ball: Term) -> Stop {
        self.ball = ball;
        Stop::Throw
    }
}
