//! One call of rustc on a program, and how far it has come.

use std::path::Path;
use std::process::Output;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{fs, thread};

use ferrolog_compiler::Generated;

use super::cache::Lock;
use super::toolchain::{self, Toolchain};
use super::{Progress, executable_name, runtime};
use crate::error::{Attempt, Error, Result};

/// The stack of each of rustc's threads. One that any nesting fits in takes too much address space
/// to give to many threads, and so comes with one unit of code.
const USUAL_STACK: usize = 16 << 20;
const DEEP_STACK: usize = 256 << 20;
const USUAL_UNITS: usize = 16;
/// A unit for each module, since an edit changes which ones rustc would merge.
const INCREMENTAL_UNITS: usize = 4096;
const ROOT: &str = "program.rs";

pub struct Job<'a> {
    pub name: &'a str,
    pub toolchain: &'a Toolchain,
    pub libraries: &'a Path,
    pub extra_flags: &'a str,
    pub generated: &'a Generated,
    /// Where the executable goes.
    pub output: &'a Path,
}

impl Job<'_> {
    /// Works in a folder, in which an incremental build finds what the last one left.
    pub fn run(&self, folder: &Path, lock: &Lock) -> Result {
        for (path, rust) in self.sources() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, rust))
                .attempt_to("write", &path)?;
        }
        let units = if self.generated.is_incremental() {
            INCREMENTAL_UNITS
        } else {
            USUAL_UNITS
        };
        let mut output =
            self.with_progress(folder, || self.call(folder, lock, USUAL_STACK, units))?;
        if toolchain::ran_out_of_stack(&output) {
            output = self.with_progress(folder, || self.call(folder, lock, DEEP_STACK, 1))?;
        }
        if output.status.success() {
            // rustc would take another path for a change to all the code.
            let made = folder.join(executable_name());
            fs::rename(made, self.output).attempt_to("write", self.output)?;
            let mut paths = self.sources().map(|it| folder.join(it.0));
            return paths.try_for_each(|it| fs::remove_file(&it).attempt_to("remove", &it));
        }
        let messages = String::from_utf8_lossy(&output.stderr);
        Err(toolchain::missing_linker(&messages).unwrap_or_else(|| {
            let first_lines: Vec<&str> = messages.lines().take(60).collect();
            Error::new(format!(
                "rustc could not compile the generated code in {} ({})\n{}",
                folder.join(ROOT).display(),
                output.status,
                first_lines.join("\n")
            ))
        }))
    }

    /// Each file's path within the folder, and its text.
    fn sources(&self) -> impl Iterator<Item = (&Path, &String)> {
        let modules = self.generated.files.iter().map(|it| (&*it.path, &it.rust));
        modules.chain([(Path::new(ROOT), &self.generated.rust)])
    }

    fn call(&self, folder: &Path, lock: &Lock, stack_bytes: usize, units: usize) -> Result<Output> {
        let mut rustc = self.toolchain.rustc();
        rustc
            .current_dir(folder)
            .env("RUST_MIN_STACK", stack_bytes.to_string())
            .stdin(lock.share_with_child()?)
            .args([ROOT, "--edition=2024", "--error-format=short"])
            .args(["-Copt-level=3", "-Cpanic=abort", "-Cstrip=symbols"])
            // What is worth inlining across modules is marked.
            .args([&format!("-Ccodegen-units={units}"), "-Clto=off"])
            .args(
                self.generated
                    .is_incremental()
                    .then_some("-Cincremental=state"),
            )
            .args(runtime::link_arguments(self.libraries))
            .args(self.extra_flags.split_whitespace())
            .args(["-o", &executable_name()]);
        rustc.output().attempt_to("run", "rustc".as_ref())
    }

    /// rustc says nothing as it goes, but writes an object file for each unit that it finishes.
    fn with_progress<T>(&self, folder: &Path, work: impl FnOnce() -> T) -> T {
        let progress = Progress::on_terminal(format!("Compiling {}", self.name));
        let bytes: usize = self.sources().map(|it| it.1.len()).sum();
        let (running, ended) = channel::<()>();
        let watch = move || {
            while ended.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                let files = fs::read_dir(folder);
                let is_object =
                    |it: &fs::DirEntry| it.path().extension().is_some_and(|it| it == "o");
                progress.set_detail(
                    match files
                        .into_iter()
                        .flatten()
                        .flatten()
                        .filter(is_object)
                        .count()
                    {
                        0 => format!("checking {} KB of Rust", bytes / 1000),
                        count => format!("writing machine code, {count} units done"),
                    },
                );
            }
        };
        thread::scope(|scope| {
            // Without a thread, the build only shows less.
            let _ = thread::Builder::new().spawn_scoped(scope, watch);
            let _running = running;
            work()
        })
    }
}
