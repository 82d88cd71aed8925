//! The options of `load_files/2`.

use ferrolog_syntax::{Node, NodeId};

use super::imports::Load;
use super::{Repeat, Session};
use crate::checks;
use crate::diagnostics::Diagnostic;
use crate::terms::Terms;
use crate::written::Written;

impl Session<'_> {
    /// `None` if the options are computed, or name a stream, which only a running program has.
    pub(super) fn load_options(&mut self, term: &Written, list: NodeId) -> Option<Load> {
        let (tree, mut load) = (&term.tree, Load::AGAIN);
        for option in tree.elements(list).ok()? {
            let (name, &[value]) = tree.callable(option)? else {
                continue;
            };
            match (name, tree.node(value)) {
                (_, Node::Variable(_)) | ("stream", _) => return None,
                ("if", Node::Atom("not_loaded")) => load.repeat = Repeat::Never,
                ("if", Node::Atom("exists")) => {
                    (load.repeat, load.is_optional) = (Repeat::Never, true)
                }
                ("if", Node::Atom("true" | "changed")) | ("imports", Node::Atom("all")) => {}
                ("imports", _) => load.selection = Some(value),
                ("reexport", value) => load.passes_on = value == Node::Atom("true"),
                ("must_be_module", value) => load.must_be_module = value == Node::Atom("true"),
                ("encoding", _) => self.expect_encoding(term, value),
                ("dialect", Node::Atom(name)) if name == self.syntax.dialect.name() => {}
                ("module", Node::Atom(_)) => load.module = Some(value),
                ("redefine_module", Node::Atom(value @ ("true" | "false"))) => {
                    load.redefines_module = value == "true"
                }
                ("expand" | "sandboxed", Node::Atom("false"))
                | ("scope_settings", Node::Atom("true"))
                | ("format", Node::Atom("source")) => {}
                (
                    "if" | "module" | "dialect" | "expand" | "sandboxed" | "scope_settings"
                    | "format" | "redefine_module",
                    _,
                ) => {
                    let message = format!("`load_files/2` does not take this value for `{name}`");
                    self.report(Diagnostic::error(message).at(term.place(option)));
                }
                // The others concern messages and files of compiled code.
                _ => {}
            }
        }
        Some(load)
    }

    /// A source is read as UTF-8, and else as Latin-1, whichever it declares.
    pub(super) fn expect_encoding(&mut self, term: &Written, name: NodeId) {
        let known = [
            "utf8",
            "UTF-8",
            "iso_latin_1",
            "ISO-8859-1",
            "ascii",
            "text",
            "octet",
            "default",
        ];
        if !matches!(term.tree.node(name), Node::Atom(name) if known.contains(&name)) {
            self.report(checks::expected(
                "the encoding `utf8` or `iso_latin_1`",
                term.place(name),
            ));
        }
    }
}
