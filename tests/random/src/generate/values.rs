//! Arguments of each sort that `shapes/` names, and odd ones.

use super::Mutator;
use super::grammar::{FLOATS, LARGE};
use super::sources::Entry;
use crate::term;
use crate::term::Term;

const STEPS: [&str; 6] = ["near", "add(1)", "add(-2)", "pair", "(=)", "twice(add(3))"];

impl Mutator {
    /// A term that names every closure that a query may pass.
    pub(super) fn closures_of(&self, entry: &Entry) -> Term {
        let steps = STEPS.iter().filter(|_| entry.call.mentions(&["step"]));
        Term::list(steps.map(|step| Term::parse(step)).collect())
    }

    /// A value for an argument of an entry.
    pub(super) fn argument(&mut self, argument: &Term) -> Term {
        match argument.parts() {
            ("=", [sample]) => self.like(sample),
            (_, [sort]) => self.value(sort.parts().0),
            _ => argument.clone(),
        }
    }

    fn like(&mut self, sample: &Term) -> Term {
        match sample {
            Term::Variable(_) => self.fresh(""),
            _ if self.chance(self.oddness / 4) => self.odd("number"),
            Term::Number(_) if self.chance(15) => self.value("number"),
            Term::Number(_) => sample.clone(),
            Term::Compound(name, parts) => {
                Term::new(name, parts.iter().map(|it| self.like(it)).collect())
            }
        }
    }

    pub(super) fn value(&mut self, sort: &str) -> Term {
        // What is assigned to must be ground, or its variables would live in it.
        if sort != "state" && self.chance(self.oddness) {
            return self.odd(sort);
        }
        let text = match sort {
            "number" if self.language.has_floats && self.chance(20) => {
                self.pick(&FLOATS).to_owned()
            }
            "number" => self
                .pick(&[-1, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 7])
                .to_string(),
            "count" => self.random.u32(..5).to_string(),
            "many" => self
                .pick(&[0, 1, 2, 3, 5, 8, 45, 45, 300, 1500])
                .to_string(),
            "atom" => self.pick(&["a", "a", "b", "b", "c", "d", "[]"]).to_owned(),
            "numbers" | "atoms" | "pairs" => return Term::list(self.elements(sort)),
            "pair" => format!("{} - {}", self.value("number"), self.value("number")),
            "node" => match self.random.u32(..6) {
                0 => "leaf".to_owned(),
                1 => format!("g({})", self.value("atom")),
                _ => format!("f({}, {})", self.value("number"), self.value("number")),
            },
            "state" => format!("state({}, {})", self.random.u32(..4), self.random.u32(..2)),
            "tree" => return self.tree(3),
            "step" => self.pick(&STEPS).to_owned(),
            "operations" => return Term::list(self.elements(sort)),
            "operation" => self.random.u32(..18).to_string(),
            "code" => return Term::list(self.elements("instructions")),
            "instruction" => match self.random.u32(..6) {
                0 => format!("push({})", self.value("number")),
                1 | 2 => "mark".to_owned(),
                3 => "check".to_owned(),
                _ => format!("again({})", self.value("count")),
            },
            _ => {
                let sort = self.pick(&["number", "atom", "numbers", "node"]);
                return self.value(sort);
            }
        };
        Term::parse(&text)
    }

    fn elements(&mut self, sort: &str) -> Vec<Term> {
        let length = if self.chance(2) {
            55
        } else {
            self.pick(&[0, 1, 2, 3, 3, 4, 4, 5, 6])
        };
        let oddness = self.oddness;
        self.oddness = oddness.min(60 / (length + 1));
        let elements = (0..length)
            .map(|_| self.value(&sort[..sort.len() - 1]))
            .collect();
        self.oddness = oddness;
        elements
    }

    fn tree(&mut self, depth: u32) -> Term {
        if depth == 0 || self.chance(25) {
            return Term::atom("nil");
        }
        Term::new(
            "node",
            vec![
                self.tree(depth - 1),
                self.value("number"),
                self.tree(depth - 1),
            ],
        )
    }

    /// One of a few variables, so that arguments often share it.
    pub(super) fn shared_variable(&mut self) -> Term {
        Term::Variable(self.pick(&["A", "B", "C"]).to_owned())
    }

    fn odd(&mut self, sort: &str) -> Term {
        let is_list = ["numbers", "atoms", "pairs"].contains(&sort);
        match self.random.u32(..12) {
            0..=3 if is_list => {
                let (name, elements) = (self.fresh("s"), self.elements(sort));
                let tail = match self.random.u32(..3) {
                    0 => self.shared_variable(),
                    _ => name.clone(),
                };
                self.prepared(name, Term::list_onto(elements, tail))
            }
            0..=2 if sort == "number" => Term::parse(self.pick(&LARGE)),
            // A bound variable, which code has to follow.
            4 | 5 => {
                let (name, value) = (self.shared_variable(), self.value(sort));
                self.prepared(name, value)
            }
            6 if sort == "node" || sort == "tree" => {
                let name = self.fresh("");
                let text = if sort == "node" {
                    format!("f(1, {name})")
                } else {
                    format!("node(nil, 1, {name})")
                };
                self.prepared(name, Term::parse(&text))
            }
            6 | 7 => Term::parse(self.pick(&["wrong", "1 + 1", "[2|wrong]", "g(A)"])),
            _ => self.shared_variable(),
        }
    }

    fn prepared(&mut self, name: Term, value: Term) -> Term {
        self.preparations.push(term!("{name} = {value}"));
        name
    }
}
