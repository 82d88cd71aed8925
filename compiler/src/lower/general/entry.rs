//! The ways into a predicate: to its specialised versions, its clauses or its table.

use ferrolog_machine::PARAMETERS;

use super::body::pass_in_registers;
use crate::ir::{Expr, Function, Local, Operator, Signature, Statement};
use crate::lower::lowering::{Lowering, Tier};
use crate::lower::specialised::{Argument, Entry};
use crate::prolog::{Predicate, Program};
use crate::settings::Optimisation;

/// A function of a predicate's arguments, whose body `write` makes from them.
fn function(
    program: &Program,
    predicate: &Predicate,
    name: &str,
    signature: Signature,
    write: impl FnOnce(&mut Lowering<'_>, Vec<Expr>),
) -> Function {
    let mut code = Lowering::new(program, predicate, Tier::General, false);
    let mut parameters: Vec<Local> = predicate
        .parameters()
        .map(|parameter| code.local_for(parameter))
        .collect();
    for (index, local) in parameters.iter().enumerate().skip(PARAMETERS) {
        code.emit(Statement::Let(local.clone(), Expr::Register(index)));
    }
    write(
        &mut code,
        parameters.iter().cloned().map(Expr::Local).collect(),
    );
    parameters.truncate(PARAMETERS);
    Function {
        name: name.into(),
        documentation: Vec::new(),
        signature,
        parameters,
        body: code.into_slots().take(0),
    }
}

/// The arguments that travel as parameters; the others stay in their registers.
fn parameters(mut arguments: Vec<Expr>) -> Vec<Expr> {
    arguments.resize(PARAMETERS, Expr::UNUSED);
    arguments
}

pub fn table(program: &Program, predicate: &Predicate, name: &str) -> Function {
    function(
        program,
        predicate,
        name,
        Signature::Code { retry: None },
        |code, arguments| {
            code.emit(Statement::Return(Expr::item("TABLE").method(
                "call",
                [Expr::MACHINE, Expr::Array(parameters(arguments))],
            )));
        },
    )
}

pub fn new_call(program: &Program, predicate: &Predicate, name: &str) -> Function {
    function(
        program,
        predicate,
        name,
        Signature::Code { retry: None },
        |code, mut arguments| {
            arguments.push(Expr::Path("Candidates::UNSELECTED"));
            pass_in_registers(&mut arguments)
                .pop()
                .into_iter()
                .for_each(|statement| code.emit(statement));
            code.emit(Statement::Return(
                Expr::item("clauses").call_on_machine(arguments),
            ));
        },
    )
}

/// The entry of a predicate that has specialised versions, and an attempt for each.
pub fn functions(program: &Program, predicate: &Predicate, entries: &[Entry]) -> Vec<Function> {
    if entries.is_empty() {
        return Vec::new();
    }
    let name = |index: usize| format!("attempt{}", index + 1);
    let mut functions = vec![function(
        program,
        predicate,
        "entry",
        Signature::Code { retry: None },
        |code, arguments| {
            let (arity, arguments) = (arguments.len(), parameters(arguments));
            for (index, entry) in entries.iter().enumerate() {
                let result = code.perform(
                    "result",
                    Expr::item(&name(index)).call_on_machine(arguments.clone()),
                );
                let finish = Expr::machine("after_attempt", [result.clone()]);
                let has_run = result.binary(Operator::NotEqual, Expr::error("Miss::Bail"));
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
                        .filter(|(_, (_, argument))| **argument == Argument::Output);
                    let mut pause: Vec<Statement> = outputs
                        .map(|(position, (output, _))| {
                            Statement::Assign(Expr::Register(position), output.clone())
                        })
                        .collect();
                    pause.extend(code.probe(Optimisation::Pauses));
                    pause.push(Statement::Return(Expr::Path("Err").call([Expr::machine(
                        "pause_before",
                        [Expr::item("entry"), Expr::Count(arity)],
                    )])));
                    code.emit(Statement::If(
                        Expr::machine("loop_has_paused", []),
                        pause,
                        Vec::new(),
                    ));
                }
            }
            code.emit(Statement::Return(
                Expr::item("general").call_on_machine(arguments),
            ));
        },
    )];
    for (index, entry) in entries.iter().enumerate() {
        functions.push(function(
            program,
            predicate,
            &name(index),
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
fn attempt(code: &mut Lowering<'_>, entry: &Entry, arguments: Vec<Expr>) {
    let hints = code.predicate.variables.clone();
    let words: Vec<Expr> = arguments
        .into_iter()
        .zip(&hints)
        .map(|(argument, hint)| code.compute(hint, Expr::machine("deref", [argument])))
        .collect();
    let (mut conditions, mut inputs, mut outputs) = (Vec::new(), Vec::new(), Vec::<Expr>::new());
    conditions.extend(
        entry
            .binds_as_it_goes
            .then(|| Expr::machine("has_attributed", []).negated()),
    );
    for (word, argument) in words.iter().cloned().zip(&entry.arguments) {
        match argument {
            Argument::Int => conditions.push(word.clone().method("is_int", [])),
            Argument::Bound => conditions.push(word.clone().method("is_var", []).negated()),
            Argument::Open => {}
            Argument::Output => {
                conditions.push(Expr::machine("is_output", [word.clone()]));
                conditions.extend(
                    outputs
                        .iter()
                        .map(|other| other.clone().binary(Operator::NotEqual, word.clone())),
                );
            }
        }
        if *argument == Argument::Output {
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
            vec![Statement::Return(Expr::error("Miss::Bail"))],
            Vec::new(),
        ));
    }
    code.count(Optimisation::Entries);
    let values: Vec<Local> = outputs.iter().map(|_| code.local("value")).collect();
    let bind = |(output, value): (Expr, &Local)| {
        Statement::propagating(
            Vec::new(),
            Expr::machine("bind_output", [output, value.clone().into()]),
        )
    };
    let mut body = Vec::new();
    body.extend(
        entry
            .pauses
            .then(|| Statement::Run(Vec::new(), Expr::machine("let_loop_pause", []))),
    );
    body.push(Statement::propagating(
        values.clone(),
        Expr::Version(entry.version).call_on_machine(inputs),
    ));
    body.extend(outputs.into_iter().zip(&values).map(bind));
    body.push(Statement::Return(Expr::ok(Vec::new())));
    let arguments = [Expr::Count(entry.number), Expr::Closure(Vec::new(), body)];
    code.emit(Statement::Return(Expr::machine("attempt", arguments)));
}
