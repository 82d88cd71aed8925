//! Goals. Clauses, disjunction, if-then-else and negation are all a [`Choice`] with cuts.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::rc::Rc;

use ferrolog_core::builtin::Builtin;

use super::{Key, Name, PredicateId, Term, Var};
use crate::settings::Optimisation;

/// Alternatives, tried in order.
#[derive(Clone)]
pub struct Choice {
    /// What a [`Kind::Cut`] names to commit to its branch.
    pub scope: Var,
    pub branches: Vec<Vec<Goal>>,
}

#[derive(Clone)]
pub struct Goal {
    pub kind: Kind,
    pub arguments: Vec<Term>,
    pub nested: Vec<Choice>,
    /// No goal that the head wakes runs until all of the head has been unified.
    pub is_in_head: bool,
    /// The optimisation that put it here.
    pub made_by: Option<Optimisation>,
}

/// What a goal does; each variant lists its arguments.
#[derive(Clone)]
pub enum Kind {
    /// Left, Right.
    Unify,
    /// Result, Expression.
    Is,
    /// Left, Right: by arithmetic value.
    Compare(Relation),
    /// Left, Right: by the standard order.
    Order(Relation),
    /// Term.
    Type(TypeTest),
    /// Term: a hint that the goals after it fail unless Term is unbound or has one of these keys.
    Among(Rc<BTreeSet<Key>>),
    /// Scope. In general code, terms may follow, and it cuts only if all are atomic.
    Cut,
    /// Scope, whose choice has just this branch and one more: drops that one alone.
    SoftCut,
    Fail,
    Call(PredicateId),
    Builtin(&'static Builtin),
    /// A predicate that is dynamic, or undefined at build time.
    Linked(Name),
    /// Closure, then its further arguments.
    Apply,
    /// One nested choice.
    Choice,
    /// Template, Result, Tail; the goal is nested.
    Findall,
    /// Addend, Total; the goal is nested. The library predicate does the same, given a closure.
    Sum(PredicateId),
    /// Catcher; the goal and the recovery are nested.
    Catch,
    /// In specialised code only: leave this to the general version.
    Bail,
    /// In flat code only: starts a `findall/3`.
    OpenBag,
    /// In flat code only: Template.
    Gather,
    /// In flat code only: Result, Tail.
    CloseBag,
    /// In flat code only: Catcher, Recovery, then the arguments of the call that they guard.
    GuardedCall(PredicateId),
}

/// The orders for which a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    Equal,
    Greater,
    NotLess,
    NotEqual,
    NotGreater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTest {
    Var,
    Nonvar,
    Atom,
    Integer,
    Float,
    Number,
    Atomic,
    Compound,
    Callable,
}

impl Relation {
    /// Each relation, with its arithmetic name and its name in the standard order.
    pub const NAMES: [(Relation, &str, &str); 6] = [
        (Relation::Less, "<", "@<"),
        (Relation::Equal, "=:=", "=="),
        (Relation::Greater, ">", "@>"),
        (Relation::NotLess, ">=", "@>="),
        (Relation::NotEqual, "=\\=", "\\=="),
        (Relation::NotGreater, "=<", "@=<"),
    ];

    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Relation::Less => order.is_lt(),
            Relation::Equal => order.is_eq(),
            Relation::Greater => order.is_gt(),
            Relation::NotLess => order.is_ge(),
            Relation::NotEqual => order.is_ne(),
            Relation::NotGreater => order.is_le(),
        }
    }

    pub fn arithmetic_name(self) -> &'static str {
        Relation::NAMES[self as usize].1
    }

    pub fn order_name(self) -> &'static str {
        Relation::NAMES[self as usize].2
    }
}

impl TypeTest {
    pub const NAMES: [(TypeTest, &str); 9] = [
        (TypeTest::Var, "var"),
        (TypeTest::Nonvar, "nonvar"),
        (TypeTest::Atom, "atom"),
        (TypeTest::Integer, "integer"),
        (TypeTest::Float, "float"),
        (TypeTest::Number, "number"),
        (TypeTest::Atomic, "atomic"),
        (TypeTest::Compound, "compound"),
        (TypeTest::Callable, "callable"),
    ];

    pub fn name(self) -> &'static str {
        TypeTest::NAMES[self as usize].1
    }

    /// The kinds of term that pass, a bit each: variable, atom, integer, float, string, compound.
    pub fn kinds(self) -> u8 {
        match self {
            TypeTest::Var => 0b000001,
            TypeTest::Nonvar => 0b111110,
            TypeTest::Atom => 0b000010,
            TypeTest::Integer => 0b000100,
            TypeTest::Float => 0b001000,
            TypeTest::Number => 0b001100,
            TypeTest::Atomic => 0b011110,
            TypeTest::Compound => 0b100000,
            TypeTest::Callable => 0b100010,
        }
    }

    /// The kinds, as for [`TypeTest::kinds`], that a term with this key may be.
    pub fn kinds_of(key: &Key) -> u8 {
        match key {
            Key::Int(_) => TypeTest::Integer.kinds(),
            Key::Functor(_, 0) => TypeTest::Atom.kinds(),
            Key::Functor(..) => TypeTest::Compound.kinds(),
            Key::Other => TypeTest::Atomic.kinds() & !TypeTest::Atom.kinds(),
        }
    }
}

impl Goal {
    pub fn new(kind: Kind, arguments: Vec<Term>) -> Goal {
        Goal::around(kind, arguments, Vec::new())
    }

    pub fn around(kind: Kind, arguments: Vec<Term>, nested: Vec<Choice>) -> Goal {
        Goal {
            kind,
            arguments,
            nested,
            is_in_head: false,
            made_by: None,
        }
    }

    pub fn made_by(self, optimisation: Optimisation) -> Goal {
        Goal {
            made_by: Some(optimisation),
            ..self
        }
    }

    pub fn unify(left: impl Into<Term>, right: impl Into<Term>) -> Goal {
        Goal::new(Kind::Unify, vec![left.into(), right.into()])
    }

    pub fn cut(scope: Var) -> Goal {
        Goal::new(Kind::Cut, vec![scope.into()])
    }

    pub fn fail() -> Goal {
        Goal::new(Kind::Fail, Vec::new())
    }

    pub fn choice(scope: Var, branches: Vec<Vec<Goal>>) -> Goal {
        Goal::around(Kind::Choice, Vec::new(), vec![Choice { scope, branches }])
    }

    /// The scope that this goal cuts, if it is a cut.
    pub fn cut_scope(&self) -> Option<Var> {
        matches!(self.kind, Kind::Cut).then(|| self.arguments[0].as_var())?
    }

    /// Whether it only looks at its arguments, and may fail or raise an error.
    pub fn is_test(&self) -> bool {
        matches!(
            self.kind,
            Kind::Compare(_) | Kind::Order(_) | Kind::Type(_) | Kind::Among(_)
        )
    }

    /// Visits the goal and all within it, parents first.
    pub fn visit<'goal>(&'goal self, visit: &mut impl FnMut(&'goal Goal)) {
        visit(self);
        self.nested.iter().for_each(|choice| choice.visit(visit));
    }

    pub fn any(&self, test: &impl Fn(&Goal) -> bool) -> bool {
        test(self) || self.nested.iter().any(|choice| choice.any(test))
    }

    pub fn visit_variables(&self, visit: &mut impl FnMut(Var)) {
        self.visit(&mut |goal| {
            goal.arguments
                .iter()
                .for_each(|argument| argument.visit_variables(visit))
        });
    }

    /// Whether it holds a cut of a choice that lies outside it.
    pub fn cuts_outside(&self) -> bool {
        let mut own = BTreeSet::new();
        self.visit(&mut |goal| own.extend(goal.nested.iter().map(|choice| choice.scope)));
        self.any(&|goal| {
            matches!(goal.kind, Kind::Cut | Kind::SoftCut)
                && goal.arguments[0]
                    .as_var()
                    .is_some_and(|scope| !own.contains(&scope))
        })
    }

    pub fn rename(&self, rename: &mut impl FnMut(Var) -> Var) -> Goal {
        let mut term = |term: &Term| term.substitute(&mut |variable| rename(variable).into());
        let arguments = self.arguments.iter().map(&mut term).collect();
        let nested = self
            .nested
            .iter()
            .map(|choice| choice.rename(rename))
            .collect();
        Goal {
            kind: self.kind.clone(),
            arguments,
            nested,
            ..*self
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

    pub fn any(&self, test: &impl Fn(&Goal) -> bool) -> bool {
        self.branches.iter().flatten().any(|goal| goal.any(test))
    }

    /// A measure of the code that it becomes.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |goal| size += goal.arguments.iter().map(Term::size).sum::<usize>().max(1));
        size
    }

    pub fn rename(&self, rename: &mut impl FnMut(Var) -> Var) -> Choice {
        let scope = rename(self.scope);
        let branch = |branch: &Vec<Goal>| branch.iter().map(|goal| goal.rename(rename)).collect();
        Choice {
            scope,
            branches: self.branches.iter().map(branch).collect(),
        }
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
