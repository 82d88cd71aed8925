//! Joining a list of texts, and splitting a text into a list.

use ferrolog_core::errors::{self, in_context};
use ferrolog_core::text::conversion::{
    Accept, Form, append_text, expect_text, hold_text, make_text, unify_made, with_buffer,
};
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Machine, Outcome, Term};
use join as old_join;
use join_or_split as old_join_or_split;

builtins! {
    /// Atom is the texts of the atoms, strings and numbers of List, end to end.
    pure "atomic_list_concat" => join(list, atom) [Safe];
    /// Joins List with Separator between; if List is not yet known, splits Atom.
    pure "atomic_list_concat" => join_or_split(list, separator, atom) [Safe];
    /// The old name of `atomic_list_concat/2`.
    pure "concat_atom" => old_join(list, atom) [Safe];
    /// The old name of `atomic_list_concat/3`.
    pure "concat_atom" => old_join_or_split(list, separator, atom) [Safe];
    /// Atom is the texts of two atomic terms, end to end.
    pure "atomic_concat" => atomic_concat(left, right, atom) [Safe];
    /// Like `atomic_list_concat/2`, giving a string.
    pure "atomics_to_string" => join_to_string(list, string) [Safe];
    /// Like `atomic_list_concat/3` as a joiner, giving a string.
    pure "atomics_to_string" => join_to_string_with(list, separator, string) [Safe];
    /// Splits Text at each character of Separators, and strips those of Padding from the parts.
    pure "split_string" => split_string(text, separators, padding, parts) [Safe];
    /// String is Text with its words one space apart.
    pure "$normalize_space" => normalize_space(text, string) [Safe];
}

/// The joined text as a term; `None` if the list is partial or holds a variable.
fn joined(machine: &mut Machine, list: Term, separator: Term, form: Form) -> Outcome<Option<Term>> {
    let (length, end) = machine.heap.skip_list(list);
    if end.is_var() {
        return Ok(None);
    }
    if end != Term::NIL {
        return Err(errors::type_error(machine, atom!("list"), list));
    }
    with_buffer(machine, |machine, text| {
        let mut rest = list;
        for index in 0..length {
            let Some((element, tail)) = machine.heap.as_cons(rest).filter(|cell| !cell.0.is_var())
            else {
                return Ok(None);
            };
            if index > 0 {
                append_text(machine, separator, Accept::Atomic, text)?;
            }
            let accept = match element.is_list_cell() {
                true if !machine.program.dialect.choices().joins_text_lists => {
                    return Err(errors::type_error(machine, atom!("text"), element));
                }
                false if !element.is_compound() => Accept::Atomic,
                // Outside the swi dialect, this is how text in double quotes arrives.
                _ => Accept::Any,
            };
            append_text(machine, element, accept, text)?;
            rest = tail;
        }
        make_text(machine, text, form).map(Some)
    })
}

fn unify_joined(
    machine: &mut Machine,
    list: Term,
    separator: Term,
    result: Term,
    form: Form,
) -> Outcome {
    let separator = hold_text(machine, separator, Accept::Any)?;
    let whole = joined(machine, list, separator, form)?;
    let whole = whole.ok_or_else(|| errors::instantiation_error(machine))?;
    machine.unify(result, whole)
}

fn join(machine: &mut Machine, list: Term, atom: Term) -> Outcome {
    unify_joined(machine, list, atom!("").term(), atom, Form::Atom)
}

fn join_to_string(machine: &mut Machine, list: Term, string: Term) -> Outcome {
    join_to_string_with(machine, list, atom!("").term(), string)
}

fn join_to_string_with(
    machine: &mut Machine,
    list: Term,
    separator: Term,
    string: Term,
) -> Outcome {
    unify_joined(machine, list, separator, string, Form::String)
}

fn atomic_concat(machine: &mut Machine, left: Term, right: Term, atom: Term) -> Outcome {
    let list = machine.heap.new_list(&[left, right]);
    join(machine, list, atom)
}

fn join_or_split(machine: &mut Machine, list: Term, separator: Term, atom: Term) -> Outcome {
    let held = hold_text(machine, separator, Accept::Any)?;
    if let Some(whole) = joined(machine, list, held, Form::Atom)? {
        return machine.unify(atom, whole);
    }
    let (text, between) = (expect_text(machine, atom)?, expect_text(machine, held)?);
    if between.is_empty() {
        return Err(errors::domain_error(
            machine,
            atom!("non_empty_atom"),
            separator,
        ));
    }
    unify_parts(machine, list, text.split(&between), Form::Atom)
}

fn unify_parts<'text>(
    machine: &mut Machine,
    list: Term,
    parts: impl Iterator<Item = &'text str>,
    form: Form,
) -> Outcome {
    let mut terms = Vec::new();
    for part in parts {
        machine.reserve_words(3 * terms.len() + part.len() / size_of::<Term>())?;
        machine.expect_room(terms.make_room(1) && !machine.atoms.is_short())?;
        terms.push(make_text(machine, part, form)?);
    }
    let made = machine.heap.new_list(&terms);
    machine.unify(list, made)
}

/// The characters of a text, with a bit for each of ASCII.
struct CharacterSet<'text>(&'text str, u128);

impl CharacterSet<'_> {
    fn new(text: &str) -> CharacterSet<'_> {
        let ascii = text.bytes().filter(u8::is_ascii);
        CharacterSet(text, ascii.fold(0, |bits, byte| bits | 1 << byte))
    }

    #[inline(always)]
    fn contains(&self, character: char) -> bool {
        match self.1.checked_shr(character.into()) {
            Some(bits) => bits & 1 == 1,
            None => self.0.contains(character),
        }
    }
}

fn split_string(
    machine: &mut Machine,
    text: Term,
    separators: Term,
    padding: Term,
    parts: Term,
) -> Outcome {
    let text = expect_text(machine, text)?;
    let (separators, padding) = (
        expect_text(machine, separators)?,
        expect_text(machine, padding)?,
    );
    let (padding, separators) = (CharacterSet::new(&padding), CharacterSet::new(&separators));
    let is_padding = |character| padding.contains(character);
    let mut rest = Some(text.trim_matches(is_padding));
    let found = std::iter::from_fn(|| {
        let unsplit = rest?;
        let end = unsplit.find(|character| separators.contains(character));
        let (part, after) = unsplit.split_at(end.unwrap_or(unsplit.len()));
        // A separator that is also padding takes the padding after it along, so a run counts once.
        rest = after
            .chars()
            .next()
            .map(|separator| match is_padding(separator) {
                true => after.trim_start_matches(is_padding),
                false => &after[separator.len_utf8()..],
            });
        Some(part.trim_matches(is_padding))
    });
    unify_parts(machine, parts, found, Form::String)
}

fn normalize_space(machine: &mut Machine, text: Term, string: Term) -> Outcome {
    let text = expect_text(machine, text);
    let text = in_context(machine, functor!("normalize_space", 2), text)?;
    let mut spaced = String::with_capacity(text.len() + 1);
    spaced.extend(text.split_whitespace().flat_map(|word| [word, " "]));
    unify_made(machine, string, spaced.trim_end(), Form::String)
}
