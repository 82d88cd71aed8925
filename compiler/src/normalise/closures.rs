//! Goals that the library would interpret, as predicates of their own, when they can be seen.

use ferrolog_core::builtin::Property;
use ferrolog_core::normal_form::{is_body, unqualified};
use ferrolog_loader::MetaArgument;
use ferrolog_syntax::{Node, NodeId};

use super::calls::Site;
use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{Callee, Choice, Goal, Intrinsic, Name, PredicateNumber, Role, Term, Var};

/// The library's predicates that look at nothing of a goal but its variables.
const ONLY_CALL_THEIR_GOAL: [&str; 11] = [
    "aggregate",
    "aggregate_all",
    "bagof",
    "call_nth",
    "distinct",
    "findnsols",
    "limit",
    "offset",
    "order_by",
    "reduced",
    "setof",
];

impl<'a> ClauseReader<'a> {
    /// The predicate that is called, if it is a library's.
    pub(super) fn library(&self, callee: &Callee) -> Option<(PredicateNumber, Name)> {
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
        let only_calls = ONLY_CALL_THEIR_GOAL.contains(&name.text());
        match MetaArgument::of(&meta, position) {
            MetaArgument::Closure(0) | MetaArgument::Existential if only_calls => {
                self.compiled_goal(node, site, goals)
            }
            MetaArgument::Closure(extra) => self.compiled_lambda(node, extra.into(), site),
            _ => Ok(None),
        }
    }

    fn holds_goals(&mut self, node: NodeId, site: Site<'a>) -> bool {
        self.name_and_arguments(node)
            .is_some_and(|(name, arguments)| {
                let meaning = self.program.meaning(&site.module(), &name, arguments.len());
                meaning.passing.qualified_arguments(false) != 0
            })
    }

    /// A goal that holds others, as a predicate over the variables that it shares with the clause.
    fn compiled_call(&mut self, node: NodeId, site: Site<'a>) -> Result<Option<Term>, Error> {
        if !self.holds_goals(node, site) || !is_body(self, node) || self.has_disjunction(node) {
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
    pub(super) fn quantifiers(
        &self,
        mut node: NodeId,
        mut site: Site<'a>,
    ) -> (Vec<NodeId>, NodeId, Site<'a>) {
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
        let is_control = matches!(
            self.tree.node(goal),
            Node::Compound("," | ";" | "->" | "\\+", _)
        );
        if !(is_control || self.holds_goals(goal, site)) || !is_body(self, goal) {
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
}
