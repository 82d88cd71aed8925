//! Reading terms and tokens (ISO 8.14.1), from streams and from text.

use ferrolog_core::flags::FLAGS;
use ferrolog_core::modules;
use ferrolog_core::options::Setting;
use ferrolog_core::streams::{self, LocatedError, STREAMS, StreamId};
use ferrolog_core::text::conversion::{expect_text, text_in_form};
use ferrolog_core::text::{self, Position, WriteOptions};
use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term};
use ferrolog_syntax::{
    Layout, Node, Numeral, QUASI_QUOTATION, Quotes, TokenKind, Tree, Variable, parse_term,
};

use super::CURRENT_INPUT;
use super::term_positions::Passage;

builtins! {
    /// Reads a term and its full stop, or `end_of_file`.
    effect "read" => read(term) reaches Streams [Protected, Reads];
    /// Reads a term from Stream.
    effect "read" => read_from(stream, term) reaches Streams [Protected, Reads];
    /// Reads a term as Options say.
    effect "read_term" => read_term(term, options) reaches Streams [Protected, Reads];
    /// Reads a term from Stream as Options say.
    effect "read_term" => read_term_from(stream, term, options) reaches Streams [Protected, Reads];
    /// Reads a term from a text, where the full stop is optional.
    effect "read_term_from_atom" => read_term_from_atom(text, term, options) reaches Streams [Safe];
    /// Reads a term from a text, with the `Name = Variable` pairs of its variables.
    effect "atom_to_term" => atom_to_term(text, term, bindings) reaches Streams [Safe];
    /// Atom is the quoted text of Term. If Atom is given, it is read.
    effect "term_to_atom" => term_to_atom(term, atom) reaches Streams [Safe];
    /// String is the quoted text of Term. If String is given, it is read.
    effect "term_string" => term_string(term, string) reaches Streams [Safe];
    /// Reads a token: an atom, a number, `var(Name)`, `string(Text)`, `back_quotes(Text)` or `punct(Mark)`.
    effect "read_token" => read_token(token) reaches Streams [Reads];
    /// Reads a token from Stream.
    effect "read_token" => read_token_from(stream, token) reaches Streams [Reads];
    /// Reads a token that must be an atom.
    effect "read_atom" => read_atom(atom) reaches Streams [Reads];
    /// Reads from Stream a token that must be an atom.
    effect "read_atom" => read_atom_from(stream, atom) reaches Streams [Reads];
    /// Reads an integer.
    effect "read_integer" => read_integer(integer) reaches Streams [Reads];
    /// Reads an integer from Stream.
    effect "read_integer" => read_integer_from(stream, integer) reaches Streams [Reads];
    /// Reads a number.
    effect "read_number" => read_number(number) reaches Streams [Reads];
    /// Reads a number from Stream.
    effect "read_number" => read_number_from(stream, number) reaches Streams [Reads];
    /// Describes the last syntax error in a stream.
    effect "syntax_error_info" => syntax_error_info(file, line, column, message) reaches Streams;
    /// The last term or token that was read from a stream began here.
    effect "last_read_start_line_column" => last_read_start_line_column(line, column) reaches Streams;
}

/// What a syntax error does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnError {
    Throw,
    WarnAndFail,
    Fail,
    WarnAndRetry,
}

/// The values of GNU Prolog's `syntax_error`, and of SWI-Prolog's `syntax_errors`.
const GNU_REACTIONS: [(Atom, OnError); 3] = [
    (atom!("error"), OnError::Throw),
    (atom!("warning"), OnError::WarnAndFail),
    (atom!("fail"), OnError::Fail),
];
const SWI_REACTIONS: [(Atom, OnError); 4] = [
    (atom!("error"), OnError::Throw),
    (atom!("fail"), OnError::WarnAndFail),
    (atom!("quiet"), OnError::Fail),
    (atom!("dec10"), OnError::WarnAndRetry),
];

struct ReadOptions {
    /// `variables`, `variable_names` and `singletons`, which are results.
    results: Vec<Setting>,
    /// The results that need the text as well.
    places: Vec<Setting>,
    on_error: Option<OnError>,
    double_quotes: Option<Quotes>,
    module: Option<String>,
    /// `end_of_term(eof)`: the rest of the stream is the term.
    to_the_end: bool,
}

impl ReadOptions {
    fn parse(machine: &mut Machine, list: Term) -> Outcome<ReadOptions> {
        let mut options = ReadOptions {
            results: Vec::new(),
            places: Vec::new(),
            on_error: None,
            double_quotes: None,
            module: None,
            to_the_end: false,
        };
        for option in Setting::list(machine, list, atom!("read_option"))? {
            match option.name {
                atom!("variables") | atom!("variable_names") | atom!("singletons") => {
                    options.results.push(option)
                }
                atom!("term_position") | atom!("subterm_positions") | atom!("comments")
                    if !machine.program.dialect.choices().refuses_extensions =>
                {
                    options.places.push(option)
                }
                atom!("syntax_error") => {
                    options.on_error = Some(option.choice(machine, &GNU_REACTIONS)?)
                }
                atom!("syntax_errors") => {
                    options.on_error = Some(option.choice(machine, &SWI_REACTIONS)?)
                }
                atom!("end_of_term") => {
                    options.to_the_end =
                        option.choice(machine, &[(atom!("dot"), false), (atom!("eof"), true)])?;
                }
                atom!("double_quotes") => {
                    let form = option
                        .value
                        .as_atom()
                        .and_then(|name| Quotes::from_name(machine.atoms.text(name)));
                    options.double_quotes =
                        Some(form.map_or_else(|| option.choice(machine, &[]), Ok)?);
                }
                atom!("module") if machine.program.dialect.choices().syntax_takes_modules => {
                    options.module = Some(option.module(machine)?)
                }
                _ => option.unknown(machine)?,
            }
        }
        Ok(options)
    }

    /// Runs a read under these options' syntax.
    fn applied<T>(&self, machine: &mut Machine, read: impl FnOnce(&mut Machine) -> T) -> T {
        let module = self.module.as_deref();
        let own = module.and_then(|name| modules::of(machine).get(name)?.double_quotes);
        let quotes = &mut machine.services[&FLAGS].syntax.double_quotes;
        let usual = *quotes;
        *quotes = self.double_quotes.or(own).unwrap_or(usual);
        let result = modules::in_syntax_of(machine, module, read);
        machine.services[&FLAGS].syntax.double_quotes = usual;
        result
    }

    /// Reacts to a syntax error. Succeeds if reading is to be tried again.
    fn react(&self, machine: &mut Machine, error: &LocatedError) -> Outcome {
        let flag = crate::flags::flag_value(machine, atom!("syntax_error"))?;
        let flagged = GNU_REACTIONS
            .iter()
            .find(|(name, _)| Some(name.term()) == flag)
            .map(|(_, reaction)| *reaction);
        match self.on_error.or(flagged).unwrap_or(OnError::Throw) {
            OnError::Throw => Err(streams::located_error(machine, error)),
            OnError::Fail => Err(Stop::Fail),
            reaction => {
                streams::write_text(
                    machine,
                    StreamId::ERROR,
                    &format!("warning: syntax error: {error}\n"),
                )?;
                ferrolog_machine::succeed_if(reaction == OnError::WarnAndRetry)
            }
        }
    }

    /// Unifies a term that was read, or `end_of_file`, and the results that the options ask for.
    fn deliver(
        &self,
        machine: &mut Machine,
        tree: Option<&Tree>,
        passage: &Passage,
        term: Term,
    ) -> Outcome {
        let is_quotation = |(_, node)| matches!(node, Node::Compound(QUASI_QUOTATION, [_, _]));
        if machine.program.dialect.choices().has_quasi_quotations
            && tree.is_some_and(|it| it.may_name(QUASI_QUOTATION) && it.nodes().any(is_quotation))
        {
            return Err(text::syntax_error(
                machine,
                "a quasi quotation can be only in a file that is loaded",
            ));
        }
        let (found, variables) = match tree {
            Some(tree) => text::term_from_tree(machine, tree)?,
            None => (atom!("end_of_file").term(), Vec::new()),
        };
        machine.unify(term, found)?;
        for option in &self.results {
            let described = tree.map_or(&[][..], Tree::variables).iter().zip(&variables);
            let list = match option.name {
                atom!("variables") => machine.heap.new_list(&variables),
                atom!("singletons") => named(
                    machine,
                    described.filter(|(variable, _)| variable.occurrences == 1),
                ),
                _ => named(machine, described),
            };
            machine.unify(option.value, list)?;
        }
        if self.places.is_empty() {
            return Ok(());
        }
        let layout = self.applied(machine, |machine| {
            Layout::new(&passage.text, tree, &machine.services[&FLAGS].syntax)
        });
        for option in &self.places {
            let found = match option.name {
                atom!("comments") => passage.comments(machine, &layout)?,
                atom!("term_position") => passage.term_position(machine, tree),
                _ => passage.subterm_positions(machine, &layout, tree)?,
            };
            machine.unify(option.value, found)?;
        }
        Ok(())
    }

    /// Reads the next term, and notes its text if an option needs that.
    fn next_term(
        &self,
        machine: &mut Machine,
        id: StreamId,
        passage: &mut Passage,
    ) -> Outcome<Option<Result<Tree, LocatedError>>> {
        if self.places.is_empty() {
            return streams::try_read_term(machine, id);
        }
        let stream = streams::stream(machine, id)?;
        (passage.byte_offset, passage.start) = (stream.byte_offset() as usize, *stream.position());
        streams::try_read_term_and_text(machine, id, &mut passage.text)
    }
}

/// The list of `Name = Variable` for those that have a name.
fn named<'a>(
    machine: &mut Machine,
    variables: impl Iterator<Item = (&'a Variable, &'a Term)>,
) -> Term {
    let mut pairs = Vec::new();
    for (variable, term) in variables.filter(|(variable, _)| !variable.is_anonymous()) {
        let name = machine.atoms.intern(&variable.name);
        pairs.push(machine.heap.new_compound(atom!("="), &[name.term(), *term]));
    }
    machine.heap.new_list(&pairs)
}

fn read(machine: &mut Machine, term: Term) -> Outcome {
    read_term_from(machine, CURRENT_INPUT, term, Term::NIL)
}

fn read_from(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    read_term_from(machine, stream, term, Term::NIL)
}

fn read_term(machine: &mut Machine, term: Term, options: Term) -> Outcome {
    read_term_from(machine, CURRENT_INPUT, term, options)
}

fn read_term_from(machine: &mut Machine, stream: Term, term: Term, options: Term) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    let options = ReadOptions::parse(machine, options)?;
    if options.to_the_end {
        let text = streams::read_until(machine, id, |_| false)?;
        return read_text(machine, &text.unwrap_or_default(), term, &options);
    }
    let mut passage = Passage::default();
    loop {
        match options
            .applied(machine, |machine| {
                options.next_term(machine, id, &mut passage)
            })?
            .transpose()
        {
            Ok(tree) => return options.deliver(machine, tree.as_ref(), &passage, term),
            Err(error) => options.react(machine, &error)?,
        }
    }
}

fn read_text(machine: &mut Machine, text: &str, term: Term, options: &ReadOptions) -> Outcome {
    let mut passage = Passage::default();
    if !options.places.is_empty() {
        passage.text = text.into();
    }
    if text.trim().is_empty() {
        return options.deliver(machine, None, &passage, term);
    }
    let parsed = options.applied(machine, |machine| {
        let syntax = &machine.services[&FLAGS].syntax;
        ferrolog_core::text::has_space_to_read(text, 0, syntax).then(|| parse_term(text, syntax))
    });
    match parsed.ok_or_else(|| machine.out_of_memory())? {
        Ok(tree) => options.deliver(machine, Some(&tree), &passage, term),
        Err(error) => {
            let mut position = Position::default();
            position.advance(text.get(..error.span.start).unwrap_or(text));
            options
                .react(
                    machine,
                    &LocatedError {
                        error,
                        stream: "text".into(),
                        position,
                    },
                )
                .and(Err(Stop::Fail))
        }
    }
}

fn read_term_from_atom(machine: &mut Machine, text: Term, term: Term, options: Term) -> Outcome {
    let text = if text == Term::NIL {
        "[]".into()
    } else {
        expect_text(machine, text)?
    };
    let options = ReadOptions::parse(machine, options)?;
    read_text(machine, &text, term, &options)
}

fn atom_to_term(machine: &mut Machine, text: Term, term: Term, bindings: Term) -> Outcome {
    let option = machine
        .heap
        .new_compound(atom!("variable_names"), &[bindings]);
    let options = machine.heap.new_list(&[option]);
    read_term_from_atom(machine, text, term, options)
}

fn term_and_text(machine: &mut Machine, term: Term, text: Term, form: Quotes) -> Outcome {
    if !text.is_var() {
        return read_term_from_atom(machine, text, term, Term::NIL);
    }
    let written = text::term_to_text(machine, term, &WriteOptions::QUOTED)?;
    let written = text_in_form(machine, &written, form, Term::NIL)?;
    machine.unify(text, written)
}

fn term_to_atom(machine: &mut Machine, term: Term, atom: Term) -> Outcome {
    term_and_text(machine, term, atom, Quotes::Atom)
}

fn term_string(machine: &mut Machine, term: Term, string: Term) -> Outcome {
    term_and_text(machine, term, string, Quotes::String)
}

fn next_token(
    machine: &mut Machine,
    stream: Term,
    wanted: impl FnOnce(&TokenKind) -> bool,
) -> Outcome<TokenKind> {
    let id = streams::input_stream(machine, stream)?;
    Ok(streams::read_token_from(machine, id, wanted)?
        .map_or(TokenKind::EndOfInput, |token| token.kind))
}

fn read_token(machine: &mut Machine, token: Term) -> Outcome {
    read_token_from(machine, CURRENT_INPUT, token)
}

fn read_token_from(machine: &mut Machine, stream: Term, token: Term) -> Outcome {
    let (wrapper, text) = match next_token(machine, stream, |_| true)? {
        TokenKind::Number(number) => {
            let number = text::new_number(machine, &number);
            return machine.unify(token, number);
        }
        TokenKind::Name(name) | TokenKind::QuotedName(name) => (None, name),
        TokenKind::Variable(name) => (Some(atom!("var")), name),
        TokenKind::DoubleQuoted(text) => (Some(atom!("string")), text.into()),
        TokenKind::BackQuoted(text) => (Some(atom!("back_quotes")), text.into()),
        TokenKind::Punctuation(mark) => (Some(atom!("punct")), mark.to_string().into()),
        TokenKind::End => (Some(atom!("punct")), "full_stop".into()),
        TokenKind::EndOfInput => (Some(atom!("punct")), "end_of_file".into()),
    };
    let text = machine.atoms.intern(&text).term();
    let found = wrapper.map_or(text, |wrapper| machine.heap.new_compound(wrapper, &[text]));
    machine.unify(token, found)
}

fn read_atom(machine: &mut Machine, atom: Term) -> Outcome {
    read_atom_from(machine, CURRENT_INPUT, atom)
}

fn read_atom_from(machine: &mut Machine, stream: Term, atom: Term) -> Outcome {
    let is_name =
        |token: &TokenKind| matches!(token, TokenKind::Name(_) | TokenKind::QuotedName(_));
    let (TokenKind::Name(name) | TokenKind::QuotedName(name)) =
        next_token(machine, stream, is_name)?
    else {
        return Err(text::syntax_error(machine, "an atom is expected"));
    };
    let name = machine.atoms.intern(&name);
    machine.unify(atom, name.term())
}

fn read_signed(machine: &mut Machine, stream: Term, result: Term, allows_float: bool) -> Outcome {
    let is_sign = |token: &TokenKind| matches!(token, TokenKind::Name(name) if name == "-");
    let fits = |token: &TokenKind| matches!(token, TokenKind::Number(number) if allows_float || !matches!(number, Numeral::Float(_) | Numeral::Ratio(_)));
    let first = next_token(machine, stream, |token| is_sign(token) || fits(token))?;
    let negative = is_sign(&first);
    match if negative {
        next_token(machine, stream, fits)?
    } else {
        first
    } {
        TokenKind::Number(number)
            if allows_float || !matches!(number, Numeral::Float(_) | Numeral::Ratio(_)) =>
        {
            let number =
                text::new_number(machine, &if negative { number.negated() } else { number });
            machine.unify(result, number)
        }
        _ => Err(text::syntax_error(
            machine,
            if allows_float {
                "a number is expected"
            } else {
                "an integer is expected"
            },
        )),
    }
}

fn read_integer(machine: &mut Machine, integer: Term) -> Outcome {
    read_signed(machine, CURRENT_INPUT, integer, false)
}

fn read_integer_from(machine: &mut Machine, stream: Term, integer: Term) -> Outcome {
    read_signed(machine, stream, integer, false)
}

fn read_number(machine: &mut Machine, number: Term) -> Outcome {
    read_signed(machine, CURRENT_INPUT, number, true)
}

fn read_number_from(machine: &mut Machine, stream: Term, number: Term) -> Outcome {
    read_signed(machine, stream, number, true)
}

fn unify_place(machine: &mut Machine, position: Position, line: Term, column: Term) -> Outcome {
    machine.unify(line, Term::count(position.lines + 1))?;
    machine.unify(column, Term::count(position.column + 1))
}

fn syntax_error_info(
    machine: &mut Machine,
    file: Term,
    line: Term,
    column: Term,
    message: Term,
) -> Outcome {
    let last = machine.services[&STREAMS]
        .last_syntax_error
        .clone()
        .ok_or(Stop::Fail)?;
    for (term, text) in [(file, &last.stream), (message, &last.error.message)] {
        let atom = machine.atoms.intern(text);
        machine.unify(term, atom.term())?;
    }
    unify_place(machine, last.position, line, column)
}

fn last_read_start_line_column(machine: &mut Machine, line: Term, column: Term) -> Outcome {
    unify_place(
        machine,
        machine.services[&STREAMS].last_read_start,
        line,
        column,
    )
}
