//! Atoms, strings and characters. Every position and length counts Unicode characters.

pub mod atoms;
pub mod classes;
pub mod joining;
pub mod numbers;
pub mod parts;
pub mod patterns;
pub mod strings;
