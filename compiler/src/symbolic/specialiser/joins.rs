//! What follows a choice, written once: in place if one path reaches it, after a join if no path
//! leaves an alternative, and otherwise as a closure that each path calls.

use std::collections::BTreeSet;

use super::calls::adds_nothing;
use super::{After, Site, Specialiser};
use crate::ir::{Local, Primitive};
use crate::prolog::{Kind, Term, Var};
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::exits::Ending;
use crate::symbolic::state::{Known, Opener, State, Value};

impl Specialiser<'_, '_> {
    /// The states in which a choice or a catch has succeeded.
    fn construct(&mut self, site: Site<'_>, after: After<'_>) -> Vec<State> {
        let after = After {
            is_closed: site.is_closed(),
            ..after
        };
        match site.goal.nested() {
            [goal, recovery] => self.catch([goal, recovery], site, after),
            choices => self.choice(&choices[0], site.is_cut_next(), after),
        }
    }

    /// A choice or a catch among other goals. Returns the states from which those are to be executed.
    pub fn nested(&mut self, site: Site<'_>) -> Vec<State> {
        let (Site { rest, after, .. }, live) = (site, site.live());
        if rest
            .iter()
            .all(|goal| matches!(goal.kind, Kind::Cut | Kind::Fail))
        {
            // Each path can have its own copy of so little.
            let is_tail = after.is_tail && adds_nothing(rest);
            return self.construct(site, After { is_tail, ..after });
        }
        let (checkpoint, declarations) = (self.code.checkpoint(), self.code.leave_slot());
        let (join, stopped) = (self.code.label("join"), self.code.label("stopped"));
        let ((inside, block), landing, beyond) = (
            self.code.new_block(),
            self.code.new_slot(),
            self.code.new_slot(),
        );
        let searched = vec![
            Statement::Labelled(stopped, block),
            Statement::Slot(landing),
            Statement::Slot(beyond),
        ];
        self.code.emit(Statement::Labelled(join, searched));
        let before = self.code.state.clone();
        self.code.state.slot = beyond;
        self.pass_stop_on();
        self.code.state = State {
            slot: inside,
            stopped: Some(stopped),
            ..before.clone()
        };
        let exits = self.construct(
            site,
            After {
                live: &live,
                is_tail: false,
                ..after
            },
        );
        // A path that has cut its way out of a closure is no longer inside this choice's code.
        let is_inside = |exit: &State| {
            before.openers.last().is_none_or(|last| {
                exit.openers
                    .get(before.openers.len() - 1)
                    .is_some_and(|own| own.landing == last.landing)
            })
        };
        let (mut exits, mut states): (Vec<State>, Vec<State>) =
            exits.into_iter().partition(is_inside);
        if exits.len() <= 1 {
            states.extend(exits);
            return states;
        }
        let results = self.results(&before, &mut exits, &live);
        let fail = exits[0].fail;
        let is_settled =
            |exit: &State| exit.fail == fail && exit.openers.len() == before.openers.len();
        let joins = exits.iter().all(is_settled) && fail.as_ref().is_none_or(|label| *label < join);
        let goes_on = joins && exits.iter().all(|exit| exit.stretch == before.stretch);
        let first_local = self.code.local_count();
        let locals: Vec<Local> = results
            .iter()
            .map(|&variable| self.code.local_for(variable))
            .collect();
        let mut merged = self.merged(before, &exits, &results, &locals);
        if joins {
            locals.iter().for_each(|local| {
                self.code
                    .emit_into(declarations, Statement::LetMut(*local, Expr::UNUSED))
            });
            (merged.fail, merged.open) = (fail, exits[0].open.clone());
        }
        let rest_closure = self.code.local("rest");
        for exit in exits {
            self.code.state = exit;
            let values: Vec<Expr> = results
                .iter()
                .map(|&variable| self.code.build(&variable.into()))
                .collect();
            if joins {
                locals.iter().zip(values).for_each(|(local, value)| {
                    self.code.emit(Statement::Assign((*local).into(), value))
                });
                self.code.emit(Statement::Break(join));
            } else {
                self.hand_on(
                    Expr::Local(rest_closure).call_on_machine(values),
                    Ending::Delegation,
                    true,
                );
            }
        }
        if !joins {
            let (cells, (inside, body)) = (self.code.new_slot(), self.code.new_block());
            self.code.exits.check_at(
                &mut self.code.draft,
                checkpoint,
                Expr::machine(Primitive::Poll, []),
            );
            self.code.emit_into(declarations, Statement::Slot(cells));
            self.code.emit_into(
                declarations,
                Statement::LetMut(rest_closure, Expr::Closure(locals, body)),
            );
            merged.enter_closure(
                inside,
                Opener {
                    declarations: cells,
                    landing,
                    first_local,
                    stopped: merged.stopped,
                },
                false,
            );
        }
        self.code.state = merged;
        if !goes_on {
            self.code.begin_stretch(site.next(), None);
        }
        states.push(std::mem::take(&mut self.code.state));
        states
    }

    /// The live variables that were fresh before a choice and that some path has set, built on all.
    fn results(&mut self, before: &State, exits: &mut [State], live: &BTreeSet<Var>) -> Vec<Var> {
        let mut unset: Vec<Var> = before
            .leaves(live.iter().copied())
            .into_iter()
            .filter(|variable| !before.bindings.contains_key(variable))
            .collect();
        let mut results = Vec::new();
        while let Some(position) = unset.iter().position(|variable| {
            exits
                .iter()
                .any(|exit| exit.bindings.contains_key(variable))
        }) {
            let variable = unset.remove(position);
            results.push(variable);
            for exit in exits.iter_mut() {
                std::mem::swap(&mut self.code.state, exit);
                self.code.build(&variable.into());
                std::mem::swap(&mut self.code.state, exit);
            }
        }
        results
    }

    /// What is known on every path out of a choice.
    fn merged(
        &self,
        mut merged: State,
        exits: &[State],
        results: &[Var],
        locals: &[Local],
    ) -> State {
        let guess = |variable: Var| {
            exits
                .iter()
                .map(|exit| exit.guess(&variable.into(), self.code.unknown))
                .reduce(|all, one| all.join(one))
                .unwrap_or_default()
        };
        let is_grounded = |variable: &Var| {
            merged
                .value(&(*variable).into())
                .is_some_and(|value| value.guess.is_open())
                && !guess(*variable).is_open()
        };
        let grounded: Vec<Var> = merged
            .bindings
            .keys()
            .copied()
            .filter(is_grounded)
            .collect();
        grounded
            .into_iter()
            .for_each(|variable| merged.assume_ground(&variable.into()));
        for (&variable, local) in results.iter().zip(locals) {
            let known = exits
                .iter()
                .map(|exit| exit.known(&variable.into()))
                .min()
                .unwrap_or(Known::Nothing);
            merged.define(variable, Value::new(*local, known, guess(variable)));
        }
        for &variable in results
            .iter()
            .filter(|&&variable| guess(variable).is_open())
        {
            let others: Vec<Var> = results
                .iter()
                .copied()
                .filter(|&other| other != variable)
                .collect();
            if !others.is_empty()
                && exits
                    .iter()
                    .all(|exit| exit.is_covered(&variable.into(), &others, self.code.unknown))
            {
                merged.cover(&variable.into(), others.into_iter().map(Term::Var));
            }
        }
        for exit in exits {
            (merged.room, merged.changes) = (
                merged.room.min(exit.room),
                merged.changes.latest(exit.changes),
            );
        }
        merged
    }
}
