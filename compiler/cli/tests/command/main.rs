//! Tests of the `ferrolog` command, as a user meets it.
#![cfg(unix)]

mod building;
mod comparing;
mod configuration;
mod ending;
mod queries;
mod scarcity;
mod support;
mod terminal;
mod usage;
