//! The delayed literals of the derivation under way: a list in a root cell.
//!
//! An element is `undefined`, or `'$delay'(Table, Serial, Place)` for an answer, with a place of
//! zero for the negation of the table's call.

use ferrolog_core::control::call_goal;
use ferrolog_core::modules;
use ferrolog_machine::{Barriers, Continuation, Exit, Heap, Machine, Outcome, RootCell, Term};
use smallvec::SmallVec;

use crate::WORKER_SUFFIX;
use crate::residue::Literal;
use crate::store::{Store, TABLING};
use crate::table::{Status, Table, TableId};

builtins! {
    /// Succeeds, with an answer that is neither true nor false.
    effect "undefined" => undefined() [NeedsGeneralCode, Safe];
    /// Calls Goal. Delays is `true` for a true answer, and else the undefined goals that it rests on.
    control "call_delays" => call_delays(goal as '0', delays) [Safe];
}

fn push(heap: &mut Heap, element: Term) {
    let list = heap.new_cons(element, heap.root(RootCell::Delays));
    heap.set_root(RootCell::Delays, list);
}

/// Delays the answer at a place, or with none the negation of the call.
#[inline(never)]
pub(crate) fn delay(heap: &mut Heap, id: TableId, table: &Table, at: Option<usize>) {
    let parts = [id as usize, table.serial as usize, at.unwrap_or(0)].map(Term::count);
    let element = heap.new_compound(atom!("$delay"), &parts);
    push(heap, element);
}

#[inline(always)]
pub(crate) fn set_delays(heap: &mut Heap, list: Term) {
    if heap.root(RootCell::Delays) != list {
        heap.set_root(RootCell::Delays, list);
    }
}

fn elements(heap: &Heap) -> impl Iterator<Item = Term> {
    let first = heap.as_cons(heap.root(RootCell::Delays));
    std::iter::successors(first, |cell| heap.as_cons(cell.1)).map(|cell| cell.0)
}

/// The table and the place that an element names, unless the table has gone.
fn subject<'a>(
    heap: &Heap,
    store: &'a Store,
    element: Term,
) -> Option<(TableId, &'a Table, usize)> {
    let [id, serial, at] = heap
        .as_compound(element, atom!("$delay"))?
        .map(Term::to_count);
    let table = store
        .tables
        .get(id)
        .filter(|it| it.serial as usize == serial)?;
    Some((id as TableId, table, at))
}

pub(crate) fn literals(heap: &Heap, store: &Store) -> SmallVec<[Literal; 2]> {
    let literal = |element| match subject(heap, store, element) {
        Some((
            id,
            Table {
                status: Status::Open(_),
                ..
            },
            0,
        )) => Literal::HasNoAnswer(id),
        Some((
            id,
            Table {
                status: Status::Open(_),
                ..
            },
            at,
        )) => Literal::Holds((id, at as u32)),
        _ => Literal::Undefined,
    };
    elements(heap).map(literal).collect()
}

pub(crate) fn undefined(machine: &mut Machine) -> Outcome {
    push(&mut machine.heap, atom!("undefined").term());
    Ok(())
}

static AFTER_GOAL: Continuation = Continuation {
    code: |machine| {
        let (outer, delays) = (machine.frame_slot(0), machine.frame_slot(1));
        machine.leave_frame();
        let (own, mut conjunction) = (Vec::from_iter(elements(&machine.heap)), None);
        for &element in &own {
            let goal = goal_of(machine, element).unwrap_or(atom!("undefined").term());
            conjunction = Some(conjunction.map_or(goal, |later| {
                machine.heap.new_compound(atom!(","), &[goal, later])
            }));
        }
        let all = machine.heap.new_list_onto(&own, outer);
        set_delays(&mut machine.heap, all);
        machine.unify(delays, conjunction.unwrap_or(atom!("true").term()))?;
        machine.proceed()
    },
    live: &[0b11],
    size: 2,
    barriers: Barriers::At(&[]),
};

fn call_delays(machine: &mut Machine, goal: Term, delays: Term) -> Exit {
    machine.push_frame(&AFTER_GOAL, &[machine.heap.root(RootCell::Delays), delays]);
    set_delays(&mut machine.heap, Term::NIL);
    call_goal(machine, goal)
}

/// The goal that an element stands for.
fn goal_of(machine: &mut Machine, element: Term) -> Option<Term> {
    let (id, _, at) = subject(&machine.heap, &machine.services[&TABLING].store, element)?;
    let goal = call_of(machine, id, (at != 0).then_some(at))?;
    Some(match at {
        0 => machine.heap.new_compound(atom!("tnot"), &[goal]),
        _ => goal,
    })
}

/// A table's call as its user wrote it, or its instance for the answer at a place.
pub(crate) fn call_of(machine: &mut Machine, id: TableId, at: Option<usize>) -> Option<Term> {
    let (heap, tabling) = (&mut machine.heap, &mut machine.services[&TABLING]);
    let table = &tabling.store.tables[id as usize];
    let call = tabling.reader.read(heap, table.call())?.to_vec();
    let variables = tabling.reader.variables().to_vec();
    if let Some(at) = at {
        let values = tabling.reader.read(heap, table.answer(at))?;
        variables
            .iter()
            .zip(values)
            .for_each(|(&variable, &value)| heap.bind(variable, value));
    }
    let (module, worker) = (
        call[0].as_atom()?,
        machine.atoms.shared_text(call[1].as_atom()?),
    );
    let name = machine.atoms.intern(worker.strip_suffix(WORKER_SUFFIX)?);
    let goal = machine.heap.new_compound(name, &call[2..]);
    Some(modules::qualify_outside_user(machine, module, goal))
}
