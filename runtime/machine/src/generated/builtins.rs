//! Built-ins as specialised code calls them: results as values, and errors as bails.

use super::speculation::bail_if;
use super::{Guess, Miss};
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

    /// Adds an answer to the newest bag; `is_ground` is a guess to check.
    #[inline]
    pub unsafe fn gather(&mut self, term: Term, is_ground: bool) -> Guess {
        let met_variable = self.add_to_bag(term).map_err(|_| Miss::Bail)?;
        bail_if((met_variable && is_ground) || self.bags.bytes() > self.memory_limit / 2)
    }
}
