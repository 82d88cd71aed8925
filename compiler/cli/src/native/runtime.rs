//! Has Cargo build the runtime, and keeps the libraries that rustc links programs against.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Stdio};
use std::{env, fs, thread};

use serde_json::Value;

use super::cache::{Cache, Lock};
use super::progress::Progress;
use super::toolchain::{self, Toolchain};
use super::{Configuration, Digest, project};
use crate::error::{Attempt, Error, Result};

const RUNTIME_LIBRARY: &str = "libferrolog_runtime.rlib";

/// The cache entries of this command's runtime, for one toolchain.
pub struct Runtime<'a> {
    toolchain: &'a Toolchain,
    configuration: Configuration,
    /// Holds the compiled runtime and its dependencies, and never changes.
    pub libraries: String,
    /// Where Cargo works. Every version of the runtime shares it, and so the dependencies.
    pub workshop: String,
}

impl Runtime<'_> {
    pub fn new(toolchain: &Toolchain, configuration: Configuration) -> Runtime<'_> {
        let description = &toolchain.description;
        let mut digest = project::digest();
        digest.add(description).add(&configuration.in_force);
        Runtime {
            toolchain,
            configuration,
            libraries: format!("runtime-{digest}"),
            workshop: format!("cargo-{}", Digest::default().add(description)),
        }
    }

    /// The folder of libraries.
    pub fn find_or_build(&self, cache: &Cache) -> Result<PathBuf> {
        cache.find_or_make(&self.libraries, |destination, _| {
            // Cargo leaves its folder in order when it fails, so that is kept all the same.
            let mut outcome = Ok(());
            cache.update(&self.workshop, |workshop, lock| {
                project::write(workshop, "program", "fn main() {}\n")?;
                let libraries = self.call_cargo(workshop, lock);
                outcome = libraries.and_then(|libraries| keep(&libraries, destination));
                Ok(())
            })?;
            outcome
        })
    }

    fn call_cargo(&self, workshop: &Path, lock: &Lock) -> Result<Vec<PathBuf>> {
        let title = "Compiling the Ferrolog runtime, once for this version and toolchain";
        let progress = Progress::everywhere(title.into());
        let mut cargo = self.toolchain.cargo();
        cargo
            .current_dir(workshop)
            .env("CARGO_BUILD_BUILD_DIR", workshop.join("target"))
            .args(["build", "--release", "--quiet", "--color=never"])
            .args(["--message-format=json-render-diagnostics"])
            .args(["--target-dir=target", "--target", &self.toolchain.host])
            .args(
                self.configuration
                    .overrides
                    .iter()
                    .map(|it| format!("--config={it}")),
            )
            .stdin(lock.share_with_child()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let started = cargo.spawn();
        let mut child = started.map_err(|_| toolchain::missing(cargo.get_program().as_ref()))?;
        let mut messages = Vec::new();
        let host = &self.toolchain.host;
        let libraries = thread::scope(|scope| {
            if let Some(stderr) = &mut child.stderr {
                scope.spawn(|| stderr.read_to_end(&mut messages));
            }
            child.stdout.take().map(|it| follow(it, host, &progress))
        });
        let status = child.wait().attempt_to("wait for", "cargo".as_ref())?;
        if status.success() {
            return Ok(libraries.unwrap_or_default());
        }
        let messages = String::from_utf8_lossy(&messages);
        Err(toolchain::missing_linker(&messages).unwrap_or_else(|| {
            Error::new(format!(
                "cargo could not build the runtime ({status}); \
                 the first build needs the crate registry\n{}",
                messages.trim_end()
            ))
        }))
    }
}

/// Reads Cargo's reports to their end, and returns the libraries that they name.
fn follow(reports: ChildStdout, target: &str, progress: &Progress) -> Vec<PathBuf> {
    let mut libraries = Vec::new();
    for line in BufReader::new(reports).lines().map_while(|line| line.ok()) {
        let report: Value = serde_json::from_str(&line).unwrap_or_default();
        let files = report["filenames"].as_array().into_iter().flatten();
        for file in files.filter_map(Value::as_str) {
            // What only build scripts use lies outside the target's folder. Of that, rustc
            // needs just the procedural macros that a library was built with.
            let is_linked =
                file.ends_with(".rlib") && Path::new(file).iter().any(|it| it == target);
            if is_linked || file.ends_with(env::consts::DLL_SUFFIX) {
                libraries.push(file.into());
                let name = report["target"]["name"].as_str().unwrap_or_default();
                progress.set_detail(format!("{} crates done, last {name}", libraries.len()));
            }
        }
    }
    libraries
}

fn keep(libraries: &[PathBuf], destination: &Path) -> Result {
    for library in libraries {
        let name = library.file_name().unwrap_or_default().to_string_lossy();
        let is_runtime = name.starts_with("libferrolog_runtime");
        let copy = destination.join(if is_runtime { RUNTIME_LIBRARY } else { &name });
        fs::copy(library, &copy).attempt_to("write", &copy)?;
    }
    Ok(())
}

/// What rustc needs to link a program against a folder of libraries.
pub fn link_arguments(libraries: &Path) -> [OsString; 2] {
    let mut runtime = OsString::from("--extern=ferrolog_runtime=");
    runtime.push(libraries.join(RUNTIME_LIBRARY));
    let mut dependencies = OsString::from("-Ldependency=");
    dependencies.push(libraries);
    [runtime, dependencies]
}
