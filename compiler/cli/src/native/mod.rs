//! Turns generated Rust into an executable, through the build cache.
//!
//! Cargo builds the runtime once for each toolchain. A program is then one call of rustc.

mod cache;
mod configuration;
mod digest;
mod progress;
pub mod project;
mod runtime;
mod toolchain;

use std::path::{Path, PathBuf};
use std::{env, fs};

pub use digest::Digest;

use crate::error::{Attempt, Error, Result};
use cache::{Cache, Lock};
use configuration::Configuration;
use progress::Progress;
use runtime::Runtime;
use toolchain::Toolchain;

/// The stack of each of rustc's threads, and the units that it compiles side by side. A stack
/// that any nesting fits in takes too much address space to give to many threads.
const USUAL_THREADS: (usize, usize) = (16 << 20, 16);
const DEEP_THREADS: (usize, usize) = (256 << 20, 1);

/// An executable in the cache, which keeps it for as long as this value lives.
pub struct Executable {
    pub path: PathBuf,
    _cache: Cache,
}

/// The executable of a program. `program` covers everything that `generate` depends on.
pub fn executable(
    name: &str,
    mut program: Digest,
    generate: impl FnOnce() -> Result<String>,
) -> Result<Executable> {
    let cache = Cache::open(cache::location()?)?;
    let toolchain = Toolchain::find(cache.root())?;
    let runtime = Runtime::new(&toolchain, Configuration::find(cache.root()));
    let extra_flags = env::var("FERROLOG_RUSTFLAGS").unwrap_or_default();
    program.add(&runtime.libraries).add(&extra_flags);
    let entry = format!("program-{program}");
    let folder = match cache.find(&entry) {
        Some(folder) => folder,
        None => {
            let rust = generate()?;
            cache.shrink_to(cache::SIZE_LIMIT, &[&runtime.libraries, &runtime.workshop])?;
            let libraries = runtime.find_or_build(&cache)?;
            cache.find_or_make(&entry, |folder, lock| {
                let _progress = Progress::on_terminal(format!("Compiling {name}"));
                call_rustc(&toolchain, &libraries, &rust, &extra_flags, folder, lock)
            })?
        }
    };
    Ok(Executable {
        path: folder.join(executable_name()),
        _cache: cache,
    })
}

fn executable_name() -> String {
    format!("program{}", env::consts::EXE_SUFFIX)
}

fn call_rustc(
    toolchain: &Toolchain,
    libraries: &Path,
    rust: &str,
    extra_flags: &str,
    folder: &Path,
    lock: &Lock,
) -> Result {
    let source = folder.join("program.rs");
    fs::write(&source, rust).attempt_to("write", &source)?;

    let run = |(stack_bytes, units): (usize, usize)| {
        let mut rustc = toolchain.rustc();
        rustc
            .current_dir(folder)
            .env("RUST_MIN_STACK", stack_bytes.to_string())
            .stdin(lock.share_with_child()?)
            .args(["program.rs", "--edition=2024"])
            .args(["-Copt-level=3", "-Cpanic=abort", "-Cstrip=symbols"])
            // What is worth inlining across modules is marked.
            .args([&format!("-Ccodegen-units={units}"), "-Clto=off"])
            .args(runtime::link_arguments(libraries))
            .args(extra_flags.split_whitespace())
            .args(["-o", &executable_name()]);
        rustc.output().attempt_to("run", "rustc".as_ref())
    };
    let mut output = run(USUAL_THREADS)?;
    if toolchain::ran_out_of_stack(&output) {
        output = run(DEEP_THREADS)?;
    }
    if output.status.success() {
        return fs::remove_file(&source).attempt_to("remove", &source);
    }
    let messages = String::from_utf8_lossy(&output.stderr);
    Err(toolchain::missing_linker(&messages).unwrap_or_else(|| {
        let first_lines: Vec<&str> = messages.lines().take(60).collect();
        Error::new(format!(
            "rustc could not compile the generated code in {} ({})\n{}",
            source.display(),
            output.status,
            first_lines.join("\n")
        ))
    }))
}
