//! The attribute that ties a Prolog variable to a solver variable, and its record of goals.
//!
//! The attribute is `'$fd'(Number, Variable, Vocabulary, Records)`. Each record is
//! `'$posted'(Goal, Vocabulary, First, End)`: a goal that mentions the variable, and the numbers
//! of its propagators. Records are what answers show, and what lets a constraint outlive the
//! solver's state: a copy, such as `findall/3` makes, has an attribute that is not the one in the
//! store's table. It is revived, when first used, by posting its goals again.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::coroutines::attributes::{attribute, set_attribute};
use ferrolog_core::errors;
use ferrolog_core::walks::Walks;
use ferrolog_machine::{Atom, Heap, Machine, Outcome, STEP_WORDS, Term, View, succeed_if};
use rustc_hash::FxHashSet;

use super::Vocabulary;
use super::solver::{Comparison, Failure, INF, Literal, SUP, Variable};
use super::store::{Posted, Session, with_session};

/// The module under which a variable has the attribute.
pub(crate) const ATTRIBUTE: Atom = atom!("clpfd");

const RECORDS: usize = 3;
/// The `End` of a record that answers leave out.
pub(super) const HIDDEN: Term = Term::NIL;

fn parts(heap: &Heap, attribute: Term) -> Option<[Term; 4]> {
    heap.as_compound(attribute, atom!("$fd"))
}

/// The attribute of a term that is a constrained variable.
#[inline]
pub(super) fn attribute_of(heap: &Heap, term: Term) -> Option<Term> {
    attribute(heap, term, ATTRIBUTE)
        .filter(|&found| heap.functor(found) == Some(functor!("$fd", 4)))
}

/// The records of an attribute, newest first.
pub(super) fn records_of(heap: &Heap, attribute: Term) -> Vec<Term> {
    let list = heap.arg(attribute, RECORDS);
    let cells = std::iter::successors(heap.as_cons(list), |&(_, rest)| heap.as_cons(rest));
    let records = cells.take(heap.skip_list(list).0).map(|(record, _)| record);
    records
        .filter(|&record| heap.functor(record) == Some(functor!("$posted", 4)))
        .collect()
}

/// Binds the variable of an entry of the table. Only its other attributes need to wake.
#[inline]
pub(super) fn bind(heap: &mut Heap, attribute: Term, value: Term) -> Outcome {
    let &[_, variable, _, _] = heap.args(attribute) else {
        return Ok(());
    };
    let variable = heap.deref(variable);
    if !variable.is_var() {
        return succeed_if(variable == value || !variable.is_int());
    }
    match *heap.args(heap.attributes(variable).unwrap_or(Term::NIL)) {
        [_, only, Term::NIL] if only == attribute => heap.bind_quietly(variable, value),
        _ => heap.bind(variable, value),
    }
    Ok(())
}

/// Tells the solver that the variable which had this attribute has been bound.
pub(crate) fn wake(machine: &mut Machine, attribute: Term, value: Term) -> Outcome {
    let Some([_, _, vocabulary, _]) = parts(&machine.heap, attribute) else {
        return Ok(());
    };
    let (vocabulary, value) = (Vocabulary::of(vocabulary), machine.heap.deref(value));
    match machine.heap.view(value) {
        View::Var | View::Int(_) | View::BigInt => {}
        _ if vocabulary == Vocabulary::Gnu => return succeed_if(false),
        _ => return Err(errors::type_error(machine, atom!("integer"), value)),
    }
    with_session(machine, |session| {
        let outcome = session.transact(|session| match session.live(attribute) {
            None => session.revive(attribute),
            Some(variable) if value.is_var() => session.merge(attribute, variable, value),
            Some(variable) => {
                let saturated = expect_integer(session.machine, value)?;
                let beyond = if value.is_int() { 0 } else { saturated };
                Ok(session.store.solver.assign(variable, saturated + beyond)?)
            }
        });
        if outcome == Err(Failure::Overflow.into()) && !value.is_var() {
            return session.transact(|session| session.settle_large(attribute, vocabulary, value));
        }
        outcome
    })
}

impl Session<'_> {
    /// The solver variable of an attribute that is not a copy.
    #[inline]
    pub(super) fn live(&self, attribute: Term) -> Option<Variable> {
        let index = self.machine.heap.args(attribute)[0].to_count();
        self.store
            .solver
            .variable(index)
            .filter(|_| self.registered(index) == Some(attribute))
    }

    fn expose(&mut self, term: Term, vocabulary: Vocabulary) -> (Variable, Term) {
        let variable = match vocabulary {
            Vocabulary::Gnu => self.store.solver.new_natural(),
            Vocabulary::Clpfd => self.store.solver.new_variable(INF, SUP),
        };
        let parts = [
            Term::count(variable.index()),
            term,
            vocabulary.name(),
            Term::NIL,
        ];
        let attribute = self.machine.heap.new_compound(atom!("$fd"), &parts);
        set_attribute(self.machine, term, ATTRIBUTE, attribute);
        self.register(variable, attribute);
        (variable, attribute)
    }

    /// The solver variable for a variable or an integer, which the goal being posted mentions.
    pub(super) fn variable(&mut self, term: Term, vocabulary: Vocabulary) -> Posted<Variable> {
        let term = self.machine.heap.deref(term);
        match self.machine.heap.view(term) {
            View::Var => {}
            View::Int(value) => return Ok(self.store.solver.constant(value)?),
            View::BigInt => return Err(Failure::Overflow.into()),
            _ => return Err(self.not_a_variable(term, vocabulary)),
        }
        let mut found = attribute_of(&self.machine.heap, term);
        if let Some(copy) = found.filter(|&attribute| self.live(attribute).is_none()) {
            self.revive(copy)?;
            found = attribute_of(&self.machine.heap, term);
        }
        let known = found.and_then(|attribute| Some((self.live(attribute)?, attribute)));
        // For its attribute and records, the table as it doubles, and the solver's arenas.
        let count = self.store.solver.variable_count();
        let is_table_full = known.is_none() && self.registered(count).is_none();
        let table = if is_table_full { 2 * count } else { 0 };
        self.machine.reserve_words(STEP_WORDS + table)?;
        if known.is_none() {
            self.store.solver.afford(0)?;
        }
        let (variable, attribute) = known.unwrap_or_else(|| self.expose(term, vocabulary));
        self.store.met.push(attribute);
        Ok(variable)
    }

    pub(super) fn not_a_variable(
        &mut self,
        term: Term,
        vocabulary: Vocabulary,
    ) -> super::store::Refusal {
        let expected = match vocabulary {
            Vocabulary::Gnu => atom!("fd_variable"),
            Vocabulary::Clpfd => atom!("integer"),
        };
        errors::expected(self.machine, expected, term).into()
    }

    /// Records a goal on the open variables among those met since `met`, and forgets them.
    pub(super) fn record(
        &mut self,
        goal: Term,
        vocabulary: Vocabulary,
        first_propagator: usize,
        met: usize,
    ) {
        let propagators = [first_propagator, self.store.solver.propagator_count()].map(Term::count);
        let mut record = None;
        for index in met..self.store.met.len() {
            let attribute = self.store.met[index];
            let (heap, solver) = (&mut self.machine.heap, &self.store.solver);
            let variable = solver.variable(heap.args(attribute)[0].to_count());
            if variable.is_some_and(|variable| solver.value(variable).is_none()) {
                let parts = [goal, vocabulary.name(), propagators[0], propagators[1]];
                let record =
                    *record.get_or_insert_with(|| heap.new_compound(atom!("$posted"), &parts));
                add_record(heap, attribute, record);
            }
        }
        self.store.met.truncate(met);
    }

    fn post_again(&mut self, record: Term) -> Posted {
        let heap = &self.machine.heap;
        self.post(heap.arg(record, 0), Vocabulary::of(heap.arg(record, 1)))
    }

    /// Gives new solver variables to a copy and to all that its goals reach, and posts those goals.
    fn revive(&mut self, copy: Term) -> Posted {
        let (mut copies, mut records) = (vec![copy], Vec::new());
        let mut seen = FxHashSet::from_iter([copy]);
        let mut next = 0;
        while let Some(&copy) = copies.get(next) {
            next += 1;
            for record in records_of(&self.machine.heap, copy) {
                if !seen.insert(record) {
                    continue;
                }
                records.push(record);
                let goal = self.machine.heap.arg(record, 0);
                for term in self.machine.heap.variables(goal) {
                    let found = attribute_of(&self.machine.heap, term);
                    copies.extend(
                        found.filter(|&found| self.live(found).is_none() && seen.insert(found)),
                    );
                }
            }
        }
        // The first comes last, as its variable may have been bound to one of the others.
        for &copy in copies.iter().rev() {
            let (term, vocabulary) = (
                self.machine.heap.arg(copy, 1),
                Vocabulary::of(self.machine.heap.arg(copy, 2)),
            );
            if attribute_of(&self.machine.heap, term) == Some(copy) {
                self.expose(term, vocabulary);
            } else {
                self.keep_default_domain(term, vocabulary)?;
            }
        }
        records.reverse();
        records.sort_by_key(|&record| self.machine.heap.arg(record, 2).as_int());
        records
            .into_iter()
            .try_for_each(|record| self.post_again(record))
    }

    /// After an overflow, settles the goals of a bound variable by plain arithmetic, if each is a
    /// test or gives a variable's value. The solver then has no need to hear of the binding.
    #[cold]
    fn settle_large(&mut self, attribute: Term, vocabulary: Vocabulary, value: Term) -> Posted {
        self.keep_default_domain(value, vocabulary)?;
        for record in records_of(&self.machine.heap, attribute) {
            let goal = self.machine.heap.arg(record, 0);
            if self.machine.heap.is_ground(goal) {
                self.post_again(record)?;
            } else {
                let sides = self
                    .machine
                    .heap
                    .as_compound(goal, atom!("#="))
                    .ok_or(Failure::Overflow)?;
                self.compare_large(sides, Comparison::Equal, vocabulary, Literal::TRUE)?;
            }
        }
        Ok(())
    }

    /// Puts on a term the default domain of a variable that has been bound to it.
    fn keep_default_domain(&mut self, term: Term, vocabulary: Vocabulary) -> Posted {
        let other = if vocabulary == Vocabulary::Gnu {
            Term::int(0)
        } else {
            term
        };
        let goal = self.machine.heap.new_compound(atom!("#>="), &[term, other]);
        self.post(goal, vocabulary)
    }

    /// Makes one variable of two, after the first has been bound to the term of the second.
    fn merge(&mut self, attribute: Term, variable: Variable, term: Term) -> Posted {
        if attribute_of(&self.machine.heap, term).is_none() {
            set_attribute(self.machine, term, ATTRIBUTE, attribute);
            return Ok(());
        }
        let other = self.variable(term, Vocabulary::Clpfd)?;
        let Some(kept) = self.store.met.pop().filter(|&kept| kept != attribute) else {
            return Ok(());
        };
        self.store.solver.equate(variable, other)?;
        if self.store.solver.is_natural(variable) && !self.store.solver.is_natural(other) {
            self.keep_default_domain(term, Vocabulary::Gnu)?;
        }
        let shared = FxHashSet::from_iter(records_of(&self.machine.heap, kept));
        for record in records_of(&self.machine.heap, attribute).into_iter().rev() {
            if shared.contains(&record) {
                // Read again, `X #\= Y` is `X #\= X`, which fails at once.
                self.post_again(record)?;
                hide(&mut self.machine.heap, record);
            } else {
                add_record(&mut self.machine.heap, kept, record);
            }
        }
        Ok(())
    }
}

fn add_record(heap: &mut Heap, attribute: Term, record: Term) {
    let records = heap.arg(attribute, RECORDS);
    if heap
        .as_cons(records)
        .is_none_or(|(newest, _)| newest != record)
    {
        let records = heap.new_cons(record, records);
        heap.set_arg(attribute, RECORDS, records);
    }
}

/// Keeps a record out of answers.
pub(super) fn hide(heap: &mut Heap, record: Term) {
    heap.set_arg(record, 3, HIDDEN);
}
