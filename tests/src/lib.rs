//! What the end-to-end tests and the benchmarks share.

use std::env;
use std::path::{self, Path, PathBuf};

/// The root of the repository.
pub fn project() -> &'static Path {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    tests.parent().expect("the crate lies in the workspace")
}

/// The release build of the command: `FERROLOG`, or else where Cargo puts it.
pub fn release_command() -> PathBuf {
    let built = || project().join("target/release/ferrolog");
    let command = env::var_os("FERROLOG").map_or_else(built, PathBuf::from);
    assert!(
        command.is_file(),
        "{} is missing: run `cargo build --release -p ferrolog`, or set FERROLOG",
        command.display()
    );
    path::absolute(command).expect("the current folder exists")
}
