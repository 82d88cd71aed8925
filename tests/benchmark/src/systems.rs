//! How each system builds and runs a program.

use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};

use crate::options::IN_RUST;
use crate::process::{capture, measure};
use crate::project;
use crate::results::Timing;
use crate::suites::Case;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Ferrolog,
    Gplc,
    Swipl,
    Rust,
}

impl System {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ferrolog => "Ferrolog",
            Self::Gplc => "gplc",
            Self::Swipl => "swipl",
            Self::Rust => "Rust",
        }
    }
}

/// A program that is ready to run in one system.
pub struct Entrant {
    pub system: System,
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
}

/// The `ferrolog` under test, and a scratch folder for executables and outputs.
pub struct Workshop {
    ferrolog: PathBuf,
    folder: PathBuf,
}

impl Workshop {
    pub fn open() -> Result<Self> {
        let ferrolog = match env::var_os("FERROLOG") {
            Some(command) => path::absolute(command)?,
            None => build_ferrolog()?,
        };
        let name = format!("benchmark-{}", process::id());
        let folder = env::current_exe()?.with_file_name(name);
        fs::create_dir_all(&folder)?;
        let workshop = Self { ferrolog, folder };
        let start = workshop.folder.join("start.pl");
        fs::write(start, ":- initialization((main, halt)).\n")?;
        // The first build of all compiles the runtime, which is no part of a program's build time.
        eprintln!("preparing the runtime");
        fs::write(workshop.folder.join("empty.pl"), "main.\n")?;
        capture(workshop.build_command()?.arg("empty.pl"))?;
        Ok(workshop)
    }

    /// The hardware and the versions, as a Markdown list.
    pub fn describe(&self, rounds: u32) -> Result<String> {
        let hint =
            "the benchmark needs GNU Prolog and SWI-Prolog (Debian: gprolog, swi-prolog-nox)";
        let versions = [
            version(Command::new(&self.ferrolog))?,
            version(Command::new("rustc"))?,
            version(Command::new("gplc")).context(hint)?,
            version(Command::new("swipl")).context(hint)?,
        ];
        Ok(format!(
            "- Hardware: {}, {} cores, {} {}.\n- Versions: {}.\n- Rounds: {rounds}.\n",
            processor_name().unwrap_or_else(|| "unnamed processor".into()),
            thread::available_parallelism()?,
            env::consts::ARCH,
            env::consts::OS,
            versions.join("; "),
        ))
    }

    /// Builds the case with Ferrolog, and says how long that took by the clock.
    pub fn ferrolog(&self, case: &Case) -> Result<(Entrant, Duration)> {
        let mut command = self.build_command()?;
        command.args(&case.sources);
        let start = Instant::now();
        capture(&mut command)?;
        let entrant = Entrant {
            system: System::Ferrolog,
            executable: self.folder.join("ours"),
            arguments: Vec::new(),
        };
        Ok((entrant, start.elapsed()))
    }

    fn build_command(&self) -> Result<Command> {
        let mut command = Command::new(&self.ferrolog);
        command.current_dir(&self.folder);
        command.args(["build", "--main", "main", "-o", "ours"]);
        // A flag that changes nothing but was never seen before keeps the cache from answering.
        let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_nanos();
        let flags = env::var("FERROLOG_RUSTFLAGS").unwrap_or_default();
        let flags = format!("{flags} --cfg=benchmark_{now}");
        command.env("FERROLOG_RUSTFLAGS", flags);
        Ok(command)
    }

    pub fn rival(&self, system: System, case: &Case) -> Result<Entrant> {
        let (executable, arguments) = match system {
            System::Ferrolog => bail!("Ferrolog is not its own rival"),
            System::Gplc => {
                let mut command = Command::new("gplc");
                command.current_dir(&self.folder);
                command.args(["--no-top-level", "-o", "native"]);
                command.args(case.allows_fast_math.then_some("--fast-math"));
                capture(command.args(&case.sources).arg("start.pl"))?;
                (self.folder.join("native"), Vec::new())
            }
            System::Swipl => {
                let flags = ["-O", "-g", "main", "-t", "halt"].map(OsString::from);
                let sources = case.sources.iter().map(OsString::from);
                ("swipl".into(), flags.into_iter().chain(sources).collect())
            }
            System::Rust => (
                env::current_exe()?,
                vec![IN_RUST.into(), case.name.clone().into()],
            ),
        };
        Ok(Entrant {
            system,
            executable,
            arguments,
        })
    }

    /// What the entrant prints.
    pub fn output(&self, entrant: &Entrant) -> Result<String> {
        let (name, mut command) = (entrant.system.name(), Command::new(&entrant.executable));
        // GNU Prolog has no garbage collector.
        command.args(&entrant.arguments).env("GLOBALSZ", "262144");
        let run = measure(&mut command, &self.folder, Duration::from_secs(600)).context(name)?;
        run.output.with_context(|| format!("{name} did not finish"))
    }

    /// Runs the entrant once and checks what it prints.
    pub fn time(&self, entrant: &Entrant, limit: Duration, expected: &str) -> Result<Timing> {
        let name = entrant.system.name();
        let mut command = Command::new(&entrant.executable);
        let run = measure(command.args(&entrant.arguments), &self.folder, limit).context(name)?;
        if let Some(output) = run.output.as_ref().filter(|&output| output != expected) {
            bail!("{name} printed\n{output}instead of\n{expected}");
        }
        Ok(Timing {
            seconds: run.processor_time.as_secs_f64(),
            peak_bytes: run.peak_bytes,
            was_stopped: run.output.is_none(),
        })
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        // What stays behind is under `target`, and harms nothing.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// The lines that the embedding benchmark prints, each `what: figure`.
pub fn embedding_figures() -> Result<String> {
    // Its engines must all fit in 2 GB of address space.
    let limited = r#"target.'cfg(target_os = "linux")'.runner = ['sh', '-c', 'ulimit -v 2000000 && exec "$0"']"#;
    let mut command = cargo("run");
    command.args(["--config", limited]);
    capture(command.args([
        "-p",
        "ferrolog-generated",
        "--example",
        "embedding_benchmark",
    ]))
}

fn build_ferrolog() -> Result<PathBuf> {
    capture(cargo("build").args(["-p", "ferrolog"]))?;
    // This program is in a profile's folder of the same target folder, wherever that is.
    let this = env::current_exe()?;
    let target = this.ancestors().nth(2).context("no target folder")?;
    let name = format!("ferrolog{}", env::consts::EXE_SUFFIX);
    Ok(target.join("release").join(name))
}

fn cargo(action: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(project()).args([action, "--release"]);
    command.stderr(Stdio::inherit());
    command
}

fn version(mut command: Command) -> Result<String> {
    let text = capture(command.arg("--version"))?;
    Ok(text.lines().next().unwrap_or_default().to_owned())
}

fn processor_name() -> Option<String> {
    let facts = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = facts.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().to_owned())
}
