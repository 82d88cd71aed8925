//! How terms pass through built-ins. Those that are not listed make their arguments unknown.

use ferrolog_core::builtin::{Builtin, Implementation, Property, Reach};
use ferrolog_core::text::ArgumentUse;
use ferrolog_loader::{HOOKS, MetaArgument};
use ferrolog_syntax::{Node, NodeId, Tree};

use super::Analysis;
use super::classes::{CONS, Place, UNKNOWN};
use super::goals::{Site, Use};

/// They bind nothing but numbers, and are not marked as binding nothing.
const TESTS_AND_ARITHMETIC: [&str; 29] = [
    "==", "\\==", "@<", "@>", "@=<", "@>=", "\\=", "=@=", "\\=@=", "is", "=:=", "=\\=", "<", ">",
    "=<", ">=", "between", "succ", "plus", "var", "nonvar", "atom", "number", "integer", "float",
    "string", "atomic", "compound", "callable",
];

/// They take a module's term and call nothing.
const REFLECTION: [&str; 4] = [
    "clause",
    "current_predicate",
    "predicate_property",
    "exists_source",
];

fn changes(builtin: &Builtin) -> bool {
    builtin.has(Property::ChangesUntilBacktracking) || builtin.has(Property::ChangesForGood)
}

/// Whether a closure of this name may change an argument of a term.
pub fn is_changer(name: &str) -> bool {
    HOOKS.builtin(name, 3).is_some_and(changes)
}

/// Whether a node is text that would call a goal, were it a format.
pub fn has_goal_directive(tree: &Tree, id: NodeId) -> bool {
    let calls =
        |text: &str| text.contains('@') && ArgumentUse::of(text).contains(&ArgumentUse::Goal);
    let character = |&item: &NodeId| match tree.node(item) {
        Node::Integer(code) => char::from_u32(code.try_into().ok()?),
        Node::Atom(text) => text.parse().ok(),
        _ => None,
    };
    match tree.node(id) {
        Node::Atom(text) | Node::String(text) => calls(text),
        Node::List(items, _) => calls(&String::from_iter(items.iter().filter_map(character))),
        _ => false,
    }
}

impl<'a> Analysis<'a> {
    pub(super) fn builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Place],
        site: Site<'a>,
    ) -> Option<()> {
        match (builtin.name, arguments) {
            (_, &[_, term, value, ..]) if changes(builtin) => {
                let argument = self.classes.any_argument(term);
                self.classes.unify(argument, value);
                // What a library's own goal changes is that library's affair.
                self.changed.extend((!site.is_of_library()).then_some(term));
            }
            _ if changes(builtin) => return None,
            (_, &[key, ..]) if builtin.has(Property::SelectsPart) => {
                self.written.get(&key).filter(|it| it.0 != "-")?;
                self.unseen_call("", arguments, site);
            }
            ("format", _) => {
                self.has_format = true;
                if let [sink, _, _] = *arguments {
                    self.classes.unify(sink, UNKNOWN);
                }
            }
            ("call", &[closure, ref more @ ..]) => {
                self.demand(closure, Use::Called, more.to_vec(), site);
            }
            ("^", &[_, goal]) => self.demand(goal, Use::Called, Vec::new(), site),
            (":", &[_, goal]) => {
                let module = None;
                self.demand(goal, Use::Called, Vec::new(), Site { module, ..site });
            }
            ("findall", &[template, goal, answers, ref tail @ ..]) => {
                self.gather(template, goal, answers, site);
                self.unify_all(tail, &[answers]);
            }
            ("phrase", &[body, list, ref rest @ ..]) => {
                self.classes.element(list);
                self.unify_all(rest, &[list]);
                self.demand(body, Use::Parsed, vec![list], site);
            }
            ("retract", &[clause]) => self.demand(clause, Use::Retracted, Vec::new(), site),
            ("assert" | "asserta" | "assertz", &[clause, ref reference @ ..]) => {
                self.demand(clause, Use::Stored, Vec::new(), site);
                self.unify_all(reference, &[UNKNOWN]);
                // The runtime may have a library call what that keeps, as it does at the end of a run.
                if site.is_of_library() {
                    self.classes.unify(clause, UNKNOWN);
                }
            }
            ("nb_setval" | "b_setval" | "nb_linkval", &[key, value]) if site.is_of_library() => {
                let global = self.global(key);
                self.unify_all(&[global, value], &[UNKNOWN; 2]);
            }
            _ if self.passes_data(builtin.name, arguments) => {}
            (name, _) if TESTS_AND_ARITHMETIC.contains(&name) => {}
            _ if only_looks(builtin) => {}
            (name, _) if may_run_anything(builtin) && !REFLECTION.contains(&name) => return None,
            _ => self.unseen_call(builtin.meta, arguments, site),
        }
        Some(())
    }

    fn passes_data(&mut self, name: &str, arguments: &[Place]) -> bool {
        let classes = &mut self.classes;
        let (one, other) = match (name, arguments) {
            ("=" | "copy_term" | "copy_term_nat" | "duplicate_term", &[one, other]) => (one, other),
            ("compare", &[order, _, _]) => (order, UNKNOWN),
            ("arg", &[_, term, argument]) => (classes.any_argument(term), argument),
            ("functor" | "compound_name_arity", &[term, name, _]) => {
                classes.share_name(term, name);
                return true;
            }
            ("=..", &[term, list]) => {
                let [name, parts] = classes.arguments(list, CONS);
                return self.passes_data("compound_name_arguments", &[term, name, parts]);
            }
            ("compound_name_arguments", &[term, name, parts]) => {
                classes.share_name(term, name);
                (classes.any_argument(term), classes.element(parts))
            }
            ("sort" | "msort" | "keysort", &[.., list, sorted])
            | ("$count_cells", &[list, _, sorted]) => {
                classes.element(list);
                (list, sorted)
            }
            ("$fixed_length" | "$open_length", &[list, _]) => {
                classes.element(list);
                return true;
            }
            ("strip_module", &[term, module, plain]) => {
                classes.unify(module, UNKNOWN);
                self.allow_qualifier(term);
                (term, plain)
            }
            ("nb_current", &[key, value]) => {
                classes.unify(key, UNKNOWN);
                (self.global(key), value)
            }
            ("nb_setval" | "b_setval" | "nb_linkval" | "nb_getval" | "b_getval", &[key, value]) => {
                (self.global(key), value)
            }
            _ => return false,
        };
        self.classes.unify(one, other);
        true
    }

    fn global(&mut self, key: Place) -> Place {
        match self.written.get(&key) {
            Some(&(name, _)) => self.classes.arguments::<1>(self.globals, name)[0],
            None => self.classes.any_argument(self.globals),
        }
    }

    fn gather(&mut self, template: Place, goal: Place, answers: Place, site: Site<'a>) {
        let answer = self.classes.element(answers);
        self.classes.unify(answer, template);
        self.demand(goal, Use::Called, Vec::new(), site);
    }

    /// Stands in for the library predicates whose clauses would make their arguments unknown.
    pub(super) fn library_shortcut(
        &mut self,
        name: &str,
        arguments: &[Place],
        site: Site<'a>,
    ) -> bool {
        match (name, arguments) {
            ("must_be" | "is_of_type", [_, _]) => {}
            ("bagof" | "setof", &[template, goal, answers]) => {
                self.gather(template, goal, answers, site);
            }
            (">>", &[parameters, ref rest @ ..]) => {
                self.demand(parameters, Use::Bound, rest.to_vec(), site);
            }
            _ => return false,
        }
        self.shortcut.extend(arguments);
        true
    }

    /// A call of which only the template of meta-arguments is known.
    pub(super) fn unseen_call(&mut self, meta: &str, arguments: &[Place], site: Site<'a>) {
        for (position, &argument) in arguments.iter().enumerate() {
            let (purpose, count) = match MetaArgument::of(meta, position) {
                MetaArgument::Closure(extra) => (Use::Called, extra.into()),
                MetaArgument::Existential => (Use::Called, 0),
                MetaArgument::Grammar => (Use::Parsed, 1),
                MetaArgument::Data | MetaArgument::Qualified => {
                    self.classes.unify(argument, UNKNOWN);
                    continue;
                }
            };
            self.demand(argument, purpose, vec![UNKNOWN; count], site);
        }
    }
}

fn only_looks(builtin: &Builtin) -> bool {
    builtin.has(Property::BindsNothing)
        && !matches!(builtin.implementation, Implementation::Control(_))
}

/// Whether it loads a source, or calls a goal that it is not given as one.
fn may_run_anything(builtin: &Builtin) -> bool {
    matches!(builtin.implementation, Implementation::Control(_))
        && !builtin.meta.contains('0')
        && (builtin.meta.contains(':') || builtin.reach == Reach::World)
        && !matches!(builtin.name, "sleep" | "$await")
}
