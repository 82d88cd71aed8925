//! Dispatchers, for specialised code: `call/N` on a closure that is not known where it is called.
//!
//! A dispatcher has a clause for each pure predicate that the program names in a term, such as
//! `$call(add(A), X, Y) :- !, add(A, X, Y).` Any other closure bails.
//! That is sound because its targets are static, so a name means at run time what it meant here.

use std::collections::BTreeSet;

use crate::analyse::{Analysis, named_functors};
use crate::prolog::{Goal, Kind, Name, Nested, Predicate, Program, Role, Term, TypeTest, Var};
use crate::settings::Optimisation;

pub fn add_dispatchers(mut program: Program, analysis: &Analysis) -> Program {
    if !program.settings.allows(Optimisation::Dispatch) {
        return program;
    }
    let mut arities = BTreeSet::new();
    let named = named_functors(&program);
    for predicate in &program.predicates {
        predicate.body.visit(&mut |goal| {
            arities.extend(matches!(goal.kind, Kind::Apply).then_some(goal.arguments.len()))
        });
    }
    for arity in arities {
        let is_target = |(name, given): &&(Name, usize)| {
            program
                .find(name, given + arity - 1)
                .is_some_and(|id| analysis.is_pure(id))
        };
        let targets: Vec<&(Name, usize)> = named.iter().filter(is_target).collect();
        if (1..=program.settings.thresholds.most_dispatch_targets).contains(&targets.len()) {
            program.add(dispatcher(&program, arity, &targets));
        }
    }
    program
}

fn dispatcher(program: &Program, arity: usize, targets: &[&(Name, usize)]) -> Predicate {
    let mut dispatcher = Predicate::new(Name::dispatcher(), arity, Role::Dispatcher);
    let (closure, bail) = (Var(0), Goal::control(Nested::Bail, Vec::new()));
    // It builds no term and compares none, so it is sound whatever changes in place.
    dispatcher.variables[closure.0] = "Closure".into();
    dispatcher.documentation = vec![format!(
        "`call/{arity}`, on the closures that the program names."
    )];
    dispatcher.body.branches.push(vec![
        Goal::new(Kind::Type(TypeTest::Var), vec![closure.into()]),
        bail.clone(),
    ]);
    for (name, given) in targets {
        let given: Vec<Term> = (0..*given)
            .map(|_| dispatcher.new_variable("Given").into())
            .collect();
        let arguments = given
            .iter()
            .cloned()
            .chain(dispatcher.parameters().skip(1).map(Term::Var))
            .collect();
        let matched = Goal::unify(closure, Term::compound(name.clone(), given));
        dispatcher.body.branches.push(vec![
            matched,
            Goal::cut(dispatcher.body.scope),
            program
                .goal(name, arguments)
                .made_by(Optimisation::Dispatch),
        ]);
    }
    dispatcher.body.branches.push(vec![bail]);
    dispatcher
}
