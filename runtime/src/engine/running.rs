//! The life of an engine's one query: begun, advanced under the limits, and ended.

use ferrolog_core::control::{self, Query, Solution};
use ferrolog_core::streams::{self, StreamId};
use ferrolog_core::turns;
use ferrolog_machine::{Machine, Term};

use super::transfer::Importer;
use super::{Engine, Error};

pub(super) struct OpenQuery {
    pub query: Query,
    /// The variables of the values bound so far. Gone once the query has run, and may have
    /// collected.
    pub importer: Option<Importer>,
}

impl Engine {
    /// Works on the machine. A panic, as from a user's writer, puts the engine out of service.
    pub(super) fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Engine) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if std::mem::replace(&mut self.is_busy, true) {
            return Err(Error::Poisoned);
        }
        let result = work(self);
        turns::stand_aside(&mut self.machine);
        self.is_busy = false;
        result
    }

    /// Opens a query on the goal that `build` makes, keeping the term that comes with it.
    pub(super) fn begin(
        &mut self,
        build: impl FnOnce(&mut Machine) -> Result<[Term; 2], Error>,
    ) -> Result<(), Error> {
        self.end();
        self.guarded(|engine| {
            engine.limits.reset(&mut engine.machine);
            control::tidy(&mut engine.machine);
            let [goal, keep] = build(&mut engine.machine)?;
            engine.open = Some(OpenQuery {
                query: Query::start(&mut engine.machine, goal, keep),
                importer: Some(Importer::default()),
            });
            Ok(())
        })
    }

    /// Looks for the next solution, and says whether there is one. If not, the query ends.
    pub(super) fn advance(&mut self) -> Result<bool, Error> {
        let found = self.guarded(|engine| {
            let Some(open) = &mut engine.open else {
                return Ok(false);
            };
            open.importer = None;
            let found = solve(&mut open.query, &mut engine.machine, &mut engine.limits);
            if let Err(Error::Cancelled | Error::TimeLimit | Error::StepLimit | Error::Halt(_)) =
                found
            {
                turns::cancel_started(&engine.machine);
            }
            let flushed = flush(&mut engine.machine);
            found.and_then(|found| flushed.map(|()| found))
        });
        if !matches!(found, Ok(true)) {
            self.end();
        }
        found
    }

    /// Ends the query, if there is one. Its cleanup handlers run, within the limits.
    pub(super) fn end(&mut self) {
        let Some(open) = self.open.take() else {
            return;
        };
        // Nobody is left to hear of an error.
        let _ = self.guarded(|engine| {
            engine.limits.reset_for_cleanup(&mut engine.machine);
            let timing = engine.limits.start_timing();
            open.query.close(&mut engine.machine);
            engine.limits.stop_timing(timing.unwrap_or_default());
            flush(&mut engine.machine)
        });
    }
}

/// Runs a query on to its next solution, within the limits.
pub(super) fn solve(
    query: &mut Query,
    machine: &mut Machine,
    limits: &mut super::limits::Limits,
) -> Result<bool, Error> {
    loop {
        limits.check(machine)?;
        let timing = limits.start_timing()?;
        let solution = query.next(machine);
        limits.stop_timing(timing);
        match solution {
            Solution::Found => return Ok(true),
            Solution::Exhausted => return Ok(false),
            Solution::Exception(ball) => return Err(Error::of_ball(machine, ball)),
            Solution::Halt(status) => return Err(Error::Halt(status)),
            // An interrupt aborts a load, whoever asked for it.
            Solution::Aborted => return limits.check(machine).and(Err(Error::Aborted)),
            Solution::Interrupted => {}
        }
    }
}

/// Keeps the program's output in order with the host's.
fn flush(machine: &mut Machine) -> Result<(), Error> {
    let flushed = streams::flush_stream(machine, StreamId::OUTPUT);
    flushed.map_err(|stop| Error::of_stop(machine, stop))
}
