//! What code may ask of the runtime, whose items document each.

use ferrolog_core::builtin::Builtin;

use crate::prolog::Comparator;

/// An operation of the machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    // Looking at terms.
    Arg,
    ArgumentAt,
    ArityOf,
    Bound,
    BoundList,
    BoundStructure,
    Deref,
    Float,
    Ground,
    HasFunctor,
    Head,
    Int,
    IsInteger,
    IsNumber,
    Key,
    LateKey,
    NameOf,
    NthArgument,
    Number,
    Part,
    Sieve,
    SkipList,
    SkipOthers,
    Tail,
    Unbound,

    // Making terms.
    Boxed,
    Composed,
    Cons,
    CopyCells,
    Decomposed,
    Fill,
    Filled,
    Moved,
    Reserve,
    Room,
    RoomFor,
    Skeleton,
    Structure,
    Variable,
    VariableAt,

    // Unifying, comparing and evaluating.
    Apply,
    Bind,
    Compare,
    Equal,
    Evaluate,
    Identical,
    Order,
    Unifies,
    UnifiesWord,

    // Frames and jumps.
    Allocate,
    ContinueWith,
    HasAttributed,
    HasWoken,
    PopFrame,
    Proceed,
    ReserveFrame,
    SetSlot,
    Slot,
    SpendFuel,
    WakeClause,

    // Backtracking.
    Barrier,
    CutTo,
    Discard,
    EntryBarrier,
    KeepingTerms,
    LeaveChoice,
    Mark,
    SoftCut,
    Undo,

    // Bags of answers, and facts.
    AddToBag,
    CallTable,
    CloseBag,
    Facts,
    Gather,
    Gathered,
    OpenBag,

    // Entering and leaving specialised code.
    AfterAttempt,
    Attempt,
    BindOutput,
    ClaimPause,
    Descend,
    IsCrowded,
    IsOutput,
    LetLoopPause,
    LoopHasPaused,
    PauseBefore,
    PauseLoop,
    Poll,
    Purely,
}

/// An operation on a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Arithmetic(Arithmetic),
    /// Whether an order satisfies a comparison.
    Satisfies(Comparator),

    // Of a word.
    IsAtom,
    IsAtomic,
    IsCallable,
    IsCompound,
    IsFloat,
    IsInt,
    IsListCell,
    IsVar,

    // Of a small integer or an unboxed number.
    Finite,
    Narrow,
    Order,
    UpTo,
    Widen,

    // Of an atom or a barrier.
    Term,

    // Of a set of candidates.
    Any,
    IsUnselected,
    TakeFirst,

    // Of a table, a cursor over facts or answers, or a sieve.
    HasMore,
    LetsThrough,
    Matching,
    Next,
    Possible,
    Rows,

    // Of a cell.
    Get,
    Set,
}

/// An arithmetic function that runs in line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Absolute,
    BitAnd,
    BitOr,
    BitXor,
    Complement,
    ExactRatio,
    FloorQuotient,
    Maximum,
    Minimum,
    Minus,
    Modulo,
    Negated,
    Plus,
    Power,
    Quotient,
    Ratio,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Sign,
    SquareRoot,
    Times,
    ToFloat,
}

/// A value or a function that is in scope without being declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Machine,
    /// The closure that receives the answers of a search.
    Answer,
    Ok,
    Err,
    GeneralFailure,
    SpecialisedFailure,
    Bail,
    Unused,
    ListKey,
    Unselected,
    CandidatesOfMask,
    CandidatesOfTerm,
    NewCell,
    ColdPath,
    EnterCatch,
    OrderAtom,
    VarKey,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Equal,
    NotEqual,
    And,
    BitAnd,
}

/// The function that implements a built-in.
#[derive(Clone, Copy)]
pub struct BuiltinCode(pub &'static Builtin);

impl PartialEq for BuiltinCode {
    fn eq(&self, other: &BuiltinCode) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}
