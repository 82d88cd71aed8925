//! Runs the instructions of a routine, up to its next call.

use ferrolog_machine::{
    Barrier, Cell, Heap, Machine, Operand, Outcome, Retry, Stop, Tag, Term, View,
};
use smallvec::SmallVec;

use super::callers::{remember, stopped_before};
use super::fuel::pay_for_jump;
use super::instructions::{CUT_REGISTER, FAIL, Inequality, Instruction, Label, Span, Type};
use super::numbers::{apply, holds};
use super::routines::{Position, ROUTINES, save};
use crate::arguments::order_atom;
use crate::arithmetic;
use crate::database::{DATABASE, PredicateId, RoutineId, Target};
use crate::errors::in_context;

type Registers = [Term; 256];

/// The registers from here up belong to no routine.
const SPARE: usize = CUT_REGISTER as usize + 1;

/// What the machine does next.
pub(super) enum Next {
    /// Calls this predicate on the machine's registers.
    Call(PredicateId),
    /// Succeeds.
    Proceed,
    /// Goes on at this label with the clause that was on trial.
    Neck(Label),
}

/// Goes on at the position in the frame that was current when the choicepoint was pushed.
static ALTERNATIVE: Retry = Retry {
    code: |machine, _, _, _, _, _| machine.proceed(),
    arity: 0,
};

/// A clause is `on_trial` while others are left that have no choicepoint, which is never so when
/// a variable has attributes. It then stops at its neck, unless it commits there, which clears
/// the flag. With `GUARD` it stops in either case.
#[inline(always)]
pub(super) fn execute<const GUARD: bool>(
    machine: &mut Machine,
    start: Position,
    on_trial: &mut bool,
) -> Outcome<Next> {
    let Position {
        routine: id,
        mut label,
    } = start;
    // Where the guard of an if-then-else goes if it fails, and from what state.
    let mut attempt = (FAIL, machine.heap.mark());
    // An instruction that needs the whole machine starts this loop again, to borrow afresh.
    'machine: loop {
        let routine = machine.services[&ROUTINES].get(id);
        let instructions = &routine.instructions[..];
        let (heap, registers) = (&mut machine.heap, &mut machine.registers);
        macro_rules! register {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! or_stop {
            ($outcome:expr) => {
                match $outcome {
                    Ok(value) => value,
                    Err(stop) => {
                        let position = Position { routine: id, label };
                        return Err(stopped_before(machine, position, stop));
                    }
                }
            };
        }
        macro_rules! test {
            ($holds:expr, $otherwise:expr) => {
                if !$holds {
                    label = $otherwise;
                    if label == FAIL {
                        if GUARD || attempt.0 == FAIL {
                            return Err(Stop::Fail);
                        }
                        machine.heap.undo(attempt.1);
                        label = std::mem::replace(&mut attempt.0, FAIL);
                        continue 'machine;
                    }
                }
            };
        }
        macro_rules! yield_number {
            ($to:expr, $term:expr, $is_whole:expr) => {{
                let term = $term;
                if !term.is_int() && $is_whole && !term.has_tag(Tag::Float) {
                    machine.registers[usize::from($to)] = or_stop!(evaluate(machine, term));
                    continue 'machine;
                }
                register!($to) = term;
            }};
        }
        macro_rules! compare {
            ($relation:expr, $left:expr, $right:expr, $otherwise:expr) => {{
                let (left, right) = (heap.deref($left), heap.deref($right));
                let (Some(left), Some(right)) = (left.as_int(), right.as_int()) else {
                    test!(
                        or_stop!(compare(machine, $relation, left, right)),
                        $otherwise
                    );
                    continue 'machine;
                };
                test!(holds($relation, Some(left.cmp(&right))), $otherwise);
            }};
        }
        // Ends after an instruction that may have woken a goal.
        loop {
            label += 1;
            match instructions[usize::from(label - 1)] {
                Instruction::Move { to, from } => register!(to) = register!(from),
                Instruction::Constant { to, value } => register!(to) = value,
                Instruction::Float { to, value } => register!(to) = heap.new_float(value),
                Instruction::NewVariable { to } => register!(to) = heap.new_var(),
                Instruction::Load { to, index } => {
                    let term = heap.load_plain(&routine.stored[usize::from(index)]);
                    let Some(term) = term else {
                        return Err(machine.out_of_memory());
                    };
                    register!(to) = term;
                }
                Instruction::Build { to, key, arguments } => {
                    register!(to) =
                        heap.build_compound(key, arguments.of(&routine.cells), registers);
                }
                Instruction::Match {
                    term,
                    key,
                    arguments,
                } => {
                    test!(
                        heap.match_compound(
                            key,
                            arguments.of(&routine.cells),
                            register!(term),
                            registers
                        ),
                        FAIL
                    );
                    if !GUARD && heap.has_attributed() {
                        break;
                    }
                }
                Instruction::MatchList { term, arguments } => {
                    let cells = &routine.cells[arguments.start.into()..][..2];
                    test!(
                        heap.match_compound(Cell::LIST, cells, register!(term), registers),
                        FAIL
                    );
                    if !GUARD && heap.has_attributed() {
                        break;
                    }
                }
                Instruction::MatchConstant { term, value } => {
                    test!(heap.match_constant(value, register!(term)), FAIL);
                    if !GUARD && heap.has_attributed() {
                        break;
                    }
                }
                Instruction::Unify { left, right } => {
                    test!(heap.unify_quickly(register!(left), register!(right)), FAIL);
                    if !GUARD && heap.has_attributed() {
                        break;
                    }
                }
                Instruction::Apply {
                    operator,
                    is_whole,
                    to,
                    left,
                    right,
                } => {
                    let value = apply(heap, operator, register!(left), register!(right));
                    yield_number!(to, value, is_whole);
                }
                Instruction::ApplyToConstant {
                    operator,
                    is_whole,
                    to,
                    left,
                    right,
                } => {
                    yield_number!(to, apply(heap, operator, register!(left), right), is_whole);
                }
                Instruction::Evaluate { to, from } => yield_number!(to, register!(from), true),
                Instruction::Compare {
                    relation,
                    left,
                    right,
                    otherwise,
                } => {
                    compare!(relation, register!(left), register!(right), otherwise);
                }
                Instruction::CompareToConstant {
                    relation,
                    left,
                    right,
                    otherwise,
                } => {
                    compare!(relation, register!(left), right, otherwise);
                }
                Instruction::HasType {
                    wanted,
                    term,
                    otherwise,
                } => {
                    test!(has_type(heap, wanted, register!(term)), otherwise);
                }
                Instruction::Identical {
                    wanted,
                    left,
                    right,
                    otherwise,
                } => {
                    test!(
                        heap.identical(register!(left), register!(right)) == wanted,
                        otherwise
                    );
                }
                Instruction::IsConstant {
                    wanted,
                    term,
                    value,
                    otherwise,
                } => {
                    test!((heap.deref(register!(term)) == value) == wanted, otherwise);
                }
                Instruction::Neck { commits } if *on_trial => {
                    *on_trial = !commits;
                    if GUARD || !commits {
                        return Ok(Next::Neck(label));
                    }
                }
                _ if GUARD => return Ok(Next::Proceed),
                Instruction::Jump { to } => label = to,
                Instruction::Alternative { otherwise } => {
                    push_alternative(machine, id, otherwise);
                    continue 'machine;
                }
                Instruction::Attempt {
                    is_guard: true,
                    otherwise,
                    ..
                } if !heap.has_attributed() => attempt = (otherwise, heap.mark()),
                Instruction::Attempt {
                    barrier, otherwise, ..
                } => {
                    machine.registers[usize::from(barrier)] = machine.barrier().term();
                    push_alternative(machine, id, otherwise);
                    continue 'machine;
                }
                Instruction::Commit { .. } if attempt.0 != FAIL => attempt.0 = FAIL,
                Instruction::Order { to, left, right } => {
                    let (left, right) = (register!(left), register!(right));
                    machine.registers[usize::from(to)] =
                        order_atom(machine.compare(left, right)).term();
                    continue 'machine;
                }
                Instruction::NoteBarrier { to } => {
                    machine.registers[usize::from(to)] = machine.barrier().term();
                    continue 'machine;
                }
                Instruction::Cut { barrier } | Instruction::Commit { barrier } => {
                    let barrier = Barrier::from_term(register!(barrier));
                    if cut(machine, barrier) {
                        return Ok(pause(machine, id, label));
                    }
                    continue 'machine;
                }
                Instruction::Neck { commits: false } => {}
                Instruction::Neck { commits: true } => {
                    let barrier = Barrier::from_term(register!(CUT_REGISTER));
                    if cut(machine, barrier) {
                        return Ok(pause(machine, id, label));
                    }
                    continue 'machine;
                }
                Instruction::SoftCut { barrier } => {
                    let barrier = Barrier::from_term(register!(barrier));
                    machine.disarm(barrier, &ALTERNATIVE);
                    continue 'machine;
                }
                Instruction::Call {
                    predicate,
                    arguments,
                    is_last,
                } => {
                    let cells = arguments.of(&routine.cells);
                    if is_last {
                        pass_arguments(registers, cells);
                        return Ok(Next::Call(predicate));
                    }
                    let callee = &machine.services[&DATABASE][predicate];
                    let (Target::Deterministic(run), false) = (callee.target, callee.takes_detour)
                    else {
                        save(machine, Position { routine: id, label });
                        let cells = arguments.of(&machine.services[&ROUTINES].get(id).cells);
                        pass_arguments(&mut machine.registers, cells);
                        return Ok(Next::Call(predicate));
                    };
                    or_stop!(run_builtin(machine, run, id, arguments));
                    // The built-in may have asked for a safe point, having used much memory.
                    if !pay_for_jump(machine) {
                        return Ok(pause(machine, id, label));
                    }
                    break;
                }
                Instruction::Remember { to, arity } => {
                    machine.registers[usize::from(to)] = remember(machine, arity);
                    continue 'machine;
                }
                Instruction::Proceed => return Ok(Next::Proceed),
                Instruction::Fail => return Err(Stop::Fail),
            }
        }
        if label >= machine.services[&ROUTINES].get(id).past_head && machine.must_wake() {
            return Ok(pause(machine, id, label));
        }
    }
}

/// Says whether a cleanup handler is now due.
#[inline(always)]
fn cut(machine: &mut Machine, barrier: Barrier) -> bool {
    machine.cut(barrier);
    machine.watched_was_cut()
}

/// The term for an argument of a call, which is never a variable's first occurrence.
#[inline(always)]
fn argument(registers: &Registers, cell: Cell) -> Term {
    match cell.operand() {
        Operand::Constant(value) => value,
        Operand::Value(register) | Operand::First(register) => registers[register & 0xff],
    }
}

/// Moves a call's arguments to the first registers, all at once.
#[inline(always)]
fn pass_arguments(registers: &mut Registers, cells: &[Cell]) {
    #[inline(always)]
    fn pass<const N: usize>(registers: &mut Registers, cells: [Cell; N]) {
        let mut values = [Term::UNUSED; N];
        for index in 0..N {
            values[index] = argument(registers, cells[index]);
        }
        registers[..N].copy_from_slice(&values);
    }
    match *cells {
        [] => {}
        [a] => pass(registers, [a]),
        [a, b] => pass(registers, [a, b]),
        [a, b, c] => pass(registers, [a, b, c]),
        [a, b, c, d] => pass(registers, [a, b, c, d]),
        [a, b, c, d, e] => pass(registers, [a, b, c, d, e]),
        _ => {
            for (index, &cell) in cells.iter().enumerate() {
                registers[SPARE + index] = argument(registers, cell);
            }
            registers.copy_within(SPARE..SPARE + cells.len(), 0);
        }
    }
}

/// Runs a built-in that has at most one answer, and so leaves the registers alone.
#[inline(never)]
fn run_builtin(
    machine: &mut Machine,
    run: fn(&mut Machine, &[Term]) -> Outcome,
    routine: RoutineId,
    arguments: Span,
) -> Outcome {
    let cells = arguments.of(&machine.services[&ROUTINES].get(routine).cells);
    let value = |cell| argument(&machine.registers, cell);
    match *cells {
        [a] => {
            let values = [value(a)];
            run(machine, &values)
        }
        [a, b] => {
            let values = [value(a), value(b)];
            run(machine, &values)
        }
        [a, b, c] => {
            let values = [value(a), value(b), value(c)];
            run(machine, &values)
        }
        _ => {
            let values: SmallVec<[Term; 8]> = cells.iter().copied().map(value).collect();
            run(machine, &values)
        }
    }
}

/// Goes on at the label after a jump, which is a safe point if one is wanted.
#[cold]
#[inline(never)]
fn pause(machine: &mut Machine, routine: RoutineId, label: Label) -> Next {
    save(machine, Position { routine, label });
    Next::Proceed
}

#[inline(never)]
fn push_alternative(machine: &mut Machine, routine: RoutineId, label: Label) {
    save(machine, Position { routine, label });
    machine.push_choice(&ALTERNATIVE, &[]);
    machine.leave_frame();
}

#[inline(never)]
fn evaluate(machine: &mut Machine, expression: Term) -> Outcome<Term> {
    let value = arithmetic::evaluate(machine, expression);
    in_context(machine, functor!("is", 2), value)
}

#[inline(never)]
fn compare(machine: &mut Machine, relation: Inequality, left: Term, right: Term) -> Outcome<bool> {
    let order = arithmetic::compare(machine, left, right);
    Ok(holds(
        relation,
        in_context(machine, relation.functor(), order)?,
    ))
}

#[inline(always)]
fn has_type(heap: &Heap, wanted: Type, term: Term) -> bool {
    let term = heap.deref(term);
    let is_integer =
        || term.is_int() || (term.has_tag(Tag::Box) && heap.view(term) == View::BigInt);
    match wanted {
        Type::Var => term.is_var(),
        Type::Nonvar => !term.is_var(),
        Type::Integer => is_integer(),
        Type::Number => matches!(
            heap.view(term),
            View::Int(_) | View::Float(_) | View::BigInt | View::Ratio
        ),
        Type::Atomic => !term.is_var() && !term.is_compound(),
        Type::Compound => term.is_compound(),
    }
}
