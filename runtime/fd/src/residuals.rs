//! The goals that say what is still known of a variable.

use ferrolog_machine::{Heap, Term};

use super::Vocabulary;
use super::domains::domain_term;
use super::records::{HIDDEN, hide, records_of};
use super::solver::{INF, Range, SUP, Variable};
use super::store::Session;

/// A longer domain with holes is shown by its bounds and its gaps.
const MOST_LISTED_VALUES: u64 = 64;

fn in_library(heap: &mut Heap, goal: Term) -> Term {
    heap.new_compound(atom!(":"), &[atom!("clpfd").term(), goal])
}

/// A domain in GNU Prolog's vocabulary, as bounds and gaps.
fn gnu_goals(heap: &mut Heap, term: Term, set: &[Range]) -> Vec<Term> {
    let (min, max) = (set[0].0, set[set.len() - 1].1);
    let mut goals = vec![match max {
        SUP => heap.new_compound(atom!("#>="), &[term, Term::int(min)]),
        _ => heap.new_compound(atom!("fd_domain"), &[term, Term::int(min), Term::int(max)]),
    }];
    for pair in set.windows(2) {
        let (first, last) = (Term::int(pair[0].1 + 1), Term::int(pair[1].0 - 1));
        goals.push(if first == last {
            heap.new_compound(atom!("#\\="), &[term, first])
        } else {
            let sides = [
                heap.new_compound(atom!("#<"), &[term, first]),
                heap.new_compound(atom!("#>"), &[term, last]),
            ];
            heap.new_compound(atom!("#\\/"), &sides)
        });
    }
    goals
}

impl Session<'_> {
    fn domain_goals(&mut self, term: Term, variable: Variable, is_constrained: bool) -> Vec<Term> {
        let (heap, solver) = (&mut self.machine.heap, &self.store.solver);
        let set: Vec<Range> = solver.ranges(variable).collect();
        let is_natural = solver.is_natural(variable);
        if is_constrained && set == [(if is_natural { 0 } else { INF }, SUP)] {
            return Vec::new();
        }
        if !is_natural {
            let domain = domain_term(heap, &set);
            let goal = heap.new_compound(atom!("in"), &[term, domain]);
            return vec![in_library(heap, goal)];
        }
        if set.len() == 1 || solver.size(variable) > MOST_LISTED_VALUES {
            return gnu_goals(heap, term, &set);
        }
        let values = heap.new_list(&Vec::from_iter(solver.values(variable).map(Term::int)));
        vec![heap.new_compound(atom!("fd_domain"), &[term, values])]
    }

    /// The domain, then the recorded goals that say more than the domains and have not been shown.
    pub(super) fn residuals(&mut self, term: Term, variable: Variable) -> Vec<Term> {
        let attribute = self.registered(variable.index());
        let records = attribute.map_or(Vec::new(), |attribute| {
            records_of(&self.machine.heap, attribute)
        });
        let (mut goals, mut is_constrained) = (Vec::new(), false);
        for record in records {
            let heap = &mut self.machine.heap;
            let [goal, vocabulary, first, end] = [0, 1, 2, 3].map(|index| heap.arg(record, index));
            is_constrained |= end == HIDDEN;
            if end != HIDDEN && self.store.solver.any_open(first.to_count()..end.to_count()) {
                hide(heap, record);
                is_constrained = true;
                goals.push(if Vocabulary::of(vocabulary) == Vocabulary::Gnu {
                    goal
                } else {
                    in_library(heap, goal)
                });
            }
        }
        goals.splice(..0, self.domain_goals(term, variable, is_constrained));
        goals
    }
}
