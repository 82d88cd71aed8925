//! Writes a term as text (ISO 7.10.5), with a stack of tasks in place of recursion.
//!
//! Tokens go through [`Writer::token`], which adds a space only where two would run
//! together. A cyclic term is written `@(Skeleton, [S_1=Value, ...])`.

mod dicts;
mod operators;
mod options;

use ferrolog_machine::headroom::{Buffer, SMALL};
use ferrolog_machine::{Atom, Functor, Machine, Outcome, Stop, Term, View};
use ferrolog_syntax::{Dialect, is_alphanumeric, is_graphic, needs_quotes, push_quoted};
use rustc_hash::FxHashMap;

use super::cycles::{cycle_entries, variable_repeats};
use super::numbers::{plain_float, push_integer};
use super::{USUAL_LENGTH, format_float};
use crate::errands;
use crate::flags::FLAGS;
use crate::text::big_integers::{try_spell_integer, try_spell_ratio};

pub use options::{Spacing, WriteOptions};

const ARGUMENT_PRIORITY: u16 = 999;
const USUAL_TASKS: usize = 16;
/// The most that a task adds without asking: a few tokens with every character escaped, or tasks.
const SPARE_TEXT: usize = 16 * SMALL;
const SPARE_TASKS: usize = 64;
/// What the name of a variable takes, in a list and in a table.
const NAME_BYTES: usize = 200;

/// Where a term stands, which decides whether it needs brackets.
#[derive(Clone, Copy)]
struct Place {
    priority: u16,
    is_operand: bool,
    depth: usize,
}

impl Place {
    fn argument(depth: usize) -> Place {
        Place {
            priority: ARGUMENT_PRIORITY,
            is_operand: false,
            depth,
        }
    }

    fn operand(priority: u16, depth: usize) -> Place {
        Place {
            priority,
            is_operand: true,
            depth,
        }
    }
}

enum Task {
    Term(Term, Place),
    Punctuation(&'static str),
    Infix(Atom),
    Postfix(Atom),
    /// The arguments of a compound term from `index` on, and the closing bracket.
    Arguments {
        term: Term,
        index: usize,
        depth: usize,
    },
    /// The entries of a dict from the key at `index` on, and the closing brace.
    Entries {
        term: Term,
        index: usize,
        depth: usize,
    },
    /// What follows an element of a list, and the closing bracket.
    Tail {
        tail: Term,
        depth: usize,
    },
}

/// Why writing gave up.
pub(super) enum Abandoned {
    TooLong,
    Interrupted,
    Cyclic(Vec<Term>),
}

impl Abandoned {
    pub fn raise(self, machine: &mut Machine) -> Stop {
        match self {
            Abandoned::Interrupted => errands::abandon(machine),
            Abandoned::TooLong | Abandoned::Cyclic(_) => machine.out_of_memory(),
        }
    }
}

pub(super) struct Writer<'a> {
    machine: &'a Machine,
    options: &'a WriteOptions,
    dialect: Dialect,
    pub output: String,
    tasks: Vec<Task>,
    /// What stands for a variable, or for a subterm where a cycle enters.
    names: FxHashMap<Term, String>,
    after_prefix_operator: bool,
    /// Tasks to go before the term is suspected of a cycle; it is searched only once.
    patience: Option<usize>,
    /// The lengths of the output and the tasks at which their room is looked at again.
    allowed: (usize, usize),
    /// Why a token was left out.
    fault: Option<Abandoned>,
}

/// `A` to `Z`, then `A1` and so on.
fn variable_letter(number: u64) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    if number < 26 {
        letter.into()
    } else {
        format!("{letter}{}", number / 26)
    }
}

/// A term as text. Only one too long for the memory limit is an error.
pub fn term_to_text(machine: &mut Machine, term: Term, options: &WriteOptions) -> Outcome<String> {
    let term = machine.heap.deref(term);
    let mut writer = Writer::new(machine, options);
    let written = match writer.write(term, options.priority) {
        Err(Abandoned::Cyclic(entries)) => writer.write_cyclic(term, &entries),
        other => other,
    };
    let text = writer.output;
    written.map(|()| text).map_err(|cause| cause.raise(machine))
}

/// Names for a term's variables: `_` for those that occur once, and letters for the rest.
pub fn lettered_variables(machine: &mut Machine, term: Term) -> Outcome<Vec<(Term, String)>> {
    let mut letters = (0..).map(variable_letter);
    let name = |(variable, repeats): (Term, bool)| {
        (
            variable,
            repeats
                .then(|| letters.next())
                .flatten()
                .unwrap_or_else(|| "_".into()),
        )
    };
    let variables = variable_repeats(&machine.heap, term).ok_or_else(|| machine.out_of_memory())?;
    machine.expect_space(variables.len() * NAME_BYTES)?;
    Ok(variables.into_iter().map(name).collect())
}

/// The text of `write_canonical/1`.
pub fn canonical_text(machine: &mut Machine, term: Term) -> Outcome<String> {
    let mut options = WriteOptions::CANONICAL;
    if machine.program.dialect.choices().canonical_letters {
        options.variable_names = lettered_variables(machine, term)?;
    }
    term_to_text(machine, term, &options)
}

impl<'a> Writer<'a> {
    pub fn new(machine: &'a Machine, options: &'a WriteOptions) -> Self {
        let named = options.variable_names.iter().rev();
        let named = named.map(|(variable, name)| (machine.heap.deref(*variable), name.clone()));
        Writer {
            machine,
            options,
            dialect: machine.program.dialect,
            output: String::with_capacity(USUAL_LENGTH),
            tasks: Vec::new(),
            names: named.filter(|(variable, _)| variable.is_var()).collect(),
            after_prefix_operator: false,
            // A term without sharing takes a few tasks at most for each word of the heap.
            patience: (options.max_depth == 0).then(|| (machine.heap.bytes() / 2).min(1 << 24)),
            allowed: (SMALL, SMALL / size_of::<Task>()),
            fault: None,
        }
    }

    /// Appends a term.
    pub fn write(&mut self, term: Term, priority: u16) -> Result<(), Abandoned> {
        self.term(
            term,
            Place {
                priority,
                is_operand: priority < ARGUMENT_PRIORITY,
                depth: 1,
            },
        );
        self.run(term)
    }

    fn write_cyclic(&mut self, term: Term, entries: &[Term]) -> Result<(), Abandoned> {
        let names: Vec<String> = (1..=entries.len())
            .map(|number| format!("S_{number}"))
            .collect();
        self.names
            .extend(entries.iter().copied().zip(names.iter().cloned()));
        self.tasks.clear();
        (self.output, self.allowed, self.fault) = ("@(".into(), (0, 0), None);
        self.write(term, ARGUMENT_PRIORITY)?;
        for (index, (&entry, name)) in entries.iter().zip(&names).enumerate() {
            self.output
                .extend([if index == 0 { ",[" } else { "," }, name, "="]);
            self.unnamed_term(entry, Place::operand(699, 1));
            self.run(entry)?;
        }
        self.output.push_str("])");
        Ok(())
    }

    fn run(&mut self, root: Term) -> Result<(), Abandoned> {
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Term(term, place) => self.term(term, place),
                Task::Punctuation(mark) => self.output.push_str(mark),
                Task::Infix(name) => self.infix(name),
                Task::Postfix(name) => self.atom(name),
                Task::Arguments { term, index, depth } => self.arguments(term, index, depth),
                Task::Entries { term, index, depth } => self.entries(term, index, depth),
                Task::Tail { tail, depth } => self.tail(tail, depth),
            }
            if self.patience == Some(0) {
                self.look_for_cycle(root)?;
            }
            if !self.has_room() {
                if self.fault.is_none() {
                    self.look_for_cycle(root)?;
                }
                return Err(self.fault.take().unwrap_or(Abandoned::TooLong));
            }
            self.patience = self.patience.map(|left| left - 1);
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    fn look_for_cycle(&mut self, root: Term) -> Result<(), Abandoned> {
        let entries = self.patience.take();
        // Without the memory to look, a cycle shows as a text that is too long.
        match entries.and_then(|_| cycle_entries(&self.machine.heap, root)) {
            Some(entries) if !entries.is_empty() => Err(Abandoned::Cyclic(entries)),
            _ => Ok(()),
        }
    }

    /// Whether another task fits in the memory limit, and in what the system gives.
    #[inline]
    pub fn has_room(&mut self) -> bool {
        self.output.len() < self.allowed.0 && self.tasks.len() < self.allowed.1 || self.grow()
    }

    #[cold]
    fn grow(&mut self) -> bool {
        let (text, tasks) = (self.output.len(), self.tasks.len());
        self.allowed = (text + SMALL, tasks + SPARE_TASKS);
        self.fault.is_none()
            && text + tasks * size_of::<Task>() <= self.machine.memory_limit / 4
            && self.output.make_room(SMALL + SPARE_TEXT)
            && self.tasks.make_room(2 * SPARE_TASKS)
    }

    /// Makes room for a long token, or gives up.
    #[cold]
    fn admits(&mut self, bytes: usize) -> bool {
        let fits = self.output.make_room(bytes + SPARE_TEXT);
        if !fits {
            self.give_up(Abandoned::TooLong);
        }
        fits
    }

    fn give_up(&mut self, cause: Abandoned) {
        (self.fault, self.allowed) = (Some(cause), (0, 0));
    }

    /// Writes a space if a token that starts with `first` would join the one before.
    fn separate(&mut self, first: char) {
        let after_prefix_operator = std::mem::take(&mut self.after_prefix_operator);
        let Some(last) = self.output.chars().next_back() else {
            return;
        };
        let joins = match first {
            '(' => after_prefix_operator && last != ' ',
            '{' => {
                after_prefix_operator
                    && last != ' '
                    && self.dialect.choices().space_before_curly_operand
            }
            '\'' => last == '\'' || last.is_ascii_digit(),
            // A few characters, such as `℘`, are in both classes.
            _ if is_alphanumeric(first) && is_alphanumeric(last) => true,
            _ => is_graphic(first) && is_graphic(last),
        };
        if joins {
            self.output.push(' ');
        }
    }

    fn token(&mut self, text: &str) {
        if let Some(first) = text.chars().next()
            && (text.len() <= SMALL || self.admits(text.len()))
        {
            self.separate(first);
            self.output.push_str(text);
        }
    }

    fn comma(&mut self) {
        self.output
            .push_str(if self.options.spacing == Spacing::Tight {
                ","
            } else {
                ", "
            });
    }

    fn open_bracket(&mut self) {
        self.token("(");
        self.tasks.push(Task::Punctuation(")"));
    }

    fn quoted(&mut self, text: &str, quote: char) {
        // No escape takes more than five bytes for one.
        let escapes = || {
            text.bytes()
                .filter(|byte| !byte.is_ascii_alphanumeric())
                .count()
        };
        if text.len() <= SMALL || self.admits(text.len() + 4 * escapes()) {
            self.separate(quote);
            push_quoted(&mut self.output, text, quote, self.dialect);
        }
    }

    fn atom(&mut self, atom: Atom) {
        let text = self.machine.atoms.text(atom);
        if self.options.quoted
            && atom != Atom::NIL
            && (needs_quotes(text, self.dialect)
                || self.options.quotes_non_ascii && text.chars().any(|it| it > 'ÿ'))
        {
            self.quoted(text, '\'');
        } else {
            self.token(text);
        }
    }

    fn name_of(&self, term: Term) -> Option<&String> {
        if self.names.is_empty() {
            None
        } else {
            self.names.get(&term)
        }
    }

    fn term(&mut self, term: Term, place: Place) {
        let term = self.machine.heap.deref(term);
        if self.is_too_deep(place.depth) {
            self.token("...");
        } else if let Some(name) = self.name_of(term).cloned() {
            self.token(&name);
        } else {
            self.unnamed_term(term, place);
        }
    }

    fn is_too_deep(&self, depth: usize) -> bool {
        self.options.max_depth != 0 && depth > self.options.max_depth
    }

    fn unnamed_term(&mut self, term: Term, place: Place) {
        let heap = &self.machine.heap;
        match heap.view(term) {
            View::Var => self.token(&format!("_{}", term.offset() / size_of::<Term>())),
            View::Int(value) => {
                self.separate(if value < 0 { '-' } else { '0' });
                push_integer(&mut self.output, value);
            }
            View::BigInt => match try_spell_integer(self.machine, term, |it| it.to_string()) {
                Ok(digits) => self.token(&digits),
                Err(cause) => self.give_up(cause),
            },
            View::Ratio => match try_spell_ratio(self.machine, term, self.options.natural_ratios) {
                Ok(text) => self.token(&text),
                Err(cause) => self.give_up(cause),
            },
            View::Float(value) if self.options.quoted => {
                self.token(&format_float(value, self.dialect))
            }
            View::Float(value) => self.token(&plain_float(value, self.dialect)),
            View::String if self.options.quoted => {
                self.quoted(heap.string(term).unwrap_or_default(), '"')
            }
            View::String => self.token(heap.string(term).unwrap_or_default()),
            View::Atom(atom) => {
                let operators = &self.machine.services[&FLAGS].syntax.operators;
                if place.is_operand && operators.is_operator(self.machine.atoms.text(atom)) {
                    self.open_bracket();
                }
                self.atom(atom);
            }
            View::Compound(functor) => self.compound(term, functor, place),
        }
    }

    fn compound(&mut self, term: Term, functor: Functor, place: Place) {
        if self.tasks.capacity() == 0 {
            self.tasks = Vec::with_capacity(USUAL_TASKS);
        }
        let depth = place.depth + 1;
        let first = self.machine.heap.arg(term, 0);
        let sugared = !self.options.ignore_operators;
        if let Some(text) = self.stand_in(term, functor) {
            self.token(&text);
        } else if term.is_list_cell()
            && !self.options.no_lists
            && (sugared || self.dialect.choices().lists_despite_ignore_ops)
        {
            self.token("[");
            self.element(term, depth);
        } else if let Some(name) = crate::empty_compounds::name_of(&self.machine.heap, term) {
            self.atom(name);
            self.after_prefix_operator = false;
            self.output.push_str("()");
        } else if functor.name == atom!("$dict") && self.is_dict(term) {
            self.dict(term, depth);
        } else if (sugared || self.options.brace_terms) && functor == functor!("{}", 1) {
            let spaced = self.options.spacing == Spacing::Operators;
            self.token(if spaced { "{ " } else { "{" });
            self.tasks
                .push(Task::Punctuation(if spaced { " }" } else { "}" }));
            self.tasks.push(Task::Term(
                first,
                Place {
                    priority: 1200,
                    is_operand: false,
                    depth,
                },
            ));
        } else if let Some(operator) = self.operator(term) {
            if operator.priority > place.priority
                || (place.is_operand && self.passes_for_infix(functor.name, operator))
            {
                self.open_bracket();
            }
            self.operation(term, functor.name, operator, depth);
        } else {
            if term.is_list_cell() && self.dialect.choices().quotes_list_functor {
                self.quoted(".", '\'');
            } else {
                self.atom(functor.name);
            }
            self.after_prefix_operator = false;
            self.output.push('(');
            self.tasks.push(Task::Arguments {
                term,
                index: 0,
                depth,
            });
        }
    }

    /// The text that the options put in place of a term such as `'$VAR'(0)`.
    fn stand_in(&self, term: Term, functor: Functor) -> Option<String> {
        let options = self.options;
        let argument = || self.machine.heap.arg(term, 0);
        let text = || Some(self.machine.atoms.text(argument().as_atom()?));
        let variable_name = || {
            let is_variable = |name: &&str| {
                name.starts_with(|first: char| first == '_' || first.is_uppercase())
                    && name.chars().all(is_alphanumeric)
            };
            text().filter(is_variable).map(str::to_owned)
        };
        match functor {
            functor!("$VAR", 1) if options.number_variables => match argument().as_int() {
                Some(number) => u64::try_from(number).ok().map(variable_letter),
                None => variable_name().filter(|_| self.dialect.choices().var_term_takes_name),
            },
            functor!("$VARNAME", 1)
                if options.name_variables && self.dialect.choices().has_varname_terms =>
            {
                variable_name()
            }
            functor!("$portrayed", 1) if options.portrayed => text().map(str::to_owned),
            _ => None,
        }
    }

    fn arguments(&mut self, term: Term, index: usize, depth: usize) {
        let Some(&argument) = self.machine.heap.args(term).get(index) else {
            return self.output.push(')');
        };
        if index > 0 {
            self.comma();
        }
        self.tasks.push(Task::Arguments {
            term,
            index: index + 1,
            depth,
        });
        self.tasks
            .push(Task::Term(argument, Place::argument(depth)));
    }

    fn element(&mut self, cell: Term, depth: usize) {
        let heap = &self.machine.heap;
        self.tasks.push(Task::Tail {
            tail: heap.arg(cell, 1),
            depth: depth + 1,
        });
        self.tasks
            .push(Task::Term(heap.arg(cell, 0), Place::argument(depth)));
    }

    fn tail(&mut self, tail: Term, depth: usize) {
        if tail == Term::NIL {
            self.output.push(']');
        } else if !tail.is_list_cell() || self.name_of(tail).is_some() {
            self.output.push('|');
            self.tasks.extend([
                Task::Punctuation("]"),
                Task::Term(tail, Place::argument(depth)),
            ]);
        } else if self.is_too_deep(depth) {
            self.output
                .push_str(if self.dialect.choices().elides_list_as_tail {
                    "|...]"
                } else {
                    ",...]"
                });
        } else {
            self.comma();
            self.element(tail, depth);
        }
    }
}
