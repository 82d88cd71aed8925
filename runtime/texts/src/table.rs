//! The names of atoms: the runtime's table, then the program's, then this engine's own.
//!
//! Number 0 is a second `[]`, for the dialect in which the empty list is no atom.

use std::borrow::Borrow;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use ferrolog_headroom::{self as headroom, Buffer};
use rustc_hash::FxHashMap;

use crate::numbers::Numbers;
use crate::{positions, spread};

/// What an atom made at run time costs, beside its text.
const ENTRY_BYTES: usize = 96;
/// A large table stays this many entries ahead, for the atoms made before the next safe point.
const SPARE_ENTRIES: usize = 1 << 14;
const FIRST_COLLECTION_BYTES: usize = 2 << 20;

/// The text of an atom, held without borrowing the table.
#[derive(Clone, Debug)]
pub enum AtomText {
    /// A name known at build time.
    Static(&'static str),
    /// A name made at run time.
    Shared(Arc<str>),
}

impl Deref for AtomText {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            AtomText::Static(text) => text,
            AtomText::Shared(text) => text,
        }
    }
}

impl Borrow<str> for AtomText {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for AtomText {
    fn eq(&self, other: &AtomText) -> bool {
        **self == **other
    }
}

impl Eq for AtomText {}

impl Hash for AtomText {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

/// The atom table of one engine, whose atoms are of type `A`.
pub struct Table<A> {
    runtime: &'static [&'static str],
    program: &'static [&'static str],
    nil_is_reserved: bool,
    made: Vec<Option<Arc<str>>>,
    free: Vec<u32>,
    /// Every atom made here, and the static ones that have been looked up.
    numbers: Numbers,
    /// The [`initials`] of each atom, once any two have been ordered.
    initials: OnceCell<Vec<u64>>,
    /// The length and the landmarks of the long atoms that have been asked for them.
    measures: FxHashMap<u32, (usize, Box<[usize]>)>,
    bytes: usize,
    collect_at: usize,
    /// The system has refused room for more atoms.
    is_short: bool,
    atoms: PhantomData<A>,
}

/// The first bytes of a text, as a number that sorts like them.
fn initials(text: &str) -> u64 {
    let bytes = text.bytes().zip((0..8).rev());
    bytes.fold(0, |all, (byte, place)| all | u64::from(byte) << (8 * place))
}

impl<A: Copy + From<u32> + Into<u32>> Table<A> {
    /// A table with only the atoms of a sorted list, and those that [`spread::spread`] has laid out.
    pub fn new(
        runtime: &'static [&'static str],
        program: &'static [&'static str],
        nil_is_reserved: bool,
    ) -> Self {
        Table {
            runtime,
            program,
            nil_is_reserved,
            made: Vec::new(),
            free: Vec::new(),
            numbers: Numbers::default(),
            initials: OnceCell::new(),
            measures: FxHashMap::default(),
            bytes: 0,
            collect_at: FIRST_COLLECTION_BYTES,
            is_short: false,
            atoms: PhantomData,
        }
    }

    /// The atom with this text. In the swi dialect, `"[]"` is not the empty list.
    #[inline(never)]
    pub fn intern(&mut self, text: &str) -> A {
        self.numbers
            .get(text)
            .unwrap_or_else(|| self.enter(text))
            .into()
    }

    /// The atom with this text, if there is one.
    pub fn find(&self, text: &str) -> Option<A> {
        self.numbers
            .get(text)
            .or_else(|| self.find_static(text))
            .map(A::from)
    }

    /// The same, if [`Table::intern`] has given it before.
    #[inline]
    pub fn find_known(&self, text: &str) -> Option<A> {
        self.numbers.get(text).map(A::from)
    }

    /// The text of an atom.
    #[inline]
    pub fn text(&self, atom: A) -> &str {
        let made = || self.made_text(atom.into()).map(|text| &**text);
        self.static_text(atom.into()).or_else(made).unwrap_or("")
    }

    /// The standard order of two atoms.
    #[inline(always)]
    pub fn order(&self, left: A, right: A) -> Ordering {
        let known = self.initials.get().map_or(&[][..], Vec::as_slice);
        match (
            known.get(left.into() as usize),
            known.get(right.into() as usize),
        ) {
            (Some(left), Some(right)) if left != right => left.cmp(right),
            _ => self.order_by_text(left, right),
        }
    }

    #[inline(never)]
    fn order_by_text(&self, left: A, right: A) -> Ordering {
        if self.initials.get().is_none() && headroom::claim(self.end() as usize * size_of::<u64>())
        {
            self.initials.get_or_init(|| {
                (0..self.end())
                    .map(|it| initials(self.text(it.into())))
                    .collect()
            });
        }
        self.text(left)
            .cmp(self.text(right))
            .then(right.into().cmp(&left.into()))
    }

    /// How many characters an atom has.
    #[inline]
    pub fn length(&mut self, atom: A) -> usize {
        match self.text(atom) {
            text if text.len() < 2 * positions::BLOCK => positions::count(text),
            _ => self.measure(atom),
        }
    }

    fn measure(&mut self, atom: A) -> usize {
        if let Some(known) = self.measures.get(&atom.into()) {
            return known.0;
        }
        let text = self.text(atom);
        let length = positions::count(text);
        let has_landmarks = length < text.len() && headroom::claim(text.len() / 8);
        let landmarks = positions::landmarks(if has_landmarks { text } else { "" }).collect();
        if self.measures.make_room(1) {
            self.measures.insert(atom.into(), (length, landmarks));
        }
        length
    }

    /// The byte at which a character of an atom starts. It is quick after [`Table::length`].
    pub fn offset(&self, atom: A, number: usize) -> usize {
        let landmarks = self.measures.get(&atom.into()).map_or(&[][..], |it| &it.1);
        positions::offset(self.text(atom), landmarks, |&it| it, number)
    }

    /// The text of an atom, for use while the machine changes.
    pub fn shared_text(&self, atom: A) -> AtomText {
        match self.made_text(atom.into()) {
            Some(text) => AtomText::Shared(Arc::clone(text)),
            None => AtomText::Static(self.static_text(atom.into()).unwrap_or("")),
        }
    }

    /// The number of the first atom made at run time; those below it are never reclaimed.
    #[inline]
    pub fn first_made(&self) -> u32 {
        (1 + self.runtime.len() + self.program.len()) as u32
    }

    /// One more than the largest atom number in use.
    pub fn end(&self) -> u32 {
        self.first_made() + self.made.len() as u32
    }

    /// Every atom that exists now.
    pub fn iter(&self) -> impl Iterator<Item = A> {
        let exists = |&number: &u32| match self.static_text(number) {
            Some(text) => !text.is_empty() || number as usize <= self.runtime.len(),
            None => self.made_text(number).is_some(),
        };
        (1..self.end()).filter(exists).map(A::from)
    }

    /// The memory that atoms made at run time hold.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether enough atoms have been made to be worth a sweep.
    #[inline]
    pub fn wants_collection(&self) -> bool {
        self.bytes > self.collect_at
    }

    /// Frees the atoms made at run time that are not live. `scanned_bytes` is what finding
    /// the live ones cost; the next sweep waits in proportion.
    pub fn sweep(&mut self, scanned_bytes: usize, is_live: impl Fn(A) -> bool) {
        let first = self.first_made();
        let stays = |number: u32| number < first || is_live(number.into());
        self.numbers.retain(&stays);
        self.measures.retain(|&number, _| stays(number));
        for (slot, number) in self.made.iter_mut().zip(first..) {
            if let Some(text) = slot.take_if(|_| !stays(number)) {
                self.bytes -= text.len() + ENTRY_BYTES;
                self.free.push(number);
            }
        }
        if headroom::is_tight() {
            self.numbers.shrink_to(2 * SPARE_ENTRIES);
        }
        self.collect_at = FIRST_COLLECTION_BYTES + 2 * self.bytes + scanned_bytes / 2;
    }

    /// Whether a built-in that makes many atoms has to stop. Making one never fails.
    pub fn is_short(&self) -> bool {
        self.is_short
    }

    /// After a collection: false if the newest atoms still have no room. That is said once.
    pub fn review_room(&mut self) -> bool {
        !std::mem::take(&mut self.is_short) || self.make_room(ENTRY_BYTES)
    }

    fn make_room(&mut self, bytes: usize) -> bool {
        let spare = SPARE_ENTRIES.min(self.made.len() / 16 + 1);
        let more = spare.saturating_sub(self.free.len());
        headroom::claim(bytes)
            && self.numbers.make_room(spare)
            && self.made.make_room(more)
            && self.initials.get_mut().is_none_or(|it| it.make_room(more))
            && self
                .free
                .make_room(self.made.len() - self.free.len() + spare)
    }

    #[inline(never)]
    fn enter(&mut self, text: &str) -> u32 {
        let number = self.find_static(text).unwrap_or_else(|| self.make(text));
        self.numbers.insert(self.shared_text(number.into()), number);
        number
    }

    fn find_static(&self, text: &str) -> Option<u32> {
        if self.nil_is_reserved && text == "[]" {
            return Some(0);
        }
        let first = text.as_bytes().first();
        // Most names differ at once, which spares a call.
        let order = |it: &&str| (it.as_bytes().first().cmp(&first)).then_with(|| (*it).cmp(text));
        let in_program = || Some(self.runtime.len() + spread::place_of(self.program, text)?);
        let index = self
            .runtime
            .binary_search_by(order)
            .ok()
            .or_else(in_program)?;
        Some(index as u32 + 1)
    }

    fn make(&mut self, text: &str) -> u32 {
        self.bytes += text.len() + ENTRY_BYTES;
        if !self.is_short && !self.make_room(text.len() + ENTRY_BYTES) {
            (self.is_short, self.collect_at) = (true, 0);
        }
        let number = self.free.pop().unwrap_or_else(|| {
            self.made.push(None);
            self.initials
                .get_mut()
                .into_iter()
                .for_each(|it| it.push(0));
            self.end() - 1
        });
        let index = (number - self.first_made()) as usize;
        self.made[index] = Some(text.into());
        if let Some(known) = self.initials.get_mut() {
            known[number as usize] = initials(text);
        }
        number
    }

    #[inline]
    fn static_text(&self, number: u32) -> Option<&'static str> {
        let Some(index) = (number as usize).checked_sub(1) else {
            return Some("[]");
        };
        self.runtime
            .get(index)
            .or_else(|| self.program.get(index - self.runtime.len()))
            .copied()
    }

    #[inline]
    fn made_text(&self, number: u32) -> Option<&Arc<str>> {
        self.made
            .get(number.checked_sub(self.first_made())? as usize)?
            .as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_is_used_again_has_nothing_of_its_former_text() {
        let mut table = Table::<u32>::new(&["[]", "m"], &["p"], false);
        let old = table.intern(&"λ".repeat(100));
        assert_eq!(
            (table.length(old), table.order(old, 2)),
            (100, Ordering::Greater)
        );
        table.sweep(0, |_| false);
        let new = table.intern(&"a".repeat(150));
        assert_eq!(
            (new, table.length(new), table.order(new, 2)),
            (old, 150, Ordering::Less)
        );
    }

    #[test]
    fn atoms_with_the_same_initials_are_ordered_by_the_rest() {
        let mut table = Table::<u32>::new(&["[]"], &[], false);
        let atoms =
            ["abc", "abc\0", "abcdefgh", "abcdefgha", "abcdefghb", "é"].map(|it| table.intern(it));
        for (i, &left) in atoms.iter().enumerate() {
            for (j, &right) in atoms.iter().enumerate() {
                assert_eq!(table.order(left, right), i.cmp(&j));
            }
        }
    }
}
