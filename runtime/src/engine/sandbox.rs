//! Rules and queries from strangers.

use std::io;

use ferrolog_core::database;
use ferrolog_core::hooks::Provider;
use ferrolog_core::modules::{self, Passing};
use ferrolog_core::rights::{self, GUEST_MODULE};
use ferrolog_core::streams::StreamId;
use ferrolog_machine::{Functor, Machine, Procedure};

use super::{Engine, Error, Term};

impl Engine {
    /// Makes the engine safe for rules and queries from strangers, for good.
    ///
    /// From now on every query, clause and text that it is given is a *guest's*, and belongs to the
    /// module `sandbox`. A guest may call its own predicates, the libraries, the built-ins that only
    /// compute, and the `offered` predicates, each written `name/arity` or `module:name/arity`.
    /// Anything else raises a `permission_error`. Offered predicates and exported functions run with
    /// all the host's rights, so they must not call a goal that a guest gives them.
    ///
    /// Output that has not been sent elsewhere is captured, and error output is dropped. Set limits
    /// on steps, time and memory as well.
    ///
    /// ```
    /// # let mut engine = ferrolog_runtime::Engine::new(ferrolog_runtime::Dialect::Gnu);
    /// engine.consult_text("cost(tea, 2). price(Item, P) :- cost(Item, C), P is 2 * C.")?;
    /// engine.sandbox(&["price/2"])?;
    /// assert!(engine.once("price(tea, 4)")?.is_some());
    /// assert!(engine.once("cost(tea, Cost)").is_err());
    /// # Ok::<(), ferrolog_runtime::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] for a name that is malformed, is a built-in's or a library's, or is declared
    /// to take goals. The engine is then as it was.
    pub fn sandbox(&mut self, offered: &[&str]) -> Result<(), Error> {
        self.end();
        self.guarded(|Engine { machine, .. }| {
            let offered = offered.iter().map(|name| offerable(machine, name));
            let offered: Vec<Procedure> = offered.collect::<Result<_, _>>()?;
            database::open_sandbox(machine, &offered).map_err(|stop| Error::of_stop(machine, stop))
        })?;
        if !self.redirected.contains(&StreamId::OUTPUT) {
            self.capture_output();
        }
        if !self.redirected.contains(&StreamId::ERROR) {
            self.set_error_output(io::sink());
        }
        Ok(())
    }
}

fn offerable(machine: &mut Machine, text: &str) -> Result<Procedure, Error> {
    let refuse = |reason| Error::Invalid(format!("cannot offer `{text}`: {reason}"));
    let procedure = text.parse().ok().and_then(|it| named(machine, &it));
    let procedure = procedure.ok_or_else(|| refuse("it is not written `name/arity`"))?;
    let meaning = database::meaning(machine, procedure);
    match meaning.provider {
        Provider::Builtin(_) | Provider::Library => Err(refuse("it is not the program's own")),
        _ if meaning.passing != Passing::Nothing => Err(refuse(
            "it would call a guest's goals with the host's rights",
        )),
        _ => Ok(procedure),
    }
}

fn named(machine: &mut Machine, indicator: &Term) -> Option<Procedure> {
    let (module, plain) = match indicator.as_compound()? {
        (":", [module, plain]) => (module.as_str()?, plain),
        _ => (modules::USER, indicator),
    };
    let ("/", [name, Term::Integer(arity)]) = plain.as_compound()? else {
        return None;
    };
    let arity = u8::try_from(*arity).ok()?;
    Some(Procedure {
        module: machine.atoms.intern(module),
        functor: Functor::new(machine.atoms.intern(name.as_str()?), arity.into()),
    })
}

/// The goal to run for one that the engine has been given: in a sandbox, it is a guest's.
pub(super) fn given(machine: &mut Machine, goal: ferrolog_machine::Term) -> ferrolog_machine::Term {
    if !database::is_sandboxed(machine) {
        return goal;
    }
    let goal = machine
        .heap
        .new_compound(atom!(":"), &[GUEST_MODULE.term(), goal]);
    rights::as_guest(machine, goal)
}

/// The module whose operators a query is read with, if it is not `user`.
pub(super) fn reading_module(machine: &Machine) -> Option<&'static str> {
    database::is_sandboxed(machine).then_some("sandbox")
}
