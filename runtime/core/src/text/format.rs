//! The directives of `format/2`: those of GNU Prolog and of SWI-Prolog together.

use ferrolog_machine::headroom::{Buffer, SMALL};
use ferrolog_machine::{Machine, Outcome, Stop, Term, View};
use ferrolog_syntax::Choices;

use super::columns::Columns;
use super::directives::{ArgumentUse, Count, Directive};
use super::printf::{Conversion, doubles_each_percent};
use super::{WriteOptions, numbers};
use crate::arguments::expect_integer;
use crate::errors;
use crate::flags::FLAGS;
use crate::text::conversion::{character_atom, expect_code, expect_text, held_text};
use crate::text::{canonical_text, spell_integer, term_to_text};

/// A format, as it is given or as the compiler has read it.
#[derive(Clone, Copy)]
pub enum Format<'a> {
    Text(&'a str),
    /// A term with an atom for each text, and an integer for each directive.
    Pieces(Term),
}

/// The text that `format/2` would write at the start of a line.
pub fn format_to_text(machine: &mut Machine, format: &str, arguments: &[Term]) -> Outcome<String> {
    let mut text = String::with_capacity(super::USUAL_LENGTH);
    format_from_column(machine, (&mut text, 0), Format::Text(format), arguments).map(|()| text)
}

/// Formats into an empty text that starts at a column. After an error it holds the part before that.
pub fn format_from_column(
    machine: &mut Machine,
    (text, column): (&mut String, usize),
    format: Format,
    arguments: &[Term],
) -> Outcome {
    let choices = machine.program.dialect.choices();
    let is_printf = choices.format_has_printf
        && matches!(format, Format::Text(it) if it.contains('%') && (ArgumentUse::of(it).len() < arguments.len() || doubles_each_percent(it)));
    let mut formatter = Formatter {
        machine,
        arguments: arguments.iter(),
        output: Columns::new(text, column),
        choices,
        is_printf,
    };
    match format {
        Format::Text(format) => formatter.run(format)?,
        Format::Pieces(pieces) => formatter.run_pieces(pieces)?,
    }
    if choices.format_checks_arguments && formatter.arguments.len() > 0 {
        return Err(formatter.complaint("too many arguments"));
    }
    Ok(())
}

struct Formatter<'a> {
    machine: &'a mut Machine,
    arguments: std::slice::Iter<'a, Term>,
    output: Columns<'a>,
    choices: &'static Choices,
    /// Whether `%3d` and its kin take the arguments that the `~` directives leave over, and `%%` is one sign.
    is_printf: bool,
}

impl Formatter<'_> {
    fn run(&mut self, format: &str) -> Outcome {
        let mut spliced: String;
        let mut rest = format;
        while let Some(tilde) = rest.bytes().position(|byte| byte == b'~') {
            if tilde > 0 {
                self.between_directives(&rest[..tilde])?;
            }
            let mut characters = rest[tilde + 1..].chars();
            let Some(directive) = Directive::read(&mut characters) else {
                return Err(self.complaint("truncated format specification"));
            };
            rest = characters.as_str();
            if directive.letter == '?' {
                let inner = self.argument()?;
                spliced = expect_text(self.machine, inner)? + rest;
                rest = &spliced;
            } else {
                self.carry_out(directive)?;
            }
            self.check_room(0)?;
        }
        self.between_directives(rest)
    }

    fn run_pieces(&mut self, pieces: Term) -> Outcome {
        for index in 0..self.machine.heap.args(pieces).len() {
            let piece = self.machine.heap.arg(pieces, index);
            if let Some(name) = piece.as_atom() {
                let (text, piece) = (&mut *self.output.text, self.machine.atoms.text(name));
                let has_room = text.make_room(piece.len());
                text.push_str(if has_room { piece } else { "" });
                self.machine.expect_room(has_room)?;
            } else {
                self.carry_out(
                    piece
                        .as_int()
                        .and_then(Directive::of_code)
                        .ok_or(Stop::Fail)?,
                )?;
                self.check_room(0)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn carry_out(&mut self, Directive { count, letter }: Directive) -> Outcome {
        let count = self.count(count)?;
        if matches!(letter, 't' | '|' | '+') {
            self.column_directive(letter, count)
        } else if self.append_simple(letter, count) {
            Ok(())
        } else {
            let piece = self.piece(letter, count)?;
            self.append(&piece)
        }
    }

    #[inline]
    fn between_directives(&mut self, mut text: &str) -> Outcome {
        while self.is_printf
            && let Some((before, conversion, after)) = Conversion::find(text)
        {
            self.check_room(conversion.width.max(conversion.precision.unwrap_or(0)))?;
            let places = conversion.precision.filter(|_| conversion.is_float());
            let piece = self.piece(conversion.directive, places)?;
            self.machine.expect_space(3 * piece.len())?;
            self.append(&before.replace("%%", "%"))?;
            self.append(&conversion.padded(&piece))?;
            text = after;
        }
        if self.is_printf {
            self.append(&text.replace("%%", "%"))
        } else {
            self.append(text)
        }
    }

    #[inline(always)]
    fn append(&mut self, piece: &str) -> Outcome {
        let text = &mut self.output.text;
        self.machine.expect_room(text.make_room(piece.len()))?;
        text.push_str(piece);
        Ok(())
    }

    /// Carries out one of the commonest directives in place; false for any other.
    fn append_simple(&mut self, letter: char, count: Option<usize>) -> bool {
        let text = &mut *self.output.text;
        if letter == 'n' && count.is_none() {
            text.push('\n');
            return true;
        }
        let Some(next) = self
            .arguments
            .as_slice()
            .first()
            .map(|&it| self.machine.heap.deref(it))
        else {
            return false;
        };
        match (letter, count, next.as_int()) {
            ('d' | 'w' | 'q', None, Some(value)) => numbers::push_integer(text, value),
            ('d', Some(places @ 1..16), Some(value)) => numbers::push_fraction(text, value, places),
            ('r' | 'R', Some(radix @ 2..=36), Some(value)) => {
                numbers::push_in_radix(text, value, radix as u32, letter == 'R')
            }
            ('c', None, Some(code @ 0..128)) => text.push(code as u8 as char),
            ('c', Some(count), Some(code @ 0..128)) => {
                let start = text.len();
                text.extend((count > 0).then_some(code as u8 as char));
                while let done = text.len() - start
                    && done < count
                {
                    text.extend_from_within(start..start + done.min(count - done));
                }
            }
            ('a' | 'w' | 's', None, None) if letter != 's' || !next.is_atom() => {
                match held_text(self.machine, next) {
                    Some(held) if held.len() <= SMALL => text.push_str(held),
                    _ => return false,
                }
            }
            _ => return false,
        }
        self.arguments.next();
        true
    }

    fn complaint(&mut self, message: &str) -> Stop {
        let message = self.machine.atoms.intern(message).term();
        errors::error(self.machine, atom!("format"), &[message])
    }

    #[inline(always)]
    fn check_room(&mut self, more: usize) -> Outcome {
        let text = &mut self.output.text;
        let length = text.len().saturating_add(more);
        self.machine
            .expect_room(length <= self.machine.memory_limit / 8)?;
        if length > SMALL {
            self.machine.expect_room(text.make_room(more + 2 * SMALL))?;
            // The piece is made apart, maybe of wide characters.
            self.machine.expect_space(8 * more)?;
        }
        Ok(())
    }

    fn argument(&mut self) -> Outcome<Term> {
        match self.arguments.next() {
            Some(&argument) => Ok(self.machine.heap.deref(argument)),
            None if self.choices.format_checks_arguments => {
                Err(self.complaint("not enough arguments"))
            }
            None => Err(errors::domain_error(
                self.machine,
                atom!("non_empty_list"),
                Term::NIL,
            )),
        }
    }

    #[inline(always)]
    fn count(&mut self, count: Count) -> Outcome<Option<usize>> {
        let count = match count {
            Count::Absent => return Ok(None),
            Count::Given(count) => count,
            Count::Star => {
                let argument = self.number()?;
                match usize::try_from(expect_integer(self.machine, argument)?) {
                    Ok(count) => count,
                    Err(_) if self.choices.format_checks_arguments => {
                        return Err(self.complaint("no or negative integer for `*' argument"));
                    }
                    Err(_) => 0,
                }
            }
        };
        self.check_room(count).map(|()| Some(count))
    }

    fn number(&mut self) -> Outcome<Term> {
        let expression = self.argument()?;
        crate::arithmetic::evaluate(self.machine, expression)
    }

    fn integer(&mut self) -> Outcome<Term> {
        let number = self.number()?;
        match self.machine.heap.view(number) {
            View::Float(_) | View::Ratio => {
                Err(errors::type_error(self.machine, atom!("integer"), number))
            }
            _ => Ok(number),
        }
    }

    fn scaled(&mut self, places: usize, groups: Option<(char, usize)>) -> Outcome<String> {
        let integer = self.integer()?;
        spell_integer(self.machine, integer, move |value| {
            numbers::scaled(&value, places, groups)
        })
    }

    fn written(&mut self, options: &WriteOptions) -> Outcome<String> {
        let term = self.argument()?;
        term_to_text(self.machine, term, options)
    }

    /// Carries out one directive, and returns the text to append.
    #[inline(never)]
    fn piece(&mut self, letter: char, count: Option<usize>) -> Outcome<String> {
        Ok(match letter {
            'w' => self.written(&WriteOptions::PLAIN)?,
            'q' => self.written(&WriteOptions::QUOTED)?,
            'p' | '@' => self.written(&WriteOptions {
                portrayed: true,
                natural_ratios: self.machine.services[&FLAGS].syntax.natural_ratios,
                quoted: self.choices.format_prints_quoted,
                ..WriteOptions::PLAIN
            })?,
            'k' => self
                .argument()
                .and_then(|term| canonical_text(self.machine, term))?,
            'W' => {
                let (term, options) = (self.argument()?, self.argument()?);
                crate::text::write_options::text_with_options(self.machine, term, options)?
            }
            'a' | 's' | 'S' => self.text(letter, count)?,
            'c' => {
                let code = self.argument()?;
                expect_code(self.machine, code)?
                    .to_string()
                    .repeat(count.unwrap_or(1))
            }
            'd' => self.scaled(count.unwrap_or(0), None)?,
            'D' => self.scaled(count.unwrap_or(0), Some((',', 3)))?,
            'I' => self.scaled(0, Some(('_', count.unwrap_or(3).max(1))))?,
            'r' => self.in_radix(count)?,
            'R' => self.in_radix(count)?.to_uppercase(),
            'e' | 'f' | 'g' => self.float(letter, count.unwrap_or(6))?,
            'E' | 'G' => self
                .float(letter.to_ascii_lowercase(), count.unwrap_or(6))?
                .to_uppercase(),
            'i' => self.argument().map(|_| String::new())?,
            '~' => "~".into(),
            'n' => "\n".repeat(count.unwrap_or(1)),
            'N' => "\n".repeat(usize::from(self.output.column() > 0)),

            _ => {
                let letter = character_atom(self.machine, letter);
                return Err(match self.choices.format_directives_exist {
                    true => {
                        errors::existence_error(self.machine, atom!("format_character"), letter)
                    }
                    false => {
                        errors::domain_error(self.machine, atom!("format_control_sequence"), letter)
                    }
                });
            }
        })
    }

    fn column_directive(&mut self, letter: char, count: Option<usize>) -> Outcome {
        match letter {
            't' => {
                let fill = expect_code(self.machine, Term::count(count.unwrap_or(' ' as usize)))?;
                self.output.fill_here(fill);
            }
            '|' => self
                .output
                .stop_at(count.unwrap_or_else(|| self.output.column())),
            _ => self
                .output
                .stop_at(self.output.last_stop() + count.unwrap_or(8)),
        }
        Ok(())
    }

    /// `~a` and `~s`. To GNU Prolog the count is a width, which `~s` also cuts to.
    fn text(&mut self, letter: char, count: Option<usize>) -> Outcome<String> {
        let argument = self.argument()?;
        let text = match self.machine.heap.view(argument) {
            View::Atom(name) if letter == 'a' => {
                self.machine
                    .expect_space(3 * self.machine.atoms.text(name).len())?;
                self.machine.atoms.text(name).to_owned()
            }
            View::Compound(_)
                if letter == 'a'
                    && !(self.choices.format_atom_takes_list && argument.is_list_cell()) =>
            {
                return Err(errors::type_error(self.machine, atom!("atom"), argument));
            }
            _ => expect_text(self.machine, argument)?,
        };
        let Some(width) = count.filter(|_| self.choices.format_text_has_width) else {
            return Ok(text);
        };
        let length = if letter == 'a' {
            width.max(text.chars().count())
        } else {
            width
        };
        Ok(text
            .chars()
            .chain(std::iter::repeat(' '))
            .take(length)
            .collect())
    }

    fn in_radix(&mut self, radix: Option<usize>) -> Outcome<String> {
        let value = self.integer()?;
        match radix.unwrap_or(8) {
            radix @ 2..=36 => spell_integer(self.machine, value, move |value| {
                value.in_radix(radix as u8).to_string()
            }),
            radix => Err(errors::domain_error(
                self.machine,
                atom!("radix"),
                Term::count(radix),
            )),
        }
    }

    fn float(&mut self, letter: char, places: usize) -> Outcome<String> {
        let number = self.number()?;
        if letter == 'f' && self.machine.heap.view(number) == View::Ratio {
            return super::big_integers::spell_decimal(self.machine, number, places);
        }
        if letter == 'f' && !matches!(self.machine.heap.view(number), View::Float(_)) {
            let exact = spell_integer(self.machine, number, |value| value.to_string())?;
            let point = if places == 0 { "" } else { "." };
            return Ok(format!("{exact}{point}{}", "0".repeat(places)));
        }
        let conversion = self.machine.heap.new_compound(atom!("float"), &[number]);
        let float = crate::arithmetic::evaluate(self.machine, conversion)?;
        let View::Float(value) = self.machine.heap.view(float) else {
            return Err(errors::type_error(self.machine, atom!("float"), number));
        };
        Ok(match letter {
            'e' => numbers::exponential(value, places),
            'f' => numbers::fixed(value, places),
            _ => numbers::general(value, places),
        })
    }
}
