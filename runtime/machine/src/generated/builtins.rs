//! Built-ins as specialised code calls them: results as values, and errors as bails.

use super::speculation::bail_if;
use super::{Guess, Miss};
use crate::area::WORD;
use crate::{Functor, Machine, Outcome, Stop, Term};

impl Machine {
    /// The outcome of a pure built-in, with errors left to the general version.
    #[inline(always)]
    pub unsafe fn purely<T>(&mut self, call: impl FnOnce(&mut Machine) -> Outcome<T>) -> Guess<T> {
        match call(self) {
            Ok(value) => {
                bail_if(self.atoms.wants_collection())?;
                self.poll()?;
                self.room().map(|()| value)
            }
            Err(Stop::Fail) => Err(Miss::Fail),
            Err(_) => Err(Miss::Bail),
        }
    }

    /// `arg/3`, on a bound term.
    #[inline(always)]
    pub unsafe fn nth_argument(&self, position: Term, term: Term) -> Guess<Term> {
        bail_if(!term.is_compound() || (position.0 as i64) < 0)?;
        let (first, count) = self.heap.argument_cells(term);
        let index = position.to_count().wrapping_sub(1);
        if index < count {
            Ok(self.heap.read(first + index * WORD))
        } else {
            Err(Miss::Fail)
        }
    }

    /// `arg/3` in general code, on dereferenced terms. The built-in takes the unusual cases.
    #[inline(always)]
    pub unsafe fn argument_at(
        &mut self,
        position: Term,
        term: Term,
        builtin: fn(&mut Machine, Term, Term, Term) -> Outcome,
    ) -> Outcome<Term> {
        match bail_if(!position.is_int()).and_then(|()| self.nth_argument(position, term)) {
            Ok(argument) => Ok(argument),
            Err(Miss::Fail) => Err(Stop::Fail),
            Err(Miss::Bail) => {
                let argument = self.heap.new_var();
                builtin(self, position, term, argument).map(|()| argument)
            }
        }
    }

    /// The list that `=../2` makes of a bound term.
    #[inline(never)]
    pub unsafe fn decomposed(&mut self, term: Term) -> Guess<Term> {
        let (first, count) = self.heap.argument_cells(term);
        self.room_for(2 * count + 2)?;
        let mut list = Term::NIL;
        for index in (0..count).rev() {
            list = self.cons(self.heap.read(first + index * WORD), list);
        }
        Ok(self.cons(self.name_of(term), list))
    }

    /// The term that `=../2` makes of a list.
    #[inline(never)]
    pub unsafe fn composed(&mut self, list: Term) -> Guess<Term> {
        let (name, mut rest) = self.heap.as_cons(list).ok_or(Miss::Bail)?;
        let (arity, end) = self.skip_list(rest);
        bail_if(end != Term::NIL || name.is_var())?;
        let term = self.skeleton(name, arity)?;
        let (first, count) = self.heap.argument_cells(term);
        for index in 0..count {
            self.heap.write(first + index * WORD, self.head(rest));
            rest = self.deref(self.tail(rest));
        }
        Ok(term)
    }

    /// The term that `functor/3` builds from a bound name and an arity.
    #[inline]
    pub unsafe fn skeleton(&mut self, name: Term, arity: Term) -> Guess<Term> {
        if arity == Term::int(0) && name.is_atomic() {
            return Ok(name);
        }
        let name = name.as_atom().ok_or(Miss::Bail)?;
        bail_if(arity.to_count() > crate::MAX_PREDICATE_ARITY)?;
        self.room()?;
        Ok(self
            .heap
            .new_skeleton(Functor::new(name, arity.to_count() as u32)))
    }

    /// Adds an answer to the newest bag; `is_ground` is a guess to check.
    #[inline]
    pub unsafe fn gather(&mut self, term: Term, is_ground: bool) -> Guess {
        let met_variable = self.add_to_bag(term).map_err(|_| Miss::Bail)?;
        bail_if((met_variable && is_ground) || self.bags.bytes() > self.memory_limit / 2)
    }
}
