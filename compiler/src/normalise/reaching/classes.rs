//! Classes of terms, which merge as terms unify. Each lists the functors that its terms may have,
//! with a class for every argument.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::graph::{UnionFind, reachable};

/// The name of list cells, in every dialect.
pub const CONS: &str = "[|]";

/// A variable, a written term or an argument, which is in one class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(usize);

impl Place {
    pub fn within(span: &Range<Place>) -> impl Iterator<Item = Place> {
        (span.start.0..span.end.0).map(Place)
    }
}

/// The class of the terms that are not followed, and of all their parts.
pub const UNKNOWN: Place = Place(0);

pub type Functor<'a> = (&'a str, usize);

#[derive(Default)]
pub struct Class<'a> {
    pub functors: BTreeMap<Functor<'a>, Vec<Place>>,
    /// Once arguments are picked by number, they are all in this one class.
    any_argument: Option<Place>,
    /// Its names may be used with any arity.
    pub is_reshaped: bool,
}

pub struct Classes<'a> {
    sets: UnionFind,
    /// Empty but for the member that stands for a class.
    classes: Vec<Class<'a>>,
    /// The functors that have joined [`UNKNOWN`], until someone takes them.
    pub escaped: Vec<Functor<'a>>,
}

impl<'a> Classes<'a> {
    pub fn new() -> Self {
        Classes {
            sets: UnionFind::new(1),
            classes: vec![Class::default()],
            escaped: Vec::new(),
        }
    }

    pub fn places(&self) -> usize {
        self.classes.len()
    }

    pub fn new_place(&mut self) -> Place {
        self.classes.push(Class::default());
        Place(self.sets.new_set())
    }

    pub fn new_term(&mut self, name: &'a str, arguments: Vec<Place>) -> Place {
        let place = self.new_place();
        let functors = &mut self.classes[place.0].functors;
        functors.insert((name, arguments.len()), arguments);
        place
    }

    /// The place that stands for its class.
    pub fn find(&self, place: Place) -> Place {
        Place(self.sets.find(place.0))
    }

    /// `None` for [`UNKNOWN`].
    pub fn class(&self, place: Place) -> Option<&Class<'a>> {
        let place = self.find(place);
        (place != self.find(UNKNOWN)).then(|| &self.classes[place.0])
    }

    pub fn unify(&mut self, one: Place, other: Place) {
        let mut pending = vec![(one, other)];
        while let Some((one, other)) = pending.pop() {
            let (one, other) = (self.find(one), self.find(other));
            if !self.sets.union(one.0, other.0) {
                continue;
            }
            let both = [one, other].map(|it| std::mem::take(&mut self.classes[it.0]));
            if self.class(one).is_none() {
                for class in both {
                    pending.extend(class.arguments().map(|it| (it, UNKNOWN)));
                    let arity = |given| if class.is_reshaped { 0 } else { given };
                    let functors = class.functors.keys();
                    self.escaped.extend(functors.map(|it| (it.0, arity(it.1))));
                }
            } else {
                let root = self.find(one);
                self.classes[root.0] = Class::merged(both, &mut pending);
            }
        }
    }

    /// The classes of some places, and those whose terms may have such a term at any depth.
    pub fn holders(&self, places: impl Iterator<Item = Place>) -> BTreeSet<Place> {
        let mut parents = vec![Vec::new(); self.classes.len()];
        for (parent, class) in self.classes.iter().enumerate() {
            for argument in class.arguments() {
                parents[self.find(argument).0].push(Place(parent));
            }
        }
        reachable(places.map(|it| self.find(it)), |it| {
            parents[it.0].iter().copied()
        })
    }

    /// The class of whatever `arg/3` may pick from a term.
    pub fn any_argument(&mut self, term: Place) -> Place {
        let (picker, argument) = (self.new_place(), self.new_place());
        self.classes[picker.0].any_argument = Some(argument);
        self.unify(picker, term);
        argument
    }

    /// The arguments that a term has if it has this functor.
    pub fn arguments<const N: usize>(&mut self, term: Place, name: &'a str) -> [Place; N] {
        let arguments = [(); N].map(|()| self.new_place());
        let pattern = self.new_term(name, arguments.to_vec());
        self.unify(pattern, term);
        arguments
    }

    /// The class of all the elements of a list.
    pub fn element(&mut self, list: Place) -> Place {
        let [head, tail] = self.arguments(list, CONS);
        self.unify(tail, list);
        head
    }

    /// Lets a term take its name from an atom, or give it to one.
    pub fn share_name(&mut self, term: Place, name: Place) {
        let reshaper = self.new_place();
        self.classes[reshaper.0].is_reshaped = true;
        self.unify(reshaper, term);
        self.unify(term, name);
    }
}

impl Class<'_> {
    pub fn arguments(&self) -> impl Iterator<Item = Place> {
        let of_functors = self.functors.values().flatten().copied();
        of_functors.chain(self.any_argument)
    }

    /// Adds to `pending` the arguments that then have to merge too.
    fn merged(mut both: [Self; 2], pending: &mut Vec<(Place, Place)>) -> Self {
        both.sort_by_key(|it| it.functors.len());
        let [smaller, mut larger] = both;
        if let Some(any) = larger.any_argument {
            pending.extend(smaller.arguments().map(|it| (it, any)));
        } else if let Some(any) = smaller.any_argument {
            pending.extend(larger.arguments().map(|it| (it, any)));
            larger.any_argument = Some(any);
        }
        larger.is_reshaped |= smaller.is_reshaped;
        for (functor, arguments) in smaller.functors {
            match larger.functors.get(&functor) {
                Some(known) => pending.extend(known.iter().copied().zip(arguments)),
                None => _ = larger.functors.insert(functor, arguments),
            }
        }
        larger
    }
}
