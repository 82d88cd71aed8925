//! `src/grammar.rs` is what pest makes of `src/tokens.pest`. It is checked in because pest's
//! generator would more than double the crates that users build.

use std::fs;
use std::path::Path;

const HEADER: &str = "\
// @generated from tokens.pest by `FERROLOG_REWRITE=1 cargo test -p ferrolog-syntax --test grammar`.
#![allow(dead_code, clippy::all)]

pub struct Grammar;
";

#[test]
fn the_parser_is_that_of_the_grammar() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let grammar = fs::read_to_string(sources.join("tokens.pest")).unwrap();
    let input = quote::quote!(#[grammar_inline = #grammar] pub struct Grammar;);
    let parser = syn::parse2(pest_generator::derive_parser(input, false)).unwrap();
    let expected = format!("{HEADER}{}", prettyplease::unparse(&parser));
    let path = sources.join("grammar.rs");
    if std::env::var_os("FERROLOG_REWRITE").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    let found = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        found == expected,
        "grammar.rs is out of date; see its first line"
    );
}
