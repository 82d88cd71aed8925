//! An index of rows that do not change: it puts those of each key side by side.

use std::ops::Range;

use ferrolog_machine::Cell;
use rustc_hash::FxHashMap;

/// Open addressing, at most a quarter full; an empty slot has no rows.
pub(super) struct Groups(Box<[Group]>);

#[derive(Clone, Copy)]
struct Group {
    key: Cell,
    start: u32,
    end: u32,
}

impl Groups {
    /// Up to this many rows are scanned rather than narrowed further.
    pub const FEW: usize = 4;
    /// The most memory that it takes for a row, also while it is made.
    pub const BYTES_PER_ROW: usize = 256;

    /// The groups, and the numbers of the rows in their new order. Those without a key are left out.
    /// `place` turns a position in that order into what [`Groups::of`] is to give.
    pub fn new(
        keys: &mut dyn Iterator<Item = Option<Cell>>,
        place: &dyn Fn(usize) -> usize,
    ) -> (Groups, Vec<usize>) {
        // Rows keep their order as far as they can, since neighbours are often read together.
        let mut numbers = FxHashMap::default();
        let (mut sizes, mut members) = (Vec::<(Cell, usize)>::new(), Vec::new());
        for (row, key) in keys.enumerate() {
            let Some(key) = key else { continue };
            let number = *numbers.entry(key).or_insert_with(|| {
                sizes.push((key, 0));
                sizes.len() - 1
            });
            sizes[number].1 += 1;
            members.push((row, number));
        }
        let empty = Group {
            key: Cell::LIST,
            start: 0,
            end: 0,
        };
        let mut groups = Groups(vec![empty; (4 * numbers.len()).next_power_of_two()].into());
        let (mut next_places, mut passed) = (Vec::with_capacity(sizes.len()), 0);
        for (key, size) in sizes {
            let [start, end] = [passed, passed + size].map(|it| place(it) as u32);
            let slot = groups.slot_of(key);
            groups.0[slot] = Group { key, start, end };
            next_places.push(passed);
            passed += size;
        }
        let mut order = vec![0; members.len()];
        for (row, number) in members {
            order[next_places[number]] = row;
            next_places[number] += 1;
        }
        (groups, order)
    }

    /// Where the rows with a key lie in the new order.
    #[inline(always)]
    pub fn of(&self, key: Cell) -> Range<usize> {
        // Only an index without rows has one slot. The test stands in for that of the bounds.
        if self.0.len() <= 1 {
            return 0..0;
        }
        let group = self.0[self.slot_of(key)];
        group.start as usize..group.end as usize
    }

    /// The slot that holds a key, or the empty one where it would go.
    #[inline(always)]
    fn slot_of(&self, key: Cell) -> usize {
        // Dense keys never collide.
        let bits = key.bits();
        let mut slot =
            ((bits >> 3) ^ (bits >> 32).wrapping_mul(0x9e37_79b1) ^ (bits >> 19)) as usize;
        let mut step = 0;
        loop {
            slot = (slot + step) & (self.0.len() - 1);
            if self.0[slot].key == key || self.0[slot].end == 0 {
                return slot;
            }
            step += 1;
        }
    }
}
