//! What an executable with a main goal can reach, so that it need link nothing else.
//!
//! A program is *closed* if it shows every goal that it calls, and loads no source. It can then
//! reach only what its own text names, and what the library predicates so named do. Any other
//! program may build a goal from text, and keeps everything.

use std::collections::BTreeSet;

use ferrolog_core::builtin::{Builtin, Property};
use ferrolog_core::hooks::{Layer, Provider};
use ferrolog_core::modules::{Indicator, USER};
use ferrolog_core::text::ArgumentUse;
use ferrolog_syntax::{Node, NodeId, Tree};

use super::codec::Decoder;
use super::image::{Image, Step};
use super::library::Library;
use super::loaded::{LoadedProgram, MetaArgument};
use super::resolve::{Reference, library_clauses, resolve_clause};
use super::terms::Terms;
use super::{HOOKS, UNIFY_HOOK, consulting, help, layers, start_up};

/// The layers that are linked whole or not at all, by their names in [`layers`].
static WHOLE_LAYERS: [(&str, &Layer); 3] = [
    ("CORE", &layers::CORE),
    ("FD", &layers::FD),
    ("TABLING", &layers::TABLING),
];

/// What the runtime itself calls, if a program has the first name.
const CALLED_FOR: [(&str, &str); 2] = [
    ("at_halt", "$run_halt_goals"),
    ("error_message", "$own_error_text"),
];

/// The parts of the system that a closed program needs.
pub struct Parts {
    /// Each with its name in [`layers`].
    pub layers: Vec<(&'static str, &'static Layer)>,
    pub chosen: Vec<&'static Builtin>,
}

impl Parts {
    /// Whether the program may read from a stream.
    pub fn reads(&self) -> bool {
        self.chosen.iter().any(|it| it.has(Property::Reads))
    }
}

/// Each clause or goal that is not compiled, as a clause, with the module that it is read in.
pub fn started_up(program: &LoadedProgram, goal: &Tree) -> Vec<(String, Tree)> {
    let image = Image::new(&program.image);
    let as_clause = |mut goal: Tree| {
        let root = goal.root();
        let head = goal.compound("true", &[], root);
        let clause = goal.compound(":-", &[head, root], root);
        (USER.to_owned(), goal.extract(clause))
    };
    let mut log = Decoder(image.log);
    let steps = std::iter::from_fn(|| Step::decode(&mut log)).filter_map(|step| match step {
        Step::Dynamic(_) => None,
        Step::Clause(module, clause) => Some((module, clause)),
        Step::Run(goal, ..) => Some(as_clause(goal)),
    });
    let goals = image.main_goal().into_iter().chain([goal.clone()]);
    steps.chain(goals.map(as_clause)).collect()
}

fn add_names(tree: &Tree, names: &mut BTreeSet<String>) {
    for (_, node) in tree.nodes() {
        if let Node::Atom(name) | Node::Compound(name, _) = node
            && !names.contains(name)
        {
            names.insert(name.to_owned());
        }
    }
}

/// The names in what is [`started_up`], from which all runs start.
pub fn starting_names(start: &[(String, Tree)]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (_, tree) in start {
        add_names(tree, &mut names);
    }
    names
}

/// What a program needs to run a goal, given the built-ins that its generated code looks up by
/// name; `None` if it is not closed.
pub fn parts(program: &LoadedProgram, goal: &Tree, looked_up: &BTreeSet<String>) -> Option<Parts> {
    let image = Image::new(&program.image);
    let statics = image.predicates().flat_map(|(key, _)| {
        let clauses = image.clauses(&key).into_iter().flat_map(Decoder::trees);
        clauses.map(move |it| (key.module.clone(), it))
    });
    let mut reach = Reach {
        names: looked_up.clone(),
        ..Reach::default()
    };
    for (module, clause) in statics.chain(started_up(program, goal)) {
        add_names(&clause, &mut reach.names);
        let resolved = resolve_clause(clause.clone(), &module, program.namespace.names(), false);
        if resolved.calls_variable
            || resolved
                .references
                .iter()
                .any(|it| hides_goals(it, &clause))
        {
            return None;
        }
        resolved
            .references
            .into_iter()
            .for_each(|it| reach.follow(it));
    }
    for (_, called) in CALLED_FOR
        .iter()
        .filter(|it| reach.names.contains(it.0))
        .collect::<Vec<_>>()
    {
        reach.names.insert((*called).to_owned());
    }
    reach.close();
    if reach.loads {
        return None;
    }
    let is_named = |builtin: &&Builtin| reach.names.contains(builtin.name);
    let is_needed = |(name, layer): &(&str, &Layer)| {
        *name == "CORE" || layer.builtins().any(|it| is_named(&it))
    };
    let is_chosen = |&builtin: &&'static Builtin| {
        is_listed(start_up::TABLE, builtin) || is_named(&builtin) && !needs_everything(builtin)
    };
    let others = layers::BUILTINS.builtins().chain(layers::LOADER.builtins());
    Some(Parts {
        layers: WHOLE_LAYERS.into_iter().filter(is_needed).collect(),
        chosen: others.filter(is_chosen).collect(),
    })
}

/// Whether it loads sources or reads the manual. Its name alone does not link it.
fn needs_everything(builtin: &Builtin) -> bool {
    is_listed(consulting::TABLE, builtin) || is_listed(help::TABLE, builtin)
}

fn is_listed(table: &[&Builtin], builtin: &Builtin) -> bool {
    table.iter().any(|&it| std::ptr::eq(it, builtin))
}

/// Whether the system may call a program's predicate of this name without being told to.
pub fn may_be_hook(name: &str) -> bool {
    const STEMS: [&str; 7] = [
        "hook",
        "portray",
        "message",
        "expansion",
        "attribute",
        "exception",
        "search_path",
    ];
    STEMS.iter().any(|it| name.contains(it))
}

/// Whether a goal may run, store or ask about goals that the text does not show.
fn hides_goals(reference: &Reference, clause: &Tree) -> bool {
    let is_plain = |id: NodeId| match clause.node(clause.unqualified(id).1) {
        Node::Variable(_) => false,
        Node::Compound(":-" | "/" | "//" | ":" | ",", _) | Node::List(..) => {
            let part = clause.extract(id);
            part.nodes().all(|it| !matches!(it.1, Node::Variable(_)))
        }
        _ => true,
    };
    let arguments = reference.arguments(clause);
    let is_format = reference.name == "format";
    let hides = |position: usize| match MetaArgument::of(&reference.target.meta, position) {
        MetaArgument::Data => false,
        MetaArgument::Qualified if is_format => {
            let text = arguments.get(position).and_then(|&it| clause.text(it));
            text.is_none_or(|it| ArgumentUse::of(&it).contains(&ArgumentUse::Goal))
        }
        MetaArgument::Qualified => !arguments.get(position).is_some_and(|&it| is_plain(it)),
        // A closure's further arguments are not there to be seen.
        _ => position >= arguments.len(),
    };
    !reference.target.is_of_program() && (0..reference.arity).any(hides)
}

#[derive(Default)]
struct Reach {
    /// Of everything that may be called.
    names: BTreeSet<String>,
    libraries: BTreeSet<Indicator>,
    pending: Vec<Indicator>,
    /// Some goal loads a source.
    loads: bool,
}

impl Reach {
    fn follow(&mut self, reference: Reference) {
        match reference.target.provider {
            Provider::Builtin(builtin) => {
                self.loads |= needs_everything(builtin);
                self.names.insert(builtin.name.to_owned());
            }
            Provider::Library => self.pending.push(reference.target.key),
            _ => {}
        }
    }

    /// Adds what the library predicates and built-ins of each name call.
    fn close(&mut self) {
        let mut seen = BTreeSet::new();
        while !self.loads && (!self.pending.is_empty() || seen.len() < self.names.len()) {
            for name in &self.names - &seen {
                let exporters = Library::all().iter().flat_map(|library| {
                    let exports = library.exports.iter().filter(|it| it.0 == name);
                    exports.map(|it| Indicator::new(library.module, it.0, it.1))
                });
                self.pending.extend(exporters);
                let properties = HOOKS
                    .builtins()
                    .filter(|it| it.name == name)
                    .flat_map(|it| it.properties);
                for property in properties {
                    if let Property::Calls(called) = property {
                        self.names.extend(called.iter().map(|&it| it.to_owned()));
                    }
                }
                seen.insert(name);
            }
            while let Some(key) = self.pending.pop() {
                self.enter(key);
            }
        }
    }

    fn enter(&mut self, key: Indicator) {
        let Some((library, packed)) = Library::find(&key).filter(|_| self.libraries.insert(key))
        else {
            return;
        };
        let (clauses, references) = library_clauses(&HOOKS, library, packed, false);
        references.into_iter().for_each(|it| self.follow(it));
        // Its own predicates may stand in data too, and its hooks are called without a goal.
        let mut named = BTreeSet::from([UNIFY_HOOK, "attribute_goals"].map(str::to_owned));
        clauses.iter().for_each(|it| add_names(it, &mut named));
        let own = library
            .predicates
            .iter()
            .filter(|it| named.contains(it.name));
        self.pending
            .extend(own.map(|it| Indicator::new(library.module, it.name, it.arity)));
    }
}

#[cfg(test)]
mod tests {
    use ferrolog_syntax::{Dialect, parse_term};

    /// The layers and the chosen built-ins for `main`.
    fn needs(source: &str) -> Option<Vec<&'static str>> {
        let program = crate::load_texts(&[("test.pl", source)], Dialect::Gnu).unwrap();
        let goal = parse_term("main", &program.syntax).unwrap();
        let parts = super::parts(&program, &goal, &Default::default())?;
        Some(
            parts
                .layers
                .iter()
                .map(|it| it.0)
                .chain(parts.chosen.iter().map(|it| it.name))
                .collect(),
        )
    }

    #[test]
    fn a_closed_program_needs_what_it_and_its_libraries_name() {
        let plain =
            needs("main :- setof(X, member(X, [b, a]), L), format('~w~n', [L]), assertz(seen(L)).")
                .unwrap();
        assert!(
            plain.contains(&"sort") && plain.contains(&"format"),
            "{plain:?}"
        );
        assert!(
            ["TABLING", "FD", "REGEX", "shell", "consult"]
                .iter()
                .all(|it| !plain.contains(it)),
            "{plain:?}"
        );
        assert!(
            needs(":- table(main/0).\nmain.")
                .unwrap()
                .contains(&"TABLING")
        );
        assert!(needs("main :- X #= 1, write(X).").unwrap().contains(&"FD"));
    }

    #[test]
    fn a_program_that_may_build_a_goal_from_text_keeps_everything() {
        let uses = [
            "G",
            "call(G, 1)",
            "maplist(G, [1])",
            "assertz(G)",
            "assertz((p :- G))",
            "findall(1, m:G, _)",
            "format('~@', [G])",
            "format(G, [])",
            "predicate_property(G, _)",
            "maplist(call, [G])",
            "consult(rules)",
        ];
        for goal in uses {
            assert_eq!(needs(&format!("main :- read(G), {goal}.")), None, "{goal}");
        }
        assert_eq!(needs(":- dynamic(main/0).\nmain :- read(G), G."), None);
    }
}
