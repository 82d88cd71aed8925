//! Dispatchers, for specialised code: `call/N` on a closure that is not known where it is called.
//!
//! A dispatcher has a clause for each predicate that is named in a term which may reach the call,
//! such as `$call0(add(A), X, Y) :- !, add(A, X, Y).` So has each that nothing calls, if the
//! program may put the name together as it runs. Calls with the same targets share one. Each module
//! that closures are qualified with has its own, to which the others pass those by way of `user`'s.
//! A conjunction of plain goals is taken apart. Before any other closure the code leaves.
//! That is sound because its targets are static, so a name means at run time what it meant here.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::database::samples::Profile;

use crate::analyse::builtins::{is_generator, runs_in_specialised_code};
use crate::analyse::{Analysis, Flow, Flows};
use crate::prolog::{
    Callee, Comparator, Goal, Intrinsic, Kind, Name, Predicate, PredicateNumber, Program, Role,
    Term, TypeTest, Var,
};
use crate::settings::Optimisation;

/// A closure's name, how many arguments it holds, and what it calls.
type Target = (Name, usize, Kind);

/// What a target adds to the size of a dispatcher.
const TARGET_SIZE: usize = 8;

/// The closures of one number of arguments that may reach a call.
struct Closures {
    /// For each module that has a dispatcher, with whether a closure may be qualified by it.
    modules: Vec<(Name, bool, Vec<Target>)>,
    has_conjunctions: bool,
}

/// With a profile, the targets are only those that training has called.
pub fn add_dispatchers(
    mut program: Program,
    analysis: &Analysis,
    profile: Option<&Profile>,
) -> Program {
    if !program.settings.allows(Optimisation::Dispatch) {
        return program;
    }
    let flows = Flows::of(&program, analysis);
    let ids: Vec<PredicateNumber> = program.ids().collect();
    let uncalled = ids.iter().filter(|&&id| {
        program[id].role == Role::User && !analysis.is_called(id) && !analysis.is_named(id)
    });
    let finder = Finder {
        analysis,
        profile,
        uncalled: uncalled.copied().collect(),
    };
    let (mut of_class, mut of_targets) = (BTreeMap::new(), BTreeMap::new());
    let mut set = |program: &mut Program, class: usize, arity: usize| {
        *of_class.entry((class, arity)).or_insert_with(|| {
            let closures = finder.closures(
                program,
                flows.flow(class).unwrap_or(&Flow::default()),
                arity,
            );
            // The library's comes first in each arity, for the goals that later passes make.
            let number = of_targets
                .keys()
                .filter(|(other, _)| *other == arity)
                .count();
            *of_targets
                .entry((arity, closures.identity()))
                .or_insert_with(|| {
                    closures.add_to(program, arity, number);
                    number
                })
        })
    };
    for id in ids {
        let mut body = program[id].body.clone();
        body.visit_mut(&mut |goal| {
            if let (Kind::Apply, [closure, ..]) = (&goal.kind, &goal.arguments[..]) {
                let (class, arity) = (flows.class(&program, id, closure), goal.arguments.len());
                set(&mut program, flows.library_class(), arity);
                goal.closures = set(&mut program, class, arity);
            }
        });
        program[id].body = body;
    }
    program
}

struct Finder<'a> {
    analysis: &'a Analysis,
    profile: Option<&'a Profile>,
    uncalled: Vec<PredicateNumber>,
}

impl Finder<'_> {
    fn closures(&self, program: &Program, flow: &Flow, arity: usize) -> Closures {
        let most = program.settings.thresholds.most_dispatch_targets;
        // Most terms name no predicate, and looking each up in every module would be slow.
        let names_predicate = |(name, given): &&(Name, usize)| {
            program.namesakes(name, given + arity - 1).next().is_some()
        };
        let named: Vec<&(Name, usize)> = flow.functors.iter().filter(names_predicate).collect();
        let unnamed = self.unnamed(program, flow, arity);
        let with_targets = |module: Name| {
            let target = |(name, given): &(Name, usize)| {
                let id = program.closure_target(&module, name, given + arity - 1)?;
                let is_run = self
                    .profile
                    .is_none_or(|it| it.contains_key(&program.key(id)));
                (self.analysis.runs(id) && is_run).then(|| (name.clone(), *given, Kind::Call(id)))
            };
            let mut found: Vec<Target> = named.iter().copied().filter_map(target).collect();
            is_affordable(program, &found).then_some(())?;
            for group in &unnamed {
                let count = found.len();
                found.extend(group.iter().filter_map(target));
                if !is_affordable(program, &found) {
                    found.truncate(count);
                }
            }
            if module == Name::user() {
                found.extend(builtin_targets(program, flow, arity));
            }
            Some((module.clone(), flow.qualifiers.contains(&module), found))
        };
        let modules = &flow.qualifiers | &BTreeSet::from([Name::user()]);
        let mut modules: Vec<_> = modules.into_iter().filter_map(with_targets).collect();
        // A module without targets is of use only as the way to others.
        if modules.iter().all(|it| it.2.is_empty()) {
            modules.clear();
        } else if modules.len() > most {
            modules.sort_by_key(|it| it.0 != Name::user());
            modules.retain(|it| it.0 == Name::user() || !it.2.is_empty());
            modules.truncate(most + 1);
        }
        let has_conjunctions = arity == 1 && flow.functors.contains(&(Name::new(","), 2));
        Closures {
            modules,
            has_conjunctions,
        }
    }

    /// The names that may be put together: first those that start with an atom of the flow.
    fn unnamed(
        &self,
        program: &Program,
        flow: &Flow,
        arity: usize,
    ) -> [BTreeSet<(Name, usize)>; 2] {
        // One without arguments is a main predicate, and would bring in the whole program.
        let fits = |id: &&PredicateNumber| {
            flow.has_other_source && arity > 1 && program[**id].arity + 1 == arity
        };
        let names = self
            .uncalled
            .iter()
            .filter(fits)
            .map(|&id| (program[id].name.clone(), 0));
        let is_likely = |(name, _): &(Name, usize)| {
            let mut atoms = flow
                .functors
                .iter()
                .filter(|it| it.1 == 0 && it.0.text().len() > 1);
            atoms.any(|it| name.text().starts_with(it.0.text()))
        };
        names
            .filter(|it| !flow.functors.contains(it))
            .partition(is_likely)
            .into()
    }
}

impl Closures {
    /// What tells it from other sets.
    fn identity(&self) -> impl Ord + use<> {
        let module = |(name, is_qualifier, targets): &(Name, bool, Vec<Target>)| {
            let targets = targets.iter().map(|it| (it.0.clone(), it.1));
            (name.clone(), *is_qualifier, Vec::from_iter(targets))
        };
        (
            Vec::from_iter(self.modules.iter().map(module)),
            self.has_conjunctions,
        )
    }

    fn add_to(&self, program: &mut Program, arity: usize, set: usize) {
        let ids = (program.predicates.len()..).map(PredicateNumber);
        let numbered = Vec::from_iter(self.modules.iter().zip(ids));
        let hub = numbered.iter().find(|(it, _)| it.0 == Name::user());
        for &((module, _, targets), own) in &numbered {
            // If each passed closures to every other, their size would be quadratic in the modules.
            let hub = hub.map(|it| it.1).filter(|&it| it != own);
            let is_direct = |&&(it, id): &&(&(_, bool, _), _)| it.1 && (hub.is_none() || id == own);
            let direct = numbered.iter().filter(is_direct);
            let direct = direct.map(|&(it, id)| (Some(it.0.clone()), id));
            let onward = Vec::from_iter(direct.chain(hub.map(|it| (None, it))));
            let mut dispatcher = dispatcher((module.clone(), set), arity, targets, &onward);
            if self.has_conjunctions {
                add_conjunction(program, &mut dispatcher);
            }
            program.add(dispatcher);
        }
    }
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

/// The built-ins that a flow's terms name, such as `X > 0` in a rule.
fn builtin_targets(program: &Program, flow: &Flow, arity: usize) -> Vec<Target> {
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
    let found = flow.functors.iter().cloned().filter_map(target);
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

/// `onward` has the dispatcher for each qualifier, and with `None` the one for any other.
fn dispatcher(
    (module, set): (Name, usize),
    arity: usize,
    targets: &[Target],
    onward: &[(Option<Name>, PredicateNumber)],
) -> Predicate {
    let mut dispatcher = Predicate::new(Name::dispatcher(set), arity, Role::Dispatcher);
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
        "`call/{arity}`, on the closures that may reach it."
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
        let qualified = Term::qualified(qualifier.clone(), plain.clone());
        let mut branch = vec![Goal::unify(closure, qualified)];
        branch.extend(module.iter().map(|module| {
            let sides = vec![qualifier.clone(), Term::Atom(module.clone())];
            Goal::new(Kind::Order(Comparator::Equal), sides)
        }));
        let passed = if module.is_some() {
            plain
        } else {
            closure.into()
        };
        branch.extend([commit.clone(), call(Kind::Call(*id), &[passed])]);
        branches.push(branch);
    }
    branches.push(vec![unknown]);
    dispatcher.body.branches = branches;
    dispatcher
}
