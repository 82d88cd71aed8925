//! Adding what a table's clauses derive to the table.

use ferrolog_core::control::call_goal;
use ferrolog_core::errors;
use ferrolog_machine::{
    Barrier, Barriers, Continuation, Exit, Machine, Outcome, RootCell, Stop, Term,
};

use crate::delays::literals;
use crate::modes::{self, INDEX, Terms};
use crate::residue::Rule;
use crate::store::{TABLING, Tabling, charge, drop_abandoned, most_words, same};
use crate::table::{Header, Status, TableId};

/// The slots of the frame that a table's clauses return into.
pub(crate) const OWNER: usize = 0;
/// Its arguments are the variables of the call, then the moded arguments.
const TEMPLATE: usize = 1;
const MODES: usize = 2;
/// The choicepoint of the generator that runs them.
pub(crate) const GENERATOR: usize = 3;

pub(crate) static DERIVED: Continuation = Continuation {
    code: |machine| {
        let (id, template) = (
            machine.frame_slot(OWNER).to_count() as TableId,
            machine.frame_slot(TEMPLATE),
        );
        drop_abandoned(machine);
        let Status::Open(position) = machine.services[&TABLING].store.tables[id as usize].status
        else {
            return Err(Stop::Fail);
        };
        match machine.heap.deref(machine.frame_slot(MODES)) {
            Term::NIL => add_plain(machine, id, position, template),
            modes => add_moded(machine, id, position, template, modes),
        }
    },
    live: &[0b0111],
    size: 4,
    barriers: Barriers::At(&[GENERATOR]),
};

/// Holds the owner, the joined answer, and how many of its terms are its key.
static JOINED: Continuation = Continuation {
    code: |machine| {
        let [id, answer, keys] = [0, 1, 2].map(|index| machine.frame_slot(index));
        drop_abandoned(machine);
        let terms = Terms::from_slice(machine.heap.args(answer));
        put(
            machine,
            id.to_count() as TableId,
            terms.split_at(keys.to_count()),
            answer,
        )
    },
    live: &[0b111],
    size: 3,
    barriers: Barriers::At(&[]),
};

#[inline(always)]
fn add_plain(machine: &mut Machine, id: TableId, position: u32, template: Term) -> Exit {
    let (heap, most) = (&machine.heap, most_words(machine));
    let Tabling {
        store,
        components,
        writer,
        ..
    } = &mut machine.services[&TABLING];
    writer.clear();
    if let Err(refusal) = writer.add(heap, heap.args(template), most) {
        return refusal.error(machine, template);
    }
    let (words, is_true) = (&writer.words[..], heap.root(RootCell::Delays) == Term::NIL);
    let table = &mut store.tables[id as usize];
    let open = &mut components.open[position as usize];
    let found = match (is_true && writer.is_flat)
        .then(|| open.add_packed(words))
        .flatten()
    {
        Some(false) => return Err(Stop::Fail),
        Some(true) => None,
        None if open.unpack(table).is_none() => return Err(machine.out_of_memory()),
        None => open.find(table, words),
    };
    let at = match found {
        Some(at) if !table.header(at).has(Header::CONDITIONAL) => return Err(Stop::Fail),
        Some(at) => {
            table.set_flag(at, Header::CONDITIONAL, !is_true);
            Some(at)
        }
        None => {
            let flags = (u64::from(writer.is_flat) * Header::FLAT)
                | (u64::from(!is_true) * Header::CONDITIONAL);
            components.add_answer(
                store,
                position,
                Header::new(words.len(), words.len(), flags),
                words,
            )
        }
    };
    let has_room = match at {
        Some(at) if !is_true => components
            .add_rule(Rule {
                head: (id, at as u32),
                body: literals(heap, store),
            })
            .is_some(),
        at => at.is_some(),
    };
    if is_true && words.is_empty() && has_room {
        store.tables[id as usize].is_decided = true;
        machine.cut(Barrier::from_term(machine.frame_slot(GENERATOR)));
    }
    charge(machine);
    machine.expect_room(has_room)?;
    Err(Stop::Fail)
}

#[inline(never)]
fn add_moded(
    machine: &mut Machine,
    id: TableId,
    position: u32,
    template: Term,
    modes: Term,
) -> Exit {
    if machine.heap.root(RootCell::Delays) != Term::NIL {
        return Err(errors::permission_error(
            machine,
            atom!("join"),
            atom!("undefined_answer"),
            template,
        ));
    }
    let modes: Terms = modes::each(&machine.heap, modes)
        .filter(|&it| it != INDEX)
        .collect();
    let terms = Terms::from_slice(machine.heap.args(template));
    let (keys, news) = terms.split_at(terms.len().saturating_sub(modes.len()));
    write(machine, keys, template)?;
    let Tabling {
        store,
        components,
        writer,
        reader,
        ..
    } = &mut machine.services[&TABLING];
    let table = &store.tables[id as usize];
    let Some(at) = components.open[position as usize].find(table, &writer.words) else {
        return put(machine, id, (keys, news), template);
    };
    let Some(old) = reader
        .read(&mut machine.heap, table.answer(at))
        .map(Terms::from_slice)
    else {
        return Err(machine.out_of_memory());
    };
    let (old_keys, olds) = old.split_at(keys.len().min(old.len()));
    // The two answers share the variables of their key.
    if !table.header(at).has(Header::FLAT) {
        old_keys
            .iter()
            .zip(keys)
            .try_for_each(|(&old, &new)| machine.unify(old, new))?;
    }
    let joined = modes::join(machine, &modes, olds, news)?;
    let Some(goal) = joined.goal else {
        return match *joined.values == *olds {
            true => Err(Stop::Fail),
            false => put(machine, id, (keys, &joined.values), template),
        };
    };
    let answer = machine
        .heap
        .new_compound(atom!("$answer"), &[keys, &joined.values].concat());
    machine.push_frame(
        &JOINED,
        &[Term::count(id as usize), answer, Term::count(keys.len())],
    );
    let goal = machine.heap.new_compound(atom!("once"), &[goal]);
    call_goal(machine, goal)
}

#[inline(always)]
fn write(machine: &mut Machine, keys: &[Term], culprit: Term) -> Outcome {
    machine.services[&TABLING].writer.clear();
    write_more(machine, keys, culprit)
}

#[inline(always)]
fn write_more(machine: &mut Machine, terms: &[Term], culprit: Term) -> Outcome {
    let most = most_words(machine);
    let written = machine.services[&TABLING]
        .writer
        .add(&machine.heap, terms, most);
    written.or_else(|refusal| refusal.error(machine, culprit))
}

/// Makes these the values of the moded arguments for a key.
fn put(
    machine: &mut Machine,
    id: TableId,
    (keys, values): (&[Term], &[Term]),
    culprit: Term,
) -> Exit {
    write(machine, keys, culprit)?;
    let key = machine.services[&TABLING].writer.words.len();
    write_more(machine, values, culprit)?;
    let Tabling {
        store,
        components,
        writer,
        ..
    } = &mut machine.services[&TABLING];
    let (table, words) = (&store.tables[id as usize], &writer.words[..]);
    let Status::Open(position) = table.status else {
        return Err(Stop::Fail);
    };
    let header = Header::new(words.len(), key, u64::from(writer.is_flat) * Header::FLAT);
    let done = match components.open[position as usize].find(table, &words[..key]) {
        Some(at) if same(table.answer(at), words) => Some(()),
        Some(at) => components.replace_answer(store, position, at, header, words),
        None => components
            .add_answer(store, position, header, words)
            .map(|_| ()),
    };
    charge(machine);
    machine.expect_room(done.is_some())?;
    Err(Stop::Fail)
}
