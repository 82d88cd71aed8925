//! Searches that hand their answers to closures, and cuts, which only change where failure goes.
//!
//! A cut inside a closure stops the search that called it: it puts its values in cells, returns
//! `Ok`, and goes on where that search returns.

use std::collections::BTreeSet;

use super::{Site, Specialiser};
use crate::ir::{Label, Local, Method, Symbol};
use crate::prolog::Var;
use crate::symbolic::draft::{Expr, Slot, Statement};
use crate::symbolic::exits::{Ending, Open};
use crate::symbolic::state::{Ended, Opener, State};

/// What a cut goes back to.
#[derive(Clone)]
pub struct Scope {
    pub fail: Option<Label>,
    pub depth: usize,
}

impl Specialiser<'_, '_> {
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

    pub fn pass_stop_on(&mut self) -> Ended {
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
    pub(super) fn enter_closure(&mut self, slot: Slot, opener: Opener, is_consumer: bool) {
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
