//! Translates the making and unifying of terms, and arithmetic.

use ferrolog_machine::{Cell, Operand, Term, View};

use super::Translator;
use crate::interpreter::instructions::{Instruction, Operator, Register, Span};
use crate::walks::Walks;

/// A ground list at least this long is copied from a stored term, not built cell by cell.
const LONG_LIST: usize = 8;

pub(super) fn is_word(term: Term) -> bool {
    term.is_int() || term.as_atom().is_some()
}

impl Translator<'_> {
    /// The register of a term that is a variable without a value yet.
    pub(super) fn fresh(&self, term: Term) -> Option<Register> {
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
    fn arguments(&mut self, term: Term) -> Option<Span> {
        let last_compound = (0..self.machine.heap.args(term).len())
            .rfind(|&index| self.machine.heap.arg(term, index).is_compound());
        // Variables to the left of a compound term are made before it, to keep their ages in order.
        self.cells(term, last_compound.unwrap_or(0))
    }

    /// The same for a goal, whose variables must all be made first.
    pub(super) fn call_arguments(&mut self, goal: Term) -> Option<Span> {
        self.cells(goal, usize::MAX)
    }

    /// A new variable is left to its cell from position `made_in_place` on.
    fn cells(&mut self, term: Term, made_in_place: usize) -> Option<Span> {
        let heap = &self.machine.heap;
        let arguments: Vec<Term> = heap
            .args(term)
            .iter()
            .map(|&argument| heap.deref(argument))
            .collect();

        let cells = self.nested(|this| {
            let mut cells = Vec::new();
            for (position, &argument) in arguments.iter().enumerate() {
                let operand = match this.fresh(argument).filter(|_| position >= made_in_place) {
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
        Some(self.span(cells))
    }

    fn span(&mut self, cells: Vec<Cell>) -> Span {
        let start = self.routine.cells.len() as u16;
        self.routine.cells.extend(cells);
        Span {
            start,
            end: self.routine.cells.len() as u16,
        }
    }

    /// Unifies a register with a term of the head, from the outside in.
    pub(super) fn head_argument(&mut self, register: Register, term: Term) -> Option<()> {
        let term = self.machine.heap.deref(term);
        if !term.is_compound() || self.is_long_ground_list(term) {
            return self.nested(|this| this.unify_with_leaf(register, term));
        }
        self.nested(|this| {
            let (mut cells, mut inner) = (Vec::new(), Vec::new());
            for argument in this.machine.heap.args(term).to_vec() {
                let argument = this.machine.heap.deref(argument);
                cells.push(Cell::new(match this.register_of(argument) {
                    Some(variable) if this.meet(variable) => Operand::First(variable.into()),
                    Some(variable) => Operand::Value(variable.into()),
                    None if is_word(argument) => Operand::Constant(argument),
                    None => {
                        let holder = this.temporary()?;
                        inner.push((holder, argument));
                        Operand::First(holder.into())
                    }
                }));
            }
            let arguments = this.span(cells);
            this.match_compound(register, term, arguments);
            inner
                .into_iter()
                .try_for_each(|(holder, argument)| this.head_argument(holder, argument))
        })
    }

    fn match_compound(&mut self, term: Register, compound: Term, arguments: Span) {
        self.emit(match self.machine.heap.key(compound) {
            Cell::LIST => Instruction::MatchList { term, arguments },
            key => Instruction::Match {
                term,
                key,
                arguments,
            },
        });
    }

    fn unify_with_leaf(&mut self, left: Register, term: Term) -> Option<()> {
        if is_word(term) {
            self.emit(Instruction::MatchConstant {
                term: left,
                value: term,
            });
            return Some(());
        }
        let right = self.term(term)?;
        if left != right {
            self.emit(Instruction::Unify { left, right });
        }
        Some(())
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
        if !right.is_compound() || self.is_long_ground_list(right) {
            return self.unify_with_leaf(term, right);
        }
        // The inner terms are built first, so that one instruction does all the binding.
        let arguments = self.arguments(right)?;
        self.match_compound(term, right, arguments);
        Some(())
    }

    pub(super) fn evaluation(&mut self, result: Term, expression: Term) -> Option<()> {
        let from = self.expression(expression)?;
        if self
            .machine
            .heap
            .functor(expression)
            .and_then(Operator::of)
            .is_none()
        {
            return self.result(result, |to| Instruction::Evaluate { to, from });
        }
        let mut outermost = self.routine.instructions.pop()?;
        self.result(result, |register| {
            if let Instruction::Apply { is_whole, to, .. }
            | Instruction::ApplyToConstant { is_whole, to, .. } = &mut outermost
            {
                (*is_whole, *to) = (true, register);
            }
            outermost
        })
    }

    /// Unifies a term with what an instruction yields; a fresh variable just takes the value.
    pub(super) fn result(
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
                    is_whole: false,
                    to,
                    left,
                    right,
                }
            } else {
                Instruction::Apply {
                    operator,
                    is_whole: false,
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
