//! `:- table`. A tabled predicate is one clause that calls `'$tabled'/4`; its own go to a worker.

use ferrolog_core::modules::Indicator;
use ferrolog_syntax::{Node, NodeId, Tree};
use ferrolog_tabling::WORKER_SUFFIX;

use super::clauses::Form;
use super::directives::qualified_members;
use super::{Host, Session, Unit};
use crate::checks;
use crate::declarations::{indicator, members};
use crate::diagnostics::Diagnostic;
use crate::terms::Terms;
use crate::written::{Entry, Written};

/// How an argument's values are joined.
enum Mode {
    Named(&'static str),
    /// `lattice` or `po`, with the module and the name of a predicate.
    Calling(&'static str, String, String),
}

pub(super) fn worker_of(key: &Indicator) -> Indicator {
    Indicator::new(
        &*key.module,
        format!("{}{WORKER_SUFFIX}", key.name),
        key.arity,
    )
}

fn unsupported(term: &Written, id: NodeId, kind: &str, help: &str) -> Diagnostic {
    let message = format!("`{}` is not supported as {kind}", checks::text_of(term, id));
    Diagnostic::error(message)
        .at(term.place(id))
        .help(help.to_owned())
}

/// Whether the options after `as` make a table incremental.
fn read_options(term: &Written, options: NodeId) -> Result<bool, Diagnostic> {
    members(&term.tree, options)
        .into_iter()
        .try_fold(false, |found, id| match term.tree.node(id) {
            Node::Atom("incremental") => Ok(true),
            Node::Atom("variant" | "private") => Ok(found),
            _ => Err(unsupported(
                term,
                id,
                "an option of `table`",
                "the options are `incremental`, `variant` and `private`",
            )),
        })
}

fn read_mode(term: &Written, module: &str, id: NodeId) -> Result<Mode, Diagnostic> {
    let tree = &term.tree;
    let calling = |kind, arity, written| {
        let (own, written) = tree.unqualified(written);
        // `m:p/3` reads as `m:(p/3)`, and `(m:p)/3` is accepted too.
        let (inner, name) = match tree.node(written) {
            Node::Compound("/", &[name, count]) if tree.node(count) == Node::Integer(arity) => {
                tree.unqualified(name)
            }
            _ => (None, written),
        };
        let (name, arguments) = tree.callable(name).filter(|it| it.0 != "/")?;
        let module = inner.or(own).unwrap_or_else(|| module.into());
        (arguments.is_empty() || arguments.len() as i64 == arity)
            .then(|| Mode::Calling(kind, module, name.into()))
    };
    let mode = match tree.node(id) {
        Node::Variable(_) | Node::Atom("index" | "+") => Some(Mode::Named("index")),
        Node::Atom("-") => Some(Mode::Named("first")),
        Node::Atom(name) => ["min", "max", "first", "last", "sum"]
            .into_iter()
            .find(|it| *it == name)
            .map(Mode::Named),
        Node::Compound("lattice", &[join]) => calling("lattice", 3, join),
        Node::Compound("po", &[order]) => calling("po", 2, order),
        _ => None,
    };
    let help = "the modes are `_`, `min`, `max`, `first`, `last`, `sum`, `lattice(Name/3)` and `po(Name/2)`";
    mode.ok_or_else(|| unsupported(term, id, "a mode of `table`", help))
}

/// The predicate that `Name/Arity`, `Name//Arity`, a head with modes or such a head before `//` names.
fn read_head(
    term: &Written,
    module: &str,
    id: NodeId,
) -> Result<(Indicator, Vec<Mode>), Diagnostic> {
    if let Some((name, arity)) = indicator(&term.tree, id) {
        return Ok((Indicator::new(module, name, arity), Vec::new()));
    }
    let head = term
        .tree
        .callable(id)
        .filter(|it| !matches!(it, ("/" | "//", [_, _])));
    let (name, arguments) = head.ok_or_else(|| {
        checks::expected(
            "`name/arity`, or a head like `cost(_, min)`",
            term.place(id),
        )
    })?;
    let mut modes = arguments
        .iter()
        .map(|&it| read_mode(term, module, it))
        .collect::<Result<Vec<_>, _>>()?;
    if modes.iter().all(|it| matches!(it, Mode::Named("index"))) {
        modes.clear();
    }
    Ok((Indicator::new(module, name, arguments.len()), modes))
}

fn wrapper(
    term: &Written,
    id: NodeId,
    key: &Indicator,
    modes: &[Mode],
    is_incremental: bool,
) -> Tree {
    let span = term.tree.span(id);
    let mut tree = Tree::empty(term.tree.clause_span());
    let arguments: Vec<NodeId> = (1..=key.arity)
        .map(|number| tree.new_variable(&format!("A{number}"), span))
        .collect();
    let head = tree.new_compound(&key.name, &arguments, span);
    let mode = |mode: &Mode| match mode {
        Mode::Named(name) => tree.new_compound(name, &[], span),
        Mode::Calling(kind, module, name) => {
            let name = tree.new_compound(name, &[], span);
            let closure = tree.qualified(module, name);
            tree.new_compound(kind, &[closure], span)
        }
    };
    let modes: Vec<NodeId> = modes.iter().map(mode).collect();
    let parts = [
        tree.new_compound(&key.module, &[], span),
        tree.new_compound(&worker_of(key).name, &arguments, span),
        tree.list(&modes, None, head),
        tree.new_compound(if is_incremental { "true" } else { "false" }, &[], span),
    ];
    let body = tree.new_compound("$tabled", &parts, span);
    let clause = tree.new_compound(":-", &[head, body], span);
    tree.extract(clause)
}

impl Session<'_> {
    pub(super) fn declare_tables(
        &mut self,
        unit: &mut Unit,
        term: &Written,
        list: NodeId,
        is_incremental: bool,
    ) {
        if !self.syntax.dialect.choices().has_tabling {
            let error = Diagnostic::error("tabling is not in the iso dialect");
            return self.report(
                error
                    .at(term.place(list))
                    .help("use `--dialect gnu` or `--dialect swi`".to_owned()),
            );
        }
        for (module, id) in qualified_members(term, list) {
            let declared = match term.tree.node(id) {
                Node::Compound("as", &[inner, options]) => {
                    read_options(term, options).map(|is_so| {
                        let inner = term.part(inner).in_module(&module);
                        self.declare_tables(
                            unit,
                            &inner,
                            inner.tree.root(),
                            is_incremental || is_so,
                        );
                    })
                }
                _ => self.declare_table(unit, term, (&module, id), is_incremental),
            };
            self.diagnostics.extend(declared.err());
        }
    }

    fn declare_table(
        &mut self,
        unit: &mut Unit,
        term: &Written,
        (module, id): (&str, NodeId),
        is_incremental: bool,
    ) -> Result<(), Diagnostic> {
        let (key, modes) = read_head(term, module, id)?;
        let refusal = |message: String| Err(Diagnostic::error(message).at(term.place(id)));
        match self.definitions.get(&key) {
            _ if self.tabled.get(&key) == Some(&unit.number) => {
                return refusal(format!("`{key}` is tabled already"));
            }
            // Only the database can put a table before clauses that change.
            Some(known) if known.is_dynamic && modes.is_empty() && !is_incremental => {
                let mut goal = term.part(id).in_module(module);
                let root = goal.tree.root();
                let root = goal.tree.compound("table", &[root], root);
                self.run_directive(goal.part(root));
                return Ok(());
            }
            Some(known) if known.is_dynamic => {
                return Err(checks::tabled_and_dynamic(&key, term.place(id)));
            }
            _ if self.accumulates => return Err(checks::tabled_and_dynamic(&key, term.place(id))),
            Some(known) if known.latest.as_ref().is_some_and(|it| it.0 == unit.number) => {
                return refusal(format!("`table` must come before the clauses of `{key}`"));
            }
            _ => {}
        }
        self.tabled.remove(&key);
        let clause = term
            .with(wrapper(term, id, &key, &modes, is_incremental))
            .in_module(module);
        self.add_clause(unit, clause, Form::Plain, false);
        self.tabled.insert(key.clone(), unit.number);
        if let Some(worker) = self.declare(worker_of(&key), term.place(id)) {
            self.entries.push(Entry::Declared(worker));
        }
        // Any table may hold what the clauses that this load replaces gave.
        if let Host::Running(machine) = &mut self.host {
            _ = ferrolog_tabling::abolish_all_tables(machine);
        }
        Ok(())
    }

    /// The predicate that takes the clauses written for one.
    pub(super) fn recipient(&mut self, key: Indicator) -> Indicator {
        if !self.tabled.contains_key(&key) {
            return key;
        }
        let worker = worker_of(&key);
        let layout = self
            .modules
            .declared(&key)
            .map(|it| (it.is_discontiguous, it.is_multifile));
        if let Some(layout) = layout {
            let declared = self.modules.declare(&worker);
            (declared.is_discontiguous, declared.is_multifile) = layout;
        }
        worker
    }
}
