//! Tests of the machine.

mod collector;
mod deep_and_cyclic;
mod forgeries;
mod inspection;
mod random_collections;
mod terms;

use std::fmt::Write;

use ferrolog_syntax::{Dialect, Node, NodeId, Syntax, parse_term};

use super::{Continuation, Machine, Retry, Stop, Term, View, driver};
use crate::Program;

/// A choicepoint that saves one term.
static SAVES_ONE: Retry = Retry {
    code: driver::fail,
    arity: 1,
};

/// A continuation that needs the slots whose bits are set.
const fn needing(size: usize, live: &'static [u64]) -> Continuation {
    Continuation {
        code: |_| Err(Stop::Leave),
        live,
        size,
        barriers: super::Barriers::At(&[]),
    }
}

fn machine_for(dialect: Dialect) -> Box<Machine> {
    let mut machine = Machine::new(Program::empty(dialect));
    machine.set_collect_always(false);
    machine
}

fn machine() -> Box<Machine> {
    machine_for(Dialect::Gnu)
}

/// The term that a text spells.
fn term(machine: &mut Machine, text: &str) -> Term {
    let tree = parse_term(text, &Syntax::new(machine.program.dialect)).unwrap();
    let variables: Vec<Term> = tree
        .variables()
        .iter()
        .map(|_| machine.heap.new_var())
        .collect();
    let mut terms: Vec<Term> = Vec::new();
    for (_, node) in tree.nodes() {
        let all = |ids: &[NodeId]| Vec::from_iter(ids.iter().map(|id| terms[id.index()]));
        let heap = &mut machine.heap;
        terms.push(match node {
            Node::Variable(variable) => variables[variable.index()],
            Node::Integer(value) => heap.new_integer(value),
            Node::BigInteger(value) => heap.new_big_integer(value),
            Node::Ratio(value) => heap.new_ratio(&value.to_words()),
            Node::Float(value) => heap.new_float(value),
            Node::Atom(name) => machine.atoms.intern(name).term(),
            Node::Nil => Term::NIL,
            Node::String(text) => heap.new_string(text),
            Node::Compound(name, ids) => heap.new_compound(machine.atoms.intern(name), &all(ids)),
            Node::List(ids, tail) => heap.new_list_onto(&all(ids), terms[tail.index()]),
        });
    }
    terms[tree.root().index()]
}

/// Terms in canonical form down to a depth, with variables numbered by first appearance.
fn show_all(machine: &Machine, terms: &[Term], depth: usize) -> String {
    fn write(machine: &Machine, term: Term, depth: usize, seen: &mut Vec<Term>, text: &mut String) {
        let (heap, term) = (&machine.heap, machine.heap.deref(term));
        let leaf = match heap.view(term) {
            _ if depth == 0 => "...".to_owned(),
            View::Int(_) | View::BigInt => heap.big_integer(term).unwrap().to_string(),
            View::Ratio => format!("{:?}", heap.numeral(term)),
            View::Float(value) => format!("{value:?}"),
            View::String => format!("{:?}", heap.string(term).unwrap()),
            View::Atom(name) => machine.atoms.text(name).to_owned(),
            View::Var => {
                if !seen.contains(&term) {
                    seen.push(term);
                }
                let number = seen.iter().position(|&other| other == term).unwrap();
                write!(text, "_{number}").unwrap();
                let Some(attributes) = heap.attributes(term) else {
                    return;
                };
                text.push('{');
                write(machine, attributes, depth - 1, seen, text);
                "}".to_owned()
            }
            View::Compound(functor) => {
                text.push_str(machine.atoms.text(functor.name));
                for (index, &argument) in heap.args(term).iter().enumerate() {
                    text.push(if index == 0 { '(' } else { ',' });
                    write(machine, argument, depth - 1, seen, text);
                }
                ")".to_owned()
            }
        };
        text.push_str(&leaf);
    }
    let mut seen = Vec::new();
    let shown = terms.iter().map(|&term| {
        let mut text = String::new();
        write(machine, term, depth, &mut seen, &mut text);
        text
    });
    shown.collect::<Vec<_>>().join(" ")
}

fn show(machine: &Machine, term: Term) -> String {
    show_all(machine, &[term], 20)
}

/// Makes these terms the arguments of a safe point.
fn hold(machine: &mut Machine, terms: &[Term]) {
    machine.registers[..terms.len()].copy_from_slice(terms);
    machine.pause(driver::fail, terms.len());
}

/// A collection of the young cells alone.
fn collect_young(machine: &mut Machine) {
    machine.collect_at = 0;
    assert!(machine.collect());
}
