//! Tests of the `ferrolog` command, as a user meets it.
#![cfg(unix)]

mod building;
mod comparing;
mod configuration;
mod queries;
mod support;
mod terminal;
mod usage;
