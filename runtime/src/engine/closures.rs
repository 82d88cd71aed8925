//! Rust closures as predicates.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ferrolog_core::database::{self, Reply};
use ferrolog_core::{control, errors};
use ferrolog_machine::{Functor, Machine, Outcome, Stop};

use super::cause::Cause;
use super::transfer::{Exporter, Importer};
use super::{Engine, Error, FromArguments, IntoArguments, Term};

/// What a Rust predicate may fail with: any error, so that `?` works on all of them.
///
/// | the error | the Prolog exception |
/// |---|---|
/// | [`Error::throw`], or another [`Error::Exception`] | its ball |
/// | [`Error::Type`] | `error(type_error(Expected, Found), _)`, or an `instantiation_error` |
/// | any other, or a panic | `error(rust_error(Message), _)` |
///
/// If nothing catches a `rust_error`, the original is the `source()` of the query's error.
pub type PredicateError = Box<dyn std::error::Error + Send + Sync>;

impl Engine {
    /// Defines a predicate with at most one answer, in place of any clauses that it has.
    ///
    /// The closure takes the predicate's first arguments, and its result is unified with the
    /// rest; `None` fails. Each side is `()`, one value or a tuple, and together they give the
    /// arity. An error becomes an exception, as [`PredicateError`] shows.
    ///
    /// ```
    /// # let mut engine = ferrolog_runtime::Engine::new(ferrolog_runtime::Dialect::Gnu);
    /// engine.define("repeated", |(text, times): (String, usize)| Ok(Some(text.repeat(times))))?;
    /// assert!(engine.once("repeated(ab, 2, abab)")?.is_some());
    /// # Ok::<(), ferrolog_runtime::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Exception`] if the predicate is compiled or built in.
    pub fn define<Inputs: FromArguments, Outputs: IntoArguments>(
        &mut self,
        name: &str,
        mut closure: impl FnMut(Inputs) -> Result<Option<Outputs>, PredicateError> + Send + 'static,
    ) -> Result<(), Error> {
        let run = move |machine: &mut Machine, arguments: &[ferrolog_machine::Term]| {
            let (inputs, outputs) = arguments.split_at(Inputs::COUNT);
            let (values, importer) = export(machine, inputs)?;
            let answer = protected(machine, || {
                Ok(closure(Inputs::from_arguments(&values)?)?.map(Outputs::into_arguments))
            })?;
            unify(machine, importer, outputs, &answer.ok_or(Stop::Fail)?)?;
            Ok(Reply::Once)
        };
        self.install(name, Inputs::COUNT + Outputs::COUNT, Box::new(run))
    }

    /// Defines a predicate with any number of answers, as [`Engine::define`] does for one.
    ///
    /// Backtracking takes the answers from the iterator one by one, so there may be infinitely
    /// many. It is dropped some time after a cut, and at the latest when the query ends.
    ///
    /// ```
    /// # let mut engine = ferrolog_runtime::Engine::new(ferrolog_runtime::Dialect::Gnu);
    /// engine.define_many("from", |least: i64| Ok((least..).map(Ok)))?;
    /// assert!(engine.once("from(1, N), N * N > 50, !, N = 8")?.is_some());
    /// # Ok::<(), ferrolog_runtime::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Exception`] if the predicate is compiled or built in.
    pub fn define_many<Inputs: FromArguments, Outputs: IntoArguments, Many>(
        &mut self,
        name: &str,
        mut closure: impl FnMut(Inputs) -> Result<Many, PredicateError> + Send + 'static,
    ) -> Result<(), Error>
    where
        Many: IntoIterator<Item = Result<Outputs, PredicateError>, IntoIter: Send + 'static>,
    {
        let run = move |machine: &mut Machine, arguments: &[ferrolog_machine::Term]| {
            let (values, importer) = export(machine, &arguments[..Inputs::COUNT])?;
            let has_variables = importer.has_variables();
            let mut answers = protected(machine, || {
                Ok(closure(Inputs::from_arguments(&values)?)?.into_iter())
            })?;
            let mut next = move |machine: &mut Machine, arguments: &[ferrolog_machine::Term]| {
                let answer = protected(machine, || {
                    Ok(answers.next().transpose()?.map(Outputs::into_arguments))
                })?;
                let Some(answer) = answer else {
                    return Ok(None);
                };
                // Variables may have moved since the last answer.
                let (inputs, outputs) = arguments.split_at(Inputs::COUNT);
                let (_, importer) = export(machine, if has_variables { inputs } else { &[] })?;
                unify(machine, importer, outputs, &answer).map(Some)
            };
            Ok(Reply::Many(Box::new(move |machine, arguments| {
                next(machine, arguments).transpose()
            })))
        };
        self.install(name, Inputs::COUNT + Outputs::COUNT, Box::new(run))
    }

    fn install(
        &mut self,
        name: &str,
        arity: usize,
        closure: database::Closure,
    ) -> Result<(), Error> {
        self.end();
        self.guarded(|Engine { machine, .. }| {
            let functor = Functor::new(machine.atoms.intern(name), arity as u32);
            let defined = database::define_foreign(machine, functor, closure);
            defined.map_err(|stop| Error::of_stop(machine, stop))
        })
    }
}

/// The values of the inputs, and the way back to their variables.
fn export(
    machine: &mut Machine,
    inputs: &[ferrolog_machine::Term],
) -> Outcome<(Vec<Term>, Importer)> {
    let mut exporter = Exporter::default();
    let values = inputs.iter().map(|&input| exporter.one(machine, input));
    match values.collect() {
        Ok(values) => Ok((values, exporter.into())),
        Err(error) => Err(raise(machine, error)),
    }
}

fn unify(
    machine: &mut Machine,
    mut importer: Importer,
    outputs: &[ferrolog_machine::Term],
    values: &[Term],
) -> Outcome {
    let values = importer.all(machine, values);
    let values = values.map_err(|error| raise(machine, error))?;
    let mut pairs = outputs.iter().zip(values);
    pairs.try_for_each(|(&output, value)| machine.unify(output, value))
}

/// Runs the user's code, and throws its error or panic.
fn protected<T>(
    machine: &mut Machine,
    work: impl FnOnce() -> Result<T, PredicateError>,
) -> Outcome<T> {
    let error = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => match error.downcast::<Error>() {
            Ok(own) => *own,
            Err(other) => {
                let message = other.to_string();
                Cause::keep(machine, other);
                Error::Invalid(message)
            }
        },
        Err(payload) => {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref::<&str>().copied());
            Error::Invalid(format!("panic: {}", message.unwrap_or("no message")))
        }
    };
    Err(raise(machine, error))
}

fn raise(machine: &mut Machine, error: Error) -> Stop {
    let formal = match error {
        Error::Exception { ball, .. } if !matches!(ball, Term::Variable(_)) => {
            return match Importer::default().one(machine, &ball) {
                Ok(ball) => machine.throw(ball),
                Err(error) => raise(machine, error),
            };
        }
        Error::Type {
            found: Term::Variable(_),
            ..
        }
        | Error::Exception { .. } => return errors::instantiation_error(machine),
        Error::MemoryLimit => return machine.out_of_memory(),
        Error::Halt(status) => return control::halt(machine, status),
        Error::Cyclic => return errors::representation_error(machine, atom!("acyclic_term")),
        Error::Type { expected, found } => Term::compound("type_error", [expected.into(), found]),
        other => Term::compound("rust_error", [other.to_string()]),
    };
    let Ok(formal) = Importer::default().one(machine, &formal) else {
        return machine.out_of_memory();
    };
    let context = machine.heap.new_var();
    let ball = machine
        .heap
        .new_compound(atom!("error"), &[formal, context]);
    machine.throw(ball)
}
