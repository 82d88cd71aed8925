//! `arg/3`, `=../2` and their kin as generated code calls them: results as values, and errors as bails.

use ferrolog_core::empty_compounds::WRAPPER;
use ferrolog_machine::generated::{Guess, Miss, or_bail};
use ferrolog_machine::{Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Stop, Term};

type Arg = fn(&mut Machine, Term, Term, Term) -> Outcome;

/// Taking structures apart and making them, by a name that is known only at run time.
pub trait StructureOperations {
    /// Bails on `f()`, which `functor/3` refuses.
    fn has_name(&self, term: Term) -> Guess;
    /// `arg/3`, on a small integer and a bound term.
    fn nth_argument(&self, position: Term, term: Term) -> Guess<Term>;
    /// `arg/3` in general code, on dereferenced terms. The built-in takes the unusual cases.
    fn argument_at(&mut self, position: Term, term: Term, builtin: Arg) -> Outcome<Term>;
    /// The number of list cells that a term starts with, and what follows them.
    fn skip_list(&self, list: Term) -> (Term, Term);
    /// The list that `=../2` makes of a bound term.
    fn decomposed(&mut self, term: Term) -> Guess<Term>;
    /// The term that `=../2` makes of a list.
    fn composed(&mut self, list: Term) -> Guess<Term>;
    /// The term that `functor/3` builds from a bound name and an arity.
    fn skeleton(&mut self, name: Term, arity: Term) -> Guess<Term>;
}

impl StructureOperations for Machine {
    #[inline(always)]
    fn has_name(&self, term: Term) -> Guess {
        or_bail((self.heap.functor(term) != Some(WRAPPER)).then_some(()))
    }

    #[inline(always)]
    fn nth_argument(&self, position: Term, term: Term) -> Guess<Term> {
        or_bail((term.is_compound() && position.order(Term::int(0)).is_ge()).then_some(()))?;
        self.has_name(term)?;
        let index = position.to_count().wrapping_sub(1);
        self.heap.args(term).get(index).copied().ok_or(Miss::Fail)
    }

    #[inline(always)]
    fn argument_at(&mut self, position: Term, term: Term, builtin: Arg) -> Outcome<Term> {
        let small = or_bail(position.is_int().then_some(position));
        match small.and_then(|position| self.nth_argument(position, term)) {
            Ok(argument) => Ok(argument),
            Err(Miss::Fail) => Err(Stop::Fail),
            Err(_) => {
                let argument = self.heap.new_var();
                builtin(self, position, term, argument).map(|()| argument)
            }
        }
    }

    #[inline]
    fn skip_list(&self, list: Term) -> (Term, Term) {
        let (length, end) = self.heap.skip_list(list);
        (Term::count(length), end)
    }

    #[inline(never)]
    fn decomposed(&mut self, term: Term) -> Guess<Term> {
        self.has_name(term)?;
        let arity = self.heap.args(term).len();
        self.room_for(2 * arity + 2)?;
        let name = self.heap.functor(term).map_or(term, |it| it.name.term());
        let mut list = Term::NIL;
        for index in (0..arity).rev() {
            list = self.heap.new_cons(self.heap.args(term)[index], list);
        }
        Ok(self.heap.new_cons(name, list))
    }

    #[inline(never)]
    fn composed(&mut self, list: Term) -> Guess<Term> {
        let (name, mut rest) = or_bail(self.heap.as_cons(list))?;
        let (arity, end) = self.heap.skip_list(rest);
        or_bail((end == Term::NIL && arity <= MAX_PREDICATE_ARITY).then_some(()))?;
        if arity == 0 && name.is_atomic() {
            return Ok(name);
        }
        self.room()?;
        let name = or_bail(name.as_atom())?;
        let (mut few, mut many) = ([Term::NIL; 8], Vec::new());
        let arguments = few.get_mut(..arity).unwrap_or_else(|| {
            many.resize(arity, Term::NIL);
            &mut many
        });
        for argument in &mut *arguments {
            (*argument, rest) = or_bail(self.heap.as_cons(rest))?;
        }
        Ok(self.heap.new_compound(name, arguments))
    }

    #[inline]
    fn skeleton(&mut self, name: Term, arity: Term) -> Guess<Term> {
        if arity == Term::int(0) && name.is_atomic() {
            return Ok(name);
        }
        let name = or_bail(name.as_atom())?;
        let arity = or_bail(Some(arity.to_count()).filter(|&it| it <= MAX_PREDICATE_ARITY))?;
        self.room()?;
        Ok(self.heap.new_skeleton(Functor::new(name, arity as u32)))
    }
}
