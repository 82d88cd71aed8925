//! Dynamic facts for threads, which read them without a turn.
//!
//! Once a program has threads, facts that are read more often than they change get an *edition*: a
//! copy that never changes, and that one store marks as stale. A machine adopts it in a turn, for one
//! goal of compiled code, and keeps it for as long as one of its searches may come back to it.

use std::sync::Arc;

use ferrolog_machine::generated::{Guess, bail_if};
use ferrolog_machine::{
    Atom, Barrier, Exit, Heap, Machine, Pattern, Retry, Roots, ServiceName, Stop, Term, headroom,
    probes, succeed_if,
};
use smallvec::SmallVec;

use super::clauses::Clauses;
use super::shared::block::{Block, Candidates};
use super::table::{DATABASE, Target, linked};
use super::views::{Staleness, VIEWS, reads_to_earn};
use crate::slots;

/// Specialised code leaves when it has outlived so many editions, so that they can be dropped.
const MOST_OUTLIVED: usize = 16;

pub(super) struct Edition {
    block: Block,
    staleness: Staleness,
    /// The most variables in a fact.
    variables: usize,
}

struct Adopted {
    edition: Arc<Edition>,
    /// The goal's reads of it, which earn it a view.
    reads: usize,
    /// The oldest choicepoint that reads it, unless that has gone since.
    oldest: Option<Barrier>,
}

/// The editions that one machine reads.
#[derive(Default)]
struct Editions {
    adopted: Vec<Option<Adopted>>,
    /// By the position of the goal among the program's linked predicates, the number of its latest.
    latest: Vec<Option<usize>>,
    /// How many have been replaced since the last review.
    outlived: usize,
    variables: Vec<Term>,
}

static EDITIONS: ServiceName<Editions, { slots::EDITIONS }> = ServiceName::new();

impl Roots for Editions {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let blocks = self.adopted.iter().flatten().map(|it| &it.edition.block);
        blocks
            .flat_map(|it| &it.facts)
            .for_each(|it| it.visit_atoms(visit));
    }
}

impl Editions {
    #[inline]
    fn current(&self, position: usize) -> Option<usize> {
        let number = (*self.latest.get(position)?)?;
        (!self.adopted[number].as_ref()?.edition.staleness.is_stale()).then_some(number)
    }

    fn adopt(&mut self, position: usize, edition: Arc<Edition>) -> usize {
        self.variables
            .resize(self.variables.len().max(edition.variables), Term::UNUSED);
        let free = self.adopted.iter().position(Option::is_none);
        let number = free.unwrap_or_else(|| {
            self.adopted.push(None);
            self.adopted.len() - 1
        });
        self.adopted[number] = Some(Adopted {
            edition,
            reads: 0,
            oldest: None,
        });
        self.latest
            .resize(self.latest.len().max(position + 1), None);
        self.outlived += usize::from(self.latest[position].replace(number).is_some());
        number
    }
}

impl Clauses {
    /// Counts a read in a turn, and gives the edition that the reads have earned.
    fn earned_edition(&mut self) -> Option<Arc<Edition>> {
        (self.rules() == 0 && !self.has_large && !self.activity.is_watched).then_some(())?;
        self.reading.reads += 1;
        if self.reading.edition.is_none() && self.reading.reads >= reads_to_earn(self.count()) {
            self.reading.reads = 0;
            let bytes = self.patterns().map(|it| size_of::<Pattern>() + it.bytes());
            headroom::claim(bytes.sum()).then_some(())?;
            let edition = Edition {
                block: Block::new(self.patterns().cloned().collect()),
                variables: self.patterns().map(Pattern::variables).max().unwrap_or(0),
                staleness: self.reading.staleness(),
            };
            self.reading.edition = Some(Arc::new(edition));
        }
        self.reading.edition.clone()
    }
}

/// The number of a goal's current edition. Without one it takes a turn, and may adopt one.
#[inline]
fn edition_for(machine: &mut Machine, position: usize) -> Option<usize> {
    machine.services[&EDITIONS].current(position).or_else(|| {
        let id = linked(machine, position);
        let entry = &mut machine.services[&DATABASE][id];
        (matches!(entry.target, Target::Clauses) && !entry.takes_detour).then_some(())?;
        let edition = entry.clauses.earned_edition()?;
        probes::count("facts from an edition");
        Some(machine.services[&EDITIONS].adopt(position, edition))
    })
}

/// Drops the editions that have been replaced and that no choicepoint needs. No specialised code may
/// be running.
pub(crate) fn review_editions(machine: &mut Machine) {
    if !machine.services.has(slots::EDITIONS) || machine.services[&EDITIONS].outlived == 0 {
        return;
    }
    machine.services[&EDITIONS].outlived = 0;
    for number in 0..machine.services[&EDITIONS].adopted.len() {
        if !is_searched(machine, number)
            && !machine.services[&EDITIONS].latest.contains(&Some(number))
        {
            machine.services[&EDITIONS].adopted[number] = None;
        }
    }
}

fn is_searched(machine: &Machine, number: usize) -> bool {
    let oldest = machine.services[&EDITIONS].adopted[number]
        .as_ref()
        .and_then(|it| it.oldest);
    oldest.is_some_and(|it| machine.still_has(it, &NEXT_FACT, Term::count(number)))
}

static NEXT_FACT: Retry = Retry {
    code: |machine, _, head, keyed, open, kind| {
        Search::from_terms([keyed, open, kind])
            .ok_or(Stop::Fail)?
            .answer(machine, head)
    },
    arity: 5,
};

/// A search of an edition.
#[derive(Clone)]
pub(super) struct Search {
    number: usize,
    candidates: Candidates,
}

impl Search {
    fn start(machine: &Machine, number: usize, arguments: &[Term]) -> Option<Search> {
        let block = &machine.services[&EDITIONS].adopted[number]
            .as_ref()?
            .edition
            .block;
        let candidates = block.open(&machine.heap, arguments);
        Some(Search { number, candidates })
    }

    /// For a goal of specialised code, given its position and given arguments; `None` without an edition.
    pub fn of_goal(
        machine: &mut Machine,
        goal: (usize, u64),
        arguments: &[Term],
    ) -> Guess<Option<Search>> {
        bail_if(machine.services[&EDITIONS].outlived > MOST_OUTLIVED)?;
        let Some(number) = edition_for(machine, goal.0) else {
            return Ok(None);
        };
        let (editions, views) = machine.services.both(&EDITIONS, &VIEWS);
        if let Some(Adopted { edition, reads, .. }) = &mut editions.adopted[number] {
            let facts = &edition.block.facts;
            *reads += 1;
            if *reads >= reads_to_earn(facts.len()) && views.groups(goal.0).is_none() {
                let staleness = edition.staleness.clone();
                views.add(
                    (&mut facts.iter(), facts.len()),
                    staleness,
                    goal,
                    arguments.len(),
                )?;
                *reads = 0;
            }
        }
        Ok(Search::start(machine, number, arguments))
    }

    /// The last is negative, unlike that of a cursor.
    pub fn terms(&self) -> [Term; 3] {
        let [keyed, open] = self.candidates.ranges();
        let kind = self.number << 8 | usize::from(self.candidates.index);
        [keyed, open, Term::int(!(kind as i64))]
    }

    /// The inverse of [`Search::terms`]; `None` for those of a cursor.
    #[inline(always)]
    pub fn from_terms([keyed, open, kind]: [Term; 3]) -> Option<Search> {
        let kind = usize::try_from(!kind.as_int()?).ok()?;
        let candidates = Candidates::from_ranges(kind as u8, [keyed, open]);
        Some(Search {
            number: kind >> 8,
            candidates,
        })
    }

    /// Moves on to the next fact whose keys agree with the arguments; false if there is none.
    fn has_more(&mut self, machine: &Machine, arguments: &[Term]) -> bool {
        let Some(adopted) = &machine.services[&EDITIONS].adopted[self.number] else {
            return false;
        };
        let (block, mut ahead) = (&adopted.edition.block, self.candidates.clone());
        while let Some(row) = block.take(&mut ahead) {
            if block.may_match(row, &machine.heap, arguments) {
                return true;
            }
            self.candidates = ahead.clone();
        }
        false
    }

    /// Moves past the next fact that `matches` accepts; false if there is none.
    #[inline]
    pub fn find(
        &mut self,
        machine: &mut Machine,
        mut matches: impl FnMut(&mut Heap, &Pattern, &mut [Term]) -> bool,
    ) -> bool {
        let Editions {
            adopted, variables, ..
        } = &mut machine.services[&EDITIONS];
        adopted[self.number].as_ref().is_some_and(|it| {
            let block = &it.edition.block;
            std::iter::from_fn(|| block.take(&mut self.candidates))
                .any(|row| matches(&mut machine.heap, &block.facts[row as usize], variables))
        })
    }

    /// Leaves the rest to backtracking, unless no later fact can match.
    pub fn push(mut self, machine: &mut Machine, head: Term) {
        if self.has_more(machine, machine.heap.args(head)) {
            let (is_first, [keyed, open, kind]) =
                (!is_searched(machine, self.number), self.terms());
            machine.push_choice(
                &NEXT_FACT,
                &[Term::count(self.number), head, keyed, open, kind],
            );
            let barrier = machine.barrier();
            if is_first && let Some(adopted) = &mut machine.services[&EDITIONS].adopted[self.number]
            {
                adopted.oldest = Some(barrier);
            }
        }
    }

    /// Tries the next fact, and leaves the others to backtracking.
    fn answer(mut self, machine: &mut Machine, head: Term) -> Exit {
        let arguments = SmallVec::<[Term; 8]>::from_slice(machine.heap.args(head));
        succeed_if(self.has_more(machine, &arguments))?;
        let (mut later, mut matches) = (self.clone(), false);
        later.find(machine, |_, _, _| true);
        later.push(machine, head);
        self.find(machine, |heap, fact, variables| {
            matches = heap.match_pattern(fact, &arguments, variables);
            true
        });
        succeed_if(matches)?;
        machine.proceed()
    }
}

/// Calls `program.linked[position]` on the registers; `None`, with nothing done, without an edition.
#[inline(never)]
pub(crate) fn call_edition(machine: &mut Machine, position: usize) -> Option<Exit> {
    let number = edition_for(machine, position)?;
    review_editions(machine);
    let functor = machine.program.linked[position].functor;
    let arguments = &machine.registers[..functor.arity as usize];
    let search = Search::start(machine, number, arguments)?;
    let head = machine.heap.new_compound(functor.name, arguments);
    Some(search.answer(machine, head))
}
