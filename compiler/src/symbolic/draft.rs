//! Code while it is being written.
//!
//! It goes into slots, which may hold further slots, so that a path can go on inside a block
//! whose surroundings are already written.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::ir::{self, Function, Hint, Label, Local, Signature};

pub type Block = ir::Block<Slot>;
pub type Expr = ir::Expr<Slot>;
pub type Statement = ir::Statement<Slot>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Slot(usize);

impl Slot {
    /// The one that a draft starts with.
    pub const FIRST: Slot = Slot(0);
}

pub struct Draft {
    is_kept: bool,
    slots: Vec<Block>,
    hints: Rc<Vec<Hint>>,
    slot_count: usize,
    local_count: usize,
}

impl Draft {
    pub fn kept() -> Draft {
        Draft {
            is_kept: true,
            slots: vec![Vec::new()],
            ..Draft::counted()
        }
    }

    /// A draft that holds no code. It numbers slots, locals and labels just as a kept one does.
    pub fn counted() -> Draft {
        Draft {
            is_kept: false,
            slots: Vec::new(),
            hints: Rc::default(),
            slot_count: 1,
            local_count: 0,
        }
    }

    /// How many locals and labels there are.
    pub fn local_count(&self) -> usize {
        self.local_count
    }

    pub fn local(&mut self, hint: impl Into<Hint>) -> Local {
        Local(self.next_number(hint))
    }

    pub fn label(&mut self, hint: &str) -> Label {
        Label(self.next_number(hint))
    }

    fn next_number(&mut self, hint: impl Into<Hint>) -> usize {
        if self.is_kept {
            Rc::make_mut(&mut self.hints).push(hint.into());
        }
        self.local_count += 1;
        self.local_count - 1
    }

    pub fn new_slot(&mut self) -> Slot {
        self.slots.extend(self.is_kept.then(Vec::new));
        self.slot_count += 1;
        Slot(self.slot_count - 1)
    }

    pub fn push(&mut self, slot: Slot, statement: Statement) {
        if let Some(block) = self.slots.get_mut(slot.0) {
            block.push(statement);
        }
    }

    /// Takes a slot's code, with that of the slots in it, as the body of a function.
    pub fn function(
        &mut self,
        slot: Slot,
        signature: Signature,
        parameters: Vec<Local>,
    ) -> Function {
        Function {
            documentation: Vec::new(),
            signature,
            parameters,
            body: self.take(slot),
            hints: Rc::clone(&self.hints),
            unused: BTreeSet::new(),
            size: 0,
        }
    }

    fn take(&mut self, slot: Slot) -> ir::Block {
        let block = self.slots.get_mut(slot.0).map(std::mem::take);
        ir::fill(block.unwrap_or_default(), &mut |inner| self.take(inner))
    }

    pub fn is_kept(&self) -> bool {
        self.is_kept
    }

    /// A draft that holds no code, and goes on numbering from this one.
    pub fn scratch(&self) -> Draft {
        Draft {
            slot_count: self.slot_count,
            local_count: self.local_count,
            ..Draft::counted()
        }
    }
}
