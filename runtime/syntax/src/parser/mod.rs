//! Operator-precedence parsing (ISO 6.3), with explicit stacks.
//!
//! The parser alternates between two states. Before an operand it pushes prefix operators
//! and opening brackets until it has a simple term. After an operand it reads an infix or
//! postfix operator, first applying the pending operators that bind more tightly, or a
//! separator or closing bracket, first applying all those within the bracket.

mod dicts;
mod nodes;
mod usual;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::Leniency;
use crate::hints::{self, Neighbours};
use crate::lexer::Lexer;
use crate::tree::{Run, Stored};
use crate::{
    ErrorKind, Fixity, MAX_DEPTH, Node, NodeId, Operator, Span, Syntax, SyntaxError, Token,
    TokenKind, Tree, VariableId,
};

type Parsed<T> = Result<T, SyntaxError>;

const ARGUMENT_PRIORITY: u16 = 999;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FullStop {
    Required,
    Optional,
}

/// A finished term.
#[derive(Clone, Copy)]
struct Operand {
    node: NodeId,
    priority: u16,
    /// With any brackets around it.
    extent: Span,
    /// Set for an atom that is an operator and has no brackets around it.
    bare: Option<Fixity>,
}

/// An operator that waits for the operand on its right.
struct Pending {
    name: Run,
    operator: Operator,
    span: Span,
    left: Option<Operand>,
}

#[derive(Clone, Copy)]
enum BracketKind {
    Round,
    Curly,
    Arguments(Run),
    List,
    ListTail,
    /// With its tag.
    Dict(NodeId),
    /// The syntax of a quasi quotation.
    Quotation,
}

#[derive(Clone, Copy)]
struct Bracket {
    kind: BracketKind,
    /// The opening bracket, with the name before it if there is one.
    span: Span,
    /// The heights of `pending` and `items` when it opened.
    pending: usize,
    items: usize,
}

impl Bracket {
    fn closer(&self) -> char {
        match self.kind {
            BracketKind::Round | BracketKind::Arguments(_) => ')',
            BracketKind::Curly | BracketKind::Dict(_) => '}',
            BracketKind::List | BracketKind::ListTail => ']',
            BracketKind::Quotation => '|',
        }
    }
}

/// What follows from the token after an operand.
#[derive(Clone, Copy)]
enum Step {
    Operand(Operand),
    NeedOperand,
    Done,
}

pub(crate) struct Parser<'a, 'source> {
    lexer: &'a mut Lexer<'source>,
    syntax: &'a Syntax,
    full_stop: FullStop,
    peeked: Option<Token>,
    /// The last token taken, and the one before it.
    latest: Span,
    previous: Span,
    tree: Tree,
    /// Those past the first few, which are quicker found in the tree.
    variables: FxHashMap<SmolStr, VariableId>,
    pending: Vec<Pending>,
    brackets: SmallVec<[Bracket; 8]>,
    /// The finished arguments and elements of the open brackets.
    items: Vec<NodeId>,
}

impl<'a, 'source> Parser<'a, 'source> {
    /// Reads one term, or `None` if the input has ended.
    pub fn read(
        lexer: &'a mut Lexer<'source>,
        syntax: &'a Syntax,
        full_stop: FullStop,
    ) -> Parsed<Option<Tree>> {
        lexer.match_ahead();
        let first = lexer
            .upcoming()
            .is_none()
            .then(|| lexer.next())
            .transpose()?;
        if first
            .as_ref()
            .is_some_and(|it| it.kind == TokenKind::EndOfInput)
        {
            return Ok(None);
        }
        let start = first
            .as_ref()
            .map_or_else(|| lexer.upcoming_span(), |it| it.span);
        let mut parser = Self {
            lexer,
            syntax,
            full_stop,
            peeked: first,
            latest: Span::new(start.start, start.start),
            previous: start,
            tree: Tree::new(),
            variables: FxHashMap::default(),
            pending: Vec::new(),
            brackets: SmallVec::new(),
            items: Vec::with_capacity(16),
        };
        let mut step = Step::NeedOperand;
        loop {
            step = match parser.usual_steps(step)? {
                Step::NeedOperand => parser.before_operand()?,
                Step::Operand(operand) => parser.after_operand(operand)?,
                Step::Done => break,
            };
            if parser.pending.len() + parser.brackets.len() > MAX_DEPTH {
                let message = format!("the term is nested more than {MAX_DEPTH} deep");
                return Err(SyntaxError::new(message, parser.latest).of_kind(ErrorKind::TooLarge));
            }
        }
        parser.tree.clause_span = start.to(parser.latest);
        Ok(Some(parser.tree))
    }

    fn take(&mut self) -> Parsed<Token> {
        let token = match self.peeked.take() {
            Some(token) => token,
            None => self.lexer.next()?,
        };
        self.previous = std::mem::replace(&mut self.latest, token.span);
        Ok(token)
    }

    fn peek(&mut self) -> Parsed<&Token> {
        let token = match self.peeked.take() {
            Some(token) => token,
            None => self.lexer.next()?,
        };
        Ok(self.peeked.insert(token))
    }

    fn before_operand(&mut self) -> Parsed<Step> {
        let token = self.take()?;
        let span = token.span;
        let node = match token.kind {
            TokenKind::Name(ref name) | TokenKind::QuotedName(ref name) => {
                return self.name(name, &token);
            }
            TokenKind::Variable(ref name)
                if token.opens_arguments && self.syntax.variables_as_functors =>
            {
                return self.open_arguments(name, span);
            }
            TokenKind::Variable(name) => Stored::Variable(self.variable(name, span)),
            TokenKind::Number(number) => Stored::from(number),
            TokenKind::DoubleQuoted(text) => self.text(&text, self.syntax.double_quotes, span),
            TokenKind::BackQuoted(text) => self.text(&text, self.syntax.back_quotes, span),
            TokenKind::Punctuation('(') => return Ok(self.open(BracketKind::Round, span)),
            TokenKind::Punctuation('[') => return self.open_pair(BracketKind::List, "[]", span),
            TokenKind::Punctuation('{') if self.opens_quotation(span)? => {
                let span = span.to(self.take()?.span);
                return Ok(self.open(BracketKind::Quotation, span));
            }
            TokenKind::Punctuation('{') => return self.open_pair(BracketKind::Curly, "{}", span),
            TokenKind::Punctuation('|') if self.bar_is_atom()? => self.atom("|"),
            _ => return Err(hints::term_expected(&self.neighbours(&token))),
        };
        Ok(Step::Operand(self.operand(node, span, 0)))
    }

    fn opens_quotation(&mut self, brace: Span) -> Parsed<bool> {
        let is_possible = self.syntax.dialect.choices().has_quasi_quotations;
        let next = self.peek()?;
        Ok(is_possible && next.kind == TokenKind::Punctuation('|') && next.span.start == brace.end)
    }

    /// SWI-Prolog takes `(|)` and `f(|)` for the atom.
    fn bar_is_atom(&mut self) -> Parsed<bool> {
        Ok(self.syntax.dialect.choices().bare_bar_is_atom
            && matches!(self.peek()?.kind, TokenKind::Punctuation(')' | ',')))
    }

    /// A name where an operand is due: a functor, a sign, a prefix operator or an atom.
    fn name(&mut self, name: &str, token: &Token) -> Parsed<Step> {
        let span = token.span;
        if token.opens_arguments {
            return self.open_arguments(name, span);
        }
        if let Some(step) = self.infix_after_operator_name(name, span)? {
            return Ok(step);
        }
        if name == "-" && self.is_sign(token)? {
            let digits = self.take()?;
            if let TokenKind::Number(number) = digits.kind {
                let node = Stored::from(number.negated());
                return Ok(Step::Operand(self.operand(node, span.to(digits.span), 0)));
            }
        }
        let operators = &self.syntax.operators;
        if !operators.may_have(name) {
            let node = self.atom(name);
            return Ok(Step::Operand(self.operand(node, span, 0)));
        }
        let declared = operators.prefix(name);
        if let Some(operator) = declared.or_else(|| operators.tolerated(name, Fixity::Prefix))
            && !self.is_tag(name, span)?
            && self.operand_follows(declared.is_some())?
        {
            return Ok(self.wait(name, operator, span, None));
        }
        let node = self.atom(name);
        let mut operand = self.operand(node, span, 0);
        if declared.is_some() {
            operand.bare = Some(Fixity::Prefix);
        } else if operators.is_operator(name) && name != "," && name != "|" {
            operand.bare = Some(Fixity::Infix);
        }
        Ok(Step::Operand(operand))
    }

    /// In `dynamic likes/2`, where `likes` is an infix operator, only the `/` shows that it is the
    /// operand of `dynamic`.
    fn infix_after_operator_name(&mut self, name: &str, span: Span) -> Parsed<Option<Step>> {
        let operators = &self.syntax.operators;
        let waiting = self.pending.len() > self.brackets.last().map_or(0, |it| it.pending);
        let first = self
            .pending
            .last()
            .and_then(|it| it.left)
            .filter(|it| waiting && it.bare == Some(Fixity::Prefix));
        if let (Some(first), "/" | "//") = (first, name)
            && !matches!(
                self.syntax.dialect.choices().bare_operators,
                Leniency::Never
            )
            && matches!(self.peek()?.kind, TokenKind::Number(_))
            && let Node::Atom(first_name) = self.tree.node(first.node)
            && let (Some(prefix), Some(infix)) =
                (operators.prefix(first_name), operators.infix(name))
            && let first_name = SmolStr::from(first_name)
            && let Some(second) = self.pending.pop()
        {
            self.wait(&first_name, prefix, first.extent, None);
            let operand = self.operand(Stored::Atom(second.name), second.span, 0);
            return self.apply(name, infix, span, operand).map(Some);
        }
        Ok(None)
    }

    /// Whether this `-` is the sign of a number. ISO allows layout between them.
    fn is_sign(&mut self, minus: &Token) -> Parsed<bool> {
        let loose = self.syntax.dialect.choices().layout_after_sign;
        let next = self.peek()?;
        let attached =
            next.span.start == minus.span.end && matches!(minus.kind, TokenKind::Name(_));
        Ok(matches!(next.kind, TokenKind::Number(_)) && (loose || attached))
    }

    /// Whether the prefix operator just taken has an operand, rather than being an atom.
    fn operand_follows(&mut self, declared: bool) -> Parsed<bool> {
        let operators = &self.syntax.operators;
        let next = self.peek()?;
        Ok(match &next.kind {
            TokenKind::Name(name) | TokenKind::QuotedName(name) => {
                let follows_operands = operators.infix(name).or(operators.postfix(name)).is_some();
                let starts_term =
                    next.opens_arguments || name == "-" || operators.prefix(name).is_some();
                !follows_operands || (declared && starts_term) || name == ","
            }
            TokenKind::Punctuation(mark) => matches!(mark, '(' | '[' | '{'),
            TokenKind::End | TokenKind::EndOfInput => false,
            _ => true,
        })
    }

    #[inline(always)]
    fn open(&mut self, kind: BracketKind, span: Span) -> Step {
        self.brackets.push(Bracket {
            kind,
            span,
            pending: self.pending.len(),
            items: self.items.len(),
        });
        Step::NeedOperand
    }

    fn open_arguments(&mut self, name: &str, span: Span) -> Parsed<Step> {
        let bracket = self.take()?;
        if self.syntax.dialect.choices().has_empty_compounds
            && self.peek()?.kind == TokenKind::Punctuation(')')
        {
            let (extent, name) = (span.to(self.take()?.span), self.atom(name));
            let (name, wrapper) = (
                self.tree.push(name, span),
                self.tree.store_text(crate::EMPTY_COMPOUND),
            );
            let node = self.compound(wrapper, &[name]);
            return Ok(Step::Operand(self.operand(node, extent, 0)));
        }
        let name = self.tree.store_text(name);
        Ok(self.open(BracketKind::Arguments(name), span.to(bracket.span)))
    }

    /// `[` or `{`, which is the name `empty` if its partner follows.
    fn open_pair(&mut self, kind: BracketKind, empty: &str, span: Span) -> Parsed<Step> {
        if !matches!(self.peek()?.kind, TokenKind::Punctuation(mark) if empty.ends_with(mark)) {
            return Ok(self.open(kind, span));
        }
        let closer = self.take()?;
        let span = span.to(closer.span);
        if closer.opens_arguments {
            return self.open_arguments(empty, span);
        }
        let node = match kind {
            BracketKind::List => Stored::Nil,
            _ => self.atom(empty),
        };
        Ok(Step::Operand(self.operand(node, span, 0)))
    }

    fn wait(&mut self, name: &str, operator: Operator, span: Span, left: Option<Operand>) -> Step {
        let name = self.tree.store_text(name);
        self.pending.push(Pending {
            name,
            operator,
            span,
            left,
        });
        Step::NeedOperand
    }

    fn after_operand(&mut self, operand: Operand) -> Parsed<Step> {
        use BracketKind::{Arguments, Curly, Dict, List, Round};
        let token = self.take()?;
        let bracket = self.brackets.last().copied();
        let name = match (&token.kind, bracket.map(|bracket| bracket.kind)) {
            (TokenKind::Punctuation(','), Some(Arguments(_) | List)) => {
                self.finish_item(operand)?;
                return Ok(Step::NeedOperand);
            }
            (TokenKind::Punctuation(','), Some(Dict(_))) => {
                self.finish_item(operand)?;
                return self.key();
            }
            (TokenKind::Punctuation('|'), Some(List)) => {
                self.finish_item(operand)?;
                if let Some(bracket) = self.brackets.last_mut() {
                    bracket.kind = BracketKind::ListTail;
                }
                return Ok(Step::NeedOperand);
            }
            (TokenKind::Punctuation(','), None | Some(Round | Curly)) => Some(","),
            (TokenKind::Punctuation('|'), None | Some(Round | Curly | Arguments(_))) => Some("|"),
            (TokenKind::End, None) => return self.reduce(operand, u16::MAX).map(|_| Step::Done),
            (TokenKind::EndOfInput, None) if self.full_stop == FullStop::Optional => {
                self.latest = self.previous;
                return self.reduce(operand, u16::MAX).map(|_| Step::Done);
            }
            _ => token.name().filter(|name| *name != ","),
        };
        if let Some(bracket) = bracket
            && token.kind == TokenKind::Punctuation(bracket.closer())
        {
            return self.close(bracket, operand).map(Step::Operand);
        }
        if token.span.start == operand.extent.end
            && self.syntax.dialect.choices().has_dicts
            && let Some(step) = self.dict_syntax(operand, &token)?
        {
            return Ok(step);
        }
        if let Some(name) = name
            && let Some(operator) = self.operator_after_operand(name)?
        {
            return self.apply(name, operator, token.span, operand);
        }
        Err(hints::operator_expected(&self.neighbours(&token)))
    }

    fn operator_after_operand(&mut self, name: &str) -> Parsed<Option<Operator>> {
        let operators = &self.syntax.operators;
        Ok(match (operators.infix(name), operators.postfix(name)) {
            // Only `swi` lets a name be both.
            (Some(infix), Some(_)) if self.operand_follows(true)? => Some(infix),
            (infix, postfix) => postfix
                .or(infix)
                .or_else(|| operators.tolerated(name, Fixity::Infix)),
        })
    }

    /// An infix or postfix operator, after its left operand.
    fn apply(&mut self, name: &str, operator: Operator, span: Span, left: Operand) -> Parsed<Step> {
        let left = self.reduce(left, operator.priority)?;
        if left.priority > operator.left_priority() {
            return Err(hints::priority_clash(name, left.extent.to(span)));
        }
        self.check_bare(left, left.bare == Some(Fixity::Infix))?;
        if operator.specifier.fixity() == Fixity::Infix {
            return Ok(self.wait(name, operator, span, Some(left)));
        }
        let name = self.tree.store_text(name);
        let node = self.compound(name, &[left.node]);
        Ok(Step::Operand(self.operand(
            node,
            left.extent.to(span),
            operator.priority,
        )))
    }

    /// Applies the pending operators whose right operand cannot hold an operator of `priority`.
    fn reduce(&mut self, mut right: Operand, priority: u16) -> Parsed<Operand> {
        let base = self.brackets.last().map_or(0, |bracket| bracket.pending);
        while self.pending.len() > base
            && let Some(top) = (self.pending).pop_if(|top| top.operator.right_priority() < priority)
        {
            if right.priority > top.operator.right_priority() {
                let name = self.tree.text(top.name);
                return Err(hints::priority_clash(name, top.span.to(right.extent)));
            }
            self.check_bare(right, top.left.is_some_and(|left| left.bare.is_none()))?;
            let (node, start) = match top.left {
                Some(left) => (
                    self.compound(top.name, &[left.node, right.node]),
                    left.extent,
                ),
                None => (self.compound(top.name, &[right.node]), top.span),
            };
            right = self.operand(node, start.to(right.extent), top.operator.priority);
        }
        Ok(right)
    }

    /// ISO wants brackets around an operator that is an operand. `gnu` does without them
    /// where the meaning is `obvious`, as in `Op = +` and `mod/2`.
    fn check_bare(&self, operand: Operand, obvious: bool) -> Parsed<()> {
        let allowed = match self.syntax.dialect.choices().bare_operators {
            Leniency::Always => true,
            Leniency::WhereObvious => obvious,
            Leniency::Never => false,
        };
        if operand.bare.is_some() && !allowed {
            let name = self.lexer.slice(operand.extent);
            return Err(hints::bare_operator(name, operand.extent));
        }
        Ok(())
    }

    /// Ends an argument or an element of a list.
    #[inline(always)]
    fn finish_item(&mut self, operand: Operand) -> Parsed<()> {
        let item = match self.pending.is_empty() {
            true => operand,
            false => self.reduce(operand, u16::MAX)?,
        };
        let fits = match self.syntax.dialect.choices().loose_arguments {
            _ if item.priority <= ARGUMENT_PRIORITY => true,
            Leniency::Always => true,
            // As in `assertz(a :- b)` and `findall(X, a ; b, L)`.
            Leniency::WhereObvious => {
                matches!(self.tree.node(item.node), Node::Compound(_, [_, _]))
            }
            Leniency::Never => false,
        };
        if !fits {
            return Err(hints::argument_priority(item.extent));
        }
        self.items.push(item.node);
        Ok(())
    }

    fn close(&mut self, bracket: Bracket, operand: Operand) -> Parsed<Operand> {
        let mut extent = bracket.span.to(self.latest);
        let node = match bracket.kind {
            BracketKind::Quotation => {
                let syntax = self.reduce(operand, u16::MAX)?;
                let (text, closer) = self.lexer.quotation(bracket.span)?;
                let span = Span::new(self.latest.end + 1, closer.start);
                (self.latest, extent) = (closer, extent.to(closer));
                let (text, name) = (
                    self.tree.new_string(&text, span),
                    self.tree.store_text(crate::QUASI_QUOTATION),
                );
                self.compound(name, &[syntax.node, text])
            }
            BracketKind::Round => {
                let inner = self.reduce(operand, u16::MAX)?;
                self.brackets.pop();
                return Ok(Operand {
                    node: inner.node,
                    priority: 0,
                    extent,
                    bare: None,
                });
            }
            BracketKind::Curly => {
                let inner = self.reduce(operand, u16::MAX)?;
                let name = self.tree.store_text("{}");
                self.compound(name, &[inner.node])
            }
            BracketKind::Dict(tag) => {
                self.finish_item(operand)?;
                self.dict(tag, bracket.items)?
            }
            kind => {
                self.finish_item(operand)?;
                if matches!(kind, BracketKind::List) {
                    self.items.push(self.tree.push(Stored::Nil, self.latest));
                }
                let mut items = std::mem::take(&mut self.items);
                let node = match kind {
                    BracketKind::Arguments(name) => self.compound(name, &items[bracket.items..]),
                    _ => self.list(&items[bracket.items..]),
                };
                items.truncate(bracket.items);
                self.items = items;
                node
            }
        };
        self.brackets.pop();
        Ok(self.operand(node, extent, 0))
    }

    /// The surroundings of the token just taken, for an error message.
    fn neighbours<'t>(&'t self, token: &'t Token) -> Neighbours<'t> {
        let bracket = self.brackets.last();
        Neighbours {
            token,
            spelling: self.lexer.slice(token.span),
            previous: self.lexer.slice(self.previous),
            previous_span: self.previous,
            gap: self
                .lexer
                .slice(Span::new(self.previous.end, token.span.start)),
            bracket: bracket.map(|open| (self.lexer.slice(open.span), open.closer())),
            in_list_tail: bracket.is_some_and(|open| matches!(open.kind, BracketKind::ListTail)),
            dialect: self.syntax.dialect,
        }
    }
}
