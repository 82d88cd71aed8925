//! Unification. What can be settled now is; the rest becomes tests, loads and bindings.

use std::collections::BTreeSet;

use ferrolog_loader::Assignment;

use super::draft::{Expr, Statement};
use super::executor::{Executor, Tier};
use super::state::{Flow, Known, State, Value};
use crate::ir::{Local, Method, Operator, Primitive};
use crate::prolog::{Form, Goal, Name, Term, Var};
use crate::settings::Optimisation;

impl<F: Form> Executor<'_, F> {
    /// A goal of [`Kind::Unify`](crate::prolog::Kind::Unify).
    pub fn unification(&mut self, goal: &Goal<F>) -> Flow {
        if goal.made_by == Some(Optimisation::Inlining) {
            self.note_passed(&goal.arguments[1]);
        }
        self.unify(&goal.arguments[0], &goal.arguments[1])
    }

    /// A variable that lives in a term would change along with that, and an argument never does.
    pub fn note_passed(&mut self, argument: &Term) {
        self.passed.extend(
            self.state
                .fresh(argument)
                .filter(|_| self.predicate.has_mutable_terms),
        );
    }

    pub fn unify(&mut self, left: &Term, right: &Term) -> Flow {
        let (walked_left, walked_right) = (
            self.state.walk(left).clone(),
            self.state.walk(right).clone(),
        );
        if walked_left == walked_right {
            return Ok(());
        }
        // Of two fresh variables the later gives way, so that the earlier keeps its name.
        match (self.state.fresh(left), self.state.fresh(right)) {
            (Some(first), Some(second)) => {
                return self.bind_fresh(first.max(second), &first.min(second).into());
            }
            (Some(fresh), None) => return self.bind_fresh(fresh, right),
            (None, Some(fresh)) => return self.bind_fresh(fresh, left),
            (None, None) => {}
        }
        match (&walked_left, &walked_right) {
            (Term::Var(_), Term::Var(_)) => self.unify_at_run_time(left, right),
            (&Term::Var(value), pattern) | (pattern, &Term::Var(value)) => {
                self.match_value(value, pattern)
            }
            _ if walked_left.key() != walked_right.key() => Err(self.fail()),
            (Term::Constant(_), _) | (_, Term::Constant(_)) => self.unify_at_run_time(left, right),
            (Term::Compound(_, left), Term::Compound(_, right)) => left
                .iter()
                .zip(right.iter())
                .try_for_each(|(left, right)| self.unify(left, right)),
            _ => Err(self.fail()),
        }
    }

    /// Unifies a term with a result that has just been computed.
    pub fn unify_with(&mut self, term: &Term, value: Value) -> Flow {
        let variable = self
            .state
            .fresh(term)
            .unwrap_or_else(|| self.temporary("Value"));
        self.state.define(variable, value);
        self.unify(term, &variable.into())
    }

    /// What to call a result that is about to be unified with a term.
    pub fn hint_for(&self, term: &Term) -> std::rc::Rc<str> {
        term.as_var()
            .map_or_else(|| "value".into(), |variable| self.name_of(variable))
    }

    fn bind_fresh(&mut self, fresh: Var, term: &Term) -> Flow {
        let is_compound = !self.state.walk(term).arguments().is_empty();
        if is_compound && self.state.leaves_of(term).contains(&fresh) {
            return self.unify_at_run_time(term, &fresh.into());
        }
        if self.passed.contains(&fresh) {
            self.note_passed(term);
        }
        self.state.alias(fresh, term.clone());
        if is_compound
            && (self.state.resolve(term).size() > self.thresholds().largest_alias
                || self.predicate.has_mutable_terms && !self.builds_late(fresh, term))
        {
            self.build(&fresh.into());
        }
        Ok(())
    }

    /// Whether a variable can stay an alias of a compound term, although terms may change.
    fn builds_late(&mut self, variable: Var, term: &Term) -> bool {
        if self.tier == Tier::General || !self.allows(Optimisation::LateBuilding) {
            return false;
        }
        if self.only_returned.contains(&variable) {
            let now = self.local_count();
            self.state.unbuilt_since.get_or_insert(now);
        } else if variable.0 >= self.predicate.arity && self.predicate.transient.contains(&variable)
        {
            // Patterns may name its parts again and again.
            let Term::Compound(name, parts) = self.state.walk(term).clone() else {
                return false;
            };
            let parts = parts.iter().map(|part| self.built_part(part)).collect();
            self.state.alias(variable, Term::Compound(name, parts));
        } else {
            return false;
        }
        self.count(Optimisation::LateBuilding);
        true
    }

    fn built_part(&mut self, part: &Term) -> Term {
        if part.arguments().is_empty() {
            return part.clone();
        }
        let variable = self.temporary("Part");
        self.state.alias(variable, part.clone());
        self.build(&variable.into());
        variable.into()
    }

    fn match_value(&mut self, variable: Var, pattern: &Term) -> Flow {
        let term = Term::Var(variable);
        let Some(value) = self.state.value(&term).cloned() else {
            return Ok(());
        };
        if let Some(shape) = &value.shape {
            // A shape may lead back to its own value.
            self.state.define(
                variable,
                Value {
                    shape: None,
                    ..value.clone()
                },
            );
            self.unify(shape, pattern)?;
            if let Some(value) = self.state.value_mut(&term) {
                value.shape = Some(shape.clone());
            }
            return Ok(());
        }
        if value.known == Known::Int && !matches!(pattern, Term::Int(_)) {
            return Err(self.fail());
        }
        let may_be_unbound = value.known == Known::Nothing && !self.is_taken_for_bound(&term);
        // A part that is only equal to another term does not change along with that.
        let has_shape = matches!(pattern, Term::Compound(..))
            && (!self.predicate.has_mutable_terms || self.tier == Tier::Specialised)
            && (self.predicate.assignment == Assignment::Never || self.only_names_parts(pattern));
        match pattern {
            Term::Int(_) | Term::Atom(_) => {
                let (word, wanted) = (self.inspect(&term), Expr::Term(pattern.clone()));
                let holds = if may_be_unbound {
                    self.unifies([word, wanted], true)
                } else {
                    word.binary(Operator::Equal, wanted)
                };
                self.fail_unless(holds);
                if may_be_unbound {
                    self.note_binding();
                }
                self.state.alias(variable, pattern.clone());
                return Ok(());
            }
            Term::Compound(..) if !may_be_unbound => self.match_bound(variable, pattern)?,
            Term::Compound(..) if let Some(label) = self.state.unbound => {
                let word = self.inspect(&term);
                self.emit(Statement::If(
                    word.method(Method::IsVar, []),
                    vec![Statement::Break(label)],
                    Vec::new(),
                ));
                self.note_bound(variable);
                self.match_bound(variable, pattern)?
            }
            Term::Compound(..)
                if self.state.resolve(pattern).size()
                    <= self.thresholds().largest_two_way_pattern =>
            {
                self.match_or_bind(variable, pattern)
            }
            _ => self.unify_at_run_time(&term, pattern)?,
        }
        if let Some(value) = self.state.value_mut(&term).filter(|_| has_shape) {
            value.shape = Some(pattern.clone());
        }
        Ok(())
    }

    /// Whether the variables of a pattern are fresh, and all different.
    fn only_names_parts(&self, pattern: &Term) -> bool {
        let (mut seen, mut holds) = (BTreeSet::new(), true);
        self.state.resolve(pattern).visit_variables(&mut |it| {
            holds &= self.state.fresh(&it.into()).is_some() && seen.insert(it)
        });
        holds
    }

    /// Takes a compound term apart.
    fn match_bound(&mut self, variable: Var, pattern: &Term) -> Flow {
        let Term::Compound(name, arguments) = pattern else {
            return Ok(());
        };
        let (word, guess) = (
            self.inspect_as(&variable.into(), pattern.key().as_ref()),
            self.guess(&variable.into()),
        );
        self.fail_unless(match name {
            Name::Cons => word.clone().method(Method::IsListCell, []),
            _ => Expr::machine(
                Primitive::HasFunctor,
                [word.clone(), Expr::Functor(name.clone(), arguments.len())],
            ),
        });
        for (index, argument) in arguments.iter().enumerate() {
            let load = match name {
                Name::Cons => {
                    Expr::machine([Primitive::Head, Primitive::Tail][index], [word.clone()])
                }
                _ => Expr::machine(Primitive::Arg, [word.clone(), Expr::Count(index + 1)]),
            };
            let part = self.compute(&self.hint_for(argument), load);
            self.unify_with(
                argument,
                Value::new(part, Known::Nothing, guess.part_at(name, index)),
            )?;
        }
        Ok(())
    }

    fn note_bound(&mut self, variable: Var) {
        if let Some(value) = self.state.value_mut(&variable.into()) {
            value.known = Known::Bound;
        }
    }

    /// Binds a term to the pattern if it is unbound, and else takes it apart. A deep pattern is built
    /// whole if any part is unbound, since building each part in its place takes quadratic code.
    fn match_or_bind(&mut self, variable: Var, pattern: &Term) {
        let (word, guess) = (self.inspect(&variable.into()), self.guess(&variable.into()));
        let leaves = self.state.leaves_of(pattern).into_iter();
        let fresh: Vec<Var> = leaves
            .filter(|&leaf| self.state.fresh(&leaf.into()).is_some())
            .collect();
        let results: Vec<Local> = fresh
            .iter()
            .map(|&variable| self.local_for(variable))
            .collect();
        results
            .iter()
            .for_each(|result| self.emit(Statement::LetMut(*result, Expr::UNUSED)));
        let ((write, then), (read, otherwise)) = (self.new_block(), self.new_block());
        let (is_var, depth) = (
            word.clone().method(Method::IsVar, []),
            self.state.resolve(pattern).depth(),
        );
        let labels = (depth > self.thresholds().deepest_two_way_pattern)
            .then(|| (self.label("matched"), self.label("unbound")));
        self.emit(match labels {
            None => Statement::If(is_var, then, otherwise),
            Some((matched, unbound)) => {
                let test = Statement::If(is_var, vec![Statement::Break(unbound)], Vec::new());
                let reading = Statement::Labelled(unbound, [vec![test], otherwise].concat());
                Statement::Labelled(matched, [vec![reading], then].concat())
            }
        });
        let before = self.state.clone();
        let mut after = before.clone();
        for slot in [read, write] {
            self.state = State {
                slot,
                ..before.clone()
            };
            if slot == read {
                self.note_bound(variable);
                self.state.unbound = labels.map(|it| it.1);
                if self.match_bound(variable, pattern).is_err() {
                    after.changes = after.changes.latest(self.state.changes);
                    continue;
                }
            } else if labels.is_none() {
                let built = self.build(pattern);
                self.bind(word.clone(), built);
            } else {
                // Reading may have bound and built something.
                (self.state.room, self.state.changes) = (0, after.changes);
                let built = self.build(pattern);
                self.note_binding();
                let holds = self.unifies([word.clone(), built], false);
                self.fail_unless(holds);
            }
            for (&variable, result) in fresh.iter().zip(&results) {
                let word = self.build(&variable.into());
                self.emit(Statement::Assign((*result).into(), word));
            }
            if let Some((matched, _)) = labels.filter(|_| slot == read) {
                self.emit(Statement::Break(matched));
            }
            (after.room, after.changes) = (
                after.room.min(self.state.room),
                after.changes.latest(self.state.changes),
            );
        }
        self.state = after;
        self.state.may_wake = true;
        let parts = self.unknown.with_openness_of(guess).doubtful_at_least();
        for (variable, result) in fresh.into_iter().zip(results) {
            self.state
                .define(variable, Value::new(result, Known::Nothing, parts));
        }
    }

    fn unify_at_run_time(&mut self, left: &Term, right: &Term) -> Flow {
        let (left_is_ground, right_is_ground) =
            (!self.guess(left).is_open(), !self.guess(right).is_open());
        let (first, second) = (self.inspect(left), self.inspect(right));
        let known = [self.state.known(left), self.state.known(right)];
        if known.contains(&Known::Int) && !known.contains(&Known::Nothing) {
            self.fail_unless(first.binary(Operator::Equal, second));
        } else if left_is_ground && right_is_ground && self.tier == Tier::Specialised {
            let same = self.checked("same", Expr::machine(Primitive::Equal, [first, second]));
            self.fail_unless(same);
        } else {
            // It may bind before it fails.
            self.note_binding();
            let holds = match known {
                [_, Known::Int] => self.unifies([first, second], true),
                [Known::Int, _] => self.unifies([second, first], true),
                _ => self.unifies([first, second], false),
            };
            self.fail_unless(holds);
        }
        // From now on the better known side stands for both.
        let (worse, better) = if (known[0], left_is_ground) < (known[1], right_is_ground) {
            (left, right)
        } else {
            (right, left)
        };
        if left_is_ground || right_is_ground {
            self.state.assume_ground(left);
            self.state.assume_ground(right);
        }
        let (worse, better) = (
            self.state.walk(worse).as_var(),
            self.state.walk(better).clone(),
        );
        // Equal compound terms are still two, if one of them may be changed.
        let is_one_term = !self.may_meet_changes() || known.contains(&Known::Int);
        if let Some(worse) = worse.filter(|_| better.as_var().is_some() && is_one_term) {
            self.state.alias(worse, better);
        }
        Ok(())
    }
}
