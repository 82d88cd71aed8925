//! Making a predicate of part of a body.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ferrolog_machine::MAX_PREDICATE_ARITY;

use super::{Choice, Form, Goal, Name, Predicate, PredicateNumber, Program, Role, Term, Var};

const MOST_DOCUMENTED_CLAUSES: usize = 20;

impl<F: Form> Program<F> {
    /// Adds a predicate whose body is a choice of `parent`, over the `shared` variables.
    /// Returns it with the arguments that call it.
    pub fn extract(
        &mut self,
        parent: &Predicate<F>,
        purpose: &str,
        choice: &Choice<F>,
        shared: &[Var],
    ) -> (PredicateNumber, Vec<Term>) {
        let is_packed = shared.len() >= MAX_PREDICATE_ARITY;
        let pack = |variables: Vec<Term>| Term::compound(Name::new("$shared"), variables);
        let mut arguments: Vec<Term> = shared.iter().copied().map(Term::Var).collect();
        if is_packed {
            arguments = vec![pack(arguments)];
        }
        let mut part = Predicate::new(
            self.auxiliary_name(parent, purpose),
            arguments.len(),
            Role::Auxiliary,
        );
        (part.assignment, part.has_mutable_terms) = (parent.assignment, parent.has_mutable_terms);
        part.is_apart_from_changes = parent.is_apart_from_changes;
        part.owner = Some(parent.whole());
        let mut renamed = BTreeMap::from([(choice.scope, part.body.scope)]);
        for (parameter, &variable) in part.parameters().zip(shared).filter(|_| !is_packed) {
            part.variables[parameter.0] = Rc::clone(&parent.variables[variable.0]);
            renamed.insert(variable, parameter);
        }
        let mut rename = |variable: Var| {
            *renamed
                .entry(variable)
                .or_insert_with(|| part.new_variable(&parent.variables[variable.0]))
        };
        let mut body = choice.rename(&mut rename);
        if is_packed {
            let unpack = Goal::unify(
                Var(0),
                pack(
                    shared
                        .iter()
                        .map(|&variable| rename(variable).into())
                        .collect(),
                ),
            );
            body.branches
                .iter_mut()
                .for_each(|branch| branch.insert(0, unpack.clone()));
        }
        part.body = body;
        part.documentation = vec![format!("Part of `{}`.", parent.indicator())];
        part.documentation.extend(
            part.show_clauses(self)
                .into_iter()
                .take(MOST_DOCUMENTED_CLAUSES),
        );
        (self.add(part), arguments)
    }
}

/// Every variable of some goals.
pub fn variables_of<'goal, F: Form + 'goal>(
    goals: impl IntoIterator<Item = &'goal Goal<F>>,
) -> BTreeSet<Var> {
    let mut variables = BTreeSet::new();
    for goal in goals {
        goal.visit_variables(&mut |variable| {
            variables.insert(variable);
        });
    }
    variables
}
