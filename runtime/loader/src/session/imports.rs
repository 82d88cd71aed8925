//! Module headers, and the directives that load other files and libraries.

use std::sync::Arc;

use ferrolog_syntax::{Dialect, Node, NodeId, Specifier, quote_atom};

use super::directives::source_name;
use super::{Entry, Host, Repeat, Session, Unit, Written};
use crate::checks;
use crate::declarations::{file_name, indicator, members, operators};
use crate::diagnostics::{Diagnostic, Place};
use crate::library::Library;
use crate::loaded::Indicator;
use crate::modules::{Context, Provider, USER, flat_name, library_export, system_target};
use crate::source::SourceFile;

/// Libraries of other systems whose predicates need no import here.
const ALWAYS_THERE: [&str; 20] = [
    "arithmetic",
    "backcomp",
    "between",
    "charsio",
    "codesio",
    "dialect",
    "dif",
    "edinburgh",
    "format",
    "freeze",
    "iso_ext",
    "listing",
    "lists",
    "portray_text",
    "prolog_stack",
    "statistics",
    "system",
    "tabling",
    "when",
    "writef",
];

/// Whether `library(path)` can be imported.
pub(crate) fn is_known_library(path: &str) -> bool {
    Library::at_path(path).is_some() || (ALWAYS_THERE.contains(&path) && path != "tabling")
}

/// The second argument of `use_module/2`.
type Selection<'term> = Option<(&'term Written, NodeId)>;

/// What a module or a library offers.
struct Offer {
    module: String,
    /// Each export, with its flat name.
    predicates: Vec<(Indicator, String)>,
    operators: Vec<(u16, Specifier, String)>,
}

impl Session<'_> {
    pub(super) fn open_module(
        &mut self,
        unit: &mut Unit,
        term: &Written,
        name: NodeId,
        list: NodeId,
    ) {
        let Node::Atom(name) = term.tree.node(name) else {
            return self.report(checks::expected("the module's name", term.place(name)));
        };
        let (mut exports, mut exported_operators) = (Vec::new(), Vec::new());
        for export in members(&term.tree, list) {
            if let Some((name, arity)) = indicator(&term.tree, export) {
                exports.push(Indicator::new(name, arity));
            } else if let Some((priority, specifier, names)) = operators(&term.tree, export)
                && self.define_operators(term, export)
            {
                let each = names.into_iter();
                exported_operators.extend(each.map(|name| (priority, specifier, name.into())));
            } else {
                self.report(checks::expected(
                    "`name/arity` or `op/3`",
                    term.place(export),
                ));
            }
        }
        let module = self.modules.get_or_create(name);
        (module.exports, module.operators, module.is_open) = (exports, exported_operators, true);
        unit.context = Arc::new(Context::Program(name.into()));
        unit.is_module = name != USER;
        unit.previous = None;
        if let Some(file) = self.history.open_files.last() {
            let modules_by_file = &mut self.history.modules_by_file;
            modules_by_file.insert(file.clone(), Some(name.into()));
        }
    }

    /// Returns the module's name.
    pub(super) fn close_module(&mut self, unit: &Unit, file: &Arc<SourceFile>) -> String {
        let name = unit.context.name();
        let module = self.modules.get_or_create(name);
        module.is_open = false;
        for export in module.exports.clone() {
            if self.interruption.is_none()
                && self
                    .modules
                    .visible(name, &export.name, export.arity)
                    .is_none()
            {
                let file = file.name();
                let message = format!("`{file}` exports `{export}`, but does not define it");
                self.report(Diagnostic::warning(message));
            }
        }
        name.into()
    }

    /// Loads one file or a list of them; false if their names are computed.
    pub(super) fn load_each(
        &mut self,
        term: &Written,
        files: NodeId,
        repeat: Repeat,
        selection: Option<NodeId>,
        passes_on: bool,
    ) -> bool {
        let files = match source_name(term, files) {
            Some(_) => vec![files],
            None => members(&term.tree, files),
        };
        let is_variable = |&file: &NodeId| matches!(term.tree.node(file), Node::Variable(_));
        if files.iter().any(is_variable) {
            return false;
        }
        // Once is enough for a build, where nothing can have changed.
        let repeat = match self.host {
            Host::Build(_) => Repeat::Never,
            Host::Running(_) => repeat,
        };
        let selection = selection.map(|list| (term, list));
        for file in files {
            let place = term.place(file);
            let imported = match (term.tree.node(file), source_name(term, file)) {
                (Node::Compound("library", &[path]), _) => {
                    let path = file_name(&term.tree, path).unwrap_or_default();
                    self.import_library(&path, &term.context, selection, Some(place))
                }
                (_, Some(name)) => {
                    let path = self.locate(&name, &place);
                    let load = |path: std::path::PathBuf| {
                        self.load_file(&path, repeat, &term.context, Some(place.clone()))
                    };
                    let Some(module) = path.and_then(load) else {
                        continue;
                    };
                    self.import_module(&module, &term.context, selection, Some(place))
                }
                _ => {
                    self.report(checks::expected("a file's name or `library(name)`", place));
                    continue;
                }
            };
            if passes_on {
                let module = self.modules.get_or_create(term.context.name());
                module.exports.extend(imported);
            }
        }
        true
    }

    /// Returns the names that were imported.
    pub fn import_library(
        &mut self,
        path: &str,
        context: &Context,
        selection: Selection,
        place: Option<Place>,
    ) -> Vec<Indicator> {
        let Some(library) = Library::at_path(path.strip_suffix(".pl").unwrap_or(path)) else {
            if !ALWAYS_THERE.contains(&path) {
                self.report(checks::missing_library(path, place));
            }
            return Vec::new();
        };
        let has_hook = |name| library.predicate(name, 2).is_some();
        if has_hook("term_expansion") || has_hook("goal_expansion") {
            let expanders = &mut self.modules.get_or_create(context.name()).expanders;
            expanders.insert(library.path.into());
        }
        let flatten = |&(name, arity): &(&str, usize)| {
            let target = library_export(library, name, arity);
            (target.provider == Provider::Library)
                .then(|| (Indicator::new(name, arity), target.flat))
        };
        let own = |&(priority, specifier, name): &(_, _, &str)| (priority, specifier, name.into());
        let offer = Offer {
            module: library.module.into(),
            predicates: library.exports.iter().filter_map(flatten).collect(),
            operators: library.operators.iter().map(own).collect(),
        };
        self.import(offer, context, selection, place)
    }

    pub(super) fn import_module(
        &mut self,
        name: &str,
        context: &Context,
        selection: Selection,
        place: Option<Place>,
    ) -> Vec<Indicator> {
        let Some(module) = self.modules.get(name) else {
            return Vec::new();
        };
        let flatten = |export: &Indicator| {
            let own = || flat_name(&Context::Program(name.into()), &export.name);
            let target = self.modules.visible(name, &export.name, export.arity);
            (
                export.clone(),
                target.map_or_else(own, |target| target.flat),
            )
        };
        let offer = Offer {
            module: name.into(),
            predicates: module.exports.iter().map(flatten).collect(),
            operators: module.operators.clone(),
        };
        self.import(offer, context, selection, place)
    }

    fn import(
        &mut self,
        mut offer: Offer,
        context: &Context,
        selection: Selection,
        place: Option<Place>,
    ) -> Vec<Indicator> {
        if let Some((term, list)) = selection {
            self.select(&mut offer, term, list);
        }
        for (priority, specifier, name) in &offer.operators {
            let defined = self.syntax.operators.define(*priority, *specifier, name);
            if let (Ok(()), true, Some(file)) = (defined, context.is_user(), self.sources.last()) {
                let (specifier, name) = (specifier.name(), quote_atom(name, Dialect::Gnu));
                let file = Arc::clone(file);
                self.log_setting(&format!("op({priority}, {specifier}, ({name}))"), &file);
            }
        }
        for (key, flat) in &offer.predicates {
            if context.is_user() && system_target(&key.name, key.arity).flat == *flat {
                continue;
            }
            let imports = &mut self.modules.get_or_create(context.name()).imports;
            match imports.get(key) {
                Some(earlier) if earlier == flat => continue,
                Some(earlier) if Library::find_flat(earlier, key.arity).is_none() => {
                    if Library::find_flat(flat, key.arity).is_none() {
                        let message = format!("`{key}` is already imported, as `{earlier}`");
                        let help = format!("call this one as `{}:{}`", offer.module, key.name);
                        self.report(Diagnostic::warning(message).at(place.clone()).help(help));
                    }
                    continue;
                }
                _ => drop(imports.insert(key.clone(), flat.clone())),
            }
            if context.is_user() {
                self.entries.push(Entry::Import(key.clone()));
            }
        }
        offer.predicates.into_iter().map(|(key, _)| key).collect()
    }

    /// Narrows an offer to a list of imports, or to `except(List)`.
    fn select(&mut self, offer: &mut Offer, term: &Written, list: NodeId) {
        let tree = &term.tree;
        let (list, mut chosen) = match tree.node(list) {
            Node::Compound("except", &[list]) => (list, Some(offer.predicates.clone())),
            _ => (list, None),
        };
        let is_exclusion = chosen.is_some();
        let chosen = chosen.get_or_insert_default();
        for member in members(tree, list) {
            let (wanted, alias) = match tree.node(member) {
                Node::Compound("as", &[wanted, alias]) => (wanted, tree.callable(alias)),
                _ => (member, None),
            };
            let Some((name, arity)) = indicator(tree, wanted) else {
                continue;
            };
            let key = Indicator::new(name, arity);
            chosen.retain(|(other, _)| *other != key);
            let flat = offer.predicates.iter().find(|(other, _)| *other == key);
            let flat = flat.map(|(_, flat)| flat.clone());
            let private = || Some(self.modules.visible(&offer.module, name, arity)?.flat);
            match flat.or_else(private) {
                Some(flat) if alias.is_some() || !is_exclusion => {
                    chosen.push((
                        Indicator::new(alias.map_or(name, |(name, _)| name), arity),
                        flat,
                    ));
                }
                _ => {}
            }
        }
        offer.predicates = std::mem::take(chosen);
    }
}
