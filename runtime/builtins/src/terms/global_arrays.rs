//! Global variables and arrays, as GNU Prolog names them.
//!
//! A variable or an element holds a constant, `'$copy'(Term)`, `'$link'(Term)`, or
//! `'$array'(Elements, Growth)`. Elements is a compound term. Growth is `[]` for an array of
//! fixed size, else `[Initial]`, the value of the elements that an index past the end adds.

use ferrolog_core::arguments::expect_list;
use ferrolog_core::errors;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term, View, succeed_if};

use super::assignment::{expect_changeable, own_copy};
use super::globals::{Family, holder};
use super::structure::reserve_compound;
use super::{build_list, expect_integer_or_variable, expect_natural};

builtins! {
    /// Gives the variable or element Name a copy of Value, or the array that a `g_array`,
    /// `g_array_extend` or `g_array_auto` term describes. Backtracking leaves it.
    effect "g_assign" => g_assign(name, value) reaches Database [BindsNothing, SelectsPart];
    /// As `g_assign/2`, until backtracking.
    effect "g_assignb" => g_assignb(name, value) [SelectsPart];
    /// As `g_assignb/2`, without copying Value.
    effect "g_link" => g_link(name, value) [SelectsPart];
    /// Value is the value of the variable or element Name, which starts as 0.
    effect "g_read" => g_read(name, value) [SelectsPart];
    /// Name holds an array of Size elements.
    effect "g_array_size" => g_array_size(name, size) [SelectsPart];
    /// Adds 1 to the integer in Name.
    effect "g_inc" => g_inc(name) [SelectsPart];
    /// Adds 1 to the integer in Name, giving New.
    effect "g_inc" => g_inc_new(name, new) [SelectsPart];
    /// Adds 1 to the integer Old in Name.
    effect "g_inco" => g_inc_old(name, old) [SelectsPart];
    /// Adds 1 to the integer Old in Name, giving New.
    effect "g_inc" => g_inc_old_new(name, old, new) [SelectsPart];
    /// Takes 1 from the integer in Name.
    effect "g_dec" => g_dec(name) [SelectsPart];
    /// Takes 1 from the integer in Name, giving New.
    effect "g_dec" => g_dec_new(name, new) [SelectsPart];
    /// Takes 1 from the integer Old in Name.
    effect "g_deco" => g_dec_old(name, old) [SelectsPart];
    /// Takes 1 from the integer Old in Name, giving New.
    effect "g_dec" => g_dec_old_new(name, old, new) [SelectsPart];
    /// Sets a bit of the integer in Name. Bit is taken modulo 61.
    effect "g_set_bit" => g_set_bit(name, bit) [SelectsPart];
    /// Clears a bit of the integer in Name.
    effect "g_reset_bit" => g_reset_bit(name, bit) [SelectsPart];
    /// A bit of the integer in Name is set.
    effect "g_test_set_bit" => g_test_set_bit(name, bit) [SelectsPart];
    /// A bit of the integer in Name is clear.
    effect "g_test_reset_bit" => g_test_reset_bit(name, bit) [SelectsPart];
}

/// How deeply arrays, and names within names, may nest. It bounds the recursion here.
const DEEPEST_NESTING: usize = 64;
const INTEGER_BITS: usize = 61;
const ZERO: Term = Term::int(0);

/// The argument that a name stands for.
#[derive(Clone, Copy)]
struct Place {
    term: Term,
    position: usize,
    /// It is inside a value, where an argument selector leads, and so holds a plain term.
    is_selected: bool,
}

impl Place {
    fn whole(term: Term, position: usize) -> Place {
        Place {
            term,
            position,
            is_selected: false,
        }
    }

    #[inline]
    fn content(self, machine: &Machine) -> Term {
        machine.heap.arg(self.term, self.position)
    }

    /// The elements and growth of the array that it holds.
    #[inline]
    fn array(self, machine: &Machine) -> Option<[Term; 2]> {
        let array = machine
            .heap
            .as_compound(self.content(machine), atom!("$array"));
        array.filter(|_| !self.is_selected)
    }

    /// The term that it holds, not copied; none for an array.
    #[inline]
    fn value(self, machine: &Machine) -> Option<Term> {
        let content = self.content(machine);
        if self.is_selected || !content.is_compound() {
            return Some(content);
        }
        self.array(machine)
            .is_none()
            .then(|| machine.heap.arg(content, 0))
    }
}

fn deeper(machine: &mut Machine, depth: usize) -> Outcome<usize> {
    if depth == DEEPEST_NESTING {
        return Err(errors::representation_error(machine, atom!("g_nesting")));
    }
    Ok(depth + 1)
}

fn locate(machine: &mut Machine, name: Term, depth: usize) -> Outcome<Place> {
    let Some(functor) = machine.heap.functor(name) else {
        return Err(errors::expected(machine, atom!("callable"), name));
    };
    if functor == functor!("-", 2) {
        return select_argument(machine, name, depth);
    }
    let mut place = Place::whole(holder(machine, Family::Gnu, functor.name.term(), ZERO)?, 0);
    for position in 0..functor.arity as usize {
        let index = index_value(machine, machine.heap.arg(name, position), depth)?;
        let element = element(machine, place, index)?;
        place =
            element.ok_or_else(|| errors::domain_error(machine, atom!("g_array_index"), name))?;
    }
    Ok(place)
}

/// An integer, or the name of a variable that holds one.
#[inline]
fn index_value(machine: &mut Machine, index: Term, depth: usize) -> Outcome<Option<usize>> {
    let mut value = Some(index);
    if !index.is_int() {
        let depth = deeper(machine, depth)?;
        value = locate(machine, index, depth)?.value(machine);
    }
    match value.and_then(Term::as_int) {
        Some(value) => Ok(usize::try_from(value).ok()),
        None => Err(errors::type_error(machine, atom!("integer"), index)),
    }
}

fn element(machine: &mut Machine, place: Place, index: Option<usize>) -> Outcome<Option<Place>> {
    let (Some([mut elements, growth]), Some(index)) = (place.array(machine), index) else {
        return Ok(None);
    };
    if index >= machine.heap.args(elements).len() {
        let Some((initial, _)) = machine.heap.as_cons(growth) else {
            return Ok(None);
        };
        machine.expect_space(size_of_val(machine.heap.args(elements)))?;
        let kept = machine.heap.args(elements).to_vec();
        let size = (index + 1).next_power_of_two();
        elements = new_elements(machine, kept, size, |machine, _| {
            new_content(machine, initial, None, false, 0)
        })?;
        machine
            .heap
            .set_arg_for_good(place.content(machine), 0, elements);
    }
    Ok(Some(Place::whole(elements, index)))
}

fn select_argument(machine: &mut Machine, name: Term, depth: usize) -> Outcome<Place> {
    let depth = deeper(machine, depth)?;
    let whole = locate(machine, machine.heap.arg(name, 0), depth)?.value(machine);
    let number = index_value(machine, machine.heap.arg(name, 1), depth)?;
    let heap = &machine.heap;
    let selected = || {
        let (mut term, mut position) = (whole?, number?.checked_sub(1)?);
        if term.is_list_cell() {
            (position < heap.skip_list(term).0).then_some(())?;
            for _ in 0..std::mem::take(&mut position) {
                term = heap.arg(term, 1);
            }
        }
        (position < heap.args(term).len()).then_some(Place {
            term,
            position,
            is_selected: true,
        })
    };
    selected().ok_or_else(|| errors::domain_error(machine, atom!("g_argument_selector"), name))
}

/// What a place holds once `value` is assigned to it. `old` is the array that it holds now.
fn new_content(
    machine: &mut Machine,
    value: Term,
    old: Option<[Term; 2]>,
    link: bool,
    depth: usize,
) -> Outcome<Term> {
    match machine.heap.view(value) {
        View::Compound(functor) if functor.arity <= 2 && describes_array(functor.name) => {
            let depth = deeper(machine, depth)?;
            new_array(machine, value, functor.name, old, link, depth)
        }
        View::Compound(_) | View::Var if link => {
            Ok(machine.heap.new_compound(atom!("$link"), &[value]))
        }
        View::Compound(_) | View::Var => {
            let copy = own_copy(machine, value)?;
            Ok(machine.heap.new_compound(atom!("$copy"), &[copy]))
        }
        _ => Ok(value),
    }
}

fn describes_array(name: Atom) -> bool {
    matches!(
        name,
        atom!("g_array") | atom!("g_array_extend") | atom!("g_array_auto")
    )
}

fn new_array(
    machine: &mut Machine,
    description: Term,
    kind: Atom,
    old: Option<[Term; 2]>,
    link: bool,
    depth: usize,
) -> Outcome<Term> {
    let first = machine.heap.arg(description, 0);
    let has_initial = machine.heap.args(description).len() == 2;
    let initial = if has_initial {
        machine.heap.arg(description, 1)
    } else {
        ZERO
    };
    let listed = if first.is_list_cell() && !has_initial {
        expect_list(machine, first)?
    } else {
        Vec::new()
    };
    let size = first
        .as_int()
        .map_or(listed.len(), |size| size.max(0) as usize);
    if size == 0 {
        return Err(errors::domain_error(
            machine,
            atom!("g_array_index"),
            description,
        ));
    }
    let (mut kept, mut growth) = (Vec::new(), Term::NIL);
    if let (atom!("g_array_extend"), Some([elements, old_growth])) = (kind, old) {
        kept.extend(machine.heap.args(elements).iter().take(size));
        growth = old_growth;
    } else if kind == atom!("g_array_auto") {
        let copy = own_copy(machine, initial)?;
        growth = machine.heap.new_list(&[copy]);
    }
    let elements = new_elements(machine, kept, size, |machine, index| {
        new_content(
            machine,
            *listed.get(index).unwrap_or(&initial),
            None,
            link,
            depth,
        )
    })?;
    Ok(machine
        .heap
        .new_compound(atom!("$array"), &[elements, growth]))
}

fn new_elements(
    machine: &mut Machine,
    mut contents: Vec<Term>,
    size: usize,
    content: impl Fn(&mut Machine, usize) -> Outcome<Term>,
) -> Outcome<Term> {
    let start = machine.heap.bytes();
    machine.reserve_words(size)?;
    machine.expect_room(contents.make_room(size - contents.len()))?;
    for index in contents.len()..size {
        contents.push(content(machine, index)?);
        if machine.heap.bytes() - start > machine.memory_limit {
            return Err(machine.out_of_memory());
        }
    }
    let functor = reserve_compound(machine, atom!("$elements"), size)?;
    Ok(machine.heap.new_compound(functor.name, &contents))
}

fn read(machine: &mut Machine, place: Place, depth: usize) -> Outcome<Term> {
    if let Some(value) = place.value(machine) {
        let link = machine
            .heap
            .as_compound::<1>(place.content(machine), atom!("$link"));
        let is_link = link.is_some() && !place.is_selected;
        return if is_link {
            Ok(value)
        } else {
            own_copy(machine, value)
        };
    }
    let depth = deeper(machine, depth)?;
    let elements = machine.heap.arg(place.content(machine), 0);
    let values = (0..machine.heap.args(elements).len())
        .map(|position| read(machine, Place::whole(elements, position), depth))
        .collect::<Outcome<Vec<Term>>>()?;
    let list = build_list(machine, &values, Term::NIL)?;
    Ok(machine.heap.new_compound(atom!("g_array"), &[list]))
}

#[inline]
fn store(machine: &mut Machine, place: Place, content: Term) -> Outcome {
    expect_changeable(machine, place.term)?;
    machine
        .heap
        .set_arg_for_good(place.term, place.position, content);
    Ok(())
}

fn g_assign(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    let place = locate(machine, name, 0)?;
    let content = if place.is_selected || !(value.is_var() || value.is_compound()) {
        own_copy(machine, value)?
    } else {
        new_content(machine, value, place.array(machine), false, 0)?
    };
    store(machine, place, content)
}

fn g_assignb(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    assign_until_backtracking(machine, name, value, false)
}

fn g_link(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    assign_until_backtracking(machine, name, value, true)
}

fn assign_until_backtracking(
    machine: &mut Machine,
    name: Term,
    value: Term,
    link: bool,
) -> Outcome {
    let place = locate(machine, name, 0)?;
    if place.is_selected {
        return Err(errors::domain_error(
            machine,
            atom!("g_argument_selector"),
            name,
        ));
    }
    let content = new_content(machine, value, place.array(machine), link, 0)?;
    machine.heap.set_arg(place.term, place.position, content);
    Ok(())
}

fn g_read(machine: &mut Machine, name: Term, value: Term) -> Outcome {
    let place = locate(machine, name, 0)?;
    let content = place.content(machine);
    let found = if content.is_int() {
        content
    } else {
        read(machine, place, 0)?
    };
    machine.unify(value, found)
}

fn g_array_size(machine: &mut Machine, name: Term, size: Term) -> Outcome {
    let place = locate(machine, name, 0)?;
    expect_integer_or_variable(machine, size)?;
    let [elements, _] = place.array(machine).ok_or(Stop::Fail)?;
    machine.unify(size, Term::count(machine.heap.args(elements).len()))
}

/// The place that a name stands for, and the integer of any size that it must hold.
fn integer_place(machine: &mut Machine, name: Term) -> Outcome<(Place, Term)> {
    let place = locate(machine, name, 0)?;
    let value = place.value(machine).unwrap_or(atom!("g_array").term());
    match machine.heap.view(value) {
        View::Int(_) | View::BigInt => Ok((place, value)),
        _ => Err(errors::type_error(machine, atom!("integer"), value)),
    }
}

fn add(
    machine: &mut Machine,
    name: Term,
    step: i64,
    old: Option<Term>,
    new: Option<Term>,
) -> Outcome {
    for output in [old, new].into_iter().flatten() {
        expect_integer_or_variable(machine, output)?;
    }
    let (place, before) = integer_place(machine, name)?;
    old.map_or(Ok(()), |old| machine.unify(old, before))?;
    let after = match before.as_int() {
        Some(small) => machine.heap.new_integer(small + step),
        None => {
            let sum = machine.heap.big_integer(before).unwrap_or_default() + step;
            machine.heap.new_big_integer(&sum)
        }
    };
    store(machine, place, after)?;
    new.map_or(Ok(()), |new| machine.unify(new, after))
}

fn g_inc(machine: &mut Machine, name: Term) -> Outcome {
    add(machine, name, 1, None, None)
}

fn g_inc_new(machine: &mut Machine, name: Term, new: Term) -> Outcome {
    add(machine, name, 1, None, Some(new))
}

fn g_inc_old(machine: &mut Machine, name: Term, old: Term) -> Outcome {
    add(machine, name, 1, Some(old), None)
}

fn g_inc_old_new(machine: &mut Machine, name: Term, old: Term, new: Term) -> Outcome {
    add(machine, name, 1, Some(old), Some(new))
}

fn g_dec(machine: &mut Machine, name: Term) -> Outcome {
    add(machine, name, -1, None, None)
}

fn g_dec_new(machine: &mut Machine, name: Term, new: Term) -> Outcome {
    add(machine, name, -1, None, Some(new))
}

fn g_dec_old(machine: &mut Machine, name: Term, old: Term) -> Outcome {
    add(machine, name, -1, Some(old), None)
}

fn g_dec_old_new(machine: &mut Machine, name: Term, old: Term, new: Term) -> Outcome {
    add(machine, name, -1, Some(old), Some(new))
}

/// The place that a name stands for, its integer, and the mask of one bit.
fn bit_of(machine: &mut Machine, name: Term, bit: Term) -> Outcome<(Place, i64, i64)> {
    let mask = 1 << (expect_natural(machine, bit)? % INTEGER_BITS);
    let (place, value) = integer_place(machine, name)?;
    let value = machine
        .heap
        .big_integer(value)
        .and_then(|value| value.try_into().ok());
    let value = value.ok_or_else(|| errors::representation_error(machine, atom!("max_integer")))?;
    Ok((place, value, mask))
}

fn g_set_bit(machine: &mut Machine, name: Term, bit: Term) -> Outcome {
    let (place, value, mask) = bit_of(machine, name, bit)?;
    let changed = machine.heap.new_integer(value | mask);
    store(machine, place, changed)
}

fn g_reset_bit(machine: &mut Machine, name: Term, bit: Term) -> Outcome {
    let (place, value, mask) = bit_of(machine, name, bit)?;
    let changed = machine.heap.new_integer(value & !mask);
    store(machine, place, changed)
}

fn g_test_set_bit(machine: &mut Machine, name: Term, bit: Term) -> Outcome {
    let (_, value, mask) = bit_of(machine, name, bit)?;
    succeed_if(value & mask != 0)
}

fn g_test_reset_bit(machine: &mut Machine, name: Term, bit: Term) -> Outcome {
    let (_, value, mask) = bit_of(machine, name, bit)?;
    succeed_if(value & mask == 0)
}
