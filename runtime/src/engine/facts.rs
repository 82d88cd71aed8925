//! Facts that are loaded once, for any number of engines.

use std::fmt;
use std::sync::Arc;

use ferrolog_core::database::{self, Snapshot};
use ferrolog_core::turns;

use super::{Engine, Error};

/// The predicates that an engine was given, which new engines share without copying the facts.
///
/// It never changes, and a clone is another handle to the same. So a service swaps in new facts by
/// replacing its handle, and the old ones are freed with the last engine that has them.
///
/// ```
/// # let mut loader = ferrolog_runtime::Engine::new(ferrolog_runtime::Dialect::Gnu);
/// loader.once("forall(between(1, 100, N), assertz(stocked(N)))")?;
/// let facts = loader.into_facts()?;
/// let (mut one, mut other) = (facts.engine()?, facts.engine()?);
/// one.once("retract(stocked(7))")?;
/// assert!(one.once("stocked(7)")?.is_none() && other.once("stocked(7)")?.is_some());
/// # Ok::<(), ferrolog_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Facts(Arc<Snapshot>);

impl Engine {
    /// Turns the predicates that have been asserted or loaded into [`Facts`], with the modules and
    /// operators that they were given. Closures, global variables, streams and limits are dropped.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the engine is a sandbox, or its program has started threads.
    pub fn into_facts(mut self) -> Result<Facts, Error> {
        self.end();
        self.guarded(|Engine { machine, .. }| {
            if turns::has_begun(machine) || database::is_sandboxed(machine) {
                let reason =
                    "a sandbox, or an engine that has started threads, cannot become facts";
                return Err(Error::Invalid(reason.into()));
            }
            Ok(Facts(Arc::new(Snapshot::take(machine))))
        })
    }
}

impl Facts {
    /// A new engine of the same program, which has these predicates.
    ///
    /// What it asserts and retracts stays its own. Shared facts, with their atoms and indexes, do not
    /// count towards its memory limit. Rules, and runs of under 16 facts, are copied.
    ///
    /// # Errors
    /// Whatever ends the program's start-up, which runs before the predicates replace those of their names.
    pub fn engine(&self) -> Result<Engine, Error> {
        self.engine_with(|_| Ok(()))
    }

    /// The same, set up by a closure before the start-up, as a program's `engine_with` does.
    ///
    /// # Errors
    /// Those of the closure, and of [`Facts::engine`].
    pub fn engine_with(
        &self,
        prepare: impl FnOnce(&mut Engine) -> Result<(), Error>,
    ) -> Result<Engine, Error> {
        let mut engine = Engine::on(self.0.program);
        self.0.lend_atoms(&mut engine.machine);
        // The closure could put another engine in its place, whose atoms have other numbers.
        let identity = Arc::clone(&engine.machine.interrupt);
        engine.start_up(prepare)?;
        if !Arc::ptr_eq(&identity, &engine.machine.interrupt) {
            return Err(Error::WrongProgram);
        }
        engine.end();
        engine.guarded(|Engine { machine, .. }| {
            self.0
                .install(machine)
                .map_err(|stop| Error::of_stop(machine, stop))
        })?;
        Ok(engine)
    }
}

impl fmt::Debug for Facts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Facts").finish_non_exhaustive()
    }
}
