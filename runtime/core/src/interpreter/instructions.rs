//! The instructions that a rule is compiled to.
//!
//! They work on the machine's registers: the arguments, then the other variables, then
//! temporaries. There is no frame for the clause: a call saves the registers that are still
//! needed in a frame of its own, which never changes, and the return loads them again.

use ferrolog_machine::{Atom, Cell, Functor, StoredTerm, Term};

use crate::database::PredicateId;

pub(super) type Register = u8;
/// The position of an instruction.
pub(super) type Label = u16;

/// Holds the barrier that the clause's cuts go back to. No register is higher.
pub(super) const CUT_REGISTER: Register = 127;
/// Where a test goes if its failure is the goal's.
pub(super) const FAIL: Label = Label::MAX;

/// A run of a body's cells or saved registers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u16,
    pub end: u16,
}

impl Span {
    #[inline(always)]
    pub fn of<T>(self, items: &[T]) -> &[T] {
        &items[self.start.into()..self.end.into()]
    }
}

/// An arithmetic function with a fast path.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Modulo,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    const NAMES: [(Operator, Atom); 11] = [
        (Operator::Add, atom!("+")),
        (Operator::Subtract, atom!("-")),
        (Operator::Multiply, atom!("*")),
        (Operator::Divide, atom!("/")),
        (Operator::Quotient, atom!("//")),
        (Operator::Modulo, atom!("mod")),
        (Operator::And, atom!("/\\")),
        (Operator::Or, atom!("\\/")),
        (Operator::Xor, atom!("xor")),
        (Operator::ShiftLeft, atom!("<<")),
        (Operator::ShiftRight, atom!(">>")),
    ];

    pub fn of(functor: Functor) -> Option<Operator> {
        let found = Operator::NAMES
            .iter()
            .find(|(_, name)| functor == Functor::new(*name, 2));
        found.map(|(operator, _)| *operator)
    }

    pub fn name(self) -> Atom {
        Operator::NAMES[self as usize].1
    }
}

/// An arithmetic comparison, as a bit for each order that it accepts: less, equal, greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Inequality(pub u8);

impl Inequality {
    pub const UNEQUAL: Inequality = Inequality(0b101);
    const NAMES: [Atom; 6] = [
        atom!("<"),
        atom!("=:="),
        atom!("=<"),
        atom!(">"),
        atom!("=\\="),
        atom!(">="),
    ];

    pub fn of(functor: Functor) -> Option<Inequality> {
        let found = Inequality::NAMES
            .iter()
            .position(|name| functor == Functor::new(*name, 2));
        found.map(|position| Inequality(position as u8 + 1))
    }

    pub fn functor(self) -> Functor {
        Functor::new(Inequality::NAMES[usize::from(self.0) - 1], 2)
    }
}

/// A type test that is the same in every dialect.
#[derive(Clone, Copy, Debug)]
pub(super) enum Type {
    Var,
    Nonvar,
    Integer,
    Number,
    Atomic,
    Compound,
}

impl Type {
    pub fn of(functor: Functor) -> Option<Type> {
        Some(match functor {
            functor!("var", 1) => Type::Var,
            functor!("nonvar", 1) => Type::Nonvar,
            functor!("integer", 1) => Type::Integer,
            functor!("number", 1) => Type::Number,
            functor!("atomic", 1) => Type::Atomic,
            functor!("compound", 1) => Type::Compound,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Move {
        to: Register,
        from: Register,
    },
    Constant {
        to: Register,
        value: Term,
    },
    Float {
        to: Register,
        value: f64,
    },
    NewVariable {
        to: Register,
    },
    /// Copies one of the body's stored terms.
    Load {
        to: Register,
        index: u16,
    },
    /// Makes the compound term that has this key and these arguments.
    Build {
        to: Register,
        key: Cell,
        arguments: Span,
    },
    /// Unifies a term with such a compound term, without making it if it is there.
    Match {
        term: Register,
        key: Cell,
        arguments: Span,
    },
    /// The same for a list cell, which is the commonest.
    MatchList {
        term: Register,
        arguments: Span,
    },
    MatchConstant {
        term: Register,
        value: Term,
    },
    Unify {
        left: Register,
        right: Register,
    },
    /// Gives the result if that is easy, and otherwise the expression itself, so that errors
    /// and large numbers are left to the evaluator, in their proper order.
    Apply {
        operator: Operator,
        /// It is a whole expression, and so is evaluated in any case.
        is_whole: bool,
        to: Register,
        left: Register,
        right: Register,
    },
    ApplyToConstant {
        operator: Operator,
        is_whole: bool,
        to: Register,
        left: Register,
        right: Term,
    },
    Evaluate {
        to: Register,
        from: Register,
    },
    Compare {
        relation: Inequality,
        left: Register,
        right: Register,
        otherwise: Label,
    },
    CompareToConstant {
        relation: Inequality,
        left: Register,
        right: Term,
        otherwise: Label,
    },
    HasType {
        wanted: Type,
        term: Register,
        otherwise: Label,
    },
    Identical {
        wanted: bool,
        left: Register,
        right: Register,
        otherwise: Label,
    },
    /// The same beside an atom or a small integer.
    IsConstant {
        wanted: bool,
        term: Register,
        value: Term,
        otherwise: Label,
    },
    /// `compare/3`, for a fresh variable.
    Order {
        to: Register,
        left: Register,
        right: Register,
    },
    Jump {
        to: Label,
    },
    /// Pushes a choicepoint that goes on at the label.
    Alternative {
        otherwise: Label,
    },
    /// Starts a condition, and notes the barrier that its `Commit` cuts to. One that `is_guard` calls
    /// nothing, and so needs no choicepoint unless it could wake a goal.
    Attempt {
        barrier: Register,
        is_guard: bool,
        otherwise: Label,
    },
    Commit {
        barrier: Register,
    },
    NoteBarrier {
        to: Register,
    },
    Cut {
        barrier: Register,
    },
    SoftCut {
        barrier: Register,
    },
    /// Ends the head and the guard: what may run before the next clause has its choicepoint.
    /// It takes in a cut that follows at once.
    Neck {
        commits: bool,
    },
    Call {
        predicate: PredicateId,
        arguments: Span,
        is_last: bool,
    },
    /// Keeps the arguments for backtraces, and gives their ticket.
    Remember {
        to: Register,
        arity: Register,
    },
    Proceed,
    Fail,
}

impl Instruction {
    /// Where it may go other than to the next instruction.
    pub fn label(&mut self) -> Option<&mut Label> {
        match self {
            Instruction::Compare { otherwise, .. }
            | Instruction::CompareToConstant { otherwise, .. }
            | Instruction::HasType { otherwise, .. }
            | Instruction::Identical { otherwise, .. }
            | Instruction::IsConstant { otherwise, .. }
            | Instruction::Attempt { otherwise, .. }
            | Instruction::Alternative { otherwise }
            | Instruction::Jump { to: otherwise } => Some(otherwise),
            _ => None,
        }
    }
}

/// The code of one rule.
#[derive(Default)]
pub(super) struct Routine {
    pub instructions: Vec<Instruction>,
    pub cells: Vec<Cell>,
    pub stored: Vec<StoredTerm>,
    /// For each instruction at which execution can resume, the registers that it needs.
    pub needs: Vec<Span>,
    pub needed: Vec<Register>,
    /// The instruction after the head. No goal wakes before it.
    pub past_head: Label,
    /// Its predicate, and the number of its clause there.
    pub clause: Option<(PredicateId, i64)>,
    /// The first instruction of each goal.
    pub goals: Vec<(Label, Functor)>,
    /// From this instruction on, this register holds the ticket of its arguments.
    pub ticket: Option<(Label, Register)>,
}

impl Routine {
    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let stored: usize = self.stored.iter().map(StoredTerm::bytes).sum();
        let code = size_of_val(&*self.instructions)
            + size_of_val(&*self.cells)
            + size_of_val(&*self.goals);
        size_of::<Routine>() + code + size_of_val(&*self.needs) + self.needed.len() + stored
    }
}
