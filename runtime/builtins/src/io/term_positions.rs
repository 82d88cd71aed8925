//! The options `term_position`, `subterm_positions` and `comments` of `read_term/2`.

use ferrolog_core::text::Position;
use ferrolog_core::text::conversion::text_in_form;
use ferrolog_machine::{Atom, Machine, Outcome, Term};
use ferrolog_syntax::{EMPTY_COMPOUND, Form, Layout, Node, NodeId, Quotes, Span, Tree};

use super::properties::new_position;

/// The text of one read, and where its stream stood before it.
#[derive(Default)]
pub(super) struct Passage {
    pub text: String,
    pub start: Position,
    pub byte_offset: usize,
}

impl Passage {
    /// The position of the term, or of the end of the text.
    pub fn term_position(&self, machine: &mut Machine, tree: Option<&Tree>) -> Term {
        let (byte, mut position) = (
            tree.map_or(self.text.len(), |it| it.clause_span().start),
            self.start,
        );
        position.advance(&self.text[..byte]);
        new_position(machine, self.byte_offset + byte, position)
    }

    /// A list of `Position-Comment`.
    pub fn comments(&self, machine: &mut Machine, layout: &Layout) -> Outcome<Term> {
        let (mut passed, mut position, mut pairs) = (0, self.start, Vec::new());
        for span in layout.comments() {
            position.advance(&self.text[passed..span.start]);
            passed = span.start;
            machine.reserve_words(16)?;
            let place = new_position(machine, self.byte_offset + passed, position);
            let text = text_in_form(machine, &self.text[span.range()], Quotes::String, Term::NIL)?;
            pairs.push(machine.heap.new_compound(atom!("-"), &[place, text]));
        }
        Ok(machine.heap.new_list(&pairs))
    }

    /// The places of a term's parts, in characters, as SWI-Prolog gives them.
    pub fn subterm_positions(
        &self,
        machine: &mut Machine,
        layout: &Layout,
        tree: Option<&Tree>,
    ) -> Outcome<Term> {
        let is_continuation = |&(_, byte): &(usize, u8)| byte & 0xc0 == 0x80;
        let continuations = self.text.bytes().enumerate().filter(is_continuation);
        let mut places = Places {
            machine,
            layout,
            first: self.start.characters,
            continuations: continuations.map(|it| it.0).collect(),
            done: Vec::new(),
        };
        let Some(tree) = tree else {
            return Ok(places.term(
                atom!("-"),
                &[Span::new(self.text.len(), self.text.len())],
                &[],
            ));
        };
        for (id, _) in tree.nodes() {
            places.machine.reserve_words(32)?;
            let term = places.of_node(tree, id);
            places.done.push(term);
        }
        Ok(places.bracketed(tree, tree.root(), tree.clause_span()))
    }
}

struct Places<'a> {
    machine: &'a mut Machine,
    layout: &'a Layout<'a>,
    /// The number of the first character.
    first: usize,
    /// The bytes that start no character.
    continuations: Vec<usize>,
    /// The term for each earlier node, without the brackets around it.
    done: Vec<Term>,
}

impl Places<'_> {
    fn term(&mut self, name: Atom, spans: &[Span], rest: &[Term]) -> Term {
        let character = |byte| {
            Term::count(self.first + byte - self.continuations.partition_point(|&it| it < byte))
        };
        let bounds = spans
            .iter()
            .flat_map(|it| [it.start, it.end])
            .map(character);
        let arguments = Vec::from_iter(bounds.chain(rest.iter().copied()));
        self.machine.heap.new_compound(name, &arguments)
    }

    fn bracketed(&mut self, tree: &Tree, id: NodeId, room: Span) -> Term {
        let pairs = self.layout.brackets(tree.span(id), room);
        pairs.fold(self.done[id.index()], |inner, pair| {
            self.term(atom!("parentheses_term_position"), &[pair], &[inner])
        })
    }

    fn list(&mut self, tree: &Tree, ids: &[NodeId], room: Span) -> Term {
        let terms = Vec::from_iter(ids.iter().map(|&id| self.bracketed(tree, id, room)));
        self.machine.heap.new_list(&terms)
    }

    fn of_node(&mut self, tree: &Tree, id: NodeId) -> Term {
        let (span, form) = (tree.span(id), self.layout.form(tree, id));
        let parts = match tree.node(id) {
            Node::Compound(EMPTY_COMPOUND, _) => Vec::new(),
            Node::Compound(_, parts) => parts.into(),
            Node::List(elements, tail) => [elements, &[tail]].concat(),
            _ => Vec::new(),
        };
        match (form, &parts[..]) {
            (Form::Text, _) => self.term(atom!("string_position"), &[span], &[]),
            (Form::Braces, &[inner]) => {
                let inner = self.bracketed(tree, inner, span);
                self.term(atom!("brace_term_position"), &[span], &[inner])
            }
            (Form::List, &[ref elements @ .., tail]) => {
                let is_implied = tree.span(tail).end == span.end;
                let tail = if is_implied {
                    atom!("none").term()
                } else {
                    self.bracketed(tree, tail, span)
                };
                let elements = self.list(tree, elements, span);
                self.term(atom!("list_position"), &[span], &[elements, tail])
            }
            (Form::Dict, [tag, entries @ ..]) => {
                let mut entries = entries.as_chunks().0.to_vec();
                entries.sort_by_key(|&[key, _]| tree.span(key));
                let entries =
                    Vec::from_iter(entries.into_iter().map(|it| self.entry(tree, it, span)));
                let entries = self.machine.heap.new_list(&entries);
                self.term(atom!("dict_position"), &[span, tree.span(*tag)], &[entries])
            }
            (Form::Functional(name) | Form::Operator(name), _) => {
                let own_brackets = usize::from(form == Form::Functional(name));
                let arguments =
                    self.list(tree, &parts, Span::new(span.start, span.end - own_brackets));
                self.term(atom!("term_position"), &[span, name], &[arguments])
            }
            _ => self.term(atom!("-"), &[span], &[]),
        }
    }

    fn entry(&mut self, tree: &Tree, [key, value]: [NodeId; 2], room: Span) -> Term {
        let name = match tree.node(key) {
            Node::Atom(name) => self.machine.atoms.intern(name).term(),
            Node::Integer(number) => self.machine.heap.new_integer(number),
            _ => Term::NIL,
        };
        let last = self
            .layout
            .brackets(tree.span(value), room)
            .last()
            .unwrap_or(tree.span(value));
        let spans = [
            tree.span(key).to(last),
            self.layout.token_from(tree.span(key).end),
        ];
        let parts = [
            name,
            self.done[key.index()],
            self.bracketed(tree, value, room),
        ];
        self.term(atom!("key_value_position"), &spans, &parts)
    }
}
