//! Resolves modules: rewrites each goal and closure to the flat name of its target.
//!
//! What cannot be decided yet (a variable, a name that nothing defines so far) is wrapped as
//! `Module:Term`, and resolved by this same code when it is called. A term without a module
//! is read in `user`, so `user` and the libraries, which only call what they were handed,
//! need no wrapping.

use std::rc::Rc;

use ferrolog_core::text::ArgumentUse;
use ferrolog_syntax::{NodeId, Span, Tree};

use super::loaded::MetaArgument as Role;
use super::modules::{Context, Modules, Provider, Target, USER, flat_name};
use super::terms::{Malformed, Rewritten, Shape, Terms};
use super::{grammar, system};

/// When the result will run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// As compiled code of a program that is complete.
    Compiled,
    /// As an interpreted clause; more predicates may be defined before it runs.
    Stored,
    /// At once.
    Immediate,
}

/// A goal or closure that the resolver met.
pub(super) struct Reference<Id> {
    pub term: Id,
    pub span: Span,
    pub context: Rc<Context>,
    pub name: String,
    pub arity: usize,
    pub target: Target,
    /// It is inside `catch/3`, so the author may expect it to raise.
    pub is_guarded: bool,
}

impl Reference<NodeId> {
    /// Its arguments in the tree as it was before resolving; none if the resolver made it.
    pub fn arguments<'tree>(&self, tree: &'tree Tree) -> &'tree [NodeId] {
        let is_original = self.term <= tree.root();
        let callable = is_original.then(|| tree.callable(self.term)).flatten();
        callable.map_or(&[], |(_, arguments)| arguments)
    }
}

#[derive(Clone)]
struct Site {
    context: Rc<Context>,
    /// The module was written out, so even a variable has to keep it.
    is_explicit: bool,
    /// The term goes to a module of the program, which would read a bare name as its own.
    is_exported: bool,
    is_guarded: bool,
    /// Only control constructs lie between the term and the clause's neck.
    is_in_body: bool,
}

enum Step<Id> {
    Visit(Id, Role, Site),
    /// Makes a term of the last results, like this one.
    Compound(String, usize, Id),
    List(usize, Id),
}

/// Rewrites the terms of one store.
pub(super) struct Resolver<'load, T: Terms> {
    terms: &'load mut T,
    modules: &'load Modules,
    stage: Stage,
    /// The clause's own meta-arguments, which its caller has resolved.
    received: Vec<T::Id>,
    pending: Vec<Step<T::Id>>,
    pub references: Vec<Reference<T::Id>>,
    /// Each use of a variable as a goal or a closure.
    pub called_variables: Vec<T::Id>,
}

impl<'load, T: Terms> Resolver<'load, T> {
    pub fn new(terms: &'load mut T, modules: &'load Modules, stage: Stage) -> Self {
        Self {
            terms,
            modules,
            stage,
            received: Vec::new(),
            pending: Vec::new(),
            references: Vec::new(),
            called_variables: Vec::new(),
        }
    }

    /// Resolves a clause of the predicate with this flat name and meta template.
    pub fn definition(
        &mut self,
        clause: T::Id,
        context: &Context,
        (flat, meta): (&str, &str),
    ) -> Rewritten<T::Id> {
        let (head, body) = match self.terms.parts(clause, ":-") {
            Some([head, body]) => (head, Some(body)),
            None => (clause, None),
        };
        let Shape::Callable(_, arguments) = self.terms.shape(self.terms.unqualified(head).1) else {
            return Err(Malformed::NotCallable(head));
        };
        let is_meta = |position: &usize| Role::of(meta, *position) != Role::Data;
        let positions = (0..arguments.len()).filter(is_meta);
        self.received = positions.map(|position| arguments[position]).collect();
        let head = self.terms.compound(flat, &arguments, head);
        let Some(body) = body else { return Ok(head) };
        let body = self.run(body, Role::Closure(0), context, true)?;
        Ok(self.terms.compound(":-", &[head, body], clause))
    }

    pub fn goal(&mut self, goal: T::Id, context: &Context) -> Rewritten<T::Id> {
        self.run(goal, Role::Closure(0), context, false)
    }

    /// Resolves the argument of `assertz/1`.
    pub fn clause(&mut self, clause: T::Id, context: &Context) -> Rewritten<T::Id> {
        self.run(clause, Role::Clause, context, false)
    }

    fn run(
        &mut self,
        term: T::Id,
        role: Role,
        context: &Context,
        is_in_body: bool,
    ) -> Rewritten<T::Id> {
        let site = Site {
            context: Rc::new(context.clone()),
            is_explicit: false,
            is_exported: false,
            is_guarded: false,
            is_in_body,
        };
        self.pending = vec![Step::Visit(term, role, site)];
        let mut done = Vec::new();
        for _ in 0..self.terms.step_limit() {
            let result = match self.pending.pop() {
                None => return Ok(done[0]),
                Some(Step::Visit(term, Role::Data, _)) => Some(term),
                Some(Step::Visit(term, role, site)) => self.visit(term, role, site)?,
                Some(Step::Compound(name, arity, like)) => {
                    let arguments = done.split_off(done.len() - arity);
                    Some(self.terms.compound(&name, &arguments, like))
                }
                Some(Step::List(length, like)) => {
                    let elements = done.split_off(done.len() - length);
                    Some(self.terms.list(&elements, None, like))
                }
            };
            done.extend(result);
        }
        Err(Malformed::Cyclic(term))
    }

    /// The result for a term, or `None` when its parts have been queued.
    fn visit(
        &mut self,
        written: T::Id,
        role: Role,
        mut site: Site,
    ) -> Result<Option<T::Id>, Malformed<T::Id>> {
        let (module, term) = self.terms.unqualified(written);
        if let Some(module) = module {
            site.context = Rc::new(self.modules.context(&module));
            site.is_explicit = true;
        }
        let (name, arguments) = match (self.terms.shape(term), role) {
            (Shape::Variable, _) => return Ok(Some(self.variable(term, role, &site))),
            (Shape::Callable(name, arguments), _) if name == ":" && arguments.len() == 2 => {
                return Ok(Some(written));
            }
            (_, Role::Qualified) => return Ok(Some(self.deferred(term, &site))),
            (Shape::Callable(name, arguments), _) => (name, arguments),
            (Shape::List, Role::Indicators) => {
                let Ok(elements) = self.terms.elements(term) else {
                    return Ok(Some(term));
                };
                self.pending.push(Step::List(elements.len(), term));
                let visit = |element| Step::Visit(element, role, site.clone());
                self.pending.extend(elements.into_iter().rev().map(visit));
                return Ok(None);
            }
            (Shape::List, _) if site.is_in_body => ("consult".into(), vec![term]),
            _ if site.is_in_body => return Err(Malformed::NotCallable(term)),
            _ => return Ok(Some(term)),
        };
        Ok(match (role, name.as_str(), arguments.len()) {
            (Role::Existential, "^", 2) => self.queue(term, name, &arguments, "?^", &site),
            (Role::Indicators, ",", 2) => self.queue(term, name, &arguments, "ii", &site),
            (Role::Indicators, ..) => Some(self.indicator(term, &name, &arguments, &site)),
            (Role::Clause, ":-", 2) => self.rule(term, &arguments, &site),
            (Role::Clause, ..) => {
                let flat = self.home(&site.context, &name, arguments.len());
                Some(self.terms.compound(&flat, &arguments, term))
            }
            (Role::Grammar, name, arity) if !grammar::is_nonterminal(name, arity) => {
                Some(self.deferred(term, &site))
            }
            _ => self.closure(term, name, &arguments, role, site),
        })
    }

    fn queue(
        &mut self,
        like: T::Id,
        name: String,
        arguments: &[T::Id],
        template: &str,
        site: &Site,
    ) -> Option<T::Id> {
        self.queue_with(like, name, arguments, site, |at| Role::of(template, at))
    }

    fn queue_with(
        &mut self,
        like: T::Id,
        name: String,
        arguments: &[T::Id],
        site: &Site,
        role: impl Fn(usize) -> Role,
    ) -> Option<T::Id> {
        self.pending
            .push(Step::Compound(name, arguments.len(), like));
        for (position, &argument) in arguments.iter().enumerate().rev() {
            let step = Step::Visit(argument, role(position), site.clone());
            self.pending.push(step);
        }
        None
    }

    /// Leaves a term to be resolved when it is used.
    fn deferred(&mut self, term: T::Id, site: &Site) -> T::Id {
        if site.context.is_user() && !site.is_exported {
            term
        } else {
            self.terms.qualified(site.context.name(), term)
        }
    }

    fn variable(&mut self, variable: T::Id, role: Role, site: &Site) -> T::Id {
        if matches!(role, Role::Closure(_) | Role::Existential | Role::Grammar) {
            self.called_variables.push(variable);
        }
        let is_received = |&other: &T::Id| self.terms.same_variable(variable, other);
        let is_resolved =
            matches!(*site.context, Context::Library(_)) || self.received.iter().any(is_received);
        let term = if is_resolved && !site.is_explicit {
            variable
        } else {
            self.deferred(variable, site)
        };
        if site.is_in_body {
            self.terms.compound("call", &[term], variable)
        } else {
            term
        }
    }

    /// The flat name under which a module stores clauses with this head.
    fn home(&self, context: &Context, name: &str, arity: usize) -> String {
        match self.modules.visible(context.name(), name, arity) {
            Some(target) if target.provider == Provider::Program => target.flat,
            _ if system::is_protected(name, arity) => name.into(),
            _ => flat_name(context, name),
        }
    }

    /// The clause in `assertz((Head :- Body))`. `clause/2` must give back a body of `user` as is.
    fn rule(&mut self, term: T::Id, parts: &[T::Id], site: &Site) -> Option<T::Id> {
        let keeps_body =
            site.context.is_user() || matches!(self.terms.shape(parts[1]), Shape::Variable);
        let template = if keeps_body { "c?" } else { "c0" };
        self.queue(term, ":-".into(), parts, template, site)
    }

    fn indicator(&mut self, term: T::Id, slash: &str, parts: &[T::Id], site: &Site) -> T::Id {
        let (name, arity) = match (slash, parts) {
            ("/" | "//", &[name, arity]) => (name, Some(arity)),
            _ => (term, None),
        };
        let (module, plain) = self.terms.unqualified(name);
        let module = module.unwrap_or_else(|| site.context.name().into());
        let (Some(plain), Some(table)) = (self.terms.atom_name(plain), self.modules.get(&module))
        else {
            return self.deferred(term, site);
        };
        let wanted = match arity.map(|arity| self.terms.shape(arity)) {
            Some(Shape::Number(Some(arity))) => Some(arity + 2 * (slash.len() - 1)),
            _ => None,
        };
        let mut known = table.defined.keys().chain(table.imports.keys());
        let target = known
            .find(|key| key.name == plain && wanted.is_none_or(|arity| arity == key.arity))
            .and_then(|key| self.modules.visible(&module, &plain, key.arity))
            .filter(|target| target.provider == Provider::Program);
        let flat = target.map_or(plain, |target| target.flat);
        let flat = self.terms.compound(&flat, &[], name);
        arity.map_or(flat, |arity| {
            self.terms.compound(slash, &[flat, arity], term)
        })
    }

    fn closure(
        &mut self,
        term: T::Id,
        name: String,
        arguments: &[T::Id],
        role: Role,
        mut site: Site,
    ) -> Option<T::Id> {
        let extra = match role {
            Role::Closure(extra) => extra.into(),
            Role::Grammar => 2,
            _ => 0,
        };
        let arity = arguments.len() + extra;
        if extra == 0 && system::is_control(&name, arity) {
            let name = if name == "|" { ";".into() } else { name };
            return self.queue_with(term, name, arguments, &site, |_| Role::Closure(0));
        }
        site.is_in_body = false;
        let target = self.modules.lookup(&site.context, &name, arity);
        let flat = self.callee(&name, arguments.len(), arity, &target, &site);
        let (provider, meta) = (target.provider, target.meta.clone());
        if self.stage == Stage::Compiled {
            self.references.push(Reference {
                term,
                span: self.terms.source_span(term),
                context: site.context.clone(),
                name: name.clone(),
                arity,
                target,
                is_guarded: site.is_guarded,
            });
        }
        let Some(flat) = flat else {
            return Some(self.terms.qualified(site.context.name(), term));
        };
        if (name.as_str(), provider, extra) == ("phrase", Provider::Builtin, 0)
            && let Some(goal) = self.inline_phrase(term, arguments)
        {
            self.pending.push(Step::Visit(goal, Role::Closure(0), site));
            return None;
        }
        let has_program_module = provider == Provider::Program && flat != name;
        if site.is_exported && flat == name && self.modules.is_ambiguous(&name, arity) {
            let user = self.terms.compound(USER, &[], term);
            self.pending.push(Step::Compound(":".into(), 2, term));
            let mut inner = site.clone();
            inner.is_exported = false;
            self.pending.push(Step::Visit(term, role, inner));
            return Some(user);
        }
        site.is_exported |= has_program_module;
        site.is_guarded |= name == "catch";
        match (flat.as_str(), arguments) {
            ("yall:>>", &[parameters, _, ..]) => {
                let body = self.lambda_body(parameters, arity - 2);
                let role = |position| if position == 1 { body } else { Role::Data };
                self.queue_with(term, flat, arguments, &site, role)
            }
            ("format", &[.., format, values]) if extra == 0 => {
                let goals = self.with_qualified_goals(format, values, &site);
                let mut arguments = arguments.to_vec();
                arguments[arity - 1] = goals.unwrap_or(values);
                self.queue(term, flat, &arguments, &meta, &site)
            }
            _ => self.queue(term, flat, arguments, &meta, &site),
        }
    }

    /// The arguments of a literal format, where each goal for `~@` names its module.
    fn with_qualified_goals(&mut self, format: T::Id, values: T::Id, site: &Site) -> Option<T::Id> {
        if site.context.is_user() {
            return None;
        }
        let uses = ArgumentUse::of(&self.terms.text(format)?);
        if !uses.contains(&ArgumentUse::Goal) {
            return None;
        }
        let mut elements = match self.terms.shape(values) {
            Shape::Callable(..) => vec![values],
            _ => self.terms.elements(values).ok()?,
        };
        for (element, kind) in elements.iter_mut().zip(uses) {
            if kind == ArgumentUse::Goal {
                *element = self.deferred(*element, site);
            }
        }
        Some(self.terms.list(&elements, None, values))
    }

    /// The name to call a target by; `None` if that has to wait until it is called.
    fn callee(
        &self,
        name: &str,
        given: usize,
        arity: usize,
        target: &Target,
        site: &Site,
    ) -> Option<String> {
        let lacks_meta_argument = (given..arity).any(|at| Role::of(&target.meta, at) != Role::Data);
        let is_protected = system::is_protected(name, arity);
        let module = match &*site.context {
            Context::Program(module) => module,
            Context::Library(_) => {
                let may_be_redefined = target.provider == Provider::Builtin
                    && (!is_protected || name == "arg")
                    && !name.starts_with('$')
                    && (self.stage != Stage::Compiled
                        || self.modules.visible(USER, name, arity).is_some());
                let prefix = if may_be_redefined { "system:" } else { "" };
                return Some(format!("{prefix}{}", target.flat));
            }
        };
        let must_wait = if module == USER {
            lacks_meta_argument && target.provider == Provider::Program && target.flat != name
        } else if self.stage == Stage::Immediate {
            lacks_meta_argument
        } else {
            let is_open = self.modules.get(module).is_some_and(|table| table.is_open);
            let may_become_own =
                is_open && !is_protected && self.modules.visible(module, name, arity).is_none();
            lacks_meta_argument || may_become_own || target.provider == Provider::Nobody
        };
        (!must_wait).then(|| target.flat.clone())
    }

    fn lambda_body(&self, parameters: T::Id, passed: usize) -> Role {
        let list = self.terms.parts::<2>(parameters, "/");
        let bound = self
            .terms
            .elements(list.map_or(parameters, |[_, list]| list));
        let left = bound.ok().and_then(|bound| passed.checked_sub(bound.len()));
        left.map_or(Role::Qualified, |left| Role::Closure(left as u8))
    }

    /// The goal that `phrase/2,3` would build, when its grammar body is visible.
    fn inline_phrase(&mut self, term: T::Id, arguments: &[T::Id]) -> Option<T::Id> {
        let (&body, lists) = arguments.split_first()?;
        let plain = self.terms.shape(self.terms.unqualified(body).1);
        if self.stage != Stage::Compiled || matches!(plain, Shape::Variable) {
            return None;
        }
        let rest = lists.get(1).copied();
        let rest = rest.unwrap_or_else(|| self.terms.list(&[], None, term));
        let mut goal = grammar::translate_body(self.terms, body, lists[0], rest).ok()?;
        if !matches!(&plain, Shape::Callable(name, parts) if grammar::is_nonterminal(name, parts.len()))
        {
            goal = self.terms.compound("call", &[goal], term);
        }
        for &list in lists
            .iter()
            .rev()
            .filter(|_| grammar::checks_input(self.modules.dialect))
        {
            if !matches!(self.terms.shape(list), Shape::List) {
                let check = self.terms.compound("$phrase_input", &[list], term);
                goal = self.terms.compound(",", &[check, goal], term);
            }
        }
        Some(goal)
    }
}
