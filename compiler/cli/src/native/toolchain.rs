//! Finds the Rust toolchain, and calls it free of the settings of whatever project is nearby.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::error::{Error, Result};

const LEAST_VERSION: &str = env!("CARGO_PKG_RUST_VERSION");
const REMEDY: &str = "install Rust from https://rustup.rs, or use `ferrolog run --interpret`";

/// For the runtime and for programs. A panic aborts, so the tables for unwinding are dead
/// weight, except on Windows, which requires them.
const COMMON_FLAGS: &[&str] = if cfg!(windows) {
    &["--cap-lints=allow"]
} else {
    &["--cap-lints=allow", "-Cforce-unwind-tables=no"]
};

pub struct Toolchain {
    rustc: PathBuf,
    /// What `rustc -vV` prints, which tells one toolchain from another.
    pub description: String,
    /// The target triple of this machine.
    pub host: String,
}

impl Toolchain {
    /// The toolchain that is in force in `folder`. With rustup, that depends on the folder.
    pub fn find(folder: &Path) -> Result<Toolchain> {
        let rustc = program("RUSTC", "rustc");
        let mut probe = Command::new(&rustc);
        probe.arg("-vV").current_dir(folder).stdin(Stdio::null());
        let output = probe.output().map_err(|_| missing(&rustc))?;
        let description = String::from_utf8_lossy(&output.stdout).into_owned();
        let field = |name| description.lines().find_map(|line| line.strip_prefix(name));
        let (Some(host), Some(release)) = (field("host: "), field("release: ")) else {
            return Err(missing(&rustc));
        };
        if version(release) < version(LEAST_VERSION) {
            return Err(Error::new(format!(
                "compiling needs Rust {LEAST_VERSION} or later, but rustc is {release}: \
                 run `rustup update`, or use `ferrolog run --interpret`"
            )));
        }
        Ok(Toolchain {
            rustc,
            host: host.into(),
            description,
        })
    }

    pub fn rustc(&self) -> Command {
        let mut rustc = Command::new(&self.rustc);
        rustc.args(COMMON_FLAGS);
        rustc
    }

    /// Cargo, with this rustc. Its settings for registries still apply. Those for code do not,
    /// given the overrides of a [`super::Configuration`].
    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(program("CARGO", "cargo"));
        for (name, _) in env::vars_os() {
            let prefixes = ["CARGO_PROFILE_", "CARGO_UNSTABLE_", "RUSTC_BOOTSTRAP"];
            if prefixes
                .iter()
                .any(|it| name.to_string_lossy().starts_with(it))
            {
                cargo.env_remove(name);
            }
        }
        cargo
            .env("RUSTC", &self.rustc)
            .env("RUSTC_WRAPPER", "")
            .env("RUSTC_WORKSPACE_WRAPPER", "")
            .env("CARGO_ENCODED_RUSTFLAGS", COMMON_FLAGS.join("\x1f"))
            .env("CARGO_INCREMENTAL", "0");
        cargo
    }
}

/// The error for a tool that cannot be started.
pub fn missing(tool: &Path) -> Error {
    Error::new(format!(
        "compiling needs a Rust toolchain, but `{}` cannot be run: {REMEDY}",
        tool.display()
    ))
}

/// The error for a missing linker, if that is what rustc's messages are about.
pub fn missing_linker(messages: &str) -> Option<Error> {
    let (_, rest) = messages.split_once("linker `")?;
    let (linker, _) = rest.lines().next()?.split_once("` not found")?;
    Some(Error::new(format!(
        "Rust needs the linker `{linker}`, which cannot be run: \
         install a C compiler, or use `ferrolog run --interpret`"
    )))
}

/// Whether rustc crashed as it does on a full stack. Only some builds of it say so.
pub fn ran_out_of_stack(output: &Output) -> bool {
    let messages = String::from_utf8_lossy(&output.stderr);
    let signs = ["RUST_MIN_STACK", "overflowed its stack"];
    let is_said = signs.iter().any(|sign| messages.contains(sign));
    output.status.to_string().contains("SIGSEGV") || (is_said && !output.status.success())
}

/// The tool that a variable names, in a form that works from any folder.
fn program(variable: &str, default: &str) -> PathBuf {
    match env::var_os(variable).filter(|path| !path.is_empty()) {
        Some(path) if Path::new(&path).components().count() > 1 => {
            std::path::absolute(&path).unwrap_or(path.into())
        }
        Some(name) => name.into(),
        None => default.into(),
    }
}

fn version(release: &str) -> Vec<u32> {
    let numbers = release.split(['.', '-']).map_while(|it| it.parse().ok());
    numbers.collect()
}

#[cfg(test)]
mod tests {
    use super::{missing_linker, version};

    #[test]
    fn versions_compare_by_number() {
        assert!(version("1.100.0") > version("1.95"));
        assert!(version("1.95.0-nightly") >= version("1.95"));
        assert!(version("1.94.1") < version("1.95"));
    }

    #[test]
    fn a_missing_linker_is_named() {
        let error = missing_linker("error: linker `cc` not found\n  |\n").unwrap();
        assert!(error.to_string().contains("needs the linker `cc`"));
        assert!(missing_linker("error: linking with `cc` failed").is_none());
    }
}
