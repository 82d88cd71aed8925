//! Functions, statements and expressions as Rust.

use std::collections::BTreeSet;
use std::rc::Rc;

use ferrolog_machine::PARAMETERS;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Emitter, documentation};
use crate::ir::{Block, Expr, Function, Handler, Local, Operator, Signature, Statement};

/// What the statements of a function need to know of it.
#[derive(Clone, Copy)]
struct Context {
    /// The failure that an operation reports: `Stop::Fail` or `Miss::Fail`.
    is_general: bool,
    has_dynamic_closure: bool,
}

fn path(text: &str) -> TokenStream {
    text.parse().unwrap_or_default()
}

fn local(local: &Local) -> TokenStream {
    path(&local.name)
}

fn label(label: &Local) -> syn::Lifetime {
    syn::Lifetime::new(&format!("'{}", label.name), Span::call_site())
}

fn pattern(locals: &[Local]) -> TokenStream {
    let names = locals.iter().map(local);
    if locals.len() == 1 {
        quote!(#(#names)*)
    } else {
        quote!((#(#names),*))
    }
}

fn mask(bits: u64) -> TokenStream {
    path(&if bits < 1 << 12 {
        format!("{bits:#b}")
    } else {
        format!("{bits:#x}")
    })
}

/// The items of their own module that some functions name.
pub(super) fn items_used_by(functions: &[Function]) -> BTreeSet<Rc<str>> {
    fn in_expression(expression: &mut Expr, used: &mut BTreeSet<Rc<str>>) {
        if let Expr::Item(None, name) = expression {
            used.insert(Rc::clone(name));
        }
        expression
            .parts()
            .into_iter()
            .for_each(|part| in_expression(part, used));
    }
    fn in_block(block: &mut Block, used: &mut BTreeSet<Rc<str>>) {
        for statement in block {
            statement
                .parts()
                .0
                .into_iter()
                .for_each(|expression| in_expression(expression, used));
            statement
                .blocks()
                .into_iter()
                .for_each(|inner| in_block(inner, used));
        }
    }
    let mut used = BTreeSet::new();
    functions
        .iter()
        .for_each(|function| in_block(&mut function.body.clone(), &mut used));
    used
}

fn assigns(block: &mut Block, variable: &Expr) -> bool {
    block.iter_mut().any(|statement| match statement {
        Statement::Assign(Expr::Tuple(places), _) => places.contains(variable),
        Statement::Assign(place, _) => place == variable,
        other => other
            .parts()
            .1
            .into_iter()
            .any(|inner| assigns(inner, variable)),
    })
}

impl Emitter<'_> {
    pub(super) fn function(
        &mut self,
        function: &Function,
        used: &BTreeSet<Rc<str>>,
    ) -> TokenStream {
        let (name, documentation) = (
            format_ident!("{}", *function.name),
            documentation(&function.documentation),
        );
        let mut body = function.body.clone();
        let mut parameters: Vec<TokenStream> = function
            .parameters
            .iter()
            .map(|parameter| {
                let (mutable, name) = (
                    assigns(&mut body, &parameter.clone().into()).then(|| quote!(mut)),
                    local(parameter),
                );
                quote!(#mutable #name: Term)
            })
            .collect();
        let terms = |count: usize| std::iter::repeat_n(quote!(Term), count);
        let (mut attribute, mut record, mut result) = (None, None, quote!(Exit));
        match &function.signature {
            Signature::Code { retry } => {
                parameters.resize(PARAMETERS, quote!(_: Term));
                let arity = retry
                    .filter(|_| used.contains("RETRY"))
                    .map(Literal::usize_unsuffixed);
                record = arity.map(
                    |arity| quote!(static RETRY: Retry = Retry { code: #name, arity: #arity };),
                );
            }
            Signature::Resume { live } => {
                let mut words = vec![0u64; live.last().map_or(0, |last| last / 64 + 1)];
                live.iter()
                    .for_each(|slot| words[slot / 64] |= 1 << (slot % 64));
                let (item, words) = (
                    format_ident!("{}", function.name.to_uppercase()),
                    words.into_iter().map(mask),
                );
                record = Some(
                    quote!(static #item: Continuation = Continuation { code: #name, live: &[#(#words),*] };),
                );
            }
            Signature::Attempt => {
                parameters.resize(PARAMETERS, quote!(_: Term));
                (attribute, result) = (Some(quote!(#[inline(never)])), quote!(Guess));
            }
            Signature::Single { outputs, is_small } => {
                let types = terms(*outputs);
                result = if *outputs == 1 {
                    quote!(Guess<Term>)
                } else {
                    quote!(Guess<(#(#types),*)>)
                };
                attribute = is_small.then(|| quote!(#[inline]));
            }
            Signature::Search {
                outputs,
                is_inlined,
            } => {
                let (types, kind) = (
                    terms(*outputs),
                    if *is_inlined {
                        quote!(impl)
                    } else {
                        quote!(dyn)
                    },
                );
                parameters
                    .push(quote!(answer: &mut #kind FnMut(&mut Machine #(, #types)*) -> Guess));
                (attribute, result) =
                    (is_inlined.then(|| quote!(#[inline(always)])), quote!(Guess));
            }
        }
        let context = Context {
            is_general: matches!(
                function.signature,
                Signature::Code { .. } | Signature::Resume { .. }
            ),
            has_dynamic_closure: matches!(
                function.signature,
                Signature::Search {
                    is_inlined: false,
                    ..
                }
            ),
        };
        let body = self.body(&function.body, context);
        quote! {
            #record
            #documentation
            #attribute
            pub unsafe fn #name(m: &mut Machine #(, #parameters)*) -> #result { #body }
        }
    }

    /// A block whose last `return` can be its value.
    fn body(&mut self, block: &[Statement], context: Context) -> TokenStream {
        let Some((Statement::Return(value), before)) = block.split_last() else {
            return self.block(block, context);
        };
        let (before, value) = (self.block(before, context), self.expression(value, context));
        quote!(#before #value)
    }

    fn block(&mut self, block: &[Statement], context: Context) -> TokenStream {
        block
            .iter()
            .map(|statement| self.statement(statement, context))
            .collect()
    }

    fn statement(&mut self, statement: &Statement, context: Context) -> TokenStream {
        let mut value = |expression: &Expr| self.expression(expression, context);
        let bound = |locals: &[Local], value: TokenStream| {
            let pattern = pattern(locals);
            if locals.is_empty() {
                quote!(#value;)
            } else {
                quote!(let #pattern = #value;)
            }
        };
        match statement {
            Statement::Let(name, expression) => {
                bound(std::slice::from_ref(name), value(expression))
            }
            Statement::Run(names, expression) => bound(names, value(expression)),
            Statement::LetMut(name, expression) => {
                let (mutable, name, value) = (
                    (&*name.name != "_").then(|| quote!(mut)),
                    local(name),
                    value(expression),
                );
                quote!(let #mutable #name = #value;)
            }
            Statement::Assign(place, expression) => {
                let (place, value) = (value(place), value(expression));
                quote!(#place = #value;)
            }
            Statement::Try(names, expression, handler) => {
                let (value, pattern) = (value(expression), pattern(names));
                let fail = if context.is_general {
                    quote!(Stop::Fail)
                } else {
                    quote!(Miss::Fail)
                };
                match handler {
                    Handler::Propagate => bound(names, quote!(#value?)),
                    Handler::Any(target) => {
                        let target = label(target);
                        quote!(let Ok(#pattern) = #value else { break #target };)
                    }
                    Handler::Failure(target) => {
                        let target = label(target);
                        bound(
                            names,
                            quote!(match #value { Err(#fail) => break #target, result => result? }),
                        )
                    }
                }
            }
            Statement::Return(expression) => {
                let value = value(expression);
                quote!(return #value;)
            }
            Statement::Break(target) => {
                let target = label(target);
                quote!(break #target;)
            }
            Statement::Continue(target) => {
                let target = label(target);
                quote!(continue #target;)
            }
            nesting => self.nesting_statement(nesting, context),
        }
    }

    fn nesting_statement(&mut self, statement: &Statement, context: Context) -> TokenStream {
        match statement {
            Statement::If(condition, then, otherwise) => {
                let (condition, then, block) = (
                    self.expression(condition, context),
                    self.block(then, context),
                    self.block(otherwise, context),
                );
                let otherwise = (!otherwise.is_empty()).then(|| quote!(else { #block }));
                quote!(if #condition { #then } #otherwise)
            }
            Statement::Switch(number, arms) => {
                let number = self.expression(number, context);
                let cases = (1..arms.len())
                    .map(|next| path(&(next - 1).to_string()))
                    .chain([quote!(_)]);
                let arms: Vec<TokenStream> =
                    arms.iter().map(|arm| self.block(arm, context)).collect();
                quote!(match #number { #(#cases => { #arms })* })
            }
            Statement::Labelled(name, body) => {
                let (name, body) = (label(name), self.block(body, context));
                quote!(#name: { #body })
            }
            Statement::Loop(name, body) => {
                let (name, body) = (label(name), self.block(body, context));
                quote!(#name: loop { #body })
            }
            Statement::For(item, items, body) => {
                let (item, items, body) = (
                    local(item),
                    self.expression(items, context),
                    self.block(body, context),
                );
                quote!(for #item in #items { #body })
            }
            _ => TokenStream::new(),
        }
    }

    fn expressions(&mut self, expressions: &[Expr], context: Context) -> Vec<TokenStream> {
        expressions
            .iter()
            .map(|expression| self.expression(expression, context))
            .collect()
    }

    /// An expression that may stand next to an operator.
    fn operand(&mut self, expression: &Expr, context: Context) -> TokenStream {
        let tokens = self.expression(expression, context);
        if matches!(expression, Expr::Binary(..) | Expr::Select(..)) {
            quote!((#tokens))
        } else {
            tokens
        }
    }

    fn expression(&mut self, expression: &Expr, context: Context) -> TokenStream {
        match expression {
            Expr::Local(name) => local(name),
            Expr::Term(term) => self.data.term(term),
            Expr::Functor(name, arity) => self.data.functor(name, *arity),
            Expr::Float(bits) => Self::float(f64::from_bits(*bits)),
            Expr::Count(count) => path(&count.to_string()),
            Expr::Text(text) => Literal::string(text).into_token_stream(),
            Expr::Mask(bits) => mask(*bits),
            Expr::Path(text) => path(text),
            Expr::Item(module, name) => {
                let (module, name) = (module.iter().map(|id| &self.modules[id]), path(name));
                quote!(#(#module::)* #name)
            }
            Expr::Version(number) => {
                let name = path(&self.unit.specialised[number].name);
                quote!(specialised::#name)
            }
            Expr::Linked(name, arity) => self.data.linked(name, *arity),
            Expr::Register(index) => {
                let index = Literal::usize_unsuffixed(*index);
                quote!(m.registers[#index])
            }
            Expr::SameClosure(callee) => {
                let is_generic = matches!(
                    self.unit.specialised[callee].signature,
                    Signature::Search {
                        is_inlined: true,
                        ..
                    }
                );
                if is_generic && context.has_dynamic_closure {
                    quote!(&mut &mut *answer)
                } else {
                    quote!(answer)
                }
            }
            compound => self.compound_expression(compound, context),
        }
    }

    fn float(value: f64) -> TokenStream {
        let spelled = if value.is_finite() {
            format!("{value:?}")
        } else {
            format!("f64::from_bits({:#x})", value.to_bits())
        };
        let value = path(&spelled);
        quote!(Number::Float(#value))
    }

    fn compound_expression(&mut self, expression: &Expr, context: Context) -> TokenStream {
        match expression {
            Expr::Machine(name, arguments) => {
                let (name, arguments) = (path(name), self.expressions(arguments, context));
                quote!(m.#name(#(#arguments),*))
            }
            Expr::Method(receiver, name, arguments) => {
                let (receiver, name, arguments) = (
                    self.operand(receiver, context),
                    path(name),
                    self.expressions(arguments, context),
                );
                quote!(#receiver.#name(#(#arguments),*))
            }
            Expr::Call(function, arguments) => {
                let (function, arguments) = (
                    self.expression(function, context),
                    self.expressions(arguments, context),
                );
                quote!(#function(#(#arguments),*))
            }
            Expr::Jump(code, arity, arguments) => {
                let target = self.expression(code, context);
                let (code, arity, arguments) = (
                    if matches!(**code, Expr::Linked(..)) {
                        quote!(linked::<#target>)
                    } else {
                        target
                    },
                    Literal::usize_unsuffixed(*arity),
                    self.expressions(arguments, context),
                );
                quote!(m.jump::<#arity>(#code, [#(#arguments),*]))
            }
            Expr::Tuple(parts) => {
                let parts = self.expressions(parts, context);
                quote!((#(#parts),*))
            }
            Expr::Array(parts) => {
                let parts = self.expressions(parts, context);
                quote!([#(#parts),*])
            }
            Expr::Index(row, index) => {
                let (row, index) = (
                    self.expression(row, context),
                    Literal::usize_unsuffixed(*index),
                );
                quote!(#row[#index])
            }
            Expr::Borrow(inner) => {
                let (mutable, inner) = (
                    matches!(**inner, Expr::Closure(..)).then(|| quote!(mut)),
                    self.expression(inner, context),
                );
                quote!(&#mutable #inner)
            }
            Expr::Closure(parameters, body) => {
                let (parameters, body) = (parameters.iter().map(local), self.body(body, context));
                quote!(|m: &mut Machine #(, #parameters: Term)*| { #body })
            }
            Expr::Awaited(call) => {
                let call = self.expression(call, context);
                quote!(awaited(#call))
            }
            Expr::Not(inner) => {
                let inner = self.operand(inner, context);
                quote!(!#inner)
            }
            Expr::Binary(left, operator, right) => {
                let chains = *operator == Operator::And;
                let [left, right] = [left, right].map(|side| {
                    if chains {
                        self.expression(side, context)
                    } else {
                        self.operand(side, context)
                    }
                });
                let operator = path(operator.symbol());
                quote!(#left #operator #right)
            }
            Expr::Select(key, masks, otherwise) => {
                let (key, otherwise) = (self.expression(key, context), mask(*otherwise));
                let (keys, masks): (Vec<TokenStream>, Vec<TokenStream>) = masks
                    .iter()
                    .map(|(key, bits)| (self.data.key(key.as_ref()), mask(*bits)))
                    .unzip();
                quote!(match #key { #(#keys => #masks,)* _ => #otherwise })
            }
            _ => TokenStream::new(),
        }
    }
}
