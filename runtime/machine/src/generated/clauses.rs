//! Choosing among the clauses of a predicate, in the general version.

use crate::{Barrier, Barriers, Continuation, Exit, Machine, Mark, Retry, Term};

/// The clauses still to try, a bit for each with the first lowest, and how the code was entered.
///
/// It travels as a small integer, after the predicate's arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Candidates(u64);

const RETRIED: u64 = 1 << 62;
const WOKEN: u64 = 1 << 61;
const FIRST: u32 = 3;

impl Candidates {
    /// The most clauses that one set can hold.
    pub const WIDTH: usize = 56;
    /// A new call, for which nothing has been selected yet.
    pub const UNSELECTED: Term = Term::UNUSED;

    /// The set with these bits.
    #[inline(always)]
    pub const fn of(clauses: u64) -> Candidates {
        Candidates(clauses << FIRST)
    }

    /// The set that a choicepoint saved.
    #[inline(always)]
    pub const fn from_term(term: Term) -> Candidates {
        Candidates(term.0)
    }

    /// Whether this is a new call.
    #[inline(always)]
    pub const fn is_unselected(self) -> bool {
        self.0 == 0
    }

    /// Whether any of these clauses is in the set.
    #[inline(always)]
    pub const fn any(self, clauses: u64) -> bool {
        self.0 & clauses << FIRST != 0
    }

    /// Removes the first clause and returns its number; past the last, a larger number.
    #[inline(always)]
    pub const fn take_first(&mut self) -> u32 {
        let first = (self.0 >> FIRST).trailing_zeros();
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    #[inline(always)]
    const fn saved(self, later: u64) -> Term {
        Term(self.0 & later << FIRST | RETRIED)
    }
}

/// Runs one clause again, after the goals that its head woke.
static AFTER_WAKING: Continuation = Continuation {
    code: |machine| {
        let (retry, barrier, arguments) = (
            machine.frame_slot(0),
            machine.frame_slot(1),
            machine.frame_slot(2),
        );
        machine.leave_frame();
        // SAFETY: `wake_clause` put the address of a static `Retry` in this slot.
        let retry: &Retry = unsafe { &*std::ptr::with_exposed_provenance(retry.0 as usize) };
        machine.registers[..retry.arity].copy_from_slice(machine.heap.args(arguments));
        machine.woken_barrier = Barrier::from_term(barrier);
        // No safe point may come between, or another woken clause could change the barrier.
        let [a, b, c, d, e] = machine.parameters();
        // SAFETY: these are the arguments of the retry.
        unsafe { (retry.code)(machine, a, b, c, d, e) }
    },
    live: &[0b100],
    size: 3,
    barriers: Barriers::At(&[1]),
};

impl Machine {
    /// What a cut in this predicate cuts back to.
    #[inline(always)]
    pub unsafe fn entry_barrier(&self, candidates: Candidates) -> Term {
        if candidates.0 & WOKEN == 0 {
            self.barrier()
        } else {
            self.woken_barrier
        }
        .term()
    }

    /// Cuts back to a barrier kept as a term.
    #[inline(always)]
    pub unsafe fn cut_to(&mut self, barrier: Term) {
        self.cut_unchecked(Barrier::from_term(barrier));
    }

    /// Disarms the choicepoint that was pushed right above a barrier.
    #[inline]
    pub unsafe fn soft_cut(&mut self, barrier: Term, retry: &'static Retry) {
        self.disarm(
            Barrier(Barrier::from_term(barrier).0 + retry.bytes()),
            retry,
        );
    }

    /// Leaves a choicepoint if any of the `later` clauses is a candidate. A retry puts its own back.
    #[inline(always)]
    pub unsafe fn leave_choice<const N: usize>(
        &mut self,
        retry: &'static Retry,
        mark: Mark,
        arguments: [Term; N],
        candidates: Candidates,
        later: u64,
    ) {
        if !candidates.any(later) {
            return;
        }
        // The first clause is never reached by a retry.
        if later & 0b10 == 0 && candidates.0 & RETRIED != 0 {
            self.keep_choice(retry);
        } else {
            if N > crate::STEP_WORDS / 2 {
                self.reserve_choice(retry);
            }
            self.open_choice(retry, mark);
            for (index, argument) in arguments.into_iter().enumerate() {
                self.set_saved(index, argument);
            }
        }
        self.set_saved(N, candidates.saved(later));
    }

    /// Whether an attributed variable has been bound since the last jump.
    #[inline(always)]
    pub unsafe fn has_woken(&self) -> bool {
        self.heap.trail_top > self.heap.wake_mark && {
            std::hint::cold_path();
            self.heap.has_wakeup_from(self.heap.wake_mark)
        }
    }

    /// The slow way through a clause whose first unifications have woken goals: leaves a real
    /// choicepoint, lets them run, and tries the clause again. Those then succeed without binding.
    #[inline(always)]
    pub unsafe fn wake_clause<const N: usize>(
        &mut self,
        retry: &'static Retry,
        mark: Mark,
        arguments: [Term; N],
        candidates: Candidates,
        clause: u32,
    ) -> Exit {
        self.set_registers(arguments);
        self.wake_clause_in_registers(retry, mark, candidates, clause)
    }

    #[cold]
    #[inline(never)]
    fn wake_clause_in_registers(
        &mut self,
        retry: &'static Retry,
        mark: Mark,
        candidates: Candidates,
        clause: u32,
    ) -> Exit {
        // SAFETY: it only reads a field.
        let barrier = unsafe { self.entry_barrier(candidates) };
        let mut arguments = self.registers[..retry.arity].to_vec();
        let later = (1 << Candidates::WIDTH) - (2 << clause);
        if candidates.any(later) {
            arguments[retry.arity - 1] = candidates.saved(later);
            self.push_choice_at(retry, mark, &arguments);
        }
        arguments[retry.arity - 1] = Term(Candidates::of(1 << clause).0 | WOKEN);
        let arguments = self.heap.new_compound(atom!("$arguments"), &arguments);
        let address = Term(std::ptr::from_ref(retry).expose_provenance() as u64);
        self.push_frame(&AFTER_WAKING, &[address, barrier, arguments]);
        self.proceed()
    }
}
