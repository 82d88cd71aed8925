//! The decoded remainders, and the frames that hold a step of one.

use std::sync::Arc;

use ferrolog_machine::{
    Barriers, Compiled, Continuation, Functor, Machine, Procedure, Retry, Roots, ServiceName, Term,
};

use super::environment::Environment;
use super::format::{Action, Callee, Remainder, Step, Wire};
use super::steps::resume;
use crate::builtin::Implementation;
use crate::hooks;

/// A frame has no more slots. The last then holds a term of all the values that are left.
const MOST_SLOTS: usize = 63;

/// A remainder, with the code that each of its steps calls, if that cannot change.
pub(super) struct Decoded {
    pub version: usize,
    pub remainder: Remainder,
    pub targets: Vec<Option<Target>>,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Static(&'static Compiled),
    Builtin(Implementation),
}

/// By version, each from its first use on; and an empty environment, for its memory.
#[derive(Default)]
struct Remainders(Vec<Option<Arc<Decoded>>>, Option<Box<Environment>>);

impl Roots for Remainders {}

static REMAINDERS: ServiceName<Remainders, { crate::slots::REMAINDERS }> = ServiceName::new();

pub(super) fn decoded(machine: &mut Machine, version: usize) -> Arc<Decoded> {
    if let Some(Some(known)) = machine.services[&REMAINDERS].0.get(version) {
        return Arc::clone(known);
    }
    let remainder = Remainder::read(&mut { machine.program.versions[version].remainder });
    let remainder = remainder.expect("the compiler wrote a remainder");
    let targets = remainder
        .steps
        .iter()
        .map(|it| target(machine, it))
        .collect();
    let known = &mut machine.services[&REMAINDERS].0;
    known.resize(machine.program.versions.len(), None);
    Arc::clone(known[version].insert(Arc::new(Decoded {
        version,
        remainder,
        targets,
    })))
}

/// Runs something with an empty environment.
pub(super) fn with_environment<T>(
    machine: &mut Machine,
    run: impl FnOnce(&mut Machine, &mut Environment) -> T,
) -> T {
    let mut environment = machine.services[&REMAINDERS].1.take().unwrap_or_default();
    let result = run(machine, &mut environment);
    environment.clear();
    machine.services[&REMAINDERS].1 = Some(environment);
    result
}

pub(super) fn procedure(machine: &Machine, module: usize, word: usize) -> Procedure {
    let [module, functor] = [module, word].map(|it| Functor::from_word(machine.program.words[it]));
    Procedure {
        module: module.name,
        functor,
    }
}

fn target(machine: &Machine, step: &Step) -> Option<Target> {
    match step.action {
        Action::Call {
            callee: Callee::Static { module, word, .. },
            ..
        } => machine
            .program
            .find(procedure(machine, module, word))
            .map(Target::Static),
        Action::Call {
            callee: Callee::Builtin { word },
            ..
        } => {
            let Functor { name, arity } = Functor::from_word(machine.program.words[word]);
            let builtin = hooks::of(machine).builtin(machine.atoms.text(name), arity as usize);
            builtin.map(|it| Target::Builtin(it.implementation))
        }
        _ => None,
    }
}

/// Goes on at the step in the frame that was current when the choicepoint was pushed.
pub(super) static ALTERNATIVE: Retry = Retry {
    code: |machine, _, _, _, _, _| machine.proceed(),
    arity: 0,
};

static LIVE: [[u64; 1]; MOST_SLOTS + 1] = {
    let (mut sets, mut count) = ([[0]; _], 1);
    while count < sets.len() {
        sets[count] = [(1 << count) - 2];
        count += 1;
    }
    sets
};

/// By the number of slots.
static RETURNS: [Continuation; MOST_SLOTS + 1] = {
    let mut all = [const {
        Continuation {
            code: resume,
            live: &[],
            size: 0,
            barriers: Barriers::Asked(barrier_slots),
        }
    }; _];
    let mut count = 0;
    while count < all.len() {
        (all[count].live, all[count].size) = (&LIVE[count], count);
        count += 1;
    }
    all
};

fn position_of(first: Term) -> (usize, usize) {
    (first.to_count() >> 24, first.to_count() & 0xff_ffff)
}

fn barrier_slots(machine: &Machine, first: Term) -> Vec<usize> {
    let (version, step) = position_of(first);
    // A machine that waits has no remainders, and its barriers pass for integers.
    let known = machine.services[&REMAINDERS]
        .0
        .get(version)
        .and_then(Option::as_ref);
    let count = known.map_or(0, |it| it.remainder.steps[step].scopes);
    (1..=count.min(MOST_SLOTS - 2)).collect()
}

/// The written predicate that a frame is in, if it holds a step. `first` is its first slot.
pub(super) fn owner_of_frame(
    machine: &Machine,
    continuation: *const Continuation,
    first: Term,
) -> Option<Procedure> {
    RETURNS
        .as_ptr_range()
        .contains(&continuation)
        .then_some(())?;
    let (version, step) = position_of(first);
    let code = machine.services[&REMAINDERS].0.get(version)?.as_ref()?;
    // It waits for the call before that step.
    Some(code.owner(machine, step.saturating_sub(1)))
}

impl Decoded {
    /// The written predicate that a step comes from.
    pub fn owner(&self, machine: &Machine, step: usize) -> Procedure {
        let origins = &self.remainder.origins;
        let origin = &origins[origins.partition_point(|it| it.step <= step) - 1];
        procedure(machine, origin.module, origin.word)
    }

    /// Makes the next success go on at a step.
    pub fn save(&self, machine: &mut Machine, step: usize, environment: &mut Environment) {
        let mut slots = std::mem::take(&mut environment.pending);
        slots.push(Term::count(self.version << 24 | step));
        let saved = self.remainder.steps[step].saved.iter();
        slots.extend(saved.map(|&it| environment.variable(machine, it)));
        if slots.len() >= MOST_SLOTS {
            let rest = slots.split_off(MOST_SLOTS - 1);
            slots.push(machine.heap.new_compound(atom!("$arguments"), &rest));
        }
        machine.push_frame(&RETURNS[slots.len()], &slots);
        slots.clear();
        environment.pending = slots;
    }

    /// Makes the next failure go on at a step.
    pub fn push_alternative(
        &self,
        machine: &mut Machine,
        step: usize,
        environment: &mut Environment,
    ) {
        self.save(machine, step, environment);
        machine.push_choice(&ALTERNATIVE, &[]);
        machine.leave_frame();
    }
}

/// Takes back what [`Decoded::save`] has put in the current frame.
pub(super) fn restore(
    machine: &mut Machine,
    environment: &mut Environment,
) -> (Arc<Decoded>, usize) {
    let (version, step) = position_of(machine.frame_slot(0));
    let code = decoded(machine, version);
    for (&number, slot) in code.remainder.steps[step].saved.iter().zip(1usize..) {
        let value = match slot.checked_sub(MOST_SLOTS - 1) {
            None => machine.frame_slot(slot),
            Some(index) => machine.heap.args(machine.frame_slot(MOST_SLOTS - 1))[index],
        };
        environment.set(number, value);
    }
    machine.leave_frame();
    (code, step)
}
