//! The ways into a predicate: to its specialised versions, its clauses or its table.

use ferrolog_machine::PARAMETERS;

use super::body::pass_in_registers;
use crate::infer::{Demand, EntryPoint};
use crate::ir::{Function, Local, Member, Method, Operator, Primitive, Routine, Signature, Symbol};
use crate::prolog::{Flat, Predicate, Program};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use crate::symbolic::executor::{Executor, Tier};

/// A function of a predicate's arguments, whose body `write` makes from them.
fn function(
    program: &Program<Flat>,
    predicate: &Predicate<Flat>,
    name: Routine,
    signature: Signature,
    write: impl FnOnce(&mut Executor<'_, Flat>, Vec<Expr>),
) -> (Routine, Function) {
    let mut code = Executor::new(program, predicate, Tier::General, false, Draft::kept());
    let mut parameters: Vec<Local> = predicate
        .parameters()
        .map(|parameter| code.local_for(parameter))
        .collect();
    for (index, local) in parameters.iter().enumerate().skip(PARAMETERS) {
        code.emit(Statement::Let(*local, Expr::Register(index)));
    }
    write(
        &mut code,
        parameters.iter().cloned().map(Expr::Local).collect(),
    );
    parameters.truncate(PARAMETERS);
    (
        name,
        code.into_draft()
            .function(Slot::FIRST, signature, parameters),
    )
}

/// The arguments that travel as parameters; the others stay in their registers.
fn parameters(mut arguments: Vec<Expr>) -> Vec<Expr> {
    arguments.resize(PARAMETERS, Expr::UNUSED);
    arguments
}

pub fn table(
    program: &Program<Flat>,
    predicate: &Predicate<Flat>,
    name: Routine,
) -> (Routine, Function) {
    function(
        program,
        predicate,
        name,
        Signature::Code { retry: None },
        |code, arguments| {
            code.emit(Statement::Return(Expr::machine(
                Primitive::CallTable,
                [
                    Expr::member(Member::Table).borrowed(),
                    Expr::Array(parameters(arguments)),
                ],
            )));
        },
    )
}

pub fn new_call(
    program: &Program<Flat>,
    predicate: &Predicate<Flat>,
    name: Routine,
) -> (Routine, Function) {
    function(
        program,
        predicate,
        name,
        Signature::Code { retry: None },
        |code, mut arguments| {
            arguments.push(Expr::Symbol(Symbol::Unselected));
            pass_in_registers(&mut arguments)
                .pop()
                .into_iter()
                .for_each(|statement| code.emit(statement));
            code.emit(Statement::Return(
                Expr::member(Routine::Clauses).call_on_machine(arguments),
            ));
        },
    )
}

/// The entry of a predicate that has specialised versions, and an attempt for each.
pub fn functions(
    program: &Program<Flat>,
    predicate: &Predicate<Flat>,
    entries: &[EntryPoint],
) -> Vec<(Routine, Function)> {
    if entries.is_empty() {
        return Vec::new();
    }

    let mut functions = vec![function(
        program,
        predicate,
        Routine::Entry,
        Signature::Code { retry: None },
        |code, arguments| {
            let (arity, arguments) = (arguments.len(), parameters(arguments));
            for (index, entry) in entries.iter().enumerate() {
                let result = code.perform(
                    "result",
                    Expr::member(Routine::Attempt(index)).call_on_machine(arguments.clone()),
                );
                let finish = Expr::machine(Primitive::AfterAttempt, [result.clone()]);
                let has_run = result.binary(Operator::NotEqual, Expr::error(Symbol::Bail));
                code.emit(Statement::If(
                    has_run,
                    vec![Statement::Return(finish)],
                    Vec::new(),
                ));
                if entry.pauses {
                    let outputs = arguments
                        .iter()
                        .zip(&entry.arguments)
                        .enumerate()
                        .filter(|(_, (_, argument))| **argument == Demand::Output);
                    let mut pause: Vec<Statement> = outputs
                        .map(|(position, (output, _))| {
                            Statement::Assign(Expr::Register(position), output.clone())
                        })
                        .collect();
                    pause.extend(code.probe(Optimisation::Pauses));
                    pause.push(Statement::Return(Expr::Symbol(Symbol::Err).call([
                        Expr::machine(
                            Primitive::PauseBefore,
                            [Expr::member(Routine::Entry), Expr::Count(arity)],
                        ),
                    ])));
                    code.emit(Statement::If(
                        Expr::machine(Primitive::LoopHasPaused, []),
                        pause,
                        Vec::new(),
                    ));
                }
            }
            code.emit(Statement::Return(
                Expr::member(Routine::General).call_on_machine(arguments),
            ));
        },
    )];
    for (index, entry) in entries.iter().enumerate() {
        functions.push(function(
            program,
            predicate,
            Routine::Attempt(index),
            Signature::Attempt,
            |code, arguments| attempt(code, entry, arguments),
        ));
    }
    functions
}

/// Tests the arguments against a version's modes, runs it, and binds the outputs.
///
/// An output must be a plain variable that no other output is, so that binding it last changes
/// nothing. A version that binds other variables would miss the goals that they wake.
fn attempt(code: &mut Executor<'_, Flat>, entry: &EntryPoint, arguments: Vec<Expr>) {
    let hints = code.predicate.variables.clone();
    let words: Vec<Expr> = arguments
        .into_iter()
        .zip(&hints)
        .map(|(argument, hint)| code.compute(hint, Expr::machine(Primitive::Deref, [argument])))
        .collect();
    let (mut conditions, mut inputs, mut outputs) = (Vec::new(), Vec::new(), Vec::<Expr>::new());
    conditions.extend(
        entry
            .binds_as_it_goes
            .then(|| Expr::machine(Primitive::HasAttributed, []).negated()),
    );
    for (word, argument) in words.iter().cloned().zip(&entry.arguments) {
        match argument {
            Demand::Int => conditions.push(word.clone().method(Method::IsInt, [])),
            Demand::Bound => conditions.push(word.clone().method(Method::IsVar, []).negated()),
            Demand::Open => {}
            Demand::Output => {
                conditions.push(Expr::machine(Primitive::IsOutput, [word.clone()]));
                conditions.extend(
                    outputs
                        .iter()
                        .map(|other| other.clone().binary(Operator::NotEqual, word.clone())),
                );
            }
        }
        if *argument == Demand::Output {
            &mut outputs
        } else {
            &mut inputs
        }
        .push(word);
    }
    if let Some(fits) = conditions
        .into_iter()
        .reduce(|left, right| left.binary(Operator::And, right))
    {
        code.emit(Statement::If(
            fits.negated(),
            vec![Statement::Return(Expr::error(Symbol::Bail))],
            Vec::new(),
        ));
    }
    code.count(Optimisation::Entries);
    let values: Vec<Local> = outputs.iter().map(|_| code.local("value")).collect();
    let bind = |(output, value): (Expr, &Local)| {
        Statement::propagating(
            Vec::new(),
            Expr::machine(Primitive::BindOutput, [output, (*value).into()]),
        )
    };
    let mut body = Vec::new();
    body.extend(
        entry
            .pauses
            .then(|| Statement::Run(Vec::new(), Expr::machine(Primitive::LetLoopPause, []))),
    );
    body.push(Statement::propagating(
        values.clone(),
        Expr::Version(entry.version).call_on_machine(inputs),
    ));
    body.extend(outputs.into_iter().zip(&values).map(bind));
    body.push(Statement::Return(Expr::ok(Vec::new())));
    let arguments = [Expr::Count(entry.number), Expr::Closure(Vec::new(), body)];
    code.emit(Statement::Return(Expr::machine(
        Primitive::Attempt,
        arguments,
    )));
}
