//! From source files to the Rust of a whole executable, and to the executable itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use ferrolog_compiler::{Generated, Options};
use ferrolog_core::modules::Indicator;
use ferrolog_loader::reach::{self, Parts};
use ferrolog_loader::{Diagnostics, LoadedProgram};
use ferrolog_runtime::app;
use ferrolog_syntax::Tree;

use crate::arguments::{Effort, Language};
use crate::error::{Attempt, Error, Result, tell};
use crate::native::{self, Digest, Executable, Progress};

/// A build that takes longer earns a hint.
const LONG_BUILD: Duration = Duration::from_secs(15);

/// The folders of `--library`, and then those of the environment.
pub fn library_folders(language: &Language) -> Vec<PathBuf> {
    let listed = env::var_os("FERROLOG_LIBRARY_PATH").unwrap_or_default();
    let mut folders = language.libraries.clone();
    folders.extend(env::split_paths(&listed).filter(|folder| folder.is_dir()));
    folders
}

pub fn load_silently(
    files: &[PathBuf],
    language: &Language,
) -> std::result::Result<LoadedProgram, Diagnostics> {
    ferrolog_loader::load_with_libraries(files, language.dialect, &library_folders(language))
}

/// Loads the sources and shows their warnings.
pub fn load(files: &[PathBuf], language: &Language) -> Result<LoadedProgram> {
    let colour = app::wants_colour();
    let loaded =
        load_silently(files, language).map_err(|errors| Error::Rendered(errors.render(colour)))?;
    show_warnings(&loaded);
    Ok(loaded)
}

pub fn show_warnings(loaded: &LoadedProgram) {
    if !loaded.warnings.is_empty() {
        tell(format_args!(
            "{}\n",
            loaded.warnings.render(app::wants_colour()).trim_end()
        ));
    }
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
    /// It takes the query options, and is sampled.
    Profiled,
}

/// All that decides what is built.
pub struct Recipe<'a> {
    pub loaded: &'a LoadedProgram,
    pub start: Start<'a>,
    pub effort: &'a Effort,
}

impl Recipe<'_> {
    /// The goal that is all that the executable runs.
    fn only_goal(&self) -> Result<Option<Tree>> {
        let Start::Goal(goal) = self.start else {
            return Ok(None);
        };
        app::read_goal(goal, &self.loaded.syntax)
            .map(Some)
            .map_err(Error::Rendered)
    }

    /// Runs the training goal, if there is one.
    pub fn options(&self) -> Result<Options> {
        let mut options = Options {
            optimise: !self.effort.no_optimise,
            is_all_native: self.effort.all_native,
            main_goal: self.only_goal()?,
            ..Options::default()
        };
        if let Some(goal) = &self.effort.train {
            let progress = Progress::on_terminal(format!("Training on {goal}"));
            let training = ferrolog_compiler::train(self.loaded, goal).map_err(rendered)?;
            drop(progress);
            training
                .warning
                .into_iter()
                .for_each(|it| tell(format_args!("warning: {it}")));
            options.profile = Some(training.profile);
        }
        Ok(options)
    }

    /// The root of a binary crate, for people to read.
    pub fn rust(&self) -> Result<String> {
        self.generate(&self.options()?).map(|it| it.rust)
    }

    fn generate(&self, options: &Options) -> Result<Generated> {
        let _progress = Progress::on_terminal("Optimising".into());
        let mut generated = ferrolog_compiler::generate(self.loaded, options).map_err(rendered)?;
        let parts = self
            .only_goal()?
            .and_then(|goal| reach::parts(self.loaded, &goal, &generated.looked_up));
        generated.rust += &self.main_function(parts.as_ref());
        Ok(generated)
    }

    /// The executable, from the cache if it is there.
    pub fn executable(&self, name: &Path) -> Result<Executable> {
        self.cached(name, || {
            self.generate(&Options {
                is_read: false,
                ..self.options()?
            })
        })
    }

    /// An executable for profiling, and the predicate that each of its marks stands for.
    pub fn with_marks(
        &self,
        name: &Path,
        options: &Options,
    ) -> Result<(Executable, Vec<Indicator>)> {
        let mut options = Options {
            is_read: false,
            ..options.clone()
        };
        options.settings.has_marks = true;
        let mut generated = self.generate(&options)?;
        let marked = std::mem::take(&mut generated.marked);
        if marked.is_empty() {
            return Err(Error::new(
                "there is nothing to profile: the program has no static predicate",
            ));
        }
        // Training may decide otherwise from run to run, and the marks have to be this build's.
        let mut own = Digest::default();
        own.add(&generated.rust);
        for file in &generated.files {
            own.add(&file.rust);
        }
        Ok((
            native::executable(&name.to_string_lossy(), own, self.lineage()?, || {
                Ok(generated)
            })?,
            marked,
        ))
    }

    /// Covers what stays the same when the sources are edited.
    fn lineage(&self) -> Result<Digest> {
        let mut digest = self.settings_digest()?;
        let first_file = self
            .loaded
            .files_read
            .first()
            .and_then(|it| it.canonicalize().ok());
        digest.add(
            first_file
                .unwrap_or_default()
                .as_os_str()
                .as_encoded_bytes(),
        );
        Ok(digest)
    }

    fn settings_digest(&self) -> Result<Digest> {
        let mut digest = compiler_digest()?;
        digest
            .add(self.main_function(None))
            .add(format!("{:?}", self.effort));
        Ok(digest)
    }

    fn cached(
        &self,
        name: &Path,
        generate: impl FnOnce() -> Result<Generated>,
    ) -> Result<Executable> {
        // Sources are loaded on every run, so the image reflects all that they depend on.
        let mut digest = self.settings_digest()?;
        digest
            .add(&self.loaded.image)
            .add(self.loaded.dialect.name());
        let started = Instant::now();
        let built = native::executable(&name.to_string_lossy(), digest, self.lineage()?, generate);
        if started.elapsed() > LONG_BUILD
            && self.effort.train.is_none()
            && io::stderr().is_terminal()
        {
            tell(
                "hint: `--train GOAL` shortens a long build, by compiling only what that goal finds hot",
            );
        }
        built
    }

    fn main_function(&self, parts: Option<&Parts>) -> String {
        let call = match (&self.start, parts) {
            (Start::Queries | Start::Profiled, _) => "main(&PROGRAM, None)".into(),
            (Start::Goal(goal), None) => format!("main(&PROGRAM, Some({goal:?}))"),
            (Start::Goal(goal), Some(parts)) if parts.reads() => {
                format!("main_with_parts_and_editor(&PROGRAM, &reach::SYSTEM, {goal:?})")
            }
            (Start::Goal(goal), Some(_)) => {
                format!("main_with_parts(&PROGRAM, &reach::SYSTEM, {goal:?})")
            }
            (Start::QueriesOrGoal(goal), _) => format!("main_with_default(&PROGRAM, {goal:?})"),
        };
        let mut call = format!("ferrolog_runtime::app::{call}");
        if let Start::Profiled = self.start {
            call = format!("compiled::MARKS.sampled(|| {call})");
        }
        let system = parts.map(system_module).unwrap_or_default();
        format!(
            "{system}\n#[global_allocator]\n\
             static ALLOCATOR: ferrolog_runtime::app::Allocator = ferrolog_runtime::app::Allocator;\n\n\
             fn main() -> std::process::ExitCode {{\n    {call}\n}}\n"
        )
    }
}

fn rendered(error: ferrolog_compiler::Error) -> Error {
    Error::Rendered(error.to_string())
}

fn system_module(parts: &Parts) -> String {
    let layers: String = parts
        .layers
        .iter()
        .map(|it| format!("&{}, ", it.0))
        .collect();
    let chosen: String = parts
        .chosen
        .iter()
        .map(|it| format!("        &{}::RECORD,\n", it.function))
        .collect();
    format!(
        "\n/// The built-ins that the program can reach.\nmod reach {{\n    use ferrolog_runtime::generated::parts::*;\n\n    \
         pub static SYSTEM: Hooks = system(&[{}], &[\n{chosen}    ]);\n}}\n",
        layers.trim_end_matches(", ")
    )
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
