//! What the compiler says of a version, so that its work can go on without it.
//!
//! A `word` is a position in [`Program::words`](ferrolog_machine::Program::words). A `scope` is a
//! variable that holds a barrier. A `value` or a `height` is a position among an exit's values.

pub use super::wire::Wire;
use super::wire::wired;

wired! {
    /// The clauses of a version before any guess is used, and the ways into them from its exits.
    struct Remainder {
        steps: Vec<Step>,
        exits: Vec<Exit>,
        /// Where the written predicate that the steps come from changes, in order.
        origins: Vec<Origin>,
    }

    struct Origin {
        step: usize,
        module: usize,
        word: usize,
    }

    struct Step {
        action: Action,
        /// No goal wakes before it.
        is_in_head: bool,
        /// The variables that have been set and are still needed, the scopes first.
        saved: Vec<usize>,
        scopes: usize,
    }

    enum Template {
        /// It is new where it first occurs. In an exit, the first are its values.
        Variable { number: usize },
        Constant { word: usize },
        Compound { word: usize, arguments: Vec<Template> },
        /// In an exit: one more than a value.
        Successor { value: usize },
        /// In an exit: the height of the choicepoints where a scope began.
        Barrier { scope: usize },
    }

    enum Action {
        Unify { left: Template, right: Template },
        Call { callee: Callee, arguments: Vec<Template> },
        Scope { scope: usize },
        /// Starts a branch if it has the keys, with a choicepoint for a later one that has them.
        Branch { keys: Vec<Keys>, next: Option<usize> },
        Jump { to: usize },
        /// Cuts, unless one of the terms is not atomic.
        Cut { scope: usize, atomic: Vec<Template> },
        /// Drops the choicepoint that ends where a scope began.
        SoftCut { scope: usize },
        Catch { catcher: Template, recovery: usize },
        ExitCatch { scope: usize },
        Fail,
        Proceed,
    }

    enum Callee {
        /// A version that is tried first may take its outputs for private.
        Static { module: usize, word: usize, version: Option<usize> },
        Linked { module: usize, word: usize },
        Builtin { word: usize },
    }

    /// A branch fails unless a part of a variable is unbound or has one of these keys.
    struct Keys {
        variable: usize,
        path: Vec<Descent>,
        words: Vec<usize>,
        has_boxes: bool,
        /// The branch may wake a goal before it looks.
        is_late: bool,
    }

    struct Descent {
        word: usize,
        index: usize,
    }

    /// The state of one native frame that leaves.
    struct Exit {
        /// It is the closure that received an answer of the call before it.
        is_consumer: bool,
        holes: Vec<Hole>,
        /// Oldest first.
        open: Vec<Open>,
        ending: Ending,
    }

    /// An output that is built from the front, by the values of its first hole and its present one.
    struct Hole {
        output: usize,
        first: usize,
        present: usize,
        uncopied: Option<Uncopied>,
    }

    /// List cells that a loop has passed, and owes to its hole.
    struct Uncopied {
        from: usize,
        to: usize,
        /// If the hole is open there is at least one, though in a cyclic list both ends are the same.
        has_moved: bool,
    }

    /// A step, with what it saves and what is known there of the outputs.
    struct Point {
        step: usize,
        saved: Vec<Template>,
        outputs: Vec<Template>,
    }

    /// Something that backtracking, a cut or an exception may come back to. Without a `height`,
    /// nothing has been trailed since.
    enum Open {
        Scope { scope: usize },
        /// For the rest of a range, `bounds` are the values of its present and its last number.
        Alternative { height: Option<usize>, point: Point, bounds: Vec<usize> },
        Guard { height: Option<usize>, point: Point, cleanup: usize },
        /// The next of the recorded loops, whose answers go on at the point.
        Loop { height: Option<usize>, point: Point, arguments: Vec<Template> },
        Catch { height: Option<usize>, recovery: Point, catcher: Template, bags: usize, has_exited: usize },
    }

    /// What the frame was doing.
    enum Ending {
        /// It is the innermost.
        At { point: Point },
        Call { point: Point, outputs: Vec<Template>, is_search: bool },
        /// It has filled its holes, and given an answer to its caller's closure.
        Answer,
        /// It has passed on all that is left to do.
        Delegation,
    }
}
