//! The public functions of an included program: its engine, and one for each export.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::signature::{Argument, Export, Scalar};
use crate::error::Error;
use crate::names;
use crate::prolog::{Link, Name};

pub fn emit(exports: &[Export]) -> Result<String, Error> {
    let imports = quote! {
        #[allow(unused_imports)]
        use ::ferrolog_runtime::{Answers, Engine, Error, Term, typed};
    };
    let engine = quote! {
        /// A new engine, which has run the program's directives and initialization goals.
        ///
        /// # Errors
        /// If those call `halt/1` or `abort/0`, or their output cannot be written.
        pub fn engine() -> Result<Engine, Error> {
            engine_with(|_| Ok(()))
        }
    };
    let engine_with = quote! {
        /// As [`engine`], but `prepare` first sets the limits, streams and Rust predicates that
        /// the directives and initialization goals are to run with.
        ///
        /// # Errors
        /// Those of `prepare`, and whatever ends the start-up.
        pub fn engine_with(
            prepare: impl FnOnce(&mut Engine) -> Result<(), Error>,
        ) -> Result<Engine, Error> {
            typed::engine(&PROGRAM, prepare)
        }
    };
    let items = [imports, engine, engine_with].into_iter();
    let items = items.chain(exports.iter().map(function)).map(|item| {
        let file = syn::parse2(item)
            .map_err(|error| Error::bug(format!("an exported function does not parse: {error}")))?;
        Ok(prettyplease::unparse(&file))
    });
    Ok(items.collect::<Result<Vec<_>, Error>>()?.join("\n"))
}

fn function(export: &Export) -> TokenStream {
    let labels = labels(&export.arguments);
    let labelled = || export.arguments.iter().zip(&labels);
    let inputs = labelled().filter(|(argument, _)| argument.is_input);
    let parameters = inputs.map(|(argument, label)| {
        let kind = parameter_type(argument);
        quote!(#label: #kind)
    });
    let values = labelled().map(|(argument, label)| {
        let value = term_of(label, argument);
        if argument.is_input {
            quote!(Some(#value))
        } else {
            quote!(None)
        }
    });
    let outputs = export.arguments.iter().filter(|it| !it.is_input);
    let results: Vec<TokenStream> = outputs.map(result_type).collect();
    let (lifetime, caller, result) = match &results[..] {
        [] => (None, quote!(holds), quote!(Result<bool, Error>)),
        [one] => (
            Some(quote!('engine)),
            quote!(call),
            quote!(Answers<'engine, #one>),
        ),
        all => (
            Some(quote!('engine)),
            quote!(call),
            quote!(Answers<'engine, (#(#all),*)>),
        ),
    };
    let generics = lifetime.as_ref().map(|lifetime| quote!(<#lifetime>));
    let (function, module, name) = (
        &export.function,
        &export.predicate.module,
        &export.predicate.name,
    );
    let documentation = documentation(export, &labels);
    quote! {
        #(#[doc = #documentation])*
        #[allow(clippy::all, clippy::pedantic, clippy::nursery, non_snake_case)]
        pub fn #function #generics(engine: &#lifetime mut Engine, #(#parameters),*) -> #result {
            typed::#caller(engine, &PROGRAM, [#module, #name], &[#(#values),*])
        }
    }
}

/// A distinct name for each argument, after the variable in the predicate's head.
fn labels(arguments: &[Argument]) -> Vec<Ident> {
    let mut taken = BTreeSet::from(["engine".to_owned()]);
    let label = |(argument, position): (&Argument, usize)| {
        let name = argument.variable.as_deref().map(names::local_name);
        let name = name.filter(|name| taken.insert(name.clone()));
        format_ident!("{}", name.unwrap_or_else(|| format!("argument_{position}")))
    };
    arguments.iter().zip(1..).map(label).collect()
}

fn documentation(export: &Export, labels: &[Ident]) -> Vec<String> {
    let (module, name) = (
        Name::new(&export.predicate.module),
        Name::new(&export.predicate.name),
    );
    let mut signature = Link { module, name }.to_string();
    let modes: Vec<String> = export.arguments.iter().map(ToString::to_string).collect();
    if !modes.is_empty() {
        signature += &format!("({})", modes.join(", "));
    }
    let place = export.place.iter().map(|place| format!(" (`{place}`)"));
    let place: String = place.collect();
    let outputs = export.arguments.iter().zip(labels);
    let outputs = outputs.filter(|(argument, _)| !argument.is_input);
    let outputs: Vec<String> = outputs.map(|(_, label)| label.to_string()).collect();
    let text = match &outputs[..] {
        [] => format!(
            "Whether `{signature}`{place} succeeds.\n\n# Errors\n\
             Whatever ends the query, such as an uncaught exception."
        ),
        [one] => format!("The answers of `{signature}`{place}: each is `{one}`."),
        all => format!(
            "The answers of `{signature}`{place}: each is `({})`.",
            all.join(", ")
        ),
    };
    let line = |line: &str| format!(" {}", line.escape_default()).replace("\\'", "'");
    text.lines()
        .map(|it| line(it).trim_end().to_owned())
        .collect()
}

fn in_vectors(element: TokenStream, depth: usize) -> TokenStream {
    (0..depth).fold(element, |inner, _| quote!(Vec<#inner>))
}

fn result_type(argument: &Argument) -> TokenStream {
    let scalar = match argument.scalar {
        Scalar::Atom | Scalar::String => quote!(String),
        Scalar::Bool => quote!(bool),
        Scalar::Int => quote!(i64),
        Scalar::Float => quote!(f64),
        Scalar::Term => quote!(Term),
    };
    in_vectors(scalar, argument.depth)
}

fn parameter_type(argument: &Argument) -> TokenStream {
    let element = match (argument.scalar, argument.depth) {
        (Scalar::Atom | Scalar::String, 0) => return quote!(&str),
        (Scalar::Term, 0) => return quote!(&Term),
        (_, 0) => return result_type(argument),
        (Scalar::Atom | Scalar::String, _) => quote!(impl AsRef<str>),
        (Scalar::Bool, _) => quote!(bool),
        (Scalar::Int, _) => quote!(i64),
        (Scalar::Float, _) => quote!(f64),
        (Scalar::Term, _) => quote!(Term),
    };
    let element = in_vectors(element, argument.depth - 1);
    quote!(&[#element])
}

/// The expression that makes a term of a parameter.
fn term_of(label: &Ident, argument: &Argument) -> TokenStream {
    let item = match (argument.scalar, argument.depth) {
        (Scalar::String, 0) => return quote!(Term::string(#label)),
        (Scalar::String, _) => quote!(Term::string(item.as_ref())),
        (Scalar::Atom, 1..) => quote!(item.as_ref()),
        _ => return quote!(Term::from(#label)),
    };
    let element = (1..argument.depth).fold(
        item,
        |inner, _| quote!(Term::list(item.iter().map(|item| #inner))),
    );
    quote!(Term::list(#label.iter().map(|item| #element)))
}
