//! An if-then-else on tests, in line: it needs no predicate of its own, and no choicepoint.

use super::General;
use crate::ir::Local;
use crate::prolog::{Arm, Flat, Goal, Term, Var};
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::state::{Ended, Flow, Known, Value};

impl General<'_> {
    /// Writes the tests of each arm, and then what `write` makes of its goals. That ends its path.
    pub(super) fn each_arm(
        &mut self,
        arms: &[Arm],
        mut write: impl FnMut(&mut Self, &[Goal<Flat>]) -> Flow,
    ) {
        let (mark, before) = (self.code.mark(), self.code.state.clone());
        for (index, Arm { tests, then }) in arms.iter().enumerate() {
            self.code.state = before.clone();
            if index + 1 < arms.len() {
                self.code.try_block("condition", &mark);
            }
            if self.each_inline(tests).is_ok() {
                self.code.state.fail = before.fail;
                let _ = write(self, then);
            }
        }
    }

    fn each_inline(&mut self, goals: &[Goal<Flat>]) -> Flow {
        self.while_inline(goals, |_, _| true).map(drop)
    }

    /// One that other goals follow. Its arms make no jump.
    pub(super) fn conditional(&mut self, arms: &[Arm], shared: &[Term]) -> Flow {
        let code = &mut self.code;
        let mut fresh = Vec::from_iter(code.state.leaves(shared.iter().filter_map(Term::as_var)));
        fresh.retain(|&it| code.state.fresh(&it.into()).is_some());
        let results: Vec<(Var, Local)> = fresh
            .into_iter()
            .map(|it| (it, code.local_for(it)))
            .collect();
        results
            .iter()
            .for_each(|it| code.emit(Statement::LetMut(it.1, Expr::UNUSED)));
        let (join, (inside, block)) = (code.label("join"), code.new_block());
        code.emit(Statement::Labelled(join, block));
        let (mut after, mut goes_on) = (code.state.clone(), false);
        code.state.slot = inside;
        self.each_arm(arms, |general, then| {
            general.each_inline(then)?;
            let code = &mut general.code;
            for &(variable, result) in &results {
                let word = code.build(&variable.into());
                code.emit(Statement::Assign(result.into(), word));
            }
            code.emit(Statement::Break(join));
            (after.room, after.changes) = (
                after.room.min(code.state.room),
                after.changes.latest(code.state.changes),
            );
            (after.may_wake, goes_on) = (after.may_wake || code.state.may_wake, true);
            Ok(())
        });
        for (variable, result) in results {
            after.define(
                variable,
                Value::new(result, Known::Nothing, self.code.unknown.opened()),
            );
        }
        self.code.state = after;
        if goes_on { Ok(()) } else { Err(Ended) }
    }
}
