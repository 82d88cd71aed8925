//! When the success of one guard means that another fails.
//!
//! Sound because both are about the same terms: a fact is established before anything is bound,
//! and the second guard must fail before it can raise an error. Where it takes a term for bound
//! or ground, the first has looked at that very term, and has bailed if a variable decided.
//! What else it unifies on the way must wake no goal: see [`unseen_values`].

use std::cmp::Ordering;

use super::reader::{Fact, Guard, Operand};
use crate::prolog::{Comparator, Form, Kind, Term, TypeTest, Var};

/// How many goals of a guard with these facts must succeed for the second to be sure to fail.
pub fn goals_to_exclude(facts: &[(usize, Fact)], second: &Guard<impl Form>) -> Option<usize> {
    if matches!(second.facts.first(), Some((_, Fact::Never))) {
        return Some(0);
    }
    (1..=facts.len())
        .find(|&count| excludes(&facts[..count], second))
        .map(|count| facts[count - 1].0)
}

/// The values that an excluded guard unifies before the goal that fails, and that the first has not
/// looked at. They were only taken for bound, so a delayed goal in them would have woken.
pub fn unseen_values(established: &[(usize, Fact)], second: &Guard<impl Form>) -> Vec<Var> {
    let known = || established.iter().map(|it| &it.1);
    let is_refuted = |it: &&(usize, Fact)| known().any(|fact| contradicts(fact, &it.1));
    let failing = second.facts.iter().find(is_refuted).map_or(0, |it| it.0);
    if second.goals[..failing].iter().all(|it| it.is_in_head) {
        return Vec::new();
    }
    let is_keyed = |path| known().any(|it| matches!(it, Fact::Keys(other, _) if other == path));
    let mut paths = Vec::new();
    for (count, fact) in second.facts.iter().take_while(|it| it.0 < failing) {
        match (&second.goals[count - 1].kind, fact) {
            (Kind::Unify, Fact::Keys(path, _)) if !is_keyed(path) => paths.push(path),
            (Kind::Unify, Fact::Order(_, Operand::Path(left), Operand::Path(right))) => {
                paths.extend([left, right])
            }
            _ => {}
        }
    }
    paths.into_iter().map(|it| it.root).collect()
}

fn excludes(established: &[(usize, Fact)], second: &Guard<impl Form>) -> bool {
    for (_, wanted) in &second.facts {
        if established
            .iter()
            .any(|(_, fact)| contradicts(fact, wanted))
        {
            return true;
        }
        // A comparison might raise its error before the contradiction is reached.
        if let Fact::Compare(_, left, right) = wanted
            && ![left, right]
                .iter()
                .all(|operand| is_evaluated(established, operand))
        {
            return false;
        }
    }
    false
}

fn is_evaluated(established: &[(usize, Fact)], operand: &Operand) -> bool {
    let evaluates = |(_, fact): &(usize, Fact)| matches!(fact, Fact::Compare(_, left, right) if left == operand || right == operand);
    integer(operand).is_some() || established.iter().any(evaluates)
}

fn integer(operand: &Operand) -> Option<i64> {
    if let Operand::Atomic(Term::Int(value)) = operand {
        Some(*value)
    } else {
        None
    }
}

/// Whether `wanted` must fail, and without an error, once `fact` holds.
fn contradicts(fact: &Fact, wanted: &Fact) -> bool {
    match (fact, wanted) {
        (_, Fact::Never) => true,
        (Fact::Keys(path, keys), Fact::Keys(other, wanted)) => {
            path == other && keys.is_disjoint(wanted)
        }
        (Fact::Type(path, test), Fact::Type(other, wanted)) => {
            path == other && test.kinds() & wanted.kinds() == 0
        }
        // An unbound term passes var/1, and then unifies with any key.
        (Fact::Type(_, TypeTest::Var), Fact::Keys(..)) => false,
        (Fact::Type(path, test), Fact::Keys(other, keys))
        | (Fact::Keys(other, keys), Fact::Type(path, test)) => {
            path == other
                && keys
                    .iter()
                    .all(|key| test.kinds() & TypeTest::kinds_of(key) == 0)
        }
        (Fact::Order(first, a, b), Fact::Order(second, c, d)) => {
            are_opposed((*first, a, b), (*second, c, d))
        }
        (Fact::Compare(first, a, b), Fact::Compare(second, c, d)) => {
            are_opposed((*first, a, b), (*second, c, d))
                || (a == c && have_no_common_value((*first, b), (*second, d)))
        }
        (Fact::Order(Comparator::Equal, a, b), Fact::Compare(comparator, c, d)) if a == c => {
            integer(b)
                .zip(integer(d))
                .is_some_and(|(value, bound)| !comparator.holds(value.cmp(&bound)))
        }
        // Identical terms have one value, once they are known to have any.
        (Fact::Compare(comparator, a, b), Fact::Order(Comparator::Equal, c, d)) => {
            let is_strict = matches!(comparator, Comparator::Less | Comparator::Greater);
            let value_is_outside = a == c
                && integer(d)
                    .zip(integer(b))
                    .is_some_and(|(value, bound)| !comparator.holds(value.cmp(&bound)));
            value_is_outside
                || (is_strict && are_opposed((*comparator, a, b), (Comparator::Equal, c, d)))
        }
        _ => false,
    }
}

/// Whether two relations are about the same two operands, and no order satisfies both.
fn are_opposed(
    (first, a, b): (Comparator, &Operand, &Operand),
    (second, c, d): (Comparator, &Operand, &Operand),
) -> bool {
    let never = |turn: fn(Ordering) -> Ordering| {
        ![Ordering::Less, Ordering::Equal, Ordering::Greater]
            .into_iter()
            .any(|order| first.holds(order) && second.holds(turn(order)))
    };
    (a == c && b == d && never(|order| order)) || (a == d && b == c && never(Ordering::reverse))
}

/// Whether no number stands in both relations to the two integer bounds.
fn have_no_common_value(
    (first, low): (Comparator, &Operand),
    (second, high): (Comparator, &Operand),
) -> bool {
    let Some((low, high)) = integer(low).zip(integer(high)) else {
        return false;
    };
    // Doubled, so that the odd numbers stand for the floats between integers.
    let mut samples = [2 * low, 2 * high]
        .into_iter()
        .flat_map(|bound| bound - 1..=bound + 1);
    !samples.any(|value| first.holds(value.cmp(&(2 * low))) && second.holds(value.cmp(&(2 * high))))
}
