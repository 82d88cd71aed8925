//! `reset/3` and `shift/1`.
//!
//! A continuation is `call_continuation(['$continuation'(Key, Terms...)])`. Its frames stay in a
//! table for as long as the atom `Key` lives. Its variables and compound terms are in the term, so
//! that they are shared and copied like any others. Code trusts its frames, so a term is taken back
//! only if it is of the kind that was given out.

use std::sync::Arc;

use ferrolog_machine::{
    Atom, Barrier, Barriers, Cell, Content, Continuation, Exit, Machine, Outcome, Roots,
    ServiceName, Stop, Tag, Term,
};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::call_goal;
use super::continuations::{Delimited, Steps};
use crate::arguments::expect_list;
use crate::errors::{self, in_context};
use crate::walks::Walks;

builtins! {
    /// Calls Goal. If that calls `shift/1` with a term that unifies with Ball, Continuation is a goal
    /// for the rest of it; otherwise it is 0.
    control "reset" => reset(goal as '0', ball, continuation) [Calls(&["call_continuation"])];
    /// Goes on after the nearest `reset/3` whose ball unifies with Ball.
    control "shift" => shift(ball);
    /// The same as `shift/1`, whose continuations may be copied too.
    control "shift_for_copy" => shift_for_copy(ball);
    /// Runs each of the Parts of continuations in turn.
    control "call_continuation" => call_continuation(parts);
}

use self::shift as shift_for_copy;

const BALL: usize = 0;
const RESULT: usize = 1;
const OPEN_BAGS: usize = 2;
const BASE: usize = 3;

static RESET: Continuation = Continuation {
    code: |machine| {
        machine.unify(machine.frame_slot(RESULT), Term::int(0))?;
        machine.leave_frame();
        machine.proceed()
    },
    live: &[0b111],
    size: 4,
    barriers: Barriers::At(&[BASE]),
};

/// What a slot of a suspended frame held.
#[derive(Clone, Copy)]
enum Held {
    /// An atom or a small integer, which stays here.
    Word(Term),
    Variable,
    Other(Tag, Cell),
}

struct Suspended {
    steps: Steps,
    slots: Vec<Held>,
}

impl Suspended {
    fn bytes(&self) -> usize {
        size_of::<Suspended>() + self.steps.bytes() + size_of_val(&*self.slots)
    }
}

#[derive(Default)]
struct Suspensions {
    /// By the number in the text of its key.
    by_number: FxHashMap<u64, Arc<Suspended>>,
    made: u64,
}

impl Roots for Suspensions {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let held = self.by_number.values().flat_map(|it| &it.slots);
        let atom = |held: &Held| match *held {
            Held::Word(word) => word.as_atom(),
            Held::Other(_, key) => key.atom(),
            Held::Variable => None,
        };
        held.filter_map(atom).for_each(visit);
    }
}

static SUSPENSIONS: ServiceName<Suspensions, { crate::slots::SUSPENSIONS }> = ServiceName::new();

const KEY_PREFIX: &str = "$k";

/// Frees the frames whose keys the collector has freed.
pub(super) fn drop_unused(machine: &mut Machine) {
    let mut freed = 0;
    machine.services[&SUSPENSIONS]
        .by_number
        .retain(|number, suspended| {
            let is_live = machine
                .atoms
                .find(&format!("{KEY_PREFIX}{number}"))
                .is_some();
            freed += if is_live { 0 } else { suspended.bytes() };
            is_live
        });
    crate::database::account(machine, 0, freed);
}

fn reset(machine: &mut Machine, goal: Term, ball: Term, continuation: Term) -> Exit {
    let (bags, base) = (Term::count(machine.bags.depth()), machine.barrier().term());
    machine.push_frame(&RESET, &[ball, continuation, bags, base]);
    call_goal(machine, goal)
}

fn shift(machine: &mut Machine, ball: Term) -> Exit {
    let outcome = suspend(machine, ball);
    in_context(machine, functor!("shift", 1), outcome)?;
    machine.proceed()
}

fn suspend(machine: &mut Machine, ball: Term) -> Outcome {
    let mut passed = 0;
    while let Some(frames) = Delimited::find_beyond(machine, &RESET, passed) {
        let slots =
            SmallVec::<[Term; 4]>::from_iter(frames.outermost().contents().map(|it| match it {
                Content::Term(term) => term,
                Content::Barrier(barrier) => barrier.term(),
                Content::Other => Term::NIL,
            }));
        // What `findall/3` has gathered cannot be a part of a continuation.
        if slots[OPEN_BAGS].to_count() < machine.bags.depth() {
            break;
        }
        if machine.heap.unifiable(slots[BALL], ball) {
            let (steps, terms) = frames.detach(machine, Barrier::from_term(slots[BASE]))?;
            let continuation = goal_for(machine, steps, &terms)?;
            machine.unify(slots[BALL], ball)?;
            return machine.unify(slots[RESULT], continuation);
        }
        passed = frames.depth();
    }
    Err(errors::existence_error(machine, atom!("reset"), ball))
}

fn goal_for(machine: &mut Machine, steps: Steps, terms: &[Term]) -> Outcome<Term> {
    machine.reserve_words(terms.len() + 6)?;
    if steps.bytes() == 0 {
        return Ok(machine
            .heap
            .new_compound(atom!("call_continuation"), &[Term::NIL]));
    }
    let table = &mut machine.services[&SUSPENSIONS];
    table.made += 1;
    let key = machine.atoms.intern(&format!("{KEY_PREFIX}{}", table.made));
    let mut shown: SmallVec<[Term; 16]> = smallvec![key.term()];
    let slot = |&term: &Term| match machine.heap.deref(term) {
        word if word.both_are_words(word) => Held::Word(word),
        term => {
            shown.push(term);
            if term.is_var() {
                Held::Variable
            } else {
                Held::Other(term.tag(), machine.heap.key(term))
            }
        }
    };
    let suspended = Suspended {
        steps,
        slots: terms.iter().map(slot).collect(),
    };
    let bytes = suspended.bytes();
    table.by_number.insert(table.made, Arc::new(suspended));
    crate::database::account(machine, bytes, 0);
    let part = machine.heap.new_compound(atom!("$continuation"), &shown);
    let parts = machine.heap.new_list(&[part]);
    Ok(machine
        .heap
        .new_compound(atom!("call_continuation"), &[parts]))
}

fn call_continuation(machine: &mut Machine, parts: Term) -> Exit {
    let outcome = resume_each(machine, parts);
    in_context(machine, functor!("call_continuation", 1), outcome)?;
    machine.proceed()
}

fn resume_each(machine: &mut Machine, parts: Term) -> Outcome {
    for part in expect_list(machine, parts)?.into_iter().rev() {
        let (suspended, terms) = checked(machine, part).ok_or_else(|| refusal(machine, part))?;
        let mut terms = terms.into_iter();
        suspended
            .steps
            .resume(machine, || terms.next().unwrap_or(Term::NIL));
    }
    Ok(())
}

fn refusal(machine: &mut Machine, part: Term) -> Stop {
    errors::expected(machine, atom!("continuation"), part)
}

/// The frames of a part and the terms for their slots, unless `shift/1` could not have made it.
fn checked(machine: &mut Machine, part: Term) -> Option<(Arc<Suspended>, SmallVec<[Term; 16]>)> {
    let heap = &machine.heap;
    heap.functor(part)
        .filter(|it| it.name == atom!("$continuation"))?;
    let mut given =
        SmallVec::<[Term; 16]>::from_iter(heap.args(part).iter().map(|&it| heap.deref(it)))
            .into_iter();
    let number = machine
        .atoms
        .text(given.next()?.as_atom()?)
        .strip_prefix(KEY_PREFIX)?;
    let suspended = Arc::clone(
        machine.services[&SUSPENSIONS]
            .by_number
            .get(&number.parse().ok()?)?,
    );
    let term = |&held: &Held| match held {
        Held::Word(word) => Some(word),
        Held::Other(tag, key) => given
            .next()
            .filter(|&it| it.has_tag(tag) && heap.key(it) == key),
        Held::Variable => given.next(),
    };
    let terms = suspended.slots.iter().map(term).collect::<Option<_>>()?;
    given.next().is_none().then_some((suspended, terms))
}
