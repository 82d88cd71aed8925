//! Random programs, of two kinds.
//!
//! A *mutant* is a few predicates from `shapes/` or from the project's own programs, with some
//! goals added, moved or swapped, and callers around them. A *written* one comes from a grammar.

mod callers;
mod goals;
mod grammar;
mod mutations;
mod samples;
mod sources;
mod values;

use fastrand::Rng;
use ferrolog_compiler::Dialect;

use crate::program::{Program, reachable};
use crate::term;
use crate::term::{Term, read_all};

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
    let mut mutator = Mutator {
        random,
        language,
        oddness: 0,
        preparations: Vec::new(),
        variable_count: 0,
    };
    let mut program = if mutator.chance(2) {
        mutator.bottomless()
    } else {
        mutator.mutant()
    };
    program.clauses.extend(mutator.tables());
    program.is_module = mutator.chance(12);
    program.without_unreachable()
}

impl Mutator {
    fn mutant(&mut self) -> Program {
        let (source, entry) = self.entry();
        let roots = [entry.call.clone(), self.closures_of(&entry)];
        let mut clauses = reachable(source, &roots);
        for _ in 0..self.pick(&[0, 1, 1, 1, 1, 2, 2, 3, 5]) {
            self.mutate(&mut clauses);
        }
        let callers = self.callers(&entry);
        clauses.extend(callers.clauses);
        Program::new(clauses, callers.queries)
    }

    /// A recursion without a base case, whose call is not its last.
    fn bottomless(&mut self) -> Program {
        let is_mutual = self.chance(30);
        let call = term!("{}(M)", if is_mutual { "back" } else { "down" });
        let goal = self.enclosure(call);
        let clauses = vec![
            term!("down(N) :- M is N + 1, {goal}"),
            term!("back(N) :- down(N)"),
        ];
        Program {
            is_bottomless: true,
            ..Program::new(clauses, vec![term!("down(0)")])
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
            if self.chance(50) {
                let start = clauses
                    .iter()
                    .position(|it| it.parts().0 == name)
                    .unwrap_or(0);
                let mut rows = clauses.split_off(start);
                rows.sort();
                rows.dedup();
                clauses.extend(rows);
            }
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
