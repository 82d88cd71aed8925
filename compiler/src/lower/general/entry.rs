//! The ways into a predicate: to its clauses or its table.

use ferrolog_machine::PARAMETERS;

use crate::ir::{Function, Local, Member, Primitive, Routine, Signature, Symbol};
use crate::prolog::{Flat, Predicate, Program};
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use crate::symbolic::executor::{Executor, Tier};

/// A function of a predicate's arguments, whose body `write` makes from them.
fn entry(
    program: &Program<Flat>,
    predicate: &Predicate<Flat>,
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
        Routine::Entry,
        code.into_draft()
            .function(Slot::FIRST, Signature::Code { retry: None }, parameters),
    )
}

pub fn table(program: &Program<Flat>, predicate: &Predicate<Flat>) -> (Routine, Function) {
    entry(program, predicate, |code, arguments| {
        let operands = [
            Expr::member(Member::Table).borrowed(),
            Expr::Array(arguments),
        ];
        code.emit(Statement::Return(Expr::machine(
            Primitive::CallTable,
            operands,
        )));
    })
}

pub fn new_call(program: &Program<Flat>, predicate: &Predicate<Flat>) -> (Routine, Function) {
    entry(program, predicate, |code, mut arguments| {
        if arguments.len() < PARAMETERS {
            arguments.push(Expr::Symbol(Symbol::Unselected));
        } else {
            code.emit(Statement::Assign(
                Expr::Register(arguments.len()),
                Expr::Symbol(Symbol::Unselected),
            ));
            arguments.truncate(PARAMETERS);
        }
        code.emit(Statement::Return(
            Expr::member(Routine::Clauses).call_on_machine(arguments),
        ));
    })
}
