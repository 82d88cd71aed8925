//! The general version of a predicate: continuation-passing code for any mode.
//!
//! ```text
//! p(arguments)                       goes on to
//! p_clauses(arguments, candidates)   which is also the retry of the predicate's choicepoint:
//!   on a new call, candidates = the clauses that the arguments' keys allow
//!   for each candidate: head and guard, or undo and go on to the next;
//!                       then a choicepoint, if a candidate is left and no cut follows; the body
//! p_after_q()                        goes on after a call, with its values in the frame
//! ```

mod body;
mod conditionals;
mod entry;
mod inline;

use std::collections::BTreeSet;

use ferrolog_loader::Assignment;
use ferrolog_machine::PARAMETERS;

use crate::infer::Entries;
use crate::ir::{
    self, Function, Label, Local, Member, Method, Primitive, ReturnPoint, Routine, Signature,
    Symbol,
};
use crate::prolog::{self, Flat, Goal, Kind, PredicateNumber, Program, Var};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use crate::symbolic::executor::{Executor, Tier};
use crate::symbolic::guards::{self, Selection, Switch};
use crate::symbolic::state::{AbstractTerm, Flow, Known, State, Value};

pub fn predicate(
    program: &Program<Flat>,
    id: PredicateNumber,
    entries: &Entries,
    uses_floats: bool,
) -> ir::Predicate {
    let (predicate, owner) = (&program[id], program.owner_of(id));
    let lowered = |has_candidates| {
        General::new(program, id, entries, uses_floats, has_candidates).functions()
    };
    let functions = match predicate.general {
        prolog::General::Rust if predicate.is_table() => vec![entry::table(program, predicate)],
        prolog::General::Rust => {
            let plain = (predicate.body.branches.len() <= 1)
                .then(|| lowered(false))
                .flatten();
            plain.or_else(|| lowered(true)).unwrap_or_default()
        }
        _ => Vec::new(),
    };
    ir::Predicate {
        id,
        name: predicate.link(),
        home: predicate.whole().0.module,
        owner,
        blamed: if program[owner].general == prolog::General::Nothing {
            id
        } else {
            owner
        },
        is_listed: predicate.general != prolog::General::Nothing,
        written_arity: predicate.written_arity(),
        arity: predicate.arity,
        documentation: predicate.documentation.clone(),
        rows: (predicate.rows.clone()).filter(|_| {
            predicate.is_table() && !functions.is_empty() || entries.tables.contains(&id)
        }),
        functions,
        versions: entries.of(id).to_vec(),
    }
}

/// A continuation whose code is still in a slot.
struct Unfinished {
    slot: Slot,
    point: ReturnPoint,
    signature: Signature,
}

struct General<'a> {
    code: Executor<'a, Flat>,
    id: PredicateNumber,
    entries: &'a Entries,
    parameters: Vec<Local>,
    /// Absent in a predicate of one clause that never runs twice.
    candidates: Option<Local>,
    lacks_candidates: bool,
    mark: Local,
    /// The loop that a call of the predicate itself repeats.
    again: Label,
    continuations: Vec<Unfinished>,
}

/// Whether a unification builds a term that may change, whatever is bound already. A clause that
/// runs again after a woken goal would build a second one.
fn names_changing_term(code: &Executor<'_, Flat>, goal: &Goal<Flat>) -> bool {
    let arguments = || goal.arguments.iter();
    code.predicate.has_mutable_terms
        && arguments().any(|it| !it.arguments().is_empty())
        && arguments().all(|it| !it.arguments().is_empty() || code.state.fresh(it).is_some())
}

/// Whether a clause starts by matching terms that may change, and then does more before its first
/// jump. Run again after a woken goal, it might find other values, or no match.
fn cannot_run_again(code: &Executor<'_, Flat>, goals: &[Goal<Flat>]) -> bool {
    let is_unification = |goal: &&Goal<Flat>| matches!(goal.kind, Kind::Unify | Kind::Among(_));
    let (opening, rest) = goals.split_at(goals.iter().take_while(is_unification).count());
    let mut met = BTreeSet::new();
    let mut looks_inside = |goal: &Goal<Flat>| {
        let [left, right] = &goal.arguments[..] else {
            return false;
        };
        let mut is_known = |it: Var| !met.insert(it) || code.state.fresh(&it.into()).is_none();
        let (mut known, mut has_pattern) = (0, false);
        for side in [left, right] {
            side.visit_variables(&mut |it| known += usize::from(is_known(it)));
            has_pattern |= !side.arguments().is_empty();
        }
        known > 1 || known == 1 && has_pattern && code.predicate.has_mutable_terms
    };
    code.predicate.assignment != Assignment::Never
        && opening.iter().any(&mut looks_inside)
        && !(opening.iter().all(|it| it.is_in_head)
            && rest.first().is_none_or(body::starts_with_jump))
}

impl<'a> General<'a> {
    fn new(
        program: &'a Program<Flat>,
        id: PredicateNumber,
        entries: &'a Entries,
        uses_floats: bool,
        has_candidates: bool,
    ) -> General<'a> {
        let mut code = Executor::new(
            program,
            &program[id],
            Tier::General,
            uses_floats,
            Draft::kept(),
        );
        let parameters: Vec<Local> = program[id]
            .parameters()
            .map(|parameter| code.local_for(parameter))
            .collect();
        let selection = has_candidates.then(|| code.local("selection"));
        for (index, local) in parameters
            .iter()
            .chain(&selection)
            .enumerate()
            .skip(PARAMETERS)
        {
            code.emit(Statement::LetMut(*local, Expr::Register(index)));
        }
        for (parameter, local) in program[id].parameters().zip(&parameters) {
            code.state.define(
                parameter,
                Value::new(*local, Known::Nothing, code.unknown.opened()),
            );
        }
        let (mark, again) = (code.local("mark"), code.label("call"));
        let mut general = General {
            code,
            id,
            entries,
            parameters,
            candidates: None,
            lacks_candidates: false,
            mark,
            again,
            continuations: Vec::new(),
        };
        if let Some(selection) = selection {
            let candidates = general.code.local("candidates");
            general.code.emit(Statement::LetMut(
                candidates,
                Expr::Symbol(Symbol::CandidatesOfTerm).call([selection.into()]),
            ));
            general.parameters.push(selection);
            general.candidates = Some(candidates);
        }
        general
    }

    fn arguments(&self) -> Vec<Expr> {
        self.parameters[..self.code.predicate.arity]
            .iter()
            .cloned()
            .map(Expr::Local)
            .collect()
    }

    /// `None` if it turns out to need candidates and has none.
    fn functions(mut self) -> Option<Vec<(Routine, Function)>> {
        let (inside, block) = self.code.new_block();
        self.code.emit(Statement::Loop(self.again, block));
        self.code.state.slot = inside;
        self.clauses();
        if self.lacks_candidates {
            return None;
        }
        let mut functions = Vec::new();
        let retry = self.candidates.as_ref().map(|_| self.parameters.len());
        if retry.is_some() {
            functions.push(entry::new_call(self.code.program, self.code.predicate));
        }
        self.parameters.truncate(PARAMETERS);
        let mut draft = self.code.into_draft();
        let first = draft.function(Slot::FIRST, Signature::Code { retry }, self.parameters);
        functions.push((retry.map_or(Routine::Entry, |_| Routine::Clauses), first));
        for Unfinished {
            slot,
            point,
            signature,
        } in self.continuations
        {
            functions.push((
                Routine::Resume(point),
                draft.function(slot, signature, Vec::new()),
            ));
        }
        Some(functions)
    }

    fn clauses(&mut self) {
        let body = &self.code.predicate.body;
        let has_soft_cut = body.branches.iter().flatten().any(|goal| {
            matches!(goal.kind, Kind::SoftCut) && goal.arguments[0].as_var() == Some(body.scope)
        });
        let selection = if has_soft_cut {
            Selection::of_all(body)
        } else {
            self.code.select(body)
        };
        let count = selection.branches.len();
        self.start(&selection);
        let candidates = self.candidates.map_or(Expr::UNUSED, Expr::Local);
        let mut slots = vec![self.code.state.slot; count];
        let mut next = None;
        if count > self.code.thresholds().most_clauses_in_sequence {
            let (arms, mut blocks): (Vec<Slot>, Vec<_>) =
                (0..count).map(|_| self.code.new_block()).unzip();
            blocks.push(vec![Statement::Return(Expr::error(Symbol::GeneralFailure))]);
            let label = self.code.label("select");
            self.code.emit(Statement::Loop(
                label,
                vec![Statement::Switch(
                    candidates.clone().method(Method::TakeFirst, []),
                    blocks,
                )],
            ));
            (slots, next) = (arms, Some(label));
        }
        let before = self.code.state.clone();
        for (index, branch) in selection.branches.iter().enumerate() {
            self.code.state = State {
                slot: slots[index],
                ..before.clone()
            };
            if count > 1 && next.is_none() {
                let (inside, block) = self.code.new_block();
                self.code.emit(Statement::If(
                    candidates
                        .clone()
                        .method(Method::Any, [Expr::Mask(1 << index)]),
                    block,
                    Vec::new(),
                ));
                self.code.state.slot = inside;
            }
            if index + 1 < count {
                let outside = self.code.state.slot;
                self.code
                    .try_block(&format!("clause{}", index + 1), &self.mark.clone());
                next.iter()
                    .for_each(|label| self.code.emit_into(outside, Statement::Continue(*label)));
            }
            let later = (1 << count) - (2 << index);
            let _ = self.clause(index, branch, later, has_soft_cut);
        }
        self.code.state = before;
        self.code.fail();
    }

    /// Selects the candidates, and notes the state that failure and cuts go back to.
    fn start(&mut self, selection: &Selection<Flat>) {
        let barrier = match self.candidates {
            None => Expr::machine(Primitive::Barrier, []).method(Method::Term, []),
            Some(candidates) => {
                let all = (1 << selection.branches.len()) - 1;
                let keyed = || {
                    selection
                        .switches
                        .iter()
                        .map(|switch| (switch, Expr::Local(self.parameters[switch.variable().0])))
                };
                let looked_at: BTreeSet<Var> =
                    selection.switches.iter().map(Switch::variable).collect();
                let words = looked_at
                    .iter()
                    .map(|variable| Expr::Local(self.parameters[variable.0]));
                let mut select: Vec<Statement> = words
                    .map(|word| {
                        Statement::Assign(word.clone(), Expr::machine(Primitive::Deref, [word]))
                    })
                    .collect();
                select.extend(keyed().filter_map(|(switch, _)| {
                    self.code.probe(if switch.looks_inside() {
                        Optimisation::DeepSwitches
                    } else {
                        Optimisation::Switches
                    })
                }));
                let masks = keyed().map(|(switch, word)| switch.candidates(word, all));
                select.push(Statement::Assign(
                    candidates.into(),
                    guards::intersection(masks, all),
                ));
                self.code.emit(Statement::If(
                    Expr::Local(candidates).method(Method::IsUnselected, []),
                    select,
                    Vec::new(),
                ));
                Expr::machine(Primitive::EntryBarrier, [candidates.into()])
            }
        };
        let barrier = self.code.compute("barrier", barrier);
        self.code.state.define(
            self.code.predicate.body.scope,
            Value::new(barrier, Known::Int, AbstractTerm::INTEGER),
        );
        self.code.emit(Statement::Let(
            self.mark,
            Expr::machine(Primitive::Mark, []),
        ));
    }

    /// One clause; `later` has a bit for each clause after it.
    fn clause(
        &mut self,
        index: usize,
        mut goals: &[Goal<Flat>],
        later: u64,
        needs_choice: bool,
    ) -> Flow {
        let candidates = self.candidates.map_or(Expr::UNUSED, Expr::Local);
        let saved = [
            Expr::member(Member::Retry).borrowed(),
            self.mark.into(),
            Expr::Array(self.arguments()),
            candidates,
        ];
        let mut may_have_woken = false;
        let needs_choice = needs_choice || cannot_run_again(&self.code, goals);
        if !needs_choice {
            // Woken goals run after the head and after each goal of the body.
            loop {
                goals = self.while_inline(goals, |code, goal| {
                    let is_unification = matches!(goal.kind, Kind::Unify | Kind::Among(_));
                    goal.is_in_head
                        || (is_unification
                            && !body::must_wake_before(code, goal)
                            && !names_changing_term(code, goal))
                })?;
                if !self.code.state.may_wake || goals.first().is_none_or(body::starts_with_jump) {
                    break;
                }
                self.lacks_candidates |= self.candidates.is_none();
                let wake = Expr::Machine(
                    Primitive::WakeClause,
                    [&saved[..], &[Expr::Count(index)]].concat(),
                );
                self.code.emit(Statement::If(
                    Expr::machine(Primitive::HasWoken, []),
                    vec![Statement::Return(wake)],
                    Vec::new(),
                ));
                (self.code.state.may_wake, may_have_woken) = (false, true);
            }
            let is_shallow = |code: &Executor<'_, Flat>, goal: &Goal<Flat>| {
                goal.is_test()
                    || (matches!(goal.kind, Kind::Is)
                        && code.state.fresh(&goal.arguments[0]).is_some())
            };
            goals = self.while_inline(goals, is_shallow)?;
        }
        let leave_choice = Expr::Machine(
            Primitive::LeaveChoice,
            [&saved[..], &[Expr::Mask(later)]].concat(),
        );
        let commits =
            goals.first().and_then(Goal::cut_scope) == Some(self.code.predicate.body.scope);
        if commits && !needs_choice {
            self.code.count(goals[0].made_by);
            if let Some(condition) = self.code.condition_of_cut(&goals[0]) {
                let leave = vec![Statement::Run(Vec::new(), leave_choice)];
                self.code
                    .emit(Statement::If(condition.negated(), leave, Vec::new()));
            }
            if may_have_woken {
                self.inline(&goals[0])?;
            }
            goals = &goals[1..];
        } else if later != 0 {
            self.code.run(leave_choice);
        }
        self.code.state.fail = None;
        self.body(index, goals, false)
    }

    /// Lowers the first goals while they pass a test, and returns the rest.
    fn while_inline<'goals>(
        &mut self,
        mut goals: &'goals [Goal<Flat>],
        test: impl Fn(&Executor<'_, Flat>, &Goal<Flat>) -> bool,
    ) -> Flow<&'goals [Goal<Flat>]> {
        while let Some((goal, rest)) = goals
            .split_first()
            .filter(|(goal, _)| test(&self.code, goal))
        {
            self.code.note(goal);
            self.inline(goal)?;
            goals = rest;
        }
        Ok(goals)
    }
}
