//! Module headers, and the directives that load other files and libraries.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use ferrolog_core::modules::{Indicator, OperatorDefinition, Signature, USER, is_library};
use ferrolog_syntax::{Dialect, Node, NodeId, Tree, quote_atom};

use super::directives::qualified_members;
use super::search::Found;
use super::{Host, Repeat, Session, Unit};
use crate::checks;
use crate::declarations::{indicator, members, operators};
use crate::diagnostics::{Diagnostic, Place};
use crate::library::Library;
use crate::names::{library_target, system_target};
use crate::source::SourceFile;
use crate::terms::Terms;
use crate::written::{Entry, Written};

/// How a file is to be loaded.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub repeat: Repeat,
    /// A list of imports, or `except(List)`.
    pub selection: Option<NodeId>,
    /// Whether the importer exports what it imports.
    pub passes_on: bool,
    /// A file that is not there is passed over.
    pub is_optional: bool,
    pub must_be_module: bool,
    /// The name that takes the place of the file's own module, or else of the importer.
    pub module: Option<NodeId>,
    /// What another file has given to that module goes first.
    pub redefines_module: bool,
}

impl Load {
    pub const AGAIN: Load = Load {
        repeat: Repeat::Always,
        selection: None,
        passes_on: false,
        is_optional: false,
        must_be_module: false,
        module: None,
        redefines_module: false,
    };
}

/// What `load_files/2` says of a file's module.
#[derive(Default)]
pub(super) struct Placement {
    pub name: Option<String>,
    replaces: bool,
}

/// What a module or a library offers.
#[derive(Default)]
struct Offer {
    module: String,
    /// Each export, with its definition.
    predicates: Vec<(Signature, Indicator)>,
    operators: Vec<OperatorDefinition>,
}

impl Session<'_> {
    pub(super) fn open_module(
        &mut self,
        unit: &mut Unit,
        term: &Written,
        name: NodeId,
        list: NodeId,
    ) {
        let stem = Path::new(term.file.name()).file_stem().unwrap_or_default();
        let name = match (term.tree.node(name), stem.to_str()) {
            (Node::Atom(name), _) | (Node::Variable(_), Some(name)) => name,
            _ => return self.report(checks::expected("the module's name", term.place(name))),
        };
        let Placement {
            name: given,
            replaces,
        } = std::mem::take(&mut unit.placement);
        let name = given.as_deref().unwrap_or(name);
        let earlier = self.modules.get(name).and_then(|it| it.file.clone());
        if let Some(earlier) = earlier.filter(|it| replaces && *it != unit.context.source) {
            if matches!(self.host, Host::Build(_)) {
                let message =
                    format!("the module `{name}` can be replaced only while the program runs");
                return self.report(Diagnostic::error(message).at(term.whole()));
            }
            self.history.files.retain(|_, it| it.source != earlier);
            self.withdraw(&earlier, true);
        }
        // In SICStus all operators are global, and a module may rely on those of its importer.
        let importer = self.modules.get(self.modules.source());
        let inherited = importer
            .filter(|_| self.syntax.dialect.choices().modules_inherit_operators && name != USER);
        let inherited = inherited.map(|it| it.operators.clone()).unwrap_or_default();
        self.set_source_module(USER);
        let module = self.modules.get_or_create(name);
        (module.exports, module.exported_operators) = (Vec::new(), Vec::new());
        (module.operators, module.file) = (inherited, Some(unit.context.source.clone()));
        self.set_source_module(name);
        for export in members(&term.tree, list) {
            if let Some((export, arity)) = indicator(&term.tree, export) {
                self.modules
                    .get_or_create(name)
                    .exports
                    .push(Signature::new(export, arity));
            } else if let Some((priority, specifier, names)) = operators(&term.tree, export)
                && self.define_operators(term, export)
            {
                let each = names
                    .into_iter()
                    .map(|(_, name)| (priority, specifier, name.into()));
                self.modules
                    .get_or_create(name)
                    .exported_operators
                    .extend(each);
            } else {
                self.report(checks::expected(
                    "`name/arity` or `op/3`",
                    term.place(export),
                ));
            }
        }
        Arc::make_mut(&mut unit.context).module = name.into();
        unit.is_module = name != USER;
        unit.previous = None;
        if let Some(file) = self
            .history
            .open_files
            .last()
            .and_then(|it| self.history.files.get_mut(it))
        {
            file.module = Some(name.into());
        }
    }

    /// Returns the module's name.
    pub(super) fn close_module(&mut self, unit: &Unit, file: &Arc<SourceFile>) -> String {
        let name = &unit.context.module;
        let module = self.modules.get_or_create(name);
        module.double_quotes = Some(self.syntax.double_quotes);
        for export in module.exports.clone() {
            // One that it imports may come from a module that is still being read.
            let is_imported = self
                .modules
                .get(name)
                .is_some_and(|it| it.imports.contains_key(&export));
            let is_defined =
                self.names()
                    .defines(&Indicator::new(name, &export.name, export.arity));
            if self.interruption.is_none()
                && !is_imported
                && !is_defined
                && !self.is_borrowed(file.name())
            {
                let file = file.name();
                let message = format!("`{file}` exports `{export}`, but does not define it");
                self.report(Diagnostic::warning(message));
            }
        }
        name.into()
    }

    pub(super) fn export(&mut self, module: &str, signatures: impl IntoIterator<Item = Signature>) {
        let exports = &mut self.modules.get_or_create(module).exports;
        let known: BTreeSet<Signature> = exports.iter().cloned().collect();
        exports.extend(signatures.into_iter().filter(|it| !known.contains(it)));
    }

    /// Loads one file or a list of them; false if their names are computed.
    pub(super) fn load_each(&mut self, term: &Written, files: NodeId, mut load: Load) -> bool {
        let files = qualified_members(term, files);
        if files
            .iter()
            .any(|&(_, file)| !term.tree.extract(file).variables().is_empty())
        {
            return false;
        }
        // Once is enough for a build, where nothing can have changed.
        if matches!(self.host, Host::Build(_)) {
            load.repeat = Repeat::Never;
        }
        for (importer, file) in files {
            let place = term.place(file);
            let found = if load.is_optional {
                self.find(term, file)
            } else {
                self.locate(term, file)
            };
            let offer = match found.map(|found| self.unless_built(found, load.repeat)) {
                Some(Found::Library(path)) => Some(self.offer_of_library(&path, &importer)),
                Some(Found::Built(module)) => module.map(|it| self.offer_of_module(&it)),
                Some(Found::File(path)) => {
                    self.note_borrowing(term, file, &path);
                    let placement = Placement {
                        name: load.module.and_then(|it| term.tree.atom_name(it)),
                        replaces: load.redefines_module,
                    };
                    let module = self.load_file(
                        &path,
                        load.repeat,
                        &importer,
                        placement,
                        Some(place.clone()),
                    );
                    if load.must_be_module && module.is_none() {
                        let message = format!("`{}` is not a module file", path.display());
                        self.report(Diagnostic::error(message).at(place.clone()));
                    }
                    module.map(|it| self.offer_of_module(&it))
                }
                None => None,
            };
            let Some(mut offer) = offer else { continue };
            if let Some(list) = load.selection {
                self.select(&mut offer, term, list);
            }
            self.import(&offer, &importer, Some(place));
            if load.passes_on {
                self.export(&importer, offer.predicates.into_iter().map(|(it, _)| it));
                self.modules
                    .get_or_create(&importer)
                    .exported_operators
                    .extend(offer.operators);
            }
        }
        true
    }

    fn offer_of_library(&mut self, path: &str, importer: &str) -> Offer {
        let Some(library) = Library::at_path(path) else {
            return Offer::default();
        };
        let has_hook = |name| library.predicate(name, 2).is_some();
        // The loader itself expands for library(yall).
        if has_hook("term_expansion") || has_hook("goal_expansion") || path == "yall" {
            self.modules
                .get_or_create(importer)
                .expanders
                .insert(path.into());
        }
        let export = |&(name, arity): &(&str, usize)| {
            Some((
                Signature::new(name, arity),
                library_target(&crate::HOOKS, library, name, arity)?.key,
            ))
        };
        let own = |&(priority, specifier, name): &(_, _, &str)| (priority, specifier, name.into());
        Offer {
            module: library.module.into(),
            predicates: library.exports.iter().filter_map(export).collect(),
            operators: library.operators.iter().map(own).collect(),
        }
    }

    fn offer_of_module(&self, name: &str) -> Offer {
        let Some(module) = self.modules.get(name) else {
            return Offer::default();
        };
        let export = |it: &Signature| {
            let target = self.names().visible(name, &it.name, it.arity);
            let own = || Indicator::new(name, &it.name, it.arity);
            (it.clone(), target.map_or_else(own, |target| target.key))
        };
        Offer {
            module: name.into(),
            predicates: module.exports.iter().map(export).collect(),
            operators: module.exported_operators.clone(),
        }
    }

    pub(super) fn import_module(&mut self, name: &str, importer: &str) {
        self.import(&self.offer_of_module(name), importer, None);
    }

    fn import(&mut self, offer: &Offer, importer: &str, place: Option<Place>) {
        let source = self.set_source_module(importer);
        for operator @ (priority, specifier, name) in &offer.operators {
            let defined =
                self.modules
                    .define_operator(&mut self.syntax, importer, operator.clone());
            if let (Ok(()), USER, Some(file)) = (defined, importer, self.sources.last()) {
                let (specifier, name) = (specifier.name(), quote_atom(name, Dialect::default()));
                let file = Arc::clone(file);
                self.log_setting(&format!("op({priority}, {specifier}, ({name}))"), &file);
            }
        }
        self.set_source_module(&source);
        for (signature, home) in &offer.predicates {
            self.import_one(importer, signature.clone(), home.clone(), place.as_ref());
        }
    }

    pub(super) fn import_one(
        &mut self,
        importer: &str,
        signature: Signature,
        home: Indicator,
        place: Option<&Place>,
    ) {
        let key = Indicator::new(importer, &signature.name, signature.arity);
        let is_autoloaded =
            || system_target(&crate::HOOKS, &key.name, key.arity).is_some_and(|it| it.key == home);
        if key == home || importer == USER && is_autoloaded() {
            return;
        }
        let imports = &mut self.modules.get_or_create(importer).imports;
        match imports.get(&signature) {
            Some(earlier) if *earlier == home => {}
            Some(earlier) if !is_library(&earlier.module) => {
                if !is_library(&home.module) {
                    let message = format!("`{signature}` is already imported, as `{earlier}`");
                    let help = format!("call this one as `{}:{}`", home.module, home.name);
                    self.report(Diagnostic::warning(message).at(place.cloned()).help(help));
                }
            }
            _ => {
                imports.insert(signature, home);
                self.entries.push(Entry::Relink(key));
            }
        }
    }

    /// Narrows an offer to a list of imports, or to `except(List)`.
    fn select(&mut self, offer: &mut Offer, term: &Written, list: NodeId) {
        let tree = &term.tree;
        let excepted = tree.parts(list, "except").map(|[list]| list);
        let members = members(tree, excepted.unwrap_or(list));
        let mut chosen = excepted.map_or(Vec::new(), |_| offer.predicates.clone());
        for &member in &members {
            let (wanted, alias) = match tree.node(member) {
                Node::Compound("as", &[wanted, alias]) => (wanted, tree.callable(alias)),
                _ => (member, None),
            };
            let Some((name, arity)) = indicator(tree, wanted) else {
                continue;
            };
            let signature = Signature::new(name, arity);
            chosen.retain(|(other, _)| excepted.is_none() || *other != signature);
            let export = offer
                .predicates
                .iter()
                .find(|(other, _)| *other == signature);
            let private = || Some(self.names().visible(&offer.module, name, arity)?.key);
            if let Some(home) = export.map(|(_, home)| home.clone()).or_else(private)
                && (alias.is_some() || excepted.is_none())
            {
                chosen.push((
                    Signature::new(alias.map_or(name, |(name, _)| name), arity),
                    home,
                ));
            }
        }
        offer.predicates = chosen;
        // In SICStus the list has no say in operators.
        if excepted.is_some() || self.syntax.dialect.choices().imports_select_operators {
            let is_named = |it: &OperatorDefinition| {
                members
                    .iter()
                    .any(|&member| names_operator(tree, member, it))
            };
            offer
                .operators
                .retain(|it| is_named(it) == excepted.is_none());
        }
    }
}

/// Whether a term such as `op(_, _, then)` fits an operator.
fn names_operator(
    tree: &Tree,
    id: NodeId,
    (priority, specifier, name): &OperatorDefinition,
) -> bool {
    let parts = [
        Node::Integer((*priority).into()),
        Node::Atom(specifier.name()),
        Node::Atom(name),
    ];
    let fits = |(pattern, part)| {
        matches!(tree.node(pattern), Node::Variable(_)) || tree.node(pattern) == part
    };
    tree.parts::<3>(id, "op")
        .is_some_and(|pattern| pattern.into_iter().zip(parts).all(fits))
}
