//! `findall/3`, `bagof/3` and their kin as loops in line, when their goal can be seen.

use ferrolog_core::normal_form::is_body;
use ferrolog_syntax::{Node, NodeId};

use super::calls::Site;
use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{
    Callee, Choice, Comparator, Goal, Intrinsic, Kind, Name, PredicateNumber, Term, Var,
};

/// What `simple_summary/3` of `library(aggregate)` takes.
const SIMPLE_OPERATIONS: [(&str, usize); 8] = [
    ("count", 0),
    ("sum", 1),
    ("max", 1),
    ("min", 1),
    ("max", 2),
    ("min", 2),
    ("bag", 1),
    ("set", 1),
];

impl<'a> ClauseReader<'a> {
    /// Adds the goals for an aggregation over a goal that can be seen; false if this is none.
    pub(super) fn aggregation(
        &mut self,
        callee: &Callee,
        (call, nodes): (NodeId, &[NodeId]),
        site: Site<'a>,
        goals: &mut Vec<Goal>,
    ) -> Result<bool, Error> {
        let (Some((id, name)), &[template, goal, result]) = (self.library(callee), nodes) else {
            return Ok(false);
        };
        let Some((goal, site)) = self.argument_at_site(goal, site) else {
            return Ok(false);
        };
        let (name, (quantified, body, site)) = (name.text(), self.quantifiers(goal, site));
        if !is_body(self, body) {
            return Ok(false);
        }
        let is_seen = !matches!(self.tree.node(body), Node::Variable(_));
        let grouping = self.grouping(id).filter(|_| is_seen);
        if matches!(name, "bagof" | "setof") {
            let Some(grouping) = grouping else {
                return Ok(false);
            };
            let result = self.term(result, goals);
            if self.program.dialect.choices().checks_outputs {
                goals.push(
                    self.program
                        .system_goal(Intrinsic::ExpectList, vec![result.clone()]),
                );
            }
            let mut instances = self.bag(
                (call, &[template]),
                &quantified,
                (body, site),
                grouping,
                goals,
            )?;
            if name == "setof" {
                let bag =
                    std::mem::replace(&mut instances, self.predicate.new_variable("Set").into());
                goals.push(
                    self.program
                        .system_goal(Intrinsic::Sort, vec![bag, instances.clone()]),
                );
            }
            goals.push(Goal::unify(instances, result));
            return Ok(true);
        }
        let summary = self
            .program
            .find(&self.program[id].module, &Name::new("simple_summary"), 3);
        if let ("aggregate", Some(grouping), Some(summary)) = (name, grouping, summary)
            && let Some((operation, parts)) = self.tree.callable(template)
            && SIMPLE_OPERATIONS.contains(&(operation, parts.len()))
        {
            let answers = self.bag((call, parts), &quantified, (body, site), grouping, goals)?;
            let operation = Term::compound(Name::new(operation), vec![Term::NIL; parts.len()]);
            let arguments = vec![operation, answers, self.term(result, goals)];
            goals.push(Goal::new(Kind::Call(summary), arguments));
            return Ok(true);
        }
        let answers = Term::Var(self.predicate.new_variable("Answers"));
        match (
            name == "aggregate_all" && quantified.is_empty(),
            self.tree.node(template),
            summary,
        ) {
            (true, Node::Atom("count") | Node::Compound("sum", [_]), _) => {
                let addend = match self.tree.node(template) {
                    Node::Compound(_, &[addend]) => self.term(addend, goals),
                    _ => Term::Int(1),
                };
                let (total, sum) = (
                    self.term(result, goals),
                    Term::Var(self.predicate.new_variable("Sum")),
                );
                let body = self.visible_goal(body, site)?;
                let add = self
                    .program
                    .system_goal(Intrinsic::AddToSum, vec![sum.clone(), addend]);
                goals.push(
                    self.program
                        .system_goal(Intrinsic::OpenSum, vec![sum.clone()]),
                );
                goals.push(self.for_each_answer(body, add));
                goals.push(
                    self.program
                        .system_goal(Intrinsic::CloseSum, vec![sum, total]),
                );
            }
            (
                true,
                Node::Compound(operation @ ("max" | "min" | "bag" | "set"), &[value]),
                Some(summary),
            ) => {
                let (value, result) = (self.term(value, goals), self.term(result, goals));
                let body = self.visible_goal(body, site)?;
                goals.extend(self.findall(value, body, vec![answers.clone(), Term::NIL]));
                let operation = Term::compound(Name::new(operation), vec![Term::NIL]);
                goals.push(Goal::new(
                    Kind::Call(summary),
                    vec![operation, answers, result],
                ));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What groups the answers, in the module of a library predicate or of the `bagof/3` that it calls.
    fn grouping(&self, library: PredicateNumber) -> Option<PredicateNumber> {
        let program = &self.program;
        let beside =
            |id: PredicateNumber| program.find(&program[id].module, &Name::new("bag_of_pairs"), 3);
        let bagof = program.meaning(&program[library].module, &Name::new("bagof"), 3);
        beside(library).or_else(|| beside(self.library(&bagof.callee)?.0))
    }

    /// Adds the goals for `bagof/3`, and returns what they bind to each bag. The template is one
    /// term, a pair of two, or else 1.
    fn bag(
        &mut self,
        (call, template): (NodeId, &[NodeId]),
        quantified: &[NodeId],
        (body, site): (NodeId, Site<'a>),
        grouping: PredicateNumber,
        goals: &mut Vec<Goal>,
    ) -> Result<Term, Error> {
        let bound: Vec<Var> = quantified
            .iter()
            .chain(template)
            .flat_map(|&node| self.variables(node))
            .collect();
        let mut candidates = self.variables(body);
        candidates.retain(|it| !bound.contains(it));
        let [answers, witness, bag] =
            ["Answers", "Witness", "Bag"].map(|it| Term::Var(self.predicate.new_variable(it)));
        let pair = |one, other| Term::compound(Name::new("-"), vec![one, other]);
        let parts = self.terms(template, goals).into_iter();
        let template = parts.reduce(pair).unwrap_or(Term::Int(1));
        if candidates.is_empty() {
            let body = self.visible_goal(body, site)?;
            goals.extend(self.findall(template, body, vec![answers.clone(), Term::NIL]));
            goals.push(Goal::new(
                Kind::Order(Comparator::NotEqual),
                vec![answers.clone(), Term::NIL],
            ));
            return Ok(answers);
        }
        // A variable that occurs only here is in no candidate.
        let earlier = [self.variables_outside(call), self.witnesses.clone()].concat();
        let tuple = |name, variables: Vec<Var>| {
            Term::compound(
                Name::new(name),
                variables.into_iter().map(Term::Var).collect(),
            )
        };
        let bound = bound
            .into_iter()
            .filter(|it| earlier.contains(it))
            .collect();
        let (outer, both) = (
            self.witnesses.len(),
            vec![tuple("$bound", bound), tuple("$free", candidates.clone())],
        );
        goals.push(self.program.system_goal(
            Intrinsic::Witness,
            vec![Term::compound(Name::new("^"), both), witness.clone()],
        ));
        self.witnesses.extend(candidates);
        let body = self.visible_goal(body, site)?;
        self.witnesses.truncate(outer);
        let answer = pair(witness.clone(), template);
        goals.extend(self.findall(answer, body, vec![answers.clone(), Term::NIL]));
        goals.push(Goal::new(
            Kind::Call(grouping),
            vec![witness, answers, bag.clone()],
        ));
        Ok(bag)
    }

    /// `ends` are the list of answers and its tail.
    pub(super) fn findall(&mut self, template: Term, goal: Choice, ends: Vec<Term>) -> [Goal; 3] {
        let gather = self.program.system_goal(Intrinsic::Gather, vec![template]);
        [
            self.program.system_goal(Intrinsic::OpenBag, Vec::new()),
            self.for_each_answer(goal, gather),
            self.program.system_goal(Intrinsic::CloseBag, ends),
        ]
    }

    /// `( Goal, Action, fail ; true )`
    fn for_each_answer(&mut self, goal: Choice, action: Goal) -> Goal {
        let round = [goal.into_goals(), vec![action, Goal::fail()]].concat();
        Goal::choice(
            self.predicate.new_variable("Answers"),
            vec![round, Vec::new()],
        )
    }
}
