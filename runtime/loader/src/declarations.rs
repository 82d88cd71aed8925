//! Reads the arguments of declarations. The runtime's build script includes this file too.

use ferrolog_syntax::{Node, NodeId, Specifier, Tree};

/// The members of a conjunction or of a list, nested in any way.
pub fn members(tree: &Tree, id: NodeId) -> Vec<NodeId> {
    let (mut pending, mut found) = (vec![id], Vec::new());
    while let Some(id) = pending.pop() {
        match tree.node(id) {
            Node::Compound(",", &[first, rest]) => pending.extend([rest, first]),
            Node::List(elements, tail) => {
                pending.push(tail);
                pending.extend(elements.iter().rev());
            }
            Node::Nil => {}
            _ => found.push(id),
        }
    }
    found
}

/// The name and arity that `Name/Arity` or `Name//Arity` stands for.
pub fn indicator(tree: &Tree, id: NodeId) -> Option<(&str, usize)> {
    let (name, arity, hidden) = match tree.node(id) {
        Node::Compound("/", &[name, arity]) => (name, arity, 0),
        Node::Compound("//", &[name, arity]) => (name, arity, 2),
        _ => return None,
    };
    match (tree.node(name), tree.node(arity)) {
        (Node::Atom(name), Node::Integer(arity)) => {
            Some((name, usize::from(u16::try_from(arity).ok()?) + hidden))
        }
        _ => None,
    }
}

/// A name, with its module if it has one.
type Qualified<'tree> = (Option<&'tree str>, &'tree str);

/// The priority, specifier and names of a well-formed `op/3`.
pub fn operators(tree: &Tree, id: NodeId) -> Option<(u16, Specifier, Vec<Qualified<'_>>)> {
    let Node::Compound("op", &[priority, specifier, names]) = tree.node(id) else {
        return None;
    };
    let (Node::Integer(priority), Node::Atom(specifier)) =
        (tree.node(priority), tree.node(specifier))
    else {
        return None;
    };
    let split = |id| match tree.node(id) {
        Node::Compound(":", &[module, inner]) if let Node::Atom(module) = tree.node(module) => {
            (Some(module), inner)
        }
        _ => (None, id),
    };
    let (outer, names) = split(names);
    let (mut names, last) = tree.list_parts(names);
    if names.is_empty() {
        names.push(last);
    } else if tree.node(last) != Node::Nil {
        return None;
    }
    let names = names
        .into_iter()
        .map(split)
        .map(|(module, name)| match tree.node(name) {
            Node::Atom(name) => Some((module.or(outer), name)),
            _ => None,
        });
    Some((
        u16::try_from(priority)
            .ok()
            .filter(|&value| value <= 1200)?,
        Specifier::from_name(specifier)?,
        names.collect::<Option<_>>()?,
    ))
}

/// The name in a `meta_predicate` head, and a character for each argument: a digit, `^`, `:`,
/// `/` for a grammar body, or a mode such as `?`.
pub fn meta_template(tree: &Tree, id: NodeId) -> Option<(&str, String)> {
    let (name, arguments) = tree.callable(id)?;
    let template = arguments.iter().map(|&argument| match tree.node(argument) {
        Node::Integer(extra @ 0..=9) => char::from(b'0' + extra as u8),
        Node::Atom("^") => '^',
        Node::Atom(":") => ':',
        Node::Atom("//") => '/',
        Node::Atom("+") => '+',
        Node::Atom("-") => '-',
        Node::Atom("*") => '*',
        _ => '?',
    });
    Some((name, template.collect()))
}

/// The text of a file's name, which may be written `folder/file`.
pub fn file_name(tree: &Tree, mut id: NodeId) -> Option<String> {
    let segment = |id| match tree.node(id) {
        Node::Atom(name) | Node::String(name) => Some(name.to_owned()),
        Node::Integer(number) => Some(number.to_string()),
        _ => None,
    };
    let mut segments = Vec::new();
    while let Node::Compound("/", &[folder, last]) = tree.node(id) {
        segments.push(segment(last)?);
        id = folder;
    }
    segments.push(segment(id)?);
    segments.reverse();
    Some(segments.join("/"))
}
