//! Functions and statements as Rust.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use ferrolog_machine::PARAMETERS;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

use super::naming::LocalNames;
use super::{Emitter, spelling};
use crate::ir::{
    Block, Expr, Function, Handler, Label, Local, Member, Predicate, Primitive, Signature,
    Statement, Symbol, VersionId,
};

/// What the statements of a function need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    names: &'a LocalNames<'a>,
    /// The version whose exits it has taken so far.
    pub exiting: &'a OnceCell<VersionId>,
    /// The predicate whose general version it belongs to.
    pub predicate: Option<&'a Predicate>,
    pub has_dynamic_closure: bool,
}

pub(super) fn path(text: &str) -> TokenStream {
    text.parse().unwrap_or_default()
}

impl Context<'_> {
    pub fn local(self, local: &Local) -> TokenStream {
        path(&self.names.local(*local))
    }

    fn label(self, label: &Label) -> syn::Lifetime {
        syn::Lifetime::new(&format!("'{}", self.names.label(*label)), Span::call_site())
    }

    fn pattern(self, locals: &[Local]) -> TokenStream {
        let names = locals.iter().map(|local| self.local(local));
        if locals.len() == 1 {
            quote!(#(#names)*)
        } else {
            quote!((#(#names),*))
        }
    }
}

pub(super) fn mask(bits: u64) -> TokenStream {
    path(&if bits < 1 << 12 {
        format!("{bits:#b}")
    } else {
        format!("{bits:#x}")
    })
}

/// Whether a block names a member of its own predicate.
fn uses_member(block: &mut Block, member: Member) -> bool {
    fn is_in(expression: &mut Expr, member: Member) -> bool {
        *expression == Expr::member(member)
            || expression
                .parts()
                .into_iter()
                .any(|part| is_in(part, member))
    }
    block.iter_mut().any(|statement| {
        statement.parts().0.into_iter().any(|it| is_in(it, member))
            || statement
                .blocks()
                .into_iter()
                .any(|it| uses_member(it, member))
    })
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

/// What a choicepoint runs. The machine hands every retry five words, whatever it saved.
fn retry_record(code: &Ident, arity: usize) -> TokenStream {
    let saved: Vec<Ident> = "abcde"
        .chars()
        .take(arity)
        .map(|it| format_ident!("{it}"))
        .collect();
    let (name, count) = (
        format_ident!("{}", code.to_string().to_uppercase()),
        Literal::usize_unsuffixed(arity),
    );
    let code = if arity < PARAMETERS {
        let others = std::iter::repeat_n(quote!(_), PARAMETERS - arity);
        quote!(|m #(, #saved)* #(, #others)*| unsafe { #code(m #(, #saved)*) })
    } else {
        quote!(#code)
    };
    quote!(static #name: Retry = Retry { code: #code, arity: #count };)
}

/// What a call returns to: the code, and the slots of its frame that hold terms and barriers.
fn continuation_record(
    code: &Ident,
    owner: &Ident,
    size: usize,
    live: &BTreeSet<usize>,
    barriers: &[usize],
) -> TokenStream {
    let mut words = vec![0u64; live.last().map_or(0, |last| last / 64 + 1)];
    for slot in live {
        words[slot / 64] |= 1 << (slot % 64);
    }
    let (size, live) = (Literal::usize_unsuffixed(size), words.into_iter().map(mask));
    let fields = quote!(&predicates::#owner, #code, #size, &[#(#live),*]);
    let value = if barriers.is_empty() {
        quote!(continuation(#fields))
    } else {
        let barriers = barriers.iter().copied().map(Literal::usize_unsuffixed);
        quote!(continuation_with_cuts(#fields, &[#(#barriers),*]))
    };
    let name = format_ident!("{}", code.to_string().to_uppercase());
    quote!(static #name: Continuation = #value;)
}

/// The arguments of the record that is all that a case does, if the call has left.
fn only_records((miss, block): &(Symbol, Block)) -> Option<&[Expr]> {
    match (miss, &block[..]) {
        (Symbol::Left, [Statement::Return(Expr::Machine(Primitive::LeaveCall, arguments))]) => {
            Some(arguments)
        }
        _ => None,
    }
}

impl Emitter<'_> {
    pub(super) fn function(
        &mut self,
        name: &str,
        function: &Function,
        predicate: Option<&Predicate>,
    ) -> TokenStream {
        let context = Context {
            names: &LocalNames::new(&self.names.taken, function),
            exiting: &OnceCell::new(),
            predicate,
            has_dynamic_closure: matches!(
                function.signature,
                Signature::Search {
                    is_inlined: false,
                    ..
                }
            ),
        };

        let (name, documentation) = (
            format_ident!("{name}"),
            self.documentation(&function.documentation),
        );
        let mut body = function.body.clone();
        let mut parameters: Vec<TokenStream> = function
            .parameters
            .iter()
            .map(|parameter| {
                let (mutable, name) = (
                    assigns(&mut body, &(*parameter).into()).then(|| quote!(mut)),
                    context.local(parameter),
                );
                quote!(#mutable #name: Term)
            })
            .collect();
        let terms = |count: usize| std::iter::repeat_n(quote!(Term), count);
        let (mut attribute, mut record, mut result) = (None, None, quote!(Exit));
        match &function.signature {
            Signature::Code { retry } => {
                let retries =
                    |(_, it): &(_, Function)| uses_member(&mut it.body.clone(), Member::Retry);
                let is_retried = || predicate.is_some_and(|it| it.functions.iter().any(retries));
                record = retry
                    .filter(|_| is_retried())
                    .map(|arity| retry_record(&name, arity));
            }
            Signature::Resume {
                size,
                live,
                barriers,
                ..
            } => {
                let owner = predicate.map(|it| self.names.record(it.blamed));
                record = owner.map(|it| continuation_record(&name, &it, *size, live, barriers));
            }
            Signature::Attempt => result = quote!(Guess),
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
        let body = self.body(&function.body, context);
        let here = context.exiting.get().map(|&id| {
            let number = self
                .data
                .version(self.names.version(id), self.names.position(id));
            quote!(use #number as HERE;)
        });
        quote! {
            #documentation
            #attribute
            pub unsafe fn #name(m: &mut Machine #(, #parameters)*) -> #result { #here #body }
            #record
        }
    }

    /// A block whose last `return` can be its value.
    pub(super) fn body(&mut self, block: &[Statement], context: Context<'_>) -> TokenStream {
        let Some((Statement::Return(value), before)) = block.split_last() else {
            return self.block(block, context);
        };
        let (before, value) = (self.block(before, context), self.expression(value, context));
        quote!(#before #value)
    }

    fn block(&mut self, block: &[Statement], context: Context<'_>) -> TokenStream {
        block
            .iter()
            .map(|statement| self.statement(statement, context))
            .collect()
    }

    fn statement(&mut self, statement: &Statement, context: Context<'_>) -> TokenStream {
        let mut value = |expression: &Expr| self.expression(expression, context);
        let bound = |locals: &[Local], value: TokenStream| {
            let pattern = context.pattern(locals);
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
                    context.names.is_used(*name).then(|| quote!(mut)),
                    context.local(name),
                    value(expression),
                );
                quote!(let #mutable #name = #value;)
            }
            Statement::Assign(place, expression) => {
                let (place, value) = (value(place), value(expression));
                quote!(#place = #value;)
            }
            Statement::Try(names, expression, handler) => {
                let (value, pattern) = (value(expression), context.pattern(names));
                match handler {
                    Handler::Cases(cases) if cases.is_empty() => bound(names, quote!(#value?)),
                    Handler::Any(target) => {
                        let target = context.label(target);
                        quote!(let Ok(#pattern) = #value else { break #target };)
                    }
                    Handler::Cases(cases) => {
                        // With `?` here, rustc would take an eighth longer.
                        let passed = match cases.iter().find_map(only_records) {
                            Some(record) => {
                                let record = self.expressions(record, context);
                                quote!(m.pass_on(miss #(, #record)*))
                            }
                            None => quote!(Err(miss)),
                        };
                        let cases = cases.iter().filter(|it| only_records(it).is_none());
                        let cases = Vec::from_iter(cases.map(|it| self.case(it, context)));
                        if cases.is_empty() && names.is_empty() {
                            return quote!(if let Err(miss) = #value { return #passed; });
                        }
                        let others = quote!(Err(miss) => return #passed,);
                        let success = if names.is_empty() {
                            quote!(Ok(_) => {})
                        } else {
                            quote!(Ok(found) => found,)
                        };
                        bound(names, quote!(match #value { #success #(#cases)* #others }))
                    }
                }
            }
            Statement::Return(expression) => {
                let value = value(expression);
                quote!(return #value;)
            }
            Statement::Break(target) => {
                let target = context.label(target);
                quote!(break #target;)
            }
            Statement::Continue(target) => {
                let target = context.label(target);
                quote!(continue #target;)
            }
            Statement::Note(text) => self
                .notes
                .as_mut()
                .map(|it| it.add(text))
                .unwrap_or_default(),
            nesting => self.nesting_statement(nesting, context),
        }
    }

    fn case(&mut self, (miss, block): &(Symbol, Block), context: Context<'_>) -> TokenStream {
        let miss = path(spelling::symbol(*miss));
        let then = match block.as_slice() {
            [Statement::Break(target)] => {
                let target = context.label(target);
                quote!(break #target)
            }
            [Statement::Return(value)] => {
                let value = self.expression(value, context);
                quote!(return #value)
            }
            _ => {
                let block = self.block(block, context);
                quote!({ #block })
            }
        };
        quote!(Err(#miss) => #then,)
    }

    fn nesting_statement(&mut self, statement: &Statement, context: Context<'_>) -> TokenStream {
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
                let (name, body) = (context.label(name), self.block(body, context));
                quote!(#name: { #body })
            }
            Statement::Loop(name, body) => {
                let (name, body) = (context.label(name), self.block(body, context));
                quote!(#name: loop { #body })
            }
            Statement::For(item, items, body) => {
                let (item, items, body) = (
                    context.local(item),
                    self.expression(items, context),
                    self.block(body, context),
                );
                quote!(for #item in #items { #body })
            }
            _ => TokenStream::new(),
        }
    }
}
