//! The terms that may reach a change in place, in a program with a main goal, and who meets them.
//!
//! Every clause that the goal can reach is run on classes of terms, in no order, as types are
//! inferred by unification. A user's predicate has one class for each parameter, and a library's
//! has new ones for each of the user's calls. So after `nb_getval(grid, G), arg(Y, G, Row)`, a change
//! of `Row` concerns only what some goal puts in that place.
//!
//! The result is no guess: it is `None` if a term that is not followed may be changed or called.

mod classes;
mod goals;
mod system;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use classes::{CONS, Class, Classes, Functor, Place, UNKNOWN};
use ferrolog_core::modules::{Indicator, USER, is_library};
use ferrolog_loader::reach::may_be_hook;
use ferrolog_loader::{LoadedProgram, Origin, Predicate, Referent};
use ferrolog_syntax::{Node, Tree};
use goals::{Demand, Site, Use};

use super::targets::{Names, is_plain};

/// The analysis gives up beyond this many, which bounds its time.
const MOST_PLACES: usize = 2_000_000;

/// Which of the user's calls a library's predicate is run for.
type Context = usize;
/// That of the user's own predicates.
const SHARED: Context = 0;

struct Analysis<'a> {
    loaded: &'a LoadedProgram,
    classes: Classes<'a>,
    /// The terms that clauses write, which are known better than their classes.
    written: BTreeMap<Place, (&'a str, Vec<Place>)>,
    parameters: BTreeMap<(&'a Indicator, Context), Vec<Place>>,
    /// The predicates whose clauses are still to be run.
    pending: Vec<(&'a Indicator, Context)>,
    contexts: usize,
    /// The static predicates of each name.
    namesakes: BTreeMap<&'a str, Vec<&'a Indicator>>,
    user_modules: BTreeSet<&'a str>,
    /// What a closure may mean in any module.
    meanings: BTreeMap<Functor<'a>, Vec<Referent>>,
    /// Uses of written terms that are still to be made.
    agenda: Vec<Demand<'a>>,
    /// Uses of classes, each with the functors that it has been made for.
    standing: Vec<(Demand<'a>, BTreeSet<Functor<'a>>)>,
    asked: BTreeSet<(Place, Use, Vec<Place>)>,
    /// A class whose functors are the dynamic predicates, and one for the global variables.
    database: Place,
    globals: Place,
    changed: Vec<Place>,
    /// The places of each clause that has been run.
    spans: Vec<(&'a Indicator, Range<Place>)>,
    /// What is given to library predicates whose clauses are not run.
    shortcut: Vec<Place>,
    /// Whether a hook may see what is printed, which is otherwise only looked at.
    has_portray: bool,
    /// Whether `format/2` is called, and whether any text has `~@`, with which it calls a goal.
    has_format: bool,
    has_goal_directive: bool,
}

/// What the user's code changes in place.
pub struct Changed<'a> {
    pub names: Names<'a>,
    /// The predicates that may have such a term, or an argument of one, anywhere in their data.
    pub met_by: BTreeSet<&'a Indicator>,
}

/// `start` has the clauses and goals that are not compiled, each with its module.
pub fn changed<'a>(loaded: &'a LoadedProgram, start: &'a [(String, Tree)]) -> Option<Changed<'a>> {
    let mut analysis = Analysis::new(loaded, start);
    for (module, clause) in start {
        let clause = analysis.read(clause);
        let (module, context) = (Some(&**module), SHARED);
        let site = Site { module, context };
        analysis.demand(clause, Use::Stored, Vec::new(), site);
    }
    for (key, source) in &loaded.predicates {
        if source.origin == Origin::User && (may_be_hook(&key.name) || is_library(&key.module)) {
            analysis.call_with_unknown(key);
        }
    }
    analysis.settle()?;
    Some(Changed {
        names: analysis.names()?,
        met_by: analysis.met_by(),
    })
}

impl<'a> Analysis<'a> {
    fn new(loaded: &'a LoadedProgram, start: &'a [(String, Tree)]) -> Self {
        let mut namesakes = BTreeMap::<&str, Vec<_>>::new();
        let mut user_modules = BTreeSet::from([USER]);
        for key in loaded.predicates.keys() {
            namesakes.entry(&key.name).or_default().push(key);
        }
        let keys = loaded.predicates.keys().chain(&loaded.dynamic);
        let modules = keys.map(|it| &*it.module);
        user_modules.extend(modules.chain(start.iter().map(|it| &*it.0)));
        user_modules.retain(|it| !is_library(it));
        let mut classes = Classes::new();
        Analysis {
            loaded,
            database: classes.new_place(),
            globals: classes.new_place(),
            classes,
            written: BTreeMap::new(),
            parameters: BTreeMap::new(),
            pending: Vec::new(),
            contexts: SHARED,
            namesakes,
            user_modules,
            meanings: BTreeMap::new(),
            agenda: Vec::new(),
            standing: Vec::new(),
            asked: BTreeSet::new(),
            changed: Vec::new(),
            spans: Vec::new(),
            shortcut: Vec::new(),
            has_portray: false,
            has_format: false,
            has_goal_directive: false,
        }
    }

    /// Gives places to a clause, and returns its own.
    fn read(&mut self, tree: &'a Tree) -> Place {
        let variables = Vec::from_iter(tree.variables().iter().map(|_| self.classes.new_place()));
        let mut places: Vec<Place> = Vec::new();
        for (id, node) in tree.nodes() {
            let place = match node {
                Node::Variable(variable) => variables[variable.index()],
                Node::Atom(name) => self.write(name, Vec::new()),
                Node::Nil => self.write("[]", Vec::new()),
                Node::Compound(name, parts) => {
                    let is_cell = parts.len() == 2 && name == self.loaded.dialect.list_functor();
                    let parts = parts.iter().map(|it| places[it.index()]).collect();
                    self.write(if is_cell { CONS } else { name }, parts)
                }
                Node::List(items, tail) => items.iter().rfold(places[tail.index()], |rest, it| {
                    self.write(CONS, vec![places[it.index()], rest])
                }),
                _ => self.classes.new_place(),
            };
            self.has_goal_directive |= system::has_goal_directive(tree, id);
            places.push(place);
        }
        places[tree.root().index()]
    }

    fn write(&mut self, name: &'a str, arguments: Vec<Place>) -> Place {
        self.has_portray |= name == "portray";
        let place = self.classes.new_term(name, arguments.clone());
        self.written.insert(place, (name, arguments));
        place
    }

    /// The parameters of a static predicate, whose clauses are run if they have not been.
    fn parameters(&mut self, key: &'a Indicator, context: Context) -> Vec<Place> {
        let context = match self.loaded.predicates[key].origin {
            Origin::User => SHARED,
            Origin::Library if context != SHARED => context,
            Origin::Library => {
                self.contexts += 1;
                self.contexts
            }
        };
        let places = self.parameters.entry((key, context)).or_insert_with(|| {
            self.pending.push((key, context));
            (0..key.arity).map(|_| self.classes.new_place()).collect()
        });
        places.clone()
    }

    fn call_with_unknown(&mut self, key: &'a Indicator) {
        for parameter in self.parameters(key, SHARED) {
            self.classes.unify(parameter, UNKNOWN);
        }
    }

    fn run_clauses(&mut self, key: &'a Indicator, context: Context) {
        let parameters = self.parameters[&(key, context)].clone();
        for clause in &self.loaded.predicates[key].clauses {
            let first = self.classes.new_place();
            let mut head = self.read(&clause.term);
            self.spans.push((key, first..self.classes.new_place()));
            if clause.parts().1.is_some() {
                let (parts, module) = (self.written[&head].1.clone(), Some(&*key.module));
                head = parts[0];
                self.demand(parts[1], Use::Called, Vec::new(), Site { module, context });
            }
            let arguments = self.written.get(&head).map(|it| it.1.clone());
            self.unify_all(&arguments.unwrap_or_default(), &parameters);
        }
    }

    fn unify_all(&mut self, some: &[Place], others: &[Place]) {
        for (&one, &other) in some.iter().zip(others) {
            self.classes.unify(one, other);
        }
    }

    fn settle(&mut self) -> Option<()> {
        while self.classes.places() < MOST_PLACES {
            if let Some(demand) = self.agenda.pop() {
                let (name, arguments) = self.written[&demand.term].clone();
                self.meet(&demand, name, arguments)?;
            } else if let Some((key, context)) = self.pending.pop() {
                self.run_clauses(key, context);
            } else if let Some(functor) = self.classes.escaped.pop() {
                self.escape(functor)?;
            } else if !self.meet_standing()? {
                return (!(self.has_format && self.has_goal_directive)).then_some(());
            }
        }
        None
    }

    /// What is not followed may be called by whatever has it.
    fn escape(&mut self, (name, given): Functor<'a>) -> Option<()> {
        for key in self.namesakes.get(name).cloned().unwrap_or_default() {
            if key.arity >= given && self.loaded.predicates[key].origin == Origin::User {
                self.call_with_unknown(key);
            }
        }
        for key in self.loaded.dynamic.iter().filter(|it| &*it.name == name) {
            self.share_with_database(name, vec![UNKNOWN; key.arity]);
        }
        (!system::is_changer(name)).then_some(())
    }

    fn met_by(&self) -> BTreeSet<&'a Indicator> {
        // A variable that lives in a changed term changes along with it.
        let classes = self.changed.iter().filter_map(|&it| self.classes.class(it));
        let parts = classes.flat_map(Class::arguments);
        let changing = parts.chain(self.changed.iter().copied());
        let holders = self
            .classes
            .holders(changing.chain(self.has_portray.then_some(UNKNOWN)));
        let holds = |place: Place| holders.contains(&self.classes.find(place));
        let meeting = self
            .spans
            .iter()
            .filter(|it| Place::within(&it.1).any(holds));
        let is_given = self.shortcut.iter().copied().any(holds);
        let is_of_library = |it: &(_, &Predicate)| is_given && it.1.origin == Origin::Library;
        let libraries = self.loaded.predicates.iter().filter(is_of_library);
        meeting
            .map(|it| it.0)
            .chain(libraries.map(|it| it.0))
            .collect()
    }

    fn names(&self) -> Option<Names<'a>> {
        let mut names = Names::new();
        for &place in &self.changed {
            let class = self.classes.class(place)?;
            let functors = class.functors.keys();
            let compounds = functors.filter(|it| it.1 > 0 || class.is_reshaped);
            names.extend(compounds.map(|it| it.0));
        }
        names.iter().all(|it| is_plain(it)).then_some(names)
    }
}
