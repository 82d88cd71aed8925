//! `:- det` and `$`. Both become calls of `'$det'(Goal, Name/Arity, Declaration)`.
//!
//! A declared predicate becomes one clause that calls a worker so; its own clauses go to that.

use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::{Node, NodeId, Numeral, Tree};

use super::directives::qualified_members;
use super::{Session, Unit};
use crate::declarations::indicator;
use crate::diagnostics::Diagnostic;
use crate::terms::{Terms, children, with_children};
use crate::written::{Entry, Written};
use crate::{checks, system};

fn checked(tree: &mut Tree, goal: NodeId, key: &Indicator, declaration: &str) -> NodeId {
    let arity = tree.new_number(Numeral::Integer(key.arity as i64), tree.span(goal));
    let name = tree.compound(&key.name, &[], goal);
    let mut subject = tree.compound("/", &[name, arity], goal);
    if key.module != USER {
        subject = tree.qualified(&key.module, subject);
    }
    let declaration = tree.compound(declaration, &[], goal);
    tree.compound("$det", &[goal, subject, declaration], goal)
}

fn wrapper(declaration: &Written, key: &Indicator, worker: &Indicator) -> Written {
    let span = declaration.tree.span(declaration.tree.root());
    let mut tree = Tree::empty(declaration.tree.clause_span());
    let arguments =
        Vec::from_iter((1..=key.arity).map(|it| tree.new_variable(&format!("A{it}"), span)));
    let [head, goal] = [key, worker].map(|it| tree.new_compound(&it.name, &arguments, span));
    let body = checked(&mut tree, goal, key, "property");
    let clause = tree.new_compound(":-", &[head, body], span);
    declaration
        .with(tree.extract(clause))
        .in_module(&key.module)
}

impl Session<'_> {
    pub(super) fn declare_det(&mut self, unit: &mut Unit, term: &Written, list: NodeId) {
        for (module, id) in qualified_members(term, list) {
            match indicator(&term.tree, id) {
                Some((name, arity)) => {
                    _ = unit
                        .deterministic
                        .insert(Indicator::new(module, name, arity), term.part(id))
                }
                None => self.report(checks::expected("`name/arity`", term.place(id))),
            }
        }
    }

    /// At the end of a file, when its declared predicates have all their clauses.
    pub(super) fn add_determinism_checks(&mut self, unit: &mut Unit) {
        for (key, declaration) in std::mem::take(&mut unit.deterministic) {
            let place = declaration.place(declaration.tree.root());
            let is_transparent = self
                .modules
                .declared(&key)
                .is_some_and(|it| it.is_transparent);
            let is_closed = !is_transparent && !self.takes_any_clauses(&key);
            let positions = self
                .definitions
                .get(&key)
                .filter(|it| !it.is_forgotten)
                .map(|it| it.clauses.clone());
            let Some(positions) = positions.filter(|it| is_closed && !it.is_empty()) else {
                let message = format!("`det` does not check `{key}`");
                let help = "it applies to a static predicate of this file that is neither multifile nor transparent";
                self.report(Diagnostic::warning(message).at(place).help(help.to_owned()));
                continue;
            };
            let worker = Indicator::new(&*key.module, format!("{} det", key.name), key.arity);
            let Some(worker) = self.declare(worker, place) else {
                continue;
            };
            self.modules.declare(&key).is_det = true;
            let clause = |position: usize| match &self.entries[position] {
                Entry::Clause(_, clause) => Some(clause.clone()),
                _ => None,
            };
            let own = Vec::from_iter(positions.into_iter().filter_map(clause));
            let wrapper = vec![wrapper(&declaration, &key, &worker)];
            for (key, clauses) in [(worker, own), (key, wrapper)] {
                self.restart(&key);
                for clause in clauses {
                    self.definitions
                        .entry(key.clone())
                        .or_default()
                        .clauses
                        .push(self.entries.len());
                    self.entries.push(Entry::Clause(key.clone(), clause));
                }
            }
        }
    }

    /// `$` is a cut, after which the rest of its conjunction must succeed exactly once.
    pub(super) fn expand_guards(&self, mut term: Written) -> Written {
        let is_guard = |term: &Written, goal| term.tree.node(goal) == Node::Atom("$");
        let ((head, body), root) = (term.parts(), term.tree.root());
        let Some(body) = body.filter(|_| term.goals().into_iter().any(|it| is_guard(&term, it)))
        else {
            return term;
        };
        let (module, plain) = term.tree.unqualified(head);
        let Some((name, arguments)) = term.tree.callable(plain) else {
            return term;
        };
        if self.names().visible(term.module(), "$", 0).is_some() {
            return term;
        }
        let key = Indicator::new(
            module.as_deref().unwrap_or(term.module()),
            name,
            arguments.len(),
        );
        let (mut pending, mut done) = (vec![(body, false)], Vec::new());
        while let Some((id, has_parts_done)) = pending.pop() {
            let parts = children(&term.tree, id);
            if has_parts_done {
                let mut new = done.split_off(done.len() - 2);
                if is_guard(&term, parts[0]) && term.tree.parts::<2>(id, ",").is_some() {
                    new[1] = checked(&mut term.tree, new[1], &key, "guard");
                }
                done.push(with_children(&mut term.tree, id, &new));
            } else if matches!(term.tree.node(id), Node::Compound(name, [_, _]) if system::is_control(name, 2))
            {
                pending.extend([(id, true), (parts[1], false), (parts[0], false)]);
            } else {
                done.push(if is_guard(&term, id) {
                    term.tree.compound("!", &[], id)
                } else {
                    id
                });
            }
        }
        let clause = with_children(&mut term.tree, root, &[head, done[0]]);
        term.part(clause)
    }
}
