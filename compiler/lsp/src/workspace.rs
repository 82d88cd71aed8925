//! The open documents, each the root of a program of its own.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ferrolog_loader::survey::{Request, identity};
use ferrolog_loader::{Place, SourceFile};
use ferrolog_syntax::Dialect;
use serde_json::{Value, json};

use crate::analysis::Analysis;
use crate::places;

pub struct Workspace {
    /// All but the files to load.
    request: Request,
    documents: BTreeMap<String, Document>,
}

pub struct Document {
    pub uri: String,
    pub path: PathBuf,
    pub version: Option<i64>,
    pub source: SourceFile,
    analysis: OnceCell<Analysis>,
    is_published: bool,
}

/// A document, with all that is known of it.
pub struct View<'a> {
    workspace: &'a Workspace,
    pub document: &'a Document,
    pub analysis: &'a Analysis,
}

impl Workspace {
    pub fn new(dialect: Dialect, libraries: &[PathBuf]) -> Workspace {
        let absolute = |folder: &PathBuf| identity(folder).to_string_lossy().into_owned();
        Workspace {
            request: Request {
                dialect,
                libraries: libraries.iter().map(absolute).collect(),
                ..Request::default()
            },
            documents: BTreeMap::new(),
        }
    }

    pub fn set_text(&mut self, uri: &str, text: &str, version: Option<i64>) {
        let path = identity(&places::path_of(uri));
        self.forget_where(|analysis| analysis.has_read(&path));
        self.request.unsaved.insert(path.clone(), text.into());
        let document = Document {
            uri: uri.into(),
            source: SourceFile::new(path.to_string_lossy(), text),
            path,
            version,
            analysis: OnceCell::new(),
            is_published: false,
        };
        self.documents.insert(uri.into(), document);
    }

    pub fn close(&mut self, uri: &str) {
        if let Some(closed) = self.documents.remove(uri) {
            self.request.unsaved.remove(&closed.path);
            self.forget_where(|analysis| analysis.has_read(&closed.path));
        }
    }

    /// For when any file may have changed or appeared.
    pub fn forget_analyses(&mut self) {
        self.forget_where(|_| true);
    }

    fn forget_where(&mut self, is_stale: impl Fn(&Analysis) -> bool) {
        for document in self.documents.values_mut() {
            if document.analysis.get().is_some_and(&is_stale) {
                (document.analysis, document.is_published) = (OnceCell::new(), false);
            }
        }
    }

    /// A document whose diagnostics the editor has yet to get, and now counts as having.
    pub fn next_unpublished(&mut self) -> Option<View<'_>> {
        let document = self.documents.values_mut().find(|it| !it.is_published)?;
        document.is_published = true;
        let uri = document.uri.clone();
        self.view(&uri)
    }

    pub fn view(&self, uri: &str) -> Option<View<'_>> {
        let document = self.documents.get(uri)?;
        let analyse = || {
            Analysis::of(Request {
                files: files_for(&document.path),
                ..self.request.clone()
            })
        };
        Some(View {
            workspace: self,
            document,
            analysis: document.analysis.get_or_init(analyse),
        })
    }
}

/// A file of tests comes after the file that it tests.
fn files_for(path: &Path) -> Vec<PathBuf> {
    let is_of_tests = path.extension().is_some_and(|it| it == "plt");
    let tested = Some(path.with_extension("pl")).filter(|it| is_of_tests && it.is_file());
    tested.into_iter().chain([path.into()]).collect()
}

impl<'a> View<'a> {
    /// Every open document, this one too.
    pub fn all(&self) -> impl Iterator<Item = View<'a>> {
        let workspace = self.workspace;
        let uris = workspace.documents.keys();
        uris.filter_map(|uri| workspace.view(uri))
    }

    pub fn holds(&self, place: &Place) -> bool {
        self.analysis.path_of(place) == self.document.path
    }

    /// A `Location`, under the URI by which the editor knows the file if it has it open.
    pub fn location(&self, place: &Place) -> Value {
        let path = self.analysis.path_of(place);
        let open = self.workspace.documents.values().find(|it| it.path == path);
        let uri = open.map_or_else(|| places::uri_of(path), |it| it.uri.clone());
        json!({"uri": uri, "range": places::range(place)})
    }
}
