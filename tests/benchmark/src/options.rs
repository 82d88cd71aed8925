//! The command line.

use anyhow::{Context, Result, bail, ensure};
use pico_args::Arguments;

pub const USAGE: &str = "\
Times Ferrolog beside GNU Prolog (gplc) and SWI-Prolog (swipl).

Usage: cargo run --release -p ferrolog-benchmark -- [OPTIONS]

  --rounds N    Keep the best of N runs (default 3).
  --only NAMES  Run only these programs or suites, separated by commas.
  --skip NAMES  Leave these programs or suites out.
  --write       Rewrite the results in docs/performance.md, and its chart.

The suites are programs, more, everyday, tabling, clpfd, answers, limit, sweep and embedding.
FERROLOG names the command to measure; without it, the release command is built.
";

/// The name that selects the embedding figures, which come from a program of their own.
pub const EMBEDDING: &str = "embedding";
/// The name that selects the sweep of built-ins.
pub const SWEEP: &str = "sweep";

/// The flag by which the benchmark starts itself as the program of a name, written in Rust.
pub const IN_RUST: &str = "--in-rust";

#[derive(Debug)]
pub enum Request {
    Help,
    InRust(String),
    Benchmark(Options),
}

#[derive(Debug, Default)]
pub struct Options {
    pub rounds: u32,
    pub only: Vec<String>,
    pub skip: Vec<String>,
    pub write: bool,
}

impl Options {
    /// Whether to run something that goes by these names.
    pub fn wants(&self, names: &[&str]) -> bool {
        let is_in = |list: &[String]| list.iter().any(|name| names.contains(&name.as_str()));
        (self.only.is_empty() || is_in(&self.only)) && !is_in(&self.skip)
    }
}

pub fn parse(mut arguments: Arguments) -> Result<Request> {
    if arguments.contains(["-h", "--help"]) {
        return Ok(Request::Help);
    }
    if let Some(name) = arguments.opt_value_from_str(IN_RUST)? {
        return Ok(Request::InRust(name));
    }
    let rounds = arguments.opt_value_from_str("--rounds");
    let options = Options {
        rounds: rounds.context("--rounds takes a number")?.unwrap_or(3),
        only: names(&mut arguments, "--only")?,
        skip: names(&mut arguments, "--skip")?,
        write: arguments.contains("--write"),
    };
    if let Some(extra) = arguments.finish().first() {
        bail!("unexpected argument {extra:?}; try --help");
    }
    ensure!(options.rounds > 0, "--rounds must be at least 1");
    ensure!(
        !options.write || options.only.is_empty(),
        "--write replaces all the results, so it does not go with --only"
    );
    Ok(Request::Benchmark(options))
}

fn names(arguments: &mut Arguments, flag: &'static str) -> Result<Vec<String>> {
    let lists: Vec<String> = arguments.values_from_str(flag)?;
    let names = lists.iter().flat_map(|list| list.split(','));
    Ok(names.map(String::from).collect())
}

#[cfg(test)]
mod tests {
    use super::{Arguments, Request, Result, parse};

    fn parsed(line: &str) -> Result<Request> {
        let words = line.split(' ').map(Into::into).collect();
        parse(Arguments::from_vec(words))
    }

    #[test]
    fn skip_wins_over_only() {
        let Ok(Request::Benchmark(options)) = parsed("--only more,tak --skip grids") else {
            panic!("the options are valid");
        };
        assert!(options.wants(&["more", "sudoku"]));
        assert!(options.wants(&["programs", "tak"]));
        assert!(!options.wants(&["programs", "avl"]));
        assert!(!options.wants(&["more", "grids"]));
    }

    #[test]
    fn bad_options_are_named() {
        for (line, message) in [
            ("--rounds 0", "--rounds must be at least 1"),
            ("--rounds many", "--rounds takes a number"),
            ("--fast", "unexpected argument \"--fast\""),
            ("--write --only tak", "does not go with --only"),
        ] {
            let error = parsed(line).unwrap_err().to_string();
            assert!(error.contains(message), "{line}: {error}");
        }
    }
}
