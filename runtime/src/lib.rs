//! The Ferrolog runtime.

#[macro_use]
mod known_atoms;

#[doc(hidden)]
#[macro_use]
pub mod builtins;

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod arithmetic;
#[doc(hidden)]
pub mod control;
#[doc(hidden)]
pub mod coroutines;
#[doc(hidden)]
pub mod database;
#[doc(hidden)]
pub mod fd;
#[doc(hidden)]
pub mod flags;
#[doc(hidden)]
pub mod generated;
#[doc(hidden)]
pub mod loader;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod streams;
#[doc(hidden)]
pub mod system;
#[doc(hidden)]
pub mod text;

mod answers;
mod errors;
mod interpreter;
mod services;
