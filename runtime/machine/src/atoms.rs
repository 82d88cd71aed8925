//! The names of atoms: the runtime's table, then the program's, then this engine's own.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use crate::known_atoms::NAMES;
use rustc_hash::FxHashMap;

use super::Atom;
use crate::Program;
use crate::headroom::{self, Buffer};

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

/// The atom table of one engine.
pub struct Atoms {
    program: &'static [&'static str],
    nil_is_reserved: bool,
    made: Vec<Option<Arc<str>>>,
    free: Vec<Atom>,
    /// Every atom made here, and the static ones that have been looked up.
    by_text: FxHashMap<AtomText, Atom>,
    bytes: usize,
    collect_at: usize,
    /// The system has refused room for more atoms.
    is_short: bool,
}

impl Atom {
    /// The number of a program's first atom.
    pub const FIRST_OF_PROGRAM: u32 = NAMES.len() as u32 + 1;

    /// The runtime's atom of this name, if it has one.
    pub fn known(text: &str) -> Option<Atom> {
        NAMES
            .binary_search(&text)
            .ok()
            .map(|index| Atom(index as u32 + 1))
    }
}

impl Atoms {
    pub(super) fn new(program: &'static Program) -> Atoms {
        Atoms {
            program: program.atoms,
            nil_is_reserved: program.dialect.choices().nil_is_reserved,
            made: Vec::new(),
            free: Vec::new(),
            by_text: FxHashMap::default(),
            bytes: 0,
            collect_at: FIRST_COLLECTION_BYTES,
            is_short: false,
        }
    }

    /// The atom with this text. In the swi dialect, `"[]"` is not [`Atom::NIL`].
    pub fn intern(&mut self, text: &str) -> Atom {
        if let Some(&atom) = self.by_text.get(text) {
            return atom;
        }
        let atom = self.find_static(text).unwrap_or_else(|| self.make(text));
        self.by_text.insert(self.shared_text(atom), atom);
        atom
    }

    /// The atom with this text, if there is one.
    pub fn find(&self, text: &str) -> Option<Atom> {
        (self.by_text.get(text).copied()).or_else(|| self.find_static(text))
    }

    /// The text of an atom.
    #[inline]
    pub fn text(&self, atom: Atom) -> &str {
        self.static_text(atom)
            .or_else(|| self.made_text(atom).map(|text| &**text))
            .unwrap_or("")
    }

    /// The standard order of two atoms.
    #[inline]
    pub fn order(&self, left: Atom, right: Atom) -> std::cmp::Ordering {
        // Names are short and mostly differ early, so a loop beats a call of `memcmp`.
        let by_text = || self.text(left).bytes().cmp(self.text(right).bytes());
        if left == right {
            left.cmp(&right)
        } else {
            by_text().then(right.cmp(&left))
        }
    }

    /// The text of an atom, for use while the machine changes.
    pub fn shared_text(&self, atom: Atom) -> AtomText {
        match self.made_text(atom) {
            Some(text) => AtomText::Shared(Arc::clone(text)),
            None => AtomText::Static(self.static_text(atom).unwrap_or("")),
        }
    }

    /// The number of the first atom made at run time; those below it are never reclaimed.
    #[inline]
    pub fn first_made(&self) -> u32 {
        Atom::FIRST_OF_PROGRAM + self.program.len() as u32
    }

    /// One more than the largest atom number in use.
    pub fn end(&self) -> u32 {
        self.first_made() + self.made.len() as u32
    }

    /// Every atom that exists now.
    pub fn iter(&self) -> impl Iterator<Item = Atom> {
        (1..self.end())
            .map(Atom)
            .filter(|&atom| atom.0 < self.first_made() || self.made_text(atom).is_some())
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
    pub fn sweep(&mut self, scanned_bytes: usize, is_live: impl Fn(Atom) -> bool) {
        let first = self.first_made();
        self.by_text
            .retain(|_, atom| atom.0 < first || is_live(*atom));
        for (slot, number) in self.made.iter_mut().zip(first..) {
            if let Some(text) = slot.take_if(|_| !is_live(Atom(number))) {
                self.bytes -= text.len() + ENTRY_BYTES;
                self.free.push(Atom(number));
            }
        }
        if headroom::is_tight() && self.by_text.len() < SPARE_ENTRIES {
            self.by_text.shrink_to(2 * SPARE_ENTRIES);
        }
        self.collect_at = FIRST_COLLECTION_BYTES + 2 * self.bytes + scanned_bytes / 2;
    }

    /// Whether a built-in that makes many atoms has to stop. Making one never fails.
    pub fn is_short(&self) -> bool {
        self.is_short
    }

    /// After a collection: false if the newest atoms still have no room. That is said once.
    pub(super) fn review_room(&mut self) -> bool {
        !std::mem::take(&mut self.is_short) || self.make_room(ENTRY_BYTES)
    }

    fn make_room(&mut self, bytes: usize) -> bool {
        let spare = SPARE_ENTRIES.min(self.made.len() / 16 + 1);
        headroom::claim(bytes)
            && self.by_text.make_room(spare)
            && self.made.make_room(spare.saturating_sub(self.free.len()))
            && self
                .free
                .make_room(self.made.len() - self.free.len() + spare)
    }

    fn find_static(&self, text: &str) -> Option<Atom> {
        match Atom::known(text) {
            Some(Atom::NIL) if self.nil_is_reserved => Some(Atom::QUOTED_NIL),
            Some(atom) => Some(atom),
            None => Some(Atom(
                Atom::FIRST_OF_PROGRAM + self.program.binary_search(&text).ok()? as u32,
            )),
        }
    }

    fn make(&mut self, text: &str) -> Atom {
        self.bytes += text.len() + ENTRY_BYTES;
        if !self.is_short && !self.make_room(text.len() + ENTRY_BYTES) {
            (self.is_short, self.collect_at) = (true, 0);
        }
        let atom = self.free.pop().unwrap_or_else(|| {
            self.made.push(None);
            Atom(self.end() - 1)
        });
        let index = (atom.0 - self.first_made()) as usize;
        self.made[index] = Some(text.into());
        atom
    }

    #[inline]
    fn static_text(&self, atom: Atom) -> Option<&'static str> {
        match atom.0.checked_sub(Atom::FIRST_OF_PROGRAM) {
            Some(index) => self.program.get(index as usize).copied(),
            None if atom == Atom::QUOTED_NIL => Some("[]"),
            None => Some(NAMES[atom.0 as usize - 1]),
        }
    }

    #[inline]
    fn made_text(&self, atom: Atom) -> Option<&Arc<str>> {
        self.made
            .get(atom.0.checked_sub(self.first_made())? as usize)?
            .as_ref()
    }
}
