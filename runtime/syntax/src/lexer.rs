//! Tokens: one call of the pest grammar each, over a buffer that grows on demand.

use pest::Parser;
use pest::iterators::Pair;

use crate::choices::Tokens;
use crate::grammar::{Grammar, Rule};
use crate::{
    Dialect, ErrorKind, MAX_TERM_BYTES, Numeral, Span, Syntax, SyntaxError, hints, literals,
};

/// Text that arrives piece by piece, such as a stream.
pub trait Source {
    /// The text at hand that is not yet consumed. Unless the input is exhausted, it is
    /// empty or ends with a newline.
    fn text(&self) -> &str;

    /// Appends at least one more line to [`text`](Self::text). False at the end of the input.
    fn refill(&mut self) -> bool;

    /// Drops bytes from the front of [`text`](Self::text).
    fn consume(&mut self, bytes: usize);

    /// The position of [`text`](Self::text) in the whole input, from which spans count.
    fn offset(&self) -> usize;
}

/// What a token holds, with escapes resolved.
#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Name(String),
    QuotedName(String),
    Variable(String),
    Number(Numeral),
    DoubleQuoted(String),
    BackQuoted(String),
    /// One of `( ) [ ] { } , |`.
    Punctuation(char),
    /// The full stop that ends a term.
    End,
    EndOfInput,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// Whether `(` follows with no layout between.
    pub opens_arguments: bool,
}

impl Token {
    /// The text of a name, quoted or not.
    pub fn name(&self) -> Option<&str> {
        match &self.kind {
            TokenKind::Name(name) | TokenKind::QuotedName(name) => Some(name),
            _ => None,
        }
    }
}

/// One match of the grammar. Positions count from the start of the text that it was given.
struct Scan {
    kind: Result<TokenKind, SyntaxError>,
    start: usize,
    end: usize,
    /// Whether the match ran into the end of the text, so that more text could change it.
    cut_short: bool,
    opens_arguments: bool,
}

pub(crate) struct Lexer<'a> {
    source: &'a mut dyn Source,
    syntax: &'a Syntax,
    /// How much of the source's text has been tokenised.
    position: usize,
    /// Whether the last token was a full stop or the end of the input.
    at_end: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a mut dyn Source, syntax: &'a Syntax) -> Self {
        Self {
            source,
            syntax,
            position: 0,
            at_end: false,
        }
    }

    pub fn next(&mut self) -> Result<Token, SyntaxError> {
        loop {
            let text = &self.source.text()[self.position..];
            let available = text.len();
            let scan = if self.syntax.char_conversion && !self.syntax.conversions.is_empty() {
                scan_converted(text, self.syntax)
            } else {
                scan(text, self.syntax)
            };
            let base = self.source.offset() + self.position;
            let reach = if scan.cut_short { available } else { scan.end };
            if self.position + reach > MAX_TERM_BYTES {
                self.position += reach;
                let place = Span::new(base + scan.start, base + scan.start);
                let message = format!("the term is longer than {} MB", MAX_TERM_BYTES >> 20);
                return Err(SyntaxError::new(message, place).of_kind(ErrorKind::TooLarge));
            }
            if scan.cut_short && self.source.refill() {
                self.position += scan.start;
                continue;
            }
            self.position += scan.end;
            self.at_end = matches!(scan.kind, Ok(TokenKind::End | TokenKind::EndOfInput));
            return match scan.kind {
                Ok(kind) => Ok(Token {
                    kind,
                    span: Span::new(base + scan.start, base + scan.end),
                    opens_arguments: scan.opens_arguments,
                }),
                Err(mut error) => {
                    error.span = Span::new(base + error.span.start, base + error.span.end);
                    Err(error)
                }
            };
        }
    }

    /// Recovers from an error: skips what is left of the term, with its full stop.
    pub fn skip_term(&mut self) {
        while !self.at_end {
            if matches!(self.next(), Err(error) if error.kind == ErrorKind::TooLarge) {
                return;
            }
        }
    }

    /// Takes the tokens read so far out of the source.
    pub fn finish(self) {
        self.source.consume(self.position);
    }

    /// The source text of a span within the current term.
    pub fn slice(&self, span: Span) -> &str {
        let offset = self.source.offset();
        let range = span.start.saturating_sub(offset)..span.end.saturating_sub(offset);
        self.source.text().get(range).unwrap_or_default()
    }
}

fn first_match(entry: Rule, text: &str) -> Pair<'_, Rule> {
    Grammar::parse(entry, text)
        .ok()
        .and_then(|mut pairs| pairs.next())
        .expect("an entry rule matches any text")
}

fn scan(text: &str, syntax: &Syntax) -> Scan {
    let entry = match syntax.dialect.choices().tokens {
        Tokens::Gnu => Rule::gnu_token,
        Tokens::Swi => Rule::swi_token,
        Tokens::Iso => Rule::iso_token,
    };
    let pair = first_match(entry, text);
    if is_misread_extension(&pair, syntax) {
        // Under `swi` the layout may hold spaces that the ISO rule does not skip.
        let start = pair.as_span().start();
        let digits = first_match(Rule::iso_token, &text[start..]).as_str();
        return Scan {
            kind: Ok(TokenKind::Number(literals::integer(digits, 10))),
            start,
            end: start + digits.len(),
            cut_short: false,
            opens_arguments: false,
        };
    }
    decode(pair, text, syntax.dialect)
}

/// Whether what looks like `16'ff` or `1e9` is an integer and then another token, as in ISO.
fn is_misread_extension(pair: &Pair<'_, Rule>, syntax: &Syntax) -> bool {
    match pair.as_rule() {
        Rule::radix => literals::radix_parts(pair.as_str()).is_none(),
        Rule::pointless_float => {
            let rest = pair
                .as_str()
                .trim_start_matches(|c: char| c.is_ascii_digit());
            let name = rest.split(['+', '-']).next().unwrap_or(rest);
            syntax.operators.is_operator(name)
        }
        _ => false,
    }
}

fn decode(pair: Pair<'_, Rule>, text: &str, dialect: Dialect) -> Scan {
    let matched = pair.as_span();
    let (start, mut end, spelling) = (matched.start(), matched.end(), matched.as_str());
    let mut cut_short = false;
    let first = spelling.chars().next().unwrap_or_default();
    let kind = match pair.as_rule() {
        Rule::punctuation => Ok(TokenKind::Punctuation(first)),
        Rule::name | Rule::graphic_name | Rule::solo_name => Ok(TokenKind::Name(spelling.into())),
        Rule::variable => Ok(TokenKind::Variable(spelling.into())),
        Rule::end => Ok(TokenKind::End),
        Rule::EOI => {
            cut_short = true;
            Ok(TokenKind::EndOfInput)
        }
        Rule::unclosed_comment => {
            cut_short = true;
            Err(hints::unclosed_comment(Span::new(start, start + 2)))
        }
        Rule::illegal => Err(hints::illegal_character(first, Span::new(start, end))),
        Rule::quoted | Rule::multiline_quoted => match literals::quoted(pair, dialect) {
            Some(content) => content.map(|content| match first {
                '\'' => TokenKind::QuotedName(content),
                '"' => TokenKind::DoubleQuoted(content),
                _ => TokenKind::BackQuoted(content),
            }),
            None => {
                cut_short = end == text.len();
                // Going on right after the quote finds the full stop that the writer meant.
                end = start + 1;
                Err(hints::unclosed_quote(
                    first,
                    Span::new(start, end),
                    cut_short,
                ))
            }
        },
        _ => literals::number(pair, dialect).map(TokenKind::Number),
    };
    Scan {
        kind,
        start,
        end,
        cut_short,
        opens_arguments: text.as_bytes().get(end) == Some(&b'('),
    }
}

/// Scans under `char_conversion/2`, which applies to everything but quoted characters.
fn scan_converted(text: &str, syntax: &Syntax) -> Scan {
    let mut wanted = 1;
    loop {
        let length = text.split_inclusive('\n').take(wanted).map(str::len).sum();
        let converted: String = text[..length]
            .chars()
            .map(|c| syntax.conversions.get(&c).copied().unwrap_or(c))
            .collect();
        let mut found = scan(&converted, syntax);
        if found.cut_short && length < text.len() {
            wanted *= 2;
            continue;
        }
        let original = |position: usize| -> usize {
            let count = converted[..position].chars().count();
            text.chars().take(count).map(char::len_utf8).sum()
        };
        let start = original(found.start);
        let is_quoted =
            |token: &str| token.starts_with(['\'', '"', '`']) || token.starts_with("0'");
        let shift = if is_quoted(&converted[found.start..]) && is_quoted(&text[start..]) {
            found = scan(&text[start..], syntax);
            found.end
        } else {
            original(found.end) - start
        };
        (found.start, found.end) = (start, start + shift);
        if let Err(error) = &mut found.kind {
            error.span = Span::new(found.start, found.end);
        }
        return found;
    }
}
