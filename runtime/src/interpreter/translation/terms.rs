//! Translates the making and unifying of terms, and arithmetic.

use super::Translator;
use crate::interpreter::instructions::{Instruction, Operator, Register, Span};
use crate::machine::{Cell, Operand, Term, View};

/// A ground list at least this long is copied from a stored term, not built cell by cell.
const LONG_LIST: usize = 8;

impl Translator<'_> {
    /// The register of a term that is a variable without a value yet.
    fn fresh(&self, term: Term) -> Option<Register> {
        self.register_of(term)
            .filter(|register| self.initialised & 1 << register == 0)
    }

    /// Counts an occurrence of a variable, and says whether it is the first on this path.
    fn meet(&mut self, register: Register) -> bool {
        self.occurrences_left[usize::from(register)] -= 1;
        let is_first = self.initialised & 1 << register == 0;
        self.initialised |= 1 << register;
        is_first
    }

    /// A register that holds the term.
    pub(super) fn term(&mut self, term: Term) -> Option<Register> {
        if let Some(to) = self.register_of(term) {
            if self.meet(to) {
                self.emit(Instruction::NewVariable { to });
            }
            return Some(to);
        }
        let term = self.machine.heap.deref(term);
        if term.is_compound() && !self.is_long_ground_list(term) {
            let key = self.machine.heap.key(term);
            let arguments = self.arguments(term)?;
            let to = self.temporary()?;
            self.emit(Instruction::Build { to, key, arguments });
            return Some(to);
        }
        let to = self.temporary()?;
        let instruction = match self.machine.heap.view(term) {
            View::Int(_) | View::Atom(_) => Instruction::Constant { to, value: term },
            View::Float(value) => Instruction::Float { to, value },
            _ => {
                let index = self.routine.stored.len() as u16;
                self.routine.stored.push(self.machine.store(term).ok()?);
                Instruction::Load { to, index }
            }
        };
        self.emit(instruction);
        Some(to)
    }

    fn is_long_ground_list(&mut self, term: Term) -> bool {
        self.machine.heap.skip_list(term).0 >= LONG_LIST && self.machine.heap.is_ground(term)
    }

    /// The cells for a term's arguments, which the very next instruction must use.
    pub(super) fn arguments(&mut self, term: Term) -> Option<Span> {
        let heap = &self.machine.heap;
        let arguments: Vec<Term> = heap
            .args(term)
            .iter()
            .map(|&argument| heap.deref(argument))
            .collect();
        let is_word = |term: Term| term.is_int() || term.as_atom().is_some();
        let last_compound = arguments
            .iter()
            .rposition(|argument| argument.is_compound());
        let cells = self.nested(|this| {
            let mut cells = Vec::new();
            for (position, &argument) in arguments.iter().enumerate() {
                // A variable to the left of a compound term is made first, to keep their ages in order.
                let operand = match this
                    .fresh(argument)
                    .filter(|_| Some(position) > last_compound)
                {
                    Some(register) => {
                        this.meet(register);
                        Operand::First(register.into())
                    }
                    None if is_word(argument) => Operand::Constant(argument),
                    None => Operand::Value(this.term(argument)?.into()),
                };
                cells.push(Cell::new(operand));
            }
            Some(cells)
        })?;
        let start = self.routine.cells.len() as u16;
        self.routine.cells.extend(cells);
        Some(Span {
            start,
            end: self.routine.cells.len() as u16,
        })
    }

    pub(super) fn unification(&mut self, mut left: Term, mut right: Term) -> Option<()> {
        if self.register_of(left).is_none()
            || (self.fresh(right).is_some() && self.fresh(left).is_none())
        {
            (left, right) = (right, left);
        }
        if self.fresh(left).is_some() {
            let from = self.term(right)?;
            return self.result(left, |to| Instruction::Move { to, from });
        }
        let term = self.term(left)?;
        let instruction = if right.is_compound() && !self.is_long_ground_list(right) {
            Instruction::Match {
                term,
                key: self.machine.heap.key(right),
                arguments: self.arguments(right)?,
            }
        } else {
            Instruction::Unify {
                left: term,
                right: self.term(right)?,
            }
        };
        self.emit(instruction);
        Some(())
    }

    pub(super) fn evaluation(&mut self, result: Term, expression: Term) -> Option<()> {
        let from = self.expression(expression)?;
        self.result(result, |to| Instruction::Evaluate { to, from })
    }

    /// Unifies a term with what an instruction yields; a fresh variable just takes the value.
    fn result(
        &mut self,
        term: Term,
        instruction: impl FnOnce(Register) -> Instruction,
    ) -> Option<()> {
        if let Some(register) = self.fresh(term) {
            self.meet(register);
            self.emit(instruction(register));
            return Some(());
        }
        let right = self.temporary()?;
        self.emit(instruction(right));
        let left = self.term(term)?;
        self.emit(Instruction::Unify { left, right });
        Some(())
    }

    /// A register that holds the expression's value, or an expression with the same value.
    pub(super) fn expression(&mut self, term: Term) -> Option<Register> {
        let Some(operator) = self.machine.heap.functor(term).and_then(Operator::of) else {
            return self.term(term);
        };
        let (left, right) = (
            self.machine.heap.arg(term, 0),
            self.machine.heap.arg(term, 1),
        );
        let to = self.free;
        let instruction = self.nested(|this| {
            let left = this.expression(left)?;
            Some(if right.is_int() {
                Instruction::ApplyToConstant {
                    operator,
                    to,
                    left,
                    right,
                }
            } else {
                Instruction::Apply {
                    operator,
                    to,
                    left,
                    right: this.expression(right)?,
                }
            })
        })?;
        self.emit(instruction);
        self.temporary()
    }
}
