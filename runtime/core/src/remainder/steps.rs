//! Runs the steps of a remainder, up to its next call.

use ferrolog_machine::{Barrier, Code, Compiled, Exit, Machine, Outcome, Stop, Term, succeed_if};

use super::conclude;
use super::environment::Environment;
use super::format::{Action, Callee, Template};
use super::frames::{ALTERNATIVE, Decoded, Target, procedure, restore, with_environment};
use crate::backtrace;
use crate::builtin::Implementation;
use crate::control::exceptions::{exit_catch, push_catch};
use crate::database::{DATABASE, PredicateId};
use crate::interpreter::{call_predicate, call_static};

/// No built-in has more.
const MOST_ARGUMENTS: usize = 16;

/// What the machine does next; a call is on its registers.
enum Next {
    Proceed,
    Builtin(Code, usize),
    Static {
        predicate: &'static Compiled,
        arity: usize,
        version: Option<usize>,
    },
    Call(PredicateId),
}

/// The code of the frames that hold a step.
pub(super) fn resume(machine: &mut Machine) -> Exit {
    match with_environment(machine, run)? {
        Next::Proceed => machine.proceed(),
        Next::Call(id) => call_predicate(machine, id),
        Next::Builtin(code, arity) => machine.jump_with_registers(code, arity),
        Next::Static {
            predicate,
            arity,
            version,
        } => match version.and_then(|it| machine.attempt(it, u64::MAX)) {
            Some(result) => conclude(machine, result),
            None => call_static(machine, predicate, 0, arity),
        },
    }
}

#[inline(never)]
fn run(machine: &mut Machine, environment: &mut Environment) -> Outcome<Next> {
    let (code, first) = restore(machine, environment);
    let (steps, mut at) = (&code.remainder.steps, first);
    loop {
        let step = &steps[at];
        let is_call = matches!(step.action, Action::Call { .. });
        if at != first
            && !step.is_in_head
            && (machine.must_wake()
                || machine.watched_was_cut()
                || is_call && !machine.spend_fuel())
        {
            code.save(machine, at, environment);
            return Ok(Next::Proceed);
        }
        let barrier = |scope| Barrier::from_term(environment.get(scope).unwrap_or_default());
        match &step.action {
            Action::Unify { left, right } => succeed_if(unify(machine, left, right, environment))?,
            Action::Call { callee, arguments } => {
                for (index, template) in arguments.iter().enumerate() {
                    machine.registers[index] = environment.term(machine, template);
                }
                let next = call(machine, &code, at, callee, arguments.len());
                if let Err(Stop::Throw) = next {
                    backtrace::raised_by(machine, code.owner(machine, at));
                }
                if let Some(next) = next? {
                    if !code.is_end(at + 1) {
                        code.save(machine, at + 1, environment);
                    }
                    return Ok(next);
                }
            }
            &Action::Scope { scope } => environment.set(scope, machine.barrier().term()),
            Action::Branch { .. } => at = select(machine, &code, at, environment)?,
            &Action::Jump { to } => {
                at = to;
                continue;
            }
            Action::Cut { scope, atomic } => {
                let barrier = barrier(*scope);
                let terms = environment.terms(machine, atomic);
                if terms.iter().all(|&it| machine.heap.deref(it).is_atomic()) {
                    machine.cut(barrier);
                }
            }
            &Action::SoftCut { scope } => machine.disarm(barrier(scope), &ALTERNATIVE),
            Action::Catch { catcher, recovery } => {
                let (catcher, has_exited) =
                    (environment.term(machine, catcher), machine.heap.new_var());
                code.save(machine, *recovery, environment);
                push_catch(
                    machine,
                    catcher,
                    atom!("true").term(),
                    machine.bags.depth(),
                    has_exited,
                );
                machine.leave_frame();
            }
            &Action::ExitCatch { scope } => exit_catch(machine, barrier(scope))?,
            Action::Fail => return Err(Stop::Fail),
            Action::Proceed => return Ok(Next::Proceed),
        }
        at += 1;
    }
}

fn unify(
    machine: &mut Machine,
    left: &Template,
    right: &Template,
    environment: &mut Environment,
) -> bool {
    let is_set =
        matches!(*left, Template::Variable { number } if environment.get(number).is_some());
    let (made, matched) = if is_set { (left, right) } else { (right, left) };
    let term = environment.term(machine, made);
    environment.unify(machine, term, matched)
}

/// Runs a built-in that has one answer, on the registers. Any other goal comes next.
fn call(
    machine: &mut Machine,
    code: &Decoded,
    at: usize,
    callee: &Callee,
    arity: usize,
) -> Outcome<Option<Next>> {
    Ok(Some(match (code.targets[at], callee) {
        (Some(Target::Builtin(implementation)), _) => match implementation {
            Implementation::Pure(run) | Implementation::Effect(run) => {
                let arguments: [Term; MOST_ARGUMENTS] =
                    std::array::from_fn(|it| machine.registers[it]);
                return run(machine, &arguments[..arity]).map(|()| None);
            }
            // It only ever returns, and so its error can be told of.
            Implementation::Control(code) if is_throw(machine, callee) => {
                return machine
                    .go_on_with_registers(code)
                    .map(|never| match never {});
            }
            Implementation::Generator(code)
            | Implementation::EffectGenerator(code)
            | Implementation::Control(code) => Next::Builtin(code, arity),
        },
        (Some(Target::Static(predicate)), &Callee::Static { version, .. }) => Next::Static {
            predicate,
            arity,
            version,
        },
        (None, &Callee::Linked { module, word }) => {
            let procedure = procedure(machine, module, word);
            Next::Call(machine.services[&DATABASE].entry(procedure))
        }
        _ => unreachable!("the compiler names only code that exists"),
    }))
}

fn is_throw(machine: &Machine, callee: &Callee) -> bool {
    matches!(*callee, Callee::Builtin { word } if machine.program.words[word] == functor!("throw", 1).word())
}

/// The branch to go on with.
fn select(
    machine: &mut Machine,
    code: &Decoded,
    from: usize,
    environment: &mut Environment,
) -> Outcome<usize> {
    let steps = &code.remainder.steps;
    let first = |from| environment.first_branch(machine, steps, from);
    let chosen = first(from).ok_or(Stop::Fail)?;
    if let Action::Branch {
        next: Some(next), ..
    } = steps[chosen].action
        && let Some(later) = first(next)
    {
        code.push_alternative(machine, later, environment);
    }
    Ok(chosen)
}

impl Decoded {
    /// Whether nothing is left to do from a step on.
    pub(super) fn is_end(&self, mut step: usize) -> bool {
        while let Action::Jump { to } = self.remainder.steps[step].action {
            step = to;
        }
        self.remainder.steps[step].action == Action::Proceed
    }
}
