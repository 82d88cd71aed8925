//! Translates rules written with `=>`, whose heads match without binding the caller's terms.
//!
//! `p([X|_], X), guard => body` becomes
//! `p(A, B) :- nonvar(A), A = [X|_], B == X, guard, !, body`, and a last clause raises
//! `existence_error(matching_rule, Goal)`.

use ferrolog_syntax::{Node, NodeId, Span, Tree};
use rustc_hash::FxHashSet;

use super::declarations::members;
use super::terms::{Malformed, Rewritten, Terms, variable_of};

/// The clause for `left => body`, where `left` is a head and perhaps a guard.
pub(super) fn translate_rule(tree: &mut Tree, left: NodeId, body: NodeId) -> Rewritten<NodeId> {
    let (head, guards) = match tree.parts(left, ",") {
        Some([head, guard]) => (head, members(tree, guard)),
        None => (left, Vec::new()),
    };
    let (module, plain) = tree.unqualified(head);
    let (name, patterns) = tree.callable(plain).ok_or(Malformed::NotCallable(plain))?;
    let (name, patterns) = (name.to_owned(), patterns.to_vec());
    let mut matcher = Matcher::default();
    let arguments = matcher.stand_ins(tree, &patterns);
    matcher.finish(tree);

    // A guard that starts with `Argument = Pattern` names a part of the head.
    let mut guards = guards.into_iter().peekable();
    while let Some([subject, pattern]) = guards.peek().and_then(|&guard| tree.parts(guard, "="))
        && arguments
            .iter()
            .any(|&id| variable_of(tree, id).is_some() && tree.node(id) == tree.node(subject))
        && variable_of(tree, pattern).is_none()
    {
        matcher.pending.push((subject, pattern));
        matcher.finish(tree);
        guards.next();
    }

    let mut goals = matcher.goals;
    goals.extend(guards);
    goals.push(tree.compound("!", &[], left));
    let goals = goals.into_iter().rev();
    let body = goals.fold(body, |rest, goal| tree.compound(",", &[goal, rest], goal));
    let mut head = tree.compound(&name, &arguments, plain);
    if let Some(module) = module {
        head = tree.qualified(&module, head);
    }
    Ok(tree.compound(":-", &[head, body], left))
}

/// The clause that follows the last rule of a predicate.
pub(super) fn no_match_clause(name: &str, arity: usize, span: Span) -> Tree {
    let mut tree = Tree::empty(span);
    let arguments: Vec<_> = (0..arity).map(|_| tree.new_variable("_", span)).collect();
    let head = tree.new_compound(name, &arguments, span);
    let kind = tree.new_compound("matching_rule", &[], span);
    let formal = tree.new_compound("existence_error", &[kind, head], span);
    let context = tree.new_variable("_", span);
    let error = tree.new_compound("error", &[formal, context], span);
    let throw = tree.new_compound("throw", &[error], span);
    let clause = tree.new_compound(":-", &[head, throw], span);
    tree.extract(clause)
}

#[derive(Default)]
struct Matcher {
    seen: FxHashSet<ferrolog_syntax::VariableId>,
    /// Variables that have yet to be matched with their patterns.
    pending: Vec<(NodeId, NodeId)>,
    goals: Vec<NodeId>,
}

impl Matcher {
    /// A distinct variable for each pattern.
    fn stand_ins(&mut self, tree: &mut Tree, patterns: &[NodeId]) -> Vec<NodeId> {
        let first = self.pending.len();
        let mut variables = Vec::new();
        for &pattern in patterns {
            if variable_of(tree, pattern).is_some_and(|variable| self.seen.insert(variable)) {
                variables.push(pattern);
            } else {
                variables.push(tree.variable(pattern));
                self.pending.push((tree.root(), pattern));
            }
        }
        self.pending[first..].reverse();
        variables
    }

    fn finish(&mut self, tree: &mut Tree) {
        while let Some((subject, pattern)) = self.pending.pop() {
            let skeleton = match tree.node(pattern) {
                Node::Compound(name, patterns) => {
                    let (name, patterns) = (name.to_owned(), patterns.to_vec());
                    let arguments = self.stand_ins(tree, &patterns);
                    tree.compound(&name, &arguments, pattern)
                }
                Node::List(elements, tail) => {
                    let (first, more) = (elements[0], elements[1..].to_vec());
                    let rest = tree.list(&more, Some(tail), pattern);
                    let cell = self.stand_ins(tree, &[first, rest]);
                    tree.list(&cell[..1], Some(cell[1]), pattern)
                }
                _ => {
                    let test = tree.compound("==", &[subject, pattern], pattern);
                    self.goals.push(test);
                    continue;
                }
            };
            self.goals.extend([
                tree.compound("nonvar", &[subject], pattern),
                tree.compound("=", &[subject, skeleton], pattern),
            ]);
        }
    }
}
