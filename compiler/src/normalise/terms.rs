//! Reading a clause's terms. One that is too large for code becomes a constant, without recursion.

use std::rc::Rc;

use ferrolog_loader::{Clause, LoadedProgram};
use ferrolog_syntax::{Node, NodeId, Tree};

use crate::prolog::{Constant, Goal, Intrinsic, Item, Name, Predicate, Program, Term, Var};

/// How deep control constructs may nest. Chains of `,` and of `;` do not count.
pub(super) const DEEPEST_CONTROL: usize = 500;

/// Turns one clause into a branch of its predicate.
pub(super) struct ClauseReader<'a> {
    pub loaded: &'a LoadedProgram,
    pub program: &'a mut Program,
    pub predicate: &'a mut Predicate,
    pub clause: &'a Clause,
    pub tree: &'a Tree,
    /// How deep control constructs may still nest.
    pub room: usize,
    /// The head's variables that the caller has qualified.
    pub received: Vec<Node<'a>>,
    /// The variables that a goal such as `bagof/3` looks at, around the one being read.
    pub witnesses: Vec<Var>,
    /// The number of the clause's first variable in its predicate.
    first_variable: usize,
    sizes: Vec<usize>,
}

impl<'a> ClauseReader<'a> {
    pub fn new(
        loaded: &'a LoadedProgram,
        program: &'a mut Program,
        predicate: &'a mut Predicate,
        clause: &'a Clause,
    ) -> Self {
        let tree = &clause.term;
        let first_variable = predicate.variables.len();
        predicate.variables.extend(
            tree.variables()
                .iter()
                .map(|variable| Rc::from(variable.name.as_str())),
        );
        let mut sizes: Vec<usize> = Vec::new();
        for (_, node) in tree.nodes() {
            let sum = |children: &[NodeId]| {
                children
                    .iter()
                    .map(|child| sizes[child.index()])
                    .sum::<usize>()
            };
            sizes.push(match node {
                Node::Compound(_, arguments) => 1 + sum(arguments),
                Node::List(elements, tail) => elements.len() + sum(elements) + sum(&[tail]),
                _ => 1,
            });
        }
        ClauseReader {
            loaded,
            program,
            predicate,
            clause,
            tree,
            room: DEEPEST_CONTROL,
            received: Vec::new(),
            witnesses: Vec::new(),
            first_variable,
            sizes,
        }
    }

    /// The name and arguments of a node that can be a goal.
    pub fn name_and_arguments(&self, node: NodeId) -> Option<(Name, &'a [NodeId])> {
        match self.tree.node(node) {
            Node::Atom(text) => Some((Name::of_text(text, self.program.dialect), &[])),
            Node::Nil => Some((Name::Nil, &[])),
            Node::Compound(text, arguments) => {
                Some((self.functor_name(text, arguments.len()), arguments))
            }
            _ => None,
        }
    }

    fn functor_name(&self, text: &str, arity: usize) -> Name {
        let dialect = self.program.dialect;
        if arity == 2 && text == dialect.list_functor() {
            Name::Cons
        } else {
            Name::of_text(text, dialect)
        }
    }

    /// The variables under a node, each once, from the left.
    pub fn variables(&self, node: NodeId) -> Vec<Var> {
        self.constant(node).1
    }

    /// The variables of the clause that also occur outside a node.
    pub fn variables_outside(&self, node: NodeId) -> Vec<Var> {
        let (inside, variables) = self.constant(node);
        let (whole, all) = self.constant(self.tree.root());
        let count = |items: &[Item], number: usize| {
            items
                .iter()
                .filter(|item| **item == Item::Var(number))
                .count()
        };
        let is_shared = |(number, variable): &(usize, Var)| {
            all.iter()
                .position(|other| other == variable)
                .is_some_and(|overall| count(&whole, overall) > count(&inside, *number))
        };
        variables
            .into_iter()
            .enumerate()
            .filter(is_shared)
            .map(|(_, variable)| variable)
            .collect()
    }

    pub fn terms(&mut self, nodes: &[NodeId], goals: &mut Vec<Goal>) -> Vec<Term> {
        nodes.iter().map(|&node| self.term(node, goals)).collect()
    }

    /// The term at a node. The goals that must make it first are added to `goals`.
    pub fn term(&mut self, node: NodeId, goals: &mut Vec<Goal>) -> Term {
        if self.sizes[node.index()] <= self.program.settings.thresholds.largest_term_as_code {
            return self.small_term(node);
        }
        let (mut items, variables) = self.constant(node);
        if variables.is_empty() && !self.predicate.has_mutable_terms {
            return Term::Constant(Rc::new(Constant(items)));
        }
        // copy_term(template(Large, V1, ...), template(Term, X1, ...))
        let large = self.predicate.new_variable("Large");
        let wrapper = Name::new("$template");
        items.extend((0..variables.len()).map(Item::Var));
        items.push(Item::Functor(wrapper.clone(), variables.len() + 1));
        let copy = Term::compound(
            wrapper,
            [large]
                .into_iter()
                .chain(variables)
                .map(Term::Var)
                .collect(),
        );
        goals.push(self.program.system_goal(
            Intrinsic::CopyTerm,
            vec![Term::Constant(Rc::new(Constant(items))), copy],
        ));
        large.into()
    }

    fn small_term(&self, node: NodeId) -> Term {
        match self.tree.node(node) {
            Node::Variable(variable) => Var(self.first_variable + variable.index()).into(),
            Node::Compound(text, arguments) => {
                let terms = arguments.iter().map(|&argument| self.small_term(argument));
                Term::compound(self.functor_name(text, arguments.len()), terms.collect())
            }
            Node::List(elements, tail) => elements
                .iter()
                .rfold(self.small_term(tail), |rest, &element| {
                    Term::compound(Name::Cons, vec![self.small_term(element), rest])
                }),
            leaf => match self.leaf(leaf) {
                Item::Int(value) => Term::Int(value),
                Item::Float(bits) => Term::Float(bits),
                Item::Functor(name, _) => Term::Atom(name),
                boxed => Term::Constant(Rc::new(Constant(vec![boxed]))),
            },
        }
    }

    fn leaf(&self, node: Node<'_>) -> Item {
        match node {
            Node::Integer(value) if ferrolog_machine::Term::try_int(value).is_some() => {
                Item::Int(value)
            }
            Node::Integer(value) => Item::BigInt(value.into()),
            Node::BigInteger(value) => Item::BigInt(value.clone()),
            Node::Ratio(value) => Item::Ratio(value.to_words()),
            Node::Float(value) => Item::Float(value.to_bits()),
            Node::String(text) => Item::String(text.into()),
            Node::Atom(text) => Item::Functor(Name::of_text(text, self.program.dialect), 0),
            _ => Item::Functor(Name::Nil, 0),
        }
    }

    /// The term in postfix order, and the variables that its [`Item::Var`]s number.
    fn constant(&self, root: NodeId) -> (Vec<Item>, Vec<Var>) {
        let mut numbers = rustc_hash::FxHashMap::default();
        let (mut items, mut variables) = (Vec::new(), Vec::new());
        let mut pending: Vec<Result<NodeId, Item>> = vec![Ok(root)];
        while let Some(next) = pending.pop() {
            match next.map(|node| self.tree.node(node)) {
                Err(functor) => items.push(functor),
                Ok(Node::Variable(variable)) => {
                    items.push(Item::Var(*numbers.entry(variable).or_insert_with(|| {
                        variables.push(Var(self.first_variable + variable.index()));
                        variables.len() - 1
                    })))
                }
                Ok(Node::Compound(text, arguments)) => {
                    pending.push(Err(Item::Functor(
                        self.functor_name(text, arguments.len()),
                        arguments.len(),
                    )));
                    pending.extend(arguments.iter().rev().copied().map(Ok));
                }
                Ok(Node::List(elements, tail)) => {
                    pending.extend(elements.iter().map(|_| Err(Item::Functor(Name::Cons, 2))));
                    pending.push(Ok(tail));
                    pending.extend(elements.iter().rev().copied().map(Ok));
                }
                Ok(leaf) => items.push(self.leaf(leaf)),
            }
        }
        (items, variables)
    }
}
