//! Tests of the `ferrolog` command, as a user meets it.
#![cfg(unix)]

mod building;
mod checking;
mod comparing;
mod configuration;
mod developing;
mod editing;
mod ending;
mod manual;
mod native;
mod queries;
mod scarcity;
mod support;
mod terminal;
mod usage;
