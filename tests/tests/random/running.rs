//! Builds a batch with one call of rustc, against the runtime that Cargo built for this test.

use std::fmt::{self, Write};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use ferrolog_compiler::{Options, compile};
use ferrolog_runtime::loader;

use crate::generate::Batch;
use crate::transcript::Transcript;

/// Only a run that has gone astray takes this long.
const PATIENCE: Duration = Duration::from_secs(600);
const SOURCE: &str = "batch.pl";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Optimised,
    General,
    Interpreted,
}

/// Holds a batch's source, its Rust, its executable and what each run printed.
pub struct Folder(PathBuf);

pub fn rust(batch: &Batch, way: Way) -> Result<String, String> {
    let loaded = loader::load_texts(&[(SOURCE, &batch.source())], batch.dialect);
    let loaded = loaded.map_err(|diagnostics| diagnostics.to_string())?;
    let options = Options {
        optimise: way == Way::Optimised,
        ..Options::default()
    };
    compile(&loaded, &options).map_err(|error| error.to_string())
}

/// The folder of Cargo's libraries, and the runtime in it. Cargo has just brought one up to date,
/// so the newest is too.
fn runtime_library() -> (PathBuf, PathBuf) {
    let test = env::current_exe().expect("the test's own path");
    let folder = test.parent().expect("the test lies in a folder");
    let is_runtime = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("libferrolog_runtime-") && name.ends_with(".rlib")
    };
    let entries = fs::read_dir(folder).expect("the test's folder");
    let library = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(is_runtime)
        .max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    (
        folder.into(),
        library.expect("the runtime lies beside the test"),
    )
}

impl Folder {
    pub fn new(test: &str, batch: &Batch) -> Folder {
        let name = format!("random/{test}-{}", batch.seed);
        let folder = Folder(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        fs::create_dir_all(&folder.0).expect("a folder for the batch");
        folder.write(SOURCE, &batch.source());
        folder
    }

    pub fn remove(self) {
        fs::remove_dir_all(&self.0).expect("the batch's folder can be removed");
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).expect("the batch's folder is writable");
    }

    /// Makes an executable whose argument names one of these ways, or else the interpreter.
    /// A warning in the generated code is an error.
    pub fn build(&self, batch: &Batch, ways: &[Way]) -> Result<(), String> {
        let (mut modules, mut arms) = (String::new(), String::new());
        for &way in ways {
            let module = format!("{way:?}").to_lowercase();
            self.write(&format!("{module}.rs"), &rust(batch, way)?);
            let _ = writeln!(modules, "mod {module};");
            let _ = writeln!(arms, "Some(\"{way:?}\") => &{module}::PROGRAM,");
        }
        let dialect = batch.dialect;
        let main = format!(
            "{modules}
            use ferrolog_runtime::{{Dialect, app, loader}};
            fn main() -> std::process::ExitCode {{
                let program = match std::env::args().nth(1).as_deref() {{
                    {arms}
                    _ => loader::load_program(&[{SOURCE:?}.into()], Dialect::{dialect:?})
                        .unwrap_or_else(|diagnostics| panic!(\"{{diagnostics}}\"))
                        .into_interpreted(),
                }};
                app::main(program, Some(\"main\"))
            }}"
        );
        self.write("main.rs", &main);
        let (libraries, runtime) = runtime_library();
        let flags = env::var("FERROLOG_RANDOM_RUSTFLAGS").unwrap_or_default();
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        rustc
            .args(["main.rs", "--edition=2024", "-Dwarnings", "-Cpanic=abort"])
            .arg(format!("-Ldependency={}", libraries.display()))
            .arg(format!("--extern=ferrolog_runtime={}", runtime.display()))
            .args(flags.split_whitespace());
        self.output("rustc", &mut rustc).map(drop)
    }

    pub fn run(&self, way: Way, collects_always: bool) -> Result<Transcript, String> {
        let mut program = Command::new(self.0.join("main"));
        let mut name = format!("{way:?}");
        program.arg(&name).env_remove("FERROLOG_COLLECT_ALWAYS");
        if collects_always {
            program.env("FERROLOG_COLLECT_ALWAYS", "1");
            name += "-collecting";
        }
        self.output(&name, &mut program)
    }

    pub fn run_gnu_prolog(&self) -> Result<Transcript, String> {
        let mut gprolog = Command::new("gprolog");
        gprolog.args(["--init-goal", &format!("consult('{SOURCE}'), main, halt")]);
        self.output("gprolog", &mut gprolog)
    }

    fn output(&self, name: &str, command: &mut Command) -> Result<Transcript, String> {
        let [output, errors] = ["out", "err"].map(|kind| self.0.join(name).with_extension(kind));
        let create = |path| File::create(path).expect("the batch's folder is writable");
        let mut child = command
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .stdout(create(&output))
            .stderr(create(&errors))
            .spawn()
            .map_err(|error| format!("{name} cannot be started: {error}"))?;
        let start = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait().expect("a child to wait for") {
                break status;
            }
            if start.elapsed() > PATIENCE {
                let _ = child.kill();
            }
            thread::sleep(Duration::from_millis(20));
        };
        let read = |path| String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        if !status.success() {
            let errors: String = read(&errors).chars().take(3000).collect();
            return Err(format!("{name} ended with {status}\n{errors}"));
        }
        Ok(Transcript {
            name: name.to_owned(),
            output: read(&output),
        })
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(formatter)
    }
}
