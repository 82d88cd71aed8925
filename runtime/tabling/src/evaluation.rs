//! A tabled call: it fills a new table, reads a complete one, or waits on an open one.
//!
//! A new table's clauses run above a choicepoint, the *generator*, and fail after each answer. When
//! that is retried, a leader resumes consumers until none has work, and completes its component.
//! Only then does its caller get an answer, so a cut cannot leave a table half filled.

use std::sync::Arc;

use ferrolog_core::control::call_closure;
use ferrolog_core::control::continuations::Delimited;
use ferrolog_core::{errors, modules};
use ferrolog_machine::{
    Atom, Barriers, Content, Continuation, Exit, Machine, Outcome, Retry, RootCell, Stop, Term,
    succeed_if,
};
use smallvec::SmallVec;

use crate::answering::{DERIVED, GENERATOR, OWNER};
use crate::components::{Consumer, ConsumerId};
use crate::delays::{call_of, delay, set_delays};
use crate::dependencies::catch_up;
use crate::modes::{self, INDEX, Terms};
use crate::reading::{Unseen, read_complete};
use crate::store::{TABLING, Tabling, charge, drop_abandoned, most_words, sweep};
use crate::table::{Status, TableId};
use crate::variants::hash;

/// Saves the table and the caller's template.
static GENERATE: Retry = Retry {
    code: |machine, id, template, _, _, _| go_on(machine, id.to_count() as TableId, template),
    arity: 2,
};

/// The frame of `tnot/1`, with its goal. A tabled call takes it off, and negates itself.
pub(crate) static NEGATED: Continuation = Continuation {
    code: |machine| Err(not_tabled(machine, machine.frame_slot(0))),
    live: &[0b1],
    size: 1,
    barriers: Barriers::At(&[]),
};

#[cold]
pub(crate) fn not_tabled(machine: &mut Machine, goal: Term) -> Stop {
    let culprit = match modules::expect_callable(machine, atom!("user"), goal) {
        Ok((procedure, _)) => modules::indicator(machine, procedure),
        Err(stop) => return stop,
    };
    errors::permission_error(
        machine,
        atom!("tnot"),
        atom!("non_tabled_procedure"),
        culprit,
    )
}

/// A call of a worker.
pub(crate) struct Call {
    pub module: Atom,
    pub goal: Term,
    pub modes: Term,
    pub is_incremental: bool,
}

#[inline(always)]
pub(crate) fn call(machine: &mut Machine, call: &Call) -> Exit {
    drop_abandoned(machine);
    catch_up(machine);
    let template = write_call(machine, call)?;
    let Tabling {
        store,
        components,
        dependencies,
        writer,
        ..
    } = &mut machine.services[&TABLING];
    let hash = hash(&writer.words);
    if let Some(id) = store.find(hash, &writer.words) {
        let table = &store.tables[id as usize];
        if !table.is_incremental || table.status != Status::Complete {
            return answer(machine, id, template);
        }
        if !dependencies.is_stale(table) {
            dependencies.add(components.generators.len(), table.sources);
            return answer(machine, id, template);
        }
        store.abolish(id);
    }
    if store.has_retired() {
        sweep(machine);
    }
    generate(machine, call, hash, template)
}

/// Leaves the call in the writer, and returns its template.
#[inline(always)]
fn write_call(machine: &mut Machine, call: &Call) -> Outcome<Term> {
    let (heap, most) = (&machine.heap, most_words(machine));
    let name = heap.functor(call.goal).ok_or(Stop::Fail)?.name;
    let writer = &mut machine.services[&TABLING].writer;
    writer.clear();
    writer
        .words
        .extend([call.module, name].map(|it| it.term().bits()));
    if call.modes != Term::NIL {
        return write_moded_call(machine, call);
    }
    match writer.add(heap, heap.args(call.goal), most) {
        Ok(()) => Ok(machine
            .heap
            .new_compound(atom!("$answer"), &writer.variables)),
        Err(refusal) => refusal.error(machine, call.goal),
    }
}

/// A moded argument stands in the call as a variable of its own.
#[inline(never)]
fn write_moded_call(machine: &mut Machine, call: &Call) -> Outcome<Term> {
    let (heap, most) = (&machine.heap, most_words(machine));
    let (mut keys, mut moded) = (SmallVec::<[_; 8]>::new(), Terms::new());
    for (&argument, mode) in heap
        .args(call.goal)
        .iter()
        .zip(modes::each(heap, call.modes))
    {
        keys.push((mode == INDEX).then_some(argument));
        moded.extend((mode != INDEX).then(|| heap.deref(argument)));
    }
    if let Some(&bound) = moded.iter().find(|it| !it.is_var()) {
        return Err(errors::uninstantiation_error(machine, bound));
    }
    let writer = &mut machine.services[&TABLING].writer;
    let written = keys.iter().try_for_each(|key| match *key {
        Some(argument) => writer.add(heap, &[argument], most),
        None => {
            writer.add_anonymous();
            Ok(())
        }
    });
    if let Err(refusal) = written {
        return refusal.error(machine, call.goal);
    }
    moded.insert_from_slice(0, &writer.variables);
    Ok(machine.heap.new_compound(atom!("$answer"), &moded))
}

/// The goal and its template with new variables for the moded arguments, which may be shared.
#[inline(never)]
fn with_new_moded(machine: &mut Machine, call: &Call, template: Term) -> Outcome<[Term; 2]> {
    let heap = &mut machine.heap;
    let (mut arguments, mut values) = (
        Terms::from_slice(heap.args(call.goal)),
        Terms::from_slice(heap.args(template)),
    );
    let modes: Terms = modes::each(heap, call.modes).collect();
    let moded = arguments
        .iter_mut()
        .zip(modes)
        .filter(|it| it.1 != INDEX)
        .rev();
    for ((argument, _), value) in moded.zip(values.iter_mut().rev()) {
        *value = heap.new_var();
        *argument = *value;
    }
    let name = heap.functor(call.goal).ok_or(Stop::Fail)?.name;
    Ok([
        heap.new_compound(name, &arguments),
        heap.new_compound(atom!("$answer"), &values),
    ])
}

#[inline(always)]
fn generate(machine: &mut Machine, call: &Call, hash: u32, template: Term) -> Exit {
    let [mut goal, own] = match call.modes {
        Term::NIL => [call.goal, template],
        _ => with_new_moded(machine, call, template)?,
    };
    let Tabling {
        store,
        components,
        dependencies,
        writer,
        ..
    } = &mut machine.services[&TABLING];
    let Some(id) = components
        .make_room()
        .then(|| store.add(hash, &writer.words))
        .flatten()
    else {
        return Err(machine.out_of_memory());
    };
    let table = &mut store.tables[id as usize];
    (table.is_incremental, table.is_moded) = (call.is_incremental, call.modes != Term::NIL);
    table.epoch = dependencies.epoch();
    let owner = Term::count(id as usize);
    machine.push_choice(&GENERATE, &[owner, template]);
    let (barrier, bags) = (machine.barrier(), machine.bags.depth());
    let Tabling {
        store, components, ..
    } = &mut machine.services[&TABLING];
    components.begin(store, id, (barrier, &GENERATE), bags);
    charge(machine);
    set_delays(&mut machine.heap, Term::NIL);
    machine.push_frame(&DERIVED, &[owner, own, call.modes, barrier.term()]);
    if call.module != atom!("user") {
        goal = modules::qualify(&mut machine.heap, call.module, goal);
    }
    call_closure(machine, goal, &[])
}

/// A generator's clauses, or the consumer that it resumed, have no more to give.
#[inline(always)]
fn go_on(machine: &mut Machine, id: TableId, template: Term) -> Exit {
    catch_up(machine);
    let tabling = &mut machine.services[&TABLING];
    while tabling
        .components
        .generators
        .last()
        .is_some_and(|it| it.table != id)
    {
        tabling.abandon_newest();
    }
    let Tabling {
        store,
        components,
        dependencies,
        ..
    } = tabling;
    let generator = *components.generators.last().ok_or(Stop::Fail)?;
    let leads = components.is_led_by(&generator);
    if leads && let Some(consumer) = components.next_consumer(store) {
        machine.push_choice(&GENERATE, &[Term::count(id as usize), template]);
        return resume(machine, consumer);
    }
    components.generators.pop();
    let sources = dependencies.hand_down(components.generators.len());
    if leads {
        components.complete(store, &generator, sources);
        charge(machine);
    }
    answer(machine, id, template)
}

#[inline(never)]
fn resume(machine: &mut Machine, id: ConsumerId) -> Exit {
    let consumer = &machine.services[&TABLING].components.consumers[id as usize];
    let (table, is_negative) = (consumer.table, consumer.is_negative);
    let [template, delays] = Arc::clone(&consumer.continuation).resume(machine)?;
    let delays = machine.heap.deref(delays);
    set_delays(&mut machine.heap, delays);
    if !is_negative {
        return machine.generate::<Unseen, 2>([Term::count(id as usize), template]);
    }
    delay(
        &mut machine.heap,
        table,
        &machine.services[&TABLING].store.tables[table as usize],
        None,
    );
    machine.proceed()
}

/// Goes on with the caller of a table.
#[inline(always)]
fn answer(machine: &mut Machine, id: TableId, template: Term) -> Exit {
    let is_negative = std::ptr::eq(machine.continuation(), &NEGATED);
    if is_negative {
        machine.leave_frame();
    }
    let table = &machine.services[&TABLING].store.tables[id as usize];
    match table.status {
        Status::Open(position) if !table.is_decided => {
            wait(machine, (id, position), template, is_negative)
        }
        _ if !is_negative => read_complete(machine, id, template),
        _ => {
            succeed_if(!table.has_true_answer())?;
            if table.answers().next().is_some() {
                delay(&mut machine.heap, id, table, None);
            }
            machine.proceed()
        }
    }
}

/// Makes the caller a consumer of an open table.
#[inline(never)]
fn wait(
    machine: &mut Machine,
    (id, position): (TableId, u32),
    template: Term,
    is_negative: bool,
) -> Exit {
    let Tabling {
        store, components, ..
    } = &machine.services[&TABLING];
    let table = &store.tables[id as usize];
    let (cursor, is_moded) = (table.first, table.is_moded);
    succeed_if(!is_negative || !table.has_true_answer())?;
    // A bag that is closed before the table is complete would miss answers.
    let is_in_bag = components
        .generators
        .last()
        .is_none_or(|it| it.bags != machine.bags.depth());
    let frames = Delimited::find(machine, &DERIVED).filter(|_| !is_in_bag);
    let slot = |index| frames.as_ref()?.outermost().contents().nth(index);
    let (Some(Content::Term(owner)), Some(Content::Barrier(base))) = (slot(OWNER), slot(GENERATOR))
    else {
        return Err(incomplete(machine, id));
    };
    let frames = frames.ok_or(Stop::Fail)?;
    // A cut must not reach the choicepoints of its clause, and early answers under modes are poor.
    let starts_now = !is_negative && !is_moded && !frames.may_cut();
    let continuation = frames.capture(
        machine,
        base,
        &[template, machine.heap.root(RootCell::Delays)],
    )?;
    let owner = machine.heap.deref(owner).to_count() as TableId;
    let consumer = Consumer {
        table: id,
        owner,
        cursor,
        is_negative,
        continuation: Arc::new(continuation),
    };
    let consumer = machine.services[&TABLING]
        .components
        .add_consumer(position, consumer);
    let consumer = consumer.ok_or_else(|| machine.out_of_memory())?;
    charge(machine);
    succeed_if(starts_now)?;
    machine.generate::<Unseen, 2>([Term::count(consumer as usize), template])
}

#[cold]
fn incomplete(machine: &mut Machine, id: TableId) -> Stop {
    let culprit = call_of(machine, id, None).unwrap_or(Term::NIL);
    errors::permission_error(
        machine,
        atom!("collect"),
        atom!("incomplete_table"),
        culprit,
    )
}
