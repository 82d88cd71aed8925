//! A session that a goal of the running program begins, and how it ends.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ferrolog_core::database;
use ferrolog_core::modules::Indicator;
use ferrolog_syntax::{NodeId, Tree};

use super::search::Found;
use super::{Interruption, Session};
use crate::diagnostics::Diagnostics;
use crate::source::SourceFile;
use crate::source::identity;
use crate::state::{self, LOADER};
use crate::written::{Context, Written};

pub(super) struct Request {
    /// Stands for the goal's place: it has no text, and the name of the file being loaded.
    file: Arc<SourceFile>,
    /// Those of the caller's module and of the program's first source.
    pub folders: Vec<PathBuf>,
    missing: Option<Tree>,
}

/// How a load at run time ended.
pub(crate) struct Ending {
    pub interruption: Option<Interruption>,
    pub diagnostics: Diagnostics,
    pub refused: Option<Indicator>,
    /// The first file that the goal itself names, and that is not there.
    pub missing: Option<Tree>,
}

impl Session<'_> {
    /// A term of a goal that was called from a module.
    fn requested(&mut self, tree: Tree, module: &str) -> Written {
        let (loading, first) = self.with_machine(|machine| {
            let loading = machine.services[&LOADER].loading.as_ref();
            (
                loading.map(|it| it.file.clone()),
                state::image(machine).files().next(),
            )
        });
        let own = self.modules.get(module).and_then(|it| it.file.as_deref());
        let folders = [own, first]
            .into_iter()
            .flatten()
            .filter_map(|it| Path::new(it).parent());
        let (folders, source) = (
            folders.map(PathBuf::from).collect(),
            loading.unwrap_or_default(),
        );
        let file = Arc::new(SourceFile::new(&*source, ""));
        self.request = Some(Request {
            file: Arc::clone(&file),
            folders,
            missing: None,
        });
        Written {
            tree,
            file,
            context: Arc::new(Context {
                module: module.into(),
                source,
            }),
        }
    }

    /// Acts on a goal as on the directive; false if it is not instantiated enough.
    pub fn declare_on_request(&mut self, goal: Tree, module: &str) -> bool {
        let term = self.requested(goal, module);
        let mut unit = self.new_unit(Arc::clone(&term.context));
        self.declaration(&mut unit, &term, term.tree.root())
    }

    /// Whether a file or a library could be loaded.
    pub fn has_source(&mut self, source: Tree, module: &str) -> bool {
        let term = self.requested(source, module);
        self.find(&term, term.tree.root()).is_some()
    }

    /// Removes what a file has given. One that is built into the program is refused, by its name.
    pub fn unload(&mut self, source: Tree, module: &str) -> Result<(), Tree> {
        let term = self.requested(source, module);
        let found = self.find(&term, term.tree.root());
        match found.map(|found| self.unless_built(found, super::Repeat::Never)) {
            Some(Found::File(path)) => {
                if let Some(file) = self.history.files.remove(&identity(&path)) {
                    self.withdraw(&file.source, true);
                    if let Some(module) = file.module.map(|it| self.modules.get_or_create(&it)) {
                        (module.exports, module.file) = (Vec::new(), None);
                    }
                }
                Ok(())
            }
            Some(_) => Err(term.tree),
            None => Ok(()),
        }
    }

    /// Takes a source's clauses out of the predicates that it shares, and maybe removes its own.
    pub(super) fn withdraw(&mut self, source: &str, removes_predicates: bool) {
        self.catch_up();
        let shared = self.history.shared.remove(source).unwrap_or_default();
        let is_removed = |key: &Indicator| removes_predicates && !shared.contains_key(key);
        let owned = self.history.owners.extract_if(|key, owner| {
            owner.source == source && (removes_predicates || shared.contains_key(key))
        });
        let removed: Vec<Indicator> = owned.map(|(key, _)| key).filter(is_removed).collect();
        for key in &removed {
            self.defined.remove(key);
            self.definitions.remove(key);
            self.history.sources.as_mut().map(|it| it.remove(key));
        }
        self.with_machine(|machine| {
            for key in removed {
                let procedure = key.procedure(machine);
                database::wipe(machine, procedure);
            }
            for (key, numbers) in shared {
                let procedure = key.procedure(machine);
                database::retract_numbered(machine, procedure, &numbers);
            }
        });
    }

    /// Notes a file that is not there, if the request itself names it.
    pub(super) fn note_missing(&mut self, term: &Written, id: NodeId) -> bool {
        let request = self
            .request
            .as_mut()
            .filter(|it| Arc::ptr_eq(&it.file, &term.file));
        request
            .map(|it| it.missing.get_or_insert_with(|| term.tree.extract(id)))
            .is_some()
    }

    /// Installs what is left, runs the initialization goals, and gives the machine its state back.
    pub fn finish_running(mut self) -> Ending {
        self.catch_up();
        self.check_loaded();
        let goals = std::mem::take(&mut self.initializations);
        let source_module = self.modules.source().to_owned();
        // Whoever loads a program at the toplevel wants the prompt back.
        let main_goal = self
            .main_goal
            .take()
            .filter(|_| !self.history.is_interactive);
        for goal in goals.into_iter().chain(main_goal) {
            if self.interruption.is_none() {
                self.run_guarded(&goal, "the initialization goal", &source_module);
            }
        }
        self.show_diagnostics();
        self.exchange_state();
        Ending {
            interruption: self.interruption,
            diagnostics: Diagnostics(self.diagnostics),
            refused: self.refused,
            missing: self.request.and_then(|it| it.missing),
        }
    }
}
