//! The Ferrolog runtime.
