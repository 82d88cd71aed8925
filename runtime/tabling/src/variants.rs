//! Terms as runs of words that are equal just when the terms are variants.
//!
//! Parts come before their parents, so reading needs only a stack. An atom, a functor or a small
//! integer is its own word; the other words have a number above their kind.

use ferrolog_core::errors;
use ferrolog_core::walks::{Walks, finds_cycle};
use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Atom, Functor, Heap, Machine, Outcome, Term, View};
use rustc_hash::FxHashMap;

const INTEGER: u64 = 0;
/// With its number.
const VARIABLE: u64 = 1;
const NAME: u64 = 2;
/// With the number of elements before its tail.
const LIST: u64 = 3;
/// These three have a number of bytes, which follow; after a big integer's comes its sign, and
/// after a ratio's, which has the same kind, comes `RATIO`.
const FLOAT: u64 = 4;
const STRING: u64 = 5;
const BIG_INTEGER: u64 = 6;

const RATIO: u64 = 2;

/// A variable that has no number.
const ANONYMOUS: u64 = 7;

/// So many variables are found without a hash table.
const FEW_VARIABLES: usize = 16;

fn word(kind: u64, number: usize) -> u64 {
    (number as u64) << 3 | kind
}

fn functor_of(word: u64) -> Functor {
    Functor::new(Atom(word as u32 >> 3), (word >> 32) as u32)
}

/// How many raw words follow one.
fn raw_length(word: u64) -> usize {
    match word & 7 {
        FLOAT..=BIG_INTEGER => ((word >> 3) as usize).div_ceil(8),
        _ => 0,
    }
}

/// The atom or small integer that a word is.
#[inline(always)]
pub(crate) fn constant(word: u64) -> Term {
    match word & 7 {
        INTEGER => Term::from_integer_bits(word as i64),
        _ => functor_of(word).name.term(),
    }
}

/// Two words go into each product, since a look-up waits for one after another.
#[inline(always)]
pub(crate) fn hash(words: &[u64]) -> u32 {
    let mix = |hash: u64, [one, other]: [u64; 2]| {
        let product = u128::from(hash ^ one) * u128::from(other ^ 0x9E37_79B9_7F4A_7C15);
        product as u64 ^ (product >> 64) as u64
    };
    let (pairs, odd) = words.as_chunks();
    let hash = pairs.iter().copied().fold(0x243F_6A88_85A3_08D3, mix);
    (odd.first().map_or(hash, |&last| mix(hash, [last, 0])) >> 32) as u32
}

pub(crate) fn visit_atoms(mut words: &[u64], visit: &mut dyn FnMut(Atom)) {
    while let Some((&word, rest)) = words.split_first() {
        if word & 7 == NAME {
            visit(functor_of(word).name);
        }
        words = &rest[raw_length(word)..];
    }
}

enum Pending {
    Term(Term),
    Word(u64),
    /// The rest of a list, after so many elements.
    Elements(Term, usize),
}

/// Why a term has no words.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    Attributed,
    /// It is cyclic, or too large for the memory.
    Endless,
}

impl Refusal {
    #[cold]
    pub fn error<T>(self, machine: &mut Machine, culprit: Term) -> Outcome<T> {
        Err(match self {
            Refusal::Attributed => errors::type_error(machine, atom!("free_of_attvar"), culprit),
            Refusal::Endless if machine.heap.is_cyclic(culprit) == Some(true) => {
                errors::type_error(machine, atom!("acyclic_term"), culprit)
            }
            Refusal::Endless => machine.out_of_memory(),
        })
    }
}

/// Writes terms as words.
#[derive(Default)]
pub(crate) struct Writer {
    pub words: Vec<u64>,
    /// In the order of their numbers.
    pub variables: Vec<Term>,
    /// Whether each term so far is an atom or a small integer.
    pub is_flat: bool,
    numbers: FxHashMap<Term, usize>,
    pending: Vec<Pending>,
}

impl Writer {
    #[inline(always)]
    pub fn clear(&mut self) {
        if self.variables.len() > FEW_VARIABLES || self.words.capacity() > 1 << 16 {
            *self = Writer::default();
        }
        self.words.clear();
        self.variables.clear();
        self.is_flat = true;
    }

    /// Adds terms, unless their words would be more than `most`.
    #[inline(always)]
    pub fn add(&mut self, heap: &Heap, terms: &[Term], most: usize) -> Result<(), Refusal> {
        for &term in terms {
            let term = heap.deref(term);
            if term.both_are_words(term) {
                self.words.push(term.bits());
            } else if term.is_var() {
                self.is_flat = false;
                self.add_variable(heap, term)?;
            } else {
                self.is_flat = false;
                self.add_any(heap, term, most)?;
            }
        }
        Ok(())
    }

    pub fn add_anonymous(&mut self) {
        self.words.push(ANONYMOUS);
    }

    #[inline]
    fn add_variable(&mut self, heap: &Heap, variable: Term) -> Result<(), Refusal> {
        if heap.has_attributed() && heap.attributes(variable).is_some_and(|it| it != Term::NIL) {
            return Err(Refusal::Attributed);
        }
        let count = self.variables.len();
        let mut first = self.variables.iter().take(FEW_VARIABLES);
        let number = match first.position(|&it| it == variable) {
            Some(number) => number,
            None if count < FEW_VARIABLES => count,
            None if !self.numbers.make_room(1) || !self.variables.make_room(1) => {
                return Err(Refusal::Endless);
            }
            None => *self.numbers.entry(variable).or_insert(count),
        };
        if number == count {
            self.variables.push(variable);
        }
        self.words.push(word(VARIABLE, number));
        Ok(())
    }

    #[inline(never)]
    fn add_any(&mut self, heap: &Heap, term: Term, most: usize) -> Result<(), Refusal> {
        // Only a term that is shared or cyclic has more words than this.
        let (words, variables) = (self.words.len(), self.variables.len());
        match self.add_within(heap, term, most.min(words + heap.bytes())) {
            Err(Refusal::Endless) if finds_cycle(heap, heap.deref(term)) == Some(false) => {
                self.words.truncate(words);
                self.variables.truncate(variables);
                self.numbers.retain(|_, number| *number < variables);
                self.add_within(heap, term, most)
            }
            added => added,
        }
    }

    #[inline(always)]
    fn add_within(&mut self, heap: &Heap, term: Term, most: usize) -> Result<(), Refusal> {
        self.pending.clear();
        let mut next = Some(Pending::Term(term));
        while let Some(step) = next {
            self.make_room(2, most)?;
            match step {
                Pending::Word(word) => self.words.push(word),
                Pending::Elements(list, count) => self.add_elements(heap, list, count, most)?,
                Pending::Term(term) => self.add_top(heap, heap.deref(term), most)?,
            }
            next = self.pending.pop();
        }
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize, most: usize) -> Result<(), Refusal> {
        let fits =
            self.words.len() + 3 * self.pending.len() + more <= most && self.words.make_room(more);
        fits.then_some(()).ok_or(Refusal::Endless)
    }

    #[inline(always)]
    fn postpone(&mut self, step: Pending) -> Result<(), Refusal> {
        headroom::push(&mut self.pending, step)
            .then_some(())
            .ok_or(Refusal::Endless)
    }

    #[inline(always)]
    fn add_top(&mut self, heap: &Heap, term: Term, most: usize) -> Result<(), Refusal> {
        match heap.view(term) {
            View::Int(_) | View::Atom(_) => self.words.push(term.bits()),
            View::Var => self.add_variable(heap, term)?,
            View::Float(value) => self.words.extend([word(FLOAT, 8), value.to_bits()]),
            View::String => {
                let bytes = heap.string(term).unwrap_or_default().as_bytes();
                self.make_room(bytes.len() / 8 + 2, most)?;
                self.words.push(word(STRING, bytes.len()));
                let packed =
                    |chunk: &[u8]| chunk.iter().rfold(0, |word, &it| word << 8 | u64::from(it));
                self.words.extend(bytes.chunks(8).map(packed));
            }
            View::BigInt | View::Ratio => {
                let integer = heap
                    .digits(term)
                    .map(|(is_negative, digits)| (is_negative.into(), digits));
                let (last, digits) =
                    integer.unwrap_or_else(|| (RATIO, heap.ratio_words(term).unwrap_or_default()));
                self.make_room(digits.len() + 2, most)?;
                self.words.push(word(BIG_INTEGER, size_of_val(digits) + 8));
                self.words.extend_from_slice(digits);
                self.words.push(last);
            }
            View::Compound(_) if term.is_list_cell() => self.add_elements(heap, term, 0, most)?,
            View::Compound(functor) => {
                self.postpone(Pending::Word(functor.word().bits()))?;
                for &argument in heap.args(term).iter().rev() {
                    self.postpone(Pending::Term(argument))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_elements(
        &mut self,
        heap: &Heap,
        mut list: Term,
        mut count: usize,
        most: usize,
    ) -> Result<(), Refusal> {
        while let Some((element, rest)) = heap.as_cons(list) {
            (list, count) = (rest, count + 1);
            if !element.both_are_words(element) {
                self.postpone(Pending::Elements(list, count))?;
                return self.postpone(Pending::Term(element));
            }
            self.make_room(1, most)?;
            self.words.push(element.bits());
        }
        self.postpone(Pending::Word(word(LIST, count)))?;
        self.postpone(Pending::Term(list))
    }
}

/// Builds terms from words.
#[derive(Default)]
pub(crate) struct Reader {
    terms: Vec<Term>,
    variables: Vec<Term>,
}

impl Reader {
    /// Those of the last terms, in the order of their numbers.
    pub fn variables(&self) -> &[Term] {
        &self.variables
    }

    /// The terms, with fresh variables; `None` if memory ran out.
    pub fn read(&mut self, heap: &mut Heap, mut words: &[u64]) -> Option<&[Term]> {
        if self.terms.capacity() > 1 << 16 {
            *self = Reader::default();
        }
        let Reader { terms, variables } = self;
        terms.clear();
        variables.clear();
        let has_room = heap.try_reserve(3 * words.len())
            && terms.make_room(words.len())
            && variables.make_room(words.len());
        has_room.then_some(())?;
        while let Some(&word) = words.split_off_first() {
            let number = (word >> 3) as usize;
            let term = match word & 7 {
                INTEGER => constant(word),
                NAME if word >> 32 == 0 => constant(word),
                NAME => {
                    let functor = functor_of(word);
                    let first = terms.len() - functor.arity as usize;
                    let compound = heap.new_compound(functor.name, &terms[first..]);
                    terms.truncate(first);
                    compound
                }
                LIST => {
                    let (tail, first) = (terms.pop()?, terms.len() - number);
                    let list = heap.new_list_onto(&terms[first..], tail);
                    terms.truncate(first);
                    list
                }
                VARIABLE => {
                    if number == variables.len() {
                        variables.push(heap.new_var());
                    }
                    variables[number]
                }
                ANONYMOUS => heap.new_var(),
                kind => raw_term(heap, kind, number, words.split_off(..raw_length(word))?)?,
            };
            terms.push(term);
        }
        Some(terms)
    }
}

fn raw_term(heap: &mut Heap, kind: u64, bytes: usize, raw: &[u64]) -> Option<Term> {
    let (&last, digits) = raw.split_last().unwrap_or((&0, &[]));
    Some(match kind {
        FLOAT => heap.new_float(f64::from_bits(last)),
        BIG_INTEGER if last == RATIO => heap.new_ratio(digits),
        BIG_INTEGER => heap.new_digits(last != 0, digits),
        _ => {
            let text: Vec<u8> = raw
                .iter()
                .flat_map(|it| it.to_le_bytes())
                .take(bytes)
                .collect();
            heap.new_string(str::from_utf8(&text).ok()?)
        }
    })
}
