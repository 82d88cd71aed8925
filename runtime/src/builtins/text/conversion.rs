//! Between terms and Rust text, in both directions.

use ferrolog_syntax::{Dialect, Quotes};

use crate::headroom::Buffer;
use crate::machine::{Atom, Machine, Outcome, Term, View, succeed_if};
use crate::text::format_float;

/// Text up to this many bytes is not worth measuring against the memory limit.
const SHORT: usize = 1 << 12;

/// Static, so that taking text apart looks nothing up.
#[rustfmt::skip]
static PRINTABLE: [Atom; 95] = [
    atom!(" "), atom!("!"), atom!("\""), atom!("#"), atom!("$"), atom!("%"), atom!("&"), atom!("'"),
    atom!("("), atom!(")"), atom!("*"), atom!("+"), atom!(","), atom!("-"), atom!("."), atom!("/"),
    atom!("0"), atom!("1"), atom!("2"), atom!("3"), atom!("4"), atom!("5"), atom!("6"), atom!("7"),
    atom!("8"), atom!("9"), atom!(":"), atom!(";"), atom!("<"), atom!("="), atom!(">"), atom!("?"),
    atom!("@"), atom!("A"), atom!("B"), atom!("C"), atom!("D"), atom!("E"), atom!("F"), atom!("G"),
    atom!("H"), atom!("I"), atom!("J"), atom!("K"), atom!("L"), atom!("M"), atom!("N"), atom!("O"),
    atom!("P"), atom!("Q"), atom!("R"), atom!("S"), atom!("T"), atom!("U"), atom!("V"), atom!("W"),
    atom!("X"), atom!("Y"), atom!("Z"), atom!("["), atom!("\\"), atom!("]"), atom!("^"), atom!("_"),
    atom!("`"), atom!("a"), atom!("b"), atom!("c"), atom!("d"), atom!("e"), atom!("f"), atom!("g"),
    atom!("h"), atom!("i"), atom!("j"), atom!("k"), atom!("l"), atom!("m"), atom!("n"), atom!("o"),
    atom!("p"), atom!("q"), atom!("r"), atom!("s"), atom!("t"), atom!("u"), atom!("v"), atom!("w"),
    atom!("x"), atom!("y"), atom!("z"), atom!("{"), atom!("|"), atom!("}"), atom!("~"),
];

/// The terms that may stand for text in some argument. A string always may.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Accept {
    /// An atom, as ISO has it; in the swi dialect, a number too.
    Atom,
    /// An atom or a number.
    Atomic,
    /// An atom, a number, or a list of codes or characters; `[]` is empty.
    Any,
}

/// The kind of term to make of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Atom,
    String,
    Codes,
    Chars,
}

/// The character that is the whole of a text.
#[inline]
pub(super) fn only_character(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.as_str().is_empty())
}

impl Machine {
    /// The text of an atom, a string, a number, or a list of codes or characters.
    pub fn expect_text(&mut self, term: Term) -> Outcome<String> {
        let mut text = String::with_capacity(crate::text::USUAL_LENGTH);
        self.append_text(term, Accept::Any, &mut text)?;
        // Callers make a changed copy or two.
        self.expect_space(2 * text.len())?;
        Ok(text)
    }

    /// The atom of one character.
    #[inline]
    pub fn character_atom(&mut self, character: char) -> Term {
        match PRINTABLE.get((character as usize).wrapping_sub(' ' as usize)) {
            Some(atom) => atom.term(),
            None => self.atoms.intern(character.encode_utf8(&mut [0; 4])).term(),
        }
    }

    /// Unifies a term with the atom of some text.
    pub(crate) fn unify_atom_text(&mut self, term: Term, text: &str) -> Outcome {
        self.unify_made(term, text, Form::Atom)
    }

    #[inline]
    pub(super) fn is_swi(&self) -> bool {
        self.program.dialect == Dialect::Swi
    }

    /// Lends an empty buffer that has usually been allocated already.
    #[inline]
    pub(super) fn with_buffer<T>(&mut self, job: impl FnOnce(&mut Machine, &mut String) -> T) -> T {
        let mut buffer = std::mem::take(&mut self.services.text_scratch.buffer);
        let result = job(self, &mut buffer);
        if buffer.capacity() <= SHORT {
            buffer.clear();
            self.services.text_scratch.buffer = buffer;
        }
        result
    }

    /// The text of a dereferenced atom or string.
    #[inline]
    pub(super) fn held_text(&self, term: Term) -> Option<&str> {
        match term.as_atom() {
            Some(atom) => Some(self.atoms.text(atom)),
            None => self.heap.string(term),
        }
    }

    /// An atom or a string with the text of the term, which [`Machine::held_text`] can borrow.
    #[inline]
    pub(super) fn hold_text(&mut self, term: Term, accept: Accept) -> Outcome<Term> {
        let is_empty_list = accept == Accept::Any && term == Term::NIL;
        if !is_empty_list && (term.as_atom().is_some() || self.heap.view(term) == View::String) {
            return Ok(term);
        }
        self.with_buffer(|machine, buffer| {
            machine.append_text(term, accept, buffer)?;
            machine.make_text(buffer, Form::String)
        })
    }

    /// How many characters a dereferenced atom or string has.
    #[inline]
    pub(super) fn count_characters(&mut self, term: Term) -> usize {
        let text = self.held_text(term).unwrap_or_default();
        let Some(atom) = term.as_atom().filter(|_| text.len() > 256) else {
            return if text.is_ascii() {
                text.len()
            } else {
                text.chars().count()
            };
        };
        // Remembered, so that indexing along one long atom takes linear time.
        match &self.services.text_scratch.measured {
            Some((known, count)) if std::ptr::eq(&**known, text) => *count,
            _ => {
                let count = text.chars().count();
                self.services.text_scratch.measured = Some((self.atoms.shared_text(atom), count));
                count
            }
        }
    }

    pub(super) fn append_text(&mut self, term: Term, accept: Accept, text: &mut String) -> Outcome {
        let term = self.heap.deref(term);
        if accept == Accept::Any && (term.is_list_cell() || term == Term::NIL) {
            return self.append_list(term, None, text);
        }
        if let Some(held) = self.held_text(term) {
            let length = text.len() + held.len();
            if length > SHORT && (!self.has_room_for(length) || !text.make_room(held.len())) {
                return Err(self.out_of_memory());
            }
            text.push_str(held);
            return Ok(());
        }
        if (accept != Accept::Atom || self.is_swi()) && self.append_number(term, text)? {
            return Ok(());
        }
        let expected = match accept {
            Accept::Atom => atom!("atom"),
            Accept::Atomic => atom!("atomic"),
            Accept::Any => atom!("text"),
        };
        Err(self.expected(expected, term))
    }

    /// False if the term is not a number.
    pub(super) fn append_number(&mut self, term: Term, text: &mut String) -> Outcome<bool> {
        let spelled = match self.heap.view(term) {
            View::Int(value) => {
                self.expect_room(text.make_room(20))?;
                crate::text::push_integer(text, value);
                return Ok(true);
            }
            View::Float(value) => format_float(value, self.program.dialect),
            View::BigInt => self.spell_integer(term, |value| value.to_string())?,
            _ => return Ok(false),
        };
        self.expect_room(text.make_room(spelled.len()))?;
        text.push_str(&spelled);
        Ok(true)
    }

    /// Appends a proper list in the given form; without one, or in the swi dialect, in either.
    pub(super) fn append_list(
        &mut self,
        list: Term,
        form: Option<Form>,
        text: &mut String,
    ) -> Outcome {
        if !self.append_known(list, form, text)? {
            return Err(self.instantiation_error());
        }
        Ok(())
    }

    /// Checks a list that may hold variables, and says whether it was all there.
    pub(super) fn append_known(
        &mut self,
        list: Term,
        form: Option<Form>,
        text: &mut String,
    ) -> Outcome<bool> {
        let form = form.filter(|_| !self.is_swi());
        let (mut rest, mut is_whole) = (list, true);
        let mut cells_left = self.heap.bytes() / size_of::<Term>();
        while let Some((element, tail)) = self.heap.as_cons(rest)
            && cells_left > 0
        {
            self.expect_room(text.make_room(4))?;
            match (element.as_int(), form) {
                (Some(code @ 0..128), None | Some(Form::Codes)) => text.push(code as u8 as char),
                _ if element.is_var() => is_whole = false,
                _ => text.push(self.expect_character(element, form)?),
            }
            (rest, cells_left) = (tail, cells_left - 1);
        }
        match rest {
            Term::NIL => Ok(is_whole),
            _ if rest.is_var() => Ok(false),
            _ => match self.heap.string(list) {
                Some(_) => self.append_text(list, Accept::Atom, text).map(|()| true),
                None => Err(self.type_error(atom!("list"), list)),
            },
        }
    }

    /// The character that a one-character atom names.
    pub(crate) fn as_character(&self, term: Term) -> Option<char> {
        only_character(self.atoms.text(self.heap.deref(term).as_atom()?))
    }

    /// The character that an argument must be the code of.
    pub(crate) fn expect_code(&mut self, term: Term) -> Outcome<char> {
        let code = u32::try_from(self.expect_integer(term)?).ok();
        code.and_then(char::from_u32)
            .ok_or_else(|| self.representation_error(atom!("character_code")))
    }

    /// The character that a dereferenced term must be, as a code, an atom or either.
    pub(super) fn expect_character(&mut self, term: Term, form: Option<Form>) -> Outcome<char> {
        let is_integer = matches!(self.heap.view(term), View::Int(_) | View::BigInt);
        if form == Some(Form::Codes) || (form.is_none() && is_integer) {
            return self.expect_code(term);
        }
        self.held_text(term)
            .and_then(only_character)
            .ok_or_else(|| self.expected(atom!("character"), term))
    }

    /// Text is copied twice on its way into a term, while its sources are still live.
    fn has_room_for(&self, bytes: usize) -> bool {
        bytes <= self.memory_limit / 4
    }

    #[inline]
    pub(super) fn make_text(&mut self, text: &str, form: Form) -> Outcome<Term> {
        self.make_text_onto(text, form, Term::NIL)
    }

    /// Text in the form that a flag or a sink names. A list ends in `tail`.
    pub(crate) fn text_in_form(&mut self, text: &str, form: Quotes, tail: Term) -> Outcome<Term> {
        let form = match form {
            Quotes::Atom => Form::Atom,
            Quotes::String => Form::String,
            Quotes::Codes => Form::Codes,
            Quotes::Chars => Form::Chars,
        };
        self.make_text_onto(text, form, tail)
    }

    #[inline]
    fn make_text_onto(&mut self, text: &str, form: Form, end: Term) -> Outcome<Term> {
        if text.len() > SHORT {
            self.expect_room(self.has_room_for(text.len()))?;
            self.request_safe_point();
            match form {
                Form::Atom => self.expect_space(text.len()),
                Form::String => self.reserve_words(text.len() / size_of::<Term>() + 3),
                Form::Codes | Form::Chars => self.reserve_words(2 * text.chars().count()),
            }?;
        }
        Ok(match form {
            Form::Atom => match only_character(text) {
                Some(character) => self.character_atom(character),
                None => self.atoms.intern(text).term(),
            },
            Form::String => self.heap.new_string(text),
            Form::Codes => text.chars().rfold(end, |tail, character| {
                self.heap.new_cons(Term::int(character as i64), tail)
            }),
            Form::Chars => text.chars().rfold(end, |tail, character| {
                let head = self.character_atom(character);
                self.heap.new_cons(head, tail)
            }),
        })
    }

    #[inline]
    pub(super) fn unify_made(&mut self, term: Term, text: &str, form: Form) -> Outcome {
        let made = self.make_text(text, form)?;
        self.unify(term, made)
    }

    /// Binds an unbound term to the text. Any other must have that text, in whatever form.
    pub(super) fn match_text(
        &mut self,
        term: Term,
        text: &str,
        form: Form,
        accept: Accept,
    ) -> Outcome {
        if term.is_var() {
            return self.unify_made(term, text, form);
        }
        let held = self.hold_text(term, accept)?;
        succeed_if(self.held_text(held) == Some(text))
    }

    /// Relates a term to a list of codes or characters, in whichever direction is known.
    #[inline]
    pub(super) fn spell(
        &mut self,
        (whole, form, accept): (Term, Form, Accept),
        list: Term,
        elements: Form,
    ) -> Outcome {
        self.with_buffer(|machine, text| {
            if whole.is_var() {
                machine.append_list(list, Some(elements), text)?;
                return machine.unify_made(whole, text, form);
            }
            machine.append_text(whole, accept, text)?;
            machine.match_list(list, text, elements)
        })
    }

    /// Unifies a list that may be partly known with the spelling of some text.
    #[inline]
    pub(super) fn match_list(&mut self, list: Term, text: &str, elements: Form) -> Outcome {
        let mut known = String::new();
        if !list.is_var() && self.append_known(list, Some(elements), &mut known)? {
            return succeed_if(known == text);
        }
        self.unify_made(list, text, elements)
    }

    /// A length or a position that may be unbound.
    #[inline]
    pub(super) fn optional_count(&mut self, term: Term) -> Outcome<Option<usize>> {
        if term.is_var() {
            return Ok(None);
        }
        let count = usize::try_from(self.expect_integer(term)?);
        count
            .map(Some)
            .map_err(|_| self.domain_error(atom!("not_less_than_zero"), term))
    }
}
