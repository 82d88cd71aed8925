//! Which terms may reach each `call/N`.
//!
//! Variables that data may pass between are put in one class, as in Steensgaard's analysis of
//! pointers, and a class has the names of all terms that are written into it. So code that shares
//! no data with a call adds nothing to its switch. It is only a guess: any other closure leaves.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::builtin::{Property, Reach};
use ferrolog_core::modules::is_library;

use super::Analysis;
use crate::graph::UnionFind;
use crate::prolog::{Goal, Kind, Name, PredicateNumber, Program, Role, Term, Var};

/// The place of all closures that are handed to a library unseen.
const LIBRARY: usize = 0;

/// What may be in the variables of one class.
#[derive(Default)]
pub struct Flow {
    pub functors: BTreeSet<(Name, usize)>,
    pub qualifiers: BTreeSet<Name>,
    /// A built-in or the database may put in what no term of the program shows.
    pub has_other_source: bool,
}

pub struct Flows {
    /// By predicate, the place of its first variable.
    starts: Vec<usize>,
    classes: UnionFind,
    /// By class.
    flows: BTreeMap<usize, Flow>,
}

struct Builder<'a> {
    program: &'a Program,
    analysis: &'a Analysis,
    starts: Vec<usize>,
    classes: UnionFind,
    written: Vec<(usize, &'a Term)>,
    /// The place of each dynamic predicate and global variable.
    stores: BTreeMap<&'a Name, usize>,
    called: Vec<usize>,
    stored: Vec<usize>,
    fed: Vec<usize>,
}

impl Flows {
    pub fn of(program: &Program, analysis: &Analysis) -> Flows {
        let mut classes = UnionFind::new(LIBRARY + 1);
        let mut places = |count: usize| {
            let first = classes.len();
            (0..count).for_each(|_| _ = classes.new_set());
            first
        };
        let starts = program
            .predicates
            .iter()
            .map(|it| places(it.variables.len()))
            .collect();
        let (written, stores, stored, fed) = Default::default();
        let mut builder = Builder {
            program,
            analysis,
            starts,
            classes,
            written,
            stores,
            called: vec![LIBRARY],
            stored,
            fed,
        };
        for id in program.ids().filter(|&it| !program[it].is_of_library()) {
            builder.predicate(id);
        }
        while builder.follow_names() {}
        builder.finish()
    }

    /// The class of what a call's closure may be.
    pub fn class(&self, program: &Program, id: PredicateNumber, closure: &Term) -> usize {
        let mut place = LIBRARY;
        if !program[id].is_of_library() {
            closure.visit_variables(&mut |it| place = self.starts[id.0] + it.0);
        }
        self.classes.find(place)
    }

    pub fn library_class(&self) -> usize {
        self.classes.find(LIBRARY)
    }

    pub fn flow(&self, class: usize) -> Option<&Flow> {
        self.flows.get(&class)
    }
}

impl<'a> Builder<'a> {
    fn predicate(&mut self, id: PredicateNumber) {
        let predicate = &self.program[id];
        for row in predicate.rows.iter().flat_map(|rows| rows.iter()) {
            for (parameter, cell) in predicate.parameters().zip(row) {
                self.pour(id, cell, self.place(id, parameter));
            }
        }
        if predicate.role == Role::User && !self.analysis.is_called(id) {
            self.fed
                .extend(predicate.parameters().map(|it| self.starts[id.0] + it.0));
        }
        predicate.body.visit(&mut |goal| self.goal(id, goal));
    }

    fn place(&self, id: PredicateNumber, variable: Var) -> usize {
        self.starts[id.0] + variable.0
    }

    fn pour(&mut self, id: PredicateNumber, term: &'a Term, into: usize) {
        term.visit(&mut |part| match part {
            Term::Var(variable) => _ = self.classes.union(self.starts[id.0] + variable.0, into),
            Term::Atom(_) | Term::Compound(..) => self.written.push((into, part)),
            _ => {}
        });
    }

    /// One place for all of a goal's arguments.
    fn mix(&mut self, id: PredicateNumber, goal: &'a Goal) -> usize {
        let place = self.classes.new_set();
        goal.arguments
            .iter()
            .for_each(|it| self.pour(id, it, place));
        place
    }

    fn store(&mut self, name: &'a Name, place: usize) {
        self.classes
            .union(*self.stores.entry(name).or_insert(place), place);
    }

    fn goal(&mut self, id: PredicateNumber, goal: &'a Goal) {
        match &goal.kind {
            &Kind::Call(callee) if !self.program[callee].is_of_library() => {
                for (parameter, argument) in self.program[callee].parameters().zip(&goal.arguments)
                {
                    self.pour(id, argument, self.place(callee, parameter));
                }
            }
            &Kind::Call(callee) => {
                let place = self.mix(id, goal);
                self.fed.push(place);
                let arguments = goal.arguments.iter().enumerate();
                for (_, closure) in
                    arguments.filter(|it| self.analysis.is_closure_parameter(callee, it.0))
                {
                    self.called.push(place);
                    if closure.unqualified().1.as_var().is_some() {
                        self.classes.union(LIBRARY, place);
                    }
                }
            }
            Kind::Apply => {
                let place = self.mix(id, goal);
                self.called.push(place);
            }
            Kind::Linked(link) => {
                let place = self.mix(id, goal);
                self.fed.push(place);
                self.store(&link.name, place);
            }
            Kind::Builtin(builtin) if builtin.reach == Reach::Database => {
                let place = self.mix(id, goal);
                self.fed.push(place);
                match goal
                    .arguments
                    .first()
                    .and_then(|it| it.unqualified().1.callable())
                {
                    Some((name, _)) => self.store(name, place),
                    None => self.stored.push(place),
                }
            }
            Kind::Builtin(builtin)
                if builtin.reach == Reach::Streams && builtin.has(Property::BindsNothing) => {}
            // The answers of `findall/3` pass from one goal to another without a variable.
            Kind::Builtin(_) if goal.is_of_bag() => {
                let place = self.mix(id, goal);
                self.classes
                    .union(place, self.place(id, self.program[id].body.scope));
            }
            Kind::Builtin(_) => {
                let place = self.mix(id, goal);
                self.fed.push(place);
            }
            Kind::Unify => _ = self.mix(id, goal),
            _ => {}
        }
    }

    /// Joins what is called or stored with the predicates that it names; true if that is news.
    fn follow_names(&mut self) -> bool {
        let roots =
            |places: &[usize]| BTreeSet::from_iter(places.iter().map(|&it| self.classes.find(it)));
        let (called, stored) = (roots(&self.called), roots(&self.stored));
        let mut joins = BTreeSet::new();
        for &(place, term) in &self.written {
            let (class, Some((name, given))) = (self.classes.find(place), term.callable()) else {
                continue;
            };
            if called.contains(&class) {
                let own = self
                    .program
                    .namesakes(name, given.len())
                    .filter(|&it| !self.program[it].is_of_library());
                for id in own {
                    joins.extend(
                        self.program[id]
                            .parameters()
                            .map(|it| (class, self.place(id, it))),
                    );
                }
            }
            if called.contains(&class) || stored.contains(&class) {
                joins.extend(self.stores.get(name).map(|&it| (class, it)));
            }
        }
        joins.into_iter().fold(false, |is_new, (one, other)| {
            self.classes.union(one, other) | is_new
        })
    }

    fn finish(self) -> Flows {
        let mut flows = BTreeMap::<usize, Flow>::new();
        self.called
            .iter()
            .for_each(|&it| _ = flows.entry(self.classes.find(it)).or_default());
        for (place, term) in self.written {
            if let (Some(flow), Some((name, given))) =
                (flows.get_mut(&self.classes.find(place)), term.callable())
            {
                flow.functors.insert((name.clone(), given.len()));
                if let Some((Term::Atom(module), _)) = term.as_qualified() {
                    flow.qualifiers
                        .extend((!is_library(module.text())).then(|| module.clone()));
                }
            }
        }
        for place in self.fed {
            flows
                .entry(self.classes.find(place))
                .and_modify(|it| it.has_other_source = true);
        }
        Flows {
            starts: self.starts,
            classes: self.classes,
            flows,
        }
    }
}
