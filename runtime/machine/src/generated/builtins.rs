//! Built-ins as specialised code calls them: results as values, and errors as bails.

use super::speculation::bail_if;
use super::{Guess, Miss};
use crate::area::WORD;
use crate::{Machine, Outcome, Stop, Term};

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

    /// Adds an answer to the newest bag; `is_ground` is a guess to check.
    #[inline]
    pub unsafe fn gather(&mut self, term: Term, is_ground: bool) -> Guess {
        let met_variable = self.add_to_bag(term).map_err(|_| Miss::Bail)?;
        bail_if((met_variable && is_ground) || self.bags.bytes() > self.memory_limit / 2)
    }
}
