//! Giving a table's answers to a call.

use ferrolog_machine::{Exit, Generator, Heap, Machine, Outcome, Stop, Term, Tried, succeed_if};

use crate::delays::delay;
use crate::store::{TABLING, Tabling, reading_token};
use crate::table::{Header, Status, Table, TableId};
use crate::variants::{Reader, constant};

/// Unifies the arguments of a template with an answer; `None` if memory ran out.
#[inline(always)]
fn give(
    heap: &mut Heap,
    reader: &mut Reader,
    (id, table): (TableId, &Table),
    at: usize,
    template: Term,
) -> Option<bool> {
    let header = table.header(at);
    if header.has(Header::CONDITIONAL) {
        delay(heap, id, table, Some(at));
    }
    if header.has(Header::FLAT) {
        for (index, &word) in table.answer(at).iter().enumerate() {
            if !heap.match_constant(constant(word), heap.args(template)[index]) {
                return Some(false);
            }
        }
        return Some(true);
    }
    for (index, &value) in reader.read(heap, table.answer(at))?.iter().enumerate() {
        if !heap.unify_quickly(heap.args(template)[index], value) {
            return Some(false);
        }
    }
    Some(true)
}

/// The answers of a table that can get no more. Its state is a token, a place and the template.
struct Complete;

impl Generator<3> for Complete {
    #[inline(always)]
    fn next(machine: &mut Machine, state: &mut [Term; 3]) -> Outcome<Tried> {
        let Tabling { store, reader, .. } = &mut machine.services[&TABLING];
        let (id, at) = (state[0].to_count() as TableId, state[1].to_count());
        let table = &store.tables[id as usize];
        let next = table.live_from(table.after(at));
        state[1] = Term::count(next.unwrap_or(0));
        let is_answer = give(&mut machine.heap, reader, (id, table), at, state[2]);
        Ok(Tried {
            is_answer: is_answer.ok_or_else(|| machine.out_of_memory())?,
            has_more: next.is_some(),
        })
    }
}

/// Succeeds with each answer of a table that is complete or decided.
#[inline(always)]
pub(crate) fn read_complete(machine: &mut Machine, id: TableId, template: Term) -> Exit {
    let table = &machine.services[&TABLING].store.tables[id as usize];
    let at = table.live_from(table.first as usize).ok_or(Stop::Fail)?;
    if let Some(next) = table.live_from(table.after(at)) {
        machine.push_generator::<Complete, 3>([reading_token(id), Term::count(next), template]);
        let barrier = machine.barrier();
        machine.services[&TABLING].store.note_reader(barrier, id);
    }
    let Tabling { store, reader, .. } = &mut machine.services[&TABLING];
    let is_answer = give(
        &mut machine.heap,
        reader,
        (id, &store.tables[id as usize]),
        at,
        template,
    );
    succeed_if(is_answer.ok_or_else(|| machine.out_of_memory())?)?;
    machine.proceed()
}

/// The answers that a consumer has not had, also those that come meanwhile. Its state is the
/// consumer and the template.
pub(crate) struct Unseen;

impl Generator<2> for Unseen {
    #[inline(always)]
    fn next(machine: &mut Machine, state: &mut [Term; 2]) -> Outcome<Tried> {
        let Tabling {
            store,
            components,
            reader,
            ..
        } = &mut machine.services[&TABLING];
        let consumer = &mut components.consumers[state[0].to_count()];
        let table = &store.tables[consumer.table as usize];
        let at = table
            .live_from(consumer.cursor as usize)
            .ok_or(Stop::Fail)?;
        consumer.cursor = table.after(at) as u32;
        if let Status::Open(position) = table.status {
            let unseen = &mut components.open[position as usize].unseen;
            *unseen = consumer.cursor.max(*unseen);
        }
        let is_answer = give(
            &mut machine.heap,
            reader,
            (consumer.table, table),
            at,
            state[1],
        );
        Ok(Tried {
            is_answer: is_answer.ok_or_else(|| machine.out_of_memory())?,
            has_more: true,
        })
    }
}
