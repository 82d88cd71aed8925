//! Spelling integers and ratios of any size, which takes more than linear time and much working space.

use dashu_int::IBig;
use ferrolog_machine::headroom::{self, SMALL};
use ferrolog_machine::{Machine, Outcome, Term};

use super::writer::Abandoned;
use crate::arithmetic::{Number, digit_bytes};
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
    let value = machine.heap.big_integer(integer).unwrap_or_default();
    try_spell(machine, digit_bytes(&machine.heap, integer), move || {
        spell(value)
    })
}

/// A ratio, as in `-1r3`.
pub(super) fn try_spell_ratio(
    machine: &Machine,
    ratio: Term,
    is_natural: bool,
) -> Result<String, Abandoned> {
    let Some(Number::Ratio(value)) = Number::from_term(&machine.heap, ratio) else {
        return Ok(String::new());
    };
    let bytes = digit_bytes(&machine.heap, ratio);

    let mark = if is_natural { '/' } else { 'r' };
    try_spell(machine, bytes, move || {
        format!("{}{mark}{}", value.numerator, value.denominator)
    })
}

/// A ratio as a decimal, rounded to so many places.
pub(super) fn spell_decimal(machine: &mut Machine, ratio: Term, places: usize) -> Outcome<String> {
    let Some(Number::Ratio(mut value)) = Number::from_term(&machine.heap, ratio) else {
        return Ok(String::new());
    };
    let bytes = digit_bytes(&machine.heap, ratio) + places / 2;
    let spelled = try_spell(machine, bytes, move || {
        value.numerator *= IBig::from(10).pow(places);
        super::numbers::scaled(&value.rounded(f64::round), places, None)
    });
    spelled.map_err(|cause| cause.raise(machine))
}

fn try_spell(
    machine: &Machine,
    bytes: usize,
    spell: impl FnOnce() -> String + Send + 'static,
) -> Result<String, Abandoned> {
    if bytes > SMALL && !headroom::has(WORKING_COPIES * bytes) {
        return Err(Abandoned::TooLong);
    }
    let words = (bytes / size_of::<u64>()) as u64;
    errands::try_errand(machine, words.saturating_mul(words), spell).ok_or(Abandoned::Interrupted)
}
