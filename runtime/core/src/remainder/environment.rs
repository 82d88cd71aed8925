//! The variables of a remainder, and terms and keys over them.

use ferrolog_machine::{Functor, Machine, Term};

use super::format::{Action, Keys, Step, Template};

/// The variables that have been set, by their numbers.
#[derive(Default)]
pub(super) struct Environment {
    /// Those with the lowest numbers.
    pub first: Vec<Term>,
    values: Vec<(usize, Term)>,
    /// The parts of the terms or the frame that are being made.
    pub pending: Vec<Term>,
}

impl Environment {
    /// Forgets all but the first.
    pub fn clear(&mut self) {
        self.values.clear();
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<Term> {
        let later = || self.values.iter().rfind(|it| it.0 == number).map(|it| it.1);
        self.first.get(number).copied().or_else(later)
    }

    pub fn set(&mut self, number: usize, value: Term) {
        self.values.push((number, value));
    }

    pub fn variable(&mut self, machine: &mut Machine, number: usize) -> Term {
        self.get(number).unwrap_or_else(|| {
            let variable = machine.heap.new_var();
            self.set(number, variable);
            variable
        })
    }

    pub fn term(&mut self, machine: &mut Machine, template: &Template) -> Term {
        match *template {
            Template::Variable { number } | Template::Barrier { scope: number } => {
                self.variable(machine, number)
            }
            Template::Constant { word } => machine.program.words[word],
            Template::Compound {
                word,
                ref arguments,
            } => {
                let start = self.pending.len();
                for argument in arguments {
                    let term = self.term(machine, argument);
                    self.pending.push(term);
                }
                let name = Functor::from_word(machine.program.words[word]).name;
                let term = machine.heap.new_compound(name, &self.pending[start..]);
                self.pending.truncate(start);
                term
            }
            Template::Successor { value } => {
                let value = self.get(value).and_then(Term::as_int);
                machine.heap.new_integer(value.unwrap_or_default() + 1)
            }
        }
    }

    pub fn terms(&mut self, machine: &mut Machine, templates: &[Template]) -> Vec<Term> {
        templates.iter().map(|it| self.term(machine, it)).collect()
    }

    /// Unifies without making what is already there.
    pub fn unify(&mut self, machine: &mut Machine, term: Term, template: &Template) -> bool {
        match *template {
            Template::Variable { number } if self.get(number).is_none() => {
                self.set(number, term);
                true
            }
            Template::Compound {
                word,
                ref arguments,
            } if let Some(functor) = machine.heap.functor(term) => {
                let mut parts = arguments.iter().enumerate();
                functor.word() == machine.program.words[word]
                    && parts.all(|(index, part)| {
                        self.unify(machine, machine.heap.args(term)[index], part)
                    })
            }
            _ => {
                let made = self.term(machine, template);
                machine.heap.unify(term, made)
            }
        }
    }

    /// The first branch from this step on that has the keys; any other step is its own.
    pub fn first_branch(
        &self,
        machine: &Machine,
        steps: &[Step],
        mut step: usize,
    ) -> Option<usize> {
        while let Action::Branch { keys, next } = &steps[step].action
            && !keys.iter().all(|keys| self.has_key(machine, keys))
        {
            step = (*next)?;
        }
        Some(step)
    }

    fn has_key(&self, machine: &Machine, keys: &Keys) -> bool {
        let (heap, words) = (&machine.heap, machine.program.words);
        let value = self
            .get(keys.variable)
            .filter(|_| !(keys.is_late && heap.has_attributed()));
        let Some(mut term) = value.map(|it| heap.deref(it)) else {
            return true;
        };
        let key = |term: Term| heap.functor(term).map_or(term, Functor::word);
        for descent in &keys.path {
            if term.is_var() || key(term) != words[descent.word] {
                return true;
            }
            term = heap.arg(term, descent.index);
        }
        match term {
            _ if term.is_var() => true,
            _ if term.is_compound() || term.both_are_words(term) => {
                keys.words.iter().any(|&it| words[it] == key(term))
            }
            _ => keys.has_boxes,
        }
    }
}
