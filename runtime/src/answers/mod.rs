//! Answers and exceptions as text for people and programs. Nothing here writes to a stream.

mod json;

use std::collections::HashMap;

use ferrolog_core::text::{self, WriteOptions};
use ferrolog_core::walks::Walks;
use ferrolog_machine::{Machine, Outcome, Term};
use ferrolog_syntax::Tree;

pub(crate) use ferrolog_core::explanation::{explain, fresh_name};

/// The priority of the right side of `=`.
const VALUE_PRIORITY: u16 = 699;
/// The priority of one goal in a conjunction.
const GOAL_PRIORITY: u16 = 999;

/// A shortened value is written to the greatest of these depths at which it fits in so many bytes.
const SHORTENED_DEPTHS: [usize; 4] = [6, 12, 30, 200];
const SHORTENED_BYTES: usize = 2000;
const SHORTENED_NOTE: &str = "% shortened: print/1 writes a value in full\n";

/// Why a format cannot hold an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unprintable {
    Cyclic,
    NotFinite,
    TooLong,
}

impl std::fmt::Display for Unprintable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Unprintable::Cyclic => "the answer holds a cyclic term, which cannot be printed",
            Unprintable::NotFinite => "the answer holds an infinity or a NaN, which JSON lacks",
            Unprintable::TooLong => "the text of the answer does not fit in the memory limit",
        })
    }
}

/// Of a query's variables, the names and terms of those that its answers show.
pub(crate) fn shown_variables(query: &Tree, variables: &[Term]) -> (Vec<String>, Vec<Term>) {
    let names = query.variables().iter().map(|it| it.name.to_string());
    let pairs = names.zip(variables.iter().copied());
    pairs.filter(|(name, _)| !name.starts_with('_')).unzip()
}

/// Whom the text of an answer is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A program, or a comparison: every variable is listed.
    Exact,
    /// Someone at a toplevel: an unbound variable keeps its name, and aliases read `X = Y`.
    Named,
    /// The same on a terminal, where a huge value is cut short.
    #[cfg_attr(not(all(feature = "terminal", unix)), expect(dead_code))]
    Shortened,
}

/// One answer, on the heap.
pub(crate) struct Answer<'a> {
    pub names: &'a [String],
    /// A list with the value of each name.
    pub values: Term,
    /// A list of the goals that still constrain the values.
    pub constraints: Term,
}

impl Answer<'_> {
    /// Such as `X = f(_A), dif(Y,a)`, or `true`.
    pub fn text(&self, machine: &mut Machine, style: Style) -> Result<String, Unprintable> {
        self.refuse_cycles(machine)?;
        let values = elements(machine, self.values);
        let goals = elements(machine, self.constraints);
        let bindings = self.names.iter().zip(values);
        // A constrained variable goes by its own name, which then needs no binding.
        let mut own_names = HashMap::new();
        let constrained = machine.heap.variables(self.constraints);
        for (name, value) in bindings.clone() {
            if constrained.contains(&value) || style != Style::Exact && value.is_var() {
                own_names.entry(value).or_insert_with(|| name.clone());
            }
        }
        let mut options = WriteOptions::QUOTED;
        let names = self.name_variables(machine, own_names);
        let mut is_shortened = false;
        let mut write = |term: Term, priority: u16| {
            let variables = machine.heap.variables(term).into_iter();
            options.variable_names = variables.map(|it| (it, names[&it].clone())).collect();
            options.priority = priority;
            let text = match style {
                Style::Shortened => shortened(machine, term, &mut options, &mut is_shortened),
                _ => text::term_to_text(machine, term, &options),
            };
            // It is copied twice on its way out.
            let text = text.and_then(|text| machine.expect_space(4 * text.len()).map(|()| text));
            text.map_err(|_| Unprintable::TooLong)
        };
        let (mut parts, mut aliases) = (Vec::new(), HashMap::new());
        for (name, value) in bindings {
            if style != Style::Exact && value.is_var() {
                parts.extend(
                    aliases
                        .insert(value, name)
                        .map(|it| format!("{it} = {name}")),
                );
            } else if names.get(&value) != Some(name) {
                parts.push(format!("{name} = {}", write(value, VALUE_PRIORITY)?));
            }
        }
        for goal in goals {
            parts.push(write(goal, GOAL_PRIORITY)?);
        }
        Ok(if parts.is_empty() {
            "true".into()
        } else if is_shortened {
            SHORTENED_NOTE.to_owned() + &parts.join(", ")
        } else {
            parts.join(", ")
        })
    }

    /// One JSON object, on one line.
    pub fn json(&self, machine: &mut Machine) -> Result<String, Unprintable> {
        self.refuse_cycles(machine)?;
        let names = self.names.iter().map(String::as_str);
        let mut members: Vec<_> = names.zip(elements(machine, self.values)).collect();
        if self.constraints != Term::NIL {
            members.push(("$constraints", self.constraints));
        }
        let variable_names = self.name_variables(machine, HashMap::new());
        json::object(machine, &members, &variable_names)
    }

    fn refuse_cycles(&self, machine: &mut Machine) -> Result<(), Unprintable> {
        for term in [self.values, self.constraints] {
            if machine.heap.is_cyclic(term).ok_or(Unprintable::TooLong)? {
                return Err(Unprintable::Cyclic);
            }
        }
        Ok(())
    }

    /// Calls the variables that have no name yet `_A`, `_B` and so on, from left to right.
    fn name_variables(
        &self,
        machine: &mut Machine,
        mut names: HashMap<Term, String>,
    ) -> HashMap<Term, String> {
        let given = names.len();
        for term in [self.values, self.constraints] {
            for variable in machine.heap.variables(term) {
                let number = names.len() - given;
                names.entry(variable).or_insert_with(|| fresh_name(number));
            }
        }
        names
    }
}

fn shortened(
    machine: &mut Machine,
    term: Term,
    options: &mut WriteOptions,
    is_shortened: &mut bool,
) -> Outcome<String> {
    let mut at_depth = |depth| {
        options.max_depth = depth;
        text::term_to_text(machine, term, options)
    };
    let mut best = (SHORTENED_DEPTHS[0], at_depth(SHORTENED_DEPTHS[0])?);
    for depth in SHORTENED_DEPTHS {
        match at_depth(depth)? {
            text if text.len() <= SHORTENED_BYTES => best = (depth, text),
            _ => break,
        }
    }
    let (depth, mut text) = best;
    *is_shortened |= text.len() > SHORTENED_BYTES || at_depth(depth + 1)? != text;
    if text.len() > SHORTENED_BYTES {
        text.replace_range(text.floor_char_boundary(SHORTENED_BYTES).., "...");
    }
    Ok(text)
}

fn elements(machine: &Machine, list: Term) -> Vec<Term> {
    let first = machine.heap.as_cons(list);
    let cells = std::iter::successors(first, |(_, tail)| machine.heap.as_cons(*tail));
    cells.map(|(element, _)| element).collect()
}
