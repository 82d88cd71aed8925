//! Message queues. Each thread has one, under its own name.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::errors::in_context;
use ferrolog_core::{database, turns};
use ferrolog_machine::{Atom, Machine, Outcome, Stop, StoredTerm, Term, headroom};

use super::{Kind, THREADS, Waiters, expect, name_of, new_alias};

builtins! {
    /// Makes a queue for at most Size messages, or for any number if that is 0. Queue is its alias, or is unbound.
    effect "$queue_create" => queue_create(size, queue) reaches World;
    /// Removes Queue and its messages. Threads that wait for it get an existence error.
    effect "message_queue_destroy" => queue_destroy(queue) reaches World;
    /// Adds a copy of Message to Queue. If that is full it fails, and a change will wake this thread.
    effect "$try_send" => try_send(queue, message) reaches World [BindsNothing];
    /// Takes the oldest message that unifies. If none does it fails, and a change will wake this thread.
    effect "$try_receive" => try_receive(queue, message) reaches World [NeedsGeneralCode];
    /// Message unifies with the oldest in Queue that it can, which stays there.
    effect "thread_peek_message" => peek_message(queue, message) reaches World [NeedsGeneralCode];
    /// Queue holds Size messages.
    effect "message_queue_size" => queue_size(queue, size) reaches World;
}

pub(super) const KIND: Kind<Queue> = |it| &mut it.queues;

/// What a message costs beside its cells.
const MESSAGE_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Queue {
    messages: VecDeque<Arc<StoredTerm>>,
    most: Option<usize>,
    receivers: Waiters,
    senders: Waiters,
}

impl Queue {
    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.messages.iter().for_each(|it| it.visit_atoms(visit));
    }
}

fn record(machine: &mut Machine, number: u64) -> Outcome<&mut Queue> {
    machine.services[&THREADS]
        .queues
        .get(number)
        .ok_or(Stop::Fail)
}

/// The queue that a term names, which may be a thread.
fn expect_queue(machine: &mut Machine, name: Term) -> Outcome<u64> {
    let Some([number]) = machine.heap.as_compound(name, atom!("$thread")) else {
        return expect(machine, KIND, name);
    };
    let handle = machine.heap.new_compound(atom!("$queue"), &[number]);
    expect(machine, KIND, handle)
}

fn queue_create(machine: &mut Machine, size: Term, name: Term) -> Outcome {
    let checked =
        expect_integer(machine, size).and_then(|it| Ok((it, new_alias(machine, KIND, name)?)));
    let (size, alias) = in_context(machine, functor!("message_queue_create", 2), checked)?;
    let most = usize::try_from(size).ok().filter(|&it| it > 0);
    let all = &mut machine.services[&THREADS];
    let number = all.new_number();
    all.queues.add(
        number,
        alias,
        Queue {
            most,
            ..Queue::default()
        },
    );
    let made = name_of(machine, KIND, number);
    machine.unify(name, made)
}

fn queue_destroy(machine: &mut Machine, name: Term) -> Outcome {
    let number = expect_queue(machine, name)?;
    remove(machine, number);
    Ok(())
}

pub(super) fn remove(machine: &mut Machine, number: u64) {
    if let Some(queue) = machine.services[&THREADS].queues.remove(number) {
        let bytes = queue.messages.iter().map(|it| it.bytes() + MESSAGE_BYTES);
        database::account(machine, 0, bytes.sum());
        queue.receivers.wake(machine);
        queue.senders.wake(machine);
    }
}

fn try_send(machine: &mut Machine, name: Term, message: Term) -> Outcome {
    let number = expect_queue(machine, name);
    let number = in_context(machine, functor!("thread_send_message", 2), number)?;
    let own = turns::current(machine);
    let queue = record(machine, number)?;
    if queue.most.is_some_and(|most| queue.messages.len() >= most) {
        queue.senders.add(own);
        return Err(Stop::Fail);
    }
    let has_room = queue.messages.try_reserve(1).is_ok() && headroom::claim(MESSAGE_BYTES);
    machine.expect_room(has_room)?;
    let stored = machine.store(message)?;
    database::account(machine, stored.bytes() + MESSAGE_BYTES, 0);
    let queue = record(machine, number)?;
    queue.messages.push_back(Arc::new(stored));
    take(&mut queue.receivers).wake(machine);
    Ok(())
}

/// The position of the oldest message that unifies with a pattern, which it has been unified with.
fn find(machine: &mut Machine, number: u64, pattern: Term) -> Outcome<Option<usize>> {
    let (mut position, mark) = (0, machine.heap.mark());
    while let Some(stored) = record(machine, number)?.messages.get(position).cloned() {
        let message = machine.load(&stored)?;
        if machine.heap.unify(pattern, message) {
            return Ok(Some(position));
        }
        machine.heap.undo(mark);
        position += 1;
    }
    Ok(None)
}

fn try_receive(machine: &mut Machine, name: Term, pattern: Term) -> Outcome {
    let number = expect_queue(machine, name);
    let number = in_context(machine, functor!("thread_get_message", 2), number)?;
    let (found, own) = (find(machine, number, pattern)?, turns::current(machine));
    let queue = record(machine, number)?;
    let Some(taken) = found.and_then(|it| queue.messages.remove(it)) else {
        queue.receivers.add(own);
        return Err(Stop::Fail);
    };
    take(&mut queue.senders).wake(machine);
    database::account(machine, 0, taken.bytes() + MESSAGE_BYTES);
    Ok(())
}

fn peek_message(machine: &mut Machine, name: Term, pattern: Term) -> Outcome {
    let number = expect_queue(machine, name)?;
    find(machine, number, pattern)?.map(drop).ok_or(Stop::Fail)
}

fn queue_size(machine: &mut Machine, name: Term, size: Term) -> Outcome {
    let number = expect_queue(machine, name)?;
    let count = record(machine, number)?.messages.len();
    machine.unify(size, Term::count(count))
}
