//! What is known at one point of a clause, along one path to it.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Expr, Slot};
use super::exits::{Open, Stretch};
use crate::ir::Label;
use crate::prolog::{Item, Name, Term, Var};

/// A term may be unbound, for all that is known.
const UNBOUND: u8 = 4;
/// It has just been seen to be.
const FREE: u8 = 5;

/// What a term probably is. Code that relies on a guess checks it, and bails if it is wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AbstractTerm {
    /// How near the top it may hold unbound variables: 0 for nowhere, [`UNBOUND`] for itself,
    /// and one less for each level of elements or arguments. A list's tails are on its own level.
    openness: u8,
    pub has_integers: bool,
    pub has_floats: bool,
    /// It is itself a sum, a difference or a product.
    pub is_expression: bool,
}

/// What the word in a local certainly is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Known {
    Nothing,
    /// Dereferenced, and not a variable.
    Bound,
    /// A small integer.
    Int,
}

/// A term that exists at run time.
#[derive(Clone)]
pub struct Value {
    /// Absent for a number that has not been boxed.
    pub term: Option<Expr>,
    /// Its unboxed value, once that has been computed.
    pub number: Option<Expr>,
    pub known: Known,
    /// The count of bindings when the word was dereferenced.
    pub followed_at: Option<usize>,
    pub guess: AbstractTerm,
    /// A compound term that it has been unified with.
    pub shape: Option<Term>,
    /// A term whose being ground suggests that this one is.
    pub covered_by: Option<Term>,
    /// For a list: a sieve that lets all its elements through.
    pub sieve: Option<Box<Expr>>,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "most bindings are values")]
pub enum Binding {
    Alias(Term),
    Value(Value),
}

/// The changes to the machine so far; a difference between two says what must be undone.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Changes {
    pub allocations: usize,
    pub bindings: usize,
}

/// A call whose closure the code is inside.
#[derive(Clone)]
pub struct Opener {
    /// The slot before the call.
    pub declarations: Slot,
    /// The slot that runs when the closure has stopped the search.
    pub landing: Slot,
    /// Locals from this number on are the closure's.
    pub first_local: usize,
    /// [`State::stopped`] outside the closure.
    pub stopped: Option<Label>,
}

#[derive(Clone, Default)]
pub struct State {
    /// A variable that is not here is fresh: unbound, and known to nothing at run time.
    pub bindings: BTreeMap<Var, Binding>,
    /// Where the next statement goes.
    pub slot: Slot,
    /// The block that failure leaves; without one, the function or closure returns.
    pub fail: Option<Label>,
    /// The same for a bail in general code.
    pub bail: Option<Label>,
    /// Within a deep pattern, the block to leave on meeting an unbound variable.
    pub unbound: Option<Label>,
    /// In specialised code, from the last call or effect on.
    pub stretch: Option<Stretch>,
    pub open: Vec<Open>,
    /// For each catch around, the block that an exception leaves and how many closures it lies in.
    pub catches: Vec<(Label, usize)>,
    /// The bags and sums that are open, by their numbers.
    pub bags: Vec<usize>,
    /// The same for a search that has been stopped.
    pub stopped: Option<Label>,
    pub openers: Vec<Opener>,
    /// The heap words that may be written without asking.
    pub room: usize,
    pub changes: Changes,
    /// Whether something may have bound an attributed variable since the last jump.
    pub may_wake: bool,
    /// The check of the native stack that covers this point, by its number.
    pub stack_check: Option<usize>,
    /// Whether this call has polled on the way here.
    pub has_polled: bool,
    /// Where terms may change: the count of locals when an output was first left unbuilt.
    pub unbuilt_since: Option<usize>,
}

/// The path has ended: its code fails, bails or jumps away.
pub struct Ended;
pub type Flow<T = ()> = Result<T, Ended>;

impl AbstractTerm {
    pub const INTEGER: AbstractTerm = AbstractTerm {
        openness: 0,
        has_integers: true,
        has_floats: false,
        is_expression: false,
    };
    pub const FLOAT: AbstractTerm = AbstractTerm {
        openness: 0,
        has_integers: false,
        has_floats: true,
        is_expression: false,
    };

    pub fn join(self, other: AbstractTerm) -> AbstractTerm {
        AbstractTerm {
            openness: self.openness.max(other.openness),
            has_integers: self.has_integers || other.has_integers,
            has_floats: self.has_floats || other.has_floats,
            is_expression: self.is_expression || other.is_expression,
        }
    }

    pub const NUMBER: AbstractTerm = AbstractTerm {
        has_floats: true,
        ..AbstractTerm::INTEGER
    };

    /// Whether it may hold unbound variables.
    pub fn is_open(self) -> bool {
        self.openness > 0
    }

    pub fn may_be_unbound(self) -> bool {
        self.openness >= UNBOUND
    }

    /// Whether it may be unbound, though nothing suggests that it is.
    pub fn is_doubtful(self) -> bool {
        self.openness == UNBOUND
    }

    /// The same, but bound, with variables inside.
    pub fn partial(self) -> AbstractTerm {
        AbstractTerm {
            openness: 1,
            ..self
        }
    }

    pub fn doubtful_at_least(self) -> AbstractTerm {
        AbstractTerm {
            openness: self.openness.max(UNBOUND),
            ..self
        }
    }

    pub fn doubtful_at_most(self) -> AbstractTerm {
        AbstractTerm {
            openness: self.openness.min(UNBOUND),
            ..self
        }
    }

    /// The guess once it has been seen to be bound.
    pub fn bound(self) -> AbstractTerm {
        AbstractTerm {
            openness: self.openness.min(UNBOUND - 1),
            ..self
        }
    }

    pub fn with_openness_of(self, other: AbstractTerm) -> AbstractTerm {
        AbstractTerm {
            openness: other.openness,
            ..self
        }
    }

    pub fn closed(self) -> AbstractTerm {
        AbstractTerm {
            openness: 0,
            ..self
        }
    }

    pub fn opened(self) -> AbstractTerm {
        AbstractTerm {
            openness: FREE,
            ..self
        }
    }

    /// The guess for a structure with this one as an argument, or a list with it as an element.
    pub fn enclosed(self) -> AbstractTerm {
        AbstractTerm {
            openness: if self.openness > 1 {
                self.openness.min(UNBOUND) - 1
            } else {
                self.openness
            },
            is_expression: false,
            ..self
        }
    }

    /// The guess for an argument or an element.
    pub fn part(self) -> AbstractTerm {
        AbstractTerm {
            openness: if self.is_open() {
                UNBOUND.min(self.openness + 1)
            } else {
                0
            },
            is_expression: false,
            ..self
        }
    }

    /// The guess for the argument at an index of a structure or a list cell.
    pub fn part_at(self, name: &Name, index: usize) -> AbstractTerm {
        if *name == Name::Cons && index == 1 {
            self
        } else {
            self.part()
        }
    }

    /// The guess for a term, given that for each variable.
    fn of(term: &Term, of_variable: &mut impl FnMut(Var) -> AbstractTerm) -> AbstractTerm {
        match term {
            Term::Var(variable) => of_variable(*variable),
            Term::Int(_) => AbstractTerm::INTEGER,
            Term::Float(_) => AbstractTerm::FLOAT,
            Term::Atom(_) => AbstractTerm::default(),
            Term::Compound(Name::Cons, cell) => AbstractTerm::of(&cell[0], of_variable)
                .enclosed()
                .join(AbstractTerm::of(&cell[1], of_variable)),
            Term::Compound(name, parts) => parts.iter().fold(
                AbstractTerm {
                    is_expression: parts.len() == 2 && matches!(name.text(), "+" | "-" | "*"),
                    ..AbstractTerm::default()
                },
                |all, part| all.join(AbstractTerm::of(part, of_variable).enclosed()),
            ),
            Term::Constant(constant) => AbstractTerm {
                openness: if constant.is_ground() { 0 } else { UNBOUND },
                has_integers: constant.0.iter().any(|item| matches!(item, Item::Int(_))),
                has_floats: constant.0.iter().any(|item| matches!(item, Item::Float(_))),
                is_expression: false,
            },
        }
    }

    /// The guess for a term's own cells; variables count for nothing.
    pub fn of_cells(term: &Term) -> AbstractTerm {
        AbstractTerm::of(term, &mut |_| AbstractTerm::default())
    }

    /// The guess for a ground term from an unknown source.
    pub fn unknown(uses_floats: bool) -> AbstractTerm {
        if uses_floats {
            AbstractTerm::NUMBER
        } else {
            AbstractTerm::INTEGER
        }
    }
}

impl Value {
    pub fn new(term: impl Into<Expr>, known: Known, guess: AbstractTerm) -> Value {
        Value {
            term: Some(term.into()),
            number: None,
            known,
            followed_at: None,
            guess,
            shape: None,
            covered_by: None,
            sieve: None,
        }
    }
}

impl State {
    /// Follows aliases to a term, a value's variable or a fresh variable.
    pub fn walk<'a>(&'a self, mut term: &'a Term) -> &'a Term {
        while let Some(Binding::Alias(target)) = term
            .as_var()
            .and_then(|variable| self.bindings.get(&variable))
        {
            term = target;
        }
        term
    }

    /// The value that a term is, after aliases.
    pub fn value(&self, term: &Term) -> Option<&Value> {
        match self.bindings.get(&self.walk(term).as_var()?) {
            Some(Binding::Value(value)) => Some(value),
            _ => None,
        }
    }

    pub fn value_mut(&mut self, term: &Term) -> Option<&mut Value> {
        let variable = self.walk(term).as_var()?;
        match self.bindings.get_mut(&variable) {
            Some(Binding::Value(value)) => Some(value),
            _ => None,
        }
    }

    /// The fresh variable that a term is, after aliases.
    pub fn fresh(&self, term: &Term) -> Option<Var> {
        self.walk(term)
            .as_var()
            .filter(|variable| !self.bindings.contains_key(variable))
    }

    pub fn define(&mut self, variable: Var, value: Value) {
        self.bindings.insert(variable, Binding::Value(value));
    }

    pub fn alias(&mut self, variable: Var, term: Term) {
        self.bindings.insert(variable, Binding::Alias(term));
    }

    /// The term, as far as its structure is known.
    pub fn structure<'a>(&'a self, term: &'a Term) -> &'a Term {
        self.value(term)
            .and_then(|value| value.shape.as_ref())
            .unwrap_or_else(|| self.walk(term))
    }

    /// The term with every alias replaced.
    pub fn resolve(&self, term: &Term) -> Term {
        term.substitute(&mut |variable| match self.bindings.get(&variable) {
            Some(Binding::Alias(target)) => self.resolve(target),
            _ => variable.into(),
        })
    }

    /// The fresh variables and the values that some variables stand for.
    pub fn leaves(&self, variables: impl IntoIterator<Item = Var>) -> BTreeSet<Var> {
        let (mut leaves, mut aliases) = (BTreeSet::new(), BTreeSet::new());
        let mut pending: Vec<Var> = variables.into_iter().collect();
        while let Some(variable) = pending.pop() {
            match self.bindings.get(&variable) {
                Some(Binding::Alias(target)) if aliases.insert(variable) => {
                    target.visit_variables(&mut |inner| pending.push(inner))
                }
                Some(Binding::Alias(_)) => {}
                _ => leaves.extend([variable]),
            }
        }
        leaves
    }

    pub fn leaves_of(&self, term: &Term) -> BTreeSet<Var> {
        let mut variables = Vec::new();
        term.visit_variables(&mut |variable| variables.push(variable));
        self.leaves(variables)
    }

    pub fn known(&self, term: &Term) -> Known {
        match self.walk(term) {
            Term::Int(_) => Known::Int,
            Term::Var(_) => self.value(term).map_or(Known::Nothing, |value| value.known),
            _ => Known::Bound,
        }
    }

    /// `unknown` stands for what a fresh variable may come to hold.
    pub fn guess(&self, term: &Term, unknown: AbstractTerm) -> AbstractTerm {
        self.guess_within(term, unknown, &mut BTreeMap::new())
    }

    /// `found` has each variable looked at once: the evidence is shared, and can be cyclic.
    fn guess_within(
        &self,
        term: &Term,
        unknown: AbstractTerm,
        found: &mut BTreeMap<Var, AbstractTerm>,
    ) -> AbstractTerm {
        AbstractTerm::of(term, &mut |variable| {
            if let Some(&guess) = found.get(&variable) {
                return guess;
            }
            let guess = match self.bindings.get(&variable) {
                None => return unknown.opened(),
                Some(Binding::Value(value)) if !value.guess.is_open() => return value.guess,
                Some(Binding::Alias(target)) => self.guess_within(target, unknown, found),
                Some(Binding::Value(value)) => {
                    found.insert(variable, value.guess);
                    let better = match (&value.shape, &value.covered_by) {
                        (Some(shape), _) => self.guess_within(shape, unknown, found),
                        (_, Some(cover)) if !self.guess_within(cover, unknown, found).is_open() => {
                            value.guess.closed()
                        }
                        _ => value.guess,
                    };
                    if better.openness < value.guess.openness {
                        better
                    } else {
                        value.guess
                    }
                }
            };
            found.insert(variable, guess);
            guess
        })
    }

    /// Whether a term would be taken for ground if some others were.
    pub fn is_covered(&self, term: &Term, by: &[Var], unknown: AbstractTerm) -> bool {
        let mut supposed = self.clone();
        by.iter()
            .for_each(|&variable| supposed.assume_ground(&variable.into()));
        !supposed.guess(term, unknown).is_open()
    }

    /// Takes the values in a term for ground as soon as some variables are.
    pub fn cover(&mut self, term: &Term, by: impl IntoIterator<Item = Term>) {
        let cover = Term::compound(Name::Nil, by.into_iter().collect());
        for leaf in self.leaves_of(term) {
            self.value_mut(&leaf.into())
                .into_iter()
                .for_each(|value| value.covered_by = Some(cover.clone()));
        }
    }

    pub fn assume_bound(&mut self, term: &Term) {
        if let Some(value) = self.value_mut(term) {
            value.guess = value.guess.bound();
        }
    }

    /// Takes every value in a term for ground from now on.
    pub fn assume_ground(&mut self, term: &Term) {
        for variable in self.leaves_of(term) {
            if let Some(value) = self
                .value_mut(&variable.into())
                .filter(|value| value.guess.is_open())
            {
                value.guess = value.guess.closed();
                if let Some(shape) = value.shape.clone() {
                    self.assume_ground(&shape);
                }
            }
        }
    }

    /// Keeps what values have been matched with only as a guess, since they may now change.
    pub fn forget_shapes(&mut self) {
        for binding in self.bindings.values_mut() {
            if let Binding::Value(value) = binding {
                value.covered_by = value.shape.take().or(value.covered_by.take());
            }
        }
    }

    /// Keeps of each value only its own word and guess, as the locals of its parts go out of reach.
    pub fn forget_details(&mut self, unknown: AbstractTerm) {
        let guesses: Vec<(Var, AbstractTerm)> = self
            .bindings
            .keys()
            .filter(|variable| matches!(self.bindings[variable], Binding::Value(_)))
            .map(|&variable| (variable, self.guess(&variable.into(), unknown)))
            .collect();
        for (variable, guess) in guesses {
            if let Some(value) = self.value_mut(&variable.into()) {
                (value.guess, value.number, value.shape, value.covered_by) =
                    (guess, None, None, None);
                value.sieve = None;
            }
        }
    }
}
