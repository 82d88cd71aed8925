//! What a build script learns from Cargo, and what it tells it.

use std::collections::BTreeSet;
use std::env;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use ferrolog_core::flags::Platform;
use ferrolog_loader::LoadedProgram;

/// The platform that the crate is compiled for, from the variables of a build script.
pub fn target(variable: impl Fn(&str) -> Option<String>) -> Option<Platform> {
    Some(Platform {
        os: variable("CARGO_CFG_TARGET_OS")?.into(),
        cpu: variable("CARGO_CFG_TARGET_ARCH")?.into(),
        address_bits: variable("CARGO_CFG_TARGET_POINTER_WIDTH")?.parse().ok()?,
        is_unix: variable("CARGO_CFG_UNIX").is_some(),
    })
}

/// The files to watch, and the warnings.
pub fn instructions(loaded: &LoadedProgram, output: &Path) -> String {
    let mut text = String::new();
    let sought = loaded.files_sought.iter().map(|it| watched(it, output));
    let mut seen = BTreeSet::new();
    for file in loaded.files_read.iter().cloned().chain(sought) {
        // A line break would start an instruction of its own.
        let file = file.display().to_string().replace('\n', " ");
        if seen.insert(file.clone()) {
            let _ = writeln!(text, "cargo::rerun-if-changed={file}");
        }
    }
    for line in loaded.warnings.to_string().lines() {
        let line = line.strip_prefix("warning: ").unwrap_or(line);
        if !line.is_empty() {
            let _ = writeln!(text, "cargo::warning={line}");
        }
    }
    text
}

/// Cargo runs a script on every build while a file that it watches is missing. So the nearest folder
/// stands in for such a file, if it is one of the package's and the build does not write in it.
fn watched(file: &Path, output: &Path) -> PathBuf {
    let (package, output) = (
        env::current_dir().unwrap_or_default(),
        output.canonicalize(),
    );
    let is_quiet = |folder: PathBuf| {
        folder.starts_with(&package) && !output.as_ref().is_ok_and(|it| it.starts_with(&folder))
    };
    let nearest = file.ancestors().find(|it| it.exists());
    let nearest = nearest.filter(|it| it.canonicalize().is_ok_and(is_quiet));
    nearest.unwrap_or(file).into()
}

#[cfg(test)]
mod tests {
    use super::{Path, watched};

    #[test]
    fn a_quiet_folder_stands_in_for_a_missing_file() {
        for (file, output, expected) in [
            ("src/lib.rs", "cli", "src/lib.rs"),
            ("src/absent/a.pl", "cli", "src"),
            ("src/a.pl", "src/build", "src/a.pl"),
            ("../a.pl", "src", "../a.pl"),
        ] {
            assert_eq!(watched(file.as_ref(), output.as_ref()), Path::new(expected));
        }
    }
}
