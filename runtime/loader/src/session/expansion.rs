//! Takes a term from the source through `term_expansion/2`, the translation of grammar and
//! `=>` rules, and `goal_expansion/2`.

use std::sync::Arc;

use ferrolog_core::modules::is_library;
use ferrolog_syntax::Leniency;
use ferrolog_syntax::{EMPTY_COMPOUND, Node, Span, Tree};

use super::clauses::Form;
use super::guests::GUEST_MODULE;
use super::{Session, Unit};
use crate::source::SourceFile;
use crate::terms::{Terms, with_children};
use crate::written::Written;
use crate::{checks, dots, grammar, matching};

impl Session<'_> {
    pub(super) fn add_source_term(&mut self, unit: &mut Unit, term: Written) {
        let Some(term) = self.expand_quotations(term) else {
            return;
        };
        let count = self.entries.len();
        let expansion = self.expand_with("term_expansion", "$expand_term", &term);
        self.note_logged_changes(unit, count);
        match expansion {
            Some(expansion) => self.add_expansion(unit, &expansion),
            None => {
                if self.history.styles.has("singleton") && !unit.in_unit_tests {
                    let previous = self.previous_clause(unit).map(|(_, clause)| clause);
                    let warnings = checks::singletons(&term, previous);
                    self.diagnostics.extend(warnings);
                }
                self.translate(unit, term, true);
            }
        }
    }

    pub(super) fn expand_end_of_file(&mut self, unit: &mut Unit, file: &Arc<SourceFile>) {
        let span = Span::new(file.text().len(), file.text().len());
        let mut tree = Tree::empty(span);
        tree.new_compound("end_of_file", &[], span);
        let (file, context) = (Arc::clone(file), Arc::clone(&unit.context));
        let end = Written {
            tree,
            file,
            context,
        };
        if let Some(expansion) = self.expand_with("term_expansion", "$expand_term", &end) {
            self.add_expansion(unit, &expansion);
        }
    }

    /// Adds each term of a list.
    fn add_expansion(&mut self, unit: &mut Unit, list: &Written) {
        for id in list.tree.list_parts(list.tree.root()).0 {
            if list.tree.node(id) != Node::Atom("end_of_file") {
                self.translate(unit, list.part(id), false);
            }
        }
    }

    fn translate(&mut self, unit: &mut Unit, mut term: Written, is_as_written: bool) {
        // A program of another dialect that declares the operator gives it a meaning of its own.
        let has_matching_rules = match self.syntax.dialect.choices().matching_rules {
            Leniency::Always => true,
            Leniency::WhereObvious => self.syntax.operators.infix("=>").is_none(),
            Leniency::Never => false,
        };
        term = with_plain_head(term);
        let tree = &mut term.tree;
        let (translated, form) = match tree.node(tree.root()) {
            Node::Compound("-->", &[head, body]) => (
                Some(grammar::translate_rule(
                    tree,
                    self.syntax.dialect,
                    head,
                    body,
                )),
                Form::Grammar,
            ),
            Node::Compound("=>", &[left, body]) if has_matching_rules => (
                Some(matching::translate_rule(tree, left, body)),
                Form::Matching,
            ),
            _ => (None, Form::Plain),
        };
        match translated {
            Some(Ok(clause)) => term = term.part(clause),
            Some(Err(malformed)) => return self.report(checks::malformed(&term, malformed)),
            None => {}
        }
        let count = self.entries.len();
        term = self.expand_goals(term);
        self.note_logged_changes(unit, count);
        term = self.expand_guards(term);
        self.note_changes(unit, &term);
        match term.tree.node(term.tree.root()) {
            Node::Compound(":-" | "?-", &[goal]) => self.add_directive(unit, &term, goal),
            // `[file].` on its own loads the file, as at the toplevel.
            Node::List(..) if is_as_written => self.add_directive(unit, &term, term.tree.root()),
            // A clause for another module, such as a hook, is none of the unit's.
            _ if unit.in_unit_tests && term.tree.parts::<2>(term.parts().0, ":").is_none() => {
                self.add_unit_clause(&term)
            }
            _ => self.add_clause(unit, term, form, is_as_written),
        }
    }

    fn expand_dots(&self, mut term: Written) -> Written {
        let is_dot = |(_, node)| matches!(node, Node::Compound("$dot", [_, _]));
        if !self.syntax.dialect.choices().has_dicts || !term.tree.nodes().any(is_dot) {
            return term;
        }
        let (root, module) = (term.tree.root(), &term.context.module);
        let templates = |_: &mut Tree, name: &str, arity| {
            self.names().lookup(module, name, arity).meta.to_string()
        };
        let expanded = dots::expand_clause(&mut term.tree, root, &templates);
        term.part(expanded)
    }

    /// Rewrites the dots, lambdas and goals of a clause or a directive.
    fn expand_goals(&mut self, term: Written) -> Written {
        let term = self.expand_dots(term);
        if !matches!(
            term.tree.node(term.tree.root()),
            Node::Compound(":-" | "?-", _)
        ) {
            return term;
        }
        let term = self.localise_parameters(term);
        self.expand_with("goal_expansion", "$expand_clause", &term)
            .unwrap_or(term)
    }

    /// What the hooks of this name make of a term, if they change it.
    fn expand_with(&mut self, hook: &str, driver: &str, term: &Written) -> Option<Written> {
        let mut hooks = self.names().hooks(term.module(), hook);
        // The host's hooks are for its own sources.
        hooks.retain(|it| !self.is_guest || it.module == GUEST_MODULE || is_library(&it.module));
        if hooks.is_empty() || self.interruption.is_some() {
            return None;
        }
        let tree = self.call_expander(driver, &hooks, term, &format!("{hook}/2"))?;
        Some(term.with(tree))
    }
}

/// A clause or a rule for `f()` is one for `f`.
fn with_plain_head(mut term: Written) -> Written {
    let (root, tree) = (term.tree.root(), &mut term.tree);
    let mut parts = match tree.node(root) {
        Node::Compound(":-" | "-->" | "=>", &[head, body]) => [head, body],
        Node::Compound(EMPTY_COMPOUND, &[name]) => return term.part(name),
        _ => return term,
    };
    parts[0] = tree.without_empty_brackets(parts[0]);
    match with_children(tree, root, &parts) {
        same if same == root => term,
        clause => term.part(clause),
    }
}
