//! Choices on the native stack: a branch is a block that failure leaves for the next.

use std::collections::BTreeSet;

use super::searches::Scope;
use super::{After, Specialiser};
use crate::ir::{Label, Method, Operator, Primitive};
use crate::prolog::{Choice, Goal, Key, Nested, Term};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Slot, Statement};
use crate::symbolic::exits::{Open, Position};
use crate::symbolic::guards::{self, Selection, Switch};
use crate::symbolic::state::{Flow, State};

impl Specialiser<'_, '_> {
    /// Executes the branches, and returns the states in which they have succeeded.
    pub fn choice(&mut self, choice: &Choice, is_first: bool, after: After<'_>) -> Vec<State> {
        self.code.expect_changes();
        let mut selection = self.select(choice);
        if is_first {
            selection.branches.iter_mut().for_each(|branch| {
                branch.push(Goal::cut(choice.scope).made_by(Optimisation::FirstAnswers))
            });
        }
        let state = &self.code.state;
        self.scopes.insert(
            choice.scope,
            Scope {
                fail: state.fail,
                depth: state.openers.len(),
            },
        );
        self.code.state.open.push(Open::Scope(choice.scope));
        for &variable in &selection.overtaken {
            let word = self.code.build(&variable.into());
            self.code
                .check(Vec::new(), Expr::machine(Primitive::Plain, [word]));
        }
        if selection.branches.len() > 1 {
            for (variable, key) in &selection.inspected {
                self.code.inspect_as(&(*variable).into(), key.as_ref());
            }
        }
        let count = selection.branches.len();
        let mark = self.code.mark();
        self.outermost_mark.get_or_insert(mark);
        let mut slots = vec![self.code.state.slot; count];
        let is_switched = count > self.code.thresholds().most_branches_in_sequence
            && !selection.switches.is_empty();
        let next = is_switched.then(|| self.switch(&selection.switches, &mut slots));
        let before = self.code.state.clone();
        let mut saved = self.code.saved(mark, Position::Start, None);
        // Once a branch has made a call, the later ones cannot start again from before it.
        let (mut exits, mut has_called) = (Vec::new(), false);
        for (index, branch) in selection.branches.iter().enumerate() {
            self.code.state = State {
                slot: slots[index],
                ..before.clone()
            };
            if let Some(screened) = selection.screened.filter(|_| index > 0) {
                self.code.state.assume_bound(&screened.into());
            }
            if self.outermost_mark.as_ref() == Some(&mark) {
                (self.advanced_list, self.failures_before) = (None, self.code.failures);
            }
            let label = (index + 1 < count)
                .then(|| self.code.try_block(&format!("branch{}", index + 1), &mark));
            if let Some(next) = next.filter(|_| label.is_some()) {
                self.code.emit_into(slots[index], Statement::Continue(next));
            }
            if has_called {
                self.code
                    .begin_stretch(Position::Branch(choice.scope, index), None);
            }
            saved.point.position = Position::Branch(choice.scope, index + 1);
            self.code
                .state
                .open
                .extend(label.map(|_| Open::Alternative(saved.clone())));
            let new_exits = self.goals(branch, after);
            self.code.exits.follows_answer |= after.is_tail && !new_exits.is_empty();
            let comes_back = |exit: &State| {
                exit.open
                    .iter()
                    .any(|it| matches!(it, Open::Alternative(other) if other.mark == mark))
            };
            has_called |= new_exits.iter().any(comes_back)
                || label.is_some_and(|it| !self.code.fails_within_stretch(&it));
            let is_final = |label: &Label| {
                !self.code.is_reached(label)
                    && new_exits
                        .iter()
                        .all(|exit| exit.fail.as_ref() != Some(label))
            };
            let ends_choice = !is_switched && label.is_some_and(|label| is_final(&label));
            exits.extend(new_exits);
            if ends_choice {
                break;
            }
        }
        if count == 0 {
            self.code.fail();
        }
        exits
    }

    /// Selects the branches, by the best guess that each allows.
    fn select(&mut self, choice: &Choice) -> Selection<Nested> {
        let mut selection = self.code.select(choice);
        if let Some(subject) = self.code.doubtful_subject(&selection) {
            self.code.take_for_bound(&subject.into());
            selection = self.code.select(choice);
        }
        selection
            .screened
            .take_if(|it| self.code.is_taken_for_bound(&(*it).into()));
        if let Some(screened) = selection.screened {
            let mut code = self.code.scratch();
            code.state.assume_bound(&screened.into());
            let later = code.select(choice);
            selection
                .branches
                .splice(1.., later.branches.into_iter().skip(1));
            selection.overtaken.extend(later.overtaken);
        }
        selection
    }

    /// Writes a loop over the branches that the keys allow, and gives each its slot.
    fn switch(&mut self, switches: &[Switch], slots: &mut [Slot]) -> Label {
        self.code.count(Optimisation::Switches);
        let all = (1 << slots.len()) - 1;
        let masks: Vec<Expr> = switches
            .iter()
            .map(|switch| switch.candidates(self.code.inspect(&switch.variable().into()), all))
            .collect();
        let (candidates, next) = (self.code.local("candidates"), self.code.label("select"));
        self.code.emit(Statement::LetMut(
            candidates,
            guards::intersection(masks, all),
        ));
        let (mut arms, blocks): (Vec<Slot>, Vec<_>) =
            (0..=slots.len()).map(|_| self.code.new_block()).unzip();
        let first = Expr::Local(candidates).method(Method::TakeFirst, []);
        self.code.emit(Statement::Loop(
            next,
            vec![Statement::Switch(first, blocks)],
        ));
        self.code.state.slot = arms.pop().unwrap_or_default();
        // A branch may have made a call before the switch comes to its end.
        let stretch = self.code.state.stretch.take();
        self.code.fail();
        self.code.state.stretch = stretch;
        slots.copy_from_slice(&arms);
        next
    }

    pub fn among(&mut self, keys: &BTreeSet<Key>, term: &Term) -> Flow {
        if let Some(key) = self.code.state.structure(term).key() {
            return self.code.require(keys.contains(&key));
        }
        if self.code.is_taken_for_bound(term) {
            // Keys that selection does not look into all count as absent, unless one is present.
            let word = self.code.inspect(term);
            if keys.contains(&Key::Other) {
                return Err(self.code.bail());
            }
            let masks = keys.iter().map(|key| (Some(key.clone()), 1)).collect();
            let found = Expr::Select(Box::new(Expr::machine(Primitive::Key, [word])), masks, 0);
            self.code
                .fail_unless(found.binary(Operator::NotEqual, Expr::Mask(0)));
        }
        Ok(())
    }
}
