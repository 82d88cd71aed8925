//! Terms seen as clauses and goals.

use crate::term::Term;

impl Term {
    pub fn clause(head: Term, goals: Vec<Term>) -> Term {
        if goals.is_empty() {
            return head;
        }
        Term::new(":-", vec![head, Term::conjunction(goals)])
    }

    pub fn conjunction(goals: Vec<Term>) -> Term {
        let goals = goals.into_iter().rev();
        let joined = goals.reduce(|rest, goal| Term::new(",", vec![goal, rest]));
        joined.unwrap_or_else(|| Term::atom("true"))
    }

    /// The goals of a conjunction, less `true`.
    pub fn conjuncts(&self) -> Vec<Term> {
        match self.parts() {
            (",", [first, rest]) => [first.conjuncts(), rest.conjuncts()].concat(),
            ("true", []) => Vec::new(),
            _ => vec![self.clone()],
        }
    }

    pub fn head(&self) -> &Term {
        match self.parts() {
            (":-", [head, _]) => head,
            _ => self,
        }
    }

    pub fn body(&self) -> Term {
        match self.parts() {
            (":-", [_, body]) => body.clone(),
            _ => Term::atom("true"),
        }
    }

    pub fn is_directive(&self) -> bool {
        matches!(self.parts(), (":-", [_]))
    }

    /// The name of the predicate that a clause defines, or that a directive declares.
    pub fn defined_name(&self) -> &str {
        if self.is_directive() {
            let mut subject = self.at(&[0, 0]);
            while let ("as" | "/", [inner, _]) = subject.parts() {
                subject = inner;
            }
            return subject.parts().0;
        }
        self.head().parts().0
    }

    /// The positions of a goal's arguments that are goals.
    pub fn goal_positions(&self) -> &'static [usize] {
        match self.parts() {
            ("," | ";" | "->" | "*->" | "forall", [_, _]) => &[0, 1],
            ("\\+" | "once" | "ignore" | "call" | "elsewhere", [_]) => &[0],
            ("findall" | "bagof" | "setof" | "aggregate" | "aggregate_all", [_, _, _]) => &[1],
            ("catch", [_, _, _]) => &[0, 2],
            ("setup_call_cleanup", [_, _, _]) => &[1],
            _ => &[],
        }
    }

    /// The paths, within a body, to the body and to each conjunction that a control construct holds.
    pub fn sequences(&self) -> Vec<Vec<usize>> {
        let mut found = vec![Vec::new()];
        for &position in self.goal_positions() {
            let inner = self.at(&[position]).sequences().into_iter();
            let inner = inner.skip(usize::from(self.parts().0 == ","));
            found.extend(inner.map(|path| [vec![position], path].concat()));
        }
        found
    }
}
