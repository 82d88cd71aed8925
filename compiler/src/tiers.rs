//! Which predicates get a general version in Rust, and which are left to the interpreter.
//!
//! rustc's time follows the amount of Rust. In a program of ordinary size, all of the user's
//! predicates get one. In a larger or a trained one, they do in the order of their heat, up to a
//! budget. A library's does if it is small, or if no specialised version stands in for it. Each
//! way gives the same answers, since the interpreter runs the clauses that the image holds.

use std::collections::BTreeSet;

use ferrolog_loader::UNIFY_HOOK;

use crate::analyse::{Analysis, Heat, Treatment, references};
use crate::graph::reachable;
use crate::infer::Inference;
use crate::prolog::{General, Goal, PredicateNumber, Program, Role};

type Predicates = BTreeSet<PredicateNumber>;

/// What the optimiser has found, with the program that it found it for.
pub struct Findings {
    pub program: Program,
    pub analysis: Analysis,
    pub heat: Heat,
    pub inference: Inference,
}

/// Sets [`Predicate::general`](crate::prolog::Predicate::general) in the program for general code.
pub fn choose_tiers(mut program: Program, found: &Findings, is_all_native: bool) -> Program {
    let chooser = Chooser::new(&program, found);
    let chosen = if is_all_native {
        program.ids().collect()
    } else {
        chooser.worth_building()
    };
    let tiers = chooser.tiers(&chosen);
    for (predicate, tier) in program.predicates.iter_mut().zip(tiers) {
        predicate.general = tier;
    }
    program
}

struct Chooser<'a> {
    program: &'a Program,
    found: &'a Findings,
    /// Of each written predicate, with its parts.
    sizes: Vec<usize>,
    /// What each predicate refers to, other than on the way to an error.
    usual_references: Vec<Vec<PredicateNumber>>,
}

impl<'a> Chooser<'a> {
    fn new(program: &'a Program, found: &'a Findings) -> Self {
        let mut sizes = vec![0; program.predicates.len()];
        for id in program.ids() {
            sizes[program.owner_of(id).0] += program[id].body.size();
        }
        let usual_references = |id: PredicateNumber| {
            let treatment = |goal: &Goal| found.analysis.treatment(program, goal, program[id].role);
            references(program, id, &|goal| treatment(goal) != Treatment::Rare)
        };
        Chooser {
            program,
            found,
            sizes,
            usual_references: program.ids().map(usual_references).collect(),
        }
    }

    fn has_entries(&self, id: PredicateNumber) -> bool {
        !self.found.inference.entries.of(id).is_empty()
    }

    fn is_hook(&self, id: PredicateNumber) -> bool {
        self.program[id].role == Role::Library && self.program[id].name.text() == UNIFY_HOOK
    }

    /// The predicates that are expected to be called in a way that no version takes.
    fn expected(&self) -> Predicates {
        let Findings {
            analysis,
            inference,
            ..
        } = self.found;
        let Inference { versions, entries } = inference;
        let entered = versions.iter().flat_map(|it| it.footprint.entered.keys());
        let unserved =
            entered.filter(|&&it| !entries.of(versions[it].pattern.predicate).contains(&it));
        let unserved: Predicates = unserved.map(|&it| versions[it].pattern.predicate).collect();
        let is_root = |&id: &PredicateNumber| {
            self.is_hook(id)
                || self.program[id].role == Role::User
                    && (!analysis.is_called(id) || analysis.is_named(id))
        };
        let is_general = |id: &PredicateNumber| !self.has_entries(*id) || unserved.contains(id);
        let after_leaving = entries
            .compiled
            .iter()
            .flat_map(|&it| versions[it].footprint.entered.keys());
        let roots = self
            .program
            .ids()
            .filter(is_root)
            .chain(after_leaving.map(|&it| versions[it].pattern.predicate));
        reachable(roots.filter(is_general), |id| {
            self.usual_references[id.0]
                .iter()
                .copied()
                .filter(is_general)
                .collect::<Vec<_>>()
        })
    }

    /// The written predicates whose general version is worth its build.
    fn worth_building(&self) -> Predicates {
        let (program, heat, expected) = (self.program, &self.found.heat, self.expected());
        let thresholds = &program.settings.thresholds;
        let mut own = Vec::from_iter(program.ids().filter(|&id| program[id].role == Role::User));
        let price = |id: PredicateNumber| heat.price(id, self.sizes[id.0]);
        own.sort_by_key(|&id| (!expected.contains(&id), price(id)));
        let (mut spent, mut spent_cold) = (0, 0);
        own.retain(|&id| {
            let (spent, budget) = match (heat.is_cold(id), expected.contains(&id)) {
                (true, _) if heat.is_trained => (&mut spent_cold, 0),
                (true, _) => (&mut spent_cold, thresholds.most_cold_general),
                (false, true) => (&mut spent, thresholds.most_general),
                (false, false) if heat.is_trained && !heat.is_sampled(id) => (&mut spent_cold, 0),
                (false, false) => (&mut spent, thresholds.ordinary_size),
            };
            let fits = *spent + self.sizes[id.0] <= budget || program[id].is_table();
            *spent += if fits { self.sizes[id.0] } else { 0 };
            fits
        });
        let is_wanted = |&id: &PredicateNumber| {
            let is_small = self.sizes[id.0] <= thresholds.largest_spare_library;
            program[id].role == Role::Library
                && !heat.is_unrun(id)
                && (is_small || expected.contains(&id))
        };
        let roots = own
            .iter()
            .copied()
            .chain(program.ids().filter(|&it| self.is_hook(it)));
        let is_followed =
            |id: &PredicateNumber| program[*id].role == Role::Auxiliary || is_wanted(id);
        let mut chosen = reachable(roots, |id| {
            self.usual_references[id.0]
                .iter()
                .copied()
                .filter(is_followed)
                .collect::<Vec<_>>()
        });
        let mut others = Vec::from_iter(&expected - &chosen);
        others.retain(|it| is_wanted(it) && !heat.is_cold(*it));
        others.sort_by_key(|&id| price(id));
        let mut spent = 0;
        chosen.extend(others.into_iter().take_while(|id| {
            spent += self.sizes[id.0];
            spent <= thresholds.most_library_general
        }));
        chosen
    }

    /// By predicate. A part has no clauses in the image, so it is Rust wherever code refers to it.
    fn tiers(&self, chosen: &Predicates) -> Vec<General> {
        let (program, Inference { versions, entries }) = (self.program, &self.found.inference);
        let tier = |id: PredicateNumber| match program[id].role {
            Role::Dispatcher => General::Nothing,
            Role::Auxiliary => General::Rust,
            _ if chosen.contains(&id) || program[id].takes_context => General::Rust,
            // The database loads these by itself, and may change them.
            _ if program.is_open(id) && self.has_entries(id) => General::Rust,
            _ if program.is_open(id) => General::Nothing,
            _ => General::Interpreter,
        };
        let is_root = |&id: &PredicateNumber| match program[id].role {
            Role::User => true,
            Role::Library => self.has_entries(id) || self.is_hook(id),
            Role::Auxiliary | Role::Dispatcher => false,
        };
        let specialised: Predicates = entries
            .compiled
            .iter()
            .map(|&it| versions[it].pattern.predicate)
            .collect();
        let in_remainders = specialised
            .iter()
            .flat_map(|&id| references(&self.found.program, id, &|_| true));
        let needed = reachable(program.ids().filter(is_root).chain(in_remainders), |id| {
            let mut next = references(program, id, &|_| true);
            next.retain(|it| {
                tier(id) == General::Rust
                    || program[*it].role == Role::Library && chosen.contains(it)
            });
            next
        });
        program
            .ids()
            .map(|id| {
                if needed.contains(&id) {
                    tier(id)
                } else {
                    General::Nothing
                }
            })
            .collect()
    }
}
