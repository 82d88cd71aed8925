//! Compiles a clause's body to a [`Routine`], when the clause is first tried.
//!
//! The clause is laid out on the heap, and its variables keep the registers that its pattern
//! gave them. A body that is too large or too deep gets no routine, and runs as a term; that
//! also bounds the recursion here.

mod goals;
mod terms;

use rustc_hash::FxHashMap;

use super::instructions::{CUT_REGISTER, Instruction, Label, Register, Routine};
use super::liveness::find_needs;
use crate::database::{PredicateId, Slot};
use crate::machine::{Machine, Term};

const DEEPEST: usize = 64;
/// The most subterms in a body. Each makes a few instructions at most, so labels fit.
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
}

/// The routine for a rule, unless it is better run as a term.
pub(super) fn translate(
    machine: &mut Machine,
    predicate: PredicateId,
    slot: Slot,
) -> Option<Routine> {
    let mark = machine.heap.mark();
    let routine = Translator::load(machine, predicate, slot).and_then(|(mut translator, body)| {
        translator.count_occurrences(body)?;
        translator.clause_body(body)?;
        find_needs(&mut translator.routine)?;
        Some(translator.routine)
    });
    machine.heap.undo(mark);
    routine
}

impl Translator<'_> {
    fn load(
        machine: &mut Machine,
        predicate: PredicateId,
        slot: Slot,
    ) -> Option<(Translator<'_>, Term)> {
        let arity = machine.services.database[predicate].functor.arity as usize;
        let pattern = &machine.services.database[predicate].clauses[slot].pattern;
        let free = Register::try_from(pattern.variables())
            .ok()
            .filter(|&count| count < CUT_REGISTER)?;
        let heap = &mut machine.heap;
        let terms: Vec<Term> = (0..=arity).map(|_| heap.new_var()).collect();
        let mut values = vec![Term::UNUSED; pattern.variables()];

        let before_head = heap.mark();
        heap.match_pattern(pattern, &terms[..arity], &mut values);
        let in_head = values
            .iter()
            .enumerate()
            .filter(|(_, value)| heap.deref(**value).is_var());
        let initialised = in_head.fold(0, |set, (register, _)| set | 1 << register);
        heap.undo(before_head);

        heap.match_pattern(pattern, &terms, &mut values);
        let values = values.iter().map(|&value| heap.deref(value));
        let registers = values
            .zip(0..)
            .filter(|(value, _)| value.is_var())
            .collect();
        let translator = Translator {
            machine,
            routine: Routine::default(),
            registers,
            occurrences_left: [0; _],
            initialised,
            free,
            depth: 0,
        };
        Some((translator, terms[arity]))
    }

    fn count_occurrences(&mut self, body: Term) -> Option<()> {
        let (mut pending, mut size) = (vec![body], 0);
        while let Some(term) = pending.pop() {
            if let Some(register) = self.register_of(term) {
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
