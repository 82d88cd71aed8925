//! Mutexes, which the thread that holds one may lock again.

use ferrolog_core::errors::{self, in_context};
use ferrolog_core::turns;
use ferrolog_machine::{Machine, Outcome, Stop, Term, succeed_if};

use super::{Kind, THREADS, expect, name_of, new_alias};

builtins! {
    /// Makes a mutex. Mutex is its alias, or is unbound.
    effect "mutex_create" => mutex_create(mutex) reaches World;
    /// Removes Mutex. Threads that wait for it try again.
    effect "mutex_destroy" => mutex_destroy(mutex) reaches World;
    /// Locks Mutex, or fails if another thread has it. An atom that names none makes one.
    effect "mutex_trylock" => mutex_trylock(mutex) [BindsNothing];
    /// The same, and after a failure this thread is in line for it, and will be woken.
    effect "$lock_or_queue" => lock_or_queue(mutex) [BindsNothing];
    /// Takes this thread out of the line for Mutex.
    effect "$leave_line" => leave_line(mutex) [BindsNothing];
    /// Undoes one locking of Mutex by this thread.
    effect "mutex_unlock" => mutex_unlock(mutex) [BindsNothing];
    /// Unlocks every mutex that this thread holds.
    effect "mutex_unlock_all" => mutex_unlock_all();
}

const KIND: Kind<Mutex> = |it| &mut it.mutexes;

/// Handing a mutex over costs a change of turn, so others may pass the first in line this often.
const MOST_REFUSALS: u32 = 2;

#[derive(Default)]
pub(super) struct Mutex {
    /// The thread that holds it, and how many times.
    holder: Option<(u32, u64)>,
    /// The threads that wait, each with the number of times that it has been refused.
    line: Vec<(u32, u32)>,
}

impl Mutex {
    fn try_lock(&mut self, thread: u32) -> bool {
        let is_promised =
            |&(first, refusals): &(u32, u32)| first != thread && refusals >= MOST_REFUSALS;
        match &mut self.holder {
            Some((holder, count)) if *holder == thread => *count += 1,
            None if !self.line.first().is_some_and(is_promised) => self.holder = Some((thread, 1)),
            _ => return false,
        }
        self.line.retain(|it| it.0 != thread);
        true
    }
}

fn record(machine: &mut Machine, number: u64) -> Outcome<&mut Mutex> {
    machine.services[&THREADS]
        .mutexes
        .get(number)
        .ok_or(Stop::Fail)
}

fn mutex_create(machine: &mut Machine, name: Term) -> Outcome {
    let alias = new_alias(machine, KIND, name)?;
    let all = &mut machine.services[&THREADS];
    let number = all.new_number();
    all.mutexes.add(number, alias, Mutex::default());
    let made = name_of(machine, KIND, number);
    machine.unify(name, made)
}

fn mutex_destroy(machine: &mut Machine, name: Term) -> Outcome {
    let number = expect(machine, KIND, name)?;
    let mutex = machine.services[&THREADS].mutexes.remove(number);
    for (thread, _) in mutex.into_iter().flat_map(|it| it.line) {
        turns::wake(machine, thread);
    }
    Ok(())
}

fn find_or_make(machine: &mut Machine, name: Term) -> Outcome<&mut Mutex> {
    let aliases = &machine.services[&THREADS].mutexes.aliases;
    if name.as_atom().is_some_and(|it| !aliases.contains_key(&it)) {
        mutex_create(machine, name)?;
    }
    let number = expect(machine, KIND, name);
    let number = in_context(machine, functor!("mutex_lock", 1), number)?;
    record(machine, number)
}

fn mutex_trylock(machine: &mut Machine, name: Term) -> Outcome {
    let own = turns::current(machine);
    succeed_if(find_or_make(machine, name)?.try_lock(own))
}

fn lock_or_queue(machine: &mut Machine, name: Term) -> Outcome {
    let own = turns::current(machine);
    let mutex = find_or_make(machine, name)?;
    if mutex.try_lock(own) {
        return Ok(());
    }
    match mutex.line.iter_mut().find(|it| it.0 == own) {
        Some((_, refusals)) => *refusals = refusals.saturating_add(1),
        None => mutex.line.push((own, 0)),
    }
    Err(Stop::Fail)
}

fn leave_line(machine: &mut Machine, name: Term) -> Outcome {
    if let Ok(number) = expect(machine, KIND, name) {
        let own = turns::current(machine);
        record(machine, number)?.line.retain(|it| it.0 != own);
        wake_first(machine, number);
    }
    Ok(())
}

fn wake_first(machine: &mut Machine, number: u64) {
    let free = record(machine, number)
        .ok()
        .filter(|it| it.holder.is_none());
    if let Some(&(first, _)) = free.and_then(|it| it.line.first()) {
        turns::wake(machine, first);
    }
}

fn mutex_unlock(machine: &mut Machine, name: Term) -> Outcome {
    let (number, own) = (expect(machine, KIND, name)?, turns::current(machine));
    let mutex = record(machine, number)?;
    let Some((_, count)) = mutex.holder.filter(|it| it.0 == own) else {
        return Err(errors::permission_error(
            machine,
            atom!("unlock"),
            atom!("mutex"),
            name,
        ));
    };
    mutex.holder = (count > 1).then_some((own, count - 1));
    wake_first(machine, number);
    Ok(())
}

fn mutex_unlock_all(machine: &mut Machine) -> Outcome {
    unlock_all(machine);
    Ok(())
}

pub(super) fn unlock_all(machine: &mut Machine) {
    let (own, mut freed) = (turns::current(machine), Vec::new());
    for (&number, (_, mutex)) in &mut machine.services[&THREADS].mutexes.entries {
        mutex.line.retain(|it| it.0 != own);
        mutex.holder.take_if(|it| it.0 == own);
        freed.extend((mutex.holder.is_none() && !mutex.line.is_empty()).then_some(number));
    }
    freed
        .into_iter()
        .for_each(|number| wake_first(machine, number));
}
