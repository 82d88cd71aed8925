//! The build script's way in: source files and exports to one Rust file in `OUT_DIR`.

mod cargo;
mod functions;
mod signature;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use ferrolog_loader::{LoadedProgram, load_for};
use ferrolog_syntax::Dialect;
use signature::{Export, Request};

use crate::error::Error;
use crate::pipeline::{Options, compile};
use crate::train::train;

/// Compiles Prolog files into a module, from a build script.
///
/// ```no_run
/// use ferrolog_compiler::{Build, Dialect};
///
/// Build::new()
///     .files(["prolog/routes.pl", "prolog/fares.pl"])
///     .dialect(Dialect::Swi)
///     .export("route(+atom, +atom, -list(atom), -float)")
///     .export_as("is_route", "route(+atom, +atom, +list(atom), +float)")
///     .compile("travel")?;
/// # Ok::<(), ferrolog_compiler::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Build {
    files: Vec<PathBuf>,
    dialect: Dialect,
    libraries: Vec<PathBuf>,
    exports: Vec<Request>,
    out_dir: Option<PathBuf>,
    training_goal: Option<String>,
    is_all_native: bool,
}

impl Default for Build {
    fn default() -> Build {
        Build::new()
    }
}

impl Build {
    /// A program with no files yet, in the `gnu` dialect.
    pub fn new() -> Build {
        Build {
            files: Vec::new(),
            dialect: Dialect::default(),
            libraries: Vec::new(),
            exports: Vec::new(),
            out_dir: None,
            training_goal: None,
            is_all_native: false,
        }
    }

    /// Adds a source file. Files load in order; a relative path starts at the crate's folder.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Build {
        self.files([path])
    }

    /// Adds several source files.
    pub fn files(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> &mut Build {
        let paths = paths.into_iter().map(|path| path.as_ref().to_owned());
        self.files.extend(paths);
        self
    }

    /// Chooses the dialect of the whole program.
    pub fn dialect(&mut self, dialect: Dialect) -> &mut Build {
        self.dialect = dialect;
        self
    }

    /// Adds a folder in which to look for `library(Name)`, when Ferrolog has none of that name.
    pub fn library(&mut self, folder: impl AsRef<Path>) -> &mut Build {
        self.libraries.push(folder.as_ref().to_owned());
        self
    }

    /// Generates a typed function for a predicate, under the predicate's name in snake case.
    ///
    /// In a signature such as `"path(+atom, -list(int))"`, `+` marks a parameter and `-` a result.
    ///
    /// | type | as a parameter | as a result |
    /// |---|---|---|
    /// | `atom` | `&str` | `String` |
    /// | `string` | `&str` | `String` |
    /// | `bool` | `bool` | `bool` |
    /// | `int` | `i64` | `i64` |
    /// | `float` | `f64` | `f64` |
    /// | `term` | `&Term` | `Term` |
    /// | `list(T)` | a slice | a `Vec` |
    ///
    /// The function takes the engine first. It returns the lazy `Answers`, each one result or a
    /// tuple of them; without results, it returns whether the call succeeds.
    pub fn export(&mut self, signature: impl Into<String>) -> &mut Build {
        self.exports.push(Request {
            function: None,
            signature: signature.into(),
        });
        self
    }

    /// As [`Build::export`], under another name: for a second mode, or where names clash.
    pub fn export_as(
        &mut self,
        name: impl Into<String>,
        signature: impl Into<String>,
    ) -> &mut Build {
        self.exports.push(Request {
            function: Some(name.into()),
            signature: signature.into(),
        });
        self
    }

    /// Runs a goal in the interpreter before compiling, and makes Rust only of what it finds hot, in
    /// the modes that it meets. That changes speed and build time, never answers.
    ///
    /// The goal gets no input, and its output is dropped; its other effects take place. If it fails,
    /// throws or halts, that is a warning.
    pub fn train(&mut self, goal: impl Into<String>) -> &mut Build {
        self.training_goal = Some(goal.into());
        self
    }

    /// Makes Rust of every predicate, where a large program would leave some to the interpreter.
    pub fn all_native(&mut self) -> &mut Build {
        self.is_all_native = true;
        self
    }

    /// Writes to another folder than Cargo's `OUT_DIR`, where `include_prolog!` looks.
    pub fn out_dir(&mut self, folder: impl AsRef<Path>) -> &mut Build {
        self.out_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// Writes `NAME.rs`, for `include_prolog!(NAME)`, unless it is up to date.
    ///
    /// Warnings become Cargo's. Cargo is told of every file that was read or looked for, which
    /// replaces its default of running the script again after any change in the package.
    ///
    /// # Errors
    /// Every error in the sources, as the `ferrolog` command shows them; an export that is
    /// malformed or names no predicate; a file that cannot be written.
    pub fn compile(&self, name: &str) -> Result<(), Error> {
        let target = self.target(name)?;
        let loaded = self.load()?;
        print!(
            "{}",
            cargo::instructions(&loaded, target.parent().unwrap_or(&target))
        );
        write_if_changed(&target, &self.rust(&loaded)?)
    }

    fn target(&self, name: &str) -> Result<PathBuf, Error> {
        if syn::parse_str::<syn::Ident>(name).is_err() || name.trim() != name {
            return Err(refusal(format!(
                "`{name}` cannot be the name of a Rust module"
            )));
        }
        let folder = self.out_dir.clone();
        let folder = folder.or_else(|| env::var_os("OUT_DIR").map(PathBuf::from));
        let unset = "OUT_DIR is not set: outside a build script, call `out_dir`";
        let folder = folder.ok_or_else(|| refusal(unset.into()))?;
        Ok(folder.join(format!("{name}.rs")))
    }

    fn load(&self) -> Result<LoadedProgram, Error> {
        if self.files.is_empty() {
            return Err(refusal("there is nothing to compile: call `file`".into()));
        }
        let platform = cargo::target(|name| env::var(name).ok());
        load_for(
            platform.as_ref(),
            &self.files,
            self.dialect,
            &self.libraries,
        )
        .map_err(|errors| Error::input(errors.to_string()))
    }

    fn rust(&self, loaded: &LoadedProgram) -> Result<String, Error> {
        let exports = signature::resolve(&self.exports, loaded)?;
        let mut options = Options {
            is_all_native: self.is_all_native,
            ..Options::default()
        };
        if let Some(goal) = &self.training_goal {
            let training = train(loaded, goal)?;
            for line in training.warning.iter().flat_map(|it| it.lines()) {
                println!("cargo::warning={line}");
            }
            options.profile = Some(training.profile);
        }
        for mode in exports.iter().map(Export::entry_mode) {
            if !options.entry_modes.contains(&mode) {
                options.entry_modes.push(mode);
            }
        }
        let program = compile(loaded, &options)?;
        // The functions are what a reader looks for, so they follow the heading.
        let (heading, items) = program.split_once("\n\n").unwrap_or(("", &program));
        let functions = functions::emit(&exports)?;
        Ok(format!("{heading}\n\n{functions}\n{items}"))
    }
}

fn refusal(message: String) -> Error {
    Error::input(format!("error: {message}"))
}

fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    fs::write(path, text)
        .map_err(|error| refusal(format!("cannot write {}: {error}", path.display())))
}
