//! Calling facts through a view, when few of its rows match. Those after the first are copied to
//! the heap, so that the view may go.

use ferrolog_machine::{Generator, Machine, Outcome, Term, Tried, probes};

use crate::database::{DATABASE, PredicateId};

const WIDEST: usize = 8;
/// The most cells in the rows that may match.
const MOST_CELLS: usize = 32;

/// Its state is a term of the goal's arguments and the rows, the arity, and the next row's place.
struct Later;

impl Generator<3> for Later {
    #[inline(always)]
    fn next(machine: &mut Machine, state: &mut [Term; 3]) -> Outcome<Tried> {
        let (cells, arity, start) = (state[0], state[1].to_count(), state[2].to_count());
        let (heap, mut is_answer) = (&mut machine.heap, true);
        for index in 0..arity {
            let cells = heap.args(cells);
            let (argument, value) = (cells[index], cells[start + index]);
            is_answer = is_answer && (argument == value || heap.match_constant(value, argument));
        }
        state[2] = Term::count(start + arity);
        Ok(Tried {
            is_answer,
            has_more: start + arity < heap.args(cells).len(),
        })
    }
}

/// Whether the first row unifies with the registers; `None`, with nothing done, without a view.
#[inline(always)]
pub(super) fn try_rows(machine: &mut Machine, id: PredicateId) -> Option<bool> {
    let (heap, predicate) = (&mut machine.heap, &mut machine.services[&DATABASE][id]);
    let arity = predicate.functor.arity as usize;
    (arity <= WIDEST && predicate.clauses.rules() == 0).then_some(())?;
    let (arguments, mut given) = (&mut machine.registers[..arity], 0);
    for (index, argument) in arguments.iter_mut().enumerate() {
        *argument = heap.deref(*argument);
        let is_word = argument.both_are_words(*argument);
        (is_word || argument.is_var()).then_some(())?;
        given |= u64::from(is_word) << index;
    }
    (given != 0).then_some(())?;
    let cells = predicate
        .clauses
        .viewed(arguments, given)
        .filter(|it| it.len() <= MOST_CELLS)?;
    probes::count("facts from a view in general code");
    let Some((first, later)) = cells.split_at_checked(arity) else {
        return Some(false);
    };
    let row: [Term; WIDEST] =
        std::array::from_fn(|index| first.get(index).copied().unwrap_or_default());
    if !later.is_empty() {
        let mut both = [Term::UNUSED; WIDEST + MOST_CELLS];
        for (place, &term) in arguments.iter().chain(later).enumerate() {
            both[place] = term;
        }
        let cells = heap.new_compound(atom!("$rows"), &both[..arity + later.len()]);
        machine.push_generator::<Later, 3>([cells, Term::count(arity), Term::count(arity)]);
    }
    let mut unifies = true;
    for (index, &value) in row[..arity].iter().enumerate() {
        let argument = machine.registers[index];
        unifies = unifies && (argument == value || machine.heap.match_constant(value, argument));
    }
    Some(unifies)
}
