//! `catch/3` on the native stack: an exception is a status, which leaves a block.
//!
//! What follows a goal that has alternatives runs inside it, and so its exceptions pass the catch
//! on their way out. A variable that the goal's exit binds tells those from the goal's own.

use super::{After, Site, Specialiser};
use crate::ir::{Method, Primitive};
use crate::prolog::{Choice, Term};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::exits::{Catch, Open, Position, Prelude};
use crate::symbolic::state::{Known, State, Value};

impl Specialiser<'_, '_> {
    /// Returns the states in which the goal or the recovery has succeeded.
    pub fn catch(
        &mut self,
        [goal, recovery]: [&Choice; 2],
        site: Site<'_>,
        after: After<'_>,
    ) -> Vec<State> {
        if self.employ(Optimisation::Catches).is_err() {
            return Vec::new();
        }
        let code = &mut self.code;
        code.take_room(1);
        let catch = Catch {
            scope: goal.scope,
            catcher: site.goal.arguments[0].clone(),
            has_exited: code.perform("has_exited", Expr::machine(Primitive::Variable, [])),
            bags: code.compute("bags", Expr::machine(Primitive::OpenBags, [])),
        };
        let (mark, thrown, (inside, block)) = (code.mark(), code.label("thrown"), code.new_block());
        code.emit(Statement::Labelled(thrown, block));
        let (before, saved) = (
            code.state.clone(),
            code.saved(mark, Position::Recovery(goal.scope), None),
        );
        let open = Open::Catch(saved, catch.clone());
        code.state.slot = inside;
        code.state.open.push(open.clone());
        code.state.catches.push((thrown, before.openers.len()));

        let mut exits = self.choice(
            goal,
            site.is_cut_next(),
            After {
                is_tail: false,
                ..after
            },
        );
        let mut may_have_exited = false;
        for exit in &mut exits {
            std::mem::swap(&mut self.code.state, exit);
            may_have_exited |= self.exit_catch(&catch);
            std::mem::swap(&mut self.code.state, exit);
        }
        if self.code.catches_reached.contains(&thrown) {
            self.code.state = before;
            if may_have_exited {
                self.pass_on_if_exited(&catch);
            }
            let ball = Expr::machine(Primitive::TakeBall, [mark.into(), catch.bags]);
            if self.take_ball(ball, &catch.catcher, open) {
                exits.extend(self.choice(recovery, site.is_cut_next(), after));
            }
        }
        exits
    }

    /// True if the catch stays open, for the goal's alternatives.
    fn exit_catch(&mut self, catch: &Catch) -> bool {
        let state = &mut self.code.state;
        state.catches.pop();
        let is_own = |it: &Open| matches!(it, Open::Catch(_, other) if other.scope == catch.scope);
        let Some(position) = state.open.iter().rposition(is_own) else {
            return false;
        };
        if state.open[position + 1..]
            .iter()
            .all(|it| matches!(it, Open::Scope(_)))
        {
            state.open.remove(position);
            return false;
        }
        self.code.run(Expr::machine(
            Primitive::Bind,
            [catch.has_exited.clone(), Expr::Term(Term::NIL)],
        ));
        self.code.note_binding();
        true
    }

    fn pass_on_if_exited(&mut self, catch: &Catch) {
        let flag = Expr::machine(Primitive::Deref, [catch.has_exited.clone()]);
        let (inside, block) = self.code.new_block();
        self.code.emit(Statement::If(
            flag.method(Method::IsVar, []).negated(),
            block,
            Vec::new(),
        ));
        let outside = std::mem::replace(&mut self.code.state.slot, inside);
        self.code.throw();
        self.code.state.slot = outside;
    }

    /// Goes on with the ball unified with the catcher, or passes it on; false if it always does.
    fn take_ball(&mut self, taking: Expr, catcher: &Term, open: Open) -> bool {
        let code = &mut self.code;
        let (word, ball) = (code.perform("ball", taking), code.temporary("Ball"));
        code.note_call();
        code.note_binding();
        code.meets_variables = true;
        code.state
            .define(ball, Value::new(word.clone(), Known::Nothing, code.unknown));
        code.state.open.push(open);
        code.begin_stretch(Position::Failure, Some(Prelude::Throw(ball.into())));
        code.state.open.pop();
        code.check(
            Vec::new(),
            Expr::machine(Primitive::Catchable, [word.clone()]),
        );

        let (before, mark) = (code.state.clone(), code.mark());
        code.try_block("caught", &mark);
        let matches = code.unify(catcher, &ball.into()).is_ok();
        let caught = State {
            fail: before.fail,
            ..std::mem::replace(&mut code.state, before)
        };
        code.run(Expr::machine(Primitive::Raise, [word]));
        code.throw();
        code.state = caught;
        matches
    }
}
