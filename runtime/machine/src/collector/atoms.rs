//! Frees the atoms that nothing names any more.

use std::collections::TryReserveError;

use super::marking::Marks;
use super::roots::RootSet;
use crate::area::WORD;
use crate::headroom::bitmap::Bitmap;
use crate::{Atom, Heap, Machine};

impl Machine {
    /// Needs the marks of the whole heap. The program's constants name no atom made at run time.
    pub(super) fn sweep_atoms(
        &mut self,
        roots: &RootSet,
        marks: &Marks,
    ) -> Result<(), TryReserveError> {
        let (first, end) = (self.atoms.first_made(), self.atoms.end());
        let index = |atom: Atom| (atom.0 - first) as usize * WORD;
        let mut live = Bitmap::new(index(Atom(end)))?;
        let mut visited = 0;
        let mut keep = |atom: Atom| {
            visited += WORD;
            if (first..end).contains(&atom.0) {
                live.insert(index(atom));
            }
        };
        roots.visit(self, |_, root| {
            root.as_atom().into_iter().for_each(&mut keep)
        });
        let terms = marks
            .live
            .iter()
            .filter(|&offset| !marks.raw.contains(offset));
        (0..Heap::CONSTANTS_START)
            .step_by(WORD)
            .chain(terms.map(|offset| marks.start + offset))
            .filter_map(|offset| self.heap.cell(offset).as_atom())
            .for_each(&mut keep);
        self.bags.visit_atoms(&mut keep);
        self.services.visit_atoms(&mut keep);
        let scanned = visited.max(self.memory_in_use() - self.atoms.bytes());
        self.atoms.sweep(scanned, |atom| live.contains(index(atom)));
        Ok(())
    }
}
