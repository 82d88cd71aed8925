//! Spelling integers of any size, which takes more than linear time and much working space.

use dashu_int::IBig;
use ferrolog_machine::headroom::{self, SMALL};
use ferrolog_machine::{Machine, Outcome, Term};

use super::writer::Abandoned;
use crate::arithmetic::integer_of;
use crate::errands;

/// The digits in base 2 take eight times the room of a number, and are copied.
const WORKING_COPIES: usize = 24;

/// The text that `spell` makes of an integer.
pub fn spell_integer(
    machine: &mut Machine,
    integer: Term,
    spell: impl FnOnce(IBig) -> String + Send + 'static,
) -> Outcome<String> {
    let spelled = try_spell_integer(machine, integer, spell);
    spelled.map_err(|cause| cause.raise(machine))
}

pub(super) fn try_spell_integer(
    machine: &Machine,
    integer: Term,
    spell: impl FnOnce(IBig) -> String + Send + 'static,
) -> Result<String, Abandoned> {
    let bytes = machine.heap.big_integer_bytes(integer);
    if bytes > SMALL && !headroom::has(WORKING_COPIES * bytes) {
        return Err(Abandoned::TooLong);
    }
    let value = integer_of(&machine.heap, integer).unwrap_or_default();
    let words = (bytes / size_of::<u64>()) as u64;
    let spelled = errands::try_errand(machine, words.saturating_mul(words), move || spell(value));
    spelled.ok_or(Abandoned::Interrupted)
}
