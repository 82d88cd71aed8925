//! The one Prolog reader of Ferrolog, for the compiler and for `read/1`.
//!
//! A pest grammar finds one token at a time, and an operator-precedence parser with
//! explicit stacks builds a flat [`Tree`] from them. No step recurses, and reading stops
//! at the full stop, so it suits deep terms and interactive streams alike.
//!
//! This crate is a part of Ferrolog's implementation: its interface may change in any release.
//!
//! ```
//! use ferrolog_syntax::{Dialect, Node, Syntax, parse_term};
//!
//! let tree = parse_term("X is 1 + 2", &Syntax::new(Dialect::Gnu))?;
//! assert!(matches!(tree.node(tree.root()), Node::Compound("is", [_, _])));
//! # Ok::<(), ferrolog_syntax::SyntaxError>(())
//! ```

// Without its `std` feature, which brings a dozen crates, pest generates paths into `alloc`.
extern crate alloc;

mod building;
mod choices;
mod digits;
mod error;
#[rustfmt::skip]
mod grammar;
mod hints;
mod layout;
mod lexer;
mod literals;
mod operators;
mod parser;
mod rational;
mod reader;
mod settings;
mod spelling;
mod tree;

#[doc(hidden)]
pub use choices::{Choices, Leniency, SignedOperand};
pub use dashu_int::IBig;
pub use digits::{digits_of, integer_from_digits};
pub use error::{ErrorKind, SyntaxError};
pub use layout::{Form, Layout};
pub use lexer::{Source, Token, TokenKind};
pub use literals::Numeral;
pub use operators::{Fixity, Operator, OperatorError, Operators, Specifier};
pub use rational::Ratio;
pub use reader::{Reader, parse_number, parse_term, read_term, read_token};
pub use settings::{Dialect, Quotes, Syntax};
pub use spelling::{is_alphanumeric, is_graphic, needs_quotes, push_quoted, quote_atom};
pub use tree::{Node, NodeId, Span, Tree, Variable, VariableId};

/// The name that `f()` is kept under, with `f` for its argument: to the machine, every compound term
/// has arguments. It sorts before other names, as an arity of zero would.
pub const EMPTY_COMPOUND: &str = "$()";

/// The name of the term that a quasi quotation reads as. Its arguments are the syntax and the text.
pub const QUASI_QUOTATION: &str = "$quasi_quotation";

/// The most brackets and operators that may be open at once.
pub const MAX_DEPTH: usize = 2_000_000;

/// The most bytes that one term may take.
pub const MAX_TERM_BYTES: usize = 64 << 20;
