//! The ways into a predicate: to its specialised versions, its clauses or its table.

use ferrolog_machine::PARAMETERS;

use super::body::pass_in_registers;

use crate::ir::{Function, Local, Member, Primitive, Routine, Signature, Symbol, VersionId};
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

/// The entry of a predicate that has specialised versions.
pub fn into_versions(
    program: &Program<Flat>,
    predicate: &Predicate<Flat>,
    first: VersionId,
) -> (Routine, Function) {
    function(
        program,
        predicate,
        Routine::Entry,
        Signature::Entry,
        |code, arguments| {
            let general =
                Expr::member(Routine::General).call_on_machine(parameters(arguments.clone()));
            code.emit(Statement::If(
                Expr::machine(Primitive::IsResting, [Expr::VersionNumber(first)]),
                vec![Statement::Return(general)],
                Vec::new(),
            ));
            code.count(Optimisation::Entries);
            code.run(Expr::machine(
                Primitive::StoreParameters,
                [Expr::Array(parameters(arguments))],
            ));
            let operands = [
                Expr::member(Member::Versions).borrowed(),
                Expr::Symbol(Symbol::Constant("PRIVATE")),
            ];
            code.emit(Statement::Return(
                Expr::Symbol(Symbol::Enter).call_on_machine(operands),
            ));
        },
    )
}
