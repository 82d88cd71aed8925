//! Concatenation and parts of text (ISO 8.16.2 and 8.16.3, and the same for strings).
//!
//! `library/system/text.pl` sends the modes with one answer to the `pure` built-ins here, and
//! the others to the generators.

use std::ops::Range;

use ferrolog_core::answers::{Answers, tried};
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::text::conversion::{
    Accept, Form, append_text, character_offset, count_characters, expect_text, held_text,
    hold_text, make_part, match_text, optional_count, unify_made, with_buffer,
};
use ferrolog_machine::{Functor, Generator, Machine, Outcome, Stop, Term, Tried, succeed_if};

builtins! {
    /// `atom_concat/3` when Left or Right is known.
    pure "$atom_concat" => atom_concat(left, right, whole) [Safe];
    /// `string_concat/3` when Left or Right is known.
    pure "$string_concat" => string_concat(left, right, whole) [Safe];
    /// `atom_concat/3` when only Whole is known.
    generator "$atom_splits" => atom_splits(left, right, whole) [EnumeratesIn(&["--?"]), Safe];
    /// `string_concat/3` when only Whole is known.
    generator "$string_splits" => string_splits(left, right, whole) [EnumeratesIn(&["--?"]), Safe];
    /// Enough is known for a part to have only one place.
    pure "$is_placed" => is_placed(before, length, after, part) [Safe];
    /// `sub_atom/5` for a part with one place.
    pure "$sub_atom" => sub_atom(whole, before, length, after, part) [Safe];
    /// `sub_string/5` for a part with one place.
    pure "$sub_string" => sub_string(whole, before, length, after, part) [Safe];
    /// `sub_atom/5` for a part with many places.
    generator "$sub_atoms" => sub_atoms(whole, before, length, after, part)
        [EnumeratesIn(UNPLACED)];
    /// `sub_string/5` for a part with many places.
    generator "$sub_strings" => sub_strings(whole, before, length, after, part)
        [EnumeratesIn(UNPLACED)];
    /// Part first occurs in Text after Start characters, if case is ignored.
    pure "sub_atom_icasechk" => find_ignoring_case(text, start, part) [Safe];
}

/// The modes in which `is_placed` fails.
const UNPLACED: &[&str] = &["?-?-?", "?--?-", "??---"];

fn accepted(form: Form) -> Accept {
    match form {
        Form::Atom => Accept::Atom,
        _ => Accept::Any,
    }
}

fn accepted_to_join(machine: &Machine, form: Form) -> Accept {
    match accepted(form) {
        Accept::Atom if machine.program.dialect.choices().numbers_pass_for_atoms => Accept::Atomic,
        accept => accept,
    }
}

/// Where `[]` is no atom, it has no text to take apart or to join.
#[inline]
fn refuse_nil(machine: &mut Machine, texts: &[Term], form: Form) -> Outcome {
    let is_refused = texts.contains(&Term::NIL);
    if is_refused && machine.program.dialect.choices().nil_is_reserved {
        let wanted = if form == Form::Atom {
            atom!("atom")
        } else {
            atom!("string")
        };
        return Err(errors::expected(machine, wanted, Term::NIL));
    }
    Ok(())
}

fn sub_functor(form: Form) -> Functor {
    match form {
        Form::Atom => functor!("sub_atom", 5),
        _ => functor!("sub_string", 5),
    }
}

fn atom_concat(machine: &mut Machine, left: Term, right: Term, whole: Term) -> Outcome {
    let outcome = concatenate(machine, [left, right, whole], Form::Atom);
    in_context(machine, functor!("atom_concat", 3), outcome)
}

fn string_concat(machine: &mut Machine, left: Term, right: Term, whole: Term) -> Outcome {
    let outcome = concatenate(machine, [left, right, whole], Form::String);
    in_context(machine, functor!("string_concat", 3), outcome)
}

fn concatenate(machine: &mut Machine, [left, right, whole]: [Term; 3], form: Form) -> Outcome {
    refuse_nil(machine, &[left, right, whole], form)?;
    let accept = accepted_to_join(machine, form);
    with_buffer(machine, |machine, text| {
        if !left.is_var() && !right.is_var() {
            append_text(machine, left, accept, text)?;
            append_text(machine, right, accept, text)?;
            return match_text(machine, whole, text, form, accept);
        }
        if whole.is_var() {
            return Err(errors::instantiation_error(machine));
        }
        let (known, unknown) = if left.is_var() {
            (right, left)
        } else {
            (left, right)
        };
        append_text(machine, whole, accept, text)?;
        let known = hold_text(machine, known, accept)?;
        let known = held_text(machine, known).unwrap_or_default();
        let rest = match left.is_var() {
            true => text.strip_suffix(known),
            false => text.strip_prefix(known),
        };
        unify_made(machine, unknown, rest.ok_or(Stop::Fail)?, form)
    })
}

/// A form as a word of a generator's state.
fn form_word(form: Form) -> Term {
    Term::int((form == Form::Atom).into())
}

fn form_of(word: Term) -> Form {
    match word == form_word(Form::Atom) {
        true => Form::Atom,
        false => Form::String,
    }
}

/// Its state is the three arguments, the form, and the byte at which to split next.
struct Splits;

fn atom_splits(
    machine: &mut Machine,
    left: Term,
    right: Term,
    whole: Term,
) -> Outcome<Answers<Splits, 5>> {
    let answers = splits(machine, [left, right, whole], Form::Atom);
    in_context(machine, functor!("atom_concat", 3), answers)
}

fn string_splits(
    machine: &mut Machine,
    left: Term,
    right: Term,
    whole: Term,
) -> Outcome<Answers<Splits, 5>> {
    let answers = splits(machine, [left, right, whole], Form::String);
    in_context(machine, functor!("string_concat", 3), answers)
}

fn splits(
    machine: &mut Machine,
    [left, right, whole]: [Term; 3],
    form: Form,
) -> Outcome<Answers<Splits, 5>> {
    refuse_nil(machine, &[whole], form)?;
    let whole = hold_text(machine, whole, accepted_to_join(machine, form))?;
    Ok(Answers::new([
        left,
        right,
        whole,
        form_word(form),
        Term::count(0),
    ]))
}

impl Generator<5> for Splits {
    fn next(
        machine: &mut Machine,
        [left, right, whole, form, offset]: &mut [Term; 5],
    ) -> Outcome<Tried> {
        let (text, form) = (
            held_text(machine, *whole).unwrap_or_default(),
            form_of(*form),
        );
        let (split, end) = (offset.to_count(), text.len());
        *offset = Term::count(text.ceil_char_boundary(split + 1));
        let outcome = unify_part(machine, *right, *whole, split..end, form)
            .and_then(|()| unify_part(machine, *left, *whole, 0..split, form));
        tried(outcome, split < end)
    }
}

#[inline]
fn unify_part(
    machine: &mut Machine,
    term: Term,
    whole: Term,
    bytes: Range<usize>,
    form: Form,
) -> Outcome {
    let part = make_part(machine, whole, bytes, form)?;
    succeed_if(machine.heap.unify_quickly(term, part))
}

fn is_placed(_: &mut Machine, before: Term, length: Term, after: Term, part: Term) -> Outcome {
    let has_length = !length.is_var() || !part.is_var();
    let known = [!before.is_var(), has_length, !after.is_var()];
    succeed_if(known.into_iter().filter(|&is_known| is_known).count() >= 2)
}

/// The checked arguments of `sub_atom/5`. Both texts are atoms or strings.
#[derive(Clone, Copy)]
struct Search {
    whole: Term,
    total: usize,
    before: Term,
    length: Term,
    after: Term,
    part: Term,
    form: Form,
}

impl Search {
    fn new(machine: &mut Machine, arguments: [Term; 5], form: Form) -> Outcome<Search> {
        let [whole, before, length, after, mut part] = arguments;
        refuse_nil(machine, &[whole, part], form)?;
        let whole = hold_text(machine, whole, accepted(form))?;
        if !part.is_var() {
            part = hold_text(machine, part, accepted(form))?;
        }
        for count in [before, length, after] {
            optional_count(machine, count)?;
        }
        let total = count_characters(machine, whole);
        Ok(Search {
            whole,
            total,
            before,
            length,
            after,
            part,
            form,
        })
    }

    /// The length that the arguments fix.
    #[inline]
    fn known_length(&self, machine: &Machine) -> Option<usize> {
        let part = (!self.part.is_var())
            .then(|| held_text(machine, self.part))
            .flatten();
        part.map(|text| text.chars().count()).or(known(self.length))
    }

    /// The byte offset some characters further on.
    #[inline]
    fn advance(&self, text: &str, offset: usize, characters: usize) -> usize {
        if text.len() == self.total {
            return offset + characters;
        }
        let found = text[offset..].char_indices().nth(characters);
        found.map_or(text.len(), |(further, _)| offset + further)
    }

    /// The byte at which a character starts.
    #[inline]
    fn offset(&self, machine: &Machine, text: &str, number: usize) -> usize {
        if text.len() == self.total {
            number
        } else {
            character_offset(machine, self.whole, number)
        }
    }

    #[inline]
    fn answer(
        &self,
        machine: &mut Machine,
        before: usize,
        length: usize,
        bytes: Range<usize>,
    ) -> Outcome {
        let mut has = |term, count| machine.heap.match_constant(Term::count(count), term);
        succeed_if(
            has(self.before, before)
                && has(self.length, length)
                && has(self.after, self.total - before - length),
        )?;
        if !self.part.is_var() {
            let found = held_text(machine, self.whole).map(|text| &text[bytes]);
            return succeed_if(found == held_text(machine, self.part));
        }
        unify_part(machine, self.part, self.whole, bytes, self.form)
    }

    fn to_term(self, machine: &mut Machine) -> Term {
        let Search {
            whole,
            total,
            before,
            length,
            after,
            part,
            form,
        } = self;
        let fields = [
            whole,
            Term::count(total),
            before,
            length,
            after,
            part,
            form_word(form),
        ];
        machine.heap.new_compound(atom!("$search"), &fields)
    }

    #[inline]
    fn from_term(machine: &Machine, term: Term) -> Search {
        let [whole, total, before, length, after, part, form] = machine
            .heap
            .args(term)
            .first_chunk()
            .copied()
            .unwrap_or_default();
        Search {
            whole,
            total: total.to_count(),
            before,
            length,
            after,
            part,
            form: form_of(form),
        }
    }
}

/// The value of a checked count. One too large for a word counts as unknown, and never unifies.
fn known(count: Term) -> Option<usize> {
    count.is_int().then(|| count.to_count())
}

fn sub_atom(
    machine: &mut Machine,
    whole: Term,
    before: Term,
    length: Term,
    after: Term,
    part: Term,
) -> Outcome {
    let outcome = placed_part(machine, [whole, before, length, after, part], Form::Atom);
    in_context(machine, sub_functor(Form::Atom), outcome)
}

fn sub_string(
    machine: &mut Machine,
    whole: Term,
    before: Term,
    length: Term,
    after: Term,
    part: Term,
) -> Outcome {
    let outcome = placed_part(machine, [whole, before, length, after, part], Form::String);
    in_context(machine, sub_functor(Form::String), outcome)
}

fn placed_part(machine: &mut Machine, arguments: [Term; 5], form: Form) -> Outcome {
    let search = Search::new(machine, arguments, form)?;
    let rest = |one: usize, other: usize| search.total.checked_sub(one.saturating_add(other));
    let place = match (
        known(search.before),
        search.known_length(machine),
        known(search.after),
    ) {
        (Some(before), Some(length), _) => rest(before, length).map(|_| (before, length)),
        (Some(before), None, Some(after)) => rest(before, after).map(|length| (before, length)),
        (None, Some(length), Some(after)) => rest(length, after).map(|before| (before, length)),
        _ => None,
    };
    let (before, length) = place.ok_or(Stop::Fail)?;
    let text = held_text(machine, search.whole).unwrap_or_default();
    let start = search.offset(machine, text, before);
    let end = if length < 8 {
        search.advance(text, start, length)
    } else {
        search.offset(machine, text, before + length)
    };
    search.answer(machine, before, length, start..end)
}

fn sub_atoms(
    machine: &mut Machine,
    whole: Term,
    before: Term,
    length: Term,
    after: Term,
    part: Term,
) -> Outcome<Answers<Parts, 4>> {
    first_part(machine, [whole, before, length, after, part], Form::Atom)
}

fn sub_strings(
    machine: &mut Machine,
    whole: Term,
    before: Term,
    length: Term,
    after: Term,
    part: Term,
) -> Outcome<Answers<Parts, 4>> {
    first_part(machine, [whole, before, length, after, part], Form::String)
}

fn first_part(
    machine: &mut Machine,
    arguments: [Term; 5],
    form: Form,
) -> Outcome<Answers<Parts, 4>> {
    let search = Search::new(machine, arguments, form);
    let search = in_context(machine, sub_functor(form), search)?;
    let before = known(search.before).unwrap_or(0);
    succeed_if(before <= search.total)?;
    let start = search.offset(
        machine,
        held_text(machine, search.whole).unwrap_or_default(),
        before,
    );
    let state = search.to_term(machine);
    let [before, start, length] = [before, start, 0].map(Term::count);
    Ok(Answers::new([state, before, start, length]))
}

/// Its state is the search, and `before`, `start` and `length`: the next part has at least `before`
/// characters, which is `start` bytes, before it. `length` counts up only where it is free.
struct Parts;

impl Generator<4> for Parts {
    fn next(machine: &mut Machine, [search, place @ ..]: &mut [Term; 4]) -> Outcome<Tried> {
        let search = Search::from_term(machine, *search);
        let [mut before, mut start, length] = place.map(Term::to_count);
        let text = held_text(machine, search.whole).unwrap_or_default();
        if let Some(part) = held_text(machine, search.part) {
            let skipped = match part.as_bytes() {
                [only] => text[start..].bytes().position(|byte| byte == *only),
                _ => text[start..].find(part),
            };
            let skipped = skipped.ok_or(Stop::Fail)?;
            before += text[start..start + skipped].chars().count();
            start += skipped;
        }
        let room = (search.total - before).checked_sub(known(search.after).unwrap_or(0));
        let room = room.ok_or(Stop::Fail)?;
        let fixed = search
            .known_length(machine)
            .or(known(search.after).map(|_| room));
        let length = fixed.unwrap_or(length);
        succeed_if(length <= room)?;
        let end = search.advance(text, start, length);
        let next = if fixed.is_none() && length < room {
            Some([before, start, length + 1])
        } else if search.before.is_var() && room > search.known_length(machine).unwrap_or(0) {
            Some([before + 1, search.advance(text, start, 1), 0])
        } else {
            None
        };
        if let Some(next) = next {
            *place = next.map(Term::count);
        }
        tried(
            search.answer(machine, before, length, start..end),
            next.is_some(),
        )
    }
}

fn find_ignoring_case(machine: &mut Machine, text: Term, start: Term, part: Term) -> Outcome {
    let mut folded = |term| -> Outcome<String> {
        Ok(expect_text(machine, term)?
            .chars()
            .map(super::classes::to_lower)
            .collect())
    };
    let (text, part) = (folded(text)?, folded(part)?);
    if let Some(before) = optional_count(machine, start)? {
        let rest: String = text.chars().skip(before).collect();
        return succeed_if(rest.starts_with(&part));
    }
    let offset = text.find(&part).ok_or(Stop::Fail)?;
    machine.unify(start, Term::count(text[..offset].chars().count()))
}
