//! Reads the signatures of exports, and finds their predicates.

use std::collections::BTreeSet;
use std::fmt;

use ferrolog_core::modules::{Indicator, USER};
use ferrolog_loader::{Clause, Diagnostic, Diagnostics, LoadedProgram, Origin};
use ferrolog_syntax::{Node, NodeId, Syntax, Tree, parse_term};
use proc_macro2::Ident;

use crate::error::Error;
use crate::infer::EntryMode;
use crate::names;
use crate::prolog::{Link, Name};

/// The longest tuple that the runtime converts to.
const MOST_RESULTS: usize = 12;
const MOST_LIST_DEPTH: usize = 16;
/// The functions that every program has.
const RESERVED: [&str; 2] = ["engine", "engine_with"];
const EXAMPLE: &str = "a signature looks like `path(+atom, -list(int))`; \
    the types are atom, string, bool, int, float, term and list(Type)";

/// An export as the build script wrote it.
#[derive(Clone, Debug)]
pub struct Request {
    pub function: Option<String>,
    pub signature: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Atom,
    String,
    Bool,
    Int,
    Float,
    Term,
}

pub struct Argument {
    pub is_input: bool,
    pub scalar: Scalar,
    /// How many lists are around the scalar.
    pub depth: usize,
    /// The variable that stands here in a head, if any does.
    pub variable: Option<String>,
}

pub struct Export {
    pub function: Ident,
    pub predicate: Indicator,
    pub arguments: Vec<Argument>,
    /// Where the first clause is.
    pub place: Option<String>,
}

impl Export {
    pub fn entry_mode(&self) -> EntryMode {
        EntryMode {
            name: label(&self.predicate),
            inputs: self.arguments.iter().map(|it| it.is_input).collect(),
        }
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scalar = match self.scalar {
            Scalar::Atom => "atom",
            Scalar::String => "string",
            Scalar::Bool => "bool",
            Scalar::Int => "int",
            Scalar::Float => "float",
            Scalar::Term => "term",
        };
        let mode = if self.is_input { '+' } else { '-' };
        let (open, close) = ("list(".repeat(self.depth), ")".repeat(self.depth));
        write!(formatter, "{mode}{open}{scalar}{close}")
    }
}

/// What is wrong with an export, and what to do about it.
struct Fault(String, String);

fn malformed(cause: impl Into<String>) -> Fault {
    Fault(cause.into(), EXAMPLE.into())
}

/// The exports, or every fault in them.
pub fn resolve(requests: &[Request], loaded: &LoadedProgram) -> Result<Vec<Export>, Error> {
    let mut taken = BTreeSet::from(RESERVED.map(String::from));
    let (mut exports, mut errors) = (Vec::new(), Diagnostics::default());
    for request in requests {
        match resolve_one(request, loaded, &mut taken) {
            Ok(export) => exports.push(export),
            Err(Fault(cause, help)) => {
                let message = format!("cannot export `{}`: {cause}", request.signature);
                errors.0.push(Diagnostic::error(message).help(help));
            }
        }
    }
    if errors.is_empty() {
        Ok(exports)
    } else {
        Err(Error::input(errors.to_string()))
    }
}

fn resolve_one(
    request: &Request,
    loaded: &LoadedProgram,
    taken: &mut BTreeSet<String>,
) -> Result<Export, Fault> {
    let tree = parse_term(&request.signature, &Syntax::new(loaded.dialect));
    let tree = tree.map_err(|error| malformed(error.message))?;
    let (module, head) = match tree.node(tree.root()) {
        Node::Compound(":", &[module, head]) => match tree.node(module) {
            Node::Atom(module) => (Some(module), head),
            _ => return Err(malformed("the module is not an atom")),
        },
        _ => (None, tree.root()),
    };
    let (name, nodes) = match tree.node(head) {
        Node::Atom(name) => (name, &[][..]),
        Node::Compound("/", _) => return Err(malformed("it gives no modes and types")),
        Node::Compound(name, nodes) => (name, nodes),
        _ => return Err(malformed("it does not name a predicate")),
    };
    let arguments = nodes.iter().enumerate().map(|(index, &node)| {
        let cause = || format!("argument {} is not `+` or `-` and a type", index + 1);
        argument(&tree, node).ok_or_else(|| malformed(cause()))
    });
    let mut arguments: Vec<Argument> = arguments.collect::<Result<_, _>>()?;
    if arguments.iter().filter(|it| !it.is_input).count() > MOST_RESULTS {
        let cause = format!("it has more than {MOST_RESULTS} results");
        return Err(Fault(cause, "gather them in a list or a term".into()));
    }
    let predicate = find(module, &Indicator::new(USER, name, arguments.len()), loaded)?;
    let clauses = loaded.predicates.get(&predicate);
    let clauses = clauses.map_or(&[][..], |it| &it.clauses);
    for (index, argument) in arguments.iter_mut().enumerate() {
        argument.variable = clauses.iter().find_map(|it| head_variable(it, index));
    }
    let function = request.function.clone();
    let place = clauses.first().and_then(Clause::place);
    Ok(Export {
        function: claim(function.unwrap_or_else(|| names::identifier(name)), taken)?,
        predicate,
        arguments,
        place: place.map(|(file, line)| format!("{file}:{line}")),
    })
}

fn argument(tree: &Tree, node: NodeId) -> Option<Argument> {
    let Node::Compound(mode @ ("+" | "-"), &[mut node]) = tree.node(node) else {
        return None;
    };
    let mut depth = 0;
    while let Node::Compound("list", &[element]) = tree.node(node)
        && depth < MOST_LIST_DEPTH
    {
        (node, depth) = (element, depth + 1);
    }
    let scalar = match tree.node(node) {
        Node::Atom("atom") => Scalar::Atom,
        Node::Atom("string") => Scalar::String,
        Node::Atom("bool") => Scalar::Bool,
        Node::Atom("int") => Scalar::Int,
        Node::Atom("float") => Scalar::Float,
        Node::Atom("term") => Scalar::Term,
        _ => return None,
    };
    Some(Argument {
        is_input: mode == "+",
        scalar,
        depth,
        variable: None,
    })
}

fn head_variable(clause: &Clause, index: usize) -> Option<String> {
    let Node::Compound(_, arguments) = clause.term.node(clause.parts().0) else {
        return None;
    };
    let Node::Variable(variable) = clause.term.node(*arguments.get(index)?) else {
        return None;
    };
    let name = &clause.term.variables()[variable.index()].name;
    (!name.starts_with('_')).then(|| name.to_string())
}

/// `module:name`, or a name of `user` by itself.
fn label(key: &Indicator) -> String {
    let (module, name) = (Name::new(&key.module), Name::new(&key.name));
    Link { module, name }.label()
}

/// The program's predicate. One in `user` wins over those of modules.
fn find(
    module: Option<&str>,
    wanted: &Indicator,
    loaded: &LoadedProgram,
) -> Result<Indicator, Fault> {
    let own = loaded.predicates.iter();
    let own = own.filter_map(|(key, it)| (it.origin == Origin::User).then_some(key));
    let has_name =
        |key: &&Indicator| key.name == wanted.name && module.is_none_or(|it| it == key.module);
    let namesakes = own.chain(&loaded.dynamic).filter(has_name);
    let (fitting, others): (Vec<_>, Vec<_>) = namesakes.partition(|it| it.arity == wanted.arity);
    let listed = |keys: &[&Indicator]| {
        let keys = keys
            .iter()
            .map(|it| format!("`{}/{}`", label(it), it.arity));
        keys.collect::<Vec<_>>().join(" and ")
    };
    let undefined = format!("the program does not define `{wanted}`");
    match fitting[..] {
        [only] => Ok(only.clone()),
        _ if fitting.contains(&wanted) => Ok(wanted.clone()),
        [] if others.is_empty() => Err(Fault(
            undefined,
            format!("if its clauses arrive at run time, declare `:- dynamic({wanted}).`"),
        )),
        [] => Err(Fault(undefined, format!("it has {}", listed(&others)))),
        _ => Err(Fault(
            format!("the program has {}", listed(&fitting)),
            "put the module first, as in `module:name(+atom)`".into(),
        )),
    }
}

/// The identifier of a function, raw if it is a keyword.
fn claim(name: String, taken: &mut BTreeSet<String>) -> Result<Ident, Fault> {
    let help = "choose another name with `export_as`".to_owned();
    let name = name.trim_start_matches("r#");
    // `gen` is a keyword since the 2024 edition only, so syn accepts it.
    let plain = syn::parse_str(name).ok().filter(|_| name != "gen");
    let Some(identifier) = plain.or_else(|| syn::parse_str(&format!("r#{name}")).ok()) else {
        return Err(Fault(format!("`{name}` cannot name a Rust function"), help));
    };
    if !taken.insert(name.to_owned()) {
        return Err(Fault(format!("there is a function `{name}` already"), help));
    }
    Ok(identifier)
}
