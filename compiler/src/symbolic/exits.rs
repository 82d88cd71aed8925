//! Where specialised code can leave, and what it has to hand over there.
//!
//! The code between two calls or effects is a *stretch*, which has one exit: a check that fails
//! undoes the stretch, and leaves at its start. A call has an exit for when its callee has left.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::draft::{Draft, Expr, Slot, Statement};
use super::executor::Executor;
use super::state::Binding;
use crate::ir::{Handler, Label, Local, Primitive};
use crate::prolog::{Form, Term, Var};

/// A place among a predicate's goals. A choice is named by its scope.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    Start,
    /// After the goal with this number.
    After(usize),
    /// Before the branch with this index is tried.
    Branch(Var, usize),
    Done(Var),
    /// Where a catch goes on, by the scope of its goal.
    Recovery(Var),
    Failure,
}

/// A goal that the source does not have, which runs before the code goes on at a position.
#[derive(Clone)]
pub enum Prelude {
    Unify(Term, Term),
    Throw(Term),
    /// `between/3`, from one more than its first argument.
    RestOfRange([Term; 3]),
    /// In place of all else, a new call of the version. A parameter may be one more than a value.
    Again(Option<(Var, Var)>),
}

/// A position, and what is known there.
#[derive(Clone)]
pub struct Point {
    pub position: Position,
    pub prelude: Option<Prelude>,
    pub bindings: Rc<BTreeMap<Var, Binding>>,
}

/// What a cut, a failure or an exception may come back to.
#[derive(Clone)]
pub enum Open {
    Scope(Var),
    Alternative(Saved),
    /// A loop, by what records it and the arguments of its goal.
    Loop(Saved, Expr, Vec<Term>),
    Catch(Saved, Catch),
    Guard(Saved, Guard),
    /// What follows is in a closure; true if that receives the answers of a call.
    Closure(bool),
}

/// A point to come back to, with the mark there and the count of bindings before that.
#[derive(Clone)]
pub struct Saved {
    pub point: Point,
    pub mark: Local,
    pub bindings: usize,
    /// For the rest of a range: its present number, and its last.
    pub bounds: Vec<Expr>,
}

#[derive(Clone)]
pub struct Guard {
    pub cleanup: Expr,
    /// Where failure went before it.
    pub fail: Option<Label>,
}

#[derive(Clone)]
pub struct Catch {
    pub scope: Var,
    pub catcher: Term,
    pub bags: Expr,
    pub has_exited: Expr,
}

pub enum Ending {
    At(Point),
    Call {
        point: Point,
        outputs: Vec<Var>,
        is_search: bool,
    },
    Answer,
    Delegation,
}

pub struct Exit {
    pub slot: Slot,
    pub is_used: bool,
    /// The mark to undo a stretch to, if it may have bound something.
    pub undo: Option<Local>,
    /// All that is open, oldest first, and the count of bindings so far.
    pub open: Vec<Open>,
    pub bindings: usize,
    pub ending: Ending,
    pub holes: Holes,
}

/// How far a version has come with the outputs that it builds from the front.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Holes {
    #[default]
    NotMade,
    Made,
    /// This round has copied the list cells that the loop has passed.
    CaughtUp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    exit: usize,
    label: Label,
    mark: Local,
    bindings: usize,
}

/// A place for a check that may prove to be needed.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    slot: Slot,
    stretch: Stretch,
    bindings: usize,
    /// Whether its call has polled before it.
    pub has_polled: bool,
}

/// The exits of a version. They are only counted unless its draft is kept.
#[derive(Default)]
pub struct Exits {
    pub all: Vec<Exit>,
    pub holes: Holes,
    /// An earlier branch gives an answer, whose code is written last but runs before what follows.
    pub follows_answer: bool,
    count: usize,
}

impl Exits {
    /// The block to leave for a stretch's exit, after so many bindings.
    fn take(&mut self, stretch: Stretch, bindings: usize) -> Label {
        if let Some(exit) = self.all.get_mut(stretch.exit) {
            exit.is_used = true;
            exit.undo = exit
                .undo
                .or((bindings != stretch.bindings).then_some(stretch.mark));
        }
        stretch.label
    }

    pub fn check_at(&mut self, draft: &mut Draft, place: Checkpoint, check: Expr) {
        let label = self.take(place.stretch, place.bindings);
        draft.push(
            place.slot,
            Statement::Try(Vec::new(), check, Handler::Any(label)),
        );
    }
}

impl<F: Form> Executor<'_, F> {
    pub fn point(&self, position: Position, prelude: Option<Prelude>) -> Point {
        let bindings = self.draft.is_kept().then(|| self.state.bindings.clone());
        Point {
            position,
            prelude,
            bindings: Rc::new(bindings.unwrap_or_default()),
        }
    }

    /// The present state as one to come back to, with the mark that was taken in it.
    pub fn saved(&self, mark: Local, position: Position, prelude: Option<Prelude>) -> Saved {
        Saved {
            point: self.point(position, prelude),
            mark,
            bindings: self.state.changes.bindings,
            bounds: Vec::new(),
        }
    }

    /// A slot for the code of an exit from the present state.
    pub fn exit(&mut self, ending: Ending, is_used: bool) -> Slot {
        let slot = self.new_slot();
        if self.draft.is_kept() {
            let (open, bindings, holes) = (
                self.state.open.clone(),
                self.state.changes.bindings,
                if self.exits.follows_answer {
                    Holes::CaughtUp
                } else {
                    self.exits.holes
                },
            );
            self.exits.all.push(Exit {
                slot,
                is_used,
                undo: None,
                open,
                bindings,
                ending,
                holes,
            });
        }
        self.exits.count += 1;
        slot
    }

    pub fn begin_stretch(&mut self, position: Position, prelude: Option<Prelude>) {
        self.enclose(position, prelude);
        if self.program.settings.leaves_anywhere {
            self.check(Vec::new(), Expr::machine(Primitive::Room, []));
        }
    }

    /// The exit between two rounds of a loop. A round has been done, so the loop can start again.
    pub fn begin_round(&mut self) -> Stretch {
        self.enclose(Position::Start, Some(Prelude::Again(None)))
    }

    fn enclose(&mut self, position: Position, prelude: Option<Prelude>) -> Stretch {
        self.expect_changes();
        let (exit, label, mark) = (self.exits.count, self.label("leave"), self.mark());
        let (inside, block) = self.new_block();
        let leaving = self.exit(Ending::At(self.point(position, prelude)), false);
        self.emit(Statement::Labelled(label, block));
        self.emit(Statement::Slot(leaving));
        let stretch = Stretch {
            exit,
            label,
            mark,
            bindings: self.state.changes.bindings,
        };
        (self.state.slot, self.state.stretch, self.state.room) = (inside, Some(stretch), 0);
        self.stretches += 1;
        stretch
    }

    /// What follows may not run twice.
    pub fn end_stretch(&mut self) {
        self.state.stretch = None;
        self.expect_changes();
    }

    /// Whether any of the predicate's data may be changed in place.
    pub fn may_meet_changes(&self) -> bool {
        self.program.has_assignments && !self.predicate.is_apart_from_changes
    }

    /// What follows may run after a change in place.
    pub fn expect_changes(&mut self) {
        if self.predicate.has_mutable_terms {
            self.state.forget_shapes();
        }
    }

    fn stretch(&self) -> Stretch {
        self.state.stretch.expect("a check lies in a stretch")
    }

    /// The block that a bail leaves.
    pub fn bail_target(&mut self) -> Label {
        match self.state.bail {
            Some(label) => label,
            None => self.exits.take(self.stretch(), self.state.changes.bindings),
        }
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            slot: self.leave_slot(),
            has_polled: self.state.has_polled,
            stretch: self.stretch(),
            bindings: self.state.changes.bindings,
        }
    }

    /// A check whose bail goes to an exit around the present stretch, and undoes nothing.
    pub fn check_for(&mut self, stretch: Stretch, check: Expr) {
        let label = self.exits.take(stretch, stretch.bindings);
        self.emit(Statement::Try(Vec::new(), check, Handler::Any(label)));
    }
}
