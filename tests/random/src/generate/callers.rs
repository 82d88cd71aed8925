//! What calls a mutant: compiled clauses, which give it modes and use its answers, and queries.

use super::goals::Scope;
use super::sources::Entry;
use super::{Assignments, Mutator};
use crate::program::Program;
use crate::term;
use crate::term::Term;

const QUERIES_OF_A_CALLER: usize = 5;

/// A call of an entry, from a clause whose parameters are its inputs.
struct Call {
    goal: Term,
    /// Each parameter, with the argument of the entry that it stands for.
    inputs: Vec<(Term, Term)>,
    outputs: Term,
}

impl Mutator {
    pub(super) fn callers(&mut self, entry: &Entry) -> Program {
        let mut program = Program::new(Vec::new(), Vec::new());
        let mut entries = vec![entry.clone()];
        for number in 0..self.pick(&[1, 1, 2]) {
            let (clauses, entry) = self.caller(&format!("caller{number}"), entry);
            program.clauses.extend(clauses);
            entries.push(entry);
        }
        for entry in &entries {
            for position in 0..QUERIES_OF_A_CALLER {
                self.oddness = if position < 3 {
                    0
                } else {
                    self.pick(&[10, 30])
                };
                program.queries.push(self.query(entry));
            }
        }
        program
    }

    /// Mostly in the usual mode, but also with results given and inputs not.
    fn call(&mut self, entry: &Entry) -> Call {
        let (name, parameters) = entry.call.parts();
        let (mut arguments, mut inputs, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for parameter in parameters {
            let is_list = parameter.mentions(&["numbers", "atoms", "pairs", "."]);
            let is_state = parameter.mentions(&["state"]);
            let variable = self.fresh(if is_list { "s" } else { "" });
            let is_output = (parameter.parts().0 == "-") != (!is_state && self.chance(8));
            if is_output {
                outputs.push(variable.clone());
                let pattern = if is_list { "[_|@]" } else { "f(@, _)" };
                let is_pattern = self.chance(8);
                arguments.push(match is_pattern {
                    true => Term::parse(&pattern.replace('@', &variable.to_string())),
                    false => variable,
                });
            } else if self.chance(if parameter.mentions(&["step"]) { 60 } else { 8 }) {
                arguments.push(self.argument(parameter));
            } else {
                let given = match parameter.parts() {
                    ("-", sort) => Term::new("+", sort.to_vec()),
                    _ => parameter.clone(),
                };
                inputs.push((variable.clone(), given));
                arguments.push(variable);
            }
        }
        Call {
            goal: Term::new(name, arguments),
            inputs,
            outputs: Term::list(outputs),
        }
    }

    fn caller(&mut self, name: &str, entry: &Entry) -> (Vec<Term>, Entry) {
        self.oddness = 0;
        let Call {
            goal,
            mut inputs,
            outputs,
        } = self.call(entry);
        let given: Vec<Term> = inputs
            .iter()
            .map(|(variable, _)| variable.clone())
            .collect();
        let consumer = self.consumer(&given, &outputs, &goal);
        let mut body = match self.random.u32(..16) {
            0 | 1 => term!("{goal}, Result = {outputs}"),
            2 if self.chance(50) => term!("aggregate(bag({outputs}), {goal}, Result)"),
            2..=4 => term!("findall({outputs}, {goal}, Result)"),
            5 | 6 => term!("{goal}, !, Result = {outputs}"),
            7 => term!("aggregate_all(count, {goal}, Result)"),
            8 => term!("forall({goal}, {consumer})"),
            9..=11 => term!("{goal}, {consumer}, Result = {outputs}"),
            12 => term!("{goal}, !, {consumer}, Result = {outputs}"),
            13 => {
                let second = self.again(&goal, &outputs);
                term!(
                    "{goal}, {second}, Result = {}",
                    Term::list(second.variables())
                )
            }
            14 => {
                // A search without recursion, which may well be too long to finish.
                let goals: Vec<Term> = match self.chance(50) {
                    true => (0..16).map(|_| term!("fact({})", self.fresh(""))).collect(),
                    false => (0..6).map(|_| self.again(&goal, &outputs)).collect(),
                };
                let last = Term::list(goals[goals.len() - 1].variables());
                term!(
                    "( {}, {last} == [x] -> Result = found ; Result = none )",
                    Term::conjunction(goals)
                )
            }
            _ => return self.looping_caller(name, &goal, inputs),
        };
        // A term that the clause writes out is new on every call.
        if !inputs.is_empty() && self.chance(20) {
            let (variable, parameter) = inputs.remove(self.random.usize(..inputs.len()));
            body = term!(
                "{variable} = {}, {body}, note({variable})",
                self.argument(&parameter)
            );
        }
        let (mut parameters, mut modes): (Vec<Term>, Vec<Term>) = inputs.into_iter().unzip();
        parameters.push(term!("Result"));
        modes.push(term!("-anything"));
        let mut clause = Term::clause(Term::new(name, parameters), body.conjuncts());
        if self.chance(30) && !clause.mentions(&["assign", "nested"]) {
            self.edit(&mut clause);
        }
        (
            vec![clause],
            Entry {
                call: Term::new(name, modes),
            },
        )
    }

    /// Calls the goal in each round of a loop with an effect, and leaves its choices open.
    fn looping_caller(
        &mut self,
        name: &str,
        goal: &Term,
        inputs: Vec<(Term, Term)>,
    ) -> (Vec<Term>, Entry) {
        let (parameters, modes): (Vec<Term>, Vec<Term>) = inputs.into_iter().unzip();
        let head =
            |first: &str, rest: &[Term]| Term::new(name, [&[Term::parse(first)], rest].concat());
        let [end, round, next] = ["0", "N", "M"].map(|counter| head(counter, &parameters));
        let clauses = vec![
            term!("{end} :- !"),
            term!("{round} :- {goal}, bump(_), M is N - 1, {next}"),
        ];
        (
            clauses,
            Entry {
                call: head("+many", &modes),
            },
        )
    }

    /// The goal, with new variables for its results.
    fn again(&mut self, goal: &Term, outputs: &Term) -> Term {
        let mut copy = goal.clone();
        for path in goal.paths() {
            if outputs.variables().contains(goal.at(&path)) {
                *copy.at_mut(&path) = self.fresh("");
            }
        }
        copy
    }

    /// What runs on each answer, while the search still has choices.
    fn consumer(&mut self, inputs: &[Term], outputs: &Term, goal: &Term) -> Term {
        let assigns = self.language.assignments != Assignments::None && self.chance(80);
        if let Some(input) = self.random.choice(inputs).filter(|_| assigns) {
            let how = self.pick(&["for_good", "for_good", "for_now"]);
            return term!(
                "note({outputs}), assign({how}, {input}, {})",
                self.random.i32(-9..5)
            );
        }
        let scope = Scope::of(goal);
        match self.random.u32(..10) {
            0 | 1 => term!("nested({})", self.again(goal, outputs)),
            2 => self.goal(&scope),
            _ => self.effect(&scope),
        }
    }

    fn query(&mut self, entry: &Entry) -> Term {
        let (name, parameters) = entry.call.parts();
        let (mut arguments, mut inputs, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for parameter in parameters {
            let variable = self.fresh("");
            arguments.push(match parameter.parts().0 {
                "-" if self.chance(self.oddness) => self.shared_variable(),
                "-" if self.chance(self.oddness) => self.argument(parameter),
                "-" => {
                    outputs.push(variable.clone());
                    variable
                }
                _ if self.language.assignments == Assignments::None => self.argument(parameter),
                _ => {
                    let value = self.argument(parameter);
                    self.preparations.push(term!("{variable} = {value}"));
                    inputs.push(variable.clone());
                    variable
                }
            });
        }
        let call = Term::new(name, arguments);
        let mut goals = std::mem::take(&mut self.preparations);
        let variables = call.variables();
        if self.chance(if self.oddness > 0 { 40 } else { 10 }) {
            for _ in 0..self.random.usize(1..=2).min(variables.len()) {
                let (variable, all) = (self.pick(&variables), Term::list(variables.clone()));
                goals.push(match self.random.u32(..6) {
                    0 => term!("dif({variable}, {})", self.pick(&variables)),
                    1 => term!("freeze({variable}, {variable} \\== 1)"),
                    2 => term!(
                        "freeze({variable}, ( {} = 2 ; true ))",
                        self.pick(&variables)
                    ),
                    _ => term!("freeze({variable}, note({all}))"),
                });
            }
        }
        goals.push(call.clone());
        if self.chance(if inputs.is_empty() { 15 } else { 50 }) {
            goals.extend(self.chance(25).then(|| Term::atom("!")));
            goals.push(self.consumer(&inputs, &Term::list(outputs), &call));
        }
        Term::conjunction(goals)
    }
}
