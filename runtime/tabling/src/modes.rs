//! Answer modes: a table keeps one answer for each value of its other arguments.
//!
//! The modes of a predicate are a list with an element for each argument: `index`, `min`, `max`,
//! `first`, `last`, `sum`, `lattice(Closure)` or `po(Closure)`. A plain table has the empty list.

use ferrolog_core::arithmetic;
use ferrolog_machine::{Heap, Machine, Outcome, Term};
use smallvec::SmallVec;

pub(crate) type Terms = SmallVec<[Term; 8]>;

pub(crate) const INDEX: Term = atom!("index").term();

#[inline]
pub(crate) fn each(heap: &Heap, modes: Term) -> impl Iterator<Item = Term> {
    std::iter::successors(heap.as_cons(modes), |cell| heap.as_cons(cell.1)).map(|cell| cell.0)
}

/// What an answer becomes when another with its key is derived.
pub(crate) struct Joined {
    pub values: Terms,
    /// What has to succeed, to give some of them their values.
    pub goal: Option<Term>,
}

/// Joins the values of the moded arguments.
pub(crate) fn join(
    machine: &mut Machine,
    modes: &[Term],
    olds: &[Term],
    news: &[Term],
) -> Outcome<Joined> {
    let mut joined = Joined {
        values: Terms::new(),
        goal: None,
    };
    for (&mode, (&old, &new)) in modes.iter().zip(olds.iter().zip(news)) {
        let value = match mode.as_atom() {
            Some(atom!("min")) if machine.compare(new, old).is_lt() => new,
            Some(atom!("max")) if machine.compare(new, old).is_gt() => new,
            Some(atom!("last")) => new,
            Some(atom!("sum")) => {
                let sum = machine.heap.new_compound(atom!("+"), &[old, new]);
                arithmetic::evaluate(machine, sum)?
            }
            Some(_) => old,
            None => joined.add_call(&mut machine.heap, mode, old, new),
        };
        joined.values.push(value);
    }
    Ok(joined)
}

impl Joined {
    /// Returns the variable that the call binds.
    fn add_call(&mut self, heap: &mut Heap, mode: Term, old: Term, new: Term) -> Term {
        let value = heap.new_var();
        let goal = match heap.as_compound(mode, atom!("po")) {
            Some([order]) => {
                let test = heap.new_compound(atom!("call"), &[order, old, new]);
                let [keep, take] = [old, new].map(|it| heap.new_compound(atom!("="), &[value, it]));
                let then = heap.new_compound(atom!("->"), &[test, keep]);
                heap.new_compound(atom!(";"), &[then, take])
            }
            None => {
                let closure = heap.args(mode).first().copied().unwrap_or(mode);
                heap.new_compound(atom!("call"), &[closure, old, new, value])
            }
        };
        self.goal = Some(self.goal.map_or(goal, |earlier| {
            heap.new_compound(atom!(","), &[earlier, goal])
        }));
        value
    }
}
