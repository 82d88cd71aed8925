//! Expressions as Rust.

use ferrolog_machine::PARAMETERS;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::code::{Context, mask, path};
use super::{Emitter, spelling};
use crate::ir::{Callee, Expr, Mark, Member, Operator, Routine, Signature};
use crate::prolog::PredicateNumber;

impl Emitter<'_> {
    /// The path of a function, from the section that is being written.
    pub(super) fn qualified(&self, section: &Ident, name: &str) -> TokenStream {
        let name = format_ident!("{name}");
        if *section == self.section {
            quote!(#name)
        } else {
            quote!(#section::#name)
        }
    }

    pub(super) fn routine(&self, id: PredicateNumber, routine: Routine) -> TokenStream {
        self.qualified(
            self.sections.of_predicate(id),
            self.names.routine(id, routine),
        )
    }

    fn member(&self, id: PredicateNumber, member: Member) -> TokenStream {
        match member {
            Member::Routine(routine) => self.routine(id, routine),
            Member::Retry => path(&self.names.routine(id, Routine::Clauses).to_uppercase()),
            Member::Record => {
                let name = self.names.record(id);
                quote!(predicates::#name)
            }
            Member::Table => {
                let name = self.names.record(id);
                quote!(tables::#name)
            }
            Member::Continuation(point) => {
                let name = path(
                    &self
                        .names
                        .routine(id, Routine::Resume(point))
                        .to_uppercase(),
                );
                quote!(&#name)
            }
        }
    }

    fn jump(&mut self, callee: &Callee, arguments: &[TokenStream]) -> TokenStream {
        match callee {
            &Callee::General(id) if arguments.len() < PARAMETERS => {
                let (call, code) = (
                    format_ident!("call{}", arguments.len()),
                    self.routine(id, Routine::Entry),
                );
                quote!(m.#call(#code #(, #arguments)*))
            }
            &Callee::General(id) => {
                let code = self.routine(id, Routine::Entry);
                quote!(m.call(#code, [#(#arguments),*]))
            }
            &Callee::Entered(id, private) => {
                let (record, private) = (self.names.record(id), mask(private));
                quote!(m.enter(&predicates::#record, [#(#arguments),*], #private))
            }
            Callee::Builtin(code) => {
                let code = format_ident!("{}", code.0.function);
                quote!(m.call(builtin::#code, [#(#arguments),*]))
            }
            Callee::Linked(link) => {
                let position = self.data.linked(link, arguments.len(), None);
                quote!(m.call_linked(#position, [#(#arguments),*]))
            }
        }
    }

    pub(super) fn expressions(
        &mut self,
        expressions: &[Expr],
        context: Context<'_>,
    ) -> Vec<TokenStream> {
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

    pub(super) fn expression(&mut self, expression: &Expr, context: Context<'_>) -> TokenStream {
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
            Expr::Mark(mark) => path(&match *mark {
                Mark::At(mark) => format!("MARKS.at({mark})"),
                Mark::Call { caller, group } => format!("MARKS.call({caller}, {group})"),
                Mark::Visit { caller, mark } => format!("MARKS.visit({caller}, {mark})"),
                Mark::Arrive(mark) => format!("MARKS.arrive({mark})"),
            }),
            Expr::Mask(bits) => mask(*bits),
            Expr::Symbol(symbol) => path(spelling::symbol(*symbol)),
            Expr::Builtin(code) => path(&format!("builtin::{}", code.0.function)),
            Expr::Generator(code) => path(&format!("builtin::{}::start", code.0.function)),
            Expr::Member(id, member) => {
                let id = id.or(context.predicate.map(|it| it.id));
                id.map(|id| self.member(id, *member)).unwrap_or_default()
            }
            &Expr::Version(id) => {
                self.qualified(self.sections.of_version(id), self.names.version(id))
            }
            &Expr::VersionNumber(id) => {
                context.exiting.get_or_init(|| id);
                quote!(HERE)
            }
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
                    self.names.specialised(*callee).function.signature,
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
            Expr::Jump(callee, arguments) => {
                let arguments = self.expressions(arguments, context);
                self.jump(callee, &arguments)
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
                // One that only fails, and is only matched on, has no other source for its type.
                quote!(|m: &mut Machine #(, #parameters: Term)*| -> Guess { #body })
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
