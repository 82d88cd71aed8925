//! Queries: each predicate in its usual mode, then in others.

use super::{Flavour, Generator, Signature, Sort, compound, conjunction};

const USUAL_QUERIES: usize = 4;
const UNUSUAL_QUERIES: usize = 6;

impl Generator {
    pub(super) fn queries(&mut self) -> Vec<String> {
        let mut queries = Vec::new();
        for callee in self.predicates.clone() {
            queries.extend((0..USUAL_QUERIES).map(|_| self.query(&callee, false)));
            queries.extend((0..UNUSUAL_QUERIES).map(|_| self.query(&callee, true)));
        }
        queries
    }

    fn query(&mut self, callee: &Signature, is_unusual: bool) -> String {
        self.open_clause(1);
        self.openness = if is_unusual {
            self.pick(&[0, 15, 40])
        } else {
            0
        };
        self.is_pure = true;
        let mut arguments = self.inputs(callee);
        if is_unusual && self.is_extended() && !arguments.is_empty() && self.chance(15) {
            let position = self.random.usize(..arguments.len());
            arguments[position] = self
                .pick(&["wrong", "1 + 1", "[2|wrong]", "1.5"])
                .to_owned();
        }
        for &sort in &callee.outputs {
            arguments.push(match self.random.u32(..5) {
                0 | 1 if is_unusual => self.value(sort),
                2 if is_unusual => self.pattern(sort),
                _ => self.fresh(sort),
            });
        }
        let mut goals = Vec::new();
        if self.flavour == Flavour::Delays && is_unusual {
            let variables = self.several(0..=2, |this| this.known(Sort::Number));
            goals.extend(
                variables
                    .iter()
                    .flatten()
                    .map(|variable| self.delay(variable)),
            );
        }
        goals.push(compound(&callee.name, &arguments));
        goals.extend(self.consumer());
        conjunction(&goals)
    }

    /// What runs on each answer, while a search may still have choices.
    fn consumer(&mut self) -> Option<String> {
        self.scope.most_answers = 30;
        match self.random.u32(..16) {
            0 if self.is_extended() => Some("garbage_collect".to_owned()),
            1 => Some(format!("{}, !", self.test())),
            2 => Some(self.throw()),
            3 | 4 => self.call(),
            5 => self.call().map(|goal| format!("( {goal} -> true )")),
            _ => None,
        }
    }
}
