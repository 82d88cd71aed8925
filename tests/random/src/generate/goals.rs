//! The goals that a mutation adds, and the constructs that it puts around one.

use super::{Assignments, Mutator};
use crate::term;
use crate::term::Term;

/// The variables of a clause.
pub struct Scope {
    scalars: Vec<Term>,
    lists: Vec<Term>,
    has_state: bool,
}

impl Scope {
    pub fn of(clause: &Term) -> Scope {
        let variables = clause.variables();
        let has_state = variables.contains(&Term::Variable("State".into()));
        let (lists, scalars) = variables.into_iter().partition(is_list_name);
        Scope {
            scalars,
            lists,
            has_state,
        }
    }

    /// The variables that are of the same sort as this one.
    pub fn peers(&self, variable: &Term) -> &[Term] {
        if is_list_name(variable) {
            &self.lists
        } else {
            &self.scalars
        }
    }
}

fn is_list_name(variable: &Term) -> bool {
    variable.to_string().ends_with('s')
}

impl Mutator {
    fn scalar(&mut self, scope: &Scope) -> Term {
        match self.random.choice(&scope.scalars) {
            Some(variable) if self.chance(85) => variable.clone(),
            _ => self.value("number"),
        }
    }

    fn list(&mut self, scope: &Scope) -> Term {
        match self.random.choice(&scope.lists) {
            Some(variable) if self.chance(85) => variable.clone(),
            _ => term!("[1, 2, 0]"),
        }
    }

    /// One of some goals, in which `X` and `Y` stand for scalars of the clause, `L` for a list,
    /// `K` for a constant, and `F` and `Fs` for new variables.
    fn one_of(&mut self, goals: &[&str], scope: &Scope) -> Term {
        let mut goal = Term::parse(self.pick(goals));
        let values = [
            ("X", self.scalar(scope)),
            ("Y", self.scalar(scope)),
            ("L", self.list(scope)),
            ("K", term!("{}", self.random.u32(..4))),
            ("F", self.fresh("")),
            ("Fs", self.fresh("s")),
        ];
        for path in goal.paths() {
            let found = values
                .iter()
                .find(|(name, _)| *goal.at(&path) == Term::Variable((*name).into()));
            if let Some((_, value)) = found {
                *goal.at_mut(&path) = value.clone();
            }
        }
        goal
    }

    pub(super) fn test(&mut self, scope: &Scope) -> Term {
        const TESTS: &[&str] = &[
            "X < Y",
            "X >= Y",
            "X =:= Y",
            "X =\\= Y",
            "X > K",
            "X =< K",
            "X == Y",
            "X \\== Y",
            "X \\== K",
            "X \\= Y",
            "X \\= K",
            "X @< Y",
            "X @>= Y",
            "var(X)",
            "nonvar(X)",
            "integer(X)",
            "atom(X)",
            "atomic(X)",
            "compound(X)",
            "ground(L)",
            "L == []",
            "L \\== []",
            "L \\= [X|_]",
            "is_list(L)",
            "X mod 2 =:= 0",
        ];
        self.one_of(TESTS, scope)
    }

    pub(super) fn goal(&mut self, scope: &Scope) -> Term {
        const UNIFICATIONS: &[&str] = &[
            "X = Y",
            "X = K",
            "L = [_|_]",
            "L = [X|Fs]",
            "L = [F|Fs]",
            "Fs = [X|L]",
            "F = f(X, Y)",
            "X = f(F, Y)",
            "F = X",
            "f(X, K) = f(Y, F)",
            "X = g(X)",
            "L = []",
        ];
        const LOOKUPS: &[&str] = &[
            "fact(X)",
            "fact(X)",
            "fact(F)",
            "\\+ fact(X)",
            "pair(X, Y)",
            "pair(X, F)",
            "pair(F, X)",
            "stored(X)",
            "stored(F)",
            "member(X, L)",
            "member(F, L)",
            "memberchk(X, L)",
            "select(X, L, Fs)",
            "between(1, 2, F)",
            "between(0, K, X)",
            "( true ; X == K )",
        ];
        const BUILT_INS: &[&str] = &[
            "F is X + Y",
            "F is X - K",
            "F is X * 4294967296",
            "F is Y // X",
            "X is Y mod 3",
            "F is max(X, Y) << 58",
            "F is -X",
            "F is abs(X) >> K",
            "succ(X, F)",
            "length(L, F)",
            "functor(X, F, _)",
            "functor(F, f, K)",
            "arg(1, L, F)",
            "X =.. Fs",
            "F =.. [f|L]",
            "copy_term(L, Fs)",
            "copy_term(X, Y)",
            "compare(F, X, Y)",
            "msort(L, Fs)",
            "sort(L, Fs)",
            "term_variables(L, Fs)",
            "atom_length(X, F)",
        ];
        match self.random.u32(..100) {
            0..=21 => self.test(scope),
            22..=35 => self.one_of(UNIFICATIONS, scope),
            36..=57 => self.one_of(LOOKUPS, scope),
            58..=71 => self.one_of(BUILT_INS, scope),
            72..=83 => Term::atom("!"),
            84..=88 => term!(
                "( {} -> throw(x({})) ; true )",
                self.test(scope),
                self.scalar(scope)
            ),
            89 => Term::atom("fail"),
            _ => self.effect(scope),
        }
    }

    pub(super) fn effect(&mut self, scope: &Scope) -> Term {
        const EFFECTS: &[&str] = &[
            "note(X)",
            "note(L)",
            "write(w)",
            "assertz(stored(X))",
            "asserta(stored(K))",
            "retract(stored(X))",
            "retractall(stored(K))",
            "bump(F)",
            "garbage_collect",
            "b_setval(kept, L), b_getval(kept, Fs)",
            "nb_setval(kept, X), nb_getval(kept, F)",
            "freeze(F, note(woken(F, X)))",
            "freeze(X, note(woken(X, Y)))",
            "when((nonvar(F) ; ground(L)), (note(ready(F, X)), !))",
            "when(ground(X - Y), (fact(F) ; F = X))",
            "dif(X, Y)",
            "dif(F, K)",
        ];
        const ASSIGNMENTS: &[&str] = &["setarg(1, State, K)", "nb_setarg(1, State, K)"];
        if scope.has_state && self.language.assignments == Assignments::Static && self.chance(60) {
            return self.one_of(ASSIGNMENTS, scope);
        }
        self.one_of(EFFECTS, scope)
    }

    /// A construct that has something left to do after the goal.
    pub(super) fn enclosure(&mut self, goal: Term) -> Term {
        let (values, new) = (Term::list(goal.variables()), self.fresh(""));
        match self.random.u32(..16) {
            0 => term!("once({goal})"),
            1 | 2 => term!("{goal}, !"),
            3 => term!("\\+ {goal}"),
            4 => term!("\\+ \\+ {goal}"),
            5 | 6 => term!("catch({goal}, x(_), true)"),
            7 => term!("catch({goal}, error(type_error(_, _), _), true)"),
            8 => term!("( {goal} -> true ; true )"),
            9 => term!("( {goal} *-> true ; true )"),
            10 => term!("findall({values}, {goal}, {new}s), member({values}, {new}s)"),
            11 => term!("findall(x, {goal}, _)"),
            12 => term!("forall({goal}, true)"),
            13 => term!("aggregate_all(count, {goal}, {new})"),
            // The choice that is always left fixes when the handler runs.
            14 => term!("setup_call_cleanup(true, ({goal}, (true ; fail)), write(cleaned))"),
            _ => term!("( {goal} ; true )"),
        }
    }

    /// A goal with something small next to it, or around it.
    pub(super) fn disturbance(&mut self, goal: &Term, scope: &Scope) -> Term {
        const CHECKS: &[&str] = &[
            "fact(X)",
            "fact(X)",
            "pair(X, _)",
            "stored(X)",
            "X = Y",
            "!",
        ];
        match self.random.u32(..12) {
            0..=2 => term!("{}, {goal}", self.one_of(CHECKS, scope)),
            3 => term!("{}, {goal}", self.test(scope)),
            4 => term!("{}, {goal}", self.goal(scope)),
            5 => term!("{goal}, {}", self.goal(scope)),
            6 | 7 => term!("{goal}, !"),
            8 | 9 => term!("catch({goal}, x(_), true)"),
            10 => term!("catch({goal}, error(_, _), true)"),
            _ => self.enclosure(goal.clone()),
        }
    }

    /// Any construct around a goal.
    pub(super) fn wrapping(&mut self, goal: Term, scope: &Scope) -> Term {
        match self.random.u32(..20) {
            0 => term!("call({goal})"),
            1 => term!("elsewhere({goal})"),
            2 => term!("{0} = {goal}, call({0})", self.fresh("")),
            3 | 4 => term!("( {} -> {goal} ; {} )", self.test(scope), self.goal(scope)),
            5 => term!("( {} -> {goal} ; {goal} )", self.test(scope)),
            6 => term!("( {} ; {goal} )", self.goal(scope)),
            _ => self.enclosure(goal),
        }
    }
}
