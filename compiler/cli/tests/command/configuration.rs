//! The user's settings for Cargo say where the runtime's crates come from, and nothing more.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{ferrolog, outcome};

const PROFILES: &str = r#"
include = ["more/included.toml"]

[build]
target = "wasm32-unknown-unknown"
rustflags = ["-Copt-level=0"]
rustc-wrapper = "false"
rustc-workspace-wrapper = "false"
incremental = true

[profile.release]
opt-level = "z"
debug = true
strip = false
lto = "fat"
panic = "unwind"
rpath = true
codegen-units = 7
overflow-checks = true

[profile.release.package]
"*" = { opt-level = 1, codegen-units = 99 }
rustyline = { opt-level = 0 }
"ferrolog-runtime@0.1.0" = { opt-level = 0, debug = 2 }
"#;

const INCLUDED: &str = "profile.release.package.pest.debug-assertions = true";

/// What a build would do with the runtime.
#[derive(Debug, PartialEq)]
struct Plan {
    key: String,
    /// The target and profile of each library that is linked.
    libraries: Vec<String>,
}

/// Builds below a configuration file, with a Cargo that only tells what it would compile.
fn plan(configuration: &str, variables: &[(&str, &str)]) -> Result<Plan, String> {
    let home = tempfile::tempdir().unwrap();
    let path = |name| home.path().join(name);
    fs::create_dir_all(path(".cargo/more")).unwrap();
    fs::write(path(".cargo/config.toml"), configuration).unwrap();
    fs::write(path(".cargo/more/included.toml"), INCLUDED).unwrap();
    let script = format!(
        "#!/bin/sh\nRUSTC_BOOTSTRAP=1 '{}' \"$@\" -Zunstable-options --unit-graph > '{}'; exit 1",
        env!("CARGO"),
        path("graph").display()
    );
    fs::write(path("cargo"), script).unwrap();
    fs::set_permissions(path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();

    let mut build = ferrolog(&["build", "sample.pl", "-o"]);
    build.arg(path("sample")).envs(variables.iter().copied());
    let built = outcome(
        build
            .env("FERROLOG_CACHE", path("cache"))
            .env("CARGO", path("cargo")),
    );
    let graph: Value =
        serde_json::from_slice(&fs::read(path("graph")).unwrap()).map_err(|_| built.errors)?;
    let units = graph["units"].as_array().unwrap().iter();
    let mut libraries: Vec<String> = units
        .filter(|unit| unit["target"]["kind"][0] == "lib" && !unit["platform"].is_null())
        .map(|unit| {
            format!(
                "{} {} {}",
                unit["target"]["name"], unit["platform"], unit["profile"]
            )
        })
        .collect();
    libraries.sort();
    let entries = fs::read_dir(path("cache")).unwrap();
    let mut names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let key = names
        .find(|name| name.starts_with("runtime-") && name.ends_with(".lock"))
        .unwrap();
    Ok(Plan { key, libraries })
}

#[test]
fn settings_for_code_leave_the_runtime_as_it_is() {
    let plain = plan("", &[]).unwrap();
    assert!(
        plain
            .libraries
            .iter()
            .any(|it| it.contains("ferrolog_runtime"))
    );
    assert_eq!(plan(PROFILES, &[]).unwrap(), plain);
    let variables = [
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
        ("CARGO_BUILD_TARGET", "wasm32-unknown-unknown"),
        ("CARGO_INCREMENTAL", "1"),
        ("RUSTC_WRAPPER", "false"),
        ("RUSTFLAGS", "--no-such-flag"),
    ];
    assert_eq!(plan("", &variables).unwrap(), plain);
}

#[test]
fn a_setting_that_stays_in_force_gets_a_runtime_of_its_own() {
    let (plain, other) = (plan("", &[]), plan("env.RUSTC_BOOTSTRAP = '1'", &[]));
    assert_ne!(plain.unwrap().key, other.unwrap().key);
}

#[test]
fn a_replaced_source_is_used() {
    let replaced = "source.crates-io.replace-with = 'mine'\nsource.mine.directory = 'my-crates'";
    let errors = plan(replaced, &[]).unwrap_err();
    assert!(errors.contains("my-crates"), "{errors}");
}
