//! The terms that the machine holds outside the heap.

use std::collections::TryReserveError;

use crate::area::WORD;
use crate::headroom::bitmap::{Bitmap, offsets};
use crate::{Barrier, Heap, Machine, Term, choices, frames};

/// Where the roots of one collection are.
pub(super) struct RootSet {
    /// Every choicepoint, oldest first.
    pub choicepoints: Vec<Barrier>,
    /// The frame slots that some continuation lists as live.
    slots: Bitmap,
}

impl RootSet {
    /// Follows the chain of frames from the present continuation and from each choicepoint.
    pub fn new(machine: &Machine) -> Result<RootSet, TryReserveError> {
        let mut choicepoints = Vec::new();
        choicepoints.try_reserve_exact(machine.choice / choices::HEADER)?;
        choicepoints.extend(machine.choicepoints());
        choicepoints.reverse();
        let mut slots = Bitmap::new(machine.frames_top())?;
        let mut visited = Bitmap::new(machine.frames_top())?;
        let saved = choicepoints
            .iter()
            .map(|&barrier| machine.frame_at(barrier));
        for mut frame in saved.chain([machine.current_frame()]) {
            // Two continuations into one frame may need different slots, but the frame has one
            // parent and one continuation into it: so a chain ends at the first frame seen before.
            while let Some(parent) = machine.parent_frame(frame) {
                machine.check_size(frame);
                let mut first_slot = frame.end - frames::HEADER;
                for &group in frame.continuation.live {
                    for offset in offsets(group) {
                        slots.insert(first_slot - WORD - offset);
                    }
                    first_slot = first_slot.wrapping_sub(u64::BITS as usize * WORD);
                }
                if !visited.insert(frame.end) {
                    break;
                }
                frame = parent;
            }
        }
        Ok(RootSet {
            choicepoints,
            slots,
        })
    }

    /// Visits each root once, with the heap; the visitor may change it. Returns how many
    /// the services hold.
    #[inline]
    pub fn visit(&self, machine: &mut Machine, mut visit: impl FnMut(&Heap, &mut Term)) -> usize {
        let mut count = 0;
        for &barrier in &self.choicepoints {
            let start = machine.barrier_below(barrier).0;
            for offset in (start..barrier.0 - choices::HEADER).step_by(WORD) {
                // SAFETY: the saved arguments of a live choicepoint.
                visit(&machine.heap, unsafe { &mut *machine.choices.at(offset) });
            }
        }
        let heap = &machine.heap;
        self.slots.iter().for_each(|offset| {
            // SAFETY: a live slot of a live frame.
            visit(heap, unsafe { &mut *machine.frames.at(offset) });
        });
        for register in &mut machine.registers[..machine.next_arity] {
            visit(heap, register);
        }
        for service in machine.services.made() {
            service.visit_terms(&mut |term| {
                count += 1;
                visit(heap, term);
            });
        }
        count
    }
}
