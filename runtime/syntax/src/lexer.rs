//! Tokens, as the pest grammar matches them in a buffer that grows on demand.

use std::ops::Range;

use pest::Parser;
use pest::iterators::{Pair, Pairs};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::choices::Tokens;
use crate::grammar::{Grammar, Rule};
use crate::{
    Dialect, ErrorKind, MAX_TERM_BYTES, Numeral, Span, Syntax, SyntaxError, hints, literals,
};

/// The most text that is matched at a time. No float that fits in it overflows.
const RUN_BYTES: usize = 300;
/// How far the rule `usual` looks past a token, at most.
const LOOKAHEAD_BYTES: usize = 8;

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
    Name(SmolStr),
    QuotedName(SmolStr),
    Variable(SmolStr),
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
    /// The tokens after `position` that have been matched already, the next last.
    ahead: SmallVec<[Range<u16>; 64]>,
    /// The position that those count from.
    run_start: usize,
    reads_ahead: bool,
    /// A terminal would wait again if it were asked again.
    is_exhausted: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a mut dyn Source, syntax: &'a Syntax) -> Self {
        Self {
            source,
            syntax,
            position: 0,
            at_end: false,
            ahead: SmallVec::new(),
            run_start: 0,
            reads_ahead: false,
            is_exhausted: false,
        }
    }

    /// A lexer for a whole term, which matches many tokens at a time where it can.
    #[inline]
    pub fn for_term(source: &'a mut dyn Source, syntax: &'a Syntax) -> Self {
        Self {
            reads_ahead: !converts(syntax) && !syntax.natural_ratios,
            ..Self::new(source, syntax)
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Token, SyntaxError> {
        self.match_ahead();
        let Some((spelling, next)) = self.upcoming() else {
            return self.next_alone();
        };
        let (kind, opens_arguments) = (usual_kind(spelling), next == b'(');
        self.at_end = matches!(kind, TokenKind::End);
        Ok(Token {
            kind,
            span: self.pass(),
            opens_arguments,
        })
    }

    #[inline(always)]
    pub fn match_ahead(&mut self) {
        if self.ahead.is_empty() && self.reads_ahead {
            self.read_ahead();
        }
    }

    /// The spelling of the next token and the byte after it, if it has been matched already.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<(&str, u8)> {
        let (next, text) = (self.ahead.last()?, self.source.text());
        let [start, end] = [next.start, next.end].map(|it| self.run_start + usize::from(it));
        Some((
            text.get(start..end)?,
            *text.as_bytes().get(end).unwrap_or(&0),
        ))
    }

    /// The first bytes of the tokens that have been matched already.
    #[inline(always)]
    pub fn initials(&self) -> impl Iterator<Item = u8> {
        let run = &self.source.text().as_bytes()[self.run_start..];
        self.ahead.iter().rev().map(|it| run[usize::from(it.start)])
    }

    /// The place of the token that [`Lexer::upcoming`] gives.
    #[inline(always)]
    pub fn upcoming_span(&self) -> Span {
        let (next, base) = (
            self.ahead.last().unwrap_or(&(0..0)),
            self.source.offset() + self.run_start,
        );
        Span::new(base + usize::from(next.start), base + usize::from(next.end))
    }

    /// Moves past that token.
    #[inline(always)]
    pub fn pass(&mut self) -> Span {
        let span = self.upcoming_span();
        self.position = self.run_start + usize::from(self.ahead.pop().unwrap_or_default().end);
        span
    }

    #[inline(never)]
    fn read_ahead(&mut self) {
        if &self.source.text()[self.position..] == "\n" {
            self.is_exhausted = !self.source.refill();
        }
        let text = &self.source.text()[self.position..];
        if self.position + RUN_BYTES > MAX_TERM_BYTES || text.len() < 3 || text.starts_with('.') {
            return;
        }
        let window = &text[..text.floor_char_boundary(RUN_BYTES)];
        let edges = Grammar::parse(Rule::usual_tokens, window).into_iter();
        let mut start = 0;
        for edge in edges.flat_map(Pairs::tokens) {
            let is_pair = matches!(
                edge,
                pest::Token::End {
                    rule: Rule::usual,
                    ..
                }
            );
            let (pest::Token::Start { pos, .. } | pest::Token::End { pos, .. }) = edge;
            let end = pos.pos() as u16;
            if is_pair {
                self.ahead.push(start..end);
            } else {
                for place in start..end {
                    if window.as_bytes()[usize::from(place)] > b' ' {
                        self.ahead.push(place..place + 1);
                    }
                }
            }
            start = end;
        }
        // Near a cut, the rest of the text could have changed a match.
        let is_doubtful = |it: &Range<u16>| usize::from(it.end) + LOOKAHEAD_BYTES > window.len();
        while window.len() < text.len() && self.ahead.last().is_some_and(is_doubtful) {
            self.ahead.pop();
        }
        self.run_start = self.position;
        self.ahead.reverse();
    }

    #[inline(never)]
    fn next_alone(&mut self) -> Result<Token, SyntaxError> {
        loop {
            let text = &self.source.text()[self.position..];
            let available = text.len();
            let scan = if converts(self.syntax) {
                scan_converted(text, self.syntax)
            } else if self.syntax.natural_ratios {
                scan_natural(text, self.syntax)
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
            if scan.cut_short && !self.is_exhausted && self.source.refill() {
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

    /// The text of a quasi quotation and the span of its `|}`, after the first bar of its `||`.
    pub fn quotation(&mut self, opening: Span) -> Result<(String, Span), SyntaxError> {
        self.ahead.clear();
        if !self.source.text()[self.position..].starts_with('|') {
            return Err(SyntaxError::new(
                "a quasi quotation needs `||` after its syntax",
                opening,
            ));
        }
        let (start, mut searched) = (self.position + 1, self.position + 1);
        loop {
            let (text, base) = (self.source.text(), self.source.offset());
            if let Some(end) = text[searched..].find("|}").map(|it| searched + it) {
                self.position = end + 2;
                return Ok((
                    text[start..end].into(),
                    Span::new(base + end, base + end + 2),
                ));
            }
            searched = text.len();
            if searched > MAX_TERM_BYTES || self.is_exhausted || !self.source.refill() {
                let error = SyntaxError::new("the quasi quotation is not closed", opening);
                return Err(error
                    .hint("end it with `|}`")
                    .of_kind(ErrorKind::UnexpectedEnd));
            }
        }
    }

    /// Goes on at a later position of the whole input.
    pub fn skip_to(&mut self, position: usize) {
        self.ahead.clear();
        self.position = position - self.source.offset();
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

fn converts(syntax: &Syntax) -> bool {
    syntax.char_conversion && !syntax.conversions.is_empty()
}

/// What a token of the rule `usual_tokens` holds.
#[inline(always)]
fn usual_kind(spelling: &str) -> TokenKind {
    match spelling.as_bytes()[0] {
        mark @ (b',' | b'(' | b')' | b'[' | b']' | b'|' | b'{' | b'}') => {
            TokenKind::Punctuation(mark.into())
        }
        b'.' => TokenKind::End,
        b'A'..=b'Z' | b'_' => TokenKind::Variable(spelling.into()),
        b'\'' => TokenKind::QuotedName(spelling[1..spelling.len() - 1].into()),
        b'"' => TokenKind::DoubleQuoted(spelling[1..spelling.len() - 1].into()),
        b'0'..=b'9' if spelling.bytes().any(|it| it == b'.') => {
            TokenKind::Number(Numeral::Float(spelling.parse().unwrap_or_default()))
        }
        b'0'..=b'9' => TokenKind::Number(literals::integer(spelling, 10)),
        _ => TokenKind::Name(spelling.into()),
    }
}

fn first_match(entry: Rule, text: &str) -> Pair<'_, Rule> {
    Grammar::parse(entry, text)
        .ok()
        .and_then(|mut pairs| pairs.next())
        .expect("an entry rule matches any text")
}

fn scan(text: &str, syntax: &Syntax) -> Scan {
    if text.is_empty() {
        return Scan {
            kind: Ok(TokenKind::EndOfInput),
            start: 0,
            end: 0,
            cut_short: true,
            opens_arguments: false,
        };
    }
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
        Rule::radix | Rule::grouped_radix => literals::radix_parts(pair.as_str()).is_none(),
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
                '\'' => TokenKind::QuotedName(content.into()),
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

/// Scans `1/3` as it would `1r3`.
fn scan_natural(text: &str, syntax: &Syntax) -> Scan {
    let first = scan(text, syntax);
    let (numerator, rest) = (&text[first.start..first.end], &text[first.end..]);
    let is_integer = !numerator.is_empty() && numerator.bytes().all(|it| it.is_ascii_digit());
    let Some(rest) = rest.strip_prefix('/').filter(|_| is_integer) else {
        return first;
    };
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let respelled = format!("{numerator}r{} ", &rest[..digits]);
    let second = scan(&respelled, syntax);
    if digits == 0 || scan(rest, syntax).end != digits || second.kind.is_err() {
        return first;
    }
    Scan {
        kind: second.kind,
        end: first.start + second.end,
        ..first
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
        let is_kept = is_quoted(&converted[found.start..]) && is_quoted(&text[start..]);
        if is_kept {
            found = scan(&text[start..], syntax);
        }
        let placed = |position| match is_kept {
            true => start + position,
            false => original(position),
        };
        (found.start, found.end) = (start, placed(found.end));
        if let Err(error) = &mut found.kind {
            error.span = Span::new(placed(error.span.start), placed(error.span.end));
        }
        return found;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reader;

    const PIECES: [&str; 30] = [
        "a", "Xy", "_", "12", "0", "1.5", "0'a", "e3", " ", "\n", ",", "(", ")", "]", "|", "'",
        "'q'", "''", "\\", ":-", "/", "*", ".", ". ", "%", "é", "→", "!", "\"", "_1",
    ];

    fn tokens(mut lexer: Lexer<'_>) -> Vec<Result<Token, String>> {
        let all = std::iter::repeat_with(|| lexer.next().map_err(|it| format!("{it:?}")));
        all.take_while(|it| !matches!(it, Ok(token) if token.kind == TokenKind::EndOfInput))
            .collect()
    }

    #[test]
    fn runs_give_the_tokens_that_single_matches_do() {
        let mut seed = 1_u64;
        let mut below = |bound: usize| {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
            (seed >> 33) as usize % bound
        };
        for round in 0..3000 {
            // The start puts the end of the first run among the pieces.
            let mut text = "ab, ".repeat([0, RUN_BYTES / 4 - 3][round % 2]);
            text.extend((0..below(16)).map(|_| PIECES[below(PIECES.len())]));
            let syntax = Syntax::new([Dialect::Gnu, Dialect::Swi, Dialect::Iso][round % 3]);
            assert_eq!(
                tokens(Lexer::for_term(&mut Reader::new(&text), &syntax)),
                tokens(Lexer::new(&mut Reader::new(&text), &syntax)),
                "{text:?}"
            );
        }
    }
}
