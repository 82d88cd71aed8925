//! A version's remainder: its clauses as steps, from which the runtime goes on once it has left.
//!
//! No guess is used. Branches are selected as in general code, so they leave the same choicepoints.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::remainder::format::{Action, Callee, Descent, Keys, Origin, Step, Template};

use ferrolog_loader::Assignment;

use crate::ir::Expr;
use crate::prolog::{
    Choice, Goal, Intrinsic, Key, Kind, Link, Name, Predicate, PredicateNumber, Program, Role,
    Term, Var,
};
use crate::symbolic::draft::Draft;
use crate::symbolic::executor::{Executor, Tier};
use crate::symbolic::exits::Position;
use crate::symbolic::guards::{Path, Selection, Wanted};
use crate::symbolic::privacy::Privacy;

/// No variable of a version that is compiled has so large a number.
const UNUSED_NUMBERS: usize = 1 << 24;

/// The constants and functors that remainders name, each with its position.
#[derive(Default)]
pub struct Words {
    positions: BTreeMap<(Term, usize), usize>,
    pub builtins: BTreeSet<String>,
}

impl Words {
    fn position(&mut self, term: Term, arity: usize) -> usize {
        let count = self.positions.len();
        *self.positions.entry((term, arity)).or_insert(count)
    }

    fn functor(&mut self, name: &Name, arity: usize) -> usize {
        self.position(Term::Atom(name.clone()), arity)
    }

    pub fn into_list(self) -> Vec<Expr> {
        let word = |((term, arity), position)| match term {
            Term::Atom(name) => (position, Expr::Functor(name, arity)),
            other => (position, Expr::Term(other)),
        };
        self.positions
            .into_iter()
            .map(word)
            .collect::<BTreeMap<_, _>>()
            .into_values()
            .collect()
    }

    /// A term, given what stands for each variable.
    pub fn template(
        &mut self,
        term: &Term,
        variable: &mut dyn FnMut(&mut Words, Var) -> Template,
    ) -> Template {
        match term {
            &Term::Var(it) => variable(self, it),
            Term::Compound(name, parts) => Template::Compound {
                word: self.functor(name, parts.len()),
                arguments: parts.iter().map(|it| self.template(it, variable)).collect(),
            },
            _ => Template::Constant {
                word: self.position(term.clone(), 0),
            },
        }
    }

    pub fn templates(&mut self, terms: &[Term]) -> Vec<Template> {
        terms
            .iter()
            .map(|it| self.template(it, &mut |_, it| Template::Variable { number: it.0 }))
            .collect()
    }

    pub fn builtin(&mut self, name: &str, arguments: &[Term]) -> Action {
        self.builtins.insert(name.to_owned());
        let callee = Callee::Builtin {
            word: self.functor(&Name::new(name), arguments.len()),
        };
        Action::Call {
            callee,
            arguments: self.templates(arguments),
        }
    }

    pub fn call(
        &mut self,
        callee: &Predicate,
        version: Option<usize>,
        arguments: &[Term],
    ) -> Action {
        if callee.role == Role::Dispatcher {
            let closure = Term::qualified(Term::Atom(callee.module.clone()), arguments[0].clone());
            return self.builtin(
                Intrinsic::Call.name(),
                &[&[closure], &arguments[1..]].concat(),
            );
        }
        let (module, word) = self.link(&callee.link(), callee.written_arity());
        Action::Call {
            callee: Callee::Static {
                module,
                word,
                version,
            },
            arguments: self.templates(arguments),
        }
    }

    fn link(&mut self, link: &Link, arity: usize) -> (usize, usize) {
        (
            self.functor(&link.module, 0),
            self.functor(&link.name, arity),
        )
    }

    fn keys(&mut self, path: &Path, wanted: &Wanted) -> Keys {
        let descents = path.steps.iter().map(|it| Descent {
            word: self.functor(&it.name, it.arity),
            index: it.index,
        });
        Keys {
            variable: path.root.0,
            path: descents.collect(),
            words: (wanted.keys.iter())
                .filter_map(|key| match key {
                    Key::Int(value) => Some(self.position(Term::Int(*value), 0)),
                    Key::Functor(name, arity) => Some(self.functor(name, *arity)),
                    Key::Other => None,
                })
                .collect(),
            has_boxes: wanted.keys.contains(&Key::Other),
            is_late: wanted.is_late,
        }
    }
}

pub struct Steps<'a> {
    program: &'a Program,
    predicate: &'a Predicate,
    pub words: &'a mut Words,
    /// The version that each goal tries first, by the goal's number.
    versions: BTreeMap<usize, usize>,
    pub all: Vec<Step>,
    pub origins: Vec<Origin>,
    pub positions: BTreeMap<Position, usize>,
    pub scopes: BTreeSet<usize>,
    /// The variable that each soft cut's scope has for the barrier above its choicepoint.
    soft_scopes: BTreeMap<Var, usize>,
}

impl<'a> Steps<'a> {
    pub fn new(
        program: &'a Program,
        predicate: &'a Predicate,
        versions: BTreeMap<usize, usize>,
        words: &'a mut Words,
    ) -> Self {
        let (all, positions, scopes, soft_scopes) = Default::default();
        let mut steps = Steps {
            program,
            predicate,
            words,
            versions,
            all,
            origins: Vec::new(),
            positions,
            scopes,
            soft_scopes,
        };
        let mut privacy = Privacy::default();
        predicate
            .parameters()
            .for_each(|it| privacy.expose(&it.into()));
        steps.come_from(None);
        steps.place(Position::Start);
        steps.choice(&predicate.body, &mut privacy);
        steps.push(Action::Proceed);
        steps.place(Position::Failure);
        steps.push(Action::Fail);
        steps.find_saved();
        steps
    }

    /// Notes the written predicate that the next step comes from.
    fn come_from(&mut self, origin: Option<PredicateNumber>) {
        let (link, arity) = origin
            .map_or(self.predicate, |it| &self.program[it])
            .whole();
        let (step, (module, word)) = (self.all.len(), self.words.link(&link, arity));
        if self
            .origins
            .last()
            .is_none_or(|it| (it.module, it.word) != (module, word))
        {
            self.origins.push(Origin { step, module, word });
        }
    }

    fn place(&mut self, position: Position) {
        self.positions.insert(position, self.all.len());
    }

    fn push(&mut self, action: Action) -> usize {
        self.all.push(Step {
            action,
            is_in_head: false,
            saved: Vec::new(),
            scopes: 0,
        });
        self.all.len() - 1
    }

    /// Points a step at the next one to be pushed.
    fn land(&mut self, step: usize) {
        let here = self.all.len();
        match &mut self.all[step].action {
            Action::Branch { next, .. } => *next = Some(here),
            Action::Jump { to } | Action::Catch { recovery: to, .. } => *to = here,
            _ => {}
        }
    }

    fn scope(&mut self, scope: usize) {
        self.scopes.insert(scope);
        self.push(Action::Scope { scope });
    }

    /// `mentioned` has as values the variables that earlier goals may have set.
    fn choice(&mut self, choice: &Choice, mentioned: &mut Privacy) {
        let is_soft = choice.is_soft();
        let mut general = Executor::new(
            self.program,
            self.predicate,
            Tier::General,
            false,
            Draft::counted(),
        );
        general.state = mentioned.0.clone();
        let Selection { branches, keys, .. } = if is_soft {
            Selection::of_all(choice)
        } else {
            general.select(choice)
        };
        self.scope(choice.scope.0);
        let (mut previous, mut ends) = (None, Vec::new());
        for (index, (branch, keys)) in branches.iter().zip(&keys).enumerate() {
            previous.into_iter().for_each(|it| self.land(it));
            self.place(Position::Branch(choice.scope, index));
            let lasts =
                |path: &Path| path.depth() == 0 || self.predicate.assignment != Assignment::ForGood;
            let keys = keys
                .iter()
                .filter(|it| lasts(it.0))
                .map(|(path, wanted)| self.words.keys(path, wanted))
                .collect();
            previous = Some(self.push(Action::Branch { keys, next: None }));
            if is_soft && index == 0 {
                let above = UNUSED_NUMBERS + choice.scope.0;
                self.soft_scopes.insert(choice.scope, above);
                self.scope(above);
            }
            let mut inside = mentioned.clone();
            branch.iter().for_each(|goal| self.goal(goal, &mut inside));
            ends.push(self.push(Action::Jump { to: 0 }));
        }
        if branches.is_empty() {
            self.push(Action::Fail);
        }
        ends.into_iter().for_each(|it| self.land(it));
        self.place(Position::Done(choice.scope));
    }

    fn goal(&mut self, goal: &Goal, mentioned: &mut Privacy) {
        match goal.nested() {
            [] => {
                if let Some(action) = self.action(goal) {
                    if matches!(action, Action::Call { .. }) {
                        self.come_from(goal.origin);
                    }
                    let step = self.push(action);
                    self.all[step].is_in_head = goal.is_in_head;
                }
            }
            [guarded, recovery] => {
                mentioned.expose(&goal.arguments[0]);
                let catcher = self.words.templates(&goal.arguments).swap_remove(0);
                let catch = self.push(Action::Catch {
                    catcher,
                    recovery: 0,
                });
                self.choice(guarded, mentioned);
                self.push(Action::ExitCatch {
                    scope: guarded.scope.0,
                });
                let end = self.push(Action::Jump { to: 0 });
                self.land(catch);
                self.place(Position::Recovery(guarded.scope));
                self.choice(recovery, mentioned);
                self.land(end);
            }
            choices => self.choice(&choices[0], mentioned),
        }
        goal.visit_arguments(&mut |term| mentioned.expose(term));
        self.place(Position::After(goal.number));
    }

    fn action(&mut self, goal: &Goal) -> Option<Action> {
        let (words, arguments) = (&mut *self.words, goal.arguments.as_slice());
        Some(match &goal.kind {
            Kind::Unify => {
                let [left, right] = words.templates(arguments).try_into().ok()?;
                Action::Unify { left, right }
            }
            Kind::Is => words.builtin(Intrinsic::Is.name(), arguments),
            Kind::Compare(comparator) => words.builtin(comparator.arithmetic_name(), arguments),
            Kind::Order(comparator) => words.builtin(comparator.order_name(), arguments),
            Kind::Type(test) => words.builtin(test.name(), arguments),
            Kind::Apply => words.builtin(Intrinsic::Call.name(), arguments),
            Kind::Builtin(builtin) => words.builtin(builtin.name, arguments),
            Kind::Cut => Action::Cut {
                scope: goal.cut_scope()?.0,
                atomic: words.templates(&arguments[1..]),
            },
            Kind::SoftCut => Action::SoftCut {
                scope: self.soft_scopes[&arguments[0].as_var()?],
            },
            Kind::Fail => Action::Fail,
            &Kind::Call(callee) => words.call(
                &self.program[callee],
                self.versions.get(&goal.number).copied(),
                arguments,
            ),
            Kind::Linked(link) => {
                let (module, word) = words.link(link, arguments.len());
                Action::Call {
                    callee: Callee::Linked { module, word },
                    arguments: words.templates(arguments),
                }
            }
            Kind::Among(_) | Kind::Control(_) => return None,
        })
    }

    /// Adds a step that does something and goes on at another, and returns it.
    pub fn prelude(&mut self, action: Action, then: usize) -> usize {
        let later: BTreeSet<usize> = self.all[then].saved.iter().copied().collect();
        let (saved, step) = (&later | &variables(&action), self.push(action));
        self.push(Action::Jump { to: then });
        self.set_saved(step, saved);
        self.set_saved(step + 1, later);
        step
    }

    fn successors(&self, step: usize) -> Vec<usize> {
        match self.all[step].action {
            Action::Jump { to } => vec![to],
            Action::Branch {
                next: Some(other), ..
            }
            | Action::Catch {
                recovery: other, ..
            } => vec![step + 1, other],
            Action::Fail | Action::Proceed => Vec::new(),
            _ => vec![step + 1],
        }
    }

    /// Steps lead only to later ones, so one pass each way settles what is set and what is needed.
    fn find_saved(&mut self) {
        let used: Vec<BTreeSet<usize>> = self.all.iter().map(|it| variables(&it.action)).collect();
        let mut needed = vec![BTreeSet::new(); used.len()];
        for step in (0..used.len()).rev() {
            let later = self
                .successors(step)
                .into_iter()
                .flat_map(|it| needed[it].iter().copied());
            needed[step] = later.chain(used[step].iter().copied()).collect();
        }
        let mut set = vec![BTreeSet::new(); used.len()];
        set[0].extend(self.predicate.parameters().map(|it| it.0));
        for step in 0..used.len() {
            let saved = &std::mem::take(&mut set[step]) & &needed[step];
            for next in self.successors(step) {
                set[next].extend(saved.union(&used[step]));
            }
            self.set_saved(step, saved);
        }
    }

    fn set_saved(&mut self, step: usize, saved: BTreeSet<usize>) {
        let (scopes, others): (Vec<usize>, Vec<usize>) =
            saved.into_iter().partition(|it| self.scopes.contains(it));
        (self.all[step].scopes, self.all[step].saved) = (scopes.len(), [scopes, others].concat());
    }
}

/// The variables that a step uses or sets.
fn variables(action: &Action) -> BTreeSet<usize> {
    let (mut found, mut pending) = match action {
        Action::Unify { left, right } => (BTreeSet::new(), vec![left, right]),
        Action::Call { arguments, .. } => (BTreeSet::new(), arguments.iter().collect()),
        Action::Cut { scope, atomic } => ([*scope].into(), atomic.iter().collect()),
        Action::Catch { catcher, .. } => (BTreeSet::new(), vec![catcher]),
        Action::Scope { scope } | Action::SoftCut { scope } | Action::ExitCatch { scope } => {
            ([*scope].into(), Vec::new())
        }
        _ => Default::default(),
    };
    while let Some(template) = pending.pop() {
        match template {
            Template::Variable { number } => found.extend([*number]),
            Template::Compound { arguments, .. } => pending.extend(arguments),
            _ => {}
        }
    }
    found
}
