//! Turns generated Rust into an executable, through the build cache.
//!
//! Cargo builds the runtime once for each toolchain. A program is then one call of rustc.

mod cache;
mod configuration;
mod digest;
mod progress;
pub mod project;
mod runtime;
mod rustc;
mod toolchain;

use std::env;
use std::path::PathBuf;

use ferrolog_compiler::Generated;

pub use digest::Digest;
pub use progress::Progress;

use crate::error::Result;
use cache::Cache;
use configuration::Configuration;
use runtime::Runtime;
use rustc::Job;
use toolchain::Toolchain;

/// An executable in the cache, which keeps it for as long as this value lives.
pub struct Executable {
    pub path: PathBuf,
    _cache: Cache,
}

/// The executable of a program. `program` covers everything that `generate` depends on, and
/// `lineage` what stays the same when its sources are edited.
pub fn executable(
    name: &str,
    mut program: Digest,
    mut lineage: Digest,
    generate: impl FnOnce() -> Result<Generated>,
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
            let generated = generate()?;
            let workshop = format!(
                "incremental-{}",
                lineage.add(&runtime.libraries).add(&extra_flags)
            );
            cache.shrink_to(
                cache::SIZE_LIMIT,
                &[&runtime.libraries, &runtime.workshop, &workshop],
            )?;
            let libraries = runtime.find_or_build(&cache)?;
            cache.find_or_make(&entry, |folder, lock| {
                let output = folder.join(executable_name());
                let job = Job {
                    name,
                    toolchain: &toolchain,
                    libraries: &libraries,
                    extra_flags: &extra_flags,
                    generated: &generated,
                    output: &output,
                };
                match generated.is_incremental() {
                    true => cache.update(&workshop, |workshop, lock| job.run(workshop, lock)),
                    false => job.run(folder, lock),
                }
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
