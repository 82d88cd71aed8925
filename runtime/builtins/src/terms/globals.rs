//! Global variables and flags, as SWI-Prolog names them.
//!
//! A variable is a term of one argument that backtracking never frees. Assignments change that
//! argument, on the trail or off it, and reading takes constant time.

use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::expect_atom;
use ferrolog_core::{errors, turns};
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{
    Atom, Machine, Outcome, Program, Roots, ServiceName, Stop, StoredTerm, Term, View, succeed_if,
};
use rustc_hash::FxHashMap;

use super::assignment::own_copy;

builtins! {
    /// Gives the global variable Name a copy of Value. Backtracking leaves it.
    effect "nb_setval" => nb_setval(name, value) reaches Database [BindsNothing];
    /// As `nb_setval/2`, without copying Value.
    effect "nb_linkval" => nb_linkval(name, value) [NeedsGeneralCode];
    /// Gives the global variable Name the term Value itself, until backtracking.
    effect "b_setval" => b_setval(name, value) [BindsNothing];
    /// Value is the value of the global variable Name.
    effect "nb_getval" => nb_getval(name, value);
    /// The same as `nb_getval/2`.
    effect "b_getval" => b_getval(name, value);
    /// The global variable Name has a value.
    effect "$is_global" => is_global(name) [BindsNothing, Safe];
    /// Name is a global variable with this Value.
    effect_generator "nb_current" => nb_current(name, value);
    /// Removes the global variable Name.
    effect "nb_delete" => nb_delete(name);
    /// Value is the value of the flag Key, which starts as 0.
    effect "get_flag" => get_flag(key, value);
    /// Gives the flag Key a number or an atom. Backtracking leaves it.
    effect "set_flag" => set_flag(key, value) [BindsNothing];
    /// The program has started a thread, and so shares its flags.
    effect "$shares_flags" => shares_flags() [BindsNothing, Safe];
    /// As `set_flag/2`, if the flag still has the value Expected.
    effect "$swap_flag" => swap_flag(key, expected, value) [BindsNothing];
}

use self::nb_getval as b_getval;

/// The value of a variable whose first assignment has been undone.
const NO_VALUE: Term = atom!("$no_value").term();

/// Each family of predicates has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    Swi,
    Gnu,
    Flag,
}

/// The global variables and flags.
static GLOBALS: ServiceName<Globals, { ferrolog_core::slots::PRIVATE_ABOVE }> = ServiceName::new();

/// The term that holds each variable.
#[derive(Default)]
pub struct Globals {
    /// For each family, by the number of an atom that the program was built with: a slot, or zero.
    slots: [Vec<u32>; 3],
    /// By any name: an atom, an integer or a functor word. Slot 1 is the first holder.
    by_name: FxHashMap<(Family, Term), u32>,
    holders: Vec<Term>,
    vacant: Vec<u32>,
}

impl Roots for Globals {
    fn visit_terms(&mut self, visit: &mut dyn FnMut(&mut Term)) {
        self.holders.iter_mut().for_each(visit);
    }

    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let names = self.by_name.keys().filter_map(|(_, name)| name.as_atom());
        names.for_each(visit);
    }
}

impl Globals {
    #[inline(always)]
    fn in_slot(&self, family: Family, name: Term) -> Option<Term> {
        let slot = self.slots[family as usize].get(own_number(name)?)?;
        self.holders.get((*slot as usize).wrapping_sub(1)).copied()
    }

    #[inline(never)]
    fn by_name(&self, family: Family, name: Term) -> Option<Term> {
        self.by_name
            .get(&(family, name))
            .map(|&slot| self.holders[slot as usize - 1])
    }

    fn set_slot(&mut self, family: Family, name: Term, slot: u32, program: &Program) {
        let (slots, end) = (
            &mut self.slots[family as usize],
            Atom::FIRST_OF_PROGRAM as usize + program.atoms.len(),
        );
        if let Some(number) = own_number(name).filter(|&it| it < end) {
            slots.resize(slots.len().max(number + 1), 0);
            slots[number] = slot;
        }
    }
}

/// The number of an atom. That of a functor word is too large for any.
#[inline(always)]
fn own_number(name: Term) -> Option<usize> {
    name.is_atom().then(|| name.to_count())
}

/// The term whose argument is the variable's value, if it was ever assigned.
#[inline(always)]
pub(super) fn find_holder(machine: &Machine, family: Family, name: Term) -> Option<Term> {
    let globals = &machine.services[&GLOBALS];
    globals
        .in_slot(family, name)
        .or_else(|| globals.by_name(family, name))
}

/// For specialised code: the value of a variable or a flag, unless reading it is an error.
#[inline(always)]
pub fn value_in(machine: &Machine, family: Family, name: Term) -> Option<Term> {
    let is_name = name.is_atom() || family == Family::Flag && name.is_int();
    match find_holder(machine, family, is_name.then_some(name)?) {
        Some(holder) => Some(machine.heap.args(holder)[0])
            .filter(|&it| it != NO_VALUE || family == Family::Flag),
        None => (family == Family::Flag && !turns::has_begun(machine)).then_some(Term::int(0)),
    }
}

/// For specialised code: assigns for good, if the value is a word and the variable has a slot.
#[inline(always)]
pub fn assign_word(machine: &mut Machine, family: Family, name: Term, value: Term) -> bool {
    let holder = machine.services[&GLOBALS]
        .in_slot(family, name)
        .filter(|_| value.both_are_words(value));
    holder
        .map(|holder| machine.heap.set_arg_for_good(holder, 0, value))
        .is_some()
}

/// The term whose argument is the variable's value, made with `initial` if there is none.
#[inline]
pub(super) fn holder(
    machine: &mut Machine,
    family: Family,
    name: Term,
    initial: Term,
) -> Outcome<Term> {
    if let Some(holder) = find_holder(machine, family, name) {
        return Ok(holder);
    }
    let globals = &mut machine.services[&GLOBALS];
    let has_room = globals.by_name.make_room(1) && globals.holders.make_room(1);
    machine.expect_room(has_room)?;
    let holder = machine.heap.new_compound(atom!("$global"), &[initial]);
    machine.heap.keep_terms();
    let globals = &mut machine.services[&GLOBALS];
    let slot = globals.vacant.pop().unwrap_or_else(|| {
        globals.holders.push(holder);
        globals.holders.len() as u32
    });
    globals.holders[slot as usize - 1] = holder;
    globals.by_name.insert((family, name), slot);
    globals.set_slot(family, name, slot, machine.program);
    Ok(holder)
}

#[inline]
fn named_holder(machine: &mut Machine, name: Term) -> Outcome<Term> {
    expect_atom(machine, name)?;
    holder(machine, Family::Swi, name, NO_VALUE)
}

fn nb_setval(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    let copy = own_copy(machine, value)?;
    nb_linkval(machine, name, copy)
}

fn nb_linkval(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    let holder = named_holder(machine, name)?;
    machine.heap.set_arg_for_good(holder, 0, value);
    Ok(())
}

fn b_setval(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    let holder = named_holder(machine, name)?;
    machine.heap.set_arg(holder, 0, value);
    Ok(())
}

#[inline]
fn value_of(machine: &Machine, name: Term) -> Option<Term> {
    let holder = find_holder(machine, Family::Swi, name)?;
    Some(machine.heap.arg(holder, 0)).filter(|&value| value != NO_VALUE)
}

fn nb_getval(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    expect_atom(machine, name)?;
    match value_of(machine, name) {
        Some(found) => machine.unify(value, found),
        None => Err(errors::existence_error(machine, atom!("variable"), name)),
    }
}

fn is_global(machine: &mut Machine, name: Term) -> Outcome {
    expect_atom(machine, name)?;
    value_of(machine, name).map(drop).ok_or(Stop::Fail)
}

fn nb_current(machine: &mut Machine, name: Term, value: Term) -> Outcome<Listed> {
    if !name.is_var() {
        let held = value_of(machine, name).ok_or(Stop::Fail)?;
        return each_of(machine, value, &[held]);
    }
    let count = machine.services[&GLOBALS].by_name.len();
    machine.reserve_words(4 * count)?;
    machine.expect_space(4 * count * size_of::<Term>())?;
    let keys = machine.services[&GLOBALS].by_name.keys();
    let mut names: Vec<Term> = keys
        .filter(|key| key.0 == Family::Swi)
        .map(|key| key.1)
        .collect();
    names.sort_by(|&left, &right| machine.compare(left, right));
    let mut pairs = Vec::new();
    for name in names {
        if let Some(value) = value_of(machine, name) {
            pairs.push(machine.heap.new_cons(name, value));
        }
    }
    let pattern = machine.heap.new_cons(name, value);
    each_of(machine, pattern, &pairs)
}

fn nb_delete(machine: &mut Machine, name: Term) -> Outcome {
    expect_atom(machine, name)?;
    let globals = &mut machine.services[&GLOBALS];
    if let Some(slot) = globals.by_name.remove(&(Family::Swi, name)) {
        globals.holders[slot as usize - 1] = Term::NIL;
        globals.vacant.push(slot);
        globals.set_slot(Family::Swi, name, 0, machine.program);
    }
    Ok(())
}

/// The flags, once there are threads.
#[derive(Default)]
struct SharedFlags(FxHashMap<Term, StoredTerm>);

static SHARED_FLAGS: ServiceName<SharedFlags, { ferrolog_core::slots::SHARED_FLAGS }> =
    ServiceName::new();

impl Roots for SharedFlags {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        for (name, value) in &self.0 {
            name.as_atom().into_iter().for_each(&mut *visit);
            value.visit_atoms(visit);
        }
    }
}

/// Moves the machine's flags to where other threads can see them.
pub(crate) fn share_flags(machine: &mut Machine) -> Outcome {
    let globals = &machine.services[&GLOBALS];
    let flags = globals.by_name.keys().filter(|it| it.0 == Family::Flag);
    for name in Vec::from_iter(flags.map(|it| it.1)) {
        let holder = find_holder(machine, Family::Flag, name).ok_or(Stop::Fail)?;
        let stored = machine.store(machine.heap.arg(holder, 0))?;
        machine.services[&SHARED_FLAGS].0.insert(name, stored);
    }
    let globals = &mut machine.services[&GLOBALS];
    globals.by_name.retain(|key, _| key.0 != Family::Flag);
    globals.slots[Family::Flag as usize].clear();
    Ok(())
}

fn shares_flags(machine: &mut Machine) -> Outcome {
    succeed_if(turns::has_begun(machine))
}

fn swap_flag(machine: &mut Machine, key: Term, expected: Term, value: Term) -> Outcome {
    get_flag(machine, key, expected)?;
    set_flag(machine, key, value)
}

fn flag_name(machine: &mut Machine, key: Term) -> Outcome<Term> {
    match machine.heap.view(key) {
        View::Atom(_) | View::Int(_) => Ok(key),
        View::Compound(functor) => Ok(functor.word()),
        _ => Err(errors::expected(machine, atom!("key"), key)),
    }
}

fn get_flag(machine: &mut Machine, key: Term, value: Term) -> Outcome {
    let name = flag_name(machine, key)?;
    if turns::has_begun(machine)
        && let Some(stored) = machine.services[&SHARED_FLAGS].0.get(&name).cloned()
    {
        let found = machine.load(&stored)?;
        return machine.unify(value, found);
    }
    let holder = find_holder(machine, Family::Flag, name);
    machine.unify(
        value,
        holder.map_or(Term::int(0), |holder| machine.heap.arg(holder, 0)),
    )
}

fn set_flag(machine: &mut Machine, key: Term, value: Term) -> Outcome {
    let name = flag_name(machine, key)?;
    if let View::Var | View::Compound(_) | View::String = machine.heap.view(value) {
        return Err(errors::expected(machine, atom!("flag_value"), value));
    }
    if turns::has_begun(machine) {
        let stored = machine.store(value)?;
        machine.services[&SHARED_FLAGS].0.insert(name, stored);
        return Ok(());
    }
    let holder = holder(machine, Family::Flag, name, Term::int(0))?;
    machine.heap.set_arg_for_good(holder, 0, value);
    Ok(())
}
