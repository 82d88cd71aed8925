//! The well-founded model of a component's conditional answers.
//!
//! What is known is propagated through their rules. Answers that are then left with only positive
//! loops to stand on are false, and that is propagated in turn. The rest stay undefined.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::store::Store;
use crate::table::{Header, TableId};

/// A table, and the place of one of its answers.
pub(crate) type Answer = (TableId, u32);

#[derive(Clone, Copy)]
pub(crate) enum Literal {
    Holds(Answer),
    HasNoAnswer(TableId),
    /// It comes from an earlier component, and is undefined for good.
    Undefined,
}

/// One derivation of an answer.
pub(crate) struct Rule {
    pub head: Answer,
    pub body: SmallVec<[Literal; 2]>,
}

impl Rule {
    pub fn bytes(&self) -> usize {
        size_of::<Rule>() + size_of_val(&*self.body)
    }
}

/// Stands for "this table has an answer". No answer is at this place.
const ANY: u32 = 0;

/// A ground program, with propositions numbered from 0.
#[derive(Default)]
struct Program {
    propositions: Vec<Proposition>,
    clauses: Vec<Clause>,
    /// The propositions whose truth is yet to be passed on.
    settled: Vec<usize>,
}

#[derive(Default)]
struct Proposition {
    truth: Option<bool>,
    /// Its clauses that have not failed.
    supports: usize,
    /// The clauses that hold it, each with whether it is positive there.
    uses: SmallVec<[(u32, bool); 2]>,
}

struct Clause {
    head: usize,
    /// The literals not known to be true, and those of them that are positive.
    open: u32,
    positive: u32,
    has_failed: bool,
}

impl Program {
    /// A literal of `None` stays undefined.
    fn add(&mut self, head: usize, body: &[Option<(usize, bool)>]) {
        let (number, mut positive) = (self.clauses.len() as u32, 0);
        for &(proposition, is_positive) in body.iter().flatten() {
            self.propositions[proposition]
                .uses
                .push((number, is_positive));
            positive += u32::from(is_positive);
        }
        self.propositions[head].supports += 1;
        self.clauses.push(Clause {
            head,
            open: body.len() as u32,
            positive,
            has_failed: false,
        });
        if body.is_empty() {
            self.set(head, true);
        }
    }

    fn set(&mut self, proposition: usize, truth: bool) {
        if self.propositions[proposition].truth.is_none() {
            self.propositions[proposition].truth = Some(truth);
            self.settled.push(proposition);
        }
    }

    fn propagate(&mut self) {
        while let Some(settled) = self.settled.pop() {
            let truth = self.propositions[settled].truth;
            for (number, is_positive) in std::mem::take(&mut self.propositions[settled].uses) {
                let clause = &mut self.clauses[number as usize];
                let head = clause.head;
                if truth == Some(is_positive) {
                    clause.open -= 1;
                    clause.positive -= u32::from(is_positive);
                    if clause.open == 0 {
                        self.set(head, true);
                    }
                } else if !std::mem::replace(&mut clause.has_failed, true) {
                    self.propositions[head].supports -= 1;
                    if self.propositions[head].supports == 0 {
                        self.set(head, false);
                    }
                }
            }
        }
    }

    /// Makes false what could not be derived even if every open negation held.
    fn drop_unfounded(&mut self) {
        let mut waiting: Vec<u32> = self.clauses.iter().map(|it| it.positive).collect();
        let mut is_founded = vec![false; self.propositions.len()];
        let mut ready: Vec<usize> = (0..waiting.len()).filter(|&it| waiting[it] == 0).collect();
        while let Some(number) = ready.pop() {
            let Clause {
                head, has_failed, ..
            } = self.clauses[number];
            if has_failed || std::mem::replace(&mut is_founded[head], true) {
                continue;
            }
            for &(user, _) in self.propositions[head].uses.iter().filter(|it| it.1) {
                waiting[user as usize] -= 1;
                ready.extend((waiting[user as usize] == 0).then_some(user as usize));
            }
        }
        for proposition in (0..is_founded.len()).filter(|&it| !is_founded[it]) {
            self.set(proposition, false);
        }
    }

    fn solve(&mut self) {
        loop {
            self.propagate();
            self.drop_unfounded();
            if self.settled.is_empty() {
                return;
            }
        }
    }
}

/// Marks the heads of the rules as true or dead, where the model says so.
#[inline(never)]
pub(crate) fn settle(store: &mut Store, rules: &[Rule]) {
    let (mut program, mut numbers, mut named) =
        (Program::default(), FxHashMap::default(), Vec::new());
    let mut number = |program: &mut Program, named: &mut Vec<Answer>, answer: Answer| {
        *numbers.entry(answer).or_insert_with(|| {
            program.propositions.push(Proposition::default());
            named.push(answer);
            named.len() - 1
        })
    };
    for rule in rules {
        let head = number(&mut program, &mut named, rule.head);
        let literal = |literal: &Literal| match *literal {
            Literal::Holds(answer) => Some((number(&mut program, &mut named, answer), true)),
            Literal::HasNoAnswer(table) => {
                Some((number(&mut program, &mut named, (table, ANY)), false))
            }
            Literal::Undefined => None,
        };
        let body: SmallVec<[_; 4]> = rule.body.iter().map(literal).collect();
        program.add(head, &body);
    }
    let mut next = 0;
    while let Some(&(id, at)) = named.get(next) {
        let table = &store.tables[id as usize];
        if at == ANY {
            for at in table.answers() {
                let answer = number(&mut program, &mut named, (id, at as u32));
                program.add(next, &[Some((answer, true))]);
            }
        } else if !table.header(at as usize).has(Header::CONDITIONAL) {
            program.add(next, &[]);
        }
        next += 1;
    }
    program.solve();
    for (&(id, at), proposition) in named
        .iter()
        .zip(&program.propositions)
        .filter(|it| it.0.1 != ANY)
    {
        let table = &mut store.tables[id as usize];
        match proposition.truth {
            Some(true) => table.set_flag(at as usize, Header::CONDITIONAL, false),
            Some(false) => table.set_flag(at as usize, Header::DEAD, true),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Program;

    /// A body has `n` for proposition `n - 1`, and `-n` for its negation.
    fn model(count: usize, clauses: &[(usize, &[isize])]) -> Vec<Option<bool>> {
        let mut program = Program::default();
        program.propositions.resize_with(count, Default::default);
        for (head, body) in clauses {
            let body: Vec<_> = body
                .iter()
                .map(|it| Some((it.unsigned_abs() - 1, *it > 0)))
                .collect();
            program.add(head - 1, &body);
        }
        program.solve();
        program.propositions.iter().map(|it| it.truth).collect()
    }

    #[test]
    fn an_even_loop_stays_undefined() {
        assert_eq!(model(2, &[(1, &[-2]), (2, &[-1])]), [None, None]);
    }

    #[test]
    fn a_loop_that_loses_its_support_is_false() {
        let clauses: [(usize, &[isize]); 4] = [(1, &[-2]), (1, &[1]), (2, &[-3]), (4, &[-1])];
        assert_eq!(
            model(4, &clauses),
            [Some(false), Some(true), Some(false), Some(true)]
        );
    }
}
