//! What must hold for any text.

use ferrolog_syntax::{
    Dialect, Node, Quotes, Reader, Source, Specifier, Syntax, parse_number, parse_term, quote_atom,
    read_term,
};

/// Hands a text over a line at a time, as a terminal does.
struct Lines<'a> {
    text: &'a str,
    start: usize,
    end: usize,
}

impl Source for Lines<'_> {
    fn text(&self) -> &str {
        &self.text[self.start..self.end]
    }

    fn refill(&mut self) -> bool {
        let line = self.text[self.end..].split_inclusive('\n').next();
        self.end += line.map_or(0, str::len);
        line.is_some()
    }

    fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    fn offset(&self) -> usize {
        self.start
    }
}

fn syntax(settings: u8) -> Syntax {
    let mut syntax =
        Syntax::new([Dialect::Gnu, Dialect::Swi, Dialect::Iso][usize::from(settings % 3)]);
    if settings & 0x40 != 0 {
        for (specifier, name) in [
            (Specifier::Yf, "e"),
            (Specifier::Fy, "e"),
            (Specifier::Xfy, "."),
            (Specifier::Xf, ""),
        ] {
            syntax.operators.define(200, specifier, name).unwrap();
        }
    }
    if settings & 0x20 != 0 {
        (syntax.double_quotes, syntax.back_quotes) = (Quotes::Chars, Quotes::String);
    }
    syntax.char_conversion = settings & 0x80 != 0;
    syntax
        .conversions
        .extend([('é', '\''), ('&', '→'), ('É', '(')]);
    syntax
}

/// A conversion of characters keeps the lexer from matching runs of tokens at once.
fn check_runs_of_tokens(syntax: &Syntax, text: &str) {
    let mut singly = syntax.clone();
    singly.char_conversion = true;
    singly.conversions.clear();
    singly.conversions.extend([('\u{e000}', '\u{e001}')]);
    let read = |syntax| {
        let mut reader = Reader::new(text);
        Vec::from_iter((0..8).map(|_| format!("{:?}", reader.next_term(syntax))))
    };
    assert_eq!(read(syntax), read(&singly));
}

/// Reading ends, spans lie in the text, lines read as the whole does, and atoms read back.
pub fn check(settings: u8, text: &str) {
    let syntax = syntax(settings);
    if !syntax.char_conversion {
        check_runs_of_tokens(&syntax, text);
    }
    let mut whole = Reader::new(text);
    let mut lines = Lines {
        text,
        start: 0,
        end: 0,
    };
    loop {
        let before = whole.offset();
        let result = whole.next_term(&syntax);
        assert_eq!(
            format!("{result:?}"),
            format!("{:?}", read_term(&mut lines, &syntax)),
            "{text:?}"
        );
        match result {
            None => break,
            Some(Err(error)) => assert!(text.get(error.span.range()).is_some(), "{text:?}"),
            Some(Ok(tree)) => assert!(
                tree.nodes()
                    .all(|(id, _)| text.get(tree.span(id).range()).is_some()),
                "{text:?}"
            ),
        }
        assert!(whole.offset() > before, "{text:?}");
    }
    if let Err(error) = parse_term(text, &syntax) {
        assert!(text.get(error.span.range()).is_some(), "{text:?}");
    }
    let _ = parse_number(text, syntax.dialect);
    let atom = parse_term(
        &quote_atom(text, syntax.dialect),
        &Syntax::new(syntax.dialect),
    )
    .unwrap();
    match atom.node(atom.root()) {
        Node::Nil => assert_eq!(text, "[]"),
        node => assert_eq!(node, Node::Atom(text)),
    }
}
