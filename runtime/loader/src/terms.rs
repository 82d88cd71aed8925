//! One view of terms in a tree and on the heap, so that each rewrite is written once for
//! load time and run time.

use std::hash::Hash;

use ferrolog_core::errors;
use ferrolog_core::walks::Walks;
use ferrolog_machine::{Machine, Outcome, Term, View, headroom};
use ferrolog_syntax::{Node, NodeId, Numeral, Span, Tree, VariableId};
use rustc_hash::FxHashMap;

/// The top of a term.
pub(super) enum Shape<Id> {
    Variable,
    /// An atom, or a compound term that is not a list.
    Callable(String, Vec<Id>),
    /// `[]` or a list cell.
    List,
    Text(String),
    /// A number; its value if it could be an arity.
    Number(Option<usize>),
}

/// Why a term cannot be rewritten.
#[derive(Clone, Copy, Debug)]
pub(super) enum Malformed<Id> {
    Unbound(Id),
    NotCallable(Id),
    NotList(Id),
    /// Or else too large for the memory that is left.
    Cyclic(Id),
}

pub(super) type Rewritten<Id> = Result<Id, Malformed<Id>>;

/// A store of terms. New terms take their place in the source from the term `like`.
pub(super) trait Terms {
    type Id: Copy + Eq + Hash;

    fn shape(&self, id: Self::Id) -> Shape<Self::Id>;
    /// The elements of a proper list.
    fn elements(&self, id: Self::Id) -> Result<Vec<Self::Id>, Malformed<Self::Id>>;
    /// A walk of more steps than this has met a cycle.
    fn step_limit(&self) -> usize;
    fn variable(&mut self, like: Self::Id) -> Self::Id;
    fn integer(&mut self, value: u32, like: Self::Id) -> Self::Id;
    fn compound(&mut self, name: &str, arguments: &[Self::Id], like: Self::Id) -> Self::Id;
    /// A list that ends in `tail`, or else in `[]`.
    fn list(&mut self, elements: &[Self::Id], tail: Option<Self::Id>, like: Self::Id) -> Self::Id;

    /// The arguments of a compound term, or the elements of a list and then its tail.
    fn children(&self, id: Self::Id) -> Vec<Self::Id>;
    /// A term like another, with these in place of its children.
    fn with_children(&mut self, id: Self::Id, parts: &[Self::Id]) -> Self::Id;

    /// Makes room for terms of so many words; false if the system refuses.
    fn make_room(&mut self, _words: usize) -> bool {
        true
    }

    /// The arguments of a compound term with this name and `N` of them.
    fn parts<const N: usize>(&self, id: Self::Id, wanted: &str) -> Option<[Self::Id; N]> {
        match self.shape(id) {
            Shape::Callable(name, arguments) if name == wanted => arguments.try_into().ok(),
            _ => None,
        }
    }

    fn atom_name(&self, id: Self::Id) -> Option<String> {
        match self.shape(id) {
            Shape::Callable(name, arguments) if arguments.is_empty() => Some(name),
            _ => None,
        }
    }

    /// The text of an atom, a string or a list of codes.
    fn text(&self, id: Self::Id) -> Option<String> {
        let character = |code| match self.shape(code) {
            Shape::Number(code) => char::from_u32(code?.try_into().ok()?),
            _ => None,
        };
        match self.shape(id) {
            Shape::Text(text) => Some(text),
            Shape::List => self.elements(id).ok()?.into_iter().map(character).collect(),
            _ => self.atom_name(id),
        }
    }

    /// `f` for `f()`, as a head or a goal.
    fn without_empty_brackets(&self, id: Self::Id) -> Self::Id {
        self.parts(id, ferrolog_syntax::EMPTY_COMPOUND)
            .map_or(id, |[name]| name)
    }

    /// Takes `Module:` off the front of a term; the innermost module counts.
    fn unqualified(&self, mut id: Self::Id) -> (Option<String>, Self::Id) {
        let mut module = None;
        for _ in 0..self.step_limit() {
            let Some([name, inner]) = self.parts(id, ":") else {
                break;
            };
            let Some(name) = self.atom_name(name) else {
                break;
            };
            (module, id) = (Some(name), inner);
        }
        (module, id)
    }

    /// `Module:Term`.
    fn qualified(&mut self, module: &str, id: Self::Id) -> Self::Id {
        let module = self.compound(module, &[], id);
        self.compound(":", &[module, id], id)
    }
}

impl Terms for Tree {
    type Id = NodeId;

    fn children(&self, id: NodeId) -> Vec<NodeId> {
        children(self, id)
    }

    fn with_children(&mut self, id: NodeId, parts: &[NodeId]) -> NodeId {
        with_children(self, id, parts)
    }

    fn shape(&self, id: NodeId) -> Shape<NodeId> {
        match self.node(id) {
            Node::Variable(_) => Shape::Variable,
            Node::Atom(name) => Shape::Callable(name.into(), Vec::new()),
            Node::Compound(name, arguments) => Shape::Callable(name.into(), arguments.into()),
            Node::Nil | Node::List(..) => Shape::List,
            Node::String(text) => Shape::Text(text.into()),
            Node::Integer(value) => Shape::Number(value.try_into().ok()),
            Node::BigInteger(_) | Node::Ratio(_) | Node::Float(_) => Shape::Number(None),
        }
    }

    fn elements(&self, id: NodeId) -> Result<Vec<NodeId>, Malformed<NodeId>> {
        let (elements, end) = self.list_parts(id);
        match self.node(end) {
            Node::Nil => Ok(elements),
            Node::Variable(_) => Err(Malformed::Unbound(end)),
            _ => Err(Malformed::NotList(id)),
        }
    }

    fn step_limit(&self) -> usize {
        usize::MAX
    }

    fn variable(&mut self, like: NodeId) -> NodeId {
        self.new_variable("_", self.span(like))
    }

    fn integer(&mut self, value: u32, like: NodeId) -> NodeId {
        self.new_number(Numeral::Integer(value.into()), self.span(like))
    }

    fn compound(&mut self, name: &str, arguments: &[NodeId], like: NodeId) -> NodeId {
        self.new_compound(name, arguments, self.span(like))
    }

    fn list(&mut self, elements: &[NodeId], tail: Option<NodeId>, like: NodeId) -> NodeId {
        let tail = tail.unwrap_or_else(|| self.new_nil(self.span(like)));
        self.new_list(elements, tail, self.span(like))
    }
}

/// The variable that a node is.
pub(super) fn variable_of(tree: &Tree, id: NodeId) -> Option<VariableId> {
    match tree.node(id) {
        Node::Variable(variable) => Some(variable),
        _ => None,
    }
}

/// The arguments of a compound term, or the elements of a list and then its tail.
pub(super) fn children(tree: &Tree, id: NodeId) -> Vec<NodeId> {
    match tree.node(id) {
        Node::Compound(_, arguments) => arguments.into(),
        Node::List(elements, tail) => [elements, &[tail]].concat(),
        _ => Vec::new(),
    }
}

/// A node like another, with these in place of its [`children`].
pub(super) fn with_children(tree: &mut Tree, id: NodeId, parts: &[NodeId]) -> NodeId {
    match (tree.node(id), parts) {
        _ if children(tree, id) == parts => id,
        (Node::Compound(name, _), _) => {
            let name = name.to_owned();
            tree.compound(&name, parts, id)
        }
        (_, [elements @ .., tail]) => tree.list(elements, Some(*tail), id),
        (_, []) => id,
    }
}

/// The terms on a machine's heap.
pub(super) struct OnHeap<'machine>(pub &'machine mut Machine);

impl Terms for OnHeap<'_> {
    type Id = Term;

    fn children(&self, term: Term) -> Vec<Term> {
        self.0.heap.args(term).into()
    }

    fn with_children(&mut self, term: Term, parts: &[Term]) -> Term {
        let heap = &mut self.0.heap;
        let changed = heap.functor(term).filter(|_| heap.args(term) != parts);
        changed.map_or(term, |it| heap.new_compound(it.name, parts))
    }

    fn shape(&self, term: Term) -> Shape<Term> {
        let Machine { heap, atoms, .. } = &*self.0;
        let term = heap.deref(term);
        match heap.view(term) {
            _ if term == Term::NIL || term.is_list_cell() => Shape::List,
            View::Var => Shape::Variable,
            View::Atom(name) => Shape::Callable(atoms.text(name).into(), Vec::new()),
            View::Compound(functor) => {
                Shape::Callable(atoms.text(functor.name).into(), heap.args(term).into())
            }
            View::String => Shape::Text(heap.string(term).unwrap_or_default().into()),
            View::Int(value) => Shape::Number(value.try_into().ok()),
            View::BigInt | View::Ratio | View::Float(_) => Shape::Number(None),
        }
    }

    fn elements(&self, list: Term) -> Result<Vec<Term>, Malformed<Term>> {
        let heap = &self.0.heap;
        let (length, end) = heap.skip_list(list);
        match end {
            _ if !headroom::has(2 * length * size_of::<Term>()) => Err(Malformed::Cyclic(list)),
            Term::NIL => {
                let cells = std::iter::successors(heap.as_cons(list), |cell| heap.as_cons(cell.1));
                Ok(cells.map(|(element, _)| element).collect())
            }
            end if end.is_var() => Err(Malformed::Unbound(end)),
            _ => Err(Malformed::NotList(list)),
        }
    }

    fn step_limit(&self) -> usize {
        // Shared subterms are walked once for each use, hence the allowance.
        self.0.heap.bytes() / size_of::<Term>() + (1 << 18)
    }

    fn make_room(&mut self, words: usize) -> bool {
        self.0.heap.try_reserve(words)
    }

    fn variable(&mut self, _: Term) -> Term {
        self.0.heap.new_var()
    }

    fn integer(&mut self, value: u32, _: Term) -> Term {
        Term::int(value.into())
    }

    fn compound(&mut self, name: &str, arguments: &[Term], _: Term) -> Term {
        let name = self.0.atoms.intern(name);
        self.0.heap.new_compound(name, arguments)
    }

    fn list(&mut self, elements: &[Term], tail: Option<Term>, _: Term) -> Term {
        let tail = tail.unwrap_or(Term::NIL);
        self.0.heap.new_list_onto(elements, tail)
    }
}

/// Turns the failure of a rewrite on the heap into an exception.
pub(super) fn or_throw(machine: &mut Machine, rewritten: Rewritten<Term>) -> Outcome<Term> {
    rewritten.map_err(|malformed| match malformed {
        Malformed::Unbound(_) => errors::instantiation_error(machine),
        Malformed::NotCallable(culprit) => errors::type_error(machine, atom!("callable"), culprit),
        Malformed::NotList(culprit) => errors::type_error(machine, atom!("list"), culprit),
        Malformed::Cyclic(culprit) => match machine.heap.is_cyclic(culprit) {
            Some(true) => errors::representation_error(machine, atom!("acyclic_term")),
            _ => machine.out_of_memory(),
        },
    })
}

/// Copies a heap term into a tree whose nodes all have one span; `None` if it is cyclic.
pub(super) fn tree_from_heap(
    machine: &mut Machine,
    term: Term,
    names: &FxHashMap<Term, &str>,
    span: Span,
) -> Option<Tree> {
    enum Step {
        Visit(Term),
        Compound(String, usize),
        List(usize),
    }
    // A term that is deeper than the heap is large goes round in a circle.
    let depth_limit = 2 * OnHeap(machine).step_limit();
    let Machine { heap, atoms, .. } = &*machine;
    let mut tree = Tree::empty(span);
    let mut variables = FxHashMap::default();
    let (mut pending, mut done) = (vec![Step::Visit(term)], Vec::new());
    while let Some(step) = pending.pop() {
        if pending.len() + done.len() > depth_limit {
            return None;
        }
        let node = match step {
            Step::Compound(name, arity) => {
                let arguments = done.split_off(done.len() - arity);
                tree.new_compound(&name, &arguments, span)
            }
            Step::List(length) => {
                let parts = done.split_off(done.len() - length - 1);
                tree.new_list(&parts[..length], parts[length], span)
            }
            Step::Visit(term) => match (heap.deref(term), heap.view(term)) {
                (Term::NIL, _) => tree.new_nil(span),
                (list, _) if list.is_list_cell() => {
                    let (length, end) = heap.skip_list(list);
                    if end.is_list_cell() {
                        return None;
                    }
                    pending.extend([Step::List(length), Step::Visit(end)]);
                    let first = pending.len();
                    let cells =
                        std::iter::successors(heap.as_cons(list), |cell| heap.as_cons(cell.1));
                    pending.extend(cells.map(|(element, _)| Step::Visit(element)));
                    pending[first..].reverse();
                    continue;
                }
                (term, View::Compound(functor)) => {
                    let arguments = heap.args(term);
                    let name = atoms.text(functor.name).into();
                    pending.push(Step::Compound(name, arguments.len()));
                    pending.extend(arguments.iter().rev().copied().map(Step::Visit));
                    continue;
                }
                (term, View::Var) => *variables
                    .entry(term)
                    .or_insert_with(|| tree.new_variable(names.get(&term).unwrap_or(&"_"), span)),
                (_, View::Atom(name)) => tree.new_compound(atoms.text(name), &[], span),
                (term, View::String) => tree.new_string(heap.string(term)?, span),
                (number, _) => tree.new_number(heap.numeral(number)?, span),
            },
        };
        done.push(node);
    }
    Some(tree.extract(done.pop()?))
}

/// Rebuilds a term from its leaves up.
pub(crate) fn map(
    tree: &mut Tree,
    root: NodeId,
    mut change: impl FnMut(&mut Tree, NodeId) -> NodeId,
) -> NodeId {
    let (mut pending, mut done) = (vec![(root, None)], Vec::new());
    while let Some((id, count)) = pending.pop() {
        if let Some(count) = count {
            let parts = done.split_off(done.len() - count);
            let built = with_children(tree, id, &parts);
            done.push(change(tree, built));
        } else {
            let parts = children(tree, id);
            pending.push((id, Some(parts.len())));
            pending.extend(parts.into_iter().rev().map(|part| (part, None)));
        }
    }
    done[0]
}
