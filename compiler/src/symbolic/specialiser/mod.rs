//! Executing one specialised version: its parameters, its goals in turn, and its ways of succeeding.
//!
//! A version takes its inputs as parameters. With at most one answer it returns its outputs;
//! with more it passes them to a closure, and its alternatives are the native stack. Either way
//! there is no frame and no choicepoint.

mod builtins;
mod calls;
mod catches;
mod choices;
mod cleanups;
mod effects;
mod facts;
mod generators;
mod joins;
mod leaving;
mod loops;
mod modes;
mod results;
mod searches;
mod sieves;
pub mod summary;

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::database::Access;

use super::executor::{Executor, Tier};
use super::exits::{Checkpoint, Ending, Exits, Holes, Position, Stretch};
use super::guards::Scan;
use super::state::{AbstractTerm, Changes, Ended, Flow, Known, State};
use crate::analyse::builtins::is_volatile;
use crate::analyse::{Analysis, Treatment};
use crate::ir::{Label, Local, Primitive, Symbol, VersionId};
use crate::prolog::{Goal, Intrinsic, Kind, Mode, Program, Term, Var, variables_of};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use searches::Scope;
use summary::{Afterwards, Callees, Copying, Footprint, Obstacle, Seeking, Summary, Type};

/// A predicate larger than this, as `Choice::size` counts, stays general.
const LARGEST_PREDICATE: usize = 6000;
/// So does a version that needs more locals than this.
const MOST_LOCALS: usize = 8000;

/// The places in a version's draft for what depends on the versions around it.
#[derive(Default)]
pub struct Places {
    pub parameters: Vec<Local>,
    /// What is known of the parameters before any goal, and the outputs among their parts.
    pub start: State,
    pub outputs: Vec<Var>,
    /// For each output built through a hole: the first hole, and the current one.
    pub holes: BTreeMap<usize, (Local, Local)>,
    /// When copying is deferred: the input, and the first of its cells not copied yet.
    pub uncopied: Option<(usize, Local)>,
    /// Each place where the native stack may need a check, with the callees that follow it.
    pub stack_checks: Vec<(Checkpoint, Vec<VersionId>)>,
    /// The versions that it calls last, which rustc may make a jump to.
    pub last_callees: BTreeSet<VersionId>,
    /// The start of each round.
    pub head: Option<Checkpoint>,
    /// The version that each goal calls, by the goal's number.
    pub callees: BTreeMap<usize, VersionId>,
}

/// What comes of executing a version once.
pub struct Execution {
    pub summary: Summary,
    pub footprint: Footprint,
    pub draft: Draft,
    pub exits: Exits,
    pub places: Places,
}

/// What follows some goals.
#[derive(Clone, Copy)]
pub struct After<'a> {
    /// The variables that are still needed.
    pub live: &'a BTreeSet<Var>,
    /// Nothing follows but the version's success.
    pub is_tail: bool,
    /// A cut or a failure follows, so alternatives are expected here.
    pub is_closed: bool,
}

/// A goal in its place.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub goal: &'a Goal,
    /// The goals that follow it in its branch, and what follows those.
    pub rest: &'a [Goal],
    pub after: After<'a>,
}

impl Site<'_> {
    pub fn next(self) -> Position {
        match self.goal.made_by {
            Some(Optimisation::FirstAnswers) => self
                .goal
                .cut_scope()
                .map_or(Position::Failure, Position::Done),
            _ => Position::After(self.goal.number),
        }
    }

    pub fn is_cut_next(self) -> bool {
        self.rest
            .first()
            .is_some_and(|goal| matches!(goal.kind, Kind::Cut))
    }

    pub fn is_closed(self) -> bool {
        self.after.is_closed
            || self
                .rest
                .iter()
                .any(|goal| matches!(goal.kind, Kind::Cut | Kind::Fail))
    }

    /// The variables that are needed after the goal.
    pub fn live(self) -> BTreeSet<Var> {
        &variables_of(self.rest) | self.after.live
    }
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
    /// What each bag or sum has been given.
    bags: Vec<AbstractTerm>,
    outermost_mark: Option<Local>,
    /// The list that the latest branch's loop only moves along, by one cell.
    advanced_list: Option<Var>,
    /// How many places the code could fail at, before the latest branch of the loop.
    failures_before: usize,
    /// The changes made before the loop.
    changes_before: Changes,
    again: Label,
    /// The exit between two rounds, and the mark before the first.
    round: Option<(Stretch, Local)>,
    /// The block that a round leaves to poll, and the slot after it until that is written.
    polling: Option<(Label, Option<Slot>)>,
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
    let code = Executor::new(
        program,
        predicate,
        Tier::Specialised,
        analysis.uses_floats,
        draft,
    );
    let mut specialiser = Specialiser::new(code, analysis, callees, id, summary);
    for (parameter, mode) in predicate.parameters().zip(&pattern.modes) {
        specialiser.take_parameter(parameter, mode);
    }
    specialiser.places.start = specialiser.code.state.clone();
    if let Treatment::Leaves(hindrance) = analysis.of_predicate(pattern.predicate) {
        specialiser.rule_out(Obstacle::Leaves(hindrance));
    }
    if predicate.body.size() > LARGEST_PREDICATE {
        specialiser.rule_out(Obstacle::TooLarge);
    } else {
        specialiser.body(pattern.is_first);
    }
    let Specialiser {
        mut code,
        mut summary,
        mut footprint,
        places,
        ..
    } = specialiser;
    summary.binds |= code.binds;
    summary.meets_variables |= code.meets_variables;
    footprint.size = code.size();
    let exits = std::mem::take(&mut code.exits);
    Execution {
        summary,
        footprint,
        draft: code.into_draft(),
        exits,
        places,
    }
}

impl<'a, 'callees> Specialiser<'a, 'callees> {
    fn new(
        mut code: Executor<'a>,
        analysis: &'a Analysis,
        callees: &'callees mut dyn Callees,
        id: VersionId,
        summary: Summary,
    ) -> Self {
        let again = code.label("call");
        let (footprint, places, inputs, bags, scopes) = Default::default();
        Specialiser {
            code,
            analysis,
            callees,
            id,
            summary,
            footprint,
            places,
            inputs,
            bags,
            outermost_mark: None,
            advanced_list: None,
            failures_before: 0,
            changes_before: Changes::default(),
            again,
            round: None,
            polling: None,
            scopes,
        }
    }

    fn take_parameter(&mut self, variable: Var, mode: &Mode) {
        match mode {
            Mode::Output => {
                self.places.outputs.push(variable);
                self.code.note_passed(&variable.into());
            }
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
                let input = self.callees.version(self.id).inputs[self.inputs.len()];
                self.code.meets_variables |= input.guess.is_open();
                let local = self.code.local_for(variable);
                self.code.state.define(variable, input.value(local));
                self.places.parameters.push(local);
                self.inputs.push(variable);
            }
        }
    }

    fn body(&mut self, is_first: bool) {
        if !self.summary.holes.is_empty() {
            self.code.begin_stretch(Position::Start, None);
        }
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
            self.places.uncopied = Some((input, uncopied));
        }
        for position in self.summary.holes.clone() {
            let (first, current) = (
                self.code.local_for(self.places.outputs[position]),
                self.code.local("hole"),
            );
            if self.places.uncopied.is_some() {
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
            self.places.holes.insert(position, (first, current));
        }
        self.code.exits.holes = Holes::Made;
        let (start, (inside, block)) = (self.code.mark(), self.code.new_block());
        self.code.emit(Statement::Loop(self.again, block));
        self.code.state.slot = inside;
        self.changes_before = self.code.state.changes;
        let (head, scan) = (
            self.code.leave_slot(),
            self.code.scan(&self.code.predicate.body),
        );
        self.round = Some((self.code.begin_round(), start));
        let (label, (inside, block)) = (self.code.label("round"), self.code.new_block());
        self.code.emit(Statement::Labelled(label, block));
        self.polling = Some((label, Some(self.code.leave_slot())));
        self.code.state.slot = inside;
        self.code.begin_stretch(Position::Start, None);
        self.places.head = Some(self.code.checkpoint());
        let live = self.places.outputs.iter().copied().collect();
        let predicate = self.code.predicate;
        for exit in self.choice(
            &predicate.body,
            is_first,
            After {
                live: &live,
                is_tail: true,
                is_closed: false,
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
            if self.code.size() > MOST_LOCALS {
                self.rule_out(Obstacle::TooLarge);
                continue;
            }
            self.code.begin(goal);
            let site = Site { goal, rest, after };
            if !goal.nested().is_empty() {
                let states = self
                    .reach(site)
                    .map(|()| self.nested(site))
                    .unwrap_or_default();
                paths.extend(states.into_iter().rev().map(|state| (index + 1, state)));
            } else if self.goal(site).is_ok() {
                paths.push((index + 1, std::mem::take(&mut self.code.state)));
            }
        }
        exits
    }

    /// Executes a goal that has none within it.
    pub fn goal(&mut self, site: Site<'_>) -> Flow {
        self.reach(site)?;
        let (code, goal) = (&mut self.code, site.goal);
        let is_volatile = matches!(goal.kind, Kind::Is | Kind::Compare(_))
            && goal.arguments.iter().any(is_volatile);
        match (&goal.kind, goal.arguments.as_slice()) {
            (Kind::Unify, [_, _]) => self.unification(site),
            (&Kind::Type(test), [term]) => code.type_test(test, term),
            (&Kind::Order(comparator), [left, right]) => code.order_test(comparator, left, right),
            (&Kind::Compare(comparator), arguments) if is_volatile => {
                let goal = code.program.comparison_goal(comparator, arguments.to_vec());
                self.goal_instead(goal, site)
            }
            (&Kind::Compare(comparator), [left, right]) => code
                .comparison(comparator, left, right)
                .map(|holds| code.fail_unless(holds)),
            (Kind::Is, arguments) if is_volatile => {
                let goal = code.program.system_goal(Intrinsic::Is, arguments.to_vec());
                self.goal_instead(goal, site)
            }
            (Kind::Is, [result, expression]) => self.evaluation(result, expression, site),
            (Kind::Among(keys), [term]) => self.among(keys, term),
            (Kind::Fail, _) => Err(code.fail()),
            (Kind::Cut, &[Term::Var(scope)]) => {
                self.cut(scope, site);
                Ok(())
            }
            (&Kind::Call(callee), arguments) => self.call(callee, arguments, site),
            (Kind::Linked(name), arguments) => self.facts(name, arguments, Access::Call, site),
            (Kind::Apply, [closure, extra @ ..]) => self.apply(closure, extra, site),
            (&Kind::Builtin(builtin), _) => self.builtin(builtin, site),
            // Only a version that has been ruled out comes to a soft cut.
            _ => Ok(()),
        }
    }

    /// Executes a goal that means the same as that of the site.
    pub fn goal_instead(&mut self, mut goal: Goal, site: Site<'_>) -> Flow {
        (goal.number, goal.closures) = (site.goal.number, site.goal.closures);
        self.goal(Site {
            goal: &goal,
            ..site
        })
    }

    /// Bails if an optimisation is switched off, and else counts it.
    pub fn employ(&mut self, optimisation: Optimisation) -> Flow {
        if !self.code.allows(optimisation) {
            return Err(self.code.bail());
        }
        self.code.count(optimisation);
        Ok(())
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
        let outputs = self.places.outputs.iter().enumerate().map(output).collect();
        let fate = |&input: &Var| {
            if !state.guess(&input.into(), unknown).is_open() {
                Afterwards::Ground
            } else if state.is_covered(&input.into(), &self.places.outputs, unknown) {
                Afterwards::GroundIfOutputsAre
            } else {
                Afterwards::Open
            }
        };
        let inputs = self.inputs.iter().map(fate).collect();
        self.summary.add_success(outputs, inputs);
    }

    /// Before the version's closure is called, or passed on.
    fn note_answer(&mut self) {
        self.footprint.answer_sites += 1;
        if !self.code.state.openers.is_empty() {
            // Answers travel out through one closure for each level of recursion.
            self.check_stack_before(self.id);
        }
    }

    fn succeed(&mut self) -> Ended {
        self.note_added_elements();
        self.note_late_outputs();
        let outputs: Vec<Term> = self.places.outputs.iter().copied().map(Term::Var).collect();
        let mut values = self.code.build_all(&outputs);
        self.catch_up();
        self.note_success();
        for (&position, (first, current)) in &self.places.holes {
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
        self.note_answer();
        self.hand_on(
            Expr::Symbol(Symbol::Answer).call_on_machine(values),
            Ending::Answer,
            false,
        )
    }
}
