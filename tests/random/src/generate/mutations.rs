//! Small edits, which turn a shape that the optimiser looks for into a near miss.

use super::Mutator;
use super::goals::Scope;
use crate::term::Term;

const RELATIONS: [&[&str]; 2] = [
    &["<", "=<", ">", ">=", "=:=", "=\\="],
    &["=", "==", "\\=", "\\==", "@<", "@>="],
];

impl Mutator {
    pub(super) fn mutate(&mut self, clauses: &mut Vec<Term>) {
        // Rules have more to change than facts.
        let [one, other] = [(); 2].map(|()| self.random.usize(..clauses.len()));
        let index = if clauses[one].head() == &clauses[one] {
            other
        } else {
            one
        };
        let name = clauses[index].defined_name();
        let has_sibling = clauses
            .get(index + 1)
            .is_some_and(|next| next.defined_name() == name);
        match self.random.u32(..100) {
            0..=5 if has_sibling => clauses.swap(index, index + 1),
            6..=13 => {
                let mut copy = clauses[index].clone();
                self.edit(&mut copy);
                clauses.insert(index + self.random.usize(..2), copy);
            }
            _ => self.edit(&mut clauses[index]),
        }
    }

    /// Puts something right before, after or around a predicate's call of itself, which is where
    /// the optimiser finds its loops. False if there is no such call.
    pub(super) fn disturb_recursion(&mut self, clauses: &mut [Term]) -> bool {
        let mut calls = Vec::new();
        for (index, clause) in clauses.iter().enumerate() {
            let body = clause.body();
            for path in body.sequences() {
                let goals = body.at(&path).conjuncts();
                let position = goals
                    .iter()
                    .position(|goal| goal.parts().0 == clause.defined_name());
                calls.extend(position.map(|position| (index, path, position)));
            }
        }
        let Some((index, path, position)) = self.random.choice(calls) else {
            return false;
        };
        let (scope, mut body) = (Scope::of(&clauses[index]), clauses[index].body());
        let mut goals = body.at(&path).conjuncts();
        goals[position] = self.disturbance(&goals[position], &scope);
        *body.at_mut(&path) = Term::conjunction(goals);
        clauses[index] = Term::clause(clauses[index].head().clone(), body.conjuncts());
        true
    }

    pub(super) fn edit(&mut self, clause: &mut Term) {
        if self.chance(20) {
            return self.edit_term(clause);
        }
        let (scope, mut body) = (Scope::of(clause), clause.body());
        let path = if self.chance(60) {
            Vec::new()
        } else {
            self.pick(&body.sequences())
        };
        let mut goals = body.at(&path).conjuncts();
        self.edit_goals(&mut goals, &scope, clause.defined_name());
        *body.at_mut(&path) = Term::conjunction(goals);
        *clause = Term::clause(clause.head().clone(), body.conjuncts());
    }

    fn edit_goals(&mut self, goals: &mut Vec<Term>, scope: &Scope, own_name: &str) {
        let kind = if goals.is_empty() {
            0
        } else {
            self.random.u32(..100)
        };
        let gap = self.random.usize(..=goals.len());
        let recursion = goals.iter().position(|goal| goal.parts().0 == own_name);
        let index = match recursion {
            Some(position) if self.chance(50) => position,
            _ => self.random.usize(..goals.len().max(1)),
        };
        match kind {
            0..=49 => goals.insert(gap, self.goal(scope)),
            50..=55 => _ = goals.remove(index),
            56..=62 => {
                let goal = goals.remove(index);
                goals.insert(gap.min(goals.len()), goal);
            }
            63..=67 => {
                let other = self.random.usize(..goals.len());
                goals.swap(index, other);
            }
            _ => {
                let end = if self.chance(70) {
                    index + 1
                } else {
                    goals.len()
                };
                let enclosed = Term::conjunction(goals.drain(index..end).collect());
                goals.insert(index, self.wrapping(enclosed, scope));
            }
        }
    }

    /// Changes a variable, a number or a relation.
    fn edit_term(&mut self, clause: &mut Term) {
        let scope = Scope::of(clause);
        // What is assigned to, and what is called, stay as they are.
        let is_fixed = |path: &[usize]| {
            let mut around = (0..path.len()).map(|length| clause.at(&path[..length]));
            around.any(|term| {
                term.parts().0.ends_with("setarg") || ["state", "*", ">>"].contains(&term.parts().0)
            }) || *clause.at(path) == Term::Variable("State".into())
        };
        let is_editable = |path: &Vec<usize>| {
            let (name, arguments) = clause.at(path).parts();
            let is_relation = arguments.len() == 2 && RELATIONS.concat().contains(&name);
            (name.is_empty() || is_relation) && !is_fixed(path)
        };
        let paths: Vec<Vec<usize>> = clause.paths().into_iter().filter(is_editable).collect();
        let Some(path) = self.random.choice(paths) else {
            return;
        };
        let place = clause.at_mut(&path);
        match place {
            Term::Compound(name, _) => {
                let kin = RELATIONS[usize::from(RELATIONS[1].contains(&name.as_str()))];
                *name = self.pick(kin).to_owned();
            }
            _ => match self.random.choice(scope.peers(place)) {
                Some(variable) if self.chance(70) => *place = variable.clone(),
                _ if self.chance(40) => *place = Term::Variable("_".into()),
                _ => *place = self.value("number"),
            },
        }
    }
}
