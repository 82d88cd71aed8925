//! Functions, statements and expressions as Rust.

use ferrolog_machine::PARAMETERS;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote};

use super::naming::{self, LocalNames};
use super::{Emitter, documentation, spelling};
use crate::ir::{
    Block, Expr, Function, Handler, Label, Local, Member, Operator, Signature, Statement, Symbol,
};

/// What the statements of a function need to know of it.
#[derive(Clone, Copy)]
struct Context<'a> {
    names: LocalNames<'a>,

    has_dynamic_closure: bool,
}

fn path(text: &str) -> TokenStream {
    text.parse().unwrap_or_default()
}

impl Context<'_> {
    fn local(self, local: &Local) -> TokenStream {
        path(self.names.local(*local))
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

fn mask(bits: u64) -> TokenStream {
    path(&if bits < 1 << 12 {
        format!("{bits:#b}")
    } else {
        format!("{bits:#x}")
    })
}

/// Whether a block names a member of its own module.
pub(super) fn uses_member(block: &mut Block, member: Member) -> bool {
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

impl Emitter<'_> {
    /// `is_retried` says whether any code of its module leaves a choicepoint.
    pub(super) fn function(
        &mut self,
        name: &str,
        function: &Function,
        names: LocalNames<'_>,
        is_retried: bool,
    ) -> TokenStream {
        let context = Context {
            names,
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
            documentation(&function.documentation),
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
        let mut generics = None;
        match &function.signature {
            Signature::Code { retry } => {
                parameters.resize(PARAMETERS, quote!(_: Term));
                let arity = retry.filter(|_| is_retried).map(Literal::usize_unsuffixed);
                record = arity.map(
                    |arity| quote!(static RETRY: Retry = Retry { code: #name, arity: #arity };),
                );
            }
            Signature::Resume {
                size,
                live,
                barriers,
            } => {
                let size = Literal::usize_unsuffixed(*size);
                let barriers = barriers.iter().map(|&slot| Literal::usize_unsuffixed(slot));
                let mut words = vec![0u64; live.last().map_or(0, |last| last / 64 + 1)];
                live.iter()
                    .for_each(|slot| words[slot / 64] |= 1 << (slot % 64));
                let (item, words) = (
                    format_ident!("{}", name.to_string().to_uppercase()),
                    words.into_iter().map(mask),
                );
                record = Some(
                    quote!(static #item: Continuation = Continuation { code: #name, live: &[#(#words),*], size: #size, barriers: Barriers::At(&[#(#barriers),*]) };),
                );
            }
            Signature::Entry => {
                parameters.resize(PARAMETERS, quote!(_: Term));
                generics = Some(quote!(<const PRIVATE: u64>));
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
        quote! {
            #record
            #documentation
            #attribute
            pub unsafe fn #name #generics(m: &mut Machine #(, #parameters)*) -> #result { #body }
        }
    }

    /// A block whose last `return` can be its value.
    fn body(&mut self, block: &[Statement], context: Context<'_>) -> TokenStream {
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
                        let cases: Vec<TokenStream> =
                            cases.iter().map(|it| self.case(it, context)).collect();
                        bound(names, quote!(match #value { #(#cases)* result => result? }))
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

    fn expressions(&mut self, expressions: &[Expr], context: Context<'_>) -> Vec<TokenStream> {
        expressions
            .iter()
            .map(|expression| self.expression(expression, context))
            .collect()
    }

    /// An expression that may stand next to an operator.
    fn operand(&mut self, expression: &Expr, context: Context<'_>) -> TokenStream {
        let tokens = self.expression(expression, context);
        if matches!(expression, Expr::Binary(..) | Expr::Select(..)) {
            quote!((#tokens))
        } else {
            tokens
        }
    }

    fn expression(&mut self, expression: &Expr, context: Context<'_>) -> TokenStream {
        match expression {
            Expr::Local(name) => context.local(name),
            Expr::Term(term) => self.data.term(term),
            Expr::Functor(name, arity) => self.data.functor(name, *arity),
            Expr::Float(bits) => Self::float(f64::from_bits(*bits)),
            Expr::Count(count) => path(&count.to_string()),
            Expr::Bool(value) => quote!(#value),
            Expr::Probe(optimisation) => {
                let name = format!("{optimisation:?}");
                quote!(probes::count(#name))
            }
            Expr::Mask(bits) => mask(*bits),
            Expr::Symbol(symbol) => path(spelling::symbol(*symbol)),
            Expr::Builtin(code) => path(code.0.path),
            Expr::Generator(code) => path(&format!("{}::start", code.0.path)),
            Expr::Member(module, member) => {
                let module = module.iter().map(|id| &self.modules[id]);
                let name = path(&naming::member(*member));
                quote!(#(#module::)* #name)
            }
            Expr::Version(id) => {
                let name = path(&self.versions[id].0);
                quote!(specialised::#name)
            }
            Expr::VersionNumber(id) => path(&self.numbers[id].to_string()),
            Expr::PrivateEntry(module, private) => {
                let (module, private) = (module.iter().map(|id| &self.modules[id]), mask(*private));
                quote!(#(#module::)* entry::<#private>)
            }
            Expr::Linked(name, arity) => self.data.linked(name, *arity, None),
            Expr::FactGoal(name, arity, given, access) => {
                let position = self.data.linked(name, *arity, Some((*given, *access)));
                let (given, access) = (
                    self.expression(&Expr::Mask(*given), context),
                    format_ident!("{access:?}"),
                );
                quote!(FactGoal::new(#position, #given, Access::#access))
            }
            Expr::Register(index) => {
                let index = Literal::usize_unsuffixed(*index);
                quote!(m.registers[#index])
            }
            Expr::SameClosure(callee) => {
                let is_generic = matches!(
                    self.versions[callee].1.function.signature,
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
        quote!(Unboxed::Float(#value))
    }

    fn compound_expression(&mut self, expression: &Expr, context: Context<'_>) -> TokenStream {
        match expression {
            Expr::Machine(operation, arguments) => {
                let name = path(spelling::primitive(*operation));
                let arguments = self.expressions(arguments, context);
                quote!(m.#name(#(#arguments),*))
            }
            Expr::Method(receiver, method, arguments) => {
                let (receiver, name, arguments) = (
                    self.operand(receiver, context),
                    path(spelling::method(*method)),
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
                let parameters = parameters.iter().map(|local| context.local(local));
                let body = self.body(body, context);
                quote!(|m: &mut Machine #(, #parameters: Term)*| { #body })
            }
            Expr::Awaited(call) => {
                let call = self.expression(call, context);
                quote!(awaited(#call))
            }
            Expr::Watched(inner) => {
                let (name, inner) = (spelling::probe(inner), self.expression(inner, context));
                quote!(probes::chance(#name).and_then(|()| probes::watch(#name, #inner)))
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
                let operator = path(spelling::operator(*operator));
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
