//! One random program, with the queries to ask of it.

use std::collections::BTreeSet;
use std::fmt;

use crate::term::Term;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program {
    /// With a `dynamic/1` directive for each dynamic predicate.
    pub clauses: Vec<Term>,
    pub queries: Vec<Term>,
    /// Whether it is a module, which exports everything.
    pub is_module: bool,
    /// Whether its queries recurse until memory runs out.
    pub is_bottomless: bool,
}

/// The clauses of the predicates that some terms name, directly or not.
pub fn reachable(clauses: &[Term], roots: &[Term]) -> Vec<Term> {
    let mut pending: Vec<&Term> = roots.iter().collect();
    let mut names = BTreeSet::new();
    while let Some(term) = pending.pop() {
        for (name, _) in term.subterms().into_iter().map(Term::parts) {
            if names.insert(name) {
                pending.extend(clauses.iter().filter(|it| it.defined_name() == name));
            }
        }
    }
    let is_reached = |clause: &&Term| names.contains(clause.defined_name());
    clauses.iter().filter(is_reached).cloned().collect()
}

impl Program {
    pub fn new(clauses: Vec<Term>, queries: Vec<Term>) -> Program {
        Program {
            clauses,
            queries,
            is_module: false,
            is_bottomless: false,
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.clauses.iter().chain(&self.queries)
    }

    pub fn mentions(&self, names: &[&str]) -> bool {
        self.terms().any(|term| term.mentions(names))
    }

    pub fn size(&self) -> usize {
        self.terms()
            .map(|term| term.subterms().len())
            .sum::<usize>()
            + usize::from(self.is_module)
    }

    pub fn without_unreachable(self) -> Program {
        Program {
            clauses: reachable(&self.clauses, &self.queries),
            ..self
        }
    }

    /// With names that no other program of a batch has.
    pub fn prefixed(&self, prefix: &str) -> Program {
        let own: BTreeSet<&str> = self.clauses.iter().map(Term::defined_name).collect();
        self.renamed(&|name| match own.contains(name) {
            true => format!("{prefix}_{name}"),
            false => name.to_owned(),
        })
    }

    pub fn renamed(&self, rename: &impl Fn(&str) -> String) -> Program {
        let all = |terms: &[Term]| terms.iter().map(|term| term.renamed(rename)).collect();
        Program {
            clauses: all(&self.clauses),
            queries: all(&self.queries),
            ..*self
        }
    }

    pub fn source(&self) -> String {
        self.clauses
            .iter()
            .map(|clause| format!("{clause:#}.\n"))
            .collect()
    }

    /// The list of `Name/Arity` for its predicates.
    pub fn indicators(&self) -> Term {
        let indicator = |clause: &Term| match clause.is_directive() {
            true => clause.at(&[0, 0]).clone(),
            false => {
                let (name, arguments) = clause.head().parts();
                Term::new(
                    "/",
                    vec![Term::atom(name), Term::Number(arguments.len().to_string())],
                )
            }
        };
        let indicators: BTreeSet<Term> = self.clauses.iter().map(indicator).collect();
        Term::list(indicators.into_iter().collect())
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_module {
            writeln!(out, ":- module(program, {}).", self.indicators())?;
        }
        out.write_str(&self.source())?;
        self.queries
            .iter()
            .try_for_each(|query| writeln!(out, "?- {query:#}."))
    }
}
