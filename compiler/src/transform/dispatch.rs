//! Dispatchers, for specialised code: `call/N` on a closure that is not known where it is called.
//!
//! A dispatcher has a clause for each predicate that the program names in a term, such as
//! `$call(add(A), X, Y) :- !, add(A, X, Y).` So has each that nothing calls, whose name the
//! program may put together as it runs. Each module that closures are qualified with has its
//! own, to which the others pass those. A conjunction of plain goals is taken apart. Before any
//! other closure the code leaves.
//! That is sound because its targets are static, so a name means at run time what it meant here.

use std::collections::BTreeSet;

use ferrolog_core::modules::is_library;

use crate::analyse::builtins::{is_generator, runs_in_specialised_code};
use crate::analyse::{Analysis, named_functors};
use crate::prolog::{
    Callee, Comparator, Goal, Intrinsic, Kind, Name, Predicate, PredicateNumber, Program, Role,
    Term, TypeTest, Var,
};
use crate::settings::Optimisation;

/// A closure's name, how many arguments it holds, and what it calls.
type Target = (Name, usize, Kind);

/// What a target adds to the size of a dispatcher.
const TARGET_SIZE: usize = 8;

pub fn add_dispatchers(mut program: Program, analysis: &Analysis) -> Program {
    if !program.settings.allows(Optimisation::Dispatch) {
        return program;
    }

    let (mut arities, mut qualifiers) = (BTreeSet::new(), BTreeSet::new());
    for predicate in &program.predicates {
        predicate.body.visit(&mut |goal| {
            arities.extend(matches!(goal.kind, Kind::Apply).then_some(goal.arguments.len()));
            for argument in &goal.arguments {
                argument.visit(&mut |term| qualifiers.extend(qualifier_of(term)));
            }
        });
    }
    let named = named_functors(&program.predicates);
    for arity in arities {
        add_for_arity(&mut program, analysis, arity, &named, &qualifiers);
    }
    program
}

fn qualifier_of(term: &Term) -> Option<Name> {
    match term.as_qualified()? {
        (Term::Atom(module), _) if !is_library(module.text()) => Some(module.clone()),
        _ => None,
    }
}

fn add_for_arity(
    program: &mut Program,
    analysis: &Analysis,
    arity: usize,
    named: &BTreeSet<(Name, usize)>,
    qualifiers: &BTreeSet<Name>,
) {
    let most = program.settings.thresholds.most_dispatch_targets;
    // Most terms name no predicate, and looking each up in every module would be slow.
    let names_predicate = |(name, given): &&(Name, usize)| {
        program.namesakes(name, given + arity - 1).next().is_some()
    };
    let closures: Vec<&(Name, usize)> = named.iter().filter(names_predicate).collect();
    let is_unused = |&id: &PredicateNumber| {
        let predicate = &program[id];
        // One without arguments is a main predicate, and would bring in the whole program.
        predicate.role == Role::User
            && arity > 1
            && predicate.arity + 1 == arity
            && !analysis.is_called(id)
    };
    let unused = program
        .ids()
        .filter(is_unused)
        .map(|id| (program[id].name.clone(), 0));
    let unused: BTreeSet<(Name, usize)> = unused.filter(|it| !named.contains(it)).collect();
    let modules: BTreeSet<Name> = qualifiers.iter().cloned().chain([Name::user()]).collect();
    let builtins = builtin_targets(program, arity);
    let with_targets = |module: Name| {
        let target = |(name, given): &(Name, usize)| {
            let id = program.closure_target(&module, name, given + arity - 1)?;
            analysis
                .runs(id)
                .then(|| (name.clone(), *given, Kind::Call(id)))
        };
        let mut found: Vec<Target> = closures.iter().copied().filter_map(target).collect();
        if !is_affordable(program, &found) {
            return None;
        }
        let count = found.len();
        found.extend(unused.iter().filter_map(target));
        if !is_affordable(program, &found) {
            found.truncate(count);
        }
        found.extend(builtins.iter().filter(|_| module == Name::user()).cloned());
        Some((module, found))
    };
    let mut switches: Vec<_> = modules.into_iter().filter_map(with_targets).collect();
    let first = program.predicates.len();
    if switches.iter().all(|it| it.1.is_empty()) {
        return;
    }
    // A module without targets is of use only as the way to others.
    if switches.len() > most {
        switches.retain(|it| !it.1.is_empty());
        switches.truncate(most);
    }
    let numbered = switches
        .iter()
        .zip(first..)
        .filter(|(it, _)| qualifiers.contains(&it.0));
    let onward: Vec<(Name, PredicateNumber)> = numbered
        .map(|(it, number)| (it.0.clone(), PredicateNumber(number)))
        .collect();
    let has_conjunctions = arity == 1 && names_conjunction(program);
    for (module, targets) in switches {
        let mut dispatcher = dispatcher(module, arity, &targets, &onward);
        if has_conjunctions {
            add_conjunction(program, &mut dispatcher);
        }
        program.add(dispatcher);
    }
}

fn names_conjunction(program: &Program) -> bool {
    let own = program.predicates.iter().filter(|it| it.role == Role::User);
    named_functors(own).contains(&(Name::new(","), 2))
}

/// `$call((A, B))` calls each side, if that is all that it means. The dispatcher is added next.
fn add_conjunction(program: &Program, dispatcher: &mut Predicate) {
    let (closure, own) = (Var(0), PredicateNumber(program.predicates.len()));
    let sides = ["First", "Second"].map(|name| Term::Var(dispatcher.new_variable(name)));
    let mut branch = vec![
        Goal::unify(closure, Term::compound(Name::new(","), sides.to_vec())),
        program.system_goal(Intrinsic::PlainGoals, vec![closure.into()]),
        Goal::cut(dispatcher.body.scope),
    ];
    branch.extend(sides.map(|side| Goal::new(Kind::Call(own), vec![side])));
    let unknown = dispatcher.body.branches.len() - 1;
    dispatcher.body.branches.insert(unknown, branch);
}

/// The built-ins that the user's terms name, such as `X > 0` in a rule.
fn builtin_targets(program: &Program, arity: usize) -> Vec<Target> {
    let own = program.predicates.iter().filter(|it| it.role == Role::User);
    let target = |(name, given): (Name, usize)| match program
        .meaning(&Name::user(), &name, given + arity - 1)
        .callee
    {
        Callee::Builtin(builtin)
            if given > 0
                && runs_in_specialised_code(builtin)
                && !is_generator(builtin)
                && !builtin
                    .meta
                    .contains(|it: char| it.is_ascii_digit() || it == ':') =>
        {
            Some((name, given, Kind::Builtin(builtin)))
        }
        _ => None,
    };
    let found = named_functors(own).into_iter().filter_map(target);
    found
        .take(program.settings.thresholds.most_dispatch_targets)
        .collect()
}

/// Whether the targets are few, or else small with all that they call. Most of a large set would
/// be atoms that only happen to name a predicate, and each target costs versions.
fn is_affordable(program: &Program, targets: &[Target]) -> bool {
    let thresholds = &program.settings.thresholds;
    if targets.len() <= thresholds.most_dispatch_targets {
        return true;
    }
    let (mut pending, mut seen) = (
        Vec::from_iter(targets.iter().filter_map(|it| match it.2 {
            Kind::Call(id) => Some(id),
            _ => None,
        })),
        BTreeSet::new(),
    );
    let mut size = TARGET_SIZE * targets.len();
    while let Some(id) = pending
        .pop()
        .filter(|_| size <= thresholds.largest_dispatch)
    {
        if seen.insert(id) {
            size += program[id].body.size();
            program[id].body.visit(&mut |goal| {
                if let Kind::Call(callee) = goal.kind {
                    pending.push(callee);
                }
            });
        }
    }
    size <= thresholds.largest_dispatch
}

fn dispatcher(
    module: Name,
    arity: usize,
    targets: &[Target],
    onward: &[(Name, PredicateNumber)],
) -> Predicate {
    let mut dispatcher = Predicate::new(Name::dispatcher(), arity, Role::Dispatcher);
    dispatcher.module = module;
    let closure = Var(0);
    let mut unknown = Goal::new(
        Kind::Apply,
        dispatcher.parameters().map(Term::Var).collect(),
    );
    unknown.is_rare = true;
    if dispatcher.module != Name::user() {
        unknown.arguments[0] =
            Term::qualified(Term::Atom(dispatcher.module.clone()), closure.into());
    }
    // It builds no term and compares only atoms, so it is sound whatever changes in place.
    dispatcher.variables[closure.0] = "Closure".into();
    dispatcher.documentation = vec![format!(
        "`call/{arity}`, on the closures that the program names."
    )];
    let (commit, extra) = (
        Goal::cut(dispatcher.body.scope),
        dispatcher.parameters().skip(1).map(Term::Var),
    );
    let extra: Vec<Term> = extra.collect();
    let call = |kind, given: &[Term]| {
        Goal::new(kind, [given, &extra].concat()).made_by(Optimisation::Dispatch)
    };
    let mut branches = vec![vec![
        Goal::new(Kind::Type(TypeTest::Var), vec![closure.into()]),
        commit.clone(),
        unknown.clone(),
    ]];
    for &(ref name, given, ref kind) in targets {
        let given: Vec<Term> = (0..given)
            .map(|_| dispatcher.new_variable("Given").into())
            .collect();
        let matched = Goal::unify(closure, Term::compound(name.clone(), given.clone()));
        branches.push(vec![matched, commit.clone(), call(kind.clone(), &given)]);
    }
    for (module, id) in onward {
        let [qualifier, plain] =
            ["Module", "Plain"].map(|name| Term::Var(dispatcher.new_variable(name)));
        branches.push(vec![
            Goal::unify(closure, Term::qualified(qualifier.clone(), plain.clone())),
            Goal::new(
                Kind::Order(Comparator::Equal),
                vec![qualifier, Term::Atom(module.clone())],
            ),
            commit.clone(),
            call(Kind::Call(*id), &[plain]),
        ]);
    }
    branches.push(vec![unknown]);
    dispatcher.body.branches = branches;
    dispatcher
}
