//! `ferrolog profile`: builds a program with marks, runs a goal, and says where the time went.

mod flames;
mod samples;

use std::fmt::Write;
use std::process::{Command, ExitCode, Stdio};
use std::{fs, io};

use ferrolog_compiler::Explanation;
use ferrolog_core::modules::{Indicator, is_library, shown_name};
use ferrolog_loader::LoadedProgram;
use ferrolog_runtime::app;
use samples::{Cost, Samples};
use serde_json::json;

use crate::arguments::{Format, Language, Profile};
use crate::error::{Attempt, Error, Result, tell};
use crate::program::{self, Recipe, Start};

/// A predicate with a smaller share of the time is left out of the text.
const SMALLEST_PERCENT: f64 = 0.5;
/// With fewer samples, the shares mean little.
const FEWEST_SAMPLES: u64 = 50;

struct Row<'a> {
    name: String,
    place: Option<(String, usize)>,
    cost: Cost,
    /// What the optimiser says of it, if it has spent time in general code or has left.
    reasons: Vec<&'a str>,
}

pub fn profile(options: &Profile, language: &Language) -> Result<ExitCode> {
    let (name, loaded) = (
        program::name(&options.files),
        program::load(&options.files, language)?,
    );
    app::read_goal(&options.goal, &loaded.syntax).map_err(Error::Rendered)?;
    let recipe = Recipe {
        loaded: &loaded,
        start: Start::Profiled,
        effort: &options.effort,
    };
    let settings = recipe.options()?;
    let (executable, marked) = recipe.with_marks(name, &settings)?;
    let file =
        tempfile::NamedTempFile::new().attempt_to("create", "a file for the samples".as_ref())?;
    let mut command = Command::new(&executable.path);
    command
        .env("FERROLOG_SAMPLES", file.path())
        .args(["-g", &options.goal, "--"])
        .args(&options.arguments);
    if options.format == Format::Json {
        command.stdout(Stdio::from(io::stderr()));
    }
    let status = command.status().attempt_to("run", &executable.path)?;
    let text = fs::read_to_string(file.path()).attempt_to("read", file.path())?;
    let samples = Samples::read(&text, marked.len());
    let samples = samples
        .ok_or_else(|| Error::new(format!("the program ended without samples ({status})")))?;
    if samples.total < FEWEST_SAMPLES {
        tell(format_args!(
            "warning: the run gave only {} samples; profile a longer one",
            samples.total
        ));
    }
    let names: Vec<String> = marked.iter().map(name_of).collect();
    if let Some(path) = &options.flamegraph {
        fs::write(path, flames::svg(&samples, &names)).attempt_to("write", path)?;
    }
    let explanations = ferrolog_compiler::explanations(&loaded, &settings).unwrap_or_default();
    let costs = samples.costs().into_iter();
    let rows =
        Vec::from_iter(costs.map(|it| row(&loaded, &marked[it.predicate], &explanations, it)));
    crate::print(
        match options.format {
            Format::Text => table(&rows, samples.total),
            Format::Json => rows.iter().map(json_line).collect(),
        }
        .as_bytes(),
    )?;
    Ok(status
        .code()
        .map_or(app::ERROR_STATUS, |code| code as u8)
        .into())
}

fn name_of(key: &Indicator) -> String {
    match key.name.as_str() {
        name if name.starts_with("$call") => format!("call/{}", key.arity),
        name if is_library(&key.module) => {
            format!("{}:{name}/{}", shown_name(&key.module), key.arity)
        }
        _ => key.to_string(),
    }
}

fn row<'a>(
    loaded: &LoadedProgram,
    key: &Indicator,
    explanations: &'a [Explanation],
    cost: Cost,
) -> Row<'a> {
    let first = loaded.predicates.get(key).and_then(|it| it.clauses.first());
    let lines = explanations
        .iter()
        .filter(|it| it.key == *key)
        .flat_map(|it| &it.lines);
    let is_slow = cost.general_percent > 0.0 || cost.leavings > 0;
    let mut reasons = Vec::from_iter(
        lines
            .map(String::as_str)
            .filter(|it| is_slow && !it.starts_with("specialised")),
    );
    reasons.dedup();
    if is_slow && reasons.is_empty() {
        reasons.push(match cost.leavings {
            0 => "it is called in a mode that it has no version for; --train shows the compiler such modes",
            _ => "it leaves to collect garbage, or where a mode or a type was not as guessed",
        });
    }
    let place = first
        .and_then(|it| it.place())
        .map(|(file, line)| (file.to_owned(), line));
    Row {
        name: name_of(key),
        place,
        cost,
        reasons,
    }
}

fn json_line(
    Row {
        name,
        place,
        cost,
        reasons,
    }: &Row,
) -> String {
    let tenths = |percent: f64| (percent * 10.0).round() / 10.0;
    let fields = [
        ("predicate", json!(name)),
        ("file", json!(place.as_ref().map(|it| &it.0))),
        ("line", json!(place.as_ref().map(|it| it.1))),
        ("self_percent", json!(tenths(cost.own_percent))),
        ("total_percent", json!(tenths(cost.total_percent))),
        ("general_percent", json!(tenths(cost.general_percent))),
        ("leavings", json!(cost.leavings)),
        ("reasons", json!(reasons)),
    ];
    format!(
        "{{{}}}\n",
        fields
            .map(|(key, value)| format!("\"{key}\":{value}"))
            .join(",")
    )
}

fn table(rows: &[Row], samples: u64) -> String {
    let mut text = format!("{samples} samples\n  self   total  general  predicate\n");
    for Row {
        name,
        place,
        cost,
        reasons,
    } in rows
        .iter()
        .filter(|it| it.cost.total_percent >= SMALLEST_PERCENT)
    {
        let place = place
            .as_ref()
            .map(|(file, line)| format!("  {file}:{line}"))
            .unwrap_or_default();
        let Cost {
            own_percent,
            total_percent,
            general_percent,
            ..
        } = cost;
        let _ = writeln!(
            text,
            "{own_percent:5.1}%  {total_percent:5.1}%   {general_percent:5.1}%  {name}{place}"
        );
        let left =
            (cost.leavings > 0).then(|| format!("left specialised code {} times", cost.leavings));
        let notes = left
            .iter()
            .map(String::as_str)
            .chain(reasons.iter().copied());
        for note in notes.filter(|_| *general_percent >= SMALLEST_PERCENT) {
            let _ = writeln!(text, "{:27}{note}", "");
        }
    }
    text
}
