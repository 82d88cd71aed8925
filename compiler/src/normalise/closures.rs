//! Goals that the library would interpret, when they can be seen: lambdas and aggregation.

use ferrolog_loader::MetaArgument;
use ferrolog_syntax::{Node, NodeId};

use super::bodies::Place;
use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{
    Choice, Comparator, Goal, Intrinsic, Kind, Name, Nested, PredicateNumber, Role, Term, Var,
};

impl ClauseReader<'_> {
    /// A library predicate, with its name less the module.
    fn library<'name>(
        &self,
        name: &'name Name,
        arity: usize,
    ) -> Option<(PredicateNumber, &'name str)> {
        let id = self
            .program
            .find(name, arity)
            .filter(|&id| self.program[id].role == Role::Library)?;
        Some((id, name.text().split_once(':')?.1))
    }

    /// The arguments of a call. Those that only a library predicate will see, and only to call
    /// them, become closures over compiled code.
    pub(super) fn call_arguments(
        &mut self,
        name: &Name,
        nodes: &[NodeId],
        place: Place,
        goals: &mut Vec<Goal>,
    ) -> Result<Vec<Term>, Error> {
        let library = self.library(name, nodes.len()).map(|(_, name)| name);
        let specification = library
            .and(self.loaded.meta_arguments(name.text(), nodes.len()))
            .unwrap_or_default();
        let aggregates = matches!(
            library,
            Some("bagof" | "setof" | "aggregate" | "aggregate_all")
        );
        let mut arguments = Vec::new();
        for (position, &node) in nodes.iter().enumerate() {
            let closure = match specification.get(position) {
                Some(MetaArgument::Closure(0) | MetaArgument::Existential) if aggregates => {
                    self.compiled_goal(node, place, goals)?
                }
                Some(&MetaArgument::Closure(extra)) => {
                    self.compiled_lambda(node, extra.into(), place)?
                }
                _ => None,
            };
            arguments.push(closure.unwrap_or_else(|| self.term(node, goals)));
        }
        Ok(arguments)
    }

    /// The terms before each `^` of a goal, and the goal behind them.
    fn quantifiers(&self, mut node: NodeId) -> (Vec<NodeId>, NodeId) {
        let mut quantified = Vec::new();
        while let Node::Compound("^", &[variables, goal]) = self.tree.node(node) {
            quantified.push(variables);
            node = goal;
        }
        (quantified, node)
    }

    fn compiled_goal(
        &mut self,
        node: NodeId,
        place: Place,
        goals: &mut Vec<Goal>,
    ) -> Result<Option<Term>, Error> {
        let (quantified, goal) = self.quantifiers(node);
        if !matches!(
            self.tree.node(goal),
            Node::Compound("," | ";" | "->" | "\\+", _)
        ) || !self.is_visible(goal)
        {
            return Ok(None);
        }
        let (body, shared) = (self.opaque(goal, place)?, self.variables(goal));
        let (id, arguments) = self.program.extract(self.predicate, "goal", &body, &shared);
        let closure = Term::compound(self.program[id].name.clone(), arguments);
        let quantify = |goal, variables| Term::compound(Name::new("^"), vec![variables, goal]);
        Ok(Some(
            self.terms(&quantified, goals)
                .into_iter()
                .rfold(closure, quantify),
        ))
    }

    /// `Free/[X, Y]>>Body` as a predicate. The variables that it shares with the clause are
    /// copied on each call, but for the free ones, as the library would copy them.
    fn compiled_lambda(
        &mut self,
        node: NodeId,
        extra: usize,
        place: Place,
    ) -> Result<Option<Term>, Error> {
        let Some((name, &[head, body])) = self.callable(node) else {
            return Ok(None);
        };
        let (free, parameters) = match self.tree.node(head) {
            Node::Compound("/", &[free, parameters])
                if matches!(self.tree.node(free), Node::Compound("{}", [_])) =>
            {
                (self.variables(free), parameters)
            }
            _ => (Vec::new(), head),
        };
        let Node::List(parameters, tail) = self.tree.node(parameters) else {
            return Ok(None);
        };
        let is_lambda = self
            .library(&name, 2 + extra)
            .is_some_and(|(_, name)| name == ">>");
        let fits = parameters.len() == extra
            && self.tree.node(tail) == Node::Nil
            && self.variables(node).len() < 100;
        if !is_lambda || !fits || !self.is_visible(body) {
            return Ok(None);
        }
        let outside = self.variables_outside(node);
        let copied: Vec<Var> = self
            .variables(node)
            .into_iter()
            .filter(|variable| outside.contains(variable) && !free.contains(variable))
            .collect();
        let originals: Vec<Var> = copied
            .iter()
            .map(|_| self.predicate.new_variable("Shared"))
            .collect();
        let arguments: Vec<Var> = parameters
            .iter()
            .map(|_| self.predicate.new_variable("Argument"))
            .collect();
        let mut goals = Vec::new();
        if !copied.is_empty() {
            let tuple = |variables: &[Var]| {
                Term::compound(
                    Name::new("$shared"),
                    free.iter()
                        .chain(variables)
                        .copied()
                        .map(Term::Var)
                        .collect(),
                )
            };
            goals.push(self.program.system_goal(
                Intrinsic::CopyTermNat,
                vec![tuple(&originals), tuple(&copied)],
            ));
        }
        for (&argument, &parameter) in arguments.iter().zip(parameters) {
            let term = self.term(parameter, &mut goals);
            goals.push(Goal::unify(argument, term));
        }
        goals.extend(self.opaque(body, place)?.into_goals());
        let body = Choice {
            scope: self.predicate.new_variable("Call"),
            branches: vec![goals],
        };
        let (id, _) = self.program.extract(
            self.predicate,
            "lambda",
            &body,
            &[&free[..], &originals, &arguments].concat(),
        );
        Ok(Some(Term::compound(
            self.program[id].name.clone(),
            free.into_iter().chain(copied).map(Term::Var).collect(),
        )))
    }

    /// Adds the goals for an aggregation that needs no grouping; false if this is none.
    pub(super) fn aggregation(
        &mut self,
        name: &Name,
        nodes: &[NodeId],
        place: Place,
        goals: &mut Vec<Goal>,
    ) -> Result<bool, Error> {
        let (Some((id, name)), &[template, goal, result]) =
            (self.library(name, nodes.len()), nodes)
        else {
            return Ok(false);
        };
        let (quantified, body) = self.quantifiers(goal);
        if !self.is_visible(body) {
            return Ok(false);
        }
        let answers = Term::Var(self.predicate.new_variable("Answers"));
        if matches!(name, "bagof" | "setof") {
            let bound: Vec<Var> = quantified
                .iter()
                .chain([&template])
                .flat_map(|&node| self.variables(node))
                .collect();
            if self
                .variables(body)
                .iter()
                .any(|variable| !bound.contains(variable))
            {
                return Ok(false);
            }
            let (template, result) = (self.term(template, goals), self.term(result, goals));
            goals.push(
                self.program
                    .system_goal(Intrinsic::ExpectList, vec![result.clone()]),
            );
            goals.push(self.findall(template, body, &answers, place)?);
            goals.push(Goal::new(
                Kind::Order(Comparator::NotEqual),
                vec![answers.clone(), Term::NIL],
            ));
            goals.push(if name == "setof" {
                self.program
                    .system_goal(Intrinsic::Sort, vec![answers, result])
            } else {
                Goal::unify(answers, result)
            });
            return Ok(true);
        }
        let summary = self.program.find(&Name::new("aggregate:simple_summary"), 3);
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
                let arguments = vec![addend, self.term(result, goals)];
                goals.push(Goal::control(
                    Nested::Sum(id, self.opaque(goal, place)?),
                    arguments,
                ));
            }
            (
                true,
                Node::Compound(operation @ ("max" | "min" | "bag" | "set"), &[value]),
                Some(summary),
            ) => {
                let (value, result) = (self.term(value, goals), self.term(result, goals));
                goals.push(self.findall(value, goal, &answers, place)?);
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

    fn findall(
        &mut self,
        template: Term,
        goal: NodeId,
        answers: &Term,
        place: Place,
    ) -> Result<Goal, Error> {
        let arguments = vec![template, answers.clone(), Term::NIL];
        Ok(Goal::control(
            Nested::Findall(self.opaque(goal, place)?),
            arguments,
        ))
    }
}
