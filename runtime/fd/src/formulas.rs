//! Boolean formulas over comparisons, read from the top down.
//!
//! Each subformula is posted as equivalent to a literal, so one that is known to hold or to
//! fail needs no variable of its own.

use ferrolog_core::errors;
use ferrolog_core::walks::Walks;
use ferrolog_machine::{Functor, Term};

use super::Vocabulary;
use super::expressions::comparison;
use super::solver::Literal;
use super::store::{Posted, Session};

/// Subformulas still to post, each with the literal that it is equivalent to.
type Pending = Vec<(Term, Literal)>;

#[derive(Clone, Copy)]
enum Connective {
    Not,
    /// A disjunction, in which the sides and the whole may each be negated.
    Or {
        sides: [bool; 2],
        whole: bool,
    },
    Equivalent {
        whole: bool,
    },
}

fn connective(functor: Functor, vocabulary: Vocabulary) -> Option<Connective> {
    let or = |left, right, whole| Connective::Or {
        sides: [left, right],
        whole,
    };
    Some(match (functor, vocabulary) {
        (functor!("#\\", 1), _) => Connective::Not,
        (functor!("#\\/", 2), _) => or(false, false, false),
        (functor!("#/\\", 2), _) => or(true, true, true),
        (functor!("#==>", 2), _) | (functor!("#=>", 2), Vocabulary::Clpfd) => {
            or(true, false, false)
        }
        (functor!("#<==", 2) | functor!("#<=", 2), Vocabulary::Clpfd) => or(false, true, false),
        (functor!("#\\==>", 2), Vocabulary::Gnu) => or(true, false, true),
        (functor!("#\\/\\", 2), Vocabulary::Gnu) => or(true, true, false),
        (functor!("#\\\\/", 2), Vocabulary::Gnu) => or(false, false, true),
        (functor!("#<=>", 2), _) | (functor!("#<==>", 2), Vocabulary::Clpfd) => {
            Connective::Equivalent { whole: false }
        }
        (functor!("##", 2) | functor!("#\\<=>", 2), Vocabulary::Gnu)
        | (functor!("#\\", 2), Vocabulary::Clpfd) => Connective::Equivalent { whole: true },
        _ => return None,
    })
}

fn is_truth_value(term: Term) -> bool {
    term.is_var() || term == Term::int(0) || term == Term::int(1)
}

impl Session<'_> {
    /// Posts a formula as equivalent to a literal.
    pub(super) fn post_formula(
        &mut self,
        formula: Term,
        vocabulary: Vocabulary,
        condition: Literal,
    ) -> Posted {
        let mut pending = Pending::new();
        let mut next = Some((formula, condition));
        let mut steps = 0;
        while let Some((term, condition)) = next {
            steps += 1;
            if steps == self.machine.heap.bytes()
                && self.machine.heap.is_cyclic(formula) != Some(false)
            {
                return Err(
                    errors::type_error(self.machine, atom!("acyclic_term"), formula).into(),
                );
            }
            self.store.solver.tick()?;
            next = self
                .post_node(term, vocabulary, condition, &mut pending)?
                .or_else(|| pending.pop());
        }
        Ok(())
    }

    /// A literal that is equivalent to a formula.
    pub(super) fn reify(&mut self, formula: Term, vocabulary: Vocabulary) -> Posted<Literal> {
        let mut pending = Pending::new();
        let literal = self.literal_for(formula, vocabulary, &mut pending)?;
        if !pending.is_empty() {
            self.post_formula(formula, vocabulary, literal)?;
        }
        Ok(literal)
    }

    fn literal_for(
        &mut self,
        term: Term,
        vocabulary: Vocabulary,
        pending: &mut Pending,
    ) -> Posted<Literal> {
        if term.is_var() {
            let variable = self.variable(term, vocabulary)?;
            return Ok(self.store.solver.literal(variable)?);
        }
        if is_truth_value(term) {
            return Ok(Literal::TRUE.negated_if(term == Term::int(0)));
        }
        let literal = self.store.solver.new_literal();
        pending.push((term, literal));
        Ok(literal)
    }

    /// Posts the top of a formula. Returns the subformula to post next, and adds any others.
    fn post_node(
        &mut self,
        term: Term,
        vocabulary: Vocabulary,
        condition: Literal,
        pending: &mut Pending,
    ) -> Posted<Option<(Term, Literal)>> {
        let heap = &self.machine.heap;
        let term = heap.deref(term);
        let functor = heap.functor(term).unwrap_or(functor!("[]", 0));
        let sides = || [heap.arg(term, 0), heap.arg(term, 1)];
        if functor.arity == 2
            && let Some((comparison, reading)) = comparison(functor.name, vocabulary)
        {
            self.post_comparison(sides(), comparison, reading, condition)?;
            return Ok(None);
        }
        match connective(functor, vocabulary) {
            Some(Connective::Not) => return Ok(Some((heap.arg(term, 0), !condition))),
            Some(Connective::Or { whole, .. }) => {
                self.post_disjunction(term, vocabulary, whole, condition, pending)?
            }
            Some(Connective::Equivalent { whole }) => {
                let [left, right] = sides();
                let (simple, other) = if is_truth_value(right) {
                    (right, left)
                } else {
                    (left, right)
                };
                let simple = self.literal_for(simple, vocabulary, pending)?;
                let condition = condition.negated_if(whole);
                if let Some(holds) = self.store.solver.truth(condition) {
                    return Ok(Some((other, simple.negated_if(!holds))));
                }
                let other = self.literal_for(other, vocabulary, pending)?;
                self.store.solver.equivalence(simple, other, condition)?;
            }
            None if is_truth_value(term) => {
                let literal = self.literal_for(term, vocabulary, pending)?;
                self.store
                    .solver
                    .equivalence(literal, condition, Literal::TRUE)?;
            }
            None if functor == functor!("in", 2) => {
                let [element, domain] = sides();
                let set = self.read_domain(domain)?;
                let variable = self.variable(element, vocabulary)?;
                self.store.solver.membership(variable, &set, condition)?;
            }
            None => {
                return Err(self.misplaced(
                    term,
                    vocabulary,
                    [
                        atom!("fd_bool_evaluable"),
                        atom!("clpfd_reifiable_expression"),
                    ],
                ));
            }
        }
        Ok(None)
    }

    /// Posts nested disjunctions, and negated conjunctions, as one.
    fn post_disjunction(
        &mut self,
        formula: Term,
        vocabulary: Vocabulary,
        negated: bool,
        condition: Literal,
        pending: &mut Pending,
    ) -> Posted {
        let condition = condition.negated_if(negated);
        let (mut parts, mut literals) = (vec![(formula, negated)], Vec::new());
        while let Some((term, negated)) = parts.pop() {
            self.take_step(parts.len() + literals.len() + pending.len(), formula)?;
            let heap = &self.machine.heap;
            match heap
                .functor(term)
                .and_then(|functor| connective(functor, vocabulary))
            {
                Some(Connective::Or { sides, whole }) if whole == negated => {
                    parts.extend([1, 0].map(|side| (heap.arg(term, side), sides[side])));
                }
                _ if self.store.solver.truth(condition) == Some(false) => {
                    pending.push((term, Literal::FALSE.negated_if(negated)))
                }
                Some(Connective::Not) => {
                    let literal = self.literal_for(heap.arg(term, 0), vocabulary, pending)?;
                    literals.push(literal.negated_if(!negated));
                }
                _ => literals.push(
                    self.literal_for(term, vocabulary, pending)?
                        .negated_if(negated),
                ),
            }
        }
        Ok(self.store.solver.disjunction(&literals, condition)?)
    }
}
