//! The matcher under `library(pcre)`. Matching takes time in proportion to the text, so patterns
//! with back-references or look-around are refused.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Machine, Outcome, STEP_WORDS, Term};
use regex_lite::Regex;

const MOST_KEPT: usize = 64;
/// Two pairs and a list cell.
const GROUP_WORDS: usize = 8;

thread_local! {
    static COMPILED: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default();
}

fn compile(pattern: String) -> Result<Rc<Regex>, regex_lite::Error> {
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(known) = compiled.get(&pattern) {
            return Ok(Rc::clone(known));
        }
        if compiled.len() == MOST_KEPT {
            compiled.clear();
        }
        let regex = Rc::new(Regex::new(&pattern)?);
        compiled.insert(pattern, Rc::clone(&regex));
        Ok(regex)
    })
}

pub fn regex_matches(
    machine: &mut Machine,
    pattern: Term,
    text: Term,
    most: Term,
    matches: Term,
) -> Outcome {
    let regex = compile(expect_text(machine, pattern)?).map_err(|error| {
        let message = machine.atoms.intern(&error.to_string()).term();
        let formal = machine.heap.new_compound(atom!("syntax_error"), &[message]);
        let parts = [formal, machine.heap.new_var()];
        let ball = machine.heap.new_compound(atom!("error"), &parts);
        machine.throw(ball)
    })?;
    let text = expect_text(machine, text)?;
    let most = usize::try_from(expect_integer(machine, most)?).unwrap_or(usize::MAX);
    let key = |(index, name): (usize, Option<&str>)| {
        name.map_or(Term::count(index), |name| machine.atoms.intern(name).term())
    };
    let keys = Vec::from_iter(regex.capture_names().enumerate().map(key));
    let (mut found, mut bytes, mut characters) = (Vec::new(), 0, 0);
    for captures in regex.captures_iter(&text).take(most) {
        machine.reserve_words(STEP_WORDS + GROUP_WORDS * keys.len())?;
        machine.expect_room(found.make_room(1))?;
        let start = captures.get(0).map_or(bytes, |whole| whole.start());
        (characters, bytes) = (characters + text[bytes..start].chars().count(), start);
        let heap = &mut machine.heap;
        let place = |(&key, group): (&Term, Option<regex_lite::Match>)| {
            let start = characters + text[bytes..group?.start()].chars().count();
            let parts = [start, group?.as_str().chars().count()].map(Term::count);
            let place = heap.new_compound(atom!("-"), &parts);
            Some(heap.new_compound(atom!("-"), &[key, place]))
        };
        let groups = Vec::from_iter(keys.iter().zip(captures.iter()).filter_map(place));
        found.push(heap.new_list(&groups));
    }
    machine.reserve_words(2 * found.len())?;
    let list = machine.heap.new_list(&found);
    machine.unify(matches, list)
}
