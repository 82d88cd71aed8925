//! Builds a batch with one call of rustc, in a folder of its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use ferrolog_compiler::{Options, compile};
use ferrolog_loader::{LoadedProgram, load_program};
use ferrolog_random_host::SOURCE;
use ferrolog_syntax::parse_term;
use tempfile::TempDir;

use crate::batch::{Batch, MAIN_GOAL};

const MAIN: &str = "mod batch;\nfn main() { ferrolog_runtime::main(&batch::PROGRAM) }\n";

/// Holds a batch's sources.
pub struct Folder(TempDir);

impl Folder {
    pub fn new(batch: &Batch) -> Folder {
        let folder = Folder(tempfile::tempdir().expect("a folder for the batch"));
        batch
            .files()
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).expect("the batch's folder is writable");
    }

    pub(crate) fn load(&self, batch: &Batch) -> Result<LoadedProgram, String> {
        load_program(&[self.path().join(SOURCE)], batch.language.dialect)
            .map_err(|diagnostics| diagnostics.to_string())
    }

    pub fn rust(&self, batch: &Batch) -> Result<String, String> {
        let loaded = self.load(batch)?;
        let main_goal = parse_term(MAIN_GOAL, &loaded.syntax).ok();
        let options = Options {
            main_goal: main_goal.filter(|_| batch.has_main_goal),
            settings: batch.settings.clone(),
            ..Options::default()
        };
        compile(&loaded, &options).map_err(|error| error.to_string())
    }

    /// Makes the executable `main`, and returns the operations at which it may bail.
    /// A warning in the generated code is an error.
    pub fn build(&self, batch: &Batch) -> Result<BTreeSet<String>, String> {
        let rust = self.rust(batch)?;
        self.write("batch.rs", &rust);
        self.write("main.rs", MAIN);
        let (libraries, host) = host_library();
        let flags: &[&str] = match batch.is_optimised {
            true => &["-Copt-level=2"],
            // Even `#[inline(always)]` is left undone, which halves the time.
            false => &["-Cno-prepopulate-passes"],
        };
        let output = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
            .args([
                "main.rs",
                "--edition=2024",
                "-Dwarnings",
                "-Cpanic=abort",
                "-Ccodegen-units=1",
            ])
            .args(flags)
            .arg(format!("-Ldependency={}", libraries.display()))
            .arg(format!("--extern=ferrolog_runtime={}", host.display()))
            .current_dir(self.path())
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("rustc cannot be started: {error}"))?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr)
                .chars()
                .take(3000)
                .collect());
        }
        let watched = rust.split("probes::watch(").skip(1);
        Ok(watched
            .filter_map(|call| Some(call.split('"').nth(1)?.to_owned()))
            .collect())
    }
}

/// The folder of Cargo's libraries, and the host crate in it. Cargo has just brought one up to
/// date, so the newest is too.
fn host_library() -> (PathBuf, PathBuf) {
    let mut folder = env::current_exe().expect("the tester's own path");
    folder.pop();
    if !folder.ends_with("deps") {
        folder.push("deps");
    }
    let is_host = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("libferrolog_random_host-") && name.ends_with(".rlib")
    };
    let entries = fs::read_dir(&folder).expect("Cargo's folder of libraries");
    let library = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(is_host)
        .max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    (
        folder,
        library.expect("the host crate lies beside the tester"),
    )
}
