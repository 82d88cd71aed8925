//! Runs the instructions of a routine, up to its next call.

use super::dispatch::run_on_registers;
use super::instructions::{FAIL, Instruction, Label, Relation, Type};
use super::numbers::{apply, holds};
use super::routines::{Interpreter, Position, RoutineId, save};
use crate::arithmetic;
use crate::database::{PredicateId, Target};
use crate::machine::{Barrier, Heap, Machine, Operand, Outcome, Retry, Stop, Tag, Term, View};

/// What the machine does next.
pub(super) enum Next {
    /// Calls this predicate on the machine's registers.
    Call(PredicateId),
    /// Succeeds. For a guard: goes on with the clause.
    Proceed,
}

/// Goes on at the position in the frame that was current when the choicepoint was pushed.
static ALTERNATIVE: Retry = Retry {
    code: |machine, _, _, _, _, _| machine.proceed(),
    arity: 0,
};

/// Stops at the neck if `GUARD` is set. A guard runs only while no variable has attributes.
#[inline(always)]
pub(super) fn execute<const GUARD: bool>(machine: &mut Machine, start: Position) -> Outcome<Next> {
    let Position {
        routine: id,
        mut label,
    } = start;
    // An instruction that needs the whole machine starts this loop again, to borrow afresh.
    'machine: loop {
        let Interpreter {
            routines,
            registers,
        } = &mut machine.services.interpreter;
        let (routine, heap) = (routines.get(id), &mut machine.heap);
        macro_rules! register {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! test {
            ($holds:expr, $otherwise:expr) => {
                if !$holds {
                    if $otherwise == FAIL {
                        return Err(Stop::Fail);
                    }
                    label = $otherwise;
                }
            };
        }
        macro_rules! compare {
            ($relation:expr, $left:expr, $right:expr, $otherwise:expr) => {{
                let (left, right) = (heap.deref($left), heap.deref($right));
                let (Some(left), Some(right)) = (left.as_int(), right.as_int()) else {
                    test!(compare(machine, $relation, left, right)?, $otherwise);
                    continue 'machine;
                };
                test!(holds($relation, Some(left.cmp(&right))), $otherwise);
            }};
        }
        // Ends after an instruction that may have woken a goal.
        loop {
            label += 1;
            match routine.instructions[usize::from(label - 1)] {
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
                Instruction::Unify { left, right } => {
                    test!(heap.unify_quickly(register!(left), register!(right)), FAIL);
                    if !GUARD && heap.has_attributed() {
                        break;
                    }
                }
                Instruction::Apply {
                    operator,
                    to,
                    left,
                    right,
                } => {
                    register!(to) = apply(heap, operator, register!(left), register!(right));
                }
                Instruction::ApplyToConstant {
                    operator,
                    to,
                    left,
                    right,
                } => {
                    register!(to) = apply(heap, operator, register!(left), right);
                }
                Instruction::Evaluate { to, from } => {
                    let term = register!(from);
                    if !term.is_int() && !term.has_tag(Tag::Float) {
                        machine.services.interpreter.registers[usize::from(to)] =
                            evaluate(machine, term)?;
                        continue 'machine;
                    }
                    register!(to) = term;
                }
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
                Instruction::Neck if !GUARD => {}
                _ if GUARD => return Ok(Next::Proceed),
                Instruction::Jump { to } => label = to,
                Instruction::Alternative { otherwise } => {
                    push_alternative(machine, id, otherwise);
                    continue 'machine;
                }
                Instruction::NoteBarrier { to } => {
                    machine.services.interpreter.registers[usize::from(to)] =
                        machine.barrier().term();
                    continue 'machine;
                }
                Instruction::Cut { barrier } => {
                    let barrier = Barrier::from_term(register!(barrier));
                    machine.cut(barrier);
                    if machine.watched_was_cut() {
                        return Ok(pause(machine, id, label));
                    }
                    continue 'machine;
                }
                Instruction::SoftCut { barrier } => {
                    let barrier = Barrier::from_term(register!(barrier));
                    machine.disarm(barrier);
                    continue 'machine;
                }
                Instruction::Call {
                    predicate,
                    arguments,
                    is_last,
                } => {
                    let cells = arguments.of(&routine.cells);
                    for (argument, cell) in machine.registers.iter_mut().zip(cells) {
                        *argument = match cell.operand() {
                            Operand::Value(from) => register!(from as u8),
                            Operand::Constant(value) => value,
                            Operand::First(to) => {
                                register!(to as u8) = heap.new_var();
                                register!(to as u8)
                            }
                        };
                    }
                    if is_last {
                        return Ok(Next::Call(predicate));
                    }
                    let Target::Deterministic(run) = machine.services.database[predicate].target
                    else {
                        save(machine, Position { routine: id, label });
                        return Ok(Next::Call(predicate));
                    };
                    let arity = cells.len();
                    run_on_registers(machine, run, arity)?;
                    // The built-in may have asked for a safe point, having used much memory.
                    if !machine.spend_fuel() {
                        return Ok(pause(machine, id, label));
                    }
                    break;
                }
                Instruction::Proceed | Instruction::Neck => return Ok(Next::Proceed),
                Instruction::Fail => return Err(Stop::Fail),
            }
        }
        if machine.must_wake() {
            return Ok(pause(machine, id, label));
        }
    }
}

/// Goes on at the label after a jump, which is a safe point if one is wanted.
#[cold]
#[inline(never)]
pub(super) fn pause(machine: &mut Machine, routine: RoutineId, label: Label) -> Next {
    save(machine, Position { routine, label });
    Next::Proceed
}

#[inline(never)]
fn push_alternative(machine: &mut Machine, routine: RoutineId, label: Label) {
    save(machine, Position { routine, label });
    machine.push_choice(&ALTERNATIVE, &[]);
    machine.pop_frame();
}

#[inline(never)]
fn evaluate(machine: &mut Machine, expression: Term) -> Outcome<Term> {
    let value = arithmetic::evaluate(machine, expression);
    machine.in_context(functor!("is", 2), value)
}

#[inline(never)]
fn compare(machine: &mut Machine, relation: Relation, left: Term, right: Term) -> Outcome<bool> {
    let order = arithmetic::compare(machine, left, right);
    Ok(holds(
        relation,
        machine.in_context(relation.functor(), order)?,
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
        Type::Number => is_integer() || term.has_tag(Tag::Float),
        Type::Atomic => !term.is_var() && !term.is_compound(),
        Type::Compound => term.is_compound(),
    }
}
