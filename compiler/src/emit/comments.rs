//! Comments, and the layout of the text that people read.

use std::fmt::Write;
use std::rc::Rc;

use proc_macro2::{Delimiter, Literal, Spacing, TokenStream, TokenTree};
use quote::quote;

use crate::error::Error;

/// A goal is cut off after so many characters.
const LONGEST_NOTE: usize = 80;

/// rustc refuses control characters and changes of text direction in comments.
fn clean(line: &str) -> String {
    let is_plain = |it: &char| {
        !it.is_control() && !matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    line.replace('\t', "    ")
        .chars()
        .filter(is_plain)
        .collect()
}

/// Doc comments: the first line as prose, and the others as Prolog.
pub fn documentation(lines: &[String]) -> TokenStream {
    let Some((summary, source)) = lines.split_first() else {
        return TokenStream::new();
    };
    let longest_fence = source
        .iter()
        .map(|line| line.matches('`').count())
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest_fence.max(2) + 1);
    let fenced = [String::new(), format!("{fence}prolog")]
        .into_iter()
        .chain(source.iter().cloned())
        .chain([fence.clone()]);
    let lines = [summary.clone()]
        .into_iter()
        .chain(fenced.filter(|_| !source.is_empty()))
        .map(|line| format!(" {}", clean(&line)).trim_end().to_owned());
    quote!(#(#[doc = #lines])*)
}

/// Text for rustc alone. It has lines, since a message about one long line takes rustc minutes.
pub fn unlaid(tokens: TokenStream) -> String {
    fn write(tokens: TokenStream, text: &mut String) {
        for token in tokens {
            let _ = match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    text.push('{');
                    write(group.stream(), text);
                    writeln!(text, "}}")
                }
                TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => {
                    write!(text, "{mark}")
                }
                other => write!(text, "{other} "),
            };
        }
    }
    let mut text = String::new();
    write(tokens, &mut text);
    text
}

/// The comments within functions. Tokens cannot hold one, so a statement stands for it at first.
#[derive(Default)]
pub struct Notes(Vec<Rc<str>>);

impl Notes {
    pub fn add(&mut self, text: &Rc<str>) -> TokenStream {
        let number = Literal::usize_unsuffixed(self.0.len());
        self.0.push(Rc::clone(text));
        quote!(note!(#number);)
    }

    fn comment_for(&self, line: &str) -> Option<String> {
        let number: usize = line
            .strip_prefix("note!(")?
            .strip_suffix(");")?
            .parse()
            .ok()?;
        let text = clean(self.0.get(number)?);
        Some(match text.char_indices().nth(LONGEST_NOTE) {
            Some((end, _)) => format!("// {}...", &text[..end]),
            None => format!("// {text}"),
        })
    }

    /// Lays a file out, with these comments in it and a blank line before each documented item.
    pub fn lay_out(&self, file: TokenStream) -> Result<String, Error> {
        let file: syn::File = syn::parse2(file)
            .map_err(|error| Error::bug(format!("the generated Rust does not parse: {error}")))?;
        let mut text = String::new();
        for line in prettyplease::unparse(&file).lines() {
            let (indent, code) = line.split_at(line.len() - line.trim_start().len());
            let follows_item = text.lines().next_back().is_some_and(|it| it.trim() == "}");
            text.extend((follows_item && code.starts_with("///")).then_some('\n'));
            text.extend([
                indent,
                self.comment_for(code).as_deref().unwrap_or(code),
                "\n",
            ]);
        }
        Ok(text)
    }
}
