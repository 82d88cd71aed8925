//! The driver loop, fuel and safe points.
//!
//! Code ends in tail calls, which an optimised build turns into jumps. Each spends a unit
//! of fuel; without fuel the code records where it was going and returns here. That bounds
//! the native stack in any build, and is where areas grow and the outside gets its turn.

use std::sync::atomic::Ordering;

use super::area::WORD;
use super::{Code, Continuation, Exit, Machine, PARAMETERS, STEP_WORDS, Stop, Term, probes};
use crate::Barriers;

/// Unoptimised code uses native stack for every jump, so it gets fewer.
const FULL_TANK: usize = if cfg!(debug_assertions) { 24 } else { 128 };
const STEP_BYTES: usize = STEP_WORDS * WORD;

/// Why [`Machine::run`] returned.
///
/// At all but the first two the machine is at a safe point: every live term is a root, and
/// `run` goes on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Code returned [`Stop::Leave`].
    Leave,
    /// Code threw [`Machine::ball`].
    Throw,
    /// The heap or the atoms are due for collection, or the memory limit has been passed.
    Collect,
    /// The system refused to let an area grow.
    OutOfMemory,
    /// [`Machine::interrupt`] or [`Machine::attention`] is set; the handler clears it.
    Interrupt,
    /// The step limit has been passed, and is lifted.
    OutOfSteps,
    /// [`Machine::take_wakeups`] has something.
    Wake,
    /// The watched choicepoint was cut; the handler moves the watch.
    Cut,
}

/// Code that fails.
pub(super) fn fail(_: &mut Machine, _: Term, _: Term, _: Term, _: Term, _: Term) -> Exit {
    Err(Stop::Fail)
}

/// Code that runs the newest choicepoint.
fn backtrack(machine: &mut Machine, _: Term, _: Term, _: Term, _: Term, _: Term) -> Exit {
    machine.backtrack()
}

/// Takes up the code that [`Machine::suspend`] set aside.
static RESUME_SUSPENDED: Continuation = Continuation {
    code: |machine| {
        let (address, arguments) = (machine.frame_slot(0).to_count(), machine.frame_slot(1));
        machine.leave_frame();
        let arity = machine.heap.args(arguments).len();
        machine.registers[..arity].copy_from_slice(machine.heap.args(arguments));
        // SAFETY: `suspend` put the address of a `Code` in this slot.
        let code = unsafe {
            std::mem::transmute::<*const (), Code>(std::ptr::with_exposed_provenance(address))
        };
        machine.jump_with_registers(code, arity)
    },
    live: &[0b10],
    size: 2,
    barriers: Barriers::At(&[]),
};

impl Machine {
    /// Runs from the recorded code until something needs the caller.
    pub fn run(&mut self) -> Event {
        (self.fuel, self.held_fuel) = (0, 0);
        self.measure_stack();
        let mut starting = true;
        loop {
            let is_paid = self.fuel < 0 && self.spend_held_fuel();
            if !is_paid && let Some(event) = self.refuel(starting) {
                return event;
            }
            starting = false;
            let [a, b, c, d, e] = self.parameters();
            // SAFETY: the code was recorded along with its arguments.
            let Err(mut stop) = unsafe { (self.next)(self, a, b, c, d, e) };
            while stop == Stop::Fail {
                self.fuel -= 1;
                if self.fuel < 0 {
                    stop = self.pause_to_fail();
                    break;
                }
                Err(stop) = self.backtrack();
            }
            match stop {
                Stop::Leave => return Event::Leave,
                Stop::Throw => return Event::Throw,
                Stop::Fail | Stop::Pause => {}
            }
        }
    }

    /// Has the next run start by backtracking. Bindings that failed must wake nothing, so they go now.
    #[cold]
    pub fn pause_to_fail(&mut self) -> Stop {
        self.restore(self.barrier());
        self.pause(backtrack, 0)
    }

    /// The safe point. A run takes one step before it asks for a collection again.
    #[inline]
    fn refuel(&mut self, starting: bool) -> Option<Event> {
        if self.watched_was_cut() {
            return Some(Event::Cut);
        }
        if self.must_wake() {
            return Some(Event::Wake);
        }
        if self.is_wanted() {
            return Some(Event::Interrupt);
        }
        let crowded = self.heap.top > self.collect_at || self.atoms.wants_collection();
        if !starting && (crowded || self.is_over_limit()) {
            return Some(Event::Collect);
        }
        // A machine earns larger areas by running for long.
        self.refuels += 1;
        if self
            .step_limit
            .take_if(|limit| self.refuels > *limit)
            .is_some()
        {
            return Some(Event::OutOfSteps);
        }
        let fuel = probes::threshold(if self.refuels < 64 { 8 } else { FULL_TANK }, 2);
        let room = (fuel + 1) * STEP_BYTES;
        let heap_end = self.heap.top + room;
        let has_room = self.heap.trail.ensure(heap_end)
            && self.heap.cells.ensure(heap_end)
            && self.frames.ensure(self.frames_top() + room)
            && self.choices.ensure(self.choice + room);
        if !has_room {
            return Some(Event::OutOfMemory);
        }
        self.heap.limit = self.heap.capacity() - room;
        let is_stepped = self.policy.always || self.step_limit.is_some();
        let fuel = if is_stepped { 0 } else { fuel as isize };
        self.held_fuel = if self.heap.has_attributed() { fuel } else { 0 };
        self.fuel = fuel - self.held_fuel;
        probes::has_run_out(fuel as usize + 1).then_some(Event::Interrupt)
    }

    #[inline(always)]
    pub(super) fn is_wanted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed) | self.attention.load(Ordering::Relaxed)
    }

    /// The bytes that the running step and the remaining fuel may still write to an area.
    #[inline(always)]
    pub(super) fn paid_for(&self) -> usize {
        (self.fuel.max(self.held_fuel).max(0) as usize + 1) * STEP_BYTES
    }

    /// Makes the next jump return to the driver.
    #[inline(always)]
    pub fn request_safe_point(&mut self) {
        (self.fuel, self.held_fuel, self.native.unreviewed) = (0, 0, 0);
    }

    /// A clock for [`Machine::limit_steps`], which counts each jump while there is a limit.
    pub fn steps(&self) -> u64 {
        self.refuels
    }

    /// Replaces the step limit. Specialised code does not count steps, and so sits out under one.
    pub fn limit_steps(&mut self, limit: Option<u64>) -> Option<u64> {
        self.request_safe_point();
        std::mem::replace(&mut self.step_limit, limit)
    }

    /// Spends a unit of fuel; false if there was none.
    #[inline(always)]
    pub fn spend_fuel(&mut self) -> bool {
        self.fuel -= 1;
        self.fuel >= 0
    }

    /// Pays for a jump that has found no fuel, if some is held back and no goal has to run first.
    #[inline]
    pub fn spend_held_fuel(&mut self) -> bool {
        (self.fuel, self.held_fuel) = (0, self.held_fuel - 1);
        self.held_fuel >= 0 && !self.watched_was_cut() && !self.must_wake()
    }

    /// Records the code to run next, on the first `arity` registers.
    #[inline(always)]
    pub fn pause(&mut self, code: Code, arity: usize) -> Stop {
        self.next = code;
        self.next_arity = arity;
        Stop::Pause
    }

    /// Tail-calls code on the first `arity` registers.
    #[inline(always)]
    pub fn jump_with_registers(&mut self, code: Code, arity: usize) -> Exit {
        if !self.spend_fuel() {
            return Err(self.pause(code, arity));
        }
        self.go_on_with_registers(code)
    }

    /// The same, as part of a jump that has been paid for.
    #[inline(always)]
    pub fn go_on_with_registers(&mut self, code: Code) -> Exit {
        let [a, b, c, d, e] = self.parameters();
        // SAFETY: the caller passes the arguments that the code takes.
        unsafe { code(self, a, b, c, d, e) }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn pause_with(&mut self, a: Term, b: Term, c: Term, d: Term, e: Term) -> Exit {
        self.store_parameters([a, b, c, d, e]);
        // Hidden from the optimiser, which would otherwise undo its callers' tail calls.
        Err(std::hint::black_box(Stop::Pause))
    }

    /// Puts the parameters in the registers, so that all arguments are there.
    #[inline(always)]
    pub fn store_parameters(&mut self, parameters: [Term; PARAMETERS]) {
        let [a, b, c, d, e, ..] = &mut self.registers;
        [*a, *b, *c, *d, *e] = parameters;
    }

    /// The dereferenced arguments of a call, from its parameters and the registers.
    #[inline(always)]
    pub fn arguments<const N: usize>(&self, parameters: [Term; PARAMETERS]) -> [Term; N] {
        let mut all = [Term::UNUSED; N];
        for (index, term) in all.iter_mut().enumerate() {
            let given = parameters.get(index).unwrap_or(&self.registers[index]);
            *term = self.heap.deref(*given);
        }
        all
    }

    #[inline(always)]
    pub(super) fn parameters(&self) -> [Term; PARAMETERS] {
        std::array::from_fn(|index| self.registers[index])
    }

    /// At a safe point, makes the recorded code the continuation, so that a goal can run first.
    pub fn suspend(&mut self) {
        let arguments = self
            .heap
            .new_compound(atom!("$arguments"), &self.registers[..self.next_arity]);
        let address = Term::count((self.next as *const ()).expose_provenance());
        self.push_frame(&RESUME_SUSPENDED, &[address, arguments]);
    }
}
