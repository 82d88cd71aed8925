//! Copies terms between the heap and owned values, with explicit stacks and within the limit.

use ferrolog_builtins::flags::MAX_ARITY;
use ferrolog_core::walks::Walks;
use ferrolog_machine::{Atom, Machine, View};
use rustc_hash::FxHashMap;

use super::{BigInteger, Error, Term};

/// A copy that grows past this many bytes is checked for cycles, once.
const UNCHECKED_BYTES: usize = 1 << 16;

/// Puts values on the heap. Variables of one number are one variable, until the machine runs.
#[derive(Default)]
pub(super) struct Importer {
    variables: FxHashMap<usize, ferrolog_machine::Term>,
    words: usize,
}

impl Importer {
    pub fn has_variables(&self) -> bool {
        !self.variables.is_empty()
    }

    /// Each variable that has been met, with its number.
    pub fn variables(&self) -> impl Iterator<Item = (usize, ferrolog_machine::Term)> {
        self.variables.iter().map(|(&number, &it)| (number, it))
    }

    pub fn all(
        &mut self,
        machine: &mut Machine,
        terms: &[Term],
    ) -> Result<Vec<ferrolog_machine::Term>, Error> {
        terms.iter().map(|term| self.one(machine, term)).collect()
    }

    pub fn one(
        &mut self,
        machine: &mut Machine,
        root: &Term,
    ) -> Result<ferrolog_machine::Term, Error> {
        let (mut parents, mut made) = (Vec::new(), Vec::new());
        let (mut term, mut done) = (root, 0);
        loop {
            if let Some(child) = term.children().get(done) {
                parents.push((term, done + 1));
                (term, done) = (child, 0);
                continue;
            }
            let first = made.len() - done;
            let word = self.node(machine, term, &made[first..])?;
            made.truncate(first);
            let Some(parent) = parents.pop() else {
                return Ok(word);
            };
            made.push(word);
            (term, done) = parent;
        }
    }

    fn node(
        &mut self,
        machine: &mut Machine,
        term: &Term,
        children: &[ferrolog_machine::Term],
    ) -> Result<ferrolog_machine::Term, Error> {
        let bytes = match term {
            Term::Atom(text) | Term::String(text) | Term::Compound(text, _) => text.len(),
            Term::BigInteger(value) => size_of_val(value.0.as_sign_words().1),
            _ => 0,
        };
        let word_bytes = size_of::<ferrolog_machine::Term>();
        let words = 2 * children.len() + bytes / word_bytes;
        self.words += words;
        if self.words > machine.memory_limit / word_bytes || !machine.heap.try_reserve(words + 3) {
            return Err(Error::MemoryLimit);
        }
        let Machine { heap, atoms, .. } = machine;
        Ok(match term {
            Term::Variable(number) => {
                let entry = self.variables.entry(*number);
                *entry.or_insert_with(|| heap.new_var())
            }
            Term::Integer(value) => heap.new_integer(*value),
            Term::BigInteger(value) => heap.new_big_integer(&value.0),
            Term::Float(value) => heap.new_float(*value),
            Term::Atom(name) => atoms.intern(name).term(),
            Term::String(text) => heap.new_string(text),
            Term::List(_) => heap.new_list(children),
            Term::PartialList(_) => match children.split_last() {
                Some((&tail, elements)) => heap.new_list_onto(elements, tail),
                None => ferrolog_machine::Term::NIL,
            },
            Term::Compound(name, _) if children.len() > MAX_ARITY as usize => {
                let count = children.len();
                return Err(Error::Invalid(format!(
                    "`{name}` has {count} arguments, and a term can have {MAX_ARITY}"
                )));
            }
            Term::Compound(name, _) => heap.new_compound(atoms.intern(name), children),
        })
    }
}

/// Takes values off the heap, and numbers their variables from 0 as it meets them.
#[derive(Default)]
pub(super) struct Exporter {
    numbers: FxHashMap<ferrolog_machine::Term, usize>,
    bytes: usize,
}

impl From<Exporter> for Importer {
    fn from(exporter: Exporter) -> Importer {
        let pairs = exporter.numbers.into_iter();
        Importer {
            variables: pairs.map(|(variable, number)| (number, variable)).collect(),
            words: 0,
        }
    }
}

/// A term whose children are being copied.
struct Open {
    shape: Shape,
    children: Vec<Term>,
}

enum Shape {
    /// With the part of the list that is still to come.
    List(ferrolog_machine::Term),
    /// The last child was the tail.
    PartialList,
    Compound(Atom, ferrolog_machine::Term),
}

impl Open {
    fn next_child(&mut self, machine: &Machine) -> Option<ferrolog_machine::Term> {
        match self.shape {
            Shape::List(ferrolog_machine::Term::NIL) | Shape::PartialList => None,
            Shape::List(rest) => {
                let cell = machine.heap.as_cons(rest);
                self.shape = cell.map_or(Shape::PartialList, |(_, tail)| Shape::List(tail));
                Some(cell.map_or(rest, |(head, _)| head))
            }
            Shape::Compound(_, term) => machine.heap.args(term).get(self.children.len()).copied(),
        }
    }

    fn close(self, machine: &Machine) -> Term {
        let children = self.children.into();
        match self.shape {
            Shape::List(_) => Term::List(children),
            Shape::PartialList => Term::PartialList(children),
            Shape::Compound(name, _) => Term::Compound(machine.atoms.text(name).into(), children),
        }
    }
}

impl Exporter {
    pub fn arguments(
        &mut self,
        machine: &mut Machine,
        term: ferrolog_machine::Term,
    ) -> Result<Vec<Term>, Error> {
        let mut values = Vec::with_capacity(machine.heap.args(term).len());
        while let Some(&argument) = machine.heap.args(term).get(values.len()) {
            values.push(self.one(machine, argument)?);
        }
        Ok(values)
    }

    pub fn one(
        &mut self,
        machine: &mut Machine,
        root: ferrolog_machine::Term,
    ) -> Result<Term, Error> {
        let mut open: Vec<Open> = Vec::new();
        let mut check_at = self.bytes + UNCHECKED_BYTES.min(machine.memory_limit / 2);
        let mut term = root;
        loop {
            if self.bytes > check_at {
                check_at = usize::MAX;
                if machine.heap.is_cyclic(root).ok_or(Error::MemoryLimit)? {
                    return Err(Error::Cyclic);
                }
            }
            // A small term that shares its parts can have a vast copy.
            if self.bytes > machine.memory_limit {
                return Err(Error::MemoryLimit);
            }
            let mut finished = self.visit(machine, machine.heap.deref(term), &mut open);
            term = loop {
                let Some(parent) = open.last_mut() else {
                    return finished.ok_or(Error::Cyclic);
                };
                if let Some(child) = finished {
                    let room = parent.children.try_reserve(1);
                    room.map_err(|_| Error::MemoryLimit)?;
                    parent.children.push(child);
                }
                match parent.next_child(machine) {
                    Some(child) => break child,
                    None => finished = open.pop().map(|parent| parent.close(machine)),
                }
            };
        }
    }

    /// The value of a term without children; any other is opened.
    fn visit(
        &mut self,
        machine: &Machine,
        term: ferrolog_machine::Term,
        open: &mut Vec<Open>,
    ) -> Option<Term> {
        self.bytes += size_of::<Term>();
        let mut own = |text: &str| {
            self.bytes += text.len();
            text.to_owned()
        };
        Some(match machine.heap.view(term) {
            View::Var => {
                let count = self.numbers.len();
                Term::Variable(*self.numbers.entry(term).or_insert(count))
            }
            View::Int(value) => Term::Integer(value),
            View::BigInt => {
                let value = machine.heap.big_integer(term).unwrap_or_default();
                self.bytes += size_of_val(value.as_sign_words().1);
                BigInteger(value).into()
            }
            View::Ratio => {
                let words = machine.heap.ratio_words(term).unwrap_or_default();
                self.bytes += size_of_val(words);
                let ratio = ferrolog_syntax::Ratio::from_words(words);
                let parts = ratio.iter().flat_map(|it| it.parts());
                Term::compound("rdiv", parts.map(|it| Term::from(BigInteger(it.clone()))))
            }
            View::Float(value) => Term::Float(value),
            View::Atom(Atom::NIL) => Term::List(Default::default()),
            View::Atom(name) => Term::Atom(own(machine.atoms.text(name))),
            View::String => Term::String(own(machine.heap.string(term).unwrap_or_default())),
            View::Compound(functor) => {
                let (shape, count) = if term.is_list_cell() {
                    (Shape::List(term), 0)
                } else {
                    self.bytes += machine.atoms.text(functor.name).len();
                    (Shape::Compound(functor.name, term), functor.arity as usize)
                };
                let children = Vec::with_capacity(count);
                open.push(Open { shape, children });
                return None;
            }
        })
    }
}
