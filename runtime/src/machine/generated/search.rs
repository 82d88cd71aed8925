//! Entering a specialised search from general code.
//!
//! The search keeps its alternatives on the native stack, and hands each answer to the rest of
//! the program by running a driver within itself. Beneath lies a choicepoint that can do
//! without it: it runs the general version and skips the answers already given. So the search
//! may be dropped at any time, and is: when it bails, and whenever the inner driver has
//! anything to report.

use super::{Guess, Miss};
use crate::machine::{Barrier, Code, Continuation, Event, Exit, Machine, Retry, Stop, Term};

/// The searches on the native stack.
#[derive(Default)]
pub(super) struct Searches {
    /// Outermost first: the serial number and the replay choicepoint of each.
    running: Vec<(usize, Barrier)>,
    serial: usize,
    /// What the inner driver is to be left for, when not for its own caller.
    leaving: Option<Leaving>,
    /// How the search that has just been dropped returns to its driver.
    stop: Option<Stop>,
}

enum Leaving {
    NextAnswer,
    Unwind,
}

impl Searches {
    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }
}

/// Saves the serial number, the entry, the general code, its arguments and the count of answers.
static REPLAY: Retry = Retry {
    code: replay,
    arity: 5,
};
/// Saves the serial number.
static NEXT_ANSWER: Retry = Retry {
    code: next_answer,
    arity: 1,
};

static SKIP_ANSWERS: Continuation = Continuation {
    code: |machine| match machine.frame_slot(0).to_count().checked_sub(1) {
        Some(fewer) => {
            // SAFETY: the slot just read.
            unsafe { machine.set_slot(0, Term::count(fewer)) };
            Err(Stop::Fail)
        }
        None => {
            machine.leave_frame();
            machine.proceed()
        }
    },
    live: &[],
};

fn replay(
    machine: &mut Machine,
    _: Term,
    entry: Term,
    code: Term,
    arguments: Term,
    given: Term,
) -> Exit {
    machine.penalise(entry.to_count());
    machine.push_frame(&SKIP_ANSWERS, &[given]);
    let arity = machine.heap.args(arguments).len();
    machine.registers[..arity].copy_from_slice(machine.heap.args(arguments));
    // SAFETY: `open_search` saved the address of a `Code`.
    let code = unsafe {
        std::mem::transmute::<*const (), Code>(std::ptr::with_exposed_provenance(code.to_count()))
    };
    machine.jump_with_registers(code, arity)
}

fn next_answer(machine: &mut Machine, serial: Term, _: Term, _: Term, _: Term, _: Term) -> Exit {
    let running = &machine.speculation.searches.running;
    let leaving = match running
        .iter()
        .rev()
        .position(|(number, _)| *number == serial.to_count())
    {
        None => return Err(Stop::Fail),
        Some(0) => Leaving::NextAnswer,
        Some(_) => {
            // Searches that were cut still lie on the native stack above this one.
            // SAFETY: this is its retry.
            unsafe { machine.keep_choice(&NEXT_ANSWER) };
            machine.pause_to_fail();
            Leaving::Unwind
        }
    };
    machine.speculation.searches.leaving = Some(leaving);
    Err(Stop::Leave)
}

impl Machine {
    /// Runs a search, whose code calls [`Machine::hand_over`] on each answer. `None` leaves the
    /// call to the `general` code; `again` is the predicate's entry.
    #[inline(always)]
    pub unsafe fn search<const N: usize>(
        &mut self,
        entry: usize,
        (again, general): (Code, Code),
        arguments: [Term; N],
        mut code: impl FnMut(&mut Machine) -> Guess,
    ) -> Option<Stop> {
        if self.innermost_search_was_cut() {
            self.registers[..N].copy_from_slice(&arguments);
            self.pause(again, N);
            self.speculation.searches.leaving = Some(Leaving::Unwind);
            return Some(Stop::Leave);
        }
        if !self.admits(entry) {
            return None;
        }
        let replay = self.open_search(entry, general, &arguments);
        let (mark, bags) = (self.mark(), self.bags.depth());
        let result = loop {
            self.set_heap_limit();
            let result = code(self);
            if result != Err(Miss::Bail) {
                break result;
            }
            let has_answered = self.saved(replay, 4) != Term::count(0);
            let has_grown = self.undo_attempt(mark, bags);
            if has_answered {
                break result;
            }
            if !has_grown {
                self.count_waste(entry);
                break result;
            }
        };
        self.speculation.searches.running.pop();
        if result == Err(Miss::Fail) {
            self.cut(self.barrier_below(replay));
        }
        Some(self.speculation.searches.stop.take().unwrap_or(Stop::Fail))
    }

    /// Goes on from a search that ran.
    #[inline(always)]
    pub unsafe fn after_search(&self, stop: Option<Stop>) -> Exit {
        Err(stop.unwrap_or(Stop::Fail))
    }

    fn innermost_search_was_cut(&self) -> bool {
        self.speculation
            .searches
            .running
            .last()
            .is_some_and(|&(serial, replay)| {
                self.barrier() < replay || self.saved(replay, 0) != Term::count(serial)
            })
    }

    fn open_search(&mut self, entry: usize, general: Code, arguments: &[Term]) -> Barrier {
        self.speculation.searches.serial += 1;
        // Far from the small integers that other choicepoints save in the same place.
        let serial = self.speculation.searches.serial | 1 << (usize::BITS - 6);
        let arguments = self.heap.new_compound(atom!("$arguments"), arguments);
        let address = (general as *const ()).expose_provenance();
        let saved = [
            Term::count(serial),
            Term::count(entry),
            Term::count(address),
            arguments,
            Term::count(0),
        ];
        self.push_choice(&REPLAY, &saved);
        let replay = self.barrier();
        self.speculation.searches.running.push((serial, replay));
        replay
    }

    /// Runs the rest of the program on an answer. Fails to ask for the next.
    #[inline(never)]
    pub unsafe fn hand_over(&mut self) -> Guess {
        let replay = self.barrier();
        self.set_saved(4, Term::count(self.saved(replay, 4).to_count() + 1));
        self.push_choice(&NEXT_ANSWER, &[self.saved(replay, 0)]);
        self.pause(|machine, _, _, _, _, _| machine.proceed(), 0);
        let lowest_top = self.heap.lowest_top;
        let stop = match (self.run(), self.speculation.searches.leaving.take()) {
            // A term has been kept for good, which the search would drop as it backtracks.
            (Event::Leave, Some(Leaving::NextAnswer)) if self.heap.lowest_top != lowest_top => {
                return Err(Miss::Bail);
            }
            (Event::Leave, Some(Leaving::NextAnswer)) => {
                self.set_heap_limit();
                return Err(Miss::Fail);
            }
            (Event::Leave, None) => Stop::Leave,
            (Event::Throw, _) => Stop::Throw,
            _ => Stop::Pause,
        };
        self.speculation.searches.stop = Some(stop);
        Ok(())
    }
}
