//! The IR as text, for snapshots.

use std::fmt::{self, Write};

use super::{Block, Expr, Function, Handler, Local, Operator, Statement, Unit};
use crate::prolog::{Key, Name, Predicate, Role};

fn list<T: fmt::Display>(items: &[T]) -> String {
    items
        .iter()
        .map(T::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

fn indented(block: &Block) -> String {
    let text: String = block
        .iter()
        .map(|statement| format!("{statement}\n"))
        .collect();
    text.lines()
        .fold(String::new(), |all, line| all + "\n  " + line)
}

impl fmt::Display for Local {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expr::Local(local) => write!(out, "{local}"),
            Expr::Term(term) => write!(
                out,
                "#{}",
                Predicate::new(Name::Nil, 0, Role::User).show(term)
            ),
            Expr::Functor(name, arity) | Expr::Linked(name, arity) => write!(out, "{name}/{arity}"),
            Expr::Float(bits) => write!(out, "{:?}", f64::from_bits(*bits)),
            Expr::Count(count) => write!(out, "{count}"),
            Expr::Text(text) => write!(out, "{text:?}"),
            Expr::Mask(mask) => write!(out, "{mask:#b}"),
            Expr::Path(path) => out.write_str(path),
            Expr::Item(None, name) => out.write_str(name),
            Expr::Item(Some(id), name) => write!(out, "@{}.{name}", id.0),
            Expr::Version(number) => write!(out, "version{number}"),
            Expr::Register(index) => write!(out, "register{index}"),
            Expr::Machine(name, arguments) => write!(out, "{name}({})", list(arguments)),
            Expr::Method(receiver, name, arguments) => {
                write!(out, "{receiver}.{name}({})", list(arguments))
            }
            Expr::Call(function, arguments) => write!(out, "{function}({})", list(arguments)),
            Expr::Jump(code, _, arguments) => write!(out, "jump {code}({})", list(arguments)),
            Expr::Tuple(parts) => write!(out, "({})", list(parts)),
            Expr::Array(parts) => write!(out, "[{}]", list(parts)),
            Expr::Index(row, index) => write!(out, "{row}[{index}]"),
            Expr::Awaited(call) => write!(out, "awaited {call}"),
            Expr::Borrow(inner) => write!(out, "&{inner}"),
            Expr::SameClosure(_) => out.write_str("answer"),
            Expr::Closure(parameters, body) => {
                writeln!(out, "|{}|{}", list(parameters), indented(body))
            }
            Expr::Not(inner) => write!(out, "not {inner}"),
            Expr::Binary(left, operator, right) => {
                write!(out, "{left} {} {right}", operator.symbol())
            }
            Expr::Select(key, masks, otherwise) => {
                write!(out, "select {key} {{")?;
                for (key, mask) in masks {
                    match key {
                        None => write!(out, " unbound")?,
                        Some(Key::Int(value)) => write!(out, " {value}")?,
                        Some(Key::Functor(name, arity)) => write!(out, " {name}/{arity}")?,
                        Some(Key::Other) => write!(out, " boxed")?,
                    }
                    write!(out, ": {mask:#b},")?;
                }
                write!(out, " else {otherwise:#b} }}")
            }
        }
    }
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Equal => "==",
            Operator::NotEqual => "!=",
            Operator::And => "&&",
            Operator::BitAnd => "&",
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let targets = |locals: &[Local]| {
            if locals.is_empty() {
                String::new()
            } else {
                format!("{} = ", list(locals))
            }
        };
        match self {
            Statement::Let(local, value) | Statement::LetMut(local, value) => {
                write!(out, "{local} = {value}")
            }
            Statement::Run(locals, value) => write!(out, "{}{value}", targets(locals)),
            Statement::Assign(target, value) => write!(out, "{target} := {value}"),
            Statement::Try(locals, value, handler) => {
                write!(out, "{}try {value}", targets(locals))?;
                match handler {
                    Handler::Propagate => Ok(()),
                    Handler::Failure(label) => write!(out, " on failure leave {label}"),
                    Handler::Any(label) => write!(out, " else leave {label}"),
                }
            }
            Statement::If(condition, then, otherwise) if otherwise.is_empty() => {
                write!(out, "if {condition}{}", indented(then))
            }
            Statement::If(condition, then, otherwise) => write!(
                out,
                "if {condition}{}\nelse{}",
                indented(then),
                indented(otherwise)
            ),
            Statement::Switch(number, arms) => {
                write!(out, "switch {number}")?;
                arms.iter()
                    .enumerate()
                    .try_for_each(|(index, arm)| write!(out, "\ncase {index}{}", indented(arm)))
            }
            Statement::Labelled(label, body) => write!(out, "{label}:{}", indented(body)),
            Statement::Loop(label, body) => write!(out, "loop {label}:{}", indented(body)),
            Statement::For(row, rows, body) => write!(out, "for {row} in {rows}{}", indented(body)),
            Statement::Break(label) => write!(out, "leave {label}"),
            Statement::Continue(label) => write!(out, "repeat {label}"),
            Statement::Return(value) => write!(out, "return {value}"),
            Statement::Slot(number) => write!(out, "slot {number}"),
        }
    }
}

impl fmt::Display for Function {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "{}({}){}",
            self.name,
            list(&self.parameters),
            indented(&self.body)
        )
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for module in &self.modules {
            writeln!(out, "@{} {}/{}", module.id.0, module.name, module.arity)?;
            module
                .functions
                .iter()
                .try_for_each(|function| function.fmt(out))?;
            out.write_char('\n')?;
        }
        self.specialised
            .iter()
            .try_for_each(|(number, function)| writeln!(out, "version{number} {function}"))
    }
}
