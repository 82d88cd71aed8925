//! Trees as bytes, for the program image and the packed libraries.
//!
//! A tree is its nodes, children first, each a tag and a payload, so decoding is a stack machine.
//! Spans are dropped. The runtime's build script includes this file too.

use ferrolog_syntax::{Dialect, Node, Numeral, Span, Tree, parse_number};

const END: usize = 0;
const NEW_VARIABLE: usize = 1;
const OLD_VARIABLE: usize = 2;
const INTEGER: usize = 3;
/// As text: a big integer or a ratio.
const LONG_NUMBER: usize = 4;
const FLOAT: usize = 5;
const NIL: usize = 6;
const STRING: usize = 7;
const LIST: usize = 8;
/// The arity is added to this tag.
const CALLABLE: usize = 9;

/// Appends values to a buffer.
#[derive(Default)]
pub struct Encoder(pub Vec<u8>);

impl Encoder {
    fn word(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    pub fn count(&mut self, value: usize) {
        self.word(value as u64);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    pub fn tree(&mut self, tree: &Tree) {
        let mut numbers = vec![None; tree.variables().len()];
        let mut seen = 0;
        let mut pending = vec![(tree.root(), false)];
        while let Some((id, children_are_done)) = pending.pop() {
            match tree.node(id) {
                Node::Compound(_, children) if !children_are_done => {
                    pending.push((id, true));
                    pending.extend(children.iter().rev().map(|&child| (child, false)));
                }
                Node::List(children, tail) if !children_are_done => {
                    pending.extend([(id, true), (tail, false)]);
                    pending.extend(children.iter().rev().map(|&child| (child, false)));
                }
                Node::Variable(variable) => match numbers[variable.index()] {
                    Some(number) => {
                        self.count(OLD_VARIABLE);
                        self.count(number);
                    }
                    None => {
                        numbers[variable.index()] = Some(seen);
                        seen += 1;
                        self.count(NEW_VARIABLE);
                        self.text(&tree.variables()[variable.index()].name);
                    }
                },
                Node::Integer(value) => {
                    self.count(INTEGER);
                    self.word(((value << 1) ^ (value >> 63)) as u64);
                }
                Node::BigInteger(value) => {
                    self.count(LONG_NUMBER);
                    self.text(&value.to_string());
                }
                Node::Ratio(value) => {
                    self.count(LONG_NUMBER);
                    self.text(&value.to_string());
                }
                Node::Float(value) => {
                    self.count(FLOAT);
                    self.word(value.to_bits());
                }
                Node::Nil => self.count(NIL),
                Node::String(text) => {
                    self.count(STRING);
                    self.text(text);
                }
                Node::List(elements, _) => {
                    self.count(LIST);
                    self.count(elements.len());
                }
                Node::Atom(name) => {
                    self.count(CALLABLE);
                    self.text(name);
                }
                Node::Compound(name, arguments) => {
                    self.count(CALLABLE + arguments.len());
                    self.text(name);
                }
            }
        }
        self.count(END);
    }
}

/// Takes values off the front of a buffer; `None` at its end.
#[derive(Clone, Copy)]
pub struct Decoder<'bytes>(pub &'bytes [u8]);

impl<'bytes> Decoder<'bytes> {
    fn word(&mut self) -> Option<u64> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.0.split_off_first()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Some(value)
    }

    pub fn count(&mut self) -> Option<usize> {
        usize::try_from(self.word()?).ok()
    }

    pub fn bytes(&mut self) -> Option<&'bytes [u8]> {
        let length = self.count()?;
        self.0.split_off(..length)
    }

    pub fn text(&mut self) -> Option<&'bytes str> {
        str::from_utf8(self.bytes()?).ok()
    }

    /// The next tree. The occurrences of a variable share one node.
    pub fn tree(&mut self) -> Option<Tree> {
        let span = Span::default();
        let mut tree = Tree::empty(span);
        let (mut variables, mut stack) = (Vec::new(), Vec::new());
        loop {
            let node = match self.count()? {
                END => return Some(tree),
                NEW_VARIABLE => {
                    variables.push(tree.new_variable(self.text()?, span));
                    tree.root()
                }
                OLD_VARIABLE => *variables.get(self.count()?)?,
                INTEGER => {
                    let word = self.word()?;
                    let value = (word >> 1) as i64 ^ -((word & 1) as i64);
                    tree.new_number(Numeral::Integer(value), span)
                }
                LONG_NUMBER => {
                    tree.new_number(parse_number(self.text()?, Dialect::default()).ok()?, span)
                }
                FLOAT => tree.new_number(Numeral::Float(f64::from_bits(self.word()?)), span),
                NIL => tree.new_nil(span),
                STRING => tree.new_string(self.text()?, span),
                LIST => {
                    let tail = stack.pop()?;
                    let elements = stack.split_off(stack.len().checked_sub(self.count()?)?);
                    tree.new_list(&elements, tail, span)
                }
                tag => {
                    let arguments = stack.split_off(stack.len().checked_sub(tag - CALLABLE)?);
                    tree.new_compound(self.text()?, &arguments, span)
                }
            };
            stack.push(node);
        }
    }

    /// All the trees that are left.
    pub fn trees(mut self) -> impl Iterator<Item = Tree> {
        std::iter::from_fn(move || self.tree())
    }
}
