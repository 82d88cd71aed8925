//! One spelling for terms and output, whichever system wrote them, so that equal text means
//! equal terms. Recorded files hold this spelling: to change it is to change their format.

use std::collections::HashMap;
use std::fmt::Write;

use ferrolog_syntax::{Dialect, Node, NodeId, Syntax, Tree, VariableId, parse_term};

const INFIX: [&str; 6] = ["+", "-", "*", "/", ":", "^"];

/// An `error/2` term with one of these has a context, wherever it stands.
const ERROR_CLASSES: [&str; 10] = [
    "instantiation_error",
    "uninstantiation_error",
    "type_error",
    "domain_error",
    "existence_error",
    "permission_error",
    "representation_error",
    "evaluation_error",
    "resource_error",
    "syntax_error",
];

/// A float of more characters than this may be a longer spelling of a shorter one.
const SHORT_FLOAT_LENGTH: usize = 16;

/// The bindings in a written list of `Name = Value`.
pub fn answer(written: &str, syntax: &Syntax) -> String {
    spell(written, syntax, |speller| {
        let (bindings, _) = speller.elements(speller.tree.root());
        for &binding in &bindings {
            let Node::Compound("=", &[name, value]) = speller.tree.node(binding) else {
                return None;
            };
            let Node::Atom(name) = speller.tree.node(name) else {
                return None;
            };
            let separator = if speller.text.is_empty() { "" } else { ", " };
            let _ = write!(speller.text, "{separator}{name} = ");
            speller.term(value);
        }
        if bindings.is_empty() {
            speller.text += "true";
        }
        Some(())
    })
}

/// A written ball.
pub fn ball(written: &str, syntax: &Syntax) -> String {
    spell(written, syntax, |speller| {
        speller.term(speller.tree.root());
        Some(())
    })
}

/// What cannot be read, such as a stream handle, stays as it was written.
fn spell(written: &str, syntax: &Syntax, work: fn(&mut Speller) -> Option<()>) -> String {
    let spelled = parse_term(written, syntax).ok().and_then(|tree| {
        let mut speller = Speller {
            tree: &tree,
            dialect: syntax.dialect,
            variables: HashMap::new(),
            text: String::new(),
        };
        work(&mut speller).map(|()| speller.text)
    });
    spelled.unwrap_or_else(|| format!("<unreadable> {}", output(written.as_bytes())))
}

enum Piece {
    Text(&'static str),
    Term(NodeId),
}

struct Speller<'a> {
    tree: &'a Tree,
    dialect: Dialect,
    variables: HashMap<VariableId, usize>,
    text: String,
}

impl Speller<'_> {
    fn term(&mut self, root: NodeId) {
        let mut pending = vec![Piece::Term(root)];
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Text(text) => self.text += text,
                Piece::Term(id) => pending.extend(self.open(id).into_iter().rev()),
            }
        }
    }

    /// Writes the start of a term, and returns the rest of it.
    fn open(&mut self, id: NodeId) -> Vec<Piece> {
        match self.tree.node(id) {
            Node::Variable(variable) => {
                let next = self.variables.len();
                self.text += &variable_name(*self.variables.entry(variable).or_insert(next));
            }
            Node::Integer(value) => self.text += &value.to_string(),
            Node::BigInteger(value) => self.text += &value.to_string(),
            Node::Ratio(value) => self.text += &value.to_string(),
            Node::Float(value) => self.text += &float(value),
            Node::Nil => self.text += "[]",
            Node::Atom(name) => self.atom(name),
            Node::String(text) => self.text += &quoted(text.as_bytes(), '"'),
            Node::List(..) => {
                let (elements, tail) = self.elements(id);
                self.text += "[";
                let mut pieces = separated(&elements);
                if self.tree.node(tail) != Node::Nil {
                    pieces.extend([Piece::Text("|"), Piece::Term(tail)]);
                }
                pieces.push(Piece::Text("]"));
                return pieces;
            }
            Node::Compound("error", &[formal, _])
                if id == self.tree.root() || self.is_error_class(formal) =>
            {
                self.text += "error(";
                return vec![Piece::Term(formal), Piece::Text(",_)")];
            }
            Node::Compound(name, arguments) => {
                if let (Some(operator), &[left, right]) = (self.infix(id), arguments) {
                    let mut pieces = self.operand(left);
                    pieces.extend([" ", operator, " "].map(Piece::Text));
                    pieces.extend(self.operand(right));
                    return pieces;
                }
                self.atom(name);
                self.text += "(";
                let mut pieces = separated(arguments);
                pieces.push(Piece::Text(")"));
                return pieces;
            }
        }
        Vec::new()
    }

    fn atom(&mut self, name: &str) {
        // GNU Prolog's atoms are bytes, and it escapes each one that is not ASCII.
        let bytes = name.chars().map(|it| u8::try_from(it).ok());
        let bytes: Option<Vec<u8>> = bytes.collect();
        let decoded = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        let decoded = decoded.filter(|_| self.dialect.choices().bytes_are_characters);
        let name = decoded.as_deref().unwrap_or(name);
        let is_plain = name.starts_with(|it: char| it.is_ascii_lowercase())
            && name.chars().all(is_word_character);
        if is_plain {
            self.text += name;
        } else {
            self.text += &quoted(name.as_bytes(), '\'');
        }
    }

    fn infix(&self, id: NodeId) -> Option<&'static str> {
        match self.tree.node(id) {
            Node::Compound(name, [_, _]) => INFIX.into_iter().find(|&it| it == name),
            _ => None,
        }
    }

    fn operand(&self, id: NodeId) -> Vec<Piece> {
        match self.infix(id) {
            Some(_) => vec![Piece::Text("("), Piece::Term(id), Piece::Text(")")],
            None => vec![Piece::Term(id)],
        }
    }

    fn is_error_class(&self, id: NodeId) -> bool {
        matches!(self.tree.node(id),
            Node::Atom(name) | Node::Compound(name, _) if ERROR_CLASSES.contains(&name))
    }

    /// The elements of a list, and its tail.
    fn elements(&self, mut list: NodeId) -> (Vec<NodeId>, NodeId) {
        let mut all = Vec::new();
        while let Node::List(elements, tail) = self.tree.node(list) {
            all.extend(elements);
            list = tail;
        }
        (all, list)
    }
}

fn separated(terms: &[NodeId]) -> Vec<Piece> {
    let pairs = terms.iter().map(|&id| [Piece::Text(","), Piece::Term(id)]);
    pairs.flatten().skip(1).collect()
}

fn variable_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => format!("_{letter}"),
        round => format!("_{letter}{round}"),
    }
}

fn float(value: f64) -> String {
    match format!("{value:?}") {
        text if text.contains('.') => text,
        text => text.replace('e', ".0e"),
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Text in quotes, on one line.
pub fn quoted(bytes: &[u8], quote: char) -> String {
    let mut text = String::from(quote);
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' => text += "\\n",
                '\t' => text += "\\t",
                '\\' => text += "\\\\",
                _ if character == quote => text.extend(['\\', quote]),
                _ if character.is_control() => text += &format!("\\x{:x}\\", character as u32),
                _ => text.push(character),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\b{byte:x}\\");
        }
    }
    text.push(quote);
    text
}

/// A line of output, with its variables renamed and its long floats shortened.
pub fn output(mut line: &[u8]) -> String {
    let mut variables = HashMap::new();
    let mut plain = Vec::new();
    while !line.is_empty() {
        let word = count(line, |&byte| is_word_character(byte.into()));
        let float_length = float_length(line);
        let (token, rest) = line.split_at(float_length.unwrap_or(word.max(1)));
        if float_length.is_some() {
            plain.extend(shortened(&String::from_utf8_lossy(token)).bytes());
        } else if is_variable(token) {
            let next = variables.len();
            plain.extend(variable_name(*variables.entry(token).or_insert(next)).bytes());
        } else {
            plain.extend(token);
        }
        line = rest;
    }
    quoted(&plain, '"')
}

fn count(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().take_while(|&byte| test(byte)).count()
}

fn is_variable(word: &[u8]) -> bool {
    let number = word.strip_prefix(b"_G").or(word.strip_prefix(b"_"));
    number.is_some_and(|it| !it.is_empty() && it.iter().all(u8::is_ascii_digit))
}

/// The length of the float that the text starts with.
fn float_length(text: &[u8]) -> Option<usize> {
    let digits_end = |start: usize| {
        let digits = count(text.get(start..)?, u8::is_ascii_digit);
        (digits > 0).then_some(start + digits)
    };
    let point = digits_end(0).filter(|&end| text.get(end) == Some(&b'.'))?;
    let end = digits_end(point + 1)?;
    let exponent = match text[end..] {
        [b'e', b'+' | b'-', ..] => digits_end(end + 2),
        [b'e', ..] => digits_end(end + 1),
        _ => None,
    };
    Some(exponent.unwrap_or(end))
}

/// Short floats stay, since `1.50` is the program's own choice.
fn shortened(written: &str) -> String {
    let is_respelled = written.contains('e') || written.len() > SHORT_FLOAT_LENGTH;
    let value = written.parse::<f64>().ok();
    let value = value.filter(|value| is_respelled && value.is_finite());
    value.map_or_else(|| written.to_owned(), float)
}
