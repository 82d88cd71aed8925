//! The matcher under `library(pcre)`. Matching takes time in proportion to the text, so patterns
//! with back-references or look-around are refused.
#![forbid(unsafe_code)]

#[macro_use]
extern crate ferrolog_core;
#[macro_use]
extern crate ferrolog_machine;

mod matching;

families! {
    "Regular expressions" => matching,
}
