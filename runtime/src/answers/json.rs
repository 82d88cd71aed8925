//! Terms as JSON.

use std::collections::HashMap;
use std::fmt::Write;

use ferrolog_core::text::format_float;
use ferrolog_machine::headroom::{Buffer, SMALL};
use ferrolog_machine::{Machine, Term, View};

use super::Unprintable;

enum Task {
    Value(Term),
    /// The rest of a proper list, and the closing bracket.
    Elements(Term),
    /// The arguments of a term from this index on, and the closing brackets.
    Arguments(Term, usize),
    /// A value known not to be a proper list, which keeps a long partial list linear.
    Structure(Term),
}

/// An object of acyclic terms, whose variables all have names.
pub(super) fn object(
    machine: &Machine,
    members: &[(&str, Term)],
    variable_names: &HashMap<Term, String>,
) -> Result<String, Unprintable> {
    let mut writer = Writer {
        machine,
        variable_names,
        output: "{".into(),
        tasks: Vec::new(),
    };
    for (index, &(name, value)) in members.iter().enumerate() {
        writer.output += if index > 0 { "," } else { "" };
        writer.string(name);
        writer.output.push(':');
        writer.write(value)?;
    }
    Ok(writer.output + "}")
}

struct Writer<'a> {
    machine: &'a Machine,
    variable_names: &'a HashMap<Term, String>,
    output: String,
    tasks: Vec<Task>,
}

impl Writer<'_> {
    fn write(&mut self, term: Term) -> Result<(), Unprintable> {
        self.tasks.push(Task::Value(term));
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Value(term) => self.value(term)?,
                Task::Elements(rest) => self.elements(rest, ","),
                Task::Arguments(term, index) => self.arguments(term, index),
                Task::Structure(term) => self.structure(term),
            }
            // A small term that shares its parts can have a vast text.
            let has_room = self.output.make_room(SMALL) && self.tasks.make_room(2);
            if !has_room || self.output.len() > self.machine.memory_limit / 2 {
                return Err(Unprintable::TooLong);
            }
        }
        Ok(())
    }

    fn value(&mut self, term: Term) -> Result<(), Unprintable> {
        let Machine { heap, atoms, .. } = self.machine;
        match heap.view(term) {
            _ if heap.skip_list(term).1 == Term::NIL => {
                self.output.push('[');
                self.elements(term, "");
            }
            View::Var => {
                self.output += "{\"var\":";
                self.string(&self.variable_names[&term]);
                self.output.push('}');
            }
            View::Int(value) => self.output += &value.to_string(),
            View::BigInt => self.output += &heap.big_integer(term).unwrap_or_default().to_string(),
            View::Float(value) if value.is_finite() => {
                self.output += &format_float(value, self.machine.program.dialect);
            }
            View::Ratio => {
                if let Some(ferrolog_syntax::Numeral::Ratio(ratio)) = heap.numeral(term) {
                    let [numerator, denominator] = ratio.parts();
                    self.output +=
                        &format!("{{\"functor\":\"rdiv\",\"args\":[{numerator},{denominator}]}}");
                }
            }
            View::Compound(_)
                if let Some(name) = ferrolog_core::empty_compounds::name_of(heap, term) =>
            {
                self.output += "{\"functor\":";
                self.string(atoms.text(name));
                self.output += ",\"args\":[]}";
            }
            View::Float(_) => return Err(Unprintable::NotFinite),
            View::Atom(name) => self.string(atoms.text(name)),
            View::String => self.string(heap.string(term).unwrap_or_default()),
            View::Compound(_) => self.structure(term),
        }
        Ok(())
    }

    fn elements(&mut self, list: Term, separator: &str) {
        let Some((element, rest)) = self.machine.heap.as_cons(list) else {
            return self.output.push(']');
        };
        self.output += separator;
        self.tasks.push(Task::Elements(rest));
        self.tasks.push(Task::Value(element));
    }

    fn structure(&mut self, term: Term) {
        if let Some(functor) = self.machine.heap.functor(term) {
            self.output += "{\"functor\":";
            self.string(self.machine.atoms.text(functor.name));
            self.output += ",\"args\":[";
            self.arguments(term, 0);
        }
    }

    fn arguments(&mut self, term: Term, index: usize) {
        let heap = &self.machine.heap;
        if index == heap.args(term).len() {
            return self.output.push_str("]}");
        }
        self.output += if index > 0 { "," } else { "" };
        self.tasks.push(Task::Arguments(term, index + 1));
        let argument = heap.arg(term, index);
        let is_improper_tail = term.is_list_cell() && index == 1 && argument.is_list_cell();
        self.tasks.push(if is_improper_tail {
            Task::Structure(argument)
        } else {
            Task::Value(argument)
        });
    }

    fn string(&mut self, text: &str) {
        self.output.push('"');
        for character in text.chars() {
            match character {
                '"' | '\\' => self.output.extend(['\\', character]),
                '\n' => self.output += "\\n",
                '\t' => self.output += "\\t",
                // Some readers of lines take the last three for line ends.
                '\0'..' ' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                    let _ = write!(self.output, "\\u{:04x}", u32::from(character));
                }
                _ => self.output.push(character),
            }
        }
        self.output.push('"');
    }
}
