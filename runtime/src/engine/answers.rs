//! The lazy answers of a query.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use ferrolog_core::control::Query;
use ferrolog_core::flags::FLAGS;
use ferrolog_core::{modules, text};
use ferrolog_loader::SourceFile;
use ferrolog_syntax::parse_term;

use super::running::solve;
use super::transfer::Exporter;
use super::{Engine, Error, FromArguments, FromTerm, Term, sandbox};

/// The answers of a query, each found when it is asked for. Dropping this ends the query.
///
/// An answer that does not convert is an `Err`, and the next may follow. After any other `Err`
/// there are no more.
#[must_use = "a query runs only as its answers are asked for"]
pub struct Answers<'engine, T = Answer> {
    engine: &'engine mut Engine,
    /// The variables of a query's text; the engine keeps their values, in the same order.
    names: Option<Arc<[String]>>,
    read: fn(&mut Answers<'_, T>) -> Result<T, Error>,
    /// What kept the query from starting.
    refusal: Option<Error>,
}

impl<'engine> Answers<'engine> {
    pub(super) fn of_text(engine: &'engine mut Engine, text: &str) -> Result<Self, Error> {
        let mut names = None;
        engine.begin(|machine| {
            let source = SourceFile::new("query", text);
            let parsed = modules::in_syntax_of(machine, sandbox::reading_module(machine), |it| {
                parse_term(source.text(), &it.services[&FLAGS].syntax)
            });
            let tree = match parsed {
                Ok(tree) => tree,
                Err(error) => return Err(Error::of_syntax(source, error)),
            };
            let built = text::term_from_tree(machine, &tree);
            let (goal, variables) = built.map_err(|stop| Error::of_stop(machine, stop))?;
            let (shown, values) = crate::answers::shown_variables(&tree, &variables);
            names = Some(shown.into());
            let goal = sandbox::given(machine, goal);
            Ok([goal, machine.heap.new_compound(atom!("$answer"), &values)])
        })?;
        Ok(Answers {
            engine,
            names,
            read: read_answer,
            refusal: None,
        })
    }

    /// Gives a variable of the query its value, as a term: text stays one atom, whatever it holds.
    ///
    /// # Errors
    /// [`Error::UnknownVariable`] if the query has no such variable, or its name starts with `_`;
    /// [`Error::Invalid`] if it has another value already, or an answer has been asked for.
    pub fn bind(self, name: &str, value: impl Into<Term>) -> Result<Self, Error> {
        let index = position(self.names.as_deref().unwrap_or_default(), name)?;
        let value = value.into();
        self.engine.guarded(|Engine { machine, open, .. }| {
            let refuse = |reason| Error::Invalid(format!("cannot bind `{name}`: {reason}"));
            let fresh = open.as_mut();
            let fresh = fresh.and_then(|open| Some((open.importer.as_mut()?, &open.query)));
            let (importer, query) = fresh.ok_or_else(|| refuse("the query has started"))?;
            let value = importer.one(machine, &value)?;
            let variable = machine.heap.arg(query.kept(machine), index);
            let unified = machine.unify(variable, value);
            unified.map_err(|_| refuse("it has another value"))
        })?;
        Ok(self)
    }
}

impl<'engine, T: FromArguments> Answers<'engine, T> {
    /// The answers of the query that the engine has begun, unless it was refused.
    pub(super) fn of_arguments(engine: &'engine mut Engine, begun: Result<(), Error>) -> Self {
        Answers {
            engine,
            names: None,
            read: |answers| T::from_arguments(&answers.engine.guarded(read_values)?),
            refusal: begun.err(),
        }
    }
}

impl<T> Answers<'_, T> {
    /// The next answer, if there is one. The query then ends.
    ///
    /// # Errors
    /// Whatever the iterator would give.
    pub fn first(mut self) -> Result<Option<T>, Error> {
        self.next().transpose()
    }

    /// [`Engine::take_output`], between answers.
    pub fn take_output(&mut self) -> String {
        self.engine.take_output()
    }
}

impl<T> Iterator for Answers<'_, T> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Result<T, Error>> {
        if let Some(error) = self.refusal.take() {
            return Some(Err(error));
        }
        self.engine.open.as_ref()?;
        match self.engine.advance() {
            Ok(found) => found.then(|| (self.read)(self)),
            Err(error) => Some(Err(error)),
        }
    }
}

impl<T> FusedIterator for Answers<'_, T> {}

impl<T> Drop for Answers<'_, T> {
    fn drop(&mut self) {
        self.engine.end();
    }
}

impl<T> fmt::Debug for Answers<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Answers").finish_non_exhaustive()
    }
}

/// The arguments of the term that the query keeps.
fn read_values(Engine { machine, open, .. }: &mut Engine) -> Result<Vec<Term>, Error> {
    let kept = open.as_ref().map(|open| open.query.kept(machine));
    kept.map_or(Ok(Vec::new()), |kept| {
        Exporter::default().arguments(machine, kept)
    })
}

/// The values, and the goals that still constrain them.
fn read_constrained(engine: &mut Engine) -> Result<(Vec<Term>, Vec<Term>), Error> {
    let open = engine.open.as_ref();
    let Some(open) = open.filter(|_| engine.machine.heap.has_attributed()) else {
        return Ok((read_values(engine)?, Vec::new()));
    };
    let machine = &mut *engine.machine;
    let kept = open.query.kept(machine);
    let arguments = [kept, machine.heap.new_var(), machine.heap.new_var()];
    let goal = machine.heap.new_compound(atom!("copy_term"), &arguments);
    // A guest's own predicate of that name must not stand in for it.
    let qualified = machine
        .heap
        .new_compound(atom!(":"), &[atom!("user").term(), goal]);
    let given = sandbox::given(machine, qualified);
    let mut projection = Query::start(machine, given, goal);
    let result = solve(&mut projection, machine, &mut engine.limits).and_then(|found| {
        let goal = projection.kept(machine);
        let mut exporter = Exporter::default();
        let values = exporter.arguments(machine, machine.heap.arg(goal, found.into()))?;
        match exporter.one(machine, machine.heap.arg(goal, 2))? {
            Term::List(goals) => Ok((values, goals.into())),
            _ => Ok((values, Vec::new())),
        }
    });
    projection.close(machine);
    result
}

fn read_answer(answers: &mut Answers<'_>) -> Result<Answer, Error> {
    let read = answers.engine.guarded(read_constrained);
    if matches!(
        read,
        Err(Error::Cancelled | Error::TimeLimit | Error::StepLimit)
    ) {
        answers.engine.end();
    }
    let (values, constraints) = read?;
    Ok(Answer {
        names: answers.names.clone().unwrap_or_default(),
        values,
        constraints,
    })
}

fn position(names: &[String], name: &str) -> Result<usize, Error> {
    let found = names.iter().position(|other| other == name);
    found.ok_or_else(|| Error::UnknownVariable(name.to_owned()))
}

/// The values of a query's variables, but for those whose names start with `_`.
///
/// An answer owns its values, and outlives its query and its engine. It prints as
/// `X = 1, Y = [a]`, or as `true`.
#[derive(Clone, PartialEq)]
pub struct Answer {
    names: Arc<[String]>,
    values: Vec<Term>,
    constraints: Vec<Term>,
}

impl Answer {
    /// The value of a variable, as a Rust type.
    ///
    /// # Errors
    /// [`Error::UnknownVariable`], or [`Error::Type`] if the value does not convert.
    pub fn get<T: FromTerm>(&self, name: &str) -> Result<T, Error> {
        T::from_term(self.term(name)?)
    }

    /// The value of a variable, as it is.
    ///
    /// # Errors
    /// [`Error::UnknownVariable`].
    pub fn term(&self, name: &str) -> Result<&Term, Error> {
        Ok(&self.values[position(&self.names, name)?])
    }

    /// Each variable with its value, in the order of the query's text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.names.iter().map(String::as_str).zip(&self.values)
    }

    /// The goals that still constrain variables in the values, such as `dif(_A,b)`.
    pub fn constraints(&self) -> &[Term] {
        &self.constraints
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bindings = self.iter();
        let bindings = bindings.map(|(name, value)| format!("{name} = {}", value.text(699)));
        let goals = self.constraints.iter().map(|goal| goal.text(999));
        let parts: Vec<String> = bindings.chain(goals).collect();
        if parts.is_empty() {
            formatter.pad("true")
        } else {
            formatter.pad(&parts.join(", "))
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
