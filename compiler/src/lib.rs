//! The Ferrolog compiler.
