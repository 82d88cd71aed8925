//! Which unbound variables are private: held by nothing but their clause and its own outputs.
//!
//! Only such a variable can be left unbound until a callee returns. This follows every path and uses
//! no guess, so it also holds after specialised code has left.

use super::draft::Expr;
use super::state::{AbstractTerm, Known, State, Value};
use crate::prolog::{Choice, Goal, Kind, Term};

/// A private variable is fresh here, and any other is a value.
#[derive(Clone, Default)]
pub struct Privacy(pub State);

impl Privacy {
    pub fn expose(&mut self, term: &Term) {
        for leaf in self.0.leaves_of(term) {
            self.0.define(
                leaf,
                Value::new(Expr::UNUSED, Known::Nothing, AbstractTerm::default()),
            );
        }
    }

    /// Whether one of some terms is a private variable that none of the others holds.
    pub fn is_private(&self, terms: &[Term], position: usize) -> bool {
        let others = || terms[..position].iter().chain(&terms[position + 1..]);
        let variable = self.0.fresh(&terms[position]);
        variable.is_some_and(|it| others().all(|other| !self.0.leaves_of(other).contains(&it)))
    }

    /// Visits each call within, with what holds before it.
    pub fn choice(&mut self, choice: &Choice, visit: &mut impl FnMut(&Goal, &Privacy)) {
        self.alternatives(choice.branches.iter(), visit);
    }

    fn alternatives<'a>(
        &mut self,
        branches: impl Iterator<Item = &'a Vec<Goal>>,
        visit: &mut impl FnMut(&Goal, &Privacy),
    ) {
        let mut exits = Vec::new();
        for branch in branches {
            let mut inside = self.clone();
            branch.iter().for_each(|goal| inside.goal(goal, visit));
            exits.extend((!branch.last().is_some_and(Goal::is_fail)).then_some((branch, inside)));
        }
        if exits.len() == 1 {
            *self = exits.swap_remove(0).1;
        }
        for goal in exits.into_iter().flat_map(|(branch, _)| branch) {
            goal.visit_arguments(&mut |term| self.expose(term));
        }
    }

    fn goal(&mut self, goal: &Goal, visit: &mut impl FnMut(&Goal, &Privacy)) {
        match (&goal.kind, goal.arguments.as_slice()) {
            (Kind::Unify, [left, right]) => return self.unify(left, right),
            (Kind::Call(_) | Kind::Apply, _) => visit(goal, self),
            _ if goal.is_test() => return,
            _ => {}
        }
        goal.arguments.iter().for_each(|term| self.expose(term));
        if !goal.nested().is_empty() {
            self.alternatives(goal.nested().iter().flat_map(|it| &it.branches), visit);
        }
    }

    fn unify(&mut self, left: &Term, right: &Term) {
        let (left, right) = (self.0.walk(left).clone(), self.0.walk(right).clone());
        for (one, other) in [(&left, &right), (&right, &left)] {
            if let Some(fresh) = self
                .0
                .fresh(one)
                .filter(|it| !self.0.leaves_of(other).contains(it))
            {
                return self.0.alias(fresh, other.clone());
            }
        }
        match (&left, &right) {
            (Term::Var(_), _) if left == right => {}
            (Term::Compound(_, these), Term::Compound(_, those))
                if left.key() == right.key() && self.are_flat(these, those) =>
            {
                these
                    .iter()
                    .zip(those.iter())
                    .for_each(|(this, that)| self.unify(this, that));
            }
            _ => [left, right].iter().for_each(|term| self.expose(term)),
        }
    }

    /// Whether one side holds no alias of a structure. Two that do could take exponential time.
    fn are_flat(&self, these: &[Term], those: &[Term]) -> bool {
        let is_flat =
            |term: &Term| term.as_var().is_none() || self.0.walk(term).arguments().is_empty();
        these.iter().all(is_flat) || those.iter().all(is_flat)
    }
}
