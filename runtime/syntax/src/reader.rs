//! The entry points: terms, tokens and numbers, from a text or from a stream.

use crate::lexer::Lexer;
use crate::parser::{FullStop, Parser};
use crate::{
    Dialect, ErrorKind, Numeral, Source, Span, Syntax, SyntaxError, Token, TokenKind, Tree,
    literals,
};

/// Reads the terms of a text that is wholly in memory.
#[derive(Clone, Debug)]
pub struct Reader<'text> {
    text: &'text str,
    offset: usize,
}

impl<'text> Reader<'text> {
    pub fn new(text: &'text str) -> Self {
        Self { text, offset: 0 }
    }

    /// The next term, or `None` at the end of the text. After an error, reading goes on
    /// behind the next full stop; after one of size, it stops.
    pub fn next_term(&mut self, syntax: &Syntax) -> Option<Result<Tree, SyntaxError>> {
        let result = read_term(self, syntax);
        if matches!(&result, Some(Err(error)) if error.kind == ErrorKind::TooLarge) {
            self.offset = self.text.len();
        }
        result
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl Source for Reader<'_> {
    fn text(&self) -> &str {
        &self.text[self.offset..]
    }

    fn refill(&mut self) -> bool {
        false
    }

    fn consume(&mut self, bytes: usize) {
        self.offset += bytes;
    }

    fn offset(&self) -> usize {
        self.offset
    }
}

/// Reads one term and consumes nothing past its full stop, also after an error.
/// `None` means that only layout was left.
pub fn read_term(source: &mut dyn Source, syntax: &Syntax) -> Option<Result<Tree, SyntaxError>> {
    let mut lexer = Lexer::for_term(source, syntax);
    let result = Parser::read(&mut lexer, syntax, FullStop::Required);
    if matches!(&result, Err(error) if error.kind != ErrorKind::TooLarge) {
        lexer.skip_term();
    }
    lexer.finish();
    result.transpose()
}

/// Reads a text that holds exactly one term, with or without a full stop.
pub fn parse_term(text: &str, syntax: &Syntax) -> Result<Tree, SyntaxError> {
    let mut reader = Reader::new(text);
    let mut lexer = Lexer::for_term(&mut reader, syntax);
    let tree = Parser::read(&mut lexer, syntax, FullStop::Optional)?.ok_or_else(|| {
        let end = Span::new(text.len(), text.len());
        SyntaxError::new("the text holds no term", end).of_kind(ErrorKind::UnexpectedEnd)
    })?;
    let rest = lexer.next()?;
    if rest.kind != TokenKind::EndOfInput {
        let error = SyntaxError::new("text follows the full stop", rest.span);
        return Err(error.hint("goals are joined by commas"));
    }
    Ok(tree)
}

/// Reads one token, and consumes nothing past it.
pub fn read_token(source: &mut dyn Source, syntax: &Syntax) -> Result<Token, SyntaxError> {
    let mut lexer = Lexer::new(source, syntax);
    let token = lexer.next();
    lexer.finish();
    token
}

/// Reads a number as `number_codes/2` does: layout, a sign, the number, and nothing more.
pub fn parse_number(text: &str, dialect: Dialect) -> Result<Numeral, SyntaxError> {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(literals::integer(text, 10));
    }
    let syntax = Syntax::new(dialect);
    let mut reader = Reader::new(text);
    let mut lexer = Lexer::new(&mut reader, &syntax);
    let first = lexer.next()?;
    let negative = first.name() == Some("-");
    let signed = negative || (first.name() == Some("+") && dialect.choices().plus_is_sign);
    let sign_end = first.span.end;
    let token = if signed { lexer.next()? } else { first };
    let detached = signed && token.span.start > sign_end && !dialect.choices().layout_after_sign;
    match token.kind {
        TokenKind::Number(number) if token.span.end == text.len() && !detached => {
            Ok(if negative { number.negated() } else { number })
        }
        _ => Err(SyntaxError::new("illegal number", Span::new(0, text.len()))),
    }
}
