//! Declarations take effect as they are read; any other directive goes to the start-up log.

use std::sync::Arc;

use ferrolog_syntax::{Dialect, Node, NodeId, Quotes, Syntax, parse_term};

use super::{Entry, Host, Interruption, Repeat, Session, Unit, Written};
use crate::declarations::{file_name, indicator, members, meta_template, operators};
use crate::diagnostics::Diagnostic;
use crate::loaded::Indicator;
use crate::modules::Context;
use crate::source::SourceFile;
use crate::terms::Terms;
use crate::{checks, system};

impl Session<'_> {
    pub(super) fn add_directive(&mut self, unit: &mut Unit, term: &Written, mut goal: NodeId) {
        // In `:- dynamic(a/1), op(700, xfx, to), go.` the declarations count as such.
        while let Some([first, rest]) = term.tree.parts(goal, ",") {
            if !self.declaration(unit, term, first) {
                for later in members(&term.tree, rest) {
                    self.define_operators(term, later);
                }
                return self.run_directive(term.part(goal));
            }
            goal = rest;
        }
        if !self.declaration(unit, term, goal) {
            self.run_directive(term.part(goal));
        }
    }

    fn run_directive(&mut self, directive: Written) {
        let runs_now = match self.host {
            Host::Running(_) => true,
            Host::Build(_) => self.may_change_syntax && self.effects(&directive).only_sets_syntax(),
        };
        self.entries.push(Entry::Directive(directive));
        if runs_now {
            self.catch_up();
        }
    }

    /// Acts on a declaration; false for any other goal.
    fn declaration(&mut self, unit: &mut Unit, term: &Written, goal: NodeId) -> bool {
        let tree = &term.tree;
        let Some((name, arguments)) = tree.callable(goal) else {
            let is_list = matches!(tree.node(goal), Node::List(..) | Node::Nil);
            return is_list && self.load_each(term, goal, Repeat::Always, None, false);
        };
        let module = term.context.name();
        if self.modules.defines(module, name, arguments.len()) {
            return false;
        }
        match (name, arguments) {
            ("dynamic" | "thread_local" | "discontiguous" | "multifile" | "public", &[list]) => {
                self.declare_each(term, list, name);
            }
            // Its options concern tabling and threads.
            ("dynamic", &[list, _]) => self.declare_each(term, list, name),
            ("meta_predicate", &[heads]) => self.declare_meta(term, heads),
            ("initialization", &[goal]) => self.initializations.push(term.part(goal)),
            ("initialization", &[goal, when]) => match tree.node(when) {
                Node::Atom("main") => self.main_goal = Some(term.part(goal)),
                Node::Atom("now") => self.run_directive(term.part(goal)),
                _ => self.initializations.push(term.part(goal)),
            },
            ("op", [_, _, _]) => {
                if !self.define_operators(term, goal) {
                    return false;
                }
                if !unit.is_module {
                    self.entries.push(Entry::Setting(term.part(goal)));
                }
            }
            ("set_prolog_flag", &[flag, value]) => {
                let setting = (tree.node(flag), tree.node(value));
                return self.set_flag(unit, setting, term.part(goal));
            }
            ("style_check", &[change]) => {
                if let Some((sign, &[style])) = tree.callable(change) {
                    match tree.node(style) {
                        Node::Atom("singleton") => unit.warns_of_singletons = sign == "+",
                        Node::Atom("discontiguous") => unit.warns_of_scattering = sign == "+",
                        _ => {}
                    }
                }
            }
            ("expects_dialect", &[dialect]) => self.expect_dialect(tree.node(dialect)),
            ("module", &[name, exports] | &[name, exports, _]) => {
                self.open_module(unit, term, name, exports);
            }
            ("include", &[file]) => match source_name(term, file) {
                Some(name) => {
                    if let Some(path) = self.locate(&name, &term.place(file)) {
                        self.include(unit, &path, term.place(file));
                    }
                }
                None => self.report(checks::expected("a file's name", term.place(file))),
            },
            ("consult" | "reconsult", &[files]) | ("load_files", &[files] | &[files, _]) => {
                return self.load_each(term, files, Repeat::Always, None, false);
            }
            ("ensure_loaded" | "use_module" | "autoload" | "reexport", &[files]) => {
                return self.load_each(term, files, Repeat::Never, None, name == "reexport");
            }
            ("use_module" | "autoload" | "reexport", &[file, imports]) => {
                let passes_on = name == "reexport";
                return self.load_each(term, file, Repeat::Never, Some(imports), passes_on);
            }
            ("table", [_]) => self.report(checks::tabling(term.place(goal))),
            ("foreign" | "use_foreign_library", [_] | [_, _]) => {
                let error = Diagnostic::error("predicates written in C are not supported");
                let help = "register a Rust closure as the predicate, on an embedded engine";
                self.report(error.at(term.place(goal)).help(help.to_owned()));
            }
            // These advise other systems' compilers, and change no answer.
            ("mode" | "det" | "module_transparent" | "volatile" | "ensure_linked", [_])
            | ("license" | "encoding" | "require" | "noprofile" | "built_in", [] | [_]) => {}
            _ => return false,
        }
        true
    }

    /// Applies a well-formed `op/3`. Any other is left to raise its error when it runs.
    pub(super) fn define_operators(&mut self, term: &Written, goal: NodeId) -> bool {
        operators(&term.tree, goal).is_some_and(|(priority, specifier, names)| {
            let mut define = |name| self.syntax.operators.define(priority, specifier, name);
            names.into_iter().all(|name| define(name).is_ok())
        })
    }

    /// Has start-up repeat a change of syntax, given as the text of a goal.
    pub(super) fn log_setting(&mut self, goal: &str, file: &Arc<SourceFile>) {
        if let Ok(tree) = parse_term(goal, &Syntax::new(Dialect::Gnu)) {
            let (file, context) = (Arc::clone(file), Arc::new(Context::user()));
            self.entries.push(Entry::Setting(Written {
                tree,
                file,
                context,
            }));
        }
    }

    fn set_flag(&mut self, unit: &mut Unit, setting: (Node, Node), goal: Written) -> bool {
        match setting {
            (Node::Atom("double_quotes"), Node::Atom(value)) => {
                let Some(quotes) = Quotes::from_name(value) else {
                    return false;
                };
                self.syntax.double_quotes = quotes;
                self.entries.push(Entry::Setting(goal));
                true
            }
            (Node::Atom("singleton_warning"), Node::Atom(value)) => {
                unit.warns_of_singletons = value == "on";
                true
            }
            _ => false,
        }
    }

    fn expect_dialect(&mut self, name: Node) {
        let Node::Atom(name) = name else { return };
        match (Dialect::from_name(name), &self.host) {
            (Some(dialect), Host::Running(_)) => self.syntax.set_dialect(dialect),
            (Some(dialect), Host::Build(_)) if dialect != self.syntax.dialect => {
                self.interruption = Some(Interruption::Dialect(dialect));
            }
            _ => {}
        }
    }

    fn declare_each(&mut self, term: &Written, list: NodeId, property: &str) {
        let tree = &term.tree;
        let mut pending = vec![(list, Context::clone(&term.context))];
        while let Some((id, context)) = pending.pop() {
            let (module, id) = tree.unqualified(id);
            let context = module.map_or(context, |module| self.modules.context(&module));
            match tree.node(id) {
                Node::Compound("as", &[inner, _]) => pending.push((inner, context)),
                Node::Compound(",", [_, _]) | Node::List(..) | Node::Nil => {
                    let members = members(tree, id).into_iter().rev();
                    pending.extend(members.map(|member| (member, context.clone())));
                }
                _ => self.declare_one(term, id, &context, property),
            }
        }
    }

    fn declare_one(&mut self, term: &Written, id: NodeId, context: &Context, property: &str) {
        let place = term.place(id);
        let Some((name, arity)) = indicator(&term.tree, id) else {
            // Other systems report this and carry on, and programs rely on it.
            let message = format!("`{property}` takes predicates written as `name/arity`");
            return self.report(Diagnostic::warning(message).at(place));
        };
        if system::is_protected(name, arity) {
            let key = Indicator::new(name, arity);
            let message = format!("`{key}` is an ISO built-in, so it cannot be {property}");
            return self.refuse(key, Diagnostic::error(message).at(place));
        }
        let Some(key) = self.declare(context, name, arity, place) else {
            return;
        };
        let definition = self.definitions.entry(key.clone()).or_default();
        match property {
            "discontiguous" => definition.is_discontiguous = true,
            "multifile" => {
                definition.is_multifile = true;
                self.history.multifile.insert(key);
            }
            "public" => drop(self.modules.public.insert(key)),
            _ => self.make_dynamic(&key),
        }
    }

    fn declare_meta(&mut self, term: &Written, heads: NodeId) {
        for head in members(&term.tree, heads) {
            let (module, head) = term.tree.unqualified(head);
            let Some((name, template)) = meta_template(&term.tree, head) else {
                return self.report(checks::expected(
                    "a head like `map(2, ?, ?)`",
                    term.place(head),
                ));
            };
            let module = module.as_deref().unwrap_or(term.context.name());
            let defined = &mut self.modules.get_or_create(module).defined;
            defined.insert(Indicator::new(name, template.len()), template);
        }
    }
}

/// The name of a file, which double quotes may have turned into codes.
pub(super) fn source_name(term: &Written, id: NodeId) -> Option<String> {
    match term.tree.node(id) {
        Node::List(..) => term.tree.text(id),
        _ => file_name(&term.tree, id),
    }
}
