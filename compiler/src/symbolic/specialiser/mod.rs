//! Executing one specialised version: its parameters, its goals in turn, and its ways of succeeding.
//!
//! A version takes its inputs as parameters. With at most one answer it returns its outputs;
//! with more it passes them to a closure, and its alternatives are the native stack. Either way
//! there is no frame and no choicepoint.

mod builtins;
mod calls;
mod choices;
mod generators;
mod modes;
mod sieves;
pub mod summary;

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::builtin::Property;

use super::executor::{Executor, Tier};
use super::guards::Scan;
use super::state::{Changes, Ended, Flow, Known, State, Value};
use crate::analyse::Analysis;
use crate::analyse::builtins::{Treatment, is_generator, treatment};
use crate::ir::{Label, Local, Primitive, Symbol, VersionId};
use crate::prolog::{Goal, Intrinsic, Kind, Mode, Nested, Program, Term, Var, variables_of};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use choices::Scope;
use summary::{Afterwards, Callees, Copying, Footprint, Obstacle, Seeking, Summary, Type};

/// A predicate larger than this, as `Choice::size` counts, stays general.
const LARGEST_PREDICATE: usize = 6000;
/// So does a version that needs more locals than this.
const MOST_LOCALS: usize = 8000;

/// The places in a version's draft for what depends on the versions around it.
#[derive(Default)]
pub struct Places {
    pub parameters: Vec<Local>,
    /// Each place where the native stack may need a check, with the callees that follow it.
    pub stack_checks: Vec<(Slot, BTreeSet<VersionId>)>,
    /// For each round that may leave garbage, a slot and the inputs of the next round.
    pub pauses: Vec<(Slot, Vec<Expr>)>,
    /// The slot before the loop, and the name for whether it may pause.
    pub prelude: Option<(Slot, Local)>,
}

/// What comes of executing a version once.
pub struct Execution {
    pub summary: Summary,
    pub footprint: Footprint,
    pub draft: Draft,
    pub places: Places,
}

/// What follows some goals.
#[derive(Clone, Copy)]
pub struct After<'a> {
    /// The variables that are still needed.
    pub live: &'a BTreeSet<Var>,
    /// Nothing follows but the version's success.
    pub is_tail: bool,
}

struct Specialiser<'a, 'callees> {
    code: Executor<'a>,
    analysis: &'a Analysis,
    callees: &'callees mut dyn Callees,
    id: VersionId,
    summary: Summary,
    footprint: Footprint,
    places: Places,
    inputs: Vec<Var>,
    outputs: Vec<Var>,
    /// For each output built through a hole: the first hole, and the current one.
    holes: BTreeMap<usize, (Local, Local)>,
    /// When copying is deferred: the input, and the first of its cells not copied yet.
    uncopied: Option<(usize, Local)>,
    /// Whether some answer copies the cells that the loop has passed.
    catches_up: bool,
    outermost_mark: Option<Local>,
    /// The list that the latest branch's loop only moves along, by one cell.
    advanced_list: Option<Var>,
    /// How many places the code could fail at, before the latest branch of the loop.
    failures_before: usize,
    /// The changes made before the loop.
    changes_before: Changes,
    again: Label,
    scopes: BTreeMap<Var, Scope>,
}

/// Executes a version against what is known of it and of its callees.
pub fn execute(
    program: &Program,
    analysis: &Analysis,
    callees: &mut dyn Callees,
    id: VersionId,
    draft: Draft,
) -> Execution {
    let version = callees.version(id);
    let (pattern, summary) = (version.pattern.clone(), version.summary.clone());
    let predicate = &program[pattern.predicate];
    let mut code = Executor::new(
        program,
        predicate,
        Tier::Specialised,
        analysis.uses_floats,
        draft,
    );
    let again = code.label("call");
    let (footprint, places, inputs, outputs, holes, scopes) = Default::default();
    let mut specialiser = Specialiser {
        code,
        analysis,
        callees,
        id,
        summary,
        footprint,
        places,
        inputs,
        outputs,
        holes,
        uncopied: None,
        catches_up: false,
        outermost_mark: None,
        advanced_list: None,
        failures_before: 0,
        changes_before: Changes::default(),
        again,
        scopes,
    };
    for (parameter, mode) in predicate.parameters().zip(&pattern.modes) {
        specialiser.take_parameter(parameter, mode);
    }
    if predicate.body.size() > LARGEST_PREDICATE {
        specialiser.rule_out(Obstacle::TooLarge);
    } else {
        specialiser.body(pattern.is_first);
    }
    let Specialiser {
        code,
        mut summary,
        mut footprint,
        places,
        ..
    } = specialiser;
    summary.binds |= code.binds;
    summary.meets_variables |= code.meets_variables;
    footprint.size = code.local_count();
    Execution {
        summary,
        footprint,
        draft: code.into_draft(),
        places,
    }
}

impl Specialiser<'_, '_> {
    fn take_parameter(&mut self, variable: Var, mode: &Mode) {
        match mode {
            Mode::Output => self.outputs.push(variable),
            Mode::Shape(name, parts) => {
                self.code.count(Optimisation::Shapes);
                let variables: Vec<Var> =
                    parts.iter().map(|_| self.code.temporary("Part")).collect();
                variables
                    .iter()
                    .zip(parts)
                    .for_each(|(&part, mode)| self.take_parameter(part, mode));
                self.code.state.alias(
                    variable,
                    Term::compound(name.clone(), variables.into_iter().map(Term::Var).collect()),
                );
            }
            Mode::Ground | Mode::Partial | Mode::Open => {
                let mut input = self.callees.version(self.id).inputs[self.inputs.len()];
                input.guess = match mode {
                    Mode::Open => input.guess.opened(),
                    Mode::Partial if !input.guess.is_open() => input.guess.opened().enclosed(),
                    _ => input.guess,
                };
                self.code.meets_variables |= input.guess.is_open();
                let local = self.code.local_for(variable);
                self.code.state.define(variable, input.value(local));
                self.places.parameters.push(local);
                self.inputs.push(variable);
            }
        }
    }

    fn body(&mut self, is_first: bool) {
        self.places.prelude = Some((self.code.leave_slot(), self.code.local("may_pause")));
        if let Copying::Deferred(input) = self.summary.copying
            && self.summary.has_alternatives
            && self.inputs.len() > 1
            && self.code.allows(Optimisation::DeferredCopying)
        {
            let uncopied = self.code.local("uncopied");
            self.code.emit(Statement::LetMut(
                uncopied,
                self.places.parameters[input].into(),
            ));
            self.uncopied = Some((input, uncopied));
        }
        for position in self.summary.holes.clone() {
            let (first, current) = (
                self.code.local_for(self.outputs[position]),
                self.code.local("hole"),
            );
            if self.uncopied.is_some() {
                // Even the first hole waits for an answer.
                self.code.emit(Statement::Let(first, Expr::UNUSED));
            } else {
                self.code.take_room(1);
                self.code.emit(Statement::Run(
                    vec![first],
                    Expr::machine(Primitive::Variable, []),
                ));
            }
            self.code.emit(Statement::LetMut(current, first.into()));
            self.holes.insert(position, (first, current));
        }
        let (inside, block) = self.code.new_block();
        self.code.emit(Statement::Loop(self.again, block));
        (self.code.state.slot, self.code.state.room) = (inside, 0);
        self.changes_before = self.code.state.changes;
        let (head, scan) = (
            self.code.leave_slot(),
            self.code.select(&self.code.predicate.body).scan,
        );
        let live = self.outputs.iter().copied().collect();
        let predicate = self.code.predicate;
        for exit in self.choice(
            &predicate.body,
            is_first,
            After {
                live: &live,
                is_tail: true,
            },
        ) {
            self.code.state = exit;
            self.succeed();
        }
        self.summary.seeking = None;
        if let Some(scan) = scan.filter(|scan| self.advanced_list == Some(scan.list)) {
            self.pass_other_cells(&scan, head);
        }
    }

    /// Starts each round with a tight loop over the cells that cannot match. Sound because a round
    /// on such a cell could only move on to the next: see [`Scan`] and `only_advanced_list`.
    fn pass_other_cells(&mut self, scan: &Scan, slot: Slot) {
        let position = |variable| self.inputs.iter().position(|&input| input == variable);
        let Some((list, sought)) = position(scan.list).zip(position(scan.sought)) else {
            return;
        };
        self.summary.seeking = scan.fails_at_end.then_some(Seeking { list, sought });
        let [list, sought] = [list, sought].map(|input| Expr::Local(self.places.parameters[input]));
        self.code.state.slot = slot;
        self.code.count(Optimisation::Scans);
        self.code.emit(Statement::Assign(
            list.clone(),
            Expr::machine(Primitive::SkipOthers, [list, sought]),
        ));
    }

    /// Notes why there can be no such version.
    pub fn rule_out(&mut self, obstacle: Obstacle) {
        self.summary.obstacle.get_or_insert(obstacle);
    }

    /// Executes goals from the current state, and returns the states in which they have succeeded.
    pub fn goals(&mut self, goals: &[Goal], after: After<'_>) -> Vec<State> {
        let mut exits = Vec::new();
        let mut paths = vec![(0, self.code.state.clone())];
        while let Some((index, state)) = paths.pop() {
            let Some((goal, rest)) = goals[index..].split_first() else {
                exits.push(state);
                continue;
            };
            self.code.state = state;
            if self.code.local_count() > MOST_LOCALS {
                self.rule_out(Obstacle::TooLarge);
                continue;
            }
            self.code.count(goal.made_by);
            if let Kind::Control(Nested::Choice(choice) | Nested::Catch([choice, _])) = &goal.kind {
                // A throw bails, so there is never anything to catch here. But the general version
                // needs the catch, so no loop may leave it behind.
                let is_tail = after.is_tail && goal.as_choice().is_some();
                let after = After { is_tail, ..after };
                let states = self.nested_choice(choice, rest, after);
                paths.extend(states.into_iter().rev().map(|state| (index + 1, state)));
            } else if self.goal(goal, rest, after).is_ok() {
                paths.push((index + 1, std::mem::take(&mut self.code.state)));
            }
        }
        exits
    }

    pub fn goal(&mut self, goal: &Goal, rest: &[Goal], after: After<'_>) -> Flow {
        let optimisation = match goal.kind {
            Kind::Linked(_) => Some(Optimisation::DynamicFacts),
            Kind::Builtin(builtin) if builtin.has(Property::ReadsState) => {
                Some(Optimisation::StateReads)
            }
            _ if goal.is_aggregation() => Some(Optimisation::Aggregation),
            Kind::Builtin(builtin) if Intrinsic::Between.is(builtin) => Some(Optimisation::Ranges),
            Kind::Builtin(builtin) if is_generator(builtin) => Some(Optimisation::Generators),
            _ => None,
        };
        match treatment(goal, self.code.predicate.role) {
            Treatment::Runs if optimisation.is_some_and(|it| !self.code.allows(it)) => {
                return Err(self.code.bail());
            }
            Treatment::Runs => self.code.count(optimisation),
            Treatment::Bails => return Err(self.code.bail()),
            Treatment::Effect => return self.effect(goal),
        }
        let code = &mut self.code;
        match (&goal.kind, goal.arguments.as_slice()) {
            (Kind::Unify, [left, right]) => code.unify(left, right),
            (&Kind::Type(test), [term]) => code.type_test(test, term),
            (&Kind::Order(comparator), [left, right]) => code.order_test(comparator, left, right),
            (&Kind::Compare(comparator), [left, right]) => code
                .comparison(comparator, left, right)
                .map(|holds| code.fail_unless(holds)),
            (Kind::Is, [result, expression]) => {
                let value = code.evaluate_fully(expression, &code.hint_for(result))?;
                code.unify_with(result, value)
            }
            (Kind::Among(keys), [term]) => self.among(keys, term),
            (Kind::Fail, _) => Err(code.fail()),
            (Kind::Cut, &[Term::Var(scope)]) => {
                self.cut(scope, &live_in(rest, after));
                Ok(())
            }
            (&Kind::Call(callee), arguments) => self.call(callee, arguments, rest, after),
            (Kind::Linked(name), arguments) => {
                self.dynamic_facts(name, arguments);
                Ok(())
            }
            (Kind::Apply, [closure, extra @ ..]) => self.apply(closure, extra, rest, after),
            (&Kind::Builtin(builtin), arguments) => self.builtin(builtin, arguments),
            (Kind::Control(Nested::Findall(inner)), [template, result, tail]) => {
                self.findall(template, inner, result, tail)
            }
            (Kind::Control(Nested::Sum(_, inner)), [addend, total]) => {
                self.sum(addend, inner, total)
            }
            _ => Err(code.bail()),
        }
    }

    /// Goes past a goal with a side effect, taking what it binds for ground.
    pub fn effect(&mut self, goal: &Goal) -> Flow {
        self.rule_out(match &goal.kind {
            Kind::Builtin(builtin) => Obstacle::Builtin {
                name: builtin.name,
                arity: builtin.arguments.len(),
            },
            Kind::Apply => Obstacle::UnknownGoal,
            Kind::SoftCut => Obstacle::SoftCut,
            _ => Obstacle::VolatileArithmetic,
        });
        if let Kind::Builtin(builtin) = goal.kind
            && builtin.has(Property::OnlyCallsGoals)
        {
            let roles = goal.arguments.iter().zip(builtin.meta.chars());
            roles
                .filter(|(_, role)| *role == '0')
                .for_each(|(inner, _)| self.note_modes_of(inner));
        }
        for variable in goal
            .arguments
            .iter()
            .flat_map(|argument| self.code.state.leaves_of(argument))
            .collect::<Vec<_>>()
        {
            if self.code.state.fresh(&variable.into()).is_some() {
                self.code.state.define(
                    variable,
                    Value::new(Expr::UNUSED, Known::Nothing, self.code.unknown),
                );
            }
        }
        Ok(())
    }

    /// Executes a goal that a built-in will call, so that its predicate gets a version for that.
    fn note_modes_of(&mut self, goal: &Term) {
        let (before, live) = (self.code.state.clone(), BTreeSet::new());
        let after = After {
            live: &live,
            is_tail: false,
        };
        let is_known = self.code.state.structure(goal).callable().is_some();
        if is_known && self.apply(goal, &[], &[], after).is_err() {
            self.code.state = before;
        }
    }

    pub fn type_of(&self, term: &Term) -> Type {
        Type {
            is_int: self.code.state.known(term) == Known::Int,
            ..Type::of(self.code.guess(term))
        }
    }

    /// Whether failure from here would still find an alternative of this version's.
    pub fn has_alternatives(&self) -> bool {
        self.code.state.fail.is_some() || !self.code.state.openers.is_empty()
    }

    /// Adds the current state to what the version's success is known to give.
    pub fn note_success(&mut self) {
        let (state, unknown) = (&self.code.state, self.code.unknown);
        let output = |(position, &output): (usize, &Var)| {
            let found = self.type_of(&output.into());
            let follows_inputs =
                !found.guess.is_open() || state.is_covered(&output.into(), &self.inputs, unknown);
            Type {
                is_int: found.is_int && !self.summary.holes.contains(&position),
                follows_inputs,
                ..found
            }
        };
        let outputs = self.outputs.iter().enumerate().map(output).collect();
        let fate = |&input: &Var| {
            if !state.guess(&input.into(), unknown).is_open() {
                Afterwards::Ground
            } else if state.is_covered(&input.into(), &self.outputs, unknown) {
                Afterwards::GroundIfOutputsAre
            } else {
                Afterwards::Open
            }
        };
        let inputs = self.inputs.iter().map(fate).collect();
        self.summary.add_success(outputs, inputs);
    }

    fn succeed(&mut self) -> Ended {
        self.note_added_elements();
        self.catch_up();
        let outputs: Vec<Term> = self.outputs.iter().copied().map(Term::Var).collect();
        let mut values = self.code.build_all(&outputs);
        self.note_success();
        for (&position, (first, current)) in &self.holes {
            let value = std::mem::replace(&mut values[position], Expr::UNUSED);
            self.code
                .run(Expr::machine(Primitive::Fill, [(*current).into(), value]));
            values[position] = self
                .code
                .compute_like(*first, Expr::machine(Primitive::Filled, [(*first).into()]));
        }
        self.summary.has_alternatives |= self.has_alternatives();
        if !self.summary.has_alternatives {
            return self.code.end_with(Statement::Return(Expr::ok(values)));
        }
        self.footprint.answer_sites += 1;
        if !self.code.state.openers.is_empty() {
            // Answers travel out through one closure for each level of recursion.
            self.check_stack_before(self.id);
        }
        self.hand_on(Expr::Symbol(Symbol::Answer).call_on_machine(values))
    }
}

/// The variables that some goals and what follows them need.
pub fn live_in(goals: &[Goal], after: After<'_>) -> BTreeSet<Var> {
    let mut live = variables_of(goals);
    live.extend(after.live);
    live
}
