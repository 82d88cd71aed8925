//! The manual, at the toplevel.

use ferrolog_core::errors;
use ferrolog_core::streams::{self, STREAMS};
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::{Machine, Outcome, Term};

use super::manual::{self, Entry};

builtins! {
    /// Says how to load, query and trace a program, and how to ask for more.
    effect "help" => help_at_the_prompt() reaches Streams;
    /// Writes what the manual says of `Name`, `Name/Arity` or `Name//Arity`.
    effect "help" => help_on(predicate) reaches Streams;
    /// Lists the predicates that have Word in their name or in their description.
    effect "apropos" => apropos(word) reaches Streams;
}

const WIDTH: usize = 78;
const INDENT: &str = "    ";
const OVERVIEW: &str = "\
[file].            load a file; make. loads those that have changed
listing(name).     show the clauses of a predicate
trace, goal.       step through a goal; spy(name). stops only there
help(name).        describe a built-in or a library predicate
apropos(word).     search their names and descriptions
halt.              leave

After an answer, ; asks for the next one and Enter stops. Ctrl-C ends a query.
";

fn write(machine: &mut Machine, text: &str) -> Outcome {
    let output = machine.services[&STREAMS].current_output;
    streams::write_text(machine, output, text)
}

fn help_at_the_prompt(machine: &mut Machine) -> Outcome {
    write(machine, OVERVIEW)
}

fn help_on(machine: &mut Machine, predicate: Term) -> Outcome {
    let forms = [(atom!("/"), 0), (atom!("//"), 2)].into_iter();
    let mut parts = forms.filter_map(|(name, hidden)| {
        let [name, arity] = machine.heap.as_compound(predicate, name)?;
        Some((name, arity.as_int().map(|it| (it + hidden) as usize)))
    });
    let (name, arity) = parts.next().unwrap_or((predicate, None));
    let Some(name) = name.as_atom() else {
        return Err(errors::expected(
            machine,
            atom!("predicate_indicator"),
            predicate,
        ));
    };
    let name = machine.atoms.text(name);
    let mut found = Vec::from_iter(manual::lookup(name, arity).map(described));
    if found.is_empty() {
        found.extend(manual::lookup(name, None).map(described));
    }
    if found.is_empty() {
        found.push(format!(
            "The manual has no predicate `{name}`. apropos/1 searches it.\n"
        ));
    }
    write(machine, &found.join("\n"))
}

fn described(entry: &Entry) -> String {
    let library = entry.library.map(|it| format!("{INDENT}library({it})"));
    let mut text = format!("{}{}\n", entry.template, library.unwrap_or_default());
    let mut line = String::from(INDENT);
    for word in entry.summary.split_whitespace() {
        if line.len() + word.len() > WIDTH && line != INDENT {
            text += std::mem::replace(&mut line, INDENT.into()).trim_end();
            text.push('\n');
        }
        line.extend([word, " "]);
    }
    text + line.trim_end() + "\n"
}

fn apropos(machine: &mut Machine, word: Term) -> Outcome {
    let word = expect_text(machine, word)?.to_lowercase();
    let has_word = |text: &str| text.to_lowercase().contains(&word);
    let mut found =
        Vec::from_iter(manual::entries().filter(|it| has_word(it.name) || has_word(&it.summary)));
    found.sort_by_key(|it| (!has_word(it.name), it.name, it.arity));
    found.dedup_by_key(|it| (it.name, it.arity));
    let line = |entry: &&Entry| {
        let line = format!(
            "{:23} {}",
            format!("{}/{}", entry.name, entry.arity),
            entry.summary
        );
        match line.char_indices().nth(WIDTH) {
            Some(_) => format!("{}...\n", String::from_iter(line.chars().take(WIDTH - 3))),
            None => line + "\n",
        }
    };
    match found.is_empty() {
        true => write(
            machine,
            &format!("Nothing in the manual mentions `{word}`.\n"),
        ),
        false => write(machine, &String::from_iter(found.iter().map(line))),
    }
}
