//! Compiles a rule to a [`Routine`], when it is first tried.
//!
//! The rule is laid out on the heap, and each of its variables gets a register. One that is too
//! large or too deep gets no routine, and runs from its pattern with its body as a term; that
//! also bounds the recursion here.

mod goals;
mod source;
mod terms;

use ferrolog_machine::{Atom, Machine, Term};
use rustc_hash::FxHashMap;

use super::instructions::{CUT_REGISTER, Instruction, Label, Register, Routine};
use super::liveness::find_needs;
use crate::database::{self, DATABASE, PredicateId, Slot};

const DEEPEST: usize = 64;
/// The most subterms in a rule. Each makes a few instructions at most, so labels fit.
const LARGEST: usize = 8000;

struct Translator<'machine> {
    machine: &'machine mut Machine,
    routine: Routine,
    registers: FxHashMap<Term, Register>,
    /// For each variable's register, the occurrences that have not been translated yet.
    occurrences_left: [u16; CUT_REGISTER as usize],
    /// A bit for each variable that has a value on the path to here.
    initialised: u128,
    /// The registers from here up are free. They are taken and given back like a stack.
    free: Register,
    depth: usize,
    /// Whether the routine is to keep its frame and its arguments, for backtraces.
    remembers: bool,
}

/// The routine for a rule, unless it is better run as a term.
pub(super) fn translate(
    machine: &mut Machine,
    predicate: PredicateId,
    slot: Slot,
) -> Option<Routine> {
    let mark = machine.heap.mark();
    let [head, body] = database::copy_clause(machine, predicate, slot).ok()?;
    let module = machine.services[&DATABASE][predicate].module;
    let is_static = machine.services[&DATABASE][predicate].kind != database::Kind::Dynamic;
    let number = machine.services[&DATABASE][predicate].clauses[slot].order;
    let translator = Translator {
        remembers: super::callers::remembers(machine, predicate),
        machine,
        routine: Routine {
            clause: Some((predicate, number)),
            ..Routine::default()
        },
        registers: FxHashMap::default(),
        occurrences_left: [0; _],
        initialised: 0,
        free: 0,
        depth: 0,
    };
    let routine = translator.rule(module, head, body, is_static);
    machine.heap.undo(mark);
    routine
}

impl Translator<'_> {
    fn rule(mut self, module: Atom, head: Term, body: Term, is_static: bool) -> Option<Routine> {
        let arguments = self.machine.heap.args(head).to_vec();
        // A variable that is an argument stays where it arrives.
        for &argument in &arguments {
            let (register, argument) = (self.temporary()?, self.machine.heap.deref(argument));
            if argument.is_var() {
                self.initialised |= 1 << *self.registers.entry(argument).or_insert(register);
            }
        }
        self.assign_registers(vec![body, head])?;
        for (register, &argument) in (0..).zip(&arguments) {
            self.head_argument(register, argument)?;
        }
        self.clause_body(module, body, if is_static { &arguments } else { &[] })?;
        find_needs(&mut self.routine)?;
        Some(self.routine)
    }

    fn assign_registers(&mut self, mut pending: Vec<Term>) -> Option<()> {
        let mut size = 0;
        while let Some(term) = pending.pop() {
            let term = self.machine.heap.deref(term);
            if term.is_var() {
                let register = self.register_of(term).or_else(|| self.temporary())?;
                self.registers.insert(term, register);
                self.occurrences_left[usize::from(register)] += 1;
            }
            let arguments = self.machine.heap.args(term);
            size += arguments.len();
            if size > LARGEST {
                return None;
            }
            pending.extend(arguments);
        }
        Some(())
    }

    /// The register of a term that is a variable.
    fn register_of(&self, term: Term) -> Option<Register> {
        self.registers.get(&self.machine.heap.deref(term)).copied()
    }

    fn temporary(&mut self) -> Option<Register> {
        self.free += 1;
        (self.free <= CUT_REGISTER).then(|| self.free - 1)
    }

    /// Translates a part, and then gives back the temporaries that it took.
    fn nested<T>(&mut self, translate: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == DEEPEST {
            return None;
        }
        let free = self.free;
        self.depth += 1;
        let result = translate(self);
        self.depth -= 1;
        self.free = free;
        result
    }

    fn here(&self) -> Label {
        self.routine.instructions.len() as Label
    }

    fn emit(&mut self, instruction: Instruction) {
        self.routine.instructions.push(instruction);
    }

    /// Points the jumps and tests in a range of instructions at the next one to be emitted.
    fn land(&mut self, range: std::ops::Range<Label>) {
        let here = self.here();
        for instruction in &mut self.routine.instructions[range.start.into()..range.end.into()] {
            if let Some(label) = instruction.label() {
                *label = here;
            }
        }
    }
}
