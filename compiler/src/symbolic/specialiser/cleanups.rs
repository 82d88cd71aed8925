//! The guard of a cleanup handler. Specialised code runs the handler after a goal's only answer.
//! If the goal fails, throws or leaves alternatives, the code leaves, and the runtime has the guard.

use super::{Site, Specialiser};
use crate::analyse::Hindrance;
use crate::ir::Primitive;
use crate::prolog::Term;
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::exits::{Guard, Open, Position, Prelude};
use crate::symbolic::state::{Flow, Known, Value};

impl Specialiser<'_, '_> {
    pub fn guard(&mut self, cleanup: &Term) -> Flow {
        self.employ(Optimisation::Cleanups)?;
        let code = &mut self.code;
        let (cleanup, bags) = (
            code.build(cleanup),
            code.compute("bags", Expr::machine(Primitive::OpenBags, [])),
        );
        let (mark, thrown, (inside, block)) = (code.mark(), code.label("thrown"), code.new_block());
        code.emit(Statement::Labelled(thrown, block));
        let guard = Guard {
            cleanup,
            fail: code.state.fail,
        };
        code.state.open.push(Open::Guard(
            code.saved(mark, Position::Failure, None),
            guard,
        ));
        let before = code.state.clone();

        let (word, ball) = (
            code.perform(
                "ball",
                Expr::machine(Primitive::TakeBall, [mark.into(), bags]),
            ),
            code.temporary("Ball"),
        );
        code.state
            .define(ball, Value::new(word, Known::Nothing, code.unknown));
        code.begin_stretch(Position::Failure, Some(Prelude::Throw(ball.into())));
        code.bail();

        code.state = before.clone();
        code.state.slot = inside;
        code.try_block("guarded", &mark);
        let guarded = std::mem::replace(&mut code.state, before);
        code.state.slot = inside;
        code.begin_stretch(Position::Failure, None);
        code.bail();

        code.state = guarded;
        code.state.catches.push((thrown, code.state.openers.len()));
        Ok(())
    }

    pub fn exit_guard(&mut self, is_due: &Term, site: Site<'_>) -> Flow {
        let state = &mut self.code.state;
        let latest = state
            .open
            .iter()
            .rposition(|it| !matches!(it, Open::Scope(_)));
        if let Some(position) = latest
            && let Open::Guard(_, guard) = &state.open[position]
        {
            state.fail = guard.fail;
            state.open.remove(position);
            state.catches.pop();
            self.code.unify(is_due, &Term::atom("true"))
        } else if self.is_general() {
            self.pass_over(site)
        } else {
            Err(self.leave_before(Hindrance::Cleanup, site))
        }
    }
}
