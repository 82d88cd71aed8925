//! The machine's part in leaving specialised code: the first exit, and the trail.

use super::native::{Guess, Miss};
use crate::area::WORD;
use crate::{Heap, Machine, Mark, STEP_WORDS, Term, headroom, probes};

/// Pushes the choicepoint for the rest of a loop, given the arguments of its goal.
pub type RestOfLoop = Box<dyn FnOnce(&mut Machine, &[Term]) + Send>;

/// An exit: the number of its version, and its own.
pub type ExitId = (u32, u32);

/// The exit by which a search gives general code an answer.
pub const ANSWER: ExitId = (u32::MAX, 0);

/// The start of a leaving, with all that the code has trailed undone.
#[derive(Default)]
pub struct Leaving {
    /// The first exit to be taken.
    pub innermost: ExitId,
    /// Its values.
    pub values: Vec<Term>,
    /// The variables for the outputs of the version that was entered.
    pub outputs: Vec<Term>,
    /// The height that the trail has been redone to.
    height: usize,
    /// The entries that have been undone, newest first, each with the value that it had given.
    undone: Vec<(Term, Term)>,
}

impl Leaving {
    /// Makes the code's changes again, up to a [`Mark::height`] or all of them.
    pub fn redo(&mut self, heap: &mut Heap, height: Option<Term>) {
        while height.is_none_or(|it| self.height < it.0 as usize)
            && let Some((entry, value)) = self.undone.pop()
        {
            self.height += WORD;
            let cell = heap.changed_cell(entry);
            if entry.is_var() && (heap.cell(cell) != entry || heap.deref(value) == entry) {
                // It has been bound early, to what a later point knew of it.
                heap.unify(entry, value);
            } else {
                heap.set_cell(cell, value);
                heap.push_entry(entry);
            }
        }
    }
}

impl Mark {
    /// The height of the trail, as a value to record.
    #[inline(always)]
    pub fn height(self) -> Term {
        Term(self.trail as u64)
    }
}

impl Machine {
    /// Starts leaving. It calls nothing, so that a small function needs no frame for its sake.
    #[inline(always)]
    pub unsafe fn leave<T, const N: usize>(
        &mut self,
        version: u32,
        exit: u32,
        values: [Term; N],
    ) -> Guess<T> {
        std::hint::cold_path();
        self.set_registers(values);
        self.native.innermost = ((version, exit), N);
        Err(Miss::Left)
    }

    /// Starts leaving, with the outputs of an answer for general code.
    #[inline(always)]
    pub unsafe fn leave_with<const N: usize>(&mut self, outputs: [Term; N]) -> Guess {
        self.leave(ANSWER.0, ANSWER.1, outputs)
    }

    /// Undoes the bindings of a stretch of code, before it leaves.
    #[cold]
    #[inline(never)]
    pub fn unbind(&mut self, mark: Mark) {
        self.heap.undo_bindings(mark);
    }

    /// Ends an attempt that has left from so many calls; `None` for want of memory.
    pub fn take_leaving(&mut self, depth: usize) -> Option<Leaving> {
        let (limit, allowed) = (self.native.heap_limit, self.allowed_heap());
        let is_full = self.heap.top + STEP_WORDS * WORD > limit;
        if is_full && limit < allowed && self.heap.grow_to((limit * 16).min(allowed)) {
            probes::count("heap grown on leaving");
        }
        self.request_safe_point();
        let (native, heap) = (&mut self.native, &mut self.heap);
        let ((innermost, count), (version, work), height) =
            (native.innermost, native.left, native.entry_trail);
        let is_routine =
            std::mem::take(&mut native.is_due) || is_full || innermost == ANSWER && depth == 0;
        native.balances[version].pay_for_leaving(depth, is_routine, work);
        headroom::has(4 * (heap.trail_top - height)).then_some(())?;
        let mut undone = Vec::new();
        for trail in (height..heap.trail_top).step_by(WORD).rev() {
            let entry = heap.trail_entry(trail);
            undone.push((entry, heap.cell(heap.changed_cell(entry))));
            heap.undo_bindings(Mark {
                trail,
                ..heap.mark()
            });
        }
        let (values, outputs) = (self.registers[..count].to_vec(), native.outputs.clone());
        Some(Leaving {
            innermost,
            values,
            outputs,
            height,
            undone,
        })
    }

    /// Makes a hole an unbound variable again, and returns what it held, which may be stale.
    pub fn reopen(&mut self, hole: Term) -> Term {
        let held = self.heap.cell(hole.offset());
        self.heap.set_cell(hole.offset(), hole);
        held
    }
}
