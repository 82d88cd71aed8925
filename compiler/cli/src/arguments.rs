//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use ferrolog_compiler::compare::Reference;
use ferrolog_syntax::Dialect;

/// Compiles Prolog to native code, by way of Rust. With no command, loads the files and starts the toplevel.
#[derive(Parser)]
#[command(name = "ferrolog", version, long_about = None)]
pub struct Arguments {
    #[command(flatten)]
    pub language: Language,
    /// Sources for the toplevel; or a script that starts with #!, and then its arguments
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(subcommand)]
    pub action: Option<Action>,
}

/// What decides how sources load.
#[derive(Args)]
pub struct Language {
    /// Which Prolog system to follow where they disagree
    #[arg(long, global = true, env = "FERROLOG_DIALECT", hide_env_values = true, default_value = "gnu", value_parser = dialect_parser())]
    pub dialect: Dialect,
    /// A folder of libraries that Ferrolog lacks; also those in FERROLOG_LIBRARY_PATH
    #[arg(long = "library", global = true, value_name = "DIR")]
    pub libraries: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum Action {
    /// Compile to a stand-alone executable
    Build(Build),
    /// Compile into the cache, and run
    Run(Run),
    /// Report errors and warnings, and build nothing
    Check(Check),
    /// Put the same queries to GNU Prolog or SWI-Prolog, and show any difference
    Compare(Compare),
    /// Run the plunit tests of the files, and of a .plt file beside each
    Test(Test),
    /// Print each step of a query, and draw its search tree
    Trace(Trace),
    /// Serve an editor, by the Language Server Protocol
    Lsp,
    /// Run a goal as native code, and show where the time goes
    Profile(Profile),
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(Args)]
pub struct Build {
    /// Prolog or noweb (.nw) sources, loaded in this order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Where to write [default: named after the first file]
    #[arg(short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Have the executable run this goal, and leave its command line to the program
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    pub main: Option<String>,
    /// What to write
    #[arg(long, default_value = "exe")]
    pub emit: Emit,
    #[command(flatten)]
    pub effort: Effort,
}

/// What decides how much of a program becomes Rust.
#[derive(Args, Debug, Default)]
pub struct Effort {
    /// Run this goal in the interpreter first, and compile what it finds hot
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    pub train: Option<String>,
    /// Leave no predicate to the interpreter, however long the build takes
    #[arg(long)]
    pub all_native: bool,
    #[arg(long, hide = true)]
    pub no_optimise: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Emit {
    /// An executable
    Exe,
    /// One Rust file, on standard output without -o
    Rust,
    /// A Cargo project
    Crate,
}

#[derive(Args)]
pub struct Run {
    /// Prolog or noweb (.nw) sources, loaded in this order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Start at once, with no Rust toolchain
    #[arg(long, conflicts_with_all = ["train", "all_native"])]
    pub interpret: bool,
    #[command(flatten)]
    pub effort: Effort,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARG")]
    pub arguments: Vec<OsString>,
    #[command(flatten)]
    pub query: QueryOptions,
}

/// Declared here for help and completion. The runtime, which has no clap, gives them meaning.
#[derive(Args)]
#[command(next_help_heading = "Query options")]
pub struct QueryOptions {
    /// Run the goal once, and print nothing but what it prints
    #[arg(short, allow_hyphen_values = true, conflicts_with = "query")]
    goal: Option<OsString>,
    /// Print every answer, one a line
    #[arg(short, allow_hyphen_values = true)]
    query: Option<OsString>,
    /// Stop after N answers
    #[arg(long, value_name = "N")]
    limit: Option<OsString>,
    /// The form of answers [default: text]
    #[arg(long, value_parser = PossibleValuesParser::new(["text", "json"]).map(OsString::from))]
    format: Option<OsString>,
    /// Load more clauses at start-up; repeatable
    #[arg(long, value_name = "FILE")]
    consult: Vec<PathBuf>,
    /// The most live data, such as 512M [default: FERROLOG_MEMORY_LIMIT, or 2G]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<OsString>,
}

#[derive(Args)]
pub struct Check {
    /// Prolog or noweb (.nw) sources, loaded in this order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print the modes and determinism found for each predicate
    #[arg(long)]
    pub explain: bool,
    /// With json, print one object a line on standard output
    #[arg(long, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Args)]
pub struct Test {
    /// Prolog or noweb (.nw) sources, loaded in this order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Profile {
    /// Prolog or noweb (.nw) sources, loaded in this order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The goal to run
    #[arg(short, allow_hyphen_values = true)]
    pub goal: String,
    /// The form of the table
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Also draw a flame graph, as SVG
    #[arg(long, value_name = "PATH")]
    pub flamegraph: Option<PathBuf>,
    #[command(flatten)]
    pub effort: Effort,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARG")]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Trace {
    /// Prolog or noweb (.nw) sources, loaded in this order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The query
    #[arg(short, allow_hyphen_values = true)]
    pub query: String,
    /// Stop after N answers
    #[arg(long, value_name = "N")]
    pub limit: Option<String>,
    /// Draw the search tree, as SVG
    #[arg(long, value_name = "PATH")]
    pub tree: Option<PathBuf>,
    /// End the search when the tree has so many steps
    #[arg(long, value_name = "N", requires = "tree", default_value = "200", value_parser = clap::value_parser!(u16).range(1..=5000))]
    pub tree_size: u16,
}

#[derive(Args)]
pub struct Compare {
    /// Prolog or noweb (.nw) sources, loaded in this order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A query; repeatable [default with --expected: every recorded one]
    #[arg(short, value_name = "QUERY", allow_hyphen_values = true)]
    #[arg(required_unless_present = "expected")]
    pub queries: Vec<String>,
    /// The systems to compare with [default: swipl in the swi dialect, else gprolog]
    #[arg(long, value_name = "SYSTEMS", value_delimiter = ',', value_parser = reference_parser())]
    pub against: Vec<Reference>,
    /// Save their answers in this file
    #[arg(long, value_name = "PATH", conflicts_with = "expected")]
    pub record: Option<PathBuf>,
    /// Compare with saved answers, and run no other system
    #[arg(long, value_name = "PATH")]
    pub expected: Option<PathBuf>,
    /// Compare only the first N answers of each query
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 60))]
    pub limit: Option<u64>,
    /// How long each side may take over each query [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// Start at once, with no Rust toolchain
    #[arg(long)]
    pub interpret: bool,
}

impl Run {
    /// The command line for an executable that takes the query options, without its name.
    pub fn passed_on(&self) -> Vec<OsString> {
        let query = &self.query;
        let single = [
            ("-g", &query.goal),
            ("-q", &query.query),
            ("--limit", &query.limit),
            ("--format", &query.format),
            ("--memory-limit", &query.memory_limit),
        ];
        let mut line = Vec::new();
        for (option, value) in single {
            line.extend(value.iter().flat_map(|it| [option.into(), it.clone()]));
        }
        for file in &query.consult {
            line.extend(["--consult".into(), file.into()]);
        }
        line.push("--".into());
        line.extend(self.arguments.iter().cloned());
        line
    }
}

fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(["gnu", "swi", "iso"])
        .try_map(|name| Dialect::from_name(&name).ok_or("no such dialect"))
}

fn reference_parser() -> impl TypedValueParser<Value = Reference> {
    PossibleValuesParser::new(["gprolog", "swipl"])
        .try_map(|name| Reference::from_name(&name).ok_or("no such system"))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("it must be a positive number")
}
