//! Spelling integers of any size, which takes more than linear time and much working space.

use num_bigint::BigInt;

use super::writer::Abandoned;
use crate::headroom::{self, SMALL};
use crate::machine::{Machine, Outcome, Term};

/// The digits in base 2 take eight times the room of a number, and are copied.
const WORKING_COPIES: usize = 24;

impl Machine {
    /// The text that `spell` makes of an integer.
    pub(crate) fn spell_integer(
        &mut self,
        integer: Term,
        spell: impl FnOnce(BigInt) -> String + Send + 'static,
    ) -> Outcome<String> {
        let spelled = self.try_spell_integer(integer, spell);
        spelled.map_err(|cause| cause.raise(self))
    }

    pub(super) fn try_spell_integer(
        &self,
        integer: Term,
        spell: impl FnOnce(BigInt) -> String + Send + 'static,
    ) -> Result<String, Abandoned> {
        let bytes = self.heap.big_integer_bytes(integer);
        if bytes > SMALL && !headroom::has(WORKING_COPIES * bytes) {
            return Err(Abandoned::TooLong);
        }
        let value = self.heap.big_integer(integer).unwrap_or_default();
        let words = (bytes / size_of::<u64>()) as u64;
        let spelled = self.try_errand(words.saturating_mul(words), move || spell(value));
        spelled.ok_or(Abandoned::Interrupted)
    }
}
