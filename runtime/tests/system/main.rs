//! Tests that need every layer.

#[macro_use]
extern crate ferrolog_machine;

mod closures;
mod control;
mod facts;
mod layers;
mod manual;
mod sandbox;
mod streams;
mod threads;
