//! The IR as text, for snapshots. Its locals have the names that the Rust would have.

use std::fmt;

use super::naming::{LocalNames, Names};
use super::spelling;
use crate::ir::{Block, Callee, Expr, Function, Handler, Local, Member, Routine, Statement, Unit};
use crate::prolog::Key;

impl fmt::Display for Unit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Names::of(self);
        for predicate in &self.predicates {
            writeln!(
                out,
                "@{} {}/{}",
                predicate.id.0, predicate.name, predicate.arity
            )?;
            for (routine, function) in &predicate.functions {
                writeln!(out, "{}{}", routine_name(*routine), listed(function))?;
            }
            writeln!(out)?;
        }
        for version in names.versions() {
            writeln!(
                out,
                "version{} {}{}\n",
                version.id.0,
                names.version(version.id),
                listed(&version.function)
            )?;
        }
        Ok(())
    }
}

fn routine_name(routine: Routine) -> String {
    match routine {
        Routine::Entry => "entry".to_owned(),
        Routine::Clauses => "clauses".to_owned(),
        Routine::Resume(point) => format!("clause{}_after{}", point.clause + 1, point.call + 1),
    }
}

fn member_name(member: Member) -> String {
    match member {
        Member::Routine(routine) => routine_name(routine),
        Member::Continuation(point) => routine_name(Routine::Resume(point)),
        Member::Retry => "RETRY".to_owned(),
        Member::Record => "RECORD".to_owned(),
        Member::Table => "TABLE".to_owned(),
    }
}

fn listed(function: &Function) -> String {
    let taken = Default::default();
    let lister = Lister(LocalNames::new(&taken, function));
    format!(
        "({}){}",
        lister.locals(&function.parameters),
        lister.block(&function.body)
    )
}

fn arm((key, mask): &(Option<Key>, u64)) -> String {
    let key = match key {
        None => "unbound".to_owned(),
        Some(Key::Int(value)) => value.to_string(),
        Some(Key::Functor(name, arity)) => format!("{name}/{arity}"),
        Some(Key::Other) => "boxed".to_owned(),
    };
    format!(" {key}: {mask:#b},")
}

struct Lister<'a>(LocalNames<'a>);

impl Lister<'_> {
    fn locals(&self, locals: &[Local]) -> String {
        let names: Vec<String> = locals.iter().map(|&local| self.0.local(local)).collect();
        names.join(", ")
    }

    fn block(&self, block: &Block) -> String {
        let text: String = block.iter().map(|it| self.statement(it) + "\n").collect();
        text.lines()
            .fold(String::new(), |all, line| all + "\n  " + line)
    }

    fn expression(&self, expression: &Expr) -> String {
        let one = |inner: &Expr| self.expression(inner);
        let all = |parts: &[Expr]| parts.iter().map(one).collect::<Vec<_>>().join(", ");
        match expression {
            Expr::Local(local) => self.0.local(*local),
            Expr::Term(term) => format!("#{}", term.show(&[])),
            Expr::Functor(name, arity) => format!("{name}/{arity}"),
            Expr::FactGoal(link, arity, ..) => {
                format!("{link}/{arity}")
            }
            Expr::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            Expr::Count(count) => count.to_string(),
            Expr::Bool(value) => value.to_string(),
            Expr::Mask(mask) => format!("{mask:#b}"),
            Expr::Symbol(symbol) => spelling::symbol(*symbol).to_owned(),
            Expr::Builtin(code) => code.0.function.to_owned(),
            Expr::Generator(code) => format!("{}::start", code.0.function),
            Expr::Member(None, member) => member_name(*member),
            Expr::Member(Some(id), member) => format!("@{}.{}", id.0, member_name(*member)),
            Expr::Version(id) => format!("version{}", id.0),
            Expr::VersionNumber(id) => format!("#version{}", id.0),
            Expr::Register(index) => format!("register{index}"),
            Expr::Machine(operation, parts) => {
                format!("{}({})", spelling::primitive(*operation), all(parts))
            }
            Expr::Method(receiver, method, parts) => {
                let method = spelling::method(*method);
                format!("{}.{method}({})", one(receiver), all(parts))
            }
            Expr::Call(code, parts) => format!("{}({})", one(code), all(parts)),
            Expr::Jump(callee, parts) => match callee {
                Callee::General(id) => format!("jump @{}({})", id.0, all(parts)),
                Callee::Entered(id, private) => {
                    format!("enter @{}<{private:#b}>({})", id.0, all(parts))
                }
                Callee::Builtin(code) => format!("jump {}({})", code.0.function, all(parts)),
                Callee::Linked(link) => format!("jump {link}({})", all(parts)),
            },
            Expr::Tuple(parts) => format!("({})", all(parts)),
            Expr::Array(parts) => format!("[{}]", all(parts)),
            Expr::Index(row, index) => format!("{}[{index}]", one(row)),
            Expr::Awaited(call) => format!("awaited {}", one(call)),
            Expr::Borrow(inner) => format!("&{}", one(inner)),
            Expr::SameClosure(_) => "answer".to_owned(),
            Expr::Closure(parameters, body) => {
                format!("|{}|{}\n", self.locals(parameters), self.block(body))
            }
            Expr::Not(inner) => format!("not {}", one(inner)),
            Expr::Binary(left, operator, right) => {
                let operator = spelling::operator(*operator);
                format!("{} {operator} {}", one(left), one(right))
            }
            Expr::Select(key, masks, otherwise) => {
                let arms: String = masks.iter().map(arm).collect();
                format!("select {} {{{arms} else {otherwise:#b} }}", one(key))
            }
            Expr::Mark(mark) => format!("{mark:?}"),
            Expr::Probe(optimisation) => format!("count {optimisation:?}"),
            Expr::Watched(inner) => format!("watched {}", one(inner)),
        }
    }

    fn statement(&self, statement: &Statement) -> String {
        let (one, block) = (|it| self.expression(it), |it| self.block(it));
        let label = |label| self.0.label(label);
        let targets = |locals: &[Local]| match locals {
            [] => String::new(),
            _ => self.locals(locals) + " = ",
        };
        match statement {
            Statement::Let(local, value) | Statement::LetMut(local, value) => {
                targets(&[*local]) + &one(value)
            }
            Statement::Run(locals, value) => targets(locals) + &one(value),
            Statement::Assign(place, value) => format!("{} := {}", one(place), one(value)),
            Statement::Try(locals, value, handler) => {
                let case = |(miss, then): &_| {
                    format!("\non {}{}", spelling::symbol(*miss), self.block(then))
                };
                let handler = match handler {
                    Handler::Any(target) => format!(" else leave {}", label(*target)),
                    Handler::Cases(cases) => cases.iter().map(case).collect(),
                };
                format!("{}try {}{handler}", targets(locals), one(value))
            }
            Statement::If(test, then, otherwise) if otherwise.is_empty() => {
                format!("if {}{}", one(test), block(then))
            }
            Statement::If(test, then, otherwise) => {
                format!("if {}{}\nelse{}", one(test), block(then), block(otherwise))
            }
            Statement::Switch(number, arms) => {
                let case = |(index, arm)| format!("\ncase {index}{}", block(arm));
                let cases: String = arms.iter().enumerate().map(case).collect();
                format!("switch {}{cases}", one(number))
            }
            Statement::Labelled(name, body) => format!("{}:{}", label(*name), block(body)),
            Statement::Loop(name, body) => format!("loop {}:{}", label(*name), block(body)),
            Statement::For(row, rows, body) => {
                format!("for {} in {}{}", self.0.local(*row), one(rows), block(body))
            }
            Statement::Break(target) => format!("leave {}", label(*target)),
            Statement::Continue(target) => format!("repeat {}", label(*target)),
            Statement::Return(value) => format!("return {}", one(value)),
            Statement::Note(text) => format!("% {text}"),
            Statement::Slot(never) => match *never {},
        }
    }
}
