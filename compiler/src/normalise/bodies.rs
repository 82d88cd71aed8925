//! Reading a clause's body: control constructs become choices and cuts.

use ferrolog_core::modules::{Indicator, Passing};
use ferrolog_syntax::{Node, NodeId};

use super::calls::Place;
use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{Callee, Choice, Goal, Intrinsic, Kind, Name, Nested, Term};

/// How deep control constructs may nest. Chains of `,` and of `;` do not count.
const DEEPEST_CONTROL: usize = 500;

impl<'a> ClauseReader<'a> {
    /// The clause of a predicate of this module.
    pub fn clause(mut self, key: &'a Indicator) -> Result<Vec<Goal>, Error> {
        let (head, body) = self.clause.parts();
        let mut goals = Vec::new();
        let arguments = self
            .callable(head)
            .map_or(&[][..], |(_, arguments)| arguments);
        for (parameter, &argument) in self.predicate.parameters().zip(arguments) {
            let term = self.term(argument, &mut goals);
            goals.push(Goal::unify(parameter, term));
        }
        let place = Place {
            scope: self.predicate.body.scope,
            depth: 0,
            module: &key.module,
            context: self.predicate.parameters().nth(key.arity),
        };
        if let Passing::Qualified(mask) = self
            .loaded
            .namespace
            .lookup(&key.module, &key.name, key.arity)
            .passing
        {
            let qualified = arguments
                .iter()
                .zip(0..u64::BITS)
                .filter(|(_, at)| mask >> at & 1 == 1);
            let nodes = qualified.map(|(&argument, _)| self.tree.node(argument));
            self.received = nodes.filter(|it| matches!(it, Node::Variable(_))).collect();
        }
        let mut body = body.map_or(Vec::new(), |body| self.conjuncts(body));
        body.retain(|&goal| self.tree.node(goal) != Node::Atom("true"));
        let opening = body
            .iter()
            .take_while(|&&goal| self.extends_head(goal, arguments));
        let (opening, rest) = body.split_at(opening.count());
        opening
            .iter()
            .try_for_each(|&goal| self.body(goal, place, &mut goals))?;
        goals.iter_mut().for_each(|goal| goal.is_in_head = true);
        rest.iter()
            .try_for_each(|&goal| self.body(goal, place, &mut goals))?;
        Ok(goals)
    }

    /// Whether a goal gives a term to a variable that is an argument of the head. At the start of
    /// a body it is then part of the head, as in SWI-Prolog and in the interpreter.
    fn extends_head(&self, goal: NodeId, arguments: &[NodeId]) -> bool {
        let is_variable = |node| matches!(self.tree.node(node), Node::Variable(_));
        let gives = |variable, value| {
            let is_argument =
                |&argument: &NodeId| self.tree.node(argument) == self.tree.node(variable);
            is_variable(variable) && !is_variable(value) && arguments.iter().any(is_argument)
        };
        matches!(self.tree.node(goal), Node::Compound("=", &[left, right]) if gives(left, right) || gives(right, left))
    }

    fn conjuncts(&self, node: NodeId) -> Vec<NodeId> {
        let (mut conjuncts, mut pending) = (Vec::new(), vec![node]);
        while let Some(node) = pending.pop() {
            match self.tree.node(node) {
                Node::Compound(",", &[first, second]) => pending.extend([second, first]),
                _ => conjuncts.push(node),
            }
        }
        conjuncts
    }

    pub(super) fn body(
        &mut self,
        node: NodeId,
        place: Place<'a>,
        goals: &mut Vec<Goal>,
    ) -> Result<(), Error> {
        if place.depth > DEEPEST_CONTROL {
            let place = self
                .clause
                .place()
                .map(|(file, line)| format!("{file}:{line}: "))
                .unwrap_or_default();
            return Err(Error::limit(format!(
                "{place}control constructs nest more than {DEEPEST_CONTROL} deep"
            )));
        }
        let place = Place {
            depth: place.depth + 1,
            ..place
        };
        let mut conjuncts = self.conjuncts(node).into_iter();
        conjuncts.try_for_each(|goal| self.goal(goal, place, goals))
    }

    fn goal(&mut self, node: NodeId, place: Place<'a>, goals: &mut Vec<Goal>) -> Result<(), Error> {
        if let (Some(module), inner) = self.unqualified(node) {
            return self.body(inner, place.in_module(module), goals);
        }
        let Some((name, arguments)) = self.callable(node) else {
            let term = self.qualified(node, false, place, goals);
            goals.push(Goal::new(Kind::Apply, vec![term]));
            return Ok(());
        };
        let builtin = match self
            .program
            .meaning(&place.module(), &name, arguments.len())
            .callee
        {
            Callee::Builtin(builtin) => builtin.name,
            _ => "",
        };
        match (builtin, arguments) {
            ("true" | "otherwise", []) => {}
            ("!", []) => goals.push(Goal::cut(place.scope)),
            (";" | "->" | "*->", [_, _]) => {
                goals.extend(self.disjunction(node, place)?.into_goals())
            }
            ("\\+" | "not", &[goal]) => {
                // Only `\+` is part of the body, and only if no variable stands for a goal in it.
                let is_in_body = builtin == "\\+" && self.is_visible(goal);
                let tried = if is_in_body {
                    self.local_cuts(goal, place)?
                } else {
                    self.argument_goal(goal, place)?
                }
                .into_goals();
                goals.push(self.negation(tried));
            }
            ("\\=", [_, _]) => {
                let terms = self.terms(arguments, goals);
                goals.push(self.negation(vec![Goal::new(Kind::Unify, terms)]));
            }
            ("forall", &[generator, test]) => {
                let mut counterexample = self.argument_goal(generator, place)?.into_goals();
                let test = self.argument_goal(test, place)?.into_goals();
                counterexample.push(self.negation(test));
                goals.push(self.negation(counterexample));
            }
            (control @ ("once" | "ignore"), &[goal]) => {
                let scope = self.predicate.new_variable("Once");
                let mut branches = vec![self.argument_goal(goal, place)?.into_goals()];
                branches[0].push(Goal::cut(scope));
                branches.extend((control == "ignore").then(Vec::new));
                goals.push(Goal::choice(scope, branches));
            }
            ("call", &[goal]) => goals.extend(self.argument_goal(goal, place)?.into_goals()),
            ("call", [closure, extra @ ..])
                if let Some((name, given, place)) =
                    self.known_closure(*closure, extra.len(), place) =>
            {
                self.plain_goal(&name, &[given, extra].concat(), place, goals)?;
            }
            ("findall", &[template, goal, result, ref tail @ ..]) if tail.len() <= 1 => {
                let mut terms = self.terms(&[&[template, result], tail].concat(), goals);
                if tail.is_empty() && self.program.dialect.choices().checks_outputs {
                    goals.push(
                        self.program
                            .system_goal(Intrinsic::ExpectList, vec![terms[1].clone()]),
                    );
                }
                terms.resize(3, Term::NIL);
                goals.push(Goal::control(
                    Nested::Findall(self.argument_goal(goal, place)?),
                    terms,
                ));
            }
            ("catch", &[goal, catcher, recovery]) => {
                let arguments = vec![self.term(catcher, goals)];
                let nested = [
                    self.argument_goal(goal, place)?,
                    self.argument_goal(recovery, place)?,
                ];
                goals.push(Goal::control(Nested::Catch(nested), arguments));
            }
            ("format", [text] | [text, _] | [_, text, _]) if self.is_plain_format(*text) => {
                let mut terms = self.terms(arguments, goals);
                if terms.len() < 3 {
                    terms.resize(2, Term::NIL);
                    terms.insert(0, Term::atom("current_output"));
                }
                goals.push(self.program.system_goal(Intrinsic::Format, terms));
            }
            ("$dialect", &[dialect]) => {
                let term = self.term(dialect, goals);
                goals.push(Goal::unify(term, Term::atom(self.program.dialect.name())));
            }
            _ => self.plain_goal(&name, arguments, place, goals)?,
        }
        Ok(())
    }

    /// Whether a format is literal text that calls no goal, so that printing it is deterministic.
    fn is_plain_format(&self, node: NodeId) -> bool {
        let character = |&node: &NodeId| match self.tree.node(node) {
            Node::Integer(code) => char::from_u32(code.try_into().ok()?),
            _ => None,
        };
        let text = match self.tree.node(node) {
            Node::Atom(text) | Node::String(text) => Some(text.to_owned()),
            Node::List(codes, tail) if self.tree.node(tail) == Node::Nil => {
                codes.iter().map(character).collect()
            }
            _ => None,
        };
        text.is_some_and(|text| !ferrolog_core::text::ArgumentUse::calls_goals(&text))
    }

    /// The parts of a closure that is known, and with its further arguments calls a static predicate.
    fn known_closure(
        &self,
        closure: NodeId,
        extra: usize,
        place: Place<'a>,
    ) -> Option<(Name, &'a [NodeId], Place<'a>)> {
        let (closure, place) = self.argument_in_place(closure, place)?;
        let (name, given) = self.callable(closure)?;
        let callee = self
            .program
            .meaning(&place.module(), &name, given.len() + extra)
            .callee;
        matches!(callee, Callee::Static(_)).then_some((name, given, place))
    }

    pub(super) fn negation(&mut self, mut tried: Vec<Goal>) -> Goal {
        let scope = self.predicate.new_variable("Not");
        tried.extend([Goal::cut(scope), Goal::fail()]);
        Goal::choice(scope, vec![tried, Vec::new()])
    }

    /// A chain of alternatives, each with or without a condition.
    fn disjunction(&mut self, node: NodeId, place: Place<'a>) -> Result<Choice, Error> {
        let scope = self.predicate.new_variable("If");
        let mut branches = Vec::new();
        let mut rest = Some(node);
        while let Some(chain) = rest.take() {
            let first = match self.tree.node(chain) {
                Node::Compound(";", &[first, second]) => {
                    rest = Some(second);
                    first
                }
                _ => chain,
            };
            let mut branch = Vec::new();
            match self.tree.node(first) {
                Node::Compound("->", &[condition, then]) => {
                    branch = self.local_cuts(condition, place)?.into_goals();
                    branch.push(Goal::cut(scope));
                    self.body(then, place, &mut branch)?;
                }
                // A soft cut needs a choice of its own, with one other branch.
                Node::Compound("*->", _) if !branches.is_empty() => {
                    rest = None;
                    self.body(chain, place, &mut branch)?;
                }
                Node::Compound("*->", &[condition, then]) => {
                    branch = self.local_cuts(condition, place)?.into_goals();
                    branch.extend(rest.map(|_| Goal::new(Kind::SoftCut, vec![scope.into()])));
                    self.body(then, place, &mut branch)?;
                    if let Some(otherwise) = rest.take() {
                        branches.push(std::mem::take(&mut branch));
                        self.body(otherwise, place, &mut branch)?;
                    }
                }
                _ => self.body(first, place, &mut branch)?,
            }
            branches.push(branch);
        }
        Ok(Choice {
            scope,
            branches: super::narrowed(self.program, self.predicate, branches),
        })
    }

    /// Goals whose cuts reach no further than themselves.
    pub(super) fn local_cuts(&mut self, node: NodeId, place: Place<'a>) -> Result<Choice, Error> {
        let scope = self.predicate.new_variable("Call");
        let mut goals = Vec::new();
        self.body(node, Place { scope, ..place }, &mut goals)?;
        Ok(Choice {
            scope,
            branches: vec![goals],
        })
    }

    /// A goal that is an argument, as of `call/1`.
    pub(super) fn argument_goal(
        &mut self,
        node: NodeId,
        place: Place<'a>,
    ) -> Result<Choice, Error> {
        if let Some((goal, place)) = self.argument_in_place(node, place)
            && self.is_visible(goal)
        {
            return self.local_cuts(goal, place);
        }
        let mut goals = Vec::new();
        let term = self.qualified(node, false, place, &mut goals);
        goals.push(Goal::new(Kind::Apply, vec![term]));
        Ok(Choice {
            scope: self.predicate.new_variable("Call"),
            branches: vec![goals],
        })
    }

    /// Whether a term is a body whatever its variables are bound to when it is called.
    pub(super) fn is_visible(&self, node: NodeId) -> bool {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let node = self.unqualified(node).1;
            match self.tree.node(node) {
                Node::Compound("," | ";" | "->" | "*->", both @ [_, _]) => pending.extend(both),
                _ if self.callable(node).is_none() => return false,
                _ => {}
            }
        }
        true
    }
}
