//! Exceptions in words.

use ferrolog_machine::{Machine, Term};

use crate::text::{self, WriteOptions};
use crate::walks::Walks;

/// A culprit is cut short at this depth, and then at this many characters.
const MOST_DEPTH: usize = 12;
const MOST_CHARACTERS: usize = 400;

/// What an exception means.
#[derive(Debug)]
pub struct Explanation {
    /// The cause and the predicate that raised it, in lower case with no full stop.
    pub message: String,
    /// The ball as text, unless the message is no more than that.
    pub ball: Option<String>,
    pub help: Option<String>,
}

/// Explains a ball that nothing caught.
pub fn explain(machine: &mut Machine, ball: Term) -> Explanation {
    let mut options = WriteOptions::QUOTED;
    options.max_depth = MOST_DEPTH;
    let variables = machine.heap.variables(ball).into_iter().enumerate();
    let names = variables.map(|(number, variable)| (variable, fresh_name(number)));
    options.variable_names = names.collect();
    let mut words = Words { machine, options };
    let ball_text = words.quoted(ball);
    let error = words.machine.heap.as_compound(ball, atom!("error"));
    let Some((cause, help)) = error.and_then(|[formal, _]| words.cause(formal)) else {
        return Explanation {
            message: format!("uncaught exception: {ball_text}"),
            ball: None,
            help: None,
        };
    };
    Explanation {
        message: error.map_or(cause.clone(), |[_, context]| words.placed(cause, context)),
        ball: Some(ball_text),
        help,
    }
}

struct Words<'a> {
    machine: &'a mut Machine,
    options: WriteOptions,
}

impl Words<'_> {
    /// What the first argument of an ISO error term says, and any advice.
    fn cause(&mut self, formal: Term) -> Option<(String, Option<String>)> {
        let name = self.machine.heap.functor(formal)?.name;
        let arity = self.machine.heap.args(formal).len();
        let arguments: Vec<Term> = (0..arity.min(4))
            .map(|index| self.machine.heap.arg(formal, index))
            .collect();
        let cause = match (name, &*arguments) {
            (atom!("instantiation_error"), []) => {
                "a variable is unbound where a value is needed".into()
            }
            (atom!("uninstantiation_error"), &[culprit]) => {
                format!(
                    "expected an unbound variable, found {}",
                    self.quoted(culprit)
                )
            }
            (atom!("type_error"), &[kind, culprit]) if kind == atom!("evaluable").term() => {
                format!(
                    "{} is not a number or an arithmetic function",
                    self.quoted(culprit)
                )
            }
            (atom!("type_error") | atom!("domain_error"), &[kind, culprit]) => {
                format!(
                    "expected {}, found {}",
                    self.one(kind),
                    self.quoted(culprit)
                )
            }
            (atom!("existence_error"), &[kind, culprit, ..]) => self.missing(kind, culprit),
            (atom!("permission_error"), &[action, kind, culprit]) => format!(
                "no permission to {} the {} {}",
                self.phrase(action),
                self.phrase(kind),
                self.quoted(culprit)
            ),
            (atom!("representation_error"), &[limit]) => {
                format!(
                    "a value is beyond what can be represented ({})",
                    self.phrase(limit)
                )
            }
            (atom!("evaluation_error"), &[cause]) => match cause.as_atom() {
                Some(atom!("zero_divisor")) => "division by zero".into(),
                Some(atom!("undefined")) => "the arithmetic function has no value here".into(),
                _ => format!("arithmetic failed: {}", self.phrase(cause)),
            },
            (atom!("resource_error"), &[resource]) => match resource.as_atom() {
                Some(atom!("nesting")) => "the calls are nested too deep".into(),
                Some(atom!("max_files")) => "too many files are open".into(),
                _ => format!("out of {}", self.phrase(resource)),
            },
            (atom!("syntax_error"), &[message]) => format!("syntax error: {}", self.plain(message)),
            (atom!("system_error") | atom!("rust_error"), &[message]) => self.plain(message),
            _ => return None,
        };
        let atoms: Vec<_> = arguments.iter().map(|it| it.as_atom()).collect();
        let help = match (name, &*atoms) {
            (atom!("resource_error"), [Some(atom!("memory"))]) => Some(format!(
                "look for a recursion that never ends, or raise the memory limit of {}M",
                self.machine.memory_limit >> 20
            )),
            (atom!("resource_error"), [Some(atom!("nesting"))]) => {
                Some("look for a recursion that never ends".into())
            }
            (atom!("permission_error"), [_, Some(kind), _])
                if matches!(
                    *kind,
                    atom!("static_procedure") | atom!("private_procedure")
                ) =>
            {
                self.advise_dynamic(arguments[2])
            }
            _ => None,
        };
        Some((cause, help))
    }

    fn missing(&mut self, kind: Term, culprit: Term) -> String {
        let culprit = self.quoted(culprit);
        match kind.as_atom() {
            Some(atom!("procedure")) => format!("the predicate {culprit} is not defined"),
            _ => format!("the {} {culprit} does not exist", self.phrase(kind)),
        }
    }

    fn advise_dynamic(&mut self, indicator: Term) -> Option<String> {
        let (_, plain) = crate::modules::strip(&self.machine.heap, atom!("user"), indicator);
        let [name, arity] = self.machine.heap.as_compound(plain, atom!("/"))?;
        let arity = arity.as_int()?.try_into().ok()?;
        let functor = ferrolog_machine::Functor::new(name.as_atom()?, arity);
        if crate::database::is_protected(self.machine, functor) {
            return Some("a built-in predicate cannot be changed or inspected".into());
        }
        let procedure = crate::modules::in_user(functor);
        if crate::database::own_kind(self.machine, procedure) == crate::database::Kind::Foreign {
            return Some("it is defined by a Rust closure, and so has no clauses".into());
        }
        let indicator = self.quoted(indicator);
        Some(format!(
            "dynamic/1 lets clauses be changed and inspected at run time: \
             add `:- dynamic({indicator}).` to the source"
        ))
    }

    /// Adds what the context says: `Name/Arity`, or SWI-Prolog's `context(Name/Arity, Remark)`.
    fn placed(&mut self, mut cause: String, context: Term) -> String {
        let both = self.machine.heap.as_compound(context, atom!("context"));
        let predicate = both.map_or(context, |[predicate, _]| predicate);
        if let Some([_, remark]) = both.filter(|[_, remark]| !remark.is_var()) {
            cause = format!("{cause} ({})", self.plain(remark));
        }
        let functor = self.machine.heap.functor(predicate);
        let names_predicate = [functor!("/", 2), functor!(":", 2)].map(Some);
        let place = self.quoted(predicate);
        // An unknown predicate is its own context.
        if !names_predicate.contains(&functor)
            || cause.starts_with(&format!("the predicate {place} "))
        {
            return cause;
        }
        format!("in {place}: {cause}")
    }

    /// A type or domain with its article.
    fn one(&mut self, kind: Term) -> String {
        let phrase = self.phrase(kind);
        let article = if phrase.starts_with(['a', 'e', 'i', 'o']) {
            "an"
        } else {
            "a"
        };
        format!("{article} {phrase}")
    }

    /// The words for a name that the standard uses.
    fn phrase(&mut self, name: Term) -> String {
        let text = self.plain(name);
        match text.as_str() {
            "atomic" | "callable" | "compound" => format!("{text} term"),
            "not_less_than_zero" => "number of zero or more".into(),
            "source_sink" => "file".into(),
            "static_procedure" | "private_procedure" => "static predicate".into(),
            "past_end_of_stream" => "ended stream".into(),
            "input" => "read from".into(),
            "output" => "write to".into(),
            _ if name.is_compound() => text,
            _ => text.replace('_', " "),
        }
    }

    fn plain(&mut self, term: Term) -> String {
        self.written(term, false)
    }

    fn quoted(&mut self, term: Term) -> String {
        self.written(term, true)
    }

    fn written(&mut self, term: Term, quoted: bool) -> String {
        self.options.quoted = quoted;
        let text = text::term_to_text(self.machine, term, &self.options);
        let text = text.unwrap_or_else(|_| "...".into());
        match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        }
    }
}

/// `_A` to `_Z`, then `_A1` and so on.
pub fn fresh_name(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => format!("_{letter}"),
        round => format!("_{letter}{round}"),
    }
}
