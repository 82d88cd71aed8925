//! What the native frames record as they leave: each the number of an exit, and its values.

use ferrolog_machine::generated::{ExitId, Guess, Miss, RestOfLoop};
use ferrolog_machine::{Machine, Roots, ServiceName, Term, headroom};

/// All but the innermost frame. No collection comes before they are taken.
#[derive(Default)]
pub(crate) struct Records {
    /// Innermost first, each with the place of its first value.
    exits: Vec<(ExitId, usize)>,
    values: Vec<Term>,
    /// The loops that the frames were in, innermost first.
    pub loops: Vec<RestOfLoop>,
    /// The system has refused room for them.
    is_short: bool,
}

impl Roots for Records {}

static RECORDS: ServiceName<Records, { crate::slots::RECORDS }> = ServiceName::new();

/// Going on with a leaving.
pub trait Recording {
    /// Records a frame whose call has left.
    fn leave_call<T, const N: usize>(
        &mut self,
        version: u32,
        exit: u32,
        values: [Term; N],
    ) -> Guess<T>;
    /// Gives a call's miss to the caller, and records the frame if the call has left.
    fn pass_on<T, const N: usize>(
        &mut self,
        miss: Miss,
        version: u32,
        exit: u32,
        values: [Term; N],
    ) -> Guess<T>;
    /// Records a loop that the next frame to leave is in.
    fn leave_loop(&mut self, rest: RestOfLoop);
}

#[cold]
#[inline(never)]
fn record_frame(machine: &mut Machine, version: u32, exit: u32, values: &[Term]) -> Miss {
    let records = &mut machine.services[&RECORDS];
    let mut has_room = headroom::push(&mut records.exits, ((version, exit), records.values.len()));
    for &value in values {
        has_room &= headroom::push(&mut records.values, value);
    }
    records.is_short |= !has_room;
    Miss::Left
}

impl Recording for Machine {
    #[inline(always)]
    fn leave_call<T, const N: usize>(
        &mut self,
        version: u32,
        exit: u32,
        values: [Term; N],
    ) -> Guess<T> {
        Err(record_frame(self, version, exit, &values))
    }

    #[inline(always)]
    fn pass_on<T, const N: usize>(
        &mut self,
        miss: Miss,
        version: u32,
        exit: u32,
        values: [Term; N],
    ) -> Guess<T> {
        if let Miss::Left = miss {
            // A copy, or the values would be stored on every failure.
            return self.leave_call(version, exit, std::hint::black_box(values));
        }
        Err(miss)
    }

    #[cold]
    fn leave_loop(&mut self, rest: RestOfLoop) {
        self.services[&RECORDS].loops.push(rest);
    }
}

impl Records {
    pub fn take(machine: &mut Machine) -> Records {
        std::mem::take(&mut machine.services[&RECORDS])
    }

    pub fn depth(&self) -> usize {
        self.exits.len()
    }

    /// Whether they are whole, and there is memory to build from them.
    pub fn fit(&self) -> bool {
        !self.is_short
            && headroom::has((8 * self.exits.len() + 3 * self.values.len()) * size_of::<Term>())
    }

    /// Takes the outermost that is left.
    pub fn pop(&mut self, values: &mut Vec<Term>) -> Option<ExitId> {
        let (exit, start) = self.exits.pop()?;
        values.clear();
        values.extend(self.values.drain(start..));
        Some(exit)
    }
}
