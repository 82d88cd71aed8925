//! Goals. Clauses, disjunction, if-then-else and negation are all a [`Choice`] with cuts.

use std::collections::BTreeSet;
use std::rc::Rc;

use ferrolog_core::builtin::Builtin;

use super::{Comparator, Form, Intrinsic, Key, Link, Nested, PredicateNumber, Term, TypeTest, Var};
use crate::settings::Optimisation;

/// Alternatives, tried in order.
#[derive(Clone)]
pub struct Choice<F = Nested> {
    /// What a [`Kind::Cut`] names to commit to its branch.
    pub scope: Var,
    pub branches: Vec<Vec<Goal<F>>>,
}

#[derive(Clone)]
pub struct Goal<F = Nested> {
    pub kind: Kind<F>,
    pub arguments: Vec<Term>,

    /// No goal that the head wakes runs until all of the head has been unified.
    pub is_in_head: bool,
    /// The optimisation that put it here.
    pub made_by: Option<Optimisation>,
    /// It is seldom reached, so specialised code leaves before it.
    pub is_rare: bool,
    /// Tells it from the other goals of its predicate, once they have been numbered.
    pub number: usize,
    /// A bit for each argument that is an unbound variable which only its own clause holds.
    pub private: u64,
    /// For [`Kind::Apply`], the number of the set of closures that may reach it.
    pub closures: usize,
    /// The written predicate of the user's that inlining has taken it from.
    pub origin: Option<PredicateNumber>,
}

/// What a goal does; each variant lists its arguments.
#[derive(Clone)]
pub enum Kind<F = Nested> {
    /// Left, Right.
    Unify,
    /// Result, Expression.
    Is,
    /// Left, Right: by arithmetic value.
    Compare(Comparator),
    /// Left, Right: by the standard order.
    Order(Comparator),
    /// Term.
    Type(TypeTest),
    /// Term: a hint that the goals after it fail unless Term is unbound or has one of these keys.
    Among(Rc<BTreeSet<Key>>),
    /// Scope, then any terms that must all be atomic for it to cut.
    Cut,
    /// Scope, whose choice has just this branch and one more: drops that one alone.
    SoftCut,
    Fail,
    Call(PredicateNumber),
    Builtin(&'static Builtin),
    /// A predicate that may change, or is undefined at build time.
    Linked(Link),
    /// Closure, which is read in `user` unless it is qualified; then its further arguments.
    Apply,
    /// What only this form of program has.
    Control(F),
}

impl<F: Form> Goal<F> {
    pub fn new(kind: Kind<F>, arguments: Vec<Term>) -> Self {
        Goal {
            kind,
            arguments,
            is_in_head: false,
            made_by: None,
            is_rare: false,
            number: 0,
            private: 0,
            closures: 0,
            origin: None,
        }
    }

    pub fn control(control: F, arguments: Vec<Term>) -> Self {
        Goal::new(Kind::Control(control), arguments)
    }

    pub fn made_by(self, optimisation: Optimisation) -> Self {
        Goal {
            made_by: Some(optimisation),
            ..self
        }
    }

    pub fn unify(left: impl Into<Term>, right: impl Into<Term>) -> Self {
        Goal::new(Kind::Unify, vec![left.into(), right.into()])
    }

    pub fn cut(scope: Var) -> Self {
        Goal::new(Kind::Cut, vec![scope.into()])
    }

    pub fn fail() -> Self {
        Goal::new(Kind::Fail, Vec::new())
    }

    /// The scope that this goal cuts, if it is a cut.
    pub fn cut_scope(&self) -> Option<Var> {
        matches!(self.kind, Kind::Cut).then(|| self.arguments[0].as_var())?
    }

    pub fn is_fail(&self) -> bool {
        matches!(self.kind, Kind::Fail)
    }

    /// The built-in that it calls, if passes know that one.
    pub fn intrinsic(&self) -> Option<Intrinsic> {
        match self.kind {
            Kind::Builtin(builtin) => Intrinsic::of(builtin),
            _ => None,
        }
    }

    /// Whether it starts or ends the goals that a cleanup handler waits for.
    pub fn is_guard(&self) -> bool {
        matches!(
            self.intrinsic(),
            Some(Intrinsic::Guard | Intrinsic::ExitGuard)
        )
    }

    /// Whether it adds an answer to those of a `findall/3`, or takes them all.
    pub fn is_of_bag(&self) -> bool {
        matches!(
            self.intrinsic(),
            Some(Intrinsic::Gather | Intrinsic::CloseBag)
        )
    }

    /// Whether it only looks at its arguments, and may fail or raise an error.
    pub fn is_test(&self) -> bool {
        matches!(
            self.kind,
            Kind::Compare(_) | Kind::Order(_) | Kind::Type(_) | Kind::Among(_)
        )
    }

    /// The choice that this goal is, if it is one.
    pub fn as_choice(&self) -> Option<&Choice> {
        match &self.kind {
            Kind::Control(control) => control.as_choice(),
            _ => None,
        }
    }

    /// The choices directly within.
    pub fn nested(&self) -> &[Choice] {
        match &self.kind {
            Kind::Control(control) => control.choices(),
            _ => &[],
        }
    }

    /// Visits its arguments, then those of all the goals within it.
    pub fn visit_arguments(&self, visit: &mut impl FnMut(&Term)) {
        self.arguments.iter().for_each(&mut *visit);
        for choice in self.nested() {
            choice.visit(&mut |goal| goal.arguments.iter().for_each(&mut *visit));
        }
    }

    pub fn visit_variables(&self, visit: &mut impl FnMut(Var)) {
        self.visit_arguments(&mut |argument| argument.visit_variables(visit));
    }

    pub fn rename(&self, rename: &mut dyn FnMut(Var) -> Var) -> Self {
        let term = |term: &Term| term.substitute(&mut |variable| rename(variable).into());
        let arguments = self.arguments.iter().map(term).collect();
        let kind = match &self.kind {
            Kind::Control(control) => Kind::Control(control.rename(rename)),
            other => other.clone(),
        };
        Goal {
            kind,
            arguments,
            ..*self
        }
    }

    /// The same goal in another form, unless `convert` refuses its control construct.
    pub fn into_form<G, E>(self, convert: impl FnOnce(F) -> Result<G, E>) -> Result<Goal<G>, E> {
        let kind = match self.kind {
            Kind::Unify => Kind::Unify,
            Kind::Is => Kind::Is,
            Kind::Compare(comparator) => Kind::Compare(comparator),
            Kind::Order(comparator) => Kind::Order(comparator),
            Kind::Type(test) => Kind::Type(test),
            Kind::Among(keys) => Kind::Among(keys),
            Kind::Cut => Kind::Cut,
            Kind::SoftCut => Kind::SoftCut,
            Kind::Fail => Kind::Fail,
            Kind::Call(callee) => Kind::Call(callee),
            Kind::Builtin(builtin) => Kind::Builtin(builtin),
            Kind::Linked(name) => Kind::Linked(name),
            Kind::Apply => Kind::Apply,
            Kind::Control(control) => Kind::Control(convert(control)?),
        };
        Ok(Goal {
            kind,
            arguments: self.arguments,
            is_in_head: self.is_in_head,
            made_by: self.made_by,
            is_rare: self.is_rare,
            number: self.number,
            private: self.private,
            closures: self.closures,
            origin: self.origin,
        })
    }
}

impl Goal {
    pub fn choice(scope: Var, branches: Vec<Vec<Goal>>) -> Goal {
        Goal::control(Nested::Choice(Choice { scope, branches }), Vec::new())
    }

    pub fn nested_mut(&mut self) -> &mut [Choice] {
        match &mut self.kind {
            Kind::Control(control) => control.choices_mut(),
            _ => &mut [],
        }
    }

    /// Visits the goal and all within it, parents first.
    pub fn visit<'goal>(&'goal self, visit: &mut impl FnMut(&'goal Goal)) {
        visit(self);
        self.nested().iter().for_each(|choice| choice.visit(visit));
    }

    pub fn any(&self, test: &impl Fn(&Goal) -> bool) -> bool {
        test(self) || self.nested().iter().any(|choice| choice.any(test))
    }

    /// Whether it holds a cut of a choice that lies outside it.
    pub fn cuts_outside(&self) -> bool {
        let mut own = BTreeSet::new();
        self.visit(&mut |goal| own.extend(goal.nested().iter().map(|choice| choice.scope)));
        self.any(&|goal| {
            matches!(goal.kind, Kind::Cut | Kind::SoftCut)
                && goal.arguments[0]
                    .as_var()
                    .is_some_and(|scope| !own.contains(&scope))
        })
    }
}

impl<F: Form> Choice<F> {
    pub fn rename(&self, rename: &mut dyn FnMut(Var) -> Var) -> Self {
        let scope = rename(self.scope);
        let branch =
            |branch: &Vec<Goal<F>>| branch.iter().map(|goal| goal.rename(rename)).collect();
        Choice {
            scope,
            branches: self.branches.iter().map(branch).collect(),
        }
    }
}

impl Choice {
    pub fn visit<'goal>(&'goal self, visit: &mut impl FnMut(&'goal Goal)) {
        self.branches
            .iter()
            .flatten()
            .for_each(|goal| goal.visit(visit));
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Goal)) {
        for goal in self.branches.iter_mut().flatten() {
            visit(goal);
            goal.nested_mut()
                .iter_mut()
                .for_each(|it| it.visit_mut(visit));
        }
    }

    pub fn any(&self, test: &impl Fn(&Goal) -> bool) -> bool {
        self.branches.iter().flatten().any(|goal| goal.any(test))
    }

    /// Whether it is a `*->`.
    pub fn is_soft(&self) -> bool {
        self.branches
            .iter()
            .flatten()
            .any(|it| matches!(it.kind, Kind::SoftCut))
    }

    /// A measure of the code that it becomes.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |goal| size += goal.arguments.iter().map(Term::size).sum::<usize>().max(1));
        size
    }

    /// The choice as goals of an enclosing branch, without the wrapping if it needs none.
    pub fn into_goals(mut self) -> Vec<Goal> {
        let scope = self.scope;
        if self.branches.len() == 1 && !self.any(&|goal| goal.cut_scope() == Some(scope)) {
            return self.branches.swap_remove(0);
        }
        vec![Goal::choice(scope, self.branches)]
    }
}
