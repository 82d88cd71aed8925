//! Text as I/O built-ins take it and give it back: an atom, a string, or a list.

use ferrolog_syntax::Quotes;

use crate::machine::{Machine, Outcome, Term};

impl Machine {
    /// The character that a one-character atom names.
    pub(crate) fn as_character(&self, term: Term) -> Option<char> {
        let mut characters = self.atoms.text(self.heap.deref(term).as_atom()?).chars();
        characters.next().filter(|_| characters.next().is_none())
    }

    /// The character that an argument must be the code of.
    pub(crate) fn expect_code(&mut self, term: Term) -> Outcome<char> {
        let code = u32::try_from(self.expect_integer(term)?).ok();
        code.and_then(char::from_u32)
            .ok_or_else(|| self.representation_error(atom!("character_code")))
    }

    /// Text in one of its four forms. A list ends in `tail`.
    pub(crate) fn text_in_form(&mut self, text: &str, form: Quotes, tail: Term) -> Outcome<Term> {
        let is_list = matches!(form, Quotes::Codes | Quotes::Chars);
        self.reserve_words(if is_list {
            2 * text.len()
        } else {
            text.len() / size_of::<Term>()
        })?;
        let elements: Vec<Term> = match form {
            Quotes::Atom => return Ok(self.atoms.intern(text).term()),
            Quotes::String => return Ok(self.heap.new_string(text)),
            Quotes::Codes => text
                .chars()
                .map(|character| Term::count(character as usize))
                .collect(),
            Quotes::Chars => text
                .chars()
                .map(|character| self.character_atom(character))
                .collect(),
        };
        Ok(self.heap.new_list_onto(&elements, tail))
    }
}
