//! Finding a term within a pattern.

use ferrolog_machine::{Cell, Operand, Pattern, raw_length};

/// A term within a pattern.
#[derive(Clone, Copy)]
pub(super) struct Subterm {
    /// Its key, or a variable.
    pub key: Cell,
    /// Where the cells of its arguments are.
    block: usize,
}

pub(super) trait Subterms {
    /// One of its terms.
    fn subterm(&self, index: usize) -> Subterm;
    /// An argument of a compound term, counted from 0.
    fn part(&self, parent: Subterm, index: usize) -> Subterm;
    /// Visits the key and the arguments of each compound term and box in one of its terms.
    /// Such a term stands as a variable among the arguments of its parent, and comes after it.
    fn visit_blocks(&self, index: usize, visit: impl FnMut(Cell, &[Cell]));
}

impl Subterms for Pattern {
    #[inline]
    fn subterm(&self, index: usize) -> Subterm {
        let (outer, mut stream) = self.cells().split_at(self.terms());
        for &earlier in outer[..index].iter().filter(|_| outer[index].has_blocks()) {
            stream = walk_blocks(earlier, stream, |_, _| {});
        }
        Subterm {
            key: outer[index],
            block: self.cells().len() - stream.len(),
        }
    }

    #[inline]
    fn part(&self, parent: Subterm, index: usize) -> Subterm {
        let cells = self.cells();
        let (cell, mut end) = (
            cells[parent.block + index],
            parent.block + parent.key.arity(),
        );
        while let Operand::First(variable) = cell.operand()
            && cells[end] != Cell::END
        {
            let (key, block) = (cells[end + 1], end + 2);
            if matches!(cells[end].operand(), Operand::Constant(it) if it.to_count() == variable) {
                return Subterm { key, block };
            }
            end = block + block_length(key, &cells[block..]);
        }
        Subterm {
            key: cell,
            block: 0,
        }
    }

    fn visit_blocks(&self, index: usize, visit: impl FnMut(Cell, &[Cell])) {
        let Subterm { key, block } = self.subterm(index);
        walk_blocks(key, &self.cells()[block..], visit);
    }
}

/// Visits the key and arguments of each block of one term, and returns the stream after them.
fn walk_blocks(
    mut key: Cell,
    mut stream: &[Cell],
    mut visit: impl FnMut(Cell, &[Cell]),
) -> &[Cell] {
    while key.has_blocks() {
        visit(key, &stream[..key.arity()]);
        let length = block_length(key, stream);
        if stream[length] == Cell::END {
            return &stream[length + 1..];
        }
        (key, stream) = (stream[length + 1], &stream[length + 2..]);
    }
    stream
}

#[inline]
fn block_length(key: Cell, block: &[Cell]) -> usize {
    if key.arity() == 0 {
        1 + raw_length(block[0])
    } else {
        key.arity()
    }
}
