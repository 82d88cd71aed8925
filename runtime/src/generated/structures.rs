//! `=../2` and `functor/3` as specialised code calls them: results as values, and errors as bails.

use ferrolog_machine::generated::{Guess, or_bail};
use ferrolog_machine::{Functor, MAX_PREDICATE_ARITY, Machine, Term};

/// Taking structures apart and making them, by a name that is known only at run time.
pub trait StructureOperations {
    /// The list that `=../2` makes of a bound term.
    fn decomposed(&mut self, term: Term) -> Guess<Term>;
    /// The term that `=../2` makes of a list.
    fn composed(&mut self, list: Term) -> Guess<Term>;
    /// The term that `functor/3` builds from a bound name and an arity.
    fn skeleton(&mut self, name: Term, arity: Term) -> Guess<Term>;
}

impl StructureOperations for Machine {
    #[inline(never)]
    fn decomposed(&mut self, term: Term) -> Guess<Term> {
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
