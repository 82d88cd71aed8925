//! Random programs that end, and whose output does not depend on the order of variables.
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
use std::fmt::Write;
use std::ops::RangeInclusive;

use fastrand::Rng;
use ferrolog_compiler::Dialect;

const DRIVER: &str = include_str!("../driver.pl");

/// What a batch has, beside what all have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// Only what GNU Prolog runs too.
    Portable,
    /// Big integers, lambdas, aggregation and garbage collection.
    Extended,
    /// Those, and floats.
    Floats,
    /// The extensions, and `freeze/2` and `dif/2`.
    Delays,
}

/// Programs that are compiled together.
pub struct Batch {
    pub seed: u64,
    pub dialect: Dialect,
    pub programs: Vec<Program>,
    flavour: Flavour,
}

pub struct Program {
    pub clauses: String,
    pub queries: Vec<String>,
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
    prefix: String,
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

impl Flavour {
    pub const ALL: [Flavour; 4] = [
        Flavour::Portable,
        Flavour::Extended,
        Flavour::Floats,
        Flavour::Delays,
    ];
}

impl Batch {
    /// The seed alone decides the flavour and the programs; a larger count only adds programs.
    pub fn new(seed: u64, count: usize) -> Batch {
        let flavour = Flavour::ALL[(seed % 4) as usize];
        let mut random = Rng::with_seed(seed);
        let is_swi = flavour != Flavour::Portable && random.u32(..3) == 0;
        let program = |number| Generator::new(random.fork(), flavour, number).program();
        Batch {
            seed,
            dialect: if is_swi { Dialect::Swi } else { Dialect::Gnu },
            programs: (0..count).map(program).collect(),
            flavour,
        }
    }

    pub fn is_portable(&self) -> bool {
        self.flavour == Flavour::Portable
    }

    /// One file, whose `main/0` prints `?- PROGRAM-QUERY` and the answers of each query.
    pub fn source(&self) -> String {
        let copy = match self.flavour {
            Flavour::Delays => "copy_term_nat",
            _ => "copy_term",
        };
        let mut text = DRIVER.replace("plain_copy", copy);
        text.extend(self.programs.iter().map(|program| program.clauses.as_str()));
        for (number, program) in self.programs.iter().enumerate() {
            for (position, query) in program.queries.iter().enumerate() {
                let _ = writeln!(text, "query({number}-{position}, ({query})).");
            }
        }
        text
    }
}

impl Generator {
    fn new(mut random: Rng, flavour: Flavour, number: usize) -> Generator {
        Generator {
            openness: [0, 0, 8, 25][random.usize(..4)],
            random,
            flavour,
            prefix: format!("p{number}"),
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

    fn program(mut self) -> Program {
        self.add_predicates();
        Program {
            queries: self.queries(),
            clauses: self.clauses,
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
