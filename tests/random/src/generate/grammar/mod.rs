//! Programs written from a grammar, which end and whose output does not depend on the order of variables.
//!
//! Every variable has a [`Sort`], and sorts do not nest within themselves, so no term is cyclic.
//! A list that is an input is never partial. A predicate calls only earlier ones, and itself on a
//! shorter list or a smaller counter. Anything else may be unbound, aliased or of the wrong type.

mod control;
mod goals;
mod predicates;
mod queries;
mod values;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
pub use values::{FLOATS, LARGE};

use super::Language;

/// What a program has, beside what all have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flavour {
    /// Only what GNU Prolog runs too.
    Portable,
    /// Big integers, lambdas, aggregation and garbage collection.
    Extended,
    /// Those, and floats.
    Floats,
    /// The extensions, and `freeze/2` and `dif/2`.
    Delays,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Number,
    Atom,
    /// `leaf`, `f(Number, Number)` or `g(Atom)`.
    Node,
    /// A short list of numbers.
    List,
    /// A list of numbers that may be too long to search in.
    Bag,
    /// A small integer that a recursion counts down.
    Counter,
    /// A goal that lacks an input number and an output number.
    Closure,
}

#[derive(Clone)]
struct Variable {
    name: String,
    sort: Sort,
}

/// A predicate's usual mode: the inputs, then the outputs.
#[derive(Clone)]
struct Signature {
    name: String,
    inputs: Vec<Sort>,
    outputs: Vec<Sort>,
    /// An estimate of how many answers it has.
    answers: u32,
    is_pure: bool,
}

/// The state at one point of a clause.
#[derive(Clone, Default)]
struct Scope {
    variables: Vec<Variable>,
    /// The results that a later goal of this branch has to give.
    pending: Vec<Variable>,
    /// An estimate of how often this point is reached, and the limit on that.
    answers: u32,
    most_answers: u32,
}

struct Generator {
    random: Rng,
    flavour: Flavour,
    /// The percentage of values that are unbound variables.
    openness: u32,
    predicates: Vec<Signature>,
    /// Those that take one element out of a list.
    selectors: Vec<String>,
    /// Those made of facts: the name, the columns and the number of rows.
    tables: Vec<(String, Vec<Sort>, u32)>,
    /// Those that are dynamic.
    stores: Vec<String>,
    clauses: String,
    scope: Scope,
    is_pure: bool,
    variable_count: usize,
    last_operands: Option<(Sort, String, String)>,
}

/// The text of a program's clauses, and of each query.
pub fn program(mut random: Rng, language: Language) -> (String, Vec<String>) {
    let flavour = match language {
        Language {
            is_portable: true, ..
        } => Flavour::Portable,
        Language {
            has_floats: true, ..
        } => Flavour::Floats,
        _ if random.bool() => Flavour::Delays,
        _ => Flavour::Extended,
    };
    let mut generator = Generator::new(random, flavour);
    generator.add_predicates();
    let queries = generator.queries();
    (generator.clauses, queries)
}

impl Generator {
    fn new(mut random: Rng, flavour: Flavour) -> Generator {
        Generator {
            openness: [0, 0, 8, 25][random.usize(..4)],
            random,
            flavour,
            predicates: Vec::new(),
            selectors: Vec::new(),
            tables: Vec::new(),
            stores: Vec::new(),
            clauses: String::new(),
            scope: Scope::default(),
            is_pure: true,
            variable_count: 0,
            last_operands: None,
        }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn pick_if_any<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| self.pick(items))
    }

    fn several<T>(
        &mut self,
        count: RangeInclusive<usize>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.random.usize(count)).map(|_| make(self)).collect()
    }

    fn is_extended(&self) -> bool {
        self.flavour != Flavour::Portable
    }
}

fn compound(name: &str, arguments: &[String]) -> String {
    if arguments.is_empty() {
        name.to_owned()
    } else {
        format!("{name}({})", arguments.join(", "))
    }
}

fn conjunction(goals: &[String]) -> String {
    if goals.is_empty() {
        "true".to_owned()
    } else {
        goals.join(", ")
    }
}

fn variables_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words
        .filter(|word| word.starts_with(char::is_uppercase))
        .collect()
}
