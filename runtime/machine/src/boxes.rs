//! Big integers, ratios and strings, in the words that [`boxes`] lays down.

use ferrolog_memory::texts::boxes::{self, ASCII, BEYOND_ASCII, NEGATIVE, RATIO, header_of_string};
use ferrolog_memory::texts::positions;
use ferrolog_syntax::{IBig, Numeral, Ratio, digits_of, integer_from_digits};

use super::area::WORD;
use super::{Heap, Tag, Term, View};

impl Heap {
    /// An integer of any size, boxed only if it must be.
    pub fn new_big_integer(&mut self, value: &IBig) -> Term {
        let (is_negative, digits) = digits_of(value);
        self.new_digits(is_negative, &digits)
    }

    /// The same, from its sign and its digits: the lowest first, and the last not zero.
    #[inline]
    pub fn new_digits(&mut self, is_negative: bool, digits: &[u64]) -> Term {
        let signed = |it: i64| if is_negative { -it } else { it };
        let only = digits.first().map_or(Ok(0), |&it| i64::try_from(it));
        let small = only.ok().filter(|_| digits.len() < 2).map(signed);
        let header = boxes::header_of_digits(is_negative, digits.len());
        small
            .and_then(Term::try_int)
            .unwrap_or_else(|| self.new_box(header, digits))
    }

    /// A ratio, from the words of [`Ratio::pack`].
    pub fn new_ratio(&mut self, words: &[u64]) -> Term {
        self.new_box(boxes::header_of_ratio(words.len()), words)
    }

    fn new_box(&mut self, header: u64, words: &[u64]) -> Term {
        let start = self.push_words([Term(header)].into_iter());
        self.push_words(words.iter().map(|&it| Term(it)));
        self.push_words([Term(0)].into_iter());
        Term::pointer(Tag::Box, start)
    }

    /// A new string.
    pub fn new_string(&mut self, text: &str) -> Term {
        let length = positions::count(text);
        let (whole, rest) = text.as_bytes().as_chunks::<WORD>();
        let start = self.push_words([Term(header_of_string(text, length))].into_iter());
        self.push_words(whole.iter().map(|&it| Term(u64::from_ne_bytes(it))));
        for word in positions::words(rest, text, length).chain([Term::count(length).0]) {
            self.push_words([Term(word)].into_iter());
        }
        Term::pointer(Tag::Box, start)
    }

    /// The kind of a dereferenced box, and the bytes of its payload.
    #[inline(always)]
    fn kind_and_size(&self, term: Term) -> (usize, usize) {
        boxes::kind_and_size(self.cell(term.offset()).0)
    }

    #[inline(always)]
    pub(crate) fn view_of_box(&self, term: Term) -> View {
        match self.kind_and_size(term).0 {
            ASCII.. => View::String,
            RATIO => View::Ratio,
            _ => View::BigInt,
        }
    }

    /// All the words of a dereferenced float or box.
    #[inline]
    pub(crate) fn raw_words(&self, term: Term) -> &[Term] {
        let count = match self.kind_and_size(term) {
            _ if !term.has_tag(Tag::Box) => 1,
            (BEYOND_ASCII, bytes) => bytes.div_ceil(WORD) + bytes / positions::BLOCK + 2,
            (_, bytes) => bytes.div_ceil(WORD) + 2,
        };
        self.cells_at(term.offset(), count)
    }

    /// The bytes of a dereferenced box.
    #[inline]
    pub(crate) fn box_payload(&self, term: Term) -> &[u8] {
        let (words, bytes) = (self.raw_words(term), self.kind_and_size(term).1);
        assert!(term.has_tag(Tag::Box), "no box");
        // SAFETY: `raw_words` covers the header and the payload.
        unsafe { std::slice::from_raw_parts(words[1..].as_ptr().cast(), bytes) }
    }

    #[inline]
    fn payload_words(&self, term: Term, view: View) -> Option<&[u64]> {
        let bytes = (self.view(term) == view).then(|| self.box_payload(self.deref(term)))?;
        // SAFETY: a payload starts at a word.
        Some(unsafe { std::slice::from_raw_parts(bytes.as_ptr().cast(), bytes.len() / WORD) })
    }

    /// Whether a big integer is negative, and its digits, after following bindings.
    #[inline]
    pub fn digits(&self, term: Term) -> Option<(bool, &[u64])> {
        let digits = self.payload_words(term, View::BigInt)?;
        Some((self.kind_and_size(self.deref(term)).0 == NEGATIVE, digits))
    }

    /// The words of a ratio, after following bindings.
    pub fn ratio_words(&self, term: Term) -> Option<&[u64]> {
        self.payload_words(term, View::Ratio)
    }

    /// The value of any integer, after following bindings.
    #[inline]
    pub fn big_integer(&self, term: Term) -> Option<IBig> {
        let boxed = self.digits(term).map(|it| integer_from_digits(it.0, it.1));
        boxed.or_else(|| self.deref(term).as_int().map(IBig::from))
    }

    /// The value of any number, after following bindings.
    pub fn numeral(&self, term: Term) -> Option<Numeral> {
        Some(match self.view(term) {
            View::Int(value) => Numeral::Integer(value),
            View::Float(value) => Numeral::Float(value),
            View::Ratio => Numeral::Ratio(Ratio::from_words(self.ratio_words(term)?)?.into()),
            _ => self.big_integer(term)?.into(),
        })
    }

    /// The text of a string, after following bindings.
    #[inline]
    pub fn string(&self, term: Term) -> Option<&str> {
        (self.view(term) == View::String).then(|| {
            let term = self.deref(term);
            let bytes = self.box_payload(term);
            // Checking all of a long string would make it quadratic to enumerate its parts.
            let is_string = match bytes.len() {
                ..=256 => bytes.is_ascii() || std::str::from_utf8(bytes).is_ok(),
                size => matches!(self.raw_words(term), [header, .., last]
                    if header.is_int() && last.is_int() && (size / 4..=size).contains(&last.to_count())),
            };
            assert!(is_string, "a term outlived its heap cells");
            // SAFETY: only `new_string` makes a box of this kind, from a `str`.
            unsafe { std::str::from_utf8_unchecked(bytes) }
        })
    }

    /// How many characters a dereferenced string has.
    #[inline]
    pub fn string_length(&self, string: Term) -> usize {
        self.raw_words(string).last().map_or(0, |it| it.to_count())
    }

    /// The byte at which a character of a dereferenced string starts.
    pub fn string_offset(&self, string: Term, number: usize) -> usize {
        let (text, words) = (
            self.string(string).unwrap_or_default(),
            self.raw_words(string),
        );
        let landmarks = &words[1 + text.len().div_ceil(WORD)..words.len() - 1];
        positions::offset(text, landmarks, |it| it.0 as usize, number)
    }
}
