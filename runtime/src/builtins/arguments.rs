//! What many built-ins do with their arguments: check them, and offer several answers.

use crate::machine::{Atom, Exit, Machine, Outcome, Retry, Stop, Term, View};

impl Machine {
    /// The atom that an argument must be.
    pub fn expect_atom(&mut self, term: Term) -> Outcome<Atom> {
        self.heap
            .deref(term)
            .as_atom()
            .ok_or_else(|| self.expected(atom!("atom"), term))
    }

    /// The integer that an argument must be. One too large for a word saturates.
    pub fn expect_integer(&mut self, term: Term) -> Outcome<i64> {
        match self.heap.view(term) {
            View::Int(value) => Ok(value),
            View::BigInt if self.heap.big_integer(term) < Some(0.into()) => Ok(Term::MIN_INT),
            View::BigInt => Ok(Term::MAX_INT),
            _ => Err(self.expected(atom!("integer"), term)),
        }
    }

    /// The dereferenced elements of the proper list that an argument must be.
    pub fn expect_list(&mut self, list: Term) -> Outcome<Vec<Term>> {
        let (length, end) = self.heap.skip_list(list);
        if end.is_var() {
            return Err(self.instantiation_error());
        }
        if end != Term::NIL {
            return Err(self.type_error(atom!("list"), list));
        }
        // Callers make a few more vectors of this length.
        self.expect_space(4 * length * size_of::<Term>())?;
        let mut elements = Vec::with_capacity(length);
        let mut rest = list;
        while let Some((element, tail)) = self.heap.as_cons(rest) {
            elements.push(element);
            rest = tail;
        }
        Ok(elements)
    }

    /// Checks that an output argument could become a proper list.
    pub fn expect_partial_list(&mut self, list: Term) -> Outcome {
        let (_, end) = self.heap.skip_list(list);
        if end.is_var() || end == Term::NIL {
            Ok(())
        } else {
            Err(self.type_error(atom!("list"), list))
        }
    }

    /// Ends a control built-in by unifying `pattern` with each candidate in turn.
    pub fn try_each(&mut self, pattern: Term, candidates: &[Term]) -> Exit {
        self.reserve_words(2 * candidates.len())?;
        let candidates = self.heap.new_list(candidates);
        try_members(
            self,
            pattern,
            candidates,
            Term::UNUSED,
            Term::UNUSED,
            Term::UNUSED,
        )
    }
}

static NEXT_MEMBER: Retry = Retry {
    code: try_members,
    arity: 2,
};

fn try_members(
    machine: &mut Machine,
    pattern: Term,
    mut list: Term,
    _: Term,
    _: Term,
    _: Term,
) -> Exit {
    let mark = machine.heap.mark();
    while let Some((candidate, rest)) = machine.heap.as_cons(list) {
        if machine.heap.unify(pattern, candidate) {
            if rest != Term::NIL {
                machine.push_choice_at(&NEXT_MEMBER, mark, &[pattern, rest]);
            }
            return machine.proceed();
        }
        machine.heap.undo(mark);
        list = rest;
    }
    Err(Stop::Fail)
}
