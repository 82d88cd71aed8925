//! Reading a clause's body from its normal form: each cut gets the name of its scope, and the
//! built-ins that hold goals become goals around them.

use ferrolog_core::modules::{Indicator, Passing};
use ferrolog_core::normal_form::{self, Condition, Construct, TooDeep};
use ferrolog_core::text::{ArgumentUse, Piece, pieces};
use ferrolog_syntax::{Node, NodeId};

use super::calls::Site;
use super::terms::{ClauseReader, DEEPEST_CONTROL};
use crate::error::Error;
use crate::prolog::{Callee, Choice, Goal, Intrinsic, Kind, Name, Nested, Term, Var};

type Normal<'a> = normal_form::Goal<ClauseReader<'a>>;
type Branch<'a> = normal_form::Branch<ClauseReader<'a>>;

impl<'a> ClauseReader<'a> {
    /// The clause of a predicate of this module.
    pub fn clause(mut self, key: &'a Indicator) -> Result<Vec<Goal>, Error> {
        let (head, body) = self.clause.parts();
        let mut goals = Vec::new();
        let arguments = self
            .name_and_arguments(head)
            .map_or(&[][..], |(_, arguments)| arguments);
        for (parameter, &argument) in self.predicate.parameters().zip(arguments) {
            let term = self.term(argument, &mut goals);
            goals.push(Goal::unify(parameter, term));
        }
        let mut normal = Vec::new();
        if let Some(body) = body {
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
            let site = Site {
                module: &key.module,
                context: self.predicate.parameters().nth(key.arity),
            };
            let read = normal_form::body(&mut self, site, body, DEEPEST_CONTROL);
            normal = read.map_err(|TooDeep| self.too_deep())?;
        }
        let (opening, rest) =
            normal.split_at(normal_form::opening_goals(&self, &normal, arguments));
        let scope = self.predicate.body.scope;
        self.sequence(opening, scope, &mut goals)?;
        goals.iter_mut().for_each(|goal| goal.is_in_head = true);
        self.sequence(rest, scope, &mut goals)?;
        Ok(goals)
    }

    fn too_deep(&self) -> Error {
        let place = self
            .clause
            .place()
            .map(|(file, line)| format!("{file}:{line}: "));
        let place = place.unwrap_or_default();
        Error::limit(format!(
            "{place}control constructs nest more than {DEEPEST_CONTROL} deep"
        ))
    }

    /// Adds goals whose cuts name `scope`.
    fn sequence(
        &mut self,
        normal: &[Normal<'a>],
        scope: Var,
        goals: &mut Vec<Goal>,
    ) -> Result<(), Error> {
        self.room = self.room.checked_sub(1).ok_or_else(|| self.too_deep())?;
        for goal in normal {
            match goal {
                Normal::Cut => goals.push(Goal::cut(scope)),
                Normal::Fail => goals.push(Goal::fail()),
                &Normal::Unify(left, right) => {
                    let sides = self.terms(&[left, right], goals);
                    goals.push(Goal::new(Kind::Unify, sides));
                }
                &Normal::Meta(site, node) => {
                    let closure = self.qualified(node, false, site, goals);
                    goals.push(Goal::new(Kind::Apply, vec![closure]));
                }
                &Normal::Call(site, node) => self.goal(node, site, goals)?,
                Normal::Local(inner) => goals.extend(self.local_cuts(inner)?.into_goals()),
                Normal::Choice(choice) => goals.extend(
                    self.choice(choice.written_as, &choice.branches, scope)?
                        .into_goals(),
                ),
            }
        }
        self.room += 1;
        Ok(())
    }

    /// Goals whose cuts reach no further than themselves.
    fn local_cuts(&mut self, normal: &[Normal<'a>]) -> Result<Choice, Error> {
        let (scope, mut goals) = (self.predicate.new_variable("Call"), Vec::new());
        self.sequence(normal, scope, &mut goals)?;
        Ok(Choice {
            scope,
            branches: vec![goals],
        })
    }

    fn choice(
        &mut self,
        written_as: Construct,
        normal: &[Branch<'a>],
        outer: Var,
    ) -> Result<Choice, Error> {
        let scope = self.predicate.new_variable(match written_as {
            Construct::Disjunction => "If",
            Construct::Negation => "Not",
            Construct::Once => "Once",
        });
        let mut branches = Vec::new();
        for (position, Branch { condition, then }) in normal.iter().enumerate() {
            // A soft cut needs a choice of its own, with one other branch.
            let is_soft = |branch: &Branch| matches!(branch.condition, Condition::Each(_));
            if position > 0
                && (is_soft(&normal[position]) || is_soft(&normal[0]) && normal.len() > 2)
            {
                self.room = self.room.checked_sub(1).ok_or_else(|| self.too_deep())?;
                branches.push(
                    self.choice(written_as, &normal[position..], outer)?
                        .into_goals(),
                );
                self.room += 1;
                break;
            }
            let mut branch = Vec::new();
            if let Condition::First(tried) | Condition::Each(tried) = condition {
                branch = self.local_cuts(tried)?.into_goals();
            }
            match condition {
                Condition::First(_) => branch.push(Goal::cut(scope)),
                Condition::Each(_) if normal.len() > 1 => {
                    branch.push(Goal::new(Kind::SoftCut, vec![scope.into()]))
                }
                _ => {}
            }
            self.sequence(then, outer, &mut branch)?;
            branches.push(branch);
        }
        Ok(Choice {
            scope,
            branches: super::narrowed(self.program, self.predicate, branches),
        })
    }

    /// A goal that is an argument, as of `findall/3`.
    pub(super) fn argument_goal(&mut self, node: NodeId, site: Site<'a>) -> Result<Choice, Error> {
        let read = normal_form::argument(self, site, node, self.room);
        let normal = read.map_err(|TooDeep| self.too_deep())?;
        self.local_cuts(&normal)
    }

    /// A term that [is a body](normal_form::is_body), opaque to cut.
    pub(super) fn visible_goal(&mut self, node: NodeId, site: Site<'a>) -> Result<Choice, Error> {
        let read = normal_form::body(self, site, node, self.room);
        let normal = read.map_err(|TooDeep| self.too_deep())?;
        self.local_cuts(&normal)
    }

    fn goal(&mut self, node: NodeId, site: Site<'a>, goals: &mut Vec<Goal>) -> Result<(), Error> {
        let (name, arguments) = self.name_and_arguments(node).unwrap_or((Name::Nil, &[]));
        match (self.builtin_name(site, node).unwrap_or_default(), arguments) {
            ("call", [closure, extra @ ..])
                if let Some((name, given, site)) =
                    self.known_closure(*closure, extra.len(), site) =>
            {
                self.plain_goal(&name, (node, &[given, extra].concat()), site, goals)?;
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
                let (template, goal) = (terms.remove(0), self.argument_goal(goal, site)?);
                goals.extend(self.findall(template, goal, terms));
            }
            ("catch", &[goal, catcher, recovery]) => {
                let arguments = vec![self.term(catcher, goals)];
                let nested = [
                    self.argument_goal(goal, site)?,
                    self.argument_goal(recovery, site)?,
                ];
                goals.push(Goal::control(Nested::Catch(nested), arguments));
            }
            ("setup_call_cleanup" | "call_cleanup", &[ref setup @ .., goal, cleanup])
                if site.of_arguments().is_some() && self.can_guard(goal, cleanup) =>
            {
                self.guarded(setup.first().copied(), [goal, cleanup], site, goals)?;
            }
            ("format", [text] | [text, _] | [_, text, _])
                if let Some(text) = self.plain_format(*text) =>
            {
                let mut terms = self.terms(arguments, goals);
                if let Some(format) = self.read_format(&text) {
                    terms[usize::from(arguments.len() == 3)] = format;
                }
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
            _ => self.plain_goal(&name, (node, arguments), site, goals)?,
        }
        Ok(())
    }

    /// The text of a literal format that calls no goal, so that printing it is deterministic.
    fn plain_format(&self, node: NodeId) -> Option<String> {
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
        text.filter(|text| !ArgumentUse::calls_goals(text))
    }

    /// A format as its pieces, or else as an atom, whose text is at hand.
    fn read_format(&self, text: &str) -> Option<Term> {
        /// More would be built at each call where terms cannot be shared.
        const MOST_PIECES: usize = 48;
        let term = |piece| match piece {
            Piece::Text(text) => Term::Atom(Name::of_text(&text, self.program.dialect)),
            Piece::Directive(code) => Term::Int(code),
        };
        let read = pieces(text, self.program.dialect.choices().format_has_printf);
        match read.filter(|it| (1..=MOST_PIECES).contains(&it.len())) {
            Some(read) => Some(Term::compound(
                Name::new("$pieces"),
                read.into_iter().map(term).collect(),
            )),
            None => (text != "[]").then(|| Term::atom(text)),
        }
    }

    /// The parts of a closure that is known, and with its further arguments calls a static predicate.
    fn known_closure(
        &self,
        closure: NodeId,
        extra: usize,
        site: Site<'a>,
    ) -> Option<(Name, &'a [NodeId], Site<'a>)> {
        let (closure, site) = self.argument_at_site(closure, site)?;
        let (name, given) = self.name_and_arguments(closure)?;
        let callee = self
            .program
            .meaning(&site.module(), &name, given.len() + extra)
            .callee;
        matches!(callee, Callee::Static(_)).then_some((name, given, site))
    }
}
