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
    IntValue,
    IsInteger,
    IsNumber,
    Key,
    HasName,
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
    ExactRatio,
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
    List,
    Mark,
    SoftCut,
    Undo,

    // Facts, and effects.
    AddToBag,
    AddToSum,
    CallTable,
    Catchable,
    CloseBag,
    Facts,
    FirstFact,
    OnlyFact,
    Global,
    OpenBag,
    OpenBags,
    OpenSum,
    Raise,
    SetGlobal,
    TakeBall,
    Total,
    ValueOf,
    // Entering specialised code, and the checks that it may go on.
    BindPlain,
    Descend,
    Give,
    Operand,
    Plain,
    Poll,
    QuietSince,
    TidySince,
    UnifiesPlainly,
    UnifiesWordPlainly,
    // Leaving it.
    BoxedAnyway,
    Leave,
    LeaveCall,
    LeaveEmpty,
    LeaveLoop,
    LeaveWith,
    RestOfRows,
    Unbind,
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
    IsListCell,
    IsVar,

    // Of a small integer or an unboxed number.
    Finite,
    Narrow,
    Order,
    UpTo,
    Wide,
    Widen,

    // Of an atom or a barrier.
    Term,

    // Of a set of candidates.
    Any,
    At,
    IsUnselected,
    TakeFirst,

    // Of a table, a cursor over facts or answers, or a sieve.
    HasMore,
    Leave,
    LetsThrough,
    Matching,
    Narrowed,
    Next,
    Possible,
    Rows,
    Without,

    // Of a mark, and of what a built-in returns.
    Height,
    Plainly,
    Reviewed,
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
    Left,
    Throw,
    Unused,
    ListKey,
    Unselected,
    CandidatesOfMask,
    CandidatesOfTerm,
    NewCell,
    Blame,
    ColdPath,
    /// One of the runtime's, by its path.
    Constant(&'static str),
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
