//! The names of atoms: the runtime's table, then the program's, then any that engines share,
//! then this engine's own.
//!
//! Number 0 is a second `[]`, for the dialect in which the empty list is no atom.

use std::borrow::Borrow;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use crate::headroom::{self, Buffer};
use rustc_hash::FxHashMap;

use crate::texts::numbers::Numbers;
use crate::texts::{positions, spread};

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

/// The atom table of one thread of one engine, whose atoms are of type `A`.
pub struct Table<A> {
    runtime: &'static [&'static str],
    program: &'static [&'static str],
    nil_is_reserved: bool,
    frozen: Option<Arc<Frozen>>,
    first_made: u32,
    /// Absent while another thread may have it.
    made: OnceCell<Made>,
    /// Waits for that part, when it is needed and absent.
    pub lender: Option<Box<dyn Fn() -> Made + Send>>,
    /// A sweep frees nothing, since other threads hold atoms that it cannot see.
    pub is_pinned: bool,
    atoms: PhantomData<A>,
}

/// The part of a table that changes.
#[derive(Default)]
pub struct Made {
    texts: Vec<Option<Arc<str>>>,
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
}

/// Atoms that were made at run time, and that tables of the same program now share for good.
pub struct Frozen {
    texts: Vec<Option<Arc<str>>>,
    numbers: Numbers,
}

/// The first bytes of a text, as a number that sorts like them.
fn initials(text: &str) -> u64 {
    let bytes = text.bytes().zip((0..8).rev());
    bytes.fold(0, |all, (byte, place)| all | u64::from(byte) << (8 * place))
}

impl Made {
    fn new() -> Made {
        Made {
            collect_at: FIRST_COLLECTION_BYTES,
            ..Made::default()
        }
    }

    fn make_room(&mut self, bytes: usize) -> bool {
        let spare = SPARE_ENTRIES.min(self.texts.len() / 16 + 1);
        let more = spare.saturating_sub(self.free.len());
        headroom::claim(bytes)
            && self.numbers.make_room(spare)
            && self.texts.make_room(more)
            && self.initials.get_mut().is_none_or(|it| it.make_room(more))
            && self
                .free
                .make_room(self.texts.len() - self.free.len() + spare)
    }

    fn make(&mut self, text: &str, first: u32) -> u32 {
        self.bytes += text.len() + ENTRY_BYTES;
        if !self.is_short && !self.make_room(text.len() + ENTRY_BYTES) {
            (self.is_short, self.collect_at) = (true, 0);
        }
        let number = self.free.pop().unwrap_or_else(|| {
            self.texts.push(None);
            self.initials
                .get_mut()
                .into_iter()
                .for_each(|it| it.push(0));
            first + self.texts.len() as u32 - 1
        });
        self.texts[(number - first) as usize] = Some(text.into());
        if let Some(known) = self.initials.get_mut() {
            known[number as usize] = initials(text);
        }
        number
    }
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
            frozen: None,
            first_made: (1 + runtime.len() + program.len()) as u32,
            made: Made::new().into(),
            lender: None,
            is_pinned: false,
            atoms: PhantomData,
        }
    }

    /// A table of the same program, with these frozen atoms and none of its own.
    pub fn with_frozen(&self, frozen: Option<Arc<Frozen>>) -> Self {
        let mut table = Table::new(self.runtime, self.program, self.nil_is_reserved);
        table.first_made += frozen.as_ref().map_or(0, |it| it.texts.len() as u32);
        Table { frozen, ..table }
    }

    /// The table for another thread of the same engine, which has to be given a lender.
    pub fn companion(&self) -> Self {
        Table {
            made: OnceCell::new(),
            ..self.with_frozen(self.frozen.clone())
        }
    }

    /// Freezes every atom that has been made. Each keeps its number.
    pub fn freeze(&mut self) -> Arc<Frozen> {
        let Made {
            mut texts,
            mut numbers,
            ..
        } = std::mem::replace(self.made_mut(), Made::new());
        if let Some(older) = &self.frozen {
            texts.splice(..0, older.texts.iter().cloned());
            for (text, number) in older.texts.iter().zip(self.first_frozen()..) {
                text.iter()
                    .for_each(|it| numbers.insert(AtomText::Shared(Arc::clone(it)), number));
            }
        }
        self.first_made = self.first_frozen() + texts.len() as u32;
        Arc::clone(self.frozen.insert(Arc::new(Frozen { texts, numbers })))
    }

    /// Takes out the part that changes, if it is here, for another thread to borrow.
    pub fn give_back(&mut self) -> Option<Made> {
        self.made.take()
    }

    #[inline(always)]
    fn made(&self) -> &Made {
        self.made
            .get_or_init(|| self.lender.as_ref().map_or_else(Made::new, |it| it()))
    }

    #[inline(always)]
    fn made_mut(&mut self) -> &mut Made {
        self.made();
        self.made.get_mut().expect("it has just been fetched")
    }

    /// The atom with this text. In the swi dialect, `"[]"` is not the empty list.
    #[inline(never)]
    pub fn intern(&mut self, text: &str) -> A {
        let known = self.made.get().and_then(|it| it.numbers.get(text));
        known.unwrap_or_else(|| self.enter(text)).into()
    }

    /// The atom with this text, if there is one.
    pub fn find(&self, text: &str) -> Option<A> {
        self.find_known(text)
            .or_else(|| self.find_static(text).map(A::from))
    }

    /// The same, if [`Table::intern`] has given it before.
    #[inline]
    pub fn find_known(&self, text: &str) -> Option<A> {
        let own = self.made().numbers.get(text);
        own.or_else(|| self.find_frozen(text)).map(A::from)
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
        let known = self.made.get().and_then(|it| it.initials.get());
        let known = known.map_or(&[][..], Vec::as_slice);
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
        // An engine's memory does not grow with the atoms that it shares.
        if let (Some(made), None) = (self.made.get(), &self.frozen)
            && made.initials.get().is_none()
            && headroom::claim(self.end() as usize * size_of::<u64>())
        {
            made.initials.get_or_init(|| {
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
        if let Some(known) = self.made().measures.get(&atom.into()) {
            return known.0;
        }
        let text = self.text(atom);
        let length = positions::count(text);
        let has_landmarks = length < text.len() && headroom::claim(text.len() / 8);
        let landmarks = positions::landmarks(if has_landmarks { text } else { "" }).collect();
        let measures = &mut self.made_mut().measures;
        if measures.make_room(1) {
            measures.insert(atom.into(), (length, landmarks));
        }
        length
    }

    /// The byte at which a character of an atom starts. It is quick after [`Table::length`].
    pub fn offset(&self, atom: A, number: usize) -> usize {
        let measure = self.made.get().and_then(|it| it.measures.get(&atom.into()));
        let landmarks = measure.map_or(&[][..], |it| &it.1);
        positions::offset(self.text(atom), landmarks, |&it| it, number)
    }

    /// The text of an atom, for use while the machine changes.
    pub fn shared_text(&self, atom: A) -> AtomText {
        match self.made_text(atom.into()) {
            Some(text) => AtomText::Shared(Arc::clone(text)),
            None => AtomText::Static(self.static_text(atom.into()).unwrap_or("")),
        }
    }

    /// The number of this engine's first atom; those below it are never reclaimed.
    #[inline]
    pub fn first_made(&self) -> u32 {
        self.first_made
    }

    /// One more than the largest atom number in use.
    pub fn end(&self) -> u32 {
        self.first_made + self.made().texts.len() as u32
    }

    /// Every atom that exists now.
    pub fn iter(&self) -> impl Iterator<Item = A> {
        let exists = |&number: &u32| match self.static_text(number) {
            Some(text) => !text.is_empty() || number as usize <= self.runtime.len(),
            None => self.made_text(number).is_some(),
        };
        (1..self.end()).filter(exists).map(A::from)
    }

    /// The memory that this engine's atoms hold, while they are here.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.made.get().map_or(0, |it| it.bytes)
    }

    /// Whether enough atoms have been made to be worth a sweep.
    #[inline]
    pub fn wants_collection(&self) -> bool {
        self.made.get().is_some_and(|it| it.bytes > it.collect_at)
    }

    /// Frees the atoms made at run time that are not live. `scanned_bytes` is what finding
    /// the live ones cost; the next sweep waits in proportion.
    pub fn sweep(&mut self, scanned_bytes: usize, is_live: impl Fn(A) -> bool) {
        let (first, is_pinned) = (self.first_made, self.is_pinned);
        let stays = |number: u32| number < first || is_pinned || is_live(number.into());
        let made = self.made_mut();
        made.numbers.retain(&stays);
        made.measures.retain(|&number, _| stays(number));
        for (slot, number) in made.texts.iter_mut().zip(first..) {
            if let Some(text) = slot.take_if(|_| !stays(number)) {
                made.bytes -= text.len() + ENTRY_BYTES;
                made.free.push(number);
            }
        }
        if headroom::is_tight() {
            made.numbers.shrink_to(2 * SPARE_ENTRIES);
        }
        made.collect_at = FIRST_COLLECTION_BYTES + 2 * made.bytes + scanned_bytes / 2;
    }

    /// Whether a built-in that makes many atoms has to stop. Making one never fails.
    pub fn is_short(&self) -> bool {
        self.made.get().is_some_and(|it| it.is_short)
    }

    /// After a collection: false if the newest atoms still have no room. That is said once.
    pub fn review_room(&mut self) -> bool {
        let has_room =
            |it: &mut Made| !std::mem::take(&mut it.is_short) || it.make_room(ENTRY_BYTES);
        self.made.get_mut().is_none_or(has_room)
    }

    #[inline(never)]
    fn enter(&mut self, text: &str) -> u32 {
        if let Some(number) = self.find_frozen(text) {
            return number;
        }
        let (fixed, first) = (self.find_static(text), self.first_made);
        if self.made.get().is_none()
            && let Some(number) = fixed.or_else(|| self.made().numbers.get(text))
        {
            return number;
        }
        let number = fixed.unwrap_or_else(|| self.made_mut().make(text, first));
        let text = self.shared_text(number.into());
        self.made_mut().numbers.insert(text, number);
        number
    }

    #[inline]
    fn find_frozen(&self, text: &str) -> Option<u32> {
        self.frozen.as_ref()?.numbers.get(text)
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

    fn first_frozen(&self) -> u32 {
        (1 + self.runtime.len() + self.program.len()) as u32
    }

    #[inline]
    fn made_text(&self, number: u32) -> Option<&Arc<str>> {
        let (texts, index) = match number.checked_sub(self.first_made) {
            Some(index) => (&self.made().texts, index),
            None => (
                &self.frozen.as_ref()?.texts,
                number.checked_sub(self.first_frozen())?,
            ),
        };
        texts.get(index as usize)?.as_ref()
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
