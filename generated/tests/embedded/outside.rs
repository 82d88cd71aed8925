//! The guide's first example, as a crate of its own outside the workspace.

use std::fs;
use std::path::Path;
use std::process::Command;

const GUIDE: &str = include_str!("../../../docs/embedding.md");

/// The code block of the guide that opens with this comment.
fn block(comment: &str) -> &'static str {
    let rest = &GUIDE[GUIDE.find(comment).unwrap()..];
    &rest[..rest.find("```").unwrap()]
}

#[test]
#[ignore = "runs Cargo"]
fn the_first_example_builds_and_runs_as_written() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let read = |name: &str| fs::read_to_string(root.join(name)).unwrap();
    // The older edition, as the workspace itself covers the newer.
    let manifest = format!(
        "package = {{ name = 'outsider', edition = '2021' }}\n\
         dependencies.ferrolog-runtime.path = {:?}\n\
         build-dependencies.ferrolog-compiler.path = {:?}\n\
         profile.dev.debug = false\n\
         lints.rust.warnings = 'deny'\n\
         [workspace]\n",
        root.join("runtime"),
        root.join("compiler"),
    );
    write("Cargo.toml", &manifest);
    write("Cargo.lock", &read("Cargo.lock"));
    write("prolog/family.pl", &read("prolog_src/family.pl"));
    write("build.rs", block("// build.rs"));
    write("src/main.rs", block("// src/main.rs"));
    let run = || {
        let mut cargo = Command::new(env!("CARGO"));
        // Sharing the workspace's target folder spares most of the dependencies a build.
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        cargo
            .args(["run", "--color=never", "--target-dir"])
            .arg(target);
        let output = cargo.current_dir(&folder).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };

    let [answers, messages] = run();
    assert_eq!(answers, "cal\ncal\n", "{messages}");
    assert!(messages.contains("predicate `parent/2`"), "{messages}");

    write("prolog/family.pl", "sister (a, b).\n");
    let [answers, messages] = run();
    assert_eq!(answers, "");
    assert!(messages.contains("1 | sister (a, b)."), "{messages}");
}
