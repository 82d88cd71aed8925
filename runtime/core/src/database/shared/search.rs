//! Calling, reading and retracting the facts behind a bridge.

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Exit, Machine, Outcome, Retry, Stop, Term};

use super::block::Candidates;
use crate::database::changes::account;
use crate::database::table::DATABASE;

builtins! {
    /// Head matches a fact that this engine shares by a Bridge, and had in a Generation.
    control "$shared_facts" => shared_facts(bridge, generation, head);
}

/// What the note of a retracted fact costs.
const NOTE_BYTES: usize = 32;

/// A search that has begun.
struct Search {
    bridge: usize,
    generation: u64,
    retracts: bool,
    candidates: Candidates,
}

static NEXT_FACT: Retry = Retry {
    code: |machine, head, kind, generation, keyed, open| {
        let search = Search {
            bridge: kind.to_count() >> 9,
            generation: generation.to_count() as u64,
            retracts: kind.to_count() >> 8 & 1 == 1,
            candidates: Candidates::from_ranges(kind.to_count() as u8, [keyed, open]),
        };
        search.answer(machine, head)
    },
    arity: 5,
};

/// Tells the body of a clause, if it is a bridge's, in which generation its predicate was called.
#[inline]
pub(crate) fn date_bridge(machine: &mut Machine, body: Term, generation: u64) {
    if let Some([_, date, _]) = machine.heap.as_compound(body, atom!("$shared_facts")) {
        machine.heap.unify(date, Term::count(generation as usize));
    }
}

fn shared_facts(machine: &mut Machine, bridge: Term, generation: Term, head: Term) -> Exit {
    let database = &machine.services[&DATABASE];
    let number = bridge.as_int().ok_or(Stop::Fail)? as usize;
    let predicate = &database[database
        .shared
        .bridges
        .get(number)
        .ok_or(Stop::Fail)?
        .predicate];
    if machine.heap.functor(head) != Some(predicate.functor) {
        return Err(Stop::Fail);
    }
    let generation = generation
        .as_int()
        .map_or(predicate.clauses.generation, |it| it as u64);
    search(machine, number, generation, head, false)
}

/// Succeeds for each fact that unifies with the arguments of a head.
pub(in crate::database) fn search(
    machine: &mut Machine,
    bridge: usize,
    generation: u64,
    head: Term,
    retracts: bool,
) -> Exit {
    Search::start(machine, bridge, generation, head, retracts).answer(machine, head)
}

pub(in crate::database) fn retract_matching(
    machine: &mut Machine,
    bridge: usize,
    head: Term,
) -> Outcome {
    let (mut search, mark) = (
        Search::start(machine, bridge, u64::MAX, head, true),
        machine.heap.mark(),
    );
    while let Some(row) = search.next(machine, head) {
        let matches = search.unify(machine, row, head)?;
        machine.heap.undo(mark);
        if matches {
            search.retract(machine, row)?;
        }
    }
    Ok(())
}

/// Copies of the facts that are left.
pub(in crate::database) fn facts_of(machine: &mut Machine, bridge: usize) -> Outcome<Vec<Term>> {
    let database = &machine.services[&DATABASE];
    let found = &database.shared.bridges[bridge];
    let (functor, count) = (database[found.predicate].functor, found.block.facts.len());
    machine.expect_space(count * 160)?;
    let (mut facts, any) = (Vec::new(), machine.heap.new_skeleton(functor));
    let mut search = Search::start(machine, bridge, u64::MAX, any, false);
    while let Some(row) = search.next(machine, any) {
        machine.reserve_words(functor.arity as usize + 1)?;
        let head = machine.heap.new_skeleton(functor);
        search.unify(machine, row, head)?;
        facts.push(head);
    }
    Ok(facts)
}

impl Search {
    fn start(
        machine: &Machine,
        bridge: usize,
        generation: u64,
        head: Term,
        retracts: bool,
    ) -> Search {
        let block = &machine.services[&DATABASE].shared.bridges[bridge].block;
        let candidates = block.open(&machine.heap, machine.heap.args(head));
        Search {
            bridge,
            generation,
            retracts,
            candidates,
        }
    }

    /// Takes the next row that may match.
    fn next(&mut self, machine: &Machine, head: Term) -> Option<u32> {
        let bridge = &machine.services[&DATABASE].shared.bridges[self.bridge];
        let (heap, arguments) = (&machine.heap, machine.heap.args(head));
        std::iter::from_fn(|| bridge.block.take(&mut self.candidates)).find(|&row| {
            bridge.block.may_match(row, heap, arguments) && bridge.has(row, self.generation)
        })
    }

    fn unify(&self, machine: &mut Machine, row: u32, head: Term) -> Outcome<bool> {
        let (database, heap) = (&mut machine.services[&DATABASE], &mut machine.heap);
        let fact = &database.shared.bridges[self.bridge].block.facts[row as usize];
        if !heap.try_reserve(fact.bytes() / size_of::<Term>()) {
            return Err(machine.out_of_memory());
        }
        let arguments = smallvec::SmallVec::<[Term; 8]>::from_slice(heap.args(head));
        Ok(heap.match_pattern(fact, &arguments, &mut database.variables))
    }

    fn retract(&self, machine: &mut Machine, row: u32) -> Outcome {
        let database = &mut machine.services[&DATABASE];
        let bridge = &mut database.shared.bridges[self.bridge];
        if bridge.retracted.contains_key(&row) {
            return Ok(());
        } else if !bridge.retracted.make_room(1) {
            return Err(machine.out_of_memory());
        }
        let predicate = bridge.predicate;
        let clauses = database.for_changing(predicate).0;
        clauses.start_generation();
        let generation = clauses.generation;
        database.shared.bridges[self.bridge]
            .retracted
            .insert(row, generation);
        account(machine, NOTE_BYTES, 0);
        Ok(())
    }

    /// It looks ahead before it binds, so the last fact that may match leaves no choicepoint.
    fn answer(mut self, machine: &mut Machine, head: Term) -> Exit {
        let (mark, mut next) = (machine.heap.mark(), self.next(machine, head));
        loop {
            let row = next.ok_or(Stop::Fail)?;
            let (index, [keyed, open]) = (self.candidates.index, self.candidates.ranges());
            next = self.next(machine, head);
            if !self.unify(machine, row, head)? {
                machine.heap.undo(mark);
                continue;
            }
            if next.is_some() {
                let kind = Term::count(
                    self.bridge << 9 | usize::from(self.retracts) << 8 | usize::from(index),
                );
                let generation = Term::count(self.generation as usize);
                machine.push_choice_at(&NEXT_FACT, mark, &[head, kind, generation, keyed, open]);
            }
            if self.retracts {
                self.retract(machine, row)?;
            }
            return machine.proceed();
        }
    }
}
