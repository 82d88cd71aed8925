//! Random programs, of three kinds.
//!
//! A *mutant* is a few predicates from `shapes/` or from the project's own programs, with some
//! goals added, moved or swapped, and callers around them. A *written* one comes from a grammar,
//! and a *tabled* one has its answers worked out beforehand.

mod callers;
mod goals;
mod grammar;
mod mutations;
mod samples;
mod sources;
pub mod tabled;
mod values;

use fastrand::Rng;
use ferrolog_compiler::Dialect;

use crate::program::{Program, reachable};
use crate::term;
use crate::term::{Term, read_all};
use sources::Entry;

/// What the programs of a batch may use. The compiler decides these for all of them at once.
#[derive(Clone, Copy, Debug)]
pub struct Language {
    pub dialect: Dialect,
    /// Only what GNU Prolog runs too.
    pub is_portable: bool,
    pub has_floats: bool,
    pub assignments: Assignments,
}

/// Where `setarg/3` and its kin are mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignments {
    None,
    /// Only in a dynamic clause.
    Dynamic,
    Static,
}

struct Mutator {
    random: Rng,
    language: Language,
    /// The percentage of values that are unbound, huge, cyclic or of the wrong sort.
    oddness: u32,
    /// The goals that must come before the values made so far.
    preparations: Vec<Term>,
    variable_count: usize,
}

pub fn written(random: Rng, language: Language) -> Program {
    let (clauses, queries) = grammar::program(random, language);
    let queries = queries.iter().map(|query| Term::parse(query)).collect();
    Program::new(read_all(&clauses), queries)
}

pub fn mutant(random: Rng, language: Language) -> Program {
    let mut mutator = Mutator::new(random, language);
    let program = if mutator.chance(2) {
        mutator.bottomless()
    } else {
        let (source, entry) = mutator.entry();
        let edits = mutator.pick(&[0, 1, 1, 1, 1, 2, 2, 3, 5]);
        mutator.mutant(source, &entry, edits)
    };
    mutator.finished(program)
}

/// A program for each shape as it stands: those that assign if the language may, or else the others.
pub fn shapes(random: Rng, language: Language) -> Vec<Program> {
    let mut mutator = Mutator::new(random, language);
    let program = |(source, entry)| {
        let program = mutator.mutant(source, entry, 0);
        mutator.finished(program)
    };
    let programs = sources::shapes().map(program);
    let assigns = language.assignments == Assignments::Static;
    programs
        .filter(|it| it.mentions(&sources::ASSIGNMENTS) == assigns)
        .collect()
}

impl Mutator {
    fn new(random: Rng, language: Language) -> Mutator {
        Mutator {
            random,
            language,
            oddness: 0,
            preparations: Vec::new(),
            variable_count: 0,
        }
    }

    fn mutant(&mut self, source: &[Term], entry: &Entry, edits: usize) -> Program {
        let mut clauses = reachable(source, &[entry.call.clone(), self.closures_of(entry)]);
        for _ in 0..edits {
            if !(self.chance(45) && self.disturb_recursion(&mut clauses)) {
                self.mutate(&mut clauses);
            }
        }
        let callers = self.callers(entry);
        clauses.extend(callers.clauses);
        Program::new(clauses, callers.queries)
    }

    fn finished(&mut self, mut program: Program) -> Program {
        program.clauses.extend(self.tables());
        program.is_module = self.chance(12);
        program.without_unreachable()
    }

    /// A recursion without a base case, whose call is not its last.
    fn bottomless(&mut self) -> Program {
        let is_mutual = self.chance(30);
        let call = term!("{}(M)", if is_mutual { "back" } else { "down" });
        let goal = self.enclosure(call);
        let clauses = vec![
            term!("down(N) :- M is N + 1, {goal}"),
            term!("back(N) :- down(N)"),
            term!("start :- down(0)"),
        ];
        Program {
            is_bottomless: true,
            ..Program::new(clauses, vec![term!("start")])
        }
    }

    /// The rows of `fact/1`, `pair/2` and the dynamic `stored/1`.
    fn tables(&mut self) -> Vec<Term> {
        self.oddness = 0;
        let mut clauses = vec![term!(":- dynamic(stored/1)")];
        let sort = self.pick(&["number", "number", "number", "atom"]);
        for (name, sorts) in [
            ("stored", &["number"][..]),
            ("fact", &[sort]),
            ("pair", &["number"; 2]),
        ] {
            for _ in 0..self.pick(&[2, 3, 4, 6, 9, 12]) {
                let row = sorts.iter().map(|sort| self.value(sort)).collect();
                clauses.push(Term::new(name, row));
            }
        }
        // Rows that all differ make a look-up a mere test.
        if self.chance(60) {
            clauses.retain(|clause| clause.parts().0 != "fact");
            let mut keys = [
                "-1", "0", "1", "2", "3", "4", "5", "7", "9", "a", "b", "c", "d", "e",
            ];
            self.random.shuffle(&mut keys);
            let count = self.pick(&[4, 9, 10]);
            clauses.extend(keys[..count].iter().map(|key| term!("fact({key})")));
        }
        clauses
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn fresh(&mut self, suffix: &str) -> Term {
        self.variable_count += 1;
        Term::Variable(format!("V{}{suffix}", self.variable_count))
    }
}
