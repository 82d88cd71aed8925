//! Goals that the library would interpret, when they can be seen: lambdas and aggregation.

use ferrolog_core::builtin::Property;
use ferrolog_core::normal_form::{is_body, unqualified};
use ferrolog_loader::MetaArgument;
use ferrolog_syntax::{Node, NodeId};

use super::calls::Site;
use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{
    Callee, Choice, Comparator, Goal, Intrinsic, Kind, Name, PredicateNumber, Role, Term, Var,
};

impl<'a> ClauseReader<'a> {
    /// The predicate that is called, if it is a library's.
    fn library(&self, callee: &Callee) -> Option<(PredicateNumber, Name)> {
        match *callee {
            Callee::Static(id) if self.program[id].role == Role::Library => {
                Some((id, self.program[id].name.clone()))
            }
            _ => None,
        }
    }

    /// An argument that only a built-in or a library predicate will see, and only to call it, as a
    /// closure over compiled code.
    pub(super) fn compiled_closure(
        &mut self,
        callee: &Callee,
        position: usize,
        node: NodeId,
        site: Site<'a>,
        goals: &mut Vec<Goal>,
    ) -> Result<Option<Term>, Error> {
        let Some((node, site)) = self.argument_at_site(node, site) else {
            return Ok(None);
        };
        if matches!(callee, Callee::Builtin(builtin) if builtin.has(Property::OnlyCallsGoals)) {
            return self.compiled_call(node, site);
        }
        let Some((id, name)) = self.library(callee) else {
            return Ok(None);
        };
        let (module, arity) = (self.program[id].module.text(), self.program[id].arity);
        let meta = self
            .loaded
            .namespace
            .lookup(module, name.text(), arity)
            .meta;
        let aggregates = matches!(
            name.text(),
            "bagof" | "setof" | "aggregate" | "aggregate_all"
        );
        match MetaArgument::of(&meta, position) {
            MetaArgument::Closure(0) | MetaArgument::Existential if aggregates => {
                self.compiled_goal(node, site, goals)
            }
            MetaArgument::Closure(extra) => self.compiled_lambda(node, extra.into(), site),
            _ => Ok(None),
        }
    }

    /// A goal that holds others, as a predicate over the variables that it shares with the clause.
    fn compiled_call(&mut self, node: NodeId, site: Site<'a>) -> Result<Option<Term>, Error> {
        let holds_goals = self
            .name_and_arguments(node)
            .is_some_and(|(name, arguments)| {
                let passing = self
                    .program
                    .meaning(&site.module(), &name, arguments.len())
                    .passing;
                passing.qualified_arguments(false) != 0
            });
        if !holds_goals || !is_body(self, node) || self.has_disjunction(node) {
            return Ok(None);
        }
        let (outside, mut shared) = (self.variables_outside(node), self.variables(node));
        shared.retain(|it| outside.contains(it) || self.witnesses.contains(it));
        let body = self.visible_goal(node, site)?;
        let (id, arguments) = self.program.extract(self.predicate, "goal", &body, &shared);
        Ok(Some(Term::compound(
            self.program[id].name.clone(),
            arguments,
        )))
    }

    /// The terms before each `^` of a goal, the goal behind them, and where that is read.
    fn quantifiers(&self, mut node: NodeId, mut site: Site<'a>) -> (Vec<NodeId>, NodeId, Site<'a>) {
        let mut quantified = Vec::new();
        loop {
            let (module, inner) = unqualified(self, node);
            site = module.unwrap_or(site);
            let Node::Compound("^", &[variables, goal]) = self.tree.node(inner) else {
                return (quantified, inner, site);
            };
            quantified.push(variables);
            node = goal;
        }
    }

    fn compiled_goal(
        &mut self,
        node: NodeId,
        site: Site<'a>,
        goals: &mut Vec<Goal>,
    ) -> Result<Option<Term>, Error> {
        let (quantified, goal, site) = self.quantifiers(node, site);
        if !matches!(
            self.tree.node(goal),
            Node::Compound("," | ";" | "->" | "\\+", _)
        ) || !is_body(self, goal)
        {
            return Ok(None);
        }
        let (outer, shared) = (self.witnesses.len(), self.variables(goal));
        self.witnesses.extend(&shared);
        let body = self.visible_goal(goal, site)?;
        self.witnesses.truncate(outer);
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
        site: Site<'a>,
    ) -> Result<Option<Term>, Error> {
        let Some((name, &[head, body])) = self.name_and_arguments(node) else {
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
        let callee = self
            .program
            .meaning(&site.module(), &name, 2 + extra)
            .callee;
        let is_lambda = self
            .library(&callee)
            .is_some_and(|(_, name)| name.text() == ">>");
        let fits = parameters.len() == extra
            && self.tree.node(tail) == Node::Nil
            && self.variables(node).len() < 100;
        if !is_lambda || !fits || !is_body(self, body) {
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
        goals.extend(self.argument_goal(body, site)?.into_goals());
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
        if matches!(name, "bagof" | "setof") {
            let grouping =
                self.program
                    .find(&self.program[id].module, &Name::new("bag_of_pairs"), 3);
            let is_seen = !matches!(self.tree.node(body), Node::Variable(_));
            let Some(grouping) = grouping.filter(|_| is_seen) else {
                return Ok(false);
            };
            let result = self.term(result, goals);
            if self.program.dialect.choices().checks_outputs {
                goals.push(
                    self.program
                        .system_goal(Intrinsic::ExpectList, vec![result.clone()]),
                );
            }
            let mut instances =
                self.bag((call, template), &quantified, (body, site), grouping, goals)?;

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
        let answers = Term::Var(self.predicate.new_variable("Answers"));
        let summary = self
            .program
            .find(&self.program[id].module, &Name::new("simple_summary"), 3);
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

    /// Adds the goals for `bagof/3`, and returns what they bind to each bag.
    fn bag(
        &mut self,
        (call, template): (NodeId, NodeId),
        quantified: &[NodeId],
        (body, site): (NodeId, Site<'a>),
        grouping: PredicateNumber,
        goals: &mut Vec<Goal>,
    ) -> Result<Term, Error> {
        let bound: Vec<Var> = quantified
            .iter()
            .chain([&template])
            .flat_map(|&node| self.variables(node))
            .collect();
        let mut candidates = self.variables(body);
        candidates.retain(|it| !bound.contains(it));
        let [answers, witness, bag] =
            ["Answers", "Witness", "Bag"].map(|it| Term::Var(self.predicate.new_variable(it)));
        let template = self.term(template, goals);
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
        let pair = Term::compound(Name::new("-"), vec![witness.clone(), template]);
        goals.extend(self.findall(pair, body, vec![answers.clone(), Term::NIL]));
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
