//! The Prolog reader.
