//! Choices and cuts on the native stack.
//!
//! A branch is a block that failure leaves for the next, and a cut only changes where failure
//! goes. What follows a choice is written once: in place if one path reaches it, after a join if
//! no path leaves an alternative, and otherwise as a closure that each path calls.
//!
//! A cut inside a closure stops the search that called it: it puts its values in cells, returns
//! `Ok`, and goes on where that search returns.

use std::collections::BTreeSet;

use super::calls::adds_nothing;
use super::{After, Site, Specialiser};
use crate::ir::{Label, Local, Method, Operator, Primitive, Symbol};
use crate::prolog::{Choice, Goal, Key, Kind, Nested, Term, Var};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Slot, Statement};
use crate::symbolic::exits::{Ending, Open, Position};
use crate::symbolic::guards::{self, Selection, Switch};
use crate::symbolic::state::{Ended, Flow, Known, Opener, State, Value};

/// What a cut goes back to.
#[derive(Clone)]
pub struct Scope {
    fail: Option<Label>,
    depth: usize,
}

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

    /// Calls a search, and goes on inside the closure that receives its answers.
    pub fn search(&mut self, outputs: Vec<Local>, call: impl FnOnce(Expr) -> Expr, ending: Ending) {
        let first_local = outputs
            .first()
            .map_or(self.code.local_count(), |local| local.0);
        self.code.poll();
        let (declarations, (inside, body)) = (self.code.leave_slot(), self.code.new_block());
        self.note_search();
        let call = call(Expr::Closure(outputs, body).borrowed());
        self.code
            .call(Vec::new(), Expr::Awaited(Box::new(call)), Some(ending));
        let landing = self.code.leave_slot();
        self.pass_stop_on();
        let stopped = self.code.state.stopped;
        self.code.state.enter_closure(
            inside,
            Opener {
                declarations,
                landing,
                first_local,
                stopped,
            },
            true,
        );
    }

    /// Ends a path with a call that runs the rest of the search. With nothing open it needs no exit,
    /// unless it is a closure of this version's, whose cuts need their scopes.
    pub fn hand_on(&mut self, call: Expr, ending: Ending, needs_scopes: bool) -> Ended {
        let state = &self.code.state;
        let has_exit = needs_scopes || state.open.iter().any(|it| !matches!(it, Open::Scope(_)));
        if !has_exit && state.stopped.is_none() && self.can_report_stop() {
            return self.code.end_with(Statement::Return(call));
        }
        self.note_search();
        self.code.call(
            Vec::new(),
            Expr::Awaited(Box::new(call)),
            has_exit.then_some(ending),
        );
        self.pass_stop_on()
    }

    /// The rest of a search may have left anything behind when it fails.
    fn note_search(&mut self) {
        self.code.note_call();
        self.code.state.changes.bindings += 1;
    }

    fn can_report_stop(&self) -> bool {
        self.summary.has_alternatives || !self.code.state.openers.is_empty()
    }

    fn pass_stop_on(&mut self) -> Ended {
        match self.code.state.stopped {
            Some(label) => self.code.end_with(Statement::Break(label)),
            None if self.can_report_stop() => {
                self.code.end_with(Statement::Return(Expr::ok(Vec::new())))
            }
            // Only this function's own cuts can stop a search here, and they have gone on.
            None => self.code.unreachable(),
        }
    }

    pub fn cut(&mut self, scope: Var, site: Site<'_>) {
        let Some(Scope { fail, depth }) = self.scopes.get(&scope).cloned() else {
            return;
        };
        let opener = self.code.state.openers.get(depth).cloned();
        opener
            .iter()
            .for_each(|opener| self.leave_closures(opener, &site.live()));
        let state = &mut self.code.state;
        let start = state
            .open
            .iter()
            .rposition(|it| matches!(it, Open::Scope(other) if *other == scope));
        let later = state.open.split_off(start.unwrap_or_default());
        state
            .open
            .extend(later.into_iter().filter(|it| matches!(it, Open::Scope(_))));
        state.openers.truncate(depth);
        state.fail = fail;
        if opener.is_some() {
            self.code.begin_stretch(site.next(), None);
        }
    }

    fn leave_closures(&mut self, opener: &Opener, live: &BTreeSet<Var>) {
        let is_value = |variable: &Var| self.code.state.value(&(*variable).into()).is_some();
        let values: Vec<Var> = self
            .code
            .state
            .leaves(live.iter().copied())
            .into_iter()
            .filter(is_value)
            .collect();
        let mut carried = Vec::new();
        for variable in values {
            let word = self.code.build(&variable.into());
            if matches!(&word, Expr::Local(local) if local.0 >= opener.first_local) {
                carried.push((variable, self.cell(opener, "kept", Expr::UNUSED, word)));
            }
        }
        let has_cut = self.cell(opener, "has_cut", Expr::Bool(false), Expr::Bool(true));
        self.code.emit(Statement::Return(Expr::ok(Vec::new())));
        let (inside, block) = self.code.new_block();
        self.code.emit_into(
            opener.landing,
            Statement::If(has_cut.method(Method::Get, []), block, Vec::new()),
        );
        let state = &mut self.code.state;
        (state.slot, state.stopped, state.stack_check) = (inside, opener.stopped, None);
        state.forget_details(self.code.unknown);
        for (variable, cell) in carried {
            let word = self
                .code
                .compute(&self.code.name_of(variable), cell.method(Method::Get, []));
            self.code
                .state
                .value_mut(&variable.into())
                .into_iter()
                .for_each(|value| value.term = Some(word.clone()));
        }
    }

    /// A cell outside the closure, set here.
    fn cell(&mut self, opener: &Opener, hint: &str, initial: Expr, value: Expr) -> Expr {
        let cell = self.code.local(hint);
        self.code.emit_into(
            opener.declarations,
            Statement::Let(cell, Expr::Symbol(Symbol::NewCell).call([initial])),
        );
        self.code
            .run(Expr::Local(cell).method(Method::Set, [value]));
        cell.into()
    }
}

impl State {
    fn enter_closure(&mut self, slot: Slot, opener: Opener, is_consumer: bool) {
        self.open.push(Open::Closure(is_consumer));
        (
            self.slot,
            self.fail,
            self.stopped,
            self.stack_check,
            self.room,
        ) = (slot, None, None, None, 0);
        self.openers.push(opener);
    }
}
