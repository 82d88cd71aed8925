//! Surveys a term before it is written: where it loops, and which variables it repeats.
//! Both give `None` if memory runs out.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Heap, Term};

/// Compound subterms that contain themselves; every cycle passes through one of them.
pub(super) fn cycle_entries(heap: &Heap, term: Term) -> Option<Vec<Term>> {
    // A term maps to true while it is on the path and not yet known as an entry.
    let mut on_path = HashMap::from([(term, true)]);
    let mut path = vec![(term, 0)];
    let mut entries = Vec::new();
    while let Some((parent, index)) = path.pop() {
        (on_path.make_room(1) && path.make_room(2)).then_some(())?;
        let Some(&argument) = heap.args(parent).get(index) else {
            on_path.insert(parent, false);
            continue;
        };
        path.push((parent, index + 1));
        let argument = heap.deref(argument);
        if argument.is_compound() {
            match on_path.entry(argument) {
                Entry::Vacant(unseen) => {
                    unseen.insert(true);
                    path.push((argument, 0));
                }
                Entry::Occupied(mut seen) => entries.extend(seen.insert(false).then_some(argument)),
            }
        }
    }
    Some(entries)
}

/// The variables of a term from left to right, each with whether it occurs more than once.
pub(super) fn variable_repeats(heap: &Heap, term: Term) -> Option<Vec<(Term, bool)>> {
    let mut variables: Vec<(Term, bool)> = Vec::new();
    let mut positions = HashMap::new();
    let mut visits: HashMap<Term, u8> = HashMap::new();
    let mut pending = vec![term];
    while let Some(term) = pending.pop() {
        let term = heap.deref(term);
        if term.is_var() {
            (positions.make_room(1) && variables.make_room(1)).then_some(())?;
            match positions.entry(term) {
                Entry::Occupied(known) => variables[*known.get()] = (term, true),
                Entry::Vacant(unseen) => {
                    unseen.insert(variables.len());
                    variables.push((term, false));
                }
            }
        } else if term.is_compound() {
            // Two visits show that the variables of a shared term repeat; more add nothing.
            (visits.make_room(1) && pending.make_room(heap.args(term).len())).then_some(())?;
            let count = visits.entry(term).or_default();
            if *count < 2 {
                *count += 1;
                pending.extend(heap.args(term).iter().rev());
            }
        }
    }
    Some(variables)
}
