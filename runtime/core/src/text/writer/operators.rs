//! Terms in operator notation: the brackets and spaces that make them read back.

use ferrolog_machine::{Atom, Term, View};
use ferrolog_syntax::SignedOperand;
use ferrolog_syntax::{Fixity, Operator, is_alphanumeric};

use super::{Place, Spacing, Task, Writer};
use crate::flags::FLAGS;

impl Writer<'_> {
    /// The operator that a term is written with.
    pub(super) fn operator(&self, term: Term) -> Option<Operator> {
        let functor = self
            .machine
            .heap
            .functor(term)
            .filter(|functor| matches!(functor.arity, 1 | 2))?;
        if self.options.ignore_operators
            || term.is_list_cell()
            || self.stand_in(term, functor).is_some()
        {
            return None;
        }
        let (operators, name) = (
            &self.machine.services[&FLAGS].syntax.operators,
            self.machine.atoms.text(functor.name),
        );
        match functor.arity {
            1 => operators.prefix(name).or_else(|| operators.postfix(name)),
            _ => operators.infix(name),
        }
    }

    /// Whether a postfix operator is also infix, as `swi` allows, and so could take what follows.
    pub(super) fn passes_for_infix(&self, name: Atom, operator: Operator) -> bool {
        let operators = &self.machine.services[&FLAGS].syntax.operators;
        operator.specifier.fixity() == Fixity::Postfix
            && operators.infix(self.machine.atoms.text(name)).is_some()
    }

    pub(super) fn operation(&mut self, term: Term, name: Atom, operator: Operator, depth: usize) {
        let heap = &self.machine.heap;
        let first = heap.arg(term, 0);
        match operator.specifier.fixity() {
            Fixity::Prefix => return self.prefix_operation(name, operator, first, depth),
            Fixity::Infix => {
                let place = Place::operand(operator.right_priority(), depth);
                self.tasks
                    .extend([Task::Term(heap.arg(term, 1), place), Task::Infix(name)]);
            }
            Fixity::Postfix => self.tasks.push(Task::Postfix(name)),
        }
        // In `(fy 1) yf` the priorities allow no brackets, but `fy` would capture `1 yf`.
        let captures = operator.left_priority() == operator.priority
            && self
                .operator(first)
                .is_some_and(|inner| inner.right_priority() >= operator.priority);
        let priority = if captures {
            0
        } else {
            operator.left_priority()
        };
        self.tasks
            .push(Task::Term(first, Place::operand(priority, depth)));
    }

    fn prefix_operation(&mut self, name: Atom, operator: Operator, operand: Term, depth: usize) {
        self.atom(name);
        self.after_prefix_operator = true;
        if self.options.spacing == Spacing::Operators {
            self.output.push(' ');
        }
        if name == atom!("-") {
            let would_be_a_sign = self.starts_with_digit(operand, operator.right_priority());
            let is_operation = || {
                self.operator(operand)
                    .is_some_and(|inner| inner.specifier.fixity() != Fixity::Prefix)
            };
            match self.dialect.choices().signed_operand {
                SignedOperand::Spaced if would_be_a_sign => self.output.push(' '),
                SignedOperand::BracketedAsAnyOperation if is_operation() => {
                    return self.bracketed(operand, depth);
                }
                _ if would_be_a_sign => return self.bracketed(operand, depth),
                _ => {}
            }
        }
        self.tasks.push(Task::Term(
            operand,
            Place::operand(operator.right_priority(), depth),
        ));
    }

    fn bracketed(&mut self, term: Term, depth: usize) {
        self.open_bracket();
        self.tasks.push(Task::Term(
            term,
            Place {
                priority: 1200,
                is_operand: false,
                depth,
            },
        ));
    }

    fn starts_with_digit(&self, mut term: Term, mut priority: u16) -> bool {
        let heap = &self.machine.heap;
        // The bound only stops a walk around a cycle.
        for _ in 0..heap.bytes() / size_of::<Term>() {
            match (heap.view(term), self.operator(term)) {
                (View::Int(value), _) => return value >= 0,
                (View::Float(value), _) => return value.is_sign_positive(),
                (View::Ratio, _) => {
                    return heap
                        .ratio_words(term)
                        .and_then(ferrolog_syntax::Ratio::unpack)
                        .is_some_and(|it| !it.0);
                }
                (View::BigInt, _) => return heap.digits(term).is_some_and(|it| !it.0),
                (_, Some(inner))
                    if inner.priority <= priority && inner.specifier.fixity() != Fixity::Prefix =>
                {
                    (term, priority) = (heap.arg(term, 0), inner.left_priority());
                }
                _ => break,
            }
        }
        false
    }

    pub(super) fn infix(&mut self, name: Atom) {
        if name == atom!(",") {
            return self.comma();
        }
        let is_word = self.machine.atoms.text(name).starts_with(is_alphanumeric);
        if self.options.spacing == Spacing::Operators
            || (is_word && self.dialect.choices().spaces_around_word_operators)
        {
            self.output.push(' ');
            self.operator_name(name);
            return self.output.push(' ');
        }
        let start = self.output.len();
        self.operator_name(name);
        let is_symmetric = is_word || self.dialect.choices().symmetric_operator_spaces;
        if is_symmetric && self.output[start..].starts_with(' ') {
            self.output.push(' ');
        }
    }

    fn operator_name(&mut self, name: Atom) {
        if name == atom!("|") {
            self.output.push('|')
        } else {
            self.atom(name)
        }
    }
}
