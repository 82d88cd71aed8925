//! Puts what the reader found on the heap.

use ferrolog_machine::{Machine, Outcome, Stop, Term, headroom};
use ferrolog_syntax::{ErrorKind, Node, Numeral, Quotes, Syntax, SyntaxError, Tree, parse_term};
use smallvec::SmallVec;

use crate::errors;
use crate::flags::FLAGS;
use crate::text::conversion::text_in_form;

/// The most that the reader takes for each byte of text, and for each node that it makes.
const BYTE_COST: usize = 8;
const NODE_COST: usize = 160;

/// Whether the system has the memory for reading a text as one term, and `more` bytes after it.
pub fn has_space_to_read(text: &str, more: usize, syntax: &Syntax) -> bool {
    let fits =
        |nodes: usize| headroom::has((text.len() + more) * BYTE_COST + (nodes + more) * NODE_COST);
    let is_list = |form| matches!(form, Quotes::Codes | Quotes::Chars);
    let spells_list = || {
        is_list(syntax.double_quotes) && text.contains('"')
            || is_list(syntax.back_quotes) && text.contains('`')
    };
    // Outside such lists, each node comes with a mark of its own.
    let marks = || text.bytes().filter(u8::is_ascii_punctuation).count();
    fits(text.len()) || !spells_list() && fits(marks())
}

/// The term of a tree, and a fresh variable for each of [`Tree::variables`].
pub fn term_from_tree(machine: &mut Machine, tree: &Tree) -> Outcome<(Term, Vec<Term>)> {
    machine.reserve_words(3 * tree.nodes().len())?;
    machine.expect_space(3 * tree.nodes().len() * size_of::<Term>())?;
    let variables: Vec<Term> = tree
        .variables()
        .iter()
        .map(|_| machine.heap.new_var())
        .collect();
    let mut terms = SmallVec::<[Term; 32]>::with_capacity(tree.nodes().len());
    let mut children = SmallVec::<[Term; 16]>::new();
    for (_, node) in tree.nodes() {
        if let Node::Compound(_, ids) | Node::List(ids, _) = node {
            children.clear();
            children.extend(ids.iter().map(|id| terms[id.index()]));
        }
        machine.expect_room(!machine.atoms.is_short())?;
        terms.push(match node {
            Node::Variable(variable) => variables[variable.index()],
            Node::Integer(value) => machine.heap.new_integer(value),
            Node::BigInteger(value) => machine.heap.new_big_integer(value),
            Node::Ratio(value) => machine.heap.new_ratio(&value.to_words()),
            Node::Float(value) => machine.heap.new_float(value),
            Node::Atom(name) => text_in_form(machine, name, Quotes::Atom, Term::NIL)?,
            Node::Nil => Term::NIL,
            Node::String(text) => text_in_form(machine, text, Quotes::String, Term::NIL)?,
            Node::Compound(name, _) => machine
                .heap
                .new_compound(machine.atoms.intern(name), &children),
            Node::List(_, tail) => machine.heap.new_list_onto(&children, terms[tail.index()]),
        });
    }
    Ok((terms[tree.root().index()], variables))
}

/// Reads a text that holds one term, with or without a full stop.
pub fn parse_text(machine: &mut Machine, text: &str) -> Outcome<(Term, Vec<Term>, Tree)> {
    machine.expect_room(has_space_to_read(text, 0, &machine.services[&FLAGS].syntax))?;
    let tree = parse_term(text, &machine.services[&FLAGS].syntax)
        .map_err(|error| reading_error(machine, &error))?;
    let (term, variables) = term_from_tree(machine, &tree)?;
    Ok((term, variables, tree))
}

/// A number as read.
pub fn new_number(machine: &mut Machine, number: &Numeral) -> Term {
    match number {
        Numeral::Integer(value) => machine.heap.new_integer(*value),
        Numeral::BigInteger(value) => machine.heap.new_big_integer(value),
        Numeral::Ratio(value) => machine.heap.new_ratio(&value.to_words()),
        Numeral::Float(value) => machine.heap.new_float(*value),
    }
}

/// Throws `syntax_error(Message)`.
pub fn syntax_error(machine: &mut Machine, message: &str) -> Stop {
    let message = machine.atoms.intern(message);
    errors::error(machine, atom!("syntax_error"), &[message.term()])
}

/// Throws what the reader reported.
pub fn reading_error(machine: &mut Machine, error: &SyntaxError) -> Stop {
    match error.kind {
        ErrorKind::TooLarge => errors::resource_error(machine, atom!("term_size")),
        ErrorKind::Malformed | ErrorKind::UnexpectedEnd => syntax_error(machine, &error.message),
    }
}
