//! From source files to the Rust of a whole executable, and to the executable itself.

use std::path::{Path, PathBuf};
use std::{env, fs};

use ferrolog_compiler::Options;
use ferrolog_loader::LoadedProgram;
use ferrolog_runtime::app;

use crate::arguments::Language;
use crate::error::{Attempt, Error, Result, tell};
use crate::native::{self, Digest, Executable};

/// Loads the sources and shows their warnings.
pub fn load(files: &[PathBuf], language: &Language) -> Result<LoadedProgram> {
    let listed = env::var_os("FERROLOG_LIBRARY_PATH").unwrap_or_default();
    let mut folders = language.libraries.clone();
    folders.extend(env::split_paths(&listed).filter(|folder| folder.is_dir()));
    let colour = app::wants_colour();
    let loaded = ferrolog_loader::load_with_libraries(files, language.dialect, &folders)
        .map_err(|errors| Error::Rendered(errors.render(colour)))?;
    if !loaded.warnings.is_empty() {
        tell(format_args!(
            "{}\n",
            loaded.warnings.render(colour).trim_end()
        ));
    }
    Ok(loaded)
}

/// What a program is called: its first file, without folder and extension.
pub fn name(files: &[PathBuf]) -> &Path {
    let stem = files.first().and_then(|file| file.file_stem());
    Path::new(stem.unwrap_or("program".as_ref()))
}

/// How an executable treats its command line.
pub enum Start<'a> {
    /// It takes the query options.
    Queries,
    /// It runs this goal, and the command line is the program's.
    Goal(&'a str),
    /// It takes the query options, and runs this goal if they name none.
    QueriesOrGoal(&'a str),
}

/// All that decides what is built.
pub struct Recipe<'a> {
    pub loaded: &'a LoadedProgram,
    pub start: Start<'a>,
    pub optimise: bool,
}

impl Recipe<'_> {
    /// The root of a binary crate.
    pub fn rust(&self) -> Result<String> {
        let options = Options {
            optimise: self.optimise,
            ..Options::default()
        };
        let items = ferrolog_compiler::compile(self.loaded, &options)
            .map_err(|error| Error::Rendered(error.to_string()))?;
        Ok(items + &self.main_function())
    }

    /// The executable, from the cache if it is there.
    pub fn executable(&self, name: &Path) -> Result<Executable> {
        // Sources are loaded on every run, so the image reflects all that they depend on.
        let mut digest = compiler_digest()?;
        digest
            .add(&self.loaded.image)
            .add(self.loaded.dialect.name());
        digest.add(self.main_function()).add([self.optimise.into()]);
        native::executable(&name.to_string_lossy(), digest, || self.rust())
    }

    fn main_function(&self) -> String {
        let call = match self.start {
            Start::Queries => "main(&PROGRAM, None)".into(),
            Start::Goal(goal) => format!("main(&PROGRAM, Some({goal:?}))"),
            Start::QueriesOrGoal(goal) => format!("main_with_default(&PROGRAM, {goal:?})"),
        };
        format!("\nfn main() -> std::process::ExitCode {{\n    ferrolog_runtime::app::{call}\n}}\n")
    }
}

/// Tells this build of the compiler from others of the same version.
fn compiler_digest() -> Result<Digest> {
    let metadata = env::current_exe()
        .and_then(fs::metadata)
        .attempt_to("examine", "the ferrolog executable".as_ref())?;
    let mut digest = Digest::default();
    digest.add(format!("{} {:?}", metadata.len(), metadata.modified().ok()));
    Ok(digest)
}
