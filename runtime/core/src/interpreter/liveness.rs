//! Finds the registers that must be saved wherever a routine can stop and resume.
//!
//! Jumps only go forwards, so one backward pass is exact. Saving no more than is needed lets
//! the collector free what a long-running clause has finished with.

use ferrolog_machine::{Cell, Operand};

use super::instructions::{CUT_REGISTER, FAIL, Instruction, Label, Register, Routine, Span};

type Registers = u128;

fn only(register: Register) -> Registers {
    1 << register
}

/// Fills in [`Routine::needs`]; `None` if the lists are too long for a span.
pub(super) fn find_needs(routine: &mut Routine) -> Option<()> {
    let length = routine.instructions.len();
    let mut live: Vec<Registers> = vec![0; length + 1];
    let mut resumes = vec![false; length + 1];

    for position in (0..length).rev() {
        let mut instruction = routine.instructions[position];
        let mut after = if falls_through(instruction) {
            live[position + 1]
        } else {
            0
        };
        let is_alternative = matches!(
            instruction,
            Instruction::Alternative { .. } | Instruction::Attempt { .. }
        );
        if let Some(&mut label) = instruction.label().filter(|label| **label != FAIL) {
            after |= live[usize::from(label)];
            resumes[usize::from(label)] |= is_alternative;
        }
        resumes[position + 1] |= may_pause(instruction);
        let (read, written) = effects(instruction, &routine.cells);
        let ticket = routine.ticket.filter(|it| position >= it.0.into());
        live[position] = after & !written | read | ticket.map_or(0, |it| only(it.1));
    }
    for (mut registers, resumes) in live.into_iter().zip(resumes) {
        let start = routine.needed.len().try_into().ok()?;
        while resumes && registers != 0 {
            routine.needed.push(registers.trailing_zeros() as Register);
            registers &= registers - 1;
        }
        routine.needs.push(Span {
            start,
            end: routine.needed.len().try_into().ok()?,
        });
    }
    Some(())
}

/// The registers that hold a barrier at an instruction, among those that are live there.
pub(super) fn barriers_at(routine: &Routine, label: Label) -> Registers {
    let earlier = routine.instructions[..usize::from(label)].iter();
    // Temporaries are taken like a stack, so the last instruction that sets one decides.
    earlier.fold(
        only(CUT_REGISTER),
        |barriers, &instruction| match instruction {
            Instruction::NoteBarrier { to } | Instruction::Attempt { barrier: to, .. } => {
                barriers | only(to)
            }
            _ => barriers & !effects(instruction, &routine.cells).1,
        },
    )
}

fn falls_through(instruction: Instruction) -> bool {
    !matches!(
        instruction,
        Instruction::Jump { .. }
            | Instruction::Proceed
            | Instruction::Fail
            | Instruction::Call { is_last: true, .. }
    )
}

/// Whether other code may run between it and the next: a predicate, a woken goal or a cleanup.
fn may_pause(instruction: Instruction) -> bool {
    matches!(
        instruction,
        Instruction::Call { .. }
            | Instruction::Match { .. }
            | Instruction::MatchList { .. }
            | Instruction::MatchConstant { .. }
            | Instruction::Neck { commits: true }
            | Instruction::Unify { .. }
            | Instruction::Cut { .. }
            | Instruction::Commit { .. }
    )
}

/// The registers whose old values it reads, and those that it sets.
fn effects(instruction: Instruction, cells: &[Cell]) -> (Registers, Registers) {
    let with_cells = |arguments: Span, mut read: Registers, result: Registers| {
        let mut written = 0;
        for cell in arguments.of(cells) {
            match cell.operand() {
                Operand::Constant(_) => {}
                Operand::First(register) => written |= 1 << register,
                Operand::Value(register) => read |= 1 << register & !written,
            }
        }
        (read, written | result)
    };
    match instruction {
        Instruction::Constant { to, .. }
        | Instruction::Float { to, .. }
        | Instruction::NewVariable { to }
        | Instruction::Load { to, .. }
        | Instruction::Attempt { barrier: to, .. }
        | Instruction::NoteBarrier { to } => (0, only(to)),
        Instruction::Move { to, from }
        | Instruction::Evaluate { to, from }
        | Instruction::ApplyToConstant { to, left: from, .. } => (only(from), only(to)),
        Instruction::Apply {
            to, left, right, ..
        }
        | Instruction::Order { to, left, right } => (only(left) | only(right), only(to)),
        Instruction::Build { to, arguments, .. } => with_cells(arguments, 0, only(to)),
        Instruction::Match {
            term, arguments, ..
        }
        | Instruction::MatchList { term, arguments } => with_cells(arguments, only(term), 0),
        Instruction::Call { arguments, .. } => with_cells(arguments, 0, 0),
        Instruction::Unify { left, right }
        | Instruction::Compare { left, right, .. }
        | Instruction::Identical { left, right, .. } => (only(left) | only(right), 0),
        Instruction::CompareToConstant { left: term, .. }
        | Instruction::HasType { term, .. }
        | Instruction::MatchConstant { term, .. }
        | Instruction::IsConstant { term, .. }
        | Instruction::Commit { barrier: term }
        | Instruction::Cut { barrier: term }
        | Instruction::SoftCut { barrier: term } => (only(term), 0),
        Instruction::Remember { to, arity } => (only(arity) - 1, only(to)),
        Instruction::Neck { commits: true } => (only(CUT_REGISTER), 0),
        Instruction::Jump { .. }
        | Instruction::Alternative { .. }
        | Instruction::Neck { .. }
        | Instruction::Proceed
        | Instruction::Fail => (0, 0),
    }
}
