//! Declarations take effect as they are read; any other directive goes to the start-up log.

use std::sync::Arc;

use ferrolog_core::database::DynamicOption;
use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::{Dialect, Node, NodeId, Quotes, Syntax, parse_term};

use super::imports::Load;
use super::search::{Found, shipped_path};
use super::{Host, Interruption, Repeat, Session, Unit};
use crate::declarations::{indicator, members, meta_template, operators};
use crate::diagnostics::Diagnostic;
use crate::source::SourceFile;
use crate::terms::Terms;
use crate::written::{Context, Entry, Written};
use crate::{checks, system};

impl Session<'_> {
    pub(super) fn add_directive(&mut self, unit: &mut Unit, term: &Written, mut goal: NodeId) {
        // In `:- dynamic(a/1), op(700, xfx, to), go.` the declarations count as such.
        while let Some([first, rest]) = term.tree.parts(goal, ",") {
            if !self.declaration(unit, term, first) {
                for later in members(&term.tree, rest) {
                    if !self.is_guest || super::guests::is_harmless(term, later) {
                        self.define_operators(term, later);
                    }
                }
                return self.run_directive(term.part(goal));
            }
            goal = rest;
        }
        if !self.declaration(unit, term, goal) {
            self.run_directive(term.part(goal));
        }
    }

    pub(super) fn run_directive(&mut self, directive: Written) {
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
    pub(super) fn declaration(&mut self, unit: &mut Unit, term: &Written, goal: NodeId) -> bool {
        if self.is_guest && !super::guests::is_harmless(term, goal) {
            return self.refuses_declaration(term, goal);
        }
        let tree = &term.tree;
        let Some((name, arguments)) = tree.callable(goal) else {
            let is_list = matches!(tree.node(goal), Node::List(..) | Node::Nil);
            return is_list && self.load_each(term, goal, Load::AGAIN);
        };
        if self
            .names()
            .defines(&Indicator::new(term.module(), name, arguments.len()))
        {
            return false;
        }
        match (name, arguments) {
            (":", [_, _]) => {
                let (Some(module), inner) = tree.unqualified(goal) else {
                    return false;
                };
                let inner = term.part(inner).in_module(&module);
                return self.declaration(unit, &inner, inner.tree.root());
            }
            (
                "dynamic" | "thread_local" | "discontiguous" | "multifile" | "public"
                | "module_transparent" | "export" | "import",
                &[list],
            ) => {
                self.declare_each(term, list, name);
                self.watch_if_incremental(term, goal, name);
            }
            ("dynamic", &[list, options]) => {
                self.declare_each(term, list, name);
                self.declare_as(term, list, options);
                self.watch_if_incremental(term, goal, name);
            }
            ("meta_predicate", &[heads]) => self.declare_meta(term, heads),
            ("initialization", &[goal]) => self.initializations.push(term.part(goal)),
            ("initialization", &[goal, when]) => match tree.node(when) {
                Node::Atom("main") => self.main_goal = Some(term.part(goal)),
                Node::Atom("now") => self.run_directive(term.part(goal)),
                Node::Atom("after_load" | "program") => self.initializations.push(term.part(goal)),
                Node::Atom("prepare_state" | "restore_state" | "restore") => {
                    let message = "this goal never runs, since Ferrolog has no saved states";
                    self.report(Diagnostic::warning(message).at(term.place(when)));
                }
                Node::Variable(_) => return false,
                _ => self.report(checks::expected(
                    "`now`, `after_load`, `program` or `main`",
                    term.place(when),
                )),
            },
            ("op", [_, _, _]) => {
                if !self.define_operators(term, goal) {
                    return false;
                }
                // The image has the operators of modules, and start-up repeats those of `user`.
                let has_qualifier = tree
                    .nodes()
                    .any(|(_, it)| matches!(it, Node::Compound(":", _)));
                if self.modules.source() == USER || has_qualifier {
                    self.entries.push(Entry::Setting(term.part(goal)));
                }
            }
            ("set_prolog_flag", &[flag, value]) => {
                let setting = (tree.node(flag), tree.node(value));
                return self.set_flag(setting, term.part(goal));
            }
            ("style_check" | "no_style_check", &[changes]) => {
                let is_set = |change| {
                    let (style, is_on) = match tree.callable(change) {
                        Some((sign @ ("+" | "-"), &[style])) => (style, sign == "+"),
                        _ if name == "no_style_check" => (change, false),
                        _ => return false,
                    };
                    matches!(tree.node(style), Node::Atom(style) if self.history.styles.set(style, is_on))
                };
                if !members(tree, changes).into_iter().all(is_set) {
                    return false;
                }
                self.entries.push(Entry::Setting(term.part(goal)));
            }
            ("expects_dialect", &[dialect]) => self.expect_dialect(tree.node(dialect)),
            ("module", &[name, exports] | &[name, exports, _]) => {
                self.open_module(unit, term, name, exports);
            }
            ("include", &[file]) => match self.locate(term, file) {
                Some(Found::File(path)) => self.include(unit, &path, term.place(file)),
                Some(_) => self.report(checks::expected("a file's name", term.place(file))),
                None => {}
            },
            ("consult" | "reconsult" | "load_files", &[files]) => {
                return self.load_each(term, files, Load::AGAIN);
            }
            ("load_files", &[files, options]) => {
                return self
                    .load_options(term, options)
                    .is_some_and(|load| self.load_each(term, files, load));
            }
            (
                "ensure_loaded" | "use_module" | "autoload" | "reexport",
                &[files, ref imports @ ..],
            ) if imports.len() < 2 => {
                let load = Load {
                    repeat: Repeat::Never,
                    selection: imports.first().copied(),
                    passes_on: name == "reexport",
                    ..Load::AGAIN
                };
                return self.load_each(term, files, load);
            }
            // Loading one of Ferrolog's libraries cannot raise, and later clauses may need its operators.
            ("catch", &[load, _, _]) if is_shipped_import(term, load) => {
                return self.declaration(unit, term, load);
            }
            ("det", &[list]) => self.declare_det(unit, term, list),
            ("table", &[list]) => self.declare_tables(unit, term, list, false),
            // One that loads C only under a condition has those predicates undefined.
            ("use_foreign_library", [_] | [_, _]) if self.is_borrowed(&term.context.source) => {}
            ("foreign" | "use_foreign_library", [_] | [_, _]) => {
                let error = Diagnostic::error("predicates written in C are not supported");
                let help = "register a Rust closure as the predicate, on an embedded engine";
                self.report(error.at(term.place(goal)).help(help.to_owned()));
            }
            ("encoding", &[name]) => self.expect_encoding(term, name),
            // These advise other systems' compilers, and change no answer.
            ("mode" | "volatile" | "ensure_linked", [_])
            | ("license", [_, _] | [_, _, _])
            | ("predicate_options", [_, _, _])
            | ("license" | "require" | "noprofile", [] | [_]) => {}
            ("built_in" | "built_in_fd", [] | [_]) => {
                let message =
                    format!("`{name}` has no effect: the predicates stay the program's own");
                self.report(Diagnostic::warning(message).at(term.place(goal)));
            }
            _ => return false,
        }
        true
    }

    /// Applies a well-formed `op/3`. Any other is left to raise its error when it runs.
    pub(super) fn define_operators(&mut self, term: &Written, goal: NodeId) -> bool {
        operators(&term.tree, goal).is_some_and(|(priority, specifier, names)| {
            names.into_iter().all(|(module, name)| {
                let module = module.unwrap_or(self.modules.source()).to_owned();
                let operator = (priority, specifier, name.into());
                self.modules
                    .define_operator(&mut self.syntax, &module, operator)
                    .is_ok()
            })
        })
    }

    /// Has start-up repeat a change of syntax, given as the text of a goal.
    pub(super) fn log_setting(&mut self, goal: &str, file: &Arc<SourceFile>) {
        if let Ok(tree) = parse_term(goal, &Syntax::new(Dialect::default())) {
            let (module, source) = (USER.into(), file.name().into());
            let (file, context) = (Arc::clone(file), Arc::new(Context { module, source }));
            self.entries.push(Entry::Setting(Written {
                tree,
                file,
                context,
            }));
        }
    }

    fn set_flag(&mut self, setting: (Node, Node), goal: Written) -> bool {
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
                self.history.styles.set("singleton", value == "on")
            }
            _ => false,
        }
    }

    fn expect_dialect(&mut self, name: Node) {
        let Node::Atom(name) = name else { return };
        match (Dialect::from_name(name), &self.host) {
            (Some(dialect), Host::Running(_)) => self.change_dialect(dialect),
            (Some(dialect), Host::Build(_)) if dialect != self.syntax.dialect => {
                self.interruption = Some(Interruption::Dialect(dialect));
            }
            _ => {}
        }
    }

    pub(super) fn change_dialect(&mut self, dialect: Dialect) {
        let source = self.set_source_module(USER);
        self.syntax.set_dialect(dialect);
        self.set_source_module(&source);
    }

    fn declare_each(&mut self, term: &Written, list: NodeId, property: &str) {
        for (module, id) in qualified_members(term, list) {
            match term.tree.node(id) {
                Node::Compound("as", &[inner, options]) => {
                    let term = &term.clone().in_module(&module);
                    self.declare_each(term, inner, property);
                    self.declare_as(term, inner, options);
                }
                _ => self.declare_one(term, id, &module, property),
            }
        }
    }

    /// The options of `dynamic/2`, or those after `as`.
    fn declare_as(&mut self, term: &Written, list: NodeId, options: NodeId) {
        let tree = &term.tree;
        for option in members(tree, options) {
            let Some((name, values)) = tree.callable(option) else {
                continue;
            };
            let value = match values.first().map(|&it| tree.node(it)) {
                None => Some("true"),
                Some(Node::Atom(value)) => Some(value),
                Some(_) => None,
            };
            match DynamicOption::of(name, value) {
                Some(DynamicOption::Multifile | DynamicOption::Discontiguous) => {
                    self.declare_each(term, list, name)
                }
                Some(DynamicOption::Local) => self.declare_each(term, list, "thread_local"),
                Some(DynamicOption::Incremental | DynamicOption::Idle) => {}
                None if matches!(name, "/" | "//") => {
                    let message = "this predicate is not declared: it stands where options do";
                    let help = "put the predicates in a list".to_owned();
                    self.report(
                        Diagnostic::warning(message)
                            .at(term.place(option))
                            .help(help),
                    );
                }
                None => {
                    let message = format!("this declaration does not take the option `{name}`");
                    self.report(Diagnostic::error(message).at(term.place(option)));
                }
            }
        }
    }

    /// Has the declaration run as well, since only the database can watch a predicate.
    fn watch_if_incremental(&mut self, term: &Written, goal: NodeId, property: &str) {
        let goal = term.part(goal);
        let is_option = |(_, node)| {
            matches!(
                node,
                Node::Atom("incremental") | Node::Compound("incremental", _)
            )
        };
        if property == "dynamic" && goal.tree.nodes().any(is_option) {
            self.run_directive(goal);
        }
    }

    fn declare_one(&mut self, term: &Written, id: NodeId, module: &str, property: &str) {
        let place = term.place(id);
        let Some((name, arity)) = indicator(&term.tree, id) else {
            // Other systems report this and carry on, and programs rely on it.
            let message = format!("`{property}` takes predicates written as `name/arity`");
            return self.report(Diagnostic::warning(message).at(place));
        };
        if system::is_protected(name, arity) {
            let key = Indicator::new(USER, name, arity);
            let message = format!("`{key}` is an ISO built-in, so it cannot be {property}");
            return self.refuse(key, Diagnostic::error(message).at(place));
        }
        let key = Indicator::new(module, name, arity);
        match property {
            "export" => return self.export(module, [key.signature()]),
            "import" => return self.import_one(term.module(), key.signature(), key, Some(&place)),
            "module_transparent" => {
                self.modules.declare(&key).is_transparent = true;
                return self.entries.push(Entry::Relink(key));
            }
            _ => {}
        }
        let Some(key) = self.declare(key, place) else {
            return;
        };
        match property {
            "discontiguous" => self.modules.declare(&key).is_discontiguous = true,
            "multifile" => self.modules.declare(&key).is_multifile = true,
            "public" => self.modules.declare(&key).is_public = true,
            _ if self.tabled.contains_key(&key) => {
                return self.report(checks::tabled_and_dynamic(&key, term.place(id)));
            }
            "thread_local" => {
                self.make_dynamic(&key);
                // Only the database can keep a predicate apart for each thread.
                let mut goal = term.part(id).in_module(module);
                let root = goal.tree.root();
                let root = goal.tree.compound(property, &[root], root);
                return self.run_directive(goal.part(root));
            }
            _ => return self.make_dynamic(&key),
        }
        self.entries.push(Entry::Declared(key));
    }

    fn declare_meta(&mut self, term: &Written, heads: NodeId) {
        for (module, head) in qualified_members(term, heads) {
            let Some((name, template)) = meta_template(&term.tree, head) else {
                return self.report(checks::expected(
                    "a head like `map(2, ?, ?)`",
                    term.place(head),
                ));
            };
            let key = Indicator::new(module, name, template.len());
            if !self.is_compiled(&key) {
                self.modules.declare(&key).meta = template;
                self.entries.push(Entry::Relink(key));
            }
        }
    }
}

fn is_shipped_import(term: &Written, goal: NodeId) -> bool {
    matches!(term.tree.callable(goal), Some(("use_module" | "ensure_loaded", &[file, ..])) if shipped_path(term, file).is_some())
}

/// The members of a conjunction or a list, each with the module that it is read in.
pub(super) fn qualified_members(term: &Written, list: NodeId) -> Vec<(String, NodeId)> {
    let (mut pending, mut found) = (vec![(term.module().to_owned(), list)], Vec::new());
    while let Some((outer, id)) = pending.pop() {
        let (module, id) = term.tree.unqualified(id);
        let module = module.unwrap_or(outer);
        match term.tree.node(id) {
            // Double quotes may have turned the name of a file into codes.
            Node::List(..) if term.tree.text(id).is_some() => found.push((module, id)),
            Node::Compound(",", [_, _]) | Node::List(..) | Node::Nil => {
                let members = members(&term.tree, id).into_iter().rev();
                pending.extend(members.map(|member| (module.clone(), member)));
            }
            _ => found.push((module, id)),
        }
    }
    found
}
