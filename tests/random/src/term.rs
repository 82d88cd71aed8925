//! Terms as trees that are easy to edit, and that print as source text.

use std::fmt::{self, Write};

use ferrolog_syntax::{Dialect, Node, NodeId, Reader, Syntax, Tree, parse_term, quote_atom};

const INFIX: [&str; 29] = [
    ":-", "-->", ",", ";", "->", "*->", "=", "\\=", "==", "\\==", "@<", "@>", "@=<", "@>=", "=..",
    "is", "<", ">", "=<", ">=", "=:=", "=\\=", "+", "-", "*", "/", "//", "mod", ":",
];
const CONS: &str = ".";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Variable(String),
    Number(String),
    /// An atom, if it has no arguments.
    Compound(String, Vec<Term>),
}

/// The term that some text spells.
#[macro_export]
macro_rules! term {
    ($($format:tt)*) => { $crate::term::Term::parse(&format!($($format)*)) };
}

/// The terms of a file, less those that do not parse.
pub fn read_all(text: &str) -> Vec<Term> {
    let (mut reader, syntax) = (Reader::new(text), Syntax::new(Dialect::Gnu));
    let trees = std::iter::from_fn(|| reader.next_term(&syntax)).flatten();
    trees
        .map(|tree| Term::from_tree(&tree, tree.root()))
        .collect()
}

impl Term {
    pub fn parse(text: &str) -> Term {
        thread_local!(static SYNTAX: Syntax = const { Syntax::new(Dialect::Gnu) });
        let tree = SYNTAX.with(|syntax| parse_term(text, syntax));
        let tree = tree.unwrap_or_else(|error| panic!("{text}: {error}"));
        Term::from_tree(&tree, tree.root())
    }

    fn from_tree(tree: &Tree, id: NodeId) -> Term {
        let all = |ids: &[NodeId]| ids.iter().map(|&id| Term::from_tree(tree, id)).collect();
        match tree.node(id) {
            Node::Variable(variable) => {
                Term::Variable(tree.variables()[variable.index()].name.clone())
            }
            Node::Integer(value) => Term::Number(value.to_string()),
            Node::BigInteger(value) => Term::Number(value.to_string()),
            Node::Ratio(value) => Term::Number(value.to_string()),
            Node::Float(value) => {
                let text = format!("{value:?}");
                Term::Number(if text.contains('.') {
                    text
                } else {
                    text.replace('e', ".0e")
                })
            }
            Node::Atom(name) | Node::String(name) => Term::atom(name),
            Node::Nil => Term::atom("[]"),
            Node::Compound(name, arguments) => Term::Compound(name.into(), all(arguments)),
            Node::List(elements, tail) => {
                Term::list_onto(all(elements), Term::from_tree(tree, tail))
            }
        }
    }

    pub fn atom(name: &str) -> Term {
        Term::new(name, Vec::new())
    }

    pub fn new(name: &str, arguments: Vec<Term>) -> Term {
        Term::Compound(name.into(), arguments)
    }

    pub fn list(elements: Vec<Term>) -> Term {
        Term::list_onto(elements, Term::atom("[]"))
    }

    pub fn list_onto(elements: Vec<Term>, tail: Term) -> Term {
        let cell = |tail, head| Term::new(CONS, vec![head, tail]);
        elements.into_iter().rfold(tail, cell)
    }

    /// The name and arguments; no name for a variable or a number.
    pub fn parts(&self) -> (&str, &[Term]) {
        match self {
            Term::Compound(name, arguments) => (name, arguments),
            _ => ("", &[]),
        }
    }

    /// The term and all within it, parents first.
    pub fn subterms(&self) -> Vec<&Term> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(term) = pending.pop() {
            found.push(term);
            pending.extend(term.parts().1.iter().rev());
        }
        found
    }

    /// The argument positions that lead to each of [`Term::subterms`].
    pub fn paths(&self) -> Vec<Vec<usize>> {
        let below = self
            .parts()
            .1
            .iter()
            .enumerate()
            .flat_map(|(position, argument)| {
                let paths = argument.paths().into_iter();
                paths.map(move |path| [vec![position], path].concat())
            });
        [Vec::new()].into_iter().chain(below).collect()
    }

    pub fn at(&self, path: &[usize]) -> &Term {
        path.iter()
            .fold(self, |term, &position| &term.parts().1[position])
    }

    pub fn at_mut(&mut self, path: &[usize]) -> &mut Term {
        path.iter().fold(self, |term, &position| match term {
            Term::Compound(_, arguments) => &mut arguments[position],
            leaf => leaf,
        })
    }

    /// The named variables, each once, from the left.
    pub fn variables(&self) -> Vec<Term> {
        let mut variables = Vec::new();
        for term in self.subterms() {
            if matches!(term, Term::Variable(name) if name != "_") && !variables.contains(term) {
                variables.push(term.clone());
            }
        }
        variables
    }

    pub fn mentions(&self, names: &[&str]) -> bool {
        self.subterms()
            .iter()
            .any(|term| names.contains(&term.parts().0))
    }

    pub fn has_floats(&self) -> bool {
        let is_float = |term: &&Term| matches!(term, Term::Number(text) if text.contains('.'));
        self.subterms().iter().any(is_float)
    }

    pub fn renamed(&self, rename: &impl Fn(&str) -> String) -> Term {
        let Term::Compound(name, arguments) = self else {
            return self.clone();
        };
        Term::Compound(
            rename(name),
            arguments.iter().map(|it| it.renamed(rename)).collect(),
        )
    }

    fn is_infix(&self) -> bool {
        matches!(self.parts(), (name, [_, _]) if INFIX.contains(&name))
    }

    /// As text that can stand in any argument or next to any operator.
    fn write_closed(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_open = match self {
            Term::Number(text) => text.starts_with('-'),
            Term::Compound(name, arguments) if arguments.is_empty() => {
                let is_operator = ["is", "mod", "rem", "div", "xor", "dynamic", "table"];
                name.starts_with(ferrolog_syntax::is_graphic) || is_operator.contains(&&**name)
            }
            _ => self.is_infix(),
        };
        out.write_str(if is_open { "(" } else { "" })?;
        self.write_open(out)?;
        out.write_str(if is_open { ")" } else { "" })
    }

    /// As an argument, or a goal of a conjunction.
    fn write_argument(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_tight = self.is_infix() && INFIX[6..].contains(&self.parts().0);
        if is_tight || matches!(self, Term::Number(_)) {
            self.write_open(out)
        } else {
            self.write_closed(out)
        }
    }

    fn write_open(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, arguments) = match self {
            Term::Variable(text) | Term::Number(text) => return out.write_str(text),
            Term::Compound(name, arguments) => (name.as_str(), arguments.as_slice()),
        };
        match (name, arguments) {
            ("[]", []) => out.write_str("[]"),
            (CONS, [_, _]) => self.write_list(out),
            (":-", [directive]) => write!(out, ":- {directive}"),
            ("," | ":-" | "->" | "*->" | ";", [left, right]) => {
                // Each of these binds tighter than the next, and all group to the right.
                let rank = |name: &str| {
                    [",", "->", "*->", ";", ":-"]
                        .iter()
                        .position(|&it| it == name)
                };
                let write = |side: &Term, out: &mut fmt::Formatter<'_>, is_right: bool| {
                    let inner = side.parts().0;
                    let is_tighter = rank(inner) < rank(name) && !(inner == "->" && name == "*->");
                    if side.is_infix() && (is_tighter || (is_right && inner == name)) {
                        side.write_open(out)
                    } else {
                        side.write_argument(out)
                    }
                };
                write(left, out, false)?;
                write!(out, "{}{name} ", if name == "," { "" } else { " " })?;
                write(right, out, true)
            }
            (_, [left, right]) if self.is_infix() => {
                left.write_closed(out)?;
                write!(out, " {name} ")?;
                right.write_closed(out)
            }
            _ => {
                out.write_str(&quote_atom(name, Dialect::Gnu))?;
                for (position, argument) in arguments.iter().enumerate() {
                    out.write_str(if position == 0 { "(" } else { ", " })?;
                    argument.write_argument(out)?;
                }
                out.write_str(if arguments.is_empty() { "" } else { ")" })
            }
        }
    }

    fn write_list(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rest, mut separator) = (self, "[");
        while let (CONS, [head, tail]) = rest.parts() {
            out.write_str(separator)?;
            head.write_argument(out)?;
            (rest, separator) = (tail, ", ");
        }
        if *rest != Term::atom("[]") {
            out.write_char('|')?;
            rest.write_argument(out)?;
        }
        out.write_char(']')
    }
}

/// `{}` can stand anywhere in a larger text; `{:#}` is a whole clause or goal.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if out.alternate() {
            self.write_open(out)
        } else {
            self.write_closed(out)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Term;

    #[test]
    fn what_is_printed_reads_back() {
        for text in [
            "p([X, -1|T], (<)) :- ( a, b -> c ; d *-> e ; f ), X is -1 - (2 - 1.0e308), \\+ g",
            "a :- ((b ; c) ; d), ((e, f), g), ((h -> i) *-> j), x = (y :- z)",
        ] {
            let term = Term::parse(text);
            assert_eq!(Term::parse(&format!("{term:#}")), term);
            assert_eq!(Term::parse(&format!("f({term})")).parts().1, [term]);
        }
    }
}
