//! A term as one tagged word.
//!
//! The low three bits are the [`Tag`]. Integers have tag zero, so that addition,
//! subtraction and comparison work on the word itself and overflow where the processor
//! says so. Tags that point hold a byte offset into the heap.

/// What the rest of a word means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Tag {
    /// A 61-bit integer.
    Int = 0,
    /// Points at a cell, which is an unbound variable if it holds this same word.
    Ref = 1,
    /// A name and an arity: an atom, or the first cell of a structure.
    Atom = 2,
    /// Points at a head and a tail.
    List = 3,
    /// Points at a functor and its arguments.
    Struct = 4,
    /// Points at the raw bits of a finite or infinite float, or of the canonical NaN.
    Float = 5,
    /// Points at a header, the raw words of a big integer, ratio or string, and a zero word.
    Box = 6,
    /// Never a term: stands before an attributed variable, and forwards during a copy.
    Marker = 7,
}

/// An interned name. Atoms of the runtime and of the program have fixed numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Atom(pub u32);

/// A name with an arity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Functor {
    /// The name.
    pub name: Atom,
    /// The number of arguments.
    pub arity: u32,
}

/// A Prolog term, meaningful only with the heap that made it. `==` compares the words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Term(pub(crate) u64);

impl Atom {
    /// The empty list.
    pub const NIL: Atom = atom!("[]");
    /// `'[]'` in the swi dialect, where it is not the empty list.
    pub const QUOTED_NIL: Atom = Atom(0);
    /// One more than the largest number that fits in a word.
    pub const LIMIT: u32 = 1 << 29;

    /// The atom as a term.
    #[inline(always)]
    pub const fn term(self) -> Term {
        Functor::new(self, 0).word()
    }
}

impl Functor {
    /// Pairs a name with an arity.
    #[inline(always)]
    pub const fn new(name: Atom, arity: u32) -> Functor {
        Functor { name, arity }
    }

    /// The first cell of a structure; for arity zero, the atom.
    #[inline(always)]
    pub const fn word(self) -> Term {
        Term((self.arity as u64) << 32 | (self.name.0 << 3) as u64 | Tag::Atom as u64)
    }

    /// The inverse of [`Functor::word`].
    #[inline(always)]
    pub const fn from_word(word: Term) -> Functor {
        Functor::new(Atom(word.0 as u32 >> 3), (word.0 >> 32) as u32)
    }
}

impl From<Atom> for Term {
    fn from(atom: Atom) -> Term {
        atom.term()
    }
}

impl Term {
    /// Fills a parameter that carries nothing.
    pub const UNUSED: Term = Term(0);
    /// The empty list.
    pub const NIL: Term = Atom::NIL.term();
    /// The largest integer that fits in a word.
    pub const MAX_INT: i64 = i64::MAX >> 3;
    /// The least integer that fits in a word.
    pub const MIN_INT: i64 = i64::MIN >> 3;

    /// An integer known to fit in 61 bits; [`super::Heap::new_integer`] takes any.
    #[inline(always)]
    pub const fn int(value: i64) -> Term {
        debug_assert!(Term::MIN_INT <= value && value <= Term::MAX_INT);
        Term((value << 3) as u64)
    }

    /// An integer, if it fits in a word.
    #[inline(always)]
    pub const fn try_int(value: i64) -> Option<Term> {
        if (value << 3) >> 3 == value {
            Some(Term((value << 3) as u64))
        } else {
            None
        }
    }

    /// The inverse of [`Term::bits`], for a small integer: their sums and products need no shift.
    #[inline(always)]
    pub const fn from_integer_bits(bits: i64) -> Term {
        debug_assert!(bits & 7 == 0);
        Term(bits as u64)
    }

    /// The order of two small integers.
    #[inline(always)]
    pub fn order(self, other: Term) -> std::cmp::Ordering {
        (self.0 as i64).cmp(&(other.0 as i64))
    }

    /// A count or an index of something in memory, which always fits.
    #[inline(always)]
    pub const fn count(value: usize) -> Term {
        Term((value as u64) << 3)
    }

    /// The tag.
    #[inline(always)]
    pub const fn tag(self) -> Tag {
        // SAFETY: every three-bit value is a tag.
        unsafe { std::mem::transmute::<u8, Tag>(self.0 as u8 & 7) }
    }

    /// Whether a dereferenced term is an unbound variable.
    #[inline(always)]
    pub const fn is_var(self) -> bool {
        self.has_tag(Tag::Ref)
    }

    /// Whether a dereferenced term is an integer that fits in a word.
    #[inline(always)]
    pub const fn is_int(self) -> bool {
        self.has_tag(Tag::Int)
    }

    /// Whether a dereferenced term is a list cell.
    #[inline(always)]
    pub const fn is_list_cell(self) -> bool {
        self.has_tag(Tag::List)
    }

    /// Whether a dereferenced term is a list cell or a structure.
    #[inline(always)]
    pub const fn is_compound(self) -> bool {
        self.has_tag(Tag::List) || self.has_tag(Tag::Struct)
    }

    /// Whether the tag is the given one.
    #[inline(always)]
    pub const fn has_tag(self, tag: Tag) -> bool {
        self.0 & 7 == tag as u64
    }

    /// The value of a dereferenced integer that fits in a word.
    #[inline(always)]
    pub const fn as_int(self) -> Option<i64> {
        if self.is_int() {
            Some(self.0 as i64 >> 3)
        } else {
            None
        }
    }

    /// The inverse of [`Term::count`].
    #[inline(always)]
    pub const fn to_count(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// The atom that a dereferenced term is.
    #[inline(always)]
    pub const fn as_atom(self) -> Option<Atom> {
        if self.has_tag(Tag::Atom) {
            Some(Functor::from_word(self).name)
        } else {
            None
        }
    }

    /// The word itself.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// # Safety
    /// The word is a live term of every heap that it is used with.
    #[inline(always)]
    pub const unsafe fn from_bits(bits: u64) -> Term {
        Term(bits)
    }

    /// The byte offset that the term points at. Older variables have smaller offsets.
    #[inline(always)]
    pub const fn offset(self) -> usize {
        (self.0 & !7) as usize
    }

    /// The offset, when the tag is known: the subtraction folds into the address.
    #[inline(always)]
    pub(crate) const fn untag(self, tag: Tag) -> usize {
        debug_assert!(self.has_tag(tag));
        self.0 as usize - tag as usize
    }

    #[inline(always)]
    pub(crate) const fn pointer(tag: Tag, offset: usize) -> Term {
        Term(offset as u64 + tag as u64)
    }
}
