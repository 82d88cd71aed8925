//! The ways in which Ferrolog can run a case.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use libtest_mimic::{Failed, Trial};

const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

static IN_RUNNER: LazyLock<Vec<String>> = LazyLock::new(|| {
    let listed = Command::new(RUNNER).arg("list").output().unwrap().stdout;
    let listed = String::from_utf8(listed).unwrap();
    assert!(!listed.is_empty(), "the runner lists no programs");
    listed.lines().map(String::from).collect()
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Interpreted,
    /// Compiled into the runner.
    Compiled,
    /// Likewise, without the optimiser.
    General,
    /// By the release command, as users run programs.
    Release,
    ReleaseInterpreted,
}

/// The sources of a case, and their name in the runner.
#[derive(Clone)]
pub struct Program {
    pub name: String,
    pub files: Vec<PathBuf>,
    pub dialect: String,
}

impl Program {
    pub fn new(name: String, files: Vec<PathBuf>) -> Program {
        let dialect = "gnu".into();
        Program {
            name,
            files,
            dialect,
        }
    }

    /// The ways that need no release command.
    pub fn quick_ways(&self) -> Vec<Way> {
        let compiled = [Way::Compiled, Way::General].into_iter();
        let compiled = compiled.filter(|&way| IN_RUNNER.contains(&self.name_in_runner(way)));
        [Way::Interpreted].into_iter().chain(compiled).collect()
    }

    fn name_in_runner(&self, way: Way) -> String {
        let prefix = if way == Way::General { "general/" } else { "" };
        format!("{prefix}{}", self.name)
    }

    /// A command that waits for its query options.
    pub fn command(&self, way: Way) -> Command {
        let mut command = match way {
            Way::Release | Way::ReleaseInterpreted => {
                Command::new(ferrolog_tests::release_command())
            }
            _ => Command::new(RUNNER),
        };
        let Program { files, dialect, .. } = self;
        match way {
            Way::Interpreted => command.args(["interpreted", dialect]).args(files),
            Way::Compiled | Way::General => command.args(["compiled", &self.name_in_runner(way)]),
            Way::Release => command.args(["run", "--dialect", dialect]).args(files),
            Way::ReleaseInterpreted => {
                let words = ["run", "--interpret", "--dialect", dialect];
                command.args(words).args(files)
            }
        };
        command
    }
}

impl Way {
    /// A test named `CASE::WAY`, which is ignored if it needs the release command.
    pub fn trial(
        self,
        case: &str,
        test: impl FnOnce() -> Result<(), Failed> + Send + 'static,
    ) -> Trial {
        let (name, is_ignored) = match self {
            Way::Interpreted => ("interpreted", false),
            Way::Compiled => ("compiled", false),
            Way::General => ("general", false),
            Way::Release => ("release", true),
            Way::ReleaseInterpreted => ("release_interpreted", true),
        };
        Trial::test(format!("{case}::{name}"), test).with_ignored_flag(is_ignored)
    }
}

/// Skips LLVM's optimisations, which take most of a build, where they are not under test.
pub fn build_quickly(command: &mut Command) {
    command.env("FERROLOG_RUSTFLAGS", "-Copt-level=0");
}
