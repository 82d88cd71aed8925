//! Threads, message queues and mutexes.
//!
//! Their records are a shared service, so they need no lock of their own. No built-in here blocks
//! but `'$await'/1`: one that cannot go on asks to be woken and fails, and the library tries again.

pub mod mutexes;
pub mod queues;
pub mod running;

use std::collections::BTreeMap;

use ferrolog_core::errors;
use ferrolog_machine::{Atom, Machine, Outcome, Roots, ServiceName, Term};

static THREADS: ServiceName<Threads, { ferrolog_core::slots::THREADS }> = ServiceName::new();

struct Threads {
    threads: Registry<running::Thread>,
    /// That of a thread has the thread's number.
    queues: Registry<queues::Queue>,
    mutexes: Registry<mutexes::Mutex>,
    /// The last number of a queue or a mutex, past those of all threads.
    made: u64,
}

impl Default for Threads {
    fn default() -> Threads {
        let mut all = Threads {
            threads: Registry::new(atom!("thread"), atom!("$thread")),
            queues: Registry::new(atom!("message_queue"), atom!("$queue")),
            mutexes: Registry::new(atom!("mutex"), atom!("$mutex")),
            made: u32::MAX.into(),
        };
        all.threads.add(0, Some(atom!("main")), Default::default());
        all.queues.add(0, Some(atom!("main")), Default::default());
        all
    }
}

impl Threads {
    fn new_number(&mut self) -> u64 {
        self.made += 1;
        self.made
    }
}

impl Roots for Threads {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let aliases = [
            &self.threads.aliases,
            &self.queues.aliases,
            &self.mutexes.aliases,
        ];
        aliases
            .into_iter()
            .flat_map(BTreeMap::keys)
            .for_each(|&it| visit(it));
        self.threads.all().for_each(|it| it.visit_atoms(visit));
        self.queues.all().for_each(|it| it.visit_atoms(visit));
    }
}

/// Things of one kind, each known by a term around its number, or by an alias.
struct Registry<T> {
    kind: Atom,
    handle: Atom,
    entries: BTreeMap<u64, (Option<Atom>, T)>,
    aliases: BTreeMap<Atom, u64>,
}

impl<T> Registry<T> {
    fn new(kind: Atom, handle: Atom) -> Self {
        let (entries, aliases) = Default::default();
        Registry {
            kind,
            handle,
            entries,
            aliases,
        }
    }

    fn add(&mut self, number: u64, alias: Option<Atom>, thing: T) {
        self.aliases.extend(alias.map(|it| (it, number)));
        self.entries.insert(number, (alias, thing));
    }

    fn remove(&mut self, number: u64) -> Option<T> {
        let (alias, thing) = self.entries.remove(&number)?;
        alias.map(|it| self.aliases.remove(&it));
        Some(thing)
    }

    fn get(&mut self, number: u64) -> Option<&mut T> {
        self.entries.get_mut(&number).map(|it| &mut it.1)
    }

    fn all(&self) -> impl Iterator<Item = &T> {
        self.entries.values().map(|it| &it.1)
    }
}

type Kind<T> = fn(&mut Threads) -> &mut Registry<T>;

/// The number of the thing that a term names.
fn expect<T>(machine: &mut Machine, of: Kind<T>, name: Term) -> Outcome<u64> {
    let registry = of(&mut machine.services[&THREADS]);
    let (kind, parts) = (
        registry.kind,
        machine.heap.as_compound(name, registry.handle),
    );
    let number = match (name.as_atom(), parts.and_then(|[it]| it.as_int())) {
        (Some(alias), _) => registry.aliases.get(&alias).copied(),
        (_, Some(number)) => Some(number as u64).filter(|it| registry.entries.contains_key(it)),
        _ => return Err(errors::expected(machine, kind, name)),
    };
    number.ok_or_else(|| errors::existence_error(machine, kind, name))
}

/// The alias, or else the handle.
fn name_of<T>(machine: &mut Machine, of: Kind<T>, number: u64) -> Term {
    let registry = of(&mut machine.services[&THREADS]);
    match registry.entries.get(&number).and_then(|it| it.0) {
        Some(alias) => alias.term(),
        None => (machine.heap).new_compound(registry.handle, &[Term::int(number as i64)]),
    }
}

/// The alias for a new thing, unless its name is unbound.
fn new_alias<T>(machine: &mut Machine, of: Kind<T>, name: Term) -> Outcome<Option<Atom>> {
    let registry = of(&mut machine.services[&THREADS]);
    let kind = registry.kind;
    match name.as_atom() {
        Some(alias) if registry.aliases.contains_key(&alias) => Err(errors::permission_error(
            machine,
            atom!("create"),
            kind,
            name,
        )),
        None if !name.is_var() => Err(errors::uninstantiation_error(machine, name)),
        alias => Ok(alias),
    }
}

/// The threads that are to be woken when something changes.
#[derive(Default)]
struct Waiters(Vec<u32>);

impl Waiters {
    fn add(&mut self, thread: u32) {
        if !self.0.contains(&thread) {
            self.0.push(thread);
        }
    }

    fn wake(self, machine: &Machine) {
        for thread in self.0 {
            ferrolog_core::turns::wake(machine, thread);
        }
    }
}
