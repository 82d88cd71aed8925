//! Delimited continuations: the frames up to a marked one, kept off the stacks to run again.
//!
//! A cut in one goes no further back than to where it was resumed. Its catches catch again; its
//! cleanup handlers have run by then.

use std::sync::Arc;

use ferrolog_machine::{
    Atom, Barrier, Content, Continuation, DISARMED, FrameCopy, Machine, Outcome, StoredTerm, Term,
};
use smallvec::SmallVec;

use super::exceptions::{active_catch, exit_catch, push_catch};
use super::query::FOUND;
use crate::interpreter::{hold_routines, only_returns};
use crate::rights::{self, Rights};

/// A continuation, and some terms that share its variables.
pub struct Captured {
    steps: Steps,
    /// The extra terms, then those of the steps.
    terms: StoredTerm,
}

/// How to put a continuation together again from its terms.
pub(super) struct Steps {
    /// The oldest first.
    steps: Vec<Step>,
    rights: Rights,
    _routines: Arc<()>,
}

enum Step {
    Push(FrameCopy),
    /// Leaves a frame that only a catch returns to.
    Leave,
    Catch(Barrier),
    /// Stands in for a choicepoint of this arity, which a frame may cut to.
    Placeholder(Barrier, usize),
}

/// The frames of the next success, up to and with the nearest that runs `mark`.
pub struct Delimited(Vec<FrameCopy>);

impl Delimited {
    /// `None` if the present query has no such frame.
    pub fn find(machine: &Machine, mark: &'static Continuation) -> Option<Delimited> {
        Delimited::find_beyond(machine, mark, 0)
    }

    /// The same, where the newest so many frames do not count as marked.
    pub(super) fn find_beyond(
        machine: &Machine,
        mark: &'static Continuation,
        passed: usize,
    ) -> Option<Delimited> {
        let mut frames = Vec::new();
        for frame in machine.copy_frames(None).take_while(|it| !it.runs(&FOUND)) {
            let is_last = frame.runs(mark) && frames.len() >= passed;
            frames.push(frame);
            if is_last {
                return Some(Delimited(frames));
            }
        }
        None
    }

    pub(super) fn depth(&self) -> usize {
        self.0.len()
    }

    /// The marked frame.
    pub fn outermost(&self) -> &FrameCopy {
        &self.0[self.0.len() - 1]
    }

    /// Whether a frame other than the marked one may cut.
    pub fn may_cut(&self) -> bool {
        let mut contents = self.0.iter().rev().skip(1).flat_map(FrameCopy::contents);
        contents.any(|it| matches!(it, Content::Barrier(_)))
    }

    /// Copies it. The barriers up to `base` come to mean the height at which it is resumed.
    pub fn capture(
        self,
        machine: &mut Machine,
        base: Barrier,
        extra: &[Term],
    ) -> Outcome<Captured> {
        let (steps, terms) = plan(machine, self.0, 0, base, extra);
        let terms = machine.heap.new_compound(atom!("$saved"), &terms);
        Ok(Captured {
            steps,
            terms: machine.store(terms)?,
        })
    }

    /// Leaves all its frames, and their catches. Returns those within the marked one, with their terms.
    pub(super) fn detach(
        mut self,
        machine: &mut Machine,
        base: Barrier,
    ) -> Outcome<(Steps, SmallVec<[Term; 16]>)> {
        let depth = self.depth();
        let parent = self.0.pop().map_or(0, |marked| marked.end);
        let (steps, terms) = plan(machine, self.0, parent, base, &[]);
        (0..depth).for_each(|_| machine.leave_frame());
        for step in steps.steps.iter().rev() {
            if let Step::Catch(barrier) = *step {
                exit_catch(machine, barrier)?;
            }
        }
        Ok((steps, terms))
    }
}

/// The frames stand on one that ends at `parent`.
fn plan(
    machine: &Machine,
    frames: Vec<FrameCopy>,
    parent: usize,
    base: Barrier,
    extra: &[Term],
) -> (Steps, SmallVec<[Term; 16]>) {
    let mut plan = Plan {
        steps: Vec::with_capacity(frames.len()),
        terms: extra.into(),
        newest: base,
        parent,
    };
    // Idle frames would pile up in a loop that is suspended in each round.
    let returns = machine.returns().take(frames.len());
    let are_idle =
        returns.map(|(continuation, _, slot)| only_returns(machine, continuation, slot(0)));
    let are_idle = SmallVec::<[bool; 32]>::from_iter(are_idle);
    for (frame, is_idle) in frames.into_iter().zip(are_idle).rev() {
        let end = frame.end;
        if !is_idle {
            plan.add(machine, frame);
        }
        plan.parent = end;
    }
    (
        Steps {
            steps: plan.steps,
            rights: rights::current(machine),
            _routines: hold_routines(machine),
        },
        plan.terms,
    )
}

struct Plan {
    steps: Vec<Step>,
    terms: SmallVec<[Term; 16]>,
    /// The last barrier that has a step.
    newest: Barrier,
    /// The end of the last frame.
    parent: usize,
}

impl Plan {
    fn add(&mut self, machine: &Machine, frame: FrameCopy) {
        let mut barriers: SmallVec<[Barrier; 4]> = frame
            .contents()
            .filter_map(|it| match it {
                Content::Barrier(barrier) => Some(barrier),
                _ => None,
            })
            .collect();
        barriers.sort_unstable();
        for barrier in barriers {
            if barrier > self.newest {
                self.add_choicepoint(machine, barrier);
            }
        }
        self.push(frame);
    }

    fn push(&mut self, frame: FrameCopy) {
        self.terms
            .extend(frame.contents().filter_map(|it| match it {
                Content::Term(term) => Some(term),
                _ => None,
            }));
        self.steps.push(Step::Push(frame));
    }

    fn add_choicepoint(&mut self, machine: &Machine, barrier: Barrier) {
        let retry = machine.retry_at(barrier);
        let Some(terms) = retry.and_then(|it| active_catch(machine, barrier, it)) else {
            self.newest = barrier;
            return self
                .steps
                .push(Step::Placeholder(barrier, retry.map_or(0, |it| it.arity)));
        };
        // The recovery of a remainder's catch returns into a frame of its own.
        let own = machine
            .copy_frames(Some(barrier))
            .next()
            .filter(|it| it.end > self.parent);
        let has_own = own.is_some();
        own.into_iter().for_each(|frame| self.add(machine, frame));
        self.terms.extend(terms);
        self.steps.push(Step::Catch(barrier));
        self.steps.extend(has_own.then_some(Step::Leave));
        self.newest = barrier;
    }
}

impl Steps {
    /// Makes the next success run them, on the terms that `next` gives.
    pub(super) fn resume(&self, machine: &mut Machine, mut next: impl FnMut() -> Term) {
        let (base, mut renewed) = (machine.barrier(), Vec::<(Barrier, Barrier)>::new());
        for step in &self.steps {
            match *step {
                Step::Push(ref frame) => machine.push_copy(frame, |content| match content {
                    Content::Term(_) => Some(next()),
                    Content::Barrier(old) => {
                        let found = renewed.iter().rfind(|it| it.0 <= old);
                        Some(found.map_or(base, |it| it.1).term())
                    }
                    Content::Other => None,
                }),
                Step::Leave => machine.leave_frame(),
                Step::Catch(old) => {
                    let has_exited = machine.heap.new_var();
                    push_catch(machine, next(), next(), machine.bags.depth(), has_exited);
                    renewed.push((old, machine.barrier()));
                }
                Step::Placeholder(old, arity) => {
                    let retry = DISARMED.get(arity).unwrap_or(&DISARMED[0]);
                    machine.push_choice(retry, &vec![Term::NIL; retry.arity]);
                    renewed.push((old, machine.barrier()));
                }
            }
        }
        rights::set(machine, self.rights);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.steps)
    }
}

impl Captured {
    /// Makes the next success run a new copy of it, and returns the extra terms of that.
    pub fn resume<const N: usize>(&self, machine: &mut Machine) -> Outcome<[Term; N]> {
        let saved = machine.load(&self.terms)?;
        let saved = SmallVec::<[Term; 16]>::from_slice(machine.heap.args(saved));
        let mut terms = saved.into_iter();
        let mut next = || terms.next().unwrap_or(Term::NIL);
        let extra = std::array::from_fn(|_| next());
        self.steps.resume(machine, next);
        Ok(extra)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.steps.bytes() + self.terms.bytes()
    }

    /// Visits every atom in it, for the collector.
    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.terms.visit_atoms(visit);
    }
}
